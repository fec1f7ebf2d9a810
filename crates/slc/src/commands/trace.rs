//! `slc trace`.

use std::collections::BTreeSet;
use std::io::Write;

use camino::Utf8PathBuf;
use slc_ide::views::TraceEvent;
use slc_ide::{Code, Diagnostic};

use crate::Status;
use crate::output::printable;
use crate::program::{Loading, SingleFile};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The file to trace
    file: Utf8PathBuf,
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
    let undefined = trace.references.iter().filter_map(|event| match event {
        TraceEvent::Undefined { line, .. } => Some(*line),
        _ => None,
    });
    let undefined: BTreeSet<_> = undefined.collect();
    let is_kept = |Diagnostic { code, location, .. }: &Diagnostic| {
        let lines = location.start().line..=location.end().line;
        concerns_syntax_or_names(*code)
            || may_leave_name_undefined(*code) && undefined.range(lines).next().is_some()
    };
    Ok(file.report(is_kept, Vec::new()))
}

/// A call that fits none of several methods names nothing, and nor does a member of an `int`.
fn may_leave_name_undefined(code: Code) -> bool {
    matches!(code, Code::NoMatchingMethod | Code::AmbiguousCall | Code::InvalidOperand)
}

/// The trace shows names, so errors of types and flow do not fail it.
fn concerns_syntax_or_names(code: Code) -> bool {
    matches!(
        code,
        Code::Syntax
            | Code::InvalidLiteral
            | Code::InvalidEncoding
            | Code::Unsupported
            | Code::AdditionInJava
            | Code::Limit
            | Code::UndefinedName
            | Code::UsedBeforeDeclaration
            | Code::AmbiguousName
            | Code::Redeclared
            | Code::PrivateAccess
            | Code::ProtectedAccess
            | Code::PackageAccess
            | Code::CyclicInheritance
    )
}
