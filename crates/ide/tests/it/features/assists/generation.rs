//! Constructors, accessors, the methods of `Object`, and cases.

use slc_ide::TextRange;

use super::{Fixture, assisted};

/// Each case is a source, some words of a title, and what the result or the refusal must say.
#[track_caller]
fn assert_generated(cases: &[(&str, &str, Result<&str, &str>)]) {
    for &(source, words, expected) in cases {
        match (assisted(source, "source.generate", words), expected) {
            (Ok(text), Ok(part)) | (Err(text), Err(part)) => assert!(text.contains(part), "{text}"),
            (found, _) => panic!("{found:?} for {source}"),
        }
    }
}

#[test]
fn a_constructor() {
    assert_generated(&[
        (
            "public class $0A {\n  int x;\n  int y = 1;\n  static int z;\n\n  void f() {}\n}",
            "`A(int)`",
            Ok("  static int z;\n\n  public A(int x) {\n    this.x = x;\n  }\n\n  void f"),
        ),
        (
            "class $0A {\n\tint x; int y;\n\tvoid f() {}\n}",
            "`A(int, int)`",
            Ok("y;\n\n\tA(int x, int y) {\n\t\tthis"),
        ),
        ("class A { final long id; [|int x;|] int y; }", "`A(long, int)`", Ok("this.id = id;")),
        (
            "class B<T> { B(T x) throws Exception {} } class $0A extends B<Long> { int x; }",
            "`A(Long, int)`",
            Ok("A(Long x, int x2) throws Exception {\n        super(x);\n        this.x = x2;"),
        ),
        (
            "//- A.sl\nclass $0A { int x; }\n//- B.sl\nObject a = new A();",
            "`A(int)`",
            Ok("A() {\n    }\n\n    A(int x)"),
        ),
        ("class $0A { int x; } class B extends A {}", "`A(int)`", Ok("A() {")),
        (
            "class $0A { int x; java.util.function.Supplier<A> s = A::new; }",
            "`A(int)`",
            Ok("A() {"),
        ),
        ("enum $0E { X; int n; }", "`E(int)`", Ok("E() {")),
        ("class $0A { int x; A(int n) {} }", "`A(int)`", Err("already has it")),
        ("class $0A { int x; A(long n) {} }", "`A(int)`", Err("calls of `A(long)` could")),
        ("class $0A { Absent x; }", "`A(?)`", Err("unknown")),
    ]);
    for source in [
        "class $0A { int x; A a; }",
        "class $0A { int x; static A a = new A(1); }",
        "enum $0A { X(1), Y(2); int x; }",
    ] {
        assert!(!assisted(source, "source", "constructor").unwrap().contains("A()"), "{source}");
    }
}

#[test]
fn accessors() {
    assert_generated(&[
        (
            "class A {\n\tboolean is$0Open;\n\tint n;\n}",
            "`isOpen` and `setOpen`",
            Ok(
                "\tpublic boolean isOpen() {\n\t\treturn isOpen;\n\t}\n\n\tpublic void setOpen(boolean isOpen) {\n\t\tthis.isOpen = isOpen;\n\t}\n}",
            ),
        ),
        (
            "class $0A { final int xAxis = 0; int n; int getN() { return n; } }",
            "`getxAxis` and `setN`",
            Ok("setN(int n)"),
        ),
        (
            "interface I { long getId(); } abstract class $0A implements I { long id; }",
            "`getId` and",
            Ok("public long getId"),
        ),
        (
            "class $0A extends Thread { int priority; }",
            "`getPriority` and",
            Err("would replace `getPriority()` in `Thread`"),
        ),
        (
            "class $0A { int n; } class B extends A { int getN() { return 1; } }",
            "`getN` and",
            Err("of `B` would override it"),
        ),
        (
            "class O { int getN() { return 1; } class $0A { int n = getN(); } }",
            "`getN` and",
            Err("would hide"),
        ),
        ("class $0A { boolean open, isOpen; }", "getters and", Err("would both have `isOpen`")),
    ]);
}

#[test]
fn equality() {
    let text = assisted(
        "class $0A<T> {\n  T other;\n  double x;\n  int[][] grid;\n  transient int seen;\n}",
        "source",
        "`equals`",
    );
    let expected = "
  @Override
  public boolean equals(Object object) {
    if (this == object) {
      return true;
    }
    if (object == null || getClass() != object.getClass()) {
      return false;
    }
    A<?> other2 = (A<?>) object;
    return Objects.equals(other, other2.other)
        && Double.compare(x, other2.x) == 0
        && Arrays.deepEquals(grid, other2.grid);
  }

  @Override
  public int hashCode() {
    return Objects.hash(other, x, Arrays.deepHashCode(grid));
  }
}";
    assert_eq!(text.unwrap().split_once("seen;\n").unwrap().1, expected);
    assert_generated(&[
        (
            "class $0A extends java.util.Date { int n; }",
            "`equals`",
            Ok("super.equals(object) && n == other.n"),
        ),
        ("class O<T> { class $0A { T t; } }", "`equals`", Ok("(O<?>.A) object")),
        (
            "class $0A { int n; public int hashCode() { return n; } }",
            "`equals`",
            Err("already has `hashCode`"),
        ),
        (
            "class B { int m; } class $0A extends B { int n; }",
            "`equals`",
            Err("its fields would not count"),
        ),
    ]);
}

#[test]
fn to_string() {
    assert_generated(&[
        (
            "class $0A { int n; char[] text; }",
            "`toString`",
            Ok("return \"A[n=\" + n + \", text=\" + Arrays.toString(text) + \"]\";"),
        ),
        (
            "class $0A extends Exception { int n; }",
            "`toString`",
            Ok("\"A[super=\" + super.toString() + \", n=\""),
        ),
        (
            "class B { public final String toString() { return \"\"; } } class $0A extends B { int n; }",
            "`toString`",
            Err("is final in `B`"),
        ),
    ]);
}

#[test]
fn empty_cases_do_nothing() {
    let source =
        "enum E { A, B }\nvoid f(E e) {\n  $0switch (e) {\n    case A:\n      f(e);\n  }\n}";
    let text = assisted(source, "refactor.rewrite", "cases").unwrap();
    assert!(text.contains("f(e);\n      break;\n    case B:\n      break;\n  }"), "{text}");
}

#[test]
fn titles_can_be_listed_first_and_one_resolved_later() {
    let at = Fixture::new("class $0A { int n; void f() { } }");
    let (range, snapshot) = (TextRange::empty(at.offset), &at.snapshot);
    let (all, titles) = (
        snapshot.assists(&at.path, range, &[]).unwrap(),
        snapshot.assist_titles(&at.path, range, &[]).unwrap(),
    );
    assert_eq!(titles, Vec::from_iter(all.iter().map(|it| (it.kind, it.title.clone()))));
    assert_eq!(
        snapshot.assist(&at.path, range, &[], &all[2].title).unwrap().as_ref(),
        Some(&all[2])
    );
    let in_method = snapshot.assist_titles(&at.path, TextRange::empty(27.into()), &[]).unwrap();
    assert!(in_method.iter().all(|it| !it.0.starts_with("source")), "{in_method:?}");
}
