//! `switch` statements and expressions.

use slc_syntax::ast::{self, AstNode};
use slc_syntax::{Node, NodeKind, TokenKind};

use super::Lowering;
use super::types::{child, exact};
use crate::hir::*;

impl Lowering<'_> {
    pub(super) fn switch(&mut self, switch: Node<'_>) -> Box<Switch> {
        let selector = self.expression(child(switch), switch);
        let open = switch.own_tokens().find(|token| token.kind() == TokenKind::OpenBrace);
        let first =
            open.map_or(self.body.exprs[selector].span.last, |open| self.relative(open.index()));
        let span = Span { first, focus: first, ..self.span(switch) };
        let cases = self.in_scope(ScopeKind::Switch, span, |this| {
            let cases = switch.children().filter_map(ast::SwitchCase::cast);
            exact(cases.clone().map(|case| this.case(case)), cases.count())
        });
        Box::new(Switch { selector, cases })
    }

    fn case(&mut self, case: ast::SwitchCase<'_>) -> Case {
        let (node, mark, shown) = (case.node(), self.binding_mark(), self.body.shown_count());
        let whole = self.span(node);
        let end = node.own_tokens().last();
        let span =
            Span { last: end.map_or(whole.first, |end| self.relative(end.index())), ..whole };
        let labels = self.case_labels(case, mark);

        // It starts at the `:` or `->`, so that a case with nothing after that yet has its variables.
        let after_label = Span { first: span.last, ..whole };
        let guard = case.guard();
        let first = guard.map_or(after_label.first, |guard| self.span(guard.node()).first);
        let matched = self.binding_mark();
        self.show_bindings(mark..matched, Some(true), Span { first, ..whole });
        let guard = guard.map(|guard| self.condition(guard.condition(), guard.node()));
        self.show_bindings(matched..self.binding_mark(), Some(true), after_label);
        self.body.bindings.truncate(mark);

        let is_arrow = end.is_some_and(|end| end.kind() == TokenKind::Arrow);
        let mut statements = self.statements(Some(node));
        if is_arrow && statements.0.len != 1 {
            let block = self.add_statement(StmtKind::Block(statements), whole);
            statements = StmtList(self.body.stmt_lists.append([block]));
        }
        self.body.hide_bindings_since(shown);
        Case { labels, guard, is_arrow, span, statements }
    }

    fn case_labels(&mut self, case: ast::SwitchCase<'_>, mark: usize) -> Box<[CaseLabel]> {
        let node = case.node();
        if node.first_token().kind() == TokenKind::Default {
            return Box::new([CaseLabel::Default(Span::token(self.span(node).first))]);
        }
        let mut labels = Vec::with_capacity(1);
        for label in node.children().take_while(|it| ast::Stmt::cast(*it).is_none()) {
            if let Some(constant) = ast::Expr::cast(label) {
                labels.push(CaseLabel::Constant(self.expression(Some(constant), node)));
            } else if let Some(pattern) = ast::Pattern::cast(label) {
                labels.push(CaseLabel::Pattern(self.pattern(pattern, mark)));
            } else if label.kind() == NodeKind::DefaultLabel {
                labels.push(CaseLabel::Default(self.span(label)));
            }
        }
        if labels.is_empty() {
            labels.push(CaseLabel::Constant(self.expression(None, node)));
        }
        labels.into()
    }
}
