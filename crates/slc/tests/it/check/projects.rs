//! Nested `slc.toml` files, and folders of Java.

use super::{BAD, Folder, GOOD};

#[test]
fn a_file_has_its_nearest_settings_whatever_path_is_given() {
    let folder = Folder::with(&[
        ("slc.toml", "exclude = ['vendor/']"),
        ("app/slc.toml", "roots = ['src', 'test']\n[rules]\nunused-import = 'error'"),
        ("app/src/Good.sl", "import java.util.Map; class Good {}"),
        ("app/test/User.sl", "class User { Good good; }"),
        ("app/inner/slc.toml", "exclude = ['Bad.sl']"),
        ("app/inner/Bad.sl", BAD),
        ("vendor/slc.toml", ""),
        ("vendor/Bad.sl", BAD),
    ]);
    for paths in [&[][..], &["app"], &["app", "."], &["app/test/User.sl", "."], &["--each", "."]] {
        folder.expect(paths, 1, &["app/src/Good.sl unused-import"]);
        let summary = folder.run(&[&["check"], paths].concat()).stderr;
        assert!(summary.contains("Checked 2 files"), "{paths:?}: {summary}");
    }
    let errors = ["app/inner/Bad.sl syntax", "app/test/User.sl undefined-name"];
    folder.expect(&["--isolated", "app"], 1, &errors);
}

#[test]
fn bad_or_empty_nested_projects_are_named() {
    let folder = Folder::with(&[("app/slc.toml", "")]);
    let outcome = folder.run(&["check"]);
    assert!(outcome.status == 2 && outcome.stderr.contains("no .sl files in ."));
    folder.write("app/slc.toml", "root = []");
    folder.write("app/Bad.sl", BAD);
    folder.expect(&[], 2, &["app/Bad.sl syntax"]);
    assert!(folder.run(&["check"]).stderr.contains("unknown field `root`"));
}

#[test]
fn java_files_are_checked_in_a_folder_with_no_sl_file() {
    let folder = Folder::with(&[
        ("java/User.java", "class User { Bad bad; }"),
        ("java/Bad.java", BAD),
        ("mixed/deep/Good.sl", GOOD),
        ("mixed/Bad.java", BAD),
    ]);
    folder.expect(&["java", "mixed"], 1, &["java/Bad.java syntax"]);
    folder.expect(&[], 0, &[]);
    folder.expect(&["java", "--ext", "sl"], 2, &[]);
}
