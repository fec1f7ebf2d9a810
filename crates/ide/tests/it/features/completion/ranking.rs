//! Which items come first, and which classes are offered at all.

use slc_ide::Change;

use super::names;
use crate::features::fixture::Fixture;

const SHAPES: &str = "//- p/Shape.java\npackage p; public interface Shape {}
//- p/Round.java\npackage p; public abstract class Round implements Shape {}
//- p/Circle.java\npackage p; public class Circle extends Round { public static class Arc {} }
//- p/Color.java\npackage p; public enum Color { RED, GREEN }
//- q/A.java\npackage q; import java.util.List; import java.util.function.*; import p.Shape; import p.Color;";

/// Asserts the first names for each piece of a class's body.
#[track_caller]
fn assert_first(members: &str, cases: &[(&str, &str)]) {
    let found = cases.iter().map(|(code, expected)| {
        let mut found = names(&format!("{SHAPES} class A {{ {members} {code} }}"));
        found.truncate(expected.split(' ').count());
        (code, expected, found.join(" "))
    });
    let wrong: Vec<_> = found.filter(|(_, expected, found)| *expected != found).collect();
    assert!(wrong.is_empty(), "code, expected and found: {wrong:#?}");
}

#[test]
fn values_of_the_expected_type_come_first() {
    let members = "void zVoid() {} Object zAny; String zText; int zInt; boolean zFlag; Error zError;
        List<Long> zLongs; List<String> zTexts; void take(int a, String b) {} void take(String a, int b) {}
        <T> void each(List<? extends T> all, Predicate<T> test) {} A(boolean b) {}";
    assert_first(
        members,
        &[
            ("void f() { int n = z$0 }", "zInt"),
            ("void f() { long n = 1 + z$0; }", "zInt"),
            ("String field = z$0", "zText"),
            ("void f(String s) { s = this.z$0 }", "zText"),
            ("void f() { List<String> l = z$0; }", "zTexts"),
            ("void f() { take(1, z$0) }", "zText"),
            ("void f() { take(\"\", z$0", "zInt"),
            ("void f() { new A(z$0) }", "zFlag"),
            ("void f() { each(zTexts, it -> z$0); }", "zFlag"),
            ("int f() { return z$0 }", "zInt"),
            ("int f() { Supplier<String> s = () -> { return z$0; }; }", "zText"),
            ("void f() { if (z$0) {} }", "zFlag"),
            ("void f() { while (true && !z$0", "zFlag"),
            ("void f() { for (; z$0; ) {} }", "zFlag"),
            ("void f() { for (String s : z$0) {} }", "zTexts"),
            ("void f() { throw z$0 }", "zError"),
            ("int f(boolean c) { return c ? 1 : (z$0); }", "zInt"),
            ("int f() { return switch (1) { default -> z$0; }; }", "zInt"),
            ("int f() { return switch (1) { default -> { yield z$0; } }; }", "zInt"),
            ("void f(long[] a) { a[z$0] }", "zInt"),
            ("int[] a = { z$0 };", "zInt"),
            ("void f() { if (z$0 == 1) {} }", "zInt"),
            ("void f(StringBuilder b) { int n = b.append(1).le$0 }", "length"),
            ("void f() { Color c = $0 }", "RED GREEN"),
            ("void f(Color c) { if (c == G$0) {} }", "GREEN"),
            ("void f() { Predicate<String> p = String::isE$0; }", "isEmpty"),
            ("void f() { Supplier<char[]> s = zText::t$0; }", "toCharArray"),
        ],
    );
}

#[test]
fn classes_suit_their_role() {
    assert_first(
        "void read() throws java.io.IOException, InterruptedException {}",
        &[
            ("void f() { Shape s = new $0 }", "Circle Shape"),
            ("void f() { List<Long> l = new A$0 }", "ArrayList"),
            ("void f() { int[] a = new $0 }", "int"),
            (
                "void f() { throw new IllegalA$0 }",
                "IllegalAccessException IllegalArgumentException",
            ),
            ("void f() { try { read(); } catch (IO$0", "IOException"),
            (
                "void f() { try { read(); } catch (java.io.IOException e) {} catch ($0) {} }",
                "InterruptedException",
            ),
            ("void f() throws InterruptedException, $0 { read(); }", "IOException"),
            ("boolean f(Shape s) { return s instanceof C$0 }", "Circle"),
            ("@Ov$0", "Override"),
            ("@SuppressWarnings($0) int n;", "value"),
            ("@java.lang.annotation.Retention(R$0) @interface B {}", "RUNTIME"),
            ("public <Zqa> List<Zq$0", "Zqa"),
        ],
    );
    let cases = [
        ("void f() { try {} catch ($0", "Boolean", "RuntimeException"),
        ("void f() throws $0 {}", "String", "Exception"),
        ("class B extends $0 {}", "String", "Thread"),
        ("class B extends $0 {}", "Runnable", "Object"),
        ("class B extends $0 {}", "B", "A"),
        ("class B implements $0 {}", "Object", "Runnable"),
        ("interface B extends $0 {}", "Object", "Shape"),
        ("@$0 int n;", "String", "Deprecated"),
        ("int m; static final int N = 1; void f() { switch (1) { case $0 } }", "m", "N"),
    ];
    for (code, absent, present) in cases {
        let found = names(&format!("{SHAPES} class A {{ {code} }}"));
        let has = |name: &str| found.iter().any(|it| it == name);
        assert!(!has(absent) && has(present), "{code}: {found:?}");
    }
}

#[test]
fn nearness_and_use_decide_among_equals() {
    assert_first(
        "",
        &[
            ("int zField; void f(int zLocal) { z$0 }", "zLocal zField"),
            ("int za, zb; void g() { zb++; zb++; } void f() { z$0 }", "zb za"),
            ("@Deprecated int za; int zb; void f() { z$0 }", "zb za"),
            ("void g(int zWidth) {} void f(int zWidth, int zHeight) { g(z$0) }", "zWidth"),
            ("int za; int zb() { return 0; } void f() { int n = z$0(); }", "zb za"),
            ("void f(int za) { int zb = z$0; }", "za zb"),
            ("void f() { NPE$0 }", "NullPointerException"),
            ("void f() { ConHaM$0 }", "ConcurrentHashMap"),
            ("void f() { outer: for (;;) { break o$0 } }", "outer"),
            ("void f() { jav$0 }", "java"),
        ],
    );
}

#[test]
fn a_class_that_the_project_imports_comes_before_its_namesakes() {
    let Fixture { mut workspace, path, offset, .. } =
        Fixture::new("//- A.java\nclass A { Timer$0 }\n//- B.java\nclass B {}");
    let mut first_after = |text: &str| {
        workspace.apply([Change::set_text(path.with_file_name("B.java"), text)]);
        workspace.snapshot().completions(&path, offset).unwrap().items.remove(0).detail
    };
    assert_eq!(first_after("class B {}"), "java.util.Timer");
    assert_eq!(first_after("import javax.swing.Timer; class B {}"), "javax.swing.Timer");
    assert_eq!(first_after("class B {}"), "java.util.Timer");
}

#[test]
fn a_class_is_found_among_very_many() {
    let classes: String = (0..3000).map(|number| format!("class Za{number} {{}} ")).collect();
    let project = |code: &str| {
        format!("//- Many.java\n{classes} class Zz {{}}\n//- A.java\nclass A {{ {code} }}")
    };
    assert_eq!(names(&project("Zz other; Z$0"))[0], "Zz");
    assert_eq!(names(&project("Za2999$0")), ["Za2999"]);
    let at = Fixture::new(&project("Z$0"));
    assert!(at.snapshot.completions(&at.path, at.offset).unwrap().is_incomplete);
}
