//! One module for each subcommand.

pub(crate) mod build;
pub(crate) mod check;
pub(crate) mod completions;
pub(crate) mod explain;
mod fix;
pub(crate) mod javac;
pub(crate) mod lsp;
pub(crate) mod run;
pub(crate) mod show;
pub(crate) mod sync;
pub(crate) mod trace;
mod watch;
