//! `try`, `synchronized`, and the copy of a `finally` block that each way out of a `try` runs.
//!
//! Nested blocks double the copies at each level. So a block is walked for its first copy, and
//! later copies replay that walk's [`Effect`].

use std::ops::Range;

use slc_defs::hir::{Catch, ExprId, StmtId, StmtKind, Try};

use super::MAX_FIELD_ACCESSES;
use super::emitter::{Emitter, Mode, saturated, width};

/// A statement around the code being emitted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Enclosing {
    /// One that `break` or `continue` may name.
    Target(StmtId),
    /// A `try` with this `finally` block.
    Finally(StmtId),
}

/// What a copy of a `finally` block does.
#[derive(Clone)]
pub(super) struct Effect {
    /// Where the accesses of its first copy are.
    accesses: Range<usize>,
    has_code: bool,
    completes: bool,
    /// Measured when a second copy needs it.
    growth: Option<Growth>,
}

/// The slots that a block needs. A handler's slots start above all that were ever used, so the
/// need has two parts.
#[derive(Clone, Copy)]
struct Growth {
    above_next_slot: u32,
    above_max_slots: u32,
}

/// More slots than a frame can count, so that only what is stacked on them shows in a measure.
const FAR_ABOVE: u64 = 1 << 60;

impl Emitter<'_, '_> {
    pub(super) fn try_statement(&mut self, it: &Try) {
        let body = self.body;
        let is_empty = |block: StmtId| match body[block].kind {
            StmtKind::Block(list) => list.0.is_empty(),
            _ => false,
        };
        if it.catches.is_empty() && it.finally.is_none_or(is_empty) {
            return self.statement(it.block);
        }
        self.enclosing.extend(it.finally.map(Enclosing::Finally));
        let start = self.tally.progress;
        self.statement(it.block);
        // A block without code throws nothing, so it gets no handlers.
        let can_throw = self.tally.progress != start;
        let mut completes = self.leave(it.finally);
        for catch in &it.catches {
            if can_throw {
                self.tally.is_alive = true;
                self.catch(catch);
                completes |= self.leave(it.finally);
            } else if self.mode != Mode::Measuring {
                let slots = (self.tally.next_slot, self.tally.max_slots);
                self.aside(Mode::Dead, slots, |this| this.catch(catch));
            }
        }
        if let Some(finally) = it.finally {
            if can_throw {
                self.catch_everything(Some(finally));
            }
            self.enclosing.pop();
        }
        self.tally.is_alive = completes;
    }

    pub(super) fn synchronized(&mut self, lock: ExprId, body: StmtId) {
        self.scoped(|this| {
            this.tally.allocate(1);
            this.value(lock);
            this.statement(body);
            let completes = this.tally.is_alive;
            this.catch_everything(None);
            this.tally.is_alive = completes;
        });
    }

    fn catch(&mut self, catch: &Catch) {
        self.scoped(|this| {
            this.declare(catch.parameter);
            this.statement(catch.block);
        });
    }

    /// The handler that keeps any exception in a slot that nothing has used, and throws it again.
    fn catch_everything(&mut self, finally: Option<StmtId>) {
        self.scoped(|this| {
            this.tally.next_slot = this.tally.max_slots;
            this.tally.allocate(1);
            this.tally.is_alive = true;
            this.leave(finally);
        });
    }

    /// Ends a part of the innermost `try`, and says whether control goes on from there.
    fn leave(&mut self, finally: Option<StmtId>) -> bool {
        if let Some(finally) = finally {
            self.enclosing.pop();
            self.copy(finally);
            self.enclosing.push(Enclosing::Finally(finally));
        }
        self.tally.is_alive
    }

    pub(super) fn jump(&mut self, jump: StmtId) {
        if let Some(&target) = self.typed.tables.jumps.get(&jump) {
            let depth = self.enclosing.iter().rposition(|it| *it == Enclosing::Target(target));
            self.unwind(depth.unwrap_or(self.enclosing.len()));
            if self.tally.is_alive && self.mode != Mode::Dead {
                match self.body[jump].kind {
                    StmtKind::Break(_) => self.broken.insert(target),
                    _ => self.continued.insert(target),
                };
            }
        }
        self.tally.progress += 1;
        self.tally.is_alive = false;
    }

    pub(super) fn return_statement(&mut self, value: Option<ExprId>) {
        self.scoped(|this| {
            if let Some(value) = value {
                this.value(value);
                if this.enclosing.iter().any(|it| matches!(it, Enclosing::Finally(_))) {
                    this.tally.allocate(width(this.typed[value].converted));
                }
            }
            this.unwind(0);
        });
        self.tally.progress += 1;
        self.tally.is_alive = false;
    }

    /// Copies the `finally` blocks inside the outermost `depth` enclosing statements.
    fn unwind(&mut self, depth: usize) {
        if self.mode == Mode::Dead {
            return;
        }
        let mut left = Vec::new();
        while self.enclosing.len() > depth && self.tally.is_alive {
            left.extend(self.enclosing.pop());
            if let Some(&Enclosing::Finally(block)) = left.last() {
                self.copy(block);
            }
        }
        self.enclosing.extend(left.into_iter().rev());
    }

    fn copy(&mut self, block: StmtId) {
        if !self.tally.is_alive {
            return;
        }
        let Some(effect) = self.finally_effects.get(&block).cloned() else {
            let (first_access, start) = (self.tally.accesses.len(), self.tally.progress);
            self.statement(block);
            let effect = Effect {
                accesses: first_access..self.tally.accesses.len(),
                has_code: self.tally.progress != start,
                completes: self.tally.is_alive,
                growth: None,
            };
            self.finally_effects.insert(block, effect);
            return;
        };
        let growth = effect.growth.unwrap_or_else(|| self.measure(block));
        self.finally_effects.insert(block, Effect { growth: Some(growth), ..effect.clone() });
        let tally = &mut *self.tally;
        tally.max_slots = (tally.max_slots + u64::from(growth.above_max_slots))
            .max(tally.next_slot + u64::from(growth.above_next_slot));
        tally.progress += u64::from(effect.has_code);
        tally.is_alive = effect.completes;
        if self.mode == Mode::Live {
            let Range { start, end } = effect.accesses;
            let room = MAX_FIELD_ACCESSES - tally.accesses.len();
            tally.has_too_many_accesses |= end - start > room;
            tally.accesses.extend_from_within(start..end.min(start + room));
        }
    }

    fn measure(&mut self, block: StmtId) -> Growth {
        if self.mode == Mode::Dead {
            return Growth { above_next_slot: 0, above_max_slots: 0 };
        }
        let mut above = |max_slots: u64| {
            let tally = self.aside(Mode::Measuring, (0, max_slots), |this| this.statement(block));
            saturated(tally.max_slots - max_slots)
        };
        Growth { above_next_slot: above(0), above_max_slots: above(FAR_ABOVE) }
    }
}
