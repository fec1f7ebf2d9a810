//! Tests of the `slc` command, through the real binary.

mod build;
mod check;
mod explain;
mod javac;
mod limits;
mod lsp;
mod programs;
mod readme;
mod run;
mod show;
