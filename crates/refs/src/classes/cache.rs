//! Answers about classes that a large batch of checks shares.
//!
//! A query pays to be found, to note who asked, and to be confirmed after an edit. Checks that run
//! outside any query, while no input changes, need none of that.

use std::hash::{BuildHasher, Hash};
use std::sync::{Arc, OnceLock};

use parking_lot::RwLock;
use rustc_hash::{FxBuildHasher, FxHashMap};
use salsa::plumbing::AsId;
use slc_defs::hir::MemberKey;
use slc_defs::{ClassId, ClassInfo, ClassScope, File, FileScope, Name, Root};
use smallvec::SmallVec;

use super::members::Methods;
use crate::{Field, Generics, Hierarchy, Signatures, Supertypes, Ty, TypeLookup, TypeParameter};

/// What [`Program::cached`](crate::Program::cached) has found. It is right only until an input of
/// the database changes.
#[derive(Default)]
pub struct ClassCache {
    pub(super) classes: ById<ClassId, ClassAnswers>,
    pub(crate) files: ById<File, FileAnswers>,
    pub(super) fields: Store<SmallVec<[Field; 1]>>,
    pub(super) methods: Store<Methods>,
    pub(super) type_parameters: Store<Vec<TypeParameter>>,
    top_level_classes: [Table<(Root, Name, Name), Option<ClassId>>; SHARDS],
}

const SHARDS: usize = 32;

impl ClassCache {
    pub(super) fn top_level_class(
        &self,
        key: (Root, Name, Name),
        find: impl FnOnce() -> Option<ClassId>,
    ) -> Option<ClassId> {
        self.top_level_classes[(FxBuildHasher.hash_one(key) >> 32) as usize % SHARDS].get(key, find)
    }
}

/// Each class has its own tables, so that a check touches little memory.
///
/// No answer needs itself, as the two that can are found by queries, so no thread waits for ever.
#[derive(Default)]
pub(super) struct ClassAnswers {
    pub(super) info: OnceLock<Arc<ClassInfo>>,
    pub(super) this: OnceLock<Ty>,
    pub(super) hierarchy: OnceLock<Hierarchy>,
    pub(super) scope: OnceLock<Arc<ClassScope>>,
    pub(super) signatures: OnceLock<Signatures>,
    pub(super) supertypes: OnceLock<Supertypes>,
    pub(super) generics: OnceLock<Generics>,
    pub(super) fields: Table<Name, Position>,
    pub(super) methods: Table<Name, Position>,
    pub(super) type_parameters: Table<MemberKey, Position>,
    pub(super) types: Table<Name, TypeLookup>,
}

#[derive(Default)]
pub(crate) struct FileAnswers {
    pub(super) scope: OnceLock<Arc<FileScope>>,
    pub(crate) single_imports: Table<Name, TypeLookup>,
}

const PAGE_LENGTH: usize = 32;

/// A value for each salsa id. Ids of one sort come in runs, so only their pages take room.
pub(crate) struct ById<K, V> {
    pages: boxcar::Vec<OnceLock<Box<[V; PAGE_LENGTH]>>>,
    key: std::marker::PhantomData<K>,
}

impl<K, V> Default for ById<K, V> {
    fn default() -> Self {
        Self { pages: boxcar::Vec::new(), key: std::marker::PhantomData }
    }
}

impl<K: AsId + Copy, V: Default> ById<K, V> {
    #[inline]
    pub(super) fn existing(&self, key: K) -> Option<&V> {
        let index = key.as_id().index() as usize;
        Some(&self.pages.get(index / PAGE_LENGTH)?.get()?[index % PAGE_LENGTH])
    }

    #[inline]
    pub(crate) fn get(&self, key: K) -> &V {
        self.existing(key).unwrap_or_else(|| self.add(key.as_id().index() as usize))
    }

    #[cold]
    fn add(&self, index: usize) -> &V {
        let number = index / PAGE_LENGTH;
        loop {
            match self.pages.get(number) {
                Some(page) => {
                    let make = || Box::new(std::array::from_fn(|_| V::default()));
                    return &page.get_or_init(make)[index % PAGE_LENGTH];
                }
                // Another thread has reserved it.
                None if number < self.pages.count() => std::thread::yield_now(),
                None => _ = self.pages.push(OnceLock::new()),
            }
        }
    }
}

/// Small answers by key.
pub(crate) struct Table<K, V>(RwLock<FxHashMap<K, V>>);

impl<K, V> Default for Table<K, V> {
    fn default() -> Self {
        Self(RwLock::default())
    }
}

impl<K: Eq + Hash, V: Copy> Table<K, V> {
    /// No lock is held while `find` runs, so two threads may both run it.
    pub(crate) fn get(&self, key: K, find: impl FnOnce() -> V) -> V {
        let known = self.0.read().get(&key).copied();
        known.unwrap_or_else(|| {
            let (found, mut table) = (find(), self.0.write());
            // Few tables stay smaller than this.
            if table.is_empty() {
                table.reserve(14);
            }
            *table.entry(key).or_insert(found)
        })
    }
}

/// Where an answer is in its [`Store`].
#[derive(Clone, Copy)]
pub(super) struct Position(u32);

/// Answers that are lent out, and so must not move.
#[derive(Default)]
pub(super) struct Store<V>(boxcar::Vec<V>);

impl<V> Store<V> {
    pub(super) fn get<K: Eq + Hash>(
        &self,
        positions: &Table<K, Position>,
        key: K,
        find: impl FnOnce() -> V,
    ) -> &V {
        &self.0[positions.get(key, || Position(self.0.push(find()) as u32)).0 as usize]
    }
}
