//! When `slc javac` runs the real javac.

use crate::build::PROCESSORS;
use crate::check::{Folder, Outcome};

/// The line with which a compilation is handed to the javac of some version, if it is.
fn note(version: &str, arguments: &str) -> Option<String> {
    let folder = Folder::with(&[
        ("A.java", "class A {}"),
        ("N.java", "class N { native void f(); }"),
        ("Inside.java", "class Inside { jdk.internal.misc.VM vm; }"),
        (&format!("mapper/{PROCESSORS}"), "org.example.Mapper"),
        (
            &format!("lombok/{PROCESSORS}"),
            "lombok.launch.AnnotationProcessorHider$AnnotationProcessor",
        ),
    ]);
    let mut command = folder.command(&["javac", "-d", "out"]);
    command.args(arguments.split(' ')).env("JAVA_HOME", folder.fake_jdk("jdk", version));
    let Outcome { status, stdout, stderr } = Outcome::of(&mut command);
    if status == 0 {
        assert_eq!(folder.files_in("out").len(), 1);
        return None;
    }
    assert_eq!((status, stdout), (7, format!("javac -d out {arguments}\n")), "{stderr}");
    assert!(!folder.path("out").exists());
    Some(stderr)
}

#[test]
fn it_names_what_only_javac_can_do() {
    for (version, arguments, cause) in [
        ("21", "-cp mapper A.java", "org.example.Mapper"),
        ("25", "-cp mapper -proc:full A.java", "org.example.Mapper"),
        ("25", "-cp lombok -proc:none A.java", "Lombok"),
        ("25", "-processorpath tools.jar A.java", "-processorpath"),
        ("25", "-Xplugin:ErrorProne A.java", "-Xplugin:ErrorProne"),
        ("25", "--enable-preview A.java", "--enable-preview"),
        ("25", "-source 11 -target 17 A.java", "source release 11 with target release 17"),
        ("25", "-h headers N.java", "-h"),
        (
            "25",
            "--add-exports java.base/jdk.internal.misc=ALL-UNNAMED Inside.java",
            "--add-exports",
        ),
    ] {
        let note = note(version, arguments).unwrap_or_default();
        assert!(note.starts_with("Note: ") && note.contains(cause), "{arguments}: {note}");
    }
}

#[test]
fn it_keeps_a_compilation_that_they_would_not_change() {
    for (version, arguments) in [
        ("21", "-cp mapper -proc:none A.java"),
        ("25", "-cp mapper A.java"),
        ("25", "-h headers -Xpkginfo:always --add-modules java.sql A.java"),
    ] {
        assert_eq!(note(version, arguments), None, "{arguments}");
    }
}
