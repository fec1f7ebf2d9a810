//! `Snapshot::trace`.

use super::Example;

#[track_caller]
fn expect(files: &[(&str, &str)], definitions: &str, references: &str) {
    let example = Example::new(files);
    let trace = example.snapshot().trace(&example.path).unwrap();
    for (events, expected) in [(trace.definitions, definitions), (trace.references, references)] {
        let found: Vec<_> = events.iter().map(ToString::to_string).collect();
        assert_eq!(found, expected.lines().map(str::trim).collect::<Vec<_>>());
    }
}

#[test]
fn a_class_loads_at_its_first_mention_even_in_a_cycle() {
    let shop =
        "class Shop extends Base {\n int count(Item[] all) {\n  return all[0].box().size;\n }\n}";
    let item = "class Item {\n Box box() { return new Unused().box; }\n Shop shop;\n}";
    let container =
        "class Box {\n Item item;\n int size;\n class Lid { int hinge; }\n}\nclass Other {}";
    expect(
        &[
            ("Shop.sl", shop),
            ("Base.sl", "class Base { void open(int hour) {} }"),
            ("Item.sl", item),
            ("Box.sl", container),
            ("Unused.sl", "class Unused { Box box; }"),
        ],
        "Load Base
         define class Base line 1
         define method open line 1
         Scope Base: [open]
         define class Shop line 1
         define method count line 2
         Load Item
         define class Item line 1
         Load Box
         define class Box line 1
         define variable item line 2
         define variable size line 3
         define class Lid line 4
         define variable hinge line 4
         Scope Lid: [hinge]
         Scope Box: [item, size, Lid]
         define method box line 2
         define variable shop line 3
         Scope Item: [box, shop]
         define variable all line 2
         Scope local count level 0: []
         Scope count: [all]
         Scope Shop: [count]",
        "ref class Base line 1
         ref class Item line 2
         ref variable all type Item[] line 3
         expr all[0] type Item line 3
         ref method box type Box line 3
         expr all[0].box() type Box line 3
         ref variable size type int line 3
         expr all[0].box().size type int line 3",
    );
}

#[test]
fn globals_static_locals_and_classes_in_bodies() {
    let text = "int grid[2][3];
        class A {
            static { top: for (int i = 0; ; ) break top; }
            A() {
                static int calls = 0;
                class L { int f; }
                new Runnable() { public void run() { grid[1][2] = calls; } };
            }
        }";
    expect(
        &[("A.sl", text)],
        "define variable grid line 1
         define class A line 2
         define variable i line 3
         Scope local <clinit> level 1: [i]
         Scope local <clinit> level 0: []
         Scope <clinit>: []
         define method A line 4
         define variable calls line 5
         define class L line 6
         define variable f line 6
         Scope L: [f]
         define class <anonymous Runnable> line 7
         define method run line 7
         Scope local run level 0: []
         Scope run: []
         Scope <anonymous Runnable>: [run]
         Scope local A level 0: [calls, L]
         Scope A: []
         Scope A: [A]
         Scope global: [grid]",
        "ref variable grid type int[2][3] line 7
         expr grid[1] type int[3] line 7
         expr grid[1][2] type int line 7
         ref variable calls type int line 7",
    );
}

#[test]
fn errors_stand_in_place_and_expressions_take_one_line() {
    let text = "class A { int f(B b) { Gone x, y; return new B()\n// why\n.hidden + lost; } }";
    expect(
        &[("A.sl", text), ("B.sl", "class B { private B() {} private int hidden; }")],
        "define class A line 1
         define method f line 1
         Load B
         define class B line 1
         define method B line 1
         define variable hidden line 1
         Scope B: [B, hidden]
         define variable b line 1
         define variable x line 1
         define variable y line 1
         Scope local f level 0: [x, y]
         Scope f: [b]
         Scope A: [f]",
        "ref class B line 1
         error: undefined symbol Gone line 1
         ref class B line 1
         error: inaccessible symbol B line 1
         error: inaccessible symbol hidden line 3
         expr new B().hidden type int line 3
         error: undefined symbol lost line 3",
    );
}

#[test]
fn only_a_name_that_means_nothing_is_undefined() {
    let text = "class A { void f(int n) {
        lost.a.b().c = n.d;
        Math.abs(true);
        new StringBuilder(true, true);
        this.gone().e();
    } }";
    let example = Example::of(text);
    let trace = example.snapshot().trace(&example.path).unwrap();
    let expected = [
        "error: undefined symbol lost line 2",
        "ref variable n type int line 2",
        "error: undefined symbol gone line 5",
    ];
    assert_eq!(Vec::from_iter(trace.references.iter().map(ToString::to_string)), expected);
}

#[test]
fn a_long_chain_gives_short_lines() {
    let example =
        Example::of(&format!("class A {{ A a; A f() {{ return a{}; }} }}", ".a".repeat(5_000)));
    let text = example.snapshot().trace(&example.path).unwrap().to_string();
    assert_eq!(text.lines().filter(|line| line.starts_with("expr ")).count(), 5_000);
    assert!(text.lines().all(|line| line.len() < 120));
}

#[test]
fn a_long_chain_of_loads_is_followed_to_its_end() {
    let class =
        |n: usize| (format!("C{n}.sl"), format!("class C{n} {{ C{} next; }}", (n + 1) % 2_000));
    let files: Vec<_> = (0..2_000).map(class).collect();
    let example =
        Example::new(&Vec::from_iter(files.iter().map(|(name, text)| (&**name, &**text))));
    let text = example.snapshot().trace(&example.path).unwrap().to_string();
    assert_eq!(text.lines().filter(|line| line.starts_with("Load ")).count(), 1_999);
}

#[test]
fn type_parameters_components_constants_and_lambdas_are_traced() {
    let text = "record A<T>(T item) {
        enum E { X }
        <U> Runnable f(U u) {
            return () -> { if (u instanceof E e) item(); };
        }
    }";
    expect(
        &[("A.java", text)],
        "define class A line 1
         define type T line 1
         define variable item line 1
         define class E line 2
         define variable X line 2
         Scope E: [X]
         define type U line 3
         define method f line 3
         define variable u line 3
         define variable e line 4
         Scope local f level 2: [e]
         Scope local f level 1: []
         Scope local f level 0: []
         Scope f: [U, u]
         Scope A: [T, item, E, f]",
        "ref type T line 1
         ref type U line 3
         ref variable u type U line 4
         ref class E line 4
         ref method item type T line 4",
    );
}

#[test]
fn a_module_loads_the_classes_that_it_names() {
    expect(
        &[
            ("module-info.java", "module my.app {\n uses p.Service;\n}"),
            ("p/Service.java", "package p; public interface Service {}"),
        ],
        "define module my.app line 1
         Load Service
         define class Service line 1
         Scope Service: []",
        "ref class Service line 2",
    );
}
