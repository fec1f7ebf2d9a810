//! `slc check` and `slc build` beside javac and ecj: whole processes, with no saved state.

use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::Setup;
use super::inputs::{self, Program};
use super::process::{Runs, succeed};
use super::report::{Row, Target, table};
use crate::java;

const PROGRAMS: [&str; 5] = ["guava", "jackson-databind", "reactor-core", "java.base", "jdk"];

/// The first is for long runs, which repay the optimising compiler.
const JVM_SETTINGS: [&str; 3] = [
    "-XX:+UseParallelGC",
    "-XX:+UseParallelGC -XX:TieredStopAtLevel=1",
    "-XX:+UseSerialGC -XX:TieredStopAtLevel=1",
];

pub(super) fn run(setup: &Setup, rows: &mut Vec<Row>) -> Result<()> {
    let names = match setup.options.only.as_slice() {
        [] => PROGRAMS.to_vec(),
        only => only.iter().map(String::as_str).collect(),
    };
    let mut failed = Vec::new();
    for name in names {
        let program = setup.inputs.program(name)?;
        table(&format!("Cold runs on {name}"), &["Tool", "ms", "Peak MiB", "Class files"]);
        if let Err(error) = compare(setup, &program, rows) {
            eprintln!("{error:#}");
            failed.push(name);
        }
    }
    ensure!(failed.is_empty(), "a tool failed on {}", failed.join(", "));
    Ok(())
}

fn compare(setup: &Setup, program: &Program, rows: &mut Vec<Row>) -> Result<()> {
    let (name, count) = (&program.name, setup.count_or(7));
    let slc = |subcommand| {
        let mut slc = setup.slc(subcommand);
        slc.arg(&program.sources).args(program.class_path_option());
        slc
    };
    let check = measure(setup, "slc check", &mut slc("check"), count)?.0;
    // A failed build is reported once the check has its row.
    let build = measure(setup, "slc build", slc("build").args(["-d", "out"]), count);
    if name == "jdk" {
        let title = "Memory to check jdk";
        rows.push(Row::memory(title, check.peak_mib, ("a limit", 1300.0), Target::Within(1.0)));
    }
    if setup.options.no_peers {
        return build.map(drop);
    }

    let arguments = peer_arguments(setup, program)?;
    let version = succeed(java::tool("javac").arg("-version"))?;
    ensure!(version.contains("javac 25"), "set JAVA_HOME to JDK 25, as this is {version}");
    let (javac, javac_classes) = fastest(setup, program, "javac", |setting| {
        let mut javac = java::tool("javac");
        javac.args(setting.split(' ').map(|option| format!("-J{option}"))).args(&arguments);
        javac
    })?;
    let [check_row, build_row] = ["Check", "Build"].map(|verb| format!("{verb} {name}"));
    let peer = ("javac", javac.median());
    rows.push(Row::time(check_row, check.median(), peer, Target::Better(Some(30.0))));
    let (build, classes) = build?;
    same_output(classes, javac_classes)?;
    rows.push(Row::time(&build_row, build.median(), peer, Target::Better(Some(18.0))));
    if name == "jdk" {
        let (title, peer) = ("Memory to build jdk", ("javac", javac.peak_mib));
        rows.push(Row::memory(title, build.peak_mib, peer, Target::Within(0.5)));
        return Ok(());
    }

    let jar = setup.inputs.ecj()?;
    let ecj = fastest(setup, program, "ecj", |setting| {
        let mut ecj = java::tool("java");
        ecj.args(setting.split(' ')).arg("-jar").arg(&jar).arg("-25").args(&arguments);
        ecj
    });
    match ecj.and_then(|(ecj, ecj_classes)| same_output(classes, ecj_classes).map(|()| ecj)) {
        Ok(ecj) => {
            let peer = ("ecj", ecj.median());
            rows.push(Row::time(build_row, build.median(), peer, Target::Better(None)));
        }
        // ecj rejects some code that javac accepts, and no target rests on it.
        Err(error) => {
            println!("| ecj | failed | | |");
            eprintln!("{error:#}");
        }
    }
    Ok(())
}

/// Compilers differ only in synthetic classes. ecj can give up with no error and no class file.
fn same_output(ours: usize, theirs: usize) -> Result<()> {
    let is_alike = ours.abs_diff(theirs) * 10 < theirs;
    ensure!(is_alike, "slc wrote {ours} class files, and its peer {theirs}");
    Ok(())
}

/// The command line that javac and ecj share.
fn peer_arguments(setup: &Setup, program: &Program) -> Result<Vec<String>> {
    let mut files = inputs::files(&program.sources, "java")?;
    let mut arguments = vec!["-d", "out", "-proc:none", "-nowarn", "-encoding", "UTF-8"];
    let patch = format!("java.base={}", program.sources);
    match program.name.as_str() {
        "jdk" => {
            arguments.extend([
                "--system",
                "none",
                "--module-source-path",
                program.sources.as_str(),
            ]);
        }
        "java.base" => arguments.extend(["--patch-module", &patch]),
        _ => {
            // A library's jars are on the class path, where a named module cannot see them.
            files.retain(|path| path.file_stem() != Some("module-info"));
            arguments.extend(program.class_path_option());
        }
    }
    let list: String = files.iter().map(|path| format!("\"{path}\"\n")).collect();
    std::fs::write(setup.scratch.join("sources"), list)?;
    Ok(arguments.into_iter().chain(["@sources"]).map(str::to_owned).collect())
}

/// Runs a Java tool once on each JVM setting that is worth the wait, and gives the best run.
fn fastest(
    setup: &Setup,
    program: &Program,
    tool: &str,
    command: impl Fn(&str) -> Command,
) -> Result<(Runs, usize)> {
    let tries_all = program.class_path.is_some() || setup.options.all_settings;
    let settings = if tries_all { &JVM_SETTINGS[..] } else { &JVM_SETTINGS[..1] };
    let run = |it: &&str| measure(setup, &format!("{tool} `{it}`"), &mut command(it), 1);
    let runs = settings.iter().map(run).collect::<Result<Vec<_>>>()?;
    runs.into_iter().min_by(|a, b| a.0.median().total_cmp(&b.0.median())).context("no setting")
}

/// Times a command that starts with an empty folder `out`, and counts the class files put there.
fn measure(
    setup: &Setup,
    tool: &str,
    command: &mut Command,
    count: usize,
) -> Result<(Runs, usize)> {
    let (mut runs, out) = (Runs::default(), setup.scratch.join("out"));
    while !runs.times.suffice(count) {
        inputs::empty(&out)?;
        runs.add(command.current_dir(setup.scratch), 0)?;
    }
    let classes = inputs::files(&out, "class")?.len();
    println!("| {tool} | {:.0} | {} | {classes} |", runs.median(), runs.peak_mib);
    Ok((runs, classes))
}
