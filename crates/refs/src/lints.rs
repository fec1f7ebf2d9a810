//! Warnings and hints about valid code. All of them read the typer's tables, and change nothing.
//!
//! The likely bugs are part of each body's check. The hints are found only when they are asked for.

mod deprecation;
mod fall_through;
mod headers;
mod likely_bugs;
mod string_identity;
mod suppression;
mod unchecked;
mod unused_imports;
mod unused_locals;
mod unused_private;
mod written_types;

use std::sync::LazyLock;

use slc_defs::hir::Span;
use slc_defs::{ClassId, Code, Diagnostic, File, Owner, Severity, file_items};

pub(crate) use likely_bugs::likely_bugs;
pub(crate) use suppression::suppress;
pub use unused_imports::unused_imports;
use unused_private::Mention;

use crate::findings::{Findings, Keep};
use crate::{Program, TypedBody};

/// Every code that is a hint.
pub fn all_hints() -> &'static [Code] {
    static ALL: LazyLock<Vec<Code>> = LazyLock::new(|| {
        Code::ALL.iter().copied().filter(|code| code.severity() == Severity::Hint).collect()
    });
    &ALL
}

/// The hints for a file's imports, one class's headers or one body.
#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Hints {
    diagnostics: Vec<Diagnostic>,
    /// What it does with private members and classes.
    mentions: Vec<Mention>,
    /// Whether an error may hide a mention.
    has_errors: bool,
}

/// Finds the hints of one part of a file.
struct Linter<'a> {
    program: Program<'a>,
    wanted: &'a [Code],
    /// The top-level or member class that the part is in.
    class: ClassId,
    findings: Findings,
    mentions: Vec<Mention>,
}

impl<'a> Linter<'a> {
    fn new(program: Program<'a>, wanted: &'a [Code], class: ClassId, owner: Owner) -> Self {
        let findings = Findings::new(owner, Keep::Diagnostics);
        Self { program, wanted, class, findings, mentions: Vec::new() }
    }

    fn wants(&self, code: Code) -> bool {
        self.wanted.contains(&code)
    }

    fn report(&mut self, code: Code, span: Span, message: impl Into<String>) -> &mut Diagnostic {
        self.findings.report(code, span, message)
    }

    fn finish(self, has_errors: bool) -> Option<Box<Hints>> {
        let Self { findings, mentions, .. } = self;
        let hints = Hints { diagnostics: findings.diagnostics, mentions, has_errors };
        (hints != Hints::default()).then(|| Box::new(hints))
    }
}

pub(crate) fn of_imports(program: Program<'_>, file: File, wanted: &[Code]) -> Option<Box<Hints>> {
    wanted.contains(&Code::Deprecated).then_some(())?;
    let class = *file_items(program.db, file).class_ids.first()?;
    let mut linter = Linter::new(program, wanted, class, Owner::File(file));
    linter.deprecated_imports(file);
    // To import a private class is not to use it.
    linter.mentions.clear();
    linter.finish(false)
}

pub(crate) fn of_class(
    program: Program<'_>,
    class: ClassId,
    wanted: &[Code],
) -> Option<Box<Hints>> {
    wanted.first()?;
    let mut linter = Linter::new(program, wanted, class, Owner::Class(class));
    linter.headers(class);
    linter.finish(program.may_lack_members(class))
}

pub(crate) fn of_body(
    program: Program<'_>,
    typed: &TypedBody,
    wanted: &[Code],
) -> Option<Box<Hints>> {
    wanted.first()?;
    let (member, program) = (typed.member, typed.extend(program));
    let mut linter = Linter::new(program, wanted, member.class, Owner::Member(member));
    if linter.wants(Code::UnusedLocal) {
        unused_locals::unused_locals(&typed.body, &mut linter.findings);
    }
    linter.types_in_code(typed);
    linter.deprecated_members(typed);
    for (class, _) in typed.body.classes.iter() {
        linter.headers(typed.class_id(Some(class)));
    }
    // These rest on whole expressions and statements, which an error leaves in doubt.
    if !typed.has_errors {
        linter.unchecked_code(typed);
        linter.fall_through(typed);
        linter.private_members(typed);
    }
    linter.finish(typed.has_errors)
}

/// The `wanted` hints of a file, given those of its parts.
pub(crate) fn of_file(
    program: Program<'_>,
    file: File,
    wanted: &[Code],
    parts: &[&Hints],
) -> Vec<Diagnostic> {
    let items = file_items(program.db, file);
    let mut found: Vec<_> = parts.iter().flat_map(|it| it.diagnostics.iter().cloned()).collect();
    if wanted.contains(&Code::UnusedImport) {
        found.extend(unused_imports(program, file));
    }
    // What Lombok generates has no code here, and may use any field.
    let is_whole = items.lowered.errors.is_empty()
        && items.lombok.is_none()
        && parts.iter().all(|it| !it.has_errors);
    if wanted.contains(&Code::UnusedPrivate) && is_whole {
        let mentions = parts.iter().flat_map(|it| it.mentions.iter().copied()).collect();
        found.extend(unused_private::unmentioned(program, file, &mentions));
    }
    found.retain(|it| wanted.contains(&it.code));
    found
}
