//! Changes to what `User.sl` depends on without writing its name.

use slc_ide::{Change, Options};

use super::{reaches_checked_user, reaches_user};
use crate::project::{Project, path};

const HOLDER: (&str, &str) = ("Holder.sl", "class Holder { static A a; }");

/// The same for `A.sl`, and for a user with one method of this `code`, which never names `A`.
#[track_caller]
fn reaches_code(declaration: &str, code: &str, old: &str, new: &str) {
    let user = format!("class User {{ void f() {{ {code} }} }}");
    reaches_user(&[("A.sl", declaration), HOLDER, ("User.sl", &user)], old, new);
}

#[test]
fn the_method_of_a_lambda() {
    reaches_code("interface A { int run(); }", "Holder.a = () -> 1;", "int run", "String run");
}

#[test]
fn a_result_that_lets_two_abstract_methods_be_one() {
    let a = "interface A extends J, K {} interface J { Runnable get(); } interface K { B get(); }";
    let user = ("User.sl", "class User { void f() { Holder.a = () -> null; } }");
    let files = [("B.sl", "interface B extends Runnable {}"), ("A.sl", a), HOLDER, user];
    reaches_user(&files, "extends Runnable", "");
}

#[test]
fn a_new_enum_constant() {
    let code = "int n = switch (Holder.a) { case ONE -> 1; };";
    reaches_code("enum A { ONE }", code, "ONE", "ONE, TWO");
}

#[test]
fn a_subclass_that_a_sealed_class_does_not_list() {
    let declaration = "sealed interface A { record B() implements A {} } final class C {}";
    let code = "int n = switch (Holder.a) { case A.B b -> 1; };";
    reaches_code(declaration, code, "class C", "class C implements A");
}

#[test]
fn the_components_of_a_record() {
    reaches_code("record A(int x) {}", "if (Holder.a instanceof A(var y)) y++;", "int", "String");
}

#[test]
fn the_close_method_of_a_resource() {
    let declaration = "interface A extends AutoCloseable { void close(); }";
    reaches_code(declaration, "try (var it = Holder.a) {}", "close()", "close() throws Exception");
}

#[test]
fn the_class_of_an_element() {
    let holder = ("Holder.sl", "class Holder { static java.util.List<A> all; }");
    let user = ("User.sl", "class User { int n = Holder.all.get(0).size; }");
    reaches_user(&[("A.sl", "class A { int size; }"), holder, user], "int", "long");
}

#[test]
fn a_bound_that_only_a_signature_must_meet() {
    let files = [
        ("Base.sl", "class Base implements Cloneable {}"),
        ("A.sl", "class A extends Base {}"),
        ("Box.sl", "class Box<T extends Cloneable> {}"),
        ("User.sl", "class User { Box<A> box; }"),
    ];
    reaches_user(&files, "implements Cloneable", "");
}

#[test]
fn a_bound_of_the_class_around_a_member() {
    let declaration = "class Outer<T> { class Inner { void put(T t) {} } }";
    let holder = ("Holder.sl", "class Holder { static Outer.Inner inner; }");
    let user = ("User.sl", r#"class User { void f() { Holder.inner.put(""); } }"#);
    reaches_user(&[("Outer.sl", declaration), holder, user], "<T>", "<T extends Number>");
}

#[test]
fn the_targets_of_an_annotation() {
    let a = "import java.lang.annotation.*; @Target(ElementType.TYPE) @interface A {}";
    reaches_user(&[("A.sl", a), ("User.sl", "@A class User {}")], ".TYPE", ".FIELD");
}

#[test]
fn an_inherited_member_class_that_stops_being_private() {
    let user = ("User.sl", "class User extends A { String s = \"\"; }");
    reaches_user(&[("A.sl", "class A { private class String {} }"), user], "private", "");
}

#[test]
fn a_class_that_becomes_public_and_so_ambiguous() {
    let user = ("User.sl", "import p.*; import java.util.*; class User { Date date; }");
    reaches_user(&[("p/Date.sl", "package p; class Date {}"), user], "class", "public class");
}

#[test]
fn a_class_that_replaces_one_of_the_library() {
    let entry = ("java/io/Other.sl", "package java.io; class Other {}");
    let user = ("User.sl", "class User { void f() { System.out.println(); } }");
    reaches_checked_user(&[entry, user], "{}", "{} class PrintStream {}");
}

#[test]
fn a_member_that_a_library_class_inherits_from_source() {
    let number =
        ("java/lang/Number.sl", "package java.lang; public class Number { public int n; }");
    let user = ("User.sl", "class User { int n = Integer.valueOf(1).n; }");
    reaches_checked_user(&[number, user], "int n", "long n");
}

#[test]
fn a_module_that_is_no_longer_required() {
    let module = ("module-info.sl", "module app { requires java.sql; }");
    reaches_user(
        &[module, ("User.sl", "class User { java.sql.Date date; }")],
        "requires java.sql;",
        "",
    );
}

#[test]
fn a_class_that_can_be_suggested() {
    let files = [("A.sl", "class A {}"), ("User.sl", "class User { Widgte widget; }")];
    reaches_checked_user(&files, "{}", "{} class Widget {}");
}

#[test]
fn a_class_that_can_be_imported() {
    let files = [("p/A.sl", "package p; class A {}"), ("User.sl", "class User { A a; }")];
    reaches_checked_user(&files, "class", "public class");
}

/// Each of these has a namesake of what it uses, in a scope where that does not hide it.
const SHADOWING: [&str; 2] = [
    "class Main { int f(Node x) { return x.n; } } class Tree { class Node {} }",
    "class Main { int f() { return p.Nodes.first.n; } } class Tree { int p; }",
];

#[test]
fn a_namesake_elsewhere_in_the_file_hides_no_loaded_file() {
    for (main, node) in SHADOWING.into_iter().zip(["Node.sl", "p/Nodes.sl"]) {
        let files = [
            ("Main.sl", main),
            ("p/Base.sl", "package p; public class Base { public int n; }"),
            ("Node.sl", "class Node extends p.Base { void x; }"),
            ("p/Nodes.sl", "package p; public class Nodes { public static Base first; void x; }"),
        ];
        let in_node = format!("{node}:1 void-variable");
        let once = Project::loading(&files, Options { checks_once: true, ..Options::default() });
        assert_eq!(once.errors(), [&*in_node]);
        let mut project = Project::loading(&files, Options::default());
        project.replace("p/Base.sl", "int n", "long n");
        assert_eq!(project.errors(), ["Main.sl:1 type-mismatch", &in_node]);
    }
}

#[test]
fn a_change_that_is_undone_while_a_check_is_interrupted() {
    let chain = (0..4).map(|n| {
        (
            format!("C{n}.sl"),
            format!("class C{n} {{ static final int K = C{}.K; byte b = K; }}", n + 1),
        )
    });
    let last = |value: u32| format!("class C4 {{ static final int K = {value}; }}");
    let files = Vec::from_iter(chain.chain([("C4.sl".to_owned(), last(1))]));
    for rounds in 0..12 {
        let mut project = Project::new(&files);
        project.workspace.apply([Change::set_text(path("C4.sl"), last(300))]);
        (0..rounds).for_each(|_| _ = project.workspace.check_until(|_, _| true));
        project.change(Change::set_text(path("C4.sl"), last(1)));
        assert_eq!(project.errors(), [""; 0], "after {rounds} rounds");
        project.change(Change::set_text(path("C4.sl"), last(300)));
        assert_eq!(project.errors().len(), 4, "after {rounds} rounds");
    }
}
