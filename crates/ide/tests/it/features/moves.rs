//! The edits that go with moving files and folders.

use slc_ide::{FileMove, Rename};

use super::fixture::{Fixture, changes_for, path};
use crate::project::all_diagnostics;

/// Makes the moves, and asserts that the files then have no error and these texts.
#[track_caller]
fn assert_moved(files: &str, moves: &[(&str, &str)], expected: &[(&str, &str)]) {
    let mut at = Fixture::new(files);
    assert_eq!(all_diagnostics(&at.workspace), []);
    let moves =
        Vec::from_iter(moves.iter().map(|(from, to)| FileMove { from: path(from), to: path(to) }));
    let edits = at.snapshot.edits_for_moves(&moves).unwrap();
    at.workspace.apply(changes_for(&Rename { edits, moved_folders: moves, moved_file: None }));
    at.workspace.check();
    for (name, text) in expected {
        let source = at.workspace.snapshot().source(&path(name)).unwrap().unwrap();
        assert_eq!(source.text().trim_end(), *text, "{name}");
    }
    assert_eq!(all_diagnostics(&at.workspace), []);
}

#[test]
fn a_file_takes_its_new_package_and_every_use_follows() {
    assert_moved(
        "//- p/A.java\npackage p;\n\nimport q.Q;\n\npublic class A { Near n; Q q; public static int k; public class In {} }
         //- p/Near.java\npackage p;\r\n\r\npublic class Near { A a; }
         //- p/Doc.java\npackage p;\n\n/** {@link A} */\nclass Doc {}
         //- q/Q.java\npackage q;\n\nimport java.util.List;\nimport p.A;\n\npublic class Q { A a; List<p.A> all; }
         //- r/R.java\npackage r;\n\nimport static p.A.k;\nimport p.A.In;\nimport p.*;\n\n/** {@link p.A#k} */\nclass R { A a; In i; int n = k + p.A.k; }",
        &[("p/A.java", "q/A.java")],
        &[
            ("q/A.java", "package q;\n\nimport p.Near;\n\npublic class A { Near n; Q q; public static int k; public class In {} }"),
            ("p/Near.java", "package p;\r\n\r\nimport q.A;\r\n\r\npublic class Near { A a; }"),
            ("p/Doc.java", "package p;\n\nimport q.A;\n\n/** {@link A} */\nclass Doc {}"),
            ("q/Q.java", "package q;\n\nimport java.util.List;\n\npublic class Q { A a; List<q.A> all; }"),
            ("r/R.java", "package r;\n\nimport static q.A.k;\nimport q.A.In;\nimport p.*;\nimport q.A;\n\n/** {@link q.A#k} */\nclass R { A a; In i; int n = k + q.A.k; }"),
        ],
    );
}

#[test]
fn a_folder_takes_its_packages_along() {
    assert_moved(
        "//- a/b/A.java\npackage a.b; public class A { B b; }
         //- a/b/B.java\npackage a.b; import a.b.c.*; class B { C c; }
         //- a/b/c/C.java\npackage a.b.c; public class C {}
         //- module-info.java\nmodule m { exports a.b; exports a.b.c; }
         //- u/U.java\npackage u; import a.b.*; class U { A a; }",
        &[("a/b", "x/y/z")],
        &[
            ("x/y/z/A.java", "package x.y.z; public class A { B b; }"),
            ("x/y/z/B.java", "package x.y.z; import x.y.z.c.*; class B { C c; }"),
            ("module-info.java", "module m { exports x.y.z; exports x.y.z.c; }"),
            ("u/U.java", "package u; import x.y.z.*; class U { A a; }"),
        ],
    );
}

#[test]
fn a_name_that_the_move_would_shadow_is_imported() {
    assert_moved(
        "//- p/List.sl\npackage p; public class List {}
         //- p/A.sl\npackage p;\nimport java.util.*;\nclass A { Map<?, ?> m; }
         //- q/Map.sl\npackage q; class Map {}
         //- q/U.sl\npackage q;\nimport java.util.*;\nclass U { List<U> all; }",
        &[("p/List.sl", "q/List.sl"), ("p/A.sl", "q/A.sl")],
        &[
            (
                "q/A.sl",
                "package q;\nimport java.util.*;\nimport java.util.Map;\nclass A { Map<?, ?> m; }",
            ),
            (
                "q/U.sl",
                "package q;\nimport java.util.*;\nimport java.util.List;\nclass U { List<U> all; }",
            ),
        ],
    );
}

#[test]
fn a_package_line_comes_and_goes() {
    assert_moved(
        "//- A.java\n// Copyright\n\n/** Doc. */\npublic class A {}\n//- U.java\nclass U { A a; }",
        &[("A.java", "p/A.java")],
        &[
            ("p/A.java", "// Copyright\n\npackage p;\n\n/** Doc. */\npublic class A {}"),
            ("U.java", "import p.A;\n\nclass U { A a; }"),
        ],
    );
    assert_moved(
        "//- p/A.java\npackage p;\n\npublic class A {}\n//- U.java\nimport p.A;\n\nclass U { A a; p.A b; }",
        &[("p/A.java", "A.java")],
        &[("A.java", "public class A {}"), ("U.java", "class U { A a; A b; }")],
    );
}

#[test]
fn a_class_is_renamed_with_its_file() {
    let files = "//- p/A.java\npackage p; public class A { A() {} }
         //- p/N.java\npackage p;\n\nclass N { A a; }
         //- q/Q.java\npackage q;\nimport p.A;\nclass Q { A a; p.A b; }";
    assert_moved(
        files,
        &[("p/A.java", "p/B.java")],
        &[("q/Q.java", "package q;\nimport p.B;\nclass Q { B a; p.B b; }")],
    );
    assert_moved(
        files,
        &[("p/A.java", "q/B.java")],
        &[
            ("q/B.java", "package q; public class B { B() {} }"),
            ("p/N.java", "package p;\n\nimport q.B;\n\nclass N { B a; }"),
            ("q/Q.java", "package q;\nclass Q { B a; q.B b; }"),
        ],
    );
}

#[test]
fn a_move_that_says_nothing_of_packages_edits_nothing() {
    let at = Fixture::new(
        "//- src/main/java/p/A.java\npackage p; class A {}
         //- src/main/java/old/B.java\npackage renamed; class Other {}
         //- one/Main.sl\nclass Main {}",
    );
    for (from, to) in [
        ("src/main/java/p/A.java", "src/test/java/p/A.java"),
        ("src/main/java/p/A.java", "src/main/java/not-a-name/A.java"),
        ("src/main/java/p/A.java", "src/main/java/p/A copy.java"),
        ("src/main/java/p/A.java", "attic/A.java"),
        ("src/main/java/old", "src/main/java/renamed"),
        ("src/main/java/old/B.java", "src/main/java/old/Other.java"),
        ("src", "code"),
        ("one", "two"),
        ("notes.txt", "p/notes.txt"),
    ] {
        let edits = at.snapshot.edits_for_moves(&[FileMove { from: path(from), to: path(to) }]);
        assert_eq!(edits.unwrap(), [], "{from} to {to}");
    }
}
