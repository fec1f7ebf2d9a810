//! The package, the imports, and the classes outside any body.

use std::sync::Arc;

use slc_syntax::ast::{self, AstNode};
use slc_syntax::{Node, TokenKind};

use super::Lowering;
use super::classes::{ClassSyntax, MemberList};
use crate::Name;
use crate::hir::*;

impl Lowering<'_> {
    pub(super) fn file_header(&self, file: ast::SourceFile<'_>) -> FileHeader {
        let path = |path: Option<ast::Path<'_>>| -> Box<[Ident]> {
            path.iter().flat_map(|path| path.node().names()).map(|name| self.ident(name)).collect()
        };
        let import = |import: ast::ImportDecl<'_>| {
            let (names, is_on_demand) = (path(import.path()), import.star().is_some());
            let is_whole = import.path()?.node().token_range().len() + 1 == names.len() * 2;
            (is_whole && names.len() + usize::from(is_on_demand) > 1).then(|| Import {
                path: names,
                is_static: import.static_token().is_some(),
                is_on_demand,
                span: self.span(import.node()),
            })
        };
        FileHeader {
            package: path(file.package_decl().and_then(|package| package.path())),
            imports: file.imports().filter_map(import).collect(),
        }
    }

    pub(super) fn file_classes(&mut self, file: ast::SourceFile<'_>) {
        let mut members = MemberList::default();
        let places = self.outer_members(Some(file.node()), ClassKind::Globals, &mut members);
        if !places.is_empty() {
            let header = ClassHeader {
                kind: ClassKind::Globals,
                name: Ident { name: Name::EMPTY, token: 0 },
                modifiers: Modifiers::empty(),
                keyword: 0,
                override_token: 0,
                superclass: None,
                interfaces: Box::default(),
            };
            self.push_class(None, members.into_class(header), file.node(), places);
        }
        self.outer_classes(file.node(), None);
    }

    fn outer_classes(&mut self, container: Node<'_>, parent: Option<u32>) {
        for class in container.children().filter_map(ClassSyntax::cast) {
            let outer_parameters = self.enter_type_parameters(class.node);
            self.base = class.node.token_range().start;
            let header = self.class_header(class);
            let mut members = MemberList::default();
            let places = self.outer_members(class.body, header.kind, &mut members);
            let index = self.classes.len() as u32;
            self.push_class(parent, members.into_class(header), class.node, places);
            if let Some(body) = class.body {
                self.outer_classes(body, Some(index));
            }
            self.type_parameters.truncate(outer_parameters);
        }
    }

    fn push_class(
        &mut self,
        parent: Option<u32>,
        decl: ClassDecl,
        node: Node<'_>,
        members: Vec<LoweredMember>,
    ) {
        self.base = 0;
        let (decl, extent) = (Arc::new(decl), self.span(node));
        self.classes.push(LoweredClass { parent, decl, extent, members: members.into() });
    }

    /// Adds to `members` those in `container` other than classes, each with a body of its own.
    pub(super) fn outer_members(
        &mut self,
        container: Option<Node<'_>>,
        class: ClassKind,
        members: &mut MemberList,
    ) -> Vec<LoweredMember> {
        let mut places = Vec::new();
        for node in container.iter().flat_map(|container| container.children()) {
            self.base = node.token_range().start;
            self.each_member(node, members, |this, member, decl| {
                let tokens = member.tokens();
                let body = member.has_code().then(|| {
                    let code = this.code(member, decl, class);
                    // The `;` after a field, or its absence, belongs to the last declarator.
                    let is_closed = this.parse.tokens().kind(tokens.end) == TokenKind::Semicolon;
                    let has_errors =
                        this.has_error_in(tokens.start..tokens.end + u32::from(is_closed));
                    Arc::new(this.body.finish(decl.clone(), code, has_errors))
                });
                places.push(LoweredMember {
                    first_token: tokens.start,
                    last_token: tokens.end - 1,
                    body,
                });
            });
        }
        places
    }
}
