//! Gathers a file's diagnostics from the queries that find them.

use rustc_hash::FxHashSet;
use slc_defs::{BodyItem, ClassId, Db, Diagnostic, File, Owner, Severity, file_items};

use crate::findings::{Findings, Keep};
use crate::{Link, Program, declarations, typing};

/// How much of a file to check.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Depth {
    /// Its imports and declarations.
    Declarations,
    /// Its bodies too.
    Bodies,
    /// Hints too.
    Hints,
}

/// What checking one body leaves. The types are dropped: they are quick to find again, and would
/// be most of the memory of a large project.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct CheckedBody {
    pub(crate) diagnostics: Box<[Diagnostic]>,
}

/// Types one body and checks its flow.
#[salsa::tracked]
pub(crate) fn check_body<'db>(db: &'db dyn Db, item: BodyItem<'db>) -> CheckedBody {
    let mut findings = Findings::new(Owner::Member(item.member(db)), Keep::Diagnostics);
    let _typed = typing::walk(db, item.member(db), item.body(db), &mut findings);
    CheckedBody { diagnostics: findings.diagnostics.into() }
}

/// Checks the header and members of one class, without their code.
#[salsa::tracked(returns(deref))]
fn check_class(db: &dyn Db, class: ClassId) -> Vec<Diagnostic> {
    let mut findings = Findings::new(Owner::Class(class), Keep::Diagnostics);
    declarations::check_class(Program::new(db), class, &mut findings);
    findings.diagnostics
}

/// Checks a file's package and imports.
#[salsa::tracked(returns(deref))]
fn check_imports(db: &dyn Db, file: File) -> Vec<Diagnostic> {
    let mut findings = Findings::new(Owner::File(file), Keep::Diagnostics);
    declarations::check_header(Program::new(db), file, &mut findings);
    findings.diagnostics
}

/// Everything wrong with `file` but its syntax errors, in no order.
pub fn check_file(db: &dyn Db, file: File, depth: Depth) -> Vec<Diagnostic> {
    let items = file_items(db, file);
    let mut diagnostics = check_imports(db, file).to_vec();
    for &class in &items.class_ids {
        diagnostics.extend_from_slice(check_class(db, class));
    }
    if depth >= Depth::Bodies {
        for &item in &items.bodies {
            diagnostics.extend_from_slice(&check_body(db, item).diagnostics);
        }
    }
    if depth == Depth::Hints {
        diagnostics.extend(declarations::unused_imports(Program::new(db), file));
    } else {
        diagnostics.retain(|diagnostic| diagnostic.code.severity() != Severity::Hint);
    }
    // The declarators of `Missing a, b;` share one type, and so one mistake.
    let mut seen = FxHashSet::default();
    diagnostics.retain(|it| seen.insert((it.code, it.site.tokens(db), it.message.clone())));
    diagnostics
}

/// Every use of a name in a file's package line, imports, class headers and member headers, in no
/// order. Those in code belong to [`type_body`](crate::type_body). The declarators of one
/// declaration each link its type.
pub fn declaration_links(db: &dyn Db, file: File) -> Vec<Link> {
    let mut findings = Findings::new(Owner::File(file), Keep::Links);
    declarations::check_header(Program::new(db), file, &mut findings);
    for &class in &file_items(db, file).class_ids {
        findings.owner = Owner::Class(class);
        declarations::check_class(Program::new(db), class, &mut findings);
    }
    findings.links
}
