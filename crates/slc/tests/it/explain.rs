//! `slc explain`.

use slc_ide::Code;

use crate::check::Folder;

#[test]
fn with_no_code_it_lists_them_all() {
    let outcome = Folder::with(&[]).run(&["explain"]);
    let names: Vec<_> = outcome.stdout.lines().filter_map(|line| line.split(' ').next()).collect();
    assert_eq!(names, Code::ALL.iter().map(|code| code.name()).collect::<Vec<_>>());
    assert_eq!(outcome.status, 0);
}

#[test]
fn it_prints_examples_as_plain_text_under_their_file_names() {
    let outcome = Folder::with(&[]).run(&["explain", "file-name"]);
    assert!(outcome.stdout.starts_with("error[file-name]: A public class"));
    let failing = "\n\n    // Shapes.sl\n    public class Square {} // error: [file-name]\n\n";
    assert!(outcome.stdout.contains(failing), "{}", outcome.stdout);
    assert!(outcome.stdout.ends_with("\n    // Shapes.sl\n    class Square {}\n"));
    assert_eq!(outcome.status, 0);
}

#[test]
fn an_unknown_code_gets_a_suggestion_if_one_is_close() {
    for (typed, advice) in [
        ("missing-retrun", "did you mean `missing-return`?"),
        ("UNDEFINED_NAME", "did you mean `undefined-name`?"),
        ("unhandled", "did you mean `unhandled-exception`?"),
        ("E0308", "`slc explain` lists them all"),
    ] {
        let outcome = Folder::with(&[]).run(&["explain", typed]);
        assert_eq!(outcome.stderr, format!("error: there is no code `{typed}`; {advice}\n"));
        assert_eq!((outcome.status, outcome.stdout.as_str()), (2, ""));
    }
}
