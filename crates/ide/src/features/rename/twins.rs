//! A file that links give two paths is two files to the workspace, and an edit changes both.

use rustc_hash::{FxHashMap, FxHashSet};
use slc_defs::{File, file_scope};

use crate::database::Database;
use crate::features::RenameError;

/// Fails if one of `edited` is also another of the `searched` files, in a root that is checked.
pub(super) fn check(
    db: &Database,
    edited: &FxHashSet<File>,
    searched: &[File],
) -> Result<(), RenameError> {
    let root_of = |file: &File| file_scope(db, *file).root;
    let checked: Vec<_> = searched.iter().filter(|file| db.index().is_checked(**file)).collect();
    let roots: FxHashSet<_> = checked.into_iter().map(root_of).collect();
    let mut files = searched.to_vec();
    files.retain(|file| edited.contains(file) || roots.contains(&root_of(file)));
    let real_paths = db.map_parallel(&files, |db, file| db.loader().real_path(file.path(db)));
    let mut seen = FxHashMap::default();
    for (file, real_path) in files.into_iter().zip(real_paths) {
        if let Some(twin) = seen.insert(real_path, file)
            && (edited.contains(&file) || edited.contains(&twin))
        {
            return Err(RenameError::Linked(twin.path(db).clone(), file.path(db).clone()));
        }
    }
    Ok(())
}
