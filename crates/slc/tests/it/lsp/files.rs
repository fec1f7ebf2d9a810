//! Changes outside the editor, several folders, and `slc.toml`.

use std::fs;

use serde_json::json;

use super::editor::{Editor, PAIR, USED, USER, each};

#[test]
fn files_come_and_go_unannounced() {
    let mut editor = Editor::start(PAIR);
    fs::remove_file(editor.root.join("B.sl")).unwrap();
    editor.await_codes("A.sl", &["undefined-name"]);
    editor.write("Other.sl", USED);
    editor.await_codes("A.sl", &[]);
    editor.write("Other.sl", "class B { int size = true; }");
    editor.await_codes("Other.sl", &["type-mismatch"]);
    fs::rename(editor.root.join("Other.sl"), editor.root.join("B.sl")).unwrap();
    editor.await_codes("Other.sl", &[]);
    editor.await_codes("B.sl", &["type-mismatch"]);
}

#[test]
fn folders_come_and_go_unannounced() {
    let mut editor = Editor::start(&[("A.sl", "class A { p.q.B b; }")]);
    editor.await_codes("A.sl", &["undefined-name"]);
    editor.write("../outside/q/B.sl", "package p.q; public class B { int n = true; }");
    fs::rename(editor.root.join("../outside"), editor.root.join("p")).unwrap();
    editor.await_codes("A.sl", &[]);
    editor.await_codes("p/q/B.sl", &["type-mismatch"]);
    fs::rename(editor.root.join("p"), editor.root.join("v1.0")).unwrap();
    editor.await_codes("p/q/B.sl", &[]);
    editor.await_codes("v1.0/q/B.sl", &["type-mismatch"]);
    fs::remove_dir_all(editor.root.join("v1.0")).unwrap();
    editor.await_codes("v1.0/q/B.sl", &[]);
    editor.await_codes("A.sl", &["undefined-name"]);
}

#[test]
fn an_announced_change_counts_at_once_but_a_buffer_wins() {
    let mut editor = Editor::with(PAIR, json!({ "textDocument": { "diagnostic": {} } }));
    editor.open("A.sl");
    editor.write("A.sl", "broken");
    editor.write("B.sl", "class B { boolean size; }");
    let changes = ["A.sl", "B.sl"].map(|name| json!({ "uri": editor.uri(name), "type": 2 }));
    editor.notify("workspace/didChangeWatchedFiles", json!({ "changes": changes }));
    let report = editor.ask("textDocument/diagnostic", editor.document("A.sl"));
    assert_eq!(each(&report["items"], "/code"), json!(["type-mismatch"]));
}

#[test]
fn each_folder_has_its_own_settings_and_can_be_removed() {
    let mut editor = Editor::launch(&[
        ("one/slc.toml", "extensions = ['java']"),
        ("one/A.java", USER),
        ("two/A.sl", USER),
        ("two/B.java", "not checked"),
        ("three/A.sl", USER),
    ]);
    editor.initialize(&["one", "two"], json!({}));
    editor.await_codes("one/A.java", &["undefined-name"]);
    editor.await_codes("two/A.sl", &["undefined-name"]);
    let event = json!({ "added": [editor.folder("three")], "removed": [editor.folder("two")] });
    editor.notify("workspace/didChangeWorkspaceFolders", json!({ "event": event }));
    editor.await_codes("two/A.sl", &[]);
    editor.await_codes("three/A.sl", &["undefined-name"]);
    editor.await_codes("one/A.java", &["undefined-name"]);
    assert_eq!(editor.pushed.len(), 3);
}

#[test]
fn settings_are_read_again_when_they_change() {
    let mut editor = Editor::start(&[("A.sl", USER), ("../shared/B.sl", USED)]);
    editor.open("A.sl");
    editor.await_codes("A.sl", &["undefined-name"]);
    editor.write("slc.toml", "source-path = ['../shared']");
    editor.await_codes("A.sl", &[]);
    editor.await_scan();
    editor.write("../shared/B.sl", "class B { boolean size; }");
    editor.await_codes("A.sl", &["type-mismatch"]);
    editor.write("slc.toml", "sourcepath = []");
    let shown = editor.await_message("window/showMessage")["message"].to_string();
    assert!(shown.contains("slc.toml") && shown.contains("unknown field `sourcepath`"), "{shown}");
}

#[test]
fn ignore_rules_above_the_folder_are_followed() {
    let mut editor = Editor::start(&[("out/A.sl", USER), ("../.gitignore", "out")]);
    editor.await_codes("out/A.sl", &["undefined-name"]);
    fs::create_dir_all(editor.root.join("../.git/info")).unwrap();
    editor.await_codes("out/A.sl", &[]);
    editor.write("../.gitignore", "");
    editor.await_codes("out/A.sl", &["undefined-name"]);
    editor.await_scan();
    editor.write("../.git/info/exclude", "out");
    editor.await_codes("out/A.sl", &[]);
}

#[test]
fn a_missing_folder_in_the_settings_is_shown_and_the_rest_apply() {
    let settings = "source-path = ['nope', '../lib']";
    let mut editor =
        Editor::start(&[("slc.toml", settings), ("A.sl", USER), ("../lib/B.sl", USED)]);
    let shown = editor.await_message("window/showMessage")["message"].to_string();
    assert!(shown.contains("nope, which is not a folder") && !shown.contains("default"), "{shown}");
    editor.open("A.sl");
    editor.await_codes("A.sl", &[]);
}

#[test]
fn a_loaded_file_of_another_extension_is_followed() {
    let mut editor = Editor::start(&[("A.java", USER), ("Other.sl", ""), ("A.txt", USER)]);
    for (user, used) in [("A.java", "B.java"), ("A.txt", "B.txt")] {
        editor.open(user);
        editor.await_codes(user, &["undefined-name"]);
        editor.write(used, USED);
        editor.await_codes(user, &[]);
        editor.write(used, "class B { boolean size; }");
        editor.await_codes(user, &["type-mismatch"]);
    }
}

#[test]
fn a_folder_that_a_plain_file_replaces_loses_its_errors() {
    let mut editor = Editor::start(&[("p/A.sl", USER), ("../plain", "")]);
    editor.await_codes("p/A.sl", &["undefined-name"]);
    fs::rename(editor.root.join("p"), editor.root.join("../gone")).unwrap();
    fs::rename(editor.root.join("../plain"), editor.root.join("p")).unwrap();
    editor.await_codes("p/A.sl", &[]);
}

#[test]
fn java_files_are_checked_while_there_is_no_sl_file() {
    let mut editor = Editor::start(&[("A.java", USER)]);
    editor.await_codes("A.java", &["undefined-name"]);
    editor.write("new/C.java", USER);
    editor.await_codes("new/C.java", &["undefined-name"]);
    editor.write("First.sl", "");
    editor.await_codes("A.java", &[]);
    fs::remove_file(editor.root.join("First.sl")).unwrap();
    editor.await_codes("A.java", &["undefined-name"]);
}

#[test]
fn the_command_line_and_the_settings_name_the_encoding() {
    let mut editor = Editor::launch_with(&["--encoding", "latin1"], &[]);
    fs::write(editor.root.join("A.sl"), b"class A { int caf\xe9 = true; }").unwrap();
    editor.initialize(&[""], json!({}));
    editor.await_codes("A.sl", &["type-mismatch"]);

    let mut editor = Editor::start(&[]);
    fs::write(editor.root.join("A.sl"), b"class A { int caf\xe9 = true; }").unwrap();
    editor.await_codes("A.sl", &["invalid-encoding"]);
    editor.write("slc.toml", "encoding = 'latin1'");
    editor.await_codes("A.sl", &["type-mismatch"]);
}

#[test]
fn a_jar_is_followed_wherever_it_is() {
    use crate::check::libraries::{USER, jar};
    let settings = "class-path = ['../lib/b.jar']";
    let mut editor =
        Editor::start(&[("slc.toml", settings), ("A.java", USER), ("../lib/notes", "")]);
    let shown = editor.await_message("window/showMessage")["message"].to_string();
    assert!(shown.contains("b.jar`: it does not exist"), "{shown}");
    editor.open("A.java");
    editor.await_codes("A.java", &["undefined-name"]);
    for (descriptor, codes) in [("I", &[][..]), ("Z", &["type-mismatch"])] {
        editor.write("../lib/b.jar", jar(descriptor));
        editor.await_codes("A.java", codes);
    }
}
