//! Overrides, and through them the file's style, imports and the writing of types.

use super::{Fixture, assisted, offered};

#[track_caller]
fn overridden(source: &str, name: &str) -> String {
    assisted(source, "source.overrideMethods", name).unwrap()
}

#[test]
fn a_member_is_written_in_the_style_of_the_file() {
    assert_eq!(
        overridden("class $0A extends Thread {\r\n\tint n; // why\r\n}\r\n", "run"),
        "class A extends Thread {\r\n\tint n; // why\r\n\r\n\t@Override\r\n\tpublic void run() {\r\n\
         \t\tsuper.run();\r\n\t}\r\n}\r\n"
    );
    assert_eq!(
        overridden("class A {\n  int n;\n$0\n  void f() {}\n}", "hashCode"),
        "class A {\n  int n;\n\n  @Override\n  public int hashCode() {\n    return super.hashCode();\n  \
         }\n\n  void f() {}\n}"
    );
    assert!(overridden("enum $0E { A }", "toString").starts_with("enum E { A;\n\n    @Override\n"));
    assert!(overridden("class $0A {\n  int n;", "toString").contains("int n;\n\n  @Override\n"));
}

#[test]
fn a_header_has_the_types_of_the_subclass() {
    for (source, name, expected) in [
        (
            "interface I<X> { <T> T f(X x, T t); } abstract class $0A<T> implements I<T> {}",
            "f(",
            "public <T2> T2 f(T x, T2 t)",
        ),
        (
            "interface I { default void f(ref int n, int... r) {} } class $0A implements I {}",
            "f(",
            "I.super.f(ref n, r);",
        ),
        ("interface I { void f(); } interface $0J extends I {}", "f(", "default void f() {"),
        ("class $0A { string s; }", "toString", "public string toString()"),
        ("record $0R(int n) {}", "toString", "public String toString()"),
        ("class A { Object o = new Thread() { $0 }; }", "run", "super.run();"),
        (
            "interface I { Object f() throws Exception; } interface J { Long f(); } abstract class $0A implements I, J {}",
            "f(",
            "public Long f() {",
        ),
        (
            "interface I { void f(java.util.Date a, java.sql.Date b); } abstract class $0A implements I {}",
            "f(",
            "f(Date a, java.sql.Date b)",
        ),
        (
            "class Map {} interface I { java.util.Map.Entry<Map, ?> f(); } abstract class $0A implements I {}",
            "f(",
            "java.util.Map.Entry<Map, ?> f()",
        ),
        (
            "class O<T> { class In {} } interface I { O<Long>.In f(); } abstract class $0A implements I {}",
            "f(",
            "O<Long>.In f()",
        ),
    ] {
        let text = overridden(source, name);
        assert!(text.contains(expected), "{text}");
    }
}

#[test]
fn only_what_can_be_overridden_is_offered() {
    let base = "class B { final void a() {} static void b() {} private void c() {} void d() {} void e() {} }";
    let at = Fixture::new(&format!("{base} class $0A extends B {{ void e() {{}} }}"));
    let titles: Vec<_> =
        offered(&at, "source.overrideMethods").into_iter().map(|it| it.title).collect();
    assert_eq!(titles[0], "Override `d()`");
    assert_eq!(titles.len(), 6, "{titles:?}");
    let hidden = "//- p/B.java\npackage p; class H {} public class B { public void f(H h) {} }\n\
                  //- A.java\nclass $0A extends p.B {}";
    assert!(assisted(hidden, "source", "f(").unwrap_err().contains("cannot be named"));
}

#[test]
fn an_import_keeps_the_order_and_the_groups() {
    let class = "abstract class A implements I {";
    for (before, after) in [
        ("", "import java.util.Map;\n\n"),
        ("/* Copyright 2020 */\n", "/* Copyright 2020 */\n\nimport java.util.Map;\n\n"),
        (
            "// One.\n// Two.\n\n/** Doc. */\n",
            "// One.\n// Two.\n\nimport java.util.Map;\n\n/** Doc. */\n",
        ),
        ("/** Doc. */\n\n", "import java.util.Map;\n\n/** Doc. */\n\n"),
        ("// About A.\n", "import java.util.Map;\n\n// About A.\n"),
        ("import java.util.Set;\n", "import java.util.Map;\nimport java.util.Set;\n"),
        (
            "import static java.lang.Math.*;\n",
            "import static java.lang.Math.*;\n\nimport java.util.Map;\n",
        ),
        (
            "import org.w3c.dom.Node;\n\nimport java.io.File; // why\nimport java.util.Set;\n",
            "import org.w3c.dom.Node;\n\nimport java.io.File; // why\nimport java.util.Map;\nimport java.util.Set;\n",
        ),
        (
            "import java.util.List;\nimport java.io.File;\n",
            "import java.util.List;\nimport java.util.Map;\nimport java.io.File;\n",
        ),
    ] {
        let source = format!(
            "//- I.java\ninterface I {{ java.util.Map<?, ?> f(); }}\n//- A.java\n{before}{class}$0}}"
        );
        let text = overridden(&source, "f(");
        assert_eq!(text.split(class).next().unwrap(), after);
    }
}
