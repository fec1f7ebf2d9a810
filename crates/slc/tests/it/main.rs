//! Tests of the `slc` command, through the real binary.

mod check;
mod explain;
mod limits;
mod lsp;
mod readme;
mod show;
