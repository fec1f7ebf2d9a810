//! The nodes of classes, members and variables.

use slc_defs::Owner;
use slc_defs::hir::{self, LocalId, MemberKind, Modifiers, StmtKind, TokenIndex};
use slc_refs::storage::{ClassCode, MemberCode, formal_slots};
use slc_refs::{Callee, Family, Method, Signature, TypedBody, default_super_call};

use super::builder::{Attachment, Builder, Key, Nodes, child};
use super::{Construct, Role};
use crate::views::frames::routine_name;
use crate::views::symbol::Describer;

pub(super) fn add_class<'a>(nodes: &mut Nodes<'a>, class: &ClassCode<'a>) {
    let (db, file, program) = (nodes.db, nodes.file, class.program);
    let mut builder = Builder {
        nodes,
        describer: Describer { db, file, body: class.host.map(|(body, _)| body) },
        program,
        class: class.id,
        base: Owner::of_class(db, class.id).first_token(db).unwrap_or_default(),
    };
    let (info, supertypes) = (program.info(class.id), program.supertypes(class.id));
    let name = |class| program.qualified_name(class);
    let construct = Construct::Class {
        name: name(class.id),
        modifiers: info.modifiers.keywords(),
        is_interface: info.is_interface(),
        outer: info.outer.map(name),
        superclass: supertypes.superclass.map(name),
        interfaces: supertypes.interfaces.iter().copied().map(name).collect(),
    };
    let token = info.header.name.token;
    let node = builder.add(Attachment(None, Role::Class), construct, token);
    builder.declare(node, Key::Class(class.id));
    let under = child(node, Role::Member);
    if let Some(Signature::Method(method)) = &program.signatures(class.id).implicit_constructor {
        let constructor = builder.method_header(under, method, token);
        let block = builder.add(child(constructor, Role::Body), Construct::Block, token);
        builder.super_call(block, default_super_call(program, class.id).as_ref(), token);
        if !method.formals.is_empty() {
            builder.component_assignments(block, token);
        }
    }
    for &member in &class.members {
        builder.base = Owner::of_member(db, member.id).first_token(db).unwrap_or_default();
        if let Some((body, _)) = member.code {
            builder.describer.body = Some(body);
            builder.program = body.program(db);
        }
        builder.member(under, member);
    }
}

fn variable(
    name: impl ToString,
    modifiers: Modifiers,
    storage: Family,
    slot: Option<u32>,
) -> Construct {
    let is_ref = modifiers.contains(Modifiers::REF);
    Construct::Variable {
        name: name.to_string(),
        modifiers: modifiers.keywords(),
        storage,
        is_ref,
        slot,
    }
}

impl<'a> Builder<'a, '_> {
    fn member(&mut self, under: Attachment, member: MemberCode<'a>) {
        let token = member.decl.name_token;
        match member.signature {
            Signature::Field(field) => {
                let family = Family::of_field(self.program, *field);
                let construct = variable(field.id.key.name, field.modifiers, family, None);
                let sizes = self.describer.field_sizes(*field);
                let node = self.add_typed(under, construct, token, (field.ty, sizes));
                self.declare(node, Key::Member(field.id));
                if let Some((typed, &hir::MemberCode { initializer: Some(expr), .. })) = member.code
                {
                    self.initializer(typed, child(node, Role::Initializer), expr, sizes);
                }
            }
            Signature::Method(method) => {
                let node = self.method_header(under, method, token);
                match member.code {
                    Some((typed, code)) => self.code(typed, node, member, code),
                    None => self.bare_formals(node, member, method),
                }
            }
            Signature::Initializer => {
                let construct = Construct::Initializer { is_static: member.is_static() };
                let node = self.add(under, construct, token);
                if let Some((typed, code)) = member.code {
                    self.code(typed, node, member, code);
                }
            }
        }
    }

    fn method_header(&mut self, under: Attachment, method: &Method, token: TokenIndex) -> usize {
        let name = routine_name(method.id, method.modifiers).to_owned();
        let construct = Construct::Method { name, modifiers: method.modifiers.keywords() };
        let node = self.add_typed(under, construct, token, (method.result, &[]));
        self.declare(node, Key::Member(method.id));
        node
    }

    fn bare_formals(&mut self, node: usize, member: MemberCode<'a>, method: &Method) {
        let slots = formal_slots(self.program, method);
        for ((it, formal), slot) in member.decl.parameters.iter().zip(&method.formals).zip(slots) {
            let construct = variable(it.name.name, it.modifiers, Family::Parameter, Some(slot));
            self.add_typed(
                child(node, Role::Parameter),
                construct,
                it.name.token,
                (formal.ty, &[]),
            );
        }
    }

    fn code(
        &mut self,
        typed: &TypedBody,
        node: usize,
        member: MemberCode<'a>,
        code: &hir::MemberCode,
    ) {
        for &parameter in &code.parameters {
            self.local(typed, child(node, Role::Parameter), parameter);
        }
        let Some(block) = code.block else { return };
        let (under, written) = (child(node, Role::Body), &typed.body[block]);
        match written.kind {
            StmtKind::Block(list) if member.id.key.kind == MemberKind::Constructor => {
                let node = self.add(under, Construct::Block, written.span.first);
                let callee = typed.tables.implicit_super_calls.get(&block);
                self.super_call(node, callee, written.span.first);
                self.statements(typed, child(node, Role::Statement), list);
                if member.decl.modifiers.contains(Modifiers::COMPACT) {
                    self.component_assignments(node, written.span.last);
                }
            }
            _ => self.statement(typed, under, block),
        }
    }

    /// Marks where a canonical constructor stores a record's components.
    fn component_assignments(&mut self, block: usize, token: TokenIndex) {
        let construct = Construct::Omitted { construct: "assignment of components" };
        self.add(child(block, Role::Statement), construct, token);
    }

    /// Adds the `super()` that a constructor starts with when it names no call.
    fn super_call(&mut self, block: usize, callee: Option<&Callee>, token: TokenIndex) {
        if let Some(callee) = callee {
            let statement = self.add(child(block, Role::Statement), Construct::Evaluate, token);
            let call = self.constructor_call(child(statement, Role::Value), callee, token);
            self.implicit_outer(call, callee, token);
            self.pack_varargs(call, callee, token);
        }
    }

    pub(super) fn local(&mut self, typed: &TypedBody, under: Attachment, id: LocalId) -> usize {
        let local = &typed.body[id];
        let slot = self.nodes.facts[&typed.member].slots.get(&id).copied();
        let construct = variable(local.name.name, local.modifiers, Family::of_local(local), slot);
        let sizes = typed.local_sizes(id);
        let node = self.add_typed(under, construct, local.name.token, (typed[id].ty, sizes));
        self.declare(node, Key::Local(typed.member, id));
        if let Some(expr) = local.initializer {
            self.initializer(typed, child(node, Role::Initializer), expr, sizes);
        }
        node
    }
}
