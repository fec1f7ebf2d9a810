//! A file's text, or why it has none.

use std::borrow::Cow;
use std::io;
use std::sync::Arc;

use camino::Utf8Path;
use slc_defs::Code;
use slc_project::{Charset, FileLoader, is_absence};
use slc_syntax::{MAX_FILE_BYTES, TextRange, TextSize, TokenKind};

/// A file's text, and what went wrong in getting it.
#[derive(Clone, Default)]
pub(crate) struct Contents {
    pub(crate) text: Arc<str>,
    pub(crate) problem: Option<Problem>,
}

/// A fault in a file that the parser cannot see.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Problem {
    pub(crate) code: Code,
    pub(crate) message: String,
    pub(crate) range: TextRange,
    /// Whether it is a folder with the name of a source file, which loses nothing.
    pub(crate) is_folder: bool,
    /// The offset of each U+FFFD that stands for bytes which did not decode, in order.
    pub(crate) unknown: Arc<[usize]>,
}

impl Contents {
    pub(crate) fn new(text: Arc<str>) -> Self {
        if text.len() > MAX_FILE_BYTES { Self::too_large() } else { Self { text, problem: None } }
    }

    /// The contents of the file at `path`, if there is one.
    pub(crate) fn read(
        loader: &dyn FileLoader,
        path: &Utf8Path,
        encoding: Charset,
    ) -> Option<Self> {
        let result = loader.read(path);
        (!result.as_ref().is_err_and(is_absence)).then(|| Self::decoded(result, encoding))
    }

    fn decoded(result: io::Result<Vec<u8>>, encoding: Charset) -> Self {
        let bytes = match result {
            Ok(bytes) => bytes,
            Err(error) if error.kind() == io::ErrorKind::FileTooLarge => return Self::too_large(),
            Err(error) if error.kind() == io::ErrorKind::IsADirectory => {
                let message = "this is a folder with the name of a source file".to_owned();
                return Self::failed(Code::UnreadableFile, message, true);
            }
            Err(error) => return Self::unreadable(&error.to_string()),
        };
        let (text, malformed) = encoding.decode(&bytes);
        if is_full_of_nul(&text) {
            return Self::failed(
                Code::UnreadableFile,
                "this file is full of NUL bytes; if it is UTF-16, give it a byte order mark or \
                 use `--encoding UTF-16LE` or `UTF-16BE`"
                    .to_owned(),
                false,
            );
        }
        match malformed {
            Some(used) => Self::undecoded(
                text.into(),
                format!("this file has bytes that are not valid {used}"),
                encoding.malformed_offsets(&bytes),
            ),
            None => Self::new(text.into()),
        }
    }

    /// A text in which the U+FFFD at each of the offsets `unknown` stands for bytes that did not decode.
    pub(crate) fn undecoded(text: Arc<str>, message: String, unknown: Vec<usize>) -> Self {
        let mut contents = Self::new(without_false_backslashes(text));
        let start = unknown.first().copied().unwrap_or_default();
        contents.problem.get_or_insert(Problem {
            code: Code::InvalidEncoding,
            message,
            range: TextRange::at((start as u32).into(), TextSize::of(char::REPLACEMENT_CHARACTER)),
            is_folder: false,
            unknown: unknown.into(),
        });
        contents
    }

    pub(crate) fn unreadable(reason: &str) -> Self {
        Self::failed(Code::UnreadableFile, format!("cannot read this path: {reason}"), false)
    }

    fn too_large() -> Self {
        let message = format!("this file is larger than {} MiB", MAX_FILE_BYTES >> 20);
        Self::failed(Code::Limit, message, false)
    }

    fn failed(code: Code, message: String, is_folder: bool) -> Self {
        let (range, unknown) = Default::default();
        let problem = Problem { code, message, range, is_folder, unknown };
        Self { text: Arc::default(), problem: Some(problem) }
    }
}

/// Whether a quarter of a text is NUL. In UTF-16 that is read as bytes, half of all ASCII is.
fn is_full_of_nul(text: &str) -> bool {
    let count = memchr::memchr_iter(0, text.as_bytes()).count();
    count >= 4 && count * 4 >= text.len()
}

/// In Shift_JIS, GBK and Big5 a character's second byte may be that of a backslash, which then
/// follows U+FFFD and may escape a closing quote. On a line that does not lex, each such backslash
/// is taken for the rest of an unknown letter.
fn without_false_backslashes(text: Arc<str>) -> Arc<str> {
    const SUSPECT: &str = "\u{FFFD}\\";
    if !text.contains(SUSPECT) {
        return text;
    }
    let is_garbled = |line: &str| {
        line.contains(SUSPECT) && slc_syntax::lex(line).kinds().contains(&TokenKind::Invalid)
    };
    let lines = text.split_inclusive(['\n', '\r']).map(|line| match is_garbled(line) {
        true => Cow::Owned(line.replace(SUSPECT, "\u{FFFD}_")),
        false => Cow::Borrowed(line),
    });
    lines.collect::<String>().into()
}
