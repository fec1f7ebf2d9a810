//! Programs at a limit and far past it, which both the command and the server are given.

use crate::check::Folder;

/// For nesting and for chains: a valid program at the limit, and one of ten times its size.
pub(crate) fn programs() -> [[String; 2]; 2] {
    let in_class = |value: String| format!("class A {{ int f(int x) {{ return {value}; }} }}");
    [
        [1_000, 10_000].map(|n| in_class(format!("{}x{}", "(".repeat(n), ")".repeat(n)))),
        [20_000, 200_000].map(|n| in_class(vec!["x"; n].join("+"))),
    ]
}

#[test]
fn a_file_past_a_limit_gets_one_error_and_hides_nothing() {
    for [within, past] in programs() {
        let folder = Folder::with(&[("a/A.sl", &within), ("b/A.sl", &past)]);
        folder.expect(&["a"], 0, &[]);
        folder.write("c/C.sl", "class C { int n = true; }");
        folder.expect(&["b", "c"], 1, &["b/A.sl limit", "c/C.sl type-mismatch"]);
    }
}
