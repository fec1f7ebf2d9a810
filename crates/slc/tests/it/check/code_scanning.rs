//! What GitHub needs of `--format github` and `--format sarif`.

use serde_json::{Value, json};

use super::{BAD, Folder};

const URI: &str = "/locations/0/physicalLocation/artifactLocation/uri";

fn sarif_run(folder: &Folder) -> Value {
    let log = folder.run(&["check", "--format", "sarif"]).stdout;
    serde_json::from_str::<Value>(&log).unwrap()["runs"][0].take()
}

#[test]
fn paths_start_at_the_root_of_the_repository() {
    let folder = Folder::with(&[
        ("repo/.git/HEAD", ""),
        ("repo/app/src/Bad.sl", BAD),
        ("repo/module/.git", "gitdir: ../.git/modules/module"),
        ("repo/module/Bad.sl", BAD),
        ("archive/app/Bad.sl", BAD),
    ]);
    let absolute = folder.path("repo/app");
    let archive = folder.path("archive").canonicalize().unwrap();
    for (current, argument, expected) in [
        ("repo/app", "src", "app/src/Bad.sl"),
        ("repo/app", absolute.to_str().unwrap(), "app/src/Bad.sl"),
        ("repo/app", "../module", "module/Bad.sl"),
        ("", "repo/app", "app/src/Bad.sl"),
        ("archive/app", ".", "app/Bad.sl"),
    ] {
        let print = |format| {
            let mut command = folder.command(&["check", "--format", format, argument]);
            command.current_dir(folder.path(current)).env("GITHUB_WORKSPACE", &archive);
            String::from_utf8(command.output().unwrap().stdout).unwrap()
        };
        let annotation = print("github");
        assert!(annotation.starts_with(&format!("::error file={expected},")), "{annotation}");
        let log: Value = serde_json::from_str(&print("sarif")).unwrap();
        assert_eq!(log["runs"][0]["results"][0].pointer(URI).unwrap(), expected);
    }
}

#[test]
fn braces_are_doubled_in_messages_but_not_in_edits() {
    let run = sarif_run(&Folder::with(&[
        ("A.sl", "class A { int x }"),
        ("B.sl", "class B implements Runnable {}"),
    ]));
    assert_eq!(
        run["results"][0]["message"]["text"],
        "expected `;`, found `}}`\nhelp: add `;` here"
    );
    let change = &run["results"][1]["fixes"][0]["artifactChanges"][0];
    let inserted = change["replacements"][0]["insertedContent"]["text"].as_str().unwrap();
    assert!(inserted.contains('{') && !inserted.contains("{{"), "{inserted}");
}

#[test]
fn a_rule_has_its_explanation() {
    let run = sarif_run(&Folder::with(&[("A.sl", "class A { int f() {} }")]));
    let rule = &run["tool"]["driver"]["rules"][0];
    let text = |pointer| rule.pointer(pointer).and_then(Value::as_str).unwrap();
    assert!(text("/fullDescription/text").contains("no path may reach the closing brace"));
    assert!(text("/help/text").contains("class Search {{\n"));
    assert_eq!(text("/help/markdown"), text("/help/text"));
}

#[cfg(unix)]
#[test]
fn no_location_names_a_file_that_does_not_exist() {
    let folder = Folder::with(&[("A.sl", "class A { String toString() { return null; } }")]);
    std::os::unix::fs::symlink("Gone.sl", folder.path("Link.sl")).unwrap();
    assert!(folder.run(&["check", "--format", "json"]).stdout.contains("java/lang/Object"));
    let run = sarif_run(&folder);
    let [result] = &run["results"].as_array().unwrap()[..] else { panic!("{run}") };
    assert_eq!(result["relatedLocations"], json!([]));
    let notified = &run["invocations"][0]["toolExecutionNotifications"][0]["message"]["text"];
    assert!(notified.as_str().unwrap().starts_with("Link.sl: cannot read"), "{notified}");
}

#[test]
fn a_fingerprint_outlasts_a_move_of_its_line() {
    let fingerprint = |text: &str| {
        let mut run = sarif_run(&Folder::with(&[("A.sl", text)]));
        run["results"][0]["partialFingerprints"]["primaryLocationLineHash"].take()
    };
    assert_eq!(fingerprint(BAD), fingerprint(&format!("class Above {{}}\n\n    {BAD}")));
    assert_ne!(fingerprint(BAD), fingerprint("class Worse { int x }"));
}

#[test]
fn a_log_has_at_most_25000_results_and_keeps_errors_first() {
    let folder = Folder::with(&[("Z.sl", BAD), ("slc.toml", "[rules]\nunused-local = 'warn'")]);
    let locals: String = (0..250).map(|number| format!("int v{number};\n")).collect();
    for number in 0..100 {
        folder.write(&format!("A{number}.sl"), format!("class A{number} {{ {{ {locals} }} }}"));
    }
    let outcome = folder.run(&["check", "--format", "sarif"]);
    let run = &serde_json::from_str::<Value>(&outcome.stdout).unwrap()["runs"][0];
    assert_eq!(run["results"].as_array().unwrap().len(), 25_000);
    assert_eq!(run["results"][0].pointer(URI).unwrap(), "Z.sl");
    let notified = &run["invocations"][0]["toolExecutionNotifications"][0]["message"]["text"];
    let notified = notified.as_str().unwrap();
    assert!(notified.contains("of 25001 results") && outcome.stderr.contains(notified));
}
