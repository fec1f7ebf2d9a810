//! `slc build`.

mod edits;
mod folder;
mod jar;

use std::fs;
use std::path::Path;

use slc_classfile::class::ClassFile;

use crate::check::Folder;
use crate::check::watch::Watching;

pub(crate) const PROCESSORS: &str = "META-INF/services/javax.annotation.processing.Processor";

impl Folder {
    /// Runs a build that must succeed, and gives the last line that it prints.
    #[track_caller]
    fn build(&self, arguments: &[&str]) -> String {
        let outcome = self.run(&[&["build"], arguments].concat());
        assert_eq!(outcome.status, 0, "{}{}", outcome.stdout, outcome.stderr);
        outcome.stderr.lines().last().unwrap().to_owned()
    }

    /// The files below a folder, sorted, but for slc's own records.
    pub(crate) fn files_in(&self, folder: &str) -> Vec<String> {
        fn below(folder: &Path) -> Vec<String> {
            let entries = fs::read_dir(folder).into_iter().flatten().map(Result::unwrap);
            let files = entries.flat_map(|entry| match entry.file_name().into_string().unwrap() {
                name if name == ".slc-build" => Vec::new(),
                name if entry.path().is_dir() => {
                    below(&entry.path()).iter().map(|file| format!("{name}/{file}")).collect()
                }
                name => vec![name],
            });
            files.collect()
        }
        let mut files = below(&self.path(folder));
        files.sort();
        files
    }

    pub(crate) fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// The release of a class file.
    pub(crate) fn release_of(&self, name: &str) -> u16 {
        ClassFile::parse(&self.read(name)).unwrap().header.major_version - 44
    }

    pub(crate) fn file_has(&self, name: &str, text: &str) -> bool {
        self.read(name).windows(text.len()).any(|bytes| bytes == text.as_bytes())
    }

    /// Makes a JDK whose `java` and `javac` print their names and arguments, and exit with 7.
    #[cfg(unix)]
    pub(crate) fn fake_jdk(&self, home: &str, version: &str) -> std::path::PathBuf {
        self.write(&format!("{home}/release"), format!("JAVA_VERSION=\"{version}\"\n"));
        for tool in ["java", "javac"] {
            let path = format!("{home}/bin/{tool}");
            self.write(&path, format!("#!/bin/sh\necho {tool} \"$@\"\nexit 7\n"));
            let mode = std::os::unix::fs::PermissionsExt::from_mode(0o755);
            fs::set_permissions(self.path(&path), mode).unwrap();
        }
        self.path(home)
    }
}

#[test]
fn classes_go_to_a_folder_that_git_ignores() {
    let folder = Folder::with(&[("src/p/A.java", "package p; class A { class B {} }")]);
    assert_eq!(folder.build(&[]), "Wrote 2 class files to slc-out");
    assert_eq!(folder.files_in("slc-out"), [".gitignore", "p/A$B.class", "p/A.class"]);
    assert_eq!(folder.read("slc-out/.gitignore"), b"*\n");
}

#[test]
fn a_named_file_is_built_with_all_that_it_needs() {
    let folder = Folder::with(&[
        ("A.sl", "class A { B b; }"),
        ("B.sl", "class B { Object f() { return new C(); } }"),
        ("C.sl", "class C {}"),
        ("Unused.sl", "class Unused {"),
    ]);
    folder.build(&["A.sl", "--out", "out"]);
    assert_eq!(folder.files_in("out"), ["A.class", "B.class", "C.class"]);
    folder.write("C.sl", "class C { int f() {} }");
    assert_eq!(folder.run(&["build", "A.sl"]).status, 1);
}

#[test]
fn an_error_anywhere_changes_nothing() {
    let folder = Folder::with(&[("A.sl", "class A {}"), ("Gone.sl", "class Gone {}")]);
    folder.build(&["--out", "out"]);
    let before = folder.read("out/A.class");
    fs::remove_file(folder.path("Gone.sl")).unwrap();
    folder.write("A.sl", "class A { Object f(B b) { return b.g(b.x); } }");
    folder.write("B.sl", "class B { Missing x; Missing g(Missing m) { return m; } }");
    for arguments in [&["build", "--out", "out"][..], &["build"], &["build", "--jar", "a.jar"]] {
        assert_eq!(folder.run(arguments).status, 1);
    }
    assert_eq!(folder.files_in(""), ["A.sl", "B.sl", "out/A.class", "out/Gone.class"]);
    assert_eq!(folder.read("out/A.class"), before);
}

#[test]
fn undecoded_text_is_an_error_outside_comments() {
    let folder = Folder::with(&[("slc.toml", "[rules]\ninvalid-encoding = 'off'")]);
    folder.write("A.java", b"class A { /* caf\xe9 */ }");
    folder.build(&[]);
    folder.write(
        "A.java",
        b"class A { char c = '\xef\xbf\xbd'; /* caf\xe9 */ char d = '\xef\xbf\xbd'; }",
    );
    folder.build(&[]);
    folder.write("A.java", b"class A { /* caf\xe9 */\nString s = \"caf\xe9\"; }");
    let outcome = folder.run(&["build", "--format", "short"]);
    assert!(
        outcome.stdout.starts_with("A.java:2:12: error[invalid-encoding]"),
        "{}",
        outcome.stdout
    );
    assert_eq!(outcome.status, 1);
    folder.build(&["--encoding", "latin1"]);
    assert!(folder.file_has("slc-out/A.class", "café"));
}

#[test]
fn separate_programs_never_overwrite_each_other() {
    let folder = Folder::with(&[
        ("ada/Main.sl", "class Main {}"),
        ("alan/Main.sl", "class Main { int x; }"),
    ]);
    let outcome = folder.run(&["build", "--out", "out"]);
    assert!(outcome.stderr.contains("both give the class `Main`"), "{}", outcome.stderr);
    assert_eq!((outcome.status, folder.path("out").exists()), (2, false));
    folder.build(&["--each", "ada", "alan", "--out", "out"]);
    assert_eq!(folder.files_in("out"), ["ada/Main.class", "alan/Main.class"]);
}

#[test]
fn a_processor_on_the_class_path_stops_a_build_and_a_run() {
    let folder = Folder::with(&[
        ("A.java", "class A {}"),
        (&format!("mapper/{PROCESSORS}"), "# generates\norg.example.Mapper\n"),
        (
            &format!("lombok/{PROCESSORS}"),
            "lombok.launch.AnnotationProcessorHider$AnnotationProcessor",
        ),
    ]);
    for (arguments, cause) in [
        (&["build", "-cp", "mapper"][..], "org.example.Mapper in mapper"),
        (&["run", "-cp", "mapper"], "org.example.Mapper in mapper"),
        (&["build", "-cp", "lombok", "--no-processors"], "Lombok in lombok"),
    ] {
        let outcome = folder.run(arguments);
        assert!(outcome.stderr.contains(cause), "{}", outcome.stderr);
        assert_eq!((outcome.status, folder.path("slc-out").exists()), (2, false));
    }
    folder.build(&["-cp", "mapper", "--no-processors"]);
}

#[test]
fn a_processor_that_a_module_names_stops_a_build() {
    let settings = "[[module]]\nname = 'app'\nsources = ['src']\nprocessors = ['mapstruct']\n";
    let folder = Folder::with(&[("src/A.java", "class A {}"), ("slc.toml", settings)]);
    let outcome = folder.run(&["build"]);
    assert!(outcome.stderr.contains("of `app` (mapstruct)"), "{}", outcome.stderr);
    assert_eq!((outcome.status, folder.path("slc-out").exists()), (2, false));
    folder.build(&["--no-processors"]);
}

#[cfg(unix)]
#[test]
fn a_build_starts_no_program_that_the_repository_names() {
    use std::os::unix::fs::PermissionsExt;

    let folder = Folder::with(&[
        ("A.java", "class A {}"),
        ("slc.toml", "jdk = 'jdk'\n"),
        ("jdk/bin/java", "#!/bin/sh\ntouch \"$0.started\"\n"),
    ]);
    let executable = std::fs::Permissions::from_mode(0o755);
    std::fs::set_permissions(folder.path("jdk/bin/java"), executable).unwrap();
    folder.run(&["build"]);
    assert!(!folder.path("jdk/bin/java.started").exists());
}

#[cfg(unix)]
#[test]
fn the_release_is_that_of_an_older_jvm_unless_one_is_chosen() {
    let folder = Folder::with(&[("A.java", "class A {}")]);
    let release = |version, arguments: &[&str]| {
        let mut command = folder.command(arguments);
        let output = command.env("JAVA_HOME", folder.fake_jdk("jdk", version)).output().unwrap();
        assert!(output.status.success());
        folder.release_of("slc-out/A.class")
    };
    assert_eq!(release("1.8.0_292", &["build"]), 8);
    assert_eq!(release("27", &["build"]), 25);
    assert_eq!(release("17.0.2", &["build", "--release", "25"]), 25);
    folder.write("slc.toml", "release = 21");
    assert_eq!(release("17.0.2", &["build"]), 21);
}

#[test]
fn a_watch_emits_what_an_edit_reaches() {
    let folder = Folder::with(&[
        ("src/A.sl", "class A { static final String NAME = \"first\"; }"),
        ("src/B.sl", "class B { String name = A.NAME; }"),
        ("src/C.sl", "class C {}"),
    ]);
    let watching = Watching::spawn(folder.command(&["build", "--watch", "src", "--out", "out"]));
    watching.until("Wrote 3 class files");
    folder.write("A.tmp", "class A { static final String NAME = \"second\"; }");
    fs::rename(folder.path("A.tmp"), folder.path("src/A.sl")).unwrap();
    watching.until("Wrote 2 class files to out, 1 unchanged");
    assert!(watching.until("Took").contains("asked 2 files"));
    assert!(folder.file_has("out/B.class", "second"));
    folder.write("src/C.sl", "class C { int saved; }");
    while !folder.path("out/C.class").exists() || !folder.file_has("out/C.class", "saved") {
        watching.until("Took");
    }
    fs::remove_file(folder.path("src/C.sl")).unwrap();
    watching.until("2 unchanged, 1 removed");
}

#[test]
fn each_module_has_its_own_folder_and_runs_with_its_dependencies() {
    let modules = "[[module]]\nname = 'core'\nsources = ['lib']\n\
                   [[module]]\nname = 'app'\nsources = ['src']\ndependencies = ['core']";
    let folder = Folder::with(&[
        ("slc.toml", modules),
        ("lib/p/Core.java", "package p; public class Core {}"),
        (
            "src/App.java",
            "class App { public static void main(String[] a) { System.out.print(p.Core.class); } }",
        ),
    ]);
    folder.build(&["--out", "out"]);
    assert_eq!(folder.files_in("out"), ["app/App.class", "core/p/Core.class"]);
    let Some(_) = crate::run::jdk() else { return };
    assert_eq!(folder.run_program(&["src/App.java"]).stdout, "class p.Core");
}

#[test]
fn several_module_declarations_each_get_a_folder() {
    let folder = Folder::with(&[
        ("src/app/module-info.java", "module my.app { requires lib; }"),
        ("src/app/p/A.java", "package p; class A extends q.B {}"),
        ("src/lib/module-info.java", "module lib { exports q; }"),
        ("src/lib/q/B.java", "package q; public class B {}"),
    ]);
    folder.build(&["src", "--out", "out"]);
    assert_eq!(folder.files_in("out/my.app"), ["module-info.class", "p/A.class"]);
    assert_eq!(folder.files_in("out/lib"), ["module-info.class", "q/B.class"]);
    fs::remove_dir_all(folder.path("src/app")).unwrap();
    folder.build(&["src", "--out", "out"]);
    assert!(folder.files_in("out/my.app").is_empty());
}

#[test]
fn code_that_depends_on_an_absent_class_is_refused() {
    let library = "public class Lib {
        public static Gone get() { return null; }
        public static void take(Gone it) {}
        public static void other() {}
        public static Inner inner() { return null; }
        public static class Inner {}
    }
    class Gone {}";
    let folder = Folder::with(&[("lib/Lib.java", library)]);
    folder.build(&["lib", "--out", "classes"]);
    for class in ["Gone", "Lib$Inner"] {
        fs::remove_file(folder.path(&format!("classes/{class}.class"))).unwrap();
    }
    let build = |code: &str| {
        folder.write("app/App.java", format!("class App {{ void run() {{\n{code}\n}} }}"));
        folder.run(&["build", "app", "-cp", "classes"])
    };
    for code in ["Object it = Lib.get();", "Lib.take(null);", "Lib.inner();"] {
        let outcome = build(code);
        assert!(outcome.stderr.contains("App.java:2 depends on a class"), "{}", outcome.stderr);
        assert_eq!((outcome.status, folder.path("slc-out").exists()), (2, false));
    }
    assert_eq!(build("Lib.other();").status, 0);
}

#[test]
fn the_jdks_internals_are_not_built_on_trust() {
    let class = "package java.sql; class A { boolean a = jdk.internal.misc.VM.isBooted(); }";
    let folder =
        Folder::with(&[("module-info.java", "module java.sql {}"), ("java/sql/A.java", class)]);
    let outcome = folder.run(&["build"]);
    assert!(outcome.stderr.contains("--jdk"), "{}", outcome.stderr);
    assert_eq!(outcome.status, 2);
}
