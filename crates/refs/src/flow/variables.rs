//! The variables whose assignments are tracked, and reads of them (JLS 16).

use rustc_hash::FxHashMap;
use slc_defs::hir::{ExprId, Local, LocalId, MemberKind, Modifiers, Primitive, Span};
use slc_defs::{ClassId, Code, MemberId, Site};

use super::Flow;
use super::summary::FieldUse;
use super::variable_set::{Variable, VariableSet};
use crate::{Meaning, TypedBody};

/// A static local and a sized array have a value from the start.
pub(super) fn starts_unassigned(local: &Local) -> bool {
    !local.modifiers.intersects(Modifiers::STATIC | Modifiers::SIZED)
}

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
pub(super) enum Tracked {
    Local(LocalId),
    Field(Variable),
}

impl Tracked {
    pub(super) fn variable(self) -> Variable {
        match self {
            Self::Local(local) => local.into(),
            Self::Field(variable) => variable,
        }
    }
}

impl Flow<'_> {
    /// A field is tracked only as a simple name or as `this.name`.
    pub(super) fn tracked(&self, id: ExprId) -> Option<Tracked> {
        match self.tables[id].meaning {
            Meaning::Local(local) => Some(Tracked::Local(local)),
            Meaning::Field(field, _)
                if is_blank_final(field.modifiers) && self.body.is_named_directly(id) =>
            {
                self.fields.variables.get(&field.id).copied().map(Tracked::Field)
            }
            _ => None,
        }
    }

    /// Notes a use of a variable, and says whether it belongs to the class being walked.
    pub(super) fn note_use(&mut self, target: Tracked, span: Span, is_assignment: bool) -> bool {
        match target {
            Tracked::Local(local) => {
                self.note_capture(local, span, is_assignment);
                self.body[local].class == self.member.local_class
            }
            Tracked::Field(field) => {
                let is_own = Some(self.fields.id(field).class) == self.member.class;
                self.member.fields.extend(is_own.then_some(field));
                is_own
            }
        }
    }

    pub(super) fn read(&mut self, id: ExprId) {
        let Some(target) = self.tracked(id) else { return };
        let span = self.body[id].span;
        let is_own = self.note_use(target, span, false);
        let unassigned = match is_own {
            true => &mut self.paths.state.unassigned,
            false => &mut self.member.unassigned_outside,
        };
        // Taking it out reports only the first read on each path.
        if unassigned.remove(target.variable()) {
            match target {
                Tracked::Local(local) => self.report_unassigned(local, span),
                Tracked::Field(field) => {
                    self.early_reads.push(FieldUse { field: self.fields.id(field), span });
                }
            }
        }
    }

    pub(super) fn declaration_site(&self, local: LocalId) -> Site {
        self.findings.site(self.body[local].name.span())
    }

    #[cold]
    fn report_unassigned(&mut self, id: LocalId, span: Span) {
        self.latest_violation = Some(self.paths.clock);
        self.unassigned_reads.push(id);
        let (local, declaration) = (&self.body[id], self.declaration_site(id));
        let name = local.name.name;
        let zero = match self.tables[id].ty.primitive() {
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
            None if let Some(capturer) = self.capturer_of(id) => (
                "declared here with no value",
                format!("assign `{name}` before the {} that uses it", capturer.noun()),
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
