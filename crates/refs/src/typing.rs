//! The one walk that types a body. Everything else reads its result.

mod arrays;
mod assignment;
mod calls;
mod candidates;
mod creation;
mod expressions;
mod fields;
mod members;
mod names;
mod operators;
mod result;
mod statements;
mod this;
mod variables;

use std::cell::RefCell;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use slc_defs::hir::{
    Body, Context, ExprId, Ident, Local, LocalClassId, MemberDecl, Modifiers, Span, StmtId,
    TypeRefId,
};
use slc_defs::{ClassId, Code, Db, Diagnostic, Dialect, MemberId, Name, Origin, Owner, Severity};

pub(crate) use creation::implicit_super_call;
pub use result::{Callee, Meaning, Tables, TypedBody, TypedExpr, TypedLocal, without_parentheses};

use crate::findings::{Findings, Keep};
use crate::local_classes::LocalClasses;
use crate::resolve::signatures::{implied_modifiers, resolve_member};
use crate::{Accessor, FieldConstants, Program, Signature, Target, Ty, TypeScope};

/// Types a body, and records its links. This is not a query: it takes microseconds.
pub fn type_body(db: &dyn Db, member: MemberId, body: &Arc<Body>) -> TypedBody {
    let mut findings = Findings::new(Owner::Member(member), Keep::Links);
    let typed = walk(db, member, body, &mut findings);
    TypedBody { links: findings.links, ..typed }
}

pub(crate) fn walk(
    db: &dyn Db,
    member: MemberId,
    body: &Arc<Body>,
    findings: &mut Findings,
) -> TypedBody {
    let local_classes = LocalClasses::new(db, member, body);
    let receivers = RefCell::default();
    let mut program =
        Program::with_local_classes(db, local_classes.as_ref()).at_home_in(member.class);
    program.receivers = (!db.checks_once()).then_some(&receivers);
    let signature = signature_of(program, member.class, &body.member);
    let mut walk = Walk::new(program, member, body, findings);
    walk.member_code(&body.code, &signature);
    let Walk { tables, saw_unknown, .. } = walk;
    let has_errors = body.has_errors
        || saw_unknown
        || findings.diagnostics.iter().any(|it| it.code.severity() == Severity::Error);
    let (body, links) = (body.clone(), Vec::new());
    TypedBody {
        member,
        signature,
        body,
        tables,
        links,
        has_errors,
        local_classes,
        receivers: receivers.into_inner(),
    }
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
    let local_classes = LocalClasses::new(db, field, body);
    let program = Program::with_local_classes(db, local_classes.as_ref());
    let findings = &mut Findings::new(Owner::Member(field), Keep::Nothing);
    let signature = signature_of(program, field.class, &body.member);
    let mut walk = Walk { purpose, ..Walk::new(program, field, body, findings) };
    let constants = signature.as_field().map(|field| walk.evaluate(field, &body.code));
    (constants.unwrap_or_default(), walk.fields_read)
}

/// A member's own types, found without depending on the rest of its class.
fn signature_of(program: Program<'_>, class: ClassId, member: &MemberDecl) -> Signature {
    resolve_member(program, class, member, &mut Findings::new(Owner::Class(class), Keep::Nothing))
}

/// Where some code stands: its class, and which `this` it has.
#[derive(Clone, Copy)]
pub(crate) struct Standpoint {
    pub(crate) class: ClassId,
    pub(crate) context: Context,
}

/// The member whose code is being walked: the body's own, or one of a class inside it.
struct Frame<'a> {
    standpoint: Standpoint,
    local_class: Option<LocalClassId>,
    member: &'a MemberDecl,
    scope: TypeScope,
    accessor: Accessor,
    /// The type of `return`.
    result: Ty,
    /// The loops, switches and labelled statements around the present statement.
    targets: Vec<StmtId>,
    /// The one place where `this(…)` or `super(…)` may stand.
    first_expression: Option<ExprId>,
}

impl<'a> Frame<'a> {
    fn new(program: Program<'_>, class: ClassId, member: &'a MemberDecl) -> Self {
        let info = program.info(class);
        let is_static = implied_modifiers(info.header.kind, member).contains(Modifiers::STATIC);
        let context = if is_static { Context::Static } else { Context::Instance };
        Self {
            standpoint: Standpoint { class, context },
            local_class: program.local(class).map(|local| local.index),
            member,
            scope: TypeScope::of_members(program, class),
            accessor: Accessor { package: info.package, class: Some(class) },
            result: Ty::VOID,
            targets: Vec::new(),
            first_expression: None,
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

struct Walk<'a> {
    program: Program<'a>,
    member: MemberId,
    body: &'a Body,
    findings: &'a mut Findings,
    tables: Tables,
    frame: Frame<'a>,
    /// Whether some type was unknown, perhaps because of an error in another declaration.
    saw_unknown: bool,
    /// The longest chain of constants below those read so far.
    constant_depth: u32,
    /// Filled when a name is first found to be missing.
    locals_by_name: FxHashMap<Name, Vec<&'a Local>>,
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
            ..Tables::default()
        };
        let frame = Frame::new(program, member.class, &body.member);
        Self {
            program,
            member,
            body,
            findings,
            tables,
            frame,
            saw_unknown: false,
            constant_depth: 0,
            locals_by_name: FxHashMap::default(),
            purpose: Purpose::Check,
            fields_read: Vec::new(),
        }
    }

    fn class(&self) -> ClassId {
        self.frame.standpoint.class
    }

    fn is_java(&self) -> bool {
        self.frame.scope.file.origin(self.program.db) == Origin::Source(Dialect::Java)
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

    fn link(&mut self, name: Ident, target: Target, ty: Ty) {
        self.findings.link(name, target, ty, Some(self.frame.standpoint.class));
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

    /// Resolves the type of a value.
    fn written_type(&mut self, id: TypeRefId) -> Ty {
        let ty =
            self.program.resolve_variable_type(self.frame.scope, &self.body[id], self.findings);
        self.record_type(id, ty)
    }

    fn record_type(&mut self, id: TypeRefId, ty: Ty) -> Ty {
        self.saw_unknown |= ty.is_error();
        self.tables.types.insert(id, ty);
        ty
    }
}
