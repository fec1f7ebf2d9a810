//! The kinds of jar, sound and damaged.

use rawzip::CompressionMethod;
use slc_classfile::{Error, ErrorKind};

use crate::support::{Scratch, contents, damage, jar, zip};

const MANIFEST: &str = "META-INF/MANIFEST.MF";

#[test]
fn stored_zip64_and_executable_jars_are_read() {
    let scratch = Scratch::new();
    scratch.write("stored.jar", &zip(CompressionMethod::STORE, [("p/Stored.class", "stored")]));
    let many = (0..66_000).map(|number| (format!("q/C{number}.class"), number.to_string()));
    scratch.write("zip64.jar", &zip(CompressionMethod::STORE, many));
    let script = b"#!/bin/sh\nexec java -jar \"$0\"\n".to_vec();
    scratch.write("app", &[script, jar(&[("é/Ü.class", "app")])].concat());
    scratch.write("empty.jar", &jar(&[]));
    let class_path = scratch.open(25, &["stored.jar", "zip64.jar", "app", "empty.jar"]);
    assert_eq!(contents(&class_path, "p", "Stored").unwrap(), "stored");
    assert_eq!(contents(&class_path, "q", "C65999").unwrap(), "65999");
    assert_eq!(contents(&class_path, "é", "Ü").unwrap(), "app");
}

#[test]
fn a_multi_release_jar_gives_the_newest_version_that_fits() {
    let scratch = Scratch::new();
    let mut entries = vec![
        ("META-INF/versions/17/p/A.class", "17"),
        ("META-INF/versions/9/p/A.class", "9"),
        ("p/A.class", "base"),
    ];
    scratch.write("plain.jar", &jar(&entries));
    entries.push((MANIFEST, "Manifest-Version: 1.0\r\nmulti-release: TRUE\r\n"));
    scratch.write("multi.jar", &jar(&entries));
    let version = |release, jar| contents(&scratch.open(release, &[jar]), "p", "A").unwrap();
    assert_eq!(
        [8, 11, 17, 25].map(|release| version(release, "multi.jar")),
        ["base", "9", "17", "17"]
    );
    assert_eq!(version(25, "plain.jar"), "base");
    entries[1].0 = "META-INF/versions/8/p/A.class";
    scratch.write("eight.jar", &jar(&entries));
    assert_eq!([8, 11].map(|release| version(release, "eight.jar")), ["base", "9"]);
}

#[test]
fn a_manifest_puts_jars_right_after_its_own() {
    let scratch = Scratch::new();
    let manifest = "Class-Path: gone.jar lib/my%20\r\n b.jar a.jar classes/\r\n\r\nName: x\r\nClass-Path: c.jar\r\n";
    scratch.write("a.jar", &jar(&[(MANIFEST, manifest)]));
    scratch.write("lib/my b.jar", &jar(&[(MANIFEST, "Class-Path: ../a.jar"), ("B.class", "b")]));
    scratch.write("classes/D.class", b"d");
    scratch.write("c.jar", &jar(&[("B.class", "c"), ("C.class", "c")]));
    assert_eq!(scratch.open(25, &["a.jar"]).classes(""), ["B", "D"]);
    assert_eq!(contents(&scratch.open(25, &["a.jar", "c.jar"]), "", "B").unwrap(), "b");
}

#[test]
fn a_bad_jar_gives_one_error_and_hides_no_other() {
    let scratch = Scratch::new();
    let good = jar(&[("p/A.class", "a")]);
    scratch.write("good.jar", &good);
    scratch.write("cut.jar", &good[..good.len() - 10]);
    let (class_path, errors) =
        scratch.try_open(25, &["gone.jar", "cut.jar", "gone.jar", "good.jar"]);
    let cut = "it is corrupt: it is not a zip archive, or its end is missing";
    let expected = [
        format!("cannot read `{}`: it does not exist", scratch.path("gone.jar")),
        format!("cannot read `{}`: {cut}", scratch.path("cut.jar")),
    ];
    assert_eq!(Vec::from_iter(errors.iter().map(Error::to_string)), expected);
    assert_eq!(contents(&class_path, "p", "A").unwrap(), "a");
}

#[test]
fn a_jar_that_is_rewritten_gives_an_error() {
    let scratch = Scratch::new();
    scratch.write("a.jar", &jar(&[("p/A.class", "first")]));
    let class_path = scratch.open(25, &["a.jar"]);
    let changed = Error { path: scratch.path("a.jar"), entry: None, kind: ErrorKind::Changed };
    for rewritten in [Vec::new(), jar(&[("p/A.class", "other"), ("p/B.class", "")])] {
        scratch.write("a.jar", &rewritten);
        assert_eq!(class_path.find("p", "A").unwrap().read(), Err(changed.clone()));
    }
}

#[test]
fn an_entry_that_claims_a_gigabyte_is_refused() {
    let scratch = Scratch::new();
    let mut bytes = jar(&[("p/A.class", "a")]);
    let record = bytes.windows(4).position(|window| window == b"PK\x01\x02").unwrap();
    bytes[record + 27] = 0x40;
    scratch.write("a.jar", &bytes);
    let error = scratch.open(25, &["a.jar"]).find("p", "A").unwrap().read().unwrap_err();
    assert!(matches!(error.kind, ErrorKind::Limit { .. }), "{error}");
    assert_eq!(error.entry.unwrap(), "p/A.class");
}

#[test]
fn a_damaged_jar_never_gives_wrong_bytes() {
    let scratch = Scratch::new();
    let bytes = jar(&[(MANIFEST, "Multi-Release: true\n"), ("p/A.class", "the class")]);
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..2000 {
        scratch.write("a.jar", &damage(&bytes, &mut random));
        let (class_path, errors) = scratch.try_open(25, &["a.jar"]);
        assert!(errors.len() <= 1);
        if let Some(Ok(read)) = class_path.find("p", "A").map(|class| class.read()) {
            assert_eq!(read, b"the class");
        }
    }
}

#[test]
fn a_kept_directory_is_read_again_when_its_jar_changes() {
    let (scratch, archives) = (Scratch::new(), slc_classfile::Archives::default());
    let class_path = vec![scratch.path("a.jar")];
    let options = slc_classfile::Options { class_path, ..Default::default() };
    for name in ["A", "Longer"] {
        scratch.write("a.jar", &jar(&[(&format!("p/{name}.class"), "")]));
        for _ in 0..2 {
            assert_eq!(
                slc_classfile::ClassPath::open_with(&options, &archives).0.classes("p"),
                [name]
            );
        }
    }
}

#[test]
fn a_jar_past_a_limit_is_refused() {
    let scratch = Scratch::new();
    let many = (0..66_000).map(|number| (number.to_string(), ""));
    let mut bytes = zip(CompressionMethod::STORE, many);
    let end = bytes.windows(4).rposition(|window| window == b"PK\x06\x06").unwrap();
    bytes[end + 24..end + 40].copy_from_slice(&[40_000_000_u64.to_le_bytes(); 2].concat());
    scratch.write("entries.jar", &bytes);
    let manifest = format!("Class-Path: {}", "x ".repeat(3 << 20));
    scratch.write("manifest.jar", &zip(CompressionMethod::STORE, [(MANIFEST, manifest)]));
    let errors = scratch.try_open(25, &["entries.jar", "manifest.jar"]).1;
    assert_eq!(
        Vec::from_iter(errors.iter().map(|error| error.kind.to_string())),
        ["it has more than 4000000 entries", "it has more than 4194304 bytes in its main section"]
    );
}

#[test]
fn a_file_is_an_archive_by_its_contents_as_for_javac() {
    let scratch = Scratch::new();
    scratch.write("a.jar", &jar(&[(MANIFEST, "Class-Path: notes.txt b.war\n")]));
    scratch.write("b.war", &jar(&[("p/B.class", "b")]));
    ["notes.txt", "parent.pom", "libnative.so"].iter().for_each(|it| scratch.write(it, b"other"));
    let class_path = scratch.open(25, &["parent.pom", "libnative.so", "a.jar"]);
    assert_eq!(contents(&class_path, "p", "B").unwrap(), "b");
}

#[test]
fn an_entry_may_start_with_a_slash_and_may_not_climb() {
    let scratch = Scratch::new();
    let mut bytes = jar(&[("Xp/A.class", "a"), ("YY/q/B.class", "b")]);
    // The writer would not take these names.
    for (stand_in, name) in [(b"Xp/", b"/p/"), (b"YY/", b"../")] {
        while let Some(at) = bytes.windows(3).position(|it| it == stand_in) {
            bytes[at..at + 3].copy_from_slice(name);
        }
    }
    scratch.write("a.jar", &bytes);
    let class_path = scratch.open(25, &["a.jar"]);
    assert_eq!(contents(&class_path, "p", "A").unwrap(), "a");
    assert!(class_path.packages().iter().all(|it| !it.ends_with(".q") && it != "q"));
}
