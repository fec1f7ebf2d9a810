//! Whole processes, from start to exit, with the files in the page cache.

use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Result, ensure};
use wait4::Wait4;

use super::project::Project;
use super::samples::Samples;

/// Runs a command several times, and gives its median milliseconds and its peak MiB.
pub(super) fn measure(command: &mut Command, exit_code: i32) -> Result<(f64, u64)> {
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    let (mut samples, mut peak) = (Samples::default(), 0);
    while !samples.suffice(7) {
        let usage = samples.time(|| command.spawn()?.wait4())?;
        ensure!(usage.status.code() == Some(exit_code), "{command:?} ended with {}", usage.status);
        peak = peak.max(usage.rusage.maxrss >> 20);
    }
    Ok((samples.percentile(50), peak))
}

pub(super) fn run(slc: &Path, projects: &[Project]) -> Result<()> {
    let has_javac = Command::new("javac").arg("-version").output().is_ok();
    super::table("Cold check", &["Classes", "Lines", "slc ms", "slc MiB", "javac ms", "javac MiB"]);
    for project in projects {
        let (time, peak) = measure(Command::new(slc).arg("check").arg(&project.folder), 0)?;
        let javac = if has_javac { javac_cells(project)? } else { "- | -".to_owned() };
        println!("| {} | {} | {time:.0} | {peak} | {javac} |", project.classes, project.lines);
    }
    Ok(())
}

/// Times javac on the same text, stopping it where slc stops: before it generates code.
fn javac_cells(project: &Project) -> Result<String> {
    let files = project.write("java")?;
    let names: Vec<_> = files
        .iter()
        .map(|path| path.strip_prefix(&project.folder).unwrap_or(path).as_str())
        .collect();
    std::fs::write(project.folder.join("sources"), names.join("\n"))?;
    let mut javac = Command::new("javac");
    javac.args(["-J-XX:+UseParallelGC", "-J-XX:TieredStopAtLevel=1", "-proc:none", "-nowarn"]);
    javac.args(["-XDshould-stop.ifNoError=FLOW", "@sources"]).current_dir(&project.folder);
    let (time, peak) = measure(&mut javac, 0)?;
    files.iter().try_for_each(std::fs::remove_file)?;
    Ok(format!("{time:.0} | {peak}"))
}
