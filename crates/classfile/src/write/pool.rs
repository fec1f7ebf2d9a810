//! The constant pool of a class that is being written (JVMS 4.4).

use std::hash::BuildHasher;
use std::ops::Range;

use hashbrown::HashTable;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{Put, WriteError};
use crate::class::tag;

/// A text that a [`Pool`] knows. It gets into the file only when something there refers to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Name(u32);

/// A field or a method of some class.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub struct MemberRef<'a> {
    pub owner: &'a str,
    pub name: &'a str,
    pub descriptor: &'a str,
    /// Whether the owner is an interface. It does not matter for a field.
    pub in_interface: bool,
}

/// What a method handle does (JVMS 5.4.3.5).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Handle {
    GetField = 1,
    GetStatic,
    PutField,
    PutStatic,
    InvokeVirtual,
    InvokeStatic,
    InvokeSpecial,
    NewInvokeSpecial,
    InvokeInterface,
}

/// A constant that `ldc` or a bootstrap method can take.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub enum Loadable<'a> {
    Integer(i32),
    Long(i64),
    Float(f32),
    Double(f64),
    String(&'a str),
    /// A string that may hold unpaired surrogates.
    Utf16(&'a [u16]),
    Class(&'a str),
    MethodType(&'a str),
    MethodHandle(Handle, MemberRef<'a>),
    /// `bootstrap` comes from [`Pool::bootstrap`].
    Dynamic {
        bootstrap: u16,
        name: &'a str,
        descriptor: &'a str,
    },
}

struct Text {
    range: Range<usize>,
    /// The indexes of its entries, or 0 while it has none.
    utf8: u16,
    class: u16,
    is_descriptor: bool,
    is_mentioned: bool,
}

/// The constants and bootstrap methods of one class, each once, in the order of first use.
#[derive(Default)]
pub struct Pool {
    bytes: Vec<u8>,
    slots: usize,
    characters: String,
    texts: Vec<Text>,
    names: HashTable<Name>,
    /// Strings that are no valid Unicode.
    broken: FxHashMap<Vec<u16>, u16>,
    entries: FxHashMap<(u8, u64), u16>,
    bootstraps: FxHashMap<Vec<u16>, u16>,
    bootstrap_bytes: Vec<u8>,
    error: Option<WriteError>,
}

impl Pool {
    /// Interns `text`, and adds no constant.
    pub fn name(&mut self, text: &str) -> Name {
        let Self { characters, texts, names, bytes, entries, .. } = self;
        // Few classes have fewer, and growing the table hashes every text again.
        if texts.is_empty() {
            *names = HashTable::with_capacity(112);
            texts.reserve(112);
            characters.reserve(4096);
            bytes.reserve(4096);
            entries.reserve(56);
        }
        let text_of = |name: &Name| &characters[texts[name.0 as usize].range.clone()];
        let hash = FxBuildHasher.hash_one(text);
        if let Some(&name) = names.find(hash, |name| text_of(name) == text) {
            return name;
        }
        let name = Name(texts.len() as u32);
        names.insert_unique(hash, name, |name| FxBuildHasher.hash_one(text_of(name)));
        let range = characters.len()..characters.len() + text.len();
        characters.push_str(text);
        texts.push(Text { range, utf8: 0, class: 0, is_descriptor: false, is_mentioned: false });
        name
    }

    /// What was interned as `name`.
    pub fn text(&self, name: Name) -> &str {
        &self.characters[self.texts[name.0 as usize].range.clone()]
    }

    /// The first limit that was passed. Ask after each member to learn which one passed it.
    pub fn error(&self) -> Option<WriteError> {
        self.error
    }

    /// Keeps `error`, unless there was an earlier one.
    pub fn fail(&mut self, error: WriteError) {
        self.error.get_or_insert(error);
    }

    /// The length of a table, which must fit in two bytes.
    pub fn count(&mut self, length: usize) -> u16 {
        u16::try_from(length).inspect_err(|_| self.fail(WriteError::TooManyEntries)).unwrap_or(0)
    }

    fn next_index(&mut self, slots: usize) -> u16 {
        let index = self.slots + 1;
        self.slots += slots;
        if self.slots >= u16::MAX.into() {
            self.fail(WriteError::TooManyConstants);
        }
        index.min(u16::MAX.into()) as u16
    }

    /// Adds a `Utf8` entry whose modified UTF-8 `encode` appends.
    fn add_utf8(&mut self, encode: impl FnOnce(&mut Vec<u8>, &str)) -> u16 {
        self.bytes.extend([tag::UTF8, 0, 0]);
        let start = self.bytes.len();
        encode(&mut self.bytes, &self.characters);
        match u16::try_from(self.bytes.len() - start) {
            Ok(length) => self.bytes[start - 2..start].copy_from_slice(&length.to_be_bytes()),
            Err(_) => self.fail(WriteError::StringTooLong),
        }
        self.next_index(1)
    }

    pub(super) fn utf8_of(&mut self, name: Name) -> u16 {
        let at = name.0 as usize;
        if self.texts[at].utf8 == 0 {
            let range = self.texts[at].range.clone();
            self.texts[at].utf8 = self.add_utf8(|bytes, characters| {
                let text = &characters[range];
                if text.bytes().fold(true, |is_plain, byte| is_plain & matches!(byte, 1..0xF0)) {
                    bytes.extend_from_slice(text.as_bytes());
                } else {
                    encode_modified_utf8(text.encode_utf16(), bytes);
                }
            });
        }
        self.texts[at].utf8
    }

    /// The index of a `Utf8` entry.
    pub fn utf8(&mut self, text: &str) -> u16 {
        let name = self.name(text);
        self.utf8_of(name)
    }

    /// The index of the `Utf8` entry of a Java string.
    pub fn utf16(&mut self, units: &[u16]) -> u16 {
        if let Ok(text) = String::from_utf16(units) {
            return self.utf8(&text);
        }
        if let Some(&index) = self.broken.get(units) {
            return index;
        }
        let index = self.add_utf8(|bytes, _| encode_modified_utf8(units.iter().copied(), bytes));
        self.broken.insert(units.to_vec(), index);
        index
    }

    /// The index of the `Utf8` entry of a descriptor, whose classes [`Self::classes`] then gives.
    pub fn descriptor(&mut self, descriptor: &str) -> u16 {
        let name = self.name(descriptor);
        self.descriptor_of(name)
    }

    pub(super) fn descriptor_of(&mut self, name: Name) -> u16 {
        if !std::mem::replace(&mut self.texts[name.0 as usize].is_descriptor, true) {
            let text = self.text(name);
            if text.len() > 256 && text.split(|c| c != '[').any(|run| run.len() > 255) {
                self.fail(WriteError::TooManyDimensions);
            }
        }
        self.utf8_of(name)
    }

    /// The index of an entry that holds the last `size` bytes of `value`.
    fn entry(&mut self, tag: u8, size: usize, value: u64) -> u16 {
        if let Some(&index) = self.entries.get(&(tag, value)) {
            return index;
        }
        self.bytes.push(tag);
        self.bytes.extend_from_slice(&value.to_be_bytes()[8 - size..]);
        let index = self.next_index(size.div_ceil(4));
        self.entries.insert((tag, value), index);
        index
    }

    fn pair(&mut self, tag: u8, first: u16, second: u16) -> u16 {
        self.entry(tag, 4, u64::from(first) << 16 | u64::from(second))
    }

    /// The index of a `Class` entry.
    pub fn class(&mut self, name: &str) -> u16 {
        let name = self.name(name);
        self.class_of(name)
    }

    pub(super) fn class_of(&mut self, name: Name) -> u16 {
        let at = name.0 as usize;
        if self.texts[at].class == 0 {
            let is_array = self.text(name).starts_with('[');
            let text = if is_array { self.descriptor_of(name) } else { self.utf8_of(name) };
            self.bytes.push(tag::CLASS);
            self.bytes.put_u16(text);
            self.texts[at].class = self.next_index(1);
        }
        self.texts[at].class
    }

    /// The index of a `Module` entry.
    pub fn module(&mut self, name: &str) -> u16 {
        let text = self.utf8(name);
        self.entry(tag::MODULE, 2, text.into())
    }

    /// The index of a `Package` entry.
    pub fn package(&mut self, name: &str) -> u16 {
        let text = self.utf8(name);
        self.entry(tag::PACKAGE, 2, text.into())
    }

    /// The index of a `NameAndType` entry.
    pub fn name_and_type(&mut self, name: &str, descriptor: &str) -> u16 {
        let (name, descriptor) = (self.utf8(name), self.descriptor(descriptor));
        self.pair(tag::NAME_AND_TYPE, name, descriptor)
    }

    /// The index of a `Fieldref`, `Methodref` or `InterfaceMethodref` entry.
    pub fn member(&mut self, member: MemberRef<'_>) -> u16 {
        let tag = match (member.descriptor.starts_with('('), member.in_interface) {
            (false, _) => tag::FIELD,
            (true, false) => tag::METHOD,
            (true, true) => tag::INTERFACE_METHOD,
        };
        let owner = self.class(member.owner);
        let name_and_type = self.name_and_type(member.name, member.descriptor);
        self.pair(tag, owner, name_and_type)
    }

    /// The index of a constant's entry.
    pub fn constant(&mut self, constant: Loadable<'_>) -> u16 {
        let (tag, size, value) = match constant {
            Loadable::Integer(value) => (tag::INTEGER, 4, value.cast_unsigned().into()),
            Loadable::Long(value) => (tag::LONG, 8, value.cast_unsigned()),
            // The bits of a NaN that was computed depend on the processor.
            Loadable::Float(value) if value.is_nan() => (tag::FLOAT, 4, 0x7FC0_0000),
            Loadable::Double(value) if value.is_nan() => (tag::DOUBLE, 8, 0x7FF8 << 48),
            Loadable::Float(value) => (tag::FLOAT, 4, value.to_bits().into()),
            Loadable::Double(value) => (tag::DOUBLE, 8, value.to_bits()),
            Loadable::String(text) => (tag::STRING, 2, self.utf8(text).into()),
            Loadable::Utf16(units) => (tag::STRING, 2, self.utf16(units).into()),
            Loadable::Class(name) => return self.class(name),
            Loadable::MethodType(ty) => (tag::METHOD_TYPE, 2, self.descriptor(ty).into()),
            Loadable::MethodHandle(kind, member) => {
                (tag::METHOD_HANDLE, 3, (kind as u64) << 16 | u64::from(self.member(member)))
            }
            Loadable::Dynamic { bootstrap, name, descriptor } => {
                let name_and_type = self.name_and_type(name, descriptor);
                return self.pair(tag::DYNAMIC, bootstrap, name_and_type);
            }
        };
        self.entry(tag, size, value)
    }

    pub(super) fn call_site(&mut self, bootstrap: u16, name: &str, descriptor: &str) -> u16 {
        let name_and_type = self.name_and_type(name, descriptor);
        self.pair(tag::INVOKE_DYNAMIC, bootstrap, name_and_type)
    }

    /// The place in `BootstrapMethods` of a static method with these arguments.
    pub fn bootstrap(&mut self, method: MemberRef<'_>, arguments: &[Loadable<'_>]) -> u16 {
        let handle = self.constant(Loadable::MethodHandle(Handle::InvokeStatic, method));
        let mut row = vec![handle, self.count(arguments.len())];
        row.extend(arguments.iter().map(|&argument| self.constant(argument)));
        let next = self.count(self.bootstraps.len());
        *self.bootstraps.entry(row).or_insert_with_key(|row| {
            row.iter().for_each(|&number| self.bootstrap_bytes.put_u16(number));
            next
        })
    }

    /// Notes a class that a signature names, for [`Self::classes`].
    pub fn mention(&mut self, class: &str) {
        let name = self.name(class);
        self.texts[name.0 as usize].is_mentioned = true;
    }

    /// The classes that `Class` entries, descriptors and signatures name so far, some twice.
    pub fn classes(&self) -> impl Iterator<Item = &str> {
        self.texts
            .iter()
            .filter(|text| text.class != 0 || text.is_mentioned || text.is_descriptor)
            .flat_map(|text| {
                let parts = self.characters[text.range.clone()].split_terminator(';');
                parts.filter_map(|part| match text.is_descriptor {
                    true => part.split_once('L').map(|(_, class)| class),
                    false => Some(part),
                })
            })
    }

    /// What the attribute `BootstrapMethods` holds, if the class needs one.
    pub(super) fn bootstrap_methods(&mut self) -> Option<Vec<u8>> {
        let count = self.count(self.bootstraps.len());
        (count > 0).then(|| [&count.to_be_bytes()[..], &self.bootstrap_bytes].concat())
    }

    /// The pool's count and its entries.
    pub(super) fn finish(&self) -> Result<(u16, &[u8]), WriteError> {
        self.error.map_or_else(|| Ok((self.slots as u16 + 1, &self.bytes[..])), Err)
    }
}

/// JVMS 4.4.7.
fn encode_modified_utf8(units: impl Iterator<Item = u16>, bytes: &mut Vec<u8>) {
    for unit in units {
        let six_bits = |shift: u16| 0x80 | (unit >> shift) as u8 & 0x3F;
        match unit {
            1..0x80 => bytes.push(unit as u8),
            0 | 0x80..0x800 => bytes.extend([0xC0 | (unit >> 6) as u8, six_bits(0)]),
            _ => bytes.extend([0xE0 | (unit >> 12) as u8, six_bits(6), six_bits(0)]),
        }
    }
}
