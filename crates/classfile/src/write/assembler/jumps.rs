//! Jumps, switches and exception handlers.
//!
//! The jumps to a label land only when something follows it. If that is a `goto` they go straight
//! to its target, and a `goto` that would land just after itself is dropped.

use smallvec::SmallVec;

use super::{Assembler, Operands, Position};
use crate::Op;
use crate::write::{State, VerificationType};

/// A place to jump to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Label(u32);

type Jumps = SmallVec<[u32; 4]>;

enum Target {
    Ahead(Jumps),
    LoopHead(Position, State),
    Passed,
}

pub(super) struct Jump {
    pub(super) target: Option<Position>,
    pub(super) state: State,
    is_of_switch: bool,
}

/// Each case has an index into `jumps`. The cases are sorted.
pub(super) struct Switch {
    pub(super) cases: Vec<(i32, u32)>,
    pub(super) default: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Guard {
    pub(super) start: Position,
    pub(super) end: Position,
    pub(super) handler: Position,
    pub(super) class: u16,
}

#[derive(Default)]
pub(super) struct Flow {
    labels: Vec<Target>,
    pub(super) jumps: Vec<Jump>,
    pub(super) switches: Vec<Switch>,
    pub(super) guards: Vec<Guard>,
    /// The jumps to the next instruction.
    arriving: Jumps,
    /// The last position that something refers to, so that nothing before it may be dropped.
    pinned: Option<Position>,
    pub(super) needs_frame: bool,
}

impl Assembler<'_> {
    /// Whether anything can reach the next instruction.
    pub fn is_reachable(&self) -> bool {
        self.falls_through || !self.flow.arriving.is_empty()
    }

    /// A label further on.
    pub fn label(&mut self) -> Label {
        self.flow.labels.push(Target::Ahead(Jumps::new()));
        Label(self.flow.labels.len() as u32 - 1)
    }

    /// Whether something jumps to a label that is not bound yet.
    pub fn is_used(&self, label: Label) -> bool {
        matches!(&self.flow.labels[label.0 as usize], Target::Ahead(jumps) if !jumps.is_empty())
    }

    fn take_jumps(&mut self, label: Label) -> Jumps {
        match std::mem::replace(&mut self.flow.labels[label.0 as usize], Target::Passed) {
            Target::Ahead(jumps) => jumps,
            _ => Jumps::new(),
        }
    }

    /// Puts `label` before the next instruction. Nothing may jump to it afterwards.
    pub fn bind(&mut self, label: Label) {
        let jumps = self.take_jumps(label);
        let is_case = jumps.iter().any(|&jump| self.flow.jumps[jump as usize].is_of_switch);
        self.flow.arriving.extend(jumps);
        if is_case {
            self.position();
        }
    }

    /// Sends the jumps to `from` on to `to`, in place of binding `from`.
    pub fn redirect(&mut self, from: Label, to: Label) {
        let jumps = self.take_jumps(from);
        self.send(jumps, to);
    }

    /// A label here, for jumps from further on.
    pub fn loop_head(&mut self) -> Label {
        let here = self.position();
        self.flow.needs_frame |= self.falls_through;
        self.flow.labels.push(Target::LoopHead(here, self.state.clone()));
        Label(self.flow.labels.len() as u32 - 1)
    }

    /// The position of the next instruction. Jumps that arrive here stay here, and so does a line.
    pub fn position(&mut self) -> Position {
        self.land_jumps();
        if self.falls_through {
            self.start_line();
        }
        *self.flow.pinned.insert(self.end())
    }

    /// The position that the next instruction will have if it is no `goto`. This changes no jump.
    pub fn next_position(&self) -> Position {
        Position(self.end().0 - u32::from(self.ends_in_needless_goto()))
    }

    fn ends_in_needless_goto(&self) -> bool {
        let Some((Op::goto, Operands::Jump(jump))) = self.instructions.last() else { return false };
        self.flow.pinned != Some(self.end()) && self.flow.arriving.contains(jump)
    }

    fn send(&mut self, jumps: Jumps, label: Label) {
        let mut is_sound = true;
        match &mut self.flow.labels[label.0 as usize] {
            Target::Ahead(waiting) => waiting.extend(jumps),
            Target::LoopHead(head, state) => {
                for jump in jumps {
                    let jump = &mut self.flow.jumps[jump as usize];
                    jump.target = Some(*head);
                    is_sound &= jump.state.stack.len() == state.stack.len();
                }
            }
            Target::Passed => is_sound = jumps.is_empty(),
        }
        if !is_sound {
            self.fault("a jump back does not fit its target");
        }
    }

    fn new_jump(&mut self, label: Label, is_of_switch: bool) -> u32 {
        let index = self.flow.jumps.len() as u32;
        self.flow.jumps.push(Jump { target: None, state: self.state.clone(), is_of_switch });
        self.send(Jumps::from_slice(&[index]), label);
        index
    }

    /// `goto` or a conditional jump.
    pub fn jump(&mut self, op: Op, label: Label) {
        if op == Op::goto {
            let arriving = std::mem::take(&mut self.flow.arriving);
            self.send(arriving, label);
        }
        if self.begin() {
            self.pop(op.effect().0);
            let jump = self.new_jump(label, false);
            self.instructions.push((op, Operands::Jump(jump)));
            self.falls_through = op != Op::goto;
        }
    }

    /// A `tableswitch` or a `lookupswitch`, whichever costs less.
    pub fn switch(&mut self, cases: &[(i32, Label)], default: Label) {
        if !self.begin() {
            return;
        }
        self.pop(1);
        let mut cases: Vec<_> =
            cases.iter().map(|&(key, to)| (key, self.new_jump(to, true))).collect();
        cases.sort_unstable();
        // javac's output has a table as soon as about a fifth of its entries would be cases.
        let is_dense = cases.first().zip(cases.last()).is_some_and(|(low, high)| {
            i64::from(high.0) - i64::from(low.0) + 11 <= 5 * cases.len() as i64
        });
        let op = if is_dense { Op::tableswitch } else { Op::lookupswitch };
        let default = self.new_jump(default, true);
        self.instructions.push((op, Operands::Switch(self.flow.switches.len() as u32)));
        self.flow.switches.push(Switch { cases, default });
        self.falls_through = false;
    }

    /// Widens the reference on top of the stack to `class`, with no instruction.
    ///
    /// Each branch of a conditional must do so, as the assembler knows no class hierarchy.
    pub fn widen_top(&mut self, class: &str) {
        let ty = VerificationType::Object(self.pool.name(class));
        let widen =
            |state: &mut State| state.stack.last_mut().into_iter().for_each(|top| *top = ty);
        if self.falls_through {
            widen(&mut self.state);
        }
        for &jump in &self.flow.arriving {
            widen(&mut self.flow.jumps[jump as usize].state);
        }
    }

    #[inline]
    pub(super) fn land_jumps(&mut self) {
        if !self.flow.arriving.is_empty() {
            self.land();
        }
    }

    fn land(&mut self) {
        let is_needless = self.ends_in_needless_goto();
        let arriving = std::mem::take(&mut self.flow.arriving);
        if is_needless {
            self.instructions.pop();
        }
        let here = self.end();
        let mut joined = self.falls_through.then(|| self.state.clone());
        let mut agree = true;
        for &jump in &arriving {
            let jump = &mut self.flow.jumps[jump as usize];
            jump.target = Some(here);
            match &mut joined {
                Some(joined) => agree &= joined.join(&jump.state, self.pool),
                None => joined = Some(jump.state.clone()),
            }
        }
        if !agree {
            self.fault("paths join with different stacks");
        }
        self.adopt(joined.unwrap_or_default());
        self.flow.needs_frame |= arriving.len() > usize::from(is_needless);
        self.flow.pinned = Some(here);
        self.falls_through = true;
    }

    /// What holds here. Take it at the start of a `try` block, for [`Self::handler`].
    pub fn state(&mut self) -> State {
        self.land_jumps();
        self.state.clone()
    }

    /// Starts a handler for code that began in `state`, with an exception of `class` on the stack.
    pub fn handler(&mut self, state: &State, class: &str) -> Position {
        let here = self.position();
        if self.falls_through {
            self.fault("control falls into a handler");
        }
        self.adopt(state.clone());
        self.state.stack.clear();
        self.push_class(class);
        (self.falls_through, self.flow.needs_frame) = (true, true);
        here
    }

    /// Adds a row to the exception table, unless the range is empty. No `class` catches all.
    pub fn guard(
        &mut self,
        start: Position,
        end: Position,
        handler: Position,
        class: Option<&str>,
    ) {
        if start < end {
            let class = class.map_or(0, |class| self.pool.class(class));
            self.flow.guards.push(Guard { start, end, handler, class });
        }
    }
}
