//! The nodes of statements.

use slc_defs::KnownClass;
use slc_defs::hir::{
    CaseLabel, ExprId, LocalId, Primitive, StmtId, StmtKind, StmtList, Switch, Try,
};
use slc_refs::TypedBody;

use super::builder::{Attachment, Builder, Key, child};
use super::expressions::omitted;
use super::{Construct, Conversion, Role};

impl Builder<'_, '_> {
    pub(super) fn statements(&mut self, typed: &TypedBody, under: Attachment, list: StmtList) {
        typed.body[list].iter().for_each(|&statement| self.statement(typed, under, statement));
    }

    pub(super) fn statement(&mut self, typed: &TypedBody, under: Attachment, id: StmtId) {
        let statement = &typed.body[id];
        let construct = match &statement.kind {
            StmtKind::Local(local) => {
                self.local(typed, under, *local);
                return;
            }
            StmtKind::Class(_) if under.1 == Role::Statement => return,
            StmtKind::Empty | StmtKind::Class(_) | StmtKind::Block(_) => Construct::Block,
            StmtKind::Expression(_) => Construct::Evaluate,
            StmtKind::If { .. } => Construct::If,
            StmtKind::While { .. } => Construct::While,
            StmtKind::Do { .. } => Construct::Do,
            StmtKind::For(_) => Construct::For,
            StmtKind::ForEach { .. } => Construct::ForEach,
            StmtKind::Switch(it) if typed.tables.is_enhanced(it) => omitted("pattern matching"),
            StmtKind::Switch(_) => Construct::Switch,
            StmtKind::Yield(_) => omitted("yield"),
            StmtKind::Labeled { label, .. } => Construct::Labeled { label: label.name.to_string() },
            StmtKind::Break(_) => Construct::Break { target: None },
            StmtKind::Continue(_) => Construct::Continue { target: None },
            StmtKind::Return(_) => Construct::Return,
            StmtKind::Throw(_) => Construct::Throw,
            StmtKind::Try(it) if !it.resources.is_empty() => omitted("try with resources"),
            StmtKind::Try(_) => Construct::Try,
            StmtKind::Synchronized { .. } => Construct::Synchronized,
            StmtKind::Assert { .. } => Construct::Assert,
        };
        let has_parts = !matches!(construct, Construct::Omitted { .. });
        let node = self.add(under, construct, statement.span.first);
        self.declare(node, Key::Statement(typed.member, id));
        if has_parts {
            self.parts(typed, node, id);
        }
    }

    fn parts(&mut self, typed: &TypedBody, node: usize, id: StmtId) {
        let value = |this: &mut Self, expr| this.expression(typed, child(node, Role::Value), expr);
        let test = |this: &mut Self, expr| {
            this.expression_as(
                typed,
                child(node, Role::Condition),
                expr,
                Primitive::Boolean.into(),
            );
        };
        let part = |this: &mut Self, role, part| this.statement(typed, child(node, role), part);
        match &typed.body[id].kind {
            StmtKind::Empty | StmtKind::Class(_) | StmtKind::Local(_) | StmtKind::Yield(_) => {}
            StmtKind::Block(list) => self.statements(typed, child(node, Role::Statement), *list),
            StmtKind::Expression(expr) | StmtKind::Throw(expr) => value(self, *expr),
            StmtKind::Return(expr) => expr.iter().for_each(|&expr| value(self, expr)),
            StmtKind::If { condition, then, otherwise } => {
                test(self, *condition);
                part(self, Role::Then, *then);
                otherwise.iter().for_each(|&otherwise| part(self, Role::Else, otherwise));
            }
            StmtKind::While { condition, body } => {
                test(self, *condition);
                part(self, Role::Body, *body);
            }
            StmtKind::Do { body, condition } => {
                part(self, Role::Body, *body);
                test(self, *condition);
            }
            StmtKind::For(it) => {
                self.statements(typed, child(node, Role::Initializer), it.initializers);
                it.condition.iter().for_each(|&condition| test(self, condition));
                part(self, Role::Body, it.body);
                self.statements(typed, child(node, Role::Update), it.updates);
            }
            StmtKind::ForEach { variable, iterable, body } => {
                self.expression_as(typed, child(node, Role::Value), *iterable, typed[*iterable].ty);
                self.loop_variable(typed, node, *variable, *iterable);
                part(self, Role::Body, *body);
            }
            StmtKind::Switch(switch) => self.switch(typed, node, id, switch),
            StmtKind::Labeled { body, .. } => part(self, Role::Body, *body),
            StmtKind::Break(_) | StmtKind::Continue(_) => {
                let target = typed.tables.jumps.get(&id);
                self.refer(node, [target.map(|&it| Key::Statement(typed.member, it)), None]);
            }
            StmtKind::Try(it) => self.try_parts(typed, node, it),
            StmtKind::Synchronized { lock, body } => {
                value(self, *lock);
                part(self, Role::Body, *body);
            }
            StmtKind::Assert { condition, message } => {
                test(self, *condition);
                message.iter().for_each(|&message| value(self, message));
            }
        }
    }

    fn loop_variable(&mut self, typed: &TypedBody, node: usize, id: LocalId, iterable: ExprId) {
        let variable = self.local(typed, child(node, Role::Parameter), id);
        let (program, ty) = (self.program, self.program.nonvariable_bound(typed[iterable].ty));
        let element = ty.component().unwrap_or_else(|| {
            let iterable = program.supertype(ty, program.known(KnownClass::Iterable));
            let argument = iterable.and_then(|it| it.arguments().first());
            argument.map_or(program.object(), |&it| program.upward_projection(it))
        });
        let sizes = typed.tables.expr_sizes.get(&typed.body.without_parentheses(iterable));
        let sizes = sizes.and_then(|sizes| sizes.get(1..)).unwrap_or_default();
        let mut steps = self.steps(element, typed[id].ty);
        if !sizes.is_empty() {
            steps.insert(0, (Conversion::Decay, element));
        }
        let token = typed.body[id].name.token;
        let under = self.convert(child(variable, Role::Initializer), &steps, token);
        self.add_typed(under, Construct::NextElement, token, (element, sizes));
    }

    fn switch(&mut self, typed: &TypedBody, node: usize, id: StmtId, switch: &Switch) {
        let written = typed[switch.selector].ty;
        let ty = self.program.unboxed(written).map_or(written, |_| Primitive::Int.into());
        self.expression_as(typed, child(node, Role::Value), switch.selector, ty);
        for case in &switch.cases {
            let mut last = node;
            for label in &case.labels {
                last = self.add(child(node, Role::Case), Construct::Case, case.span.first);
                if let CaseLabel::Constant(value) = *label {
                    self.expression_as(typed, child(last, Role::Value), value, ty);
                }
            }
            let under = child(last, Role::Statement);
            self.statements(typed, under, case.statements);
            if case.is_arrow {
                let jump = self.add(under, Construct::Break { target: None }, case.span.last);
                self.refer(jump, [Some(Key::Statement(typed.member, id)), None]);
            }
        }
    }

    fn try_parts(&mut self, typed: &TypedBody, node: usize, it: &Try) {
        self.statement(typed, child(node, Role::Body), it.block);
        for catch in &it.catches {
            let types = catch.alternatives.iter().map(|&ty| self.written_type(typed, ty)).collect();
            let under = child(node, Role::Catch);
            let node = self.add(under, Construct::Catch { types }, catch.span.first);
            self.local(typed, child(node, Role::Parameter), catch.parameter);
            self.statement(typed, child(node, Role::Body), catch.block);
        }
        if let Some(finally) = it.finally {
            self.statement(typed, child(node, Role::Finally), finally);
        }
    }
}
