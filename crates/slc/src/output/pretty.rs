//! `--format pretty`: each diagnostic with its source, drawn by miette.
//!
//! miette scans all the text it is given and cannot place a label far along a line, so it gets
//! only a small window of each file.

use std::io::{self, Write};
use std::{panic, thread};

use miette::{
    GraphicalReportHandler, GraphicalTheme, LabeledSpan, MietteDiagnostic, MietteError,
    MietteSpanContents, SourceCode, SourceSpan, SpanContents,
};
use slc_ide::{Diagnostic, Location, Position, Severity};

use super::{printable, severity_name, stand_in};
use crate::paths::Paths;

/// How many diagnostics a thread draws at a time.
const RUN_LENGTH: usize = 512;
/// The most lines that one window's labels may span.
const MAX_LINES: u32 = 8;
/// The most bytes shown of a line.
const MAX_LINE_BYTES: usize = 200;
/// How much of a long line is shown before the label.
const LEAD_BYTES: usize = 60;

pub(super) fn write(
    out: &mut impl Write,
    diagnostics: &[Diagnostic],
    paths: &Paths,
    has_color: bool,
) -> io::Result<()> {
    let is_short = diagnostics.len() <= RUN_LENGTH;
    let threads = if is_short { 1 } else { thread::available_parallelism().map_or(1, usize::from) };
    for round in diagnostics.chunks(threads * RUN_LENGTH) {
        let draw = |run| draw(run, paths, has_color);
        thread::scope(|scope| {
            let mut runs = round.chunks(RUN_LENGTH);
            let first = runs.next().unwrap_or_default();
            let start =
                |run| thread::Builder::new().spawn_scoped(scope, move || draw(run)).or(Err(run));
            let others = Vec::from_iter(runs.map(start));
            out.write_all(draw(first)?.as_bytes())?;
            others.into_iter().try_for_each(|other| {
                let joined =
                    other.map(|it| it.join().unwrap_or_else(|it| panic::resume_unwind(it)));
                out.write_all(joined.unwrap_or_else(draw)?.as_bytes())
            })
        })?;
    }
    Ok(())
}

fn draw(diagnostics: &[Diagnostic], paths: &Paths, has_color: bool) -> io::Result<String> {
    let mut text = String::new();
    let theme =
        if has_color { GraphicalTheme::unicode() } else { GraphicalTheme::unicode_nocolor() };
    let handler =
        GraphicalReportHandler::new_themed(theme).with_wrap_lines(false).with_links(false);
    for diagnostic in diagnostics {
        let place = &diagnostic.location;
        let (near, far): (Vec<_>, Vec<_>) =
            diagnostic.labels.iter().partition(|label| is_near(place, &label.location));
        let heading = format!(
            "{}[{}]: {}",
            severity_name(diagnostic.severity),
            diagnostic.code.name(),
            diagnostic.message
        );
        let near: Vec<_> =
            near.iter().map(|label| (&label.location, label.message.as_str())).collect();
        let mut parts = vec![(describe(&heading, diagnostic.severity), place, near)];
        for label in far {
            parts.push((describe(&label.message, Severity::Hint), &label.location, Vec::new()));
        }
        if let Some((last, ..)) = parts.last_mut() {
            let lines = |help: &String| help.lines().map(printable).collect::<Vec<_>>().join("\n");
            last.help = diagnostic.help.as_ref().map(lines);
        }
        for (part, place, labels) in parts {
            let report = with_window(part, place, &labels, paths);
            handler.render_report(&mut text, &*report).map_err(io::Error::other)?;
        }
        text.push('\n');
    }
    Ok(text)
}

fn describe(message: &str, severity: Severity) -> MietteDiagnostic {
    MietteDiagnostic::new(printable(message)).with_severity(match severity {
        Severity::Error => miette::Severity::Error,
        Severity::Warning => miette::Severity::Warning,
        Severity::Hint => miette::Severity::Advice,
    })
}

/// Whether `other` fits in the window around `main`.
fn is_near(main: &Location, other: &Location) -> bool {
    let is_short = |place: &Location| {
        usize::from(place.source.line_range(place.start().line).len()) <= MAX_LINE_BYTES
    };
    main.path() == other.path()
        && main.start().line.abs_diff(other.start().line) <= MAX_LINES
        && is_short(main)
        && is_short(other)
}

fn with_window(
    part: MietteDiagnostic,
    main: &Location,
    others: &[(&Location, &str)],
    paths: &Paths,
) -> miette::Report {
    let name = printable(paths.show(main.path()).as_str()).into_owned();
    if main.source.text().is_empty() {
        let message = format!("{}\n{name}", part.message);
        return miette::Report::new(MietteDiagnostic { message, ..part });
    }
    let places: Vec<_> = std::iter::once(main).chain(others.iter().map(|other| other.0)).collect();
    let (window, spans) = Window::new(name, &places);
    let messages = others.iter().map(|(_, message)| Some(printable(message).into_owned()));
    let mut labels = vec![LabeledSpan::new_primary_with_span(None, spans[0])];
    labels.extend(
        messages.zip(&spans[1..]).map(|(text, span)| LabeledSpan::new_with_span(text, *span)),
    );
    miette::Report::new(part.with_labels(labels)).with_source_code(window)
}

/// A few lines of a file, clipped and made safe to print.
struct Window {
    name: String,
    text: String,
    first_line: u32,
    /// The position that the heading gives.
    heading: Position,
}

impl Window {
    /// The window around `places`, of which the first is the main one, and their spans in it.
    /// A place that runs over several lines is marked on its first.
    fn new(name: String, places: &[&Location]) -> (Self, Vec<SourceSpan>) {
        let (main, source) = (places[0], &places[0].source);
        let lines: Vec<_> = places.iter().map(|place| place.start().line).collect();
        let first_line = lines.iter().min().map_or(1, |line| line - 1).max(1);
        let last_line = lines.iter().max().map_or(1, |line| line + 1).min(source.line_count());
        let mut text = String::new();
        let mut spans = vec![SourceSpan::from(0..0); places.len()];
        for line in first_line..=last_line {
            let range = source.line_range(line);
            let (whole, base) = (&source.text()[range], usize::from(range.start()));
            let mut start = 0;
            if line == lines[0] && whole.len() > MAX_LINE_BYTES {
                let focus = usize::from(main.range.start()) - base;
                start = whole.floor_char_boundary(focus.saturating_sub(LEAD_BYTES));
            }
            let shown = &whole[start..whole.floor_char_boundary(start + MAX_LINE_BYTES)];
            text += if start > 0 { "…" } else { "" };
            for (span, place) in spans.iter_mut().zip(places) {
                if place.start().line == line {
                    let offset = |at: usize| {
                        let before = &shown[..at.saturating_sub(base + start).min(shown.len())];
                        text.len() + visible(before).map(char::len_utf8).sum::<usize>()
                    };
                    *span = (offset(place.range.start().into())..offset(place.range.end().into()))
                        .into();
                }
            }
            text.extend(visible(shown));
            text += if start + shown.len() < whole.len() { "…" } else { "" };
            if line < source.line_count() || !whole.is_empty() || lines.contains(&line) {
                text.push('\n');
            }
        }
        (Self { name, text, first_line, heading: main.start() }, spans)
    }
}

fn visible(text: &str) -> impl Iterator<Item = char> {
    text.chars().map(|character| if character == '\t' { character } else { stand_in(character) })
}

impl SourceCode for Window {
    /// Every span gets the whole window, so that all labels are drawn together. miette asks for
    /// no context only to find the position for the heading.
    fn read_span<'a>(
        &'a self,
        _: &SourceSpan,
        lines_before: usize,
        _: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let start = if lines_before == 0 {
            self.heading
        } else {
            Position { line: self.first_line, column: 1 }
        };
        Ok(Box::new(MietteSpanContents::new_named(
            self.name.clone(),
            self.text.as_bytes(),
            (0..self.text.len()).into(),
            start.line as usize - 1,
            start.column as usize - 1,
            self.text.lines().count(),
        )))
    }
}
