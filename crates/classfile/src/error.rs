//! Why an input cannot be read.

use std::{fmt, io};

use camino::{Utf8Path, Utf8PathBuf};

use crate::Release;

/// A jar, folder, JDK or class file that cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Error {
    /// The file or folder at fault.
    pub path: Utf8PathBuf,
    /// The entry at fault, if `path` is a jar or a JDK's image and the rest of it may be sound.
    pub entry: Option<String>,
    /// What is wrong.
    pub kind: ErrorKind,
}

/// What is wrong with an input.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ErrorKind {
    /// It does not exist.
    Missing,
    /// The operating system would not read it, for this reason.
    Io(String),
    /// It is a folder, a pipe or a device, where a file is expected.
    NotAFile,
    /// The folder given as a JDK holds no platform classes.
    NotAJdk,
    /// It breaks the rules of its format, in this way.
    Corrupt(&'static str),
    /// It is no longer what it was when it was opened.
    Changed,
    /// It is a class file of this major version, which is from a later Java.
    TooNew(u16),
    /// It is a class file that depends on the preview features of its release, which are off.
    Preview,
    /// It uses this part of its format, which slc does not read.
    Unsupported(&'static str),
    /// It has more of something than any real input does.
    Limit {
        /// What it has too much of.
        what: &'static str,
        /// The most that is allowed.
        limit: usize,
    },
}

impl ErrorKind {
    /// The error of the whole file or folder at `path`.
    pub(crate) fn at(self, path: &Utf8Path) -> Error {
        Error { path: path.to_owned(), entry: None, kind: self }
    }

    /// The error of one entry of the archive at `path`.
    pub(crate) fn in_entry(self, path: &Utf8Path, entry: String) -> Error {
        let entry = (!matches!(self, Self::Changed | Self::Missing)).then_some(entry);
        Error { entry, ..self.at(path) }
    }
}

impl From<io::Error> for ErrorKind {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::NotFound => Self::Missing,
            io::ErrorKind::UnexpectedEof => crate::cursor::TRUNCATED,
            _ => Self::Io(error.to_string()),
        }
    }
}

impl fmt::Display for ErrorKind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Missing => write!(formatter, "it does not exist"),
            Self::Io(reason) => write!(formatter, "{reason}"),
            Self::NotAFile => write!(formatter, "it is not a regular file"),
            Self::NotAJdk => {
                write!(formatter, "it is not a JDK: it has no `lib/modules` or `rt.jar`")
            }
            Self::Corrupt(reason) => write!(formatter, "it is corrupt: {reason}"),
            Self::Changed => write!(formatter, "it changed while slc was reading it"),
            Self::TooNew(major) => write!(
                formatter,
                "it was compiled for Java {}, and slc knows Java {}",
                major.saturating_sub(Release::LATEST.major_version())
                    + u16::from(Release::LATEST.number()),
                Release::LATEST
            ),
            Self::Preview => write!(
                formatter,
                "it was compiled with preview features, and needs `--enable-preview`"
            ),
            Self::Unsupported(what) => write!(formatter, "it uses {what}, which slc does not read"),
            Self::Limit { what, limit } => write!(formatter, "it has more than {limit} {what}"),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { path, entry, kind } = self;
        match entry {
            Some(entry) => write!(formatter, "cannot read `{entry}` in `{path}`: {kind}"),
            None => write!(formatter, "cannot read `{path}`: {kind}"),
        }
    }
}

impl std::error::Error for ErrorKind {}

impl std::error::Error for Error {}

/// The result of reading bytes whose file the caller knows.
pub(crate) type Result<T, E = ErrorKind> = std::result::Result<T, E>;
