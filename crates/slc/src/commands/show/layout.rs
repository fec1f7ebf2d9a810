//! Tables and indented trees, safe for a terminal.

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

/// A number of things, such as `1 slot` or `2 slots`.
pub(super) fn counted(count: u32, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The word that JSON has for a variant without fields.
pub(super) fn word(variant: impl serde::Serialize) -> String {
    cell(serde_json::to_value(variant).ok().as_ref().and_then(serde_json::Value::as_str))
}

/// `line:column`.
pub(super) fn at(position: slc_ide::Position) -> String {
    format!("{}:{}", position.line, position.column)
}
