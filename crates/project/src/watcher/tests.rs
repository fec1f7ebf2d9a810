//! The watcher on real folders, with stand-ins for a system that fails.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use notify::event::Flag;
use notify::{EventHandler, RecursiveMode, WatcherKind};
use tempfile::TempDir;

use super::*;

/// Notes what it is asked to watch, up to a limit, and reports nothing.
struct Deaf {
    watched: Arc<Mutex<BTreeSet<Utf8PathBuf>>>,
    limit: usize,
}

impl notify::Watcher for Deaf {
    fn new<F: EventHandler>(_: F, _: notify::Config) -> notify::Result<Self> {
        Ok(Self { watched: Arc::default(), limit: usize::MAX })
    }

    fn watch(&mut self, path: &Path, _: RecursiveMode) -> notify::Result<()> {
        let mut watched = self.watched.lock();
        if watched.len() == self.limit {
            return Err(notify::Error::new(notify::ErrorKind::MaxFilesWatch));
        }
        watched.insert(path.to_str().unwrap().into());
        Ok(())
    }

    fn unwatch(&mut self, path: &Path) -> notify::Result<()> {
        self.watched.lock().remove(Utf8Path::from_path(path).unwrap());
        Ok(())
    }

    fn kind() -> WatcherKind {
        WatcherKind::NullWatcher
    }
}

struct Fixture {
    watcher: Watcher,
    watched: Arc<Mutex<BTreeSet<Utf8PathBuf>>>,
    top: Utf8PathBuf,
    _folder: TempDir,
}

impl Fixture {
    fn new(limit: usize, files: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let top = Utf8PathBuf::try_from(folder.path().canonicalize().unwrap()).unwrap();
        let (watched, (sender, notices)) = (Arc::<Mutex<_>>::default(), mpsc::channel());
        let native = Box::new(Deaf { watched: watched.clone(), limit });
        let mut system = System::with_native(Some(native), sender.clone());
        system.has_tree_watches = false;
        let watcher = Watcher::with_system(system, sender, notices);
        let fixture = Self { watcher, watched, top, _folder: folder };
        files.iter().for_each(|(name, text)| fixture.write(name, text));
        fixture.watcher.add_walk(Walk::new(&fixture.top, Arc::default())).unwrap();
        fixture
    }

    fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.top.join(name).parent().unwrap()).unwrap();
        fs::write(self.top.join(name), text).unwrap();
    }

    fn watched(&self) -> Vec<String> {
        let watched = self.watched.lock();
        watched
            .iter()
            .filter_map(|it| {
                Some(it.strip_prefix(&self.top).ok()?.into_iter().collect::<Vec<_>>().join("/"))
            })
            .collect()
    }

    fn await_change(&self, name: &str) {
        let path = self.top.join(name);
        while !self.watcher.wait().unwrap().paths.unwrap().contains(&path) {}
    }
}

#[test]
fn ignored_folders_are_watched_only_where_a_package_may_be() {
    let output: Vec<_> = (0..20).map(|n| format!("target/d{n}/Copy.sl")).collect();
    let mut files: Vec<_> = output.iter().map(|name| (name.as_str(), "")).collect();
    files.extend([
        (".ignore", "target/\nout-*"),
        (".cache/a/b", ""),
        ("out-1/a/b", ""),
        ("game/target/T.sl", "package game.target;"),
    ]);
    assert_eq!(Fixture::new(usize::MAX, &files).watched(), ["", "game", "game/target", "target"]);
}

#[test]
fn folders_made_during_an_overflow_are_watched() {
    let fixture = Fixture::new(usize::MAX, &[("gone/A.sl", "")]);
    fixture.write("new/deep/B.sl", "");
    fs::remove_dir_all(fixture.top.join("gone")).unwrap();
    let overflow = Event::new(EventKind::Other).set_flag(Flag::Rescan);
    fixture.watcher.sender.send(Notice::Event(overflow)).unwrap();
    assert_eq!(fixture.watcher.wait().unwrap().paths, None);
    assert_eq!(fixture.watched(), ["", "new", "new/deep"]);
}

#[test]
fn what_the_system_refuses_is_polled() {
    let fixture = Fixture::new(1, &[("a/A.sl", "")]);
    assert!(fixture.watcher.take_reason_to_poll().unwrap().contains("limit"));
    fixture.write("a/A.sl", "class A {}");
    fixture.await_change("a/A.sl");
    fixture.write("a/new/B.sl", "");
    fixture.await_change("a/new");
    fixture.write("a/new/B.sl", "class B {}");
    fixture.await_change("a/new/B.sl");
}

#[test]
fn everything_is_polled_once_the_system_fails() {
    let fixture = Fixture::new(usize::MAX, &[("a/A.sl", "")]);
    fixture.watcher.sender.send(Notice::Failure(io::Error::other("it broke"))).unwrap();
    assert_eq!(fixture.watcher.wait().unwrap().paths, None);
    assert_eq!(fixture.watcher.take_reason_to_poll().unwrap(), "it broke");
    fixture.write("a/A.sl", "class A {}");
    fixture.await_change("a/A.sl");
}

#[test]
fn reading_a_file_is_no_change() {
    let fixture = Fixture::new(usize::MAX, &[("Read.sl", ""), ("Written.sl", "")]);
    let watcher = Watcher::new().unwrap();
    watcher.add_tree(&fixture.top).unwrap();
    fs::read(fixture.top.join("Read.sl")).unwrap();
    fixture.write("Written.sl", "class Written {}");
    loop {
        let paths = watcher.wait().unwrap().paths.unwrap();
        assert!(!cfg!(target_os = "linux") || !paths.contains(&fixture.top.join("Read.sl")));
        if paths.contains(&fixture.top.join("Written.sl")) {
            break;
        }
    }
}
