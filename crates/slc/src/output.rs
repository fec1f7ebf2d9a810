//! Prints diagnostics in each format, and everything else that reaches the terminal.

mod empty_folders;
mod findings;
pub(crate) mod json;
mod lines;
mod pretty;
mod progress;
mod repository;
mod sarif;
mod verdicts;

use std::borrow::Cow;
use std::io::{self, BufWriter, Write};

use anstream::stream::{AsLockedWrite, RawStream};
use anstream::{AutoStream, ColorChoice};
pub(crate) use findings::{Findings, counted};
pub(crate) use progress::Progress;
use slc_ide::{Diagnostic, Severity};
use verdicts::Submission;

use crate::paths::Paths;

/// A way to print diagnostics.
#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Format {
    /// With the source around each one
    #[default]
    Pretty,
    /// One line each
    Short,
    /// One JSON object
    Json,
    /// SARIF 2.1.0
    Sarif,
    /// GitHub Actions annotations
    Github,
}

pub(crate) fn set_color(choice: clap::ColorChoice) {
    match choice {
        clap::ColorChoice::Auto => ColorChoice::Auto,
        clap::ColorChoice::Always => ColorChoice::Always,
        clap::ColorChoice::Never => ColorChoice::Never,
    }
    .write_global();
}

/// Prints diagnostics to stdout.
pub(crate) fn print(findings: &Findings, format: Format, paths: &Paths) -> io::Result<()> {
    let (out, has_color) = &mut buffered(io::stdout().lock());
    match format {
        Format::Pretty => pretty::write(out, &findings.diagnostics, paths, *has_color),
        Format::Short => lines::write_short(out, &findings.diagnostics, paths),
        Format::Github => lines::write_github(out, &findings.diagnostics, paths),
        Format::Json => json::write(out, findings, paths),
        Format::Sarif => sarif::write(out, findings, paths),
    }?;
    out.flush()
}

/// Prints diagnostics to stderr, where a failure to write can be told to no one.
pub(crate) fn print_to_stderr(diagnostics: &[Diagnostic], paths: &Paths) {
    let (mut out, has_color) = buffered(io::stderr().lock());
    _ = pretty::write(&mut out, diagnostics, paths, has_color);
}

/// A writer for `stream`, and whether to use colour there.
fn buffered(stream: impl RawStream + AsLockedWrite + 'static) -> (BufWriter<Box<dyn Write>>, bool) {
    let has_color = AutoStream::choice(&stream) != ColorChoice::Never;
    // The classic Windows console must be told to obey escapes, or have them turned into calls.
    let stream: Box<dyn Write> =
        if has_color { Box::new(AutoStream::always(stream)) } else { Box::new(stream) };
    (BufWriter::new(stream), has_color)
}

/// Prints a line to stderr.
pub(crate) fn note(text: &str) {
    _ = io::stderr().write_all(format!("{text}\n").as_bytes());
}

/// Says on stderr what slc could not do.
pub(crate) fn note_failure(error: &anyhow::Error) {
    let text = format!("error: {error:#}");
    note(&text.lines().map(printable).collect::<Vec<_>>().join("\n"));
}

pub(crate) fn is_closed_pipe(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::BrokenPipe
}

/// `text` with a visible stand-in for each character that a terminal would obey.
pub(crate) fn printable(text: &str) -> Cow<'_, str> {
    match text.chars().all(|character| stand_in(character) == character) {
        true => text.into(),
        false => text.chars().map(stand_in).collect(),
    }
}

fn stand_in(character: char) -> char {
    const CONTROL_PICTURES: u32 = 0x2400;
    match character {
        '\0'..' ' => char::from_u32(CONTROL_PICTURES + u32::from(character)).unwrap_or_default(),
        // The other controls, and the marks that reorder the text around them.
        '\u{7f}'..='\u{9f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => {
            char::REPLACEMENT_CHARACTER
        }
        _ => character,
    }
}

pub(crate) fn severity_name(severity: Severity) -> &'static str {
    match severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Hint => "hint",
    }
}
