//! `slc javac`.

#[cfg(unix)]
mod hand_over;
mod lint;

use crate::check::{Folder, Outcome};

impl Folder {
    /// Runs `slc javac` where there is no JDK.
    fn javac(&self, arguments: &str) -> Outcome {
        let mut command = self.command(&["javac"]);
        command.args(arguments.split(' ')).env("PATH", "");
        Outcome::of(command.env_remove("JAVA_HOME").env_remove("CLASSPATH"))
    }

    #[track_caller]
    fn compile(&self, arguments: &str) {
        let outcome = self.javac(arguments);
        assert_eq!((outcome.status, &*outcome.stdout, &*outcome.stderr), (0, "", ""));
    }
}

#[test]
fn a_build_tool_may_pass_only_an_argument_file() {
    let options = "\"-d\" \"my out\" -classpath missing.jar -sourcepath \"\" -s gen -g -parameters\n\
                   -nowarn -Xlint:all -Werror -proc:none --release=11 -encoding UTF-8 -h headers\n\
                   one/A.java two/B.java";
    let folder = Folder::with(&[
        ("options", options),
        ("one/A.java", "class A { B f(int count) { B made = new B(); return made; } }"),
        ("two/B.java", "class B {}"),
    ]);
    let outcome = folder.run(&["@options", "-J-Xmx1g"]);
    assert_eq!((outcome.status, &*outcome.stderr), (0, ""));
    assert_eq!(folder.files_in("my out"), ["A.class", "B.class"]);
    assert!(!folder.path("my out/.slc-build").exists());
    assert_eq!(folder.release_of("my out/A.class"), 11);
    assert!(
        ["LocalVariableTable", "MethodParameters"]
            .iter()
            .all(|it| folder.file_has("my out/A.class", it))
    );
}

#[test]
fn with_no_folder_classes_go_beside_their_sources() {
    let folder = Folder::with(&[("src/p/A.java", "package p; class A {}")]);
    folder.compile("-g:none -source 1.8 -target 8 src/p/A.java");
    assert_eq!(folder.release_of("src/p/A.class"), 8);
    assert!(!folder.file_has("src/p/A.class", "SourceFile"));
}

#[test]
fn errors_have_javacs_layout() {
    let folder = Folder::with(&[
        ("A.java", "class A {\n\tint f() { return x; }\n}"),
        ("B.java", "class B {}"),
    ]);
    let outcome = folder.javac("A.java B.java");
    let lines = Vec::from_iter(outcome.stderr.lines());
    assert!(lines[0].starts_with("A.java:2: error: "), "{}", outcome.stderr);
    assert_eq!(lines[1..3], ["\tint f() { return x; }", "\t                 ^"]);
    assert_eq!((outcome.status, lines.last()), (1, Some(&"1 error")));
    assert_eq!(folder.files_in(""), ["A.java", "B.java"]);
}

#[test]
fn failures_have_javacs_statuses() {
    let folder = Folder::with(&[("A.java", "class A {}")]);
    folder.write("W.java", b"class W {} // \xff");
    folder.write("binary", b"PK\x03\x04\0\0\xff");
    for (arguments, status, message) in [
        ("-g", 2, "error: no source files"),
        ("A.java -d", 2, "error: -d requires an argument"),
        ("No.java", 2, "error: file not found: No.java"),
        ("-d A.java A.java", 2, "error: not a directory: A.java"),
        ("--release 11 -source 11 A.java", 2, "cannot be used together with --release"),
        ("@missing", 3, "error: cannot read missing"),
        ("@binary", 3, "error: cannot read binary: it is not text"),
        ("-sourcepath binary A.java", 2, "the sources in binary, and found no javac"),
        ("-Werror W.java", 1, "error: warnings found and -Werror specified"),
        ("-Xplugin:Tool A.java", 2, "-Xplugin:Tool, and found no javac"),
    ] {
        let outcome = folder.javac(arguments);
        assert!(outcome.stderr.contains(message), "{arguments}: {}", outcome.stderr);
        assert_eq!(outcome.status, status, "{arguments}");
    }
    assert!(folder.javac("-version").stdout.starts_with("javac 25 "));
}

#[test]
fn a_class_file_names_the_source_that_the_program_sees() {
    for (header, package) in [("", ""), ("package p;", "p/")] {
        let [app, item] = ["App", "Item"].map(|name| format!("src/{package}{name}.java"));
        let folder = Folder::with(&[
            ("Shop.java", &format!("{header} class Shop {{ static Item item; }}")),
            (&item, &format!("{header} class Item {{}}")),
            (&app, &format!("{header} class App {{ Item item = Shop.item; }}")),
        ]);
        folder.compile(&format!("-d old Shop.java {item}"));
        std::fs::remove_file(folder.path("Shop.java")).unwrap();
        for has_stale_class in [true, false] {
            if !has_stale_class {
                std::fs::remove_file(folder.path(&format!("old/{package}Item.class"))).unwrap();
            }
            folder.compile(&format!("-d new -cp old {app} {item}"));
            folder.compile(&format!("-d new -cp old -sourcepath src -Xprefer:source {app}"));
            for path in ["src", &app] {
                let outcome = folder.run(&["build", path, "-cp", "old"]);
                assert_eq!(outcome.status, 0, "{}{}", outcome.stdout, outcome.stderr);
            }
        }
    }
}

#[test]
fn other_sources_are_sought_only_where_javac_seeks_them() {
    let folder = Folder::with(&[
        ("src/p/A.java", "package p; class A { B b; }"),
        ("src/p/B.java", "package p; class B {}"),
    ]);
    assert_eq!(folder.javac("-d none src/p/A.java").status, 1);
    folder.compile("-d both -sourcepath src src/p/A.java");
    assert_eq!(folder.files_in("both"), ["p/A.class", "p/B.class"]);
    folder.compile("-d explicit -cp src -implicit:none src/p/A.java");
    folder.compile("-d newer -cp both -sourcepath src src/p/A.java");
    assert_eq!([folder.files_in("explicit"), folder.files_in("newer")], [["p/A.class"]; 2]);
}

#[test]
fn modules_are_found_on_the_module_path() {
    let folder = Folder::with(&[
        ("lib/module-info.java", "module lib { exports p; }"),
        ("lib/p/A.java", "package p; public class A {}"),
        ("lib/q/Hidden.java", "package q; public class Hidden {}"),
        ("app/module-info.java", "module app { requires lib; }"),
        ("app/r/B.java", "package r; class B extends p.A {}"),
        ("app/r/C.java", "package r; class C extends q.Hidden {}"),
        ("test/q/Test.java", "package q; class Test extends Hidden {}"),
    ]);
    folder.compile("-d mods/lib lib/module-info.java lib/p/A.java lib/q/Hidden.java");
    folder.compile(
        "-d out --module-path mods --module-version 1.2-beta app/module-info.java app/r/B.java",
    );
    assert!(folder.file_has("out/module-info.class", "1.2-beta"));
    assert_eq!(folder.files_in("out"), ["module-info.class", "r/B.class"]);
    assert_eq!(folder.javac("-d out -p mods app/module-info.java app/r/C.java").status, 1);
    folder.compile(
        "-d tests -p mods --patch-module lib=test --add-reads lib=ALL-UNNAMED test/q/Test.java",
    );
}

#[test]
fn latin_1_is_not_taken_for_windows_1252() {
    let folder = Folder::with(&[]);
    folder.write("A.java", b"class A { String s = \"<\x80>\"; }");
    folder.compile("-encoding ISO-8859-1 A.java");
    assert!(folder.file_has("A.class", "<\u{80}>"));
    assert_eq!(folder.javac("-encoding US-ASCII A.java").status, 1);
}

#[test]
fn added_modules_and_reads_apply() {
    let folder = Folder::with(&[
        ("V.java", "class V { jdk.incubator.vector.IntVector v; }"),
        ("m/module-info.java", "module m {}"),
        ("m/p/S.java", "package p; class S { java.sql.Date d; }"),
    ]);
    assert_eq!(folder.javac("-d out --release 21 --add-modules java.sql V.java").status, 1);
    folder.compile("-d out --release 21 --add-modules jdk.incubator.vector V.java");
    assert_eq!(folder.javac("-d out m/module-info.java m/p/S.java").status, 1);
    folder.compile("-d out --add-reads m=java.sql m/module-info.java m/p/S.java");
    assert_eq!(folder.javac("--add-reads m V.java").status, 2);
}
