//! Buffers, positions and URIs.

use serde_json::json;

use super::editor::{Editor, PAIR, USED, USER, each, range};

const EMOJI: &str = "class A {\r\n  String s = \"😀é\"; int n = 1;\r\n}\r\n";

#[test]
fn positions_count_in_the_negotiated_encoding() {
    for (encoding, column) in [("utf-8", 31), ("utf-16", 28), ("utf-32", 27)] {
        let capabilities = json!({ "general": { "positionEncodings": [encoding] } });
        let mut editor = Editor::with(&[("A.sl", EMOJI)], capabilities);
        assert_eq!(editor.offer["capabilities"]["positionEncoding"], encoding);
        editor.open("A.sl");
        editor.change("A.sl", json!([{ "range": range(1, column, column + 1), "text": "true" }]));
        let found = editor.await_codes("A.sl", &["type-mismatch"]);
        assert_eq!(found[0]["range"], range(1, column, column + 4));
    }
}

#[test]
fn positions_are_clamped_and_changes_apply_in_order() {
    let mut editor = Editor::start(&[("A.sl", EMOJI)]);
    editor.open("A.sl");
    let changes = json!([
        { "range": range(1, 15, 15), "text": "x" },
        { "range": range(0, 900, 900), "text": "\r\n" },
        { "range": range(2, 900, 901), "text": "int b = s;" },
        { "range": range(u32::MAX, u32::MAX, u32::MAX), "text": "class C {}" },
    ]);
    editor.change("A.sl", changes);
    assert_eq!(editor.await_codes("A.sl", &["type-mismatch"])[0]["range"], range(2, 39, 40));
    let symbols = editor.ask("textDocument/documentSymbol", editor.document("A.sl"));
    assert_eq!(each(&symbols, "/name"), json!(["A", "s", "n", "b", "C"]));
    let mut params = editor.document("A.sl");
    params["position"] = json!({ "line": 2, "character": 16 });
    assert_eq!(editor.ask("textDocument/hover", params), json!(null));
}

#[test]
fn uris_may_have_spaces_and_any_letters() {
    let mut editor = Editor::start(&[("my größe #1/A.sl", USER), ("my größe #1/B.sl", USED)]);
    // Clients differ in what they escape, and each gets its own spelling back.
    let own = editor.uri("my größe #1/A.sl").replace("%C3", "%c3").replace("A.sl", "%41.sl");
    editor.open_with(&own, &USER.replace("int", "boolean"));
    editor.await_codes(&own, &["type-mismatch"]);
    let found = editor.ask_at("definition", &own, "size");
    assert_eq!(each(&found, "/uri"), json!([editor.uri("my größe #1/B.sl")]));
}

#[cfg(unix)]
#[test]
fn a_file_is_one_file_through_a_linked_root() {
    for (root, other) in [("link", "real"), ("real", "link")] {
        let mut editor = Editor::launch(&[("real/A.sl", USER), ("real/B.sl", USED)]);
        std::os::unix::fs::symlink("real", editor.root.join("link")).unwrap();
        editor.initialize(&[root], json!({}));
        let (user, used) = (format!("{root}/A.sl"), format!("{other}/B.sl"));
        editor.open_with(&used, "class B { boolean size; }");
        editor.await_codes(&user, &["type-mismatch"]);
        editor.await_codes(&used, &[]);
        editor.write("real/A.sl", "class A {}");
        editor.await_codes(&user, &[]);
    }
}

#[test]
fn untitled_buffers_stand_alone() {
    let mut editor = Editor::start(PAIR);
    for name in ["untitled:Untitled-1", "untitled:/a/New.sl", "file://"] {
        editor.open_with(name, "class B { list<Integer> l = [1]; int n = l; }");
        editor.await_codes(name, &["type-mismatch"]);
        assert_eq!(each(&editor.ask_at("definition", name, "l; }"), "/uri"), json!([name]));
        editor.close(name);
        editor.await_codes(name, &[]);
    }
}

#[test]
fn with_no_folder_a_file_finds_its_neighbours() {
    let mut editor = Editor::launch(PAIR);
    editor.initialize(&[], json!({}));
    editor.open("A.sl");
    editor.await_codes("A.sl", &[]);
    let found = editor.ask_at("definition", "A.sl", "size");
    assert_eq!(each(&found, "/uri"), json!([editor.uri("B.sl")]));
    editor.await_scan();
    editor.write("B.sl", "class B { boolean size; }");
    editor.await_codes("A.sl", &["type-mismatch"]);
}

#[test]
fn closing_without_saving_goes_back_to_the_disk() {
    let mut editor = Editor::start(PAIR);
    editor.open_with("B.sl", "class B { boolean size = 1; }");
    editor.await_codes("A.sl", &["type-mismatch"]);
    editor.await_codes("B.sl", &["type-mismatch"]);
    editor.close("B.sl");
    editor.await_codes("A.sl", &[]);
    editor.await_codes("B.sl", &[]);
}

#[test]
fn a_document_past_a_limit_gets_one_error_and_the_server_goes_on() {
    for [within, past] in crate::limits::programs() {
        let mut editor = Editor::start(&[("A.sl", &past)]);
        editor.await_codes("A.sl", &["limit"]);
        editor.open_with("A.sl", &within);
        editor.await_codes("A.sl", &[]);
        assert!(editor.ask_at("hover", "A.sl", "x)").is_object());
        editor.replace("A.sl", &past);
        editor.await_codes("A.sl", &["limit"]);
        assert_eq!(
            editor.ask("textDocument/documentSymbol", editor.document("A.sl"))[0]["name"],
            "A"
        );
    }
}
