//! Tests of the `slc` command, through the real binary.

mod check;
mod show;
mod lsp;
