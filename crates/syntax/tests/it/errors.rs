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
        ("f(_);", "`_` is reserved"),
        ("int class = 1;", "`class` is reserved"),
        ("goto end;", "`goto` is reserved"),
        ("const int x = 1;", "`const` is reserved"),
        ("private int x;", "cannot be `private`"),
        ("void g() { h(); }", "inside another"),
        ("int[3] x;", "expected `]`"),
        ("f(a b, c);", "expected `,` or `)`"),
        ("yield(1);", "needs a qualifier"),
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
        ("System.out.println(1);", "a statement must be inside"),
    ];
    check(ErrorKind::Syntax, in_class, &cases);
    let cases = [
        ("import a.B;", "must come before"),
        ("}", "unmatched `}`"),
        ("pubic class B {}", "`pubic` is not a keyword"),
        ("/* open", "never closed"),
    ];
    check(ErrorKind::Syntax, |code| format!("class A {{}}\n{code}"), &cases);
}

#[test]
fn bad_modern_statements() {
    let cases = [
        ("var a[] = f();", "element type"),
        ("var[] a = f();", "element type"),
        ("var a = 1, b = 2;", "several variables"),
        ("List<var> a;", "`var` is not allowed"),
        ("try {} catch (var e) {}", "`var` is not allowed"),
        ("int _;", "expected `=`"),
        ("int _[] = f();", "`_` cannot have"),
        ("f((a, int b) -> 1);", "with and without types"),
        ("f((var a, b) -> 1);", "mix `var`"),
        ("f((int... a, int b) -> 1);", "must come last"),
        ("f((ref int a) -> 1);", "cannot be `ref`"),
        ("f((int a) { g(); });", "expected `->`"),
        ("List<String names = f();", "expected `,` or `>`"),
        ("List<> names = f();", "type arguments are missing"),
        ("x = a.<?>f();", "wildcard"),
        ("x = <T>f();", "needs a qualifier"),
        ("x = new A<>[1];", "`<>`"),
        ("x = @A int.class;", "annotation is not allowed"),
        ("x = a > > b;", "expected an expression"),
        ("try (f()) {}", "must be a variable"),
        ("try (A a) {}", "expected `=`"),
        ("sealed class B {}", "cannot be `sealed`"),
        ("switch (x) { case 1 -> return; }", "can follow `->`"),
        ("switch (x) { case 1 -> f(); g(); }", "expected `case`"),
        ("switch (x) { case 1 when b -> f(); }", "only a pattern"),
        ("switch (x) { case 1, default -> f(); }", "only follow `null`"),
        ("switch (x) { case var v -> f(); }", "`var` is not allowed"),
        ("x = switch (x) { case B -> 2; A -> 1; };", "expected `case`"),
        ("b = o A a &&\na.f;", "expected `;`"),
        ("switch (x) { case 1 f(); }", "expected `:` or `->`"),
        ("b = o instanceof final R(int a);", "record pattern"),
        (r#"s = STR."a \{f("b")} c";"#, "string templates"),
    ];
    check(ErrorKind::Syntax, in_method, &cases);
}

#[test]
fn bad_modern_declarations() {
    let cases = [
        ("var x = 1;", "`var` is not allowed"),
        ("void g(int _) {}", "`_` is reserved"),
        ("class B<record> {}", "cannot be named"),
        ("class B permits C {}", "only a sealed class"),
        ("non-sealed non-sealed class B {}", "repeated modifier `non-sealed`"),
        ("enum E<T> {}", "type parameters"),
        ("enum E { A B, C }", "expected `,`, `;` or `}`"),
        ("enum E { A int x; }", "expected `,`, `;` or `}`"),
        ("enum E { public A, B }", "an enum constant"),
        ("enum E { void f() {} }", "an enum constant"),
        ("enum E { A 1, 2),\nB(3); E(int a) {} }", "an enum constant"),
        ("enum { A; E() {} }", "expected a name"),
        ("sealed interface I J,\nK\npermits B {}", "expected `{`"),
        ("sealed interface permits B {}", "cannot be named"),
        ("record R int a) {}", "expected `(`"),
        ("record R {}", "expected `(`"),
        ("record R() extends B {}", "expected `{`"),
        ("record R(final int a) {}", "cannot be `final`"),
        ("record R(ref int a) {}", "cannot be `ref`"),
        ("record R(int a[]) {}", "after its name"),
        ("record R() { int a; }", "instance field"),
        ("record R() { {} }", "instance initialiser"),
        ("record R() { R throws E {} }", "`throws`"),
    ];
    check(ErrorKind::Syntax, in_class, &cases);
    let cases = [
        ("import a.B;; import a.C;", "stray `;`"),
        ("module a { needs b; }", "expected `requires`"),
        ("module a { provides b; }", "expected `with`"),
        ("module a { requires static static b; }", "repeated modifier"),
        ("module a {} class B {}", "end of the file"),
    ];
    check(ErrorKind::Syntax, |code| format!("\n{code}"), &cases);
}
