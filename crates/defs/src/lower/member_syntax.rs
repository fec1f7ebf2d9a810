//! The parts of one member in the syntax tree.

use std::ops::Range;

use slc_syntax::ast::{self, AstNode};
use slc_syntax::{Node, NodeKind};

use super::types::{child, is_sized};

/// The syntax of one member.
#[derive(Clone, Copy)]
pub(super) struct MemberSyntax<'a> {
    pub(super) node: Node<'a>,
    pub(super) declarator: Option<ast::Declarator<'a>>,
    pub(super) block: Option<ast::Block<'a>>,
}

impl<'a> MemberSyntax<'a> {
    /// The header of a class, a package or a module, as the member that holds its annotations.
    pub(super) fn header(node: Node<'a>) -> Self {
        Self { node, declarator: None, block: None }
    }

    pub(super) fn tokens(self) -> Range<u32> {
        let whole = self.node.token_range();
        let end = match self.node.kind() {
            NodeKind::ClassDecl => {
                child(self.node).map(|it: ast::ClassBody<'_>| it.node().token_range().start)
            }
            NodeKind::ModuleDecl => {
                child(self.node).map(|it: ast::Path<'_>| it.node().token_range().end)
            }
            _ => self.declarator.map(|it| it.node().token_range().end),
        };
        whole.start..end.unwrap_or(whole.end)
    }

    /// The two runs of tokens that may hold the annotations of its header.
    pub(super) fn header_parts(self) -> [Range<u32>; 2] {
        let (all, start) = (self.tokens(), |node: Node<'_>| node.token_range().start);
        match self.node.kind() {
            NodeKind::VariableDecl => {
                let first = child(self.node).map(|it: ast::Declarator<'_>| start(it.node()));
                let own = self.declarator.map_or(all.end, |it| start(it.node()));
                [
                    all.start..first.unwrap_or(all.end),
                    own..self.value().map_or(all.end, |it| start(it.node())),
                ]
            }
            // A component's annotations are its own.
            NodeKind::ClassDecl => {
                let components =
                    child(self.node).map(|it: ast::ParamList<'_>| it.node().token_range());
                let components = components.unwrap_or(all.end..all.end);
                [all.start..components.start, components.end..all.end]
            }
            NodeKind::EnumConstant => {
                [all.start..self.node.names().next().map_or(all.end, |name| name.index()), 0..0]
            }
            _ => [all.start..self.block.map_or(all.end, |it| start(it.node())), 0..0],
        }
    }

    pub(super) fn parameter_list(self) -> Option<ast::ParamList<'a>> {
        let has_formals =
            matches!(self.node.kind(), NodeKind::MethodDecl | NodeKind::ConstructorDecl);
        has_formals.then(|| child(self.node)).flatten()
    }

    /// A field's initialiser, or an annotation element's default.
    pub(super) fn value(self) -> Option<ast::Expr<'a>> {
        match self.declarator {
            Some(declarator) => declarator.initializer(),
            None => ast::MethodDecl::cast(self.node)?.default_value(),
        }
    }

    /// Whether it has code other than annotations.
    pub(super) fn has_code(self) -> bool {
        self.block.is_some()
            || self.value().is_some()
            || self.declarator.is_some_and(is_sized)
            || self.node.kind() == NodeKind::EnumConstant
    }
}
