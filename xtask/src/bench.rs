//! `cargo xtask bench`: times slc beside other Java tools, and prints Markdown tables.
//! `docs/performance.md` gives the method of each part.

mod client;
mod cold;
mod edits;
mod generated;
pub(crate) mod growth;
mod hello;
mod inputs;
mod jdtls;
mod keystrokes;
mod plot;
mod process;
mod project;
pub(crate) mod report;
mod requests;
pub(crate) mod samples;
mod shapes;
mod sites;
mod watch;

use std::process::Command;

use anyhow::{Context, Result, ensure};
use camino::{Utf8Path, Utf8PathBuf};
use clap::ValueEnum;

use self::inputs::Inputs;
use self::report::Row;

/// What to measure.
#[derive(clap::Args)]
pub(crate) struct Bench {
    /// The parts to run
    #[arg(value_enum, default_values = ["cold", "run", "edits", "watch", "project", "keystrokes"])]
    parts: Vec<Part>,
    /// Measure this program, and do not build one
    #[arg(long, value_name = "PATH")]
    slc: Option<Utf8PathBuf>,
    /// The Cargo profile to build and measure
    #[arg(long, default_value = "release")]
    profile: String,
    /// Take inputs from DIR/jdk and DIR/libs/NAME/{src,cp}, and fetch only those that it lacks
    #[arg(long, value_name = "DIR")]
    inputs: Option<Utf8PathBuf>,
    /// The programs for `cold`. `watch` and `keystrokes` take the first
    #[arg(long, value_name = "NAME", value_delimiter = ',', value_parser = inputs::NAMES)]
    only: Vec<String>,
    /// Use this folder of sources in `edits` and `requests`
    #[arg(long, value_name = "DIR")]
    folder: Option<Utf8PathBuf>,
    /// The subfolder that `edits` also opens alone [default: java.base, or none with --folder]
    #[arg(long, value_name = "NAME")]
    module: Option<String>,
    /// Use a copy of this Maven project in `project` [default: spring-petclinic]
    #[arg(long, value_name = "DIR")]
    project: Option<Utf8PathBuf>,
    /// The launcher of Eclipse JDT LS
    #[arg(long, value_name = "PATH", default_value = "jdtls")]
    jdtls: Utf8PathBuf,
    /// Time slc alone
    #[arg(long)]
    no_peers: bool,
    /// Try every JVM setting on java.base and the JDK too
    #[arg(long)]
    all_settings: bool,
    /// How many runs, edits, requests or keystrokes to time [default: each part has its own]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    count: Option<u32>,
    /// The seed that picks the places to edit and to ask about
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// The sizes of the projects in `growth`, in classes of about 100 lines
    #[arg(long, value_delimiter = ',', default_value = "100,1000,10000")]
    classes: Vec<usize>,
    /// Write a plot of the speed-ups to this SVG file
    #[arg(long, value_name = "FILE")]
    plot: Option<Utf8PathBuf>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum Part {
    /// `slc check` and `slc build`, beside javac and ecj
    Cold,
    /// `slc run`, beside `java Hello.java`
    Run,
    /// From an edit to the whole workspace's diagnostics, over LSP
    Edits,
    /// `slc build --watch`, beside a warmed-up javac
    Watch,
    /// The server on a Maven project, beside Eclipse JDT LS
    Project,
    /// The server's memory while new names are typed
    Keystrokes,
    /// Edits through the embedding API, as a generated project grows
    Growth,
    /// Every editor request through the embedding API
    Requests,
    /// Every command and format on unusual files
    Shapes,
}

/// What every part is given.
struct Setup<'a> {
    options: &'a Bench,
    slc: Utf8PathBuf,
    inputs: &'a Inputs,
    /// An empty folder that is removed after the part.
    scratch: &'a Utf8Path,
}

impl Setup<'_> {
    fn count_or(&self, default: usize) -> usize {
        self.options.count.map_or(default, |count| count as usize)
    }

    fn random(&self) -> fastrand::Rng {
        fastrand::Rng::with_seed(self.options.seed)
    }

    /// The program that `--only` names first.
    fn program_or(&self, default: &str) -> Result<inputs::Program> {
        self.inputs.program(self.options.only.first().map_or(default, String::as_str))
    }

    /// Where tools keep their state, so that they find none from before and leave none.
    fn cache_home(&self) -> Utf8PathBuf {
        self.scratch.join("cache")
    }

    fn slc(&self, subcommand: &str) -> Command {
        let mut command = Command::new(&self.slc);
        command.arg(subcommand).env("XDG_CACHE_HOME", self.cache_home());
        command
    }
}

impl Bench {
    pub(crate) fn run(self) -> Result<()> {
        let this = Utf8PathBuf::try_from(std::env::current_exe()?)?;
        let target = this.ancestors().nth(2).context("xtask is outside a target folder")?;
        let times_api = self.parts.iter().any(|it| matches!(it, Part::Growth | Part::Requests));
        if times_api && cfg!(debug_assertions) {
            let mut optimised = Command::new(self.build("xtask", target)?);
            let status = optimised.args(std::env::args_os().skip(1)).status()?;
            ensure!(status.success(), "the benchmark failed");
            return Ok(());
        }
        let slc = match &self.slc {
            Some(path) => existing(path)?,
            None => self.build("slc", target)?,
        };
        let given = self.inputs.as_deref().map(existing).transpose()?;
        let inputs = Inputs { given, cache: target.join("bench") };

        let (mut rows, mut failed) = (Vec::new(), Vec::new());
        // A child's peak memory is never reported below ours, so the parts keep their order.
        for &part in Part::value_variants().iter().filter(|part| self.parts.contains(part)) {
            let scratch = tempfile::tempdir()?;
            let scratch = &existing(scratch.path().try_into()?)?;
            let setup = Setup { options: &self, slc: slc.clone(), inputs: &inputs, scratch };
            // The other parts take minutes, so one failure does not lose their figures.
            if let Err(error) = part.run(&setup, &mut rows) {
                eprintln!("{part:?} failed: {error:#}");
                failed.push(part);
            }
        }
        report::print(&rows);
        self.plot.iter().try_for_each(|path| plot::write(path, &rows))?;
        ensure!(failed.is_empty(), "these parts failed: {failed:?}");
        Ok(())
    }

    /// Builds a package's program in the chosen profile, and gives its path.
    fn build(&self, package: &str, target: &Utf8Path) -> Result<Utf8PathBuf> {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["build", "--profile", &self.profile, "--package", package]);
        ensure!(cargo.current_dir(crate::project_root()).status()?.success(), "the build failed");
        Ok(target.join(&self.profile).join(package))
    }
}

impl Part {
    fn run(self, setup: &Setup, rows: &mut Vec<Row>) -> Result<()> {
        match self {
            Self::Cold => cold::run(setup, rows),
            Self::Run => hello::run(setup, rows),
            Self::Edits => edits::run(setup, rows),
            Self::Watch => watch::run(setup, rows),
            Self::Project => project::run(setup, rows),
            Self::Keystrokes => keystrokes::run(setup, rows),
            Self::Growth => slc_ide::with_large_stack(|| growth::run(setup)),
            Self::Requests => slc_ide::with_large_stack(|| requests::run(setup)),
            Self::Shapes => shapes::run(setup),
        }
    }
}

/// The absolute path of something that must exist.
fn existing(path: &Utf8Path) -> Result<Utf8PathBuf> {
    path.canonicalize_utf8().with_context(|| format!("cannot find {path}"))
}
