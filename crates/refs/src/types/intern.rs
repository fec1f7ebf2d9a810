//! The table of compound types. Like names, they live as long as the process.
//!
//! Inference variables and captures are numbered from zero in each expression or body, so typing
//! a body again makes the same types again, and the table does not grow with each keystroke.

use std::cell::Cell;
use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::{Mutex, PoisonError};

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;
use slc_defs::ClassId;
use slc_defs::hir::BoundKind;

use super::{Contents, Ty, TypeVariable, tag};

/// What a compound type is made with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Head {
    /// The parts are the arguments.
    Class(ClassId),
    Variable(TypeVariable),
    /// A second variable for the same type parameter.
    Renamed(TypeVariable),
    /// The part is the bound, if there is one.
    Wildcard(Option<BoundKind>),
    Intersection,
    /// The wildcard at `position` of the one part, a class type. `serial` tells apart the captures
    /// of one type. The bounds are found when asked for, since they may mention the capture.
    Capture {
        position: u32,
        serial: u32,
    },
    /// One of some variables that inference made together. The parts are their upper bounds, in
    /// which inference variable `n` stands for the one at position `n`.
    Inferred {
        position: u32,
    },
}

pub(super) struct Node {
    pub(super) head: Head,
    pub(super) parts: &'static [Ty],
}

const SHARDS: usize = 64;
const RECENT_SLOTS: usize = 4096;

static NODES: boxcar::Vec<Node> = boxcar::Vec::new();
static TYPES: [Mutex<HashTable<Ty>>; SHARDS] = [const { Mutex::new(HashTable::new()) }; SHARDS];

thread_local! {
    /// Most types repeat within a file, and these are found without a lock.
    static RECENT: [Cell<Ty>; RECENT_SLOTS] = const { [const { Cell::new(Ty::ERROR) }; RECENT_SLOTS] };
}

#[inline]
pub(super) fn node(number: u32) -> &'static Node {
    &NODES[number as usize]
}

#[inline]
fn hash(head: Head, parts: &[Ty]) -> u64 {
    let mut hasher = FxBuildHasher.build_hasher();
    head.hash(&mut hasher);
    parts.iter().for_each(|part| part.hash(&mut hasher));
    hasher.finish()
}

pub(super) fn intern(head: Head, parts: &[Ty]) -> Ty {
    let key = hash(head, parts);
    let is_sought = |ty: &Ty| ty.node().is_some_and(|it| it.head == head && it.parts == parts);
    RECENT.with(|recent| {
        let slot = &recent[key as usize % RECENT_SLOTS];
        if !is_sought(&slot.get()) {
            let shard = &TYPES[(key >> 32) as usize % SHARDS];
            let mut table = shard.lock().unwrap_or_else(PoisonError::into_inner);
            let rehash = |ty: &Ty| hash(node(ty.number()).head, node(ty.number()).parts);
            slot.set(
                *table.entry(key, is_sought, rehash).or_insert_with(|| add(head, parts)).get(),
            );
        }
        slot.get()
    })
}

fn add(head: Head, parts: &[Ty]) -> Ty {
    let inner = parts.iter().fold(0, |all, part| all | (part.0 >> 8) as u8);
    let inner = Contents::from_bits_retain(inner) - Contents::WILDCARD_ARGUMENT;
    let contents = match head {
        Head::Class(_) if parts.iter().any(|part| part.is_wildcard()) => {
            inner | Contents::WILDCARD_ARGUMENT
        }
        Head::Class(_) | Head::Wildcard(_) => inner,
        Head::Variable(_) | Head::Renamed(_) => Contents::VARIABLE,
        Head::Intersection => inner | Contents::INTERSECTION,
        Head::Capture { .. } => inner | Contents::FRESH,
        Head::Inferred { .. } => Contents::FRESH,
    };
    let number = NODES.push(Node { head, parts: Box::leak(parts.into()) });
    let tag = match head {
        Head::Class(_) => tag::PARAMETERIZED,
        Head::Wildcard(_) => tag::WILDCARD,
        Head::Intersection => tag::INTERSECTION,
        Head::Variable(_) | Head::Renamed(_) | Head::Capture { .. } | Head::Inferred { .. } => {
            tag::VARIABLE
        }
    };
    Ty::pack(tag, contents, number as u32)
}
