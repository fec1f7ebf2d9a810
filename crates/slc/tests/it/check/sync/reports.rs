//! What becomes of each thing that a build tool reports.

use serde_json::{Value, json};

use super::{Folder, USER, Watching, command, expect, jar};
use crate::check::libraries::class_file;

/// A Gradle project with these files, synced by a wrapper that gives `reports`. In those, `@` is
/// the project's folder.
fn synced(files: &[(&str, &str)], reports: &[Value]) -> Folder {
    let wrapper = "cp report*.json \"$SLC_REPORTS\"";
    let folder = Folder::with(&[("app/build.gradle", ""), ("app/gradlew", wrapper)]);
    files.iter().for_each(|(name, text)| folder.write(&format!("app/{name}"), text));
    let top = folder.path("app").canonicalize().unwrap();
    for (number, report) in reports.iter().enumerate() {
        let text = report.to_string().replace('@', top.to_str().unwrap());
        folder.write(&format!("app/report{number}.json"), text);
    }
    expect(&folder, &["sync"], 0, "Synced");
    folder
}

fn with_generator() -> Folder {
    synced(
        &[
            ("main/p/A.java", "package p; import q.Far; class A { Near near; Far far; }"),
            ("test/T.java", "import q.*; class T { int n = Far.N; }"),
            ("other/O.java", "class O {}"),
        ],
        &[
            json!({"name": "main", "sources": ["@/main", "@/build/gen"], "generated": ["@/build/gen"],
                   "outputs": ["@/build/main"]}),
            json!({"name": "test", "sources": ["@/test"], "classPath": ["@/build/main"]}),
            json!({"name": "other", "sources": ["@/other"]}),
        ],
    )
}

#[test]
fn sources_that_were_never_generated_get_one_piece_of_advice() {
    let folder = with_generator();
    assert_eq!(
        expect(&folder, &["check"], 2, "run the build once, as with `gradle testClasses`"),
        ""
    );
    folder.write("app/other/O.java", "class O { Typo typo; }");
    assert!(expect(&folder, &["check", "other"], 1, "1 error").contains("`Typo`"));
    // Once the build has run, a class that is missing is an error.
    folder.write("app/build/main/stamp", "");
    assert!(expect(&folder, &["check", "main"], 1, "errors").contains("`Near`"));
}

#[test]
fn a_watch_follows_the_first_run_of_a_generator() {
    let folder = with_generator();
    let watching = Watching::spawn(command(&folder, &["check", "--watch"]));
    watching.until("run the build once");
    watching.until("Watching");
    folder
        .write("app/build/gen/q/Far.java", "package q; public class Far { public static int N; }");
    watching.until("Checked 4 files: 1 error");
}

#[test]
fn a_jar_or_classes_that_the_build_makes_count_once_they_are_there() {
    let files = [("src/A.java", USER)];
    let report = json!({"name": "app", "sources": ["@/src"], "classPath": ["@/build/shaded.jar"]});
    let folder = synced(&files, &[report]);
    expect(&folder, &["check"], 2, "run the build once");
    folder.write("app/build/shaded.jar", jar("I"));
    expect(&folder, &["check"], 0, "no errors");

    let folder = synced(
        &files,
        &[
            json!({"name": "app", "sources": ["@/src"], "classPath": ["@/mixed.jar"]}),
            json!({"name": "mixed", "sources": ["@/mixed"], "outputs": ["@/mixed.jar"],
                   "otherOutputs": ["@/kotlin"], "isMixed": true}),
        ],
    );
    expect(&folder, &["check"], 2, "run the build once");
    folder.write("app/kotlin/p/B.class", class_file("I"));
    expect(&folder, &["check"], 0, "no errors");
}

#[test]
fn a_processor_s_class_gets_the_advice_beside_a_similar_name() {
    let files = [("src/User.java", "class User { QUser query; }")];
    let report = json!({"name": "app", "sources": ["@/src"], "processors": ["querydsl-apt.jar"]});
    let found = expect(&synced(&files, &[report]), &["check"], 1, "1 error");
    assert!(found.contains("`User`?") && found.contains("run the build once"), "{found}");
}

#[test]
fn the_options_that_matter_are_taken_and_the_others_dropped() {
    let text = "class A { jdk.incubator.vector.IntVector v; void f() { int _ = 1; } }";
    let options =
        ["-Xlint:all", "--add-modules", "jdk.incubator.vector", "--add-exports=x", "--release 21"];
    let report = json!({"name": "app", "sources": ["@/src"], "source": "25", "options": options});
    let found = expect(&synced(&[("src/A.java", text)], &[report]), &["check"], 1, "1 error");
    assert!(found.contains("newer-feature"), "{found}");
}

#[test]
fn a_sibling_with_no_descriptor_may_be_required() {
    let folder = synced(
        &[
            ("lib/l/L.java", "package l; public class L {}"),
            ("src/module-info.java", "module app { requires named.in.manifest; }"),
            ("src/a/A.java", "package a; class A extends l.L {}"),
        ],
        &[
            json!({"name": "lib", "sources": ["@/lib"], "outputs": ["@/lib.jar"]}),
            json!({"name": "app", "sources": ["@/src"], "classPath": ["@/lib.jar"]}),
        ],
    );
    expect(&folder, &["check"], 0, "no errors");
    folder.write("app/lib/module-info.java", "module lib { exports l; }");
    assert!(expect(&folder, &["check"], 1, "1 error").contains("named.in.manifest"));
}
