//! Deep and long code is parsed up to a limit, and gives one error past it.

use slc_syntax::{Dialect, ErrorKind, MAX_FILE_BYTES, NodeKind, parse};

use crate::{assert_one_error, errors_of, nodes_of};

/// Repeats `open` and `close` around `middle`, in the first of two methods.
fn repeated([before, open, middle, close, after]: [&str; 5], count: usize) -> String {
    let (open, close) = (open.repeat(count), close.repeat(count));
    format!("class A {{ void f() {{ {before}{open}{middle}{close}{after} }} void g() {{}} }}")
}

fn check(shape: [&str; 5], allowed: usize, fragment: &str) {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(64 << 20);
        thread.spawn_scoped(scope, || check_here(shape, allowed, fragment)).unwrap();
    });
}

fn check_here(shape: [&str; 5], allowed: usize, fragment: &str) {
    let text = repeated(shape, allowed);
    assert_eq!(errors_of(&text, Dialect::Sl), [], "{shape:?}");
    assert!(parse(&text, Dialect::Sl).syntax().text() == text.as_str());
    let text = repeated(shape, allowed * 2);
    assert_one_error(&text, Dialect::Sl, 1, ErrorKind::Limit, fragment);
    assert_eq!(nodes_of(&text, NodeKind::MethodDecl).len(), 2);
}

#[test]
fn nesting() {
    for shape in [
        ["x = ", "(", "1", ")", ";"],
        ["", "f(", "1", ")", ";"],
        ["x = ", "[", "1", "]", ";"],
        ["x = ", "!", "b", "", ";"],
        ["", "x = ", "1", "", ";"],
        ["", "if (b) {", "", "}", ""],
        ["", "while (b) ", ";", "", ""],
        ["f(", "x -> ", "1", "", ");"],
        ["", "A<", "B", ">", " x;"],
        ["x = o instanceof ", "R(", "", ")", ";"],
        ["", "class B {", "", "}", ""],
    ] {
        check(shape, 1_000, "nested");
    }
}

#[test]
fn chains() {
    for shape in [
        ["x = ", "1+", "1", "", ";"],
        ["x = ", "a<", "b", "", ";"],
        ["a", ".f()", "", "", ";"],
        ["", "if (b) f(); else ", ";", "", ""],
        ["x = ", "b ? 1 : ", "2", "", ";"],
    ] {
        check(shape, 50_000, "chain");
    }
    check(["x = ", "(", "1", &("+1".repeat(25_000) + ")"), ";"], 2, "in all");
}

#[test]
fn file_size() {
    assert_one_error(&" ".repeat(MAX_FILE_BYTES + 1), Dialect::Sl, 1, ErrorKind::Limit, "64 MiB");
}
