//! The error for a statement that cannot be reached (JLS 14.22).

use slc_defs::Code;
use slc_defs::hir::{Span, StmtId, StmtKind};

use super::Flow;
use super::statements::Obstacle;

impl Flow<'_> {
    #[cold]
    pub(super) fn report_unreachable(&mut self, statement: StmtId, obstacle: Obstacle) {
        let statement = &self.body[statement];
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
        StmtKind::Yield(_) => "nothing after this `yield` runs",
        StmtKind::While { .. } | StmtKind::For(_) => {
            "this loop's condition is never false, and no `break` ends it"
        }
        _ => "no path leads to the end of this statement",
    }
}
