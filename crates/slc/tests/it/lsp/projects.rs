//! Folders with different settings, which are separate projects.

use serde_json::{Value, json};

use super::editor::{Editor, USED, USER, each};

const BASE: &str = "src/p/B.sl";
const FACE: &str = "src/p/I.sl";
const TEST: &str = "test/q/A.sl";

/// `test` loads its classes from `src`, and alone joins `B.f` to `I.f`.
fn sources_and_tests() -> Editor {
    let mut editor = Editor::launch(&[
        (BASE, "package p; public class B { public int x; public void f() {} }"),
        (FACE, "package p; public interface I { void f(); }"),
        ("src/p/U.sl", "package p; class U { void g(I i, B b) { i.f(); b.x++; } }"),
        ("test/slc.toml", "source-path = ['../src']"),
        (TEST, "package q; class A extends p.B implements p.I { int n = x; { f(); } }"),
    ]);
    editor.initialize(&["src", "test"], json!({}));
    editor.open(BASE);
    editor
}

/// Each file that a rename edits, with its number of edits.
fn renamed(editor: &mut Editor, name: &str, text: &str) -> Vec<(String, usize)> {
    let mut params = editor.at(name, text);
    params["newName"] = "fresh".into();
    let changes = editor.ask("textDocument/rename", params)["changes"].take();
    let count = |(uri, edits): (&String, &Value)| {
        (uri.rsplit('/').next().unwrap().to_owned(), edits.as_array().unwrap().len())
    };
    changes.as_object().unwrap().iter().map(count).collect()
}

#[test]
fn a_rename_edits_every_project() {
    let mut editor = sources_and_tests();
    let once = |names: &[&str]| Vec::from_iter(names.iter().map(|name| (name.to_string(), 1)));
    assert_eq!(renamed(&mut editor, BASE, "x;"), once(&["B.sl", "U.sl", "A.sl"]));
    assert_eq!(renamed(&mut editor, BASE, "f()"), once(&["B.sl", "I.sl", "U.sl", "A.sl"]));
    editor.close(BASE);
    editor.open(TEST);
    assert!(editor.ask_at("prepareRename", TEST, "x;").is_object());
    assert_eq!(renamed(&mut editor, TEST, "x;"), once(&["B.sl", "U.sl", "A.sl"]));
}

#[test]
fn a_conflict_in_another_project_refuses_a_rename() {
    let mut editor = sources_and_tests();
    let mut params = editor.at(BASE, "x;");
    params["newName"] = "n".into();
    let message = editor.refusal("textDocument/rename", params).message;
    assert!(message.contains("conflicts") && message.contains("A.sl"), "{message}");
}

#[test]
fn searches_cover_every_project() {
    let mut editor = sources_and_tests();
    let mut params = editor.at(BASE, "x;");
    params["context"] = json!({ "includeDeclaration": true });
    let found = editor.ask("textDocument/references", params);
    assert_eq!(each(&found, "/uri"), json!([BASE, "src/p/U.sl", TEST].map(|it| editor.uri(it))));

    let only_test = json!([editor.uri(TEST)]);
    assert_eq!(each(&editor.ask_at("implementation", BASE, "B {"), "/uri"), only_test);
    let class = editor.ask_at("prepareTypeHierarchy", BASE, "B {")[0].take();
    let subtypes = editor.ask("typeHierarchy/subtypes", json!({ "item": class }));
    assert_eq!(each(&subtypes, "/uri"), only_test);
    let method = editor.ask_at("prepareCallHierarchy", BASE, "f()")[0].take();
    let callers = editor.ask("callHierarchy/incomingCalls", json!({ "item": method }));
    assert_eq!(each(&callers, "/from/uri"), only_test);
}

#[test]
fn nested_settings_apply_whatever_is_open() {
    let mut editor = Editor::start(&[
        ("app/slc.toml", "roots = ['src', 'test']\nsource-path = ['../lib']"),
        ("app/src/B.sl", USED),
        ("app/test/A.sl", USER),
        ("app/test/Closed.sl", "class Closed { B b; int n = L.n; }"),
        ("lib/L.sl", "class L {}"),
    ]);
    let closed = editor.await_codes("app/test/Closed.sl", &["undefined-name"]);
    assert!(closed[0]["message"].as_str().unwrap().contains("`n`"), "{closed}");
    assert!(!editor.pushed.contains_key(&editor.uri("app/test/A.sl")));
    editor.open_with("lib/L.sl", "class L { static int n; }");
    editor.open("app/test/A.sl");
    editor.await_codes("app/test/Closed.sl", &[]);
    assert_eq!(renamed(&mut editor, "app/test/A.sl", "size").len(), 2);

    editor.write("app/src/B.sl", "class B { boolean size; }");
    editor.await_codes("app/test/A.sl", &["type-mismatch"]);
    editor.write("app/slc.toml", "");
    editor.await_codes("app/test/A.sl", &["undefined-name"]);
}

#[test]
fn opening_a_nested_file_shows_it_to_no_other_project() {
    let mut editor = Editor::start(&[
        ("src/A.sl", "class A { p.B b; }"),
        ("app/slc.toml", ""),
        ("app/p/B.sl", "package p; public class B {}"),
    ]);
    editor.await_codes("src/A.sl", &["undefined-name"]);
    editor.open("app/p/B.sl");
    editor.open_with("src/A.sl", "class A { p.B b; int n = true; }");
    editor.await_codes("src/A.sl", &["undefined-name", "type-mismatch"]);
}

#[test]
fn nested_projects_come_and_go() {
    let mut editor = Editor::start(&[("app/src/B.sl", USED), ("app/test/A.sl", USER)]);
    editor.await_codes("app/test/A.sl", &["undefined-name"]);
    editor.write("app/slc.toml", "roots = ['src', 'test']");
    editor.write("app/src/B.sl", "class B { boolean size; }");
    editor.await_codes("app/test/A.sl", &["type-mismatch"]);
    editor.write(".ignore", "app/");
    editor.await_codes("app/test/A.sl", &[]);
    editor.write(".ignore", "");
    editor.await_codes("app/test/A.sl", &["type-mismatch"]);
    std::fs::remove_file(editor.root.join("app/slc.toml")).unwrap();
    editor.await_codes("app/test/A.sl", &["undefined-name"]);
}
