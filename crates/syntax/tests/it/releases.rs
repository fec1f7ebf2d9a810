//! A release lacks the features that came after it, and leaves their words free.

use slc_syntax::{Dialect, ErrorKind, Language};

use crate::{assert_one_error, errors_of, in_method};

fn java(release: u8) -> Language {
    Language { dialect: Dialect::Java, release }
}

#[test]
fn a_newer_feature_gets_one_error_that_names_its_release() {
    let at_top = |code: &str| format!("\n{code}");
    for (release, text) in [
        (9, at_top("module a {}")),
        (9, at_top("interface I { private void f() {} }")),
        (9, in_method("x = new A<>() {};")),
        (9, in_method("try (a; b) {}")),
        (11, in_method("f((var a, var b) -> 1);")),
        (14, in_method("x = switch (y) { case 1, 2 -> 1;\ndefault -> { yield 2; } };")),
        (14, in_method("switch (y) { case 1, 2 -> f();\ndefault -> f(); }")),
        (14, in_method("switch (y) { case 1, 2: }")),
        (15, in_method("s = \"\"\"\n\\s\"\"\";")),
        (15, in_method(r#"s = "\s";"#)),
        (16, at_top("record R(int a) { R {} }\nrecord S() {}")),
        (16, in_method("enum E {}")),
        (16, in_method("f(o instanceof A a);")),
        (17, at_top("sealed class A permits B {}\nnon-sealed class B extends A {}")),
        (21, in_method("switch (o) { case A a when b: case null: }")),
        (21, in_method("f(o instanceof R(A a));")),
        (22, in_method("int _ = 1;\nf(_ -> 1);")),
        (25, at_top("import module a;")),
        (25, at_top("int a;\nvoid main() {}")),
        (25, at_top("class A { A() { f(); super(); } }")),
    ] {
        assert_eq!(errors_of(&text, java(release)), []);
        let needed = format!("need Java {release}");
        assert_one_error(&text, java(release - 1), 2, ErrorKind::NewerFeature, &needed);
    }
}

#[test]
fn old_code_keeps_its_names() {
    for (last_release, text) in [
        (8, "class _ { int _; _ _(_ _) { return _._; } }"),
        (9, "class var { var f(var a) { var b[], c; } }"),
        (13, "class yield { void f() { yield y; yield(1); yield(); } }"),
        (15, "class record { record r; record get() { return r; } }"),
        (16, "class sealed { sealed s; } class permits extends sealed {}"),
        (20, "import a.B;; import a.C;"),
    ] {
        assert_eq!(errors_of(text, java(last_release)), []);
        assert_ne!(errors_of(text, java(last_release + 1)), [], "{text}");
    }
}
