//! `slc trace`.

use std::io::Write;
use std::path::PathBuf;

use slc_ide::Code;

use crate::Status;
use crate::output::printable;
use crate::program::{Loading, SingleFile};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The file to trace
    file: PathBuf,
    #[command(flatten)]
    loading: Loading,
}

pub(crate) fn run(arguments: &Arguments) -> anyhow::Result<Status> {
    let file = SingleFile::open(&arguments.file, &arguments.loading)?;
    let trace = file.snapshot().trace(&file.path)?;
    let text = trace.to_string();
    super::show::print(|out| {
        text.lines().try_for_each(|line| writeln!(out, "{}", printable(line)))
    })?;
    Ok(file.report(|found| concerns_syntax_or_names(found.code), Vec::new()))
}

/// The trace shows names, so errors of types and flow do not fail it.
fn concerns_syntax_or_names(code: Code) -> bool {
    matches!(
        code,
        Code::Syntax
            | Code::InvalidLiteral
            | Code::InvalidEncoding
            | Code::NewerFeature
            | Code::Limit
            | Code::UndefinedName
            | Code::UsedBeforeDeclaration
            | Code::AmbiguousName
            | Code::Redeclared
            | Code::PrivateAccess
            | Code::ProtectedAccess
            | Code::PackageAccess
            | Code::ModuleAccess
            | Code::CyclicInheritance
    )
}
