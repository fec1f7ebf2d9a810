//! Hover.

use super::fixture::Fixture;

fn hover(source: &str) -> slc_ide::Hover {
    let at = Fixture::new(source);
    at.snapshot.hover(&at.path, at.offset).unwrap().unwrap_or_else(|| panic!("none in {source}"))
}

#[test]
fn signature_and_description() {
    let cases = [
        ("class A { void f(long a, int $0b) {} }", "int b | parameter, slot 3"),
        ("void f(ref int a) { $0a++; }", "ref int a | parameter, slot 0"),
        ("void f() { { long a; } int $0b; }", "int b | local, slot 0"),
        ("void f() { final int $0k = 2 * 3; }", "final int k = 6 | local"),
        ("void f() { int $0buf[4 * 8][2]; }", "int[32][2] buf | local, slot 0"),
        ("void f() { static int $0calls = 0; }", "static int calls | static local"),
        ("void f() { new Object() { void g(int $0p) {} }; }", "int p | parameter, slot 1"),
        ("byte $0all[2 + 2];", "byte[4] all | global"),
        ("package p; class A { String $0s; }", "string s | instance field of p.A"),
        ("interface I { String $0S = \"a\" + 1; }", "string S = \"a1\" | class field of I"),
        ("class A { Missing[] $0m; }", "Missing[] m | instance field of A"),
        (
            "long n = Long.$0MAX_VALUE;",
            "public static final long MAX_VALUE = 9223372036854775807L | class field of java.lang.Long",
        ),
        (
            "class A { static int $0f(final int a, Object... rest) throws Exception { return a; } }",
            "static int f(final int a, Object... rest) throws Exception | method of A",
        ),
        ("void $0f() {}", "void f() | function"),
        ("class A { A(int n) { new $0A(1); } }", "A(int n) | constructor of A"),
        (
            "package p; final class $0A extends Thread implements Cloneable {}",
            "final class A extends Thread implements Cloneable | class in p",
        ),
        ("$0Runnable r;", "public interface Runnable | interface in java.lang"),
        ("import java.$0util.List;", "package java.util | package"),
        (
            "int f(int[] a) { return a.$0length; }",
            "public final int length | instance field of an array",
        ),
    ];
    for (source, expected) in cases {
        let hover = hover(source);
        assert_eq!(format!("{} | {}", hover.signature, hover.description), expected, "{source}");
    }
}

#[test]
fn documentation() {
    let cases = [
        (
            "/**\r\n * First.\r\n *\r\n * <pre>code</pre>\r\n */\r\n@Deprecated class $0A {}",
            Some("Deprecated.\n\nFirst.\n\n    code"),
        ),
        ("class A { /** Both. */ int a, $0b; }", Some("Both.")),
        ("class A { /** Of a. */ int a; /* Plain. */ /**/ int $0b; }", None),
        ("class A { // /** In a line comment. */\n int $0b; }", None),
        ("void f() { class L { /** Local. */ public int $0n; } }", Some("Local.")),
        (
            "//- I.sl\ninterface I { /** Inherited. */ void f(); }
             //- A.sl\nclass A implements I { public void f() { $0f(); } }",
            Some("Inherited."),
        ),
    ];
    for (source, expected) in cases {
        assert_eq!(hover(source).documentation.as_deref(), expected, "{source}");
    }
}

#[test]
fn nothing_outside_names_and_known_files() {
    let at = Fixture::new("class A { int n = 1$02; }");
    assert_eq!(at.snapshot.hover(&at.path, at.offset), Ok(None));
    assert_eq!(at.snapshot.hover(&at.path, u32::MAX.into()), Ok(None));
    assert_eq!(at.snapshot.hover("/nowhere.sl".into(), 0.into()), Ok(None));
}
