//! The JDK's sources, the way up, and moves.

use std::io::Write;

use rawzip::{DataDescriptorOutput, ZipArchiveWriter};
use serde_json::{Value, json};

use super::editor::{Editor, each, range};

const MATH: &str = "package java.lang;
public final class Math {
    /** The <i>size</i>. */
    public static int abs(int a) { return Signs.flip(a) + broken; }
}";
const SIGNS: &str = "package java.lang; class Signs { static int flip(int a) { return -a; } }";

/// Fills the folder that the server's `JAVA_HOME` names.
fn install_jdk(editor: &Editor) {
    let mut archive = ZipArchiveWriter::new(Vec::new());
    for (name, text) in [
        ("module-info", "module java.base {}"),
        ("java/lang/Math", MATH),
        ("java/lang/Signs", SIGNS),
    ] {
        let (name, bytes) = (format!("java.base/{name}.java"), text.as_bytes());
        let (mut entry, _) = archive.new_file(&name).start().unwrap();
        entry.write_all(bytes).unwrap();
        entry.finish(DataDescriptorOutput::new(rawzip::crc32(bytes), bytes.len() as u64)).unwrap();
    }
    editor.write("../jdk/lib/src.zip", archive.finish().unwrap());
    editor.write("../jdk/release", "JAVA_VERSION=\"25\"");
    editor.write("../jdk/lib/modules", "");
    editor.write(&format!("../jdk/bin/java{}", std::env::consts::EXE_SUFFIX), "");
}

#[test]
fn a_definition_opens_the_source_of_the_installed_jdk() {
    let capabilities = json!({ "textDocument": { "hover": { "contentFormat": ["markdown"] } } });
    let mut editor = Editor::with(&[("A.java", "class A { int n = Math.abs(1); }")], capabilities);
    install_jdk(&editor);
    editor.open("A.java");
    let hover = editor.ask_at("hover", "A.java", "abs")["contents"]["value"].take();
    assert_eq!(
        hover,
        "```java\npublic static int abs(int a)\n// method of java.lang.Math\n```\n\nThe *size*."
    );
    let found = editor.ask_at("definition", "A.java", "abs")[0].take();
    assert_eq!(found["range"], range(3, 22, 25));
    let read = |found: &Value| {
        let path = url::Url::parse(found["uri"].as_str().unwrap()).unwrap().to_file_path().unwrap();
        assert!(path.metadata().unwrap().permissions().readonly());
        std::fs::read_to_string(path).unwrap()
    };
    assert_eq!(read(&found), MATH);

    let uri = found["uri"].as_str().unwrap();
    editor.open_with(uri, MATH);
    assert_eq!(read(&editor.ask_at("definition", uri, "flip")[0]), SIGNS);
    let mut params = editor.at(uri, "abs");
    params["context"] = json!({ "includeDeclaration": false });
    assert_eq!(
        each(&editor.ask("textDocument/references", params), "/uri"),
        json!([editor.uri("A.java")])
    );
    assert!(!editor.pushed.contains_key(uri));
}

#[test]
fn declaration_goes_up() {
    let text = "class A { void f() {} }\nclass B extends A { void f() { B b = this; b.f(); } }";
    let mut editor = Editor::start(&[("A.sl", text)]);
    editor.open("A.sl");
    for (at, expected) in [
        ("f() { B", range(0, 15, 16)),
        ("f();", range(0, 15, 16)),
        ("f() {}", range(0, 15, 16)),
        ("B extends", range(0, 6, 7)),
        ("B b", range(1, 6, 7)),
    ] {
        assert_eq!(
            each(&editor.ask_at("declaration", "A.sl", at), "/range"),
            json!([expected]),
            "{at}"
        );
    }
}

const MODULES: [(&str, &str); 4] = [
    (
        "slc.toml",
        "[[module]]\nname = 'core'\nsources = ['core']\n\
         [[module]]\nname = 'app'\nsources = ['app']\ndependencies = ['core']",
    ),
    ("core/p/A.java", "package p; public class A {}"),
    ("app/p/Near.java", "package p;\nclass Near extends A {}"),
    ("app/u/U.java", "package u; import p.A; class U extends A {}"),
];

#[test]
fn a_move_edits_every_module() {
    let mut editor = Editor::start(&MODULES);
    assert!(editor.offer["capabilities"]["workspace"]["fileOperations"]["willRename"].is_object());
    let mut edit_for = |from, to| {
        let files = json!([{ "oldUri": editor.uri(from), "newUri": editor.uri(to) }]);
        editor.ask("workspace/willRenameFiles", json!({ "files": files }))
    };
    assert_eq!(edit_for("notes", "attic"), Value::Null);
    let changes = edit_for("core/p", "core/q")["changes"].take();
    let texts = |name| each(&changes[editor.uri(name)], "/newText");
    assert_eq!(texts("core/p/A.java"), json!(["q"]));
    assert_eq!(texts("app/p/Near.java"), json!(["\n\nimport q.A;\n"]));
    assert_eq!(texts("app/u/U.java"), json!(["q."]));
}

#[test]
fn a_package_is_renamed_in_every_module() {
    let capabilities =
        json!({ "workspace": { "workspaceEdit": { "resourceOperations": ["rename"] } } });
    let mut editor = Editor::with(&MODULES, capabilities);
    editor.open("core/p/A.java");
    let mut params = editor.at("core/p/A.java", "p;");
    params["newName"] = "q".into();
    let changes = editor.ask("textDocument/rename", params)["documentChanges"].take();
    let [near, user, class, app, core] =
        ["app/p/Near.java", "app/u/U.java", "core/p/A.java", "app/q", "core/q"]
            .map(|it| editor.uri(it));
    assert_eq!(each(&changes, "/textDocument/uri"), json!([near, user, class, null, null]));
    assert_eq!(each(&changes, "/newUri"), json!([null, null, null, app, core]));
}
