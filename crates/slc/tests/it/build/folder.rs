//! What a build does to the files of its output folder.

use std::fs;
use std::time::SystemTime;

use crate::check::Folder;

const OUT: &[&str] = &["--out", "out"];

#[test]
fn only_files_whose_bytes_differ_are_written() {
    let folder =
        Folder::with(&[("A.sl", "class A {}"), ("B.sl", "class B {}"), ("C.sl", "class C {}")]);
    folder.build(OUT);
    let file = fs::File::options().write(true).open(folder.path("out/A.class")).unwrap();
    file.set_modified(SystemTime::UNIX_EPOCH).unwrap();
    folder.write("A.sl", "class A {} // the same class");
    folder.write("B.sl", "class B { int x; }");
    folder.write("out/C.class", "damaged");
    assert_eq!(folder.build(OUT), "Wrote 2 class files to out, 1 unchanged");
    let written = folder.path("out/A.class").metadata().unwrap().modified().unwrap();
    assert_eq!(written, SystemTime::UNIX_EPOCH);
}

#[test]
fn only_its_own_stale_files_are_removed() {
    let folder = Folder::with(&[
        ("A.sl", "class A { class Inner {} }"),
        ("Replaced.sl", "class Replaced {}"),
        ("p/Gone.sl", "package p; class Gone {}"),
        ("out/Foreign.class", "javac's"),
        ("out/notes.txt", "the user's"),
    ]);
    folder.build(OUT);
    folder.write("out/Replaced.class", "javac's");
    folder.write("A.sl", "class A {}");
    ["Replaced.sl", "p/Gone.sl"].iter().for_each(|it| fs::remove_file(folder.path(it)).unwrap());
    assert_eq!(folder.build(OUT), "Wrote 1 class file to out, 2 removed");
    assert_eq!(folder.files_in("out"), ["A.class", "Foreign.class", "Replaced.class", "notes.txt"]);
    assert!(!folder.path("out/p").exists());
}

#[test]
fn builds_of_other_sources_share_a_folder_even_after_a_move() {
    let folder = Folder::with(&[("old/A.sl", "class A {}"), ("old/B.sl", "class B {}")]);
    folder.build(&["old/A.sl", "--out", "old/out"]);
    fs::rename(folder.path("old"), folder.path("new")).unwrap();
    folder.build(&["new/B.sl", "--out", "new/out"]);
    assert_eq!(folder.files_in("new/out"), ["A.class", "B.class"]);
    fs::remove_file(folder.path("new/A.sl")).unwrap();
    folder.build(&["new/B.sl", "--out", "new/out"]);
    assert_eq!(folder.files_in("new/out"), ["B.class"]);
}

#[test]
fn the_next_build_mends_one_that_stopped_halfway() {
    let folder = Folder::with(&[("A.sl", "class A {}"), ("Z.sl", "class Z {}")]);
    // `A.class` is in place by the time that this folder stops the build.
    folder.write("out/Z.class/in-the-way", "");
    let outcome = folder.run(&["build", "--out", "out"]);
    assert!(outcome.stderr.contains("cannot write out"), "{}", outcome.stderr);
    assert_eq!((outcome.status, folder.path("out/A.class").exists()), (2, true));

    fs::remove_dir_all(folder.path("out/Z.class")).unwrap();
    fs::remove_file(folder.path("A.sl")).unwrap();
    folder.write("out/.slc-build/staging/0/0", "left by a kill");
    folder.build(OUT);
    assert_eq!(folder.files_in("out"), ["Z.class"]);
    assert_eq!(folder.files_in("out/.slc-build"), ["ledger", "lock"]);
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_leaves_every_class_as_it_was() {
    let folder = Folder::with(&[("A.sl", "class A {}"), ("B.sl", "class B {}")]);
    folder.build(OUT);
    let before = ["out/A.class", "out/B.class"].map(|file| folder.read(file));
    folder.write("A.sl", "class A { int x; }");
    folder.write("B.sl", format!("class B {{ String s = \"{}\"; }}", "x".repeat(20_000)));
    // A limit on the size of files stands in for a full disk.
    let script = "trap '' XFSZ; ulimit -f 8; exec \"$0\" build --out out";
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", script, env!("CARGO_BIN_EXE_slc")]).current_dir(folder.path(""));
    assert_eq!(shell.output().unwrap().status.code(), Some(2));
    assert_eq!(["out/A.class", "out/B.class"].map(|file| folder.read(file)), before);
    assert_eq!(folder.build(OUT), "Wrote 2 class files to out");
}

#[cfg(unix)]
#[test]
fn nothing_outside_the_folder_is_touched() {
    let folder = Folder::with(&[("p/A.sl", "package p; class A {}"), ("elsewhere/Kept.class", "")]);
    folder.write("out/.slc-build/ledger", "[\"../elsewhere/Kept.class\",\"gone.sl\",0,0]\n");
    folder.build(OUT);
    fs::remove_dir_all(folder.path("out/p")).unwrap();
    std::os::unix::fs::symlink("../elsewhere", folder.path("out/p")).unwrap();
    let outcome = folder.run(&["build", "--out", "out"]);
    assert!(outcome.stderr.contains("out/p: it is a symbolic link"), "{}", outcome.stderr);
    assert_eq!(folder.files_in("elsewhere"), ["Kept.class"]);
}

#[test]
fn two_builds_may_run_at_once() {
    let classes = String::from_iter((0..200).map(|number| format!("class C{number} {{}}\n")));
    let folder = Folder::with(&[("A.sl", &classes)]);
    let mut summaries = std::thread::scope(|scope| {
        [(); 2].map(|()| scope.spawn(|| folder.build(OUT))).map(|it| it.join().unwrap())
    });
    summaries.sort();
    assert_eq!(
        summaries,
        ["Wrote 200 class files to out", "Wrote no class files to out, 200 unchanged"]
    );
}

#[test]
fn a_renamed_module_leaves_no_folder_and_takes_none_of_another_build() {
    let modules = |name: &str| {
        format!(
            "[[module]]\nname = '{name}'\nsources = ['a']\n[[module]]\nname = 'b'\nsources = ['b']"
        )
    };
    let folder = Folder::with(&[("a/A.java", "class A {}"), ("b/B.java", "class B {}")]);
    folder.write("slc.toml", modules("old"));
    folder.build(OUT);
    folder.build(&["a", "--out", "out/debug"]);
    folder.write("slc.toml", modules("new"));
    assert_eq!(folder.build(OUT), "Wrote 1 class file to out, 1 unchanged, 1 removed");
    assert_eq!(folder.files_in("out"), ["b/B.class", "debug/A.class", "new/A.class"]);
    assert!(!folder.path("out/old").exists());
    folder.build(&["a", "--out", "out"]);
    assert_eq!(folder.files_in("out"), ["A.class", "b/B.class", "debug/A.class", "new/A.class"]);
}
