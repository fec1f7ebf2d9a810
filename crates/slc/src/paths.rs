//! Paths as the workspace needs them, and as the user wrote them.

use std::path::Path;

use anyhow::Context;
use camino::{Utf8Component, Utf8Path, Utf8PathBuf};
use slc_ide::{LibraryError, ModelState, Workspace};

/// Makes paths absolute, and shows them in the user's terms again.
pub(crate) struct Paths {
    pub(crate) current: Utf8PathBuf,
    /// Folders that were not written relative to the current one: absolute, then as written.
    written: Vec<(Utf8PathBuf, Utf8PathBuf)>,
}

impl Paths {
    pub(crate) fn new() -> anyhow::Result<Self> {
        let current = camino::absolute_utf8(".").context("cannot use the current directory")?;
        Ok(Self { current: current.components().collect(), written: Vec::new() })
    }

    /// The absolute form of a path that exists. Links are resolved only where `..` follows them.
    pub(crate) fn resolve(&mut self, written: &Path) -> anyhow::Result<Utf8PathBuf> {
        let written = Utf8Path::from_path(written).with_context(|| {
            format!("cannot read {}: its path is not valid UTF-8", written.display())
        })?;
        written.symlink_metadata().with_context(|| format!("cannot read {written}"))?;
        Ok(self.absolute(written))
    }

    /// The same for a path that need not exist, and that no message shows as it was written.
    pub(crate) fn locate(&self, written: &Utf8Path) -> Utf8PathBuf {
        let mut absolute = Utf8PathBuf::new();
        for component in self.current.join(written).components() {
            absolute.push(component);
            if component == Utf8Component::ParentDir {
                absolute = absolute.canonicalize_utf8().unwrap_or(absolute);
            }
        }
        absolute
    }

    /// The same for a path that messages show as it was written.
    pub(crate) fn absolute(&mut self, written: &Utf8Path) -> Utf8PathBuf {
        let absolute = self.locate(written);
        if written.is_absolute() || !absolute.starts_with(&self.current) {
            let folders = absolute.parent().zip(written.parent()).filter(|_| !absolute.is_dir());
            let (folder, shown) = folders.unwrap_or((&absolute, written));
            if self.written.last().is_none_or(|(last, _)| last != folder) {
                self.written.push((folder.to_owned(), shown.to_owned()));
            }
        }
        absolute
    }

    /// What a workspace could not read of its library, in the user's terms.
    pub(crate) fn library_failures(&self, workspace: &Workspace) -> Vec<anyhow::Error> {
        let shown =
            |error: LibraryError| LibraryError { path: self.show(&error.path), ..error }.into();
        workspace.library_errors().into_iter().map(shown).collect()
    }

    /// What to say if a workspace's build is not synced or has not run, and whether that is a
    /// failure, as it is when a class is missing.
    pub(crate) fn unsynced_notice(&self, workspace: &Workspace) -> Option<(String, bool)> {
        let (build, state) = workspace.options().config.build()?;
        let (place, argument) = match self.current.starts_with(&build.top) {
            true => Default::default(),
            false => {
                (format!(" in {}", self.show(&build.top)), format!(" {}", self.show(&build.top)))
            }
        };
        let sync = format!("run `slc sync{argument}`");
        let fault = match state {
            ModelState::Ungenerated { command } if workspace.needs_sync() => {
                format!("has not generated its code; run the build once, as with `{command}`")
            }
            ModelState::Current | ModelState::Ungenerated { .. } => return None,
            ModelState::Outdated => format!("has changed since it was synced; {sync}"),
            ModelState::Missing => format!("is not synced; {sync}"),
        };
        Some((format!("the {} build{place} {fault}", build.tool), workspace.needs_sync()))
    }

    /// The same as a failure.
    pub(crate) fn sync_failure(notice: &str) -> anyhow::Error {
        anyhow::anyhow!("some classes are not found, and {notice}")
    }

    /// How to show an absolute path.
    pub(crate) fn show(&self, path: &Utf8Path) -> Utf8PathBuf {
        let as_written = |(folder, shown): &(Utf8PathBuf, Utf8PathBuf)| {
            Some(shown.iter().chain(path.strip_prefix(folder).ok()?).collect())
        };
        let relative = || path.strip_prefix(&self.current).unwrap_or(path).to_owned();
        let shown = self.written.iter().find_map(as_written).unwrap_or_else(relative);
        if shown.as_str().is_empty() { ".".into() } else { shown }
    }
}
