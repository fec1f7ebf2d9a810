//! The headers of fields, methods, constructors and initialiser blocks.

use std::ops::Range;
use std::sync::Arc;

use slc_syntax::ast::{self, AstNode};
use slc_syntax::{Node, NodeKind};

use super::Lowering;
use super::classes::MemberList;
use super::types::{child, dimension_count, is_sized};
use crate::Name;
use crate::hir::*;

/// The syntax of one member.
#[derive(Clone, Copy)]
pub(super) struct MemberSyntax<'a> {
    pub(super) node: Node<'a>,
    pub(super) declarator: Option<ast::Declarator<'a>>,
    pub(super) block: Option<ast::Block<'a>>,
}

impl MemberSyntax<'_> {
    pub(super) fn tokens(self) -> Range<u32> {
        let last_part = self.declarator.map_or(self.node, AstNode::node);
        self.node.token_range().start..last_part.token_range().end
    }

    pub(super) fn has_code(self) -> bool {
        self.block.is_some()
            || self.declarator.is_some_and(|it| it.initializer().is_some() || is_sized(it))
    }
}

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
        let kind = match node.kind() {
            NodeKind::MethodDecl => MemberKind::Method,
            NodeKind::ConstructorDecl => MemberKind::Constructor,
            NodeKind::Initializer => MemberKind::Initializer,
            NodeKind::VariableDecl => {
                for declarator in node.children().filter_map(ast::Declarator::cast) {
                    add(self, MemberKind::Field, Some(declarator), None);
                }
                return;
            }
            NodeKind::Skipped => return list.has_lost_members |= node.token_range().len() > 1,
            NodeKind::ClassDecl => return list.has_lost_members |= node.names().next().is_none(),
            _ => return,
        };
        let outer_parameters = self.enter_type_parameters(node);
        add(self, kind, None, child(node));
        self.type_parameters.truncate(outer_parameters);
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
        let name_span = Span::token(self.relative(name_token.index()));
        let ty = match child(node) {
            Some(ty) => self.type_ref(ty, dimension_count(named)),
            None => {
                let element =
                    if kind == MemberKind::Method { ElementRef::Error } else { ElementRef::Void };
                TypeRef { element, dimensions: 0, span: name_span }
            }
        };
        let written = self.modifiers(node);
        let mut decl = MemberDecl {
            key: list.next_key(kind, name),
            name_token: name_span.first,
            modifiers: written.flags,
            override_token: written.override_token.map_or(0, |token| self.relative(token)),
            ty,
            receiver: None,
            parameters: Box::default(),
            throws: Box::default(),
        };
        let header_end = if let Some(declarator) = declarator {
            decl.modifiers.set(Modifiers::SIZED, is_sized(declarator));
            decl.modifiers.set(Modifiers::DEFINED, declarator.initializer().is_some());
            let has_fault = self.has_error_in(declarator.node().token_range());
            // Later passes must not ask for the initialiser that the parser found missing.
            decl.modifiers.set(Modifiers::BROKEN, has_fault && declarator.initializer().is_none());
            child::<ast::Type<'_>>(node).map_or(0, |ty| ty.node().token_range().end)
        } else {
            let list = child::<ast::ParamList<'_>>(node);
            decl.receiver = list.and_then(|list| self.receiver_parameter(list.receiver_param()?));
            let params = list.into_iter().flat_map(|list| list.params());
            decl.parameters = params.clone().filter_map(|param| self.parameter(param)).collect();
            let thrown = child::<ast::ThrowsClause<'_>>(node).into_iter().flat_map(|it| it.types());
            decl.throws = thrown.map(|ty| self.type_ref(ty, 0)).collect();
            decl.modifiers
                .set(Modifiers::VARARGS, params.last().is_some_and(|it| it.ellipsis().is_some()));
            decl.modifiers
                .set(Modifiers::DEFINED, block.is_some() && kind != MemberKind::Initializer);
            block.map_or(node.token_range().end, |block| block.node().token_range().start)
        };
        if self.has_error_in(node.token_range().start..header_end) {
            decl.modifiers |= Modifiers::BROKEN;
        }
        Some(decl)
    }

    fn receiver_parameter(&self, param: ast::ReceiverParam<'_>) -> Option<Box<ReceiverParameter>> {
        let keyword = self.span(param.node()).last;
        let path: Box<[Ident]> = param.node().names().map(|name| self.ident(name)).collect();
        let qualifier = path.first().zip(path.last()).map(|(&first, last)| TypeRef {
            element: match path.len() {
                1 => ElementRef::Simple(first),
                _ => ElementRef::Qualified(path.clone()),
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
        let brackets = dimension_count(declarator.node()) + usize::from(param.ellipsis().is_some());
        Some(Parameter {
            name: self.ident_or_missing(declarator.name(), declarator.node().token_range().start),
            ty: self.type_ref(param.ty()?, brackets),
            modifiers,
        })
    }
}
