//! Tables and indented trees that are safe for a terminal, and the text of their cells.

use std::io::{self, Write};

use crate::output::printable;

/// A longer cell pushes its own row to the right, and no other.
const MAX_COLUMN_WIDTH: usize = 40;
/// Deeper lines give their depth as a number, so that output stays in line with input.
const MAX_INDENTED_DEPTH: usize = 60;

/// Writes rows under a heading, in aligned columns.
pub(super) fn write_table<const COLUMNS: usize>(
    out: &mut impl Write,
    heading: [&str; COLUMNS],
    rows: impl Iterator<Item = [String; COLUMNS]>,
) -> io::Result<()> {
    let rows: Vec<_> = std::iter::once(heading.map(str::to_owned)).chain(rows).collect();
    let widths: [usize; COLUMNS] = std::array::from_fn(|column| {
        let widths = rows.iter().map(|row| row[column].chars().count());
        widths.filter(|&width| width <= MAX_COLUMN_WIDTH).max().unwrap_or_default()
    });
    rows.iter().try_for_each(|row| {
        let cells = row.iter().zip(widths).map(|(cell, width)| format!("{cell:width$}  "));
        writeln!(out, "{}", printable(cells.collect::<String>().trim_end()))
    })
}

/// Writes one line of a tree.
pub(super) fn write_indented(out: &mut impl Write, depth: usize, text: &str) -> io::Result<()> {
    write!(out, "{:1$}", "", 2 * depth.min(MAX_INDENTED_DEPTH))?;
    if depth > MAX_INDENTED_DEPTH {
        write!(out, "[{depth}] ")?;
    }
    writeln!(out, "{}", printable(text))
}

/// The cell for a value that may be absent.
pub(super) fn cell(value: Option<impl ToString>) -> String {
    value.map_or_else(|| "-".to_owned(), |value| value.to_string())
}

/// The words that are not empty, with a space between them.
pub(super) fn spaced(words: &[&str]) -> String {
    words.iter().filter(|word| !word.is_empty()).copied().collect::<Vec<_>>().join(" ")
}

/// A size, such as `1 slot` or `2 slots`. Unlike a count of findings, zero is a figure too.
pub(super) fn quantity(count: u32, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The name that JSON has for a variant without fields.
pub(super) fn json_name(variant: impl serde::Serialize) -> String {
    cell(serde_json::to_value(variant).ok().as_ref().and_then(serde_json::Value::as_str))
}

/// Such as `3:14`.
pub(super) fn line_and_column(position: slc_ide::Position) -> String {
    format!("{}:{}", position.line, position.column)
}
