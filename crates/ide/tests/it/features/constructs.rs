//! Hover, navigation and outlines for generics, lambdas, enums, records, patterns and modules.

use slc_ide::{Change, FoldKind, SymbolKind, TextRange, TextSize};

use super::fixture::{Fixture, assert_marked};
use crate::project::all_diagnostics;

#[test]
fn hover_shows_types_as_they_are_at_the_place() {
    let class = "class Box<T extends Comparable<T>> { T item; Box(T item) {} <R> R as(T key, R other) { return other; } }";
    let cases = [
        ("Object f(Box<Long> b) { return b.$0item; }", "Long item | instance field of Box"),
        (
            "Object f(Box<Long> b) { return b.$0as(1L, 'c'); }",
            "Character as(Long key, Character other) | method of Box",
        ),
        ("Object o = new $0Box<>(1L);", "Box<Long>(Long item) | constructor of Box"),
        ("$0Box<Long> b;", "class Box<T extends Comparable<T>> | class"),
        ("class C<T> {} C<Long> c = new $0C<>();", "class C<T> | class, here C<Long>"),
        (
            "<N extends Number & Runnable> void $0f(N n) {}",
            "<N extends Number & Runnable> void f(N n) | function",
        ),
        (
            "class C { <N extends Number> void f($0N n) {} }",
            "N extends Number | type parameter of C.f",
        ),
        ("class $0C implements Comparable<C[]> {}", "class C implements Comparable<C[]> | class"),
        ("Box<Missing> $0b;", "Box<Missing> b | global"),
        ("void f() { $0var b = new Box<>(1L); }", "Box<Long> | inferred type"),
        ("void f() { var $0b = new Box<>(1L); }", "Box<Long> b | local"),
        ("java.util.Comparator<Long> c = (a, $0b) -> 0;", "Long b | lambda parameter"),
        ("interface F<T> { T f(T t); } F<Long> g = n $0-> n;", "Long f(Long t) | method of F"),
        ("interface F<T> { T f(T t); } F<Long> g, h = g::$0f;", "Long f(Long t) | method of F"),
        (
            "record R<T>(T t) {} boolean f(R<Long> r) { return r instanceof R(var $0n); }",
            "Long n | pattern variable",
        ),
        (
            "void f() { try (var $0r = new java.io.StringReader(\"\")) {} }",
            "StringReader r | resource",
        ),
        ("enum $0E implements Cloneable { A {} }", "enum E implements Cloneable | enum"),
        ("enum E { $0A(1); E(int n) {} }", "E A | enum constant of E"),
        ("enum E {} Object o = E.$0values();", "public static E[] values() | method of E"),
        ("record $0R<T>(T t, int... rest) {}", "record R<T>(T t, int... rest) | record"),
        ("record R(int $0n) {}", "int n | record component of R"),
        ("record R(int n) { $0R {} }", "R(int n) | constructor of R"),
        ("record R(int n) {} int m = new R(1).$0n();", "public int n() | method of R"),
        (
            "sealed interface $0S {} record R() implements S {}",
            "sealed interface S permits R | interface",
        ),
        ("@interface A { int n(); } @$0A(n = 1) int m;", "@interface A | annotation interface"),
        ("@interface A { int n(); } @A($0n = 1) int m;", "int n() | element of A"),
    ];
    for (code, expected) in cases {
        let at = Fixture::new(&format!("{class} {code}"));
        let hover =
            at.snapshot.hover(&at.path, at.offset).unwrap().unwrap_or_else(|| panic!("{code}"));
        let description = hover.description.split(", slot").next().unwrap();
        assert_eq!(format!("{} | {description}", hover.signature), expected, "{code}");
    }
}

#[test]
fn hover_writes_types_in_the_language_of_the_file() {
    let at = Fixture::new("//- A.java\nclass A { java.util.List<String> $0all; }");
    assert_eq!(
        at.snapshot.hover(&at.path, at.offset).unwrap().unwrap().signature,
        "List<String> all"
    );
}

#[test]
fn definitions() {
    let sources = [
        "class A<[|T|]> { class In { $0T t; } }",
        "class A<T> { <[|T|]> void f() { $0T t; } }",
        "interface F { void [|f|](); } F g = () $0-> {};",
        "class A { void [|f|]() {} void f(int n) {} Runnable r = this::$0f; }",
        "class A { [|A|]() {} Runnable r = A::$0new; }",
        "class [|A|] { void f() { $0var all = new A[1]; } }",
        "enum E { [|A|] } void f(E e) { switch (e) { case $0A: } }",
        "enum E { [|$0A|](1); E(int n) {} }",
        "enum [|E|] {} Object o = E.$0values();",
        "record R(int [|n|]) {} int m = new R(1).$0n();",
        "record R(int n) { public int [|n|]() { return 0; } } int m = new R(1).$0n();",
        "record R(int [|n|]) { R { int m = $0n; } }",
        "void f() { record L(int [|n|]) {} new L(1).$0n(); }",
        "@interface A { int [|n|](); } @A($0n = 1) class B {}",
        "//- m/module-info.sl\nmodule [|a.b|] {}\n//- n/module-info.sl\nmodule n { requires a.$0b; }",
    ];
    assert_marked(&sources, |at| at.snapshot.definition(&at.path, at.offset).unwrap());
}

#[test]
fn a_type_definition_is_that_of_the_instantiated_type() {
    let sources = [
        "class [|A|] { Object f(list<A> all) { return all.$0get(0); } }",
        "class [|A|] { void f(list<? extends A> all) { all.forEach($0a -> {}); } }",
        "class A<[|T|]> { T[] $0all; }",
    ];
    assert_marked(&sources, |at| at.snapshot.type_definition(&at.path, at.offset).unwrap());
}

#[test]
fn the_outline_of_a_library_class_declares_its_type_parameters() {
    let at = Fixture::new("Object o = java.util.Optional.of(1).$0map(n -> n);");
    let [method] = &at.snapshot.definition(&at.path, at.offset).unwrap()[..] else { panic!() };
    let after = &method.source.text()[method.range.end().into()..];
    for (written, owner) in
        [("super T", "java.util.Optional"), ("extends U", "java.util.Optional.map")]
    {
        let offset = method.range.end()
            + TextSize::of(&after[..after.find(written).unwrap() + written.len()]);
        let symbol = at.snapshot.symbol_at(method.path(), offset).unwrap().unwrap();
        assert_eq!(
            (symbol.kind, symbol.container.as_deref()),
            (SymbolKind::TypeParameter, Some(owner))
        );
        assert!(written.ends_with(symbol.location.text()) && symbol.location.range.end() < offset);
    }
}

#[test]
fn references() {
    let sources = [
        "class A<[|$0T|]> { [|T|] t; <T> void f(T t) {} } class B<T> {}",
        "class A { void [|$0f|]() {} Runnable r = this::[|f|], s = () -> [|f|](); }",
        "class A { [|$0A|]() {} Runnable r = A::[|new|]; }",
        "enum E { [|A|](1), B; [|$0E|](int n) {} E() {} }",
        "//- R.sl\nrecord R(int [|$0n|]) { R { [|n|]++; } int f() { return [|n|]; } }
         //- U.sl\nclass U { int n = new R(1).[|n|](); }",
        "//- A.sl\n@interface A { int [|$0value|](); }\n//- U.sl\n@A([|1 + 2|]) class U { @A([|value|] = 1) int n; }",
    ];
    assert_marked(&sources, |at| {
        let found = at.snapshot.references(&at.path, at.offset).unwrap();
        found.into_iter().map(|reference| reference.location).collect()
    });
}

#[test]
fn implementations() {
    let sources = [
        "interface I<T> { void $0f(T t); } class A implements I<Long> { public void [|f|](Long n) {} void f(int n) {} }",
        "interface I { int $0n(); } record R(int [|n|]) implements I {}",
        "enum E { A { void [|f|]() {} }; abstract void $0f(); }",
        "sealed interface $0S {} enum [|E|] implements S {} record [|R|]() implements S {}",
    ];
    assert_marked(&sources, |at| at.snapshot.implementations(&at.path, at.offset).unwrap());
    let at = Fixture::new("record R() {} class C {} $0Record r;");
    let below = at.snapshot.direct_subtypes(&at.path, at.offset).unwrap();
    assert_eq!(below.iter().map(|it| &*it.name).collect::<Vec<_>>(), ["R"]);
}

#[test]
fn callers_include_lambdas_method_references_and_enum_constants() {
    let callers = |source| {
        let at = Fixture::new(source);
        let calls = at.snapshot.incoming_calls(&at.path, at.offset).unwrap();
        calls.into_iter().map(|it| it.symbol.name).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(
        callers("class A { void $0f() {} Runnable r = this::f; void g() { r = () -> f(); } }"),
        "r g"
    );
    assert_eq!(callers("enum E { A(1), B(2); $0E(int n) {} }"), "A B");
    assert_eq!(
        callers(
            "@interface A { int $0n(); } @A(n = 1) int f(A a) { return 0; } int g(A a) { return a.n(); }"
        ),
        "g"
    );
}

#[test]
fn symbols_are_those_that_are_written() {
    let outline = |source| {
        let at = Fixture::new(source);
        let symbols = at.snapshot.document_symbols(&at.path).unwrap();
        let flat = symbols.iter().flat_map(|it| [it].into_iter().chain(&it.children));
        flat.map(|it| format!("{}:{:?}", it.symbol.name, it.symbol.kind))
            .collect::<Vec<_>>()
            .join(" ")
    };
    assert_eq!(
        outline("@Deprecated enum E { A, B } record R(int n) { R {} } @interface N { int v(); }"),
        "E:Enum A:EnumConstant B:EnumConstant R:Record n:RecordComponent R:Constructor N:Annotation v:Method"
    );
    assert_eq!(outline("//- Main.java\nint n; void main() {}"), "n:InstanceField main:Method");
    assert_eq!(outline("//- module-info.sl\n@Deprecated module a.b {}"), "a.b:Module");
}

#[test]
fn semantic_tokens_leave_out_contextual_keywords() {
    let at = Fixture::new(
        "@Deprecated record R<T>(T t) { enum E { A } R { var e = E.A; Runnable r = () -> t.hashCode(); } }",
    );
    let tokens = at.snapshot.semantic_tokens(&at.path, None).unwrap();
    let shown: Vec<_> =
        tokens.iter().map(|it| format!("{}:{:?}", at.text(it.range), it.kind)).collect();
    assert_eq!(
        shown.join(" "),
        "Deprecated:Annotation R:Record T:TypeParameter T:TypeParameter t:RecordComponent E:Enum \
         A:EnumConstant R:Constructor e:Local E:Enum A:EnumConstant Runnable:Interface r:Local \
         t:Parameter hashCode:Method"
    );
}

#[test]
fn inlay_hints_name_components_and_the_arguments_of_constants() {
    let at = Fixture::new(
        "record P(int width, int height) {} enum E { A(1); E(int size) {} } Runnable r = () -> new P(1, 2);",
    );
    let hints = at.snapshot.inlay_hints(&at.path, None).unwrap();
    assert_eq!(
        hints.iter().map(|it| &*it.label).collect::<Vec<_>>(),
        ["size:", "width:", "height:"]
    );
}

#[test]
fn text_blocks_lambdas_and_switches_fold() {
    let at = Fixture::new(
        "Runnable r = () -> {\n}; Object s = switch (1) {\ndefault -> \"\"\"\n{\"\"\"; };",
    );
    let folds = at.snapshot.folds(&at.path).unwrap();
    assert!(folds.iter().all(|fold| fold.kind == FoldKind::Block));
    assert_eq!(
        folds.iter().map(|fold| at.text(fold.range)).collect::<Vec<_>>(),
        ["{\n}", "{\ndefault -> \"\"\"\n{\"\"\"; }", "\"\"\"\n{\"\"\""]
    );
}

#[test]
fn a_selection_grows_through_type_arguments() {
    let at = Fixture::new("list<list<$0Long>> all;");
    let ranges = at.snapshot.selection_ranges(&at.path, &[at.offset]).unwrap().remove(0);
    let texts: Vec<_> = ranges.into_iter().map(|range| at.text(range)).collect();
    assert_eq!(texts[..4], ["Long", "<Long>", "list<Long>", "<list<Long>>"]);
}

/// The text after the first fix of the first fixable diagnostic, which must leave no error.
fn fixed(source: &str) -> String {
    let mut at = Fixture::new(source);
    let mut text = at.snapshot.source(&at.path).unwrap().unwrap().text().to_owned();
    let fixable = at.snapshot.fixable_diagnostics(&at.path, TextRange::empty(at.offset)).unwrap();
    for edit in fixable[0].fixes[0].edits.iter().rev() {
        text.replace_range(std::ops::Range::<usize>::from(edit.location.range), &edit.text);
    }
    at.workspace.apply([Change::set_text(&at.path, &*text)]);
    at.workspace.check();
    assert_eq!(all_diagnostics(&at.workspace), [], "{text}");
    text
}

#[test]
fn missing_methods_are_added_to_every_sort_of_class() {
    for (source, expected) in [
        ("class $0A implements Comparable<A> {}", "public int compareTo(A "),
        ("record $0R(int n) implements Runnable {}", "{\n    @Override\n    public void run() {"),
        ("enum $0E implements Runnable { A }", "{ A;\n\n    @Override\n    public void run() {"),
        (
            "enum $0E implements Runnable {\n    A, // first\n}",
            "A,; // first\n\n    @Override\n    public void run() {",
        ),
        ("enum $0E implements Runnable { A; }", "{ A;\n\n    @Override\n    public void run() {"),
        ("enum E { $0A {}; abstract void f(); }", "A {\n    @Override\n    void f() {"),
        (
            "interface I { <T extends Number> T f(T t); } I i = $0new I() {};",
            "public <T extends Number> T f(T t) {",
        ),
    ] {
        let text = fixed(source);
        assert!(text.contains(expected), "{text}");
    }
}

#[test]
fn an_import_goes_after_the_others_and_their_comments() {
    assert_eq!(
        fixed("import module java.sql; // why\nclass A { Driver d; list<$0BitSet> all; }"),
        "import module java.sql; // why\nimport java.util.BitSet;\nclass A { Driver d; list<BitSet> all; }"
    );
}
