//! Module declarations.

use slc_syntax::ast::{self, AstNode};

use super::Lowering;
use crate::hir::*;

impl Lowering<'_> {
    pub(super) fn module(&self, module: ast::ModuleDecl<'_>) -> Option<Box<ModuleDecl>> {
        let (name, keywords) = (module.name()?, module.node().names());
        let first = keywords.clone().next()?.index();
        Some(Box::new(ModuleDecl {
            name: self.dotted_name(name),
            is_open: keywords.count() > 1,
            directives: module.directives().filter_map(|it| self.directive(it)).collect(),
            span: Span { first, focus: first, ..self.span(name.node()) },
        }))
    }

    fn directive(&self, directive: ast::Directive<'_>) -> Option<Directive> {
        use ast::Directive::*;
        let node = directive.node();
        if self.has_error_in(node.token_range()) {
            return None;
        }
        let targets =
            node.children().filter_map(ast::DirectiveTargets::cast).flat_map(|it| it.paths());
        let modules = || targets.clone().map(|path| self.dotted_name(path)).collect();
        let kind = match directive {
            RequiresDirective(it) => DirectiveKind::Requires {
                module: self.dotted_name(it.module()?),
                is_static: it.static_token().is_some(),
                is_transitive: node.names().count() > 1,
            },
            ExportsDirective(it) => {
                DirectiveKind::Exports { package: self.dotted_name(it.package()?), to: modules() }
            }
            OpensDirective(it) => {
                DirectiveKind::Opens { package: self.dotted_name(it.package()?), to: modules() }
            }
            UsesDirective(it) => DirectiveKind::Uses(self.path_type(it.service()?.node())),
            ProvidesDirective(it) => DirectiveKind::Provides {
                service: self.path_type(it.service()?.node()),
                with: targets.clone().map(|path| self.path_type(path.node())).collect(),
            },
        };
        Some(Directive { kind, span: self.span(node) })
    }
}
