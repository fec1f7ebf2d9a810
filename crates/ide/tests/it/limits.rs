//! Code as large as a limit is checked, and larger code gets one error, from a small stack.

use slc_ide::{Change, Code, MemoryLoader, Options, TextSize, Utf8Path, Workspace};

use crate::project::{Project, all_diagnostics};

const NESTING: usize = 1_000;
/// The parser allows a few more levels, for the class and method around what is nested.
const PAST_NESTING: usize = NESTING + 10;
const LINKS: usize = 50_000;
/// The longest chain of constants.
const CHAIN: usize = 20_000;
const PATH: &str = "/project/A.sl";

/// Checks each text as an edit of the one before, on a thread such as an embedder may have, and
/// calls `ask` on the first. The result is each text's diagnostics, as `code: message`.
fn check_in_turn<const N: usize>(
    texts: [String; N],
    ask: fn(&Workspace, &str),
) -> [Vec<String>; N] {
    let run = move || {
        let mut workspace = Workspace::with_loader(Options::default(), MemoryLoader::default());
        let mut ask = Some(ask);
        texts.map(|text| {
            workspace.apply([Change::set_text(PATH, &*text)]);
            workspace.check();
            if let Some(ask) = ask.take() {
                ask(&workspace, &text);
            }
            let found = all_diagnostics(&workspace).into_iter();
            found.map(|it| format!("{}: {}", it.code.name(), it.message)).collect()
        })
    };
    std::thread::Builder::new().stack_size(2 << 20).spawn(run).unwrap().join().unwrap()
}

fn ask_nothing(_: &Workspace, _: &str) {}

/// Asks for every view, and for editor features at the last `x`. Answers are dropped here too.
fn ask_everything(workspace: &Workspace, text: &str) {
    let (snapshot, path) = (workspace.snapshot(), Utf8Path::new(PATH));
    snapshot.trace(path).unwrap();
    snapshot.links(path).unwrap();
    snapshot.vars(path).unwrap();
    snapshot.frames(path).unwrap();
    snapshot.bytecode(path).unwrap();
    snapshot.tree(path).unwrap();
    snapshot.scopes(path).unwrap();
    snapshot.syntax(path).unwrap();
    snapshot.syntax_tree(path).unwrap();
    snapshot.document_symbols(path).unwrap();
    snapshot.folds(path).unwrap();
    let offset = TextSize::new(text.rfind('x').unwrap_or_default() as u32);
    snapshot.hover(path, offset).unwrap();
    snapshot.references(path, offset).unwrap();
    snapshot.selection_ranges(path, &[offset]).unwrap();
}

/// `program` is valid at the first size, and has one `limit` error with `words` at the second.
#[track_caller]
fn assert_limit(sizes: [usize; 2], words: &str, program: impl Fn(usize) -> String) {
    let [within, past] = check_in_turn(sizes.map(program), ask_everything);
    assert_eq!(within, [""; 0]);
    assert_one_limit(&past, words);
}

#[track_caller]
fn assert_one_limit(found: &[String], words: &str) {
    assert_eq!(found.len(), 1, "{:?}", &found[..found.len().min(3)]);
    assert!(found[0].starts_with(Code::Limit.name()) && found[0].contains(words), "{found:?}");
}

fn in_method(code: &str) -> String {
    format!("class A {{ int x; boolean b; A f() {{ return this; }} void g() {{\n{code}\n}} }}")
}

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|at| line(at) + "\n").collect()
}

fn assert_nesting_limit(program: impl Fn(usize) -> String) {
    assert_limit([NESTING, PAST_NESTING], "nested more than 1000", program);
}

#[test]
fn brackets() {
    assert_nesting_limit(|n| in_method(&format!("x = {}1{};", "(".repeat(n), ")".repeat(n))));
    assert_nesting_limit(|n| in_method(&format!("list l = {}x{};", "[".repeat(n), "]".repeat(n))));
}

#[test]
fn blocks() {
    assert_nesting_limit(|n| {
        in_method(&(lines(n, |at| format!("while (b) {{ int v{at} = x;")) + &"}".repeat(n)))
    });
}

#[test]
fn member_classes() {
    assert_nesting_limit(|n| lines(n, |at| format!("class C{at} {{ int x;")) + &"}".repeat(n));
}

#[test]
fn local_classes() {
    assert_nesting_limit(|n| {
        in_method(
            &(lines(n, |at| format!("class C{at} {{ void m() {{")) + "x++;" + &"}}".repeat(n)),
        )
    });
}

#[test]
fn anonymous_classes() {
    assert_nesting_limit(|n| {
        in_method(&("new Object() { void m() {\n".repeat(n) + "x++;" + &"}};".repeat(n)))
    });
}

#[test]
fn packages() {
    assert_nesting_limit(|n| format!("package p{}; class A {{ int x; }}", ".p".repeat(n)));
}

/// A chain of classes or interfaces, and a use of what its last inherits.
fn inheritance(keyword: &str, levels: usize) -> String {
    let heirs = lines(levels, |at| format!("{keyword} C{at} extends C{} {{}}", at + 1));
    format!("{heirs}{keyword} C{levels} {{ int x = 1; }} class A {{ C0 c; int y = c.x; }}")
}

#[test]
fn superclasses() {
    assert_limit([NESTING, NESTING + 1], "levels of supertypes", |n| inheritance("class", n));
}

#[test]
fn superinterfaces() {
    let past = inheritance("interface", NESTING + 1);
    let past = past
        .replace("C0 extends C1 {", "C0 extends C1 { M m();")
        .replace("int x", "class M {} int x");
    let [found] = check_in_turn([past], ask_nothing);
    assert_one_limit(&found, "levels of supertypes");
}

fn assert_chain_limit(code: impl Fn(usize) -> String) {
    assert_limit([LINKS, LINKS + 1], "more than 50000 links", |n| in_method(&code(n)));
}

#[test]
fn sums() {
    assert_chain_limit(|n| format!("x = x{};", " + x".repeat(n)));
}

#[test]
fn else_ifs() {
    assert_chain_limit(|n| format!("if (b) ;{} else x++;", " else if (b) ;".repeat(n)));
}

#[test]
fn calls() {
    assert_chain_limit(|n| format!("this{};", ".f()".repeat(n)));
}

/// Constants from `K0`, which is `first`, to `K{links}`, each defined by the one before.
fn constants(links: usize, first: &str) -> impl DoubleEndedIterator<Item = String> {
    (0..=links).map(move |at| match at {
        0 => format!("int K0 = {first};\n"),
        _ => format!("int K{at} = A.K{} + 1;\n", at - 1),
    })
}

/// Code that has one error unless `name` is the constant `value`.
fn expect_value(name: &str, value: usize) -> String {
    format!("class User {{ byte x = ({name} - {value}) * 1000; }}")
}

fn interface_of(constants: impl Iterator<Item = String>) -> String {
    format!(
        "interface A {{ {} }} {}",
        constants.collect::<String>(),
        expect_value(&format!("A.K{CHAIN}"), CHAIN)
    )
}

#[track_caller]
fn assert_wrong_value(found: &[String]) {
    assert!(matches!(found, [only] if only.contains("`byte`")), "{found:?}");
}

#[test]
fn constants_in_order() {
    let chain: String = constants(CHAIN + 5, "0").collect();
    let text =
        format!("interface A {{ {chain} }} {}", expect_value(&format!("A.K{}", CHAIN + 5), 0));
    let [found] = check_in_turn([text], ask_nothing);
    assert_one_limit(&found, "chain of more than 20,000");
}

#[test]
fn constants_in_reverse_and_as_one_cycle() {
    let texts =
        ["0", &format!("A.K{CHAIN}")].map(|first| interface_of(constants(CHAIN, first).rev()));
    let [chain, cycle] = check_in_turn(texts, ask_nothing);
    assert_eq!(chain, [""; 0]);
    assert_wrong_value(&cycle);
}

#[test]
fn constants_across_classes_and_after_an_edit() {
    let chain = lines(CHAIN, |at| format!("interface C{at} {{ int K = C{}.K + 1; }}", at + 1));
    let texts = [1, 0].map(|first| {
        format!("{} {chain} interface C{CHAIN} {{ int K = {first}; }}", expect_value("C0.K", CHAIN))
    });
    let [before, after] = check_in_turn(texts, ask_nothing);
    assert_wrong_value(&before);
    assert_eq!(after, [""; 0]);
}

#[test]
fn diamonds() {
    let levels = lines(100, |at| {
        let sides =
            format!("interface L{at} extends T{at} {{}} interface R{at} extends T{at} {{}}");
        format!("{sides} interface T{} extends L{at}, R{at} {{}}", at + 1)
    });
    let program = format!(
        "interface T0 {{ int x = 1; void m(); class M {{}} }} {levels}
         class A implements T100 {{ M k; public void m() {{ T0 top = b ? (L99) this : (R99) this; }}
         boolean b = x > 0; }}"
    );
    assert_eq!(check_in_turn([program], ask_everything), [[""; 0]]);
}

#[test]
fn nested_finally() {
    let in_finally = "try { if (b) return; } finally {\n".repeat(NESTING) + &"}".repeat(NESTING);
    let in_try = "try { if (b) return;\n".repeat(NESTING) + &"} finally { x++; }".repeat(NESTING);
    assert_eq!(check_in_turn([in_method(&(in_finally + &in_try))], ask_everything), [[""; 0]]);
}

#[test]
fn doubling_strings() {
    let doublings = |n| {
        let chain = lines(n, |at| format!("final string s{} = s{at} + s{at};", at + 1));
        format!("final string s0 = \"x\"; {chain}")
    };
    assert_limit([15, 100], "65,535 bytes", |n| in_method(&doublings(n)));
    assert_limit([15, 100], "65,535 bytes", |n| format!("class A {{ {} }}", doublings(n)));
}

#[test]
fn file_size() {
    let start = "class A { Missing x; } //";
    let texts =
        [64 << 20, (64 << 20) + 1].map(|size| start.to_owned() + &" ".repeat(size - start.len()));
    let [within, past] = check_in_turn(texts, ask_nothing);
    assert_eq!(within, ["undefined-name: cannot find class `Missing`"]);
    assert_one_limit(&past, "64 MiB");
}

#[test]
fn many_overloads_and_imports_mean_what_a_few_do() {
    let each = |line: &str| lines(100, |at| line.replace('#', &at.to_string()));
    let text = format!(
        "package p; import java.util.*; {} class O {{ {} }} interface I {{ {} }}
         class A implements I {{ Map map; {} }}",
        each("import p.O.C#; import static p.O.k#;"),
        each("static class C# {} static C# k#;"),
        each("C# m(C# c);"),
        each("@Override public C# m(C# c) { return m(k#); }"),
    );
    let unimplemented = text.replace("C7 m(C7 c);", "C7 m(C7 c); void m(O o);");
    let [valid, missing] = check_in_turn([text, unimplemented], ask_nothing);
    assert_eq!(valid, [""; 0]);
    assert!(matches!(&missing[..], [only] if only.ends_with("implement `m(O)`")), "{missing:?}");
}

#[test]
fn the_nearest_of_many_similar_names_is_suggested() {
    let text = in_method(&(lines(900, |at| format!("int value{at};")) + "x = valeu876;"));
    let project = Project::new(&[("A.sl", text)]);
    let help: Vec<_> = all_diagnostics(&project.workspace).into_iter().map(|it| it.help).collect();
    assert_eq!(help, [Some("did you mean `value876`?".to_owned())]);
}
