//! javac as the judge of what a program means.

mod javac;

use std::io::Write;

use anyhow::{Context, Result};
use camino::Utf8PathBuf;

use javac::{Ask, Javac, Program};

/// The arguments of `cargo xtask javac`.
#[derive(clap::Args)]
pub(crate) struct Question {
    /// What to ask
    ask: Ask,
    /// The program's files, which javac reads as Java whatever their extension
    #[arg(required = true)]
    files: Vec<Utf8PathBuf>,
}

impl Question {
    /// Prints javac's answer as JSON.
    pub(crate) fn print_answer(&self) -> Result<()> {
        let mut program = Program::default();
        for path in &self.files {
            let text =
                std::fs::read_to_string(path).with_context(|| format!("cannot read {path}"))?;
            program.files.insert(path.with_extension("java").into_string(), text);
        }
        let answer = Javac::start()?.ask(self.ask, &program)?;
        Ok(writeln!(std::io::stdout(), "{}", serde_json::to_string_pretty(&answer)?)?)
    }
}
