//! `slc build --jar`.

use std::process::Command;

use slc_classfile::Zip;

use crate::check::Folder;
use crate::run::jdk;

const MAIN: &str = "package app; class Main { public static void main(String[] a) { System.out.print(lib.Greeting.text()); } }";
const GREETING: &str =
    "package lib; public class Greeting { public static String text() { return \"hi\"; } }";

/// The name and the text of each file in a jar.
fn entries(folder: &Folder, jar: &str) -> Vec<(String, String)> {
    let mut entries = Vec::new();
    let path = folder.path(jar);
    let zip =
        Zip::open(path.to_str().unwrap().into(), |name, it| entries.push((name.to_owned(), it)));
    entries.retain(|(name, _)| !name.ends_with('/'));
    let text = |entry| String::from_utf8_lossy(&zip.as_ref().unwrap().read(&entry).unwrap()).into();
    entries.into_iter().map(|(name, entry)| (name, text(entry))).collect()
}

fn entry(folder: &Folder, jar: &str, name: &str) -> String {
    entries(folder, jar).into_iter().find(|it| it.0 == name).unwrap().1
}

/// The names in a jar, and its manifest.
fn contents(folder: &Folder, jar: &str) -> (Vec<String>, String) {
    let (names, mut texts): (_, Vec<_>) = entries(folder, jar).into_iter().unzip();
    (names, texts.swap_remove(0))
}

#[test]
fn a_jar_has_the_same_bytes_wherever_it_is_built() {
    let files = [("lib/Greeting.java", GREETING), ("app/Main.java", MAIN)];
    let (first, second) = (Folder::with(&files), Folder::with(&files));
    assert_eq!(first.build(&["--jar", "a.jar", "--threads", "1"]), "Wrote a.jar");
    second.build(&["--jar", "a.jar", "--threads", "3"]);
    assert_eq!(first.read("a.jar"), second.read("a.jar"));
    assert_eq!(first.build(&["--jar", "a.jar"]), "a.jar is unchanged");
    assert!(!first.path("slc-out").exists());
    let (names, manifest) = contents(&first, "a.jar");
    assert_eq!(names, ["META-INF/MANIFEST.MF", "app/Main.class", "lib/Greeting.class"]);
    assert_eq!(manifest, "Manifest-Version: 1.0\r\nMain-Class: app.Main\r\n\r\n");
}

#[test]
fn one_of_several_main_classes_is_chosen_by_name() {
    let class = |name| format!("class {name} {{ public static void main(String[] a) {{}} }}");
    let folder = Folder::with(&[("A.java", &class("A")), ("B.java", &class("B"))]);
    assert!(folder.run(&["build", "--jar", "a.jar"]).stderr.contains("--main: A, B"));
    assert_eq!(folder.run(&["build", "--jar", "a.jar", "--main", "C"]).status, 2);
    folder.build(&["--jar", "a.jar", "--main", "B"]);
    assert!(contents(&folder, "a.jar").1.contains("Main-Class: B\r\n"));
}

#[test]
fn java_runs_a_jar_with_its_libraries() {
    let Some(jdk) = jdk() else { return };
    let folder = Folder::with(&[("one/lib/Greeting.java", GREETING), ("two/app/Main.java", MAIN)]);
    let library = "a folder with a long name, which a manifest must both fold and escape/lib.jar";
    folder.build(&["one", "--jar", library]);
    folder.build(&["two", "-cp", library, "--jar", "dist/app.jar"]);
    let output =
        Command::new(jdk.join("bin/java")).arg("-jar").arg(folder.path("dist/app.jar")).output();
    assert_eq!(output.unwrap().stdout, b"hi");
}

#[test]
fn a_jar_holds_its_modules_with_their_dependencies_and_resources() {
    let settings = "[[module]]\nname = 'lib'\nsources = ['lib']
        resources = [{ folder = 'texts', exclude = ['*.key'], into = 'data' }, 'lib-files']
        [[module]]\nname = 'app'\nsources = ['app']\ndependencies = ['lib']\nresources = ['files']
        [[module]]\nname = 'tests'\nsources = ['tests']\ndependencies = ['app']\npackaged = false";
    let folder = Folder::with(&[
        ("slc.toml", settings),
        ("lib/lib/Greeting.java", GREETING),
        ("app/app/Main.java", MAIN),
        ("tests/T.java", "class T {}"),
        ("texts/é.txt", ""),
        ("texts/secret.key", ""),
        ("files/META-INF/MANIFEST.MF", "Main-Class: Other"),
        ("files/META-INF/services/S", "app.One"),
        ("lib-files/META-INF/services/S", "lib.Two"),
    ]);
    folder.build(&["--jar", "all.jar"]);
    let (names, manifest) = contents(&folder, "all.jar");
    let expected = ["META-INF/services/S", "app/Main.class", "data/é.txt", "lib/Greeting.class"];
    assert_eq!(names[1..], expected);
    assert!(manifest.contains("Main-Class: app.Main"));
    assert_eq!(entry(&folder, "all.jar", "META-INF/services/S"), "app.One\nlib.Two");
    folder.build(&["app", "--jar", "app.jar"]);
    assert_eq!(folder.read("app.jar"), folder.read("all.jar"));
    folder.build(&["tests", "--jar", "tests.jar"]);
    assert!(contents(&folder, "tests.jar").0.contains(&"T.class".to_owned()));

    folder.write("app/lib/Greeting.java", GREETING.replace("hi", "ho"));
    let outcome = folder.run(&["build", "--jar", "all.jar"]);
    assert!(outcome.status == 2 && outcome.stderr.contains("both give the class `lib.Greeting`"));
}

#[test]
fn the_resources_beside_main_code_are_packed_and_run_with() {
    let text = "class A { public static void main(String[] a) throws Exception {
        System.out.print(new String(A.class.getResourceAsStream(\"a.txt\").readAllBytes())); } }";
    let folder =
        Folder::with(&[("src/main/java/A.java", text), ("src/main/resources/a.txt", "hi")]);
    folder.build(&["--jar", "a.jar"]);
    assert_eq!(entry(&folder, "a.jar", "a.txt"), "hi");
    if jdk().is_some() {
        assert_eq!(folder.run_program(&[]).stdout, "hi");
    }
}
