//! `slc build`.

mod destination;
mod jar;
mod target;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::PathBuf;

use camino::Utf8PathBuf;
use slc_ide::{Build, BuildOptions};
pub(crate) use target::{Target, explain_release};

use super::check;
use crate::Status;
use crate::output::{self, Findings};
use crate::paths::Paths;
use destination::Destination;

#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct Arguments {
    #[command(flatten)]
    check: check::Arguments,
    /// The folder for the class files [default: slc-out, or none with --jar]
    #[arg(long, short = 'd', value_name = "DIR")]
    out: Option<Utf8PathBuf>,
    /// Put the class files in this jar
    #[arg(long, value_name = "FILE")]
    jar: Option<Utf8PathBuf>,
    /// The class that `java -jar` starts [default: the only one with a `main`]
    #[arg(long, value_name = "CLASS", requires = "jar")]
    main: Option<String>,
    #[command(flatten)]
    compiling: Compiling,
    /// What was last written to each subfolder.
    #[arg(skip)]
    written: RefCell<BTreeMap<Utf8PathBuf, Build>>,
}

/// The options of both `build` and `run`.
#[derive(clap::Args, Clone, Copy)]
pub(crate) struct Compiling {
    /// Keep the names of local variables, for a debugger
    #[arg(long, short = 'g')]
    debug: bool,
    /// Keep the names of parameters, for reflection
    #[arg(long)]
    parameters: bool,
    /// Go on without the program's annotation processors, as javac's -proc:none does
    #[arg(long)]
    no_processors: bool,
}

impl Compiling {
    pub(super) fn options(self) -> BuildOptions {
        BuildOptions { variables: self.debug, parameters: self.parameters, ..Default::default() }
    }
}

impl check::Job for Arguments {
    fn arguments(&self) -> &check::Arguments {
        &self.check
    }

    fn build_options(&self) -> Option<BuildOptions> {
        Some(self.compiling.options())
    }

    fn needs_dependencies(&self) -> bool {
        self.jar.is_some()
    }

    fn finish(&self, findings: &mut Findings, paths: &Paths) -> anyhow::Result<Status> {
        let targets = std::mem::take(&mut findings.targets);
        self.compiling.refuse_what_needs_javac(&targets, findings, paths);
        let status = self.check.print(findings, paths)?;
        if status != Status::Clean {
            explain_release(&targets);
            return Ok(status);
        }
        // A watch goes on after a failure to write.
        match Destination::new(self, paths).write(&targets) {
            Ok(summary) => output::note(&summary),
            Err(error) => {
                output::note_failure(&error);
                return Ok(Status::Failed);
            }
        }
        Ok(status)
    }
}

impl Arguments {
    /// The one file that the command line names, if that is all.
    fn only_file(&self) -> Option<&PathBuf> {
        self.check.paths.first().filter(|path| self.check.paths.len() == 1 && path.is_file())
    }
}
