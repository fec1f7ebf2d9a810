//! `--format sarif`: SARIF 2.1.0.

mod line_hashes;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};

use camino::Utf8Path;
use line_hashes::line_hashes;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};
use slc_ide::{Code, Diagnostic, Fix, Location, Severity};

use super::repository::Repositories;
use super::{Findings, severity_name};
use crate::paths::Paths;

/// GitHub rejects a whole log that has more results than this in a run.
const MAX_RESULTS: usize = 25_000;
/// The same for the locations of one result, besides its own.
const MAX_RELATED_LOCATIONS: usize = 999;

const ESCAPED_IN_PATHS: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');

pub(super) fn write(out: &mut impl Write, findings: &Findings, paths: &Paths) -> io::Result<()> {
    let repositories = &Repositories::new(paths);
    let is_successful =
        findings.failures.is_empty() && !findings.diagnostics.iter().any(Diagnostic::is_failure);
    let mut notifications: Vec<_> = findings
        .failures
        .iter()
        .map(|error| notification("error", &format!("{error:#}")))
        .collect();
    // A broken link, or a path that is not UTF-8, gives a consumer no file to open.
    let (fileless, mut shown): (Vec<_>, Vec<_>) = findings
        .diagnostics
        .iter()
        .partition(|found| found.code == Code::UnreadableFile && !found.location.path().exists());
    notifications.extend(fileless.iter().map(|found| {
        let path = repositories.show(found.location.path());
        notification(level(found.severity), &format!("{path}: {}", found.message))
    }));
    if shown.len() > MAX_RESULTS {
        let text = format!(
            "this log has the {MAX_RESULTS} gravest of {} results, as GitHub takes no more; \
             --format json gives them all",
            shown.len()
        );
        super::note(&format!("warning: {text}"));
        notifications.push(notification("warning", &text));
        shown.sort_by_key(|found| Reverse(found.severity));
        shown.truncate(MAX_RESULTS);
    }
    let codes: BTreeSet<_> = shown.iter().map(|found| found.code).collect();
    let mut hashes = BTreeMap::new();
    let results = shown.iter().map(|found| {
        let place = &found.location;
        let of_file =
            hashes.entry(place.path()).or_insert_with(|| line_hashes(place.source.text()));
        result(found, of_file.get(place.start().line as usize - 1), repositories)
    });
    let run = json!({
        "tool": {"driver": {
            "name": "slc",
            "version": env!("CARGO_PKG_VERSION"),
            "rules": Vec::from_iter(codes.into_iter().map(rule)),
        }},
        "invocations": [{
            "executionSuccessful": is_successful,
            "toolExecutionNotifications": notifications,
        }],
        "columnKind": "unicodeCodePoints",
        "newlineSequences": ["\r\n", "\n", "\r"],
        "results": Vec::from_iter(results),
    });
    let schema = "https://json.schemastore.org/sarif-2.1.0.json";
    super::json::write_line(out, &json!({"$schema": schema, "version": "2.1.0", "runs": [run]}))
}

fn notification(level: &str, text: &str) -> Value {
    json!({"level": level, "message": message(text)})
}

fn rule(code: Code) -> Value {
    let explanation = code.explanation();
    let paragraph: Vec<_> = explanation.lines().take_while(|line| !line.is_empty()).collect();
    let help = double_braces(explanation);
    json!({
        "id": code.name(),
        "shortDescription": message(code.summary()),
        "fullDescription": message(&format!("{} {}", code.summary(), paragraph.join(" "))),
        "help": {"text": help, "markdown": help},
        "defaultConfiguration": {"level": level(code.severity())},
    })
}

fn level(severity: Severity) -> &'static str {
    if severity == Severity::Hint { "note" } else { severity_name(severity) }
}

/// A message in which nothing is a placeholder, or a link (§3.11.6).
fn message(text: &str) -> Value {
    json!({"text": double_braces(text).replace("](", "\\](")})
}

/// Single braces mark placeholders (§3.11.5).
fn double_braces(text: &str) -> String {
    text.replace('{', "{{").replace('}', "}}")
}

fn result(
    diagnostic: &Diagnostic,
    line_hash: Option<&String>,
    repositories: &Repositories,
) -> Value {
    let physical = |place: &Location| json!({"artifactLocation": artifact(place.path(), repositories), "region": region(place)});
    // The library is on no disk.
    let labels = diagnostic.labels.iter().filter(|label| !label.location.source.is_library());
    let related = labels.take(MAX_RELATED_LOCATIONS).enumerate().map(|(id, label)| {
        json!({"id": id, "physicalLocation": physical(&label.location), "message": message(&label.message)})
    });
    let help = diagnostic.help.as_ref().map(|help| format!("\nhelp: {help}")).unwrap_or_default();
    let fingerprints = line_hash.map(|hash| ("primaryLocationLineHash", hash.as_str()));
    json!({
        "ruleId": diagnostic.code.name(),
        "level": level(diagnostic.severity),
        "message": message(&format!("{}{help}", diagnostic.message)),
        "locations": [{"physicalLocation": physical(&diagnostic.location)}],
        "partialFingerprints": BTreeMap::from_iter(fingerprints),
        "relatedLocations": Vec::from_iter(related),
        "fixes": Vec::from_iter(diagnostic.fixes.iter().map(|found| fix(found, repositories))),
    })
}

fn fix(fix: &Fix, repositories: &Repositories) -> Value {
    // A fix may name each file only once (§3.55.3).
    let mut by_file = BTreeMap::<_, Vec<_>>::new();
    for edit in &fix.edits {
        by_file.entry(edit.location.path()).or_default().push(
            json!({"deletedRegion": region(&edit.location), "insertedContent": {"text": edit.text}}),
        );
    }
    let changes = by_file.into_iter().map(|(path, replacements)| {
        json!({"artifactLocation": artifact(path, repositories), "replacements": replacements})
    });
    json!({"description": message(&fix.title), "artifactChanges": Vec::from_iter(changes)})
}

fn artifact(path: &Utf8Path, repositories: &Repositories) -> Value {
    let shown = repositories.show(path);
    let scheme = if Utf8Path::new(&shown).is_absolute() { "file:///" } else { "" };
    let escaped = utf8_percent_encode(shown.trim_start_matches('/'), ESCAPED_IN_PATHS);
    json!({"uri": format!("{scheme}{escaped}")})
}

fn region(location: &Location) -> Value {
    let (start, end) = (location.start(), location.end());
    json!({
        "startLine": start.line,
        "startColumn": start.column,
        "endLine": end.line,
        "endColumn": end.column,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_description_is_within_githubs_1024_characters() {
        for code in Code::ALL {
            let length = rule(*code)["fullDescription"]["text"].as_str().unwrap().chars().count();
            assert!(length <= 1_024, "{} has {length}", code.name());
        }
    }

    #[test]
    fn a_message_has_no_placeholder_or_link() {
        assert_eq!(message(r#"int[] "{0} [a](1)""#)["text"], r#"int[] "{{0}} [a\](1)""#);
    }
}
