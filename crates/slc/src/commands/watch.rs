//! `slc check --watch`.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use anyhow::Context;
use camino::{Utf8Path, Utf8PathBuf};
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher};
use slc_ide::{Change, Config, Workspace};

use super::check::Arguments;
use crate::Status;
use crate::output::{self, Findings};
use crate::paths::Paths;

/// A save is several events. They count as one change until none has come for this long.
const QUIET_TIME: Duration = Duration::from_millis(20);
/// A stream of events that never pauses is cut off after this long.
const LONGEST_WAIT: Duration = Duration::from_millis(500);

/// Checks until the process is stopped. It starts over whenever the settings may have changed.
pub(super) fn run(arguments: &Arguments) -> anyhow::Result<Status> {
    let mut is_first = true;
    let mut watch = Watch::new()?;
    loop {
        let mut started = Instant::now();
        let mut paths = Paths::new()?;
        let (programs, failures) = arguments.programs(&mut paths);
        if std::mem::take(&mut is_first) && programs.is_empty() {
            return arguments.print(&mut Findings { failures, ..Findings::default() }, &paths);
        }
        for path in programs.iter().flat_map(|program| &program.paths) {
            watch.add_tree(path)?;
        }
        let existing = || arguments.paths.iter().filter(|path| path.exists()).count();
        let existed = existing();
        let failures: Vec<_> = failures.iter().map(|error| format!("{error:#}")).collect();
        let mut workspaces: Vec<_> = programs.iter().map(|program| program.open()).collect();
        let mut is_fresh = true;
        loop {
            let reports: Vec<_> = workspaces.iter_mut().map(Workspace::check).collect();
            let elapsed = started.elapsed();
            let asked: usize = reports.iter().map(|report| report.files_asked).sum();
            for folder in workspaces.iter().flat_map(Workspace::searched_folders) {
                watch.add_folder(&folder);
            }
            let has_news = asked > 0 || reports.iter().any(|report| !report.changed.is_empty());
            if std::mem::take(&mut is_fresh) || has_news {
                let failures = failures.iter().cloned().map(anyhow::Error::msg).collect();
                let mut findings = Findings { failures, elapsed, ..Findings::default() };
                for workspace in &mut workspaces {
                    findings.add(workspace, &paths);
                }
                arguments.print(&mut findings, &paths)?;
                output::note(&findings.recomputed(asked));
            }
            workspaces.iter().for_each(Workspace::prepare_for_edits);

            let Some(changed) = watch.wait()? else { break };
            if existing() != existed || changed.iter().any(|path| path.ends_with(Config::FILE_NAME))
            {
                break;
            }
            started = Instant::now();
            for workspace in &mut workspaces {
                workspace.apply(changed.iter().cloned().map(Change::Reload));
            }
        }
    }
}

struct Watch {
    watcher: RecommendedWatcher,
    events: Receiver<notify::Result<Event>>,
    watched: BTreeMap<Utf8PathBuf, RecursiveMode>,
}

impl Watch {
    fn new() -> anyhow::Result<Self> {
        let (sender, events) = mpsc::channel();
        let config = notify::Config::default().with_follow_symlinks(false);
        let watcher =
            RecommendedWatcher::new(sender, config).context("cannot watch for changes")?;
        Ok(Self { watcher, events, watched: BTreeMap::new() })
    }

    /// Watches a path with all that is in it, and the folders above it, where `slc.toml` may be.
    fn add_tree(&mut self, path: &Utf8Path) -> anyhow::Result<()> {
        path.ancestors().skip(1).for_each(|folder| self.add_folder(folder));
        if path.is_dir() && self.watched.get(path) != Some(&RecursiveMode::Recursive) {
            let mode = RecursiveMode::Recursive;
            self.watcher
                .watch(path.as_ref(), mode)
                .with_context(|| format!("cannot watch {path}"))?;
            self.watched.insert(path.to_owned(), mode);
        }
        Ok(())
    }

    /// Watches what is directly in a folder, if the folder exists and may be read.
    fn add_folder(&mut self, folder: &Utf8Path) {
        let is_tree = |above| self.watched.get(above) == Some(&RecursiveMode::Recursive);
        let is_covered = self.watched.contains_key(folder) || folder.ancestors().any(is_tree);
        if !is_covered && self.watcher.watch(folder.as_ref(), RecursiveMode::NonRecursive).is_ok() {
            self.watched.insert(folder.to_owned(), RecursiveMode::NonRecursive);
        }
    }

    /// Waits for a change and gives its paths, or none if events may have been lost.
    fn wait(&mut self) -> anyhow::Result<Option<BTreeSet<Utf8PathBuf>>> {
        let mut changed = BTreeSet::new();
        let mut is_lost = false;
        let mut deadline = None;
        loop {
            let event = match deadline {
                None => self.events.recv().context("the watcher stopped")?,
                Some(deadline) if Instant::now() > deadline => break,
                Some(_) => match self.events.recv_timeout(QUIET_TIME) {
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
                        EventKind::Remove(_)
                            | EventKind::Modify(notify::event::ModifyKind::Name(_))
                    );
                    for path in event.paths {
                        let path = Utf8PathBuf::from(path.to_string_lossy().into_owned());
                        // A watch stays with the folder that was moved or deleted.
                        if is_replacement && self.watched.contains_key(&path) {
                            self.forget(&path);
                            is_lost = true;
                        }
                        changed.insert(path);
                    }
                }
                Err(error) => {
                    output::note(&output::failure(
                        &anyhow::Error::new(error).context("while watching"),
                    ));
                    is_lost = true;
                }
            }
            deadline.get_or_insert_with(|| Instant::now() + LONGEST_WAIT);
        }
        Ok((!is_lost).then_some(changed))
    }

    fn forget(&mut self, folder: &Utf8Path) {
        for (path, _) in self.watched.extract_if(.., |path, _| path.starts_with(folder)) {
            _ = self.watcher.unwatch(path.as_ref());
        }
    }
}
