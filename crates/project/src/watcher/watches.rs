//! What the system is asked to watch. It is given real paths only, and so reports only those.

use std::collections::{BTreeMap, BTreeSet};

use camino::{Utf8Path, Utf8PathBuf};
use notify::RecursiveMode;

use super::links::{Links, Route};
use super::system::System;
use crate::loader::disk;
use crate::{MAX_SEPARATE_WALKS, Walk, ignores};

pub(super) struct Watches {
    pub(super) system: System,
    modes: BTreeMap<Utf8PathBuf, RecursiveMode>,
    /// The trees, by their folders as the host spells them.
    trees: BTreeMap<Utf8PathBuf, Tree>,
    pub(super) links: Links,
}

#[derive(Clone)]
struct Tree {
    walk: Walk,
    real: Utf8PathBuf,
}

impl Watches {
    pub(super) fn new(system: System) -> Self {
        let (modes, trees, links) = Default::default();
        Self { system, modes, trees, links }
    }

    pub(super) fn add_tree(&mut self, walk: Walk) {
        self.add_links(&walk.folder);
        let real = Route::to(&walk.folder).end;
        self.watch_above(&real);
        // A folder that is not there yet may come, as one of generated sources does.
        if real.is_file() {
            return;
        }
        if real.is_dir() && !self.is_in_watched_tree(&real) && self.system.watch_tree(&real) {
            self.modes.insert(real.clone(), RecursiveMode::Recursive);
        }
        let tree = Tree { walk, real };
        self.watch_part(&tree, &tree.real);
        self.trees.insert(tree.walk.folder.clone(), tree);
    }

    /// Watches the folders that trees have gained at some real `places`.
    pub(super) fn extend_trees(&mut self, places: &BTreeSet<Utf8PathBuf>) {
        let is_outermost =
            |place: &&Utf8PathBuf| !place.ancestors().skip(1).any(|above| places.contains(above));
        let places: Vec<_> = places.iter().filter(is_outermost).collect();
        let trees = std::mem::take(&mut self.trees);
        for tree in trees.values() {
            let overlaps =
                |it: &&&Utf8PathBuf| it.starts_with(&tree.real) || tree.real.starts_with(it);
            match Vec::from_iter(places.iter().filter(overlaps)) {
                parts if parts.len() > MAX_SEPARATE_WALKS => self.watch_part(tree, &tree.real),
                parts => parts.into_iter().for_each(|part| self.watch_part(tree, part)),
            }
        }
        self.trees = trees;
    }

    /// Watches the folders of `tree` at or under the real `place`.
    fn watch_part(&mut self, Tree { walk, real }: &Tree, place: &Utf8Path) {
        self.watch_above(real);
        // A repository above the tree has ignore rules there.
        real.ancestors().for_each(|above| self.watch_exclusions(above));
        if self.is_in_watched_tree(real) {
            return;
        }
        let within =
            walk.folder.iter().chain(place.strip_prefix(real).unwrap_or("".into())).collect();
        disk::walker(&Walk { within, ..walk.clone() }).watch(&mut |folder| {
            let inside = folder.strip_prefix(&walk.folder).unwrap_or(folder);
            self.watch(&real.iter().chain(inside).collect::<Utf8PathBuf>());
        });
    }

    /// Watches the way to the `exclude` file of a repository at `top`, as far as it exists.
    fn watch_exclusions(&mut self, top: &Utf8Path) {
        let folder = top.join(ignores::EXCLUDE_FOLDER);
        if let Some(git) = folder.parent().filter(|_| !folder.is_dir()) {
            self.watch(git);
        }
        self.watch(&folder);
    }

    /// Makes every watch again.
    pub(super) fn renew(&mut self) {
        let modes = std::mem::take(&mut self.modes);
        modes.keys().for_each(|folder| self.system.unwatch(folder));
        std::mem::take(&mut self.trees).into_values().for_each(|tree| self.add_tree(tree.walk));
        modes.keys().for_each(|folder| _ = self.watch(folder));
    }

    /// Watches a folder and the way to it, and says whether any of that is new.
    pub(super) fn add_folder(&mut self, folder: &Utf8Path) -> bool {
        let real = Route::to(folder).end;
        self.add_links(folder) | self.watch_above(&real) | self.watch(&real)
    }

    /// Watches where the links in `path` lead, and says whether any of that is new.
    pub(super) fn add_links(&mut self, path: &Utf8Path) -> bool {
        let mut is_new = false;
        for link in path.ancestors().filter(|link| link.is_symlink()) {
            let Route { links, end } = Route::to(link);
            for place in links.into_iter().chain([end]) {
                is_new |= self.watch_above(&place) | self.links.insert(place, link);
            }
        }
        is_new
    }

    /// Goes from the top, so that a folder that is made meanwhile is either watched or reported.
    fn watch_above(&mut self, path: &Utf8Path) -> bool {
        let above: Vec<_> = path.ancestors().skip(1).collect();
        above.into_iter().rev().fold(false, |is_new, folder| self.watch(folder) | is_new)
    }

    /// Watches a folder that exists and may be read, and says whether that is new.
    fn watch(&mut self, folder: &Utf8Path) -> bool {
        let is_covered = self.modes.contains_key(folder) || self.is_in_watched_tree(folder);
        let is_new = !is_covered && folder.is_dir() && self.system.watch(folder);
        if is_new {
            self.modes.insert(folder.to_owned(), RecursiveMode::NonRecursive);
        }
        is_new
    }

    fn is_in_watched_tree(&self, folder: &Utf8Path) -> bool {
        let is_tree = |above| self.modes.get(above) == Some(&RecursiveMode::Recursive);
        self.system.has_tree_watches && folder.ancestors().any(is_tree)
    }

    /// Whether `path` is a tree, or lies on the way to one.
    pub(super) fn leads_to_tree(&self, path: &Utf8Path) -> bool {
        self.trees.range(path.to_owned()..).next().is_some_and(|(top, _)| top.starts_with(path))
    }

    /// Drops the watches at and under `folder`. Says whether the host must add it again, which is
    /// so unless a tree will bring it back.
    pub(super) fn forget(&mut self, folder: &Utf8Path) -> bool {
        if !self.modes.contains_key(folder) {
            return false;
        }
        let from_here = self.modes.range(folder.to_owned()..).map(|(path, _)| path.clone());
        for path in Vec::from_iter(from_here.take_while(|path| path.starts_with(folder))) {
            self.modes.remove(&path);
            self.system.unwatch(&path);
        }
        !self.trees.values().any(|tree| folder != tree.real && folder.starts_with(&tree.real))
    }
}
