//! Lays the instructions out as bytes, and writes the tables that refer to them (JVMS 4.7.3).

use std::ops::Range;

use smallvec::SmallVec;

use super::jumps::{Guard, Switch};
use super::{Assembler, Local, Operands, Position, Scope};
use crate::Op;
use crate::write::frame::write_frame;
use crate::write::{Attributes, Put, State, VerificationType, WriteError};

/// Which tables for debuggers a body gets. The default is javac's: lines only.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DebugInfo {
    /// `LineNumberTable`.
    pub lines: bool,
    /// `LocalVariableTable` and `LocalVariableTypeTable`.
    pub variables: bool,
}

impl Default for DebugInfo {
    fn default() -> Self {
        Self { lines: true, variables: false }
    }
}

/// A finished body.
#[derive(Clone, Debug)]
pub struct Code {
    /// The greatest depth of its stack, in slots.
    pub max_stack: u16,
    /// How many slots its variables take.
    pub max_locals: u16,
    /// Its tables. Type annotations may be added.
    pub attributes: Attributes,
    bytes: Vec<u8>,
    guards: Vec<[u16; 4]>,
    offsets: Vec<u32>,
    ranges: Vec<(Local, Range<Position>)>,
    slots: Vec<u16>,
}

impl Code {
    /// How many instructions it has.
    pub fn instruction_count(&self) -> usize {
        self.offsets.len() - 1
    }

    /// A position in bytes.
    pub fn offset(&self, position: Position) -> u16 {
        self.offsets[position.index()] as u16
    }

    /// The start, length and slot of each range in which a variable has a value.
    pub fn live_ranges(&self, local: Local) -> impl Iterator<Item = [u16; 3]> {
        self.ranges.iter().filter(move |range| range.0 == local).map(|range| self.extent(range))
    }

    /// The first row of the exception table that leads to the handler at `position`.
    pub fn first_row_of(&self, position: Position) -> Option<u16> {
        self.guards.iter().position(|row| row[2] == self.offset(position)).map(|row| row as u16)
    }

    fn extent(&self, (local, range): &(Local, Range<Position>)) -> [u16; 3] {
        let start = self.offset(range.start);
        [start, self.offset(range.end) - start, self.slots[local.0]]
    }

    pub(in crate::write) fn write(&self, bytes: &mut Vec<u8>) {
        bytes.put_u16(self.max_stack);
        bytes.put_u16(self.max_locals);
        bytes.put_u32(self.bytes.len() as u32);
        bytes.extend_from_slice(&self.bytes);
        bytes.put_u16(self.guards.len() as u16);
        self.guards.as_flattened().iter().for_each(|&number| bytes.put_u16(number));
        self.attributes.write(bytes);
    }
}

impl Assembler<'_> {
    /// The body, unless it passes a limit or could not be verified.
    pub fn finish(mut self, debug: DebugInfo) -> Result<Code, WriteError> {
        self.end_scope(Scope::EMPTY);
        if self.is_reachable() {
            self.fault("control runs off the end");
        }
        if self.flow.jumps.iter().any(|jump| jump.target.is_none()) {
            self.error.get_or_insert(WriteError::Unverifiable("a label is never bound"));
        }
        self.error.map_or(Ok(()), Err)?;
        // As in javac's output, if one jump is too long for two bytes then all take four.
        let (bytes, offsets) = self.encode(false).or_else(|| self.encode(true)).unwrap_or_default();
        let narrow = |number: usize, error| u16::try_from(number).map_err(|_| error);
        narrow(bytes.len(), WriteError::CodeTooLarge)?;
        let mut code = Code {
            max_stack: narrow(self.max_stack, WriteError::StackTooDeep)?,
            max_locals: narrow(self.variables.max_slots, WriteError::TooManyLocals)?,
            attributes: Attributes::default(),
            bytes,
            guards: exception_table(&self.flow.guards, &offsets),
            offsets,
            ranges: std::mem::take(&mut self.variables.ranges),
            slots: self.variables.all.iter().map(|variable| variable.slot as u16).collect(),
        };
        narrow(code.guards.len(), WriteError::TooManyEntries)?;
        let mut attributes = Attributes::default();
        if debug.lines {
            self.lines.retain(|line| line.1 <= u16::MAX.into());
            attributes.table(self.pool, "LineNumberTable", &self.lines, |_, bytes, line| {
                bytes.put_u16(code.offset(line.0));
                bytes.put_u16(line.1 as u16);
            });
        }
        if debug.variables {
            self.variable_tables(&code, &mut attributes);
        }
        self.stack_map_table(&code, &mut attributes);
        code.attributes = attributes;
        Ok(code)
    }

    /// The bytes and the offset of each position, unless a jump is too long.
    fn encode(&mut self, is_wide: bool) -> Option<(Vec<u8>, Vec<u32>)> {
        let mut bytes = Vec::with_capacity(self.instructions.len() * 3);
        let mut offsets = Vec::with_capacity(self.instructions.len() + 1);
        // Where a distance goes, its size, where it is counted from, and its jump.
        let mut holes = Vec::with_capacity(self.flow.jumps.len());
        let mut hole = |bytes: &mut Vec<u8>, size: usize, from: usize, jump: u32| {
            holes.push((bytes.len(), size, from, jump));
            bytes.resize(bytes.len() + size, 0);
        };
        for &(op, operands) in &self.instructions {
            let start = bytes.len();
            offsets.push(start as u32);
            bytes.push(op as u8);
            match operands {
                Operands::Bytes(count, given) => bytes.extend_from_slice(&given[..count.into()]),
                Operands::Jump(jump) if is_wide => {
                    bytes.pop();
                    if op != Op::goto {
                        bytes.extend([op.negated() as u8, 0, 8]);
                        let after = Position(offsets.len() as u32);
                        self.frames.push((after, self.flow.jumps[jump as usize].state.clone()));
                    }
                    let from = bytes.len();
                    bytes.push(Op::goto_w as u8);
                    hole(&mut bytes, 4, from, jump);
                }
                Operands::Jump(jump) => hole(&mut bytes, 2, start, jump),
                Operands::Switch(index) => {
                    let Switch { cases, default } = &self.flow.switches[index as usize];
                    bytes.resize(bytes.len().next_multiple_of(4), 0);
                    hole(&mut bytes, 4, start, *default);
                    if op == Op::tableswitch {
                        let (low, high) = (cases[0].0, cases[cases.len() - 1].0);
                        bytes.extend([low, high].map(i32::to_be_bytes).as_flattened());
                        let mut cases = cases.iter().peekable();
                        for key in low..=high {
                            let case = cases.next_if(|case| case.0 == key);
                            hole(&mut bytes, 4, start, case.map_or(*default, |case| case.1));
                        }
                    } else {
                        bytes.put_u32(cases.len() as u32);
                        for &(key, jump) in cases {
                            bytes.extend(key.to_be_bytes());
                            hole(&mut bytes, 4, start, jump);
                        }
                    }
                }
            }
        }
        offsets.push(bytes.len() as u32);
        for (at, size, from, jump) in holes {
            let target = self.flow.jumps[jump as usize].target?;
            let distance = offsets[target.index()] as i32 - from as i32;
            if size == 2 && i16::try_from(distance).is_err() {
                return None;
            }
            bytes[at..at + size].copy_from_slice(&distance.to_be_bytes()[4 - size..]);
        }
        if is_wide {
            // A join's frame comes first, and holds for the path that falls through too.
            self.frames.sort_by_key(|frame| frame.0);
            self.frames.dedup_by_key(|frame| frame.0);
        }
        Some((bytes, offsets))
    }

    fn variable_tables(&mut self, code: &Code, attributes: &mut Attributes) {
        let (mut erased, mut generic) = (Vec::new(), Vec::new());
        for range in &code.ranges {
            let Some(debug) = self.variables.all[range.0.0].debug else { continue };
            let [start, length, slot] = code.extent(range);
            let name = self.pool.utf8_of(debug.name);
            erased.push([start, length, name, self.pool.descriptor_of(debug.descriptor), slot]);
            if let Some(signature) = debug.signature {
                generic.push([start, length, name, self.pool.utf8_of(signature), slot]);
            }
        }
        // javac writes an empty table if no variable has a value at any instruction.
        if erased.is_empty() && self.variables.all.iter().any(|it| it.debug.is_some()) {
            attributes.add(self.pool, "LocalVariableTable", |_, bytes| bytes.put_u16(0));
        }
        for (name, rows) in [("LocalVariableTable", erased), ("LocalVariableTypeTable", generic)] {
            attributes.table(self.pool, name, &rows, |_, bytes, row| {
                row.iter().for_each(|&number| bytes.put_u16(number));
            });
        }
    }

    /// The types of the variables that have values, with `Top` for each slot between them.
    fn locals_in(&self, state: &State, locals: &mut Vec<VerificationType>) {
        locals.clear();
        let mut next_slot = 0;
        let mut assigned: SmallVec<[_; 16]> = state.assigned.iter().map(Local).collect();
        assigned.sort_unstable_by_key(|&local| self.slot(local));
        for local in assigned {
            let (slot, ty) = (self.slot(local), self.type_in(state, local));
            locals.extend((next_slot..slot).map(|_| VerificationType::Top));
            locals.push(ty);
            next_slot = slot + 1 + usize::from(ty.is_wide());
        }
    }

    fn stack_map_table(&mut self, code: &Code, attributes: &mut Attributes) {
        if self.frames.is_empty() {
            return;
        }
        let (mut previous, mut locals, mut table) = (Vec::new(), Vec::new(), Vec::new());
        self.locals_in(&self.variables.initial, &mut previous);
        table.put_u16(self.frames.len() as u16);
        let mut next_offset = 0;
        for (position, mut state) in std::mem::take(&mut self.frames) {
            self.locals_in(&state, &mut locals);
            state.stack.retain(|ty| *ty != VerificationType::Top);
            let (offset, types) = (code.offset(position), [&previous[..], &locals, &state.stack]);
            write_frame(offset - next_offset, types, self.pool, &code.offsets, &mut table);
            next_offset = offset + 1;
            std::mem::swap(&mut previous, &mut locals);
        }
        attributes.add(self.pool, "StackMapTable", |_, bytes| bytes.extend(table));
    }
}

/// Rows that continue each other become one. A row that covers only a handler's one-byte store
/// of its exception is left out, as javac's output shows.
fn exception_table(guards: &[Guard], offsets: &[u32]) -> Vec<[u16; 4]> {
    let offset = |position: Position| offsets[position.index()] as u16;
    let mut rows: Vec<[u16; 4]> = Vec::with_capacity(guards.len());
    for guard in guards {
        let [start, end, handler] = [guard.start, guard.end, guard.handler].map(offset);
        match rows.last_mut() {
            Some(last) if last[1..] == [start, handler, guard.class] => last[1] = end,
            _ if end - start == 1 && guards.iter().any(|other| other.handler == guard.start) => {}
            _ => rows.push([start, end, handler, guard.class]),
        }
    }
    rows
}
