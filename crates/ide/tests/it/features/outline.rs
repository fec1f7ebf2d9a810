//! The features that describe a whole file, and the search for symbols.

use slc_ide::{Change, DocumentSymbol, FoldKind, SymbolKind, TextRange, Usage};

use super::fixture::Fixture;

fn tree(symbols: &[DocumentSymbol]) -> String {
    let one = |it: &DocumentSymbol| match &it.children[..] {
        [] => it.symbol.name.clone(),
        children => format!("{}({})", it.symbol.name, tree(children)),
    };
    symbols.iter().map(one).collect::<Vec<_>>().join(" ")
}

#[test]
fn document_symbols_nest_in_source_order() {
    let at = Fixture::new(
        "int first;
         class A { int a, b; class B { B() {} } static {} void f() { class L { int c, d; } }
                   Runnable r = new Runnable() { public void run() {} }; }
         void last() {}",
    );
    assert_eq!(
        tree(&at.snapshot.document_symbols(&at.path).unwrap()),
        "first A(a b B(B) <initializer> f(L(c d)) r(<anonymous Runnable>(run))) last"
    );
}

#[test]
fn workspace_symbols_are_ranked_capped_and_current() {
    let mut at = Fixture::new(
        "//- A.sl\nclass Resize { int size; void sizeOf(int sizeLocal) {} class Size {} }
         //- B.sl\nvoid stabilize() {} int other;",
    );
    let search = |snapshot: &slc_ide::Snapshot, query, limit| {
        let found = snapshot.workspace_symbols(query, limit).unwrap();
        found.into_iter().map(|symbol| symbol.name).collect::<Vec<_>>()
    };
    assert_eq!(search(&at.snapshot, "size", 9), ["size", "Size", "sizeOf", "Resize", "stabilize"]);
    assert_eq!(search(&at.snapshot, "Size", 2), ["Size", "size"]);
    assert_eq!(search(&at.snapshot, "", 100).len(), 6);
    at.workspace.apply([Change::set_text(&at.path, "class Sized {}")]);
    assert_eq!(search(&at.workspace.snapshot(), "size", 9), ["Sized", "stabilize"]);
}

#[test]
fn semantic_tokens_tell_the_families_apart() {
    let at = Fixture::new(
        "int g; class A { int i; static final int C = 1;
         void f(int p) { int l = 0; static int s = 0; [|l = g + i + C + p + s + new A().i + Math.abs(missing)|]; } }",
    );
    let found = at.snapshot.semantic_tokens(&at.path, Some(at.marked[0].range)).unwrap();
    use SymbolKind::*;
    assert_eq!(
        found.iter().map(|token| token.kind).collect::<Vec<_>>()[..9],
        [
            Local,
            Global,
            InstanceField,
            ClassField,
            Parameter,
            StaticLocal,
            Class,
            InstanceField,
            Class
        ]
    );
    assert_eq!((found[0].usage, found[1].usage), (Usage::Write, Usage::Read));
    assert!(found[3].is_static && found[3].is_readonly && !found[3].is_library);
    assert!(found[8].is_library && !found[8].is_readonly);
    assert!(found.iter().all(|token| at.text(token.range) != "missing"));
}

#[test]
fn inlay_hints_name_arguments_and_fold_constants() {
    let at = Fixture::new(
        "final int K = 2 * 3, PLAIN = -1;
         void draw(int width, int height, Object... rest) {}
         void setSize(int size) {}
         void f(int height) { int buf[K + 1]; draw(1, height, 2, 3); setSize(4); }",
    );
    let mut text = at.snapshot.source(&at.path).unwrap().unwrap().text().to_owned();
    for hint in at.snapshot.inlay_hints(&at.path, None).unwrap().iter().rev() {
        text.insert_str(hint.offset.into(), &format!("<{}>", hint.label));
    }
    let lines: Vec<_> = text.lines().map(str::trim).collect();
    assert_eq!(lines[0], "final int K = 2 * 3<= 6>, PLAIN = -1;");
    assert_eq!(
        lines[3],
        "void f(int height) { int buf[K + 1<= 7>]; draw(<width:>1, height, <...rest:>2, 3); setSize(4); }"
    );
    let first_line = Some(TextRange::up_to(30.into()));
    assert_eq!(at.snapshot.inlay_hints(&at.path, first_line).unwrap().len(), 1);
}

#[test]
fn inlay_hints_show_inferred_types() {
    let cases = [
        ("var n = 1L;", "n: long"),
        ("var copy = new ArrayList<>(all);", "copy: ArrayList<String>"),
        ("var shown = new ArrayList<String>(); var cast = (Object) all; String plain;", ""),
        ("for (var each : all) {}", "each: String"),
        ("var first = some.get(0);", "first: Number"),
        ("some.forEach(it -> {}); all.forEach((String written) -> {});", "it: Number"),
        ("all.stream().map(s -> s.length()).reduce((var a, var _) -> a);", "s: String, a: Integer"),
        ("if (some instanceof Object o && o instanceof P(var x)) {}", "x: int"),
        ("var unknown = missing(); all.forEach(s -> s.", "s: String"),
    ];
    for (code, expected) in cases {
        let at = Fixture::new(&format!(
            "//- A.java\nimport java.util.*; record P(int x) {{}}
            class A {{ void f(List<String> all, List<? extends Number> some) {{ {code} }} }}"
        ));
        let hints = at.snapshot.inlay_hints(&at.path, None).unwrap().into_iter();
        let shown = hints.filter(|it| it.kind == slc_ide::InlayHintKind::Type).map(|hint| {
            let before = at.text(TextRange::up_to(hint.offset));
            format!("{}{}", before.rsplit([' ', '(']).next().unwrap(), hint.label)
        });
        assert_eq!(shown.collect::<Vec<_>>().join(", "), expected, "{code}");
    }
}

#[test]
fn the_main_method_is_the_one_that_would_start() {
    let sources = [
        "void [|main|]() {} class A { public static void main(String[] a) {} }",
        "//- B.java\nclass A { void main() {} } class B { void main() {} void [|main|](String... a) {} }",
        "//- A.java\nvoid [|main|]() { broken(",
        "class A { private static void main(String[] a) {} void main(int n) {} }",
        "class A { A(int n) {} void main() {} } abstract class B { void main() {} }",
        "class A { static int main(String[] a) { return 0; } }",
    ];
    super::fixture::assert_marked(&sources, |at| {
        at.snapshot.main_method(&at.path).unwrap().into_iter().collect()
    });
}

#[test]
fn the_editor_and_the_build_agree_on_what_can_start() {
    use slc_ide::{BuildOptions, Change, MemoryLoader, Options, Release, Workspace};

    for (text, first_release) in [
        ("class A { public static void main(String... a) {} }", 8),
        ("interface A { static void main(String[] a) {} }", 8),
        ("void main() {}", 8),
        ("private void main(string[] a) {}", 8),
        ("class A { static void main(String[] a) {} }", 25),
        ("class A { public static void main() {} }", 25),
        ("class A { static class B { void main() {} } }", 25),
        ("class A { class B { void main() {} } }", u8::MAX),
        ("class A { private A() {} void main() {} }", u8::MAX),
        ("enum A { ONE; void main() {} }", u8::MAX),
        ("void main(ref string[] a) {}", u8::MAX),
        ("int main() { return 0; }", u8::MAX),
    ] {
        for release in [21, 25] {
            let mut options =
                Options { build: Some(BuildOptions::default()), ..Options::default() };
            options.config.library.release = Release::new(release).unwrap();
            let mut workspace = Workspace::with_loader(options, MemoryLoader::default());
            let path = "/app/A.sl".into();
            workspace.apply([Change::set_text("/app/A.sl", text)]);
            workspace.check();
            let in_editor = workspace.snapshot().main_method(path).unwrap().is_some();
            let in_build = workspace.build().unwrap().main_class_of(path).is_some();
            assert_eq!([in_editor, in_build], [release >= first_release; 2], "{release}: {text}");
        }
    }
}

#[test]
fn folds_span_several_lines() {
    let at = Fixture::new(
        "// one\n// two\n\n// alone\nimport java.io.*;\nimport java.util.*;\n/* a\n b */
class A {\n void f() {} // after\n // whole\n list l = [\n\"{\"];\n}\nclass Unclosed {\n",
    );
    let folds = at.snapshot.folds(&at.path).unwrap();
    let found: Vec<_> = folds.iter().map(|fold| (fold.kind, at.text(fold.range))).collect();
    let expected = [
        (FoldKind::Comment, "// one\n// two"),
        (FoldKind::Imports, "import java.io.*;\nimport java.util.*;"),
        (FoldKind::Comment, "/* a\n b */"),
        (FoldKind::Block, "{\n void f() {} // after\n // whole\n list l = [\n\"{\"];\n}"),
        (FoldKind::Block, "[\n\"{\"]"),
    ];
    assert_eq!(found, expected.map(|(kind, text)| (kind, text.to_owned())));
}

#[test]
fn a_selection_grows_through_the_syntax() {
    let grow = |source| {
        let at = Fixture::new(source);
        let ranges = at.snapshot.selection_ranges(&at.path, &[at.offset]).unwrap().remove(0);
        ranges.into_iter().map(|range| at.text(range)).collect::<Vec<_>>()
    };
    assert_eq!(
        grow("int f(int n) { return 1 + n$0*2; }\n")[..5],
        ["n", "n*2", "1 + n*2", "return 1 + n*2;", "{ return 1 + n*2; }"]
    );
    assert_eq!(grow("class A { /* $0c */ }"), ["/* c */", "{ /* c */ }", "class A { /* c */ }"]);
    assert_eq!(grow("$0"), [""]);
}
