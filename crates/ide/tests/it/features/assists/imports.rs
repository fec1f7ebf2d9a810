//! Organising imports, and the fixes that are safe.

use super::{Fixture, assisted, offered};

const KIND: &str = "source.organizeImports";

#[track_caller]
fn organized(source: &str) -> String {
    assisted(source, KIND, "Organise").unwrap()
}

#[test]
fn the_unused_go_and_the_missing_come() {
    for (before, after) in [
        (
            "import org.w3c.dom.Node;\r\n\r\nimport java.io.File;\r\n\r\n// Own.\r\nimport java.util.Set; // why\r\nimport java.util.Map;\r\n\r\nclass A { Node n; Set<BitSet> s; }",
            "import org.w3c.dom.Node;\r\n\r\n// Own.\r\nimport java.util.BitSet;\r\nimport java.util.Set; // why\r\n\r\nclass A { Node n; Set<BitSet> s; }",
        ),
        (
            "package p;\n\nimport java.io.*;\nimport java.util.Map;\n\nclass A {}",
            "package p;\n\nclass A {}",
        ),
        (
            "import java.io.*;\n\nclass A { List<BitSet> all; }",
            "import java.util.BitSet;\nimport java.util.List;\n\nclass A { List<BitSet> all; }",
        ),
        (
            "import java.util.Map;\nimport java.util.Map;\nclass A { Map m; }",
            "import java.util.Map;\nclass A { Map m; }",
        ),
        (
            "import java.util.Map; // why\nimport java.io.File;\n/** {@link File} */ class A {}",
            "// why\nimport java.io.File;\n/** {@link File} */ class A {}",
        ),
        (
            "import java.util.Map;\nclass A { BitSet s }",
            "import java.util.BitSet;\nimport java.util.Map;\nclass A { BitSet s }",
        ),
    ] {
        assert_eq!(organized(before), after);
    }
}

#[test]
fn doubt_changes_nothing() {
    for source in [
        "class A { Date d; List raw; }",
        "import java.util.BitSet; class A { BitSte s; }",
        "import java.util.*; class A { Typo t; }",
        "import static java.lang.Math.*; class A { int n = maximum(); }",
        "import java.util.Map; class A { int n }",
        "import absent.Thing; class A {}",
        "import absent.*; class A { BitSet s; }",
    ] {
        assert_eq!(offered(&Fixture::new(source), KIND), [], "{source}");
    }
}

#[test]
fn only_what_has_one_reading_is_safe() {
    let fixed = |source: &str| {
        let at = Fixture::new(source);
        at.snapshot.safe_fixes(&at.path).unwrap().fixed_text()
    };
    assert_eq!(fixed("void f() {\n  f()\n  f()\n}").unwrap(), "void f() {\n  f();\n  f();\n}");
    assert_eq!(fixed("final final int\u{A0}n = 1;").unwrap(), "final int n = 1;");
    assert_eq!(fixed("import java.util.Map;\nint n = m;").unwrap(), "int n = m;");
    for doubtful in [
        "string f(string s) {\n  return s\n      s.trim();\n}",
        "void f() {\n  f()\n  int n = ;\n}",
        "int count; int n = cuont;",
        "class A { BitSet s; }",
        "void f() { int unused; }",
    ] {
        assert_eq!(fixed(doubtful), None, "{doubtful}");
    }
    assert_eq!(
        assisted("class A { int n }", "source.fixAll", "safe").unwrap(),
        "class A { int n; }"
    );
}
