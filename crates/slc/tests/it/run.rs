//! `slc run`.

mod additions;

use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::{env, fs, io, thread};

use crate::check::{Folder, Outcome};

/// The JDK 25 that `JAVA_HOME` names. With none, this says that the calling test is skipped.
pub(crate) fn jdk() -> Option<PathBuf> {
    let release = |home: &PathBuf| fs::read_to_string(home.join("release")).unwrap_or_default();
    let home = env::var_os("JAVA_HOME").map(PathBuf::from);
    let home = home.filter(|home| release(home).contains("JAVA_VERSION=\"25"));
    if home.is_none() {
        // The test harness hides what `eprintln!` prints.
        let test = thread::current().name().unwrap_or_default().to_owned();
        _ = writeln!(io::stderr(), "skipped {test}: JAVA_HOME names no JDK 25");
    }
    home
}

impl Folder {
    /// A command whose cache is in the folder's `.home`.
    fn run_command(&self, arguments: &[&str]) -> Command {
        let mut command = self.command(&[&["run"], arguments].concat());
        command.env("HOME", self.path(".home")).env_remove("XDG_CACHE_HOME");
        command
    }

    pub(crate) fn run_program(&self, arguments: &[&str]) -> Outcome {
        Outcome::of(&mut self.run_command(arguments))
    }
}

fn class_that_prints(name: &str) -> String {
    format!(
        "class {name} {{ public static void main(String[] a) {{ System.out.print(\"{name}\"); }} }}"
    )
}

#[test]
fn errors_go_to_stderr_and_nothing_runs() {
    let outcome = Folder::with(&[("A.sl", "void main() { missing(); }")]).run_program(&[]);
    assert!(outcome.stderr.contains("undefined-name"), "{}", outcome.stderr);
    assert_eq!((outcome.status, &*outcome.stdout), (1, ""));
}

#[test]
fn with_no_jvm_it_says_how_to_get_one() {
    let folder = Folder::with(&[("A.sl", "void main() {}")]);
    let outcome = Outcome::of(folder.run_command(&[]).env_remove("JAVA_HOME").env("PATH", ""));
    assert!(outcome.stderr.contains("install a JDK"), "{}", outcome.stderr);
    assert_eq!(outcome.status, 2);
    let outcome = Outcome::of(folder.run_command(&[]).env("JAVA_HOME", "nowhere"));
    assert!(outcome.stderr.contains("JAVA_HOME names nowhere"), "{}", outcome.stderr);
}

#[test]
fn a_folder_must_have_one_main() {
    let folder = Folder::with(&[("A.sl", "class A {}")]);
    for (release, rule) in [("25", "it must return `void`"), ("21", "in release 21, that of a")] {
        let stderr = folder.run_program(&["--release", release]).stderr;
        assert!(
            stderr.contains(&format!("found no `main` method to run in .; {rule}")),
            "{stderr}"
        );
    }
    ["B", "C"].iter().for_each(|it| folder.write(&format!("{it}.sl"), class_that_prints(it)));
    let outcome = folder.run_program(&[]);
    assert!(outcome.stderr.contains("B.sl (B)\n  C.sl (C)"), "{}", outcome.stderr);
    assert_eq!(outcome.status, 2);
}

#[cfg(unix)]
#[test]
fn the_jvm_on_the_path_gets_the_class_and_the_arguments() {
    let folder = Folder::with(&[("B.sl", &(class_that_prints("A") + &class_that_prints("B")))]);
    let bin = folder.fake_jdk("jdk", "17.0.2").join("bin");
    let run = |arguments| {
        Outcome::of(folder.run_command(arguments).env_remove("JAVA_HOME").env("PATH", &bin))
    };
    let outcome = run(&["B.sl", "--", "-cp", "x"]);
    assert!(outcome.stdout.ends_with(".jar B -cp x\n"), "{}{}", outcome.stdout, outcome.stderr);
    assert_eq!(outcome.status, 7);
    folder.write("New.sl", "void main() { IO.println(); }");
    assert!(run(&["New.sl"]).stderr.contains("the release is 17, that of the installed JVM"));
    let outcome = run(&["B.sl", "--release", "21"]);
    assert!(outcome.stderr.contains("is Java 17"), "{}", outcome.stderr);
}

#[test]
fn the_streams_and_the_status_are_the_programs() {
    let Some(_) = jdk() else { return };
    let text = "void main(string[] arguments) {
        System.out.print(IO.readln() + arguments[0]);
        System.err.print(\"aside\");
        System.exit(42);
    }";
    let folder = Folder::with(&[("src/Echo.sl", text), ("input", "typed \n")]);
    let mut command = folder.run_command(&["src/Echo.sl", "--", "a b"]);
    let outcome = Outcome::of(command.stdin(fs::File::open(folder.path("input")).unwrap()));
    assert_eq!((outcome.status, &*outcome.stdout, &*outcome.stderr), (42, "typed a b", "aside"));
    let mut files = folder.files_in("");
    files.retain(|file| !file.starts_with(".home/"));
    assert_eq!(files, ["input", "src/Echo.sl"]);
}

#[test]
fn the_process_that_gets_signals_is_the_jvm() {
    let Some(_) = jdk().filter(|_| cfg!(unix)) else { return };
    let folder =
        Folder::with(&[("A.sl", "void main() { IO.print(ProcessHandle.current().pid()); }")]);
    let child = folder.run_command(&[]).stdout(Stdio::piped()).spawn().unwrap();
    let id = child.id().to_string();
    assert_eq!(child.wait_with_output().unwrap().stdout, id.as_bytes());
}

#[test]
fn a_stack_trace_names_the_file_and_the_line() {
    let Some(_) = jdk() else { return };
    let outcome =
        Folder::with(&[("A.sl", "void main() {\n\n  throw new Error();\n}")]).run_program(&[]);
    assert!(outcome.stderr.contains("(A.sl:3)"), "{}", outcome.stderr);
    assert_eq!(outcome.status, 1);
}

#[test]
fn an_inherited_main_and_a_modules_main_run() {
    let Some(_) = jdk() else { return };
    let base =
        "package p; class Base { void main() { IO.print(getClass().getModule().getName()); } }";
    let folder = Folder::with(&[
        ("module-info.java", "module shop {}"),
        ("p/Base.java", base),
        ("p/App.java", "package p; class App extends Base {}"),
    ]);
    for arguments in [&["p/App.java"][..], &[]] {
        let outcome = folder.run_program(arguments);
        assert_eq!((&*outcome.stdout, &*outcome.stderr), ("shop", ""));
    }
}

#[test]
fn a_module_is_built_apart_and_runs_with_its_dependencies() {
    let settings = "[[module]]\nname = 'core'\nsources = ['core']
        [[module]]\nname = 'app'\nsources = ['app']\ndependencies = ['core']";
    let folder = Folder::with(&[
        ("slc.toml", settings),
        ("core/B.java", &class_that_prints("B")),
        ("app/A.java", "class A { public static void main(String[] a) { B.main(a); } }"),
    ]);
    assert_eq!(folder.run(&["build"]).status, 0);
    let is_built = |class| folder.path("slc-out").join(class).exists();
    assert_eq!(["app/A.class", "core/B.class", "app/B.class"].map(is_built), [true, true, false]);
    if jdk().is_some() {
        let outcome = folder.run_program(&["app/A.java"]);
        assert_eq!((outcome.status, &*outcome.stdout), (0, "B"), "{}", outcome.stderr);
    }
}

#[cfg(unix)]
#[test]
fn runs_at_the_same_time_share_the_cache() {
    let folder = Folder::with(&[("A.java", &class_that_prints("A"))]);
    let jdk = folder.fake_jdk("jdk", "25");
    let run = || Outcome::of(folder.run_command(&["A.java"]).env("JAVA_HOME", &jdk));
    let outcomes = thread::scope(|scope| [(); 4].map(|()| scope.spawn(run)).map(|it| it.join()));
    // The JVM prints its arguments, and each is given the one jar, which is whole.
    let printed = outcomes.map(|it| it.unwrap().stdout);
    assert!(printed.iter().all(|it| *it == printed[0]), "{printed:?}");
    let jar = printed[0].split(' ').find(|it| it.ends_with(".jar")).unwrap();
    assert_eq!(folder.files_in(jar.rsplit_once('/').unwrap().0).len(), 1);
    folder.write("B.java", "class B { A a; }");
    fs::remove_file(folder.path("A.java")).unwrap();
    folder.expect(&["B.java", "-cp", jar], 0, &[]);
}
