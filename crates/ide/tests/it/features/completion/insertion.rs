//! What choosing an item inserts.

use slc_ide::Completion;

use crate::features::fixture::Fixture;

fn item(at: &Fixture, name: &str) -> Option<Completion> {
    let items = at.snapshot.completions(&at.path, at.offset).unwrap().items;
    items.into_iter().find(|item| item.name == name)
}

/// The file after an editor without tab stops takes the item called `name`.
fn accepted(source: &str, name: &str) -> String {
    let at = Fixture::new(source);
    let replaced = at.snapshot.completions(&at.path, at.offset).unwrap().replaced;
    let item = item(&at, name).unwrap_or_else(|| panic!("no `{name}` in {source}"));
    let others = item.import.into_iter().chain(item.edits).map(|it| (it.location.range, it.text));
    let mut edits: Vec<_> = others.chain([(replaced, item.text)]).collect();
    edits.sort_by_key(|edit| edit.0.start());
    let mut text = at.snapshot.source(&at.path).unwrap().unwrap().text().to_owned();
    for (range, new) in edits.into_iter().rev() {
        text.replace_range(std::ops::Range::<usize>::from(range), &new);
    }
    text
}

#[test]
fn snippets() {
    let classes = "import java.util.*; void put(int key, ref int $v) {} int size() { return 0; }
        record P(int x, int y) {} @interface Two { int a(); int b(); int c() default 0; }";
    let cases = [
        ("void f() { pu$0\n}", "put", "put(${1:key}, ref ${2:\\$v});$0"),
        ("void f() { pu$0; }", "put", "put(${1:key}, ref ${2:\\$v})$0"),
        ("int n = si$0\n", "size", "size()$0"),
        ("int n = si$0();", "size", ""),
        ("Object o = String::len$0;", "length", ""),
        ("Object o = new P$0;", "P", "P(${1:x}, ${2:y})$0"),
        ("Object o = new P$0(1, 2);", "P", ""),
        ("List<P> l = new ArrayL$0;", "ArrayList", "ArrayList<>($1)$0"),
        ("P[][] all = new P$0;", "P", "P[$1][]$0"),
        ("Comparator<P> c = new Comp$0;", "Comparator", "Comparator<>() {\n    $0\n}"),
        ("void f(int o1) { Comparator<P> c = $0; }", "(o12, o2) ->", "(${1:o12}, ${2:o2}) -> $0"),
        ("@Tw$0\nclass A {}", "Two", "Two(a = $1, b = $2)$0"),
        ("@Supp$0\nclass A {}", "SuppressWarnings", "SuppressWarnings($1)$0"),
        ("@Dep$0\nclass A {}", "Deprecated", ""),
    ];
    for (code, name, expected) in cases {
        let found = item(&Fixture::new(&format!("{classes} {code}")), name);
        assert_eq!(
            found.map(|it| it.snippet.unwrap_or_default()).as_deref(),
            Some(expected),
            "{code}"
        );
    }
}

#[test]
fn overloads_are_one_item_where_they_would_insert_the_same() {
    let details = |code: &str| {
        let at = Fixture::new(&format!(
            "void zq(int n) {{}} void zq(long a, long b) {{}} void f() {{ {code} }}"
        ));
        let items = at.snapshot.completions(&at.path, at.offset).unwrap().items;
        items.into_iter().map(|item| item.detail).collect::<Vec<_>>()
    };
    assert_eq!(details("zq$0"), ["void zq(int n)", "void zq(long a, long b)"]);
    assert_eq!(details("zq$0(1, 2);"), ["void zq(long a, long b)"]);
}

#[test]
fn names_get_their_qualifiers_and_imports() {
    let others = "//- p/Box.java\npackage p; public class Box { public static class Lid {} private class Latch {}
        public enum Size { BIG } public static void take(Size size) {} }\n//- A.java\n";
    let cases = [
        ("class A { Entr$0 }", "Entry", "import java.util.Map;\n\nclass A { Map.Entry }"),
        ("class A { Li$0 }", "Lid", "import p.Box;\n\nclass A { Box.Lid }"),
        (
            "class A { class B { class Deep {} } Dee$0 }",
            "Deep",
            "class A { class B { class Deep {} } B.Deep }",
        ),
        (
            "class A { { p.Box.take(B$0); } }",
            "BIG",
            "import p.Box;\n\nclass A { { p.Box.take(Box.Size.BIG); } }",
        ),
        ("@Deprecated(si$0) class A {}", "since", "@Deprecated(since = ) class A {}"),
    ];
    for (code, name, expected) in cases {
        assert_eq!(accepted(&format!("{others}{code}"), name), expected);
    }
    assert_eq!(item(&Fixture::new(&format!("{others}class A {{ Latc$0 }}")), "Latch"), None);
}

#[test]
fn overrides() {
    let to_string = "class A {\r\n\t@Override\r\n\tpublic String toString() {\r\n\t\treturn super.toString();\r\n\t}\r\n}";
    for start in
        ["toS", "public toS", "public String toS", "@Override\r\n\tpublic toS", "public String "]
    {
        assert_eq!(
            accepted(&format!("//- A.java\nclass A {{\r\n\t{start}$0\r\n}}"), "toString"),
            to_string
        );
    }
    let base = "//- B.java\nabstract class B<T> { abstract java.util.List<T> all(T it); final void fixed() {} void done() {} }\n//- A.java\n";
    assert_eq!(
        accepted(&format!("{base}class A extends B<Long> {{\n  $0\n  void done() {{}}\n}}"), "all"),
        "import java.util.List;\n\nclass A extends B<Long> {\n  @Override\n  List<Long> all(Long it) {
    throw new UnsupportedOperationException();\n  }\n  void done() {}\n}"
    );
    let offered = |code: &str, name| item(&Fixture::new(&format!("{base}{code}")), name).is_some();
    assert!(offered("class A { Object o = new B<Long>() { a$0 }; }", "all"));
    assert!(!offered("class A extends B<Long> { f$0 }", "fixed"));
    assert!(!offered("class A extends B<Long> { d$0\n void done() {} }", "done"));
    assert!(!offered("class A { static t$0 }", "toString"));
    assert!(!offered("class A { int t$0 }", "toString"));
}

#[test]
fn missing_cases() {
    let types = "//- T.java\nenum E { A, B, C } sealed interface S<T> {} record One<T>() implements S<T> {}
        sealed interface More<T> extends S<T> {} record BigTwo() implements More<Long> {} record No() implements S<E> {}
        \n//- A.java\n";
    let cases = [
        (
            "switch (e) {\n  case B -> {}\n  c$0\n}",
            "case …",
            "switch (e) {\n  case B -> {}\n  case A -> {}\n  case C -> {}\n}",
        ),
        (
            "switch (e) {\n  case A, B: break;\n  $0\n}",
            "case …",
            "switch (e) {\n  case A, B: break;\n  case C:\n    break;\n}",
        ),
        (
            "switch (s) { $0 }",
            "case …",
            "switch (s) { case One<Long> one -> {}\ncase BigTwo bigTwo -> {} }",
        ),
        (
            "switch (s) { case One<Long> o -> {} case $0 }",
            "BigTwo",
            "switch (s) { case One<Long> o -> {} case BigTwo bigTwo }",
        ),
    ];
    let project = |code: &str| format!("{types}class A {{ void f(E e, S<Long> s) {{ {code} }} }}");
    for (code, name, expected) in cases {
        assert_eq!(accepted(&project(code), name), project(expected)[types.len()..]);
    }
    let labels = super::names(&project("switch (e) { case B -> {} default -> {} case $0 }"));
    assert_eq!(labels[..2], ["A", "C"]);
    assert!(!labels.contains(&"B".to_owned()));
    assert_eq!(
        item(&Fixture::new(&project("switch (e) { case A, B, C -> {} $0 }")), "case …"),
        None
    );
}

#[test]
fn documentation_is_found_on_demand() {
    let other = "//- p/B.sl\npackage p; /** Outer. */ public class B { public static class In {
        /** One. */ public void zm() {} /** Two. */ public void zm(int n) {} /** Field. */ public int zm; } }\n//- A.sl\n";
    let cases = [
        ("void f(p.B.In it) { it.zm$0 }", "Field. One. Two."),
        ("p.B$0 b;", "Outer."),
        ("/** Global. */ int zq; void f(int zqLocal) { zq$0 }", "Global."),
    ];
    for (code, expected) in cases {
        let at = Fixture::new(&format!("{other}{code}"));
        let items = at.snapshot.completions(&at.path, at.offset).unwrap().items.into_iter();
        let texts = items.filter_map(|it| {
            at.snapshot.completion_documentation(&at.path, &it.declaration?).unwrap()
        });
        assert_eq!(texts.map(|it| it.text).collect::<Vec<_>>().join(" "), expected, "{code}");
        for stale in ["", "p/Gone", "p/B.In method zm 7", "p/B.In field"] {
            assert_eq!(at.snapshot.completion_documentation(&at.path, stale), Ok(None));
        }
    }
}
