//! The walk of statements, and which of them can be reached.

use slc_defs::Code;
use slc_defs::hir::{Span, StmtId, StmtKind, StmtList};

use super::Flow;
use super::state::{Destination, Reachability};

/// Why a statement may be out of reach.
#[derive(Clone, Copy)]
pub(super) enum Obstacle {
    /// It follows this statement.
    After(StmtId),
    /// It is the body of a loop with this condition.
    Condition(Span),
}

impl Flow<'_> {
    pub(super) fn statements(&mut self, list: StmtList) {
        let mut previous = None;
        for &statement in &self.body[list] {
            if let Some(previous) = previous {
                self.require_reachable(statement, Obstacle::After(previous));
            }
            self.statement(statement);
            // A stray `;` is an error of its own, but is not what stops the next statement.
            if previous.is_none() || self.body[statement].kind != StmtKind::Empty {
                previous = Some(statement);
            }
        }
    }

    pub(super) fn statement(&mut self, id: StmtId) {
        let (body, first_jump) = (self.body, self.member.jumps.len());
        let target = || self.typed.tables.jumps.get(&id).copied();
        match &body[id].kind {
            StmtKind::Empty => {}
            StmtKind::Block(list) => self.statements(*list),
            StmtKind::Local(local) => self.declaration(*local),
            StmtKind::Class(class) => self.class(*class),
            StmtKind::Expression(expression) => self.expression(*expression),
            StmtKind::If { condition, then, otherwise } => {
                self.if_statement(*condition, *then, *otherwise);
            }
            StmtKind::While { condition, body } => {
                self.tested_loop(id, Some(*condition), *body, StmtList::default());
            }
            StmtKind::For(header) => {
                self.statements(header.initializers);
                self.tested_loop(id, header.condition, header.body, header.updates);
            }
            StmtKind::Do { body, condition } => self.do_loop(id, *body, *condition),
            StmtKind::ForEach { variable, iterable, body } => {
                self.for_each(id, *variable, *iterable, *body);
            }
            StmtKind::Switch(switch) => self.switch(switch),
            StmtKind::Labeled { body, .. } => self.statement(*body),
            StmtKind::Break(_) => self.leave(target().map(Destination::After)),
            StmtKind::Continue(_) => self.leave(target().map(Destination::NextRound)),
            StmtKind::Return(value) => {
                self.expressions(value.as_slice());
                self.leave(self.member.is_constructor.then(|| Destination::Caller(body[id].span)));
            }
            StmtKind::Throw(value) => {
                self.expression(*value);
                self.throw(*value, body[id].span);
                self.leave(None);
            }
            StmtKind::Try(statement) => self.try_statement(statement),
            StmtKind::Synchronized { lock, body } => {
                self.expression(*lock);
                self.statement(*body);
            }
            StmtKind::Assert { condition, message } => self.assertion(*condition, *message),
        }
        if self.member.jumps.len() > first_jump {
            self.arrive(Destination::After(id), first_jump);
        }
    }

    pub(super) fn require_reachable(&mut self, statement: StmtId, obstacle: Obstacle) {
        if self.member.reachability == Reachability::Unreachable {
            self.report_unreachable(statement, obstacle);
        }
    }

    #[cold]
    fn report_unreachable(&mut self, statement: StmtId, obstacle: Obstacle) {
        let statement = &self.body[statement];
        if statement.kind != StmtKind::Empty {
            self.member.reachability = Reachability::Reported;
        }
        let span = match statement.kind {
            StmtKind::Class(class) => {
                let header = &self.body[class].decl.header;
                Span { first: header.keyword, ..header.report_span() }
            }
            _ => self.head(statement.span, &statement.kind),
        };
        let (cause, reason, help) = match obstacle {
            Obstacle::Condition(condition) => (
                condition,
                "this is always false",
                "remove the loop, or switch it off with `if (false)`",
            ),
            Obstacle::After(previous) => {
                let previous = &self.body[previous];
                let help = match statement.kind {
                    StmtKind::Empty => "remove the extra `;`",
                    _ => "remove the statement, or move it to where it can run",
                };
                (self.head(previous.span, &previous.kind), why_it_stops(&previous.kind), help)
            }
        };
        let cause = self.findings.site(cause);
        self.findings
            .report(Code::Unreachable, span, "this statement can never run")
            .label(cause, reason)
            .help(help);
    }

    /// The part of a statement to point at: all of a simple one, and the start of any other.
    fn head(&self, span: Span, kind: &StmtKind) -> Span {
        match *kind {
            StmtKind::If { condition, .. } | StmtKind::While { condition, .. } => {
                Span { last: self.body[condition].span.last + 1, ..span }
            }
            StmtKind::Block(_)
            | StmtKind::Do { .. }
            | StmtKind::For(_)
            | StmtKind::ForEach { .. }
            | StmtKind::Switch(_)
            | StmtKind::Labeled { .. }
            | StmtKind::Try(_)
            | StmtKind::Synchronized { .. } => Span::token(span.first),
            _ => span,
        }
    }
}

fn why_it_stops(kind: &StmtKind) -> &'static str {
    match kind {
        StmtKind::Return(_) => "nothing after this `return` runs",
        StmtKind::Throw(_) => "nothing after this `throw` runs",
        StmtKind::Break(_) => "nothing after this `break` runs",
        StmtKind::Continue(_) => "nothing after this `continue` runs",
        StmtKind::While { .. } | StmtKind::For(_) => {
            "this loop's condition is never false, and no `break` ends it"
        }
        _ => "no path leads to the end of this statement",
    }
}
