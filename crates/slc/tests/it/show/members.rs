//! `slc show bytecode`, and `--member` on each view.

use serde_json::{Value, json};

use super::json_view;
use crate::check::Folder;

const TEXT: &str = "class A {
    int one = 1, two = Integer.MAX_VALUE;
    long late = 3;
    int f(int p) {
        try { return p > 0 ? one : 0; }
        catch (Error e) { Runnable r = () -> System.out.flush(); }
        return 2;
    }
    void g(int q) { f(two); }
    class B { void g() {} }
}";

fn view(name: &str, member: &str) -> Value {
    json_view(&Folder::with(&[("A.java", TEXT)]), &[name, "A.java", "--member", member])
}

/// The values of one key in a list, with spaces between.
fn column(list: &Value, key: &str) -> String {
    let values = list.as_array().unwrap().iter().filter_map(|it| it[key].as_str());
    values.collect::<Vec<_>>().join(" ")
}

#[test]
fn bytecode_has_offsets_lines_and_handlers() {
    let code = view("bytecode", "f");
    let methods = &code["classes"][0]["methods"];
    assert_eq!(column(methods, "name"), "f lambda$f$0");
    let jump = json!({"offset": 1, "line": 5, "opcode": "ifle", "operands": "11"});
    assert_eq!(methods[0]["instructions"][1], jump);
    let handler = json!({"start": 0, "end": 12, "target": 13, "class": "java/lang/Error"});
    assert_eq!(methods[0]["handlers"], json!([handler]));
    assert_eq!(code["lines"]["7"], "return 2;");
}

#[test]
fn the_bytecode_of_a_field_is_its_initialiser() {
    let constructor = &view("bytecode", "late")["classes"][0]["methods"][0];
    assert_eq!(column(&constructor["instructions"], "opcode"), "aload_0 ldc2_w putfield return");
}

#[test]
fn broken_code_throws_and_the_rest_is_listed() {
    let folder = Folder::with(&[("A.sl", "int f() {\n  gone();\n  return 7;\n}")]);
    let outcome = folder.run(&["show", "bytecode", "A.sl"]);
    assert_eq!(outcome.status, 1);
    assert!(
        outcome.stdout.contains("athrow") && outcome.stdout.contains("bipush 7"),
        "{}",
        outcome.stdout
    );
}

#[test]
fn a_method_that_no_class_file_holds_is_left_out() {
    let text = format!(
        "class A {{ int x; void big() {{ {} }} void small() {{}} }}",
        "x = x * x;".repeat(6_000)
    );
    let outcome = Folder::with(&[("A.sl", &text)]).run(&["show", "bytecode", "A.sl"]);
    assert!(outcome.status == 1 && outcome.stderr.contains("65,535 bytes of instructions"));
    assert!(outcome.stdout.contains("small(): 1 slot") && !outcome.stdout.contains("big(): "));
}

#[test]
fn every_view_is_narrowed() {
    assert_eq!(column(&view("links", "two")["links"], "name"), "Integer MAX_VALUE");
    let vars = view("vars", "f");
    assert_eq!(column(&vars["vars"], "name"), "p e r");
    assert_eq!(
        (column(&vars["external"], "name"), column(&vars["methods"], "name")),
        ("out".into(), "A.f".into())
    );
    assert_eq!(column(&view("frames", "g")["classes"], "name"), "A A.B");
    assert_eq!(column(&view("frames", "B.g")["classes"], "name"), "A.B");
    assert_eq!(column(&view("frames", "A")["classes"][0]["methods"], "name"), "<init>");
    assert_eq!(view("frames", "two")["classes"][0]["fields"], json!(["two"]));
    assert_eq!(column(&view("scopes", "A.g")["scopes"], "kind"), "package class method block");
    assert_eq!(column(&view("syntax", "late")["elements"], "text").replace(' ', ""), "longlate=3");
}

#[test]
fn a_narrowed_tree_keeps_its_links_true() {
    let nodes = &view("tree", "f")["nodes"];
    assert_eq!(nodes[0]["children"], json!([1]));
    let of_kind = |kind| nodes.as_array().unwrap().iter().find(|it| it["kind"] == kind).unwrap();
    assert_eq!(of_kind("local")["variable"]["declaration"], 2);
    assert_eq!(
        of_kind("field")["variable"],
        json!({"name": "A.one", "declaration": null, "symbol": "A.one:I"})
    );
}
