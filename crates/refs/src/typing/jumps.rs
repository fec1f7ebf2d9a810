//! Labels, `break`, `continue`, `yield` and `return` (JLS 14.7, 14.15 to 14.17, 14.21).

use slc_defs::hir::{Context, ExprId, Ident, MemberKind, Modifiers, Span, StmtId, StmtKind};
use slc_defs::{Code, MemberId, Site};

use super::{JumpTarget, Walk};
use crate::{Target, Ty};

impl Walk<'_> {
    /// Walks code that may jump to the statement `target`.
    pub(super) fn within(&mut self, target: StmtId, walk: impl FnOnce(&mut Self)) {
        self.frame.exits.targets.push(JumpTarget::Statement(target));
        walk(self);
        self.frame.exits.targets.pop();
    }

    /// The innermost statement around that `is_sought`, and whether a `switch` expression lies
    /// between.
    fn find_target(&self, is_sought: impl Fn(&StmtKind) -> bool) -> Option<(StmtId, bool)> {
        let mut is_outside = false;
        self.frame.exits.targets.iter().rev().find_map(|target| match *target {
            JumpTarget::Statement(id) => is_sought(&self.body[id].kind).then_some((id, is_outside)),
            JumpTarget::Switch(..) => {
                is_outside = true;
                None
            }
        })
    }

    fn find_label(&self, name: Ident) -> Option<(StmtId, bool)> {
        self.find_target(
            |kind| matches!(kind, StmtKind::Labeled { label, .. } if label.name == name.name),
        )
    }

    pub(super) fn labeled(&mut self, id: StmtId, label: Ident, body: StmtId) {
        if let Some((earlier, _)) = self.find_label(label) {
            let earlier = self.findings.site(Span::token(self.body[earlier].span.first));
            self.report(
                Code::Redeclared,
                label.span(),
                format!("label `{}` is already in use", label.name),
            )
            .label(earlier, "this one is around it");
        }
        self.within(id, |walk| walk.statement(body));
    }

    pub(super) fn jump(&mut self, id: StmtId, label: Option<Ident>, is_break: bool) {
        use StmtKind::{Do, For, ForEach, Labeled, Switch, While};
        let (body, keyword) = (self.body, if is_break { "break" } else { "continue" });
        let is_loop =
            |kind: &StmtKind| matches!(kind, While { .. } | Do { .. } | For(_) | ForEach { .. });
        let found = match label {
            Some(name) => self.find_label(name),
            None => {
                self.find_target(|kind| is_loop(kind) || (is_break && matches!(kind, Switch(_))))
            }
        };
        if let (Some(name), Some((labeled, _))) = (label, found) {
            self.link(name, Target::Label(body[labeled].span.first), Ty::VOID);
        }
        let is_in_switch =
            || self.frame.exits.targets.iter().any(|it| matches!(it, JumpTarget::Switch(..)));
        let message = match (found, label) {
            (None, Some(name)) => {
                self.unresolved(name);
                let message = format!("no statement around this one has the label `{}`", name.name);
                self.report(
                    Code::UndefinedName,
                    Span { focus: body[id].span.first, ..name.span() },
                    message,
                );
                return;
            }
            (Some((_, true)), _) => {
                format!("`{keyword}` cannot leave a `switch` expression, which needs `yield`")
            }
            (None, None) if is_in_switch() => {
                format!("`{keyword}` cannot leave a `switch` expression, which needs `yield`")
            }
            (None, None) if is_break => "`break` is outside any loop or `switch`".to_owned(),
            (None, None) => "`continue` is outside any loop".to_owned(),
            (Some((target, false)), name) => match (&body[target].kind, name) {
                (&Labeled { body: inner, .. }, Some(name))
                    if !is_break && !is_loop(&body[inner].kind) =>
                {
                    format!("`continue` needs a loop, and `{}` does not label one", name.name)
                }
                (&Labeled { body: inner, .. }, _) if !is_break => {
                    return self.record_jump(id, inner);
                }
                _ => return self.record_jump(id, target),
            },
        };
        self.report(Code::InvalidJump, body[id].span, message);
    }

    fn record_jump(&mut self, id: StmtId, target: StmtId) {
        self.tables.jumps.insert(id, target);
    }

    pub(super) fn yield_statement(&mut self, id: StmtId, value: ExprId) {
        let operand = self.value_operand(value);
        let switch = self.frame.exits.targets.iter_mut().rev().find_map(|target| match target {
            JumpTarget::Switch(switch, values) => Some((*switch, values)),
            JumpTarget::Statement(_) => None,
        });
        if let Some((switch, values)) = switch {
            values.push(operand);
            self.tables.yields.insert(id, switch);
        } else {
            self.assign_to(operand, Ty::ERROR);
            self.report(
                Code::InvalidJump,
                self.body[id].span,
                "`yield` is outside any `switch` expression",
            );
        }
    }

    /// Why the present code cannot `return` at all.
    fn why_no_return(&self) -> Option<&'static str> {
        let (member, exits) = (self.member(), &self.frame.exits);
        Some(if exits.targets.iter().any(|it| matches!(it, JumpTarget::Switch(..))) {
            "`return` cannot leave a `switch` expression, which needs `yield`"
        } else if exits.lambda.is_some() {
            return None;
        } else if member.key.kind == MemberKind::Initializer {
            "an initialiser block cannot `return`"
        } else if self.resolver.context == Context::EarlyConstruction {
            "a constructor cannot `return` before it calls `this(…)` or `super(…)`"
        } else {
            return None;
        })
    }

    pub(super) fn return_statement(&mut self, value: Option<ExprId>, span: Span) {
        let (member, result) = (self.member(), self.frame.result);
        let declaration = Site::Member(MemberId { class: self.class(), key: member.key });
        if let Some(message) = self.why_no_return() {
            value.map(|value| self.expect(value, Ty::ERROR));
            self.report(Code::InvalidJump, span, message);
            return;
        }
        match value {
            _ if self.frame.exits.lambda.is_some() => {
                let operand = value.map(|value| self.operand(value));
                self.frame.exits.returned.extend(operand);
            }
            None if member.modifiers.contains(Modifiers::COMPACT) => {
                let (message, site) =
                    ("a compact constructor cannot `return`", self.findings.site(span));
                self.report(Code::InvalidRecord, member.name_span(), message)
                    .label(site, "this would skip setting the fields");
            }
            Some(value) if result == Ty::VOID => {
                let operand = self.operand(value);
                self.assign_to(operand, Ty::ERROR);
                let sort = if member.key.kind == MemberKind::Method {
                    "a `void` method"
                } else {
                    "a constructor"
                };
                self.report(
                    Code::TypeMismatch,
                    self.span(value),
                    format!("{sort} cannot return a value"),
                )
                .label(declaration, "declared here");
            }
            Some(value) => _ = self.expect(value, result),
            None if result == Ty::VOID || result.is_error() => {}
            None => {
                let message =
                    format!("this `return` needs a value of type `{}`", self.type_name(result));
                self.report(Code::TypeMismatch, span, message).label(declaration, "declared here");
            }
        }
    }
}
