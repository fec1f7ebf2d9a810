//! The one walk that types a body. Everything else reads its result.
//!
//! Each expression is walked once. One whose type depends on its target becomes an
//! [`Operand`](crate::calls::Operand), which `targets` finishes when the target is known.

mod annotations;
mod arrays;
mod assignment;
mod calls;
mod candidates;
mod conditionals;
mod constructors;
mod creation;
mod expressions;
mod fields;
mod finish;
mod habits;
mod jumps;
mod labels;
mod lambdas;
mod members;
mod mismatches;
mod names;
mod operators;
mod patterns;
mod polymorphic;
mod receivers;
mod recovery;
mod references;
mod result;
mod statements;
mod switches;
mod targets;
mod this;
mod variables;

use std::cell::OnceCell;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use slc_defs::hir::{
    Body, ExprId, Ident, Local, LocalClassId, LocalId, MemberDecl, Span, StmtId, TokenIndex,
    TypeRefId,
};
use slc_defs::{ClassId, Code, Db, Diagnostic, Dialect, MemberId, Name, Owner};

pub(crate) use constructors::implicit_super_call;
pub use result::{
    Callee, Function, Meaning, Tables, TypedBody, TypedExpr, TypedLocal, TypedPattern,
};

use crate::calls::Operand;
use crate::classes::local::LocalClasses;
use crate::classes::modules::ImportedPackages;
use crate::classes::signatures::resolve_member;
use crate::classes::uses::Recorder;
use crate::findings::{Findings, Keep};
use crate::{FieldConstants, Program, Resolver, Signature, Target, Ty};

/// Types a body, and records its links. This is not a query: it takes microseconds.
pub fn type_body(db: &dyn Db, member: MemberId, body: &Arc<Body>) -> TypedBody {
    let mut findings = Findings::new(Owner::Member(member), Keep::Links);
    let recorder = Recorder::new(Program::new(db));
    let typed =
        walk(recorder.program().for_file(member.class.file(db)), member, body, &mut findings);
    TypedBody { links: findings.links, ..typed }
}

pub(crate) fn walk(
    program: Program<'_>,
    member: MemberId,
    body: &Arc<Body>,
    findings: &mut Findings,
) -> TypedBody {
    let local_classes = LocalClasses::new(program, member, body);
    let program = program.with_local_classes(local_classes.as_ref());
    let signature = signature_of(program, member.class, &body.member);
    let mut walk = Walk::new(program, member, body, findings);
    walk.member_code(&body.code, &signature);
    walk.report_exhaustion(body.member.name_span());
    let Walk { tables, saw_unknown, .. } = walk;
    let has_errors = body.has_errors || saw_unknown || findings.has_errors;
    let (body, links) = (body.clone(), Vec::new());
    TypedBody { member, signature, body, tables, links, has_errors, local_classes }
}

/// Lets a query type some of a body, with nothing reported.
pub(crate) fn type_silently<T>(
    program: Program<'_>,
    member: MemberId,
    body: &Arc<Body>,
    read: impl FnOnce(&mut Walk<'_>) -> T,
) -> T {
    let local_classes = LocalClasses::new(program, member, body);
    let findings = &mut Findings::new(Owner::Member(member), Keep::Nothing);
    read(&mut Walk::new(program.with_local_classes(local_classes.as_ref()), member, body, findings))
}

/// Finds a field's value and sizes, and types no more of its body than that takes.
pub(crate) fn evaluate_field(db: &dyn Db, field: MemberId, body: &Arc<Body>) -> FieldConstants {
    walk_constants(db, field, body, Purpose::Evaluate).0
}

/// The fields whose constants [`evaluate_field`] reads.
pub(crate) fn list_fields_read(db: &dyn Db, field: MemberId, body: &Arc<Body>) -> Vec<MemberId> {
    walk_constants(db, field, body, Purpose::ListReads).1
}

fn walk_constants(
    db: &dyn Db,
    field: MemberId,
    body: &Arc<Body>,
    purpose: Purpose,
) -> (FieldConstants, Vec<MemberId>) {
    type_silently(Program::new(db), field, body, |walk| {
        walk.purpose = purpose;
        let signature = signature_of(walk.program, field.class, &body.member);
        let constants = signature.as_field().map(|field| walk.evaluate(field, &body.code));
        (constants.unwrap_or_default(), std::mem::take(&mut walk.fields_read))
    })
}

/// A member's own types, found without depending on the rest of its class.
fn signature_of(program: Program<'_>, class: ClassId, member: &Arc<MemberDecl>) -> Signature {
    // With no query to keep narrow, the types that its class has for it will do.
    let shared = program.shared();
    let resolved = shared.cache.filter(|_| program.local(class).is_none()).and_then(|_| {
        let scope = shared.scope(class);
        let position =
            scope.position(member.key).filter(|&at| scope.outline.members[at] == *member)?;
        shared.signatures(class).members.get(position).cloned()
    });
    resolved.unwrap_or_else(|| resolve_member(program, class, member, &mut Findings::silent(class)))
}

/// The member whose code is being walked: the body's own, or one of a class inside it.
struct Frame<'a> {
    class: ClassId,
    local_class: Option<LocalClassId>,
    member: &'a MemberDecl,
    /// The type of `return`, outside any lambda.
    result: Ty,
    /// The one place where `this(…)` or `super(…)` may stand.
    constructor_call: Option<ExprId>,
    /// What the present statement can jump to.
    exits: Exits,
}

/// The part of a [`Frame`] that starts afresh in each lambda.
#[derive(Default)]
struct Exits {
    /// The first token of the lambda.
    lambda: Option<TokenIndex>,
    /// What the lambda returns.
    returned: Vec<Operand>,
    /// The loops, switches and labelled statements around, innermost last.
    targets: Vec<JumpTarget>,
}

enum JumpTarget {
    Statement(StmtId),
    /// A `switch` expression, with what it yields.
    Switch(ExprId, Vec<Operand>),
}

impl<'a> Frame<'a> {
    fn new(program: Program<'_>, class: ClassId, member: &'a MemberDecl) -> Self {
        let local_class = program.local(class).map(|local| local.index);
        Self {
            class,
            local_class,
            member,
            result: Ty::VOID,
            constructor_call: None,
            exits: Exits::default(),
        }
    }
}

/// What a walk is for, which decides how it reads the constants of fields outside its body.
#[derive(Clone, Copy)]
enum Purpose {
    Check,
    Evaluate,
    ListReads,
}

pub(crate) struct Walk<'a> {
    program: Program<'a>,
    body: &'a Body,
    findings: &'a mut Findings,
    tables: Tables,
    frame: Frame<'a>,
    /// The place of the present code.
    resolver: Resolver<'a>,
    /// Whether some type was unknown, perhaps because of an error in another declaration.
    saw_unknown: bool,
    /// How many times each type has been captured.
    captures: FxHashMap<Ty, u32>,
    /// The `var` locals whose initialisers are being typed.
    being_inferred: Vec<LocalId>,
    /// The pattern variables that each statement may introduce.
    escaping: FxHashMap<StmtId, Vec<LocalId>>,
    /// The longest chain of constants below those read so far.
    constant_depth: u32,
    /// Filled when a name is first found to be missing.
    locals_by_name: FxHashMap<Name, Vec<&'a Local>>,
    /// What the code's module gets from others, if it is in one.
    imported_packages: OnceCell<Option<&'a ImportedPackages>>,
    purpose: Purpose,
    /// Filled only for [`Purpose::ListReads`].
    fields_read: Vec<MemberId>,
}

impl<'a> Walk<'a> {
    fn new(
        program: Program<'a>,
        member: MemberId,
        body: &'a Body,
        findings: &'a mut Findings,
    ) -> Self {
        let unknown = TypedExpr {
            ty: Ty::ERROR,
            converted: Ty::ERROR,
            meaning: Meaning::None,
            constant: None,
        };
        let tables = Tables {
            exprs: vec![unknown; body.exprs.len()],
            locals: vec![TypedLocal { ty: Ty::ERROR, constant: None }; body.locals.len()],
            patterns: vec![
                TypedPattern { ty: Ty::ERROR, is_unconditional: false };
                body.patterns.len()
            ],
            ..Tables::default()
        };
        Self {
            program,
            body,
            findings,
            tables,
            frame: Frame::new(program, member.class, &body.member),
            resolver: Resolver::of_member(program, member.class, &body.member),
            saw_unknown: false,
            captures: FxHashMap::default(),
            being_inferred: Vec::new(),
            escaping: patterns::escaping_variables(body),
            constant_depth: 0,
            locals_by_name: FxHashMap::default(),
            imported_packages: OnceCell::new(),
            purpose: Purpose::Check,
            fields_read: Vec::new(),
        }
    }

    /// Walks some code of a member of a class in this body.
    fn in_member<T>(
        &mut self,
        class: ClassId,
        member: &'a MemberDecl,
        walk: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let frame = std::mem::replace(&mut self.frame, Frame::new(self.program, class, member));
        let resolver =
            std::mem::replace(&mut self.resolver, Resolver::of_member(self.program, class, member));
        let result = walk(self);
        (self.frame, self.resolver) = (frame, resolver);
        result
    }

    fn class(&self) -> ClassId {
        self.frame.class
    }

    fn member(&self) -> &'a MemberDecl {
        self.frame.member
    }

    fn is_java(&self) -> bool {
        self.program.dialect == Dialect::Java
    }

    fn span(&self, expr: ExprId) -> Span {
        self.body[expr].span
    }

    fn type_name(&self, ty: Ty) -> String {
        self.program.type_name(ty)
    }

    fn report(&mut self, code: Code, span: Span, message: impl Into<String>) -> &mut Diagnostic {
        self.findings.report(code, span, message)
    }

    /// Reports a feature that came in a later release than the one being checked for.
    fn require_release(&mut self, release: u8, span: Span, feature: &str) {
        if self.program.release() < release {
            self.report(Code::NewerFeature, span, format!("{feature} needs release {release}"))
                .help(format!("set the release to {release} or later"));
        }
    }

    /// Reports that a question about types was given up, if one was.
    fn report_exhaustion(&mut self, span: Span) {
        if self.program.take_exhaustion() {
            self.findings.report_exhaustion(span);
        }
    }

    fn link(&mut self, name: Ident, target: Target, ty: Ty) {
        self.findings.link(name, target, ty, Some(self.frame.class));
    }

    /// Links a name to nothing, and gives the unknown type.
    fn unresolved(&mut self, name: Ident) -> Ty {
        self.link(name, Target::Unresolved, Ty::ERROR);
        Ty::ERROR
    }

    /// Links a member of a class that an error leaves unknown, and gives the unknown type.
    fn undecided(&mut self, name: Ident) -> Ty {
        self.link(name, Target::Undecided, Ty::ERROR);
        Ty::ERROR
    }

    /// The type of a value, with fresh variables for its wildcards (JLS 5.1.10).
    fn capture(&mut self, ty: Ty) -> Ty {
        if !ty.has_wildcard_argument() {
            return ty;
        }
        // Types that are still being inferred may turn out alike, so they count together.
        let key = if ty.is_proper() { ty } else { Ty::ERROR };
        let serial = self.captures.entry(key).or_insert(if ty.is_proper() { 0 } else { 1 << 30 });
        *serial += 1;
        self.program.capture_as(ty, *serial)
    }

    /// Resolves the type of a value.
    fn written_type(&mut self, id: TypeRefId) -> Ty {
        let ty = self.resolver.resolve_variable_type(&self.body[id], self.findings);
        self.record_type(id, ty)
    }

    fn record_type(&mut self, id: TypeRefId, ty: Ty) -> Ty {
        self.saw_unknown |= ty.has_error();
        self.tables.types.insert(id, ty);
        ty
    }

    /// Records the type of an expression.
    fn record(&mut self, id: ExprId, ty: Ty) -> Ty {
        let typed = &mut self.tables[id];
        (typed.ty, typed.converted) = (ty, ty);
        self.saw_unknown |= ty.has_error() && !matches!(typed.meaning, Meaning::Package(_));
        ty
    }
}
