//! Finds the source files of the folders, and reads and outlines them for the first time.

use std::sync::Arc;

use camino::{Utf8Path, Utf8PathBuf};
use rustc_hash::{FxHashMap, FxHashSet};
use slc_defs::File;

use super::Workspace;
use super::commit::Batch;
use crate::Walk;
use crate::database::{Declaration, Places};

/// With more places than this to look at, one walk of everything is quicker.
const MAX_SEPARATE_WALKS: usize = 16;

#[derive(Default)]
pub(super) struct Scan {
    /// The source files that the folders hold.
    pub(super) found: FxHashSet<Utf8PathBuf>,
    /// The places that could not be searched, and why.
    pub(super) unreadable: FxHashMap<Utf8PathBuf, String>,
    pub(super) is_due: bool,
    progress: Option<Progress>,
}

/// A scan that has walked the folders.
struct Progress {
    paths: Vec<Utf8PathBuf>,
    /// The outcome for each of the first paths.
    outlined: Vec<Option<(File, Declaration)>>,
}

impl Scan {
    pub(super) fn restart(&mut self) {
        self.is_due = true;
        self.progress = None;
    }
}

impl Workspace {
    /// Walks the folders, or only their parts `within` a path. Records what cannot be searched.
    fn walk(&mut self, within: Option<&Utf8Path>) -> Vec<Utf8PathBuf> {
        let config = Arc::new(self.db.config().clone());
        let mut paths = Vec::new();
        for folder in &self.wanted.folders {
            let within = within.filter(|path| !folder.starts_with(path)).unwrap_or(folder);
            if !within.starts_with(folder) {
                continue;
            }
            let walk = Walk {
                folder: folder.clone(),
                no_ignore: self.db.options().no_ignore,
                within: within.to_owned(),
                config: config.clone(),
            };
            for found in self.db.loader().walk(&walk) {
                match found {
                    Ok(path) => paths.push(path),
                    Err(place) => _ = self.scan.unreadable.insert(place.path, place.reason),
                }
            }
        }
        paths.sort_unstable_by(|left, right| left.as_str().cmp(right.as_str()));
        paths.dedup_by(|left, right| left.as_str() == right.as_str());
        paths
    }

    /// Looks again at `places`, and gives every path there that may have changed.
    pub(super) fn rescan(&mut self, places: &Places) -> Vec<Utf8PathBuf> {
        let mut paths = self.db.known_paths(places);
        for path in &paths {
            self.scan.found.remove(path);
            self.scan.unreadable.remove(path);
        }
        if self.scan.is_due {
            self.scan.restart();
            return paths;
        }
        let mut found: Vec<_> = match places.0.len() {
            ..=MAX_SEPARATE_WALKS => {
                places.0.iter().flat_map(|path| self.walk(Some(path))).collect()
            }
            _ => self.walk(None),
        };
        found.retain(|path| places.cover(path));
        self.scan.found.extend(found.iter().cloned());
        paths.extend(found);
        paths.extend(self.scan.unreadable.keys().cloned());
        paths
    }

    /// Goes on with the scan of new folders until `stop`, and says whether it is over.
    pub(super) fn continue_scan(&mut self, stop: &(dyn Fn(usize, usize) -> bool + Sync)) -> bool {
        let mut progress = match self.scan.progress.take() {
            Some(progress) => progress,
            None => Progress { paths: self.walk(None), outlined: Vec::new() },
        };
        // Outlining is counted as the first half of the work, and checking as the second.
        let (done, total) = (progress.outlined.len(), progress.paths.len());
        let stop = |started| stop((done + started) / 2, total);
        progress.outlined.extend(self.db.map_until(&progress.paths[done..], &stop, |db, path| {
            let file = db.load(path)?;
            Some((file, db.declaration_of(file)))
        }));
        if progress.outlined.len() < total {
            self.scan.progress = Some(progress);
            return false;
        }

        self.stop_readers();
        self.scan.is_due = false;
        for (path, outlined) in progress.paths.into_iter().zip(progress.outlined) {
            // A file that changed since it was outlined is already checked, or is gone.
            if let Some((file, declaration)) = outlined
                && !self.db.index().is_checked(file)
                && !self.wanted.overlays.contains_key(&path)
            {
                self.db.index_mut().set(file, Some(declaration));
                self.answers.note_edit(&self.db, file, true);
            }
            self.scan.found.insert(path);
        }
        self.db.forget_mentions();
        let paths = self.scan.unreadable.keys().cloned().collect();
        self.commit(Batch { paths, ..Batch::default() });
        self.db.refresh_classes(None);
        self.db.refresh_packages(None);
        self.make_everything_due();
        true
    }
}
