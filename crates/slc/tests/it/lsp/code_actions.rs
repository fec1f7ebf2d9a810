//! Assists, and the fixes that change the set of files.

use serde_json::{Value, json};

use super::editor::{Editor, each, range};

fn editor_with(mut actions: Value, operations: &[&str], text: &str) -> Editor {
    actions["codeActionLiteralSupport"] = json!({});
    let workspace = json!({ "workspaceEdit": { "resourceOperations": operations } });
    let mut editor = Editor::with(
        &[],
        json!({ "textDocument": { "codeAction": actions }, "workspace": workspace }),
    );
    editor.open_with("A.java", text);
    editor
}

fn actions(editor: &mut Editor, mut context: Value) -> Value {
    let mut params = editor.document("A.java");
    context["diagnostics"] = json!([]);
    (params["range"], params["context"]) = (range(0, 0, 0), context);
    editor.ask("textDocument/codeAction", params)
}

#[test]
fn only_picks_kinds_and_a_refusal_has_its_reason() {
    let text = "class A { int n; Typo t; A(long n, Object o) {} }";
    let mut editor = editor_with(json!({ "disabledSupport": true }), &[], text);
    let found = actions(&mut editor, json!({ "only": ["source.generate.toString", "source.gen"] }));
    assert_eq!(each(&found, "/kind"), json!(["source.generate.toString"]));
    let only = json!({ "only": ["source.generate.hashCodeEquals"] });
    assert_eq!(
        actions(&mut editor, only.clone())[0]["disabled"]["reason"],
        "the type of `t` is unknown"
    );
    assert_eq!(actions(&mut editor_with(json!({}), &[], text), only), json!([]));
}

#[test]
fn an_automatic_request_gets_its_edits_later() {
    let abilities = json!({ "dataSupport": true, "resolveSupport": { "properties": ["edit"] } });
    let mut editor = editor_with(abilities, &[], "class A { int n; }");
    let offered = actions(&mut editor, json!({ "triggerKind": 2 }))[0].take();
    assert_eq!(offered["edit"], Value::Null);
    let invoked = actions(&mut editor, json!({ "triggerKind": 1 }))[0]["edit"].take();
    assert!(invoked.is_object());
    assert_eq!(editor.ask("codeAction/resolve", offered.clone())["edit"], invoked);
    editor.change("A.java", json!([{ "text": "class A { int n;  }" }]));
    assert!(editor.refusal("codeAction/resolve", offered).message.contains("has changed"));
}

#[test]
fn a_file_is_created_or_renamed_only_where_the_client_can() {
    let (text, only) = ("public class B { Job job; }", json!({ "only": ["quickfix"] }));
    let mut editor = editor_with(json!({}), &["create", "rename"], text);
    let found = actions(&mut editor, only.clone());
    let changes = |title: &str| {
        let action = found.as_array().unwrap().iter().find(|it| it["title"] == title);
        action.unwrap()["edit"]["documentChanges"].clone()
    };
    assert_eq!(changes("Rename the file to `B.java`")[0]["newUri"], json!(editor.uri("B.java")));
    let created = changes("Create the class `Job` in `Job.java`");
    assert_eq!(created[0], json!({ "kind": "create", "uri": editor.uri("Job.java") }));
    assert_eq!(created[1]["edits"][0]["newText"], "public class Job {\n}\n");
    let plain = actions(&mut editor_with(json!({}), &[], text), only);
    assert!(!each(&plain, "/title").to_string().contains(".java"), "{plain}");
}

#[test]
fn a_selection_is_refactored_or_refused() {
    let text = "class A { boolean f(int n) { return n > 0 && 9 / n > 1; } }";
    let mut editor = editor_with(json!({ "disabledSupport": true }), &[], text);
    let mut params = editor.document("A.java");
    params["range"] = range(0, 45, 50);
    params["context"] = json!({ "diagnostics": [], "only": ["refactor.extract"] });
    let found = editor.ask("textDocument/codeAction", params);
    assert_eq!(
        found[0]["disabled"]["reason"],
        "`9 / n` may throw, and `n > 0` decides whether it runs"
    );
    assert_eq!(found[2]["kind"], "refactor.extract.function");
    assert!(found[2]["edit"].to_string().contains("private int computeQuotient(int n)"));
}
