//! `slc sync` and the model that it keeps, with a script in place of the build tool.
//!
//! `.ci/sync` runs the real tools.

mod reports;

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use super::Folder;
use super::libraries::jar;
use super::watch::Watching;

/// Valid with `b.jar`.
pub(crate) const USER: &str = "import p.B; class A { int size(B b) { return b.size; } }";

/// A wrapper that leaves the file `ran`, and reports one module with `b.jar`.
pub(crate) const WRAPPER: &str = r#"echo >> ran
echo "$@" > arguments
if [ -e broken ]; then echo 'Could not resolve org.example:b'; exit 1; fi
here=$(pwd -P)
echo "{\"name\": \"app:main\", \"sources\": [\"$here/src\"], \"classPath\": [\"$here/b.jar\"],
  \"buildFiles\": [\"$here/build.gradle\"]}" > "$SLC_REPORTS/app.json"
"#;

fn project() -> Folder {
    let folder = Folder::with(&[
        ("app/build.gradle", ""),
        ("app/gradlew", WRAPPER),
        ("app/src/A.java", USER),
    ]);
    folder.write("app/b.jar", jar("I"));
    folder
}

fn command(folder: &Folder, arguments: &[&str]) -> Command {
    let mut command = folder.command(arguments);
    command
        .current_dir(folder.path("app"))
        .env("HOME", folder.path("home"))
        .env_remove("XDG_CACHE_HOME");
    command
}

/// Expects a status and a text in stderr, and gives stdout.
#[track_caller]
fn expect(folder: &Folder, arguments: &[&str], status: i32, text: &str) -> String {
    let output = command(folder, arguments).output().unwrap();
    let stderr = String::from_utf8(output.stderr).unwrap();
    assert_eq!(stderr.matches(text).count(), 1, "{stderr}");
    assert_eq!(output.status.code(), Some(status), "{stderr}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn checking_an_untrusted_project_starts_no_process() {
    for build_file in ["app/pom.xml", "app/build.gradle"] {
        let folder = Folder::with(&[(build_file, "<project/>"), ("app/src/A.java", USER)]);
        folder.write("app/slc.toml", "jdk = '.'");
        let trap = format!("#!/bin/sh\necho > '{}'", folder.path("ran").display());
        for program in
            ["mvnw", "gradlew", "bin/mvn", "bin/gradle", "bin/java", "bin/javac", "bin/sh"]
        {
            let path = format!("app/{program}");
            folder.write(&path, &trap);
            fs::set_permissions(folder.path(&path), fs::Permissions::from_mode(0o755)).unwrap();
        }
        let run = |arguments| {
            let mut command = command(&folder, arguments);
            command.env("PATH", folder.path("app/bin")).env("JAVA_HOME", folder.path("app"));
            command.output().unwrap().status.code()
        };
        for arguments in [&["check"][..], &["trace", "src/A.java"]] {
            assert_eq!(run(arguments), Some(2));
        }
        assert!(!folder.path("ran").exists());
        run(&["sync"]);
        assert!(folder.path("ran").exists(), "the trap does not work");
    }
}

#[test]
fn missing_packages_ask_once_for_a_sync() {
    let folder = project();
    folder.write(
        "app/src/B.java",
        "import org.a.X; import org.b.*; import static org.c.Z.*;
        @Y class B extends X { @Override void f(Inherited it) { g(K); } }",
    );
    assert_eq!(expect(&folder, &["check"], 2, "run `slc sync`"), "");
    fs::remove_file(folder.path("app/src/B.java")).unwrap();
    folder.write("app/src/A.java", "import java.util.Lisst; class A {}");
    expect(&folder, &["check"], 1, "note: the Gradle build is not synced");
    folder.write("app/src/A.java", "class A {}");
    folder.write("app/src/test/resources/Sample.java", "not Java");
    expect(&folder, &["check"], 0, "note: the Gradle build is not synced");
}

#[test]
fn the_model_lasts_while_the_build_files_do() {
    let folder = project();
    expect(&folder, &["sync", "src"], 0, "Synced app:main");
    expect(&folder, &["check"], 0, "Checked 1 file: no errors");
    folder.write("app/build.gradle", "// changed");
    expect(&folder, &["check"], 0, "has changed since it was synced");
    folder.write("app/broken", "");
    expect(&folder, &["sync"], 2, "Could not resolve org.example:b");
    expect(&folder, &["check"], 0, "Checked 1 file: no errors");
    folder.write("app/src/B.java", "import org.a.X; class B {}");
    expect(&folder, &["check"], 2, "run `slc sync`");
    folder.write("app/build.gradle", "");
    let found = expect(&folder, &["check"], 1, "1 error");
    assert!(found.contains("cannot find package `org.a`") && found.contains("run the build once"));
    assert_eq!(fs::read_to_string(folder.path("app/ran")).unwrap(), "\n\n");
}

#[test]
fn a_watch_follows_a_sync_a_jar_and_a_build_file() {
    let folder = project();
    let watching = Watching::spawn(command(&folder, &["check", "--watch"]));
    watching.until("run `slc sync`");
    watching.until("Watching");
    expect(&folder, &["sync"], 0, "Synced");
    folder.write("app/b.jar", jar("Z"));
    watching.until("Checked 1 file: 1 error");
    fs::remove_file(folder.path("app/b.jar")).unwrap();
    watching.until("run `slc sync`");
    folder.write("app/b.jar", jar("I"));
    watching.until("Checked 1 file: no errors");
    watching.until("Watching");
    folder.write("app/build.gradle", "// changed");
    watching.until("has changed since it was synced");
}

#[test]
fn a_tool_gets_the_arguments_after_two_hyphens() {
    let folder = project();
    expect(&folder, &["sync", "--", "--offline", "-Pa=b"], 0, "Synced");
    assert!(folder.file_has("app/arguments", " --offline -Pa=b slcReport"));
}

#[test]
fn a_wrapper_that_cannot_start_is_named() {
    let folder = project();
    folder.write("app/gradlew", "#!/bin/sh\r\n");
    fs::set_permissions(folder.path("app/gradlew"), fs::Permissions::from_mode(0o755)).unwrap();
    expect(&folder, &["sync"], 2, "ends in CRLF; mend it, or pass --no-wrapper");
}

#[test]
fn a_jar_that_is_gone_asks_for_a_sync() {
    let folder = project();
    expect(&folder, &["sync"], 0, "Synced");
    fs::remove_file(folder.path("app/b.jar")).unwrap();
    assert_eq!(expect(&folder, &["check"], 2, "error: some classes are not found"), "");
}

#[test]
fn a_torn_or_newer_model_gets_one_error_and_hides_nothing() {
    let folder = project();
    folder.write("app/src/B.java", "class B { int n = true; }");
    for (text, fault) in [
        ("{\"build-files\": {", "EOF while parsing"),
        ("{\"format\": 99, \"modules\": 1}", "a newer slc wrote it"),
    ] {
        expect(&folder, &["sync"], 0, "Synced");
        expect(&folder, &["check"], 1, "Checked 2 files: 1 error");
        let model = folder.files_in("home").pop().unwrap();
        folder.write(&format!("home/{model}"), text);
        let message = format!("{model}: cannot read this model: {fault}");
        assert!(expect(&folder, &["check"], 2, &message).contains("type-mismatch"));
    }
}

#[test]
fn a_sync_needs_a_build_file() {
    expect(&Folder::with(&[("app/A.java", "")]), &["sync"], 2, "no pom.xml or Gradle build file");
}
