//! `--format json`.

use std::io::{self, Write};

use camino::Utf8PathBuf;
use serde::Serialize;
use slc_ide::{Diagnostic, Fix, Location};

use super::verdicts::Outcome;
use super::{Findings, Submission, severity_name};
use crate::paths::Paths;

#[derive(Serialize)]
struct Document<'a> {
    files: usize,
    diagnostics: Vec<Entry<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    programs: Vec<Outcome<'a>>,
}

#[derive(Serialize)]
struct Entry<'a> {
    #[serde(flatten)]
    place: JsonLocation,
    severity: &'static str,
    code: &'static str,
    message: &'a str,
    labels: Vec<LabelEntry<'a>>,
    help: Option<&'a str>,
    fixes: Vec<FixEntry<'a>>,
}

#[derive(Serialize)]
struct JsonLocation {
    file: Utf8PathBuf,
    line: u32,
    column: u32,
    end_line: u32,
    end_column: u32,
}

#[derive(Serialize)]
struct LabelEntry<'a> {
    #[serde(flatten)]
    place: JsonLocation,
    message: &'a str,
}

#[derive(Serialize)]
struct FixEntry<'a> {
    title: &'a str,
    edits: Vec<EditEntry<'a>>,
}

#[derive(Serialize)]
struct EditEntry<'a> {
    #[serde(flatten)]
    place: JsonLocation,
    text: &'a str,
}

impl JsonLocation {
    fn new(location: &Location, paths: &Paths) -> Self {
        let (file, start, end) = (paths.show(location.path()), location.start(), location.end());
        Self {
            file,
            line: start.line,
            column: start.column,
            end_line: end.line,
            end_column: end.column,
        }
    }
}

fn entry<'a>(diagnostic: &'a Diagnostic, paths: &Paths) -> Entry<'a> {
    let labels = diagnostic.labels.iter().map(|label| LabelEntry {
        place: JsonLocation::new(&label.location, paths),
        message: &label.message,
    });
    let fix = |fix: &'a Fix| {
        let edits = fix.edits.iter().map(|edit| EditEntry {
            place: JsonLocation::new(&edit.location, paths),
            text: &edit.text,
        });
        FixEntry { title: &fix.title, edits: edits.collect() }
    };
    Entry {
        place: JsonLocation::new(&diagnostic.location, paths),
        severity: severity_name(diagnostic.severity),
        code: diagnostic.code.name(),
        message: &diagnostic.message,
        labels: labels.collect(),
        help: diagnostic.help.as_deref(),
        fixes: diagnostic.fixes.iter().map(fix).collect(),
    }
}

pub(super) fn write(out: &mut impl Write, findings: &Findings, paths: &Paths) -> io::Result<()> {
    let diagnostics = findings.diagnostics.iter().map(|found| entry(found, paths)).collect();
    let programs = findings.submissions.values().map(Submission::outcome).collect();
    write_line(out, &Document { files: findings.totals.files, diagnostics, programs })
}

/// Writes a value as one line of JSON that holds no character a terminal would obey.
pub(crate) fn write_line(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    value.serialize(&mut serde_json::Serializer::with_formatter(&mut *out, TerminalSafe))?;
    writeln!(out)
}

/// serde_json escapes only the controls below a space.
struct TerminalSafe;

impl serde_json::ser::Formatter for TerminalSafe {
    fn write_string_fragment<W: Write + ?Sized>(
        &mut self,
        out: &mut W,
        text: &str,
    ) -> io::Result<()> {
        let mut written = 0;
        for (at, character) in text.char_indices().filter(|it| super::stand_in(it.1) != it.1) {
            write!(out, "{}\\u{:04x}", &text[written..at], u32::from(character))?;
            written = at + character.len_utf8();
        }
        out.write_all(&text.as_bytes()[written..])
    }
}
