//! Open documents. One project checks each, and the others that may load it see its text.

use std::sync::Arc;

use camino::Utf8Path;
use slc_ide::{Change, Source};

use super::Projects;

pub(super) struct Buffer {
    pub(super) owner: usize,
    text: Arc<str>,
}

impl Buffer {
    /// The change that gives it to a project.
    fn change(&self, path: &Utf8Path, project: usize) -> Change {
        let change = if project == self.owner { Change::Open } else { Change::Mirror };
        change(path.to_owned(), self.text.clone())
    }
}

impl Projects {
    /// Opens or edits a buffer.
    pub(crate) fn set_text(&mut self, source: &Source) {
        let path = source.path();
        let known = self.buffers.get(path).map(|buffer| buffer.owner);
        let owner = known.unwrap_or_else(|| self.adopt(path));
        let buffer = Buffer { owner, text: source.shared_text() };
        for (index, project) in self.all.iter_mut().enumerate() {
            let is_in_tree = project.has_in_tree(path);
            if is_in_tree || index == owner {
                project.workspace.apply([buffer.change(path, index)]);
                self.has_unwatched_places |= known.is_none() && !is_in_tree && path.is_absolute();
            }
        }
        self.all[owner].may_complete = true;
        self.buffers.insert(path.to_owned(), buffer);
    }

    /// The project for a document that is being opened, which may be a new one.
    fn adopt(&mut self, path: &Utf8Path) -> usize {
        let folder = path.parent().unwrap_or(path);
        let Some(checking) = self.checking(path) else {
            return self.owner(path).unwrap_or_else(|| self.governing(folder));
        };
        let governing = self.governing(folder);
        if governing != checking {
            self.find_nested_projects_around(path);
        }
        governing
    }

    /// Gives a project the buffers in its trees.
    pub(super) fn share_buffers_with(&mut self, index: usize) {
        let project = &mut self.all[index];
        let in_trees = self.buffers.iter().filter(|(path, _)| project.has_in_tree(path));
        let changes = Vec::from_iter(in_trees.map(|(path, buffer)| buffer.change(path, index)));
        project.workspace.apply(changes);
    }

    /// Finds the project of each buffer under `folder` again.
    pub(super) fn reopen_under(&mut self, folder: &Utf8Path) {
        let under = self.buffers.iter().filter(|(path, _)| path.starts_with(folder));
        for source in Vec::from_iter(under.map(|(path, it)| Source::new(path, it.text.clone()))) {
            self.close(source.path());
            self.set_text(&source);
            self.changed.insert(source.path().to_owned());
        }
    }

    pub(crate) fn close(&mut self, path: &Utf8Path) {
        let owner = self.buffers.remove(path).map(|buffer| buffer.owner);
        for (index, project) in self.all.iter_mut().enumerate() {
            if owner == Some(index) || project.has_in_tree(path) {
                project.workspace.apply([Change::Close(path.to_owned())]);
            }
        }
    }
}
