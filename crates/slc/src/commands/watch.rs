//! `--watch`, of `slc check` and `slc build`.

use std::collections::BTreeSet;
use std::time::Instant;

use anyhow::{Context, anyhow};
use camino::Utf8PathBuf;
use slc_ide::{Change, Config, Report, Severity, Watcher, Workspace};

use super::check::Job;
use crate::Status;
use crate::output::{self, Findings};
use crate::paths::Paths;
use crate::program::Program;

/// Checks until the process is stopped. It starts over whenever the settings or a jar may have changed.
pub(super) fn run(job: &dyn Job) -> anyhow::Result<Status> {
    let watcher = Watcher::new().context("cannot watch for changes")?;
    let mut is_first = true;
    loop {
        let mut session = Session::start(job, &watcher)?;
        let layout = session.layout();
        let status = session.print()?;
        if std::mem::take(&mut is_first) && session.workspaces.is_empty() {
            return Ok(status);
        }
        session.follow_changes(&layout)?;
    }
}

/// The programs under one state of the settings.
struct Session<'a> {
    job: &'a dyn Job,
    watcher: &'a Watcher,
    paths: Paths,
    workspaces: Vec<Workspace>,
    /// The [`Program::argument`] of each workspace, and the arguments that could not be used.
    arguments: Vec<Option<usize>>,
    bad_arguments: BTreeSet<usize>,
    /// What each workspace last did, and when the first began.
    reports: Vec<Report>,
    started: Instant,
    failures: Vec<String>,
    /// The folders that the settings name.
    folders: BTreeSet<Utf8PathBuf>,
    /// The source folders of modules that are watched.
    sources: BTreeSet<Utf8PathBuf>,
}

impl<'a> Session<'a> {
    fn start(job: &'a dyn Job, watcher: &'a Watcher) -> anyhow::Result<Self> {
        let (started, paths) = (Instant::now(), Paths::new()?);
        let (workspaces, reports, failures, folders, sources) = Default::default();
        let (arguments, bad_arguments) = Default::default();
        let mut session = Self {
            job,
            watcher,
            paths,
            workspaces,
            arguments,
            bad_arguments,
            reports,
            started,
            failures,
            folders,
            sources,
        };
        let failures = match job.arguments().programs(job, &mut session.paths) {
            Ok(mut queue) => {
                while let Some(round) = queue.next_round() {
                    for program in round {
                        let workspace = session.add(&program)?;
                        workspace
                            .nested_projects()
                            .iter()
                            .for_each(|it| queue.add(it.clone(), program.argument));
                    }
                }
                session.bad_arguments.append(&mut queue.bad_arguments);
                queue.into_failures()
            }
            Err(error) => vec![error],
        };
        session.failures = failures.iter().map(|error| format!("{error:#}")).collect();
        Ok(session)
    }

    /// Watches a program, and then checks it.
    fn add(&mut self, program: &Program) -> anyhow::Result<&Workspace> {
        for path in program.paths.iter().chain(&program.config().path) {
            let walk = program.options.walk(path);
            self.watcher.add_walk(walk).with_context(|| format!("cannot watch {path}"))?;
        }
        for module in program.config().visible_modules() {
            for source in module.sources.iter().filter(|it| self.sources.insert((*it).clone())) {
                let walk = program.options.walk(source);
                self.watcher.add_walk(walk).with_context(|| format!("cannot watch {source}"))?;
            }
        }
        for path in program.config().model_paths() {
            self.watcher.add_tree(&path).with_context(|| format!("cannot watch {path}"))?;
        }
        program.config().folders().for_each(|folder| self.watcher.add_folder(folder));
        self.folders.extend(program.config().folders().cloned());
        self.arguments.push(program.argument);
        let workspace = self.workspaces.push_mut(program.open());
        for path in workspace.library_paths() {
            self.watcher.add_tree(path).with_context(|| format!("cannot watch {path}"))?;
        }
        self.reports.push(workspace.check());
        self.watcher.add_reads(workspace.take_reads());
        Ok(workspace)
    }

    fn print(&mut self) -> anyhow::Result<Status> {
        let failures = self.failures.iter().cloned().map(anyhow::Error::msg).collect();
        let mut findings =
            Findings { failures, elapsed: self.started.elapsed(), ..Findings::default() };
        for (workspace, &argument) in self.workspaces.iter_mut().zip(&self.arguments) {
            findings.add(workspace, argument, &self.paths);
        }
        if self.job.arguments().each {
            findings.name_submissions(&self.job.arguments().paths, &self.bad_arguments);
        }
        let status = self.job.finish(&mut findings, &self.paths)?;
        if !self.workspaces.is_empty() {
            let files_asked = self.reports.iter().map(|report| report.files_asked).sum();
            output::note(&findings.recomputed(files_asked, self.job.build_options().is_some()));
        }
        Ok(status)
    }

    /// Checks after each change, until one calls for a new session.
    fn follow_changes(&mut self, layout: &Layout) -> anyhow::Result<()> {
        self.workspaces.iter().for_each(Workspace::prepare_for_edits);
        let (mut rest, mut has_news) = (None, false);
        loop {
            if let Some(reason) = self.watcher.take_reason_to_poll() {
                output::note(&format!("Polling the folders that cannot be watched: {reason}"));
            }
            let is_rest = rest.is_some();
            let events = rest.take().or_else(|| self.watcher.wait_for_save());
            let events = events.context("the watcher stopped")?;
            for error in events.errors {
                output::note_failure(&anyhow!(error).context("while watching"));
            }
            let Some(changed) = events.paths else { return Ok(()) };
            let is_in_library = |path| self.workspaces.iter().any(|it| it.is_in_library(path));
            let mut readings =
                Vec::from_iter(self.workspaces.iter().map(|it| &it.options().config));
            readings.dedup_by(|next, first| next.shares_reading(first));
            if changed.iter().any(|path| path.ends_with(Config::FILE_NAME) || is_in_library(path))
                || readings.iter().any(|config| config.is_outdated_by(&changed))
            {
                return Ok(());
            }
            let counts = self.counts();
            self.check(&changed);
            if self.layout() != *layout {
                return Ok(());
            }
            // A clean file that nothing uses changes only the count when it goes.
            has_news |=
                self.reports.iter().any(|it| *it != Report::default()) || self.counts() != counts;
            // The first of several files to be saved may not fit the others yet.
            if changed.len() == 1 && !is_rest && self.has_errors() {
                rest = self.watcher.wait_for_rest();
            }
            if rest.is_none() && std::mem::take(&mut has_news) {
                self.print()?;
            }
        }
    }

    fn check(&mut self, changed: &BTreeSet<Utf8PathBuf>) {
        self.started = Instant::now();
        for (workspace, report) in self.workspaces.iter_mut().zip(&mut self.reports) {
            workspace.options().shared_sources.forget_disk();
            workspace.apply(changed.iter().cloned().map(Change::Reload));
            *report = workspace.check();
            self.watcher.add_reads(workspace.take_reads());
        }
    }

    fn has_errors(&self) -> bool {
        let files = self.workspaces.iter().flat_map(Workspace::all_diagnostics);
        files.flat_map(|(_, found)| found).any(|it| it.severity == Severity::Error)
    }

    /// The numbers of files in the summary, and whether it calls for a sync.
    fn counts(&self) -> Vec<(usize, usize, bool)> {
        let each = self.workspaces.iter().map(|it| (it.totals(), it.needs_sync()));
        each.map(|(totals, needs_sync)| (totals.files, totals.excluded_files, needs_sync)).collect()
    }

    fn layout(&self) -> Layout {
        let named = self.job.arguments().paths.iter().map(|path| path.exists());
        let nested = self.workspaces.iter().flat_map(Workspace::nested_projects);
        Layout {
            existing: named.chain(self.folders.iter().map(|folder| folder.is_dir())).collect(),
            nested_projects: nested.cloned().collect(),
        }
    }
}

/// What the programs were made from, besides the settings.
#[derive(PartialEq)]
struct Layout {
    /// Whether each path that the command line or the settings name exists.
    existing: Vec<bool>,
    nested_projects: Vec<Utf8PathBuf>,
}
