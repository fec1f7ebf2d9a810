//! A map that threads share, whose entries never change or move.
//!
//! A lookup writes nothing. A read lock would, and the cores would then pass its cache line back
//! and forth, which costs more than the lookup.

use std::hash::{BuildHasher, Hash};
use std::sync::OnceLock;

use rustc_hash::FxBuildHasher;

/// How many slots of a level a key may take.
const PROBES: usize = 8;
/// Each level is so many times as long as the one before it.
const GROWTH: usize = 4;

/// Its first level has `FIRST` slots, which must be a power of two.
pub(crate) struct OnceMap<K, V, const FIRST: usize = 8>(OnceLock<Level<K, V>>);

/// A hash table, and the next for the keys that find their slots here taken.
struct Level<K, V> {
    slots: Box<[OnceLock<(K, V)>]>,
    next: OnceLock<Box<Self>>,
}

impl<K, V> Level<K, V> {
    fn new(length: usize) -> Self {
        Self { slots: (0..length).map(|_| OnceLock::new()).collect(), next: OnceLock::new() }
    }
}

impl<K, V, const FIRST: usize> Default for OnceMap<K, V, FIRST> {
    fn default() -> Self {
        Self(OnceLock::new())
    }
}

impl<K: Copy + Eq + Hash, V, const FIRST: usize> OnceMap<K, V, FIRST> {
    /// The value of `key`. Two threads may both run `find`, and it may use the map.
    #[inline]
    pub(crate) fn get_or_insert_with(&self, key: K, find: impl FnOnce() -> V) -> &V {
        let known = self.search(key, OnceLock::get);
        known.unwrap_or_else(|| self.insert(key, find()))
    }

    #[cold]
    fn insert(&self, key: K, value: V) -> &V {
        let mut entry = Some((key, value));
        let stored = self.search(key, |slot| {
            Some(slot.get_or_init(|| entry.take().expect("the search ends where it is stored")))
        });
        stored.expect("no slot is left empty")
    }

    /// Reads the slots of `key` in order, up to the one that has it or an empty one.
    #[inline]
    fn search<'a>(
        &'a self,
        key: K,
        mut read: impl FnMut(&'a OnceLock<(K, V)>) -> Option<&'a (K, V)>,
    ) -> Option<&'a V> {
        let hash = FxBuildHasher.hash_one(key) as usize;
        let mut level = self.0.get_or_init(|| Level::new(FIRST));
        loop {
            for probe in 0..PROBES {
                let entry = read(&level.slots[hash.wrapping_add(probe) & (level.slots.len() - 1)])?;
                if entry.0 == key {
                    return Some(&entry.1);
                }
            }
            level = level.next.get_or_init(|| Box::new(Level::new(level.slots.len() * GROWTH)));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn threads_agree_on_the_first_value_of_each_key() {
        let map = OnceMap::<u32, (u32, usize)>::default();
        let fill = |thread| {
            Vec::from_iter((0..20_000).map(|key| *map.get_or_insert_with(key, || (key, thread))))
        };
        let [first, second] = std::thread::scope(|scope| {
            [1, 2].map(|thread| scope.spawn(move || fill(thread))).map(|it| it.join().unwrap())
        });
        assert_eq!(first, second);
        assert_eq!(first, fill(3));
        assert!((0..).zip(first).all(|(key, value)| value.0 == key));
    }

    #[test]
    fn finding_a_value_may_add_others() {
        let map = OnceMap::<u64, u64>::default();
        fn fibonacci(map: &OnceMap<u64, u64>, n: u64) -> u64 {
            let find = || if n < 2 { n } else { fibonacci(map, n - 1) + fibonacci(map, n - 2) };
            *map.get_or_insert_with(n, find)
        }
        assert_eq!(fibonacci(&map, 90), 2_880_067_194_370_816_120);
    }
}
