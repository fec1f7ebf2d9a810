//! What a project's own files say of its modules and jars. Nothing here starts a process.

mod build;
mod eclipse;
pub(crate) mod generation;
pub(crate) mod model;

use std::ffi::OsStr;

pub use build::{BuildTool, ToolBuild};
use camino::{Utf8Path, Utf8PathBuf};
use model::Model;

use crate::modules::WrittenModule;
use crate::{ConfigError, ignores};

const JAR_FOLDER: &str = "lib";

/// How well slc knows a Maven or Gradle build.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ModelState {
    /// It was synced with the build files as they are.
    Current,
    /// The same, but the module at hand needs what the build generates, and that has not run.
    Ungenerated {
        /// A command that generates it.
        command: &'static str,
    },
    /// A build file has changed since, or a jar is gone.
    Outdated,
    /// It was never synced.
    Missing,
}

/// The project around a path.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Layout {
    /// `fault` is that of a stored model which might have been the right one.
    Built {
        build: ToolBuild,
        state: ModelState,
        model: Model,
        fault: Option<ConfigError>,
    },
    Eclipse {
        top: Utf8PathBuf,
        modules: Result<Vec<WrittenModule>, ConfigError>,
    },
    Jars {
        top: Utf8PathBuf,
    },
}

impl Layout {
    /// Looks at `path` and above it, as far as `limit` or the top of a repository.
    pub(crate) fn find(path: &Utf8Path, limit: Option<&Utf8Path>) -> Option<Self> {
        let within = |folder: &&Utf8Path| limit.is_none_or(|limit| folder.starts_with(limit));
        let folders = Vec::from_iter(ignores::ancestors_in_repository(path).take_while(within));
        let mut built = folders.iter().filter_map(|folder| ToolBuild::at(folder)).map(Self::built);
        if let Some(nearest) = built.next() {
            // A build may have sources in a folder that holds an unrelated build file.
            let outer = (!nearest.has_source(path)).then(|| built.find(|it| it.has_source(path)));
            return Some(outer.flatten().unwrap_or(nearest));
        }
        let home = dirs::home_dir();
        let is_project =
            |it: &&Utf8Path| it.parent().is_some() && home.as_deref() != Some(it.as_ref());
        folders.into_iter().filter(is_project).find_map(|folder| {
            let top = folder.to_owned();
            if folder.join(eclipse::FILE_NAME).is_file() {
                return Some(Self::Eclipse { modules: eclipse::read(folder), top });
            }
            has_jars(folder).then_some(Self::Jars { top })
        })
    }

    fn built(build: ToolBuild) -> Self {
        let (state, model, fault) = Model::load(&build);
        Self::Built { build, state, model, fault }
    }

    pub(crate) fn fault(&self) -> Option<&ConfigError> {
        match self {
            Self::Built { fault, .. } => fault.as_ref(),
            Self::Eclipse { modules, .. } => modules.as_ref().err(),
            Self::Jars { .. } => None,
        }
    }

    pub(crate) fn model(&self) -> Option<&Model> {
        if let Self::Built { model, .. } = self { Some(model) } else { None }
    }

    fn has_source(&self, path: &Utf8Path) -> bool {
        self.modules().iter().flat_map(|it| &it.sources).any(|source| path.starts_with(source))
    }

    pub(crate) fn top(&self) -> &Utf8Path {
        match self {
            Self::Built { build: ToolBuild { top, .. }, .. }
            | Self::Eclipse { top, .. }
            | Self::Jars { top } => top,
        }
    }

    pub(crate) fn modules(&self) -> &[WrittenModule] {
        match self {
            Self::Built { model, .. } => &model.modules,
            Self::Eclipse { modules, .. } => modules.as_deref().unwrap_or_default(),
            Self::Jars { .. } => &[],
        }
    }

    /// The jars that all its sources see.
    pub(crate) fn class_path(&self) -> Option<Utf8PathBuf> {
        matches!(self, Self::Jars { .. }).then(|| self.top().join(JAR_FOLDER).join("*"))
    }

    /// The files that it was read from, and the paths that it waits for.
    pub(crate) fn files(&self) -> impl Iterator<Item = &Utf8PathBuf> {
        self.model().into_iter().flat_map(|model| {
            let awaited = model.generation.values().flat_map(|it| it.awaited());
            model.build_files.keys().chain(awaited).chain(&model.missing_jars)
        })
    }
}

fn has_jars(folder: &Utf8Path) -> bool {
    let mut entries = folder.join(JAR_FOLDER).read_dir_utf8().into_iter().flatten().flatten();
    entries.any(|entry| entry.path().extension() == Some("jar"))
}

fn is_project_file(name: &OsStr) -> bool {
    name == eclipse::FILE_NAME || BuildTool::file_names().any(|known| name == known)
}

/// Whether an entry of `folder` makes it the top of a project.
pub(crate) fn marks_project(folder: &Utf8Path, name: &OsStr) -> bool {
    is_project_file(name) || name == JAR_FOLDER && has_jars(folder)
}

/// The folder that a change at `path` may make or unmake the top of a project.
pub fn folder_marked_by(path: &Utf8Path) -> Option<&Utf8Path> {
    let (folder, name) = (path.parent()?, path.file_name()?);
    if path.extension() == Some("jar") && folder.ends_with(JAR_FOLDER) {
        return folder.parent();
    }
    (is_project_file(name.as_ref()) || name == JAR_FOLDER).then_some(folder)
}
