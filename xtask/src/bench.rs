//! `cargo xtask bench`: times slc on generated programs, and prints Markdown tables.

mod cold;
mod edits;
mod plot;
mod project;
mod requests;
mod samples;
mod shapes;

use std::process::Command;

use anyhow::{Context, Result, ensure};
use camino::{Utf8Path, Utf8PathBuf};
use slc_ide::{Change, Options, Workspace};

use self::project::Project;

/// What to measure.
#[derive(clap::Args)]
pub(crate) struct Bench {
    /// The parts to run
    #[arg(value_enum, default_values = ["cold", "shapes", "edits", "requests", "memory"])]
    parts: Vec<Part>,
    /// The sizes of the generated projects, in classes of about 100 lines
    #[arg(long, value_delimiter = ',', default_value = "100,1000,10000")]
    classes: Vec<usize>,
    /// Time requests on this folder instead of the largest generated project
    #[arg(long)]
    folder: Option<Utf8PathBuf>,
    /// Write a plot of latency against project size to this SVG file
    #[arg(long)]
    plot: Option<Utf8PathBuf>,
    /// The Cargo profile to measure
    #[arg(long, default_value = "release")]
    profile: String,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Part {
    /// Whole runs of `slc check`, beside javac if it is installed
    Cold,
    /// Every command and format on unusual programs
    Shapes,
    /// From an edit to the whole workspace's diagnostics
    Edits,
    /// Editor requests
    Requests,
    /// Memory over 100,000 keystrokes
    Memory,
}

impl Bench {
    pub(crate) fn run(self) -> Result<()> {
        if cfg!(debug_assertions) {
            return self.run_optimised();
        }
        ensure!(self.classes.iter().all(|&count| count >= 10), "a project has at least 10 classes");
        let slc = std::env::current_exe()?.with_file_name("slc");
        let scratch = tempfile::tempdir()?;
        let scratch = Utf8Path::from_path(scratch.path()).context("a path is not UTF-8")?;
        let create = |&classes: &usize| Project::create(scratch.join(classes.to_string()), classes);
        let projects = self.classes.iter().map(create).collect::<Result<Vec<_>>>()?;
        let largest = projects.iter().max_by_key(|it| it.classes).context("no project size")?;

        // A child's peak memory is never reported below ours, so processes are timed first.
        if self.parts.contains(&Part::Cold) {
            cold::run(&slc, &projects)?;
        }
        if self.parts.contains(&Part::Shapes) {
            shapes::run(&slc, scratch)?;
        }
        slc_ide::with_large_stack(|| {
            if self.parts.contains(&Part::Memory) {
                edits::keystroke_memory(largest)?;
            }
            if self.parts.contains(&Part::Edits) {
                let rows = edits::run(&projects)?;
                self.plot.iter().try_for_each(|path| plot::write(path, &rows))?;
            }
            if self.parts.contains(&Part::Requests) {
                let folder = self.folder.as_ref().unwrap_or(&largest.folder).canonicalize_utf8()?;
                requests::run(&open(&folder, Options::default()).snapshot())?;
            }
            Ok(())
        })
    }

    /// Builds slc and this program with optimisations, and starts over in that build.
    fn run_optimised(&self) -> Result<()> {
        let build = ["build", "--profile", &self.profile, "--package", "slc", "--package", "xtask"];
        let status =
            Command::new(env!("CARGO")).args(build).current_dir(crate::project_root()).status()?;
        ensure!(status.success(), "the build failed");
        let this = std::env::current_exe()?;
        let target = this.ancestors().nth(2).context("xtask is outside a target folder")?;
        let mut optimised = Command::new(target.join(&self.profile).join("xtask"));
        ensure!(
            optimised.args(std::env::args_os().skip(1)).status()?.success(),
            "the benchmark failed"
        );
        Ok(())
    }
}

/// A workspace over `folder` that has been checked, as an editor's is before the first edit.
fn open(folder: &Utf8Path, options: Options) -> Workspace {
    let mut workspace = Workspace::new(options);
    workspace.apply([Change::AddFolder(folder.to_owned())]);
    workspace.check();
    workspace.prepare_for_edits();
    workspace
}

/// Starts a Markdown table whose columns after the first hold numbers.
fn table(title: &str, columns: &[&str]) {
    println!("\n### {title}\n\n| {} |", columns.join(" | "));
    println!("| --- |{}", " ---: |".repeat(columns.len() - 1));
}
