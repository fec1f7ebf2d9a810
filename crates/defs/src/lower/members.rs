//! The headers of members.

use std::sync::Arc;

use slc_syntax::ast::{self, AstNode};
use slc_syntax::{Node, NodeKind};

use super::Lowering;
use super::classes::MemberList;
use super::member_syntax::MemberSyntax;
use super::types::{child, dimension_count, exact, is_sized};
use crate::Name;
use crate::hir::*;

impl Lowering<'_> {
    /// Adds each member that `node` declares to `list`, and calls `then` with it.
    pub(super) fn each_member(
        &mut self,
        node: Node<'_>,
        list: &mut MemberList,
        mut then: impl FnMut(&mut Self, MemberSyntax<'_>, &Arc<MemberDecl>),
    ) {
        let mut add = |this: &mut Self, kind, declarator, block| {
            let member = MemberSyntax { node, declarator, block };
            match this.member_decl(kind, member, list).map(Arc::new) {
                Some(decl) => {
                    then(this, member, &decl);
                    list.members.push(decl);
                }
                None => list.has_lost_members = true,
            }
        };
        match node.kind() {
            NodeKind::MethodDecl => add(self, MemberKind::Method, None, child(node)),
            NodeKind::ConstructorDecl => add(self, MemberKind::Constructor, None, child(node)),
            NodeKind::Initializer => add(self, MemberKind::Initializer, None, child(node)),
            NodeKind::EnumConstant => add(self, MemberKind::Field, None, None),
            NodeKind::VariableDecl | NodeKind::Param => {
                for declarator in node.children().filter_map(ast::Declarator::cast) {
                    add(self, MemberKind::Field, Some(declarator), None);
                }
            }
            NodeKind::Skipped => list.has_lost_members |= node.token_range().len() > 1,
            NodeKind::ClassDecl => list.has_lost_members |= node.names().next().is_none(),
            _ => {}
        }
    }

    /// Adds to `list` the member that holds the annotations of `header`, if there are any.
    pub(super) fn header_member(
        &self,
        header: MemberSyntax<'_>,
        list: &mut MemberList,
    ) -> Option<Arc<MemberDecl>> {
        if !header.header_parts().into_iter().any(|part| self.has_annotation_in(part)) {
            return None;
        }
        let key = list.next_key(MemberKind::Header, Name::HEADER);
        let decl = Arc::new(MemberDecl::bare(key, self.span(header.node).first));
        list.members.push(decl.clone());
        Some(decl)
    }

    fn member_decl(
        &self,
        kind: MemberKind,
        member: MemberSyntax<'_>,
        list: &mut MemberList,
    ) -> Option<MemberDecl> {
        let MemberSyntax { node, declarator, block } = member;
        let named = declarator.map_or(node, AstNode::node);
        let (name, name_token) = match kind {
            MemberKind::Initializer => (Name::INITIALIZER, block?.node().first_token()),
            MemberKind::Constructor => (Name::CONSTRUCTOR, named.names().next()?),
            _ => named.names().next().map(|token| (self.name(token), token))?,
        };
        let mut decl =
            MemberDecl::bare(list.next_key(kind, name), self.relative(name_token.index()));
        let written = self.modifiers(node);
        decl.modifiers = written.flags;
        decl.override_token = written.override_token.map_or(0, |token| self.relative(token));
        let header_end = if let Some(declarator) = declarator {
            decl.ty = self.variable_type(node, declarator)?;
            decl.modifiers |= self.field_flags(node, declarator);
            child::<ast::Type<'_>>(node).map_or(0, |ty| ty.node().token_range().end)
        } else if node.kind() == NodeKind::EnumConstant {
            decl.ty.element = ElementRef::Own;
            decl.modifiers |= Modifiers::PUBLIC | Modifiers::STATIC | Modifiers::FINAL;
            decl.modifiers |= Modifiers::ENUM_CONSTANT | Modifiers::DEFINED;
            let body = child::<ast::ClassBody<'_>>(node);
            decl.modifiers.set(Modifiers::SPECIALIZED, body.is_some());
            name_token.index()
        } else {
            if kind != MemberKind::Initializer {
                self.signature(member, &mut decl, list);
            }
            block.map_or(node.token_range().end, |block| block.node().token_range().start)
        };
        if self.has_error_in(node.token_range().start..header_end) {
            decl.modifiers |= Modifiers::BROKEN;
        }
        Some(decl)
    }

    fn field_flags(&self, declaration: Node<'_>, declarator: ast::Declarator<'_>) -> Modifiers {
        let (mut flags, is_defined) = (Modifiers::empty(), declarator.initializer().is_some());
        flags.set(Modifiers::SIZED, is_sized(declarator));
        flags.set(Modifiers::DEFINED, is_defined);
        // Later passes must not ask for the initialiser that the parser found missing.
        flags.set(
            Modifiers::BROKEN,
            !is_defined && self.has_error_in(declarator.node().token_range()),
        );
        if let Some(component) = ast::Param::cast(declaration) {
            flags |= Modifiers::COMPONENT | Modifiers::PRIVATE | Modifiers::FINAL;
            flags.set(Modifiers::VARARGS, component.ellipsis().is_some());
        }
        flags
    }

    /// Fills in the header of a method or constructor, which follows the `earlier` members.
    fn signature(&self, member: MemberSyntax<'_>, decl: &mut MemberDecl, earlier: &MemberList) {
        let node = member.node;
        if let Some(ty) = child(node) {
            decl.ty = self.type_ref(ty, dimension_count(node));
        } else if decl.key.kind == MemberKind::Method {
            decl.ty.element = ElementRef::Error;
        }
        decl.type_parameters = self.type_parameters(node);
        decl.throws = self.types_in(child(node).map(|it: ast::ThrowsClause<'_>| it.node()));
        decl.modifiers.set(Modifiers::DEFINED, member.has_code());
        decl.modifiers.set(Modifiers::DEFAULT_VALUE, member.value().is_some());
        if let Some(list) = member.parameter_list() {
            decl.receiver = list.receiver_param().and_then(|it| self.receiver_parameter(it));
            let lowered = list.params().filter_map(|param| self.parameter(param));
            decl.parameters = exact(lowered, list.params().count());
            let is_varargs = list.params().last().is_some_and(|it| it.ellipsis().is_some());
            decl.modifiers.set(Modifiers::VARARGS, is_varargs);
        } else if decl.key.kind == MemberKind::Constructor {
            take_components(decl, earlier);
        }
    }

    fn receiver_parameter(&self, param: ast::ReceiverParam<'_>) -> Option<Box<ReceiverParameter>> {
        let keyword = self.span(param.node()).last;
        let names = param.node().names().map(|name| self.ident(name));
        let qualifier =
            names.clone().next().zip(names.clone().last()).map(|(first, last)| TypeRef {
                element: match first == last {
                    true => ElementRef::Simple(first),
                    false => ElementRef::Path(
                        names.map(|name| Segment { name, arguments: None }).collect(),
                    ),
                },
                dimensions: 0,
                span: Span { last: last.token, ..first.span() },
            });
        Some(Box::new(ReceiverParameter { ty: self.type_ref(param.ty()?, 0), qualifier, keyword }))
    }

    fn parameter(&self, param: ast::Param<'_>) -> Option<Parameter> {
        let declarator = param.declarator()?;
        let mut modifiers = self.modifiers(param.node()).flags;
        modifiers.set(Modifiers::REF, param.ref_marker().is_some());
        modifiers.set(Modifiers::SIZED, is_sized(declarator));
        Some(Parameter {
            name: self.ident_or_missing(declarator.name(), declarator.node().token_range().start),
            ty: self.variable_type(param.node(), declarator)?,
            modifiers,
        })
    }
}

/// Gives a compact constructor the record's components as its parameters (JLS 8.10.4.2).
fn take_components(constructor: &mut MemberDecl, earlier: &MemberList) {
    let components =
        earlier.members.iter().filter(|it| it.modifiers.contains(Modifiers::COMPONENT));
    let token = constructor.name_token;
    let parameter = |component: &Arc<MemberDecl>| {
        let mut ty = component.ty.clone();
        move_to(&mut ty, token);
        Parameter {
            name: Ident { name: component.key.name, token },
            ty,
            modifiers: Modifiers::empty(),
        }
    };
    constructor.parameters = components.clone().map(parameter).collect();
    constructor.modifiers |= Modifiers::COMPACT;
    constructor.modifiers |= components.map(|it| it.modifiers & Modifiers::VARARGS).collect();
}

/// Puts every part of a component's type at `token`.
fn move_to(ty: &mut TypeRef, token: TokenIndex) {
    ty.span = Span::token(token);
    match &mut ty.element {
        ElementRef::Simple(name) => name.token = token,
        ElementRef::Path(path) => {
            for segment in path {
                segment.name.token = token;
                segment.arguments.iter_mut().flatten().for_each(|it| move_to(it, token));
            }
        }
        ElementRef::Wildcard(Some((_, bound))) => move_to(bound, token),
        _ => {}
    }
}
