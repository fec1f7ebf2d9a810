//! `slc trace` and `slc show`.

mod members;
mod tour;

use serde_json::{Value, json};

use crate::check::Folder;

fn json_view(folder: &Folder, arguments: &[&str]) -> Value {
    let outcome = folder.run(&[&["show", "--format", "json"], arguments].concat());
    serde_json::from_str(&outcome.stdout).unwrap()
}

#[test]
fn trace_fails_on_names_and_syntax_but_not_on_types_or_flow() {
    let folder = Folder::with(&[
        ("Flow.sl", "class Flow { int f() {} int x = true; }"),
        ("Name.sl", "class Name { int x = y; }"),
        ("Call.sl", "class Call { int x = Math.abs(true), y = x.size; }"),
        ("Cut.sl", "class Cut { int x"),
    ]);
    let flow = folder.run(&["trace", "Flow.sl"]);
    assert_eq!((flow.status, flow.stderr.as_str()), (0, ""));
    let name = folder.run(&["trace", "Name.sl"]);
    assert!(name.stdout.ends_with("***** Running Ref *****\nerror: undefined symbol y line 1\n"));
    assert!(name.status == 1 && name.stderr.contains("undefined-name"));
    let call = folder.run(&["trace", "Call.sl"]);
    assert!(!call.stdout.contains("error"), "{}", call.stdout);
    assert_eq!((call.status, call.stderr.as_str()), (0, ""));
    let cut = folder.run(&["trace", "Cut.sl"]);
    assert!(cut.status == 1 && cut.stdout.contains("Scope Cut: [x]"));
    let shown = folder.run(&["show", "scopes", "Flow.sl"]);
    assert!(shown.status == 1 && shown.stdout.contains("field x: int"));
    assert!(shown.stderr.contains("type-mismatch"));
}

#[test]
fn what_cannot_be_done_is_status_two() {
    let folder = Folder::with(&[("src/A.sl", "class A {}")]);
    for (arguments, cause) in [
        (&["trace", "Missing.sl"][..], "cannot read Missing.sl"),
        (&["show", "tree", "src/A.sl", "--member", "gone"], "has no method or field named `gone`"),
        (&["show", "links", "src"], "is a folder"),
        (&["show", "links", "src/A.sl", "--format", "dot"], "only the scopes view"),
    ] {
        let outcome = folder.run(arguments);
        assert_eq!((outcome.status, outcome.stdout.as_str()), (2, ""));
        assert!(outcome.stderr.contains(cause), "{}", outcome.stderr);
    }
}

#[test]
fn too_many_field_accesses_fail_the_frames_alone() {
    let code = format!("{}x = 1;{}", "try { f(); } finally { ".repeat(16), "}".repeat(16));
    let folder = Folder::with(&[("A.sl", &format!("class A {{ int x; void f() {{ {code} }} }}"))]);
    let frames = folder.run(&["show", "frames", "A.sl"]);
    assert!(frames.status == 1 && frames.stderr.contains("error[limit]"), "{}", frames.stderr);
    assert_eq!(folder.run(&["check", "A.sl"]).status, 0);
}

#[test]
fn links_as_json_point_into_the_source_path() {
    let folder = Folder::with(&[
        ("app/A.sl", "class A extends B { string é = name; }"),
        ("lib/B.sl", "class B {\n  string name;\n}"),
    ]);
    let links = &json_view(&folder, &["links", "app/A.sl", "--source-path", "lib"])["links"];
    assert_eq!(links[1]["target"], Value::Null);
    let expected = json!({
        "name": "name", "line": 1, "column": 32, "kind": "field", "type": "string", "owner": "B",
        "from": "A", "scope": "A", "scope_id": 1, "qualified_name": "B.name", "is_accessible": true,
        "target": {"file": format!("lib{}B.sl", std::path::MAIN_SEPARATOR), "line": 2, "column": 10},
    });
    assert_eq!(links[2], expected);
}

#[test]
fn scopes_and_syntax_as_json() {
    let folder = Folder::with(&[("A.sl", "class A { int x; }")]);
    let expected = json!({
        "id": 1, "kind": "class", "name": "A", "parent": 0,
        "start": {"line": 1, "column": 9}, "end": {"line": 1, "column": 19},
        "symbols": [{"name": "x", "kind": "instance_field", "type": "int", "formals": null,
            "modifiers": "", "line": 1, "column": 15}],
        "supertypes": [{"name": "java.lang.Object", "is_interface": false, "scope": null}],
    });
    assert_eq!(json_view(&folder, &["scopes", "A.sl"])["scopes"][1], expected);
    let expected = json!({"kind": "Ident", "parent": 1, "depth": 2, "start": 6, "end": 7,
        "line": 1, "column": 7, "text": "A"});
    assert_eq!(json_view(&folder, &["syntax", "A.sl"])["elements"][5], expected);
}

#[test]
fn pictures_escape_their_labels() {
    let folder = Folder::with(&[("A.sl", "class A { Object $o$ = new Object() {}; }")]);
    let draw = |format| folder.run(&["show", "scopes", "A.sl", "--format", format]).stdout;
    let (dot, mermaid) = (draw("dot"), draw("mermaid"));
    assert!(dot.contains("<b>class &#60;anonymous Object&#62;</b>"), "{dot}");
    assert!(mermaid.contains("<b>class #60;anonymous Object#62;</b>"), "{mermaid}");
    assert!(mermaid.contains("field #36;o#36;: Object"), "{mermaid}");
    assert!(dot.contains("s2 -> s1\n") && mermaid.contains("s2 -. superclass .-> s3\n"));
}

#[test]
fn no_control_character_reaches_the_terminal() {
    let folder =
        Folder::with(&[("A.sl", "class A { int n = \"\u{1b}[2J\u{9b}\u{202e}\".length(); }")]);
    for arguments in [
        &["trace", "A.sl"][..],
        &["show", "syntax", "A.sl"],
        &["show", "syntax", "A.sl", "--format", "json"],
    ] {
        let stdout = folder.run(arguments).stdout;
        assert!(stdout.contains("[2J") && !stdout.contains(['\u{1b}', '\u{9b}', '\u{202e}']));
    }
}

#[test]
fn deep_trees_stop_indenting() {
    let folder = Folder::with(&[("A.sl", &format!("int n = 1{};", "+1".repeat(1_500)))]);
    let stdout = folder.run(&["show", "syntax", "A.sl"]).stdout;
    assert!(stdout.contains("[1000] BinaryExpr") && stdout.lines().all(|line| line.len() < 200));
}

#[test]
fn bad_settings_fail_and_hide_no_view() {
    for settings in ["roots = [", "roots = ['nope']"] {
        let folder = Folder::with(&[("slc.toml", settings), ("A.sl", "class A { int x = y; }")]);
        for command in [&["trace", "A.sl"][..], &["show", "scopes", "A.sl"]] {
            let outcome = folder.run(command);
            assert_eq!(outcome.status, 2);
            assert_eq!(outcome.stdout, folder.run(&[command, &["--isolated"]].concat()).stdout);
            assert!(
                outcome.stderr.contains("slc.toml") && outcome.stderr.contains("undefined-name")
            );
        }
    }
}
