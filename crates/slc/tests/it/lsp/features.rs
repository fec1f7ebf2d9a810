//! Each request, in the protocol's terms.

use serde_json::{Value, json};

use super::editor::{Editor, each, range};

const SHAPE: &str = "/** Has an <b>area</b>, ``` [a](b) *c*. */
interface Shape {
  int area(int scale);
}";
const BOX: &str = "class Box implements Shape {
  static int made;
  int side;
  public int area(int scale) {
    int all = side * scale;
    made = all;
    return Math.abs(all);
  }
}";
const MAIN: &str = "class Main { int run(Shape shape) { return shape.area(2); } }";

fn shapes(capabilities: Value) -> Editor {
    let files = [("Shape.sl", SHAPE), ("Box.sl", BOX), ("Main.sl", MAIN)];
    let mut editor = Editor::with(&files, capabilities);
    editor.open("Main.sl");
    editor.open("Box.sl");
    editor
}

#[test]
fn hover_renders_a_comment_and_keeps_its_text() {
    let mut editor =
        shapes(json!({ "textDocument": { "hover": { "contentFormat": ["markdown"] } } }));
    let hover = editor.ask_at("hover", "Main.sl", "Shape");
    let text = hover["contents"]["value"].as_str().unwrap();
    assert!(text.starts_with("```sl\ninterface Shape\n"), "{text}");
    assert!(text.ends_with(r"Has an **area**, \`\`\` \[a\](b) \*c\*."), "{text}");
    assert_eq!(hover["range"], range(0, 21, 26));
    let plain = shapes(json!({})).ask_at("hover", "Box.sl", "all;");
    assert_eq!(
        plain["contents"],
        json!({ "kind": "plaintext", "value": "int all\nlocal, slot 2" })
    );
}

#[test]
fn navigation() {
    let mut editor = shapes(json!({}));
    let [shape, the_box, main] = ["Shape.sl", "Box.sl", "Main.sl"].map(|name| editor.uri(name));
    let declared = json!({ "uri": shape, "range": range(2, 6, 10) });
    assert_eq!(editor.ask_at("definition", "Main.sl", "area"), json!([declared]));
    let class = editor.ask_at("typeDefinition", "Main.sl", "shape.");
    assert_eq!(class, json!([{ "uri": shape, "range": range(1, 10, 15) }]));
    let overriding = editor.ask_at("implementation", "Main.sl", "area");
    assert_eq!(overriding, json!([{ "uri": the_box, "range": range(3, 13, 17) }]));
    let mut params = editor.at("Main.sl", "area");
    params["context"] = json!({ "includeDeclaration": true });
    let references = editor.ask("textDocument/references", params);
    assert_eq!(
        references,
        json!([overriding[0], { "uri": main, "range": range(0, 49, 53) }, declared])
    );
    assert_eq!(each(&editor.ask_at("documentHighlight", "Box.sl", "made"), "/kind"), json!([1, 3]));
}

#[test]
fn a_library_definition_is_a_file_that_opens() {
    let mut editor = shapes(json!({}));
    let found = editor.ask_at("definition", "Box.sl", "abs")[0].take();
    let uri = found["uri"].as_str().unwrap();
    let path = url::Url::parse(uri).unwrap().to_file_path().unwrap();
    assert!(path.metadata().unwrap().permissions().readonly());
    let text = std::fs::read_to_string(&path).unwrap();
    let line = text.lines().nth(found["range"]["start"]["line"].as_u64().unwrap() as usize);
    assert_eq!(line.unwrap().trim(), "public static int abs(int a);");

    editor.open_with(uri, &text);
    let hover = editor.ask_at("hover", uri, "PI");
    assert!(hover["contents"]["value"].to_string().contains("class field of java.lang.Math"));
    editor.await_scan();
    assert!(!editor.pushed.contains_key(uri));
}

#[test]
fn hierarchies() {
    let mut editor = shapes(json!({}));
    let shape = editor.ask_at("prepareTypeHierarchy", "Main.sl", "Shape")[0].take();
    let below = editor.ask("typeHierarchy/subtypes", json!({ "item": shape }));
    assert_eq!(each(&below, "/name"), json!(["Box"]));
    let above = editor.ask("typeHierarchy/supertypes", json!({ "item": below[0] }));
    assert_eq!(each(&above, "/name"), json!(["Object", "Shape"]));

    let area = editor.ask_at("prepareCallHierarchy", "Main.sl", "area")[0].take();
    let callers = editor.ask("callHierarchy/incomingCalls", json!({ "item": area }));
    assert_eq!(each(&callers, "/fromRanges"), json!([[range(0, 49, 53)]]));
    let callees = editor.ask("callHierarchy/outgoingCalls", json!({ "item": callers[0]["from"] }));
    assert_eq!(each(&callees, "/to"), json!([area]));
}

#[test]
fn completion_and_signature_help() {
    let information = json!({ "parameterInformation": { "labelOffsetSupport": true } });
    let capabilities = json!({ "signatureHelp": { "signatureInformation": information } });
    let mut editor = shapes(json!({ "textDocument": capabilities }));
    editor.open_with("New.sl", "void f(Box 𝒷) { 𝒷.si\n f(new DriverMana );\n}");
    let members = editor.ask_at("completion", "New.sl", "\n f(");
    assert_eq!(
        each(&members["items"], "/textEdit"),
        json!([{ "range": range(0, 20, 22), "newText": "side" }])
    );
    let classes = editor.ask_at("completion", "New.sl", " );");
    let import =
        json!([{ "range": range(0, 0, 0), "newText": "import java.sql.DriverManager;\n\n" }]);
    assert_eq!(each(&classes["items"], "/additionalTextEdits"), json!([import]));

    let help = editor.ask_at("signatureHelp", "New.sl", "new");
    assert_eq!(each(&help["signatures"], "/label"), json!(["void f(Box 𝒷)"]));
    assert_eq!(help["signatures"][0]["parameters"], json!([{ "label": [7, 13] }]));
    assert_eq!(help["activeParameter"], 0);
}

#[test]
fn completion_has_snippets_and_documentation_for_a_client_that_takes_them() {
    let text = "class A {\n  /** Adds. */ @Deprecated int zap(int a$) { return zap ; }\n  hashC }";
    for takes_snippets in [true, false] {
        let item = json!({ "completionItem": { "snippetSupport": takes_snippets } });
        let mut editor = shapes(json!({ "textDocument": { "completion": item } }));
        editor.open_with("A.java", text);
        let call = editor.ask_at("completion", "A.java", " ; }")["items"][0].take();
        let (inserted, format) =
            if takes_snippets { ("zap(${1:a\\$})$0", json!(2)) } else { ("zap", json!(null)) };
        assert_eq!(
            (&call["textEdit"]["newText"], &call["insertTextFormat"]),
            (&json!(inserted), &format)
        );
        assert_eq!((&call["tags"], &call["documentation"]), (&json!([1]), &json!(null)));

        // The user goes on typing before the editor asks.
        editor.replace("A.java", &format!("\n\n{text}"));
        let resolved = editor.ask("completionItem/resolve", call);
        assert_eq!(resolved["documentation"]["kind"], "plaintext");
        assert!(resolved["documentation"]["value"].as_str().unwrap().ends_with("Adds."));
    }
}

#[test]
fn only_a_double_colon_asks_for_completion() {
    let mut editor = shapes(json!({}));
    editor.open_with("A.java", "class A { void f() { here: /*1*/ Runnable r = this::/*2*/; } }");
    for (place, has_items) in [(" /*1*/", false), ("/*2*/", true)] {
        let mut params = editor.at("A.java", place);
        params["context"] = json!({ "triggerKind": 2, "triggerCharacter": ":" });
        let answer = editor.ask("textDocument/completion", params);
        assert_eq!(answer["items"][0]["label"] == "f", has_items, "{answer}");
        assert_eq!(answer.is_null(), !has_items);
    }
}

#[test]
fn a_lens_runs_main_in_a_client_that_has_the_command() {
    for has_command in [true, false] {
        let mut editor = Editor::launch(&[("A.java", "class A { void main() {} }")]);
        let options = json!({ "runCommand": has_command });
        let params = json!({ "capabilities": {}, "initializationOptions": options });
        let offer = editor.ask("initialize", params);
        assert_eq!(offer["capabilities"]["codeLensProvider"].is_object(), has_command);
        editor.notify("initialized", json!({}));
        editor.open("A.java");
        let lenses = editor.ask("textDocument/codeLens", editor.document("A.java"));
        let command =
            json!({ "title": "Run", "command": "slc.run", "arguments": [editor.uri("A.java")] });
        assert_eq!(lenses, json!([{ "range": range(0, 15, 19), "command": command }]));
    }
}

#[test]
fn rename_edits_files_and_moves_the_class() {
    let edits = json!({ "resourceOperations": ["rename"] });
    let mut editor = shapes(json!({ "workspace": { "workspaceEdit": edits } }));
    assert_eq!(editor.ask_at("prepareRename", "Main.sl", "Shape"), range(0, 21, 26));
    let mut params = editor.at("Main.sl", "Shape");
    params["newName"] = "Form".into();
    let changes = editor.ask("textDocument/rename", params)["documentChanges"].take();
    assert_eq!(each(&changes, "/textDocument/version"), json!([0, 0, null, null]));
    assert_eq!(each(&changes, "/edits/0/newText"), json!(["Form", "Form", "Form", null]));
    let (old, new) = (editor.uri("Shape.sl"), editor.uri("Form.sl"));
    assert_eq!(changes[3], json!({ "kind": "rename", "oldUri": old, "newUri": new }));
}

#[test]
fn rename_refuses_what_would_go_wrong() {
    let mut editor = shapes(json!({}));
    let params = |editor: &Editor, old, new: &str| {
        let mut params = editor.at("Box.sl", old);
        params["newName"] = new.into();
        params
    };
    let changes =
        editor.ask("textDocument/rename", params(&editor, "area", "size"))["changes"].take();
    assert_eq!(changes.as_object().unwrap().len(), 3);
    for (old, new, cause) in [
        ("all", "side", "conflicts"),
        ("abs", "f", "library"),
        ("Box", "Bin", "cannot rename files"),
    ] {
        let refusal = editor.refusal("textDocument/rename", params(&editor, old, new));
        assert!(refusal.message.contains(cause), "{}", refusal.message);
    }
}

#[test]
fn each_quick_fix_leaves_the_file_clean() {
    let literals = json!({ "codeActionLiteralSupport": { "codeActionKind": { "valueSet": [] } } });
    let mut editor = shapes(json!({ "textDocument": { "codeAction": literals } }));
    for (text, title) in [
        ("class N { int count; int f() { return cuont; } }", "Change to `count`"),
        ("class N { HashMap<N, N> one, two; HashMap<N, N> three; }", "Import `java.util.HashMap`"),
        ("import java.util.Map;\nclass N {}", "Remove `import java.util.Map;`"),
        ("class N implements Shape {}", "Implement `area(int)`"),
        ("class N { int n }", "Insert `;`"),
    ] {
        editor.open_with("N.sl", text);
        let mut params = editor.document("N.sl");
        (params["range"], params["context"]) =
            (range(0, 0, 0), json!({ "diagnostics": [], "only": ["quickfix"] }));
        let actions = editor.ask("textDocument/codeAction", params);
        assert_eq!(actions[0]["title"], title);
        let edit = &actions[0]["edit"]["changes"][editor.uri("N.sl")][0];
        editor.wait(|it| it.pushed.get(&it.uri("N.sl")).is_some_and(|all| *all != json!([])));
        editor.change("N.sl", json!([{ "range": edit["range"], "text": edit["newText"] }]));
        editor.await_codes("N.sl", &[]);
    }
}

#[test]
fn symbols() {
    let trees = json!({ "documentSymbol": { "hierarchicalDocumentSymbolSupport": true } });
    let mut editor = shapes(json!({ "textDocument": trees }));
    let outline = editor.ask("textDocument/documentSymbol", editor.document("Box.sl"));
    assert_eq!(each(&outline[0]["children"], "/name"), json!(["made", "side", "area"]));
    assert_eq!(each(&outline[0]["children"], "/kind"), json!([8, 8, 6]));
    let found = editor.ask("workspace/symbol", json!({ "query": "area" }));
    assert_eq!(each(&found, "/containerName"), json!(["Box", "Shape"]));
}

#[test]
fn semantic_tokens_tell_the_families_apart() {
    let mut editor = shapes(json!({}));
    let legend = editor.offer["capabilities"]["semanticTokensProvider"]["legend"].clone();
    let mut params = editor.document("Box.sl");
    let all = editor.ask("textDocument/semanticTokens/full", params.clone())["data"].take();
    params["range"] = json!({ "start": range(4, 0, 0)["start"], "end": range(5, 0, 8)["end"] });
    let data = editor.ask("textDocument/semanticTokens/range", params)["data"].take();
    let data: Vec<usize> = serde_json::from_value(data).unwrap();
    let shown = data.chunks(5).map(|token| {
        let bits = (0..8).filter(|bit| token[4] >> bit & 1 == 1);
        let modifiers: Value = bits.map(|bit| legend["tokenModifiers"][bit].clone()).collect();
        json!([token[..3], legend["tokenTypes"][token[3]], modifiers])
    });
    let expected = json!([
        [[4, 8, 3], "variable", ["declaration"]],
        [[0, 6, 4], "property", []],
        [[0, 7, 5], "parameter", []],
        [[1, 4, 4], "property", ["modification", "static"]],
    ]);
    assert_eq!(shown.collect::<Value>(), expected);
    assert_eq!(all.as_array().unwrap().len(), 14 * 5);
}

#[test]
fn inlay_hints_folds_and_selections() {
    let mut editor = shapes(json!({}));
    let mut params = editor.document("Main.sl");
    params["range"] = range(0, 0, 99);
    let hints = editor.ask("textDocument/inlayHint", params);
    assert_eq!(each(&hints, "/label"), json!(["scale:"]));
    assert_eq!(hints[0]["position"], json!({ "line": 0, "character": 54 }));

    let folds = editor.ask("textDocument/foldingRange", editor.document("Box.sl"));
    assert_eq!(folds, json!([{ "startLine": 0, "endLine": 7 }, { "startLine": 3, "endLine": 6 }]));

    let mut params = editor.at("Box.sl", "ide *");
    params["positions"] = json!([params["position"]]);
    let selection = editor.ask("textDocument/selectionRange", params)[0].take();
    assert_eq!(selection["range"], range(4, 14, 18));
    assert_eq!(selection["parent"]["range"], range(4, 14, 26));
}
