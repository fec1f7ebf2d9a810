//! Completion and signature help among generics, lambdas, enums, records, patterns and modules.

use super::{assert_offers, names, signature_at};
use crate::features::fixture::Fixture;

#[test]
fn members_have_their_types_as_instantiated() {
    let cases = [
        ("void f(Box<Long> b) { b.it$0 }", "Long item"),
        ("void f(Box<Long> b) { b.se$0 }", "void set(Long item) set"),
        ("void f(Box b) { b.it$0 }", "Object item"),
        ("void f(Box<Long> b) { b.ma$0 }", "<R extends Long> Box<R> map(R other) map"),
        ("class Sub extends Box<Long> { void f() { ite$0 } }", "Long item"),
        ("<B extends Box<Long> & Runnable> void f(B b) { b.it$0 }", "Long item"),
        ("void f(Box<? extends Box<Long>> b) { b.item.it$0 }", "Long item"),
        ("void f() { var zq = new Box<Long>(); zq$0 }", "Box<Long> zq"),
    ];
    let class = "class Box<T> { T item; void set(T item) {} <R extends T> Box<R> map(R other) { return null; } }";
    for (code, expected) in cases {
        let at = Fixture::new(&format!("{class} {code}"));
        let first = at.snapshot.completions(&at.path, at.offset).unwrap().items.remove(0);
        assert_eq!(format!("{} {}", first.detail, first.name), expected, "{code}");
    }
}

#[test]
fn type_variables_are_offered_where_they_may_be_used() {
    assert_offers(&[
        ("class A<Zqa> { <Zqb> void f() { Zq$0 } }", "Zqb Zqa"),
        ("class A<Zqa> { static <Zqb> void f() { Zq$0 } }", "Zqb"),
        ("class A<Zqa> { <Zqb> void f(Zq$0); }", "Zqb Zqa"),
        ("class A<Zqa> { Zq$0 }", "Zqa"),
        ("class A<Zqa> extends B<Zq$0> {}", "Zqa"),
        ("class A<Zqa> { int zqb; java.util.Map<String, zq$0> all; }", "Zqa"),
        ("void f() { class L<Zqa> implements Comparable<Zq$0> {} }", "Zqa"),
        ("record R<Zqa>(Zq$0 a) {}", "Zqa"),
        ("class Zqa {} class A<T extends @Tag Zq$0> {}", "Zqa"),
        ("class A<Zqa> extends B<@Tag(1) @p.Tag Zq$0> {}", "Zqa"),
        ("class A { <Zqa extends Enum<Zq$0\n void f() {} }", "Zqa"),
        ("class Zqa {} class A<Zq$0> {}", ""),
        ("void f(int a, int zqb) { boolean c = a < zq$0 }", "zqb"),
        ("void f(int a, int zqb) { f(a > zq$0, 1); }", "zqb"),
    ]);
}

#[test]
fn lambdas_and_method_references() {
    assert_offers(&[
        ("void f(list<String> l) { l.forEach(zq -> f(zq$0)); }", "zq"),
        ("void f(list<String> l) { l.forEach(zq -> { zq$0 }); }", "zq"),
        ("void f(list<String> l) { l.forEach(s -> s.toUpp$0); }", "toUpperCase"),
        (
            "void f(java.util.Map<Long, String> m) { m.forEach((n, s) -> s.toUpp$0, 1); }",
            "toUpperCase",
        ),
        ("void f(list<String> l) { l.forEach(zq -> {}); zq$0 }", ""),
        ("void f(list<String> l) { l.stream().map(s -> s.toUpp$0) }", "toUpperCase"),
        (
            "void f(list<String> l) { l.stream().map(s -> s.length()).forEach(n -> n.intV$0",
            "intValue",
        ),
        (
            "class A { int zqf; void zqa() {} static void zqb() {} Runnable r = A::zq$0; }",
            "zqb zqa",
        ),
        ("class A { void zqa() {} static void zqb() {} Runnable r = this::zq$0; }", "zqa"),
        ("class A { Runnable r = A::ne$0; }", "new"),
        ("class A { Object o = java.util.List.<String>copyO$0; }", "copyOf"),
        ("class A { Object o = java.util.List.<String>copyO$0(null); }", "copyOf"),
    ]);
    let after_dot = names("void f(list<String> l) { l.stream().map(s -> s.$0) }");
    assert!(after_dot.contains(&"length".to_owned()), "{after_dot:?}");
}

#[test]
fn pattern_variables_and_resources_follow_their_scopes() {
    assert_offers(&[
        ("void f(Object o) { if (o instanceof String zq) { zq$0 } }", "zq"),
        ("void f(Object o) { if (o instanceof String zq) {} else { zq$0 } }", ""),
        ("void f(Object o) { if (o instanceof String zq && zq$0) {} }", "zq"),
        ("void f(Object o) { if (o instanceof String zq || zq$0) {} }", ""),
        ("void f(Object o) { if (!(o instanceof String zq)) return; zq$0 }", "zq"),
        ("void f(Object o) { if (!(o instanceof String zq)) f(o); zq$0 }", ""),
        (
            "void f(Object o) { switch (o) { case Long zqa -> {} case String zqb when zq$0 -> {} } }",
            "zqb",
        ),
        ("void f() { try (AutoCloseable zq = null) { zq$0 } }", "zq"),
        ("void f() { try (AutoCloseable zq = null) {} finally { zq$0 } }", ""),
        ("void f(int zqa) { record L(int zqb) { void g() { zq$0 } } }", "zqb"),
        ("class A { int zqa; A(int zqb) { int n = zq$0; super(); } }", "zqb"),
    ]);
    for source in [
        "void f(Object o) { if (o instanceof String zq && $0) {} }",
        "void f(Object o) { if (o instanceof String zq) { $0",
        "void f(Object o) { if (!(o instanceof String zq)) return; $0 }",
        "void f(Object o) { switch (o) { case String zq -> $0 } }",
    ] {
        assert_eq!(names(source)[0], "zq", "{source}");
    }
}

#[test]
fn enums_records_annotations_and_modules() {
    assert_offers(&[
        ("enum E { ZQA, ZQB } void f(E e, int zqc) { switch (e) { case zq$0 } }", "ZQA ZQB"),
        ("enum E { ZQA, ZQB } int f(E e) { return switch (e) { case ZQA, ZQB$0 -> 1; }; }", "ZQB"),
        ("enum E { A } Object o = E.val$0", "values valueOf"),
        ("record R(int zq) { R { zq$0 } }", "zq"),
        ("//- R.sl\nrecord R(int zq) {}\n//- A.sl\nint f(R r) { return r.zq$0 }", "zq"),
        ("@interface Zqa {} class Zqb { @Zq$0 int n; }", "Zqa"),
        ("@interface A { int zqa(); int zqb(); } @A(zqa = 1, zq$0) class B {}", "zqb"),
        ("class B { static final String ZQ = \"\"; @SuppressWarnings(value = ZQ$0) int n; }", "ZQ"),
        ("import module java.sq$0", "sql sql.rowset"),
        ("//- module-info.sl\nmodule m { requires java.log$0 }", "logging"),
        ("//- module-info.sl\nmodule m { requires java.sql; ex$0 }", "exports"),
    ]);
}

#[test]
fn keywords_fit_their_place() {
    let cases = [
        ("void f() { $0 }", "var", true),
        ("void f() { $0 }", "yield", false),
        ("int n = switch (1) { default -> { $0 } };", "yield", true),
        ("Runnable r = () -> $0;", "return", false),
        ("Runnable r = () -> { $0 };", "return", true),
        ("void f() { switch (1) { case 1 -> $0 } }", "throw", true),
        ("class A { public $0 }", "record", true),
        ("sealed interface I p$0 {}", "permits", true),
        ("record R(int n) i$0 {}", "implements", true),
        ("record R(int n) e$0 {}", "extends", false),
        ("class A { java.util.List<? $0> all; }", "super", true),
        ("class A { java.util.List<$0> all; }", "int", false),
        ("void f(Object o) { switch (o) { case String s w$0 } }", "when", true),
    ];
    for (source, keyword, is_offered) in cases {
        assert_eq!(names(source).iter().any(|name| name == keyword), is_offered, "{source}");
    }
}

#[test]
fn signature_help() {
    let classes = "class Box<T> { Box(T item) {} void set(T item, int at) {} static <U> U id(U it) { return it; } }
        record P(int x, long y) {} @interface A { int value(); long other(); }";
    let cases = [
        ("void f(Box<Long> b) { b.set($0); }", "void set(Long item, int at) | Long item"),
        (
            "void f(Box<Object> b) { b.set(new java.util.HashMap<Long, Long>()$0); }",
            "void set(Object item, int at) | Object item",
        ),
        (
            "void f(Box<java.util.Comparator<Long>> b) { b.set((x, y) -> $0); }",
            "void set(Comparator<Long> item, int at) | Comparator<Long> item",
        ),
        ("void f(Box<Runnable> b) { b.set(() -> { $0 }, 1); }", ""),
        ("Object o = new Box<Long>($0);", "Box(Long item) | Long item"),
        ("Object o = new Box<>($0);", "Box(T item) | T item"),
        ("Object o = Box.<Long>id($0);", "<U> U id(U it) | U it"),
        ("class Sub extends Box<Long> { Sub() { super($0); } }", "Box(Long item) | Long item"),
        ("Object o = new P(1, $0);", "P(int x, long y) | long y"),
        ("enum E { B($0); E(int n) {} }", "E(int n) | int n"),
        ("boolean f(Object o) { return o instanceof P(int a, $0); }", "P(int x, long y) | long y"),
        ("@A(value = 1, other = $0) class C {}", "@A(int value, long other) | long other"),
    ];
    for (code, expected) in cases {
        assert_eq!(signature_at(&format!("{classes} {code}")), expected, "{code}");
    }
}

#[test]
fn annotations_suit_their_place() {
    let targets = ["TYPE", "FIELD", "METHOD", "PARAMETER", "CONSTRUCTOR", "LOCAL_VARIABLE"];
    let declared = targets.map(|it| {
        format!("@java.lang.annotation.Target(java.lang.annotation.ElementType.{it}) @interface Zq{} {{}}\n", &it[it.len() - 2..])
    });
    let declared = declared.concat();
    for (code, expected) in [
        ("@Zq$0 class A {}", "ZqPE"),
        ("class A { @Zq$0\n int n; }", "ZqLD"),
        ("class A { @Zq$0\n void f() {} }", "ZqOD"),
        ("class A { @Zq$0 A() {} }", "ZqOR"),
        ("class A { void f(@Zq$0 int n) {} }", "ZqER"),
        ("class A { void f() { @Zq$0 int n; } }", "ZqLE"),
        ("record A(@Zq$0 int n) {}", "ZqER ZqLD ZqOD"),
        ("class A { java.util.List<@Zq$0 String> all; }", ""),
        // The declaration is yet to be written.
        ("class A { @Zq$0 }", "ZqLD ZqOD ZqOR ZqPE"),
        ("class A { @Zq$0\n\n int n; }", "ZqLD ZqOD ZqOR ZqPE"),
    ] {
        let mut found = super::names(&format!("//- A.java\n{declared}{code}"));
        found.sort();
        assert_eq!(found.join(" "), expected, "{code}");
    }
}

#[test]
fn no_name_where_only_a_case_can_start() {
    let around = |code| format!("enum E {{ A, B }} void f(E e) {{ switch (e) {{ {code} }} }}");
    assert_offers(&[
        (&around("$0"), "case … case default"),
        (&around("case A -> {} $0"), "case case … default"),
    ]);
    assert!(super::names(&around("case A: $0")).contains(&"e".to_owned()));
}

#[test]
fn a_vague_prefix_finds_only_near_classes_and_asks_to_be_longer() {
    for (typed, is_offered) in [("z", false), ("zo", true), ("Z", true)] {
        let at = Fixture::new(&format!("void f() {{ {typed}$0 }}"));
        at.snapshot.prepare_completions();
        let found = at.snapshot.completions(&at.path, at.offset).unwrap();
        assert_eq!(found.items.iter().any(|it| it.name == "ZoneId"), is_offered, "{typed}");
        assert!(is_offered || found.is_incomplete);
    }
}
