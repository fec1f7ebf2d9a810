//! `--release`, `--class-path` and `--jdk`.

use std::io::Write;

use slc_classfile::class::{AccessFlags, Header, Member, write_class};

use super::{BAD, Folder};

/// Valid if `p.B` has an `int size`.
pub(crate) const USER: &str = "class A { int size(p.B b) { return b.size; } }";

/// The class `p.B`, whose field `size` has this descriptor.
pub(crate) fn class_file(descriptor: &str) -> Vec<u8> {
    let header = Header {
        major_version: 52,
        flags: AccessFlags::PUBLIC,
        name: "p/B".into(),
        superclass: Some("java/lang/Object".into()),
        ..Header::default()
    };
    let (flags, attributes) = (AccessFlags::PUBLIC, Vec::new());
    let size = Member { flags, name: "size".into(), descriptor: descriptor.into(), attributes };
    write_class(&header, &[size], &[]).unwrap()
}

/// A jar of that class.
pub(crate) fn jar(descriptor: &str) -> Vec<u8> {
    let mut archive = rawzip::ZipArchiveWriter::new(Vec::new());
    let (mut entry, _) = archive.new_file("p/B.class").start().unwrap();
    let bytes = class_file(descriptor);
    entry.write_all(&bytes).unwrap();
    entry
        .finish(rawzip::DataDescriptorOutput::new(rawzip::crc32(&bytes), bytes.len() as u64))
        .unwrap();
    archive.finish().unwrap()
}

#[test]
fn the_release_comes_from_the_option_and_then_the_file() {
    let folder = Folder::with(&[("A.java", "class A { boolean b = \"\".isBlank(); }")]);
    folder.expect(&[], 0, &[]);
    folder.expect(&["--release", "8"], 1, &["A.java undefined-name"]);
    folder.write("slc.toml", "release = 10");
    folder.expect(&[], 1, &["A.java undefined-name"]);
    folder.expect(&["--release", "11"], 0, &[]);
}

#[test]
fn an_unknown_release_is_refused() {
    let folder = Folder::with(&[("A.java", "class A {}")]);
    let from_option = folder.run(&["check", "--release", "7"]);
    folder.write("slc.toml", "release = 300");
    for outcome in [from_option, folder.run(&["check"])] {
        assert!(outcome.stderr.contains("the releases are 8 to 25"), "{}", outcome.stderr);
        assert_eq!(outcome.status, 2);
    }
}

#[test]
fn a_class_path_is_searched_in_order() {
    let folder = Folder::with(&[("src/A.java", USER)]);
    folder.write("lib/good.jar", jar("I"));
    folder.write("bad/p/B.class", class_file("Z"));
    folder.expect(&["--isolated"], 1, &["src/A.java undefined-name"]);
    folder.expect(&["-cp", "lib/good.jar;bad"], 0, &[]);
    folder.expect(&["--class-path", "lib/*", "-cp", "bad"], 0, &[]);
    folder.expect(&["--class-path=bad;lib/*"], 1, &["src/A.java type-mismatch"]);
    for settings in ["class-path = ['../bad', '../lib/*']", "class-path = '../bad;../lib/*'"] {
        folder.write("src/slc.toml", settings);
        folder.expect(&["src"], 1, &["src/A.java type-mismatch"]);
        folder.expect(&["src", "-cp", "lib/good.jar"], 0, &[]);
    }
}

#[test]
fn a_jar_is_a_module_to_code_in_one() {
    let user = format!("package app; {USER}");
    let folder = Folder::with(&[("module-info.java", "module app {}"), ("app/A.java", &user)]);
    folder.write("some-tools-1.2.jar", jar("I"));
    folder.expect(&["-cp", "some-tools-1.2.jar"], 1, &["app/A.java module-access"]);
    folder.write("module-info.java", "module app { requires some.tools; }");
    folder.expect(&["-cp", "some-tools-1.2.jar"], 0, &[]);
}

#[test]
fn what_cannot_be_read_gets_one_error_and_hides_nothing() {
    let folder = Folder::with(&[("A.java", USER), ("Bad.java", BAD), ("torn.jar", "PK")]);
    folder.write("good.jar", jar("I"));
    let options = ["-cp", "gone.jar;torn.jar;good.jar;gone.jar", "--jdk", "."];
    folder.expect(&options, 2, &["Bad.java syntax"]);
    for command in [&["check"][..], &["trace", "A.java"], &["show", "links", "A.java"]] {
        let outcome = folder.run(&[command, &options].concat());
        for fault in
            ["`gone.jar`: it does not exist", "`torn.jar`: it is corrupt", "`.`: it is not a JDK"]
        {
            assert_eq!(outcome.stderr.matches(fault).count(), 1, "{}", outcome.stderr);
        }
        assert_eq!((outcome.status, outcome.stdout.is_empty()), (2, false));
    }
}

#[test]
fn a_lombok_config_imports_others_even_in_a_circle() {
    let folder = Folder::with(&[
        ("src/lombok/Setter.java", "package lombok; public @interface Setter {}"),
        ("src/A.java", "@lombok.Setter class A { int n; A a = new A().setN(1); }"),
        ("src/lombok.config", "import ../shared/all.config\nconfig.stopBubbling = true"),
    ]);
    folder.expect(&[], 1, &["src/A.java not-a-value"]);
    folder.write(
        "shared/all.config",
        b"import ../src/lombok.config\n\xff +=\nlombok.later.key = 1\nlombok.accessors.chain = true",
    );
    folder.expect(&[], 0, &[]);
}

#[test]
fn a_damaged_lombok_config_is_named_once_and_hides_nothing() {
    let folder = Folder::with(&[
        ("lombok/Setter.java", "package lombok; public @interface Setter {}"),
        ("a/A.java", "package a; @lombok.Setter class A { int n; }"),
        ("b/B.java", "package b; @lombok.Setter class B { int n; }"),
        ("Bad.java", BAD),
    ]);
    for (text, cause) in [("\0\0", "it is not text"), ("lombok.accessors.ch", "it ends too soon")] {
        folder.write("lombok.config", text);
        folder.expect(&[], 2, &["Bad.java syntax"]);
        let message = format!("cannot read `lombok.config`: it is corrupt: {cause}");
        assert_eq!(folder.run(&["check"]).stderr.matches(&message).count(), 1);
    }
}

#[test]
fn a_jar_that_is_being_rewritten_is_read_whole_or_is_named() {
    let folder = Folder::with(&[("A.java", USER)]);
    folder.write("a.jar", jar("I"));
    let outcomes = std::thread::scope(|scope| {
        let checks = scope.spawn(|| [(); 20].map(|()| folder.run(&["check", "-cp", "a.jar"])));
        for descriptor in ["I", "S"].iter().cycle().take_while(|_| !checks.is_finished()) {
            folder.write("a.jar", jar(descriptor));
        }
        checks.join().unwrap()
    });
    for outcome in outcomes {
        let is_named = outcome.status == 2 && outcome.stderr.contains("`a.jar`");
        assert!(outcome.status == 0 || is_named, "{}{}", outcome.stdout, outcome.stderr);
    }
}

#[test]
fn paths_may_have_spaces_and_any_letters() {
    let user = "package año; class Größe { int size(p.B b) { return b.size; } }";
    let folder = Folder::with(&[("mis fuentes/año/Größe.java", user)]);
    folder.write("库 一/ü #1.jar", jar("I"));
    let options = "-cp '库 一/*' -d 'für javac' 'mis fuentes/año/Größe.java'";
    folder.write("las opciones", options);
    let build = ["build", "mis fuentes", "-cp", "库 一/*", "-d", "für slc", "--jar", "mi año.jar"];
    for arguments in [&build[..], &["javac", "@las opciones"]] {
        let outcome = folder.run(arguments);
        assert_eq!(outcome.status, 0, "{}", outcome.stderr);
    }
    assert_eq!(["für slc", "für javac"].map(|it| folder.files_in(it)), [["año/Größe.class"]; 2]);
    // The jar's manifest names the library.
    folder.write("B.java", USER);
    folder.expect(&["B.java", "-cp", "mi año.jar"], 0, &[]);
}
