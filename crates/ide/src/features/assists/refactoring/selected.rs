//! The expression, statements or variable that a selection or a cursor means.

use slc_defs::hir::{ExprId, ExprKind, LocalId, Node, Span, StmtId, StmtKind};
use slc_refs::{Meaning, Target, Ty};
use slc_syntax::cst::node_kind;
use slc_syntax::{NodeKind, TokenKind};

use super::{MemberTree, covers};
use crate::features::assists::Selection;

impl<'db> MemberTree<'db> {
    /// Why there is nothing to extract.
    pub(crate) const NO_VALUE: &'static str = "select a whole expression that has a value";

    /// Editors ask at every move of the cursor, so that counts only if the user asked.
    pub(crate) fn to_extract_from(selection: &Selection<'db>) -> Option<Self> {
        (selection.is_asked_for || !selection.range.is_empty()).then(|| Self::at(selection))?
    }

    /// The tokens that the selection touches. A cursor just after a word means that word.
    fn selected_tokens(&self) -> Option<Span> {
        let (tokens, range) = (self.place.db.tokens(self.place.file), self.selection);
        let mut first = self.place.token;
        let mut end = tokens.index_from(range.end());
        if range.is_empty() {
            let touching = [Some(first), first.checked_sub(1)].into_iter().flatten();
            let touching =
                touching.filter(|&it| tokens.range(it).contains_inclusive(range.start()));
            let is_word = |it| tokens.kind(it) == TokenKind::Ident || tokens.kind(it).is_literal();
            first = touching.min_by_key(|&it| !is_word(it))?;
            end = first + 1;
        }
        let (first, last) = (first.checked_sub(self.base)?, end.checked_sub(self.base + 1)?);
        (first <= last).then_some(Span { first, focus: first, last })
    }

    /// Whether an expression has a value or an effect, as a type or a method's name has not.
    fn is_evaluated(&self, expr: ExprId) -> bool {
        let is_callee = |it: ExprId| matches!(self.body()[it].kind, ExprKind::Call { callee, .. } if callee == expr);
        !matches!(self.typed[expr].meaning, Meaning::Type | Meaning::Package(_))
            && !self.parent_expr(expr).is_some_and(is_callee)
            && !matches!(
                self.body()[expr].kind,
                ExprKind::Missing
                    | ExprKind::Super(_)
                    | ExprKind::Ref(_)
                    | ExprKind::Annotation(_)
                    | ExprKind::ConstructorCall(_)
            )
    }

    /// The selected expression, without its parentheses. A cursor means the innermost one that is
    /// more than a variable's name.
    pub(crate) fn selected_expression(&self) -> Option<ExprId> {
        let (body, tokens) = (self.body(), self.selected_tokens()?);
        let around = body.exprs.iter().filter(|(id, expr)| {
            covers(expr.span, tokens)
                && match self.selection.is_empty() {
                    true => !matches!(expr.kind, ExprKind::Name { .. } | ExprKind::This(_)),
                    false => covers(tokens, expr.span),
                }
                && self.is_evaluated(*id)
        });
        let (found, expr) = around.min_by_key(|(_, it)| it.span.last - it.span.first)?;
        let is_between = |it: Span| covers(it, tokens) && covers(expr.span, it) && it != expr.span;
        let is_whole = !body.stmts.values().any(|it| is_between(it.span));
        // The `new` of an enum constant is not written.
        let is_written = !matches!(&body[found].kind,
            ExprKind::New(new) if body[new.ty].element == slc_defs::hir::ElementRef::Own);
        (is_whole && is_written).then(|| body.without_parentheses(found))
    }

    /// Like [`Self::selected_expression`], if that has a value. The `;` after it may be selected too.
    pub(crate) fn selected_value(&self) -> Option<ExprId> {
        let in_statement = || match self.body()[*self.selected_statements()?.first()?] {
            slc_defs::hir::Stmt { kind: StmtKind::Expression(expr), span }
                if !self.selection.is_empty() && covers(span, self.selected_tokens()?) =>
            {
                Some(expr).filter(|&it| self.is_evaluated(it))
            }
            _ => None,
        };
        self.selected_expression().or_else(in_statement).filter(|&it| self.typed[it].ty != Ty::VOID)
    }

    /// The selected statements, which are whole and follow each other. A block means its contents,
    /// and a cursor the innermost statement.
    pub(crate) fn selected_statements(&self) -> Option<Vec<StmtId>> {
        let (body, tokens) = (self.body(), self.selected_tokens()?);
        let mut range = self.place.range_of(tokens);
        if self.selection.is_empty() {
            let around = body.stmts.iter().filter(|it| covers(it.1.span, tokens));
            let (innermost, _) = around.min_by_key(|(_, it)| it.span.last - it.span.first)?;
            range = self.syntax(innermost)?.text_range();
        }
        let is_inside = |node| range.contains_range(self.range(node));
        let mut found: Vec<_> = body.stmts.iter().map(|it| it.0).collect();
        found.retain(|&it| {
            is_inside(Node::Stmt(it)) && !self.parent(Node::Stmt(it)).is_some_and(is_inside)
        });
        found.sort_by_key(|&it| (body[it].span.first, body[it].span.last));
        let (first, last) = (self.syntax(*found.first()?)?, self.syntax(*found.last()?)?);
        let parent = first.parent().filter(|it| Some(it) == last.parent().as_ref())?;
        let is_run = match node_kind(&parent) {
            NodeKind::Block | NodeKind::SwitchCase => true,
            NodeKind::ForInit | NodeKind::ForUpdate => false,
            _ => first == last,
        };
        if !is_run || first.text_range().cover(last.text_range()) != range {
            return None;
        }
        if let [only] = found[..]
            && let StmtKind::Block(inner) = body[only].kind
        {
            found = body[inner].to_vec();
        }
        Some(found).filter(|it| !it.is_empty())
    }

    /// The local whose name is selected, where it is declared or used.
    pub(crate) fn selected_local(&self) -> Option<LocalId> {
        let token = self.selected_tokens().filter(|it| it.first == it.last)?.first;
        let declared = self.body().locals.iter().find(|it| it.1.name.token == token);
        declared.map(|it| it.0).or_else(|| {
            self.typed.links.iter().find_map(|link| match link.target {
                Target::Local(local) if link.name.token == token => Some(local),
                _ => None,
            })
        })
    }

    /// Fails unless an expression only gives a value, so that another could stand in its place.
    pub(crate) fn require_replaceable(&self, expr: ExprId) -> Result<(), String> {
        let (body, span) = (self.body(), self.body()[expr].span);
        self.require_understood(span)?;
        if self.is_written(expr) {
            return Err(format!("{} is assigned here, not read", self.quoted(Node::Expr(expr))));
        }
        for (id, local) in body.locals.iter().filter(|it| span.contains(it.1.name.token)) {
            if self.uses(id).iter().any(|&it| !covers(span, body[it].span)) {
                return Err(format!("it declares `{}`, which is used after it", local.name.name));
            }
        }
        Ok(())
    }
}
