//! The constant pool (JVMS 4.4).

use rustc_hash::FxHashMap;

use super::{Constant, PoolString};
use crate::cursor::Cursor;
use crate::error::{ErrorKind, Result};

pub(super) const UTF8: u8 = 1;
const INTEGER: u8 = 3;
const FLOAT: u8 = 4;
const LONG: u8 = 5;
const DOUBLE: u8 = 6;
pub(super) const CLASS: u8 = 7;
const STRING: u8 = 8;
const NAME_AND_TYPE: u8 = 12;
pub(super) const MODULE: u8 = 19;
pub(super) const PACKAGE: u8 = 20;

const BAD_INDEX: ErrorKind = ErrorKind::Corrupt("it refers to a constant that it does not have");

/// Where each constant of a file starts. A constant is decoded when it is asked for.
pub(super) struct Pool<'a> {
    bytes: &'a [u8],
    /// An index that is not usable has the offset of the end.
    offsets: Vec<usize>,
}

impl<'a> Pool<'a> {
    pub(super) fn parse(cursor: &mut Cursor<'a>) -> Result<Self> {
        let count = usize::from(cursor.u16()?);
        let bytes = cursor.0;
        let mut offsets = Vec::with_capacity(count + 1);
        offsets.push(bytes.len());
        while offsets.len() < count {
            offsets.push(bytes.len() - cursor.0.len());
            let size = match cursor.u8()? {
                UTF8 => cursor.u16()?,
                CLASS | STRING | MODULE | PACKAGE | 16 => 2,
                15 => 3,
                INTEGER | FLOAT | NAME_AND_TYPE | 9..=11 | 17 | 18 => 4,
                LONG | DOUBLE => {
                    offsets.push(bytes.len());
                    8
                }
                _ => return Err(ErrorKind::Corrupt("a constant has an unknown tag")),
            };
            cursor.take(size.into())?;
        }
        Ok(Self { bytes, offsets })
    }

    fn entry(&self, index: u16) -> Result<(u8, Cursor<'a>)> {
        let offset = *self.offsets.get(usize::from(index)).ok_or(BAD_INDEX)?;
        let (tag, rest) = self.bytes[offset..].split_first().ok_or(BAD_INDEX)?;
        Ok((*tag, Cursor(rest)))
    }

    /// The text of a string, or the name of a class, module or package, as `tag` says.
    pub(super) fn text(&self, tag: u8, index: u16) -> Result<PoolString<'a>> {
        match self.entry(index)? {
            (found, _) if found != tag => Err(BAD_INDEX),
            (UTF8, mut entry) => {
                let length = entry.u16()?;
                entry.take(length.into()).map(PoolString)
            }
            (_, mut entry) => self.text(UTF8, entry.u16()?),
        }
    }

    pub(super) fn name_and_type(&self, index: u16) -> Result<(PoolString<'a>, PoolString<'a>)> {
        let (NAME_AND_TYPE, mut entry) = self.entry(index)? else { return Err(BAD_INDEX) };
        Ok((self.text(UTF8, entry.u16()?)?, self.text(UTF8, entry.u16()?)?))
    }

    pub(super) fn constant(&self, index: u16) -> Result<Constant<'a>> {
        let (tag, mut entry) = self.entry(index)?;
        match tag {
            INTEGER => entry.array().map(i32::from_be_bytes).map(Constant::Integer),
            FLOAT => entry.array().map(f32::from_be_bytes).map(Constant::Float),
            LONG => entry.array().map(i64::from_be_bytes).map(Constant::Long),
            DOUBLE => entry.array().map(f64::from_be_bytes).map(Constant::Double),
            STRING | UTF8 => self.text(tag, index).map(Constant::String),
            _ => Err(BAD_INDEX),
        }
    }
}

/// A number that the format gives two bytes.
pub(super) fn narrow(number: usize, what: &'static str) -> Result<u16> {
    u16::try_from(number).map_err(|_| ErrorKind::Limit { what, limit: u16::MAX.into() })
}

/// A constant pool that is being written. Each constant is written once.
#[derive(Default)]
pub(super) struct PoolWriter {
    bytes: Vec<u8>,
    slots: usize,
    indexes: FxHashMap<Vec<u8>, u16>,
}

impl PoolWriter {
    fn add(&mut self, tag: u8, parts: &[&[u8]]) -> Result<u16> {
        let entry = [&[tag][..], &parts.concat()].concat();
        if let Some(&index) = self.indexes.get(&entry) {
            return Ok(index);
        }
        let index = narrow(self.slots + 1, "constants")?;
        self.slots += if matches!(tag, LONG | DOUBLE) { 2 } else { 1 };
        self.bytes.extend(&entry);
        self.indexes.insert(entry, index);
        Ok(index)
    }

    /// The index of a string, or of a class, module or package, as `tag` says.
    pub(super) fn text(&mut self, tag: u8, text: PoolString<'_>) -> Result<u16> {
        let text = text.encoded();
        let length = narrow(text.len(), "bytes in a string")?;
        let index = self.add(UTF8, &[&length.to_be_bytes(), &text])?;
        if tag == UTF8 { Ok(index) } else { self.add(tag, &[&index.to_be_bytes()]) }
    }

    pub(super) fn name_and_type(
        &mut self,
        name: PoolString<'_>,
        ty: PoolString<'_>,
    ) -> Result<u16> {
        let (name, ty) = (self.text(UTF8, name)?, self.text(UTF8, ty)?);
        self.add(NAME_AND_TYPE, &[&name.to_be_bytes(), &ty.to_be_bytes()])
    }

    pub(super) fn constant(&mut self, constant: Constant<'_>) -> Result<u16> {
        match constant {
            Constant::Integer(value) => self.add(INTEGER, &[&value.to_be_bytes()]),
            Constant::Long(value) => self.add(LONG, &[&value.to_be_bytes()]),
            Constant::Float(value) => self.add(FLOAT, &[&value.to_be_bytes()]),
            Constant::Double(value) => self.add(DOUBLE, &[&value.to_be_bytes()]),
            Constant::String(text) => self.text(STRING, text),
        }
    }

    /// The pool, after its count.
    pub(super) fn finish(self) -> Result<Vec<u8>> {
        Ok([&narrow(self.slots + 1, "constants")?.to_be_bytes()[..], &self.bytes].concat())
    }
}
