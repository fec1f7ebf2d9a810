//! The state of the walk that follows javac's code generator.

use std::cell::OnceCell;

use rustc_hash::{FxHashMap, FxHashSet};
use slc_defs::hir::{Body, LocalId, Primitive, StmtId, TokenIndex};
use slc_defs::{ClassId, Db, MemberId};

use super::constructors::{HiddenFormals, hidden_formals};
use super::finally::{Effect, Enclosing};
use super::{FieldAccess, Frame, MAX_FIELD_ACCESSES, Omission, Routine};
use crate::{Program, Ty, TypedBody};

/// How many slots a value takes.
pub(super) fn width(ty: Ty) -> u32 {
    1 + u32::from(matches!(ty.primitive(), Some(Primitive::Long | Primitive::Double)))
}

/// A body, with what the frames of its members share.
pub(super) struct BodyLayout<'a> {
    pub(super) typed: &'a TypedBody,
    pub(super) program: Program<'a>,
    hidden_formals: FxHashMap<ClassId, HiddenFormals>,
    no_hidden_formals: HiddenFormals,
    /// For each field, the tokens at which a unary or compound operator applies to it, in order.
    pub(super) operated_fields: OnceCell<FxHashMap<MemberId, Vec<TokenIndex>>>,
}

impl<'a> BodyLayout<'a> {
    pub(super) fn new(db: &'a dyn Db, typed: &'a TypedBody) -> Self {
        let program = typed.program(db);
        Self {
            typed,
            program,
            hidden_formals: hidden_formals(program, typed),
            no_hidden_formals: HiddenFormals::default(),
            operated_fields: OnceCell::new(),
        }
    }

    pub(super) fn hidden_formals(&self, class: ClassId) -> &HiddenFormals {
        self.hidden_formals.get(&class).unwrap_or(&self.no_hidden_formals)
    }
}

/// What one method has emitted so far.
#[derive(Default)]
pub(super) struct Tally {
    /// The first free slot.
    pub(super) next_slot: u64,
    /// The most slots that were ever in use.
    pub(super) max_slots: u64,
    pub(super) accesses: Vec<FieldAccess>,
    pub(super) has_too_many_accesses: bool,
    /// Grows whenever an instruction is emitted.
    pub(super) progress: u64,
    /// Whether control can reach the next instruction.
    pub(super) is_alive: bool,
    pub(super) has_assert: bool,
    pub(super) omission: Option<Omission>,
}

impl Tally {
    /// The start of a method that is passed `slots` slots.
    pub(super) fn new(slots: u32) -> Self {
        Self { next_slot: slots.into(), max_slots: slots.into(), is_alive: true, ..Self::default() }
    }

    pub(super) fn has_code(&self) -> bool {
        self.progress > 0
    }

    /// Takes `width` slots, and gives the first.
    pub(super) fn allocate(&mut self, width: u32) -> u32 {
        let slot = saturated(self.next_slot);
        self.next_slot += u64::from(width);
        self.max_slots = self.max_slots.max(self.next_slot);
        slot
    }

    pub(super) fn record(&mut self, access: FieldAccess) {
        if self.accesses.len() < MAX_FIELD_ACCESSES {
            self.accesses.push(access);
        } else {
            self.has_too_many_accesses = true;
        }
    }

    pub(super) fn into_frame(tally: Option<Self>, routine: Routine) -> Frame {
        let omission = tally.as_ref().and_then(|tally| tally.omission);
        let tally = tally.filter(|_| omission.is_none());
        let slots = tally.as_ref().map(|tally| saturated(tally.max_slots));
        let Self { accesses, has_too_many_accesses, .. } = tally.unwrap_or_default();
        Frame { routine, slots, accesses, has_too_many_accesses, omission }
    }
}

pub(super) fn saturated(slots: u64) -> u32 {
    u32::try_from(slots).unwrap_or(u32::MAX)
}

/// Why some code is being walked.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    /// javac emits it.
    Live,
    /// It is dead, and is walked only to give its locals slots.
    Dead,
    /// It is a `finally` block whose need for slots is being measured.
    Measuring,
}

/// Walks the code of one member.
pub(super) struct Emitter<'a, 'w> {
    pub(super) layout: &'w BodyLayout<'a>,
    pub(super) typed: &'a TypedBody,
    pub(super) body: &'a Body,
    /// The class whose code this is.
    pub(super) class: ClassId,
    pub(super) tally: &'w mut Tally,
    pub(super) mode: Mode,
    pub(super) slots: FxHashMap<LocalId, u32>,
    /// The statements around this point that a jump may leave, outermost first.
    pub(super) enclosing: Vec<Enclosing>,
    /// The statements that a live `break` leaves, and the loops that a live `continue` repeats.
    pub(super) broken: FxHashSet<StmtId>,
    pub(super) continued: FxHashSet<StmtId>,
    /// What each `finally` block did when it was first emitted.
    pub(super) finally_effects: FxHashMap<StmtId, Effect>,
}

impl<'a, 'w> Emitter<'a, 'w> {
    pub(super) fn new(layout: &'w BodyLayout<'a>, class: ClassId, tally: &'w mut Tally) -> Self {
        Self {
            layout,
            typed: layout.typed,
            body: &layout.typed.body,
            class,
            tally,
            mode: Mode::Live,
            slots: FxHashMap::default(),
            enclosing: Vec::new(),
            broken: FxHashSet::default(),
            continued: FxHashSet::default(),
            finally_effects: FxHashMap::default(),
        }
    }

    /// Runs `emit`, then frees the slots that it took.
    pub(super) fn scoped(&mut self, emit: impl FnOnce(&mut Self)) {
        let first_free = self.tally.next_slot;
        emit(self);
        self.tally.next_slot = first_free;
    }

    /// Runs `emit` in another mode and from another state, and gives the tally that it leaves.
    pub(super) fn aside(
        &mut self,
        mode: Mode,
        (next_slot, max_slots): (u64, u64),
        emit: impl FnOnce(&mut Self),
    ) -> Tally {
        let start = Tally { next_slot, max_slots, ..Tally::new(0) };
        let tally = std::mem::replace(self.tally, start);
        let mode = std::mem::replace(&mut self.mode, mode);
        emit(self);
        self.mode = mode;
        std::mem::replace(self.tally, tally)
    }
}
