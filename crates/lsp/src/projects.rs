//! One workspace for each `slc.toml` that the editor's folders and documents fall under.

mod disk;

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use camino::{Utf8Path, Utf8PathBuf};
use slc_ide::{Change, Config, Diagnostic, DiskLoader, Options, Snapshot, Source, Workspace};

use crate::editor::Editor;

/// Questions wait this long for a scan, so that a small project never gives a partial answer.
const SCAN_PATIENCE: Duration = Duration::from_millis(200);

/// The workspaces. There is always at least one.
pub(crate) struct Projects {
    all: Vec<Project>,
    /// The project of each open document.
    owners: rustc_hash::FxHashMap<Utf8PathBuf, usize>,
    started: Instant,
    has_unwatched_places: bool,
    /// The files whose diagnostics may have changed since the server last took these.
    pub(crate) changed: BTreeSet<Utf8PathBuf>,
    /// What is wrong with the settings files, likewise.
    pub(crate) errors: Vec<String>,
}

struct Project {
    workspace: Workspace,
    /// The folders outside its trees that it has looked for classes in.
    searched: Vec<Utf8PathBuf>,
    /// Changes on disk that wait for the scan to end, because each would restart it.
    outdated: BTreeSet<Utf8PathBuf>,
    is_prepared: bool,
}

impl Project {
    fn config(&self) -> &Config {
        &self.workspace.options().config
    }

    /// Its folders, and those that its settings load classes from.
    fn trees(&self) -> impl Iterator<Item = &Utf8PathBuf> {
        self.workspace.folders().iter().chain(self.config().folders())
    }
}

impl Projects {
    pub(crate) fn new(editor: &Editor) -> Self {
        let mut projects = Self {
            all: Vec::new(),
            owners: Default::default(),
            started: Instant::now(),
            has_unwatched_places: true,
            changed: BTreeSet::new(),
            errors: Vec::new(),
        };
        for folder in editor.folders() {
            let config = projects.settings_of(folder);
            let index = projects.for_settings(config);
            projects.all[index].workspace.apply([Change::AddFolder(folder.to_owned())]);
        }
        if projects.all.is_empty() {
            projects.for_settings(Config::default());
        }
        for document in editor.documents() {
            projects.set_text(&document.source);
        }
        projects
    }

    /// Starts afresh, after a change of folders or settings.
    pub(crate) fn restart(&mut self, editor: &Editor) {
        self.cancel_questions();
        let mut old = std::mem::replace(self, Self::new(editor));
        self.changed.extend(old.files_with_diagnostics());
        self.changed.append(&mut old.changed);
        // Freeing a large database takes long. If no thread can be started, it happens here.
        _ = slc_ide::large_stack_thread().spawn(|| drop(old));
    }

    fn settings_of(&mut self, path: &Utf8Path) -> Config {
        let found = path.is_absolute().then(|| Config::discover(&DiskLoader, path));
        let config = found.transpose().unwrap_or_else(|error| {
            let error = format!("{error}\nslc uses its default settings instead");
            self.errors.extend((!self.errors.contains(&error)).then_some(error));
            None
        });
        config.unwrap_or_default()
    }

    fn for_settings(&mut self, config: Config) -> usize {
        self.all.iter().position(|it| it.config().path == config.path).unwrap_or_else(|| {
            self.errors.extend(config.missing_folders().iter().map(ToString::to_string));
            let options = Options { config, record_reads: true, ..Options::default() };
            let workspace = Workspace::new(options);
            let (searched, outdated) = Default::default();
            self.all.push(Project { workspace, searched, outdated, is_prepared: false });
            self.all.len() - 1
        })
    }

    /// The project that has a file open, or has the innermost folder around it, or loads from there.
    fn owner(&self, path: &Utf8Path) -> Option<usize> {
        let folders = self.all.iter().enumerate().flat_map(|(index, project)| {
            project.workspace.folders().iter().map(move |folder| (index, folder))
        });
        let around = folders.filter(|(_, folder)| path.starts_with(folder));
        let checking = || Some(around.max_by_key(|(_, folder)| folder.as_str().len())?.0);
        let loads = |project: &Project| project.trees().any(|tree| path.starts_with(tree));
        self.owners.get(path).copied().or_else(checking).or_else(|| self.all.iter().position(loads))
    }

    pub(crate) fn workspace(&self, path: &Utf8Path) -> &Workspace {
        let has_read = |project: &Project| {
            project.workspace.snapshot().source(path).is_ok_and(|source| source.is_some())
        };
        let index = self.owner(path).or_else(|| self.all.iter().position(has_read));
        &self.all[index.unwrap_or(0)].workspace
    }

    fn workspaces(&self) -> impl Iterator<Item = &Workspace> {
        self.all.iter().map(|project| &project.workspace)
    }

    pub(crate) fn are_several(&self) -> bool {
        self.all.len() > 1
    }

    pub(crate) fn snapshots_besides(&self, own: &Workspace) -> Vec<Snapshot> {
        self.workspaces().filter(|it| !std::ptr::eq(*it, own)).map(Workspace::snapshot).collect()
    }

    pub(crate) fn diagnostics(&self, path: &Utf8Path) -> &[Diagnostic] {
        self.workspace(path).diagnostics(path)
    }

    pub(crate) fn files_with_diagnostics(&self) -> impl Iterator<Item = Utf8PathBuf> {
        self.workspaces().flat_map(Workspace::all_diagnostics).map(|(path, _)| path.to_owned())
    }

    /// Opens or edits a buffer. Other projects that read the file see its text too.
    pub(crate) fn set_text(&mut self, source: &Source) {
        let path = source.path();
        let owner = self.owners.get(path).copied().unwrap_or_else(|| self.adopt(path));
        let is_new = self.owners.insert(path.to_owned(), owner).is_none();
        for (index, project) in self.all.iter_mut().enumerate() {
            let is_in_tree = project.trees().any(|tree| path.starts_with(tree));
            if is_in_tree || index == owner {
                project.workspace.apply([Change::open(path, source.shared_text())]);
                self.has_unwatched_places |= is_new && !is_in_tree && path.is_absolute();
            }
        }
    }

    /// The project for a document that is being opened, which may be a new one.
    fn adopt(&mut self, path: &Utf8Path) -> usize {
        let folder = path.parent().unwrap_or(path);
        let Some(owner) = self.owner(path) else {
            let config = self.settings_of(folder);
            return self.for_settings(config);
        };
        // Settings between the document and its workspace folder make a project of their folder.
        let tops = self.all[owner].workspace.folders();
        let is_inside = |inner: &&Utf8Path| {
            tops.iter().any(|top| inner.starts_with(top)) && !tops.iter().any(|top| top == inner)
        };
        let mut between = folder.ancestors().take_while(is_inside);
        let Some(nested) = between.find(|it| it.join(Config::FILE_NAME).is_file()) else {
            return owner;
        };
        let config = self.settings_of(nested);
        if config.path.is_none() {
            return owner;
        }
        let index = self.for_settings(config);
        let is_in_tree =
            |open: &&Utf8PathBuf| self.all[index].trees().any(|it| open.starts_with(it));
        let buffers = self.owners.keys().filter(is_in_tree).filter_map(|open| {
            let source = self.workspace(open).snapshot().source(open).ok()??;
            Some(Change::open(open, source.shared_text()))
        });
        let changes: Vec<_> = buffers.chain([Change::AddFolder(nested.to_owned())]).collect();
        self.all[index].workspace.apply(changes);
        let taken_over = self.files_with_diagnostics().filter(|file| file.starts_with(nested));
        self.changed.extend(taken_over.collect::<Vec<_>>());
        (self.started, self.has_unwatched_places) = (Instant::now(), true);
        index
    }

    pub(crate) fn close(&mut self, path: &Utf8Path) {
        let owner = self.owners.remove(path);
        for (index, project) in self.all.iter_mut().enumerate() {
            if owner == Some(index) || project.trees().any(|tree| path.starts_with(tree)) {
                project.workspace.apply([Change::Close(path.to_owned())]);
            }
        }
    }

    /// Stops every question that is running on a snapshot.
    pub(crate) fn cancel_questions(&mut self) {
        self.all.iter_mut().for_each(|project| project.workspace.apply([]));
    }

    pub(crate) fn check_open(&mut self) {
        for project in &mut self.all {
            self.changed.extend(project.workspace.check_open().changed);
        }
    }

    pub(crate) fn check_open_file(&mut self, path: &Utf8Path) {
        if let Some(&owner) = self.owners.get(path) {
            self.changed.extend(self.all[owner].workspace.check_open_file(path).changed);
        }
    }

    /// Goes on checking until `stop`, which is told the work done and the work in all.
    pub(crate) fn check_until(&mut self, stop: &(dyn Fn(usize, usize) -> bool + Sync)) {
        for project in self.all.iter_mut().filter(|project| !project.workspace.is_current()) {
            self.changed.extend(project.workspace.check_until(stop).changed);
            project.reload_outdated();
            if !project.workspace.is_current() {
                return;
            }
            if !std::mem::replace(&mut project.is_prepared, true) {
                project.workspace.prepare_for_edits();
            }
        }
    }

    pub(crate) fn is_current(&self) -> bool {
        self.workspaces().all(Workspace::is_current)
    }

    pub(crate) fn is_scanning(&self) -> bool {
        self.workspaces().any(Workspace::is_scanning)
    }

    /// Whether a scan began so lately that its end is worth waiting for.
    pub(crate) fn is_starting(&self) -> bool {
        self.is_scanning() && self.started.elapsed() < SCAN_PATIENCE
    }

    pub(crate) fn has_work(&self) -> bool {
        self.has_unwatched_places || !self.is_current() || self.has_reads()
    }
}
