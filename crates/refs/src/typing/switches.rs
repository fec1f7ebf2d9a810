//! `switch` statements and expressions: their selectors and the shape of their cases (JLS 14.11).

use slc_defs::hir::{Case, CaseLabel, ExprId, ExprKind, Node, PatternId, Primitive, Span, Switch};
use slc_defs::{ClassId, Code, KnownClass, Name};

use super::labels::Labels;
use super::{JumpTarget, Walk};
use crate::calls::Operand;
use crate::{Ty, flow};

/// What a `switch` is on, which decides what its constants may be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Selector {
    /// `int` or narrower, or the box of one.
    Integer,
    String,
    Enum(ClassId),
    /// Any other reference.
    Object,
    Unknown,
}

impl Walk<'_> {
    pub(super) fn switch_expression(&mut self, id: ExprId, switch: &Switch) -> Operand {
        self.frame.exits.targets.push(JumpTarget::Switch(id, Vec::new()));
        self.switch(switch);
        match self.frame.exits.targets.pop() {
            Some(JumpTarget::Switch(_, values)) if !values.is_empty() => {
                return Operand::Branches(id, values);
            }
            _ if self.body.has_errors => {}
            _ => {
                self.report(Code::InvalidCase, self.span(id), "this `switch` never gives a value")
                    .help("write a case with a value after its `->`, or with `yield`");
            }
        }
        self.record(id, Ty::ERROR);
        self.standalone(id)
    }

    pub(super) fn switch(&mut self, switch: &Switch) {
        let (ty, selector) = self.selector(switch);
        let mut labels = Labels::new(ty, selector);
        let mut mixed = switch.cases.iter().find(|case| case.is_arrow != switch.cases[0].is_arrow);
        for (position, case) in switch.cases.iter().enumerate() {
            if mixed.take_if(|it| std::ptr::eq(*it, case)).is_some() {
                self.report(Code::InvalidCase, case.span, "a `switch` cannot mix `:` and `->`")
                    .help("write every case the same way");
            }
            if self.check_combination(case) {
                self.check_fall_through(&switch.cases, position);
            }
            self.case_labels(case, &mut labels);
            self.statements(case.statements);
        }
        if labels.is_enhanced {
            self.tables.enhanced_switches.insert(switch.selector);
        } else if let Selector::Enum(_) = selector {
            // The code calls `ordinal()`.
            self.require_visible_members(ty, self.span(switch.selector));
        }
    }

    fn selector(&mut self, switch: &Switch) -> (Ty, Selector) {
        let (program, id) = (self.program, switch.selector);
        let ty = self.value(id);
        let is_small = |it: &Primitive| (Primitive::Byte..=Primitive::Int).contains(it);
        let selector = match program.unboxed(ty).filter(is_small) {
            _ if program.is_erroneous(ty) => Selector::Unknown,
            Some(primitive) => {
                self.tables[id].converted = primitive.into();
                Selector::Integer
            }
            None if ty.primitive().is_some() => {
                let message = format!(
                    "`switch` needs `int`, `char`, `short`, `byte` or an object, not `{}`",
                    self.type_name(ty)
                );
                self.report(Code::TypeMismatch, self.span(id), message)
                    .help("a `switch` on any other primitive is a preview feature");
                Selector::Unknown
            }
            None if ty == program.known(KnownClass::String).into() => Selector::String,
            None => match program.erasure(ty).class().filter(|&it| program.info(it).is_enum()) {
                Some(class) => Selector::Enum(class),
                None => Selector::Object,
            },
        };
        let has_patterns = || {
            switch
                .cases
                .iter()
                .flat_map(|it| &it.labels)
                .any(|it| matches!(it, CaseLabel::Pattern(_)))
        };
        if selector == Selector::Object && !has_patterns() {
            self.require_release(
                21,
                self.span(id),
                &format!("a `switch` on `{}`", self.type_name(ty)),
            );
        }
        (if selector == Selector::Unknown { Ty::ERROR } else { ty }, selector)
    }

    pub(super) fn label_span(&self, label: CaseLabel) -> Span {
        match label {
            CaseLabel::Constant(expr) => self.span(expr),
            CaseLabel::Pattern(pattern) => self.body[pattern].span,
            CaseLabel::Default(span) => span,
        }
    }

    pub(super) fn is_null(&self, label: CaseLabel) -> bool {
        matches!(label, CaseLabel::Constant(it) if self.body[self.body.without_parentheses(it)].kind == ExprKind::Null)
    }

    fn has_variables(&self, pattern: PatternId) -> bool {
        let mut found = false;
        self.body.walk(Node::Pattern(pattern), &mut |node| {
            found |= matches!(node, Node::Local(it) if self.body[it].name.name != Name::UNDERSCORE);
            !found
        });
        found
    }

    /// Checks that the labels of one case may stand together.
    fn check_combination(&mut self, case: &Case) -> bool {
        let [first, rest @ ..] = &*case.labels else { return true };
        let binds =
            |&label: &CaseLabel| matches!(label, CaseLabel::Pattern(it) if self.has_variables(it));
        let (culprit, message) = match *first {
            _ if self.is_null(*first) => {
                let others =
                    if let [CaseLabel::Default(_), others @ ..] = rest { others } else { rest };
                (others.first(), "`null` can share its case only with `default`")
            }
            CaseLabel::Constant(_) | CaseLabel::Default(_) => {
                let is_constant = |&label: &CaseLabel| {
                    matches!(label, CaseLabel::Constant(_)) && !self.is_null(label)
                };
                (
                    rest.iter().find(|it| !is_constant(it)),
                    "a constant can share its case only with other constants",
                )
            }
            CaseLabel::Pattern(_) if case.labels.iter().any(binds) => {
                (rest.first(), "a pattern with variables must be alone in its case")
            }
            CaseLabel::Pattern(_) => (
                rest.iter().find(|it| !matches!(it, CaseLabel::Pattern(_))),
                "a pattern can share its case only with other patterns",
            ),
        };
        let Some(&culprit) = culprit else { return true };
        self.report(Code::InvalidCase, self.label_span(culprit), message)
            .help("give this label a case of its own");
        false
    }

    /// Checks that code is reached only through the pattern whose variables it can use.
    fn check_fall_through(&mut self, cases: &[Case], position: usize) {
        let case = &cases[position];
        let Some(&CaseLabel::Pattern(pattern)) = case.labels.first() else { return };
        if case.is_arrow || !self.has_variables(pattern) {
            return;
        }
        let is_entered = |previous: &Case| {
            !previous.is_arrow
                && self.body[previous.statements]
                    .iter()
                    .all(|&it| flow::can_complete_normally(self.body, &self.tables, it))
        };
        let message =
            if !case.statements.0.is_empty() && cases[..position].last().is_some_and(is_entered) {
                "the case above falls through to this pattern, whose variables would have no values"
            } else if case.statements.0.is_empty()
                && cases[position..].iter().any(|it| !it.statements.0.is_empty())
            {
                "a pattern with variables cannot fall through to the next case"
            } else {
                return;
            };
        self.report(Code::InvalidCase, self.body[pattern].span, message)
            .help("end each case with `break`, or write `->`");
    }
}
