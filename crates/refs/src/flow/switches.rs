//! `switch` expressions (JLS 15.28.1, 16.1.6), and the error for a `switch` that misses cases.

use slc_defs::Code;
use slc_defs::hir::{CaseLabel, Span, Switch};

use super::Flow;
use super::branches::walk_switch_block;
use super::paths::{Destination, Reachability, State};
use crate::patterns::{MissingCases, TooComplex, missing_cases};

pub(super) fn has_default(switch: &Switch) -> bool {
    // It is nearly always last.
    let mut labels = switch.cases.iter().rev().flat_map(|case| &case.labels);
    labels.any(|label| matches!(label, CaseLabel::Default(_)))
}

impl Flow<'_> {
    /// Goes on from where the value is true, and returns the state where it is false. Together they
    /// are the state after a value of any other type.
    pub(super) fn switch_expression(&mut self, switch: &Switch, span: Span) -> State {
        let (first_jump, reachability) = (self.paths.jumps.len(), self.paths.reachability);
        walk_switch_block(self, switch, |flow, case| {
            let arm = flow.body[case.statements].last().map_or(case.span, |&it| flow.body[it].span);
            flow.end_arm(Span::token(arm.last), case.span);
        });
        if let Some(last) = switch.cases.last() {
            self.end_arm(Span::token(span.last), last.span);
        }
        self.check_exhaustiveness(switch, span);
        let paths = &mut self.paths;
        paths.arrive(first_jump, |destination| destination == Destination::Yield { when: false });
        let when_false = paths.resume(paths.no_path());
        paths.arrive(first_jump, |destination| destination == Destination::Yield { when: true });
        paths.reachability = reachability;
        when_false
    }

    fn end_arm(&mut self, end: Span, label: Span) {
        if self.paths.reachability == Reachability::Reachable {
            let label = self.findings.site(label);
            self.findings
                .report(Code::MissingYield, end, "this case can end without giving a value")
                .label(label, "the case starts here")
                .help("end every path with `yield` or `throw`");
        }
        self.paths.leave(None);
    }

    pub(super) fn check_exhaustiveness(&mut self, switch: &Switch, span: Span) {
        if self.finished.is_none() || has_default(switch) {
            return;
        }
        let head = Span { last: self.body[switch.selector].span.last + 1, ..span };
        let selector = self.program.upward_projection(self.tables[switch.selector].ty);
        let (message, help) = match missing_cases(self.program, self.body, self.tables, switch) {
            Ok(None) => return,
            Ok(Some(MissingCases::Unbounded)) => (
                format!(
                    "this `switch` does not cover every `{}`",
                    self.program.type_name(selector)
                ),
                "add a `default` case".to_owned(),
            ),
            Ok(Some(MissingCases::Listed { labels, has_more })) => {
                let more = if has_more { " and others" } else { "" };
                let help = match labels.as_slice() {
                    [only] => format!("add `case {only}`, or a `default`"),
                    _ => "add a case for each, or a `default`".to_owned(),
                };
                (format!("this `switch` does not cover `{}`{more}", labels.join("`, `")), help)
            }
            Err(TooComplex) => {
                let message = "this `switch` has too many combinations of patterns to check";
                self.findings.report(Code::Limit, head, message).help("add a `default` case");
                return;
            }
        };
        let guard = switch.cases.iter().find_map(|case| case.guard);
        let guard = guard.map(|guard| self.findings.site(self.body[guard].span));
        let diagnostic = self.findings.report(Code::NotExhaustive, head, message).help(help);
        if let Some(guard) = guard {
            diagnostic.label(guard, "a case with a guard covers nothing for certain");
        }
    }
}
