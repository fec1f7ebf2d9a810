//! What the system is asked to watch. It is given real paths only, and so reports only those.

use std::collections::{BTreeMap, BTreeSet};
use std::io;

use camino::{Utf8Path, Utf8PathBuf};
use notify::{RecommendedWatcher, RecursiveMode, Watcher as _};

use super::links::{Links, Route};
use crate::ignores;

pub(super) struct Watches {
    watcher: RecommendedWatcher,
    modes: BTreeMap<Utf8PathBuf, RecursiveMode>,
    /// The trees, as the host spells them.
    trees: BTreeSet<Utf8PathBuf>,
    /// The folders of trees that could not be watched, because they may not be read.
    forbidden: BTreeSet<Utf8PathBuf>,
    pub(super) links: Links,
}

impl Watches {
    pub(super) fn new(watcher: RecommendedWatcher) -> Self {
        let (modes, trees, forbidden, links) = Default::default();
        Self { watcher, modes, trees, forbidden, links }
    }

    pub(super) fn add_tree(&mut self, path: &Utf8Path) -> io::Result<()> {
        self.add_links(path);
        let real = Route::to(path).end;
        self.watch_above(&real);
        if !real.is_dir() {
            return Ok(());
        }
        self.trees.insert(path.to_owned());
        if self.modes.get(&real) != Some(&RecursiveMode::Recursive) {
            self.watch_tree(&real)?;
            self.modes.insert(real.clone(), RecursiveMode::Recursive);
        }
        // A repository above the tree has ignore rules there.
        real.ancestors().for_each(|above| _ = self.watch(&above.join(ignores::EXCLUDE_FOLDER)));
        Ok(())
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
        let is_tree = |above| self.modes.get(above) == Some(&RecursiveMode::Recursive);
        let is_covered = self.modes.contains_key(folder) || folder.ancestors().any(is_tree);
        let is_new = !is_covered
            && folder.is_dir()
            && self.watcher.watch(folder.as_ref(), RecursiveMode::NonRecursive).is_ok();
        if is_new {
            self.modes.insert(folder.to_owned(), RecursiveMode::NonRecursive);
        }
        is_new
    }

    fn watch_tree(&mut self, folder: &Utf8Path) -> io::Result<()> {
        let outcome = self.watcher.watch(folder.as_ref(), RecursiveMode::Recursive);
        outcome.or_else(|error| self.excuse(error))
    }

    /// Passes over a folder that may not be read: nothing in it is checked, so nothing is missed.
    pub(super) fn excuse(&mut self, error: notify::Error) -> io::Result<()> {
        match &error.kind {
            notify::ErrorKind::Io(cause) if cause.kind() == io::ErrorKind::PermissionDenied => {
                self.forbidden.extend(error.paths.into_iter().flat_map(Utf8PathBuf::try_from));
                Ok(())
            }
            _ => Err(io::Error::other(error)),
        }
    }

    /// If `path` is a folder that was passed over, tries it again.
    pub(super) fn retry(&mut self, path: &Utf8Path) -> io::Result<()> {
        if self.forbidden.remove(path) && path.is_dir() { self.watch_tree(path) } else { Ok(()) }
    }

    /// Whether `path` is a tree, or lies on the way to one.
    pub(super) fn leads_to_tree(&self, path: &Utf8Path) -> bool {
        self.trees.iter().any(|tree| tree.starts_with(path))
    }

    /// If `folder` was added, drops the watches at and under it, and says so.
    pub(super) fn forget(&mut self, folder: &Utf8Path) -> bool {
        let was_added = self.modes.contains_key(folder);
        if was_added {
            for (path, _) in self.modes.extract_if(.., |path, _| path.starts_with(folder)) {
                _ = self.watcher.unwatch(path.as_ref());
            }
        }
        was_added
    }
}
