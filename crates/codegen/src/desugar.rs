//! Rewrites what the JVM lacks in terms of what it has, and gives each class its members.
//!
//! One pass goes over each tree. A rule that replaces a construct hands the result back to the
//! pass, so that rules may produce each other's sugar.

mod accessors;
mod additions;
mod assertions;
mod classes;
mod constructors;
mod enums;
mod implicit;
mod instances;
mod lambdas;
mod loops;
mod pattern_switches;
mod patterns;
mod serialization;
mod simplify;
mod state;
mod storage;
mod switches;
mod updates;

use slc_defs::Name;
use slc_refs::{Program, Ty, with_stack_room};

use crate::class::{Class, Definition, MethodHeader, MethodOrigin, Parameter};
use crate::tree::{Child, Expr, ExprKind, Stmt, StmtKind, Symbols, VariableId};
use crate::unit::{Purpose, Unit};
use state::{ClassState, Frame, Nest};

/// The classes of a file, and the variables that their code names.
pub(crate) fn desugar(unit: &Unit<'_>) -> (Vec<Class>, Symbols) {
    let (mut all, mut symbols) = (Vec::new(), Symbols::default());
    let top_level = unit.items.classes().filter(|(_, it)| it.parent.is_none());
    for (class, _) in top_level.filter(|it| it.1.decl.header.kind != slc_defs::hir::ClassKind::Unit)
    {
        let mut desugar = Desugar {
            unit,
            program: unit.program,
            symbols: &mut symbols,
            nest: Nest::new(class),
            class: ClassState::new(class),
            frame: Frame::default(),
        };
        all.extend(desugar.top_level_class());
    }
    all.extend(additions::reference_interfaces(unit, &mut symbols));
    (all, symbols)
}

struct Desugar<'a> {
    unit: &'a Unit<'a>,
    /// Knows the classes of the body at hand.
    program: Program<'a>,
    symbols: &'a mut Symbols,
    nest: Nest,
    class: ClassState,
    frame: Frame,
}

fn truth(condition: &Expr) -> Option<bool> {
    condition.as_constant()?.as_boolean()
}

impl Desugar<'_> {
    /// Rewrites a branch that a constant rules out. Its classes and accessors stay, as with javac.
    fn discard(&mut self, branch: Child<'_>) {
        if self.unit.purpose == Purpose::Slots {
            return self.visit(branch);
        }
        let class = &self.class;
        let (lambdas, serializable) = (class.lambdas.len(), class.serializable.len());
        let (counts, function) =
            (class.lambda_counts.clone(), std::mem::take(&mut self.frame.function));
        self.visit(branch);
        self.class.lambdas.truncate(lambdas);
        self.class.serializable.truncate(serializable);
        (self.class.lambda_counts, self.frame.function) = (counts, function);
    }

    fn visit(&mut self, child: Child<'_>) {
        match child {
            Child::Expr(expr) => self.expression(expr),
            Child::Stmt(stmt) => self.statement(stmt),
        }
    }

    fn children(&mut self, of: Child<'_>) {
        of.for_each_child(&mut |child| self.visit(child));
    }

    /// Rewrites the code of a method, a lambda or an initialiser.
    fn function_body(&mut self, parameters: &[VariableId], body: &mut Stmt) {
        let outer = std::mem::take(&mut self.frame.function);
        self.match_scope(body);
        self.move_into_cells(parameters, body);
        self.frame.function = outer;
    }

    fn expression(&mut self, expr: &mut Expr) {
        with_stack_room(|| self.rewrite_expression(expr));
    }

    fn statement(&mut self, stmt: &mut Stmt) {
        with_stack_room(|| self.rewrite_statement(stmt));
    }

    fn rewrite_expression(&mut self, expr: &mut Expr) {
        let replacement = match &mut expr.kind {
            ExprKind::Constant(_) | ExprKind::Null => return,
            &mut ExprKind::Variable(variable) => return self.variable(expr, variable),
            &mut ExprKind::This(class) => return *expr = self.this(class).at(expr.at),
            ExprKind::Conditional(parts) if let Some(is_true) = truth(&parts[0]) => {
                self.discard(Child::Expr(&mut parts[1 + usize::from(is_true)]));
                parts[2 - usize::from(is_true)].take().widen(expr.ty)
            }
            ExprKind::Binary(..) | ExprKind::Conditional(_) | ExprKind::Matches(..)
                if self.frame.function.bindings.is_none() =>
            {
                return self.with_bindings(expr);
            }
            ExprKind::Matches(operand, pattern) => self.matches(operand.take(), pattern, expr.at),
            ExprKind::Function(_) => return self.function(expr),
            ExprKind::Assign(_) | ExprKind::Update(_) => return self.assignment(expr),
            ExprKind::Switch(switch) => {
                let before = self.frame.function.handlers;
                let is_plain = switch.selector.ty.primitive().is_some();
                let first = self.switch(switch);
                // javac's copy of a `switch` on an enum or a string ends where it starts.
                if !is_plain && !matches!(switch.selector.kind, ExprKind::Dynamic(_)) {
                    switch.end = expr.at;
                }
                switch.has_handlers = self.frame.function.handlers > before;
                return *expr = expr.take().after(first);
            }
            ExprKind::List(items) => self.list(std::mem::take(items)),
            ExprKind::ListElement(_) | ExprKind::Referent(_) => self.read_indirectly(expr.take()),
            ExprKind::Reference(variable) => self.reference(variable.take(), expr.ty),
            _ => {
                self.children(Child::Expr(expr));
                return self.use_accessor(expr);
            }
        };
        *expr = Expr { at: replacement.at.or(expr.at), ..replacement };
        self.expression(expr);
    }

    fn rewrite_statement(&mut self, stmt: &mut Stmt) {
        let at = stmt.at;
        let replacement = match &mut stmt.kind {
            StmtKind::Block(statements, Some(_)) => return self.block(statements),
            StmtKind::If(condition, then, otherwise) if let Some(is_true) = truth(condition) => {
                let otherwise = otherwise.take().map_or_else(Stmt::empty, |it| *it);
                let (live, mut dead) =
                    if is_true { (then.take(), otherwise) } else { (otherwise, then.take()) };
                if self.unit.purpose == Purpose::Slots {
                    Stmt::sequence(vec![Stmt::new(StmtKind::Dead(Box::new(dead))), live])
                } else {
                    self.discard(Child::Stmt(&mut dead));
                    live
                }
            }
            StmtKind::Dead(_) if self.unit.purpose != Purpose::Slots => Stmt::empty(),
            StmtKind::If(..) | StmtKind::Loop(_) if self.frame.function.bindings.is_none() => {
                return self.with_statement_bindings(stmt);
            }
            StmtKind::Declare(variable, Some(value)) => {
                let outer = self.frame.initialized.replace(self.symbols[*variable].name);
                self.expression(value);
                return self.frame.initialized = outer;
            }
            StmtKind::Switch(switch) => {
                let mut all = self.switch(switch);
                if !all.is_empty() {
                    all.push(stmt.take().at(None));
                    *stmt = Stmt::block(all).at(at);
                }
                return;
            }
            StmtKind::Try(attempt) => {
                self.frame.function.handlers += 1;
                let catches = attempt.catches.iter_mut().map(|it| &mut it.body);
                let parts =
                    [&mut attempt.body].into_iter().chain(catches).chain(&mut attempt.finally);
                return parts.for_each(|it| self.match_scope(it));
            }
            StmtKind::Synchronized(lock, body) => {
                self.frame.function.handlers += 1;
                self.expression(lock);
                return self.match_scope(body);
            }
            &mut StmtKind::Class(class) => {
                self.class(class);
                Stmt::empty()
            }
            StmtKind::ForEach(it) => self.for_each(it),
            StmtKind::Resource(it) => self.resource(it, at),
            StmtKind::Assert(condition, message) => {
                self.assertion(condition.take(), message.take().map(|it| *it), at)
            }
            StmtKind::DeclareSized(variable, value) => {
                self.sized_local(*variable, value.take()).at(at)
            }
            StmtKind::DeclareStatic(variable, value) => {
                self.static_local(*variable, value.take());
                Stmt::empty()
            }
            _ => return self.children(Child::Stmt(stmt)),
        };
        *stmt = replacement;
        self.statement(stmt);
    }

    /// A generated method whose parameters are these variables.
    fn synthetic(
        &self,
        flags: u16,
        name: &str,
        parameters: Vec<VariableId>,
        result: Ty,
        body: Stmt,
    ) -> Definition {
        let header = MethodHeader {
            flags,
            name: Name::new(name),
            parameters: parameters.iter().map(|&it| self.parameter(it, 0)).collect(),
            result,
            origin: MethodOrigin::Synthetic(Vec::new()),
        };
        Definition { header, parameters, body: Some(body) }
    }

    /// A variable as a parameter that stands for a formal.
    fn parameter(&self, variable: VariableId, flags: u16) -> Parameter {
        let variable = self.symbols[variable];
        Parameter { flags, name: variable.name, ty: variable.ty, is_formal: true }
    }

    /// Variables `x0`, `x1` and so on, of these types.
    fn numbered_variables(&mut self, types: impl IntoIterator<Item = Ty>) -> Vec<VariableId> {
        let named = types.into_iter().enumerate();
        named.map(|(index, ty)| self.symbols.named(Name::new(&format!("x{index}")), ty)).collect()
    }

    fn reads(&self, variables: &[VariableId]) -> Vec<Expr> {
        variables.iter().map(|&it| self.symbols.read(it)).collect()
    }
}
