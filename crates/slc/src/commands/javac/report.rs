//! Prints diagnostics in javac's layout, which build tools parse.

use std::fmt::Write;

use slc_ide::{Diagnostic, Severity};

use super::options::Options;
use crate::output::{self, counted, printable, severity_name};
use crate::paths::Paths;

/// How many errors javac prints by default, and how many warnings.
const MOST_SHOWN: usize = 100;

/// Prints the diagnostics, and `failures` as errors with no place. Says whether there is an error.
pub(super) fn print(
    diagnostics: &[&Diagnostic],
    mut failures: Vec<String>,
    options: &Options,
    paths: &Paths,
) -> bool {
    let (errors, mut warnings): (Vec<&Diagnostic>, Vec<_>) =
        diagnostics.iter().partition(|it| it.severity == Severity::Error);
    warnings.retain(|_| !options.hides_warnings);
    if options.denies_warnings && !warnings.is_empty() {
        failures.push("warnings found and -Werror specified".to_owned());
    }
    let mut text = String::new();
    for (all, most) in [(&warnings, options.most_warnings), (&errors, options.most_errors)] {
        all.iter().take(most.unwrap_or(MOST_SHOWN)).for_each(|it| write_one(&mut text, it, paths));
    }
    failures.iter().for_each(|failure| _ = writeln!(text, "error: {}", printable(failure)));
    let counts = [(errors.len() + failures.len(), "error"), (warnings.len(), "warning")];
    for (count, noun) in counts.into_iter().filter(|(count, _)| *count > 0) {
        _ = writeln!(text, "{}", counted(count, noun));
    }
    if !text.is_empty() {
        output::note(text.trim_end());
    }
    !errors.is_empty() || !failures.is_empty()
}

fn write_one(text: &mut String, diagnostic: &Diagnostic, paths: &Paths) {
    let Diagnostic { severity, message, location, help, .. } = diagnostic;
    let (path, start) = (paths.show(location.path()), location.start());
    let heading = format!("{path}:{}: {}: {message}", start.line, severity_name(*severity));
    let line = &location.source.text()[location.source.line_range(start.line)];
    let line = Vec::from_iter(line.split('\t').map(printable)).join("\t");
    let before = line.chars().take(start.column as usize - 1);
    let margin = String::from_iter(before.map(|letter| if letter == '\t' { letter } else { ' ' }));
    _ = writeln!(text, "{}\n{line}\n{margin}^", printable(&heading));
    help.iter().for_each(|help| _ = writeln!(text, "  help: {}", printable(help)));
}
