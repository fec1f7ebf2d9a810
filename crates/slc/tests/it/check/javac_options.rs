//! `javac-options` in `slc.toml`.

use super::Folder;
use super::libraries::{USER, jar};
use crate::run::jdk;

fn set(folder: &Folder, more: &str, options: &str) {
    folder.write("slc.toml", format!("{more}\njavac-options = ['{options}']"));
}

#[test]
fn a_module_gets_added_exports_and_reads() {
    let folder = Folder::with(&[
        ("lib/module-info.java", "module lib {}"),
        ("lib/inner/I.java", "package inner; public class I {}"),
        ("app/module-info.java", "module app {}"),
        ("app/a/A.java", "package a; class A { inner.I i; }"),
        ("app/a/S.java", "package a; class S { java.sql.Date d; }"),
    ]);
    let (unexported, unread) = ("app/a/A.java module-access", "app/a/S.java module-access");
    folder.expect(&[], 1, &[unexported, unread]);
    set(&folder, "", "--add-reads app=lib,java.sql --add-exports=lib/inner=other");
    folder.expect(&[], 1, &[unexported]);
    set(&folder, "", "--add-reads app=lib --add-exports=lib/inner=other,app");
    folder.expect(&[], 1, &[unread]);
}

#[test]
fn a_module_may_be_made_to_read_the_class_path() {
    let user = format!("package app; {USER}");
    let folder = Folder::with(&[("module-info.java", "module app {}"), ("app/A.java", &user)]);
    folder.write("b.jar", jar("I"));
    set(&folder, "class-path = ['b.jar']", "--add-reads other=ALL-UNNAMED");
    folder.expect(&[], 1, &["app/A.java module-access"]);
    set(&folder, "class-path = ['b.jar']", "--add-reads app=ALL-UNNAMED");
    folder.expect(&[], 0, &[]);
}

#[test]
fn an_incubator_module_is_added_to_one_module_only() {
    let text = "class A { jdk.incubator.vector.IntVector v; }";
    let settings = "[[module]]\nname = 'a'\nsources = ['a']
        javac-options = ['--add-modules', 'jdk.incubator.vector']
        [[module]]\nname = 'b'\nsources = ['b']";
    let folder = Folder::with(&[("slc.toml", settings), ("a/A.java", text), ("b/A.java", text)]);
    folder.expect(&["--release", "21"], 1, &["b/A.java module-access"]);
}

#[test]
fn a_jdk_s_internals_are_exported_on_request() {
    let Some(jdk) = jdk() else { return };
    let text = "class A { void main() { IO.print(jdk.internal.misc.VM.isBooted()); } }";
    let folder = Folder::with(&[("A.java", text)]);
    let home = format!("jdk = '{}'", jdk.display());
    set(&folder, &home, "--add-exports java.base/jdk.internal.ref=ALL-UNNAMED");
    folder.expect(&[], 1, &["A.java module-access"]);
    let option = "--add-exports=java.base/jdk.internal.misc=ALL-UNNAMED";
    set(&folder, &home, option);
    assert_eq!(folder.run_program(&[]).stdout, "true");
    let outcome = folder.run(&["javac", option, "A.java"]);
    assert_eq!((outcome.status, &*outcome.stderr), (0, ""));
}

#[test]
fn previews_are_enabled() {
    let folder = Folder::with(&[("A.java", "class A { StableValue<String> value; }")]);
    folder.expect(&[], 1, &["A.java preview-api"]);
    set(&folder, "", "--enable-preview");
    folder.expect(&[], 0, &[]);
    folder.write("A.java", "class A { void f() { int _ = 1; } }");
    folder.expect(&["--release", "21"], 0, &[]);
    assert_eq!(folder.run(&["check", "--release", "17"]).status, 1);
    let outcome = folder.run(&["build", "--release", "21"]);
    assert!(outcome.stderr.contains("preview features of Java 21"), "{}", outcome.stderr);
    assert_eq!((outcome.status, folder.path("slc-out").exists()), (2, false));
}

#[test]
fn a_build_keeps_the_names_that_they_ask_for() {
    let folder = Folder::with(&[("A.java", "class A { void f(int count) {} }")]);
    for (options, expected) in
        [("-g:lines", [false; 2]), ("-g", [true, false]), ("-parameters", [false, true])]
    {
        set(&folder, "", options);
        assert_eq!(folder.run(&["build"]).status, 0);
        let has = |attribute| folder.file_has("slc-out/A.class", attribute);
        assert_eq!(["LocalVariableTable", "MethodParameters"].map(has), expected);
    }
}

#[test]
fn a_bad_option_is_named() {
    let folder = Folder::with(&[("A.java", "class A {}")]);
    for (options, fault) in [
        ("-Xlint", "does not take `-Xlint`"),
        ("--add-reads", "--add-reads needs a value"),
        ("--add-exports java.base=x", "write MODULE/PACKAGE=MODULE"),
    ] {
        set(&folder, "", options);
        let outcome = folder.run(&["check"]);
        assert!(outcome.status == 2 && outcome.stderr.contains(fault), "{}", outcome.stderr);
    }
}
