//! Keeps the examples in the README current.

use std::fs;
use std::process::Command;

const REPOSITORY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

/// The exit status and stdout of `slc` with some arguments, run in the repository.
fn run(arguments: &str) -> (i32, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_slc"));
    command.current_dir(REPOSITORY).args(arguments.split_whitespace());
    let output = command.env("NO_COLOR", "1").output().unwrap();
    (output.status.code().unwrap(), String::from_utf8(output.stdout).unwrap())
}

/// What follows the first `start` in the README, up to `end`.
fn excerpt(start: &str, end: &str) -> String {
    let readme = fs::read_to_string(format!("{REPOSITORY}/README.md")).unwrap();
    readme.split_once(start).unwrap().1.split_once(end).unwrap().0.to_owned()
}

#[test]
fn the_example_to_check_is_clean() {
    assert_eq!(run(&excerpt("later)\nslc ", "#")), (0, String::new()));
}

#[test]
fn the_diagnostic_shown_is_what_slc_prints() {
    let session = excerpt("```console\n$ slc ", "```");
    let (arguments, shown) = session.split_once('\n').unwrap();
    let (status, printed) = run(arguments);
    assert_eq!((status, printed.replace('\\', "/").trim_end()), (1, shown.trim_end()));
}

#[test]
fn the_program_that_it_runs_prints_what_is_shown() {
    let Some(_) = crate::run::jdk() else { return };
    let session = excerpt("$ slc run ", "```");
    let (arguments, shown) = session.split_once('\n').unwrap();
    let (status, printed) = run(&format!("run {arguments}"));
    assert_eq!((status, printed.replace('\r', "")), (0, shown.to_owned()));
}
