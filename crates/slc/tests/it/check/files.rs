//! Files that cannot be read, none of which hides the others' results.

use std::fs;

use super::{BAD, Folder, GOOD};

#[test]
fn an_empty_file_and_a_path_with_spaces_are_fine() {
    Folder::with(&[("Empty.sl", ""), ("my cödé/A b.sl", "class A {}")]).expect(&[], 0, &[]);
}

#[test]
fn a_folder_named_like_a_source_file_is_searched() {
    Folder::with(&[("X.sl/Bad.sl", BAD)]).expect(
        &[],
        1,
        &["X.sl unreadable-file", "X.sl/Bad.sl syntax"],
    );
    Folder::with(&[("X.sl/Good.sl", GOOD)]).expect(&[], 0, &["X.sl unreadable-file"]);
}

#[test]
fn a_file_over_the_limit_is_not_read() {
    let folder = Folder::with(&[("Bad.sl", BAD)]);
    fs::File::create(folder.path("Huge.sl")).unwrap().set_len(640 << 20).unwrap();
    folder.expect(&[], 1, &["Bad.sl syntax", "Huge.sl limit"]);
}

#[cfg(unix)]
#[test]
fn broken_links_are_reported_and_good_ones_are_read() {
    let folder = Folder::with(&[("bad.txt", BAD), ("User.sl", "class User { Dangling d; }")]);
    for (link, target) in
        [("Bad.sl", "bad.txt"), ("Dangling.sl", "gone"), ("Loop.sl", "Loop.sl"), ("again", ".")]
    {
        std::os::unix::fs::symlink(target, folder.path(link)).unwrap();
    }
    let (dangling, user) = ("Dangling.sl unreadable-file", "User.sl undefined-name");
    folder.expect(&[], 2, &["Bad.sl syntax", dangling, "Loop.sl unreadable-file", user]);
    folder.expect(&["User.sl"], 2, &[dangling, user]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_path_that_is_not_utf8_is_reported() {
    use std::os::unix::ffi::OsStrExt;
    let folder = Folder::with(&[("Bad.sl", BAD)]);
    for name in [&b"caf\xe9.sl"[..], b"caf\xe9.txt"] {
        fs::write(folder.path(".").join(std::ffi::OsStr::from_bytes(name)), "").unwrap();
    }
    folder.expect(&[], 2, &["Bad.sl syntax", "caf\u{fffd}.sl unreadable-file"]);
    assert!(folder.run(&["check"]).stdout.contains("not valid UTF-8"));
}

#[cfg(target_os = "linux")]
#[test]
fn an_argument_that_is_not_utf8_is_named_and_hides_nothing() {
    use std::os::unix::ffi::OsStrExt;
    let folder = Folder::with(&[("Bad.sl", BAD)]);
    let name = std::ffi::OsStr::from_bytes(b"H\xff.sl");
    fs::write(folder.path(".").join(name), "").unwrap();
    for (arguments, shown) in [
        (&["check", "--format=short", "Bad.sl"][..], "Bad.sl:1:"),
        (&["check", "--source-path"], ""),
        (&["trace"], ""),
        (&["show", "links"], ""),
    ] {
        let output = folder.command(arguments).arg(name).output().unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(message.contains("H\u{fffd}.sl: its path is not valid UTF-8"), "{message}");
        assert!(output.stdout.starts_with(shown.as_bytes()));
        assert_eq!(output.status.code(), Some(2));
    }
}
