//! Files and folders behind symbolic links.

use std::fs;

use serde_json::json;

use super::editor::{Editor, USED, USER};

const CHANGED: &str = "class B { boolean size; }";

fn link(editor: &Editor, name: &str, target: &str) {
    _ = fs::remove_file(editor.root.join(name));
    std::os::unix::fs::symlink(target, editor.root.join(name)).unwrap();
}

#[test]
fn a_linked_file_follows_its_target_inside_or_outside_the_workspace() {
    for folder in ["", "r"] {
        let mut editor = Editor::launch(&[("r/A.sl", USER), ("o/B.sl", CHANGED)]);
        link(&editor, "r/B.sl", "../o/B.sl");
        editor.initialize(&[folder], json!({}));
        editor.await_codes("r/A.sl", &["type-mismatch"]);
        editor.await_scan();
        editor.write("o/B.sl", USED);
        editor.await_codes("r/A.sl", &[]);
        fs::remove_dir_all(editor.root.join("o")).unwrap();
        editor.await_codes("r/B.sl", &["unreadable-file"]);
        editor.write("o/B.sl", CHANGED);
        editor.await_codes("r/A.sl", &["type-mismatch"]);
    }
}

#[test]
fn a_new_link_is_followed_through_other_links() {
    let mut editor = Editor::start(&[("A.sl", USER), ("../one/B.sl", USED)]);
    editor.await_codes("A.sl", &["undefined-name"]);
    link(&editor, "../now", "one");
    link(&editor, "B.sl", "../now/B.sl");
    editor.await_codes("A.sl", &[]);
    link(&editor, "../now", "two/deep");
    editor.await_codes("B.sl", &["unreadable-file"]);
    editor.write("../two/deep/B.sl", CHANGED);
    editor.await_codes("A.sl", &["type-mismatch"]);
    link(&editor, "../now", "now");
    editor.await_codes("B.sl", &["unreadable-file"]);
}

#[test]
fn a_linked_package_is_followed_once_an_edit_names_it() {
    let class = |field| format!("package p.q; public class B {{ public {field} size; }}");
    let mut editor = Editor::launch(&[("A.sl", "class A {}"), ("../o/q/B.sl", &class("boolean"))]);
    link(&editor, "p", "../o");
    editor.initialize(&[""], json!({}));
    editor.open("A.sl");
    editor.await_scan();
    editor.replace("A.sl", &format!("import p.q.B; {USER}"));
    editor.await_codes("A.sl", &["type-mismatch"]);
    editor.write("../o/q/B.sl", class("int"));
    editor.await_codes("A.sl", &[]);
}

#[test]
fn a_rename_is_refused_if_it_would_change_a_file_under_its_other_path() {
    let rename = |folder, name| {
        let mut editor = Editor::launch(&[("r/A.sl", USER), ("o/B.sl", USED)]);
        link(&editor, "r/B.sl", "../o/B.sl");
        editor.initialize(&[folder], json!({}));
        editor.open(name);
        let mut params = editor.at(name, "size");
        params["newName"] = "fresh".into();
        let id = editor.request("textDocument/rename", params);
        editor.answer(id)
    };
    for name in ["o/B.sl", "r/A.sl"] {
        assert!(rename("", name).unwrap_err().message.contains("are one file"));
    }
    assert_eq!(rename("r", "r/A.sl").unwrap()["changes"].as_object().unwrap().len(), 2);
}
