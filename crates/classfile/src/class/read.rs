//! Reads a class file.

use std::cell::Cell;

use super::pool::Pool;
use super::tag::{CLASS, MODULE, PACKAGE, UTF8};
use super::{
    AccessFlags, Annotation, Attribute, Code, Constant, ElementValue, Handler, Header, InnerClass,
    LocalVariable, MAX_DEPTH, Member, MethodParameter, PoolString, TOO_DEEP, read_version,
};
use crate::cursor::Cursor;
use crate::error::{ErrorKind, Result};
use crate::{ModuleDescriptor, PackageGrant, Provides, Release, Requires};

/// How much text the header, the fields or the methods may refer to. Two bytes refer to a string of
/// up to 64 KiB, so a small file could otherwise decode to gigabytes.
const MAX_TEXT: usize = 16 << 20;
const PREVIEW_MINOR_VERSION: u16 = 0xFFFF;

/// A class file whose header has been read. Its members are read when they are asked for.
pub struct ClassFile<'a> {
    /// Everything but its fields and methods.
    pub header: Header<'a>,
    pool: Pool<'a>,
    version: (u16, u16),
    fields: Cursor<'a>,
    methods: Cursor<'a>,
}

impl<'a> ClassFile<'a> {
    /// Reads the header of the class file `bytes`.
    pub fn parse(bytes: &'a [u8]) -> Result<Self> {
        let mut cursor = Cursor(bytes);
        let (major, minor) = read_version(&mut cursor)?;
        // Like javac, read the class files of the next release too.
        if major > Release::LATEST.major_version() + 1 {
            return Err(ErrorKind::TooNew(major));
        }
        let (pool, version) = (Pool::parse(&mut cursor)?, (major, minor));
        let text_read = &Cell::new(0);
        let mut reader = Reader { pool: &pool, cursor, version, depth: 0, text_read };
        let (flags, name) = (reader.flags()?, reader.text(CLASS)?);
        let (superclass, interfaces) = (reader.optional_text(CLASS)?, reader.classes()?);
        let (fields, methods) = (reader.skip_members()?, reader.skip_members()?);
        let attributes = reader.attributes()?;
        let header =
            Header { major_version: major, flags, name, superclass, interfaces, attributes };
        Ok(Self { header, pool, version, fields, methods })
    }

    /// Whether it depends on the preview features of its release (JVMS 4.1).
    pub fn uses_previews(&self) -> bool {
        matches!(self.version, (56.., PREVIEW_MINOR_VERSION))
    }

    /// Its fields, in the file's order.
    pub fn fields(&self) -> Result<Vec<Member<'a>>> {
        self.members(self.fields)
    }

    /// Its methods and constructors, in the file's order.
    pub fn methods(&self) -> Result<Vec<Member<'a>>> {
        self.members(self.methods)
    }

    fn members(&self, cursor: Cursor<'a>) -> Result<Vec<Member<'a>>> {
        let (pool, text_read) = (&self.pool, &Cell::new(0));
        let mut reader = Reader { pool, cursor, version: self.version, depth: 0, text_read };
        reader.table(|reader| Ok(Member { flags: reader.flags()?, ..reader.component()? }))
    }
}

#[derive(Clone, Copy)]
struct Reader<'p, 'a> {
    pool: &'p Pool<'a>,
    cursor: Cursor<'a>,
    /// The major and minor version.
    version: (u16, u16),
    depth: usize,
    /// The bytes of all the strings that it has given.
    text_read: &'p Cell<usize>,
}

impl<'a> Reader<'_, 'a> {
    fn u16(&mut self) -> Result<u16> {
        self.cursor.u16()
    }

    fn flags(&mut self) -> Result<AccessFlags> {
        self.u16().map(AccessFlags::from_bits_retain)
    }

    fn text(&mut self, tag: u8) -> Result<PoolString<'a>> {
        let text = self.pool.text(tag, self.u16()?)?;
        self.count(text)
    }

    fn constant(&mut self) -> Result<Constant<'a>> {
        match self.pool.constant(self.u16()?)? {
            Constant::String(text) => self.count(text).map(Constant::String),
            number => Ok(number),
        }
    }

    fn count(&self, text: PoolString<'a>) -> Result<PoolString<'a>> {
        self.text_read.update(|read| read + text.0.len());
        if self.text_read.get() > MAX_TEXT {
            return Err(ErrorKind::Limit {
                what: "bytes of names and signatures",
                limit: MAX_TEXT,
            });
        }
        Ok(text)
    }

    fn optional_index(&mut self) -> Result<Option<u16>> {
        Ok(Some(self.u16()?).filter(|&index| index != 0))
    }

    fn optional_text(&mut self, tag: u8) -> Result<Option<PoolString<'a>>> {
        self.optional_index()?.map(|index| self.count(self.pool.text(tag, index)?)).transpose()
    }

    /// Items that follow their number.
    fn table<T>(&mut self, item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let count = self.u16()?;
        self.repeat(count, item)
    }

    fn repeat<T>(
        &mut self,
        count: u16,
        mut item: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        let mut items = Vec::with_capacity(usize::from(count).min(self.cursor.0.len() / 2));
        for _ in 0..count {
            items.push(item(self)?);
        }
        Ok(items)
    }

    fn classes(&mut self) -> Result<Vec<PoolString<'a>>> {
        self.table(|reader| reader.text(CLASS))
    }

    fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth == MAX_DEPTH {
            return Err(TOO_DEEP);
        }
        self.depth += 1;
        let value = read(self);
        self.depth -= 1;
        value
    }

    /// Passes a table of fields or methods, and gives its start.
    fn skip_members(&mut self) -> Result<Cursor<'a>> {
        let start = self.cursor;
        for _ in 0..self.u16()? {
            self.cursor.take(6)?;
            for _ in 0..self.u16()? {
                self.u16()?;
                self.cursor.block()?;
            }
        }
        Ok(start)
    }

    /// A record component, which is also what follows the flags of a field or method.
    fn component(&mut self) -> Result<Member<'a>> {
        let (name, descriptor) = (self.text(UTF8)?, self.text(UTF8)?);
        Ok(Member { flags: AccessFlags::empty(), name, descriptor, attributes: self.attributes()? })
    }

    fn attributes(&mut self) -> Result<Vec<Attribute<'a>>> {
        let mut attributes = Vec::new();
        for _ in 0..self.u16()? {
            let name = self.text(UTF8)?;
            let mut contents = Self { cursor: Cursor(self.cursor.block()?), ..*self };
            attributes.extend(contents.nested(|contents| contents.attribute(name))?);
        }
        Ok(attributes)
    }

    /// An attribute is unknown in a file that is older than its definition (JVMS table 4.7-B).
    fn attribute(&mut self, name: PoolString<'a>) -> Result<Option<Attribute<'a>>> {
        Ok(Some(match (name.0, self.version.0) {
            (b"ConstantValue", _) => Attribute::ConstantValue(self.constant()?),
            (b"Code", _) if self.version >= (45, 3) => Attribute::Code(self.code()?),
            (b"LocalVariableTable", _) => {
                Attribute::LocalVariableTable(self.table(Self::local_variable)?)
            }
            (b"Exceptions", _) => Attribute::Exceptions(self.classes()?),
            (b"InnerClasses", _) => Attribute::InnerClasses(self.table(Self::inner_class)?),
            (b"Synthetic", _) => Attribute::Synthetic,
            (b"Deprecated", _) => Attribute::Deprecated,
            (b"EnclosingMethod", 49..) => Attribute::EnclosingMethod {
                class: self.text(CLASS)?,
                method: self.optional_index()?.map(|at| self.pool.name_and_type(at)).transpose()?,
            },
            (b"Signature", 49..) => Attribute::Signature(self.text(UTF8)?),
            (b"RuntimeVisibleAnnotations", 49..) => {
                Attribute::RuntimeVisibleAnnotations(self.table(Self::annotation)?)
            }
            (b"RuntimeInvisibleAnnotations", 49..) => {
                Attribute::RuntimeInvisibleAnnotations(self.table(Self::annotation)?)
            }
            (b"AnnotationDefault", 49..) => Attribute::AnnotationDefault(self.element_value()?),
            (b"MethodParameters", 52..) => {
                let count = self.cursor.u8()?;
                Attribute::MethodParameters(self.repeat(count.into(), |reader| {
                    Ok(MethodParameter {
                        name: reader.optional_text(UTF8)?,
                        flags: reader.flags()?,
                    })
                })?)
            }
            (b"Module", 53..) => Attribute::Module(Box::new(self.module()?)),
            (b"ModuleResolution", 53..) => Attribute::ModuleResolution(self.u16()?),
            (b"Record", 60..) => Attribute::Record(self.table(Self::component)?),
            (b"PermittedSubclasses", 61..) => Attribute::PermittedSubclasses(self.classes()?),
            _ if name == super::SIZES => {
                Attribute::Sizes(self.table(|reader| reader.cursor.u32())?)
            }
            _ if name == super::REF_PARAMETERS => {
                let (signature, count) = (self.text(UTF8)?, self.cursor.u8()?);
                let is_ref = self.repeat(count.into(), |reader| Ok(reader.cursor.u8()? != 0))?;
                Attribute::RefParameters { signature, is_ref }
            }
            _ => return Ok(None),
        }))
    }

    fn code(&mut self) -> Result<Code<'a>> {
        Ok(Code {
            max_stack: self.u16()?,
            max_locals: self.u16()?,
            instructions: self.cursor.block()?,
            handlers: self.table(|reader| {
                let (guarded, start) = (reader.u16()?..reader.u16()?, reader.u16()?);
                Ok(Handler { guarded, start, class: reader.optional_text(CLASS)? })
            })?,
            attributes: self.attributes()?,
        })
    }

    fn local_variable(&mut self) -> Result<LocalVariable<'a>> {
        let (start, length) = (self.u16()?, self.u16()?);
        let (name, descriptor) = (self.text(UTF8)?, self.text(UTF8)?);
        Ok(LocalVariable { start, length, name, descriptor, slot: self.u16()? })
    }

    fn inner_class(&mut self) -> Result<InnerClass<'a>> {
        let (class, outer) = (self.text(CLASS)?, self.optional_text(CLASS)?);
        Ok(InnerClass {
            class,
            outer,
            simple_name: self.optional_text(UTF8)?,
            flags: self.flags()?,
        })
    }

    fn annotation(&mut self) -> Result<Annotation<'a>> {
        let descriptor = self.text(UTF8)?;
        let elements = self.table(|reader| Ok((reader.text(UTF8)?, reader.element_value()?)))?;
        Ok(Annotation { descriptor, elements })
    }

    fn element_value(&mut self) -> Result<ElementValue<'a>> {
        Ok(match self.cursor.u8()? {
            tag @ (b'B' | b'C' | b'D' | b'F' | b'I' | b'J' | b'S' | b'Z' | b's') => {
                ElementValue::Constant(tag, self.constant()?)
            }
            b'e' => ElementValue::Enum { descriptor: self.text(UTF8)?, name: self.text(UTF8)? },
            b'c' => ElementValue::Class(self.text(UTF8)?),
            b'@' => ElementValue::Annotation(self.nested(Self::annotation)?),
            b'[' => ElementValue::Array(self.nested(|reader| reader.table(Self::element_value))?),
            _ => return Err(ErrorKind::Corrupt("an annotation's value has an unknown tag")),
        })
    }

    fn dotted_name(&mut self, tag: u8) -> Result<String> {
        Ok(self.text(tag)?.to_str().replace('/', "."))
    }

    fn dotted_names(&mut self, tag: u8) -> Result<Vec<String>> {
        self.table(|reader| reader.dotted_name(tag))
    }

    fn package_grant(&mut self) -> Result<PackageGrant> {
        let (package, _flags) = (self.dotted_name(PACKAGE)?, self.u16()?);
        Ok(PackageGrant { package, to: self.dotted_names(MODULE)? })
    }

    fn module(&mut self) -> Result<ModuleDescriptor> {
        let (name, flags, _version) = (self.dotted_name(MODULE)?, self.u16()?, self.u16()?);
        Ok(ModuleDescriptor {
            name,
            is_open: flags & ModuleDescriptor::ACC_OPEN != 0,
            is_automatic: false,
            is_resolved_by_default: true,
            requires: self.table(|reader| {
                let module = reader.dotted_name(MODULE)?;
                let (flags, _version) = (reader.u16()?, reader.u16()?);
                let is_transitive = flags & Requires::ACC_TRANSITIVE != 0;
                Ok(Requires { module, is_transitive, is_static: flags & Requires::ACC_STATIC != 0 })
            })?,
            exports: self.table(Self::package_grant)?,
            opens: self.table(Self::package_grant)?,
            uses: self.dotted_names(CLASS)?,
            provides: self.table(|reader| {
                Ok(Provides {
                    service: reader.dotted_name(CLASS)?,
                    with: reader.dotted_names(CLASS)?,
                })
            })?,
        })
    }
}
