//! The Def pass of slc: what each SL file declares.

pub mod hir;
pub mod library;
pub mod lower;
mod name;

pub use name::Name;
