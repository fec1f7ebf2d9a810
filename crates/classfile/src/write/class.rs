//! The `ClassFile` structure (JVMS 4.1).

use super::{Code, Pool, Put, WriteError, slots_of, split_method_descriptor};
use crate::class::{AccessFlags, MAGIC};

/// The attributes of a class, a member, a record component or a body, in the order added.
#[derive(Clone, Debug, Default)]
pub struct Attributes {
    count: u16,
    bytes: Vec<u8>,
}

impl Attributes {
    /// Adds the attribute `name`, whose contents `write` appends.
    pub fn add(
        &mut self,
        pool: &mut Pool,
        name: &str,
        write: impl FnOnce(&mut Pool, &mut Vec<u8>),
    ) {
        self.count += 1;
        self.bytes.put_u16(pool.utf8(name));
        self.bytes.put_u32(0);
        let start = self.bytes.len();
        write(pool, &mut self.bytes);
        let length = (self.bytes.len() - start) as u32;
        self.bytes[start - 4..start].copy_from_slice(&length.to_be_bytes());
    }

    /// Adds an attribute that holds one index into the pool.
    pub fn index(&mut self, pool: &mut Pool, name: &str, index: u16) {
        self.add(pool, name, |_, bytes| bytes.put_u16(index));
    }

    /// Adds an attribute that is a table, unless there are no `rows`.
    pub fn table<T>(
        &mut self,
        pool: &mut Pool,
        name: &str,
        rows: &[T],
        mut write: impl FnMut(&mut Pool, &mut Vec<u8>, &T),
    ) {
        if !rows.is_empty() {
            self.add(pool, name, |pool, bytes| {
                bytes.put_u16(pool.count(rows.len()));
                rows.iter().for_each(|row| write(pool, bytes, row));
            });
        }
    }

    /// Adds an attribute that lists classes, unless there are none.
    pub fn classes(&mut self, pool: &mut Pool, name: &str, classes: &[impl AsRef<str>]) {
        self.table(pool, name, classes, |pool, bytes, it| bytes.put_u16(pool.class(it.as_ref())));
    }

    /// Adds the attribute `Code`.
    pub fn code(&mut self, pool: &mut Pool, code: &Code) {
        self.add(pool, "Code", |_, bytes| code.write(bytes));
    }

    /// Adds all of `others`.
    pub fn append(&mut self, others: Self) {
        self.count += others.count;
        self.bytes.extend(others.bytes);
    }

    /// Appends their count, and them.
    pub fn write(&self, bytes: &mut Vec<u8>) {
        bytes.put_u16(self.count);
        bytes.extend_from_slice(&self.bytes);
    }
}

#[derive(Default)]
struct Members {
    count: usize,
    bytes: Vec<u8>,
}

impl Members {
    fn add(&mut self, head: [u16; 3], attributes: &Attributes) {
        self.count += 1;
        head.into_iter().for_each(|number| self.bytes.put_u16(number));
        attributes.write(&mut self.bytes);
    }
}

/// A class file that is being written. Members keep the order in which they are added.
#[derive(Default)]
pub struct ClassWriter {
    /// Its constants.
    pub pool: Pool,
    fields: Members,
    methods: Members,
}

impl ClassWriter {
    /// Adds a field.
    pub fn field(&mut self, flags: AccessFlags, name: &str, descriptor: &str, with: &Attributes) {
        let head = [flags.bits(), self.pool.utf8(name), self.pool.descriptor(descriptor)];
        self.fields.add(head, with);
    }

    /// Adds a method.
    pub fn method(&mut self, flags: AccessFlags, name: &str, descriptor: &str, with: &Attributes) {
        let slots: usize = split_method_descriptor(descriptor).0.map(slots_of).sum();
        if slots + usize::from(!flags.contains(AccessFlags::STATIC)) > 255 {
            self.pool.fail(WriteError::TooManyParameters);
        }
        let head = [flags.bits(), self.pool.utf8(name), self.pool.descriptor(descriptor)];
        self.methods.add(head, with);
    }

    /// The file's bytes. `BootstrapMethods` is added here.
    pub fn finish(
        self,
        major_version: u16,
        flags: AccessFlags,
        name: &str,
        superclass: Option<&str>,
        interfaces: &[impl AsRef<str>],
        mut attributes: Attributes,
    ) -> Result<Vec<u8>, WriteError> {
        let Self { mut pool, fields, methods } = self;
        let mut head = vec![flags.bits(), pool.class(name)];
        head.extend([superclass.map_or(0, |name| pool.class(name)), pool.count(interfaces.len())]);
        head.extend(interfaces.iter().map(|name| pool.class(name.as_ref())));
        if let Some(table) = pool.bootstrap_methods() {
            attributes.add(&mut pool, "BootstrapMethods", |_, bytes| bytes.extend(table));
        }
        let members = [fields, methods].map(|members| (pool.count(members.count), members.bytes));
        let (count, constants) = pool.finish()?;
        let size = constants.len() + members[0].1.len() + members[1].1.len();
        let mut bytes = Vec::with_capacity(16 + 2 * head.len() + size + attributes.bytes.len());
        bytes.put_u32(MAGIC);
        bytes.put_u32(major_version.into());
        bytes.put_u16(count);
        bytes.extend_from_slice(constants);
        head.into_iter().for_each(|number| bytes.put_u16(number));
        for (count, members) in members {
            bytes.put_u16(count);
            bytes.extend_from_slice(&members);
        }
        attributes.write(&mut bytes);
        Ok(bytes)
    }
}
