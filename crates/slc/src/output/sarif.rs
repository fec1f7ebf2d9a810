//! `--format sarif`: SARIF 2.1.0.

use std::collections::BTreeSet;
use std::io::{self, Write};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};
use slc_ide::{Code, Diagnostic, Fix, Location, Severity};

use super::{Findings, severity_name};
use crate::paths::Paths;

const ESCAPED_IN_PATHS: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');

pub(super) fn write(out: &mut impl Write, findings: &Findings, paths: &Paths) -> io::Result<()> {
    let codes: BTreeSet<_> = findings.diagnostics.iter().map(|found| found.code).collect();
    let is_successful =
        findings.failures.is_empty() && !findings.diagnostics.iter().any(Diagnostic::is_failure);
    let notifications = findings
        .failures
        .iter()
        .map(|error| json!({"level": "error", "message": message(&format!("{error:#}"))}));
    let run = json!({
        "tool": {"driver": {
            "name": "slc",
            "version": env!("CARGO_PKG_VERSION"),
            "rules": Vec::from_iter(codes.into_iter().map(rule)),
        }},
        "invocations": [{
            "executionSuccessful": is_successful,
            "toolExecutionNotifications": Vec::from_iter(notifications),
        }],
        "columnKind": "unicodeCodePoints",
        "newlineSequences": ["\r\n", "\n", "\r"],
        "results": Vec::from_iter(findings.diagnostics.iter().map(|found| result(found, paths))),
    });
    let schema = "https://json.schemastore.org/sarif-2.1.0.json";
    super::json::write_line(out, &json!({"$schema": schema, "version": "2.1.0", "runs": [run]}))
}

fn rule(code: Code) -> Value {
    json!({
        "id": code.name(),
        "shortDescription": {"text": code.summary()},
        "defaultConfiguration": {"level": level(code.severity())},
    })
}

fn level(severity: Severity) -> &'static str {
    if severity == Severity::Hint { "note" } else { severity_name(severity) }
}

fn message(text: &str) -> Value {
    json!({"text": text})
}

fn result(diagnostic: &Diagnostic, paths: &Paths) -> Value {
    let physical =
        |place| json!({"artifactLocation": artifact(place, paths), "region": region(place)});
    let related = diagnostic.labels.iter().enumerate().map(|(id, label)| {
        json!({"id": id, "physicalLocation": physical(&label.location), "message": message(&label.message)})
    });
    let help = diagnostic.help.as_ref().map(|help| format!("\nhelp: {help}")).unwrap_or_default();
    json!({
        "ruleId": diagnostic.code.name(),
        "level": level(diagnostic.severity),
        "message": message(&format!("{}{help}", diagnostic.message)),
        "locations": [{"physicalLocation": physical(&diagnostic.location)}],
        "relatedLocations": Vec::from_iter(related),
        "fixes": Vec::from_iter(diagnostic.fixes.iter().map(|found| fix(found, paths))),
    })
}

fn fix(fix: &Fix, paths: &Paths) -> Value {
    let changes = fix.edits.iter().map(|edit| {
        json!({
            "artifactLocation": artifact(&edit.location, paths),
            "replacements": [
                {"deletedRegion": region(&edit.location), "insertedContent": {"text": edit.text}},
            ],
        })
    });
    json!({"description": message(&fix.title), "artifactChanges": Vec::from_iter(changes)})
}

fn artifact(location: &Location, paths: &Paths) -> Value {
    let path = paths.show(location.path());
    let slashed = path.as_str().replace(std::path::MAIN_SEPARATOR, "/");
    let scheme = if path.is_absolute() { "file:///" } else { "" };
    let escaped = utf8_percent_encode(slashed.trim_start_matches('/'), ESCAPED_IN_PATHS);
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
