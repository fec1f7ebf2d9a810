//! Builds each program of `testdata/run`, and runs it if `JAVA_HOME` names a JDK.
//!
//! A program's first line gives the oldest release that it is for. Its `// prints:` comments, in
//! order, are what it must print.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;

/// The releases at which the code that is written for a construct changes.
const RELEASES: [u32; 5] = [8, 11, 17, 22, 25];

/// The JVM in `JAVA_HOME`, and its release.
fn jvm() -> Option<(PathBuf, u32)> {
    let home = PathBuf::from(std::env::var_os("JAVA_HOME")?);
    let facts = std::fs::read_to_string(home.join("release")).ok()?;
    let version = facts.lines().find_map(|line| line.strip_prefix("JAVA_VERSION=\""))?;
    let release = version.trim_start_matches("1.").split(['.', '"', '-']).next()?.parse().ok()?;
    Some((home.join("bin/java"), release))
}

fn output_of(command: &mut Command) -> String {
    let output = command.output().unwrap();
    let [out, errors] = [&output.stdout, &output.stderr].map(|it| String::from_utf8_lossy(it));
    assert!(output.status.success(), "{command:?} failed:\n{out}{errors}");
    out.into_owned()
}

fn check(name: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../testdata/run").join(name);
    let text = std::fs::read_to_string(&path).unwrap();
    let oldest: u32 = text.lines().next().unwrap()["// release: ".len()..].parse().unwrap();
    let expected: Vec<_> =
        text.lines().filter_map(|it| Some(it.split_once("// prints: ")?.1)).collect();
    let class = path.file_stem().unwrap().to_str().unwrap();
    for release in RELEASES.into_iter().filter(|&it| it >= oldest) {
        let out = tempfile::tempdir().unwrap();
        let mut build = Command::new(env!("CARGO_BIN_EXE_slc"));
        build.args(["build", "-g", "--release", &release.to_string(), "--out"]);
        output_of(build.arg(out.path()).arg(&path));
        let bytes = std::fs::read(out.path().join(format!("{class}.class"))).unwrap();
        assert_eq!(u32::from(bytes[7]), release + 44, "the version of {class}.class");
        let Some((java, _)) = jvm().filter(|it| it.1 >= release) else {
            // Unlike `eprintln!`, this is shown for a test that passes.
            let note = format!("{name}: built but not run, as JAVA_HOME names no JDK {release}");
            _ = writeln!(std::io::stderr(), "{note}");
            continue;
        };
        let printed = output_of(Command::new(java).args(["-ea", "-cp"]).arg(out.path()).arg(class));
        assert_eq!(printed.lines().collect::<Vec<_>>(), expected, "{name} at release {release}");
    }
}

macro_rules! programs {
    ($($test:ident: $file:literal,)*) => {$(
        #[test]
        fn $test() {
            check($file);
        }
    )*};
}

programs! {
    operators_and_conversions: "Operators.java",
    statements: "Statements.java",
    nested_classes_and_enums: "Classes.java",
    lambdas_and_method_references: "Functions.java",
    patterns_records_and_switch_expressions: "Patterns.java",
    compact_files_and_prologues: "Compact.java",
    lists: "Lists.sl",
    globals_sized_arrays_and_static_locals: "Storage.sl",
    ref_parameters: "References.sl",
}

#[test]
fn a_limit_of_class_files_is_an_error_at_its_method() {
    let folder = tempfile::tempdir().unwrap();
    let formals: Vec<_> = (0..128).map(|index| format!("long p{index}")).collect();
    let (formals, terms) = (formals.join(", "), " + i".repeat(40_000));
    let text =
        format!("class A {{\nint big(int i) {{ return i{terms}; }}\nvoid wide({formals}) {{}}\n}}");
    std::fs::write(folder.path().join("A.java"), text).unwrap();
    let mut build = Command::new(env!("CARGO_BIN_EXE_slc"));
    build.args(["build", "--format", "short", "--out", "out", "A.java"]).current_dir(folder.path());
    let printed = String::from_utf8(build.output().unwrap().stdout).unwrap();
    assert_eq!(
        printed.lines().collect::<Vec<_>>(),
        [
            "A.java:2:5: error[limit]: a class file holds at most 65,535 bytes of instructions in a method",
            "A.java:3:6: error[limit]: a class file holds at most 255 slots of parameters in a method",
        ]
    );
    assert!(!folder.path().join("out/A.class").exists());
}
