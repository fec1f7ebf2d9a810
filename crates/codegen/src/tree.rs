//! Code with every name resolved, every type erased and every conversion written out.
//!
//! `build` makes it from a typed body, broken or not. `desugar` then rewrites the forms that are
//! marked *sugar* here, so that `emit` sees none of them.

pub(crate) mod build;
mod expression;
mod make;
mod statement;
mod symbols;
mod visit;

pub(crate) use expression::*;
pub(crate) use statement::*;
pub(crate) use symbols::*;
pub(crate) use visit::Child;

/// A token, counted from the start of the file. Generated code may have none.
pub(crate) type Position = Option<slc_defs::hir::TokenIndex>;
