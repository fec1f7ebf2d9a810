//! What a run of `slc check` found, and the lines that sum it up.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::time::Duration;

use slc_ide::{Diagnostic, Severity, Totals, Workspace};

use super::Submission;
use super::empty_folders::EmptyFolders;
use crate::Status;
use crate::commands::build::Target;
use crate::paths::Paths;

/// The results of every program that was checked.
#[derive(Default)]
pub(crate) struct Findings {
    pub(crate) diagnostics: Vec<Diagnostic>,
    /// What slc could not do, apart from any file.
    pub(crate) failures: Vec<anyhow::Error>,
    pub(crate) empty_folders: EmptyFolders,
    /// What is said of each build that is not synced, and whether that left a package missing.
    pub(crate) unsynced: BTreeMap<String, bool>,
    /// With `--each`, the result of each path, by its position on the command line.
    pub(crate) submissions: BTreeMap<usize, Submission>,
    pub(crate) totals: Totals,
    /// The programs that were compiled.
    pub(crate) targets: Vec<Target>,
    /// How many times each kind of query ran.
    pub(crate) queries: BTreeMap<String, usize>,
    pub(crate) elapsed: Duration,
}

pub(crate) fn counted(count: usize, noun: &str) -> String {
    match count {
        0 => format!("no {noun}s"),
        1 => format!("1 {noun}"),
        _ => format!("{count} {noun}s"),
    }
}

impl Findings {
    /// Adds a program, which belongs to the path at `argument` if each path is one.
    pub(crate) fn add(
        &mut self,
        workspace: &mut Workspace,
        argument: Option<usize>,
        paths: &Paths,
    ) {
        if let Some(argument) = argument {
            self.submissions.entry(argument).or_default().add(workspace);
        }
        self.empty_folders.add(workspace, paths);
        self.diagnostics.extend(workspace.all_diagnostics().flat_map(|(_, found)| found).cloned());
        self.failures.extend(paths.library_failures(workspace));
        self.targets.extend(Target::of(workspace));
        if let Some((notice, is_failure)) = paths.unsynced_notice(workspace) {
            *self.unsynced.entry(notice).or_default() |= is_failure;
        }
        let totals = workspace.totals();
        self.totals.files += totals.files;
        self.totals.loaded_files += totals.loaded_files;
        self.totals.excluded_files += totals.excluded_files;
        self.totals.lines += totals.lines;
        for query in workspace.take_queries() {
            *self.queries.entry(query.kind).or_default() += 1;
        }
    }

    /// Names the paths of `--each`. Those at the positions in `failed` could not be used.
    pub(crate) fn name_submissions(&mut self, written: &[PathBuf], failed: &BTreeSet<usize>) {
        for (position, path) in written.iter().enumerate() {
            let submission = self.submissions.entry(position).or_default();
            submission.path = path.to_string_lossy().into_owned();
            submission.has_failed |= failed.contains(&position);
        }
    }

    /// Call this after the last program. It adds the failures that only all of them together show,
    /// sorts everything, drops what several programs repeat, and gives the status.
    pub(crate) fn conclude(&mut self, paths: &Paths) -> Status {
        self.diagnostics.sort_by_cached_key(|found| {
            let (path, range) =
                (paths.show(found.location.path()).into_std_path_buf(), found.location.range);
            (
                path,
                range.start(),
                range.end(),
                found.code,
                found.message.clone(),
                found.help.clone(),
            )
        });
        self.diagnostics.dedup();
        self.failures.extend(std::mem::take(&mut self.empty_folders).into_failures());
        let failed = self.unsynced.extract_if(.., |_, lacks_packages| *lacks_packages);
        self.failures.extend(failed.map(|(notice, _)| Paths::sync_failure(&notice)));
        self.failures.sort_by_cached_key(ToString::to_string);
        self.failures.dedup_by_key(|error| error.to_string());
        if self.failures.is_empty() { Status::of(&self.diagnostics) } else { Status::Failed }
    }

    pub(crate) fn summary(&self) -> String {
        let count =
            |severity| self.diagnostics.iter().filter(|found| found.severity == severity).count();
        let (files, errors) =
            (counted(self.totals.files, "file"), counted(count(Severity::Error), "error"));
        let mut summary = String::from_iter(self.unsynced.keys().map(|it| format!("note: {it}\n")));
        summary.extend(self.submissions.values().map(Submission::line));
        summary += &format!("Checked {files}: {errors}");
        if let warnings @ 1.. = count(Severity::Warning) {
            summary += &format!(", {}", counted(warnings, "warning"));
        }
        if let excluded @ 1.. = self.totals.excluded_files {
            summary += &format!(" ({} excluded)", counted(excluded, "file"));
        }
        summary
    }

    pub(crate) fn statistics(&self) -> String {
        let row = |name: &str, value: &dyn std::fmt::Display| format!("{name:<28}{value:>12}");
        let mut rows = vec![
            row("files checked", &self.totals.files),
            row("files loaded", &self.totals.loaded_files),
            row("lines", &self.totals.lines),
            row("time", &format!("{:.1?}", self.elapsed)),
            row("queries run", &self.queries.values().sum::<usize>()),
        ];
        rows.extend(self.queries.iter().map(|(kind, count)| row(&format!("  {kind}"), count)));
        rows.join("\n")
    }

    /// What a round of `--watch` had to do. A build types every member of the files that it asks.
    pub(crate) fn recomputed(&self, files_asked: usize, is_build: bool) -> String {
        let runs = |kind, noun| counted(self.queries.get(kind).copied().unwrap_or_default(), noun);
        let mut work = vec![
            format!("asked {}", counted(files_asked, "file")),
            format!("parsed {}", runs("file_items", "file")),
            format!("rebuilt {}", runs("class_scope", "class scope")),
        ];
        work.extend((!is_build).then(|| format!("typed {}", runs("check_body", "member"))));
        format!("Took {:.1?}: {}. Watching for changes.", self.elapsed, work.join(", "))
    }
}
