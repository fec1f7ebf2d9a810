//! Tests of the `slc` command, through the real binary.

mod check;
mod lsp;
mod show;
