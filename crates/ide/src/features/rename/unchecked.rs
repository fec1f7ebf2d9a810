//! The files that are not checked, and that a rename could break all the same.

use camino::{Utf8Path, Utf8PathBuf};
use rustc_hash::{FxHashMap, FxHashSet};
use slc_defs::{File, Name, Root, file_items, file_scope};

use crate::EntryKind;
use crate::database::Database;
use crate::features::references::Search;

/// The unchecked files that have been loaded, or lie on the source path or under the root of one of
/// `users`, sorted by path. As in a lookup, ignore files and `exclude` hide none of them.
pub(super) fn files_in_reach(db: &Database, users: &[File]) -> Vec<File> {
    // A class with no package is not seen from the folders below its own.
    let mut roots = FxHashMap::<_, bool>::default();
    for scope in users.iter().map(|file| file_scope(db, *file)) {
        if scope.root != Root::LIBRARY {
            *roots.entry(scope.root).or_default() |= scope.package != Name::EMPTY;
        }
    }
    let mut tops = FxHashSet::default();
    for (root, has_packages) in roots {
        let place = db.root_place(root);
        let depth = match has_packages {
            _ if place.folders == db.config().roots || db.config().module().is_some() => {
                Depth::Visible
            }
            true => Depth::Packages,
            false => Depth::Top,
        };
        let own = place.folders.iter().map(|top| (top, depth));
        let loadable = db.config().source_path.iter().map(|top| (top, Depth::Packages));
        tops.extend(
            own.chain(loadable).map(|(top, depth)| (top.clone(), depth, place.extensions.clone())),
        );
    }
    let mut paths: Vec<_> = tops
        .iter()
        .flat_map(|(top, depth, extensions)| sources_under(db, top, *depth, extensions))
        .collect();
    paths.retain(|path| db.source_file(path).is_none());
    db.map_parallel(&paths, |db, path| {
        // A host watches the folders that were listed, which keeps this text current.
        db.listing(path.parent()?);
        db.load(path).map(|file| _ = file_items(db, file))
    });
    let mut files = db.source_files();
    files.retain(|file| !db.index().is_checked(*file));
    db.sorted_by_path(files)
}

/// Those of `files` in which `name` is written.
pub(super) fn mentioning(db: &Database, files: &[File], name: Name) -> Vec<File> {
    files.iter().copied().filter(|file| file_items(db, *file).lowered.writes(name)).collect()
}

/// Whether `file` is part of the program that declares what `search` seeks.
pub(super) fn is_related(db: &Database, search: &Search, file: File) -> bool {
    let root_of = |file| file_scope(db, file).root;
    search.homes.first().is_some_and(|home| root_of(*home) == root_of(file))
        || db.config().source_path.iter().any(|top| file.path(db).starts_with(top))
}

/// Which folders to enter.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Depth {
    Top,
    Packages,
    Visible,
}

fn sources_under(
    db: &Database,
    top: &Utf8Path,
    depth: Depth,
    extensions: &[String],
) -> Vec<Utf8PathBuf> {
    let enters = |name: &str| match depth {
        Depth::Top => false,
        Depth::Packages => slc_syntax::is_identifier(name),
        Depth::Visible => !name.starts_with('.'),
    };
    let (mut folders, mut found) = (vec![top.to_owned()], Vec::new());
    while let Some(folder) = folders.pop() {
        // An edit waits for this walk to stop.
        salsa::Database::unwind_if_revision_cancelled(db);
        for entry in db.loader().list(&folder) {
            let extension = Utf8Path::new(&entry.name).extension().unwrap_or_default();
            match entry.kind {
                EntryKind::Folder if enters(&entry.name) => folders.push(folder.join(entry.name)),
                EntryKind::File if extensions.iter().any(|known| known == extension) => {
                    found.push(folder.join(entry.name));
                }
                _ => {}
            }
        }
    }
    found
}
