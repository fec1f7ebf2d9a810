//! Paths, flags and `slc.toml`.

use super::{BAD, Folder, GOOD};

const USER: &str = "class User { Good good; }";

#[test]
fn the_summary_goes_to_stderr() {
    let outcome = Folder::with(&[("Good.sl", GOOD), ("User.sl", USER)]).run(&["check"]);
    assert_eq!((outcome.status, &*outcome.stdout), (0, ""));
    assert_eq!(outcome.stderr, "Checked 2 files: no errors\n");
}

#[test]
fn a_missing_path_or_an_empty_folder_fails_and_hides_nothing() {
    let folder = Folder::with(&[("Bad.sl", BAD), ("empty/notes.txt", "")]);
    for (path, message) in [("Gone.sl", "cannot read Gone.sl"), ("empty", "no .sl files in empty")]
    {
        folder.expect(&[path, "Bad.sl"], 2, &["Bad.sl syntax"]);
        assert!(folder.run(&["check", path]).stderr.contains(message));
    }
    assert_eq!(folder.run(&["check", "--threads", "0"]).status, 2);
}

#[test]
fn paths_are_shown_as_they_were_given() {
    let folder = Folder::with(&[("a/Bad.sl", BAD), ("b/Good.sl", GOOD)]);
    folder.expect(&["./a/", "b/../a/Bad.sl"], 1, &["a/Bad.sl syntax"]);
    let absolute = folder.path("a/Bad.sl").display().to_string();
    folder.expect(&[&absolute], 1, &[&format!("{absolute} syntax")]);
    let output =
        folder.command(&["check", "--format=short", "../a"]).current_dir(folder.path("b")).output();
    assert!(output.unwrap().stdout.starts_with(b"../a/Bad.sl:1:"));
}

#[test]
fn ext_chooses_files_in_folders_and_a_named_file_needs_none() {
    let folder = Folder::with(&[("Good.sl", GOOD), ("Bad.java", BAD), ("Bad.txt", BAD)]);
    folder.expect(&[], 0, &[]);
    folder.expect(&["--ext", "java"], 1, &["Bad.java syntax"]);
    folder.expect(&["Bad.txt"], 1, &["Bad.txt syntax"]);
}

#[test]
fn a_named_file_loads_from_its_root_the_source_path_and_the_current_directory() {
    let folder = Folder::with(&[("src/User.sl", USER), ("src/Bad.sl", BAD), ("lib/Good.sl", GOOD)]);
    folder.expect(&["src/User.sl"], 1, &["src/User.sl undefined-name"]);
    folder.expect(&["src/User.sl", "--source-path", "lib"], 0, &[]);
    folder.write("Good.sl", GOOD);
    folder.expect(&["src/User.sl"], 0, &[]);
    folder.expect(&["src"], 1, &["src/Bad.sl syntax", "src/User.sl undefined-name"]);
}

#[test]
fn each_makes_every_path_a_program() {
    let names: Vec<_> = (0..10).map(|n| format!("t{n}.sl")).collect();
    let folder = Folder::with(&[("Bad.sl", BAD)]);
    names.iter().for_each(|name| folder.write(name, GOOD));
    let names: Vec<_> = names.iter().map(String::as_str).collect();
    assert_eq!(folder.check(&names).1.len(), 9);
    folder.expect(
        &[&["--each", "--threads=2", "Bad.sl"], &names[..]].concat(),
        1,
        &["Bad.sl syntax"],
    );
}

#[test]
fn each_path_gets_a_verdict() {
    let folder = Folder::with(&[
        ("good/Good.sl", GOOD),
        ("bad/Good.sl", GOOD),
        ("bad/inner/slc.toml", ""),
        ("bad/inner/Bad.sl", BAD),
        ("warned/A.java", "class A { int n = 1 / 0; }"),
        ("blank/A.java", "// to do"),
        ("none/notes.txt", ""),
        ("settings/slc.toml", "release = 'x'"),
        ("settings/Good.sl", GOOD),
    ]);
    let expected = [
        ("warned", [1, 0, 1], "warnings", "1 warning in 1 file"),
        ("good", [1, 0, 0], "clean", "clean, 1 file"),
        ("bad", [2, 1, 0], "errors", "1 error in 2 files"),
        ("blank", [1, 0, 0], "empty", "empty, no code in 1 file"),
        ("none", [0, 0, 0], "empty", "empty, no source files"),
        ("settings", [1, 0, 0], "failed", "failed, could not be checked"),
        ("missing", [0, 0, 0], "failed", "failed, could not be checked"),
    ];
    let paths = expected.map(|it| it.0);
    let outcome = folder.run(&[&["check", "--each", "--format=json"], &paths[..]].concat());
    let programs = expected.map(|(path, [files, errors, warnings], verdict, _)| {
        serde_json::json!({
            "path": path, "files": files, "errors": errors, "warnings": warnings, "verdict": verdict
        })
    });
    let document: serde_json::Value = serde_json::from_str(&outcome.stdout).unwrap();
    assert_eq!(document["programs"], serde_json::json!(programs));
    let lines = String::from_iter(expected.map(|it| format!("{}: {}\n", it.0, it.3)));
    assert!(outcome.stderr.contains(&lines), "{}", outcome.stderr);
    assert_eq!(outcome.status, 2);
}

#[test]
fn ignored_and_hidden_files_need_no_ignore() {
    let folder =
        Folder::with(&[("Good.sl", GOOD), (".ignore", "out"), ("out/B.sl", BAD), (".h/B.sl", BAD)]);
    folder.expect(&[], 0, &[]);
    folder.write("__MACOSX/._Good.sl", b"\0\x05\x16\x07\0\x02\0\0");
    folder.expect(&["--no-ignore"], 1, &[".h/B.sl syntax", "out/B.sl syntax"]);
}

#[test]
fn deny_warnings_makes_a_warning_fail() {
    let folder = Folder::with(&[]);
    folder.write("A.sl", b"// \xff");
    folder.expect(&[], 0, &["A.sl invalid-encoding"]);
    folder.expect(&["--deny-warnings"], 1, &["A.sl invalid-encoding"]);
}

#[test]
fn settings_are_found_upward_unless_isolated() {
    let settings =
        "roots = ['app/a', 'app/b']\nexclude = ['gen/']\n[rules]\nunused-import = 'error'";
    let folder = Folder::with(&[
        ("slc.toml", settings),
        ("app/a/User.sl", USER),
        ("app/b/Good.sl", "import java.util.Map; class Good {}"),
        ("app/gen/Bad.sl", BAD),
    ]);
    folder.expect(&["app"], 1, &["app/b/Good.sl unused-import"]);
    folder.expect(
        &["app", "--isolated"],
        1,
        &["app/a/User.sl undefined-name", "app/gen/Bad.sl syntax"],
    );
}

#[test]
fn bad_settings_are_named_and_hide_no_result() {
    for (settings, cause) in [
        ("root = []", "unknown field `root`"),
        ("roots = 'src'", "line 1"),
        ("[rules]\nsyntax = 'off'", "`syntax` is not a warning or hint"),
        ("extensions = []", "`extensions` is empty"),
        ("exclude = ['{a']", "`exclude`"),
    ] {
        let folder = Folder::with(&[("slc.toml", settings), ("Bad.sl", BAD)]);
        folder.expect(&[], 2, &["Bad.sl syntax"]);
        let message = folder.run(&["check"]).stderr;
        assert!(message.contains("slc.toml") && message.contains(cause), "{message}");
    }
}

#[test]
fn a_missing_folder_in_the_settings_is_named_and_the_rest_apply() {
    let folder = Folder::with(&[
        ("slc.toml", "roots = ['src', 'tset']\nsource-path = ['nope', 'lib']"),
        ("src/User.sl", USER),
        ("src/Bad.sl", BAD),
        ("lib/Good.sl", GOOD),
    ]);
    folder.expect(&["src"], 2, &["src/Bad.sl syntax"]);
    let message = folder.run(&["check", "src", "lib"]).stderr;
    for (key, name) in [("`roots`", "tset, which"), ("`source-path`", "nope, which")] {
        let lines = message.lines().filter(|line| line.contains(key) && line.contains(name));
        assert_eq!(lines.count(), 1, "{message}");
    }
}

#[test]
fn a_folder_that_is_all_excluded_says_so() {
    let outcome =
        Folder::with(&[("slc.toml", "exclude = ['*.sl']"), ("Bad.sl", BAD)]).run(&["check"]);
    assert!(
        outcome.status == 2 && outcome.stderr.contains("slc.toml excludes"),
        "{}",
        outcome.stderr
    );
}

#[test]
fn output_is_the_same_at_any_thread_count() {
    let folder = Folder::with(&[]);
    for n in 0..200 {
        folder.write(
            &format!("C{n}.sl"),
            format!("class C{n} extends C{} {{ Gone g }} class Twin {{}}", (n + 1) % 150),
        );
    }
    let [one, many] = ["1", "8"].map(|threads| folder.run(&["check", "--threads", threads]).stdout);
    assert!(one.contains("C199.sl") && one == many);
}

#[test]
fn stats_count_files_lines_and_queries() {
    let report =
        Folder::with(&[("A.sl", "class A {\n void f() {}\n}")]).run(&["check", "--stats"]).stderr;
    let value =
        |name| report.lines().find_map(|line| line.trim().strip_prefix(name)).unwrap().trim();
    assert_eq!([value("files checked"), value("lines"), value("check_body")], ["1", "3", "1"]);
}

#[test]
fn completions_name_the_options() {
    assert!(Folder::with(&[]).run(&["completions", "bash"]).stdout.contains("--deny-warnings"));
}

#[test]
fn every_key_of_the_first_settings_format_keeps_its_meaning() {
    let settings = "roots = ['src', 'test']\nsource-path = ['vendor']\nextensions = ['sl', 'java']
        exclude = ['generated/']\n[rules]\nunused-import = 'warn'\nforward-reference = 'error'";
    let folder = Folder::with(&[
        ("slc.toml", settings),
        ("src/Early.sl", "class Early { int a = b; int b; Helper helper; Good good; }"),
        ("src/generated/Bad.sl", BAD),
        ("test/Helper.java", "import java.util.Map; class Helper {}"),
        ("vendor/Good.sl", GOOD),
    ]);
    let expected = ["src/Early.sl forward-reference", "test/Helper.java unused-import"];
    folder.expect(&["src", "test"], 1, &expected);
}
