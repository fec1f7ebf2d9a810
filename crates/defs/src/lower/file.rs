//! The package, the imports, and the classes outside any body.

use std::sync::Arc;

use slc_syntax::ast::{self, AstNode};
use slc_syntax::{Dialect, Node, TokenKind};

use super::Lowering;
use super::classes::{ClassSyntax, MemberList};
use super::member_syntax::MemberSyntax;
use crate::hir::*;

impl Lowering<'_> {
    pub(super) fn dotted_name(&self, path: ast::Path<'_>) -> DottedName {
        path.node().names().map(|name| self.ident(name)).collect()
    }

    pub(super) fn file_header(&self, file: ast::SourceFile<'_>) -> FileHeader {
        let package = file.package_decl().and_then(|package| package.path());
        FileHeader {
            package: package.map(|path| self.dotted_name(path)).unwrap_or_default(),
            imports: file.imports().filter_map(|import| self.import(import)).collect(),
            module: file.module_decl().and_then(|module| self.module(module)),
        }
    }

    fn import(&self, import: ast::ImportDecl<'_>) -> Option<Import> {
        let (path, is_module) = (self.dotted_name(import.path()?), import.module_token().is_some());
        let is_on_demand = is_module || import.star().is_some();
        let is_whole = import.path()?.node().token_range().len() + 1 == path.len() * 2;
        (is_whole && path.len() + usize::from(is_on_demand) > 1).then(|| Import {
            path,
            is_static: import.static_token().is_some(),
            is_module,
            is_on_demand,
            span: self.span(import.node()),
        })
    }

    pub(super) fn file_classes(&mut self, file: ast::SourceFile<'_>) {
        // A Java file with a package has been told that it cannot be compact. Other files must
        // still find its classes.
        let is_compact = self.dialect == Dialect::Java && file.package_decl().is_none();
        let kind = if is_compact { ClassKind::Compact } else { ClassKind::Globals };
        let (mut members, mut places) = (MemberList::default(), Vec::new());
        self.outer_members(file.node(), kind, &mut members, &mut places);
        let parent = (is_compact && !places.is_empty()).then_some(0);
        if !places.is_empty() {
            self.push_class(
                None,
                members.into_class(ClassHeader::unnamed(kind, 0)),
                file.node(),
                places,
            );
        }
        self.unit_class(file);
        self.outer_classes(file.node(), parent);
    }

    /// Adds the class that holds the annotations of the package or the module, if there are any.
    fn unit_class(&mut self, file: ast::SourceFile<'_>) {
        let (mut members, mut places) = (MemberList::default(), Vec::new());
        let package = file.package_decl().map(AstNode::node);
        for node in package.into_iter().chain(file.module_decl().map(AstNode::node)) {
            places.extend(self.outer_header(node, ClassKind::Unit, &mut members));
        }
        if !places.is_empty() {
            let decl = members.into_class(ClassHeader::unnamed(ClassKind::Unit, 0));
            self.push_class(None, decl, file.node(), places);
        }
    }

    fn outer_classes(&mut self, container: Node<'_>, parent: Option<u32>) {
        for class in container.children().filter_map(ClassSyntax::cast) {
            self.base = class.node.token_range().start;
            let header = self.class_header(class);
            let (mut members, mut places) = (MemberList::default(), Vec::new());
            places.extend(self.outer_header(class.node, header.kind, &mut members));
            for container in class.components().into_iter().chain(class.body) {
                self.outer_members(container, header.kind, &mut members, &mut places);
            }
            let index = self.classes.len() as u32;
            self.push_class(parent, members.into_class(header), class.node, places);
            if let Some(body) = class.body {
                self.outer_classes(body, Some(index));
            }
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

    /// Adds to `members` the one for the annotations in the header of `node`, if it has any.
    fn outer_header(
        &mut self,
        node: Node<'_>,
        class: ClassKind,
        members: &mut MemberList,
    ) -> Option<LoweredMember> {
        self.base = node.token_range().start;
        let header = MemberSyntax::header(node);
        let decl = self.header_member(header, members)?;
        Some(self.outer_member(header, &decl, class))
    }

    /// Adds to `members` and `places` those in `container` other than classes.
    pub(super) fn outer_members(
        &mut self,
        container: Node<'_>,
        class: ClassKind,
        members: &mut MemberList,
        places: &mut Vec<LoweredMember>,
    ) {
        for node in container.children() {
            self.base = node.token_range().start;
            self.each_member(node, members, |this, member, decl| {
                places.push(this.outer_member(member, decl, class));
            });
        }
    }

    /// Gives a member a body of its own.
    fn outer_member(
        &mut self,
        member: MemberSyntax<'_>,
        decl: &Arc<MemberDecl>,
        class: ClassKind,
    ) -> LoweredMember {
        let tokens = member.tokens();
        let body = self.code(member, decl, class).map(|code| {
            // The `;` after a field, or its absence, belongs to the last declarator.
            let is_closed = self.parse.tokens().kind(tokens.end) == TokenKind::Semicolon;
            let has_errors = self.has_error_in(tokens.start..tokens.end + u32::from(is_closed));
            Arc::new(self.body.finish(decl.clone(), code, has_errors))
        });
        LoweredMember { first_token: tokens.start, last_token: tokens.end - 1, body }
    }
}
