//! A file's text at one moment, and positions in it.

use std::fmt;
use std::sync::Arc;

use camino::{Utf8Path, Utf8PathBuf};
use slc_syntax::{TextRange, TextSize};

/// The unit that columns count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    /// Bytes.
    Utf8,
    /// UTF-16 code units.
    Utf16,
    /// Characters.
    Utf32,
}

/// A line and a column, both counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
pub struct Position {
    /// The line. LF, CRLF and a lone CR each end one.
    pub line: u32,
    /// The column, in characters unless an [`Encoding`] says otherwise.
    pub column: u32,
}

/// A file's path and text, indexed by line. It is cheap to clone.
#[derive(Clone)]
pub struct Source(Arc<Indexed>);

struct Indexed {
    path: Utf8PathBuf,
    is_library: bool,
    text: Arc<str>,
    line_starts: Vec<u32>,
    /// The bytes that continue a character, so that a column is found without reading its line.
    continuations: Vec<u32>,
    /// The characters that take two UTF-16 units.
    surrogate_pairs: Vec<u32>,
}

impl Source {
    /// Indexes a text.
    pub fn new(path: impl Into<Utf8PathBuf>, text: impl Into<Arc<str>>) -> Self {
        Self::index(path.into(), text.into(), false)
    }

    pub(crate) fn index(path: Utf8PathBuf, text: Arc<str>, is_library: bool) -> Self {
        let bytes = text.as_bytes();
        let line_starts = slc_syntax::line_starts(&text);
        let (mut continuations, mut surrogate_pairs) = (Vec::new(), Vec::new());
        if !text.is_ascii() {
            for (at, byte) in (0..).zip(bytes) {
                match byte {
                    0x80..0xC0 => continuations.push(at),
                    0xF0.. => surrogate_pairs.push(at),
                    _ => {}
                }
            }
        }
        Self(Arc::new(Indexed {
            path,
            is_library,
            text,
            line_starts,
            continuations,
            surrogate_pairs,
        }))
    }

    /// The file's path. That of a library class is relative: such as `java/lang/String.sl` for its
    /// outline, and under `library-sources` for its source.
    pub fn path(&self) -> &Utf8Path {
        &self.0.path
    }

    /// Whether it is the source or the printed outline of a library class, which exists on no disk.
    pub fn is_library(&self) -> bool {
        self.0.is_library
    }

    /// The text.
    pub fn text(&self) -> &str {
        &self.0.text
    }

    /// The text, to share without a copy.
    pub fn shared_text(&self) -> Arc<str> {
        self.0.text.clone()
    }

    /// How many lines it has, counting the one after a final line break.
    pub fn line_count(&self) -> u32 {
        self.0.line_starts.len() as u32
    }

    /// The bytes of a line without its break. Past the last line, this is the end of the text.
    pub fn line_range(&self, line: u32) -> TextRange {
        let end_of_text = self.0.text.len() as u32;
        let start_of = |index: u32| *self.0.line_starts.get(index as usize).unwrap_or(&end_of_text);
        let index = line.saturating_sub(1);
        let whole = TextRange::new(start_of(index).into(), start_of(index + 1).into());
        TextRange::at(
            whole.start(),
            TextSize::of(self.text()[whole].trim_end_matches(['\r', '\n'])),
        )
    }

    /// The position of a byte offset, clamped to the text.
    pub fn position(&self, offset: TextSize, encoding: Encoding) -> Position {
        let end = self.text().floor_char_boundary(offset.into()) as u32;
        let line = self.0.line_starts.partition_point(|&start| start <= end);
        let start = self.0.line_starts[line - 1];
        let count = |offsets: &[u32]| {
            let before = |limit| offsets.partition_point(|&at| at < limit) as u32;
            before(end) - before(start)
        };
        let characters = end - start - count(&self.0.continuations);
        let units = match encoding {
            Encoding::Utf8 => end - start,
            Encoding::Utf16 => characters + count(&self.0.surrogate_pairs),
            Encoding::Utf32 => characters,
        };
        Position { line: line as u32, column: units + 1 }
    }

    /// The byte offset of a position. A column past the end of its line means that end, and one
    /// inside a character means the character's start.
    pub fn offset(&self, position: Position, encoding: Encoding) -> TextSize {
        let line = self.line_range(position.line);
        let mut units_left = position.column.saturating_sub(1) as usize;
        for (at, character) in self.text()[line].char_indices() {
            let width = match encoding {
                Encoding::Utf8 => character.len_utf8(),
                Encoding::Utf16 => character.len_utf16(),
                Encoding::Utf32 => 1,
            };
            if units_left < width {
                return line.start() + TextSize::new(at as u32);
            }
            units_left -= width;
        }
        line.end()
    }

    /// A range of this text, clamped to it.
    pub fn location(&self, range: TextRange) -> Location {
        let clamp = |at: TextSize| TextSize::new(self.text().floor_char_boundary(at.into()) as u32);
        let range = TextRange::new(clamp(range.start()), clamp(range.end()));
        Location { source: self.clone(), range }
    }
}

impl fmt::Debug for Source {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.path().fmt(formatter)
    }
}

/// A range in a file. Two are equal when their paths, bytes, lines and columns are.
#[derive(Clone)]
pub struct Location {
    /// The file, as it was when the range was found.
    pub source: Source,
    /// The bytes.
    pub range: TextRange,
}

impl Location {
    /// The file's path.
    pub fn path(&self) -> &Utf8Path {
        self.source.path()
    }

    /// The text in the range.
    pub fn text(&self) -> &str {
        &self.source.text()[self.range]
    }

    /// Whether it has a line in common with another range of its file.
    pub(crate) fn shares_line_with(&self, range: TextRange) -> bool {
        let other = self.source.location(range);
        self.start().line <= other.end().line && other.start().line <= self.end().line
    }

    /// Where it starts, with the column in characters.
    pub fn start(&self) -> Position {
        self.source.position(self.range.start(), Encoding::Utf32)
    }

    /// The position just after it, with the column in characters.
    pub fn end(&self) -> Position {
        self.source.position(self.range.end(), Encoding::Utf32)
    }
}

impl PartialEq for Location {
    fn eq(&self, other: &Self) -> bool {
        (self.range, self.path().as_str()) == (other.range, other.path().as_str())
            && (self.start(), self.end()) == (other.start(), other.end())
    }
}

impl Eq for Location {}

impl fmt::Debug for Location {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Position { line, column } = self.start();
        write!(formatter, "{}:{line}:{column} ({:?})", self.path(), self.range)
    }
}
