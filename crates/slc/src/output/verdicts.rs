//! What `--each` says of each path.

use std::collections::BTreeSet;

use camino::Utf8PathBuf;
use serde::Serialize;
use slc_ide::{Code, Severity, Workspace};

use super::{counted, printable};

/// One path of the command line, with the projects nested in it.
#[derive(Default)]
pub(crate) struct Submission {
    /// As it was written.
    pub(super) path: String,
    files: usize,
    has_code: bool,
    /// Its modules may repeat one, so they are kept by place.
    found: BTreeSet<(Severity, Utf8PathBuf, u32, Code, String)>,
    /// Whether slc could not read its path, its settings, a library or a file.
    pub(super) has_failed: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Verdict {
    Clean,
    Warnings,
    Errors,
    Empty,
    Failed,
}

/// An entry of `programs` in the JSON.
#[derive(Serialize)]
pub(super) struct Outcome<'a> {
    path: &'a str,
    files: usize,
    errors: usize,
    warnings: usize,
    verdict: Verdict,
}

impl Submission {
    pub(super) fn add(&mut self, workspace: &Workspace) {
        self.files += workspace.totals().files;
        self.has_code |= workspace.has_code();
        self.has_failed |= workspace.needs_sync() || !workspace.library_errors().is_empty();
        for found in workspace.all_diagnostics().flat_map(|(_, found)| found) {
            self.has_failed |= found.is_failure();
            let (path, start) = (found.location.path().to_owned(), found.location.range.start());
            self.found.insert((
                found.severity,
                path,
                start.into(),
                found.code,
                found.message.clone(),
            ));
        }
    }

    pub(super) fn outcome(&self) -> Outcome<'_> {
        let count = |severity| self.found.iter().filter(|it| it.0 == severity).count();
        let (errors, warnings) = (count(Severity::Error), count(Severity::Warning));
        let verdict = match (errors, warnings) {
            _ if self.has_failed => Verdict::Failed,
            (1.., _) => Verdict::Errors,
            _ if !self.has_code => Verdict::Empty,
            (_, 1..) => Verdict::Warnings,
            _ => Verdict::Clean,
        };
        Outcome { path: &self.path, files: self.files, errors, warnings, verdict }
    }

    /// Its line in the summary.
    pub(super) fn line(&self) -> String {
        let Outcome { path, files, errors, warnings, verdict } = self.outcome();
        let counts = [(errors, "error"), (warnings, "warning")].into_iter().filter(|it| it.0 > 0);
        let counts = Vec::from_iter(counts.map(|(count, noun)| counted(count, noun))).join(", ");
        let files = counted(files, "file");
        let text = match verdict {
            Verdict::Clean => format!("clean, {files}"),
            Verdict::Warnings | Verdict::Errors => format!("{counts} in {files}"),
            Verdict::Empty if self.files == 0 => "empty, no source files".to_owned(),
            Verdict::Empty => format!("empty, no code in {files}"),
            Verdict::Failed => "failed, could not be checked".to_owned(),
        };
        format!("{}: {text}\n", printable(path))
    }
}
