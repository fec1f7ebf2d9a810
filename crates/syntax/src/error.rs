//! What the lexer and the parser report.

use rowan::TextRange;

/// The family that an error belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ErrorKind {
    /// The text does not follow the grammar.
    Syntax,
    /// A literal is malformed or out of range.
    InvalidLiteral,
    /// A feature of a later Java release than the file's.
    NewerFeature,
    /// The file is too large or too deeply nested.
    Limit,
}

/// One error, starting on the line where javac reports it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SyntaxError {
    /// Its family.
    pub kind: ErrorKind,
    /// The bytes at fault. The range is empty where something is missing.
    pub range: TextRange,
    /// What is wrong.
    pub message: String,
    /// What to do about it.
    pub help: Option<String>,
    /// Text that fixes the error when inserted at the start of `range`.
    pub insert: Option<&'static str>,
}

impl SyntaxError {
    pub(crate) fn new(kind: ErrorKind, range: TextRange, message: impl Into<String>) -> Self {
        Self { kind, range, message: message.into(), help: None, insert: None }
    }

    pub(crate) fn syntax(range: TextRange, message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Syntax, range, message)
    }

    pub(crate) fn with_help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }
}
