//! Statements, and the jumps that leave them.

use slc_classfile::Op;
use slc_classfile::write;
use slc_refs::{Ty, with_stack_room};

use super::exceptions::{Finalizer, Guarded};
use super::switches::Outcome;
use super::{Emitter, family};
use crate::tree::{Expr, Label, Loop, Position, Stmt, StmtKind};

/// Something around the code at hand that a jump may leave.
pub(super) enum Exit<'a> {
    /// A loop, a `switch` or a labelled statement, with where `break` and `continue` go.
    Statement {
        label: Label,
        end: write::Label,
        next: write::Label,
    },
    /// A `switch` expression, with where its selector is evaluated.
    Value {
        label: Label,
        outcome: Outcome,
        next: write::Label,
    },
    Guarded(Guarded<'a>),
}

impl<'a> Emitter<'a, '_> {
    pub(super) fn statements(&mut self, all: &'a [Stmt]) {
        all.iter().for_each(|it| self.statement(it));
    }

    pub(super) fn statement(&mut self, stmt: &'a Stmt) {
        with_stack_room(|| self.statement_by_kind(stmt));
    }

    fn statement_by_kind(&mut self, stmt: &'a Stmt) {
        // A later case of a `switch` may use a variable whose declaration nothing reaches.
        if self.code.is_reachable() {
            self.line(stmt.at);
        } else if !matches!(stmt.kind, StmtKind::Declare(..) | StmtKind::Sequence(_)) {
            return self.rehearse(None, stmt);
        }
        match &stmt.kind {
            StmtKind::Block(all, end) => {
                let scope = self.code.scope();
                self.statements(all);
                self.line(*end);
                self.code.end_scope(scope);
                end.inspect(|_| _ = self.code.take_line());
            }
            StmtKind::Sequence(all) => self.statements(all),
            StmtKind::Dead(code) => self.rehearse(None, code),
            &StmtKind::Declare(variable, _)
                if self.code.is_reachable() && self.is_inlined(variable) => {}
            StmtKind::Declare(cell, Some(array)) if self.symbols.cells.contains_key(cell) => {
                self.declare_cell(*cell, array);
            }
            StmtKind::Declare(variable, value) => {
                let local = self.declare(*variable);
                if let Some(value) = value.as_ref().filter(|_| self.code.is_reachable()) {
                    self.value(value);
                    self.code.store(local);
                }
            }
            StmtKind::Expression(value) => self.discard(value),
            StmtKind::If(condition, then, otherwise) => {
                let [on_false, past] = [(); 2].map(|()| self.code.label());
                self.branch(condition, false, on_false);
                self.statement(then);
                self.code.jump(Op::goto, past);
                self.code.bind(on_false);
                otherwise.iter().for_each(|it| self.statement(it));
                self.code.bind(past);
            }
            StmtKind::Loop(repeat) => self.repeat(repeat),
            StmtKind::Switch(switch) => self.switch_statement(switch),
            &StmtKind::Labeled(label, _, ref body) => {
                let end = self.code.label();
                self.within(Exit::Statement { label, end, next: end }, |this| this.statement(body));
                self.code.bind(end);
            }
            &StmtKind::Break(label) | &StmtKind::Continue(label) => {
                let target = self.exit(label).map(|depth| match (&self.exits[depth], &stmt.kind) {
                    (&Exit::Statement { end, .. }, StmtKind::Break(_)) => (depth, Some(end)),
                    (&Exit::Statement { next, .. } | &Exit::Value { next, .. }, _) => {
                        (depth, Some(next))
                    }
                    (Exit::Guarded(_), _) => (depth, None),
                });
                let Some((depth, Some(target))) = target else { return self.error(Ty::VOID) };
                self.leave(depth + 1, stmt.at, |this| this.code.jump(Op::goto, target));
            }
            StmtKind::Yield(label, value) => self.yield_value(*label, value, stmt.at),
            StmtKind::Return(value) => self.return_value(value.as_ref(), stmt.at),
            StmtKind::Throw(exception) => {
                self.value(exception);
                self.code.op(Op::athrow);
            }
            StmtKind::Try(attempt) => self.attempt(attempt),
            StmtKind::Synchronized(lock, body) => self.synchronized(lock, body),
            StmtKind::MatchScope(body) => self.match_scope(|this| this.statement(body)),
            StmtKind::For(..)
            | StmtKind::ForEach(_)
            | StmtKind::DeclareSized(..)
            | StmtKind::Resource(_)
            | StmtKind::Assert(..)
            | StmtKind::DeclareStatic(..)
            | StmtKind::Class(_) => self.error(Ty::VOID),
        }
    }

    pub(super) fn within(&mut self, exit: Exit<'a>, emit: impl FnOnce(&mut Self)) {
        self.exits.push(exit);
        emit(self);
        self.exits.pop();
    }

    /// The index of the exit with this label.
    pub(super) fn exit(&self, sought: Label) -> Option<usize> {
        self.exits.iter().rposition(|exit| {
            matches!(exit, Exit::Statement { label, .. } | Exit::Value { label, .. } if *label == sought)
        })
    }

    fn repeat(&mut self, repeat: &'a Loop) {
        let (head, [next, end]) = (self.code.loop_head(), [(); 2].map(|()| self.code.label()));
        if let Some(condition) = repeat.condition.as_ref().filter(|_| repeat.tests_first) {
            self.line(condition.at);
            self.branch(condition, false, end);
        }
        self.within(Exit::Statement { label: repeat.label, end, next }, |this| {
            this.statement(&repeat.body)
        });
        self.code.bind(next);
        self.statements(&repeat.updates);
        match repeat.condition.as_ref().filter(|_| !repeat.tests_first && self.code.is_reachable())
        {
            Some(condition) => {
                self.line(condition.at);
                self.branch(condition, true, head);
            }
            None => {
                self.code.jump(Op::goto, head);
                // javac's code keeps a last `break`, though it goes to the next instruction.
                self.code.position();
            }
        }
        self.code.bind(end);
    }

    fn return_value(&mut self, value: Option<&'a Expr>, at: Position) {
        let Some(value) = value else {
            return self.leave(0, at, |this| this.code.op(Op::r#return));
        };
        let scope = self.code.scope();
        self.value(value);
        let runs_code = |exit: &Exit| {
            matches!(exit, Exit::Guarded(Guarded { finalizer: Finalizer::Code(_), .. }))
        };
        let kept = self.exits.iter().any(runs_code).then(|| self.temporary(self.result));
        kept.inspect(|&local| self.code.store(local));
        self.leave(0, at, |this| {
            kept.inspect(|&local| this.code.load(local));
            this.code.op(Op::ireturn.plus(family(this.result)));
        });
        self.code.end_scope(scope);
    }
}
