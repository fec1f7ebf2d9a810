//! The life cycle, bad messages, cancellation and progress.

use lsp_server::ErrorCode;
use serde_json::{Value, json};

use super::editor::{Editor, PAIR, each, range};

#[test]
fn the_exit_status_says_whether_shutdown_came_first() {
    for (shuts_down, status) in [(true, 0), (false, 1)] {
        let mut editor = Editor::start(PAIR);
        if shuts_down {
            assert_eq!(editor.ask("shutdown", Value::Null), Value::Null);
            let late = editor.refusal("workspace/symbol", json!({ "query": "" }));
            assert_eq!(late.code, ErrorCode::InvalidRequest as i32);
        }
        editor.notify("exit", Value::Null);
        editor.flush();
        assert_eq!(editor.server.wait().unwrap().code(), Some(status));
    }
}

#[test]
fn the_server_ends_with_its_input() {
    let mut editor = Editor::start(PAIR);
    drop(editor.server.stdin.take());
    assert_eq!(editor.server.wait().unwrap().code(), Some(1));
}

#[test]
fn bad_messages_are_named_and_the_server_goes_on() {
    let mut editor = Editor::launch(PAIR);
    let early = editor.refusal("textDocument/hover", json!({}));
    assert_eq!(early.code, ErrorCode::ServerNotInitialized as i32);
    editor.ask("initialize", json!({ "rootUri": editor.uri("") }));
    assert_eq!(editor.refusal("slc/unknown", json!({})).code, ErrorCode::MethodNotFound as i32);
    let partial = editor.refusal("textDocument/hover", editor.document("A.sl"));
    assert_eq!((partial.code, partial.message.as_str()), (-32602, "missing field `position`"));
    editor.send_bytes("Content-Length: 2\r\n\r\n{]");
    assert_eq!(editor.await_message("window/showMessage")["type"], 1);
    editor.notify("textDocument/didOpen", json!({}));
    let shown = editor.await_message("window/showMessage")["message"].to_string();
    assert!(shown.contains("textDocument/didOpen: missing field"), "{shown}");
    assert_eq!(editor.ask("textDocument/documentSymbol", editor.document("None.sl")), json!([]));
    let symbols = editor.ask("textDocument/documentSymbol", editor.document("B.sl"));
    assert_eq!(each(&symbols, "/name"), json!(["B", "size"]));
}

#[test]
fn a_search_is_cancelled_or_outdated_but_survives_an_edit_elsewhere() {
    let mut editor = Editor::start(PAIR);
    editor.open("A.sl");
    editor.open("B.sl");
    editor.await_scan();
    let mut params = editor.at("B.sl", "size");
    params["context"] = json!({ "includeDeclaration": false });

    let id = editor.request("textDocument/references", params.clone());
    editor.notify("$/cancelRequest", json!({ "id": id }));
    assert_eq!(editor.answer(id).unwrap_err().code, ErrorCode::RequestCanceled as i32);

    let id = editor.request("textDocument/references", params.clone());
    editor.replace("A.sl", "class A { int n = new B().size + new B().size; }");
    assert_eq!(each(&editor.answer(id).unwrap(), "/range/start/character"), json!([26, 41]));

    let id = editor.request("textDocument/references", params);
    editor.replace("B.sl", "class B { int other, size; }");
    assert_eq!(editor.answer(id).unwrap_err().code, ErrorCode::ContentModified as i32);
}

#[test]
fn the_first_load_shows_progress() {
    let mut editor = Editor::with(PAIR, json!({ "window": { "workDoneProgress": true } }));
    let token = editor.await_message("window/workDoneProgress/create")["token"].take();
    let begin = editor.await_message("$/progress");
    assert_eq!((&begin["token"], &begin["value"]["kind"]), (&token, &json!("begin")));
    editor.wait(|editor| editor.log.iter().any(|entry| entry.1["value"]["kind"] == "end"));
}

#[test]
fn root_path_names_the_folder_unless_root_uri_does() {
    for (root_uri, class) in [(None, "A"), (Some("b"), "B")] {
        let mut editor = Editor::launch(&[("a a/A.sl", "class A {}"), ("b/B.sl", "class B {}")]);
        let (uri, path) = (root_uri.map(|name| editor.uri(name)), editor.root.join("a a"));
        editor.ask("initialize", json!({ "rootUri": uri, "rootPath": path }));
        let symbols = editor.ask("workspace/symbol", json!({ "query": "" }));
        assert_eq!(each(&symbols, "/name"), json!([class]));
    }
}

#[test]
fn the_server_ends_with_the_editors_process_if_it_can_see_that() {
    let (mut editor, mut stand_in) = (Editor::launch(PAIR), Editor::launch(&[]));
    editor.ask("initialize", json!({ "processId": stand_in.server.id() }));
    editor.await_scan();
    // `wait` would close the input, which ends the server too.
    let _input = editor.server.stdin.take();
    stand_in.server.kill().unwrap();
    assert_eq!(editor.server.wait().unwrap().code(), Some(1));

    let mut contained = Editor::launch(PAIR);
    contained.ask("initialize", json!({ "processId": i32::MAX }));
    assert_eq!(contained.ask("workspace/symbol", json!({ "query": "" })), json!([]));
}

#[test]
fn options_are_offered_only_to_a_client_that_knows_them() {
    let offered = |capabilities| {
        let offer = Editor::with(&[], capabilities).offer["capabilities"].take();
        let kinds = offer["codeActionProvider"].get("codeActionKinds");
        json!([offer["renameProvider"], kinds.map_or(&offer["codeActionProvider"], |it| &it[0])])
    };
    assert_eq!(offered(json!({})), json!([true, true]));
    let features = json!({ "rename": { "prepareSupport": true }, "codeAction": { "codeActionLiteralSupport": {} } });
    assert_eq!(
        offered(json!({ "textDocument": features })),
        json!([{ "prepareProvider": true }, "quickfix"])
    );
}

#[test]
fn a_client_without_code_action_literals_gets_a_fix_as_a_command() {
    let fixes = |editor: &mut Editor| {
        editor.open_with("N.sl", "class N { int n }");
        let mut params = editor.document("N.sl");
        (params["range"], params["context"]) =
            (range(0, 0, 0), json!({ "diagnostics": [], "only": ["quickfix"] }));
        editor.ask("textDocument/codeAction", params)
    };
    assert_eq!(fixes(&mut Editor::start(&[])), json!([]));

    let mut editor = Editor::with(&[], json!({ "workspace": { "applyEdit": true } }));
    let commands = fixes(&mut editor);
    let offered = &editor.offer["capabilities"]["executeCommandProvider"]["commands"];
    assert_eq!(each(&commands, "/command"), *offered);
    editor.ask("workspace/executeCommand", commands[0].clone());
    let edit = &editor.await_message("workspace/applyEdit")["edit"]["changes"][editor.uri("N.sl")];
    assert_eq!(*edit, json!([{ "range": range(0, 15, 15), "newText": ";" }]));
    let unknown = editor.refusal("workspace/executeCommand", json!({ "command": "other" }));
    assert_eq!(unknown.code, ErrorCode::InvalidParams as i32);
}

#[test]
fn half_of_a_surrogate_pair_loses_no_edit_and_no_request() {
    let send = |editor: &mut Editor, message: Value| {
        let body = message.to_string().replace("HALF", r"\ud83d");
        editor.send_bytes(&format!("Content-Length: {}\r\n\r\n{body}", body.len()));
    };
    let mut editor = Editor::start(PAIR);
    editor.open("B.sl");
    let document = json!({ "uri": editor.uri("B.sl"), "version": 1 });
    let changes = json!([{ "text": "/*HALF*/ class B { int size = true; }" }]);
    let params = json!({ "textDocument": document, "contentChanges": changes });
    send(&mut editor, json!({ "method": "textDocument/didChange", "params": params }));
    assert_eq!(editor.await_codes("B.sl", &["type-mismatch"])[0]["range"], range(0, 27, 31));
    send(
        &mut editor,
        json!({ "id": 99, "method": "workspace/symbol", "params": { "query": "HALF" } }),
    );
    assert_eq!(editor.answer(99).unwrap(), json!([]));
}
