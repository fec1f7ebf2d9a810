//! Patterns, and the scopes of their variables (JLS 6.3.1 and 6.3.2).
//!
//! Lowering a condition leaves the variables that it introduces on a stack. Whoever lowers it
//! notes the stack's height first, and so finds them above that mark.

use std::ops::Range;

use slc_syntax::Node;
use slc_syntax::ast::{self, AstNode};

use super::Lowering;
use crate::hir::*;

/// A pattern variable that a condition introduces.
#[derive(Clone, Copy)]
pub(super) struct Binding {
    pub(super) local: LocalId,
    /// The value of the condition that introduces it.
    pub(super) when: bool,
}

impl Lowering<'_> {
    /// The height of the stack.
    #[inline]
    pub(super) fn binding_mark(&self) -> usize {
        self.body.bindings.len()
    }

    /// Lowers one of the patterns whose variables lie above `mark`.
    pub(super) fn pattern(&mut self, pattern: ast::Pattern<'_>, mark: usize) -> PatternId {
        let kind = self.pattern_kind(pattern, mark).unwrap_or(PatternKind::Missing);
        let span = self.span(pattern.node());
        self.body.patterns.alloc(Pattern { kind, span })
    }

    fn pattern_kind(&mut self, pattern: ast::Pattern<'_>, mark: usize) -> Option<PatternKind> {
        Some(match pattern {
            ast::Pattern::MatchAllPattern(_) => PatternKind::Any,
            ast::Pattern::TypePattern(it) => {
                let local = self.local(it.node(), it.declarator()?, LocalKind::Binding)?;
                let earlier = mark..self.binding_mark();
                self.body.bindings.push(Binding { local, when: true });
                self.note_conflicts(earlier.clone(), earlier.end, |_, _| true);
                PatternKind::Type(local)
            }
            ast::Pattern::RecordPattern(it) => PatternKind::Record {
                ty: self.add_type(it.ty()?, 0),
                components: it.components().map(|part| self.pattern(part, mark)).collect(),
            },
        })
    }

    /// Makes each variable from position `later` on shadow a namesake among `earlier`, if the
    /// values that introduce the two conflict.
    fn note_conflicts(
        &mut self,
        earlier: Range<usize>,
        later: usize,
        conflict: fn(bool, bool) -> bool,
    ) {
        let body = &mut self.body;
        for new in &body.bindings[later..] {
            let name = body.locals[new.local].name.name;
            let namesake = body.bindings[earlier.clone()].iter().rfind(|old| {
                body.locals[old.local].name.name == name && conflict(old.when, new.when)
            });
            if let Some(old) = namesake.filter(|_| body.is_usable(name)) {
                body.locals[new.local].shadows = Some(old.local);
            }
        }
    }

    /// Brings into scope, for the tokens of `span`, those of `bindings` that `when` introduces.
    pub(super) fn show_bindings(&mut self, bindings: Range<usize>, when: Option<bool>, span: Span) {
        for position in bindings {
            let Binding { local, when: value } = self.body.bindings[position];
            if when.is_none_or(|when| when == value)
                && self.body.show(local)
                && span.first <= span.last
            {
                self.body.binding_ranges.alloc(BindingRange {
                    local,
                    first: span.first,
                    last: span.last,
                });
            }
        }
    }

    /// Runs `lower` on `node`, with those of `bindings` in scope that `when` introduces.
    #[inline]
    pub(super) fn with_bindings<T>(
        &mut self,
        bindings: Range<usize>,
        when: bool,
        node: Option<Node<'_>>,
        lower: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let shown = self.body.shown_count();
        if let Some(node) = node.filter(|_| !bindings.is_empty()) {
            self.show_bindings(bindings, Some(when), self.span(node));
        }
        let result = lower(self);
        self.body.hide_since(shown);
        result
    }

    /// Drops the variables above `mark` that `when` does not introduce.
    pub(super) fn keep_bindings(&mut self, mark: usize, when: bool) {
        if self.binding_mark() > mark {
            self.body.bindings.extract_if(mark.., |it| it.when != when).for_each(drop);
        }
    }

    /// Lowers the operand of `!`.
    pub(super) fn negated(&mut self, operand: Option<ast::Expr<'_>>, parent: Node<'_>) -> ExprId {
        let mark = self.binding_mark();
        let operand = self.condition(operand, parent);
        self.body.bindings[mark..].iter_mut().for_each(|it| it.when = !it.when);
        operand
    }

    /// Lowers the right operand of `&&` or `||`, which is evaluated `when` the left has that
    /// value. The left's variables lie above `mark`.
    pub(super) fn right_condition(
        &mut self,
        binary: ast::BinaryExpr<'_>,
        mark: usize,
        when: bool,
    ) -> ExprId {
        let (left, right) = (mark..self.binding_mark(), binary.right());
        let id = self.with_bindings(left.clone(), when, right.map(AstNode::node), |this| {
            this.condition(right, binary.node())
        });
        self.note_conflicts(left.clone(), left.end, |old, new| old == new);
        self.keep_bindings(mark, when);
        id
    }

    pub(super) fn conditional(
        &mut self,
        it: ast::ConditionalExpr<'_>,
        span: &mut Span,
    ) -> Option<ExprKind> {
        let mark = self.binding_mark();
        let condition = self.left_condition(it.condition(), span)?.0;
        let tested = mark..self.binding_mark();
        let branch = |this: &mut Self, value: Option<ast::Expr<'_>>, when| {
            this.with_bindings(tested.clone(), when, value.map(AstNode::node), |this| {
                this.condition(value, it.node())
            })
        };
        let then = branch(self, it.then_value(), true);
        self.note_conflicts(tested.clone(), tested.end, |old, _| !old);
        let of_then = tested.end..self.binding_mark();
        let otherwise = branch(self, it.else_value(), false);
        self.note_conflicts(tested, of_then.end, |old, _| old);
        self.note_conflicts(of_then.clone(), of_then.end, |old, new| old == new);
        self.body.bindings.truncate(mark);
        Some(ExprKind::Conditional { condition, then, otherwise })
    }

    pub(super) fn instance_of(
        &mut self,
        it: ast::InstanceofExpr<'_>,
        span: &mut Span,
    ) -> Option<ExprKind> {
        let operand = self.left_operand(it.operand(), span)?.0;
        Some(match it.pattern() {
            Some(pattern) => {
                ExprKind::Matches { operand, pattern: self.pattern(pattern, self.binding_mark()) }
            }
            None => ExprKind::InstanceOf { operand, ty: self.add_type(it.ty()?, 0) },
        })
    }
}
