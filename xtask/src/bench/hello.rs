//! `slc run` of a one-class program, beside the JDK's source launcher.

use std::process::Command;

use anyhow::{Result, ensure};

use super::process::Runs;
use super::report::{Row, Target, table};
use super::{Setup, inputs};
use crate::java;

const PROGRAM: &str = r#"public class Hello {
    public static void main(String[] args) {
        System.out.println("Hello");
    }
}
"#;

pub(super) fn run(setup: &Setup, rows: &mut Vec<Row>) -> Result<()> {
    let folder = setup.scratch.join("hello");
    inputs::empty(&folder)?;
    std::fs::write(folder.join("Hello.java"), PROGRAM)?;
    table("A one-class program", &["Command", "p50 ms", "p95 ms", "Slowest ms"]);
    let measure = |title, mut command: Command| {
        command.arg("Hello.java").current_dir(&folder);
        let mut runs = Runs::default();
        while !runs.times.suffice(setup.count_or(15)) {
            inputs::empty(&setup.cache_home())?;
            let output = runs.add(&mut command, 0)?;
            ensure!(output.lines().any(|line| line == "Hello"), "{title} printed {output:?}");
        }
        println!("| {title} | {} |", runs.times.cells());
        Ok(runs.median())
    };
    let ours = measure("`slc run`", setup.slc("run"))?;
    if !setup.options.no_peers {
        let title = "`java Hello.java`";
        let peer = (title, measure(title, java::tool("java"))?);
        rows.push(Row::time("Run one class", ours, peer, Target::Better(Some(6.0))));
    }
    Ok(())
}
