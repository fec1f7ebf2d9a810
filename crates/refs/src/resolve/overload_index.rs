//! Finds a method by its formals in a class where one name has very many overloads.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};
use slc_defs::Name;

use crate::{Formal, Signature};

/// Up to this many overloads are quicker to search than to index.
const FEW: u32 = 32;

/// The positions of a class's methods, by a hash of their names and formals.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct OverloadIndex(FxHashMap<u64, Vec<usize>>);

impl OverloadIndex {
    /// An index of `members`, if they need one.
    pub(super) fn new(members: &[Signature]) -> Option<Box<Self>> {
        let methods =
            || members.iter().enumerate().filter_map(|(at, it)| Some((at, it.as_method()?)));
        methods().find(|(_, method)| method.id.key.index >= FEW)?;
        let mut index = Box::<Self>::default();
        for (position, method) in methods() {
            index.0.entry(key(method.id.key.name, &method.formals)).or_default().push(position);
        }
        Some(index)
    }

    /// The positions of the methods with this name and these formals, and seldom of others.
    pub(super) fn positions(&self, name: Name, formals: &[Formal]) -> &[usize] {
        self.0.get(&key(name, formals)).map_or(&[], Vec::as_slice)
    }
}

fn key(name: Name, formals: &[Formal]) -> u64 {
    FxBuildHasher.hash_one((name, formals))
}
