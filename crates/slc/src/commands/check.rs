//! `slc check`.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::Instant;

use super::watch;
use crate::Status;
use crate::output::{self, Findings, Format, Progress};
use crate::paths::Paths;
use crate::program::{Loading, Program, Settings};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Files and folders to check
    #[arg(value_name = "PATH", default_value = ".")]
    pub(super) paths: Vec<PathBuf>,
    /// How to print diagnostics
    #[arg(long, default_value = "pretty")]
    format: Format,
    /// Check files with this extension in folders (repeatable) [default: sl]
    #[arg(long = "ext", value_name = "EXTENSION", value_delimiter = ',')]
    extensions: Vec<String>,
    /// Make every PATH a program of its own, which sees none of the others
    #[arg(long)]
    each: bool,
    #[command(flatten)]
    loading: Loading,
    /// Check ignored and hidden files too
    #[arg(long)]
    no_ignore: bool,
    /// Exit with status 1 on a warning
    #[arg(long)]
    deny_warnings: bool,
    /// Check again after every change
    #[arg(long)]
    watch: bool,
    /// Print files, lines, time, and queries run by kind
    #[arg(long)]
    stats: bool,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

impl Arguments {
    /// The programs to check, and why any path is left out.
    pub(super) fn programs(&self, paths: &mut Paths) -> (Vec<Program>, Vec<anyhow::Error>) {
        let settings = Settings {
            loading: self.loading.clone(),
            extensions: self.extensions.clone(),
            no_ignore: self.no_ignore,
            threads: self.threads,
            record_queries: self.stats || self.watch,
            is_watching: self.watch,
        };
        Program::group(&self.paths, self.each, &settings, paths)
    }

    /// Prints what was found, and gives the status that it calls for.
    pub(super) fn print(&self, findings: &mut Findings, paths: &Paths) -> anyhow::Result<Status> {
        findings.sort(paths);
        let mut status = Status::of(&findings.diagnostics);
        if self.deny_warnings && !findings.diagnostics.is_empty() {
            status = status.max(Status::Errors);
        }
        if !findings.failures.is_empty() {
            status = Status::Failed;
        }
        match output::print(findings, self.format, paths) {
            Err(error) if output::is_closed_pipe(&error) && !self.watch => return Ok(status),
            result => result?,
        }
        findings.failures.iter().for_each(|error| output::note(&output::failure(error)));
        if findings.totals.files > 0 || findings.failures.is_empty() {
            output::note(&findings.summary());
        }
        if self.stats {
            output::note(&findings.statistics());
        }
        Ok(status)
    }
}

pub(crate) fn run(arguments: &Arguments) -> anyhow::Result<Status> {
    if arguments.watch {
        return watch::run(arguments);
    }
    let started = Instant::now();
    let mut paths = Paths::new()?;
    let (programs, failures) = arguments.programs(&mut paths);
    let mut findings = Findings { failures, ..Findings::default() };
    match programs.as_slice() {
        [program] => {
            let (mut workspace, progress) = (program.open(), Progress::new());
            workspace.check_until(|done, total| {
                progress.show(done, total);
                false
            });
            findings.add(&mut workspace, &paths);
            // The process is about to end, which frees the database far sooner.
            std::mem::forget(workspace);
        }
        _ => findings = check_side_by_side(&programs, arguments.threads, findings, &paths),
    }
    findings.elapsed = started.elapsed();
    arguments.print(&mut findings, &paths)
}

/// Checks several programs, sharing the threads among them.
fn check_side_by_side(
    programs: &[Program],
    threads: Option<NonZeroUsize>,
    findings: Findings,
    paths: &Paths,
) -> Findings {
    let threads = threads.or_else(|| thread::available_parallelism().ok()).map_or(1, usize::from);
    // A few programs may differ greatly in size, so each gets every thread in its turn.
    let workers = if programs.len() >= 4 * threads { threads } else { 1 };
    let (findings, next, progress) = (Mutex::new(findings), AtomicUsize::new(0), Progress::new());
    let work = || {
        let positions = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        for position in positions.take_while(|position| *position < programs.len()) {
            progress.show(position, programs.len());
            let mut workspace = programs[position].open_with(NonZeroUsize::new(threads / workers));
            workspace.check();
            findings.lock().unwrap_or_else(PoisonError::into_inner).add(&mut workspace, paths);
        }
    };
    thread::scope(|scope| {
        (1..workers).for_each(|_| _ = slc_ide::large_stack_thread().spawn_scoped(scope, work));
        work();
    });
    findings.into_inner().unwrap_or_else(PoisonError::into_inner)
}
