//! Answers about classes that a large batch of checks shares.
//!
//! A query pays to be found, to note who asked, and to be confirmed after an edit. Checks that run
//! outside any query, while no input changes, need none of that.

use std::hash::Hash;
use std::sync::{Arc, OnceLock};

use dashmap::DashMap;
use rustc_hash::FxBuildHasher;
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
    pub(super) files: ById<File, OnceLock<Arc<FileScope>>>,
    pub(super) fields: Stored<(ClassId, Name), SmallVec<[Field; 1]>>,
    pub(super) methods: Stored<(ClassId, Name), Methods>,
    pub(super) type_parameters: Stored<(ClassId, MemberKey), Vec<TypeParameter>>,
    pub(super) types: Copied<(ClassId, Name), TypeLookup>,
    pub(crate) single_imports: Copied<(File, Name), TypeLookup>,
    pub(super) top_level_classes: Copied<(Root, Name, Name), Option<ClassId>>,
}

/// None of these needs itself, as the two that can are found by queries, so no thread waits for ever.
#[derive(Default)]
pub(super) struct ClassAnswers {
    pub(super) info: OnceLock<Arc<ClassInfo>>,
    pub(super) this: OnceLock<Ty>,
    pub(super) hierarchy: OnceLock<Hierarchy>,
    pub(super) scope: OnceLock<Arc<ClassScope>>,
    pub(super) signatures: OnceLock<Signatures>,
    pub(super) supertypes: OnceLock<Supertypes>,
    pub(super) generics: OnceLock<Generics>,
}

const PAGE_LENGTH: usize = 32;

/// A value for each salsa id. Ids of one sort come in runs, so only their pages take room.
pub(super) struct ById<K, V> {
    pages: boxcar::Vec<OnceLock<Box<[V; PAGE_LENGTH]>>>,
    key: std::marker::PhantomData<K>,
}

impl<K, V> Default for ById<K, V> {
    fn default() -> Self {
        Self { pages: boxcar::Vec::new(), key: std::marker::PhantomData }
    }
}

impl<K: AsId, V: Default> ById<K, V> {
    #[inline]
    pub(super) fn get(&self, key: K) -> &V {
        let index = key.as_id().index() as usize;
        let known = self.pages.get(index / PAGE_LENGTH).and_then(OnceLock::get);
        &known.unwrap_or_else(|| self.add_page(index / PAGE_LENGTH))[index % PAGE_LENGTH]
    }

    #[cold]
    #[allow(clippy::borrowed_box)]
    fn add_page(&self, number: usize) -> &Box<[V; PAGE_LENGTH]> {
        loop {
            match self.pages.get(number) {
                Some(page) => {
                    return page.get_or_init(|| Box::new(std::array::from_fn(|_| V::default())));
                }
                // Another thread has reserved it.
                None if number < self.pages.count() => std::thread::yield_now(),
                None => _ = self.pages.push(OnceLock::new()),
            }
        }
    }
}

/// Small answers by key.
pub(crate) struct Copied<K, V>(DashMap<K, V, FxBuildHasher>);

impl<K: Eq + Hash, V> Default for Copied<K, V> {
    fn default() -> Self {
        Self(DashMap::default())
    }
}

impl<K: Eq + Hash, V: Copy> Copied<K, V> {
    /// No lock is held while `find` runs, so two threads may both run it.
    pub(crate) fn get(&self, key: K, find: impl FnOnce() -> V) -> V {
        let known = self.0.get(&key).map(|answer| *answer);
        known.unwrap_or_else(|| {
            let found = find();
            *self.0.entry(key).or_insert(found)
        })
    }
}

/// Answers by key that are lent out.
pub(super) struct Stored<K, V> {
    positions: Copied<K, u32>,
    answers: boxcar::Vec<V>,
}

impl<K: Eq + Hash, V> Default for Stored<K, V> {
    fn default() -> Self {
        Self { positions: Copied::default(), answers: boxcar::Vec::new() }
    }
}

impl<K: Eq + Hash, V> Stored<K, V> {
    pub(super) fn get(&self, key: K, find: impl FnOnce() -> V) -> &V {
        &self.answers[self.positions.get(key, || self.answers.push(find()) as u32) as usize]
    }
}
