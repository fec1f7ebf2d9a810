//! Answers about classes that a large batch of checks shares.
//!
//! A query pays to be found, to note who asked, and to be confirmed after an edit. Checks that run
//! outside any query, while no input changes, need none of that.

use std::sync::{Arc, OnceLock};

use salsa::plumbing::AsId;
use slc_defs::hir::MemberKey;
use slc_defs::{ClassId, ClassInfo, ClassScope, File, FileScope, Name, Root};
use smallvec::SmallVec;

use super::members::Methods;
use super::once_map::OnceMap;
use crate::{Field, Generics, Hierarchy, Signatures, Supertypes, Ty, TypeLookup, TypeParameter};

/// What [`Program::cached`](crate::Program::cached) has found. It is right only until an input of
/// the database changes.
#[derive(Default)]
pub struct ClassCache {
    pub(super) classes: ById<ClassId, ClassAnswers>,
    pub(crate) files: ById<File, FileAnswers>,
    pub(super) top_level_classes: OnceMap<(Root, Name, Name), Option<ClassId>, 1024>,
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
    pub(super) fields: OnceMap<Name, SmallVec<[Field; 1]>>,
    pub(super) methods: OnceMap<Name, Methods, 16>,
    pub(super) type_parameters: OnceMap<MemberKey, Vec<TypeParameter>>,
    pub(super) types: OnceMap<Name, TypeLookup, 16>,
}

#[derive(Default)]
pub(crate) struct FileAnswers {
    pub(super) scope: OnceLock<Arc<FileScope>>,
    pub(crate) single_imports: OnceMap<Name, TypeLookup, 16>,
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
