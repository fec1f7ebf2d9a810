//! The constant pool (JVMS 4.4).

use super::tag::*;
use super::{Constant, PoolString};
use crate::cursor::Cursor;
use crate::error::{ErrorKind, Result};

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
                CLASS | STRING | MODULE | PACKAGE | METHOD_TYPE => 2,
                METHOD_HANDLE => 3,
                INTEGER
                | FLOAT
                | NAME_AND_TYPE
                | FIELD..=INTERFACE_METHOD
                | DYNAMIC
                | INVOKE_DYNAMIC => 4,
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

    pub(super) fn entry(&self, index: u16) -> Result<(u8, Cursor<'a>)> {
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
