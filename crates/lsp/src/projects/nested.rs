//! A module, or a folder with settings or a build of its own, is a project, whatever is open.

use std::collections::BTreeSet;

use camino::{Utf8Path, Utf8PathBuf};
use slc_ide::{Change, Workspace};

use super::Projects;

impl Projects {
    /// Makes the projects agree with what their walks have met.
    pub(super) fn follow_nested_projects(&mut self) {
        let met = self.workspaces().flat_map(Workspace::nested_projects);
        let met: BTreeSet<_> = met.cloned().collect();
        for folder in &met {
            self.add_nested(folder);
        }
        if self.is_scanning() {
            return;
        }
        for (folder, index) in Vec::from_iter(self.nested.extract_if(.., |it, _| !met.contains(it)))
        {
            self.note_new_owner(&folder);
            self.all[index].workspace.apply([Change::RemoveFolder(folder)]);
        }
    }

    /// Adds the projects around a document at once, so that it is never checked without them.
    pub(super) fn find_nested_projects_around(&mut self, path: &Utf8Path) {
        while let Some(outer) = self.checking(path)
            && let Some(folder) = self.all[outer].workspace.nested_project_around(path)
            && self.add_nested(&folder)
        {}
    }

    /// Says whether the folder is new.
    fn add_nested(&mut self, folder: &Utf8PathBuf) -> bool {
        if self.nested.contains_key(folder)
            || self.workspaces().any(|it| it.folders().contains(folder))
        {
            return false;
        }
        let index = self.add_folder(folder);
        self.nested.insert(folder.clone(), index);
        self.reopen_under(folder);
        self.note_new_owner(folder);
        true
    }

    fn note_new_owner(&mut self, folder: &Utf8Path) {
        let files = self.files_with_diagnostics().filter(|file| file.starts_with(folder));
        self.changed.extend(files.collect::<Vec<_>>());
    }
}
