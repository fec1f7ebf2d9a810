//! Notices changes on disk, for a host to pass on as `Change::Reload`.

mod links;
mod watches;

use std::collections::BTreeSet;
use std::io;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

use camino::{Utf8Path, Utf8PathBuf};
use notify::event::ModifyKind;
use notify::{Event, EventKind, RecommendedWatcher, Watcher as _};
use parking_lot::Mutex;
use watches::Watches;

use crate::{Reads, ignores};

/// A save is several events. They count as one change until none has come for this long.
const QUIET_TIME: Duration = Duration::from_millis(20);
/// A stream of events that never pauses is cut off after this long.
const LONGEST_WAIT: Duration = Duration::from_millis(500);

/// Watches folders. One thread may add folders while another waits.
pub struct Watcher {
    watches: Mutex<Watches>,
    notices: Mutex<Receiver<Notice>>,
    /// The system's watcher owns this, so that the channel closes if it stops.
    sender: Weak<Sender<Notice>>,
}

enum Notice {
    System(notify::Result<Event>),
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
    /// What went wrong while watching.
    pub errors: Vec<io::Error>,
}

impl Watcher {
    /// A watcher with no folders.
    pub fn new() -> io::Result<Self> {
        let (owned, notices) = mpsc::channel();
        let owned = Arc::new(owned);
        let sender = Arc::downgrade(&owned);
        let pass_on = move |event| _ = owned.send(Notice::System(event));
        let config = notify::Config::default().with_follow_symlinks(false);
        let watcher = RecommendedWatcher::new(pass_on, config).map_err(io::Error::other)?;
        let watches = Mutex::new(Watches::new(watcher));
        Ok(Self { watches, notices: Mutex::new(notices), sender })
    }

    /// Watches a path with all that is in it, and the folders above it, where `slc.toml` and
    /// ignore files may be. Links inside it are followed only through [`Self::add_reads`].
    pub fn add_tree(&self, path: &Utf8Path) -> io::Result<()> {
        self.watches.lock().add_tree(path)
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
        if let Some(sender) = self.sender.upgrade() {
            unwatched.into_iter().for_each(|path| _ = sender.send(Notice::Unwatched(path)));
        }
    }

    /// Waits for a change. It gives nothing if the system's watcher has stopped.
    pub fn wait(&self) -> Option<FileEvents> {
        let notices = self.notices.lock();
        let mut burst = Burst::default();
        let mut deadline = None;
        loop {
            let notice = match deadline {
                None => notices.recv().ok()?,
                Some(deadline) if Instant::now() > deadline => break,
                Some(_) => match notices.recv_timeout(QUIET_TIME) {
                    Ok(notice) => notice,
                    Err(_) => break,
                },
            };
            match notice {
                Notice::System(Ok(event)) if matches!(event.kind, EventKind::Access(_)) => continue,
                Notice::System(Ok(event)) => burst.add(event, &mut self.watches.lock()),
                Notice::System(Err(error)) => match self.watches.lock().excuse(error) {
                    Ok(()) => continue,
                    Err(error) => burst.errors.push(error),
                },
                Notice::Unwatched(path) => _ = burst.changed.insert(path),
            }
            deadline.get_or_insert_with(|| Instant::now() + LONGEST_WAIT);
        }
        let Burst { changed, errors, is_lost } = burst;
        Some(FileEvents { paths: (!is_lost && errors.is_empty()).then_some(changed), errors })
    }
}

#[derive(Default)]
struct Burst {
    changed: BTreeSet<Utf8PathBuf>,
    errors: Vec<io::Error>,
    is_lost: bool,
}

impl Burst {
    fn add(&mut self, event: Event, watches: &mut Watches) {
        self.is_lost |= event.need_rescan();
        let is_replacement =
            matches!(event.kind, EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(_)));
        let comes_or_goes = is_replacement || event.kind.is_create();
        for path in event.paths {
            let path = Utf8PathBuf::from(path.to_string_lossy().into_owned());
            self.errors.extend(watches.retry(&path).err());
            let spellings = watches.links.spellings(&path);
            // A watch stays with the folder that was moved or deleted, or that a link led to.
            self.is_lost |= is_replacement
                && (watches.forget(&path) || spellings.iter().any(|it| watches.leads_to_tree(it)));
            // Git writes in its own folder all the time, which alters no rule.
            if ignores::is_repository_marker(&path) && !comes_or_goes {
                continue;
            }
            self.changed.extend(spellings);
            if let Some(folder) = ignores::folder_ruled_by(&path) {
                let rules = path.strip_prefix(folder).unwrap_or(&path);
                let spellings = watches.links.spellings(folder);
                self.changed.extend(spellings.iter().map(|folder| folder.join(rules)));
            }
        }
    }
}

/// The links in `folder` that lead nowhere. Any of them may become a package's folder.
fn dangling_links(folder: &Utf8Path) -> impl Iterator<Item = Utf8PathBuf> + use<> {
    let entries = folder.read_dir_utf8().into_iter().flatten().flatten();
    let links = entries.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_symlink()));
    links.map(camino::Utf8DirEntry::into_path).filter(|link| !link.exists())
}
