//! Assembles one method's body in a single pass.
//!
//! The assembler follows the stack's types and which variables have values. A variable's type is
//! the declared one, and a join keeps the variables that every incoming jump has assigned, so each
//! frame is known as soon as its instruction is. Instructions that nothing reaches are dropped.

mod encode;
mod instructions;
mod jumps;
mod variables;

pub use encode::{Code, DebugInfo};
pub use jumps::Label;
pub use variables::{Local, Scope};

use super::{Name, Pool, State, VerificationType, WriteError};
use crate::Op;

/// The place before an instruction, or the end. [`Code::offset`] gives it in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position(u32);

impl Position {
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy)]
enum Operands {
    /// So many of these bytes.
    Bytes(u8, [u8; 5]),
    /// An index into `jumps`.
    Jump(u32),
    /// An index into `switches`.
    Switch(u32),
}

impl Operands {
    fn of<const N: usize>(given: [u8; N]) -> Self {
        let mut bytes = [0; 5];
        bytes[..N].copy_from_slice(&given);
        Self::Bytes(N as u8, bytes)
    }
}

/// A body that is being written.
pub struct Assembler<'pool> {
    /// The constants of its class.
    pub pool: &'pool mut Pool,
    instructions: Vec<(Op, Operands)>,
    state: State,
    /// Whether control can fall through to the next instruction.
    falls_through: bool,
    max_stack: usize,
    /// The class that a constructor constructs.
    constructed: Option<Name>,
    variables: variables::Variables,
    flow: jumps::Flow,
    frames: Vec<(Position, State)>,
    next_line: Option<u32>,
    lines: Vec<(Position, u32)>,
    error: Option<WriteError>,
    allows_unverifiable: bool,
}

impl<'pool> Assembler<'pool> {
    /// An empty body. Declare `this` and the parameters first.
    pub fn new(pool: &'pool mut Pool) -> Self {
        Self {
            pool,
            instructions: Vec::with_capacity(32),
            state: State::default(),
            falls_through: true,
            max_stack: 0,
            constructed: None,
            variables: variables::Variables::default(),
            flow: jumps::Flow::default(),
            frames: Vec::new(),
            next_line: None,
            lines: Vec::new(),
            error: None,
            allows_unverifiable: false,
        }
    }

    /// Has [`Self::finish`] accept code that no JVM would, which is only to be read.
    pub fn allow_unverifiable(&mut self) {
        self.allows_unverifiable = true;
    }

    /// Goes on after a `throw` as if that had left a value with this descriptor. No JVM accepts it.
    pub fn resume(&mut self, descriptor: &str) {
        self.fault("code follows a throw");
        self.falls_through = true;
        self.push_descriptor(descriptor);
    }

    /// How many instructions it has so far.
    pub fn instruction_count(&self) -> usize {
        self.instructions.len()
    }

    /// Gives the next instruction, and those after it, this source line.
    pub fn line(&mut self, line: u32) {
        self.next_line = Some(line);
    }

    /// Takes back the line that no instruction has used yet.
    pub fn take_line(&mut self) -> Option<u32> {
        self.next_line.take()
    }

    /// The types of the values on the stack, from the bottom.
    pub fn stack(&mut self) -> Vec<VerificationType> {
        self.land_jumps();
        self.state.stack.iter().copied().filter(|&ty| ty != VerificationType::Top).collect()
    }

    fn end(&self) -> Position {
        Position(self.instructions.len() as u32)
    }

    fn fault(&mut self, why: &'static str) {
        if !self.allows_unverifiable {
            self.error.get_or_insert(WriteError::Unverifiable(why));
        }
    }

    /// Prepares for an instruction, and says whether anything would reach it.
    fn begin(&mut self) -> bool {
        self.land_jumps();
        if !self.falls_through {
            return false;
        }
        let here = self.end();
        self.start_line();
        if std::mem::take(&mut self.flow.needs_frame) {
            self.frames.pop_if(|last| last.0 == here);
            self.frames.push((here, self.state.clone()));
        }
        true
    }

    fn start_line(&mut self) {
        if let Some(line) = self.next_line.take() {
            let here = self.end();
            self.lines.pop_if(|last| last.0 == here);
            if self.lines.last().is_none_or(|last| last.1 != line) {
                self.lines.push((here, line));
            }
        }
    }

    fn emit<const N: usize>(&mut self, op: Op, operands: [u8; N]) {
        self.instructions.push((op, Operands::of(operands)));
    }

    fn push(&mut self, ty: VerificationType) {
        self.state.stack.push(ty);
        if ty.is_wide() {
            self.state.stack.push(VerificationType::Top);
        }
        self.max_stack = self.max_stack.max(self.state.stack.len());
    }

    fn push_descriptor(&mut self, descriptor: &str) {
        if descriptor != "V" {
            let ty = VerificationType::of(descriptor, self.pool);
            self.push(ty);
        }
    }

    fn push_class(&mut self, class: &str) {
        let name = self.pool.name(class);
        self.push(VerificationType::Object(name));
    }

    /// Pops so many slots, and gives the type of the deepest.
    fn pop(&mut self, slots: usize) -> VerificationType {
        let Some(rest) = self.state.stack.len().checked_sub(slots) else {
            self.fault("an instruction lacks an operand");
            return VerificationType::Top;
        };
        let deepest = self.state.stack.get(rest).copied().unwrap_or(VerificationType::Top);
        self.state.stack.truncate(rest);
        deepest
    }
}
