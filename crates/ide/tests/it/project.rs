//! A workspace over files in memory, for tests.

use slc_ide::{
    Change, Diagnostic, FileLoader, MemoryLoader, Options, Report, Utf8Path, Utf8PathBuf, Workspace,
};

/// The folder that test projects are in.
pub(crate) const ROOT: &str = "/project";

/// The absolute path of a project's file.
pub(crate) fn path(relative: &str) -> Utf8PathBuf {
    Utf8Path::new(ROOT).join(relative)
}

/// A folder of files, and a workspace that checks it.
pub(crate) struct Project {
    pub(crate) disk: MemoryLoader,
    pub(crate) workspace: Workspace,
}

impl Project {
    /// A project that has not been scanned.
    pub(crate) fn unchecked(files: &[(impl AsRef<str>, impl AsRef<str>)]) -> Self {
        let disk = MemoryLoader::default();
        files.iter().for_each(|(name, text)| disk.write(path(name.as_ref()), text.as_ref()));
        let options = Options { record_queries: true, ..Options::default() };
        let mut workspace = Workspace::with_loader(options, disk.clone());
        workspace.apply([Change::AddFolder(ROOT.into())]);
        Self { disk, workspace }
    }

    pub(crate) fn new(files: &[(impl AsRef<str>, impl AsRef<str>)]) -> Self {
        let mut project = Self::unchecked(files);
        project.workspace.check();
        project
    }

    /// A project that checks only the first of its files, and loads the rest as they are needed.
    pub(crate) fn loading(files: &[(&str, &str)], options: Options) -> Self {
        let disk = Self::unchecked(files).disk;
        let mut workspace = Workspace::with_loader(options, disk.clone());
        workspace.apply([Change::AddFile(path(files[0].0))]);
        workspace.check();
        Self { disk, workspace }
    }

    /// Applies a change and re-checks. The query log then holds that check alone.
    pub(crate) fn change(&mut self, change: Change) -> Report {
        self.workspace.take_queries();
        self.workspace.apply([change]);
        self.workspace.check()
    }

    pub(crate) fn write(&mut self, name: &str, text: &str) -> Report {
        self.disk.write(path(name), text);
        self.change(Change::Reload(path(name)))
    }

    pub(crate) fn delete(&mut self, name: &str) -> Report {
        self.disk.delete(path(name));
        self.change(Change::Reload(path(name)))
    }

    /// Replaces the first `old` in a file.
    pub(crate) fn replace(&mut self, name: &str, old: &str, new: &str) -> Report {
        let text = String::from_utf8(self.disk.read(&path(name)).unwrap()).unwrap();
        assert!(text.contains(old), "{name} has no `{old}`");
        self.write(name, &text.replacen(old, new, 1))
    }

    /// Every diagnostic, as `path:line code`.
    pub(crate) fn errors(&self) -> Vec<String> {
        let describe = |found: Diagnostic| {
            let file = found.location.path().strip_prefix(ROOT).unwrap_or(found.location.path());
            format!("{file}:{} {}", found.location.start().line, found.code.name())
        };
        all_diagnostics(&self.workspace).into_iter().map(describe).collect()
    }
}

/// Every diagnostic of a workspace, in order.
pub(crate) fn all_diagnostics(workspace: &Workspace) -> Vec<Diagnostic> {
    workspace.all_diagnostics().flat_map(|(_, found)| found).cloned().collect()
}

/// What differs between the diagnostics after some edits and those of a fresh check.
pub(crate) fn staleness(edited: &Workspace, fresh: &Workspace) -> Option<String> {
    let (edited, fresh) = (all_diagnostics(edited), all_diagnostics(fresh));
    let only_in = |these: &[Diagnostic], others: &[Diagnostic]| {
        these.iter().filter(|found| !others.contains(found)).cloned().collect::<Vec<_>>()
    };
    (edited != fresh).then(|| {
        let (stale, missed) = (only_in(&edited, &fresh), only_in(&fresh, &edited));
        format!("differs from a fresh check\n  stale: {stale:?}\n  missed: {missed:?}")
    })
}
