//! One module for each subcommand.

pub(crate) mod check;
pub(crate) mod completions;
mod watch;
