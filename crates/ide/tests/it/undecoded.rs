//! Text that did not decode causes no error, and hides as few as it can.

use slc_ide::Change;

use crate::project::{Project, path};

/// The diagnostics of `members` in a class `A`, from line 2, beside a class that uses `A.last`.
fn errors(members: &[u8]) -> Vec<String> {
    let mut project = Project::new(&[("B.sl", "class B { int n = A.last; }")]);
    let bytes = [b"class A {\n", members, b"\n  static int last = true;\n}"].concat();
    project.disk.write(path("A.sl"), bytes.clone());
    project.change(Change::Reload(path("A.sl")));
    let when_closed = project.errors();
    project.change(Change::open(path("A.sl"), String::from_utf8_lossy(&bytes)));
    assert_eq!(project.errors(), when_closed, "an editor's text differs");
    when_closed
}

#[test]
fn it_is_unknown_and_the_rest_is_checked() {
    for members in [
        &b"String s = \"\x95\\\x8e\xa6\";"[..],
        b"String s = \"\x95\\u\"; // \x95\\u",
        b"String s = \"\x95\\\";",
        b"String[] s = { \"\x95\\\", \"x\" };",
        b"void f(Object s) { if (s == \"\x95\\\") { } }",
        b"char c = '\x95\\';",
        b"int \x95\\\x8e\xa6 = 1;",
        b"char c = '\xd6\xd0';",
        b"int f(char c) { switch (c) { case '\xe9': case '\xe8': } return 0; }",
        b"void f(String s) { switch (s) { case \"\xe9\": case \"\xe8\": } }",
        b"String s = \"\xe9\\\" \xe9\\n\xe9\\\\\";",
        b"int gr\xf6\xdfe, gr\xfc\xdfe; int[] \xe9t\xe9 = {}; int n = \xe9t\xe9[gr\xf6\xdfe];",
    ] {
        let expected = ["A.sl:2 invalid-encoding", "A.sl:3 type-mismatch"];
        assert_eq!(errors(members), expected, "{}", members.escape_ascii());
    }
}

#[test]
fn a_literal_keeps_its_type() {
    let expected = ["A.sl:2 type-mismatch", "A.sl:2 invalid-encoding", "A.sl:3 type-mismatch"];
    assert_eq!(errors(b"int n = \"\xe9\";"), expected);
}

#[test]
fn constants_from_another_file_are_no_duplicates() {
    let user = "class U { void f(char c) { switch (c) { case A.X: case A.Y: } } }";
    let mut project = Project::new(&[("U.sl", user)]);
    project.disk.write(path("A.sl"), *b"interface A { char X = '\xe9', Y = '\xe8'; }");
    project.change(Change::Reload(path("A.sl")));
    assert_eq!(project.errors(), ["A.sl:1 invalid-encoding"]);
}

#[test]
fn a_file_whose_tokens_it_garbles_gets_only_the_warning() {
    for members in [&b"int \x96{ = 1;"[..], b"void \x96{() {\n }", b"int \x83[ = 1, \x83@ = 2;"] {
        let own = Vec::from_iter(errors(members).into_iter().filter(|it| it.starts_with("A.sl")));
        assert_eq!(own, ["A.sl:2 invalid-encoding"], "{}", members.escape_ascii());
    }
}

#[test]
fn a_replacement_character_in_a_valid_file_excuses_nothing() {
    let text = "class A { int a\u{fffd};\n String s = \"\u{fffd}\\q\"; }";
    let errors = Project::new(&[("A.sl", text)]).errors();
    assert_eq!(errors, ["A.sl:1 syntax", "A.sl:2 invalid-literal"]);
}
