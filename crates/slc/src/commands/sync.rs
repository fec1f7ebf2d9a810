//! `slc sync`.

use std::path::PathBuf;

use anyhow::Context;
use slc_ide::ToolBuild;

use crate::paths::Paths;
use crate::{Status, output};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A file or folder in the project
    #[arg(value_name = "PATH", default_value = ".")]
    path: PathBuf,
    /// Run the mvn or gradle on PATH, even if the project has a wrapper
    #[arg(long)]
    no_wrapper: bool,
}

pub(crate) fn run(arguments: &Arguments) -> anyhow::Result<Status> {
    let mut paths = Paths::new()?;
    let path = paths.resolve(&arguments.path)?;
    let build = ToolBuild::around(&path).with_context(|| {
        format!("no pom.xml or Gradle build file at or above {}", paths.show(&path))
    })?;
    output::note(&format!("Asking {} about {}", build.tool, paths.show(&build.top)));
    let modules = build.sync(!arguments.no_wrapper, &mut |line| output::note(line));
    let modules = modules.context("cannot sync, so any earlier model is kept")?;
    output::note(&format!("Synced {}", modules.join(", ")));
    Ok(Status::Clean)
}
