//! The `slc` command.

mod commands;
mod launch;
mod output;
mod paths;
mod program;

use std::ffi::OsString;
use std::panic::{self, AssertUnwindSafe};
use std::process::ExitCode;

use anyhow::{Context, bail};
use clap::{ColorChoice, Parser, Subcommand};
use slc_ide::{Diagnostic, Severity};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// An incremental checker and compiler for Java 25, and for SL, which adds five things to it.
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
    /// Check, and write class files
    Build(commands::build::Arguments),
    /// Compile a program and run it on the JVM
    Run(commands::run::Arguments),
    /// Take javac's command line, for build tools
    #[command(disable_help_flag = true)]
    Javac {
        #[arg(value_name = "ARG", allow_hyphen_values = true, trailing_var_arg = true)]
        arguments: Vec<OsString>,
    },
    /// Ask Maven or Gradle for the project's modules and class paths. This runs the project's build
    Sync(commands::sync::Arguments),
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
    /// `slc javac` could not read or write a file, for which javac has a status of its own.
    SystemError,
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

/// The arguments, with javac's spellings of `--class-path` in a form that clap takes.
fn command_line() -> impl Iterator<Item = OsString> {
    std::env::args_os().scan(true, |are_options, argument| {
        *are_options &= argument != "--";
        let is_class_path = *are_options && (argument == "-cp" || argument == "-classpath");
        Some(if is_class_path { "--class-path".into() } else { argument })
    })
}

fn main() -> ExitCode {
    // The stack comes before the first allocation, for which the allocator reserves what it can.
    let status = status_of(|| {
        if let Some(arguments) = commands::javac::arguments() {
            return commands::javac::run(&arguments);
        }
        let arguments = Arguments::parse_from(command_line());
        output::set_color(arguments.color);
        match arguments.command {
            Command::Check(arguments) => commands::check::run(&arguments),
            Command::Build(arguments) => commands::check::run(&arguments),
            Command::Run(arguments) => commands::run::run(arguments),
            Command::Javac { arguments } => commands::javac::run(&arguments),
            Command::Sync(arguments) => commands::sync::run(&arguments),
            Command::Trace(arguments) => commands::trace::run(&arguments),
            Command::Show(arguments) => commands::show::run(&arguments),
            Command::Lsp(arguments) => commands::lsp::run(&arguments),
            Command::Explain(arguments) => commands::explain::run(&arguments),
            Command::Completions(arguments) => commands::completions::run(&arguments),
        }
    });
    ExitCode::from(status as u8)
}

/// Runs a command, and says why if it fails.
fn status_of(command: impl FnOnce() -> anyhow::Result<Status> + Send) -> Status {
    let run = || {
        slc_ide::try_with_large_stack(command)
            .context("no room for a stack; raise the limit on memory")?
    };
    // The panic hook has printed the cause by the time this gives an error.
    let outcome = panic::catch_unwind(AssertUnwindSafe(run));
    let result = outcome.unwrap_or_else(|_| {
        bail!("internal error: this is a fault in slc; please report it with the file")
    });
    result.unwrap_or_else(|error| {
        if error.downcast_ref().is_some_and(output::is_closed_pipe) {
            return Status::Clean;
        }
        output::note_failure(&error);
        Status::Failed
    })
}

#[cfg(test)]
mod tests {
    use std::io;

    use slc_ide::{Change, Code, Entry, FileLoader, Options, Utf8Path, Workspace};

    use super::*;

    /// Has `A.sl`, and panics when the class that it uses is loaded.
    struct Faulty;

    impl FileLoader for Faulty {
        fn read(&self, path: &Utf8Path) -> io::Result<Vec<u8>> {
            assert!(path.ends_with("A.sl"), "the loader broke");
            Ok("class A { B b; }".into())
        }

        fn list(&self, folder: &Utf8Path) -> Vec<Entry> {
            let disk = slc_ide::MemoryLoader::default();
            ["/app/A.sl", "/app/B.sl"].iter().for_each(|path| disk.write(path, ""));
            disk.list(folder)
        }
    }

    #[test]
    fn a_panic_while_checking_a_file_is_a_failure() {
        let mut workspace = Workspace::with_loader(Options::default(), Faulty);
        workspace.apply([Change::AddFile("/app/A.sl".into())]);
        workspace.check();
        let found = workspace.diagnostics("/app/A.sl".into());
        assert_eq!((found[0].code, Status::of(found) as u8), (Code::InternalError, 2));
    }

    #[test]
    fn a_panic_anywhere_else_is_a_failure() {
        assert_eq!(status_of(|| panic!("a view broke")), Status::Failed);
    }
}
