//! Families, sizes, slots, attributes and sub-variables.

use slc_ide::views::{Var, Vars};
use slc_ide::{Change, Options, Utf8PathBuf, Workspace};

use super::Example;

const TEXT: &str = "
    long total = 2 * 3;
    void bump(ref long counter) { counter++; }
    class A {
        static char letter = 97;
        static Object made = new Object();
        short part;
        byte table[2] = {1, 2};
        int f(double real, long passed) {
            static int calls = 0;
            final int constant = 1;
            boolean flag = real > Integer.MAX_VALUE;
            int kept[4 * 8], given[3], grid[2][3];
            bump(ref passed);
            for (int each : kept) calls += (kept)[2] + kept.length + 3[kept] + kept[calls];
            int[] plain = given;
            plain[1] = grid[1][2] + grid[calls][0];
            return constant;
        }
    }
    interface I { void bare(long first, int second); }";

fn vars(files: &[(&str, &str)]) -> Vars {
    let example = Example::new(files);
    assert_eq!(example.errors(), Vec::<String>::new());
    example.snapshot().vars(&example.path).unwrap()
}

fn named<'a>(vars: &'a Vars, name: &str) -> &'a Var {
    vars.vars.iter().chain(&vars.external).find(|var| var.name == name).unwrap()
}

fn names_where(text: &str, holds: impl Fn(&Var) -> bool) -> String {
    let vars = vars(&[("A.sl", text)]).vars;
    vars.into_iter().filter(holds).map(|var| var.name).collect::<Vec<_>>().join(" ")
}

#[test]
fn each_attribute_holds_of_exactly_these() {
    let holds = |attribute: fn(&Var) -> bool| names_where(TEXT, attribute);
    assert_eq!(holds(|it| it.is_param), "counter real passed first second");
    assert_eq!(holds(|it| it.is_ref), "counter");
    assert_eq!(holds(|it| !it.is_auto), "total letter made part table calls");
    assert_eq!(holds(|it| it.is_static), "total letter made calls");
    assert_eq!(holds(|it| it.has_var_def), "total letter made calls");
    assert_eq!(holds(|it| !it.is_scalar), "table kept given grid grid[1]");
    assert_eq!(holds(|it| it.is_addr_taken), "passed given");
    assert_eq!(holds(|it| it.is_reg), "counter real constant flag each plain first second");
    assert_eq!(holds(|it| !it.is_spilled), holds(|it| it.is_reg));
    assert_eq!(holds(|it| it.reg_num.is_some()), "counter real flag each plain first second");
    assert_eq!(holds(|it| it.reg_num.is_some() && it.reg_num != it.slot), "");
}

#[test]
fn families_sizes_and_slots() {
    let vars = vars(&[("A.sl", TEXT)]);
    let describe = |name| {
        let Var { owner, family, ty, size, slot, .. } = named(&vars, name);
        format!("{owner}, {family}, {ty}, {size}, {slot:?}")
    };
    assert_eq!(describe("total"), "global, global, long, 8, None");
    assert_eq!(describe("counter"), "global.bump, parameter, long, 8, Some(0)");
    assert_eq!(describe("letter"), "A, class field, char, 2, None");
    assert_eq!(describe("table"), "A, instance field, byte[2], 2, None");
    assert_eq!(describe("passed"), "A.f, parameter, long, 8, Some(3)");
    assert_eq!(describe("calls"), "A.f, static local, int, 4, None");
    assert_eq!(describe("constant"), "A.f, local, int, 4, None");
    assert_eq!(describe("flag"), "A.f, local, boolean, 1, Some(5)");
    assert_eq!(describe("kept"), "A.f, local, int[32], 128, Some(6)");
    assert_eq!(describe("grid"), "A.f, local, int[2][3], 24, Some(8)");
    assert_eq!(describe("each"), "A.f, local, int, 4, Some(12)");
    assert_eq!(describe("plain"), "A.f, local, int[], 8, Some(9)");
    assert_eq!(describe("second"), "I.bare, parameter, int, 4, Some(3)");
    assert_eq!(vars.methods[1].signature, "f(double, long)");
    assert_eq!(vars.methods[1].formals, ["real", "passed"]);
}

#[test]
fn a_definition_gives_its_constant_and_the_library_has_none() {
    let vars = vars(&[("A.sl", TEXT)]);
    let value = |name| named(&vars, name).initial_value.as_ref().map(|it| it.literal.as_str());
    let values = ["total", "letter", "calls", "made", "table", "MAX_VALUE"].map(value);
    assert_eq!(values, [Some("6L"), Some("'a'"), Some("0"), None, None, None]);
    let library = named(&vars, "MAX_VALUE");
    assert!(library.is_static && !library.has_var_def);
}

#[test]
fn sub_variables_lie_inside_their_parents() {
    let vars = vars(&[("A.sl", TEXT)]);
    let parts =
        vars.vars.iter().filter_map(|it| Some((&*it.name, it.parent.as_deref()?, it.offset?)));
    let expected = [
        ("kept[2]", "kept", 8),
        ("kept[3]", "kept", 12),
        ("grid[1]", "grid", 12),
        ("grid[1][2]", "grid[1]", 8),
    ];
    assert_eq!(parts.collect::<Vec<_>>(), expected);
    let text = "int g[2] = {1}; int f() { return g[0]; }";
    assert_eq!(names_where(text, |it| it.is_static), "g g[0]");
    assert_eq!(names_where(text, |it| it.has_var_def), "g");
}

#[test]
fn the_address_of_an_element_is_its_sized_arrays() {
    let text = "void set(ref int x) {}
        void f(int[] plain) {
            int a[2], rows[2][2], looped[2][2], cloned[1], unused[2];
            set(ref a[1]); set(ref plain[0]);
            plain = rows[plain[0]];
            for (int[] row : looped) {}
            cloned.clone();
            unused[0] = a[0];
        }";
    assert_eq!(names_where(text, |it| it.is_addr_taken), "a a[0] a[1] rows looped cloned");
}

const FIELDS: &str = "package p; public class A { public int passed, read, given[2], indexed[2]; }";
const USER: &str = "package q; class B { void f(ref int x, p.A a) {
    f(ref a.passed, a); int[] all = a.given; x = a.read + a.indexed[1]; } }";

#[test]
fn a_fields_address_may_be_taken_by_any_file_under_its_root() {
    let folder = tempfile::tempdir().unwrap();
    let root = Utf8PathBuf::try_from(folder.path().to_owned()).unwrap();
    for (package, name, text) in [("p", "A.sl", FIELDS), ("q", "B.sl", USER)] {
        std::fs::create_dir(root.join(package)).unwrap();
        std::fs::write(root.join(package).join(name), text).unwrap();
    }
    let (mut workspace, path) = (Workspace::new(Options::default()), root.join("p").join("A.sl"));
    workspace.apply([Change::set_text(&path, FIELDS)]);
    let vars = workspace.snapshot().vars(&path).unwrap().vars;
    let taken: Vec<_> = vars.iter().map(|var| var.is_addr_taken).collect();
    assert_eq!(taken, [true, false, true, false]);
}

#[test]
fn an_element_of_another_files_field_is_a_sub_variable() {
    let vars = vars(&[("q/B.sl", USER), ("p/A.sl", FIELDS)]);
    assert_eq!(vars.vars.last().unwrap().name, "indexed[1]");
    assert_eq!(named(&vars, "indexed").size, 8);
}

#[test]
fn locals_of_initialisers_local_classes_and_dead_code() {
    let text = "class A {
        A() { this(1); }
        A(long wide) {}
        { int inObject; }
        static { int inClass; }
        void f(int captured) {
            if (false) { int dead; }
            try { f(1); } finally { int copied; }
            class L { L(int formal) { int after = captured; } }
        }
    }";
    let vars = vars(&[("A.sl", text)]);
    let slots = ["inObject", "inClass", "dead", "copied", "formal", "after"]
        .map(|name| (&*named(&vars, name).owner, named(&vars, name).slot.unwrap()));
    let expected = [
        ("A.<init>", 3),
        ("A.<clinit>", 0),
        ("A.f", 2),
        ("A.f", 2),
        ("L.<init>", 2),
        ("L.<init>", 4),
    ];
    assert_eq!(slots, expected);
}

#[test]
fn modern_variables_have_inferred_types_and_slots() {
    let example = Example::valid_java(
        "import java.util.*;
        record A(long size) {
            enum E { X(1); E(int rank) {} }
            static Comparator<String> order = (left, _) -> 0;
            void plain() { var words = List.of(\"\"); words.forEach(word -> { int inner; }); }
            void matching(Object o) { int before; if (o instanceof A(var found)) {} }
        }",
    );
    let vars = example.snapshot().vars(&example.path).unwrap().vars;
    let lines = vars
        .iter()
        .map(|it| format!("{} {} {} {} {:?}", it.name, it.owner, it.family, it.ty, it.slot));
    assert_eq!(
        lines.collect::<Vec<_>>(),
        [
            "size A instance field long None",
            "X A.E class field A.E None",
            "rank A.E.<init> parameter int Some(3)",
            "order A class field Comparator<String> None",
            "left A.<clinit> parameter String Some(0)",
            "_ A.<clinit> parameter String Some(1)",
            "words A.plain local List<String> Some(1)",
            "word A.plain parameter String Some(0)",
            "inner A.plain local int Some(1)",
            "o A.matching parameter Object Some(1)",
            "before A.matching local int Some(2)",
            "found A.matching local long Some(4)",
        ]
    );
    assert_eq!(vars[6].qualified_type, "java.util.List<java.lang.String>");
}
