//! `slc completions`.

use std::io::{self, Write};

use clap::CommandFactory;

use crate::Status;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The shell to print them for
    shell: clap_complete::Shell,
}

pub(crate) fn run(arguments: &Arguments) -> anyhow::Result<Status> {
    let mut script = Vec::new();
    clap_complete::generate(arguments.shell, &mut crate::Arguments::command(), "slc", &mut script);
    io::stdout().write_all(&script)?;
    Ok(Status::Clean)
}
