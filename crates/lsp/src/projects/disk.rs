//! What the projects need watched, and which changes on disk reach each of them.

use std::collections::BTreeSet;
use std::io;

use camino::{Utf8Path, Utf8PathBuf};
use slc_ide::{Change, Config, Reads, Walk, Watcher, Workspace};

use super::{Project, Projects};
use crate::editor::Editor;

/// Where a change on disk can matter.
#[derive(Default)]
pub(crate) struct Places {
    walks: Vec<Walk>,
    folders: Vec<Utf8PathBuf>,
    reads: Vec<Reads>,
    library: Vec<Utf8PathBuf>,
}

impl Places {
    pub(crate) fn watch(self, watcher: &Watcher) -> io::Result<()> {
        let walks = self.walks.into_iter().map(|walk| watcher.add_walk(walk));
        let library = self.library.iter().map(|path| watcher.add_tree(path));
        let outcome = walks.chain(library).fold(Ok(()), Result::and);
        self.folders.iter().for_each(|folder| watcher.add_folder(folder));
        self.reads.into_iter().for_each(|reads| watcher.add_reads(reads));
        outcome
    }
}

impl Project {
    fn is_affected_by(&self, path: &Utf8Path) -> bool {
        let ruled = slc_ide::folder_ruled_by(path).or_else(|| slc_ide::folder_marked_by(path));
        let config = self.config();
        let is_file = config.is_source(path) || config.is_fallback(path) || ruled.is_some();
        let reach = ruled.unwrap_or(path);
        let is_visible = |inside: &Utf8Path| !inside.iter().any(|name| name.starts_with('.'));
        // What is gone may have been a folder.
        self.workspace.has_read(path)
            || self.trees().chain(&self.searched).any(|place| match path.strip_prefix(place) {
                Ok(inside) => is_file || is_visible(inside) && !path.is_file(),
                Err(_) => place.starts_with(reach),
            })
    }

    pub(super) fn reload_outdated(&mut self) {
        if !self.outdated.is_empty() && !self.workspace.is_scanning() {
            if self.outdated.iter().any(|path| self.workspace.is_in_library(path)) {
                (self.is_library_watched, self.is_prepared) = (false, false);
            }
            self.workspace
                .apply(std::mem::take(&mut self.outdated).into_iter().map(Change::Reload));
        }
    }
}

impl Projects {
    /// Takes changes on disk, and says whether any can matter.
    pub(crate) fn reload(&mut self, editor: &Editor, paths: &BTreeSet<Utf8PathBuf>) -> bool {
        let settings = paths.iter().filter(|path| path.ends_with(Config::FILE_NAME));
        let governs = |above: &Utf8Path| {
            let folders = self.workspaces().flat_map(Workspace::folders);
            let settings = self.all.iter().flat_map(|project| &project.config().path);
            folders.chain(settings).chain(self.buffers.keys()).any(|path| path.starts_with(above))
        };
        self.shared_sources.forget_disk();
        let mut readings = Vec::from_iter(self.all.iter().map(Project::config));
        readings.dedup_by(|next, first| next.shares_reading(first));
        if settings.filter_map(|path| path.parent()).any(governs)
            || readings.iter().any(|config| config.is_outdated_by(paths))
        {
            self.restart(editor);
            return true;
        }
        let mut matters = false;
        for project in &mut self.all {
            let affecting = paths.iter().filter(|path| project.is_affected_by(path));
            project.outdated.extend(affecting.cloned().collect::<Vec<_>>());
            matters |= !project.outdated.is_empty();
            project.reload_outdated();
        }
        self.follow_nested_projects();
        self.has_unwatched_places |= matters;
        matters
    }

    pub(super) fn has_unwatched_library(&self) -> bool {
        self.all.iter().any(|project| !project.is_library_watched)
    }

    pub(super) fn has_reads(&self) -> bool {
        self.workspaces().any(Workspace::has_reads)
    }

    /// All the places to watch, if some of them may be new.
    pub(crate) fn take_places_to_watch(&mut self) -> Option<Places> {
        // A check reads more as it goes, and its diagnostics come first.
        let has_reads = self.is_current() && self.has_reads();
        let has_new_places = std::mem::take(&mut self.has_unwatched_places);
        if !has_new_places && !has_reads && !self.has_unwatched_library() {
            return None;
        }
        let mut places = Places::default();
        for (index, project) in self.all.iter_mut().enumerate() {
            // Taken first, so that each folder that gets watched is among those searched.
            places.reads.push(project.workspace.take_reads());
            // Closing a file reads it, which is no reason to visit every other.
            if !has_new_places && places.reads[index].folders.is_empty() {
                continue;
            }
            let open = self.buffers.iter().filter(|entry| entry.1.owner == index);
            let mut folders: Vec<_> =
                open.filter_map(|entry| entry.0.parent()).map(Utf8Path::to_owned).collect();
            let mut searched = project.workspace.searched_folders();
            let is_outside =
                |folder: &Utf8PathBuf| folder.is_absolute() && !project.has_in_tree(folder);
            folders.retain(is_outside);
            searched.retain(is_outside);
            searched.extend(folders.iter().cloned());
            let tops = std::mem::take(&mut project.unwatched);
            if !std::mem::replace(&mut project.is_library_watched, true) {
                places.library.extend_from_slice(project.workspace.library_paths());
                places.library.extend(project.config().model_paths());
            }
            let options = project.workspace.options();
            places.walks.extend(tops.iter().chain(&options.config.path).map(|it| options.walk(it)));
            // Of these, only what is read needs watching.
            places.folders.extend(options.config.folders().cloned());
            places.folders.append(&mut folders);
            project.searched = searched;
        }
        // The modules of a project have most of these in common.
        places.library.sort_unstable();
        places.library.dedup();
        Some(places)
    }
}
