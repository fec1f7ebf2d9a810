//! The formats with one line for each diagnostic.

use std::io::{self, Write};

use slc_ide::{Diagnostic, Position, Severity};

use super::repository::Repositories;
use super::{printable, severity_name};
use crate::paths::Paths;

pub(super) fn write_short(
    out: &mut impl Write,
    all: &[Diagnostic],
    paths: &Paths,
) -> io::Result<()> {
    for Diagnostic { code, severity, message, location, .. } in all {
        let (path, Position { line, column }) = (paths.show(location.path()), location.start());
        let (severity, code) = (severity_name(*severity), code.name());
        let text = format!("{path}:{line}:{column}: {severity}[{code}]: {message}");
        writeln!(out, "{}", printable(&text))?;
    }
    Ok(())
}

pub(super) fn write_github(
    out: &mut impl Write,
    all: &[Diagnostic],
    paths: &Paths,
) -> io::Result<()> {
    let repositories = Repositories::new(paths);
    for Diagnostic { code, severity, message, location, help, .. } in all {
        let command = if *severity == Severity::Hint { "notice" } else { severity_name(*severity) };
        let file = escape_data(&repositories.show(location.path()));
        let file = file.replace(':', "%3A").replace(',', "%2C");
        let (start, end) = (location.start(), location.end());
        write!(out, "::{command} file={file},line={},endLine={}", start.line, end.line)?;
        // GitHub takes columns only within one line.
        if start.line == end.line {
            write!(out, ",col={},endColumn={}", start.column, end.column)?;
        }
        let help = help.as_ref().map(|help| format!("\nhelp: {help}")).unwrap_or_default();
        writeln!(out, ",title={}::{}", code.name(), escape_data(&format!("{message}{help}")))?;
    }
    Ok(())
}

/// Escapes text as a workflow command's message.
fn escape_data(text: &str) -> String {
    printable(&text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")).into_owned()
}
