//! How long the chain of constants below a field is, found without recursion.
//!
//! Evaluation recurses through salsa, which takes quadratic time and memory to recover from a long
//! cycle, and has no bound on its depth. So it enters only chains that are known to end in time.

use std::sync::{Mutex, MutexGuard, PoisonError};

use rustc_hash::{FxHashMap, FxHashSet};
use salsa::Revision;
use slc_defs::{Db, MemberId};

use super::field::fields_read;

/// How long a chain of constants defined by constants may be.
pub(crate) const MAX_CONSTANT_CHAIN: u32 = 20_000;
/// The length of a chain that runs into a cycle.
pub(crate) const ENDLESS: u32 = u32::MAX;

/// The lengths found since the last change, so that no chain is followed twice.
#[derive(Default)]
struct Lengths {
    revision: Option<Revision>,
    by_field: FxHashMap<MemberId, u32>,
}

/// This reads nothing, so it runs once for each database.
#[salsa::tracked(no_eq)]
fn shared_lengths(_db: &dyn Db) -> Mutex<Lengths> {
    Mutex::default()
}

fn lengths(db: &dyn Db) -> MutexGuard<'_, Lengths> {
    let revision = Some(salsa::plumbing::current_revision(db));
    let mut lengths = shared_lengths(db).lock().unwrap_or_else(PoisonError::into_inner);
    if lengths.revision != revision {
        *lengths = Lengths { revision, ..Lengths::default() };
    }
    lengths
}

/// The number of links in the longest chain below `field`.
///
/// The calling query may come to depend on none of the chain, and must see to that itself.
pub(super) fn chain_length(db: &dyn Db, field: MemberId) -> u32 {
    let known = |field| lengths(db).by_field.get(&field).copied();
    if let Some(length) = known(field) {
        return length;
    }
    let enter = |field: MemberId| (field, fields_read(db, field.class, field.key), 0);
    let (mut path, mut entered) = (vec![enter(field)], FxHashSet::from_iter([field]));
    let mut last_length = 0;
    while let Some((current, unmeasured, length)) = path.last_mut() {
        let Some((&next, rest)) = unmeasured.split_first() else {
            last_length = *length;
            lengths(db).by_field.insert(*current, last_length);
            path.pop();
            continue;
        };
        match known(next) {
            None if entered.insert(next) => path.push(enter(next)),
            // A field that was entered and has no length is on the path.
            below => {
                *length = below.unwrap_or(ENDLESS).saturating_add(1).max(*length);
                *unmeasured = rest;
            }
        }
    }
    last_length
}
