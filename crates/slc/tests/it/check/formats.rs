//! The output formats.

use std::process::Stdio;

use serde_json::{Value, json};

use super::{BAD, Folder};

fn printed(format: &str, name: &str, text: &str) -> String {
    Folder::with(&[(name, text)]).run(&["check", "--format", format]).stdout
}

const ACCENTED: &str = "class A {\n  int é = 1 +;\n}\n";
const MESSAGE: &str = "expected an expression, found `;`";

#[test]
fn short_counts_columns_in_characters() {
    assert_eq!(
        printed("short", "A.sl", ACCENTED),
        format!("A.sl:2:14: error[syntax]: {MESSAGE}\n")
    );
}

#[test]
fn json_has_the_documented_keys() {
    let found: Value = serde_json::from_str(&printed("json", "A.sl", ACCENTED)).unwrap();
    let expected = json!({
        "file": "A.sl", "line": 2, "column": 14, "end_line": 2, "end_column": 15,
        "severity": "error", "code": "syntax", "message": MESSAGE,
        "labels": [], "help": null, "fixes": [],
    });
    assert_eq!(found, json!({"files": 1, "diagnostics": [expected]}));
}

#[test]
fn sarif_gives_rules_regions_and_escaped_uris() {
    let log: Value = serde_json::from_str(&printed("sarif", "a b#/A.sl", ACCENTED)).unwrap();
    let (run, result) = (&log["runs"][0], &log["runs"][0]["results"][0]);
    assert_eq!(log["version"], "2.1.0");
    assert_eq!(run["tool"]["driver"]["rules"][0]["id"], result["ruleId"]);
    assert_eq!(result["message"]["text"], MESSAGE);
    let region = json!({"startLine": 2, "startColumn": 14, "endLine": 2, "endColumn": 15});
    let place = json!({"artifactLocation": {"uri": "a%20b%23/A.sl"}, "region": region});
    assert_eq!(result["locations"][0]["physicalLocation"], place);
}

#[cfg(unix)]
#[test]
fn github_escapes_paths() {
    let properties = "file=a%2Cb%3A%0A%25.sl,line=2,endLine=2,col=14,endColumn=15,title=syntax";
    assert_eq!(
        printed("github", "a,b:\n%.sl", ACCENTED),
        format!("::error {properties}::{MESSAGE}\n")
    );
}

#[test]
fn pretty_shows_the_line_and_a_label_in_another_file() {
    let shown = Folder::with(&[("A.sl", "\n\nclass Twin {}"), ("B.sl", "/* é */ class Twin {}")])
        .run(&["check"])
        .stdout;
    for part in ["error[redeclared]", "[B.sl:1:15]", "1 │ /* é */ class Twin {}", "[A.sl:3:7]"] {
        assert!(shown.contains(part), "no `{part}` in\n{shown}");
    }
}

#[test]
fn pretty_clips_a_long_line() {
    let shown =
        printed("pretty", "A.sl", &format!("class A {{{0}int x = +;{0}}}", " ".repeat(100_000)));
    assert!(
        shown.len() < 1_000 && shown.contains("int x = +;") && shown.contains("A.sl:1:100019"),
        "{shown}"
    );
}

#[cfg(unix)]
#[test]
fn no_format_passes_control_characters_on() {
    for format in ["pretty", "short", "json", "sarif", "github"] {
        let shown =
            printed(format, "\x1b[2J\u{9b}.sl", "class A { /* \x1b[1m \u{202e} \x07 */ \u{9b} }");
        let is_obeyed = |found: char| found.is_control() && found != '\n' || found == '\u{202e}';
        assert!(shown.contains("syntax") && !shown.contains(is_obeyed), "{shown:?}");
    }
}

#[test]
fn colour_is_used_only_when_wanted() {
    let folder = Folder::with(&[("Bad.sl", BAD)]);
    let has_colour = |arguments: &[&str], variables: &[(&str, &str)]| {
        let mut command = folder.command(arguments);
        command.env_remove("NO_COLOR").envs(variables.iter().copied());
        command.output().unwrap().stdout.contains(&0x1b)
    };
    assert!(!has_colour(&["check"], &[]));
    assert!(has_colour(&["check"], &[("CLICOLOR_FORCE", "1")]));
    assert!(!has_colour(&["check"], &[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]));
    assert!(has_colour(&["check", "--color", "always"], &[("NO_COLOR", "1")]));
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let folder =
        Folder::with(&[("A.sl", &format!("class A {{\n{}}}", "{ int x = +; }\n".repeat(2_000)))]);
    let mut child =
        folder.command(&["check"]).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(1), Vec::new()));
}
