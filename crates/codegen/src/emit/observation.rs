//! What the views read off the emitter: slots, field accesses and counts.

use rustc_hash::{FxHashMap, FxHashSet};
use slc_classfile::Op;
use slc_classfile::write::{Local, Pool};
use slc_defs::ClassId;
use slc_refs::Ty;

use super::Emitter;
use crate::class::Definition;
use crate::tree::{FieldRef, Stmt, Symbols, VariableId};
use crate::unit::{Purpose, Unit};

/// How far a frame follows the copies of `finally` blocks, which is well past what a class file holds.
const BUDGET: usize = 1_000_000;

/// What is seen of one method.
#[derive(Default)]
pub(crate) struct Observed {
    /// The first slot that each of its own variables has had.
    pub(crate) slots: FxHashMap<VariableId, u32>,
    pub(crate) accesses: Vec<(Op, FieldRef)>,
    pub(crate) slot_count: usize,
    pub(crate) instruction_count: usize,
    /// Whether copies of `finally` blocks are left out.
    pub(crate) is_truncated: bool,
    rehearsed: FxHashSet<*const Stmt>,
    /// In dead code, what takes the place of every variable that is declared outside it.
    pub(super) stand_in: Option<Local>,
}

/// Emits a method for what can be seen on the way, whether or not a class file could hold it.
pub(crate) fn observe(
    unit: &Unit<'_>,
    symbols: &Symbols,
    class: ClassId,
    method: &Definition,
) -> Observed {
    let mut pool = Pool::default();
    let mut emitter = Emitter::new(unit, symbols, method.header.result, &mut pool);
    emitter.observed = Some(Observed::default());
    if unit.purpose == Purpose::Frames {
        emitter.budget = BUDGET;
    }
    emitter.method(class, method);
    Observed {
        slot_count: emitter.code.slot_count(),
        instruction_count: emitter.code.instruction_count(),
        ..emitter.observed.unwrap_or_default()
    }
}

impl<'a> Emitter<'a, '_> {
    pub(super) fn observe_slot(&mut self, variable: VariableId, local: Local) {
        if let Some(observed) = &mut self.observed {
            observed.slots.entry(variable).or_insert(self.code.slot(local) as u32);
        }
    }

    pub(super) fn observe_access(&mut self, op: Op, field: FieldRef) {
        if let Some(observed) = self.observed.as_mut().filter(|_| self.code.is_reachable()) {
            observed.accesses.push((op, field));
        }
    }

    /// Finds the slots that the variables of dead code would have if it ran, by emitting it aside.
    pub(super) fn rehearse(&mut self, parameter: Option<VariableId>, code: &'a Stmt) {
        let is_wanted = self.unit.purpose == Purpose::Slots;
        let Some(mut observed) = self.observed.take_if(|it| is_wanted && it.rehearsed.insert(code))
        else {
            return;
        };
        let mut pool = Pool::default();
        let mut aside = Emitter::new(self.unit, self.symbols, self.result, &mut pool);
        let stand_in = observed.stand_in.replace(aside.temporary(Ty::INT));
        aside.code.continue_slots_of(&self.code);
        (aside.observed, aside.budget) = (Some(observed), 0);
        parameter.into_iter().for_each(|it| _ = aside.declare(it));
        aside.statement(code);
        self.observed = aside.observed.map(|it| Observed { stand_in, ..it });
    }
}
