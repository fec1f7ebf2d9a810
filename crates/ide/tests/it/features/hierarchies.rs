//! The type and call hierarchies.

use slc_ide::{Calls, Symbol};

use super::fixture::Fixture;

fn names(symbols: &[Symbol]) -> Vec<&str> {
    symbols.iter().map(|symbol| &*symbol.name).collect()
}

fn counts(calls: &[Calls]) -> Vec<(&str, usize)> {
    calls.iter().map(|calls| (&*calls.symbol.name, calls.sites.len())).collect()
}

#[test]
fn types_are_walked_one_level_at_a_time() {
    let at = Fixture::new(
        "//- A.sl\nclass A extends Thread implements Cloneable { $0A() {} }
         //- B.sl\nclass B extends A { Object o = new A() {}; }
         //- C.sl\nclass C extends B {}",
    );
    let snapshot = &at.snapshot;
    let root = snapshot.type_hierarchy_root(&at.path, at.offset).unwrap().unwrap();
    let place =
        |symbol: &Symbol| (symbol.location.path().to_owned(), symbol.location.range.start());
    let up = |symbol| snapshot.direct_supertypes(&place(symbol).0, place(symbol).1).unwrap();
    let down = |symbol| snapshot.direct_subtypes(&place(symbol).0, place(symbol).1).unwrap();
    let (above, below) = (up(&root), down(&root));
    assert_eq!(names(&above), ["Thread", "Cloneable"]);
    assert_eq!(names(&up(&above[0])), ["Object", "Runnable"]);
    assert_eq!(names(&down(&above[0])), ["A"]);
    assert_eq!(names(&below), ["B", "<anonymous A>"]);
    assert_eq!(names(&down(&below[0])), ["C"]);
    assert_eq!(names(&up(&below[1])), ["A"]);
}

#[test]
fn a_cycle_of_supertypes_ends() {
    let at = Fixture::new("class $0A extends B {} class B extends A {}");
    let found = at.snapshot.implementations(&at.path, at.offset).unwrap();
    assert!(found.iter().all(|class| class.text() == "B"));
}

#[test]
fn callers_are_the_innermost_members() {
    let at = Fixture::new(
        "//- A.sl\nclass A { static int $0f() { return f(); } static int f(int n) { return 0; } }
         //- B.sl\nimport static java.lang.Math.*;
         class B {
             int field = A.f() + A.f(1);
             static { A.f(); }
             void g() { A.f(); new Thread() { public void run() { A.f(); } }; A.f(); }
         }",
    );
    assert_eq!(at.snapshot.call_hierarchy_root(&at.path, at.offset).unwrap().unwrap().name, "f");
    let callers = at.snapshot.incoming_calls(&at.path, at.offset).unwrap();
    assert_eq!(
        counts(&callers),
        [("f", 1), ("field", 1), ("<initializer>", 1), ("g", 2), ("run", 1)]
    );
    let callees = |caller: &Calls| {
        let name = &caller.symbol.location;
        at.snapshot.outgoing_calls(name.path(), name.range.start()).unwrap()
    };
    assert_eq!(counts(&callees(&callers[1])), [("f", 1), ("f", 1)]);
    assert_eq!(counts(&callees(&callers[2])), [("f", 1)]);
    assert_eq!(counts(&callees(&callers[3])), [("f", 2), ("Thread", 1)]);
    assert_eq!(counts(&callees(&callers[4])), [("f", 1)]);
}

#[test]
fn constructors_are_called_by_new_this_and_super() {
    let at = Fixture::new(
        "class A { $0A(int n) {} A() { this(1); } }
         class B extends A { B() { super(2); } void make() { new A(3); } }",
    );
    let callers = at.snapshot.incoming_calls(&at.path, at.offset).unwrap();
    assert_eq!(counts(&callers), [("A", 1), ("B", 1), ("make", 1)]);
}
