//! No keyword is offered where it is illegal.

use crate::features::fixture::Fixture;

/// Each case has code, the keywords that must be offered, and some that must not.
#[track_caller]
fn assert_keywords(around: &str, cases: &[(&str, &str, &str)]) {
    let mut wrong = Vec::new();
    for (code, legal, illegal) in cases {
        let at = Fixture::new(&format!("//- A.java\n{}", around.replace("CODE", code)));
        let items = at.snapshot.completions(&at.path, at.offset).unwrap().items;
        let has = |word: &&str| items.iter().any(|it| it.kind.is_none() && it.name == *word);
        let mistakes = legal
            .split_whitespace()
            .filter(|it| !has(it))
            .chain(illegal.split_whitespace().filter(has));
        wrong.extend(mistakes.map(|word| format!("{word} in {code}")));
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn in_code() {
    assert_keywords(
        "class A { void f(boolean c) { CODE } }",
        &[
            (
                "f(c); $0",
                "return if int this",
                "else catch finally break continue case default yield null true public",
            ),
            ("while (c) { $0 }", "break continue", "case"),
            ("while (c) { f(c); } $0", "while", "break continue else"),
            ("while (c) { Runnable r = () -> { $0 }; }", "return", "break continue"),
            ("if (c) {} $0", "else return", "catch"),
            ("if (c) f(c); e$0", "else", ""),
            ("if (c) {} else {} $0", "if", "else"),
            ("if (c) $0", "return throw", "int var final class"),
            ("try {} $0", "catch finally", "if return"),
            ("try {} catch (Error e) {} $0", "catch finally if", "else"),
            ("try {} finally {} $0", "if", "catch finally"),
            ("do {} $0", "while", "if"),
            ("switch (1) { $0 }", "case default", "if break"),
            ("switch (1) { c$0 }", "case", "class char continue"),
            ("switch (1) { default: f(c); $0 }", "case break", "default continue"),
            ("switch (1) { case 1 -> {} $0 }", "case default", "if break"),
            ("switch (1) { case 1 -> $0 }", "throw new", "if case return"),
            ("switch (1) { case $0 }", "", "null new true"),
            ("int n = switch (1) { default -> { $0 } };", "yield", "return break"),
            ("for ($0", "int var final", "if return"),
            ("final $0", "int var class", "final if"),
            ("int n = $0", "new switch", "null true int if"),
            ("boolean b = $0", "true false", "null"),
            ("Object o = ($0", "int null", "if"),
            ("int n $0", "", "instanceof"),
            ("if (toString() $0", "instanceof", "new null"),
        ],
    );
    assert_keywords(
        "CODE",
        &[
            ("class A { { $0 } }", "if this", "return"),
            ("interface A { default void f() { $0 } }", "this", "super"),
            ("class A implements Runnable { void f() { Runnable.$0 } }", "class super", "this"),
            ("class A { Runnable r = Runnable::$0 }", "", "new"),
        ],
    );
}

#[test]
fn in_declarations() {
    assert_keywords(
        "CODE",
        &[
            ("$0", "package import public class void", "default"),
            ("package p; $0", "import public final record", "package private static void int"),
            ("class A {} $0", "class", "import package"),
            ("class A { $0 }", "private transient void class", "default import"),
            ("class A { public $0 }", "static final int", "public private protected"),
            ("class A { abstract $0 }", "class void", "final native volatile enum record"),
            ("class A { volatile $0 }", "int", "void class final"),
            ("interface A { $0 }", "default static private", "protected synchronized transient"),
            ("class A $0 {}", "extends implements", "permits"),
            ("sealed class A extends B $0 {}", "implements permits", "extends"),
            ("class A implements B $0 {}", "", "extends implements"),
            ("class A { void f() $0 }", "throws", "default"),
            ("@interface A { int f() $0 }", "default", "throws"),
            ("class A { void f(final $0) {} }", "int", "final"),
        ],
    );
}
