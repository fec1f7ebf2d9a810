//! What is accepted, and the shape that it gets.

use slc_syntax::{Dialect, ErrorKind, NodeKind, identifier_name, is_identifier, lex};

use crate::{SAMPLE, assert_one_error, errors_of, in_method, nodes_of};

#[test]
fn java_is_accepted_with_any_line_ending() {
    for ending in ["\n", "\r\n", "\r"] {
        for dialect in [Dialect::Sl, Dialect::Java] {
            assert_eq!(errors_of(&(SAMPLE.replace('\n', ending) + "\x1A"), dialect), []);
        }
    }
}

#[test]
fn operators_group_as_in_java() {
    let nodes = |code, kind| nodes_of(&in_method(code), kind);
    assert_eq!(
        nodes("x = a - b - c * d;", NodeKind::BinaryExpr),
        ["a - b - c * d", "a - b", "c * d"]
    );
    assert_eq!(nodes("a = b += c;", NodeKind::AssignExpr), ["a = b += c", "b += c"]);
    assert_eq!(
        nodes("x = a ? b : c ? d : e;", NodeKind::ConditionalExpr),
        ["a ? b : c ? d : e", "c ? d : e"]
    );
    assert_eq!(
        nodes("x = (a) - (int) -b + (C) (d);", NodeKind::CastExpr),
        ["( int ) - b", "( C ) ( d )"]
    );
    assert_eq!(nodes("f(a < b, c > d);", NodeKind::BinaryExpr), ["a < b", "c > d"]);
}

#[test]
fn additions_are_errors_only_in_java() {
    for (text, name) in [
        (in_method("list l = [1, 2];"), "expected an expression"),
        (in_method("int grid[2][N];"), "array's size"),
        (in_method("swap(ref this.x);"), "unexpected `ref`"),
        (in_method("static int calls = 0;"), "cannot be `static`"),
        ("class A {\nvoid f(final ref a.B[] b) {} }".into(), "unexpected `ref`"),
        ("\npackage a; int count = 0; void main() {}".into(), "cannot have a package"),
    ] {
        assert_eq!(errors_of(&text, Dialect::Sl), []);
        assert_one_error(&text, Dialect::Java, 2, ErrorKind::Syntax, name);
    }
}

#[test]
fn javas_parse_wins() {
    let text = in_method("f((list) [1], ref (x), ref [0], ref - 1);");
    assert_eq!(errors_of(&text, Dialect::Java), []);
    assert_eq!(nodes_of(&text, NodeKind::IndexExpr), ["( list ) [ 1 ]", "ref [ 0 ]"]);
}

#[test]
fn names_follow_javas_rules() {
    assert!(["€x", "intß", "_a", "$", "変数", "ref"].into_iter().all(is_identifier));
    assert!(!["_", "int", "1a", "a b", " a", "a·", ""].into_iter().any(is_identifier));
    assert_eq!(identifier_name("a\u{AD}b"), "ab");
    assert_eq!(lex("a /* b */ <<= // c\r d").len(), 3);
}
