//! `slc sync`.

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::Context;
use slc_ide::{SyncOptions, ToolBuild};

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
    /// More arguments for the build tool, such as a profile
    #[arg(last = true, value_name = "ARG")]
    tool: Vec<OsString>,
}

pub(crate) fn run(arguments: &Arguments) -> anyhow::Result<Status> {
    let mut paths = Paths::new()?;
    let path = paths.resolve(&arguments.path)?;
    let build = ToolBuild::around(&path).with_context(|| {
        format!("no pom.xml or Gradle build file at or above {}", paths.show(&path))
    })?;
    output::note(&format!("Asking {} about {}", build.tool, paths.show(&build.top)));
    let options =
        SyncOptions { skips_wrapper: arguments.no_wrapper, arguments: arguments.tool.clone() };
    let modules = build.sync(&options, &mut |line| output::note(line));
    let modules = modules.context("cannot sync, so any earlier model is kept")?;
    output::note(&format!("Synced {}", modules.join(", ")));
    Ok(Status::Clean)
}
