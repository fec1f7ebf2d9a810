//! The life cycle, bad messages, cancellation and progress.

use lsp_server::ErrorCode;
use serde_json::{Value, json};

use super::editor::{Editor, PAIR, each};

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
