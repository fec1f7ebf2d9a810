//! Diagnostics and their fixes, as an embedder sees them.

use camino::Utf8PathBuf;
use slc_defs::{Code, Severity};

use crate::{FileMove, Location};

/// An error, warning or hint.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    /// Its kind.
    pub code: Code,
    /// Its severity, after the project's rules.
    pub severity: Severity,
    /// What is wrong.
    pub message: String,
    /// Where.
    pub location: Location,
    /// Other places involved, in any file.
    pub labels: Vec<Label>,
    /// What to do about it.
    pub help: Option<String>,
    /// Ways to fix it, best first. These cost a check little to find, and
    /// [`Snapshot::fixable_diagnostics`](crate::Snapshot::fixable_diagnostics) gives the rest too.
    pub fixes: Vec<Fix>,
}

/// Another place that a diagnostic involves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label {
    /// The place.
    pub location: Location,
    /// Its part in the diagnostic.
    pub message: String,
}

/// One way to fix a diagnostic.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fix {
    /// What it does, such as "Import `java.util.Map`".
    pub title: String,
    /// Its edits, which do not overlap.
    pub edits: Vec<TextEdit>,
    /// What it does to the set of files. Only [`Snapshot::fixable_diagnostics`](crate::Snapshot::fixable_diagnostics) gives such a fix.
    pub file_change: Option<FileChange>,
}

/// A new file, or a new path for one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FileChange {
    /// Make a file that does not exist.
    Create {
        /// Its path.
        path: Utf8PathBuf,
        /// Its text.
        text: String,
    },
    /// Move a file.
    Move(FileMove),
}

impl Fix {
    pub(crate) fn new(title: impl Into<String>, edits: Vec<TextEdit>) -> Self {
        Self { title: title.into(), edits, file_change: None }
    }
}

/// A replacement of some text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TextEdit {
    /// The text to replace, which is empty for an insertion.
    pub location: Location,
    /// What to put there.
    pub text: String,
}

impl Diagnostic {
    pub(crate) fn new(code: Code, location: Location, message: String) -> Self {
        let severity = code.severity();
        Self {
            code,
            severity,
            message,
            location,
            labels: Vec::new(),
            help: None,
            fixes: Vec::new(),
        }
    }

    /// Whether it says that slc could not check the file, rather than that the program is wrong.
    pub fn is_failure(&self) -> bool {
        self.severity == Severity::Error
            && matches!(self.code, Code::UnreadableFile | Code::InternalError)
    }
}
