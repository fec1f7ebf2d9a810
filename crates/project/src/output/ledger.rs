//! The record of the class files that slc wrote in a folder.
//!
//! It is one line of JSON for each: `["p/X.class", "../src/p/X.java", length, CRC-32]`. The sum
//! tells slc's own file from one that another tool has since put in its place.

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, Write};

use camino::{Utf8Component, Utf8Path};

/// A class file that slc wrote, or was about to.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Entry {
    /// Its path below the folder.
    pub(super) file: String,
    /// Its source's path from the folder, so that both can be moved together.
    pub(super) source: String,
    pub(super) fingerprint: (usize, u32),
}

pub(super) fn fingerprint(bytes: &[u8]) -> (usize, u32) {
    let mut sum = flate2::Crc::new();
    sum.update(bytes);
    (bytes.len(), sum.sum())
}

/// Whether `file` names a class file, and stays below the folder that it is joined to.
pub(super) fn is_class_below(file: &str) -> bool {
    let is_name = |step| matches!(step, Utf8Component::Normal(_));
    file.ends_with(".class") && Utf8Path::new(file).components().all(is_name)
}

/// A link may lead anywhere, so it is no ledger.
fn is_plain_file(path: &Utf8Path) -> bool {
    path.symlink_metadata().is_ok_and(|it| it.is_file())
}

/// The entries at `path`. A line that cannot be read claims no file, so that file is never removed.
pub(super) fn read(path: &Utf8Path) -> BTreeSet<Entry> {
    let bytes = if is_plain_file(path) { fs::read(path).unwrap_or_default() } else { Vec::new() };
    let entries = bytes.split(|byte| *byte == b'\n').filter_map(|line| {
        let (file, source, length, sum) = serde_json::from_slice(line).ok()?;
        Some(Entry { file, source, fingerprint: (length, sum) })
    });
    entries.filter(|entry| is_class_below(&entry.file)).collect()
}

/// Adds entries to the ledger at `path`, if there is one.
pub(super) fn append(path: &Utf8Path, entries: &[Entry]) -> io::Result<()> {
    if !is_plain_file(path) {
        return Ok(());
    }
    // A kill may have cut the last line short.
    let lines = format!("\n{}", text(entries));
    fs::File::options().append(true).open(path)?.write_all(lines.as_bytes())
}

pub(super) fn text<'a>(entries: impl IntoIterator<Item = &'a Entry>) -> String {
    let line = |Entry { file, source, fingerprint: (length, sum) }: &Entry| {
        format!("{}\n", serde_json::json!([file, source, length, sum]))
    };
    entries.into_iter().map(line).collect()
}
