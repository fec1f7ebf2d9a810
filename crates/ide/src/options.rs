//! What a host says about a workspace.

use std::num::NonZeroUsize;

use camino::{Utf8Path, Utf8PathBuf};
use slc_project::{Config, Walk};

use crate::{BuildOptions, SharedSources};

/// How a [`Workspace`](crate::Workspace) works.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The project's settings.
    pub config: Config,
    /// Whether to walk ignored and hidden files too.
    pub no_ignore: bool,
    /// Whether to leave out the folders that are projects of their own, so that the host can
    /// give each of [`Workspace::nested_projects`](crate::Workspace::nested_projects) a workspace.
    pub skips_nested_projects: bool,
    /// Give the workspaces of one project's modules clones of the same.
    pub shared_sources: SharedSources,
    /// Where files added with [`Change::AddFile`](crate::Change::AddFile) look for classes
    /// after the source path.
    pub current_directory: Option<Utf8PathBuf>,
    /// How many threads check files. The default is one for each core.
    pub threads: Option<NonZeroUsize>,
    /// Whether the workspace will be checked only once. That check is then quicker, and any later
    /// one asks every file again.
    pub checks_once: bool,
    /// Makes each check compile the files that it asks, for
    /// [`Workspace::build`](crate::Workspace::build). The loaded files are then checked in full.
    pub build: Option<BuildOptions>,
    /// Whether the platform's source and documentation come from the JDK of `JAVA_HOME` or `PATH`,
    /// when the settings name none.
    pub reads_installed_jdk_sources: bool,
    /// Whether to log queries for [`Workspace::take_queries`](crate::Workspace::take_queries).
    pub record_queries: bool,
    /// Whether to log paths for [`Workspace::take_reads`](crate::Workspace::take_reads).
    pub record_reads: bool,
}

impl Options {
    /// How a workspace with these options searches `folder`. Give it to
    /// [`Watcher::add_walk`](crate::Watcher::add_walk).
    pub fn walk(&self, folder: &Utf8Path) -> Walk {
        let Self { no_ignore, skips_nested_projects, .. } = *self;
        Walk { no_ignore, skips_nested_projects, ..Walk::new(folder, self.config.clone().into()) }
    }
}
