//! Every command and output format, on programs of unusual shapes.

use std::process::Command;

use anyhow::Result;

use super::Setup;
use super::process::Runs;
use super::report::table;

const COMMANDS: &[&str] = &[
    "check --format pretty",
    "check --format short",
    "check --format json",
    "check --format sarif",
    "check --format github",
    "trace",
    "show links",
    "show vars",
    "show frames",
    "show tree",
    "show scopes",
    "show syntax",
];

/// One file, and the exit code that checking it gives.
pub(super) struct Shape {
    pub(super) title: &'static str,
    pub(super) text: String,
    pub(super) exit_code: i32,
}

/// Each has a class `T` whose first method holds the statement `int sum = 0;`.
pub(super) fn all() -> [Shape; 5] {
    let shape = |title, exit_code, count, member: fn(usize) -> String| {
        let members: String = (1..=count).map(member).collect();
        let first = "    int f0;\n    static class C0 {}\n    int m0(int n) { int sum = 0; return sum + n; }";
        Shape { title, text: format!("class T {{\n{first}\n{members}}}\n"), exit_code }
    };
    [
        shape("One class", 0, 0, |_| String::new()),
        shape("50,000 lines", 0, 500, |n| {
            let step = |k| {
                format!(
                    "        if (n > {k}) {{\n            n += m{}(n - {k}) * f0;\n        }}\n",
                    n - 1
                )
            };
            format!(
                "    int m{n}(int n) {{\n{}        return n; }}\n",
                (0..33).map(step).collect::<String>()
            )
        }),
        shape("5,000 members", 0, 2_500, |n| {
            format!(
                "    int f{n} = f{0} + 1;\n    int m{n}(int n) {{ return m{0}(n) + f{n}; }}\n",
                n - 1
            )
        }),
        shape("999 supertypes", 0, 998, |n| {
            format!(
                "    static class C{n} extends C{} {{ int g{n}; int get() {{ return g1 + g{n}; }} }}\n",
                n - 1
            )
        }),
        shape("10,000 errors", 1, 10_000, |n| format!("    int m{n}() {{ return missing{n}; }}\n")),
    ]
}

pub(super) fn run(setup: &Setup) -> Result<()> {
    let shapes = all();
    let titles = shapes.iter().map(|shape| shape.title);
    table("Commands, in ms", &["Command"].into_iter().chain(titles).collect::<Vec<_>>());
    let folder = setup.scratch.join("shape");
    std::fs::create_dir_all(&folder)?;
    for arguments in COMMANDS {
        print!("| `{arguments}` |");
        for shape in &shapes {
            std::fs::write(folder.join("T.sl"), &shape.text)?;
            let mut command = Command::new(&setup.slc);
            command.args(arguments.split(' ')).arg("T.sl").current_dir(&folder);
            let mut runs = Runs::default();
            while !runs.times.suffice(setup.count_or(7)) {
                runs.add(&mut command, shape.exit_code)?;
            }
            print!(" {:.1} |", runs.median());
        }
        println!();
    }
    Ok(())
}
