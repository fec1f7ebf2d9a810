//! `slc javac`: javac's command line, for build tools.

mod argument_files;
mod compilation;
mod lint;
mod options;
mod report;
mod sources;

use std::env;
use std::ffi::OsString;
use std::path::Path;
use std::process::Command;

use anyhow::Context;
use slc_ide::{Jvm, Release};

use crate::{Status, launch, output};
use options::Options;

/// Why slc does not finish a compilation.
enum Stop {
    /// The command line is wrong.
    Usage(String),
    /// A file could not be read or written.
    System(String),
    /// Only javac can do it. This names the cause, as the subject of "slc cannot handle".
    HandOver(String),
}

/// The arguments for javac, if the command line is one of javac's.
///
/// A build tool takes only the path of a compiler, and no subcommand. So slc is javac when it is
/// called by that name, or starts with an argument that Maven and Gradle start with.
pub(crate) fn arguments() -> Option<Vec<OsString>> {
    let mut arguments = env::args_os();
    let (program, mut arguments) = (arguments.next()?, Vec::from_iter(arguments));
    if Path::new(&program).file_stem().is_some_and(|name| name == "javac" || name == "slc-javac") {
        return Some(arguments);
    }
    match arguments.first()?.to_str()? {
        "javac" => Some(arguments.split_off(1)),
        first if first.starts_with('@') || first.starts_with("-J") || first == "-version" => {
            Some(arguments)
        }
        _ => None,
    }
}

pub(crate) fn run(arguments: &[OsString]) -> anyhow::Result<Status> {
    let jvm = Jvm::find(None).ok();
    match compile(arguments, jvm.as_ref()) {
        Ok(status) => Ok(status),
        Err(Stop::Usage(message)) => {
            output::note(&format!("error: {}\n{}", output::printable(&message), options::USAGE));
            Ok(Status::Failed)
        }
        Err(Stop::System(message)) => {
            output::note(&format!("error: {}", output::printable(&message)));
            Ok(Status::SystemError)
        }
        Err(Stop::HandOver(cause)) => {
            let cause = format!("slc cannot handle {}", output::printable(&cause));
            let javac = jvm.and_then(|jvm| jvm.javac()).with_context(|| {
                format!("{cause}, and found no javac to hand over to; set JAVA_HOME to a JDK")
            })?;
            output::note(&format!("Note: {cause}, so {} compiles these files.", javac.display()));
            Err(launch::become_command(Command::new(javac).args(arguments)))
        }
    }
}

fn compile(arguments: &[OsString], jvm: Option<&Jvm>) -> Result<Status, Stop> {
    let options = Options::parse(argument_files::expand(arguments)?)?;
    if options.prints_version {
        let release = jvm.and_then(Jvm::release).unwrap_or(Release::LATEST);
        println!("javac {release} (slc {})", env!("CARGO_PKG_VERSION"));
    }
    if options.prints_help {
        println!("{}", options::HELP);
    }
    match options.files.is_empty() {
        true if options.prints_version || options.prints_help => Ok(Status::Clean),
        true => Err(Stop::Usage("no source files".to_owned())),
        false => compilation::run(&options, jvm),
    }
}
