//! A class's members by name. A scope depends on its own file alone.

use std::sync::Arc;

use crate::hir::{Body, ClassDecl, Generated, Literal, MemberDecl, MemberKey, MemberKind};
use crate::synthesize::implicit_members;
use crate::{ClassId, Db, Name, binary, file_items};

/// The part of a class's members that other files can see.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ClassOutline {
    /// The members' headers in source order, then those of the implicit and generated members.
    pub members: Box<[Arc<MemberDecl>]>,
    /// Those of them that Lombok generates.
    pub generated: Box<[Generated]>,
    /// The bodies that hold sizes or may be constants, in order, each with its member's position.
    pub constants: Box<[(usize, Arc<Body>)]>,
    /// The values of a class file's constant fields, likewise.
    pub values: Box<[(usize, Literal)]>,
    /// The sizes of a class file's sized fields, likewise.
    pub sizes: Box<[(usize, Box<[u32]>)]>,
}

impl ClassOutline {
    /// The outline of one lowered class.
    pub fn new(class: &crate::hir::LoweredClass) -> Self {
        let kind = class.decl.header.kind;
        let bodies = class.members.iter().enumerate();
        let constants = bodies.filter_map(|(position, member)| {
            Some((position, member.body.as_ref().filter(|body| body.is_in_outline(kind))?.clone()))
        });
        Self { constants: constants.collect(), ..Self::of_declaration(&class.decl) }
    }

    /// The outline of a class, without the bodies of its constants.
    pub fn of_declaration(class: &ClassDecl) -> Self {
        let written = class.members.iter().cloned();
        let generated = class.generated.iter().map(|it| it.decl.clone());
        let members = written.chain(implicit_members(class)).chain(generated).collect();
        Self { members, generated: class.generated.clone(), ..Self::default() }
    }

    /// The value that a class file gives the field at `position`.
    pub fn value(&self, position: usize) -> Option<&Literal> {
        let found = self.values.binary_search_by_key(&position, |entry| entry.0).ok()?;
        Some(&self.values[found].1)
    }

    /// The visible body of the member at `position`.
    pub fn constant(&self, position: usize) -> Option<&Arc<Body>> {
        let found = self.constants.binary_search_by_key(&position, |entry| entry.0).ok()?;
        Some(&self.constants[found].1)
    }
}

/// Projects a class's outline out of its file. An edit that leaves it equal stops here.
#[salsa::tracked]
fn class_outline(db: &dyn Db, class: ClassId) -> ClassOutline {
    if class.is_binary(db) {
        return binary::class_outline(db, class);
    }
    file_items(db, class.file(db)).class(class).map(ClassOutline::new).unwrap_or_default()
}

/// A class's members, found by name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ClassScope {
    /// The members.
    pub outline: ClassOutline,
    /// Their positions, sorted so that namesakes are adjacent and in source order.
    sorted: Box<[(u64, u32)]>,
    /// A bit for each of their keys, as most searches are for what the class lacks.
    filter: [u64; 4],
}

/// The word and the bit of a key in a filter.
fn filter_bit(key: u64) -> (usize, u64) {
    let hash = key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 56;
    (hash as usize / 64, 1 << (hash % 64))
}

fn sort_key(kind: MemberKind, name: Name) -> u64 {
    u64::from(name.number()) << 3 | kind as u64
}

impl ClassScope {
    /// Indexes an outline.
    pub fn new(outline: ClassOutline) -> Self {
        let keys = outline.members.iter().map(|member| sort_key(member.key.kind, member.key.name));
        let mut sorted: Box<[_]> = keys.zip(0..).collect();
        sorted.sort_unstable();
        let mut filter = [0; 4];
        sorted.iter().map(|entry| filter_bit(entry.0)).for_each(|(word, bit)| filter[word] |= bit);
        Self { outline, sorted, filter }
    }

    /// The positions of the members of one kind and name, in source order.
    #[inline]
    pub fn named(&self, kind: MemberKind, name: Name) -> impl Iterator<Item = usize> {
        let key = sort_key(kind, name);
        let (word, bit) = filter_bit(key);
        let sorted = if self.filter[word] & bit == 0 { &[] } else { &self.sorted[..] };
        let namesakes = &sorted[sorted.partition_point(|entry| entry.0 < key)..];
        namesakes.iter().take_while(move |entry| entry.0 == key).map(|entry| entry.1 as usize)
    }

    /// The position of one member.
    pub fn position(&self, member: MemberKey) -> Option<usize> {
        let key = sort_key(member.kind, member.name);
        let first = self.sorted.partition_point(|entry| entry.0 < key);
        let entry = self.sorted.get(first + member.index as usize)?;
        (entry.0 == key).then_some(entry.1 as usize)
    }
}

/// The scope of a top-level or member class.
#[salsa::tracked]
pub fn class_scope(db: &dyn Db, class: ClassId) -> Arc<ClassScope> {
    Arc::new(ClassScope::new(class_outline(db, class).clone()))
}
