//! What a constructor or initialiser leaves for the check of its whole class.

use slc_defs::MemberId;
use slc_defs::hir::{ExprId, ExprKind, MemberKind, Span};

use super::variable_set::{Variable, VariableSet};
use super::variables::BlankFinals;
use crate::{Meaning, Ty, TypedBody};

/// The effect of a constructor, an initialiser block or a field's initialiser, found as if no
/// blank final field had a value at its start.
#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Summary {
    /// Whether an error kept its flow from being checked.
    pub(super) is_broken: bool,
    pub(super) delegation: Option<Delegation>,
    pub(super) prologue: Prologue,
    /// The blank final fields of its class that it mentions.
    pub(super) fields: Vec<(Variable, MemberId)>,
    /// Reads that are right only if the field had a value at the start.
    pub(super) early_reads: Vec<FieldUse>,
    /// Assignments that are right only if the field had none.
    pub(super) first_assignments: Vec<FieldUse>,
    /// Its end, then each `return`.
    pub(super) exits: Vec<Exit>,
    /// The assignments that may have been made at its end.
    pub(super) possible_assignments: Vec<FieldUse>,
    /// The checked exceptions that an initialiser lets out.
    pub(super) thrown: Vec<Thrown>,
}

/// What a constructor does to its fields before `super(…)`, and so before the initialisers run.
#[derive(Debug, Default, PartialEq, Eq)]
pub(super) struct Prologue {
    pub(super) possible_assignments: Vec<FieldUse>,
    pub(super) definitely_assigned: Vec<MemberId>,
}

/// A constructor's `this(…)` call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Delegation {
    pub(super) span: Span,
    /// The constructor that it calls, unless that is in error.
    pub(super) target: Option<MemberId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct FieldUse {
    pub(super) field: MemberId,
    pub(super) span: Span,
}

/// A way out of the code, other than by an exception.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Exit {
    pub(super) span: Span,
    pub(super) unassigned: VariableSet,
}

impl Exit {
    /// Whether no path leads here, so that every field counts as assigned.
    pub(super) fn is_never_taken(&self) -> bool {
        !self.unassigned.contains(Variable::OTHER_FIELDS)
    }
}

/// A checked exception, and the place that may throw it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Thrown {
    pub(super) exception: Ty,
    pub(super) span: Span,
    pub(super) thrower: Thrower,
    /// Whether it comes out of an anonymous class's initialiser. javac wants such an exception
    /// handled even where a `finally` would discard it.
    pub(super) is_from_initializer: bool,
}

/// What throws an exception.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Thrower {
    Statement,
    Call(MemberId),
    ImplicitSuperCall(MemberId),
    /// The `close()` of a resource.
    ImplicitClose(MemberId),
}

impl Delegation {
    /// What a constructor call delegates to, if it is a `this(…)`.
    pub(super) fn of(typed: &TypedBody, call: ExprId) -> Option<Self> {
        let expression = &typed.body[call];
        let target = match &typed[call].meaning {
            Meaning::Call(callee) => Some(callee.method.id),
            _ => None,
        };
        matches!(&expression.kind, ExprKind::ConstructorCall(call) if !call.is_super)
            .then_some(Self { span: expression.span, target })
    }
}

impl Summary {
    /// Stands for a body that has errors. It counts as assigning whatever it might have meant to,
    /// and as doing nothing wrong.
    pub(super) fn of_broken_body(typed: &TypedBody) -> Option<Self> {
        let (body, kind) = (&*typed.body, typed.member.key.kind);
        if matches!(kind, MemberKind::Method | MemberKind::Header) {
            return None;
        }
        let mut unassigned = VariableSet::default();
        // Text that did not parse, or a misspelt name, may have been meant for any field.
        let has_unknown_target = body.exprs.values().any(|expression| {
            matches!(expression.kind, ExprKind::Assign { target, .. } if typed[target].ty.is_error())
        });
        if kind == MemberKind::Field || !(body.has_errors || has_unknown_target) {
            unassigned.insert(Variable::OTHER_FIELDS);
        }
        let mentioned = BlankFinals::mentioned_in(typed);
        Some(Self {
            is_broken: true,
            delegation: body.code.constructor_call.and_then(|call| Delegation::of(typed, call)),
            fields: (mentioned.first().0..).map(Variable).zip(mentioned.ids).collect(),
            exits: vec![Exit { span: Span::default(), unassigned }],
            ..Self::default()
        })
    }

    /// The fields that it mentions and has definitely assigned at `exit`.
    pub(super) fn assigned_at(&self, exit: &Exit) -> impl Iterator<Item = MemberId> {
        let assigned = self.fields.iter().filter(|it| !exit.unassigned.contains(it.0));
        assigned.map(|it| it.1)
    }
}
