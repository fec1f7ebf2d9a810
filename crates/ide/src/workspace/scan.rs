//! Finds the source files of the folders, and reads and outlines them for the first time.

use std::collections::BTreeSet;

use camino::{Utf8Path, Utf8PathBuf};
use rustc_hash::{FxHashMap, FxHashSet};
use slc_defs::File;
use slc_project::MAX_SEPARATE_WALKS;

use super::Workspace;
use super::commit::Batch;
use super::walks::Fallbacks;
use crate::Options;
use crate::database::{Declaration, Places};

#[derive(Default)]
pub(super) struct Scan {
    /// The source files that the folders and the visible modules hold.
    pub(super) found: FxHashSet<Utf8PathBuf>,
    /// The places that could not be searched, and why.
    pub(super) unreadable: FxHashMap<Utf8PathBuf, String>,
    /// The ignored files that were taken for the package that they declare.
    pub(super) spared: BTreeSet<Utf8PathBuf>,
    pub(super) excluded: BTreeSet<Utf8PathBuf>,
    pub(super) nested_projects: BTreeSet<Utf8PathBuf>,
    pub(super) fallbacks: Fallbacks,
    /// The files ever found, by their paths in lower case. It is built when a file first appears.
    by_folded_path: Option<FxHashMap<String, Vec<Utf8PathBuf>>>,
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
    pub(super) fn new(options: &Options) -> Self {
        Self { is_due: options.config.module().is_some(), ..Self::default() }
    }

    pub(super) fn restart(&mut self) {
        self.is_due = true;
        self.progress = None;
    }

    /// Whether a file was found, and no edit to it can change that.
    pub(super) fn takes_whatever_it_holds(&self, path: &Utf8Path) -> bool {
        self.found.contains(path) && !self.spared.contains(path)
    }

    /// Forgets what walks found at `places`, where `known` are the known files. Gives the source
    /// files that were there.
    fn forget(&mut self, places: &Places, known: &[Utf8PathBuf]) -> Vec<Utf8PathBuf> {
        let mut sources = known.to_vec();
        sources.retain(|path| self.found.remove(path) | self.unreadable.remove(path).is_some());
        for place in &places.0 {
            remove_under(&mut self.spared, place);
            remove_under(&mut self.nested_projects, place);
            sources.extend(remove_under(&mut self.excluded, place));
        }
        sources
    }

    /// Notes that `path` is found, and gives the others that differ from it only in case. A disk
    /// that ignores case still reads a renamed file by its old name, so only a walk can tell.
    fn case_twins(&mut self, path: &Utf8Path) -> Vec<Utf8PathBuf> {
        let by_folded_path = self.by_folded_path.get_or_insert_with(|| {
            let mut table = FxHashMap::<_, Vec<_>>::default();
            for path in &self.found {
                table.entry(path.as_str().to_lowercase()).or_default().push(path.clone());
            }
            table
        });
        let twins = by_folded_path.entry(path.as_str().to_lowercase()).or_default();
        twins.retain(|twin| twin != path && self.found.contains(twin));
        let others = twins.clone();
        twins.push(path.to_owned());
        others
    }
}

fn remove_under(paths: &mut BTreeSet<Utf8PathBuf>, place: &Utf8Path) -> Vec<Utf8PathBuf> {
    let under = paths.range(place.to_owned()..).take_while(|path| path.starts_with(place));
    let removed: Vec<_> = under.cloned().collect();
    removed.iter().for_each(|path| _ = paths.remove(path));
    removed
}

impl Workspace {
    /// Looks again at `places`, and gives every path there that may have changed.
    pub(super) fn rescan(&mut self, places: &Places) -> Vec<Utf8PathBuf> {
        let mut paths = self.db.known_paths(places);
        let before: FxHashSet<_> = self.scan.forget(places, &paths).into_iter().collect();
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
        self.note_losses(places, before.iter());

        let mut further = std::mem::take(&mut self.scan.fallbacks.outdated);
        for new in found.iter().filter(|path| !before.contains(*path)) {
            further.0.extend(self.scan.case_twins(new).into_iter().filter(|it| !places.cover(it)));
        }
        paths.extend(found);
        paths.extend(self.scan.unreadable.keys().cloned());
        if !further.0.is_empty() {
            paths.extend(self.rescan(&further));
        }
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
        let wanted = &self.wanted;
        progress.outlined.extend(self.db.map_until(&progress.paths[done..], &stop, |db, path| {
            let file = db.load(path)?;
            let is_checked = wanted.checks_found(db.config(), path);
            Some((file, if is_checked { db.declaration_of(file) } else { db.glance_at(file) }))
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
                && (declaration.is_checked || self.db.source_file(&path).is_some())
            {
                // A file that is not checked may have changed meanwhile.
                let current = (!declaration.is_checked).then(|| self.db.glance_at(file));
                self.db.index_mut().set(file, Some(current.unwrap_or(declaration)));
                self.note_edit(file);
            }
            self.scan.found.insert(path);
        }
        self.db.forget_mentions();
        self.db.forget_tally();
        self.scan.by_folded_path = None;
        let mut paths: FxHashSet<_> = self.scan.unreadable.keys().cloned().collect();
        paths.extend(
            self.wanted.overlays.keys().filter(|it| !self.wanted.has_own_text(it)).cloned(),
        );
        let outdated = std::mem::take(&mut self.scan.fallbacks.outdated);
        self.commit(Batch { paths, outdated });
        self.db.refresh_classes(None);
        self.db.refresh_packages(None);
        self.make_everything_due();
        self.start_cache();
        true
    }
}
