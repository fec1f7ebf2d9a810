//! Patterns (JLS 14.30).

use la_arena::Idx;

use super::{LocalId, Span, TypeRefId};

/// A pattern of a [`Body`](super::Body).
pub type PatternId = Idx<Pattern>;

/// A pattern and its tokens.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern {
    /// What it is.
    pub kind: PatternKind,
    /// Where it is.
    pub span: Span,
}

/// The forms of pattern.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PatternKind {
    /// Broken.
    Missing,
    /// `_`.
    Any,
    /// `T x`, `var x` or `T _`.
    Type(LocalId),
    /// `R(p, q)`.
    #[allow(missing_docs)]
    Record { ty: TypeRefId, components: Box<[PatternId]> },
}
