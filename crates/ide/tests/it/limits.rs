//! Code as large as a limit is checked, and larger code gets one error, from a small stack.

use slc_ide::{Change, Code, TextSize, Utf8Path, Workspace};

use crate::project::all_diagnostics;

const NESTING: usize = 1_000;
/// The parser allows a few more levels, for the class and method around what is nested.
const PAST_NESTING: usize = NESTING + 10;
const CHAIN: usize = 20_000;
const PATH: &str = "/project/A.sl";

/// Checks each text as an edit of the one before, on a thread such as an embedder may have.
/// The result is each text's diagnostics, as `code: message`.
fn check_in_turn<const N: usize>(texts: [String; N]) -> [Vec<String>; N] {
    let run = move || {
        let mut workspace =
            Workspace::with_loader(<_>::default(), slc_ide::MemoryLoader::default());
        texts.map(|text| {
            workspace.apply([Change::set_text(PATH, &*text)]);
            workspace.check();
            ask_everything(&workspace, &text);
            let found = all_diagnostics(&workspace).into_iter();
            found.map(|it| format!("{}: {}", it.code.name(), it.message)).collect()
        })
    };
    std::thread::Builder::new().stack_size(2 << 20).spawn(run).unwrap().join().unwrap()
}

/// Asks for every view, and for editor features at the last `x`. Answers are dropped here too.
fn ask_everything(workspace: &Workspace, text: &str) {
    let (snapshot, path) = (workspace.snapshot(), Utf8Path::new(PATH));
    snapshot.trace(path).unwrap();
    snapshot.links(path).unwrap();
    snapshot.vars(path).unwrap();
    snapshot.frames(path).unwrap();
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
    let [within, past] = check_in_turn(sizes.map(program));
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
    assert_nesting_limit(|n| in_method(&format!("x = {}x{};", "(".repeat(n), ")".repeat(n))));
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

#[test]
fn supertypes() {
    for keyword in ["class", "interface"] {
        let program = |n| {
            let heirs = lines(n, |at| format!("{keyword} C{at} extends C{} {{}}", at + 1));
            format!("{heirs}{keyword} C{n} {{ int x = 1; }} class A {{ C0 c; int y = c.x; }}")
        };
        assert_limit([NESTING, NESTING + 1], "levels of supertypes", program);
    }
}

fn assert_chain_limit(code: impl Fn(usize) -> String) {
    assert_limit([CHAIN, CHAIN + 1], "more than 20000 links", |n| in_method(&code(n)));
}

#[test]
fn sums() {
    assert_chain_limit(|n| format!("x = x{};", " + x".repeat(n)));
}

#[test]
fn else_ifs() {
    assert_chain_limit(|n| format!("if (b) ;{} x++;", " else if (b) ;".repeat(n)));
}

#[test]
fn calls() {
    assert_chain_limit(|n| format!("this{};", ".f()".repeat(n)));
}

/// Constants from `K0`, which is `first`, to `K{count}`, each defined by the one before.
fn constants(count: usize, first: &str) -> Vec<String> {
    let value = |at| if at == 0 { first.to_owned() } else { format!("A.K{} + 1", at - 1) };
    (0..=count).map(|at| format!("static final int K{at} = {};\n", value(at))).collect()
}

/// Checks a chain that starts from zero, edits its start, and then makes it too long.
fn assert_constants_limit(program: impl Fn(usize, &str) -> String, last: &str) {
    let user =
        format!("class User {{ void f(int x) {{ switch (x) {{ case {last}: case {CHAIN}: }} }} }}");
    let [within, edited, past] = check_in_turn([
        program(CHAIN, "0") + &user,
        program(CHAIN, "1") + &user,
        program(CHAIN + 2, "1"),
    ]);
    assert!(matches!(&within[..], [only] if only.starts_with("duplicate")), "{within:?}");
    assert_eq!(edited, [""; 0]);
    assert_one_limit(&past, "constant");
}

#[test]
fn constants_in_order() {
    let program = |n, first: &str| format!("class A {{ {} }}", constants(n, first).concat());
    assert_constants_limit(program, &format!("A.K{CHAIN}"));
}

#[test]
fn constants_in_reverse() {
    let program = |n, first: &str| {
        format!("class A {{ {} }}", constants(n, first).into_iter().rev().collect::<String>())
    };
    assert_constants_limit(program, &format!("A.K{CHAIN}"));
}

#[test]
fn constants_across_classes() {
    let program = |n, first: &str| {
        let chain = lines(n, |at| format!("interface C{at} {{ int K = C{}.K + 1; }}", at + 1));
        format!("{chain}interface C{n} {{ int K = {first}; }}")
    };
    assert_constants_limit(program, "C0.K");
}

#[test]
fn a_long_cycle_of_constants_has_no_values() {
    let program = |first: &str| {
        let chain: String = constants(CHAIN, first).into_iter().rev().collect();
        format!("class A {{ {chain} void f(int x) {{ switch (x) {{ case K7: }} }} }}")
    };
    let [cycle, broken] = check_in_turn([program(&format!("A.K{CHAIN}")), program("0")]);
    assert!(matches!(&cycle[..], [only] if only.contains("constant")), "{cycle:?}");
    assert_eq!(broken, [""; 0]);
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
    assert_eq!(check_in_turn([program]), [[""; 0]]);
}

#[test]
fn nested_finally() {
    let in_finally = "try { if (b) return; } finally {\n".repeat(NESTING) + &"}".repeat(NESTING);
    let in_try = "try { if (b) return;\n".repeat(NESTING) + &"} finally { x++; }".repeat(NESTING);
    assert_eq!(check_in_turn([in_method(&in_finally), in_method(&in_try)]), [[""; 0]; 2]);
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
    let mut workspace = Workspace::with_loader(<_>::default(), slc_ide::MemoryLoader::default());
    for (size, code) in [(64 << 20, Code::UndefinedName), ((64 << 20) + 1, Code::Limit)] {
        let start = "class A { Missing x; } //";
        workspace
            .apply([Change::set_text(PATH, start.to_owned() + &" ".repeat(size - start.len()))]);
        workspace.check();
        assert_eq!(
            all_diagnostics(&workspace).iter().map(|it| it.code).collect::<Vec<_>>(),
            [code]
        );
    }
}
