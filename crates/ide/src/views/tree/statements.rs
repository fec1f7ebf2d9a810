//! The nodes of statements.

use slc_codegen::tree::{Expr, ExprKind, ForEach, Loop, Stmt, StmtKind, Try};
use slc_refs::with_stack_room;

use super::builder::{Attachment, Builder, Key, child};
use super::conversions::Context;
use super::{Construct, Role};

impl Builder<'_> {
    /// A class that is declared among them is a root of its own.
    pub(super) fn statements(&mut self, under: Attachment, all: &[Stmt]) {
        let code = all.iter().filter(|it| !matches!(it.kind, StmtKind::Class(_)));
        code.for_each(|it| self.statement(under, it));
    }

    pub(super) fn statement(&mut self, under: Attachment, stmt: &Stmt) {
        let construct = match &stmt.kind {
            StmtKind::Declare(variable, value)
            | StmtKind::DeclareSized(variable, value)
            | StmtKind::DeclareStatic(variable, value) => {
                if let Some((node, sizes)) = self.local(under, *variable) {
                    self.initializer(node, value.as_ref(), sizes);
                }
                return;
            }
            StmtKind::Expression(_) => Construct::Evaluate,
            StmtKind::If(..) => Construct::If,
            StmtKind::Loop(it) if it.tests_first => Construct::While,
            StmtKind::Loop(_) => Construct::Do,
            StmtKind::For(..) => Construct::For,
            StmtKind::ForEach(_) => Construct::ForEach,
            StmtKind::Switch(_) => Construct::Switch,
            StmtKind::Labeled(_, name, _) => Construct::Labeled { label: name.to_string() },
            StmtKind::Break(_) => Construct::Break { target: None },
            StmtKind::Continue(_) => Construct::Continue { target: None },
            StmtKind::Yield(..) => Construct::Yield { target: None },
            StmtKind::Return(_) => Construct::Return,
            StmtKind::Throw(_) => Construct::Throw,
            StmtKind::Try(_) => Construct::Try,
            StmtKind::Synchronized(..) => Construct::Synchronized,
            StmtKind::Assert(..) => Construct::Assert,
            StmtKind::Block(..)
            | StmtKind::Sequence(_)
            | StmtKind::Class(_)
            | StmtKind::Resource(_)
            | StmtKind::MatchScope(_)
            | StmtKind::Dead(_) => Construct::Block,
        };
        let node = self.add(under, construct, stmt.at);
        with_stack_room(|| self.parts(node, stmt));
    }

    fn parts(&mut self, node: usize, stmt: &Stmt) {
        let value = |this: &mut Self, it: &Expr| this.expression(child(node, Role::Value), it);
        let part = |this: &mut Self, role, it: &Stmt| this.statement(child(node, role), it);
        match &stmt.kind {
            StmtKind::Block(all, _) | StmtKind::Sequence(all) => {
                self.statements(child(node, Role::Statement), all)
            }
            StmtKind::Expression(it) | StmtKind::Throw(it) | StmtKind::Return(Some(it)) => {
                value(self, it)
            }
            StmtKind::If(condition, then, otherwise) => {
                self.expression(child(node, Role::Condition), condition);
                part(self, Role::Then, then);
                otherwise.iter().for_each(|it| part(self, Role::Else, it));
            }
            StmtKind::Loop(it) => self.repeat(node, it),
            StmtKind::For(first, it) => {
                self.statements(child(node, Role::Initializer), first);
                self.repeat(node, it);
            }
            StmtKind::ForEach(it) => self.for_each(node, it),
            StmtKind::Switch(it) => self.switch(node, it),
            StmtKind::Labeled(label, _, body) => {
                self.declare(node, Key::Label(*label));
                part(self, Role::Body, body);
            }
            &StmtKind::Break(label) | &StmtKind::Continue(label) => {
                self.refer(node, [Some(Key::Label(label)), None])
            }
            StmtKind::Yield(label, it) => {
                self.refer(node, [Some(Key::Label(*label)), None]);
                value(self, it);
            }
            StmtKind::Try(it) => self.attempt(node, it),
            StmtKind::Synchronized(lock, body) => {
                value(self, lock);
                part(self, Role::Body, body);
            }
            StmtKind::Assert(condition, message) => {
                self.expression(child(node, Role::Condition), condition);
                message.iter().for_each(|it| value(self, it));
            }
            _ => {}
        }
    }

    fn repeat(&mut self, node: usize, it: &Loop) {
        self.declare(node, Key::Label(it.label));
        let test = |this: &mut Self, is_due| {
            let condition = it.condition.iter().filter(|_| is_due);
            condition.for_each(|it| this.expression(child(node, Role::Condition), it));
        };
        test(self, it.tests_first);
        self.statement(child(node, Role::Body), &it.body);
        test(self, !it.tests_first);
        self.statements(child(node, Role::Update), &it.updates);
    }

    fn for_each(&mut self, node: usize, it: &ForEach) {
        self.declare(node, Key::Label(it.label));
        let iterable = match &it.source.kind {
            ExprKind::Call(iterator) if !it.source.ty.is_array() => &iterator.operands[0],
            _ => &it.source,
        };
        self.expression_in(child(node, Role::Value), iterable, Context::Place(&[]));
        if let Some(typed) = self.describer.body
            && let Some(declaration) = self.trees.symbols[it.variable].declaration
            && let Some((variable, _)) = self.local(child(node, Role::Parameter), it.variable)
        {
            let array = iterable.source.map(|it| typed.body.without_parentheses(it));
            let sizes = array.and_then(|it| typed.tables.expr_sizes.get(&it)?.get(1..));
            let context = Context::Item(typed[declaration.local].ty, sizes.unwrap_or_default());
            self.expression_in(child(variable, Role::Initializer), &it.item, context);
        }
        self.statement(child(node, Role::Body), &it.body);
    }

    fn attempt(&mut self, node: usize, it: &Try) {
        let (mut body, under) = (&it.body, child(node, Role::Resource));
        while let StmtKind::Resource(resource) = &body.kind {
            match self.local(under, resource.variable) {
                Some((variable, _)) => self.initializer(variable, Some(&resource.value), &[]),
                None => self.expression(under, &resource.value),
            }
            body = &resource.body;
        }
        self.statement(child(node, Role::Body), body);
        for catch in &it.catches {
            let types =
                catch.classes.iter().map(|&ty| self.program().qualified_type_name(ty)).collect();
            let node = self.add(child(node, Role::Catch), Construct::Catch { types }, catch.at);
            self.local(child(node, Role::Parameter), catch.variable);
            self.statement(child(node, Role::Body), &catch.body);
        }
        it.finally.iter().for_each(|it| self.statement(child(node, Role::Finally), it));
    }
}
