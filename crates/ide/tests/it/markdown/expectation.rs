//! The comments that say what a line should report.

use std::collections::BTreeMap;

use slc_ide::{Diagnostic, Severity, Utf8PathBuf, Workspace};

use super::document::Block;

struct Expectation<'a> {
    line: usize,
    /// The comment, from its severity on.
    comment: &'a str,
}

const SEVERITIES: [(Severity, &str); 3] =
    [(Severity::Error, "error"), (Severity::Warning, "warning"), (Severity::Hint, "hint")];

fn heading(diagnostic: &Diagnostic) -> String {
    let (_, severity) = SEVERITIES.iter().find(|entry| entry.0 == diagnostic.severity).unwrap();
    format!("{severity}: [{}]", diagnostic.code.name())
}

/// A diagnostic's message, then its labels and help.
fn wording(diagnostic: &Diagnostic) -> String {
    let labels = diagnostic.labels.iter().map(|label| &label.message);
    let parts = std::iter::once(&diagnostic.message).chain(labels).chain(&diagnostic.help);
    parts.map(String::as_str).collect::<Vec<_>>().join(" | ")
}

impl Expectation<'_> {
    fn matches(&self, diagnostic: &Diagnostic) -> bool {
        let Some(rest) = self.comment.strip_prefix(&heading(diagnostic)) else { return false };
        let fragment = rest.trim().strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        diagnostic.location.start().line as usize == self.line
            && wording(diagnostic).contains(fragment.unwrap_or(rest.trim()))
    }
}

fn expectations(text: &str) -> Vec<Expectation<'_>> {
    let is_marker = |comment: &&str| {
        SEVERITIES.iter().any(|(_, severity)| comment.starts_with(&format!("{severity}:")))
    };
    let (mut found, mut waiting) = (Vec::new(), Vec::new());
    for (line, code) in (1..).zip(text.lines()) {
        let before = waiting.len();
        waiting.extend(code.split("//").skip(1).map(str::trim).filter(is_marker));
        let is_alone = waiting.len() > before && code.trim_start().starts_with("//");
        if !is_alone {
            found.extend(waiting.drain(..).map(|comment| Expectation { line, comment }));
        }
    }
    found.extend(
        waiting.into_iter().map(|comment| Expectation { line: text.lines().count(), comment }),
    );
    // Those that ask for more choose first.
    found.sort_by_key(|expectation| std::cmp::Reverse(expectation.comment.len()));
    found
}

/// Each difference between the comments and the diagnostics, by line of the document.
pub(super) fn compare(
    files: &BTreeMap<Utf8PathBuf, &Block>,
    workspace: &Workspace,
) -> Vec<(usize, String)> {
    let mut faults = Vec::new();
    for (path, block) in files {
        let mut unmatched: Vec<_> = workspace.diagnostics(path).iter().collect();
        for expectation in expectations(&block.text) {
            match unmatched.iter().position(|diagnostic| expectation.matches(diagnostic)) {
                Some(position) => _ = unmatched.remove(position),
                None => faults.push((
                    block.line + expectation.line,
                    format!("missing {}", expectation.comment),
                )),
            }
        }
        for diagnostic in unmatched {
            let fault = format!("unexpected {} {}", heading(diagnostic), wording(diagnostic));
            faults.push((block.line + diagnostic.location.start().line as usize, fault));
        }
    }
    let strays = workspace.all_diagnostics().filter(|(path, _)| !files.contains_key(*path));
    faults.extend(strays.map(|(path, _)| (0, format!("{path} is gone but has diagnostics"))));
    faults.sort();
    faults
}
