//! Lists a `Code` attribute (JVMS 4.7.3).

use super::{Instruction, ListedCode, Lister, raw_attributes, table};
use crate::Op;
use crate::cursor::Cursor;
use crate::error::{ErrorKind, Result};

const ELEMENT_TYPES: [&str; 8] =
    ["boolean", "char", "float", "double", "byte", "short", "int", "long"];

fn opcode(cursor: &mut Cursor<'_>) -> Result<Op> {
    Op::from_number(cursor.u8()?).ok_or(ErrorKind::Corrupt("an instruction has an unknown opcode"))
}

impl<'a> Lister<'_, 'a> {
    pub(super) fn code(self, mut cursor: Cursor<'a>) -> Result<ListedCode> {
        let (max_stack, max_locals, bytes) = (cursor.u16()?, cursor.u16()?, cursor.block()?);
        // A jump's target has a number only once all offsets are known.
        let offsets: Vec<_> = self.instructions(bytes)?.iter().map(|it| it.offset).collect();
        let lister = Lister { offsets: &offsets, ..self };
        let mut instructions = lister.instructions(bytes)?;
        let handlers = table(&mut cursor, |cursor| lister.row("pppc", cursor))?;
        let attributes = raw_attributes(&mut cursor)?;
        if let Some(mut lines) = self.take(&mut attributes.clone(), "LineNumberTable") {
            let mut lines =
                table(&mut lines, |cursor| Ok((usize::from(cursor.u16()?), cursor.u16()?)))?;
            lines.sort_by_key(|line| line.0);
            for instruction in &mut instructions {
                let begun = lines.partition_point(|line| line.0 <= instruction.offset);
                instruction.line = lines[..begun].last().map(|line| line.1);
            }
        }
        Ok(ListedCode {
            max_stack,
            max_locals,
            instructions,
            handlers,
            attributes: lister.attributes(attributes)?,
        })
    }

    fn instructions(self, bytes: &[u8]) -> Result<Vec<Instruction>> {
        let (cursor, mut all) = (&mut Cursor(bytes), Vec::new());
        while !cursor.0.is_empty() {
            let offset = bytes.len() - cursor.0.len();
            let written = opcode(cursor)?;
            let is_wide = written == Op::wide;
            let op = if is_wide { opcode(cursor)? } else { written };
            let operands = self.operands(op, is_wide, offset, cursor)?;
            all.push(Instruction {
                offset,
                line: None,
                op: if op == Op::ldc_w { Op::ldc } else { op },
                operands,
            });
        }
        Ok(all)
    }

    fn operands(
        self,
        op: Op,
        is_wide: bool,
        offset: usize,
        cursor: &mut Cursor<'_>,
    ) -> Result<String> {
        use Op::*;
        let is_in = |first, last| (first..=last).contains(&op);
        let target = |distance: i32| self.place(offset as i64 + i64::from(distance));
        let int = |cursor: &mut Cursor<'_>| cursor.array().map(i32::from_be_bytes);
        let signed = |cursor: &mut Cursor<'_>, is_wide| match is_wide {
            true => cursor.array().map(i16::from_be_bytes),
            false => cursor.array().map(i8::from_be_bytes).map(i16::from),
        };
        let slot = |cursor: &mut Cursor<'_>| {
            if is_wide { cursor.u16() } else { cursor.u8().map(u16::from) }
        };
        Ok(match op {
            bipush | sipush => signed(cursor, op == sipush)?.to_string(),
            ldc => self.constant(cursor.u8()?.into())?,
            iinc => format!("{} {}", slot(cursor)?, signed(cursor, is_wide)?),
            _ if is_in(iload, aload) || is_in(istore, astore) || op == ret => {
                slot(cursor)?.to_string()
            }
            _ if is_in(ifeq, jsr) || is_in(ifnull, ifnonnull) => {
                target(signed(cursor, true)?.into())
            }
            goto_w | jsr_w => target(int(cursor)?),
            invokeinterface | invokedynamic => self.next(&mut Cursor(cursor.take(4)?))?,
            _ if is_in(getstatic, invokestatic) => self.next(cursor)?,
            ldc_w | ldc2_w | new | anewarray | checkcast | instanceof => self.next(cursor)?,
            multianewarray => self.row("cb", cursor)?,
            newarray => {
                let element = ELEMENT_TYPES.get(usize::from(cursor.u8()?).wrapping_sub(4));
                element.copied().unwrap_or("?").to_owned()
            }
            tableswitch | lookupswitch => {
                cursor.take(3 - offset % 4)?;
                let (default, first) = (int(cursor)?, int(cursor)?);
                let keys = if op == tableswitch { first..=int(cursor)? } else { 1..=first };
                let mut text = String::new();
                for key in keys {
                    let key = if op == tableswitch { key } else { int(cursor)? };
                    text += &format!("{key}: {}, ", target(int(cursor)?));
                }
                format!("{text}default: {}", target(default))
            }
            _ => String::new(),
        })
    }
}
