//! Instructions, names and lines. The expected ones are those of javac 25's output.

use slc_ide::views::{Bytecode, MethodBytecode};

use super::Example;

fn compile(text: &str) -> Bytecode {
    let example = Example::valid_java(text);
    example.snapshot().bytecode(&example.path).unwrap()
}

fn method(members: &str, name: &str) -> MethodBytecode {
    let class = compile(&format!(
        "import java.util.*; import java.util.function.*; class A {{ {members} }}"
    ))
    .classes
    .remove(0);
    class.methods.into_iter().find(|it| it.name == name).unwrap()
}

/// Checks the opcodes of the method `f`.
#[track_caller]
fn check(members: &str, expected: &str) {
    let opcodes: Vec<_> = method(members, "f").instructions.iter().map(|it| it.opcode).collect();
    assert_eq!(opcodes.join(" "), expected);
}

/// The line of each run of instructions.
fn lines(members: &str, name: &str) -> Vec<u32> {
    let mut lines: Vec<_> =
        method(members, name).instructions.iter().filter_map(|it| it.line).collect();
    lines.dedup();
    lines
}

fn names(text: &str) -> String {
    let methods = compile(text).classes.remove(0).methods.into_iter();
    methods.map(|it| it.signature).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_constant_local_has_no_code() {
    check("void f() { final int c = 1; int z = c; }", "iconst_1 istore_1 return");
}

#[test]
fn a_choice_is_converted_in_each_branch_unless_it_is_in_parentheses() {
    check("long f(boolean b) { return b ? 1 : 0; }", "iload_1 ifeq lconst_1 goto lconst_0 lreturn");
    check(
        "long f(boolean b) { return (b ? 1 : 0); }",
        "iload_1 ifeq iconst_1 goto iconst_0 i2l lreturn",
    );
}

#[test]
fn a_store_needs_only_the_erased_type_of_its_variable() {
    check(
        "static class Box<T> { T v; } void f(Box<String> b, List<String> l) { b.v = l.get(0); }",
        "aload_1 aload_2 iconst_0 invokeinterface putfield return",
    );
}

#[test]
fn a_handle_names_the_class_that_declares_its_method() {
    let code = method("Function<List<A>, Object> f() { return List::stream; }", "f");
    assert!(code.instructions[0].operands.contains("interface java/util/Collection.stream:"));
}

#[test]
fn lambdas_are_named_as_javac_names_them() {
    let text = "class A { static java.util.function.IntFunction<int[]> make = int[]::new; }";
    assert_eq!(names(text), "<init>() lambda$make$0(int) <clinit>()");
    // What is serialised holds this name, and the generic type of a captured variable is part of its hash.
    let comparing = "static <T, U extends Comparable<? super U>> Comparator<T> comparing(
            Function<? super T, ? extends U> keyExtractor) {
        return (Comparator<T> & java.io.Serializable) (a, b) -> keyExtractor.hashCode(); }";
    assert_eq!(method(comparing, "lambda$comparing$77a9974f$1").slots, 3);
}

#[test]
fn a_records_constructors_come_first_and_the_implicit_one_last() {
    let all = names("record A(int a) { void m() {} A() { this(1); } }");
    assert!(all.starts_with("<init>() <init>(int) m() toString()"), "{all}");
}

#[test]
fn a_closing_brace_has_a_line_if_a_variable_ends_there() {
    assert_eq!(lines("void f(boolean b) {\nwhile (b) {\nint n = 1;\n}\n}", "f"), [2, 3, 4, 5]);
    assert_eq!(lines("void f(boolean b) {\nwhile (b) {\nb = false;\n}\n}", "f"), [2, 3, 5]);
}

#[test]
fn code_that_is_not_written_has_the_line_of_what_implies_it() {
    assert_eq!(lines("\n@Deprecated\nint x = 1;", "<init>"), [1, 2]);
    assert_eq!(lines("void f(Object o) {\nthrow new Error(\no.toString()); }", "f"), [2, 3]);
}
