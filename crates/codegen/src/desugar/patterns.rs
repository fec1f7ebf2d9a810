//! Pattern matching, as tests and assignments (JLS 14.30.2).

use slc_refs::Ty;

use super::Desugar;
use crate::tree::{Child, Conversion, Dispatch, Expr, ExprKind, Pattern, PatternKind};
use crate::tree::{Position, Stmt, StmtKind, VariableId};

pub(super) fn declarations(variables: Vec<VariableId>) -> Vec<Stmt> {
    variables.into_iter().map(|it| Stmt::new(StmtKind::Declare(it, None))).collect()
}

/// What is known of a value before it meets a pattern.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Subject {
    /// Nothing, and `null` does not match.
    Tested,
    /// It is a record's component, and `null` matches an unconditional pattern.
    Component,
    /// It has the pattern's type.
    Selected,
}

impl Desugar<'_> {
    /// Rewrites the statements of a block or a case.
    pub(super) fn block(&mut self, statements: &mut [Stmt]) {
        let function = &mut self.frame.function;
        let outer = (function.bindings.take(), std::mem::take(&mut function.escaping));
        for statement in statements {
            self.statement(statement);
            if !self.frame.function.escaping.is_empty() {
                let mut all = declarations(std::mem::take(&mut self.frame.function.escaping));
                all.push(statement.take());
                *statement = Stmt::sequence(all);
            }
        }
        (self.frame.function.bindings, self.frame.function.escaping) = outer;
    }

    /// Rewrites code that an exception from a component's accessor must not leave unwrapped.
    pub(super) fn match_scope(&mut self, body: &mut Stmt) {
        let outer = std::mem::take(&mut self.frame.function.has_components);
        self.block(std::slice::from_mut(body));
        if std::mem::replace(&mut self.frame.function.has_components, outer) {
            *body = Stmt::new(StmtKind::MatchScope(Box::new(body.take())));
        }
    }

    /// The declarations of the pattern variables that `rewrite` meets.
    pub(super) fn collect_bindings(&mut self, rewrite: impl FnOnce(&mut Self)) -> Vec<Stmt> {
        let outer = self.frame.function.bindings.replace(Vec::new());
        rewrite(self);
        declarations(
            std::mem::replace(&mut self.frame.function.bindings, outer).unwrap_or_default(),
        )
    }

    pub(super) fn with_bindings(&mut self, expr: &mut Expr) {
        let (at, mut first) = (expr.at, self.collect_bindings(|this| this.expression(expr)));
        first.iter_mut().for_each(|it| it.at = at);
        if !first.is_empty() {
            *expr = expr.take().after(first);
        }
    }

    pub(super) fn with_statement_bindings(&mut self, stmt: &mut Stmt) {
        let mut all = self.collect_bindings(|this| this.children(Child::Stmt(stmt)));
        if !all.is_empty() {
            all.push(stmt.take());
            *stmt = Stmt::block(all);
        }
    }

    /// An expression that stores a value in a pattern variable, and is true.
    fn bind(&mut self, variable: VariableId, value: Expr, at: Position) -> Expr {
        let escapes = self.unit.local(self.symbols[variable]).is_some_and(|(typed, local)| {
            typed.body[local].escape.is_some() && !typed.tables.lapsed_bindings.contains(&local)
        });
        let function = &mut self.frame.function;
        function
            .bindings
            .as_mut()
            .filter(|_| !escapes)
            .unwrap_or(&mut function.escaping)
            .push(variable);
        let target = self.symbols.read(variable);
        let value = value.convert(self.program, target.ty);
        Expr::boolean(true).after(vec![target.assign(value).statement().at(at)])
    }

    pub(super) fn matches(&mut self, operand: Expr, pattern: &Pattern, at: Position) -> Expr {
        let mut first = Vec::new();
        let subject = match operand.kind {
            ExprKind::Variable(_) => operand,
            _ if operand.ty == Ty::NULL => {
                self.symbols.keep(operand.widen(self.program.object()), &mut first)
            }
            _ => self.symbols.keep(operand, &mut first),
        };
        first.iter_mut().for_each(|it| it.at = at);
        self.test(subject, pattern, Subject::Tested).after(first)
    }

    /// Whether the value of a variable matches a pattern.
    pub(super) fn test(&mut self, subject: Expr, pattern: &Pattern, known: Subject) -> Expr {
        let variable = match pattern.kind {
            PatternKind::Type(variable) => variable,
            PatternKind::Record(_) => self.symbols.temporary(pattern.ty),
        };
        let is_unused = matches!(pattern.kind, PatternKind::Type(_)) && !self.binds(pattern);
        let mut test = if is_unused {
            Expr::boolean(true)
        } else {
            self.bind(variable, subject.clone(), pattern.at)
        };
        if subject.ty.primitive().is_some() {
            // javac's code copies a primitive, and tests a constant that it does not fold.
            let mut first = Vec::new();
            self.symbols.keep(subject, &mut first);
            test =
                Expr::boolean(true).step(Conversion::Primitive, Ty::BOOLEAN).after(first).and(test);
        } else if known == Subject::Tested
            || (known == Subject::Component && !pattern.is_unconditional)
        {
            test = Expr::new(ExprKind::InstanceOf(Box::new(subject), pattern.ty), Ty::BOOLEAN)
                .and(test);
        }
        let PatternKind::Record(components) = &pattern.kind else { return test };
        self.frame.function.has_components |= !components.is_empty();
        for (accessor, ty, pattern) in components {
            let mut call =
                Expr::call(Dispatch::Virtual, accessor.clone(), vec![self.symbols.read(variable)]);
            if let ExprKind::Call(call) = &mut call.kind {
                call.is_component = true;
            }
            let mut first = Vec::new();
            let component =
                self.symbols.keep(call.at(pattern.at).convert(self.program, *ty), &mut first);
            test = test.and(self.test(component, pattern, Subject::Component).after(first));
        }
        test
    }
}
