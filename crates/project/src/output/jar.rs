//! Jars whose bytes depend only on what they hold: the entries are sorted, and have one date.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};
use std::num::NonZeroUsize;

use camino::{Utf8Path, Utf8PathBuf};
use flate2::Compression;
use flate2::write::DeflateEncoder;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use rawzip::time::UtcDateTime;
use rawzip::{CompressionMethod, DataDescriptorOutput, ZipArchiveWriter};

use super::ledger::fingerprint;
use super::{OutputClass, map_parallel, relative_path};

const MANIFEST: &str = "META-INF/MANIFEST.MF";
const ESCAPED_IN_URL: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');
/// The first of February 1980, which the format can hold in every time zone.
const ENTRY_TIME: i64 = 318_211_200;
/// The most bytes in a line of a manifest, without its end.
const LINE_BYTES: usize = 70;

/// What a jar holds.
#[derive(Clone, Debug, Default)]
pub struct Jar<'a> {
    /// Its classes. Those of one name must be equal.
    pub classes: &'a [OutputClass<'a>],
    /// Its other files, by name. A class or the manifest takes the place of one with its name.
    pub resources: BTreeMap<String, Vec<u8>>,
    /// The dotted name of the class that `java -jar` starts.
    pub main_class: Option<&'a str>,
    /// The absolute paths of the jars and folders that the classes need.
    pub class_path: &'a [Utf8PathBuf],
    /// How many threads compress. The default is one for each core.
    pub threads: Option<NonZeroUsize>,
}

impl Jar<'_> {
    /// The jar's bytes, for a file in `folder`.
    pub fn to_bytes(&self, folder: &Utf8Path) -> io::Result<Vec<u8>> {
        let manifest = self.manifest(folder);
        let resources = self.resources.iter().filter(|it| !it.0.eq_ignore_ascii_case(MANIFEST));
        let resources = resources.map(|(name, bytes)| (name.clone(), &**bytes));
        let classes = self.classes.iter().map(|it| (it.file_name(), it.bytes));
        let mut files = Vec::from_iter(BTreeMap::from_iter(resources.chain(classes)));
        // A reader that streams a jar looks for the manifest only at its start.
        files.insert(0, (MANIFEST.to_owned(), manifest.as_bytes()));
        let deflated = map_parallel(&files, self.threads, |(_, bytes)| {
            let mut encoder = DeflateEncoder::new(Vec::new(), Compression::fast());
            encoder.write_all(bytes).and_then(|()| encoder.finish())
        });

        let date = UtcDateTime::from_unix(ENTRY_TIME);
        let (mut archive, mut folders) = (ZipArchiveWriter::new(Vec::new()), BTreeSet::new());
        for ((name, bytes), deflated) in files.iter().zip(deflated) {
            // A class loader finds a package as a resource by its folder's entry.
            for folder in name.match_indices('/').map(|(end, _)| &name[..=end]) {
                if folders.insert(folder) {
                    archive
                        .new_dir(folder)
                        .last_modified(date)
                        .create()
                        .map_err(io::Error::other)?;
                }
            }
            let file = archive.new_file(name).compression_method(CompressionMethod::DEFLATE);
            let (mut entry, _) = file.last_modified(date).start().map_err(io::Error::other)?;
            entry.write_all(&deflated?)?;
            let (length, sum) = fingerprint(bytes);
            entry
                .finish(DataDescriptorOutput::new(sum, length as u64))
                .map_err(io::Error::other)?;
        }
        archive.finish().map_err(io::Error::other)
    }

    fn manifest(&self, folder: &Utf8Path) -> String {
        let url = |path: &Utf8PathBuf| {
            let way = relative_path(folder, path);
            let way = utf8_percent_encode(if way.is_empty() { "." } else { &way }, ESCAPED_IN_URL);
            format!("{way}{}", if path.is_dir() { "/" } else { "" })
        };
        let urls = Vec::from_iter(self.class_path.iter().map(url)).join(" ");
        let mut lines = vec!["Manifest-Version: 1.0".to_owned()];
        lines.extend(self.main_class.map(|name| format!("Main-Class: {name}")));
        lines.extend((!urls.is_empty()).then(|| format!("Class-Path: {urls}")));
        lines.iter().map(|line| folded(line)).collect::<String>() + "\r\n"
    }
}

/// A line of a manifest, continued after a space wherever it is too long.
fn folded(mut line: &str) -> String {
    let mut text = String::new();
    while line.len() > LINE_BYTES {
        let (first, rest) = line.split_at(line.floor_char_boundary(LINE_BYTES));
        text += first;
        text += "\r\n ";
        line = rest;
    }
    text + line + "\r\n"
}
