//! Fixes that declare what is missing.

use super::{assert_fixes, assert_not_offered};

#[test]
fn methods() {
    assert_fixes(&[
        (
            "class A {\n  static void f(long size) {\n    int n = g(size, \"\", \"\");\n  }\n\n  int m;\n}",
            "Create the method `g(long, string, string)` in `A`",
            "  }\n\n  private static int g(long size, String string, String string2) {\n    throw",
        ),
        (
            "void f(int n) { if (!g(ref n)) {} }",
            "Create the function `g(ref int)`",
            "\n\nboolean g(ref int n) {",
        ),
        (
            "//- A.sl\nvoid f(p.B b, java.io.File file) { b.g(file.getParentFile()); }\n//- p/B.sl\npackage p;\npublic class B {\n}\n",
            "Create the method `g(File)` in `B`",
            "import java.io.File;\n\npublic class B {\n    public void g(File parentFile) {",
        ),
        (
            "interface I {} class C implements I {} void f(I i) { i.g(); }",
            "Create the method `g()` in `I`",
            "default void g()",
        ),
        (
            "class A { void f(int n) { f(1, 2); } }",
            "Create the method `f(int, int)` in `A`",
            "void f(int value, int value2)",
        ),
        (
            "class A { <T> void f(list<T> all) { System.out.println(g(all)); } }",
            "Create the method `g(list<?>)` in `A`",
            "Object g(list<?> all)",
        ),
        (
            "void f() { for (String s : g()) {} }",
            "Create the function `g()`",
            "Iterable<String> g()",
        ),
    ]);
    assert_not_offered(&[
        ("void f() { \"\".g(); }", "Create"),
        ("void f() { g(x -> x.length()); }", "Create"),
        ("void f() { g((a, b, c) -> 1); }", "Create"),
        ("void f() { g(() -> { throw new Exception(); }); }", "Create"),
        ("void f() { g().h(); }", "Create"),
        ("class A { <T> T f() { return g(); } }", "Create"),
    ]);
}

#[test]
fn results_follow_the_place_of_the_call() {
    let cases = [
        ("if (g()) {}", "boolean"),
        ("for (; g();) {}", "boolean"),
        ("do {} while (!g());", "boolean"),
        ("n = g() ? 1 : 2;", "boolean"),
        ("assert g();", "boolean"),
        ("assert n > 0 : g();", "Object"),
        ("n = g();", "int"),
        ("var v = g();", "Object"),
        ("long[] all = {g()};", "long"),
        ("Object o = new long[] {1, g()};", "long"),
        ("Object o = new long[g()];", "int"),
        ("n = switch (n) { default -> g(); };", "int"),
        ("n = switch (n) { default: yield g(); };", "int"),
        ("one(g());", "long"),
        ("one(g(), 1);", "char"),
        ("many(g());", "String"),
        ("new StringBuilder().insert(g(), 'a');", "int"),
        ("new java.util.ArrayList<String>().add(g());", "String"),
        ("java.util.Collections.reverse(g());", "List<?>"),
        ("java.util.Collections.sort(g());", "List"),
    ];
    for (code, result) in cases {
        let source = format!(
            "//- A.java\nclass A {{ void one(char c, int n) {{}} void one(long n) {{}} void many(String... all) {{}} void f(int n) {{ {code} }} }}"
        );
        assert_fixes(&[(
            &source,
            "Create the method `g()` in `A`",
            &format!("private {result} g()"),
        )]);
    }
}

#[test]
fn methods_that_take_functions() {
    let cases = [
        ("g(() -> {});", "Runnable"),
        ("g(() -> n);", "Supplier<Integer>"),
        ("g(() -> { return \"\"; });", "Supplier<String>"),
        ("g(x -> System.out.println(x));", "Consumer<Object>"),
        ("g((String s) -> s.length());", "Function<String, Integer>"),
        ("g(all, s -> s.isEmpty());", "List<String>, Predicate<String>"),
        ("g(all, s -> s.length());", "List<String>, Function<String, Integer>"),
        ("g(n, (a, b) -> a * b);", "int, BiFunction<Integer, Integer, Integer>"),
        ("g((int a) -> a + 1);", "IntUnaryOperator"),
        ("g((long a) -> \"\" + a);", "LongFunction<String>"),
        ("g((int a, int b) -> a + b);", "IntBinaryOperator"),
        ("g(String::length);", "Function<String, Integer>"),
        ("g(this::f);", "BiConsumer<Integer, List<String>>"),
        ("g(all, System.out::println);", "List<String>, Consumer<String>"),
        ("g(A::new);", "Supplier<A>"),
    ];
    for (code, types) in cases {
        let source = format!(
            "//- A.java\nimport java.util.List; class A {{ void f(int n, List<String> all) {{ {code} }} }}"
        );
        assert_fixes(&[(
            &source,
            &format!("Create the method `g({types})` in `A`"),
            "private void g(",
        )]);
    }
    assert_fixes(&[(
        "class B {} B b = new B(() -> {});",
        "Create the constructor `B(Runnable)`",
        "B(Runnable runnable)",
    )]);
}

#[test]
fn no_method_whose_erasure_is_taken() {
    assert_not_offered(&[
        (
            "class A implements Comparable<A> { public int compareTo(A a) { return 0; } void f(Object o) { compareTo(o); } }",
            "Create",
        ),
        (
            "class B<T> { void g(T t) {} } class A extends B<String> { void f(Object o) { g(o); } }",
            "Create",
        ),
        (
            "class B<T> { void g(T t) {} } class A extends B<list<String>> { void f(list<A> all) { g(all); } }",
            "Create",
        ),
        (
            "class B {} class A extends B { void g(list<A> all) {} } void f(B b, list<B> all) { b.g(all); }",
            "Create",
        ),
    ]);
    assert_fixes(&[(
        "class B {} class A extends B { void g(int n) {} } void f(B b) { b.g(1); }",
        "Create the method `g(int)` in `B`",
        "void g(int value)",
    )]);
}

#[test]
fn constructors() {
    assert_fixes(&[
        (
            "class P {\n  final long x;\n  P() { x = 0; }\n}\nP p = new P(1);",
            "Create the constructor `P(long)`",
            "  P(long x) {\n    this.x = x;\n  }\n}",
        ),
        ("class A { A() { this(1); } }", "Create the constructor `A(int)`", "A(int value) {"),
        ("enum E { A(1) }", "Create the constructor `E(int)`", "E(int value) {"),
        (
            "class B { B(int n) throws Exception {} } class A extends B {}",
            "Add the constructor `A(int)`",
            "A(int n) throws Exception {\n        super(n);",
        ),
        (
            "class B { B() throws Exception {} } class A extends B {}",
            "Add the constructor `A()`",
            "A() throws Exception {",
        ),
        (
            "class B { B(int n, byte b) {} } class A extends B { A(int n) {} }",
            "Start with `super(n, (byte) 0);`",
            "super(",
        ),
        (
            "public class A { final int n; }",
            "Add the constructor `A(int)`",
            "public A(int n) {\n        this.n = n;",
        ),
    ]);
}

#[test]
fn variables() {
    assert_fixes(&[
        ("void f() { n = 1L; }", "Create the local variable `n`", "{ long n = 1L; }"),
        (
            "void f() { for (i = 0; i < 2; i++) {} }",
            "Create the local variable `i`",
            "for (int i = 0;",
        ),
        (
            "void f() {\n\twhile (done) {}\n}",
            "Create the local variable `done`",
            "\tboolean done = false;\n\twhile",
        ),
        (
            "class A {\n  int m;\n\n  void f(long n) { this.n = n; }\n}",
            "Create the field `n` in `A`",
            "  int m;\n  private long n;\n\n",
        ),
        (
            "class A { int n = 2 * MAX; }",
            "Create the constant `MAX` in `A`",
            "private static final int MAX = 0; int n",
        ),
        ("void f() { total += 1.5; }", "Create the global `total`", "double total;\n\nvoid f"),
        (
            "enum E {\n  A,\n  B;\n}\nE e = E.C;",
            "Create the enum constant `C` in `E`",
            "  B,\n  C;",
        ),
        (
            "enum E { A } void f(E e) { switch (e) { case B: } }",
            "Create the enum constant `B` in `E`",
            "{ A, B }",
        ),
    ]);
    assert_not_offered(&[
        ("void f() { n = 1; { int n; } }", "local"),
        ("void f() { n.g(); }", "Create"),
    ]);
}

#[test]
fn classes() {
    assert_fixes(&[
        (
            "//- p/A.java\npackage p;\r\nimport java.io.File;\r\nclass A {\r\n\tRunnable r = new Job(new File(\"\"));\r\n}",
            "Create the class `Job` in `Job.java`",
            "package p;\r\n\r\nimport java.io.File;\r\n\r\npublic class Job implements Runnable {\r\n\tJob(File file) {\r\n\t}\r\n\r\n\t@Override",
        ),
        (
            "class A implements Shape {}\n",
            "Create the interface `Shape` in this file",
            "{}\n\ninterface Shape {\n}\n",
        ),
        (
            "void f() { throw new Oops(); }",
            "Create the class `Oops` in this file",
            "Oops extends RuntimeException",
        ),
        (
            "Pair<Long, Long> p = new Pair<>();",
            "Create the class `Pair` in `Pair.sl`",
            "class Pair<T1, T2> {",
        ),
        ("@Marker class A {}", "Create the annotation `Marker` in this file", "@interface Marker"),
        (
            "//- A.java\nstatic void main() { new Job(); }",
            "Create the class `Job` in this file",
            "static class Job",
        ),
    ]);
    assert_not_offered(&[
        ("//- A.sl\nJob job;\n//- Job.sl\n", "Job.sl"),
        ("import p.Job;", "Create"),
    ]);
}
