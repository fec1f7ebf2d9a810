//! Definitions, implementations, references and highlights.

use slc_ide::{Location, SymbolKind, Usage};

use super::fixture::{Fixture, assert_marked};

fn definition(at: &Fixture) -> Vec<Location> {
    at.snapshot.definition(&at.path, at.offset).unwrap()
}

#[test]
fn definition_of_each_sort_of_name() {
    let sources = [
        "class A { int x; int f(int [|x|]) { return $0x; } }",
        "class A { int [|x|]; int f(int x) { return this.x$0+1; } }",
        "class A { void f(long a) {} void [|f|](int a) { $0f(1); } }",
        "class A { A(int a) {} [|A|]() {} Object o = new $0A(); }",
        "class [|A|] { Object o = new $0A(); }",
        "interface [|I|] {} class A { Object o = new $0I() {}; }",
        "class A { [|A|](int a) {} } class B extends A { B() { $0super(1); } }",
        "class [|A|] { Object o = $0this; }",
        "class A { void f() { [|outer|]: for (;;) { break $0outer; } } }",
        "int [|count|]; int f() { return $0count; }",
        "int f() { static int [|calls|] = 0; return $0calls; }",
        "void f() { class L { int [|n|]; } int m = new L().$0n; }",
        "void f(int [|p|]) { new Object() { int g() { return $0p; } }; }",
        "class A { int a = 1, [|b|] = 2, c = $0b; }",
        "interface I { void f(int [|$0only|]); }",
        "class A { class [|B|] {} } class C { A.$0B[] field; }",
        "//- p/A.sl\npackage p; public class A { public static int [|m|]; public static void [|m|]() {} }
         //- B.sl\nimport static p.A.$0m; class B {}",
    ];
    assert_marked(&sources, definition);
}

#[test]
fn definition_in_broken_code() {
    let sources = [
        "class A { int [|x|]; void f() { int y = $0x + ; foo(. } }",
        "class A { void f(Missing [|m|]) { $0m.",
        "class A { void f() { $0missing(); } }",
        "class A { /* $0A */ }",
    ];
    assert_marked(&sources, definition);
}

#[test]
fn definition_goes_into_the_library_and_on_from_there() {
    let fixture = Fixture::new("class A { Object o = \"a\".$0chars(); }");
    let [method] = &definition(&fixture)[..] else { panic!("one definition") };
    assert_eq!((method.path().as_str(), method.text()), ("java/lang/String.sl", "chars"));
    assert!(method.source.is_library());
    let result = fixture.snapshot.type_definition(method.path(), method.range.start()).unwrap();
    assert_eq!(result[0].path(), "java/util/stream/IntStream.sl");
}

#[test]
fn symbol_has_its_place_and_container() {
    let at = Fixture::new("package p; class A { @Deprecated static int n = 1; int m = $0n; }");
    let symbol = at.snapshot.symbol_at(&at.path, at.offset).unwrap().unwrap();
    assert_eq!((&*symbol.name, symbol.kind), ("n", SymbolKind::ClassField));
    assert_eq!(symbol.container.as_deref(), Some("p.A"));
    assert_eq!(at.text(symbol.extent), "@Deprecated static int n = 1");
}

#[test]
fn type_definition() {
    let sources = [
        "class [|B|] {} class A { B[][] all; Object o = $0all; }",
        "class [|B|] { B next() { return $0next(); } }",
        "void f() { class [|L|] {} L $0l; }",
        "class A { int $0n; }",
    ];
    assert_marked(&sources, |at| at.snapshot.type_definition(&at.path, at.offset).unwrap());
}

#[test]
fn implementations() {
    let sources = [
        "//- I.sl\ninterface $0I {}
         //- B.sl\nclass [|B|] implements I {}
         //- C.sl\nclass [|C|] extends B { void f() { class [|L|] extends C {} new B() [|{|] }; } }",
        "class A { void $0f() {} } class B extends A { void [|f|]() {} void f(int n) {} }
         class C extends B {} class D { void f() {} }",
        "interface I { void $0f(); } class Base { public void [|f|]() {} }
         class C extends Base implements I {}",
        "class A { static void $0f() {} } class B extends A { static void f() {} }",
        "//- A.sl\nclass A { $0Runnable r; }\n//- T.sl\nclass [|T|] extends Thread {}",
    ];
    assert_marked(&sources, |at| at.snapshot.implementations(&at.path, at.offset).unwrap());
}

#[test]
fn references() {
    let sources = [
        "//- p/A.sl\npackage p; public class A { public static int [|$0n|]; int f(int n) { return n; } }
         //- B.sl\nimport static p.A.[|n|]; class B { int m = [|n|] + p.A.[|n|]; }
         //- C.sl\nclass C { int n; }",
        "class [|$0A|] { A() {} [|A|] a = new [|A|](), b = [|A|].this; }",
        "class A { [|$0A|](int n) {} A() { [|this|](1); new [|A|](2); } }
         class B extends A { B() { [|super|](3); } }",
        "void f() { { int [|$0i|] = 0; [|i|]++; } { int i = 0; } }",
        "void f() { [|$0a|]: while (true) { continue [|a|]; } } void g() { a: for (;;) break a; }",
        "//- A.sl\nint [|$0g|]; class A { int n = [|g|]; }\n//- B.sl\nint g; class B { int n = g; }",
        "class A { int [|$0ab|]; int c = [|a\u{200b}b|]; }",
    ];
    assert_marked(&sources, |at| {
        let found = at.snapshot.references(&at.path, at.offset).unwrap();
        found.into_iter().map(|reference| reference.location).collect()
    });
}

#[test]
fn an_alias_refers_to_its_class() {
    let at = Fixture::new("class A { [|$0String|] a; [|string|] b; int string; }");
    let found = at.snapshot.highlights(&at.path, at.offset).unwrap();
    assert_eq!(found.into_iter().map(|found| found.location).collect::<Vec<_>>(), at.marked);
}

#[test]
fn highlights_tell_reads_from_writes() {
    let at = Fixture::new(
        "void set(ref int r) {}
         class A { int $0n; void f(int[] a) { n = n; (this.n)++; set(ref n); a[n] = 1; n += 1; } }",
    );
    let found = at.snapshot.highlights(&at.path, at.offset).unwrap();
    let usages: Vec<_> = found.iter().map(|found| found.usage).collect();
    use Usage::*;
    assert_eq!(usages, [Declaration, Write, Read, Write, Write, Read, Write]);
}
