//! The nodes of classes, members and variables.

use slc_codegen::tree::{self, Expr, VariableId};
use slc_defs::Owner;
use slc_defs::hir::{Modifiers, TokenIndex};
use slc_refs::storage::{ClassCode, MemberCode};
use slc_refs::{Family, Method, Signature};

use super::builder::{Attachment, Builder, Key, child};
use super::conversions::Context;
use super::{Construct, Role};
use crate::file_links::member_site;
use crate::views::frames::routine_name;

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

impl<'a> Builder<'a> {
    /// A token of the body at hand, counted from the start of the file.
    pub(super) fn token(&self, token: TokenIndex) -> tree::Position {
        Some(self.base + token)
    }

    pub(super) fn class(&mut self, class: &ClassCode<'a>) {
        let (db, program, host) = (self.describer.db, class.program, class.host.map(|it| it.0));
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
        self.describer.body = host;
        self.base = Owner::of_class(db, class.id).first_token(db).unwrap_or_default();
        let node =
            self.add(Attachment(None, Role::Class), construct, self.token(info.header.name.token));
        self.declare(node, Key::Class(class.id));
        let (under, signatures) = (child(node, Role::Member), program.signatures(class.id));
        if let Some(Signature::Method(constructor)) = &signatures.implicit_constructor {
            self.method(under, constructor, None, None);
        }
        for &member in &class.members {
            self.base = Owner::of_member(db, member.id).first_token(db).unwrap_or_default();
            self.describer.body = member.code.map(|it| it.0).or(host);
            self.member(under, member);
        }
        let methods = signatures.members.iter().filter_map(Signature::as_method);
        for method in methods.filter(|it| it.modifiers.contains(Modifiers::IMPLICIT)) {
            let at = member_site(db, host, method.id).tokens(db).map(|it| it.first);
            self.method(under, method, None, at);
        }
    }

    fn member(&mut self, under: Attachment, member: MemberCode<'a>) {
        let at = self.token(member.decl.name_token);
        match *member.signature {
            Signature::Field(field) => {
                let family = Family::of_field(self.program(), field);
                let construct = variable(field.id.key.name, field.modifiers, family, None);
                let sizes = self.describer.field_sizes(field);
                let node = self.add_typed(under, construct, at, (field.ty, sizes));
                self.declare(node, Key::Member(field.id));
                let value = member.code.and_then(|code| self.trees.field(field, code));
                self.initializer(node, value.as_ref(), sizes);
            }
            Signature::Method(ref method) => self.method(under, method, Some(member), at),
            Signature::Initializer => {
                let node =
                    self.add(under, Construct::Initializer { is_static: member.is_static() }, at);
                let block =
                    member.code.and_then(|code| self.trees.initializer(member.id.class, code));
                block.iter().for_each(|it| self.statement(child(node, Role::Body), it));
            }
        }
    }

    fn method(
        &mut self,
        under: Attachment,
        method: &Method,
        written: Option<MemberCode<'a>>,
        at: tree::Position,
    ) {
        let name = routine_name(method.id, method.modifiers).to_owned();
        let construct = Construct::Method { name, modifiers: method.modifiers.keywords() };
        let node = self.add_typed(under, construct, at, (method.result, &[]));
        self.declare(node, Key::Member(method.id));
        let (formals, body) = self.trees.method(method, written.and_then(|it| it.code));
        for (position, (&id, formal)) in formals.iter().zip(&method.formals).enumerate() {
            let under = child(node, Role::Parameter);
            if self.local(under, id).is_none() {
                let decl = written.and_then(|it| it.decl.parameters.get(position));
                let modifiers = decl.map_or(Modifiers::empty(), |it| it.modifiers);
                let (name, slot) =
                    (self.trees.symbols[id].name, self.slots.of_formal(method.id, position));
                let construct = variable(name, modifiers, Family::Parameter, slot);
                let at = decl.and_then(|it| self.token(it.name.token));
                let node = self.add_typed(under, construct, at, (formal.ty, &[]));
                self.declare(node, Key::Variable(id));
            }
        }
        let body = body.map(|it| tree::Stmt { at: it.at.filter(|_| written.is_some()), ..it });
        body.iter().for_each(|it| self.statement(child(node, Role::Body), it));
    }

    /// Adds a variable if the code at hand declares it, and gives its node and its sizes.
    pub(super) fn local(
        &mut self,
        under: Attachment,
        id: VariableId,
    ) -> Option<(usize, &'a [u32])> {
        let (typed, local) = (self.describer.body?, self.trees.symbols[id].declaration?.local);
        let (written, sizes) = (&typed.body[local], typed.local_sizes(local));
        let slot = self.slots.of_local(typed.member, local);
        let construct =
            variable(written.name.name, written.modifiers, Family::of_local(written), slot);
        let node = self.add_typed(
            under,
            construct,
            self.token(written.name.token),
            (typed[local].ty, sizes),
        );
        self.declare(node, Key::Variable(id));
        Some((node, sizes))
    }

    pub(super) fn initializer(&mut self, variable: usize, value: Option<&Expr>, sizes: &[u32]) {
        let context = if sizes.is_empty() { Context::Typed } else { Context::Place(sizes) };
        value.inspect(|it| self.expression_in(child(variable, Role::Initializer), it, context));
    }
}
