//! Notices changes on disk, for a host to pass on as [`Change::Reload`](crate::Change::Reload).

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use camino::{Utf8Path, Utf8PathBuf};
use notify::event::ModifyKind;
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher as _};
use parking_lot::Mutex;

/// A save is several events. They count as one change until none has come for this long.
const QUIET_TIME: Duration = Duration::from_millis(20);
/// A stream of events that never pauses is cut off after this long.
const LONGEST_WAIT: Duration = Duration::from_millis(500);

/// Watches folders. One thread may add folders while another waits.
pub struct Watcher {
    watches: Mutex<Watches>,
    events: Mutex<Receiver<notify::Result<Event>>>,
}

struct Watches {
    watcher: RecommendedWatcher,
    modes: BTreeMap<Utf8PathBuf, RecursiveMode>,
}

/// One burst of changes.
#[derive(Debug)]
pub struct FileEvents {
    /// What was created, changed or deleted. With none, events may have been lost: add the
    /// folders again, and read everything afresh.
    pub paths: Option<BTreeSet<Utf8PathBuf>>,
    /// What went wrong while watching.
    pub errors: Vec<io::Error>,
}

impl Watcher {
    /// A watcher with no folders.
    pub fn new() -> io::Result<Self> {
        let (sender, events) = mpsc::channel();
        let config = notify::Config::default().with_follow_symlinks(false);
        let watcher = RecommendedWatcher::new(sender, config).map_err(io::Error::other)?;
        let watches = Mutex::new(Watches { watcher, modes: BTreeMap::new() });
        Ok(Self { watches, events: Mutex::new(events) })
    }

    /// Watches a path with all that is in it, and the folders above it, where `slc.toml` may be.
    pub fn add_tree(&self, path: &Utf8Path) -> io::Result<()> {
        path.ancestors().skip(1).for_each(|folder| self.add_folder(folder));
        let Watches { watcher, modes } = &mut *self.watches.lock();
        if path.is_dir() && modes.get(path) != Some(&RecursiveMode::Recursive) {
            watcher.watch(path.as_ref(), RecursiveMode::Recursive).map_err(io::Error::other)?;
            modes.insert(path.to_owned(), RecursiveMode::Recursive);
        }
        Ok(())
    }

    /// Watches what is directly in a folder, if the folder exists and may be read.
    pub fn add_folder(&self, folder: &Utf8Path) {
        let Watches { watcher, modes } = &mut *self.watches.lock();
        let is_tree = |above| modes.get(above) == Some(&RecursiveMode::Recursive);
        let is_covered = modes.contains_key(folder) || folder.ancestors().any(is_tree);
        if !is_covered && watcher.watch(folder.as_ref(), RecursiveMode::NonRecursive).is_ok() {
            modes.insert(folder.to_owned(), RecursiveMode::NonRecursive);
        }
    }

    /// Waits for a change. It gives nothing if the system's watcher has stopped.
    pub fn wait(&self) -> Option<FileEvents> {
        let events = self.events.lock();
        let (mut changed, mut errors) = (BTreeSet::new(), Vec::new());
        let mut is_lost = false;
        let mut deadline = None;
        loop {
            let event = match deadline {
                None => events.recv().ok()?,
                Some(deadline) if Instant::now() > deadline => break,
                Some(_) => match events.recv_timeout(QUIET_TIME) {
                    Ok(event) => event,
                    Err(_) => break,
                },
            };
            match event {
                Ok(event) if matches!(event.kind, EventKind::Access(_)) => continue,
                Ok(event) => {
                    is_lost |= event.need_rescan();
                    let is_replacement = matches!(
                        event.kind,
                        EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(_))
                    );
                    for path in event.paths {
                        let path = Utf8PathBuf::from(path.to_string_lossy().into_owned());
                        // A watch stays with the folder that was moved or deleted.
                        is_lost |= is_replacement && self.forget(&path);
                        changed.insert(path);
                    }
                }
                Err(error) => errors.push(io::Error::other(error)),
            }
            deadline.get_or_insert_with(|| Instant::now() + LONGEST_WAIT);
        }
        Some(FileEvents { paths: (!is_lost && errors.is_empty()).then_some(changed), errors })
    }

    /// If `folder` was added, drops the watches at and under it, and says so.
    fn forget(&self, folder: &Utf8Path) -> bool {
        let Watches { watcher, modes } = &mut *self.watches.lock();
        let was_added = modes.contains_key(folder);
        if was_added {
            for (path, _) in modes.extract_if(.., |path, _| path.starts_with(folder)) {
                _ = watcher.unwatch(path.as_ref());
            }
        }
        was_added
    }
}
