//! `slc check`.

use std::num::NonZeroUsize;
use std::time::Instant;

use anyhow::anyhow;
use camino::Utf8PathBuf;
use slc_ide::Workspace;

use super::watch;
use crate::Status;
use crate::output::{self, Findings, Format, Progress};
use crate::paths::Paths;
use crate::program::{Loading, Program, Settings};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Files and folders to check
    #[arg(value_name = "PATH", default_value = ".")]
    paths: Vec<Utf8PathBuf>,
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
    let progress = Progress::new();
    for (position, program) in programs.iter().enumerate() {
        let mut workspace = program.open();
        workspace.check_until(|done, total| {
            match programs.len() {
                1 => progress.show(done, total),
                count => progress.show(position, count),
            }
            false
        });
        findings.add(&mut workspace);
        findings.failures.extend(empty_folders(&workspace, &paths));
        if position + 1 == programs.len() {
            // The process is about to end, which frees the database far sooner.
            std::mem::forget(workspace);
        }
    }
    drop(progress);
    findings.elapsed = started.elapsed();
    arguments.print(&mut findings, &paths)
}

/// An error for each folder in which no source file was found.
pub(super) fn empty_folders(workspace: &Workspace, paths: &Paths) -> Vec<anyhow::Error> {
    let options = workspace.options();
    let describe = |folder: &Utf8PathBuf| {
        let extensions = options.config.extensions.join(" or .");
        let ignored = if options.no_ignore { "" } else { ", or --no-ignore for ignored files" };
        anyhow!(
            "no .{extensions} files in {}; use --ext for another extension{ignored}",
            paths.show(folder)
        )
    };
    workspace.empty_folders().map(describe).collect()
}
