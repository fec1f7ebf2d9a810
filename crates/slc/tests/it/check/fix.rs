//! `slc check --fix`.

use std::fs;

use super::Folder;

const UNUSED: &str = "import java.util.Map;\nclass A {}\n";

#[test]
fn it_says_what_it_changed_and_reports_the_rest() {
    let broken =
        "import java.util.Map;\r\n\r\nclass A {\r\n  int count\r\n  int n = cuont;\r\n}\r\n";
    let folder = Folder::with(&[("A.java", broken), ("B.java", "class B {}")]);
    let outcome = folder.run(&["check", "--fix", "--format", "short"]);
    assert_eq!(folder.read("A.java"), b"class A {\r\n  int count;\r\n  int n = cuont;\r\n}\r\n");
    let expected = "A.java:4:12: fixed: Insert `;`\nA.java:1:1: fixed: Remove `import java.util.Map;`\n\
                    Fixed 2 problems in 1 file\nChecked 2 files: 1 error\n";
    assert_eq!((outcome.status, &*outcome.stderr), (1, expected));
    assert!(outcome.stdout.starts_with("A.java:3:11: error[undefined-name]"), "{}", outcome.stdout);
    assert!(folder.run(&["check", "--fix"]).stderr.starts_with("Fixed nothing\n"));
    assert_eq!(folder.files_in("."), ["A.java", "B.java"]);
}

#[test]
fn a_file_keeps_its_encoding() {
    let utf16 = |text: &str| {
        Vec::from_iter(format!("\u{FEFF}{text}// é").encode_utf16().flat_map(u16::to_be_bytes))
    };
    let utf8 = |text: &str| format!("\u{FEFF}{text}// é").into_bytes();
    let latin1 = |text: &str| [text.as_bytes(), b"// \xE9"].concat();
    for encode in [&utf16 as &dyn Fn(&str) -> Vec<u8>, &utf8, &latin1] {
        let folder = Folder::with(&[]);
        folder.write("A.sl", encode(UNUSED));
        folder.expect(&["--fix", "--encoding", "ISO-8859-1"], 0, &[]);
        assert_eq!(folder.read("A.sl"), encode("class A {}\n"));
    }
}

#[test]
fn what_it_cannot_write_back_is_left_alone() {
    let folder = Folder::with(&[]);
    let undecoded = [UNUSED.as_bytes(), b"// \xE9"].concat();
    folder.write("A.sl", &undecoded);
    folder.expect(&["--fix"], 0, &["A.sl invalid-encoding"]);
    assert_eq!(folder.read("A.sl"), undecoded);

    // Shift_JIS has two codes for this character.
    let ambiguous = [UNUSED.as_bytes(), b"// \x87\x90"].concat();
    folder.write("A.sl", &ambiguous);
    let outcome = folder.run(&["check", "--fix", "--encoding", "Shift_JIS"]);
    assert!(
        outcome.status == 2 && outcome.stderr.contains("cannot fix A.sl"),
        "{}",
        outcome.stderr
    );
    assert_eq!(folder.read("A.sl"), ambiguous);
}

#[test]
fn only_checked_files_and_rules_that_are_on_are_fixed() {
    let folder = Folder::with(&[("A.sl", UNUSED), ("Main.sl", "import java.io.File;\nA a;")]);
    folder.expect(&["--fix", "Main.sl"], 0, &[]);
    assert_eq!([folder.read("A.sl"), folder.read("Main.sl")], [UNUSED.as_bytes(), b"A a;"]);
    folder.write("slc.toml", "[rules]\nunused-import = \"off\"\n");
    folder.expect(&["--fix"], 0, &[]);
    assert_eq!(folder.read("A.sl"), UNUSED.as_bytes());
}

#[cfg(unix)]
#[test]
fn permissions_and_links_stay() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = Folder::with(&[("real/A.txt", UNUSED), ("B.sl", "import java.io.File;")]);
    symlink("real/A.txt", folder.path("A.sl")).unwrap();
    for (name, mode) in [("real/A.txt", 0o750), ("B.sl", 0o444)] {
        fs::set_permissions(folder.path(name), fs::Permissions::from_mode(mode)).unwrap();
    }
    let outcome = folder.run(&["check", "--fix"]);
    assert!(
        outcome.status == 2 && outcome.stderr.contains("B.sl: it is read-only"),
        "{}",
        outcome.stderr
    );
    assert_eq!(
        [folder.read("real/A.txt"), folder.read("B.sl")],
        [&b"class A {}\n"[..], b"import java.io.File;"]
    );
    assert!(folder.path("A.sl").is_symlink());
    assert_eq!(fs::metadata(folder.path("A.sl")).unwrap().permissions().mode() & 0o777, 0o750);
}
