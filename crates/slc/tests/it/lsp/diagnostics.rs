//! Diagnostics, pushed and pulled.

use serde_json::{Value, json};

use super::editor::{Editor, PAIR, USED, each, range};

fn pulling(files: &[(&str, &str)], can_refresh: bool) -> Editor {
    let workspace = json!({ "diagnostics": { "refreshSupport": can_refresh } });
    Editor::with(files, json!({ "textDocument": { "diagnostic": {} }, "workspace": workspace }))
}

fn pull_workspace(editor: &mut Editor, previous: Value) -> Value {
    editor.ask("workspace/diagnostic", json!({ "previousResultIds": previous }))["items"].take()
}

#[test]
fn an_edit_breaks_and_mends_a_closed_file() {
    let mut editor = Editor::start(PAIR);
    editor.open("B.sl");
    editor.await_codes("B.sl", &[]);
    editor.replace("B.sl", "class B { private int size; }");
    let found = editor.await_codes("A.sl", &["private-access"]);
    assert_eq!(found[0]["severity"], 1);
    let label = json!({ "uri": editor.uri("B.sl"), "range": range(0, 22, 26) });
    assert_eq!(found[0]["relatedInformation"][0]["location"], label);
    editor.replace("B.sl", USED);
    editor.await_codes("A.sl", &[]);
}

#[test]
fn what_is_unused_or_deprecated_is_tagged() {
    let text = "class A { private int n; Object o = new java.util.Date(1, 2, 3); }";
    let mut editor = Editor::start(&[("A.sl", text)]);
    editor.open("A.sl");
    let found = editor.await_codes("A.sl", &["unused-private", "deprecated"]);
    assert_eq!((&found[0]["tags"], &found[1]["tags"]), (&json!([1]), &json!([2])));
}

#[test]
fn hints_show_only_while_a_file_is_open() {
    let mut editor = Editor::start(&[("A.sl", "import java.util.Map; class A {}")]);
    editor.open("A.sl");
    let found = editor.await_codes("A.sl", &["unused-import"]);
    assert_eq!((&found[0]["severity"], &found[0]["tags"]), (&json!(4), &json!([1])));
    editor.close("A.sl");
    editor.await_codes("A.sl", &[]);
}

#[test]
fn a_document_is_pulled_whole_or_as_unchanged() {
    let mut editor = pulling(PAIR, true);
    editor.open_with("B.sl", "class B { int size = true; }");
    let mut params = editor.document("B.sl");
    let first = editor.ask("textDocument/diagnostic", params.clone());
    assert_eq!(each(&first["items"], "/code"), json!(["type-mismatch"]));
    params["previousResultId"] = first["resultId"].clone();
    assert_eq!(editor.ask("textDocument/diagnostic", params.clone())["kind"], "unchanged");
    editor.replace("B.sl", "\nclass B { int size = true; }");
    let moved = editor.ask("textDocument/diagnostic", params);
    assert_eq!(moved["items"][0]["range"], range(1, 21, 25));
    assert!(editor.pushed.is_empty());
}

#[test]
fn a_workspace_report_omits_files_that_stay_clean() {
    let mut editor = pulling(PAIR, true);
    assert_eq!(pull_workspace(&mut editor, json!([])), json!([]));
    editor.open_with("B.sl", "class B {}");
    let broken = pull_workspace(&mut editor, json!([]));
    assert_eq!(each(&broken, "/uri"), json!([editor.uri("A.sl")]));
    let previous = json!([{ "uri": broken[0]["uri"], "value": broken[0]["resultId"] }]);
    assert_eq!(each(&pull_workspace(&mut editor, previous.clone()), "/kind"), json!(["unchanged"]));
    editor.replace("B.sl", USED);
    assert_eq!(each(&pull_workspace(&mut editor, previous), "/items"), json!([[]]));
    assert_eq!(pull_workspace(&mut editor, json!([])), json!([]));
}

#[test]
fn a_file_is_reported_one_way_at_a_time() {
    let mut editor = pulling(&PAIR[..1], true);
    editor.await_codes("A.sl", &["undefined-name"]);
    editor.open("A.sl");
    editor.await_codes("A.sl", &[]);
    editor.close("A.sl");
    editor.await_codes("A.sl", &["undefined-name"]);
    assert_eq!(
        each(&pull_workspace(&mut editor, json!([])), "/items/0/code"),
        json!(["undefined-name"])
    );
    editor.await_codes("A.sl", &[]);
}

#[test]
fn a_pulling_client_hears_when_another_open_file_breaks() {
    for can_refresh in [true, false] {
        let mut editor = pulling(PAIR, can_refresh);
        editor.open("A.sl");
        editor.open("B.sl");
        editor.ask("textDocument/diagnostic", editor.document("A.sl"));
        editor.replace("B.sl", "class B { boolean size; }");
        match can_refresh {
            true => editor.await_message("workspace/diagnostic/refresh"),
            false => editor.await_codes("A.sl", &["type-mismatch"]),
        };
    }
}

#[test]
fn the_first_pull_does_not_miss_an_error_that_waits_for_the_scan() {
    let mut editor = Editor::launch(&PAIR[..1]);
    editor.initialize(&[""], json!({ "textDocument": { "diagnostic": {} } }));
    editor.open("A.sl");
    let report = editor.ask("textDocument/diagnostic", editor.document("A.sl"));
    assert_eq!(each(&report["items"], "/code"), json!(["undefined-name"]));
}

#[test]
fn neovim_is_pushed_to() {
    let mut editor = Editor::launch(&[]);
    let capabilities = json!({ "textDocument": { "diagnostic": {} } });
    let params = json!({ "clientInfo": { "name": "Neovim" }, "capabilities": capabilities });
    assert_eq!(editor.ask("initialize", params)["capabilities"]["diagnosticProvider"], Value::Null);
}

#[test]
fn a_workspace_report_clears_what_only_a_document_pull_reported() {
    let mut editor = pulling(PAIR, true);
    assert_eq!(pull_workspace(&mut editor, json!([])), json!([]));
    editor.open_with("B.sl", "class B { int size = true; }");
    editor.ask("textDocument/diagnostic", editor.document("B.sl"));
    // VS Code reverts a tab that is closed unsaved, pulls it, and drops the answer.
    editor.replace("B.sl", USED);
    editor.ask("textDocument/diagnostic", editor.document("B.sl"));
    let cleared = |version: Value| json!([{ "uri": editor.uri("B.sl"), "version": version, "kind": "full", "items": [] }]);
    let (while_open, once_closed) = (cleared(json!(5)), cleared(Value::Null));
    assert_eq!(pull_workspace(&mut editor, json!([])), while_open);
    editor.close("B.sl");
    editor.await_message("workspace/diagnostic/refresh");
    assert_eq!(pull_workspace(&mut editor, json!([])), once_closed);
    assert_eq!(pull_workspace(&mut editor, json!([])), json!([]));
}

#[test]
fn a_client_that_pulled_the_workspace_hears_when_a_closed_file_changes() {
    let mut editor = pulling(PAIR, true);
    editor.open("B.sl");
    assert_eq!(pull_workspace(&mut editor, json!([])), json!([]));
    for (text, codes) in [("class B {}", json!(["undefined-name"])), (USED, json!([null]))] {
        editor.log.clear();
        editor.replace("B.sl", text);
        editor.await_message("workspace/diagnostic/refresh");
        assert_eq!(each(&pull_workspace(&mut editor, json!([])), "/items/0/code"), codes);
    }
    // A pull causes no refresh, which would cause a pull.
    pull_workspace(&mut editor, json!([]));
    assert_eq!(editor.log, []);
}

#[test]
fn helix_gets_an_identifier_and_is_asked_to_refresh() {
    let workspace = json!({ "diagnostic": { "refreshSupport": true } });
    let capabilities = json!({ "textDocument": { "diagnostic": {} }, "workspace": workspace });
    let mut editor = Editor::with(PAIR, capabilities);
    assert_eq!(editor.offer["capabilities"]["diagnosticProvider"]["identifier"], "slc");
    editor.open("A.sl");
    editor.ask("textDocument/diagnostic", editor.document("A.sl"));
    editor.open_with("B.sl", "class B { boolean size; }");
    editor.await_message("workspace/diagnostic/refresh");
    assert!(editor.pushed.is_empty());
}

#[test]
fn a_pull_that_sends_an_id_back_hears_only_of_changes() {
    let files =
        Vec::from_iter((0..30).map(|n| (format!("F{n}.sl"), format!("class F{n} {{ Z z; }}"))));
    let files = Vec::from_iter(files.iter().map(|(name, text)| (name.as_str(), text.as_str())));
    let mut editor = pulling(&files, true);
    let ids = |reports: &Value| {
        let kept = reports.as_array().unwrap().iter().filter(|it| !it["resultId"].is_null());
        Value::from_iter(kept.map(|it| json!({ "uri": it["uri"], "value": it["resultId"] })))
    };
    let first = pull_workspace(&mut editor, json!([]));
    assert_eq!(first.as_array().unwrap().len(), 30);
    editor.open_with("F9.sl", "class F9 {}");
    // The answer to the first of these may be lost, so the second repeats it.
    for _ in 0..2 {
        let second = pull_workspace(&mut editor, ids(&first));
        assert_eq!(each(&second, "/kind"), json!(["unchanged", "full"]));
        assert_eq!(
            (&second[1]["uri"], &second[1]["items"]),
            (&json!(editor.uri("F9.sl")), &json!([]))
        );
    }
    assert_eq!(pull_workspace(&mut editor, json!([])).as_array().unwrap().len(), 29);
}
