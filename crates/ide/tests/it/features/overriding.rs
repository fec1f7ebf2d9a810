//! Searches that follow overriding, lambdas and implicit calls, and the way up.

use super::fixture::{Fixture, assert_marked};

#[test]
fn references_follow_overriding_both_ways() {
    let sources = [
        "//- I.sl\ninterface I { void [|f|](); void g(); }
         //- B.sl\nabstract class B implements I { public void [|$0f|]() {} void f(int n) {} }
         //- C.sl\nabstract class C extends B { public void [|f|]() {} }
         //- Sibling.sl\nabstract class Sibling implements I { public void f() { f(); } }
         //- U.sl\nvoid u(I i, B b, C c) { i.[|f|](); b.[|f|](); b.f(1); Runnable r = c::[|f|]; }",
        "interface I { void [|f|](); } class Base { public void [|$0f|]() {} }
         class C extends Base implements I {} void u(I i) { i.[|f|](); }",
        "//- A.sl\nObject o = new Thread() { public void [|$0run|]() {} };
         //- B.sl\nvoid u(Runnable r) { r.[|run|](); }",
        "class A { static void [|$0f|]() {} } class B extends A { static void f() { f(); } }",
        "interface I { int [|$0f|](String s); } I a = s [|->|] 1, b = String[|::|]length; Runnable r = () -> {};",
        "class A { [|$0A|]() {} A(int n) {} } class [|B|] extends A {} Object o = new [|A|]() {};
         class C extends A { [|C|]() {} C(int n) { super(n); } C(long n) { this(); } }
         void f() { class L extends A { [|L|](int n) {} } }",
    ];
    assert_marked(&sources, |at| {
        let found = at.snapshot.references(&at.path, at.offset).unwrap();
        found.into_iter().map(|reference| reference.location).collect()
    });
}

#[test]
fn callers_follow_overriding_both_ways() {
    let sources = [
        "class A { void f() {} } class B extends A { void $0f() { super.f(); } }
         class C extends B { void f() { super.[|f|](); } } class D extends A { void f() { f(); } }
         void u(A a, C c) { a.[|f|](); Runnable r = c::[|f|]; }",
        "class A { $0A(int... n) {} } class [|B|] extends A {} class C extends A { [|C|]() { missing(); } }",
    ];
    assert_marked(&sources, |at| {
        let calls = at.snapshot.incoming_calls(&at.path, at.offset).unwrap();
        calls.into_iter().flat_map(|calls| calls.sites).collect()
    });
    let at = Fixture::new("class A { [|A|]() {} } class B extends A { $0B() {} }");
    let calls = at.snapshot.outgoing_calls(&at.path, at.offset).unwrap();
    assert_eq!(Vec::from_iter(calls.into_iter().map(|it| it.symbol.location)), at.marked);
}

#[test]
fn lambdas_are_implementations() {
    let sources = [
        "//- I.sl\ninterface I { void $0f(); } interface J extends I {} class A { static void take(J j) {} }
         //- U.sl\nvoid u() { A.take(() [|->|] {}); A.take(Object[|::|]new); Runnable r = () -> {}; }",
        "interface $0I {} interface [|J|] extends I { void f(); } J j = () [|->|] {};",
        "interface I { void $0f(); } interface J extends I { default void [|f|]() {} void g(); } J j = () -> {};",
        "interface I { void f(); } interface J extends I { void $0f(); } I i = () -> {}; J j = () [|->|] {};",
    ];
    assert_marked(&sources, |at| at.snapshot.implementations(&at.path, at.offset).unwrap());
}

#[test]
fn the_way_up() {
    let sources = [
        "interface I { void f(); } class A implements I { public void [|f|]() {} } interface J { void [|f|](); }
         class B extends A implements J { public void $0f() {} }",
        "class [|A|] {} interface [|I|] {} class $0B extends A implements I {}",
        "class A { [|A|]() {} A(int n) {} } class B extends A { $0B() {} }",
        "class A { A() {} [|A|](int n) {} } void f() { class L extends A { $0L() { super(1); } } }",
        "class A { void $0f() {} }",
    ];
    assert_marked(&sources, |at| at.snapshot.super_declarations(&at.path, at.offset).unwrap());
}
