//! The system's watcher, and the poller that takes what it refuses.

use std::io;
use std::sync::mpsc::Sender;
use std::time::Duration;

use camino::Utf8Path;
use notify::event::{MetadataKind, ModifyKind};
use notify::{
    Config, ErrorKind, Event, EventHandler, EventKind, EventKindMask, PollWatcher,
    RecommendedWatcher, RecursiveMode, Watcher, WatcherKind,
};

use super::Notice;

const POLL_INTERVAL: Duration = Duration::from_millis(500);

pub(super) type Native = Box<dyn Watcher + Send>;

pub(super) struct System {
    native: Option<Native>,
    poller: Option<PollWatcher>,
    sender: Sender<Notice>,
    /// Whether one watch covers a whole tree. Elsewhere each folder costs one, of a limited number.
    pub(super) has_tree_watches: bool,
    pub(super) reason_to_poll: Option<String>,
    /// Why some folders could not even be polled.
    pub(super) errors: Vec<io::Error>,
}

/// Passes on what the system's watcher says, and that it has stopped.
struct Relay(Sender<Notice>);

impl EventHandler for Relay {
    fn handle_event(&mut self, event: notify::Result<Event>) {
        _ = self.0.send(match event {
            Ok(event) => Notice::Event(event),
            Err(error) if is_out_of_reach(&error) => return,
            Err(error) => Notice::Failure(io::Error::other(error)),
        });
    }
}

impl Drop for Relay {
    fn drop(&mut self) {
        if std::thread::panicking() {
            _ = self.0.send(Notice::Failure(io::Error::other("the system's watcher stopped")));
        }
    }
}

fn config() -> Config {
    // Without the mask, each file that slc or anything else opens would be an event.
    let kinds = EventKindMask::CORE | EventKindMask::ACCESS_CLOSE;
    let config = Config::default().with_event_kinds(kinds);
    config.with_follow_symlinks(false).with_poll_interval(POLL_INTERVAL)
}

/// Whether a folder is gone or may not be read. Nothing in it is checked, so nothing is missed.
fn is_out_of_reach(error: &notify::Error) -> bool {
    match &error.kind {
        ErrorKind::Io(cause) => {
            cause.kind() == io::ErrorKind::PermissionDenied || crate::is_absence(cause)
        }
        kind => matches!(kind, ErrorKind::PathNotFound),
    }
}

impl System {
    pub(super) fn new(sender: Sender<Notice>) -> io::Result<Self> {
        let native = RecommendedWatcher::new(Relay(sender.clone()), config());
        let mut system = Self::with_native(None, sender);
        match native {
            Ok(native) => system.native = Some(Box::new(native)),
            Err(error) => _ = system.poller(&error).map_err(io::Error::other)?,
        }
        Ok(system)
    }

    pub(super) fn with_native(native: Option<Native>, sender: Sender<Notice>) -> Self {
        let has_tree_watches = matches!(
            RecommendedWatcher::kind(),
            WatcherKind::Fsevent | WatcherKind::ReadDirectoryChangesWatcher
        );
        let (poller, reason_to_poll, errors) = Default::default();
        Self { native, poller, sender, has_tree_watches, reason_to_poll, errors }
    }

    /// Watches all of a tree, and says whether the system would.
    pub(super) fn watch_tree(&mut self, folder: &Utf8Path) -> bool {
        let native = self.native.as_mut().filter(|_| self.has_tree_watches);
        native.is_some_and(|it| it.watch(folder.as_ref(), RecursiveMode::Recursive).is_ok())
    }

    /// Watches or polls what is directly in a folder, and says whether it could be reached.
    pub(super) fn watch(&mut self, folder: &Utf8Path) -> bool {
        let (path, mode) = (folder.as_std_path(), RecursiveMode::NonRecursive);
        let outcome = match &mut self.native {
            Some(native) => native.watch(path, mode),
            None => Err(notify::Error::generic("the system has no watcher")),
        };
        let outcome = outcome.or_else(|error| match is_out_of_reach(&error) {
            true => Err(error),
            false => self.poller(&error.set_paths(Vec::new()))?.watch(path, mode),
        });
        let is_watched = outcome.is_ok();
        let error = outcome.err().filter(|error| !is_out_of_reach(error));
        self.errors.extend(error.map(io::Error::other));
        is_watched
    }

    pub(super) fn unwatch(&mut self, folder: &Utf8Path) {
        // At most one of them has it, and the system drops the watch of a deleted folder itself.
        self.native.iter_mut().for_each(|native| _ = native.unwatch(folder.as_ref()));
        self.poller.iter_mut().for_each(|poller| _ = poller.unwatch(folder.as_ref()));
    }

    /// Stops using the system's watcher, so that the folders that are added from now on are polled.
    pub(super) fn give_up(&mut self, cause: &io::Error) {
        self.native = None;
        let error = self.poller(cause).err();
        self.errors.extend(error.map(io::Error::other));
    }

    fn poller(&mut self, cause: &dyn std::error::Error) -> notify::Result<&mut PollWatcher> {
        let poller = match self.poller.take() {
            Some(poller) => poller,
            None => {
                self.reason_to_poll = Some(cause.to_string());
                let sender = self.sender.clone();
                // A folder's own time adds nothing to the news of its files. What cannot be read
                // comes as a removal too.
                let touched = EventKind::Modify(ModifyKind::Metadata(MetadataKind::WriteTime));
                let pass_on = move |event: notify::Result<Event>| {
                    let is_news = |event: &Event| {
                        event.kind != touched || event.paths.iter().any(|path| path.is_symlink())
                    };
                    _ = event.ok().filter(is_news).map(|event| sender.send(Notice::Event(event)));
                };
                PollWatcher::new(pass_on, config())?
            }
        };
        Ok(self.poller.insert(poller))
    }
}
