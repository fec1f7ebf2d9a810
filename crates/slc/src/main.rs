//! The `slc` command.

mod commands;
mod output;
mod paths;
mod program;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{ColorChoice, Parser, Subcommand};
use slc_ide::{Diagnostic, Severity};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// An incremental checker for SL, Java's class core with a few additions.
#[derive(Parser)]
#[command(name = "slc", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// When to use colour. `auto` respects NO_COLOR
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto")]
    color: ColorChoice,
}

#[derive(Subcommand)]
enum Command {
    /// Check files and folders
    Check(commands::check::Arguments),
    /// Print what the Def and Ref passes find in a file
    Trace(commands::trace::Arguments),
    /// Print one view of a file
    Show(commands::show::Arguments),
    /// Run the language server on stdio
    Lsp(commands::lsp::Arguments),
    /// Explain a diagnostic code, or list them all
    Explain(commands::explain::Arguments),
    /// Print shell completions
    Completions(commands::completions::Arguments),
}

/// How a command ended, from best to worst. Its number is the exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    /// The program has no errors.
    Clean,
    /// The program has errors.
    Errors,
    /// slc could not do the job.
    Failed,
}

impl Status {
    /// The status that some diagnostics call for.
    fn of<'a>(diagnostics: impl IntoIterator<Item = &'a Diagnostic>) -> Self {
        let of_one = |diagnostic: &Diagnostic| match diagnostic.severity {
            _ if diagnostic.is_failure() => Self::Failed,
            Severity::Error => Self::Errors,
            Severity::Warning | Severity::Hint => Self::Clean,
        };
        diagnostics.into_iter().map(of_one).max().unwrap_or(Self::Clean)
    }
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    output::set_color(arguments.color);
    let result = slc_ide::with_large_stack(|| match arguments.command {
        Command::Check(arguments) => commands::check::run(&arguments),
        Command::Trace(arguments) => commands::trace::run(&arguments),
        Command::Show(arguments) => commands::show::run(&arguments),
        Command::Lsp(_) => commands::lsp::run(),
        Command::Explain(arguments) => commands::explain::run(&arguments),
        Command::Completions(arguments) => commands::completions::run(&arguments),
    });
    let status = result.unwrap_or_else(|error| {
        if error.downcast_ref().is_some_and(output::is_closed_pipe) {
            return Status::Clean;
        }
        _ = writeln!(io::stderr(), "{}", output::failure(&error));
        Status::Failed
    });
    ExitCode::from(status as u8)
}
