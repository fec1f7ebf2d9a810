//! A class file as text, with every constant resolved.
//!
//! Places in code are given as the numbers of instructions, such as `@3`. So two listings are
//! equal whatever the order of their constant pools.

mod attributes;
mod instructions;

use super::pool::Pool;
use super::tag::*;
use super::{AccessFlags, Constant, MAX_DEPTH, TOO_DEEP, read_version};
use crate::Op;
use crate::cursor::Cursor;
use crate::error::Result;

/// All that a class file says.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Listing {
    /// The major version of the format.
    pub major_version: u16,
    /// The class's flags.
    pub flags: AccessFlags,
    /// Its name.
    pub name: String,
    /// Its superclass, or `-`, and then its interfaces.
    pub supertypes: Vec<String>,
    /// Its fields, then its methods.
    pub members: Vec<ListedMember>,
    /// Its attributes. Bootstrap methods are shown where they are used.
    pub attributes: Vec<ListedAttribute>,
}

/// A field or a method.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct ListedMember {
    pub flags: AccessFlags,
    pub name: String,
    pub descriptor: String,
    /// Its attributes, other than `Code`.
    pub attributes: Vec<ListedAttribute>,
    pub code: Option<ListedCode>,
}

/// An attribute, with a line of text for each of its entries.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct ListedAttribute {
    pub name: String,
    pub rows: Vec<String>,
}

/// A method's body.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct ListedCode {
    pub max_stack: u16,
    pub max_locals: u16,
    pub instructions: Vec<Instruction>,
    /// For each row of its exception table: the start, the end, the handler and the class.
    pub handlers: Vec<String>,
    pub attributes: Vec<ListedAttribute>,
}

/// One instruction.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Instruction {
    /// Where it is, in bytes.
    pub offset: usize,
    /// The source line that made it, if lines are recorded.
    pub line: Option<u16>,
    /// Its opcode. `ldc_w` is given as `ldc`, and `wide` as the opcode that it widens.
    pub op: Op,
    /// Its operands.
    pub operands: String,
}

impl std::fmt::Display for Instruction {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let space = if self.operands.is_empty() { "" } else { " " };
        write!(formatter, "{}{space}{}", self.op.mnemonic(), self.operands)
    }
}

#[derive(Clone, Copy)]
struct Lister<'l, 'a> {
    pool: &'l Pool<'a>,
    /// Each bootstrap method's handle and arguments.
    bootstraps: &'l [Vec<u16>],
    /// Where each instruction of the body at hand starts.
    offsets: &'l [usize],
    /// Whether places in code are given as those offsets.
    shows_offsets: bool,
    depth: usize,
}

/// An attribute's name and contents.
type RawAttribute<'a> = (u16, Cursor<'a>);

fn table<'a, T>(
    cursor: &mut Cursor<'a>,
    mut row: impl FnMut(&mut Cursor<'a>) -> Result<T>,
) -> Result<Vec<T>> {
    (0..cursor.u16()?).map(|_| row(cursor)).collect()
}

fn raw_attributes<'a>(cursor: &mut Cursor<'a>) -> Result<Vec<RawAttribute<'a>>> {
    table(cursor, |cursor| Ok((cursor.u16()?, Cursor(cursor.block()?))))
}

impl Listing {
    /// Lists the class file `bytes`.
    pub fn new(bytes: &[u8]) -> Result<Self> {
        Self::list(bytes, false)
    }

    /// The same, with places in code given in bytes, as `javap` gives them.
    pub fn with_offsets(bytes: &[u8]) -> Result<Self> {
        Self::list(bytes, true)
    }

    fn list(bytes: &[u8], shows_offsets: bool) -> Result<Self> {
        let cursor = &mut Cursor(bytes);
        let ((major_version, _), pool) = (read_version(cursor)?, &Pool::parse(cursor)?);
        let lister = Lister { pool, bootstraps: &[], offsets: &[], shows_offsets, depth: 0 };
        let flags = AccessFlags::from_bits_retain(cursor.u16()?);
        let (name, mut supertypes) = (lister.next(cursor)?, vec![lister.next(cursor)?]);
        supertypes.extend(table(cursor, |cursor| lister.next(cursor))?);
        let mut members = Vec::new();
        for _ in ["fields", "methods"] {
            members.extend(table(cursor, |cursor| {
                Ok((Cursor(cursor.take(6)?), raw_attributes(cursor)?))
            })?);
        }
        let mut attributes = raw_attributes(cursor)?;
        let bootstraps = lister.take(&mut attributes, "BootstrapMethods").map(|mut contents| {
            table(&mut contents, |cursor| {
                Ok([vec![cursor.u16()?], table(cursor, Cursor::u16)?].concat())
            })
        });
        let lister = Lister { bootstraps: &bootstraps.transpose()?.unwrap_or_default(), ..lister };
        let members = members.into_iter().map(|(mut head, mut attributes)| {
            Ok(ListedMember {
                flags: AccessFlags::from_bits_retain(head.u16()?),
                name: lister.next(&mut head)?,
                descriptor: lister.next(&mut head)?,
                code: lister.take(&mut attributes, "Code").map(|it| lister.code(it)).transpose()?,
                attributes: lister.attributes(attributes)?,
            })
        });
        let (members, attributes) =
            (members.collect::<Result<_>>()?, lister.attributes(attributes)?);
        Ok(Self { major_version, flags, name, supertypes, members, attributes })
    }
}

impl<'a> Lister<'_, 'a> {
    fn deeper(self) -> Result<Self> {
        (self.depth < MAX_DEPTH).then_some(Self { depth: self.depth + 1, ..self }).ok_or(TOO_DEEP)
    }

    fn take(self, attributes: &mut Vec<RawAttribute<'a>>, name: &str) -> Option<Cursor<'a>> {
        let is_named =
            |it: &RawAttribute<'_>| self.pool.text(UTF8, it.0).is_ok_and(|it| it == name);
        attributes.iter().position(is_named).map(|position| attributes.remove(position).1)
    }

    /// The constant whose index comes next.
    fn next(self, cursor: &mut Cursor<'_>) -> Result<String> {
        self.constant(cursor.u16()?)
    }

    fn constant(self, index: u16) -> Result<String> {
        if index == 0 {
            return Ok("-".to_owned());
        }
        let ((tag, mut entry), inner) = (self.pool.entry(index)?, self.deeper()?);
        let entry = &mut entry;
        Ok(match tag {
            UTF8 => self.pool.text(UTF8, index)?.to_str().into_owned(),
            CLASS | MODULE | PACKAGE | METHOD_TYPE => inner.next(entry)?,
            NAME_AND_TYPE => format!("{}:{}", inner.next(entry)?, inner.next(entry)?),
            FIELD | METHOD => format!("{}.{}", inner.next(entry)?, inner.next(entry)?),
            INTERFACE_METHOD => format!("interface {}.{}", inner.next(entry)?, inner.next(entry)?),
            METHOD_HANDLE => {
                use Op::*;
                let kinds = [
                    getfield,
                    getstatic,
                    putfield,
                    putstatic,
                    invokevirtual,
                    invokestatic,
                    invokespecial,
                    new,
                    invokeinterface,
                ];
                let kind = kinds.get(usize::from(entry.u8()?).wrapping_sub(1));
                format!("{} {}", kind.map_or("?", |op| op.mnemonic()), inner.next(entry)?)
            }
            DYNAMIC | INVOKE_DYNAMIC => {
                let bootstrap = self.bootstraps.get(usize::from(entry.u16()?));
                let parts = bootstrap.into_iter().flatten().map(|&part| inner.constant(part));
                format!(
                    "{} [{}]",
                    inner.next(entry)?,
                    parts.collect::<Result<Vec<_>>>()?.join(", ")
                )
            }
            _ => match self.pool.constant(index)? {
                Constant::Integer(value) => value.to_string(),
                Constant::Long(value) => format!("{value}L"),
                Constant::Float(value) => format!("{value:?}f"),
                Constant::Double(value) => format!("{value:?}"),
                Constant::String(text) => quoted(&text.to_utf16()),
            },
        })
    }

    /// The number of the instruction at `offset`.
    fn place(self, offset: i64) -> String {
        if self.shows_offsets {
            return offset.to_string();
        }
        format!("@{}", self.offsets.partition_point(|&start| (start as i64) < offset))
    }
}

fn quoted(units: &[u16]) -> String {
    let characters = char::decode_utf16(units.iter().copied()).map(|decoded| match decoded {
        Ok(character) => character.escape_debug().to_string(),
        Err(half) => format!("\\u{{{:x}}}", half.unpaired_surrogate()),
    });
    format!("\"{}\"", characters.collect::<String>())
}
