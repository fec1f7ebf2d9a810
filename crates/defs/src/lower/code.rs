//! A member's code: its entry points, scopes and local variables.

use slc_syntax::ast::{self, AstNode};
use slc_syntax::{Node, NodeKind};

use super::Lowering;
use super::annotations::modifier_nodes;
use super::member_syntax::MemberSyntax;
use super::types::{exact, is_sized};
use crate::hir::*;

impl Lowering<'_> {
    pub(super) fn in_scope<T>(
        &mut self,
        kind: ScopeKind,
        span: Span,
        lower: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let (parent, shown) = (self.body.scope, self.body.shown_count());
        self.body.scope = Some(self.body.scopes.alloc(Scope { kind, parent, span }));
        let result = lower(self);
        self.body.hide_since(shown);
        self.body.scope = parent;
        result
    }

    /// Lowers the code of `member`, if it has any.
    pub(super) fn code(
        &mut self,
        member: MemberSyntax<'_>,
        decl: &MemberDecl,
        class: ClassKind,
    ) -> Option<MemberCode> {
        let is_annotated = member.header_parts().into_iter().any(|it| self.has_annotation_in(it));
        if !is_annotated && !member.has_code() {
            return None;
        }
        let is_field = decl.key.kind == MemberKind::Field;
        let is_interface_field = class.is_interface() && is_field;
        let is_static = decl.modifiers.is_static()
            || is_interface_field
            || class == ClassKind::Globals
            || decl.key.kind == MemberKind::Header;
        let context = if is_static { Context::Static } else { Context::Instance };
        let outer_context = std::mem::replace(&mut self.body.context, context);
        let outer_member = self.body.member.replace(decl.key);
        let (groups, returns) = (self.body.open_annotations.len(), self.body.open_returns.len());
        // In a local class the declarators of `int a = 1, b = 2;` need scopes that do not overlap.
        let own_declarator = member
            .declarator
            .filter(|_| self.body.class.is_some() && member.node.kind() == NodeKind::VariableDecl);
        let span = self.span(own_declarator.map_or(member.node, AstNode::node));
        let span = Span { last: self.relative(member.tokens().end - 1), ..span };
        let mut code = MemberCode::default();
        self.in_scope(ScopeKind::Member, span, |this| {
            if is_annotated {
                this.header_annotations(member);
            }
            if let Some(block) = member.block {
                return this.parameters_and_block(decl, block, &mut code);
            }
            code.sizes = member.declarator.map(|it| this.sizes(it)).unwrap_or_default();
            let first_expr = this.body.exprs.0.len();
            code.initializer = match ast::EnumConstant::cast(member.node) {
                Some(constant) => Some(this.enum_constant(constant, decl)),
                None => this.optional_expression(member.value()),
            };
            code.is_constant_shaped = is_field
                && (is_interface_field || decl.modifiers.is_final())
                && code.initializer.is_some()
                && this.body.is_constant_shaped_from(first_expr);
        });
        code.annotations = self.take_groups(groups);
        self.body.open_returns.truncate(returns);
        (self.body.context, self.body.member) = (outer_context, outer_member);
        Some(code)
    }

    fn parameters_and_block(
        &mut self,
        decl: &MemberDecl,
        block: ast::Block<'_>,
        code: &mut MemberCode,
    ) {
        let declared = decl.parameters.iter().filter_map(|Parameter { name, ty, modifiers }| {
            self.body.declare(*name, LocalKind::Parameter, *modifiers, ty.clone())
        });
        code.parameters = exact(declared, decl.parameters.len());
        let is_call = |statement: &ast::Stmt<'_>| matches!(statement, ast::Stmt::ExprStmt(it) if matches!(it.expr(), Some(ast::Expr::ConstructorCall(_))));
        let is_constructor = decl.key.kind == MemberKind::Constructor;
        let call = is_constructor.then(|| block.statements().find(is_call)).flatten();
        let call = call.map(|call| call.node().token_range());
        let context = self.body.context;
        if call.is_some() {
            self.body.context = Context::EarlyConstruction;
        }
        code.block = Some(self.block_with(block, |this, statement| {
            if call == Some(statement.node().token_range())
                && let Some(&last) = this.body.open_stmts.last()
                && let StmtKind::Expression(expression) = this.body.stmts[last].kind
            {
                (code.constructor_call, this.body.context) = (Some(expression), context);
            }
        }));
    }

    fn sizes(&mut self, declarator: ast::Declarator<'_>) -> ExprList {
        if !is_sized(declarator) {
            return Run::default();
        }
        let size = |this: &mut Self, it: ast::Dimension<'_>| this.expression(it.size(), it.node());
        self.expression_list(declarator.dimensions(), size)
    }

    /// Declares one variable of `declaration`, which holds the modifiers and any type.
    pub(super) fn local(
        &mut self,
        declaration: Node<'_>,
        declarator: ast::Declarator<'_>,
        kind: LocalKind,
    ) -> Option<LocalId> {
        let mut modifiers = self.modifiers(declaration).flags;
        modifiers.set(Modifiers::SIZED, is_sized(declarator));
        let name = self.ident_or_missing(declarator.name(), declarator.node().token_range().start);
        let inferred = TypeRef { element: ElementRef::Inferred, dimensions: 0, span: name.span() };
        let ty = self.variable_type(declaration, declarator).unwrap_or(inferred);
        self.variable_type_annotations(declaration, Some(declarator));
        let sizes = self.sizes(declarator);
        let id = self.body.declare(name, kind, modifiers, ty)?;
        // To javac, a variable is in scope in its own annotations.
        let annotations = self.annotation_list(modifier_nodes(declaration));
        self.add_group(Annotated::Local(id), annotations);
        let initializer = self.optional_expression(declarator.initializer());
        let local = &mut self.body.locals[id];
        (local.sizes, local.initializer) = (sizes, initializer);
        Some(id)
    }
}
