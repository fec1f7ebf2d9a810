//! What ignore files and `exclude` hide.

use super::{BAD, Folder, GOOD};

fn repository(files: &[(&str, &str)]) -> Folder {
    let folder = Folder::with(files);
    folder.write(".git/HEAD", "");
    folder
}

#[test]
fn no_pattern_hides_a_file_in_its_own_package() {
    for patterns in ["target/\nbuild/", "**/target/**\n**/build/*", "target\nbuild\nT.sl"] {
        let folder = repository(&[
            (".gitignore", patterns),
            ("src/game/target/T.sl", "package game.target; class T { int n = true; }"),
            ("src/build/deep/B.sl", "/* package x; */ package build . deep; class B { int n }"),
            ("src/game/target/Copy.sl", "package game; class Copy { int n }"),
            ("src/game/target/.#T.sl", "package game.target; class Lock { int n }"),
            ("target/generated/game/G.sl", "package game; class G { int n }"),
            ("build/Bad.sl", BAD),
        ]);
        let errors = ["src/build/deep/B.sl syntax", "src/game/target/T.sl type-mismatch"];
        folder.expect(&[], 1, &errors);
        folder.expect(&["src"], 1, &errors);
    }
}

#[test]
fn a_file_with_no_package_is_hidden_only_with_all_of_its_folder() {
    let folder = repository(&[
        (".gitignore", "Bad.sl\nout/*"),
        ("src/Bad.sl", BAD),
        ("out/Other.sl", BAD),
        ("out/p/P.sl", "package p; class P { int n }"),
        ("cache/.gitignore", "*"),
        ("cache/Cached.sl", BAD),
    ]);
    folder.expect(&[], 1, &["src/Bad.sl syntax"]);
    folder.expect(&["cache"], 1, &["cache/Cached.sl syntax"]);
}

#[test]
fn the_summary_counts_what_exclude_hides() {
    let folder = Folder::with(&[
        ("slc.toml", "exclude = ['gen/', 'Bad.sl']"),
        ("Good.sl", GOOD),
        ("Bad.sl", BAD),
        ("gen/a/B.sl", BAD),
        ("gen/C.java", BAD),
        ("gen/.hidden/D.sl", BAD),
    ]);
    assert_eq!(folder.run(&["check"]).stderr, "Checked 1 file: no errors (2 files excluded)\n");
}

#[test]
fn global_patterns_are_anchored_at_each_repository() {
    let folder = Folder::with(&[("home/git/ignore", "/out/"), ("app/.git/HEAD", "")]);
    for name in ["app/Good.sl", "app/out/Hidden.sl", "app/src/out/Shown.sl"] {
        folder.write(name, GOOD);
    }
    for (current, path) in [("", "."), ("", "app"), ("app", "."), ("app/src", "..")] {
        let mut command = folder.command(&["check", path]);
        command.current_dir(folder.path(current)).env_remove("GIT_CONFIG_GLOBAL");
        let home = folder.path("home");
        let output = command.env("HOME", &home).env("XDG_CONFIG_HOME", &home).output().unwrap();
        assert_eq!(output.stderr, b"Checked 2 files: no errors\n", "{path} from {current}");
    }
}
