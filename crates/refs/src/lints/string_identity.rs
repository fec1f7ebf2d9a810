//! `==` on strings, unless the code around it shows that it is meant.

use rustc_hash::FxHashSet;
use slc_defs::hir::{BinaryOperator, ExprId, ExprKind};
use slc_defs::{Code, KnownClass, MemberId, Remedy};

use super::likely_bugs::Scan;
use crate::{Meaning, Ty};

/// A variable, whichever object it belongs to.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Variable {
    Local(slc_defs::hir::LocalId),
    Field(MemberId),
    /// What any call of a method gives.
    Result(MemberId),
    /// Any element of an array.
    Element,
}

/// The signs that a body's author knows what `==` does to strings.
#[derive(Default)]
pub(super) struct Deliberate {
    /// The operands that it also compares by their text.
    compared: FxHashSet<[Variable; 2]>,
    /// The variables that it gives the value of another, or of a method of their own: `==` then
    /// asks whether one is still the other.
    derived: FxHashSet<[Variable; 2]>,
    /// The variables whose lengths it takes, as it does to compare two letter by letter.
    measured: FxHashSet<Variable>,
    interns: bool,
}

impl Scan<'_> {
    fn variable(&self, expr: ExprId) -> Option<Variable> {
        let expr = self.typed.body.without_parentheses(expr);
        if let ExprKind::Assign { target, .. } | ExprKind::Cast { operand: target, .. } =
            self.typed.body[expr].kind
        {
            return self.variable(target);
        }
        match &self.typed[expr].meaning {
            Meaning::Local(local) => Some(Variable::Local(*local)),
            Meaning::Field(field, _) => Some(Variable::Field(field.id)),
            Meaning::Call(callee) => Some(Variable::Result(callee.method.id)),
            Meaning::ArrayElement { .. } => Some(Variable::Element),
            _ => None,
        }
    }

    pub(super) fn identity(&mut self, id: ExprId, operator: BinaryOperator, operands: [ExprId; 2]) {
        let (typed, ty) = (self.typed, self.typed[operands[0]].ty);
        if ty != typed[operands[1]].ty
            || !ty.is_reference()
            || ty != Ty::from(self.program.known(KnownClass::String))
            // Equal constants are one object (JLS 3.10.5).
            || operands.iter().all(|&it| typed[it].constant.is_some())
            || self.is_deliberate(operands)
        {
            return;
        }
        let (symbol, not) =
            (operator.symbol(), if operator == BinaryOperator::Equal { "" } else { "!" });
        let text = if typed.body.is_primary(operands[0]) {
            format!("{not}….equals(…)")
        } else {
            format!("{not}(…).equals(…)")
        };
        let remedy =
            Remedy::rewrite(typed.body[id].span, text, operands.map(|it| typed.body[it].span));
        let message = format!("`{symbol}` asks whether two strings are one object, not their text");
        self.findings
            .report(Code::StringIdentity, typed.body[id].span, message)
            .remedy(remedy)
            .help(format!(
                "write `{not}a.equals(b)`, or `{not}Objects.equals(a, b)` if `a` may be null"
            ));
    }

    fn is_deliberate(&mut self, operands: [ExprId; 2]) -> bool {
        let typed = self.typed;
        // A named string is often a marker, or what callers are known to pass.
        let is_marker = |&operand: &ExprId| match typed[operand].meaning {
            Meaning::Field(field, _) => field.modifiers.is_static() && field.modifiers.is_final(),
            Meaning::This(_) => true,
            Meaning::Local(local) => {
                typed.body[local].initializer.is_some_and(|it| self.is_interned(it))
            }
            _ => self.is_interned(operand),
        };
        if operands.iter().any(is_marker) {
            return true;
        }
        let variables = operands.map(|it| self.variable(it));
        let deliberate = self.deliberate.take().unwrap_or_else(|| self.find_deliberate());
        let deliberate = self.deliberate.insert(deliberate);
        let [Some(first), Some(second)] = variables else { return deliberate.interns };
        deliberate.interns
            || deliberate.measured.contains(&first) && deliberate.measured.contains(&second)
            || [[first, second], [second, first]]
                .iter()
                .any(|pair| deliberate.compared.contains(pair) || deliberate.derived.contains(pair))
    }

    /// Whether it is a name from reflection or from a locale, which the JDK interns.
    fn is_interned(&self, expr: ExprId) -> bool {
        let Meaning::Call(callee) = &self.typed[expr].meaning else { return false };
        let class = self.program.qualified_name(callee.method.id.class);
        match callee.method.id.key.name.as_str() {
            "getName" | "getPackageName" => {
                class == "java.lang.Class" || class.starts_with("java.lang.reflect.")
            }
            "getLanguage" | "getScript" | "getCountry" | "getVariant" => {
                class == "java.util.Locale"
            }
            _ => false,
        }
    }

    fn find_deliberate(&self) -> Deliberate {
        let (body, mut found) = (&*self.typed.body, Deliberate::default());
        let pair = |first, second| Some([self.variable(first)?, self.variable(second)?]);
        // The variable that a value is, and those that a call may hand back unchanged.
        let sources = |value: ExprId| {
            let mut sources = vec![value];
            if let ExprKind::Call { callee, arguments } = body[body.without_parentheses(value)].kind
            {
                sources.extend(&body[arguments]);
                if let ExprKind::Select { receiver, .. } = body[callee].kind {
                    sources.push(receiver);
                }
            }
            sources.into_iter().filter_map(|it| self.variable(it))
        };
        for (id, expr) in body.exprs.iter() {
            match (&expr.kind, &self.typed[id].meaning) {
                (&ExprKind::Call { callee, arguments }, Meaning::Call(call)) => {
                    let name = call.method.id.key.name.as_str();
                    found.interns |= name == "intern";
                    if let ExprKind::Select { receiver, .. } = body[callee].kind {
                        found.measured.extend(self.variable(receiver).filter(|_| name == "length"));
                    }
                    if !name.starts_with("equals") && !name.starts_with("compare") {
                        continue;
                    }
                    found.compared.extend(match (&body[callee].kind, &body[arguments]) {
                        (_, &[first, second]) => pair(first, second),
                        (&ExprKind::Select { receiver, .. }, &[other]) => pair(receiver, other),
                        _ => None,
                    });
                }
                (&ExprKind::Assign { operator: None, target, value }, _) => {
                    let Some(target) = self.variable(target) else { continue };
                    found.derived.extend(sources(value).map(|source| [target, source]));
                }
                _ => {}
            }
        }
        for (id, local) in body.locals.iter() {
            let all = local.initializer.into_iter().flat_map(sources);
            found.derived.extend(all.map(|source| [Variable::Local(id), source]));
        }
        found
    }
}
