//! How long the chain of constants below a field is, found without a cycle of queries.
//!
//! Evaluation recurses through salsa, which takes quadratic time and memory to recover from a long
//! cycle, and has no bound on its depth. So it enters only chains that are known to end in time.
//!
//! To measure them, every field gets an arbitrary rank. [`shortcuts`] asks only about lower ranks,
//! and [`chain_length`] only about higher ones, so neither can come back to itself. As in a skip
//! list, scattered ranks keep the recursion along a chain logarithmic.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use slc_defs::hir::MemberKey;
use slc_defs::{ClassId, Db, MemberId};

use super::field::fields_read;

/// How long a chain of constants defined by constants may be.
pub(crate) const MAX_CONSTANT_CHAIN: u32 = 20_000;
/// The length of a chain that runs into a cycle.
pub(crate) const ENDLESS: u32 = u32::MAX;

/// The chains below a field, each followed until it ends or meets a field of higher rank.
#[derive(Debug, Default, PartialEq, Eq)]
struct Shortcuts {
    /// The length of the longest that ends.
    ending: u32,
    /// The fields that the others meet, each with the longest way to it.
    higher: Vec<(MemberId, u32)>,
}

/// A hash, and then the field's identity, so that no two ranks are equal.
fn rank(field: MemberId) -> impl Ord {
    let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one(field);
    (hash, salsa::plumbing::AsId::as_id(&field.class), field.key.name.as_str(), field.key.index)
}

#[salsa::tracked]
fn shortcuts(db: &dyn Db, class: ClassId, key: MemberKey) -> Shortcuts {
    let field = MemberId { class, key };
    let operands = fields_read(db, class, key);
    let mut pending: BTreeMap<_, _> = operands.iter().map(|&it| (rank(it), (it, 1_u32))).collect();
    let mut found = Shortcuts::default();
    // Lowest first, so that every way to a field is known when it is taken.
    while let Some((next_rank, (next, distance))) = pending.pop_first() {
        if next == field {
            return Shortcuts { ending: ENDLESS, higher: Vec::new() };
        } else if fields_read(db, next.class, next.key).is_empty() {
            found.ending = found.ending.max(distance);
        } else if next_rank > rank(field) {
            found.higher.push((next, distance));
        } else {
            let below = shortcuts(db, next.class, next.key);
            found.ending = found.ending.max(distance.saturating_add(below.ending));
            for &(met, further) in &below.higher {
                let (_, longest) = pending.entry(rank(met)).or_insert((met, 0));
                *longest = distance.saturating_add(further).max(*longest);
            }
        }
    }
    found
}

#[salsa::tracked(returns(copy))]
fn measured_length(db: &dyn Db, class: ClassId, key: MemberKey) -> u32 {
    let Shortcuts { ending, higher } = shortcuts(db, class, key);
    let through =
        |&(met, distance): &(MemberId, u32)| distance.saturating_add(chain_length(db, met));
    higher.iter().map(through).fold(*ending, u32::max)
}

/// The number of links in the longest chain below `field`.
pub(super) fn chain_length(db: &dyn Db, field: MemberId) -> u32 {
    match fields_read(db, field.class, field.key) {
        [] => 0,
        _ => measured_length(db, field.class, field.key),
    }
}
