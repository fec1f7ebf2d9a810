//! A `switch` with patterns or `null`. `SwitchBootstraps` finds the first label, from some index
//! on, that the value's class fits. If the rest of that case fails, the search starts again.

use slc_defs::Name;
use slc_defs::hir::BinaryOperator;
use slc_refs::{Ty, Value};

use super::Desugar;
use super::patterns::Subject;
use super::switches::number;
use crate::tree::{Bootstrap, Case, CaseLabel, Conversion, Dynamic, Expr, ExprKind, Loadable};
use crate::tree::{Pattern, PatternKind, Stmt, StmtKind, Switch};

/// Whether control may reach the end of some statements, for all that the last one shows.
fn may_complete(statements: &[Stmt]) -> bool {
    use StmtKind::*;
    match statements.last().map(|it| &it.kind) {
        Some(Break(_) | Continue(_) | Yield(..) | Return(_) | Throw(_)) => false,
        Some(Block(inner, _) | Sequence(inner)) => may_complete(inner),
        _ => true,
    }
}

impl Desugar<'_> {
    pub(super) fn pattern_switch(&mut self, switch: &mut Switch, is_enum: bool) -> Vec<Stmt> {
        let (mut value, mut first, mut constants) =
            (switch.selector.take(), Vec::new(), Vec::new());
        if value.ty == Ty::NULL {
            value = value.widen(self.program.object());
        }
        let ty = value.ty;
        if !switch.labels().any(|it| matches!(it, CaseLabel::Null)) {
            value = value.step(Conversion::NonNull, ty);
        }
        self.expression(&mut value);
        let subject = self.symbols.keep(value, &mut first);
        let restart = self.symbols.keep(Expr::int(0), &mut first);
        let has_default = switch.has_default();
        for index in 0..switch.cases.len() {
            let (earlier, later) = switch.cases.split_at_mut(index);
            let is_last = later.len() == 1;
            let case = &mut later[0];
            let patterns =
                self.number_labels(case, &mut constants, ty, is_enum, is_last && !has_default);
            let mut start = Vec::new();
            if !patterns.is_empty() {
                let retry = restart.clone().assign(Expr::int(constants.len() as i32)).statement();
                let retry = Stmt::block(vec![retry, Stmt::new(StmtKind::Continue(switch.label))]);
                // A case that is fallen into is not tested. The index tells that it was.
                let falls_in = earlier.last_mut().filter(|it| {
                    may_complete(&it.body) && !patterns.iter().any(|it| self.binds(it))
                });
                let is_selected = falls_in.map(|previous| {
                    previous.body.push(restart.clone().assign(Expr::int(-1)).statement());
                    restart.clone().test(BinaryOperator::GreaterOrEqual, Expr::int(0))
                });
                let mut check = Stmt::empty();
                start = self.collect_bindings(|this| {
                    let known =
                        if patterns.len() == 1 { Subject::Selected } else { Subject::Tested };
                    let tests = patterns.iter().map(|it| this.test(subject.clone(), it, known));
                    let test = tests.reduce(|all, it| all.test(BinaryOperator::Or, it)).into_iter();
                    let test = test.chain(case.guard.take()).reduce(Expr::and).map(Expr::negated);
                    let mut fails = is_selected
                        .into_iter()
                        .chain(test)
                        .reduce(Expr::and)
                        .unwrap_or_else(Expr::null);
                    this.expression(&mut fails);
                    check = Stmt::when(fails, retry).at(case.at);
                });
                start.push(check);
            }
            self.block(&mut case.body);
            case.body.splice(0..0, start);
        }
        let (bootstrap, name) = match is_enum {
            true => (Bootstrap::EnumSwitch, "enumSwitch"),
            false => (Bootstrap::TypeSwitch, "typeSwitch"),
        };
        let subject = if is_enum || self.unit.release >= 23 {
            subject
        } else {
            subject.widen(self.program.object())
        };
        let call = Dynamic {
            bootstrap,
            name: Name::new(name),
            constants,
            arguments: vec![subject, restart],
        };
        switch.selector = Expr::new(ExprKind::Dynamic(Box::new(call)), Ty::INT);
        first
    }

    /// Replaces the labels of a case by their indices among `constants`, and gives its patterns.
    fn number_labels(
        &self,
        case: &mut Case,
        constants: &mut Vec<Loadable>,
        selector: Ty,
        is_enum: bool,
        may_be_default: bool,
    ) -> Vec<Pattern> {
        let mut patterns = Vec::new();
        for label in &mut case.labels {
            let constant = match std::mem::replace(label, number(constants.len() as i32)) {
                CaseLabel::Default => {
                    *label = CaseLabel::Default;
                    continue;
                }
                CaseLabel::Null => {
                    *label = number(-1);
                    continue;
                }
                CaseLabel::Constant(value) => Loadable::Value(value),
                CaseLabel::Enum(constant) if is_enum => {
                    Loadable::Value(Value::String(constant.name.as_str().encode_utf16().collect()))
                }
                CaseLabel::Enum(constant) => Loadable::EnumConstant(constant),
                CaseLabel::Pattern(pattern) => {
                    let is_guarded =
                        case.guard.as_ref().is_some_and(|it| it.as_constant().is_none());
                    if pattern.is_unconditional && !is_guarded && may_be_default {
                        *label = CaseLabel::Default;
                    }
                    let class = if self.program.is_subtype(selector, pattern.ty) {
                        selector
                    } else {
                        pattern.ty
                    };
                    patterns.push(pattern);
                    Loadable::Class(class)
                }
            };
            constants.push(constant);
        }
        patterns
    }

    /// Whether a pattern declares a variable with a name.
    pub(super) fn binds(&self, pattern: &Pattern) -> bool {
        match &pattern.kind {
            &PatternKind::Type(variable) => {
                !matches!(self.symbols[variable].name, Name::EMPTY | Name::UNDERSCORE)
            }
            PatternKind::Record(components) => components.iter().any(|it| self.binds(&it.2)),
        }
    }
}
