//! Local variables: their slots, their scopes, and where they have values.

use std::ops::Range;

use super::{Assembler, Position};
use crate::Op;
use crate::write::{Name, State, VerificationType};

/// A variable of a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Local(pub(super) usize);

/// The variables that were in scope at some point.
#[derive(Clone, Copy, Debug)]
pub struct Scope {
    variables: usize,
    next_slot: usize,
}

#[derive(Clone, Copy)]
pub(super) struct DebugName {
    pub(super) name: Name,
    pub(super) descriptor: Name,
    pub(super) signature: Option<Name>,
}

pub(super) struct Variable {
    pub(super) slot: usize,
    ty: VerificationType,
    pub(super) debug: Option<DebugName>,
    /// Since where it has had a value.
    since: Option<Position>,
}

#[derive(Default)]
pub(super) struct Variables {
    pub(super) all: Vec<Variable>,
    in_scope: Vec<Local>,
    next_slot: usize,
    pub(super) max_slots: usize,
    /// The state on entry.
    pub(super) initial: State,
    /// Where variables had values, in the order in which those ranges ended.
    pub(super) ranges: Vec<(Local, Range<Position>)>,
}

impl Scope {
    pub(super) const EMPTY: Self = Self { variables: 0, next_slot: 0 };
}

impl Assembler<'_> {
    /// Declares `this`. In a constructor other than `Object`'s it starts uninitialised.
    pub fn this(&mut self, class: &str, is_constructor: bool) -> Local {
        let name = self.pool.name(class);
        if is_constructor && class != "java/lang/Object" {
            self.constructed = Some(name);
            self.state.is_before_super = true;
        }
        let local = self.declare_typed(VerificationType::Object(name));
        self.assign_on_entry(local)
    }

    /// Declares the next parameter.
    pub fn parameter(&mut self, descriptor: &str) -> Local {
        let local = self.declare(descriptor);
        self.assign_on_entry(local)
    }

    fn assign_on_entry(&mut self, local: Local) -> Local {
        self.set_assigned(local, true);
        self.variables.initial = self.state.clone();
        local
    }

    /// Declares a variable, which has no value until it is stored, in the next free slot.
    pub fn declare(&mut self, descriptor: &str) -> Local {
        let ty = VerificationType::of(descriptor, self.pool);
        self.declare_typed(ty)
    }

    /// As [`Self::declare`], for a value from [`Self::stack`].
    pub fn declare_typed(&mut self, ty: VerificationType) -> Local {
        self.land_jumps();
        let variables = &mut self.variables;
        let local = Local(variables.all.len());
        variables.all.push(Variable { slot: variables.next_slot, ty, debug: None, since: None });
        variables.in_scope.push(local);
        variables.next_slot += 1 + usize::from(ty.is_wide());
        variables.max_slots = variables.max_slots.max(variables.next_slot);
        local
    }

    /// Ends a variable, and declares another in its first slot.
    pub fn replace(&mut self, old: Local, descriptor: &str) -> Local {
        self.unassign(old);
        let (slot, ty) = (self.slot(old), VerificationType::of(descriptor, self.pool));
        let local = Local(self.variables.all.len());
        self.variables.all.push(Variable { slot, ty, debug: None, since: None });
        self.variables.in_scope.push(local);
        local
    }

    /// Lists a variable in `LocalVariableTable`, and with a signature in `LocalVariableTypeTable`.
    pub fn describe(
        &mut self,
        local: Local,
        name: &str,
        descriptor: &str,
        signature: Option<&str>,
    ) {
        let (name, descriptor) = (self.pool.name(name), self.pool.name(descriptor));
        let signature = signature.map(|signature| self.pool.name(signature));
        self.variables.all[local.0].debug = Some(DebugName { name, descriptor, signature });
    }

    /// A variable's first slot.
    pub fn slot(&self, local: Local) -> usize {
        self.variables.all[local.0].slot
    }

    /// How many slots its variables have needed so far.
    pub fn slot_count(&self) -> usize {
        self.variables.max_slots
    }

    /// Gives the next variables the slots that they would have in `other`.
    pub fn continue_slots_of(&mut self, other: &Assembler<'_>) {
        self.variables.next_slot = other.variables.next_slot;
        self.variables.max_slots = other.variables.max_slots;
    }

    /// The variables in scope, for [`Self::end_scope`].
    pub fn scope(&self) -> Scope {
        Scope { variables: self.variables.in_scope.len(), next_slot: self.variables.next_slot }
    }

    /// Frees the variables that were declared since `scope`.
    pub fn end_scope(&mut self, scope: Scope) {
        let first = scope.variables.min(self.variables.in_scope.len());
        let ending = first..self.variables.in_scope.len();
        let in_scope = &self.variables.in_scope;
        if ending.clone().any(|index| self.state.assigned.contains(in_scope[index].0)) {
            self.position();
        }
        ending.for_each(|index| self.set_assigned(self.variables.in_scope[index], false));
        self.variables.in_scope.truncate(first);
        self.variables.next_slot = scope.next_slot;
    }

    /// Puts the next variables past every slot used so far, as a `finally` block's need.
    pub fn skip_used_slots(&mut self) {
        self.variables.next_slot = self.variables.max_slots;
    }

    /// Forgets that a variable has a value.
    pub fn unassign(&mut self, local: Local) {
        if self.variables.all[local.0].since.is_some() {
            self.position();
            self.set_assigned(local, false);
        }
    }

    fn set_assigned(&mut self, local: Local, is_assigned: bool) {
        let here = self.end();
        self.state.assigned.set(local.0, is_assigned);
        let since = &mut self.variables.all[local.0].since;
        if is_assigned {
            since.get_or_insert(here);
        } else if let Some(start) = since.take().filter(|&start| start < here) {
            self.variables.ranges.push((local, start..here));
        }
    }

    /// Goes on in `state`, less the variables that have left scope.
    pub(super) fn adopt(&mut self, mut state: State) {
        let assigned = std::mem::take(&mut state.assigned);
        self.state = state;
        for index in 0..self.variables.in_scope.len() {
            let local = self.variables.in_scope[index];
            self.set_assigned(local, assigned.contains(local.0));
        }
    }

    pub(super) fn type_in(&self, state: &State, local: Local) -> VerificationType {
        match local {
            Local(0) if state.is_before_super => VerificationType::UninitializedThis,
            _ => self.variables.all[local.0].ty,
        }
    }

    /// Pushes a variable's value.
    pub fn load(&mut self, local: Local) {
        if self.begin() {
            if !self.state.assigned.contains(local.0) {
                self.fault("a variable is read where it may have no value");
            }
            let ty = self.access(local, Op::iload, Op::iload_0);
            self.push(ty);
        }
    }

    /// Pops a value into a variable.
    pub fn store(&mut self, local: Local) {
        if self.begin() {
            let ty = self.access(local, Op::istore, Op::istore_0);
            if self.pop(1 + usize::from(ty.is_wide())).family() != ty.family() {
                self.fault("a variable is given a value of another kind");
            }
            self.set_assigned(local, true);
        }
    }

    fn access(&mut self, local: Local, general: Op, short: Op) -> VerificationType {
        let ty = self.type_in(&self.state, local);
        let general = general.plus(ty.family());
        match (self.slot(local) as u16).to_be_bytes() {
            [0, slot @ 0..4] => self.emit(short.plus(4 * ty.family() + slot), []),
            [0, slot] => self.emit(general, [slot]),
            [high, low] => self.emit(Op::wide, [general as u8, high, low]),
        }
        ty
    }

    /// `iinc`.
    pub fn increment(&mut self, local: Local, amount: i16) {
        if self.begin() {
            match ((self.slot(local) as u16).to_be_bytes(), amount.to_be_bytes()) {
                ([0, slot], [_, by]) if i8::try_from(amount).is_ok() => {
                    self.emit(Op::iinc, [slot, by])
                }
                ([a, b], [c, d]) => self.emit(Op::wide, [Op::iinc as u8, a, b, c, d]),
            }
        }
    }
}
