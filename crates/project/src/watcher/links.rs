//! Symbolic links: where they lead, and which of them a change elsewhere shows through.

use std::collections::{BTreeMap, BTreeSet};

use camino::{Utf8Component, Utf8Path, Utf8PathBuf};

/// A path that crosses more links than this is taken to loop, as Linux takes it.
const MAX_LINKS: usize = 40;

/// For each real place, the links that lead to it or through it, as the host spells them.
///
/// A link that has changed keeps its old entries, which at worst have it read again.
#[derive(Default)]
pub(super) struct Links(BTreeMap<Utf8PathBuf, BTreeSet<Utf8PathBuf>>);

impl Links {
    /// Records that `link` depends on `place`, and says whether that is new.
    pub(super) fn insert(&mut self, place: Utf8PathBuf, link: &Utf8Path) -> bool {
        self.0.entry(place).or_default().insert(link.to_owned())
    }

    /// The paths at which a change to the real `path` shows, itself included.
    pub(super) fn spellings(&self, path: &Utf8Path) -> Vec<Utf8PathBuf> {
        let mut found = vec![path.to_owned()];
        for place in path.ancestors().skip(1) {
            let rest = path.strip_prefix(place).unwrap_or(path);
            found.extend(self.0.get(place).into_iter().flatten().map(|link| link.join(rest)));
        }
        let below = self.0.range(path.to_owned()..).take_while(|entry| entry.0.starts_with(path));
        found.extend(below.flat_map(|(_, links)| links).cloned());
        found
    }
}

/// How the system gets to a path. Unlike `canonicalize`, this needs nothing to exist.
pub(super) struct Route {
    /// The real path of each link on the way.
    pub(super) links: Vec<Utf8PathBuf>,
    pub(super) end: Utf8PathBuf,
}

impl Route {
    pub(super) fn to(path: &Utf8Path) -> Self {
        let mut route = Self { links: Vec::new(), end: Utf8PathBuf::new() };
        route.follow(path);
        route
    }

    fn follow(&mut self, path: &Utf8Path) {
        for component in path.components() {
            match component {
                Utf8Component::CurDir => {}
                Utf8Component::ParentDir => _ = self.end.pop(),
                _ => self.end.push(component),
            }
            if self.links.len() < MAX_LINKS
                && let Ok(target) = self.end.read_link_utf8()
            {
                self.links.push(self.end.clone());
                self.end.pop();
                self.follow(&target);
            }
        }
    }
}
