//! Modules, and the question before a sync.

use serde_json::{Value, json};

use super::editor::Editor;
use crate::check::libraries::jar;
use crate::check::sync::{USER, WRAPPER};

const QUESTION: &str = "window/showMessageRequest";

/// The server has asked about a Gradle project, and got `reply`.
fn asked(reply: Value) -> Editor {
    let mut editor =
        Editor::launch(&[("build.gradle", ""), ("gradlew", WRAPPER), ("src/A.java", USER)]);
    editor.write("b.jar", jar("Z"));
    editor.reply = reply;
    editor.initialize(&[""], json!({}));
    editor.open("src/A.java");
    assert_eq!(editor.await_message(QUESTION)["actions"][0]["title"], "Sync");
    editor
}

#[test]
fn opening_a_project_starts_no_process_without_a_yes() {
    for reply in [Value::Null, json!({ "title": "Not now" })] {
        let mut editor = asked(reply);
        editor.write("src/B.java", "import org.a.X; class B { int n = true; }");
        editor.await_codes("src/B.java", &["type-mismatch"]);
        editor.await_scan();
        assert!(!editor.root.join("ran").exists());
        assert!(editor.log.iter().all(|(method, _)| method != QUESTION));
    }
}

#[test]
fn a_yes_syncs_once() {
    let mut editor = asked(json!({ "title": "Sync" }));
    editor.await_codes("src/A.java", &["type-mismatch"]);
    editor.write("b.jar", jar("I"));
    editor.await_codes("src/A.java", &[]);
    editor.reply = Value::Null;
    editor.write("build.gradle", "// changed");
    editor.write("src/B.java", "import org.a.X; class B {}");
    editor.await_message(QUESTION);
    assert_eq!(std::fs::read_to_string(editor.root.join("ran")).unwrap(), "\n");
}

#[test]
fn an_edit_in_one_module_shows_in_another() {
    let settings = "[[module]]\nname = 'core'\nsources = ['core', 'target/generated']
        [[module]]\nname = 'app'\nsources = ['app']\ndependencies = ['core']";
    let mut editor = Editor::start(&[
        ("slc.toml", settings),
        (".ignore", "target/"),
        ("core/p/B.java", "package p; public class B { public int size; }"),
        ("app/A.java", USER),
        ("app/U.java", "class U { g.G g; }"),
    ]);
    editor.await_codes("app/U.java", &["undefined-name"]);
    editor.open("core/p/B.java");
    let mut params = editor.at("core/p/B.java", "size");
    params["newName"] = "length".into();
    let changes = editor.ask("textDocument/rename", params)["changes"].take();
    assert_eq!(changes.as_object().unwrap().len(), 2, "{changes}");
    editor.replace("core/p/B.java", "package p; public class B {}");
    editor.await_codes("app/A.java", &["undefined-name"]);
    editor.write("target/generated/g/G.java", "package g; public class G {}");
    editor.await_codes("app/U.java", &[]);
}

#[test]
fn sources_that_were_never_generated_get_a_message_and_no_errors() {
    let wrapper = WRAPPER
        .replace(r#"/src\"],"#, r#"/src\", \"$here/gen\"], \"generated\": [\"$here/gen\"],"#);
    let files = [
        ("build.gradle", ""),
        ("gradlew", &wrapper),
        ("src/A.java", "import g.G; class A { int n = true; }"),
    ];
    let mut editor = Editor::launch(&files);
    editor.write("b.jar", jar("I"));
    editor.reply = json!({ "title": "Sync" });
    editor.initialize(&[""], json!({}));
    let mut next = || editor.await_message("window/showMessage")["message"].to_string();
    while !next().contains("Run the build once") {}
    editor.await_codes("src/A.java", &["type-mismatch"]);
    editor.write("gen/g/Other.java", "package g; class Other {}");
    editor.await_codes("src/A.java", &["undefined-name", "type-mismatch"]);
}
