//! Class headers, and the classes declared inside a body.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use slc_syntax::ast::{self, AstNode};
use slc_syntax::{ErrorKind, Node, NodeKind, Token};

use super::Lowering;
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
        if !matches!(node.kind(), NodeKind::ClassDecl | NodeKind::UnsupportedClassDecl) {
            return None;
        }
        let body = node.children().find(|child| child.kind() == NodeKind::ClassBody);
        Some(Self { node, body, name: node.names().next()? })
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
        ClassDecl { header, members: self.members.into() }
    }
}

impl Lowering<'_> {
    pub(super) fn class_header(&self, class: ClassSyntax<'_>) -> ClassHeader {
        let keyword = class.name.index() - 1;
        let written = self.modifiers(class.node);
        let mut header = ClassHeader {
            kind: ClassKind::Unsupported,
            name: self.ident(class.name),
            modifiers: written.flags,
            keyword: self.relative(keyword),
            override_token: written.override_token.map_or(0, |token| self.relative(token)),
            superclass: None,
            interfaces: Box::default(),
        };
        let tokens = class.node.token_range();
        let header_end = class.body.map_or(tokens.end, |body| body.token_range().start);
        // Type parameters and the like are unsupported, but cost the class no member.
        if self.errors_in(tokens.start..header_end).any(|kind| kind != ErrorKind::Unsupported) {
            header.modifiers |= Modifiers::BROKEN;
        }
        let Some(decl) = ast::ClassDecl::cast(class.node) else { return header };
        let lower = |ty| self.type_ref(ty, 0);
        let mut extended = decl.extends_clause().into_iter().flat_map(|it| it.types()).map(lower);
        if self.parse.tokens().kind(keyword) == slc_syntax::TokenKind::Interface {
            header.kind = ClassKind::Interface;
            header.interfaces = extended.collect();
        } else {
            header.kind = ClassKind::Class;
            header.superclass = extended.next();
            header.interfaces =
                decl.implements_clause().into_iter().flat_map(|it| it.types()).map(lower).collect();
        }
        header
    }

    pub(super) fn local_class(
        &mut self,
        class: ClassSyntax<'_>,
        placement: Placement,
    ) -> Option<LocalClassId> {
        let outer_parameters = self.enter_type_parameters(class.node);
        let id = self.class_in_body(self.class_header(class), class.node, class.body, placement);
        self.type_parameters.truncate(outer_parameters);
        id
    }

    pub(super) fn anonymous_class(&mut self, body: Node<'_>) -> Option<LocalClassId> {
        let token = self.span(body).first;
        let header = ClassHeader {
            kind: ClassKind::Class,
            name: Ident { name: Name::EMPTY, token },
            modifiers: Modifiers::empty(),
            keyword: token,
            override_token: 0,
            superclass: None,
            interfaces: Box::default(),
        };
        self.class_in_body(header, body, Some(body), Placement::Anonymous)
    }

    fn class_in_body(
        &mut self,
        header: ClassHeader,
        node: Node<'_>,
        braces: Option<Node<'_>>,
        placement: Placement,
    ) -> Option<LocalClassId> {
        let class = LocalClass {
            decl: ClassDecl { header: header.clone(), members: Box::default() },
            code: Box::default(),
            placement,
            context: if placement == Placement::Member {
                Context::Instance
            } else {
                self.body.context
            },
            parent: self.body.class,
            scope: self.body.scope?,
            span: self.span(node),
        };
        let id = self.body.classes.alloc(class);
        let Some(braces) = braces else { return Some(id) };
        let outer_class = self.body.class.replace(id);
        let (mut members, mut code) = (MemberList::default(), Vec::new());
        self.in_scope(ScopeKind::Class(id), self.span(braces), |this| {
            for node in braces.children() {
                if let Some(class) = ClassSyntax::cast(node) {
                    this.local_class(class, Placement::Member);
                }
                this.each_member(node, &mut members, |this, member, decl| {
                    code.push(if member.has_code() {
                        this.code(member, decl, header.kind)
                    } else {
                        Code::default()
                    });
                });
            }
        });
        self.body.class = outer_class;
        let class = &mut self.body.classes[id];
        (class.decl, class.code) = (members.into_class(header), code.into());
        Some(id)
    }
}
