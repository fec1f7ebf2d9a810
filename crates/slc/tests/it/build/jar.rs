//! `slc build --jar`.

use std::process::Command;

use slc_classfile::Zip;

use crate::check::Folder;
use crate::run::jdk;

const MAIN: &str = "package app; class Main { public static void main(String[] a) { System.out.print(lib.Greeting.text()); } }";
const GREETING: &str =
    "package lib; public class Greeting { public static String text() { return \"hi\"; } }";

/// The names in a jar, and its manifest.
fn contents(folder: &Folder, jar: &str) -> (Vec<String>, String) {
    let mut entries = Vec::new();
    let path = folder.path(jar);
    let zip =
        Zip::open(path.to_str().unwrap().into(), |name, it| entries.push((name.to_owned(), it)));
    entries.retain(|(name, _)| !name.ends_with('/'));
    let manifest = String::from_utf8(zip.unwrap().read(&entries[0].1).unwrap()).unwrap();
    (entries.into_iter().map(|(name, _)| name).collect(), manifest)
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
