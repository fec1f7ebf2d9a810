//! Code with every name resolved, every type erased and every conversion written out.
//!
//! `build` makes it from a typed body, broken or not. `desugar` then rewrites the forms that are
//! marked *sugar* here, so that `emit` sees none of them. [`Trees`](crate::Trees) gives it as it
//! is built.

#![allow(missing_docs, reason = "most parts are named as in the JLS")]

pub(crate) mod build;
mod expression;
mod make;
mod statement;
mod symbols;
mod visit;

pub use expression::*;
pub use statement::*;
pub use symbols::*;
pub(crate) use visit::Child;

/// A token, counted from the start of the file. Generated code may have none.
pub type Position = Option<slc_defs::hir::TokenIndex>;
