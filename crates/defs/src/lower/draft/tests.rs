//! A patched draft must equal a fresh one.

use slc_syntax::Dialect;

use super::*;

const PROGRAM: &str = r#"@Old package p;
import q.B;
int count = 0, sizes[4];
void reset() { count = 0; }
/** A class. */
class A extends B {
    static final int LIMIT = 1 << 4, OTHER = LIMIT + 1;
    int[] cells = {1, 2}; ;
    { cells[0] = 'x'; }
    A(ref int x) { this(); }
    A() { super(); }
    // One of two.
    int f(int x) { if (x < LIMIT) { return f(x + 1); } else return (int) 2.5; } void g() {}
    interface I {
        int ONE = 1;
        void run() throws E;
        class Deep { string s = "a}\"" + ONE; Deep() {} }
    }
    @Override public int f(long y) {
        for (Object o : [1, 2]) try { switch (y) { case 1: break; } } catch (E | F e) {} finally {}
        class L { int z; }
        return new I() { public void run() { do {} while (é); } }.hashCode();
    }
}
list all() { return [count]; }
int last;
"#;

const COMPACT: &str = r#"import module java.sql;
@Marked(1) sealed interface Shape<T extends List<? super T>> permits Dot {
    <U> @Marked U map(Function<T, U> f);
    @interface Marked { int value() default 1 >> 2; }
}
int total;
record Dot<T>(@Marked int x, List<T>... rest) implements Shape<T> {
    Dot { if (!(rest instanceof Object o) || x < 0) throw new E(); f(o); }
    static String text = """
        a } b
        """;
    Dot() { var y = 1; this(y); }
}
enum Side {
    @Marked LEFT(1) { void f() {} }, RIGHT;
    Side(int... n) {}
    int f(Object o) { return switch (o) { case Dot(var x, _) when x > 0 -> x; default -> { yield 0; } }; }
}
void main() { try (var in = open()) { run(_ -> total >>= 1, List<int[]>::size); } }
"#;

const PIECES: &[&str] = &[
    "",
    " ",
    "\n",
    "\r\n",
    "x",
    "f",
    "A",
    "1",
    ".",
    ",",
    ";",
    "=",
    "(",
    ")",
    "[",
    "]",
    "{",
    "}",
    "{}",
    "<",
    ">",
    "@",
    "\"",
    "'",
    "\"\"\"",
    "/*",
    "*/",
    "//",
    "\\u0041",
    "\\u",
    "\u{1a}",
    "“",
    "\u{a0}",
    "#",
    "int ",
    "static ",
    "class ",
    "class N {}",
    "enum ",
    "import a.B;",
    "new ",
    "if ",
    "else ",
    "return ",
    "var v = 1;",
    "x -> x",
    "<T> ",
    "int n;",
    "int f;",
    "void f() {}",
    "void h(int a) { a++; }",
    "A(int a, int b) {}",
    "{ }",
    "} void k() {",
    "case 1:",
    "sealed ",
    "@A ",
    "record R() {}",
    "Dot {}",
    "Side() {}",
    "UP, ",
    "->",
    "::",
    "_",
    "module m {}",
];

fn assert_is_fresh(draft: &Draft, before: &str) {
    let fresh = Draft::new(draft.text.clone(), draft.language);
    let sorted = |draft: &Draft| {
        let mut lowered = LoweredFile::clone(&draft.lowered);
        lowered.mentions.sort_by_key(|name| name.as_str());
        lowered
    };
    let is_equal = sorted(draft) == sorted(&fresh)
        && (&draft.tokens, &draft.counts) == (&fresh.tokens, &fresh.counts)
        && draft.is_resumable == fresh.is_resumable;
    assert!(is_equal, "from:\n{before}\nto:\n{}", draft.text);
}

#[test]
fn random_edits_give_what_a_fresh_parse_gives() {
    check_random_edits(PROGRAM, Dialect::Sl.into());
    check_random_edits(COMPACT, Dialect::Java.into());
    check_random_edits(COMPACT, Dialect::Sl.into());
    check_random_edits(PROGRAM, Language { dialect: Dialect::Sl, release: 8 });
}

fn check_random_edits(program: &str, language: Language) {
    let edits = std::env::var("SLC_EDITS").map_or(3_000, |count| count.parse().unwrap());
    let (mut random, mut patched) = (fastrand::Rng::with_seed(1), 0);
    for _ in 0..edits / 6 {
        let mut draft = Draft::new(program.into(), language);
        let mut place = random.usize(..program.len());
        // Edits stay near one another, as typing does, and the last one undoes them all.
        for step in 0..6 {
            let before = draft.text.clone();
            place = before.floor_char_boundary((place + random.usize(..12)).saturating_sub(6));
            let length = random.choice([0, 0, 0, 1, 1, 3, 12, 60]).unwrap();
            let rest = &before[before.floor_char_boundary(place + length)..];
            let text = [&before[..place], random.choice(PIECES).unwrap(), rest].concat();
            let text = if step == 5 { program.into() } else { text.into() };
            if draft.patch(&text).is_some() {
                patched += 1;
                assert_is_fresh(&draft, &before);
            } else {
                draft = Draft::new(text, language);
            }
        }
    }
    assert!(patched > edits / 20, "only {patched} edits were patched");
}

#[test]
fn everyday_edits_leave_the_other_bodies_untouched() {
    let bodies = |draft: &Draft| -> Vec<_> {
        let members = draft.lowered.classes.iter().flat_map(|class| &class.members);
        members.filter_map(|member| member.body.clone()).collect()
    };
    for (old, new) in [
        ("count = 0; }", "count = 1; }"),
        ("class L { int z; }", "cells."),
        ("// One of two.", "int added() { return 1; }"),
        ("public int f(long y)", "public long f(long y)"),
        ("+ ONE;", "+ ONE + 2;"),
        ("int last;", "int last, more;"),
        ("f(o);", "f(o, x);"),
        ("yield 0;", "yield 1;"),
        ("default 1", "default 8"),
        ("total >>= 1", "total++"),
    ] {
        let (program, dialect) = match PROGRAM.contains(old) {
            true => (PROGRAM, Dialect::Sl),
            false => (COMPACT, Dialect::Java),
        };
        let mut draft = Draft::new(program.into(), dialect.into());
        for text in [&program.replace(old, new), program] {
            let (before, text_before) = (bodies(&draft), draft.text.clone());
            assert!(draft.patch(&text.into()).is_some(), "{new}");
            assert_is_fresh(&draft, &text_before);
            let is_new = |body: &&Arc<_>| !before.iter().any(|old| Arc::ptr_eq(old, body));
            assert!(bodies(&draft).iter().filter(is_new).count() <= 2, "{new}");
        }
    }
}

#[test]
fn a_member_nests_as_deep_as_in_a_whole_parse() {
    let nested = |depth| {
        let (open, close) = ("(".repeat(depth), ")".repeat(depth));
        Arc::from(format!("class A {{ class B {{ int x = {open}1{close};\n}} }}"))
    };
    let check = move || {
        let mut draft = Draft::new(nested(990), Dialect::Java.into());
        for depth in 991..1020 {
            draft.update(&nested(depth), Dialect::Java.into());
            assert_is_fresh(&draft, "");
        }
        assert_eq!(draft.lowered.errors.len(), 1);
    };
    std::thread::Builder::new().stack_size(256 << 20).spawn(check).unwrap().join().unwrap();
}
