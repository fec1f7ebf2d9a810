//! Walks the folders, and decides for each whether its `.java` files stand in for `.sl` files.

use std::collections::BTreeSet;

use camino::{Utf8Path, Utf8PathBuf};
use rustc_hash::FxHashMap;
use slc_project::{Found, Walk};

use super::Workspace;
use crate::database::Places;

#[derive(Default)]
pub(super) struct Fallbacks {
    /// Whether each folder lacked source files when all of it was last walked.
    by_folder: FxHashMap<Utf8PathBuf, bool>,
    /// The folders for which that may have changed, so that all their files must be sought again.
    pub(super) outdated: Places,
}

impl Fallbacks {
    /// Whether the folder of `walk` has files with the fallback extension checked.
    fn decide(&mut self, walk: &Walk, found: &Found) -> bool {
        let unreadable = found.unreadable.iter().map(|place| &place.path);
        let mut all = found.files.iter().chain(&found.excluded).chain(unreadable);
        let before = self.by_folder.get(&walk.folder).copied();
        let falls_back = walk.config.fallback_extension().is_some()
            && (walk.within == walk.folder || before == Some(true))
            && !all.any(|path| walk.config.is_source(path));
        self.by_folder.insert(walk.folder.clone(), falls_back);
        if before.is_some_and(|before| before != falls_back) {
            self.outdated.0.insert(walk.folder.clone());
        }
        falls_back
    }
}

impl Workspace {
    /// The source folders of other modules, and the projects that were left out under
    /// [`Options::skips_nested_projects`](crate::Options::skips_nested_projects). They are all
    /// known once the scan is over.
    pub fn nested_projects(&self) -> &BTreeSet<Utf8PathBuf> {
        &self.scan.nested_projects
    }

    /// The one of [`Self::nested_projects`] that holds `path`. This does not wait for the scan.
    pub fn nested_project_around(&self, path: &Utf8Path) -> Option<Utf8PathBuf> {
        let mut walks = self.walks(self.wanted.folders.iter(), Some(path)).into_iter();
        walks.find_map(|walk| self.db.loader().walk(&walk).nested_projects.pop())
    }

    fn walks<'a>(
        &self,
        folders: impl Iterator<Item = &'a Utf8PathBuf>,
        within: Option<&Utf8Path>,
    ) -> Vec<Walk> {
        let overlaps = |folder: &&Utf8PathBuf| {
            within.is_none_or(|place| place.starts_with(folder) || folder.starts_with(place))
        };
        let folders = folders.filter(overlaps);
        folders.filter_map(|it| self.options().walk(it).narrowed(within.unwrap_or(it))).collect()
    }

    /// Walks the folders, or only their parts `within` a path. Gives the files to check, and
    /// records the rest of what it finds.
    pub(super) fn walk(&mut self, within: Option<&Utf8Path>) -> Vec<Utf8PathBuf> {
        let mut paths = Vec::new();
        let sources = self.db.config().visible_modules().flat_map(|module| &module.sources);
        let others = sources.filter(|source| !self.wanted.folders.contains(source));
        for walk in self.walks(others, within) {
            let (search, shared) =
                (|| self.db.loader().walk(&walk).files, &self.options().shared_sources);
            paths.extend(match self.scan.is_due {
                true => shared.found_in(&walk.config, &walk.within, search),
                false => search(),
            });
        }
        for walk in self.walks(self.wanted.folders.iter(), within) {
            let found = self.db.loader().walk(&walk);
            let falls_back = self.scan.fallbacks.decide(&walk, &found);
            let counts = |path: &Utf8PathBuf| {
                falls_back || walk.config.is_source(path) || !walk.config.is_fallback(path)
            };
            let Found { files, spared, excluded, nested_projects, unreadable } = found;
            let unreadable = unreadable.into_iter().map(|place| (place.path, place.reason));
            self.scan.unreadable.extend(unreadable.filter(|(path, _)| counts(path)));
            self.scan.excluded.extend(excluded.into_iter().filter(counts));
            self.scan.spared.extend(spared);
            self.scan.nested_projects.extend(nested_projects);
            paths.extend(files.into_iter().filter(counts));
        }
        paths.sort_unstable_by(|left, right| left.as_str().cmp(right.as_str()));
        paths.dedup_by(|left, right| left.as_str() == right.as_str());
        paths
    }

    /// Outdates each folder that has lost its last source file, given those that `places` had.
    pub(super) fn note_losses<'a>(
        &mut self,
        places: &Places,
        before: impl Iterator<Item = &'a Utf8PathBuf>,
    ) {
        let (config, scan) = (self.db.config(), &mut self.scan);
        let lost: Vec<_> = before.filter(|path| !scan.found.contains(*path)).collect();
        for folder in self.wanted.folders.iter().filter(|folder| !places.cover(folder)) {
            let is_source = |path: &Utf8PathBuf| config.is_source(path) && path.starts_with(folder);
            if config.fallback_extension().is_some()
                && lost.iter().copied().any(is_source)
                && !scan.found.iter().any(is_source)
            {
                scan.fallbacks.outdated.0.insert(folder.clone());
            }
        }
    }
}
