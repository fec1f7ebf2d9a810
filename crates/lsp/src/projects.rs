//! One workspace for each project and module that the editor's folders and documents fall under.

mod buffers;
mod disk;
mod nested;

use std::collections::{BTreeMap, BTreeSet};
use std::time::{Duration, Instant};

use camino::{Utf8Path, Utf8PathBuf};
use slc_ide::{
    Change, Config, Diagnostic, DiskLoader, LibraryError, ModelState, Options, Settings,
    SharedSources, Snapshot, ToolBuild, Workspace,
};

use crate::editor::Editor;

/// Questions wait this long for a scan, so that a small project never gives a partial answer.
const SCAN_PATIENCE: Duration = Duration::from_millis(200);

/// The workspaces. There is always at least one.
pub(crate) struct Projects {
    all: Vec<Project>,
    /// What the command line says.
    settings: Settings,
    shared_sources: SharedSources,
    buffers: rustc_hash::FxHashMap<Utf8PathBuf, buffers::Buffer>,
    /// The folders that are checked because a walk met their `slc.toml`, each with its project.
    nested: BTreeMap<Utf8PathBuf, usize>,
    started: Instant,
    has_unwatched_places: bool,
    /// The files whose diagnostics may have changed since the server last took these.
    pub(crate) changed: BTreeSet<Utf8PathBuf>,
    /// What is wrong with the settings files, likewise.
    errors: Vec<String>,
}

struct Project {
    workspace: Workspace,
    /// The folders that the watcher has yet to be given.
    unwatched: Vec<Utf8PathBuf>,
    /// The folders outside its trees that it has looked for classes in.
    searched: Vec<Utf8PathBuf>,
    /// Changes on disk that wait for the scan to end, because each would restart it.
    outdated: BTreeSet<Utf8PathBuf>,
    is_prepared: bool,
    /// Whether a buffer of its own has been opened or edited since it last prepared completions.
    may_complete: bool,
    /// Whether the watcher has been given its jars and class folders.
    is_library_watched: bool,
    /// What the user has been told is wrong with those.
    library_errors: Vec<LibraryError>,
}

impl Project {
    fn config(&self) -> &Config {
        &self.workspace.options().config
    }

    /// Its folders, and those that its settings load classes from.
    fn trees(&self) -> impl Iterator<Item = &Utf8PathBuf> {
        self.workspace.folders().iter().chain(self.config().folders())
    }

    fn sees_source(&self, folder: &Utf8PathBuf) -> bool {
        self.config().visible_modules().any(|module| module.sources.contains(folder))
    }

    fn has_in_tree(&self, path: &Utf8Path) -> bool {
        self.trees().any(|tree| path.starts_with(tree))
    }
}

impl Projects {
    pub(crate) fn new(editor: &Editor, settings: Settings) -> Self {
        let mut projects = Self {
            all: Vec::new(),
            settings,
            shared_sources: SharedSources::remembering_disk(),
            buffers: Default::default(),
            nested: BTreeMap::new(),
            started: Instant::now(),
            has_unwatched_places: true,
            changed: BTreeSet::new(),
            errors: Vec::new(),
        };
        for folder in editor.folders() {
            projects.add_folder(folder);
        }
        if projects.all.is_empty() {
            projects.governing("".into());
        }
        for document in editor.documents() {
            projects.set_text(&document.source);
        }
        projects
    }

    /// Starts afresh, after a change of folders or settings.
    pub(crate) fn restart(&mut self, editor: &Editor) {
        self.cancel_questions();
        let mut old = std::mem::replace(self, Self::new(editor, self.settings.clone()));
        self.changed.extend(old.files_with_diagnostics());
        self.changed.append(&mut old.changed);
        // Freeing a large database takes long. If no thread can be started, it happens here.
        _ = slc_ide::large_stack_thread().spawn(|| drop(old));
    }

    /// The project or module that `folder` is in, which may be a new one.
    fn governing(&mut self, folder: &Utf8Path) -> usize {
        let found = folder.is_absolute().then(|| Config::discover_or_default(&DiskLoader, folder));
        let (mut config, fault) = found.unwrap_or_default();
        let mut errors = config.missing_folders();
        let known = self.all.iter().map(Project::config).find(|it| it.module_of(folder).is_some());
        match folder.is_absolute() {
            true => errors.extend(config.place_near(folder, &self.settings, known).err()),
            false => config.apply(&self.settings),
        }
        self.all.iter().position(|it| it.config().is_same_program(&config)).unwrap_or_else(|| {
            self.errors
                .extend(fault.map(|it| format!("{it}\nslc uses its default settings instead")));
            self.errors.extend(errors.iter().map(ToString::to_string));
            let sources = config.visible_modules().flat_map(|module| &module.sources);
            let unwatched = sources.filter(|it| !self.all.iter().any(|old| old.sees_source(it)));
            let unwatched = unwatched.cloned().collect();
            let workspace = Workspace::new(Options {
                config,
                shared_sources: self.shared_sources.clone(),
                reads_installed_jdk_sources: true,
                record_reads: true,
                skips_nested_projects: true,
                ..Options::default()
            });
            self.all.push(Project {
                workspace,
                unwatched,
                searched: Vec::new(),
                outdated: BTreeSet::new(),
                is_prepared: false,
                may_complete: false,
                is_library_watched: false,
                library_errors: Vec::new(),
            });
            self.has_unwatched_places = true;
            self.share_buffers_with(self.all.len() - 1);
            self.all.len() - 1
        })
    }

    /// Has a folder checked under its settings, and gives the project.
    fn add_folder(&mut self, folder: &Utf8Path) -> usize {
        let index = self.governing(folder);
        self.all[index].workspace.apply([Change::AddFolder(folder.to_owned())]);
        self.all[index].unwatched.push(folder.to_owned());
        self.has_unwatched_places = true;
        index
    }

    /// The project that has the innermost folder around `path`.
    fn checking(&self, path: &Utf8Path) -> Option<usize> {
        let folders = self.all.iter().enumerate().flat_map(|(index, project)| {
            project.workspace.folders().iter().map(move |folder| (index, folder))
        });
        let around = folders.filter(|(_, folder)| path.starts_with(folder));
        Some(around.max_by_key(|(_, folder)| folder.as_str().len())?.0)
    }

    /// The project that has a file open, or checks its folder, or loads from there.
    fn owner(&self, path: &Utf8Path) -> Option<usize> {
        let open = self.buffers.get(path).map(|buffer| buffer.owner);
        let loading = || self.all.iter().position(|project| project.has_in_tree(path));
        open.or_else(|| self.checking(path)).or_else(loading)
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

    /// The faults in settings files and libraries that the user has yet to be told.
    pub(crate) fn take_errors(&mut self) -> Vec<String> {
        for project in &mut self.all {
            let told =
                std::mem::replace(&mut project.library_errors, project.workspace.library_errors());
            let new = project.library_errors.iter().filter(|error| !told.contains(error));
            self.errors.extend(new.map(ToString::to_string));
        }
        self.errors.dedup();
        std::mem::take(&mut self.errors)
    }

    /// The builds that are not synced, or have not run, each with whether a package is missing for that.
    pub(crate) fn unsynced_builds(&self) -> impl Iterator<Item = (ToolBuild, ModelState, bool)> {
        self.all.iter().filter_map(|project| {
            let (build, state) = project.config().build()?;
            (state != ModelState::Current)
                .then(|| (build.clone(), state, project.workspace.needs_sync()))
        })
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
        if let Some(buffer) = self.buffers.get(path) {
            self.changed.extend(self.all[buffer.owner].workspace.check_open_file(path).changed);
        }
    }

    /// Goes on checking until `stop`, which is told the work done and the work in all.
    pub(crate) fn check_until(&mut self, stop: &(dyn Fn(usize, usize) -> bool + Sync)) {
        self.check_projects_until(stop);
        self.follow_nested_projects();
    }

    fn check_projects_until(&mut self, stop: &(dyn Fn(usize, usize) -> bool + Sync)) {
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

    /// Readies completion where the user writes, once no check needs the processors.
    pub(crate) fn prepare_completions(&mut self) {
        if self.all.iter().any(|it| it.may_complete) && self.is_current() {
            for project in self.all.iter_mut().filter(|it| it.may_complete) {
                project.may_complete = false;
                project.workspace.snapshot().prepare_completions();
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
        self.has_unwatched_places
            || self.has_unwatched_library()
            || !self.is_current()
            || self.has_reads()
    }
}
