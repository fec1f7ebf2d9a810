//! Reads and assignments of locals and blank final fields (JLS 16).

use rustc_hash::FxHashMap;
use slc_defs::hir::{ExprId, ExprKind, LocalId, LocalKind, MemberKind, Modifiers, Primitive, Span};
use slc_defs::{ClassId, Code, MemberId, Name, Site};

use super::Flow;
use super::branches::LoopHead;
use super::state::Moment;
use super::summary::FieldUse;
use super::variable_set::{Variable, VariableSet};
use crate::findings::Findings;
use crate::{Meaning, TypedBody, without_parentheses};

/// Whether a field with these modifiers must get its value from a constructor or initialiser.
pub(super) fn is_blank_final(modifiers: Modifiers) -> bool {
    modifiers.is_final()
        && !modifiers.intersects(Modifiers::DEFINED | Modifiers::SIZED | Modifiers::BROKEN)
}

/// The blank final fields that one body mentions, numbered after its locals.
#[derive(Default)]
pub(super) struct BlankFinals {
    first: u32,
    pub(super) ids: Vec<MemberId>,
    variables: FxHashMap<MemberId, Variable>,
    pub(super) by_class: FxHashMap<ClassId, VariableSet>,
}

impl BlankFinals {
    pub(super) fn mentioned_in(typed: &TypedBody) -> Self {
        let body = &*typed.body;
        let mut fields = Self { first: body.locals.len() as u32 + 1, ..Self::default() };
        if body.member.key.kind == MemberKind::Method && body.classes.is_empty() {
            return fields;
        }
        for (id, _) in body.exprs.iter() {
            if let Meaning::Field(field, _) = typed[id].meaning
                && is_blank_final(field.modifiers)
                && !fields.variables.contains_key(&field.id)
            {
                let variable = Variable(fields.first + fields.ids.len() as u32);
                fields.ids.push(field.id);
                fields.variables.insert(field.id, variable);
                fields.by_class.entry(field.id.class).or_default().insert(variable);
            }
        }
        fields
    }

    pub(super) fn first(&self) -> Variable {
        Variable(self.first)
    }

    pub(super) fn id(&self, field: Variable) -> MemberId {
        self.ids[(field.0 - self.first) as usize]
    }
}

/// What an expression names, if its assignments are tracked.
#[derive(Clone, Copy)]
pub(super) enum Place {
    Local(LocalId),
    Field(Variable),
}

impl Place {
    fn variable(self) -> Variable {
        match self {
            Self::Local(local) => local.into(),
            Self::Field(variable) => variable,
        }
    }
}

/// An assignment that is the first on its path, unless a loop or an earlier initialiser says not.
pub(super) struct FirstAssignment {
    pub(super) place: Place,
    pub(super) span: Span,
    /// The start of the oldest path to it.
    pub(super) since: Moment,
}

impl Flow<'_> {
    /// A static local and a sized array have a value from the start.
    pub(super) fn starts_unassigned(&self, local: LocalId) -> bool {
        !self.body[local].modifiers.intersects(Modifiers::STATIC | Modifiers::SIZED)
    }

    pub(super) fn declaration(&mut self, local: LocalId) {
        if self.starts_unassigned(local) {
            self.member.state.unassigned.insert(local.into());
        }
        if let Some(initializer) = self.body[local].initializer {
            self.expression(initializer);
            self.initialize(local);
        }
    }

    /// Gives a variable the value that its declaration provides.
    pub(super) fn initialize(&mut self, local: LocalId) {
        self.member.state.unassigned.remove(local.into());
        if self.counts_assignments(local) {
            self.member.state.assigned.variables.insert(local.into());
        }
    }

    /// Whether a second assignment would matter: it is final, or something may need it to be.
    fn counts_assignments(&self, local: LocalId) -> bool {
        self.body[local].modifiers.is_final() || !self.body.classes.is_empty()
    }

    /// A field is tracked only as a simple name or as `this.name`.
    fn place(&self, id: ExprId) -> Option<Place> {
        match self.typed[id].meaning {
            Meaning::Local(local) => Some(Place::Local(local)),
            Meaning::Field(field, _) if is_blank_final(field.modifiers) => {
                if let ExprKind::Select { receiver, .. } = self.body[id].kind
                    && self.body[without_parentheses(self.body, receiver)].kind
                        != ExprKind::This(None)
                {
                    return None;
                }
                self.fields.variables.get(&field.id).copied().map(Place::Field)
            }
            _ => None,
        }
    }

    /// Whether a field belongs to the class of the member being walked. If so, it is noted.
    fn note_own_field(&mut self, field: Variable) -> bool {
        let is_own = self.fields.id(field).class == self.typed.class_id(self.member.class);
        if is_own {
            self.member.fields.push(field);
        }
        is_own
    }

    pub(super) fn read(&mut self, id: ExprId) {
        let Some(place) = self.place(id) else { return };
        let span = self.body[id].span;
        let is_own = match place {
            Place::Local(local) => !self.note_capture(local, span, false),
            Place::Field(field) => self.note_own_field(field),
        };
        let member = &mut self.member;
        let unassigned =
            if is_own { &mut member.state.unassigned } else { &mut member.unassigned_outside };
        // Taking it out reports only the first read on each path.
        if unassigned.remove(place.variable()) {
            match place {
                Place::Local(local) => self.report_unassigned(local, span, is_own),
                Place::Field(field) => {
                    self.early_reads.push(FieldUse { field: self.fields.id(field), span });
                }
            }
        }
    }

    pub(super) fn assign(&mut self, id: ExprId) {
        let Some(place) = self.place(id) else { return };
        let (span, variable) = (self.body[id].span, place.variable());
        let is_own = match place {
            Place::Local(local) => !self.note_capture(local, span, true),
            Place::Field(field) => self.note_own_field(field),
        };
        if !is_own {
            return;
        }
        let was_unassigned = self.member.state.unassigned.remove(variable);
        match (place, self.member.delegation) {
            (Place::Local(local), _) if self.forbid_assignment(local, span) => return,
            (Place::Local(local), _) if !self.counts_assignments(local) => return,
            (Place::Field(field), Some(call)) => {
                let (name, call) = (self.fields.id(field).key.name, self.findings.site(call));
                let cause = (call, "this constructor call has already assigned it");
                return report_second_assignment(self.findings, name, span, Some(cause));
            }
            _ => {}
        }
        let assigned = &mut self.member.state.assigned;
        if assigned.variables.contains(variable) {
            return self.second_assignment(place, span, false);
        }
        assigned.variables.insert(variable);
        self.member.first_assignments.push(FirstAssignment { place, span, since: assigned.since });
        self.latest_assignments.insert(variable, span);
        // Otherwise no path leads here, so no handler can see the assignment.
        if was_unassigned {
            self.member.assigned_in_try.variables.insert(variable);
        }
    }

    /// At the end of a loop's round, finds the assignments in it that the next round would repeat.
    pub(super) fn check_repeated_assignments(&mut self, head: &LoopHead, body: Span) {
        // As in javac, a round that is wrong already is not blamed for the next one too.
        let mut reported = self.findings.diagnostics[head.first_diagnostic..].iter();
        if reported.any(|it| matches!(it.code, Code::Unassigned | Code::FinalAssignment)) {
            return;
        }
        let (member, locals) = (&mut self.member, &self.body.locals);
        let is_repeated = |it: &mut FirstAssignment| {
            let is_new_each_round =
                matches!(it.place, Place::Local(local) if body.contains(locals[local].name.token));
            it.since < head.moment
                && member.state.assigned.variables.contains(it.place.variable())
                && !is_new_each_round
        };
        let repeated: Vec<_> =
            member.first_assignments.extract_if(head.first_assignment.., is_repeated).collect();
        for assignment in repeated {
            self.second_assignment(assignment.place, assignment.span, true);
        }
    }

    fn second_assignment(&mut self, place: Place, span: Span, is_by_loop: bool) {
        let (name, declaration) = match place {
            Place::Local(local) if !self.body[local].modifiers.is_final() => {
                self.reassignments.entry(local).or_insert(span);
                return;
            }
            Place::Local(local) => (self.body[local].name.name, self.declaration_site(local)),
            Place::Field(field) => {
                let field = self.fields.id(field);
                (field.key.name, Site::Member(field))
            }
        };
        if is_by_loop {
            let message = format!("final variable `{name}` may be assigned again by the loop");
            self.findings
                .report(Code::FinalAssignment, span, message)
                .label(declaration, "declared final here")
                .help(format!("assign `{name}` once, outside the loop, or remove `final`"));
            return;
        }
        let earlier = self.latest_assignments.get(&place.variable());
        let cause = earlier.map(|&earlier| (self.findings.site(earlier), "first assigned here"));
        report_second_assignment(self.findings, name, span, cause);
    }

    /// Reports an assignment to a variable that may never have one, and says whether it did.
    fn forbid_assignment(&mut self, id: LocalId, span: Span) -> bool {
        let local = &self.body[id];
        let remove_final = "remove `final`, or use another variable";
        let (what, help) = match local.kind {
            LocalKind::MultiCatch => ("multi-catch parameter", "use another variable"),
            _ if !local.modifiers.is_final() => return false,
            LocalKind::Parameter | LocalKind::Catch => ("final parameter", remove_final),
            LocalKind::ForEach => ("final loop variable", remove_final),
            LocalKind::Variable | LocalKind::Unsupported => return false,
        };
        let message = format!("{what} `{}` cannot be assigned", local.name.name);
        let declaration = self.declaration_site(id);
        self.findings
            .report(Code::FinalAssignment, span, message)
            .label(declaration, "declared here")
            .help(help);
        true
    }

    pub(super) fn declaration_site(&self, local: LocalId) -> Site {
        self.findings.site(self.body[local].name.span())
    }

    #[cold]
    fn report_unassigned(&mut self, id: LocalId, span: Span, is_own: bool) {
        let (local, declaration) = (&self.body[id], self.declaration_site(id));
        let name = local.name.name;
        let zero = match self.typed[id].ty.primitive() {
            Some(Primitive::Boolean) => "false",
            Some(_) => "0",
            None => "null",
        };
        let (label, help) = match local.initializer {
            Some(initializer) if self.body[initializer].span.contains(span.first) => (
                "this is its own initialiser",
                format!("if you mean a field, write `this.{name}`, or give the local another name"),
            ),
            Some(_) => (
                "a jump to a later `case` skips this initialiser",
                format!("declare `{name}` before the `switch`, or assign it in this case too"),
            ),
            None if !is_own => (
                "declared here with no value",
                format!("assign `{name}` before the class that uses it"),
            ),
            None if local.modifiers.is_final() => (
                "declared here with no value",
                format!("assign `{name}` on every path to this use"),
            ),
            None => (
                "declared here with no value",
                format!(
                    "assign it on every path to this use, or declare it with `{name} = {zero}`"
                ),
            ),
        };
        self.findings
            .report(Code::Unassigned, span, format!("variable `{name}` may not have a value yet"))
            .label(declaration, label)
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
