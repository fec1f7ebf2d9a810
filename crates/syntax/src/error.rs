//! What the lexer and the parser report.

use rowan::{TextRange, TextSize};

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
    /// Ways to fix it, best first.
    pub fixes: Vec<Replacement>,
    /// The tokens around it that may not have been read as they were meant. Nothing more should be
    /// said of them.
    pub misread: Option<TextRange>,
}

/// An edit that fixes an error.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Replacement {
    /// The bytes to replace.
    pub range: TextRange,
    /// What to put there, with `\n` for any line break. To remove tokens is to remove the space that
    /// they leave too.
    pub text: String,
    /// How far it can be trusted.
    pub confidence: Confidence,
}

/// How far a [`Replacement`] can be trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Confidence {
    /// It is right only for some types, so it must be checked before it is offered.
    Tentative,
    /// It is what most authors mean.
    Likely,
    /// The author can have meant nothing else, so it may be applied unasked.
    Certain,
}

impl Replacement {
    pub(crate) fn new(range: TextRange, text: impl Into<String>) -> Self {
        Self { range, text: text.into(), confidence: Confidence::Likely }
    }

    pub(crate) fn insert(at: TextSize, text: impl Into<String>) -> Self {
        Self::new(TextRange::empty(at), text)
    }

    pub(crate) fn remove(range: TextRange) -> Self {
        Self::new(range, "")
    }

    pub(crate) fn certain(self) -> Self {
        Self { confidence: Confidence::Certain, ..self }
    }

    pub(crate) fn certain_if(self, is_certain: bool) -> Self {
        if is_certain { self.certain() } else { self }
    }

    pub(crate) fn tentative(self) -> Self {
        Self { confidence: Confidence::Tentative, ..self }
    }
}

impl SyntaxError {
    pub(crate) fn new(kind: ErrorKind, range: TextRange, message: impl Into<String>) -> Self {
        Self { kind, range, message: message.into(), help: None, fixes: Vec::new(), misread: None }
    }

    pub(crate) fn syntax(range: TextRange, message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Syntax, range, message)
    }

    pub(crate) fn with_help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    pub(crate) fn with_fix(mut self, fix: Replacement) -> Self {
        self.fixes.push(fix);
        self
    }

    pub(crate) fn with_fixes(mut self, fixes: impl IntoIterator<Item = Replacement>) -> Self {
        self.fixes.extend(fixes);
        self
    }

    /// Offers `text` in place of the error's own range.
    pub(crate) fn replaced_by(self, text: impl Into<String>) -> Self {
        let fix = Replacement::new(self.range, text);
        self.with_fix(fix)
    }
}
