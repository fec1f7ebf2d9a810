//! Gathers a file's diagnostics from the queries that find them.

use std::cell::Cell;
use std::sync::Arc;

use rustc_hash::FxHashSet;
use slc_defs::hir::{Body, Span};
use slc_defs::{
    BodyItem, ClassId, Code, Db, Diagnostic, File, MemberId, Owner, Severity, file_items,
};

use crate::classes::uses::Recorder;
use crate::findings::{Findings, Keep};
use crate::{Link, Program, TypedBody, Use, declarations, flow, lints, lombok, type_body, typing};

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

/// What is wrong with a file, and what that depends on.
#[derive(Debug, Default)]
pub struct CheckedFile {
    /// Everything but its syntax errors, in no order.
    pub diagnostics: Vec<Diagnostic>,
    /// What it asked about top-level and member classes, its own included, with repeats.
    pub uses: Vec<Use>,
    /// What [`check_edited_file`] can build on.
    pub parts: CheckedParts,
}

/// The result for each part of a file, after the body that it is for.
#[derive(Debug, Default)]
pub struct CheckedParts(Vec<(Option<Arc<Body>>, Arc<Checked>)>);

impl CheckedParts {
    fn result_for(&self, position: usize, body: Option<&Arc<Body>>) -> Option<&Arc<Checked>> {
        let (earlier, result) = self.0.get(position)?;
        (earlier.as_ref().map(Arc::as_ptr) == body.map(Arc::as_ptr)).then_some(result)
    }
}

/// What checking one part of a file leaves. A body's types are dropped: they are quick to find
/// again, and would be most of the memory of a large project.
#[derive(Debug, Default, PartialEq, Eq)]
struct Checked {
    diagnostics: Box<[Diagnostic]>,
    unless_named: Box<[(slc_defs::Name, Diagnostic)]>,
    /// What a constructor or initialiser does that its class must check.
    summary: Option<Box<flow::Summary>>,
    /// None, unless some were sought and there is something to say.
    hints: Option<Box<lints::Hints>>,
    uses: Box<[Use]>,
}

/// A part of a file that is checked on its own.
#[derive(Clone, Copy)]
enum Part<'db> {
    Imports(File),
    /// The header and members of a class, without their code.
    Class(ClassId),
    Body(BodyItem<'db>),
}

impl<'db> Part<'db> {
    fn owner(self, db: &dyn Db) -> Owner {
        match self {
            Self::Imports(file) => Owner::File(file),
            Self::Class(class) => Owner::Class(class),
            Self::Body(item) => Owner::Member(item.member(db)),
        }
    }

    fn body(self, db: &'db dyn Db) -> Option<&'db Arc<Body>> {
        if let Self::Body(item) = self { Some(item.body(db)) } else { None }
    }

    /// Checks it, seeks the `wanted` hints, and hands the types of a body to `keep`.
    fn check(self, program: Program<'_>, wanted: &[Code], keep: impl FnOnce(TypedBody)) -> Checked {
        let (db, mut summary) = (program.db, None);
        let findings = &mut Findings::new(self.owner(db), Keep::Diagnostics);
        let hints = match self {
            Self::Imports(file) => {
                declarations::check_header(program, file, findings);
                lints::of_imports(program, file, wanted)
            }
            Self::Class(class) => {
                declarations::check_class(program, class, findings);
                findings.owner = Owner::Class(class);
                flow::check_default_constructor(program, class, findings);
                lints::of_class(program, class, wanted)
            }
            Self::Body(item) => {
                let typed = typing::walk(program, item.member(db), item.body(db), findings);
                summary = flow::check(typed.extend(program), &typed, findings).map(Box::new);
                lints::likely_bugs(typed.extend(program), &typed, findings);
                let hints = lints::of_body(program, &typed, wanted);
                keep(typed);
                hints
            }
        };
        if program.take_exhaustion() {
            findings.report_exhaustion(match self {
                Self::Imports(_) => Span::default(),
                Self::Class(class) => program.info(class).header.report_span(),
                Self::Body(item) => item.body(db).member.name_span(),
            });
        }
        Checked {
            diagnostics: std::mem::take(&mut findings.diagnostics).into(),
            unless_named: std::mem::take(&mut findings.unless_named).into(),
            summary,
            hints,
            uses: Box::default(),
        }
    }

    /// Checks it with a record of its own, for a query to keep. That has every hint, so that
    /// opening the file types nothing again.
    fn check_apart(self, db: &dyn Db) -> Arc<Checked> {
        let recorder = Recorder::new(Program::new(db));
        let program = recorder.program().for_file(self.owner(db).file(db));
        let checked = self.check(program, lints::all_hints(), drop);
        Arc::new(Checked { uses: recorder.into_uses().collect(), ..checked })
    }

    fn remembered(self, db: &'db dyn Db) -> &'db Arc<Checked> {
        match self {
            Self::Imports(file) => check_imports(db, file),
            Self::Class(class) => check_class(db, class),
            Self::Body(item) => check_body(db, item),
        }
    }
}

#[salsa::tracked]
fn check_imports(db: &dyn Db, file: File) -> Arc<Checked> {
    Part::Imports(file).check_apart(db)
}

#[salsa::tracked]
fn check_class(db: &dyn Db, class: ClassId) -> Arc<Checked> {
    Part::Class(class).check_apart(db)
}

#[salsa::tracked]
fn check_body<'db>(db: &'db dyn Db, item: BodyItem<'db>) -> Arc<Checked> {
    Part::Body(item).check_apart(db)
}

/// What checking one body asks about classes.
pub(crate) fn body_uses<'db>(db: &'db dyn Db, item: BodyItem<'db>) -> &'db [Use] {
    &check_body(db, item).uses
}

/// A member's body with its links and types, for editor features and views.
pub fn typed_body(db: &dyn Db, member: MemberId) -> Option<Arc<TypedBody>> {
    let item = file_items(db, member.class.file(db)).body(db, member)?;
    Some(typed_item(db, item).clone())
}

impl Program<'_> {
    /// The body of a member of another file, if it has annotations. The check at hand then depends
    /// on them, and on all that they use.
    pub fn annotated_body(self, member: MemberId) -> Option<Arc<TypedBody>> {
        let (db, class) = (self.db, self.record(member.class, crate::Facet::Annotations));
        let item = file_items(db, class.file(db)).body(db, member);
        let item = item.filter(|it| !it.body(db).code.annotations.is_empty())?;
        body_uses(db, item).iter().for_each(|it| _ = self.record(it.class, it.facet));
        Some(typed_item(db, item).clone())
    }
}

/// An editor asks about the same few bodies again and again, and no more are kept.
#[salsa::tracked(no_eq, lru = 256)]
fn typed_item<'db>(db: &'db dyn Db, item: BodyItem<'db>) -> Arc<TypedBody> {
    Arc::new(type_body(db, item.member(db), item.body(db)))
}

/// Checks `file` as far as `depth`. Each part is a query, unless `program` is
/// [cached](Program::cached).
pub fn check_file(program: Program<'_>, file: File, depth: Depth) -> CheckedFile {
    check_edited_file(program, file, depth, &CheckedParts::default())
}

/// The same, given the parts of an `earlier` check since which no file's outline has changed.
/// Confirming the queries of the other bodies would take longer than checking those that differ.
pub fn check_edited_file(
    program: Program<'_>,
    file: File,
    depth: Depth,
    earlier: &CheckedParts,
) -> CheckedFile {
    let hints = if depth == Depth::Hints { lints::all_hints() } else { &[] };
    check(program, file, depth, hints, earlier, None)
}

/// What takes over the types of a file's bodies, in the order of [`FileItems::bodies`].
///
/// [`FileItems::bodies`]: slc_defs::FileItems::bodies
pub type BackEnd<'a> = &'a mut dyn FnMut(Program<'_>, &[TypedBody]) -> Vec<Diagnostic>;

/// Checks `file`, bodies included, and runs `back_end` if it has no error. What that asks about
/// classes counts among the file's uses, and what it reports among its diagnostics. Only the
/// given `hints` are sought.
pub fn check_file_for(
    program: Program<'_>,
    file: File,
    hints: &[Code],
    back_end: BackEnd<'_>,
) -> CheckedFile {
    check(program, file, Depth::Bodies, hints, &CheckedParts::default(), Some(back_end))
}

fn check(
    source: Program<'_>,
    file: File,
    depth: Depth,
    hints: &[Code],
    earlier: &CheckedParts,
    back_end: Option<BackEnd<'_>>,
) -> CheckedFile {
    let (db, is_cached) = (source.db, source.cache.is_some());
    let (items, recorder, exhaustion) =
        (file_items(db, file), Recorder::new(source), Cell::new(false));
    let program = match is_cached && !db.needs_uses() {
        true => source.noting_exhaustion_in(&exhaustion),
        false => recorder.program(),
    };
    let program = program.for_file(file);
    let bodies = items.bodies.iter().copied().filter(|_| depth >= Depth::Bodies);
    let classes = items.class_ids.iter().copied().map(Part::Class);
    let parts =
        [Part::Imports(file)].into_iter().chain(classes).chain(bodies.clone().map(Part::Body));
    let (mut typed, keeps_types) = (Vec::new(), back_end.is_some());
    let (mut unkept, mut kept) = (Vec::new(), Vec::new());
    for (position, part) in parts.enumerate() {
        if is_cached || keeps_types {
            unkept
                .push(part.check(program, hints, |body| typed.extend(keeps_types.then_some(body))));
        } else {
            let body = part.body(db);
            let result = earlier.result_for(position, body).unwrap_or_else(|| part.remembered(db));
            kept.push((body.cloned(), result.clone()));
        }
    }
    let results: Vec<_> = unkept.iter().chain(kept.iter().map(|it| &*it.1)).collect();

    let mut diagnostics: Vec<_> =
        results.iter().flat_map(|it| it.diagnostics.iter().cloned()).collect();
    let conditional = results.iter().flat_map(|it| &it.unless_named);
    diagnostics.extend(conditional.filter(|it| !items.lowered.writes(it.0)).map(|it| it.1.clone()));
    let mut bodies = bodies.zip(&results[1 + items.class_ids.len()..]).peekable();
    for (class, lowered) in items.classes().filter(|_| depth >= Depth::Bodies) {
        let own = std::iter::from_fn(|| bodies.next_if(|(item, _)| item.member(db).class == class));
        let summaries: Vec<_> = own
            .filter_map(|(item, it)| it.summary.as_deref().map(|it| (&*item.body(db).member, it)))
            .collect();
        let mut findings = Findings::new(Owner::Class(class), Keep::Diagnostics);
        flow::check_construction(program, class, &lowered.decl, &summaries, &mut findings);
        diagnostics.append(&mut findings.diagnostics);
    }
    if !hints.is_empty() {
        let parts = Vec::from_iter(results.iter().filter_map(|it| it.hints.as_deref()));
        diagnostics.extend(lints::of_file(program, file, hints, &parts));
    }
    lints::suppress(db, file, &mut diagnostics);
    // The declarators of `Missing a, b;` share one type, and so one mistake.
    let mut seen = FxHashSet::default();
    diagnostics.retain(|it| seen.insert((it.code, it.site.tokens(db), it.message.clone())));
    if let Some(usage) = &items.lombok {
        lombok::amend(db, file, usage, &mut diagnostics);
        diagnostics.extend(back_end.is_some().then(|| lombok::refuse_build(file, usage)));
    }
    let is_sound = items.lowered.errors.is_empty()
        && diagnostics.iter().all(|it| it.code.severity() != Severity::Error);
    if let Some(back_end) = back_end.filter(|_| is_sound) {
        diagnostics.extend(back_end(program, &typed));
    }
    let mut uses = Vec::from_iter(recorder.into_uses());
    results.iter().for_each(|it| uses.extend_from_slice(&it.uses));
    CheckedFile { diagnostics, uses, parts: CheckedParts(kept) }
}

/// Every use of a name in a file's package line, imports, class headers and member headers, in no
/// order. Those in code belong to [`type_body`](crate::type_body). The declarators of one
/// declaration each link its type.
pub fn declaration_links(db: &dyn Db, file: File) -> Vec<Link> {
    let mut findings = Findings::new(Owner::File(file), Keep::Links);
    if file.origin(db) == slc_defs::Origin::Library {
        declarations::link_outline(Program::new(db), file, &mut findings);
        return findings.links;
    }
    declarations::check_header(Program::new(db), file, &mut findings);
    for &class in &file_items(db, file).class_ids {
        findings.owner = Owner::Class(class);
        declarations::check_class(Program::new(db), class, &mut findings);
    }
    findings.links
}
