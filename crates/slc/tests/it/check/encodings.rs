//! `--encoding`, and its setting.

use super::Folder;

/// In Shift_JIS, a field `表` that is set to `"表示"`.
const JAPANESE: &[u8] = b"class A { String \x95\\ = \"\x95\\\x8e\xa6\"; }";

#[test]
fn the_option_and_the_setting_name_the_encoding() {
    let folder = Folder::with(&[]);
    folder.write("A.sl", JAPANESE);
    folder.expect(&[], 0, &["A.sl invalid-encoding"]);
    assert!(folder.run(&["check"]).stdout.contains("--encoding"));
    folder.expect(&["--encoding", "Shift_JIS"], 0, &[]);
    for command in [&["trace"][..], &["show", "vars"]] {
        let outcome = folder.run(&[command, &["--encoding", "sjis", "A.sl"]].concat());
        assert!(outcome.status == 0 && outcome.stdout.contains('表'), "{}", outcome.stdout);
    }

    folder.write("slc.toml", "encoding = 'MS932'");
    folder.write("B.sl", "\u{feff}class B { String s = new A().表; }");
    folder.expect(&[], 0, &[]);
    let shown = folder.run(&["check", "--encoding", "EUC_JP", "A.sl"]).stdout;
    assert!(shown.contains("not valid EUC-JP"), "{shown}");
}

#[test]
fn an_unknown_encoding_is_named() {
    let folder = Folder::with(&[("slc.toml", "encoding = 'klingon'"), ("A.sl", "")]);
    for arguments in [&["check"][..], &["check", "--isolated", "--encoding", "klingon"]] {
        let outcome = folder.run(arguments);
        assert!(outcome.status == 2 && outcome.stderr.contains("unknown encoding `klingon`"));
    }
}

#[test]
fn a_file_full_of_nul_gets_one_message() {
    let folder = Folder::with(&[]);
    folder.write("A.sl", Vec::from_iter("class A {}".encode_utf16().flat_map(u16::to_le_bytes)));
    folder.expect(&[], 2, &["A.sl unreadable-file"]);
    assert!(folder.run(&["check"]).stdout.contains("UTF-16"));
    folder.expect(&["--encoding", "UTF-16LE"], 0, &[]);
}
