//! Completion and signature help.

mod constructs;
mod insertion;
mod keywords;
mod ranking;

use slc_ide::{Change, TextSize};

use super::fixture::Fixture;

/// The names on offer, in order, with the overloads of one name counted once.
fn names(source: &str) -> Vec<String> {
    let at = Fixture::new(source);
    let items = at.snapshot.completions(&at.path, at.offset).unwrap().items;
    let mut seen = std::collections::HashSet::new();
    items.into_iter().map(|item| item.name).filter(|name| seen.insert(name.clone())).collect()
}

/// The active signature and its active parameter, or nothing.
fn signature_at(source: &str) -> String {
    let at = Fixture::new(source);
    let shown = at.snapshot.signature_help(&at.path, at.offset).unwrap().map(|help| {
        let active = &help.signatures[help.active];
        let bytes = active.active_parameter.map_or(0..0, |it| active.parameters[it].clone());
        format!("{} | {}", active.label, &active.label[bytes])
    });
    shown.unwrap_or_default()
}

#[track_caller]
fn assert_offers(cases: &[(&str, &str)]) {
    let wrong = cases.iter().map(|(source, expected)| (source, expected, names(source).join(" ")));
    let wrong: Vec<_> = wrong.filter(|(_, expected, found)| *expected != found).collect();
    assert!(wrong.is_empty(), "source, expected and found: {wrong:#?}");
}

#[test]
fn members_respect_access_and_static() {
    let project = |code: &str| {
        let base = "package p; public class B { public int zPublic; protected int zProtected;
            int zPackage; private int zPrivate; public static int zStatic; public class zInner {}
            public B next; }";
        format!(
            "//- p/B.sl\n{base}\n//- q/A.sl\npackage q; import p.B; class A extends B {{ {code} }}"
        )
    };
    let cases = [
        ("void f(B b) { b.z$0 }", "zPublic"),
        ("void f(A a) { a.z$0 }", "zPublic zProtected"),
        ("void f() { super.z$0 }", "zPublic zProtected zStatic"),
        ("void f() { B.$0 }", "zStatic zInner class"),
        ("void f() { p.B.z$0 }", "zStatic zInner"),
        ("void f() { A.$0 }", "zStatic zInner class this"),
        ("void f() { zP$0 }", "zPublic zProtected"),
        ("static void f() { zS$0 }", "zStatic"),
        ("static void f() { zP$0 }", ""),
        ("A(int n) { this(zP$0); }", ""),
        ("static class N { void f() { zP$0 } }", ""),
        ("class N { void f() { zPu$0 } }", "zPublic"),
        ("void f() { new B.$0 }", "zInner"),
    ];
    let sources = cases.map(|(code, expected)| (project(code), expected));
    assert_offers(&sources.each_ref().map(|(source, expected)| (source.as_str(), *expected)));
}

#[test]
fn members_in_half_typed_code() {
    for code in [
        "a.$0 }}",
        "a.$0",
        "a.$0\n int n = 1; }}",
        "a.$0\n String s = null; }}",
        "a.$0\n n = 1; }}",
        "a.next.$0\n String s; }}",
        "a.get().$0\n String s; }}",
        "a.get().$0\n return; }}",
        "this.$0\n String s; }}",
        "all[0].$0\n String s; }}",
        "((A) null).$0 }}",
        "if (a.$0) {} }}",
        "if (a.$0 }}",
        "f(a.$0, }}",
        "int n = 1 + a.$0 }}",
        "for (A each : all) each.$0 }}",
        "new A() { void g() { a.$0 } }; }}",
        "a.\n  $0\n }}",
    ] {
        let found = names(&format!(
            "class A {{ A next; A get() {{ return this; }} void f(A a, A[] all) {{ {code}"
        ));
        let has_members = ["next", "get", "f"].iter().all(|it| found.contains(&it.to_string()));
        assert!(has_members && !found.contains(&"all".to_owned()), "{code}: {found:?}");
    }
}

#[test]
fn members_of_other_types() {
    assert_offers(&[
        ("void f(int[] a) { a.le$0 }", "length"),
        ("void f(int[] a) { a.clo$0 }", "clone"),
        ("void f(Runnable r) { r.hash$0 }", "hashCode"),
        ("void f(int n) { n.$0 }", ""),
        ("void f() { missing.$0 }", ""),
        ("void f() { \"s\".tUC$0 }", "toUpperCase"),
        ("void f() { [1].isE$0 }", "isEmpty"),
        ("void f() { string.valueO$0 }", "valueOf"),
        ("void f() { class L { int zed; } new L().z$0 }", "zed"),
        ("void f(boolean c) { (c ? \"a\" : new StringBuilder()).charA$0 }", "charAt"),
    ]);
}

#[test]
fn names_in_scope() {
    assert_offers(&[
        ("void f(int zqA) { int zqB; { int zqC; } zq$0; int zqD; }", "zqB zqA"),
        ("void f() { for (int zqI = 0; ; ) { zq$0 } }", "zqI"),
        ("void f() { for (int zqI = 0; ; ) f(); zq$0 }", ""),
        ("void f() { try {} catch (Error zqE) { zq$0 } }", "zqE"),
        ("void f() { int zqA; zq$0", "zqA"),
        ("int zqA; void f() { zq$0 } int zqB; void zqF() {}", "zqA zqF"),
        ("int zqA; class A { int zqB = zq$0; }", "zqA zqB"),
        ("void f(int zqA) { new Object() { int zqB; void g() { zq$0 } }; }", "zqB zqA"),
        ("void f() { class ZqL {} Zq$0 class ZqM {} }", "ZqL"),
        ("class A { int zqField; class ZqInner {} zq$0 }", "ZqInner"),
        ("import static java.lang.Math.*; void f() { floorM$0 }", "floorMod"),
        ("import static java.lang.Math.floorDiv; void f() { floor$0 }", "floorDiv"),
        ("void f(int größe) { GRÖ$0 }", "größe"),
    ]);
    let at = Fixture::new("class A { int zq; void f(long zq) { zq$0 } }");
    let items = at.snapshot.completions(&at.path, at.offset).unwrap().items;
    assert_eq!(items.iter().map(|item| &item.detail).collect::<Vec<_>>(), ["long"]);
}

#[test]
fn keywords_fit_their_place() {
    let cases = [
        ("void f() { $0 }", "return", true),
        ("void f() { int n = $0 }", "return", false),
        ("void f() { int n = $0 }", "new", true),
        ("class A { void f() { $0 } }", "this", true),
        ("class A { static void f() { $0 } }", "this", false),
        ("class A { void f() {} $0 }", "private", true),
        ("class A { void f() {} $0 }", "while", false),
        ("class A ex$0 {}", "extends", true),
        ("class A { void f() th$0 {} }", "throws", true),
        ("$0", "import", true),
        ("void f() { str$0 }", "string", true),
        ("void f(Object o) { if (o in$0) {} }", "instanceof", true),
    ];
    for (source, keyword, is_offered) in cases {
        assert_eq!(names(source).iter().any(|name| name == keyword), is_offered, "{source}");
    }
}

#[test]
fn nothing_in_comments_literals_and_new_names() {
    assert_offers(&[
        ("void f() { // a.$0\n }", ""),
        ("void f() { /* x */ /* re$0 */ }", ""),
        ("void f() { f(\"re$0\"); }", ""),
        ("void f() { f(\"re$0\n }", ""),
        ("void f() { double d = 1.$0 }", ""),
        ("void f() { int re$0 }", ""),
        ("class St$0", ""),
        ("void f(int zq) { /* x */ // y\n zq$0 }", "zq"),
    ]);
}

#[test]
fn packages_and_imports() {
    let project =
        "//- app/core/Hub.sl\npackage app.core; public class Hub {} class Hidden {}\n//- A.sl\n";
    assert_offers(&[
        (&format!("{project}import $0"), "static module app com java javax jdk netscape org sun"),
        (&format!("{project}import app.$0\nclass A {{}}"), "core"),
        (&format!("{project}import app.core.$0;"), "Hub"),
        ("import java.util.zi$0", "zip"),
        ("import java.util.Map.$0", "Entry"),
        ("import static java.lang.Math.PI$0", "PI"),
        ("void f() { java.util.ArrayL$0 }", "ArrayList"),
        ("class A { java.util.ArrayL$0 }", "ArrayList"),
    ]);
}

#[test]
fn classes_bring_their_import() {
    let imports = |source: &str| {
        let others =
            "//- p/Zqa.sl\npackage p; public class Zqa {} class Zqb {}\n//- Zqc.sl\nclass Zqc {}";
        let at = Fixture::new(&format!("{others}\n//- q/A.sl\npackage q; {source}"));
        let items = at.snapshot.completions(&at.path, at.offset).unwrap().items.into_iter();
        let shown = items.map(|it| it.import.map_or(it.detail, |edit| edit.text.trim().to_owned()));
        shown.collect::<Vec<_>>()
    };
    assert_eq!(imports("class A { Zq$0 }"), ["import p.Zqa;"]);
    assert_eq!(imports("import p.*; class A { Zq$0 }"), ["p.Zqa"]);
    assert_eq!(imports("import p.Zqa; class A extends zq$0 {}"), ["p.Zqa"]);
    assert_eq!(imports("class A { Object o = new ArrayLi$0 }"), ["import java.util.ArrayList;"]);
    assert_eq!(imports("class A { StringBuil$0 }"), ["java.lang.StringBuilder"]);
    assert_eq!(imports("class ArrayList { ArrayLi$0 }"), ["q.ArrayList"]);
}

#[test]
fn a_long_list_is_cut_and_says_so() {
    let fields: String = (0..500).map(|number| format!("int f{number}; ")).collect();
    let ask = |typed: &str| {
        let at = Fixture::new(&format!("class A {{ {fields} void g() {{ this.{typed}$0 }} }}"));
        let found = at.snapshot.completions(&at.path, at.offset).unwrap();
        (found.items.len(), found.is_incomplete, at.text(found.replaced))
    };
    assert_eq!(ask("f"), (200, true, "f".to_owned()));
    assert_eq!(ask("f499"), (1, false, "f499".to_owned()));
}

#[test]
fn every_prefix_of_a_program_can_be_asked_about() {
    let program = "package p; import static java.lang.Math.*; int g = 1; class A extends Thread {
        int[] a = {1, 2}; A() { this(max(1, 2)); } A(int n) { for (int i : a) new A(i) {
        void f() { A.this.a.clone(); /* é */ \"s\".length(); } }; } }";
    let Fixture { mut workspace, path, .. } = Fixture::new("");
    for (end, _) in program.char_indices() {
        for text in [&program[..end], program] {
            workspace.apply([Change::set_text(&path, text)]);
            let (snapshot, offset) = (workspace.snapshot(), TextSize::of(&program[..end]));
            let found = snapshot.completions(&path, offset).unwrap();
            assert_eq!(found.replaced.end().max(offset), offset, "at {end} in {text}");
            let help = snapshot.signature_help(&path, offset).unwrap();
            assert!(
                help.is_none_or(|help| help.active < help.signatures.len()),
                "at {end} in {text}"
            );
        }
    }
}

#[test]
fn signature_help_finds_the_overload_and_argument() {
    let class = "class A { A(int n) {} static void s(int... all) {} void g() {} void g(int n) {}
        void g(String s, int[] a) {} static class B { private B(long hidden) {} }";
    let cases = [
        ("g($0);", "void g() | "),
        ("g(1$0);", "void g(int n) | int n"),
        ("g(\"a, b\", $0", "void g(string s, int[] a) | int[] a"),
        ("g(\"\", new int[] {1, 2, $0});", "void g(string s, int[] a) | int[] a"),
        ("g((1 + $0));", "void g(int n) | int n"),
        ("g(Math.abs(1), $0);", "void g(string s, int[] a) | int[] a"),
        ("g(Math.abs(1L$0));", "long abs(long a) | long a"),
        ("this.s(1, 2, $0);", "void s(int... all) | int... all"),
        ("new A($0", "A(int n) | int n"),
        ("new A.B($0);", "B(long hidden) | long hidden"),
        ("this($0);", "A(int n) | int n"),
        ("super($0);", "Object() | "),
        ("System.ou\n g(1$0);", "void g(int n) | int n"),
        ("g(1)$0;", ""),
        ("if ($0) {}", ""),
        ("g(new Object() { void h() { $0 } });", ""),
    ];
    for (code, expected) in cases {
        let source = format!("{class} A(int a, int b) {{ {code} }} }}");
        assert_eq!(signature_at(&source), expected, "{code}");
    }
}
