//! How many files and lines are checked, kept current without visiting every file.

use rustc_hash::{FxHashMap, FxHashSet};
use slc_defs::File;

use super::Database;

#[derive(Default)]
pub(super) struct Tally {
    lines_by_file: FxHashMap<File, usize>,
    lines: usize,
    /// The files whose text or role may have changed since they were counted.
    outdated: FxHashSet<File>,
}

impl Tally {
    pub(super) fn outdate(&mut self, file: File) {
        self.outdated.insert(file);
    }
}

impl Database {
    /// The number of checked files, and of their lines.
    pub(crate) fn count_files_and_lines(&self) -> (usize, usize) {
        let mut tally = self.shared.files.tally.lock();
        let Tally { lines_by_file, lines, outdated } = tally.get_or_insert_with(|| Tally {
            outdated: self.index().files().collect(),
            ..Tally::default()
        });
        for file in std::mem::take(outdated) {
            *lines -= lines_by_file.remove(&file).unwrap_or(0);
            let is_checked = self.index().is_checked(file);
            if is_checked && !self.problem(file).is_some_and(|problem| problem.is_folder) {
                let count = self.lowered(file).map_or(0, |lowered| lowered.lines as usize);
                lines_by_file.insert(file, count);
                *lines += count;
            }
        }
        (lines_by_file.len(), *lines)
    }

    /// Has the next count start afresh, after files were checked without being written.
    pub(crate) fn forget_tally(&mut self) {
        self.shared.files.tally.lock().take();
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use crate::contents::Contents;
    use crate::database::{Database, Declaration};
    use crate::{MemoryLoader, Options};

    #[test]
    fn an_edit_has_only_its_own_file_counted_again() {
        let mut db = Database::new(Options::default(), Arc::new(MemoryLoader::default()));
        let write = |db: &mut Database, number: u32, text: &str| {
            let path = camino::Utf8PathBuf::from(format!("/app/F{number}.sl"));
            let file = db.write(&path, Some(Contents::new(text.into())));
            let package = slc_defs::Name::EMPTY;
            let root = db.root_of_path(&path, package);
            let (classes, public) = Default::default();
            db.index_mut().set(
                file,
                Some(Declaration {
                    root,
                    package,
                    classes,
                    public,
                    is_module_info: false,
                    is_checked: true,
                }),
            );
        };
        (0..50).for_each(|number| write(&mut db, number, "//"));
        assert_eq!(db.count_files_and_lines(), (50, 50));
        write(&mut db, 7, "//\n//");
        assert_eq!(db.shared.files.tally.lock().as_ref().unwrap().outdated.len(), 1);
        assert_eq!(db.count_files_and_lines(), (50, 51));
    }
}
