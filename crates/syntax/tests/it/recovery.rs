//! One slip gives one error, and the rest of the file keeps its structure.

use slc_syntax::{Dialect, ErrorKind, NodeKind, parse};

use crate::{assert_one_error, in_method, nodes_of};

const PROGRAM: &str = "class A {
    void f() {
        if (a) {
            g(1);
        } // if
        int x = 1;
    } // f
    int g(int y) {
        return y;
    }
} // A
";

#[test]
fn one_missing_or_stray_token() {
    for (old, new, line, fragment) in [
        ("g(1);", "g(1)", 4, "expected `;`"),
        ("g(1);", "g(1;", 4, "expected `)`"),
        ("if (a)", "if (a", 3, "expected `)`"),
        ("int y)", "int y", 8, "expected `)`"),
        ("int x = 1;", "int x =", 7, "expected an expression"),
        ("} // if", "", 8, "missing `}`"),
        ("} // f", "", 8, "missing `}`"),
        ("} // A", "", 10, "expected `}`"),
        ("f() {", "f()", 2, "expected `{`"),
        ("if (a) {", "if (a)", 3, "missing `{`"),
        ("g(1);", "g(1);\n            }", 12, "unmatched `}`"),
    ] {
        let text = PROGRAM.replace(old, new);
        assert_one_error(&text, Dialect::Sl, line, ErrorKind::Syntax, fragment);
        assert_eq!(nodes_of(&text, NodeKind::MethodDecl).len(), 2, "{text}");
        assert!(nodes_of(&text, NodeKind::ClassBody)[0].contains("return y"), "{text}");
    }
}

#[test]
fn errors_say_how_to_fix() {
    let text = PROGRAM.replace("g(1);", "g(1)");
    assert_eq!(parse(&text, Dialect::Sl).errors()[0].fixes[0].text, ";");
    let text = PROGRAM.replace("} // if", "");
    let help = parse(&text, Dialect::Sl).errors()[0].help.clone();
    assert_eq!(help.as_deref(), Some("the `{` on line 3 seems to need a `}` after line 4"));
}

#[test]
fn half_typed_code_keeps_its_nodes() {
    for next_line in ["int x = 1;", "return;", "if (b) c();", ""] {
        let text = in_method(&format!("a.\n{next_line}"));
        assert_one_error(&text, Dialect::Sl, 2, ErrorKind::Syntax, "expected a name");
        assert_eq!(nodes_of(&text, NodeKind::FieldExpr), ["a ."]);
    }
    let text = in_method("x = a.\nB b = c;");
    assert_eq!(nodes_of(&text, NodeKind::VariableDecl), ["B b = c ;"]);
    let text = in_method("f(x, \nint y = 1;");
    assert_one_error(&text, Dialect::Sl, 3, ErrorKind::Syntax, "expected an expression");
    assert_eq!(nodes_of(&text, NodeKind::ArgList), ["( x ,"]);
    assert_eq!(nodes_of(&text, NodeKind::VariableDecl), ["int y = 1 ;"]);
}

#[test]
fn separate_slips_are_all_reported() {
    let errors = crate::errors_of(&in_method("f()\nint x = ;\ng(;"), Dialect::Sl);
    assert_eq!(errors.iter().map(|error| error.0).collect::<Vec<_>>(), [2, 3, 4]);
}

#[test]
fn a_member_ends_an_unclosed_method_whatever_the_layout() {
    let text = "class A {\nvoid f() {\ng();\npublic void g() {}\nint h() {}\n}";
    assert_one_error(text, Dialect::Sl, 4, ErrorKind::Syntax, "missing `}`");
    assert_eq!(nodes_of(text, NodeKind::MethodDecl).len(), 3);
}
