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

/// Each of `count` lower bounds of one variable is compared with each of as many upper bounds.
fn inference(count: usize) -> String {
    let each = |text: &str, separator| {
        Vec::from_iter((0..count).map(|at| text.replace('#', &at.to_string()))).join(separator)
    };
    format!(
        "interface Sink<T> {{}} {} class Both implements {} {{}} {}
         class A {{ <T> void m(T[] values, Sink<? super T>... sinks) {{}}
         <T> T[] all(T... values) {{ return values; }} void f() {{ m(all({}), {}); }} }}",
        each("interface Upper# {}", " "),
        each("Upper#", ", "),
        each("class Lower# extends Both {}", " "),
        each("new Lower#()", ", "),
        each("(Sink<Upper#>) null", ", "),
    )
}

#[test]
fn an_inference_of_ten_times_the_limit_gets_one_error() {
    let folder = Folder::with(&[("a/A.java", &inference(50)), ("b/A.java", &inference(450))]);
    folder.expect(&["a"], 0, &[]);
    folder.expect(&["b"], 1, &["b/A.java limit"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_limit_on_address_space_still_leaves_room_for_the_deepest_code() {
    let [[nested, _], [chained, _]] = programs();
    let folder = Folder::with(&[("a/A.sl", &nested), ("b/A.sl", &chained)]);
    let check = |kibibytes: u32| {
        let script = format!("ulimit -v {kibibytes} && exec \"$0\" check --threads 64");
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_slc")]).current_dir(folder.path(""));
        String::from_utf8(shell.output().unwrap().stderr).unwrap()
    };
    for limit in [400_000, 1_150_000, 4_000_000] {
        assert_eq!(check(limit), "Checked 2 files: no errors\n", "under {limit} KiB");
    }
}
