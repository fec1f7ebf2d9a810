//! `slc check`, on which `build` and `run` are built.

mod rounds;

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Instant;

use slc_ide::BuildOptions;

use super::{fix, watch};
use crate::Status;
use crate::output::{self, Findings, Format};
use crate::paths::Paths;
use crate::program::{Invocation, Loading, Queue};

#[derive(clap::Args, Default)]
pub(crate) struct Arguments {
    /// Files and folders to check
    #[arg(value_name = "PATH", default_value = ".")]
    pub(super) paths: Vec<PathBuf>,
    /// How to print diagnostics
    #[arg(long, default_value = "pretty")]
    format: Format,
    /// Check files with this extension in folders (repeatable) [default: sl, or java in a
    /// folder with no .sl file]
    #[arg(long = "ext", value_name = "EXTENSION", value_delimiter = ',')]
    extensions: Vec<String>,
    /// Make every PATH a program of its own, which sees none of the others and gets a verdict
    #[arg(long)]
    pub(super) each: bool,
    #[command(flatten)]
    loading: Loading,
    /// Check ignored and hidden files too
    #[arg(long)]
    no_ignore: bool,
    /// Exit with status 1 on a warning
    #[arg(long)]
    deny_warnings: bool,
    /// First apply the fixes that cannot change behaviour
    #[arg(long, conflicts_with = "watch")]
    fix: bool,
    /// Check again after every change
    #[arg(long)]
    watch: bool,
    /// Print files, lines, time, and queries run by kind
    #[arg(long)]
    stats: bool,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N")]
    pub(super) threads: Option<NonZeroUsize>,
}

/// A command that checks programs, once or after each change.
pub(crate) trait Job {
    fn arguments(&self) -> &Arguments;

    /// How to compile them, if it needs their classes.
    fn build_options(&self) -> Option<BuildOptions>;

    /// Whether a module brings in those that it depends on.
    fn needs_dependencies(&self) -> bool {
        false
    }

    /// Prints what was found, and does the rest of the job.
    fn finish(&self, findings: &mut Findings, paths: &Paths) -> anyhow::Result<Status>;
}

impl Job for Arguments {
    fn arguments(&self) -> &Arguments {
        self
    }

    fn build_options(&self) -> Option<BuildOptions> {
        None
    }

    fn finish(&self, findings: &mut Findings, paths: &Paths) -> anyhow::Result<Status> {
        self.print(findings, paths)
    }
}

impl Arguments {
    /// Those that check one path with no other option.
    pub(super) fn plain(path: PathBuf, loading: Loading) -> Self {
        Self { paths: vec![path], loading, ..Self::default() }
    }

    /// The programs to check.
    pub(super) fn programs(&self, job: &dyn Job, paths: &mut Paths) -> anyhow::Result<Queue> {
        let mut invocation = Invocation::new(&self.loading, paths)?;
        invocation.settings.extensions.clone_from(&self.extensions);
        invocation.with_dependencies = job.needs_dependencies();
        let options = &mut invocation.options;
        (options.no_ignore, options.threads) = (self.no_ignore, self.threads);
        (options.record_queries, options.record_reads) = (self.stats || self.watch, self.watch);
        options.build = job.build_options();
        // The counts of queries are those of an incremental check.
        options.checks_once = !options.record_queries;
        Ok(Queue::new(&self.paths, self.each, invocation, paths))
    }

    /// Prints what was found, and gives the status that it calls for.
    pub(super) fn print(&self, findings: &mut Findings, paths: &Paths) -> anyhow::Result<Status> {
        let mut status = findings.conclude(paths);
        if self.deny_warnings && !findings.diagnostics.is_empty() {
            status = status.max(Status::Errors);
        }
        match output::print(findings, self.format, paths) {
            Err(error) if output::is_closed_pipe(&error) && !self.watch => return Ok(status),
            result => result?,
        }
        findings.failures.iter().for_each(output::note_failure);
        if findings.totals.files > 0 || self.each || findings.failures.is_empty() {
            output::note(&findings.summary());
        }
        if self.stats {
            output::note(&findings.statistics());
        }
        Ok(status)
    }
}

pub(crate) fn run(job: &dyn Job) -> anyhow::Result<Status> {
    let arguments = job.arguments();
    if arguments.watch {
        return watch::run(job);
    }
    let started = Instant::now();
    let mut paths = Paths::new()?;
    let mut findings = Findings::default();
    // What keeps it from finding the programs is reported with the check.
    if let Some(Ok(queue)) = arguments.fix.then(|| arguments.programs(arguments, &mut paths)) {
        findings.failures = fix::run(queue, &paths);
    }
    match arguments.programs(job, &mut paths) {
        Ok(queue) => rounds::check_all(queue, arguments, &mut findings, &paths),
        Err(error) => findings.failures.push(error),
    }
    findings.elapsed = started.elapsed();
    job.finish(&mut findings, &paths)
}
