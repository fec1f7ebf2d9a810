//! Encodings, positions and fixes.

use slc_ide::{Change, Encoding, Position, Source, TextSize};

use crate::project::{Project, path};

#[test]
fn every_way_to_save_a_file_gives_the_same_position() {
    let text = "class A {\n\tString é = \"😀\" }";
    let utf16 = |unit: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{text}").encode_utf16().flat_map(unit).collect()
    };
    let saved: [Vec<u8>; 6] = [
        text.into(),
        format!("\u{feff}{text}").into(),
        text.replace('\n', "\r\n").into(),
        text.replace('\n', "\r").into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ];
    for bytes in saved {
        let mut project = Project::new(&[("A.sl", "")]);
        project.disk.write(path("A.sl"), bytes);
        project.change(Change::Reload(path("A.sl")));
        let [found] = project.workspace.diagnostics(&path("A.sl")) else {
            panic!("{:?}", project.errors())
        };
        assert_eq!(found.location.start(), Position { line: 2, column: 16 });
    }
}

#[test]
fn stray_white_space_and_any_script_leave_an_error_on_its_line() {
    for text in [
        "class A {\r\n  // note\r  Missing m;\n}\r\n\r\n\n",
        "class A { \t\n   \n  Missing m;  \n}  ",
        "class Cafe\u{301} {\n  Cafe\u{301} 値; // Привет\u{a0}\0\u{2028}\n  Missing m; }",
        "class A {\n  string s = \"한\u{a0}😀\u{2028}“\";\n  Missing m; }",
    ] {
        assert_eq!(Project::new(&[("A.sl", text)]).errors(), ["A.sl:3 undefined-name"], "{text:?}");
    }
}

#[test]
fn invalid_bytes_give_one_warning_and_the_file_is_still_checked() {
    let mut project = Project::new(&[("A.sl", "")]);
    project.disk.write(path("A.sl"), *b"\n// caf\xe9 \xff\nclass A { int x }");
    project.change(Change::Reload(path("A.sl")));
    assert_eq!(project.errors(), ["A.sl:2 invalid-encoding", "A.sl:3 syntax"]);
}

#[test]
fn a_text_over_the_limit_is_refused_alone() {
    let mut project = Project::new(&[("B.sl", "class")]);
    project.change(Change::set_text(path("A.sl"), " ".repeat((64 << 20) + 1)));
    assert_eq!(project.errors(), ["A.sl:1 limit", "B.sl:1 syntax"]);
}

#[test]
fn positions_convert_in_each_encoding_and_are_clamped() {
    let source = Source::new("A.sl", "a\r\né😀x\rlast");
    let at = |line, column| Position { line, column };
    for (encoding, column) in [(Encoding::Utf8, 7), (Encoding::Utf16, 4), (Encoding::Utf32, 3)] {
        assert_eq!(source.position(TextSize::new(9), encoding), at(2, column));
        assert_eq!(source.offset(at(2, column), encoding), TextSize::new(9));
        assert_eq!(source.offset(at(1, 99), encoding), TextSize::new(1));
        assert_eq!(source.offset(at(99, 1), encoding), TextSize::new(15));
        assert_eq!(source.position(TextSize::new(99), encoding), at(3, 5));
    }
    assert_eq!(source.offset(at(2, 3), Encoding::Utf16), TextSize::new(5));
    assert_eq!(source.position(TextSize::new(7), Encoding::Utf32), at(2, 2));
}

/// The text of `p/A.sl` after the first fix of its first diagnostic, which must leave none.
fn fixed(text: &str) -> String {
    let others = ("q/Widget.sl", "package q; public class Widget {}");
    let mut project = Project::new(&[others]);
    project.change(Change::open(path("p/A.sl"), text));
    let mut text = text.to_owned();
    for edit in project.workspace.diagnostics(&path("p/A.sl"))[0].fixes[0].edits.iter().rev() {
        text.replace_range(std::ops::Range::<usize>::from(edit.location.range), &edit.text);
    }
    project.change(Change::open(path("p/A.sl"), text.as_str()));
    assert_eq!(project.errors(), [""; 0], "{text}");
    text
}

#[test]
fn fixes_repair_the_file() {
    assert_eq!(fixed("class A { int x }"), "class A { int x; }");
    assert_eq!(
        fixed("class A { Map<A, A> m; }"),
        "import java.util.Map;\n\nclass A { Map<A, A> m; }"
    );
    assert_eq!(
        fixed("package p;\r\nclass A { Widget w; }"),
        "package p;\r\n\r\nimport q.Widget;\r\n\r\nclass A { Widget w; }"
    );
    assert_eq!(fixed("class A { q.Widgte w; }"), "class A { q.Widget w; }");
    assert_eq!(fixed("class A { Strng s; }"), "class A { String s; }");
    assert_eq!(fixed("import q.Widget;\nclass A {}"), "class A {}");
    assert_eq!(
        fixed("class A implements Runnable {\n}"),
        "class A implements Runnable {\n    @Override\n    public void run() {\n        \
         throw new UnsupportedOperationException();\n    }\n}"
    );
}
