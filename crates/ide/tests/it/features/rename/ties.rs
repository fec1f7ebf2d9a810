//! Rename where generics, lambdas, enums, records, patterns and annotations tie names together.

use slc_ide::{Change, MemoryLoader, Options, RenameError, Workspace};

use super::rename;
use crate::features::fixture::{Fixture, assert_marked, changes_for, path};
use crate::project::{ROOT, all_diagnostics};

/// Asserts that a rename edits the marked ranges, and leaves a valid program valid.
#[track_caller]
fn assert_renames(sources: &[&str]) {
    for source in sources {
        let mut at = Fixture::new(source);
        assert_eq!(all_diagnostics(&at.workspace), [], "before, in\n{source}");
        let done = rename(&at, "fresh").unwrap_or_else(|error| panic!("{error} in\n{source}"));
        let edited: Vec<_> = done.edits.iter().map(|edit| edit.location.clone()).collect();
        assert_eq!(edited, at.marked, "in\n{source}");
        at.workspace.apply(changes_for(&done));
        at.workspace.check();
        assert_eq!(all_diagnostics(&at.workspace), [], "after, in\n{source}");
    }
}

#[test]
fn type_parameters_and_arguments() {
    assert_renames(&[
        "class A<[|$0T|] extends Comparable<[|T|]>> { [|T|] t; class In { [|T|][] all; }
             <T> T other(T t) { return t; } void f() { java.util.List<? super [|T|]> l; } }",
        "class A<T> { <[|T|]> [|$0T|] f(Object o) { return ([|T|]) o; } T t; }",
        "record R<[|$0T|]>([|T|] t) { R {} [|T|] get() { return t(); } }",
        "void f() { class L<[|T|]> { [|$0T|] t; } class M<T> { T t; } }",
        "class [|$0B|] { java.util.Map<String, ? extends [|B|]> all; Object o = java.util.List.<[|B|]>of(); }",
        "sealed interface S permits [|$0B|], C {} record [|B|]() implements S { [|B|] {} }
         final class C implements S { boolean f(S s) { return s instanceof [|B|](); } }",
    ]);
}

#[test]
fn methods_that_override_through_type_arguments() {
    assert_renames(&[
        "interface I<T> { void [|$0f|](T t); }
         class A implements I<String> { public void [|f|](String s) {} void f(Integer n) {} }
         class Raw implements I { public void [|f|](Object o) {} }",
        "interface I<T> { void [|f|](T t); } class Base { public void [|$0f|](String s) {} }
         class C extends Base implements I<String> {}",
        "interface I<T> { void [|$0f|](T t); } class B<N extends Number> implements I<N> { public void [|f|](N n) {} }
         class Raw extends B { public void [|f|](Number n) {} }",
        "class A { <T> void [|$0f|](T t) {} } class B extends A { <U> void [|f|](U u) {} }",
    ]);
}

#[test]
fn lambdas_patterns_and_resources() {
    assert_renames(&[
        "//- F.sl\ninterface F { int [|$0apply|](int n); }
         //- U.sl\nclass U { F f = n -> n, g = f::[|apply|]; int m = g.[|apply|](1); }",
        "class A { java.util.function.IntUnaryOperator f = [|$0n|] -> [|n|] + 1, g = n -> n; }",
        "class [|$0B|] { java.util.function.Supplier<[|B|]> s = [|B|]::new; }",
        "class A { int s; int f(Object o) { if (!(o instanceof String [|$0s|])) return s; return [|s|].length(); } }",
        "class A { int [|$0s|]; int f(Object o) { if (!(o instanceof String s)) f(o); return [|s|]; } }",
        "record P(int x) {} int f(Object o) { return switch (o) { case P(var [|$0x|]) when [|x|] > 0 -> [|x|]; default -> 0; }; }",
        "void f() throws Exception { try (AutoCloseable [|$0r|] = null) { try ([|r|]) {} } }",
    ]);
}

#[test]
fn enums() {
    assert_renames(&[
        "//- E.sl\nenum E { [|$0A|](1) { }, B(2); E(int n) {} }
         //- U.sl\nclass U { int A; int f(E e) { switch (e) { case [|A|]: return A; }
             return switch (e) { case E.[|A|] -> 1; case B -> 2; }; } }",
        "enum [|$0E|] { E; [|E|]() {} }",
        "enum E { [|$0E|]; E() {} }",
        "enum E { A { int [|f|]() { return 1; } }; abstract int [|$0f|](); }",
        "void f() { enum L { [|A|] } L l = L.[|$0A|]; }",
    ]);
}

#[test]
fn a_component_is_renamed_with_all_that_is_tied_to_it() {
    let projects = [
        "//- P.sl\nrecord P(int [|x|], int y) { P { if ([|x|] < 0) [|x|] = 0; } P(int x) { this(x, 0); }
             int sum() { return [|x|] + this.[|x|] + [|x|](); } int x(int n) { return n; } }
         //- U.sl\nclass U { java.util.function.ToIntFunction<P> f = P::[|x|];
             int g(P p) { return p instanceof P(int x, int y) ? x : p.[|x|](); } }",
        "record P(int [|x|]) { P(int [|x|]) { this.[|x|] = [|x|]; } public int [|x|]() { return [|x|]; } }",
        "interface I { int [|x|](); } record P(int [|x|]) implements I { P { int y = [|x|]; } }
         record Q(@Deprecated int [|x|]) implements I { Q(int [|x|]) { this.[|x|] = [|x|]; } }",
        "int f() { record L(int [|x|]) { L { [|x|]++; } } return new L(1).[|x|](); }",
    ];
    for project in projects {
        for (start, _) in project.match_indices("[|") {
            assert_renames(&[&[&project[..start], "$0", &project[start..]].concat()]);
        }
    }
    assert_renames(&["record P(int x) { P(long [|$0x|]) { this((int) [|x|]); } }"]);
}

#[test]
fn annotations_and_their_elements() {
    assert_renames(&[
        "@interface [|$0A|] {} @[|A|] class B<@[|A|] T> { @[|A|] void f(@[|A|] int n) { @[|A|] int m; } }",
        "@interface A { int [|$0n|]() default 1; } @A([|n|] = 2) record R(@A([|n|] = 3) int n) {}",
        "class B { static final String [|$0N|] = \"\"; @SuppressWarnings({[|N|]}) int m; }",
        "//- A.sl\n@interface A { int [|$0value|](); }
         //- O.sl\n@interface O { A[] value(); }
         //- U.sl\n@A([||]1) class U { @A([||]2) int a, b; @O({@A([||]3), @A([|value|] = 4)}) void f() {} }
         //- V.sl\n@A([||]5) class V {}",
    ]);
}

#[test]
fn a_class_is_renamed_in_a_module_declaration() {
    assert_renames(&["//- module-info.sl\nmodule m { uses p.[|S|]; provides p.[|S|] with p.T; }
         //- p/S.sl\npackage p; public interface [|$0S|] {}
         //- p/T.sl\npackage p; public class T implements [|S|] {}"]);
}

#[test]
fn refuses_what_would_break_a_tie() {
    let conflicts = [
        "class A<$0T, taken> {}",
        "class taken {} class A<$0T> { taken t; }",
        "class A<taken> { <$0T> void f(T t) { taken other; } }",
        "enum E { $0A, taken }",
        "record P(int $0x) { int taken() { return 1; } }",
        "record P(int taken) { public int $0f() { return 1; } }",
        "record P(int $0x) { P { int taken = 0; } }",
        "class A { int taken; Runnable r = () -> { for (var $0n : new int[0]) taken++; }; }",
        "class A { int taken; boolean f(Object o) { return o instanceof String $0s && taken > 0; } }",
        "class A { void $0f(java.util.List<String> l) {} } class B extends A { void taken(java.util.List<Long> l) {} }",
        "//- I.sl\ninterface I { void $0f(); }\n//- J.sl\ninterface J { void f(); }
         //- U.sl\nclass U { Object o = (I & J) () -> {}; }",
        "//- Main.java\nvoid $0main() {}",
        "//- module-info.sl\nmodule m { provides Runnable with p.Maker; }
         //- p/Maker.sl\npackage p; public class Maker { public static Runnable $0provider() { return null; } }",
        "//- All.sl\n@interface All { One[] $0value(); }
         //- One.sl\n@java.lang.annotation.Repeatable(All.class) @interface One {}",
        "//- P.sl\nclass P { int $0size() { return 0; } int taken(int n) { return n; } }
         //- U.sl\nclass U { Object o = java.util.Comparator.comparing(P::size).reversed(); }",
    ];
    for source in conflicts {
        let at = Fixture::new(source);
        assert_eq!(all_diagnostics(&at.workspace), [], "{source}");
        let refusal = rename(&at, "taken");
        assert!(matches!(refusal, Err(RenameError::Conflict { .. })), "{refusal:?} in {source}");
    }
    for (source, name) in
        [("record P(int $0x) {}", "toString"), ("enum E { A; static void $0f() {} }", "values")]
    {
        assert!(
            matches!(rename(&Fixture::new(source), name), Err(RenameError::Conflict { .. })),
            "{source}"
        );
    }
}

#[test]
fn refuses_names_that_the_language_or_the_library_gives() {
    let refusal = |source| rename(&Fixture::new(source), "fresh").unwrap_err();
    let implicit = |name: &str| RenameError::Implicit(name.to_owned());
    assert_eq!(refusal("enum E { A } Object o = E.$0values();"), implicit("E.values"));
    assert_eq!(refusal("record R() {} Object o = new R().$0toString();"), implicit("R.toString"));
    assert_eq!(
        refusal("record R(String $0get) implements java.util.function.Supplier<String> {}"),
        RenameError::Library("java.util.function.Supplier.get".to_owned())
    );
    for source in [
        "class A { void f() { $0var a = new A(); } }",
        "interface F { void f(); } F g = () $0-> {};",
        "import module java.$0base;",
    ] {
        assert_eq!(refusal(source), RenameError::NoSymbol, "{source}");
    }
}

#[test]
fn a_contextual_keyword_is_no_use_of_its_namesake() {
    let sources = [
        "class A { int [|$0record|]; record R() {} }",
        "class A { int [|$0when|]; int f(Object o) { return switch (o) { case String s when ([|when|] > 0) -> 1; default -> 0; }; } }",
        "class A { int [|$0yield|]; int f() { return switch (1) { default -> { yield -[|yield|]; } }; } }",
        "import module java.base; class A { int [|$0base|], module; }",
        "import module java.base; class A { int [|$0module|]; }",
    ];
    assert_marked(&sources, |at| {
        let edits = rename(at, "fresh").unwrap_or_else(|error| panic!("{error}")).edits;
        edits.into_iter().map(|edit| edit.location).collect()
    });
}

#[test]
fn a_lone_value_in_an_unchecked_file_stops_the_rename() {
    let other = ("src/q/U.sl", "package q; @p.B.A(1) class U {}");
    let refusal = super::rename_beside(
        "exclude = ['q/']",
        Some("src"),
        other,
        "public @interface A { int value(); }",
        "value",
    );
    assert_eq!(refusal, Err(RenameError::UsedOutsideWorkspace(path(other.0))));
}

#[test]
fn a_lone_value_in_a_file_that_did_not_decode_stops_the_rename() {
    let (loader, home) = (MemoryLoader::default(), "@interface A { int value(); }");
    loader.write(path("A.sl"), home);
    loader.write(path("B.sl"), b"/* caf\xe9 */ @A(1) class B {}".to_vec());
    let mut workspace = Workspace::with_loader(Options::default(), loader);
    workspace.apply([Change::AddFolder(ROOT.into())]);
    workspace.check();
    let offset = home.find("value").unwrap() as u32;
    let refusal = workspace.snapshot().rename(&path("A.sl"), offset.into(), "fresh").unwrap();
    assert_eq!(refusal, Err(RenameError::Undecoded(path("B.sl"))));
}
