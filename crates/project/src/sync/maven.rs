//! Asks Maven, through a core extension.
//!
//! No goal of a published plug-in gives the class path of a module whose siblings are neither
//! compiled nor installed. The extension is compiled for the Maven at hand, by that Maven's JDK.

use std::process::Command;
use std::{env, fs, io};

use camino::{Utf8Path, Utf8PathBuf};

use super::{Run, SyncError};
use crate::layout::model::cache_folder;

/// The files at the top of a build that bear on every module.
pub(super) const SHARED_FILES: &[&str] = &[
    "pom.xml",
    ".mvn/maven.config",
    ".mvn/extensions.xml",
    ".mvn/wrapper/maven-wrapper.properties",
];

const SOURCES: [(&str, &str); 4] = [
    ("Generators.java", include_str!("Generators.java")),
    ("Pom.java", include_str!("Pom.java")),
    ("Reports.java", include_str!("Reports.java")),
    ("SlcReporter.java", include_str!("SlcReporter.java")),
];
const CLASS: &str = "slc.SlcReporter";

pub(super) fn ask(run: &mut Run) -> Result<(), SyncError> {
    let extension = extension(run)?;
    let mut command = maven(run);
    command.arg(format!("-Dmaven.ext.class.path={extension}")).env("SLC_REPORTS", run.reports);
    // The extension ends Maven before this phase begins.
    command.args(&run.options.arguments).arg("validate");
    run.finish(command).map(drop)
}

fn maven(run: &Run) -> Command {
    let mut command = run.tool("mvnw", "mvn", "cmd");
    command.args(["--batch-mode", "-Dstyle.color=never"]);
    command
}

/// The folder of the compiled extension.
fn extension(run: &mut Run) -> Result<Utf8PathBuf, SyncError> {
    let mut command = maven(run);
    command.arg("--version");
    let output = run.finish(command)?;
    let value = |keys: &[&str]| {
        let after =
            |line: &String| keys.iter().find_map(|key| Some(line.split_once(key)?.1.into()));
        output.iter().find_map(after).ok_or_else(|| SyncError {
            message: "Maven's `--version` does not say where Maven and Java are".to_owned(),
            output: output.clone(),
        })
    };
    let (home, runtime): (Utf8PathBuf, Utf8PathBuf) =
        (value(&["Maven home: "])?, value(&["runtime: ", "Java home: "])?);
    let folder =
        cache_folder("maven", &format!("{home}{SOURCES:?}")).ok_or_else(SyncError::no_cache)?;
    if !folder.is_dir() {
        let cache = folder.parent().unwrap_or(&folder);
        fs::create_dir_all(cache)?;
        let draft = tempfile::tempdir_in(cache)?;
        compile(run, &home, &runtime, draft.path())?;
        // Another sync may have been quicker.
        fs::rename(draft.path(), &folder)
            .or_else(|it| if folder.is_dir() { Ok(()) } else { Err(it) })?;
    }
    Ok(folder)
}

fn compile(
    run: &mut Run,
    home: &Utf8Path,
    runtime: &Utf8Path,
    into: &std::path::Path,
) -> Result<(), SyncError> {
    SOURCES.iter().try_for_each(|(name, text)| fs::write(run.scratch.join(name), text))?;
    fs::create_dir_all(into.join("META-INF/sisu"))?;
    fs::write(into.join("META-INF/sisu/javax.inject.Named"), CLASS)?;
    // In JDK 8 the runtime is a folder of the JDK.
    let programs = runtime.ancestors().take(2).map(|jdk| jdk.join("bin/javac"));
    let javac =
        programs.map(|it| it.with_extension(env::consts::EXE_EXTENSION)).find(|it| it.is_file());
    let no_jdk = || {
        SyncError::new(format!(
            "Maven runs on {runtime}, which has no javac; set JAVA_HOME to a JDK"
        ))
    };
    let jars =
        env::join_paths(["lib/*", "boot/*"].map(|it| home.join(it))).map_err(io::Error::other)?;
    let mut command = Command::new(javac.ok_or_else(no_jdk)?);
    command.args(["-source", "8", "-target", "8", "-proc:none", "-Xlint:-options", "-nowarn"]);
    command.arg("-cp").arg(jars).arg("-d").arg(into);
    command.args(SOURCES.map(|(name, _)| run.scratch.join(name)));
    run.finish(command).map(drop)
}
