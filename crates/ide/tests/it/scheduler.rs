//! One edit for each way in which a change can reach `User.sl`.

mod library;
mod unnamed;

use slc_ide::{Change, Options, Workspace};

use crate::project::{Project, path, staleness};

const SMALL: (&str, &str) =
    ("p/Small.sl", "package p; public class Small { public static final int K = 1; }");
const LARGE: (&str, &str) =
    ("p/Large.sl", "package p; public class Large { public static final int K = 300; }");
const RUNNABLE_TASK: (&str, &str) =
    ("q/Task.sl", "package q; public class Task implements Runnable { public void run() {} }");
const PLAIN_TASK: (&str, &str) = ("r/Task.sl", "package r; public class Task {}");
const NARROWING_USER: (&str, &str) = ("User.sl", "class User { byte b = Middle.L; }");

/// Replacing `old` in the first file changes the diagnostics of `User.sl`, as in a fresh check.
#[track_caller]
fn reaches_user_in(
    project_of: fn(&[(&str, &str)]) -> Project,
    files: &[(&str, &str)],
    old: &str,
    new: &str,
) {
    let of_user = |workspace: &Workspace| workspace.diagnostics(&path("User.sl")).to_vec();
    let mut project = project_of(files);
    let before = of_user(&project.workspace);
    project.replace(files[0].0, old, new);
    let (mut files, text) = (files.to_vec(), files[0].1.replacen(old, new, 1));
    files[0].1 = &text;
    let fresh = project_of(&files).workspace;
    assert_ne!(of_user(&fresh), before, "the edit changes nothing");
    assert_eq!(staleness(&project.workspace, &fresh), None);
}

/// A project in which `User.sl` is open, and has been asked for another file's sake. Only then is
/// there a record of what it uses.
fn with_open_user(files: &[(&str, &str)]) -> Project {
    let mut project = Project::new(files);
    let (name, text) = files.iter().find(|file| file.0 == "User.sl").unwrap();
    project.change(Change::open(path(name), *text));
    project.change(Change::set_text(path("Apart.sl"), "class Apart {}"));
    project
}

#[track_caller]
fn reaches_checked_user(files: &[(&str, &str)], old: &str, new: &str) {
    reaches_user_in(|files| Project::new(files), files, old, new);
    reaches_user_in(with_open_user, files, old, new);
}

/// The same both when every file is checked, and when `User.sl`, the last, loads the others.
#[track_caller]
fn reaches_user(files: &[(&str, &str)], old: &str, new: &str) {
    reaches_checked_user(files, old, new);
    let loading = |files: &[(&str, &str)]| {
        Project::loading(&Vec::from_iter(files.iter().rev().copied()), Options::default())
    };
    reaches_user_in(loading, files, old, new);
}

#[test]
fn an_open_file_is_asked_only_about_what_it_uses() {
    let user = "import p.*; /** @see Later */ class User { int f(A a) { return a.n; } }";
    let other = ("p/Other.sl", "package p; public class Other {}");
    let mut project = with_open_user(&[("A.sl", "class A { int n; }"), other, ("User.sl", user)]);
    let mut edit = |name, text| {
        project.workspace.apply([Change::set_text(path(name), text)]);
        let asked = project.workspace.check_open().files_asked;
        let found = project.workspace.diagnostics(&path("User.sl"));
        (asked, Vec::from_iter(found.iter().map(|it| it.code.name())))
    };
    assert_eq!(edit("A.sl", "class A { int n, m; }"), (0, vec!["unused-import"]));
    assert_eq!(edit("p/Later.sl", "package p; public class Later {}"), (1, vec![]));
    assert_eq!(edit("A.sl", "class A { @Deprecated int n; }"), (1, vec!["deprecated"]));
}

#[test]
fn the_hints_of_an_open_file() {
    let middle =
        "package p; public class Middle extends Base { public static final String KEY = FIRST; }";
    let base = "package p; public class Base { static final String FIRST = \"rawtypes\";
        public static class Inner {} public interface Task { void run(); } protected void old() {} }";
    for (user, old, new) in [
        ("@SuppressWarnings(p.Middle.KEY) class User { Comparable raw; }", "rawtypes", "unused"),
        ("class User { p.Middle.Inner inner; }", "Inner", "Inner<T>"),
        ("class User extends p.Middle { public void old() {} }", "prot", "@Deprecated prot"),
        ("import p.Base.Inner.*; class User {}", "public static", "@Deprecated public static"),
        ("import static p.Middle.*; class User { int n; }", "prot", "public static int n; prot"),
        ("import static p.Middle.*; /** @see Job */ class User {}", "Task", "Job"),
    ] {
        let files = [("p/Base.sl", base), ("p/Middle.sl", middle), ("User.sl", user)];
        reaches_user_in(with_open_user, &files, old, new);
    }
}

#[test]
fn a_member_that_changes_type() {
    let files =
        [("A.sl", "class A { int n; }"), ("User.sl", "class User { int f(A a) { return a.n; } }")];
    reaches_user(&files, "int", "long");
}

#[test]
fn a_member_that_goes() {
    let files =
        [("A.sl", "class A { int n; }"), ("User.sl", "class User { int f(A a) { return a.n; } }")];
    reaches_user(&files, "int n;", "");
}

#[test]
fn a_new_overload() {
    let files = [
        ("A.sl", "class A { void g(String s) {} }"),
        ("User.sl", "class User { void f(A a) { a.g(null); } }"),
    ];
    reaches_user(&files, "{} }", "{} void g(A a) {} }");
}

#[test]
fn a_constructor() {
    let files = [("A.sl", "class A { A() {} }"), ("User.sl", "class User { Object o = new A(); }")];
    reaches_user(&files, "A()", "A(int n)");
}

#[test]
fn an_abstract_method_of_a_distant_supertype() {
    let files = [
        ("A.sl", "abstract class A {}"),
        ("Middle.sl", "abstract class Middle extends A {}"),
        ("User.sl", "class User extends Middle {}"),
    ];
    reaches_user(&files, "{}", "{ abstract void f(); }");
}

#[test]
fn a_constant_made_from_a_constant() {
    let files = [
        ("A.sl", "class A { static final int K = 1; }"),
        ("Middle.sl", "class Middle { static final int L = A.K; }"),
        NARROWING_USER,
    ];
    reaches_user(&files, "1", "300");
}

#[test]
fn the_order_of_globals() {
    let middle = "import static p.Large.K; final int K = 1; final int M = K; class Middle { static final int L = M; }";
    reaches_user(
        &[("Middle.sl", middle), LARGE, NARROWING_USER],
        "K = 1; final int M = K",
        "M = K; final int K = 1",
    );
}

#[test]
fn a_supertype_of_a_supertype() {
    let files = [
        ("A.sl", "class A implements Runnable { public void run() {} }"),
        ("Middle.sl", "class Middle extends A {}"),
        ("User.sl", "class User { Runnable r = new Middle(); }"),
    ];
    reaches_user(&files, "implements Runnable", "");
}

#[test]
fn a_class_in_the_header_of_a_member() {
    let files = [
        ("A.sl", "class A implements Runnable { public void run() {} }"),
        ("Middle.sl", "class Middle { static A a; }"),
        ("User.sl", "class User { Runnable r = Middle.a; }"),
    ];
    reaches_user(&files, "implements Runnable", "");
}

#[test]
fn a_class_in_the_header_of_an_inherited_member() {
    let files = [
        ("A.sl", "class A implements Runnable { public void run() {} }"),
        ("Middle.sl", "class Middle { public A get() { return null; } }"),
        ("Source.sl", "interface Source { Runnable get(); }"),
        ("User.sl", "class User extends Middle implements Source {}"),
    ];
    reaches_user(&files, "implements Runnable", "");
}

#[test]
fn a_class_in_the_value_of_a_constant() {
    let files = [
        ("A.sl", "class A extends p.Small {}"),
        SMALL,
        LARGE,
        ("Middle.sl", "class Middle { static final int L = A.K; }"),
        NARROWING_USER,
    ];
    reaches_user(&files, "Small", "Large");
}

#[test]
fn a_class_in_a_cast_in_a_constant() {
    let files = [
        ("A.sl", "class A {}"),
        ("Middle.sl", r#"class Middle { static final int L = (String) "a" == "a" ? 1 : 2; }"#),
        NARROWING_USER,
    ];
    reaches_checked_user(&files, "A {}", "A {} class String {}");
}

#[test]
fn a_class_that_members_are_imported_from() {
    let files = [
        ("p/A.sl", "package p; public class A extends Small {}"),
        SMALL,
        LARGE,
        ("Middle.sl", "import static p.A.*; class Middle { static final int L = K; }"),
        NARROWING_USER,
    ];
    reaches_user(&files, "Small", "Large");
}

#[test]
fn a_global_that_moves_past_a_class() {
    let files = [
        (
            "Middle.sl",
            "import static p.Large.K; final int K = 1; class Middle { static final int L = K; }",
        ),
        LARGE,
        NARROWING_USER,
    ];
    reaches_user(
        &files,
        "final int K = 1; class Middle { static final int L = K; }",
        "class Middle { static final int L = K; } final int K = 1;",
    );
}

#[test]
fn a_member_class_that_hides_a_type() {
    let files = [
        ("A.sl", "class A { static String s; }"),
        ("User.sl", "class User { int n = A.s.length(); }"),
    ];
    reaches_user(&files, "s; }", "s; class String {} }");
}

#[test]
fn a_class_that_moves_to_another_class() {
    let files =
        [("A.sl", "class A { class B { class C {} } }"), ("User.sl", "class User { A.B.C c; }")];
    reaches_user(&files, "class B { class C {} }", "class B {} class C {}");
}

#[test]
fn an_import_that_a_supertype_uses() {
    let files = [
        ("A.sl", "import q.Task; class A extends Task {}"),
        RUNNABLE_TASK,
        PLAIN_TASK,
        ("User.sl", "class User { Runnable r = new A(); }"),
    ];
    reaches_user(&files, "q.", "r.");
}

#[test]
fn an_import_that_the_header_of_a_member_uses() {
    let files = [
        ("A.sl", "import q.Task; class A { static Task task; }"),
        RUNNABLE_TASK,
        PLAIN_TASK,
        ("User.sl", "class User { Runnable r = A.task; }"),
    ];
    reaches_user(&files, "q.", "r.");
}

#[test]
fn an_import_that_a_constant_uses() {
    let files = [
        ("Middle.sl", "import q.A; class Middle { static final int L = A.K; }"),
        ("q/A.sl", "package q; public class A { public static final int K = 1; }"),
        ("r/A.sl", "package r; public class A { public static final int K = 300; }"),
        NARROWING_USER,
    ];
    reaches_user(&files, "q.", "r.");
}

#[test]
fn an_import_on_demand() {
    let files = [
        ("A.sl", "import q.*; class A { static Task task; }"),
        RUNNABLE_TASK,
        PLAIN_TASK,
        ("User.sl", "class User { Runnable r = A.task; }"),
    ];
    reaches_user(&files, "q.", "r.");
}

#[test]
fn a_line_that_moves_under_a_label() {
    let files = [
        ("A.sl", "class A { private int n; }"),
        ("User.sl", "class User { int f(A a) { return a.n; } }"),
    ];
    reaches_user(&files, "class", "\nclass");
}

#[test]
fn a_name_that_can_be_suggested() {
    let files =
        [("A.sl", "class A {}"), ("User.sl", "class User { int f(A a) { return a.cuont; } }")];
    reaches_user(&files, "{}", "{ int count; }");
}
