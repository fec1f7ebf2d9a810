//! Statements (JLS 14).

use slc_defs::hir::{self, ExprId, LocalId, Node, StmtId};
use slc_defs::{KnownClass, Name};
use slc_refs::{Ty, with_stack_room};

use super::{Builder, Operand, error};
use crate::tree::{Catch, Dispatch, Expr, ExprKind, ForEach, Loop, Resource, Stmt, StmtKind, Try};

impl Builder<'_> {
    pub(super) fn statements(&mut self, list: hir::StmtList) -> Vec<Stmt> {
        self.body[list].iter().map(|&it| self.statement(it)).collect()
    }

    fn condition(&mut self, id: ExprId) -> Expr {
        self.value_as(id, Ty::BOOLEAN)
    }

    pub(super) fn statement(&mut self, id: StmtId) -> Stmt {
        with_stack_room(|| self.statement_by_kind(id))
    }

    fn statement_by_kind(&mut self, id: StmtId) -> Stmt {
        use hir::StmtKind as Written;
        let (body, tables, span) = (self.body, &self.typed.tables, self.body[id].span);
        let mut at = self.position(span.first);
        let kind = match body[id].kind {
            Written::Empty => StmtKind::Sequence(Vec::new()),
            Written::Block(list) => {
                StmtKind::Block(self.statements(list), self.position(span.last))
            }
            Written::Local(local) => {
                at = self.position(body[local].name.token);
                self.declare(local)
            }
            Written::Class(class) => StmtKind::Class(self.typed.class_id(Some(class))),
            Written::Expression(value) => {
                StmtKind::Expression(self.with_result(value, Ty::VOID).expr)
            }
            Written::If { condition, then, otherwise } => {
                let test = self.condition(condition);
                let then = Box::new(self.statement(then));
                StmtKind::If(test, then, otherwise.map(|it| Box::new(self.statement(it))))
            }
            Written::While { condition, body } => {
                StmtKind::Loop(self.repeat(id, Some(condition), true, body, Vec::new()))
            }
            Written::Do { body, condition } => {
                StmtKind::Loop(self.repeat(id, Some(condition), false, body, Vec::new()))
            }
            Written::For(ref header) => {
                let first = self.statements(header.initializers);
                let updates = self.statements(header.updates);
                StmtKind::For(first, self.repeat(id, header.condition, true, header.body, updates))
            }
            Written::ForEach { variable, iterable, body } => {
                self.for_each(id, variable, iterable, body)
            }
            Written::Switch(ref switch) => {
                let is_exhaustive = tables.is_enhanced(switch);
                StmtKind::Switch(self.switch(Node::Stmt(id), switch, is_exhaustive, span))
            }
            Written::Labeled { label, body } => {
                let target = self.label(Node::Stmt(id));
                StmtKind::Labeled(target, label.name, Box::new(self.statement(body)))
            }
            Written::Break(_) | Written::Continue(_) => match tables.jumps.get(&id) {
                Some(&target) if matches!(body[id].kind, Written::Break(_)) => {
                    StmtKind::Break(self.label(Node::Stmt(target)))
                }
                Some(&target) => StmtKind::Continue(self.label(Node::Stmt(target))),
                None => StmtKind::Expression(error()),
            },
            Written::Return(value) => {
                StmtKind::Return(value.map(|it| self.value_as(it, self.result)))
            }
            Written::Throw(exception) => {
                let throwable = self.unit.known(KnownClass::Throwable);
                StmtKind::Throw(self.value(exception).convert(self.program, throwable))
            }
            Written::Yield(value) => match tables.yields.get(&id) {
                Some(&switch) => StmtKind::Yield(
                    self.label(Node::Expr(switch)),
                    self.value_as(value, self.type_of(switch)),
                ),
                None => StmtKind::Expression(error()),
            },
            Written::Try(ref attempt) => self.attempt(attempt),
            Written::Synchronized { lock, body } => {
                StmtKind::Synchronized(self.value(lock), Box::new(self.statement(body)))
            }
            Written::Assert { condition, message } => StmtKind::Assert(
                self.condition(condition),
                message.map(|it| Box::new(self.value(it))),
            ),
        };
        Stmt { kind, at }
    }

    fn repeat(
        &mut self,
        id: StmtId,
        condition: Option<ExprId>,
        tests_first: bool,
        body: StmtId,
        updates: Vec<Stmt>,
    ) -> Box<Loop> {
        let is_for = matches!(self.body[id].kind, hir::StmtKind::For(_));
        let condition = condition.map(|it| {
            let span = self.body[it].span;
            // Other loops have it at the parenthesis before it.
            self.condition(it).at(self.position(if is_for {
                span.focus
            } else {
                span.first.saturating_sub(1)
            }))
        });
        let label = self.label(Node::Stmt(id));
        Box::new(Loop { label, condition, tests_first, body: self.statement(body), updates })
    }

    fn for_each(
        &mut self,
        id: StmtId,
        variable: LocalId,
        iterable: ExprId,
        body: StmtId,
    ) -> StmtKind {
        let program = self.program;
        let at = self.position(self.body[iterable].span.focus);
        let mut source = self.value(iterable).widen(self.type_of(iterable)).at(at);
        let site = program.capture(program.nonvariable_bound(self.typed[iterable].ty));
        let (erased, item) = match source.ty.component() {
            Some(component) => (component, site.component().unwrap_or(component)),
            None => {
                let class = program.known(KnownClass::Iterable);
                if !source.ty.is_error() {
                    source = self.implied_call(source, Name::ITERATOR, class).at(at);
                }
                let argument = program.supertype(site, class).and_then(|it| it.arguments().first());
                (program.object(), argument.copied().unwrap_or(program.object()))
            }
        };
        let (label, variable) = (self.label(Node::Stmt(id)), self.variable(variable));
        let next =
            Operand { expr: Expr::new(ExprKind::NextItem(item), erased), ty: self.erase(item) };
        let item = next.convert(program, self.symbols[variable].ty);
        StmtKind::ForEach(Box::new(ForEach {
            label,
            variable,
            source,
            item,
            body: self.statement(body),
        }))
    }

    fn attempt(&mut self, attempt: &hir::Try) -> StmtKind {
        let body = self.with_resources(&attempt.resources, attempt.block);
        let catches = attempt.catches.iter().map(|catch| Catch {
            classes: catch.alternatives.iter().map(|&it| self.erase(self.written(it))).collect(),
            variable: self.variable(catch.parameter),
            body: self.statement(catch.block),
            at: self.position(catch.span.first),
        });
        let catches = catches.collect();
        let finally = attempt.finally.map(|it| self.statement(it));
        StmtKind::Try(Box::new(Try { body, catches, finally, finally_skips_exceptions: false }))
    }

    fn with_resources(&mut self, resources: &[hir::Resource], block: StmtId) -> Stmt {
        let Some((&resource, rest)) = resources.split_first() else { return self.statement(block) };
        let (variable, value, token) = match resource {
            hir::Resource::Declared(local) => {
                let (variable, written) = (self.variable(local), &self.body[local]);
                let ty = self.symbols[variable].ty;
                (
                    variable,
                    written.initializer.map_or_else(error, |it| self.value_as(it, ty)),
                    written.name.token,
                )
            }
            hir::Resource::Named(it) => {
                (self.symbols.temporary(self.type_of(it)), self.value(it), self.body[it].span.focus)
            }
        };
        let read = self.symbols.read(variable);
        let close = match self.typed.tables.closers.get(&resource) {
            Some(callee) => self.invoke(callee, read.ty, Dispatch::Virtual, Some(read), Vec::new()),
            None => error(),
        };
        let resource = Resource { variable, value, close, body: self.with_resources(rest, block) };
        Stmt::new(StmtKind::Resource(Box::new(resource))).at(self.position(token))
    }
}
