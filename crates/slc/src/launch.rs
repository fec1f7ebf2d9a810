//! Hands the process over to another program.

use std::process::Command;

use anyhow::anyhow;

/// Becomes `command`, whose streams, signals and exit status are then the process's own. It returns
/// only if the command cannot be started.
pub(crate) fn become_command(command: &mut Command) -> anyhow::Error {
    anyhow!(replace_process(command))
        .context(format!("cannot start {}", command.get_program().display()))
}

#[cfg(unix)]
fn replace_process(command: &mut Command) -> std::io::Error {
    std::os::unix::process::CommandExt::exec(command)
}

/// Other systems cannot replace a process, so this one waits and ends as the command did.
#[cfg(not(unix))]
fn replace_process(command: &mut Command) -> std::io::Error {
    match command.status() {
        Ok(status) => std::process::exit(status.code().unwrap_or(1)),
        Err(error) => error,
    }
}
