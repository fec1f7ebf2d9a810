//! Class headers, and the classes declared inside a body.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use slc_syntax::ast::{self, AstNode};
use slc_syntax::{Node, NodeKind, Token, TokenKind};

use super::Lowering;
use super::member_syntax::MemberSyntax;
use super::types::child;
use crate::Name;
use crate::hir::*;

/// The parts of a class-like declaration that has a name.
#[derive(Clone, Copy)]
pub(super) struct ClassSyntax<'a> {
    pub(super) node: Node<'a>,
    pub(super) body: Option<Node<'a>>,
    name: Token<'a>,
}

impl<'a> ClassSyntax<'a> {
    pub(super) fn cast(node: Node<'a>) -> Option<Self> {
        if node.kind() != NodeKind::ClassDecl {
            return None;
        }
        let body = node.children().find(|child| child.kind() == NodeKind::ClassBody);
        Some(Self { node, body, name: node.names().next()? })
    }

    /// A record's components, with their parentheses.
    pub(super) fn components(self) -> Option<Node<'a>> {
        child(self.node).map(|list: ast::ParamList<'_>| list.node())
    }
}

/// The members of one class, as they are found.
#[derive(Default)]
pub(super) struct MemberList {
    pub(super) members: Vec<Arc<MemberDecl>>,
    pub(super) has_lost_members: bool,
    namesakes: FxHashMap<(MemberKind, Name), u32>,
}

impl MemberList {
    pub(super) fn next_key(&mut self, kind: MemberKind, name: Name) -> MemberKey {
        let count = self.namesakes.entry((kind, name)).or_default();
        *count += 1;
        MemberKey { kind, name, index: *count - 1 }
    }

    /// Adds a member that is already lowered, and says whether its key is the next one.
    pub(super) fn keep(&mut self, decl: &Arc<MemberDecl>) -> bool {
        self.members.push(decl.clone());
        self.next_key(decl.key.kind, decl.key.name) == decl.key
    }

    pub(super) fn into_class(self, mut header: ClassHeader) -> ClassDecl {
        if self.has_lost_members {
            header.modifiers |= Modifiers::BROKEN;
        }
        ClassDecl { header, members: self.members.into(), generated: Box::default() }
    }
}

impl Lowering<'_> {
    pub(super) fn class_header(&self, class: ClassSyntax<'_>) -> ClassHeader {
        let (node, keyword) = (class.node, class.name.index() - 1);
        let part = |kind| node.children().find(|child| child.kind() == kind);
        let kind = match part(NodeKind::ClassKeyword).map(|it| it.first_token().kind()) {
            Some(TokenKind::Interface) => ClassKind::Interface,
            Some(TokenKind::At) => ClassKind::Annotation,
            Some(TokenKind::Enum) => ClassKind::Enum,
            Some(TokenKind::Ident) => ClassKind::Record,
            _ => ClassKind::Class,
        };
        let mut modifiers = self.modifiers(node).flags;
        modifiers.set(Modifiers::BROKEN, self.has_error_in(MemberSyntax::header(node).tokens()));
        if kind == ClassKind::Enum {
            let members = class.body.into_iter().flat_map(Node::children);
            let mut constants = members.filter_map(ast::EnumConstant::cast);
            modifiers.set(Modifiers::SPECIALIZED, constants.any(|it| it.class_body().is_some()));
        }
        let extends = part(NodeKind::ExtendsClause);
        let (superclass, interfaces) = match kind.is_interface() {
            true => (None, extends),
            false => (extends.and_then(child), part(NodeKind::ImplementsClause)),
        };
        ClassHeader {
            kind,
            name: self.ident(class.name),
            modifiers,
            keyword: self.relative(keyword),
            type_parameters: self.type_parameters(node),
            superclass: superclass.map(|ty| self.type_ref(ty, 0)),
            interfaces: self.types_in(interfaces),
            permits: self.types_in(part(NodeKind::PermitsClause)),
            meta_annotations: None,
        }
    }

    pub(super) fn local_class(
        &mut self,
        class: ClassSyntax<'_>,
        placement: Placement,
    ) -> Option<LocalClassId> {
        let header = self.class_header(class);
        self.class_in_body(header, class.node, [class.components(), class.body], placement)
    }

    pub(super) fn anonymous_class(&mut self, body: Node<'_>) -> Option<LocalClassId> {
        let header = ClassHeader::unnamed(ClassKind::Class, self.span(body).first);
        self.class_in_body(header, body, [None, Some(body)], Placement::Anonymous)
    }

    /// Lowers the class `node`, whose members are in `containers`: its components and its braces.
    fn class_in_body(
        &mut self,
        header: ClassHeader,
        node: Node<'_>,
        containers: [Option<Node<'_>>; 2],
        placement: Placement,
    ) -> Option<LocalClassId> {
        let (is_member, span) = (placement == Placement::Member, self.span(node));
        let class = LocalClass {
            decl: MemberList::default().into_class(ClassHeader::unnamed(header.kind, 0)),
            code: Box::default(),
            placement,
            context: if is_member { Context::Instance } else { self.body.context },
            parent: self.body.class,
            member: self.body.member.filter(|_| !is_member),
            scope: self.body.scope?,
            span,
        };
        let id = self.body.classes.alloc(class);
        let outer_class = self.body.class.replace(id);
        let (mut members, mut code) = (MemberList::default(), Vec::new());
        let own_header = MemberSyntax::header(node);
        if placement != Placement::Anonymous
            && let Some(decl) = self.header_member(own_header, &mut members)
        {
            code.push(self.code(own_header, &decl, header.kind).unwrap_or_default());
        }
        let containers = containers.into_iter().flatten();
        let first = containers.clone().next().map_or(span.last, |it| self.span(it).first);
        self.in_scope(ScopeKind::Class(id), Span { first, focus: first, ..span }, |this| {
            for node in containers.flat_map(Node::children) {
                if let Some(class) = ClassSyntax::cast(node) {
                    this.local_class(class, Placement::Member);
                }
                this.each_member(node, &mut members, |this, member, decl| {
                    code.push(this.code(member, decl, header.kind).unwrap_or_default());
                });
            }
        });
        self.body.class = outer_class;
        let class = &mut self.body.classes[id];
        (class.decl, class.code) = (members.into_class(header), code.into());
        Some(id)
    }
}
