//! Gathers a file's diagnostics from the queries that find them.

use rustc_hash::FxHashSet;
use slc_defs::{
    BodyItem, ClassId, ClassKey, Code, Db, Diagnostic, File, Name, Owner, Severity, file_items,
};

use crate::findings::{Findings, Keep};
use crate::{Link, Program, declarations, flow, typing};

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
    /// What a constructor or initialiser does that its class must check.
    summary: Option<Box<flow::Summary>>,
    /// The names of the classes in which it sought a member.
    receivers: Box<[Name]>,
}

/// Types one body and checks its flow.
#[salsa::tracked]
pub(crate) fn check_body<'db>(db: &'db dyn Db, item: BodyItem<'db>) -> CheckedBody {
    check_body_afresh(db, item)
}

fn check_body_afresh<'db>(db: &'db dyn Db, item: BodyItem<'db>) -> CheckedBody {
    let mut findings = Findings::new(Owner::Member(item.member(db)), Keep::Diagnostics);
    let typed = typing::walk(db, item.member(db), item.body(db), &mut findings);
    let summary = flow::check(db, &typed, &mut findings).map(Box::new);
    let receivers = typed.receivers.iter().map(|class| match class.key(db) {
        ClassKey::Named { name, .. } => name,
        ClassKey::Local { .. } => Name::EMPTY,
    });
    CheckedBody {
        diagnostics: findings.diagnostics.into(),
        summary,
        receivers: receivers.collect(),
    }
}

/// The hints for one body.
#[salsa::tracked(returns(deref))]
fn unused_locals<'db>(db: &'db dyn Db, item: BodyItem<'db>) -> Vec<Diagnostic> {
    let mut findings = Findings::new(Owner::Member(item.member(db)), Keep::Diagnostics);
    flow::unused_locals(item.body(db), &mut findings);
    findings.diagnostics
}

/// Checks the header and members of one class, without their code.
#[salsa::tracked(returns(deref))]
fn check_class(db: &dyn Db, class: ClassId) -> Vec<Diagnostic> {
    let mut findings = Findings::new(Owner::Class(class), Keep::Diagnostics);
    let program = Program::new(db).at_home_in(class);
    declarations::check_class(program, class, &mut findings);
    findings.owner = Owner::Class(class);
    flow::check_default_constructor(program, class, &mut findings);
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
    let (program, items) = (Program::new(db), file_items(db, file));
    let mut diagnostics = check_imports(db, file).to_vec();
    for &class in &items.class_ids {
        diagnostics.extend_from_slice(check_class(db, class));
    }
    if depth >= Depth::Bodies {
        let mut bodies = items.bodies.iter().copied().peekable();
        for (class, lowered) in items.classes() {
            let own: Vec<_> =
                std::iter::from_fn(|| bodies.next_if(|item| item.member(db).class == class))
                    .collect();
            let unrecorded: Vec<_>;
            let results: Vec<_> = if db.checks_once() {
                // With no later check to serve, what a body reads need not be recorded.
                unrecorded = own.iter().map(|&item| check_body_afresh(db, item)).collect();
                unrecorded.iter().collect()
            } else {
                own.iter().map(|&item| check_body(db, item)).collect()
            };
            let mut summaries = Vec::new();
            for (item, checked) in own.iter().zip(results) {
                diagnostics.extend_from_slice(&checked.diagnostics);
                summaries.extend(checked.summary.as_deref().map(|it| (&*item.body(db).member, it)));
            }
            let mut findings = Findings::new(Owner::Class(class), Keep::Diagnostics);
            flow::check_construction(program, class, &lowered.decl, &summaries, &mut findings);
            diagnostics.append(&mut findings.diagnostics);
        }
    }
    if depth == Depth::Hints {
        diagnostics.extend(declarations::unused_imports(program, file));
        for &item in &items.bodies {
            diagnostics.extend_from_slice(unused_locals(db, item));
        }
    } else {
        diagnostics.retain(|diagnostic| diagnostic.code.severity() != Severity::Hint);
    }
    // The declarators of `Missing a, b;` share one type, and so one mistake.
    let mut seen = FxHashSet::default();
    diagnostics.retain(|it| {
        // So do all the classes below one that has too many supertypes.
        let is_inherited =
            it.code == Code::Limit && it.message == declarations::TOO_MANY_SUPERTYPES;
        let place = it.site.tokens(db).filter(|_| !is_inherited);
        seen.insert((it.code, place, it.message.clone()))
    });
    diagnostics
}

/// The simple names of the classes in which a file's bodies and static imports seek a field, method
/// or constructor. A member of any other class matters to the file only through inheritance.
pub fn receivers(db: &dyn Db, file: File) -> FxHashSet<Name> {
    let items = file_items(db, file);
    let imports = items.lowered.header.imports.iter().filter(|import| import.is_static);
    let imported = imports.flat_map(|import| &import.path).map(|ident| ident.name);
    let sought = items.bodies.iter().flat_map(|&item| &check_body(db, item).receivers);
    sought.copied().chain(imported).collect()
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
