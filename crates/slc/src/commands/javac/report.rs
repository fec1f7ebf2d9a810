//! Prints diagnostics in javac's layout, which build tools parse.

use std::fmt::Write;

use slc_ide::{Code, Diagnostic, Severity};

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
    let (errors, warnings): (Vec<&Diagnostic>, Vec<_>) =
        diagnostics.iter().partition(|it| it.severity == Severity::Error);
    let (warnings, hidden): (Vec<_>, Vec<_>) =
        warnings.into_iter().partition(|it| options.lint.shows(it.code));
    if options.lint.denies_warnings && !warnings.is_empty() {
        failures.push("warnings found and -Werror specified".to_owned());
    }
    let mut text = String::new();
    for (all, most) in [(&warnings, options.most_warnings), (&errors, options.most_errors)] {
        all.iter().take(most.unwrap_or(MOST_SHOWN)).for_each(|it| write_one(&mut text, it, paths));
    }
    failures.iter().for_each(|failure| _ = writeln!(text, "error: {}", printable(failure)));
    write_notes(&mut text, &hidden, paths);
    let counts = [(errors.len() + failures.len(), "error"), (warnings.len(), "warning")];
    for (count, noun) in counts.into_iter().filter(|(count, _)| *count > 0) {
        _ = writeln!(text, "{}", counted(count, noun));
    }
    if !text.is_empty() {
        output::note(text.trim_end());
    }
    !errors.is_empty() || !failures.is_empty()
}

/// Sums up the warnings that javac must tell of even when they are off, in javac's own words.
fn write_notes(text: &mut String, hidden: &[&Diagnostic], paths: &Paths) {
    let (api, removal) = ("a deprecated API", "a deprecated API that is marked for removal");
    for (code, [one, several], object) in [
        (Code::Deprecated, ["uses or overrides", "use or override"], api),
        (Code::DeprecatedForRemoval, ["uses or overrides", "use or override"], removal),
        (Code::Unchecked, ["uses", "use"], "unchecked or unsafe operations"),
    ] {
        let mut files = hidden.iter().filter(|it| it.code == code).map(|it| it.location.path());
        let Some((first, key)) = files.next().zip(code.javac_key()) else { continue };
        let subject = match files.all(|other| other == first) {
            true => format!("{} {one}", printable(paths.show(first).as_str())),
            false => format!("Some input files {several}"),
        };
        _ = writeln!(text, "Note: {subject} {object}.");
        _ = writeln!(text, "Note: Recompile with -Xlint:{key} for details.");
    }
}

fn write_one(text: &mut String, diagnostic: &Diagnostic, paths: &Paths) {
    let Diagnostic { code, severity, message, location, help, .. } = diagnostic;
    let (path, start) = (paths.show(location.path()), location.start());
    let key = code.javac_key().map(|key| format!("[{key}] ")).unwrap_or_default();
    let heading = format!("{path}:{}: {}: {key}{message}", start.line, severity_name(*severity));
    let line = &location.source.text()[location.source.line_range(start.line)];
    let line = Vec::from_iter(line.split('\t').map(printable)).join("\t");
    let before = line.chars().take(start.column as usize - 1);
    let margin = String::from_iter(before.map(|letter| if letter == '\t' { letter } else { ' ' }));
    _ = writeln!(text, "{}\n{line}\n{margin}^", printable(&heading));
    help.iter().for_each(|help| _ = writeln!(text, "  help: {}", printable(help)));
}
