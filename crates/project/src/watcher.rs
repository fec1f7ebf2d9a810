//! Notices changes on disk, for a host to pass on as `Change::Reload`.

mod links;
mod system;
#[cfg(test)]
mod tests;
mod watches;

use std::collections::BTreeSet;
use std::io;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use camino::{Utf8Path, Utf8PathBuf};
use notify::event::ModifyKind;
use notify::{Event, EventKind};
use parking_lot::Mutex;
use system::System;
use watches::Watches;

use crate::{Reads, Walk, ignores};

/// A save is several events. They count as one change until none has come for this long.
const QUIET_TIME: Duration = Duration::from_millis(20);
/// The same when one file has been written and closed, so that its text is whole.
const QUIET_TIME_AFTER_SAVE: Duration = Duration::from_micros(500);
/// A stream of events that never pauses is cut off after this long.
const LONGEST_WAIT: Duration = Duration::from_millis(500);

/// Watches folders, and polls those that the system will not watch. One thread may add folders
/// while another waits.
pub struct Watcher {
    watches: Mutex<Watches>,
    notices: Mutex<Receiver<Notice>>,
    sender: Sender<Notice>,
}

enum Notice {
    Event(Event),
    /// The system's watcher has failed, or has stopped.
    Failure(io::Error),
    /// This was read before it was watched, and may have changed in between.
    Unwatched(Utf8PathBuf),
}

/// One burst of changes.
#[derive(Debug)]
pub struct FileEvents {
    /// What was created, changed or deleted, under its real path and through each link that is
    /// followed. With none, events may have been lost: add the folders again, and read everything
    /// afresh.
    pub paths: Option<BTreeSet<Utf8PathBuf>>,
    /// Why some folders can be neither watched nor polled.
    pub errors: Vec<io::Error>,
}

impl Watcher {
    /// A watcher with no folders.
    pub fn new() -> io::Result<Self> {
        let (sender, notices) = mpsc::channel();
        Ok(Self::with_system(System::new(sender.clone())?, sender, notices))
    }

    fn with_system(system: System, sender: Sender<Notice>, notices: Receiver<Notice>) -> Self {
        Self { watches: Mutex::new(Watches::new(system)), notices: Mutex::new(notices), sender }
    }

    /// Watches a path with all that is in it, and the folders above it, where `slc.toml` and
    /// ignore files may be. Links inside it are followed only through [`Self::add_reads`].
    pub fn add_tree(&self, path: &Utf8Path) -> io::Result<()> {
        self.add_walk(Walk { no_ignore: true, ..Walk::new(path, Default::default()) })
    }

    /// Like [`Self::add_tree`], but spends no watch where `walk` would take no file. It replaces
    /// any earlier walk of that folder.
    pub fn add_walk(&self, walk: Walk) -> io::Result<()> {
        let mut watches = self.watches.lock();
        watches.add_tree(walk);
        watches.system.errors.drain(..).next().map_or(Ok(()), Err)
    }

    /// Why some folders are polled. It is given once.
    pub fn take_reason_to_poll(&self) -> Option<String> {
        self.watches.lock().system.reason_to_poll.take()
    }

    /// Watches what is directly in a folder and in those above it, as far as they exist and may
    /// be read.
    pub fn add_folder(&self, folder: &Utf8Path) {
        self.watches.lock().add_folder(folder);
    }

    /// Watches the folders that a workspace has listed, and where its links lead. Whatever was not
    /// watched before is reported once, as it may have changed since it was read.
    pub fn add_reads(&self, reads: Reads) {
        let mut links = Vec::from_iter(reads.files.into_iter().filter(|file| file.is_symlink()));
        let mut unwatched = Vec::new();
        for folder in reads.folders {
            links.extend(dangling_links(&folder));
            unwatched.extend(self.watches.lock().add_folder(&folder).then_some(folder));
        }
        unwatched.extend(links.into_iter().filter(|link| self.watches.lock().add_links(link)));
        unwatched.into_iter().for_each(|path| _ = self.sender.send(Notice::Unwatched(path)));
    }

    /// Waits for a change. It gives nothing if no more can come.
    pub fn wait(&self) -> Option<FileEvents> {
        self.gather(None, QUIET_TIME)
    }

    /// The same, but a file that is saved is given at once, though others may be about to follow.
    pub fn wait_for_save(&self) -> Option<FileEvents> {
        self.gather(None, QUIET_TIME_AFTER_SAVE)
    }

    /// The rest of the change that [`Self::wait_for_save`] gave, if there is any.
    pub fn wait_for_rest(&self) -> Option<FileEvents> {
        self.gather(Some(QUIET_TIME), QUIET_TIME)
    }

    /// Waits for a first event for `patience`, or for ever, and then until events pause.
    fn gather(&self, patience: Option<Duration>, after_save: Duration) -> Option<FileEvents> {
        let notices = self.notices.lock();
        let mut burst = Burst::default();
        let mut deadline = None;
        loop {
            let notice = match deadline {
                None => notices.recv_timeout(patience.unwrap_or(Duration::MAX)).ok()?,
                Some(deadline) if Instant::now() > deadline => break,
                Some(_) => match notices.recv_timeout(burst.quiet_time(after_save)) {
                    Ok(notice) => notice,
                    Err(_) => break,
                },
            };
            match notice {
                Notice::Event(event) if deadline.is_none() && event.kind.is_access() => continue,
                Notice::Event(event) => burst.add(event, &mut self.watches.lock()),
                Notice::Failure(error) => {
                    self.watches.lock().system.give_up(&error);
                    burst.has_gap = true;
                }
                Notice::Unwatched(path) => _ = burst.changed.insert(path),
            }
            deadline.get_or_insert_with(|| Instant::now() + LONGEST_WAIT);
        }
        Some(burst.finish(&mut self.watches.lock()))
    }
}

#[derive(Default)]
struct Burst {
    changed: BTreeSet<Utf8PathBuf>,
    /// The places where folders may have come that need a watch.
    grown: BTreeSet<Utf8PathBuf>,
    /// Whether events were dropped, so that any watch may be missing or on a deleted folder.
    has_gap: bool,
    /// Whether a folder that the host added is now another one.
    is_replaced: bool,
    /// Whether the last event was the closing of a file that was written. Only Linux tells.
    ends_with_close: bool,
}

impl Burst {
    fn quiet_time(&self, after_save: Duration) -> Duration {
        let is_one_save = self.ends_with_close && self.changed.len() == 1;
        if is_one_save { after_save } else { QUIET_TIME }
    }

    fn add(&mut self, event: Event, watches: &mut Watches) {
        self.ends_with_close = event.kind.is_access();
        if self.ends_with_close {
            return;
        }
        self.has_gap |= event.need_rescan();
        let is_replacement =
            matches!(event.kind, EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(_)));
        let comes_or_goes = is_replacement || event.kind.is_create();
        for path in event.paths {
            let path = Utf8PathBuf::from(path.to_string_lossy().into_owned());
            // Git writes in its own folder all the time, which alters no rule.
            if ignores::is_repository_marker(&path) && !comes_or_goes {
                continue;
            }
            let spellings = watches.links.spellings(&path);
            // A watch stays with the folder that was moved or deleted, or that a link led to.
            self.is_replaced |= is_replacement
                && (watches.forget(&path) || spellings.iter().any(|it| watches.leads_to_tree(it)));
            self.changed.extend(spellings);
            if let Some(folder) = ignores::folder_ruled_by(&path) {
                let rules = path.strip_prefix(folder).unwrap_or(&path);
                let spellings = watches.links.spellings(folder);
                self.changed.extend(spellings.iter().map(|folder| folder.join(rules)));
                self.grown.insert(folder.to_owned());
            } else if path.is_dir() {
                self.grown.insert(path);
            }
        }
    }

    /// Mends the watches first, so that the host reads whatever they were too late for.
    fn finish(self, watches: &mut Watches) -> FileEvents {
        match self.has_gap {
            true => watches.renew(),
            false => watches.extend_trees(&self.grown),
        }
        let paths = (!self.has_gap && !self.is_replaced).then_some(self.changed);
        FileEvents { paths, errors: std::mem::take(&mut watches.system.errors) }
    }
}

/// The links in `folder` that lead nowhere. Any of them may become a package's folder.
fn dangling_links(folder: &Utf8Path) -> impl Iterator<Item = Utf8PathBuf> + use<> {
    let entries = folder.read_dir_utf8().into_iter().flatten().flatten();
    let links = entries.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_symlink()));
    links.map(camino::Utf8DirEntry::into_path).filter(|link| !link.exists())
}
