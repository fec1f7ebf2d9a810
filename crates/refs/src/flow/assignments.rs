//! Assignments of locals and blank final fields (JLS 16), and effective finality (JLS 4.12.4).

use slc_defs::hir::{ExprId, LocalId, LocalKind, Span};
use slc_defs::{Code, Name, Site};

use super::Flow;
use super::loops::LoopHead;
use super::paths::FirstAssignment;
use super::variables::Tracked;
use crate::Meaning;
use crate::findings::Findings;

impl Flow<'_> {
    fn is_final(&self, target: Tracked) -> bool {
        match target {
            Tracked::Local(local) => self.body[local].modifiers.is_final(),
            Tracked::Field(_) => true,
        }
    }

    pub(super) fn assign(&mut self, id: ExprId) {
        // The JLS forbids this only for a blank final field, and javac for any.
        if self.is_in_guard()
            && let Meaning::Field(field, _) = self.tables[id].meaning
        {
            let message = format!("a guard cannot assign the variable `{}`", field.id.key.name);
            self.findings
                .report(Code::InvalidCapture, self.body[id].span, message)
                .help("assign it in the statements of the case");
        }
        let Some(target) = self.tracked(id) else { return };
        let (span, variable) = (self.body[id].span, target.variable());
        if !self.note_use(target, span, true) {
            return;
        }
        let was_unassigned = self.paths.state.unassigned.remove(variable);
        match (target, self.member.delegation) {
            (Tracked::Local(local), _) if let Some(what) = self.never_assignable(local) => {
                return self.report_never_assignable(local, what, span);
            }
            (Tracked::Field(field), Some(call)) => {
                let (name, call) = (self.fields.id(field).key.name, self.findings.site(call));
                let cause = (call, "this constructor call has already assigned it");
                return report_second_assignment(&mut self.findings, name, span, Some(cause));
            }
            _ => {}
        }
        let assigned = &mut self.paths.state.assigned;
        if assigned.variables.contains(variable) {
            return self.second_assignment(target, span, false);
        }
        assigned.variables.insert(variable);
        self.paths.first_assignments.push(FirstAssignment { target, span, since: assigned.since });
        if self.is_final(target) {
            self.latest_assignments.insert(variable, span);
        }
        // Otherwise no path leads here, so no handler can see the assignment.
        if was_unassigned {
            self.paths.assigned_in_try.variables.insert(variable);
        }
    }

    /// At the end of a loop's round, finds the assignments in it that the next round would repeat.
    pub(super) fn check_repeated_assignments(&mut self, head: &LoopHead) {
        // As in javac, a round that is wrong already is not blamed for the next one too.
        if self.latest_violation >= Some(head.moment) {
            return;
        }
        let (paths, body) = (&mut self.paths, self.body);
        let is_repeated = |it: &mut FirstAssignment| {
            let is_new_each_round =
                matches!(it.target, Tracked::Local(local) if body[local].name.token >= head.token);
            it.since < head.moment
                && paths.state.assigned.variables.contains(it.target.variable())
                && !is_new_each_round
        };
        let repeated: Vec<_> =
            paths.first_assignments.extract_if(head.first_assignment.., is_repeated).collect();
        for assignment in repeated {
            self.second_assignment(assignment.target, assignment.span, true);
        }
    }

    fn second_assignment(&mut self, target: Tracked, span: Span, is_by_loop: bool) {
        let (name, declaration) = match target {
            Tracked::Local(local) if !self.body[local].modifiers.is_final() => {
                self.reassignments.entry(local).or_insert(span);
                return;
            }
            Tracked::Local(local) => (self.body[local].name.name, self.declaration_site(local)),
            Tracked::Field(field) => {
                let field = self.fields.id(field);
                (field.key.name, Site::Member(field))
            }
        };
        self.latest_violation = Some(self.paths.clock);
        if is_by_loop {
            let message = format!("final variable `{name}` may be assigned again by the loop");
            self.findings
                .report(Code::FinalAssignment, span, message)
                .label(declaration, "declared final here")
                .help(format!("assign `{name}` once, outside the loop, or remove `final`"));
            return;
        }
        let earlier = self.latest_assignments.get(&target.variable());
        let cause = earlier.map(|&earlier| (self.findings.site(earlier), "first assigned here"));
        report_second_assignment(&mut self.findings, name, span, cause);
    }

    /// What a local is, if it is final and has its value from the start.
    fn never_assignable(&self, local: LocalId) -> Option<&'static str> {
        let local = &self.body[local];
        match local.kind {
            LocalKind::MultiCatch => Some("multi-catch parameter"),
            LocalKind::Resource => Some("resource"),
            _ if !local.modifiers.is_final() => None,
            LocalKind::Parameter | LocalKind::Catch | LocalKind::LambdaParameter => {
                Some("final parameter")
            }
            LocalKind::ForEach => Some("final loop variable"),
            LocalKind::Binding => Some("final pattern variable"),
            LocalKind::Variable => None,
        }
    }

    fn report_never_assignable(&mut self, local: LocalId, what: &str, span: Span) {
        self.latest_violation = Some(self.paths.clock);
        let message = format!("{what} `{}` cannot be assigned", self.body[local].name.name);
        let declaration = self.declaration_site(local);
        let help = match self.body[local].kind {
            LocalKind::MultiCatch | LocalKind::Resource => "use another variable",
            _ => "remove `final`, or use another variable",
        };
        self.findings
            .report(Code::FinalAssignment, span, message)
            .label(declaration, "declared here")
            .help(help);
    }
}

pub(super) fn report_second_assignment(
    findings: &mut Findings,
    name: Name,
    span: Span,
    cause: Option<(Site, &str)>,
) {
    let message = format!("final variable `{name}` may already have a value");
    let diagnostic = findings.report(Code::FinalAssignment, span, message);
    diagnostic.labels.extend(cause.map(|(site, text)| (site, text.to_owned())));
    diagnostic.help(format!("assign `{name}` only once on each path, or remove `final`"));
}
