//! What a host can change, and the record of what it has asked for.

use std::sync::Arc;

use camino::{Utf8Path, Utf8PathBuf};
use rustc_hash::{FxHashMap, FxHashSet};
use slc_defs::{Code, Db};

use super::Workspace;
use super::commit::Batch;
use crate::Config;
use crate::contents::Contents;
use crate::database::{Places, with_large_stack};

/// One change to a [`Workspace`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Change {
    /// Checks the source files in a folder. The next full check scans it.
    AddFolder(Utf8PathBuf),
    /// Stops checking a folder that was added.
    RemoveFolder(Utf8PathBuf),
    /// Checks one file of the loader's, whatever its extension.
    AddFile(Utf8PathBuf),
    /// Checks a file with this text in place of the loader's. An open file stays open.
    SetText(Utf8PathBuf, Arc<str>),
    /// Like `SetText`, for an editor's buffer. It is checked first, gets hints, and outlasts a
    /// `Reload`. A path with no folder, such as `Untitled-1`, is a root of its own.
    Open(Utf8PathBuf, Arc<str>),
    /// An editor's buffer that another workspace checks. This one reads it in place of the
    /// loader's text, but does not check it for that. It outlasts a `Reload`, until `Close`.
    Mirror(Utf8PathBuf, Arc<str>),
    /// Drops a buffer, and goes back to what the loader has.
    Close(Utf8PathBuf),
    /// Treats a file, or the known files of a folder, as deleted.
    Remove(Utf8PathBuf),
    /// Moves a file, or the known files of a folder, with their present text.
    Rename {
        /// The old path.
        from: Utf8PathBuf,
        /// The new path.
        to: Utf8PathBuf,
    },
    /// Asks the loader again about a file or folder that was created, changed or deleted. This
    /// undoes `SetText`, `Remove` and `Rename` there.
    Reload(Utf8PathBuf),
}

impl Change {
    /// Makes a [`Change::SetText`].
    pub fn set_text(path: impl Into<Utf8PathBuf>, text: impl Into<Arc<str>>) -> Self {
        Self::SetText(path.into(), text.into())
    }

    /// Makes a [`Change::Open`].
    pub fn open(path: impl Into<Utf8PathBuf>, text: impl Into<Arc<str>>) -> Self {
        Self::Open(path.into(), text.into())
    }
}

/// What the host has asked for.
#[derive(Default)]
pub(super) struct Wanted {
    pub(super) folders: Vec<Utf8PathBuf>,
    pub(super) named: FxHashSet<Utf8PathBuf>,
    /// Texts that stand in for the loader's. `None` is a removed file.
    pub(super) overlays: FxHashMap<Utf8PathBuf, Option<Arc<str>>>,
    pub(super) open: FxHashSet<Utf8PathBuf>,
    /// The buffers that are not open here.
    mirrored: FxHashSet<Utf8PathBuf>,
}

impl Wanted {
    /// Whether a file that a walk found is checked. A module's are all found, for their classes.
    pub(super) fn checks_found(&self, config: &Config, path: &Utf8Path) -> bool {
        config.module().is_none()
            || self.folders.iter().any(|folder| path.starts_with(folder))
                && !config.is_in_other_module(path)
    }

    /// Whether a text was given for `path`, so as to have it checked.
    pub(super) fn has_own_text(&self, path: &Utf8Path) -> bool {
        self.overlays.contains_key(path) && !self.mirrored.contains(path)
    }

    /// Drops the texts at and under `path` that are no buffers.
    fn drop_texts(&mut self, path: &Utf8Path) {
        let Self { overlays, open, mirrored, .. } = self;
        let is_buffer = |file: &Utf8Path| open.contains(file) || mirrored.contains(file);
        if !is_buffer(path) {
            overlays.remove(path);
        }
        // An editor has only buffers, and may close thousands of them.
        if overlays.len() > open.len() + mirrored.len() {
            overlays.retain(|file, _| !file.starts_with(path) || is_buffer(file));
        }
    }

    /// Says whether `path` was open.
    fn close(&mut self, path: &Utf8Path) -> bool {
        self.mirrored.remove(path);
        self.open.remove(path)
    }

    /// The changes that ask for the same again.
    pub(super) fn into_changes(self) -> impl Iterator<Item = Change> {
        let overlays = self.overlays.into_iter().map(move |(path, text)| match text {
            Some(text) if self.open.contains(&path) => Change::Open(path, text),
            Some(text) if self.mirrored.contains(&path) => Change::Mirror(path, text),
            Some(text) => Change::SetText(path, text),
            None => Change::Remove(path),
        });
        let folders = self.folders.into_iter().map(Change::AddFolder);
        folders.chain(self.named.into_iter().map(Change::AddFile)).chain(overlays)
    }
}

impl Workspace {
    /// Makes changes in order, and cancels every snapshot. Diagnostics stay as they were until
    /// the next check.
    pub fn apply(&mut self, changes: impl IntoIterator<Item = Change>) {
        with_large_stack(|| {
            self.stop_readers();
            let (mut batch, mut has_other_library) = (Batch::default(), false);
            for change in changes {
                has_other_library |= match &change {
                    Change::Reload(path) => self.is_in_library(path),
                    Change::Close(path) => self.db.has_outdated_lombok_config(path),
                    _ => false,
                };
                self.record(change, &mut batch);
            }
            match has_other_library {
                true => self.set_options(self.options().clone()),
                false => self.commit(batch),
            }
        });
    }

    /// Whether a `Reload` of `path` can matter for a file that was read or a folder that was
    /// listed, whatever its extension and wherever it lies.
    pub fn has_read(&self, path: &Utf8Path) -> bool {
        self.db.known_file(path).is_some()
            || self.db.is_known_folder(path)
            || self.db.has_outdated_entry(path)
            || self.is_in_library(path)
    }

    /// Whether a `Reload` of `path` has the jars and class folders read again, and every file
    /// checked afresh. That of a changed `lombok.config` does too.
    pub fn is_in_library(&self, path: &Utf8Path) -> bool {
        self.db.library().is_affected_by(path) || self.db.has_outdated_lombok_config(path)
    }

    fn record(&mut self, change: Change, batch: &mut Batch) {
        match change {
            Change::AddFolder(folder) => {
                if !self.wanted.folders.contains(&folder) {
                    self.wanted.folders.push(folder);
                    self.scan.restart();
                }
            }
            Change::RemoveFolder(folder) => {
                self.wanted.folders.retain(|kept| *kept != folder);
                batch.outdated.0.insert(folder);
            }
            Change::AddFile(path) => {
                self.wanted.named.insert(path.clone());
                batch.paths.insert(path);
            }
            Change::SetText(path, text) => self.overlay(path, Some(text), batch),
            Change::Open(path, text) => {
                self.wanted.mirrored.remove(&path);
                self.wanted.open.insert(path.clone());
                self.overlay(path, Some(text), batch);
            }
            Change::Mirror(path, text) => {
                self.wanted.open.remove(&path);
                self.wanted.mirrored.insert(path.clone());
                self.overlay(path, Some(text), batch);
            }
            Change::Close(path) => {
                self.wanted.close(&path);
                self.reload(path, batch);
            }
            Change::Remove(path) => {
                for path in self.files_at(&path) {
                    self.wanted.close(&path);
                    self.overlay(path, None, batch);
                }
            }
            Change::Rename { from, to } => {
                for old in self.files_at(&from) {
                    let (Some(text), Ok(rest)) = (self.text_of(&old), old.strip_prefix(&from))
                    else {
                        continue;
                    };
                    let new: Utf8PathBuf = to.iter().chain(rest).collect();
                    if self.wanted.close(&old) {
                        self.wanted.mirrored.remove(&new);
                        self.wanted.open.insert(new.clone());
                    }
                    self.overlay(old, None, batch);
                    self.overlay(new, Some(text), batch);
                }
            }
            Change::Reload(path) => match slc_project::folder_ruled_by(&path) {
                Some(folder) => _ = batch.outdated.0.insert(folder.to_owned()),
                None => {
                    let marked = slc_project::folder_marked_by(&path);
                    batch.outdated.0.extend(marked.map(Utf8Path::to_owned));
                    self.reload(path, batch);
                }
            },
        }
    }

    fn overlay(&mut self, path: Utf8PathBuf, text: Option<Arc<str>>, batch: &mut Batch) {
        self.wanted.overlays.insert(path.clone(), text);
        batch.paths.insert(path);
    }

    fn reload(&mut self, path: Utf8PathBuf, batch: &mut Batch) {
        self.wanted.drop_texts(&path);
        // Saving a file that was found before changes no folder, so nothing need be walked.
        let is_readable = |contents: Contents| {
            contents.problem.is_none_or(|problem| problem.code == Code::InvalidEncoding)
        };
        // The same holds outside the folders, for a file that the listings already have.
        let is_listed_elsewhere = || {
            self.db.source_file(&path).is_some()
                && !self.wanted.folders.iter().any(|folder| path.starts_with(folder))
                && !path.ancestors().any(|above| self.db.has_outdated_entry(above))
        };
        if (self.scan.takes_whatever_it_holds(&path) || is_listed_elsewhere())
            && !self.db.is_known_folder(&path)
            && self.db.read(&path).is_some_and(is_readable)
        {
            batch.paths.insert(path);
        } else {
            batch.outdated.0.insert(path);
        }
    }

    /// The known files at or under `path`, or else `path` itself.
    fn files_at(&self, path: &Utf8Path) -> Vec<Utf8PathBuf> {
        let mut paths = Vec::new();
        if self.db.source_file(path).is_none() {
            paths = self.db.known_paths(&Places::one(path));
            let overlaid = self.wanted.overlays.keys().filter(|file| file.starts_with(path));
            paths.extend(overlaid.cloned());
        }
        if paths.is_empty() {
            paths.push(path.to_owned());
        }
        paths
    }

    fn text_of(&self, path: &Utf8Path) -> Option<Arc<str>> {
        match self.wanted.overlays.get(path) {
            Some(text) => text.clone(),
            None => Some(self.db.read(path)?.text),
        }
    }
}
