//! Frames. The values for plain Java are those of javac 25's class files.

use slc_ide::Code;
use slc_ide::views::{Frames, MethodFrame};

use super::Example;

const MEMBERS: &str = "int x; static int s; Integer b; Integer[] all; A a; Error e;
    static final boolean NO = false; final int k = 1;";

fn frames(text: &str) -> Frames {
    let example = Example::of(text);
    assert_eq!(example.errors(), Vec::<String>::new());
    example.snapshot().frames(&example.path).unwrap()
}

/// The slots, then each access.
fn summary(method: &MethodFrame) -> String {
    let accesses = method.field_access.iter().map(ToString::to_string);
    method.slots.iter().map(u32::to_string).chain(accesses).collect::<Vec<_>>().join(", ")
}

fn with_method(code: &str) -> Frames {
    frames(&format!("class A {{ {MEMBERS} long f(boolean p) {{ {code} return 0; }} }}"))
}

/// Checks the frame of a method that starts with two slots.
#[track_caller]
fn check(code: &str, expected: &str) {
    assert_eq!(summary(&with_method(code).classes[0].methods[1]), expected, "{code}");
}

fn all_methods(text: &str) -> Vec<String> {
    let classes = frames(text).classes.into_iter();
    let methods = classes.flat_map(|class| {
        let methods = class.methods.into_iter();
        methods.map(move |it| format!("{}.{}: {}", class.name, it.signature, summary(&it)))
    });
    methods.collect()
}

#[test]
fn blocks_reuse_slots_and_wide_values_take_two() {
    check("{ long m; } { int n; }", "4");
    check("long m; int n;", "5");
    check("final int c = 1; final String t = \"t\";", "2");
}

#[test]
fn statements_take_hidden_slots() {
    check("for (long n : all) {}", "7, getfield all");
    check("for (Object n : (Iterable) null) {}", "4");
    check("switch (\"t\") { case \"t\": int n; }", "5");
    check("switch (b) { case 1: }", "2, getfield b");
    check("synchronized (this) { if (p) return x; }", "4, getfield x");
    check("try { if (p) return x; } finally { p = true; }", "5, getfield x");
}

#[test]
fn some_assignments_take_temporaries() {
    check(
        "x++; a.x += s;",
        "2, getfield x, putfield x, getfield a, getfield x, getstatic s, putfield x",
    );
    check("++b;", "2, getfield b, putfield b");
    check("this.b++;", "3, getfield b, getfield b, putfield b");
    check("all[x] += 1;", "4, getfield all, getfield x");
    check("all[0] += 1;", "3, getfield all");
    check("a.x += x++;", "3, getfield a, getfield x, getfield x, putfield x, putfield x");
}

#[test]
fn constants_are_inlined_and_dead_code_is_dropped() {
    check("x = k + a.k + Integer.MAX_VALUE;", "2, getfield a, putfield x");
    check("if (NO) { long n = x; } else s = 1;", "2, putstatic s");
    check("if (p && NO) x = 1; if (!NO || x > 0) return 1; s = 1;", "2");
    check("p = NO ? x > 0 : s > 0;", "2, getstatic s");
    check("try { int n; } catch (Error thrown) { x = 1; }", "3");
    check("switch (s) { case 1: if (!NO) break; final long c = 1; }", "4, getstatic s");
    check("Object type = int.class;", "3, getstatic TYPE");
}

#[test]
fn finally_is_copied_for_each_way_out() {
    let code = "while (p) try { if (p) break; s = 1; } catch (Error thrown) { throw e; } finally { x = 1; }";
    check(code, "4, putfield x, putstatic s, putfield x, getfield e, putfield x");
    check("try {} finally { x = 1; }", "2, putfield x");
}

fn nested_finally(depth: usize, innermost: &str) -> String {
    format!("{}{innermost}{}", "try { p = true; } finally { ".repeat(depth), "}".repeat(depth))
}

#[test]
fn nested_finally_doubles_up_to_the_limit() {
    check(&nested_finally(4, "p = false;"), "17");
    let within = with_method(&nested_finally(15, "x = 1;"));
    assert_eq!(
        (within.classes[0].methods[1].field_access.len(), &*within.errors),
        (1 << 15, &[][..])
    );
    let past = with_method(&nested_finally(16, "x = 1;"));
    let method = &past.classes[0].methods[1];
    assert_eq!((method.field_access.len(), method.is_truncated), (65_535, true));
    assert_eq!((past.errors[0].code, past.errors[0].location.text()), (Code::Limit, "f"));
}

#[test]
fn the_deepest_finally_ends() {
    let frames = with_method(&nested_finally(1_000, ""));
    assert!(frames.classes[0].methods[1].is_truncated);
    assert_eq!(frames.errors[0].message, "`f(boolean)` has too many instructions to count");
}

#[test]
fn initialisers_join_the_constructors_that_call_super() {
    let text = "class A { int x = 1; static final int K = 1; static int s = K; { long n = s; }
            A() { this(s); } A(int n) { x = n; } }
        class B { static final int K = 1; native void f(); }
        class C { static {} }
        class D { void f(boolean p) { assert p; } }
        interface I { static void f(int n) { assert n > 0; } interface J { static void g(int n) { assert n > 0; } } }";
    let expected = [
        "A.<init>(): 1, getstatic s",
        "A.<init>(int): 4, putfield x, getstatic s, putfield x",
        "A.<clinit>(): 0, putstatic s",
        "B.<init>(): 1",
        "B.f(): ",
        "C.<init>(): 1",
        "C.<clinit>(): 0",
        "D.<init>(): 1",
        "D.f(boolean): 2",
        "D.<clinit>(): 0",
        "I.f(int): 1",
        "I.<clinit>(): 0",
        "I.J.g(int): 1",
    ];
    assert_eq!(all_methods(text), expected);
}

#[test]
fn constructors_take_enclosing_instances_and_captured_variables() {
    let text = "class A {
        class In { In() { new Object() {}; class Named {} } }
        static void f(long wide, int unused) {
            class L { long g() { return wide; } }
            class M extends L {}
            new Thread(\"name\") { L made = new L(); };
        }
    }";
    let mut constructors = all_methods(text);
    constructors.retain(|it| it.contains("<init>"));
    let expected = [
        "A.<init>(): 1",
        "A.In.<init>(): 2",
        "<anonymous Object>.<init>(): 2",
        "Named.<init>(): 2",
        "L.<init>(): 3",
        "M.<init>(): 3",
        "<anonymous Thread>.<init>(string): 4, putfield made",
    ];
    assert_eq!(constructors, expected);
}

#[test]
fn a_class_in_a_constructor_call_captures_the_constructors_parameters() {
    let text = "class A { static void f(long n) {
        class L { L(Object o) {} L() { this(new L(null) { long g() { return n; } }); } }
    } }";
    assert!(all_methods(text).contains(&"<anonymous L>.<init>(Object): 4".to_owned()));
}

#[test]
fn a_field_behind_an_added_method_is_no_access() {
    let text = "class A extends java.io.StringWriter {
        Object own() { return super.lock; }
        class In { Object f() { return lock; } Object g() { return A.super.lock; } }
    }";
    let mut methods = all_methods(text);
    methods.retain(|it| !it.contains("<init>"));
    assert_eq!(methods, ["A.own(): 1, getfield lock", "A.In.f(): 1", "A.In.g(): 1"]);
}

#[test]
fn additions_have_frames_too() {
    let text = "int g[2]; long count;
        void f(ref long r) { static int calls = 0; long own[9]; calls += g.length; f(ref count); }";
    let expected = [
        "global.f(ref long): 2, getstatic calls, putstatic calls",
        "global.<clinit>(): 0, putstatic g",
    ];
    assert_eq!(all_methods(text), expected);
    let globals = &frames(text).classes[0];
    assert_eq!(
        (globals.fields.join(" "), globals.static_locals.join(" ")),
        ("g count".into(), "calls".into())
    );
}

#[test]
fn a_long_chain_is_listed_in_full() {
    let frames = with_method(&format!("s = {};", ["x"; 20_000].join(" + ")));
    assert_eq!(frames.classes[0].methods[1].field_access.len(), 20_001);
}

#[test]
fn a_lambda_is_a_method_of_its_own_and_an_arrow_case_ends_its_switch() {
    check("Runnable r = () -> { long m = x; };", "3");
    check("Runnable r = a::notify;", "3, getfield a");
    check(
        "switch (1) { case 1 -> { int m; } default -> throw e; } s = 1;",
        "3, getfield e, putstatic s",
    );
}

#[test]
fn a_loop_over_a_captured_array_type_takes_an_arrays_slots() {
    check("java.util.List<? extends int[]> rows = null; for (int each : rows.get(0)) {}", "7");
}

#[test]
fn enums_records_and_prologues_have_frames() {
    assert_eq!(
        all_methods(
            "enum E { X(1); E(long n) {} }
            record R(int a, long b) {}
            record C(int a) { C { int m; } @Deprecated public int a() { return a; } }
            class P { static int s; int x = 1; P() { s = 1; super(); } }"
        ),
        [
            "E.values(): 0",
            "E.valueOf(string): 1",
            "E.<init>(long): 5",
            "E.<clinit>(): 0, putstatic X",
            "R.<init>(int, long): 4, putfield a, putfield b",
            "R.toString(): 1",
            "R.hashCode(): 1",
            "R.equals(Object): 2",
            "R.a(): 1, getfield a",
            "R.b(): 1, getfield b",
            "C.<init>(int): 3, putfield a",
            "C.a(): 1, getfield a",
            "C.toString(): 1",
            "C.hashCode(): 1",
            "C.equals(Object): 2",
            "P.<init>(): 1, putstatic s, putfield x",
        ]
    );
}

#[test]
fn patterns_switch_expressions_and_resources_have_frames() {
    check("if (b instanceof Integer n) x = n;", "4, getfield b, putfield x");
    check("x = switch (x) { default -> { long n = 1; yield 1; } };", "4, getfield x, putfield x");
    check("try (java.io.StringReader w = null) { x = 1; }", "5, putfield x");
    check("Runnable v = \"\"::formatted;", "4");
}

#[test]
fn a_lambda_has_a_frame_that_starts_with_what_it_captures() {
    let text = "class A { int x; void f(long n) { Comparable<A> c = other -> { int m = x; return (int) n; }; } }";
    assert_eq!(all_methods(text)[2], "A.lambda$f$0(A): 5, getfield x");
}

#[test]
fn instructions_are_counted() {
    let text = "abstract class A { int x; int f() { return x + 1; } abstract void g(); }";
    let counts: Vec<_> = frames(text).classes[0].methods.iter().map(|it| it.instructions).collect();
    assert_eq!(counts, [Some(3), Some(5), None]);
}

#[test]
fn the_code_after_an_error_has_its_frame() {
    let example =
        Example::of("class A { int x; void f() { int a = gone(); { long b = x; } x = true; } }");
    let frames = example.snapshot().frames(&example.path).unwrap();
    assert_eq!(summary(&frames.classes[0].methods[1]), "4, getfield x, putfield x");
}
