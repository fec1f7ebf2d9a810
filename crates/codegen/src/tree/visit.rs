//! The parts of each construct. The matches are exhaustive, so a new construct must be added here.

use super::{Expr, ExprKind, FunctionCode, Loop, Stmt, StmtKind, Switch};

/// A part of some code.
pub(crate) enum Child<'a> {
    Expr(&'a mut Expr),
    Stmt(&'a mut Stmt),
}

type Visitor<'v> = &'v mut dyn FnMut(Child<'_>);

fn exprs<'a>(all: impl IntoIterator<Item = &'a mut Expr>, visit: Visitor) {
    all.into_iter().for_each(|it| visit(Child::Expr(it)));
}

fn stmts<'a>(all: impl IntoIterator<Item = &'a mut Stmt>, visit: Visitor) {
    all.into_iter().for_each(|it| visit(Child::Stmt(it)));
}

fn of_switch(switch: &mut Switch, visit: Visitor) {
    exprs([&mut switch.selector], visit);
    for case in &mut switch.cases {
        exprs(&mut case.guard, visit);
        stmts(&mut case.body, visit);
    }
}

fn of_loop(it: &mut Loop, visit: Visitor) {
    exprs(it.condition.as_mut().filter(|_| it.tests_first), visit);
    stmts(it.updates.iter_mut().chain([&mut it.body]), visit);
    exprs(it.condition.as_mut().filter(|_| !it.tests_first), visit);
}

impl Child<'_> {
    /// Visits its direct parts in source order.
    pub(crate) fn for_each_child(self, visit: Visitor) {
        match self {
            Self::Expr(expr) => of_expression(expr, visit),
            Self::Stmt(stmt) => of_statement(stmt, visit),
        }
    }

    /// Visits it, and then all that it contains after that visit.
    pub(crate) fn walk(mut self, visit: &mut dyn FnMut(&mut Child<'_>)) {
        visit(&mut self);
        self.for_each_child(&mut |child| child.walk(visit));
    }
}

fn of_expression(expr: &mut Expr, visit: Visitor) {
    use ExprKind::*;
    match &mut expr.kind {
        Error | Null | Constant(_) | ClassLiteral(_) | Variable(_) | This(_) | NextItem(_) => {}
        Field(receiver, _) => exprs(receiver.as_deref_mut(), visit),
        Length(operand)
        | Unary(_, operand)
        | Convert(_, operand)
        | InstanceOf(operand, _)
        | Annotated(_, _, operand)
        | Matches(operand, _)
        | Reference(operand)
        | Referent(operand) => exprs([&mut **operand], visit),
        Element(pair) | Binary(_, pair) | Assign(pair) | ListElement(pair) => {
            exprs(&mut **pair, visit);
        }
        Call(call) => exprs(&mut call.operands, visit),
        Dynamic(call) => exprs(&mut call.arguments, visit),
        New(_, all) | NewArray(all) | ArrayLiteral(all) | Concat(all) | List(all) => {
            exprs(all, visit);
        }
        Conditional(parts) => exprs(&mut **parts, visit),
        Update(update) => exprs([&mut update.target, &mut update.operand], visit),
        Switch(switch) => of_switch(switch, visit),
        Let(first, value) => {
            stmts(first, visit);
            exprs([&mut **value], visit);
        }
        Function(function) => match &mut function.code {
            FunctionCode::Lambda(_, body) => stmts([body], visit),
            FunctionCode::Handle(call) => exprs(&mut call.operands, visit),
        },
    }
}

fn of_statement(stmt: &mut Stmt, visit: Visitor) {
    use StmtKind::*;
    match &mut stmt.kind {
        Break(_) | Continue(_) | Class(_) => {}
        Block(all, _) | Sequence(all) => stmts(all, visit),
        Declare(_, value) | DeclareSized(_, value) | DeclareStatic(_, value) | Return(value) => {
            exprs(value, visit);
        }
        Expression(value) | Yield(_, value) | Throw(value) => exprs([value], visit),
        If(condition, then, otherwise) => {
            exprs([condition], visit);
            stmts([&mut **then].into_iter().chain(otherwise.as_deref_mut()), visit);
        }
        Loop(it) => of_loop(it, visit),
        For(first, it) => {
            stmts(first, visit);
            of_loop(it, visit);
        }
        Switch(switch) => of_switch(switch, visit),
        Labeled(_, _, body) | MatchScope(body) | Dead(body) => stmts([&mut **body], visit),
        Try(it) => {
            let catches = it.catches.iter_mut().map(|catch| &mut catch.body);
            stmts([&mut it.body].into_iter().chain(catches).chain(&mut it.finally), visit);
        }
        Synchronized(lock, body) => {
            exprs([lock], visit);
            stmts([&mut **body], visit);
        }
        ForEach(it) => {
            exprs([&mut it.source, &mut it.item], visit);
            stmts([&mut it.body], visit);
        }
        Resource(it) => {
            exprs([&mut it.value, &mut it.close], visit);
            stmts([&mut it.body], visit);
        }
        Assert(condition, message) => {
            exprs([condition].into_iter().chain(message.as_deref_mut()), visit);
        }
    }
}
