//! The folders that were named and hold nothing to check.

use std::collections::BTreeSet;

use anyhow::anyhow;
use camino::Utf8PathBuf;
use slc_ide::Workspace;

use crate::paths::Paths;

/// A folder's files may all be in nested projects, so this is known only after every program.
#[derive(Default)]
pub(crate) struct EmptyFolders {
    empty: Vec<(Utf8PathBuf, anyhow::Error)>,
    occupied: BTreeSet<Utf8PathBuf>,
    nested: BTreeSet<Utf8PathBuf>,
}

impl EmptyFolders {
    pub(super) fn add(&mut self, workspace: &Workspace, paths: &Paths) {
        let config = &workspace.options().config;
        let empty: BTreeSet<_> = workspace.empty_folders().collect();
        for &folder in &empty {
            let extensions = config.extensions.join(" or .");
            let mut message = format!("no .{extensions} files in {}", paths.show(folder));
            if let Some(fallback) = config.fallback_extension() {
                message += &format!(", and no .{fallback} files");
            }
            if config.has_exclusions() {
                message += ", besides any that slc.toml excludes";
            }
            message += "; use --ext for another extension";
            if !workspace.options().no_ignore {
                message += ", or --no-ignore for ignored files";
            }
            self.empty.push((folder.clone(), anyhow!(message)));
        }
        self.occupied.extend(workspace.folders().iter().filter(|it| !empty.contains(it)).cloned());
        self.nested.extend(workspace.nested_projects().iter().cloned());
    }

    pub(super) fn into_failures(self) -> impl Iterator<Item = anyhow::Error> {
        let Self { empty, occupied, nested } = self;
        let is_failure = move |(folder, _): &(Utf8PathBuf, _)| {
            let next = occupied.range(folder.clone()..).next();
            !nested.contains(folder) && !next.is_some_and(|inner| inner.starts_with(folder))
        };
        empty.into_iter().filter(is_failure).map(|(_, failure)| failure)
    }
}
