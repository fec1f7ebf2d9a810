//! Flow analysis of code so deep or so long that a second pass per level would never end.

use crate::project::Project;

fn errors(text: &str) -> Vec<String> {
    Project::new(&[("A.sl", text)]).errors()
}

fn for_each_number(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(line).collect()
}

#[test]
fn an_assignment_deep_in_loops_is_repeated_by_the_outermost() {
    let loops = "while (b) ".repeat(990);
    let method = |jump| {
        format!(
            "class A {{ void f(boolean b) {{ final int x; outer: while (b) inner: {loops}{{\nx = 1; {jump};\n}} }} }}"
        )
    };
    assert_eq!(errors(&method("break inner")), ["A.sl:2 final-assignment"]);
    assert!(errors(&method("break outer")).is_empty());
}

#[test]
fn a_return_passes_through_every_finally_around_it() {
    let (open, close) = ("try { if (b) return; } finally { ".repeat(490), "}".repeat(490));
    let text = format!("class A {{ final int x, y; A(boolean b) {{ {open} x = 1; {close} }} }}");
    assert_eq!(errors(&text).len(), 491, "`y` is missing at each `return` and at the end");
    assert!(errors(&text.replace("x, y", "x")).is_empty());
}

#[test]
fn each_of_many_locals_is_tracked() {
    let locals = for_each_number(10_000, |number| {
        let otherwise =
            if number == 9_000 { String::new() } else { format!("else v{number} = 2;") };
        format!("final int v{number}; if (b) v{number} = 1; {otherwise} b = v{number} > 0;\n")
    });
    let text = format!("class A {{ void f(boolean b) {{ {locals} }} }}");
    assert_eq!(errors(&text), ["A.sl:9001 unassigned"]);
}

#[test]
fn each_of_many_final_fields_is_tracked() {
    let fields = for_each_number(5_000, |n| format!("final int v{n}, w{n}; {{ w{n} = 1; }} "));
    let copies = for_each_number(4_999, |n| format!("v{n} = w{n}; "));
    let returns = "if (b) return; ".repeat(2_000);
    let text = format!(
        "class A {{ {fields} A(boolean b) {{ {copies}\nif (b) return;\nv4999 = 1; {returns}\nw4999 = 2; }} }}"
    );
    assert_eq!(errors(&text), ["A.sl:2 unassigned", "A.sl:4 final-assignment"]);
}
