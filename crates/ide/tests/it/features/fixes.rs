//! Quick fixes: what each writes. `markdown/fixes.rs` tries them on every example of an error.

mod annotations;
mod creation;
mod flow;
mod habits;

use slc_ide::{Change, Fix, TextRange, TextSize};

use super::assists::errors;
use super::fixture::{Fixture, workspace_of};
use crate::markdown::fixes::with_fix;

/// The fixes in the cursor's file, or else the first, which is open.
fn fixes(at: &mut Fixture) -> Vec<Fix> {
    let source = at.snapshot.source(&at.path).unwrap().unwrap();
    at.workspace.apply([Change::open(&at.path, source.text())]);
    at.workspace.check();
    at.snapshot = at.workspace.snapshot();
    let all = TextRange::up_to(TextSize::of(source.text()));
    let fixable = at.snapshot.fixable_diagnostics(&at.path, all).unwrap();
    fixable.into_iter().flat_map(|it| it.fixes).collect()
}

/// The text of every file after the fix with this title, which must leave no error.
#[track_caller]
fn fixed(source: &str, title: &str) -> Result<String, String> {
    let mut at = Fixture::new(source);
    let all = fixes(&mut at);
    let titles: Vec<_> = all.iter().map(|it| &it.title).collect();
    let fix = all.iter().find(|it| it.title == title).ok_or(format!("only {titles:?}"))?;
    let text = |path| at.snapshot.source(path).unwrap().unwrap().text().to_owned();
    let paths = at.snapshot.files().unwrap();
    let files = with_fix(paths.iter().map(|it| (it.clone(), text(it))).collect(), fix);
    let joined = files.values().cloned().collect::<String>();
    at.workspace = workspace_of(&Vec::from_iter(files));
    at.snapshot = at.workspace.snapshot();
    match errors(&at) {
        errors if errors.is_empty() => Ok(joined),
        errors => Err(format!("{errors:?} in {joined}")),
    }
}

/// Each case is a source, the title of a fix, and some text that the result must have.
#[track_caller]
fn assert_fixes(cases: &[(&str, &str, &str)]) {
    let faults = cases.iter().filter_map(|(source, title, expected)| match fixed(source, title) {
        Ok(text) if text.contains(expected) => None,
        other => Some(format!("{source}\n  {title}: {other:?}")),
    });
    let faults: Vec<_> = faults.collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

/// Each case is a source with an error, and a word that no title of its fixes may have.
#[track_caller]
fn assert_not_offered(cases: &[(&str, &str)]) {
    for (source, word) in cases {
        let mut at = Fixture::new(source);
        assert!(!errors(&at).is_empty(), "{source}");
        assert!(fixes(&mut at).iter().all(|it| !it.title.contains(word)), "{word} in {source}");
    }
}

#[test]
fn syntax() {
    assert_fixes(&[
        ("class A { public public int n; }", "Remove `public`", "{ public int n; }"),
        ("class A { f() {} }", "Insert `void`", "void f()"),
        ("class A { B() {} }", "Change to `A`", "A() {}"),
        ("long n = 3000000000;", "Change to `3000000000L`", "L;"),
        ("int n = 09;", "Change to `9`", "= 9;"),
        ("string s = 'ab';", "Change to `\"ab\"`", "\"ab\";"),
        ("string s = “ab”;", "Change to `\"ab\"`", "\"ab\";"),
        ("string s = \"a\\d\";", "Insert `\\`", "a\\\\d"),
        ("void f() {\n  System.out.println(\"a (b));\n}", "Insert `\"`", "(\"a (b)\");"),
        ("int[] a = new int[2] {1, 2};", "Change to `[]`", "new int[] {"),
        ("enum E<T> {}", "Remove `<T>`", "enum E {}"),
        ("interface I implements Runnable {}", "Change to `extends`", "I extends"),
        ("void f(int a, b) {}", "Change to `int b`", "int a, int b"),
        ("void f() {\n  try {\n  }\n}", "Add a `finally` block", "  } finally {\n  }\n}"),
        ("void f(int[] a) { a = {1}; }", "Insert `new int[]`", "new int[] {1}"),
        (
            "void f() {\n  if (true)\n    int n = 1;\n}",
            "Put `int n = 1;` in a block",
            "(true) {\n    int n = 1;\n  }\n",
        ),
        (
            "class A {}\nimport java.util.Map;\n",
            "Move the import of `java.util.Map` to the top",
            "Map;\n\nclass A {}\n",
        ),
        (
            "//- A.java\nclass A { int a[3]; }",
            "Make `a` with `new int[3]`",
            "int[] a = new int[3];",
        ),
        ("//- A.java\nclass A { int[] a = [1]; }", "Change to `{…}`", "= {1};"),
        ("//- A.java\nclass A { Object a = [1]; }", "Change to `List.of(…)`", "List.of(1)"),
        (
            "class A {\r\n  void f() {\r\n    f(); // why\r\n\r\n  void g() {\r\n  }\r\n}\r\n",
            "Insert `}`",
            "// why\r\n  }\r\n\r\n  void g",
        ),
    ]);
}

#[test]
fn comments_among_changed_tokens_stay() {
    assert_fixes(&[
        ("int f() { int n = /* é */ f(); return 1; }", "Remove the variable `n`", "{ /* é */ f();"),
        ("int f() { int n, /* m */ m = 1; return m; }", "Remove the variable `n`", "int /* m */ m"),
        ("void f() {\n  int /* n */ n = 1;\n}", "Remove the variable `n`", "{\n  /* n */\n}"),
        (
            "int f() {\r\n\tint a = 1, // one\r\n\t\tb = System.in.read();\r\n\treturn a + b;\r\n}",
            "Catch `IOException` with `try`",
            "{\r\n\t// one\r\n\tint a, b;\r\n\ttry {",
        ),
        (
            "void f() {\n  try {} catch (Throwable t) {} // all\n  catch (Error e) { /* spare */ }\n}",
            "Remove the `catch` of `Error`",
            "(Throwable t) {} // all\n}",
        ),
        ("char c = \"ab\"[/* i */ 1];", "Change to `\"ab\".charAt(1)`", "= /* i */ \"ab\".charAt"),
    ]);
}

#[test]
fn a_string_of_one_character() {
    assert_fixes(&[("char c = \"é\";", "Change to `'é'`", "= 'é';")]);
    assert_not_offered(&[("char c = \"ab\";", "'"), ("char c = \"😀\";", "'")]);
}

#[test]
fn names() {
    assert_fixes(&[
        ("class A {} A a = A();", "Change to `new A`", "= new A();"),
        ("int n = \"\".length;", "Change to `length()`", ".length();"),
        ("int n = new int[0].length();", "Change to `length`", ".length;"),
        ("int n = \"\".size();", "Change to `length()`", ".length();"),
        ("char c = \"a\"[0];", "Change to `\"a\".charAt(0)`", "charAt(0);"),
        ("import java.utl.Map; Map<?, ?> m;", "Change to `java.util.Map`", "import java.util.Map;"),
        (
            "import java.util.*; import java.sql.*; Date d;",
            "Change to `java.sql.Date`",
            "java.sql.Date d",
        ),
        ("list<int> all;", "Change to `Integer`", "<Integer>"),
        ("void f(ref int n) { f(n); }", "Change to `ref n`", "f(ref n)"),
        ("void f() { int n = 1; int n = 2; }", "Assign to the first `n`", "; n = 2;"),
        (
            "void f() {\n  n++;\n  // Why.\n  int n = 1;\n}",
            "Move `n` up",
            "{\n  // Why.\n  int n = 1;\n  n++;\n}",
        ),
        ("void f() { int a = 1, b = 2; b++; }", "Remove the variable `a`", "int b = 2;"),
        ("int f() { int a = f(); return 1; }", "Remove the variable `a`", "{ f(); return"),
        ("void f() { int a; a = 1; }", "Rename `a` to `_a`", "int _a; _a = 1;"),
    ]);
    assert_not_offered(&[
        ("void f(string s) { s[0] = 'a'; }", "charAt"),
        ("void f() { n++; int m = 1; int n = m; }", "Move"),
    ]);
}

#[test]
fn types() {
    assert_fixes(&[
        ("long m; int n = m + 1;", "Cast to `int`", "(int) (m + 1)"),
        ("long m; int n = m + 1;", "Change the type of `n` to `long`", "long n"),
        ("Long n = 1;", "Cast to `long`", "(long) 1"),
        (
            "class A<T> { T[] all = new T[2]; }",
            "Make an array of `Object`, and cast it",
            "(T[]) new Object[2]",
        ),
        (
            "class A<T extends Number> { static T f() { return null; } }",
            "Declare `<T extends Number>` on `f`",
            "static <T extends Number> T f",
        ),
        (
            "void f() { System.out.println(null); }",
            "Cast to call `println(char[])`",
            "((char[]) null)",
        ),
        ("void f(int n) { int a[n]; }", "Make `a` with `new int[n]`", "int[] a = new int[n];"),
        ("class A { int n; } int m = A.n;", "Make `n` `static`", "static int n"),
        ("float x = 1.5;", "Change to `1.5f`", "1.5f"),
        ("void f(java.io.File file, Object o) { f(o, o); }", "Cast to `File`", "f((File) o, o)"),
        ("String s = 1;", "Convert it with `String.valueOf`", "String.valueOf(1)"),
        ("int n = \"1\";", "Convert it with `Integer.parseInt`", "Integer.parseInt(\"1\")"),
        ("void f(int n) { if (n & 1) {} }", "Change to `(n & 1) != 0`", "if ((n & 1) != 0)"),
        (
            "class A { int f() { return java.util.Set.of(1L).iterator(); } }",
            "Change the result of `f` to `Iterator<Long>`",
            "import java.util.Iterator;",
        ),
        ("void f() { return 1; }", "Change the result of `f` to `int`", "int f()"),
        ("int f() { return; }", "Change to `return 0;`", "return 0;"),
        ("void f(long[] a) { for (int n : a) {} }", "Change the type of `n` to `long`", "(long n"),
        (
            "boolean f(Object o) { return o instanceof list<Long>; }",
            "Change to `list<?>`",
            "list<?>;",
        ),
        (
            "class A { public int toString() { throw null; } }",
            "Change the result of `toString` to `string`",
            "String toString",
        ),
    ]);
    assert_not_offered(&[
        ("void f() { int n = 0; n = \"a\"; }", "Change the type"),
        ("class A { public int hashCode() { return 1L; } }", "Change the result"),
        ("int a = 1L, b;", "Change the type"),
    ]);
}

#[test]
fn modifiers_and_headers() {
    assert_fixes(&[
        (
            "class A { private int n; } int n = new A().n;",
            "Remove `private` from `n`",
            "{ int n; }",
        ),
        (
            "//- A.sl\nint n = p.B.f();\n//- p/B.sl\npackage p; public class B { @Deprecated private static int f() { return 1; } }",
            "Make `f` `public`",
            "@Deprecated public static int",
        ),
        (
            "class A { final int f() { return f(); } static int n = f(); }",
            "Make `f` `static`",
            "static final int f",
        ),
        ("class A { class B {} static B b = new B(); }", "Make `B` `static`", "static class B"),
        ("void f() { final int n = 1; n++; }", "Remove `final` from `n`", "{ int n"),
        (
            "class A { private final int n = 1; void f() { this.n = 2; } }",
            "Remove `final` from `n`",
            "private int n",
        ),
        ("class A implements Runnable { void run() {} }", "Make `run` `public`", "public void run"),
        ("class A implements Runnable {}", "Make `A` `abstract`", "abstract class A"),
        ("class A {\n  @Override\n  void f() {}\n}", "Remove `@Override`", "{\n  void f"),
        (
            "class A extends Runnable implements Cloneable { public void run() {} }",
            "Change to `implements Runnable`",
            "A implements Runnable, Cloneable",
        ),
        (
            "class A implements Cloneable, Thread {}",
            "Change to `extends Thread`",
            "A extends Thread implements Cloneable {}",
        ),
        (
            "class A implements Cloneable, Cloneable {}",
            "Remove `Cloneable`",
            "A implements Cloneable {}",
        ),
        (
            "//- B.sl\nfinal class B implements S {}\n//- S.sl\nsealed interface S {} record R() implements S {}",
            "Permit `B` in `S`",
            "S permits R, B {}",
        ),
        ("sealed class S {} class B extends S {}", "Make `B` `non-sealed`", "non-sealed class B"),
        ("//- A.java\npublic class B {}", "Rename the file to `B.java`", "public class B"),
        ("class A { int f(); }", "Add a body to `f`", "int f() {\n    throw"),
        ("interface I { void f() {} }", "Make `f` `default`", "default void"),
        (
            "Runnable r = new Runnable();",
            "Implement `Runnable` here",
            "() {\n    @Override\n    public void run() {",
        ),
        (
            "enum E { A, B { void f() {} }; abstract void f(); }",
            "Implement `f()`",
            "A {\n    @Override",
        ),
        (
            "@interface N { int value(); Class<?> c(); } @N(1) class A {}",
            "Give a value for `c`",
            "(value = 1, c = Object.class)",
        ),
        (
            "//- p/A.java\npackage p; class A { java.sql.Date d; }\n//- module-info.java\nmodule m {\n  exports p;\n}",
            "Add `requires java.sql;` to module `m`",
            "  requires java.sql;\n}",
        ),
    ]);
    assert_not_offered(&[
        ("class A { int m; int f() { return m; } static int n = f(); }", "static"),
        ("class A<T> { T t; static Object o = t; }", "static"),
        ("class A { static int n = hashCode(); }", "static"),
        ("void f() { Math.PI = 3; }", "final"),
        ("//- A.java\nclass A { p.C c; }\n//- p/B.java\npackage p; class C {}", "public"),
    ]);
}

#[test]
fn a_check_finds_only_the_fixes_that_are_cheap() {
    let mut at = Fixture::new("int count; int f() { return cuont; }");
    let found = at.snapshot.diagnostics(&at.path).unwrap();
    assert_eq!(Vec::from_iter(found[0].fixes.iter().map(|it| &it.title)), ["Change to `count`"]);
    assert_eq!(fixes(&mut at).len(), 3);
}

#[test]
fn hints() {
    let switch = "void f(int n) {\n  switch (n) {\n    case 1:\n      n++; // Up.\n    case 2:\n      n--;\n  }\n}";
    let members = "class A {\n  // Stays.\n  /** Of f. */\n  private void f() {}\n  int m;\n}";
    assert_fixes(&[
        (switch, "End the case above with `break;`", "// Up.\n      break;\n    case 2:"),
        (
            "java.util.Set<Long> all = new java.util.HashSet();",
            "Change to `java.util.HashSet<>`",
            "<>();",
        ),
        (members, "Remove `f`", "{\n  // Stays.\n  int m;\n}"),
        (
            "class A {\n  /// One.\n  /// Two.\n  private int n = 1;\n}",
            "Remove `n`",
            "class A {\n}",
        ),
    ]);
    for source in [
        "class A { private int n = \"\".length(); }",
        "class A { private int n; void f() { n = 1; } }",
        "class A { private int n, m; int f() { return m; } }",
    ] {
        assert!(fixed(source, "Remove `n`").is_err_and(|it| it.starts_with("only")), "{source}");
    }
}

#[test]
fn a_method_from_a_reference_to_it() {
    assert_fixes(&[
        (
            "//- A.java\nclass A { void f(java.util.List<String> all) { all.forEach(this::show); } }",
            "Create the method `show(String)` in `A`",
            "private void show(String string) {",
        ),
        (
            "//- A.java\nclass A { java.util.function.IntPredicate test = A::isOdd; }",
            "Create the method `isOdd(int)` in `A`",
            "private static boolean isOdd(int value) {",
        ),
    ]);
}

#[test]
fn a_first_import_stays_below_a_byte_order_mark_and_a_licence() {
    for (above, below) in [
        ("\u{FEFF}", ""),
        ("\u{FEFF}", "/** An A. */\n"),
        ("/* MIT License */\n", ""),
        ("", "/** A license. */\n"),
    ] {
        // Only an open file keeps its mark.
        let (mut at, text) =
            (Fixture::new("//- A.java\n"), format!("{above}{below}class A {{ Map<A, A> m; }}"));
        at.workspace.apply([Change::open(&at.path, text.as_str())]);
        at.snapshot = at.workspace.snapshot();
        let import = fixes(&mut at).remove(0);
        let text = with_fix([(at.path.clone(), text)].into(), &import).remove(&at.path).unwrap();
        let (before, after) = text.split_once("import java.util.Map;\n\n").unwrap();
        assert_eq!(
            (before.trim_end(), after.split("class").next()),
            (above.trim_end(), Some(below))
        );
    }
}

#[test]
fn headers_and_resources() {
    assert_fixes(&[
        ("//- A.java\nrecord A(int all[]) {}", "Put the `[]` after the type", "(int[] all)"),
        (
            "//- A.java\nrecord A(int n) { int n() { return n; } }",
            "Make `n` `public`",
            "{ public int n()",
        ),
        (
            "//- A.java\npublic record A(int n) { private A {} }",
            "Make `A` `public`",
            "{ public A {}",
        ),
        (
            "//- A.java\nclass A<T extends Runnable & Number> {}",
            "Put `Number` first",
            "Number & Runnable",
        ),
        (
            "//- A.java\nclass A<T> { class B {} static B b; }",
            "Change to `A<?>.B`",
            "static A<?>.B b;",
        ),
        (
            "//- A.java\nclass A { A() {} private A(int n) {} }",
            "Remove this constructor of `A`",
            "{ A() {} }",
        ),
        (
            "//- A.java\nimport java.util.*; interface I { List<A> f(); } class A implements I { public List f() { return null; } }",
            "Change the result of `f` to `List<A>`",
            "public List<A> f()",
        ),
        (
            "//- A.java\nclass A { void f(AutoCloseable c) throws Exception { c = null; try (c) {} } }",
            "Copy `c` to `cCopy`, and close that",
            "try (AutoCloseable cCopy = c)",
        ),
        (
            "//- A.java\nclass A { void f(Object o) { switch (o) { case A a: f(a); case String s: f(s); default: } } }",
            "End the case above with `break;`",
            "f(a); break; case",
        ),
        (
            "//- A.java\nclass A { void f(Object o) { switch (o) { case A a: default: f(o); } } }",
            "End this case with `break;`",
            "case A a: break; default",
        ),
        (
            "//- p/A.java\npackage p;\nclass A {\n}\nvoid f() {}\n",
            "Move `f` into `A`",
            "class A {\n    void f() {}\n}\n",
        ),
    ]);
}
