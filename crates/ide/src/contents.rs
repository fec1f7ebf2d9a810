//! A file's text, or why it has none.

use std::io;
use std::sync::Arc;

use camino::Utf8Path;
use slc_defs::Code;
use slc_project::{FileLoader, decode, is_absence};
use slc_syntax::{MAX_FILE_BYTES, TextRange, TextSize};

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
}

impl Contents {
    pub(crate) fn new(text: Arc<str>) -> Self {
        if text.len() > MAX_FILE_BYTES { Self::too_large() } else { Self { text, problem: None } }
    }

    /// The contents of the file at `path`, if there is one.
    pub(crate) fn read(loader: &dyn FileLoader, path: &Utf8Path) -> Option<Self> {
        let result = loader.read(path);
        (!result.as_ref().is_err_and(is_absence)).then(|| Self::decoded(result))
    }

    fn decoded(result: io::Result<Vec<u8>>) -> Self {
        let bytes = match result {
            Ok(bytes) => bytes,
            Err(error) if error.kind() == io::ErrorKind::FileTooLarge => return Self::too_large(),
            Err(error) if error.kind() == io::ErrorKind::IsADirectory => {
                let message = "this is a folder with the name of a source file".to_owned();
                return Self::failed(Code::UnreadableFile, message, true);
            }
            Err(error) => return Self::unreadable(&error.to_string()),
        };
        let (text, malformed) = decode(&bytes);
        let mut contents = Self::new(text.into());
        if let (Some(encoding), None) = (malformed, &contents.problem) {
            let replacement = char::REPLACEMENT_CHARACTER;
            let start = contents.text.find(replacement).unwrap_or_default();
            contents.problem = Some(Problem {
                code: Code::InvalidEncoding,
                message: format!("this file has bytes that are not valid {encoding}"),
                range: TextRange::at(TextSize::new(start as u32), TextSize::of(replacement)),
                is_folder: false,
            });
        }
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
        let problem = Problem { code, message, range: TextRange::default(), is_folder };
        Self { text: Arc::default(), problem: Some(problem) }
    }
}
