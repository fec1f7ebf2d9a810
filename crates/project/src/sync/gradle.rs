//! Asks Gradle, through an init script.

use std::fs;

use super::{Run, SyncError};

/// The files at the top of a build that bear on every project.
pub(super) const SHARED_FILES: &[&str] = &[
    "settings.gradle",
    "settings.gradle.kts",
    "gradle.properties",
    "gradle/libs.versions.toml",
    "gradle/wrapper/gradle-wrapper.properties",
];

pub(super) fn ask(run: &mut Run) -> Result<(), SyncError> {
    let script = run.scratch.join("slc.gradle");
    fs::write(&script, include_str!("slc.gradle"))?;
    let mut command = run.tool("gradlew", "gradle", "bat");
    command.arg("--init-script").arg(script).env("SLC_REPORTS", run.reports);
    // These keep Gradle from writing in the project, and from staying behind.
    command.arg("--project-cache-dir").arg(run.scratch.join("cache"));
    command.args(["-Dorg.gradle.problems.report=false", "-Dorg.gradle.configuration-cache=false"]);
    command.args(["--no-daemon", "--console=plain"]).args(&run.options.arguments).arg("slcReport");
    run.finish(command).map(drop)
}
