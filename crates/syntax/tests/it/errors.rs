//! Each mistake gives one error, on javac's line.

use slc_syntax::{Dialect, ErrorKind};

use crate::{assert_one_error, in_method};

fn check(kind: ErrorKind, place: fn(&str) -> String, cases: &[(&str, &str)]) {
    for (code, fragment) in cases {
        assert_one_error(&place(code), Dialect::Sl, 2, kind, fragment);
    }
}

fn in_class(member: &str) -> String {
    format!("class A {{\n{member}\nint last; }}")
}

#[test]
fn bad_statements() {
    let cases = [
        ("a + b;", "not a statement"),
        ("(f());", "not a statement"),
        ("if (a) int x = 1;", "declaration is not allowed"),
        ("label: class B {}", "declaration is not allowed"),
        ("else f();", "`else` without `if`"),
        ("try {}", "`try` without"),
        ("catch (E e) {}", "`catch` without `try`"),
        ("x = new int[];", "no size"),
        ("x = new int[1] {1};", "both a size and elements"),
        ("x = {1, 2};", "can only initialise"),
        ("x = int[].length;", "expected `class`"),
        ("int _ = 1;", "`_` is reserved"),
        ("int class = 1;", "`class` is reserved"),
        ("goto end;", "`goto` is reserved"),
        ("const int x = 1;", "`const` is reserved"),
        ("private int x;", "cannot be `private`"),
        ("void g() { h(); }", "inside another"),
        ("int[3] x;", "expected `]`"),
        ("f(a b, c);", "expected `,` or `)`"),
        ("yield(1);", "`yield` outside"),
        ("f(“hi there”);", "curly quote"),
        ("\u{A0}\u{A0}int\u{A0}x;", "no-break space"),
        ("x = 1 # 2;", "character `#`"),
        ("// c:\\users", "four hexadecimal digits"),
    ];
    check(ErrorKind::Syntax, in_method, &cases);
}

#[test]
fn bad_declarations() {
    let cases = [
        ("public public int x;", "repeated modifier"),
        ("g() {}", "no return type"),
        ("void g(int... a, int b) {}", "must come last"),
        ("void g(static int a) {}", "cannot be `static`"),
        ("void g(a, b) {}", "`a` has no type"),
        ("void g(A, B) {}", "expected a name"),
        ("interface I { int X; }", "expected `=`"),
        ("interface I { {} }", "initialiser block"),
        ("interface I { I() {} }", "no return type"),
        ("class B extends C, D {}", "expected `{`"),
        ("class var {}", "cannot be named"),
        ("for (int i = 0; i < 2; i++) { f(); }", "must be inside a method"),
        ("System.out.println(1);", "expected a name"),
    ];
    check(ErrorKind::Syntax, in_class, &cases);
    let cases = [
        ("import a.B;", "must come before"),
        ("}", "unmatched `}`"),
        ("pubic class B {}", "expected a class"),
        ("/* open", "never closed"),
    ];
    check(ErrorKind::Syntax, |code| format!("class A {{}}\n{code}"), &cases);
}

#[test]
fn constructs_that_sl_lacks() {
    let cases = [
        ("Map<String, List<int[]>> m = new HashMap<>();", "generics"),
        ("x = (List<?>) a.<T>f();", "generics"),
        ("f(x -> x + 1);", "lambdas"),
        ("f((int a, B b) -> { return a; });", "lambdas"),
        ("f(String::valueOf, int[]::new);", "method references"),
        ("for (var x : xs) f(x);", "`var`"),
        ("s = \"\"\"\n  \"a\"\n  \"\"\";", "text blocks"),
        ("switch (x) { case A, B -> f();\n case 3 -> {}\n default -> throw e; }", "arrow cases"),
        ("y = switch (x) {\n case 1 -> 2;\n default -> { yield 3; } };", "switch expressions"),
        ("if (o instanceof String s && s.isEmpty()) f();", "patterns"),
        ("switch (o) { case String s: f(); }", "patterns"),
        ("switch (o) { case null: f(); }", "`case null`"),
        ("try (A a = f(); b) { g(); }", "try-with-resources"),
        ("x = (A & B) y;", "intersection casts"),
        ("\\u0069nt x;", "`\\u` escapes"),
        ("// \\u000a f();", "`\\u` escapes"),
        ("record P(int x) {}", "`record`"),
    ];
    check(ErrorKind::Unsupported, in_method, &cases);
    let cases = [
        ("class B<T extends C<T>> {}", "generics"),
        ("static <T> T g(T t) { return t; }", "generics"),
        ("enum E { A, B { void f() {} }; int x; }", "`enum`"),
        ("@interface N { int v() default 1; }", "annotation declarations"),
        ("sealed interface I\n permits B, C {}", "sealed"),
        ("non-sealed class B {}", "sealed"),
    ];
    check(ErrorKind::Unsupported, in_class, &cases);
    check(
        ErrorKind::Unsupported,
        |code| format!("\n{code}"),
        &[("open module a.b { }", "modules")],
    );
}
