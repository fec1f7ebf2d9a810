//! Gathers what is declared of each variable: fields, locals and formals alike.

use rustc_hash::FxHashMap;
use slc_codegen::Slots;
use slc_defs::hir::{Body, ExprId, ExprKind, Modifiers, ScopeId, ScopeKind, Span, TokenIndex};
use slc_defs::{File, Name, Owner};
use slc_refs::storage::{MemberCode, TypedFile, VariableId};
use slc_refs::{Family, Field, Meaning, Signature, Ty, TypedBody};

use super::MethodFormals;
use crate::database::Database;
use crate::views::Constant;
use crate::views::frames::routine_name;
use crate::views::symbol::{Describer, is_library};

/// A variable as its declaration gives it.
pub(super) struct Declared<'a> {
    pub(super) id: VariableId,
    pub(super) describer: Describer<'a>,
    pub(super) name: Name,
    /// Counted from the start of the file that is viewed.
    pub(super) token: TokenIndex,
    pub(super) owner: String,
    pub(super) family: Family,
    pub(super) modifiers: Modifiers,
    pub(super) ty: Ty,
    pub(super) sizes: &'a [u32],
    pub(super) slot: Option<u32>,
    pub(super) is_ref: bool,
    pub(super) is_in_program: bool,
    pub(super) initial_value: Option<Constant>,
}

/// The variables that a file declares, in source order, and its methods.
pub(super) fn declared_variables<'a>(
    db: &'a Database,
    file: File,
    typed: &'a TypedFile,
) -> (Vec<Declared<'a>>, Vec<MethodFormals>) {
    let (mut variables, mut methods) = (Vec::new(), Vec::new());
    let (mut owners, slots) = (FxHashMap::default(), Slots::new(db, file, typed.bodies().iter()));
    for class in typed.classes(db) {
        let describer = Describer { db, file, body: class.host.map(|(body, _)| body) };
        let class_name = class.program.class_name(class.id);
        for &member in &class.members {
            let base = Owner::of_member(db, member.id).first_token(db).unwrap_or_default();
            let modifiers = describer.implied_modifiers(class.id, member.decl);
            let owner = format!("{class_name}.{}", routine_name(member.id, modifiers));
            match member.signature {
                Signature::Field(field) => {
                    let initializer =
                        member.code.and_then(|(it, code)| Some((it, code.initializer?)));
                    variables.push(Declared {
                        initial_value: initializer.and_then(|(it, expr)| initial_value(it, expr)),
                        ..of_field(describer, *field, base + member.decl.name_token)
                    });
                }
                Signature::Method(method) => {
                    let names = member.decl.parameters.iter().map(|it| it.name.name.to_string());
                    let signature = class.program.signature(method);
                    methods.push(MethodFormals {
                        name: owner.clone(),
                        signature,
                        position: db
                            .span_location(file, Span::token(base + member.decl.name_token))
                            .start(),
                        formals: names.collect(),
                    });
                    if member.code.is_none() {
                        variables.extend(bare_formals(describer, &slots, member, base, &owner));
                    }
                }
                Signature::Initializer => {}
            }
            if let Some((body, code)) = member.code
                && let Some(span) = (code.block.map(|block| body.body[block].span))
                    .or(code.initializer.map(|value| body.body[value].span))
                && let Some(scope) = member_scope(&body.body, span.first)
            {
                owners.insert((body.member, scope), owner);
            }
        }
    }
    for body in typed.bodies() {
        let owner = |scope| owners.get(&(body.member, scope)).cloned();
        add_locals(db, body, &slots, owner, &mut variables);
    }
    variables.sort_by_key(|variable| variable.token);
    (variables, methods)
}

fn of_field<'a>(describer: Describer<'a>, field: Field, token: TokenIndex) -> Declared<'a> {
    let program = describer.program();
    Declared {
        id: VariableId::Field(field.id),
        describer,
        name: field.id.key.name,
        token,
        owner: program.class_name(field.id.class),
        family: Family::of_field(program, field),
        modifiers: field.modifiers,
        ty: field.ty,
        sizes: describer.field_sizes(field),
        slot: None,
        is_ref: false,
        is_in_program: !is_library(describer.db, field.id.class),
        initial_value: None,
    }
}

/// The formals of a method without a body, which has no locals to stand for them.
fn bare_formals<'a>(
    describer: Describer<'a>,
    slots: &Slots,
    member: MemberCode<'a>,
    base: TokenIndex,
    owner: &str,
) -> Vec<Declared<'a>> {
    let Signature::Method(method) = member.signature else { return Vec::new() };
    let formals = member.decl.parameters.iter().zip(&method.formals).enumerate();
    let declared = formals.map(|(position, (parameter, formal))| Declared {
        // No code can name it, so it shares the method's identity, which no field has.
        id: VariableId::Field(member.id),
        describer,
        name: parameter.name.name,
        token: base + parameter.name.token,
        owner: owner.to_owned(),
        family: Family::Parameter,
        modifiers: parameter.modifiers,
        ty: formal.ty,
        sizes: &[],
        slot: slots.of_formal(member.id, position),
        is_ref: formal.is_ref,
        is_in_program: true,
        initial_value: None,
    });
    declared.collect()
}

/// The scope of the member whose code starts at `token`.
fn member_scope(body: &Body, token: TokenIndex) -> Option<ScopeId> {
    let mut around = std::iter::successors(body.scope_at(token), |&scope| body[scope].parent);
    around.find(|&scope| body[scope].kind == ScopeKind::Member)
}

/// Adds a body's locals. `owner` names a member, given its scope.
fn add_locals<'a>(
    db: &'a Database,
    typed: &'a TypedBody,
    slots: &Slots,
    owner: impl Fn(ScopeId) -> Option<String>,
    variables: &mut Vec<Declared<'a>>,
) {
    let body = &*typed.body;
    let base = Owner::Member(typed.member).first_token(db).unwrap_or_default();
    let mut member_scopes = FxHashMap::default();
    for (id, scope) in body.scopes.iter() {
        let around = scope.parent.filter(|_| scope.kind != ScopeKind::Member);
        member_scopes.insert(id, around.map_or(id, |parent| member_scopes[&parent]));
    }
    let locals = body.locals.iter().filter(|(_, local)| local.name.name != Name::EMPTY);
    variables.extend(locals.map(|(id, local)| {
        Declared {
            id: VariableId::Local(typed.member, id),
            describer: Describer::of_body(db, typed),
            name: local.name.name,
            token: base + local.name.token,
            owner: owner(member_scopes[&local.scope])
                .unwrap_or_else(|| typed.program(db).class_name(typed.class_id(local.class))),
            family: Family::of_local(local),
            modifiers: local.modifiers,
            ty: typed[id].ty,
            sizes: typed.local_sizes(id),
            slot: slots.of_local(typed.member, id),
            is_ref: local.modifiers.contains(Modifiers::REF),
            is_in_program: true,
            initial_value: (local.initializer.filter(|_| local.modifiers.is_static()))
                .and_then(|expr| initial_value(typed, expr)),
        }
    }));
}

/// The fields that `file` uses and does not declare, in the order of their first uses.
pub(super) fn used_fields<'a>(
    db: &'a Database,
    file: File,
    typed: &TypedFile,
) -> Vec<Declared<'a>> {
    let mut first_uses = FxHashMap::default();
    for body in typed.bodies() {
        let base = Owner::Member(body.member).first_token(db).unwrap_or_default();
        for (id, expr) in body.body.exprs.iter() {
            if let (Meaning::Field(field, _), ExprKind::Name { .. } | ExprKind::Select { .. }) =
                (&body[id].meaning, &expr.kind)
                && field.id.class.file(db) != file
            {
                let token = base + expr.span.last;
                let first = first_uses.entry(field.id).or_insert((token, *field));
                first.0 = token.min(first.0);
            }
        }
    }
    let describer = Describer { db, file, body: None };
    let fields = first_uses.into_values().map(|(token, field)| {
        let constant = describer.program().field_constants(field).and_then(|it| it.value.as_ref());
        Declared {
            initial_value: constant.map(Constant::from),
            ..of_field(describer, field, token)
        }
    });
    let mut fields: Vec<_> = fields.collect();
    fields.sort_by_key(|field| field.token);
    fields
}

/// The value of an initialiser that is a constant, or an array of constants.
fn initial_value(typed: &TypedBody, expr: ExprId) -> Option<Constant> {
    if let ExprKind::ArrayInitializer(elements) = typed.body[expr].kind {
        return typed.body[elements].iter().map(|&element| initial_value(typed, element)).collect();
    }
    let value = typed[expr].constant.as_ref()?;
    let primitive = typed[expr].converted.primitive();
    Some(Constant::from(primitive.and_then(|to| value.cast(to)).as_ref().unwrap_or(value)))
}
