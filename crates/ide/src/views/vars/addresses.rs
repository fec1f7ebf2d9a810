//! Searches a file's root for code that takes the address of its fields.

use std::sync::Arc;

use camino::Utf8PathBuf;
use rustc_hash::{FxHashMap, FxHashSet};
use slc_defs::hir::Modifiers;
use slc_defs::{Dialect, File, Origin, Root, file_scope};
use slc_refs::Family;
use slc_refs::storage::{TypedFile, VariableId, addresses_taken};

use super::declared::Declared;
use crate::Walk;
use crate::database::Database;

/// The variables whose address `file` takes, and those of `variables` whose address another file
/// under its root takes.
pub(super) fn taken<'a>(
    db: &Database,
    file: File,
    typed: &TypedFile,
    variables: impl Iterator<Item = &'a Declared<'a>>,
) -> FxHashSet<VariableId> {
    let mut taken: FxHashSet<_> = typed.bodies().iter().flat_map(addresses_taken).collect();
    // For the name of each field that is still in doubt, whether one of that name is sized.
    let mut sought = FxHashMap::<&str, bool>::default();
    for field in variables.filter(|it| is_open_to_others(it) && !taken.contains(&it.id)) {
        *sought.entry(field.name.as_str()).or_default() |= !field.sizes.is_empty();
    }
    let has_additions = file.origin(db) == Origin::Source(Dialect::Sl);
    if !has_additions || sought.is_empty() {
        return taken;
    }
    let root = file_scope(db, file).root;
    for path in paths_under(db, root) {
        let known = db.source_file(&path).map(|other| other.text(db).clone());
        let text = known.or_else(|| Some(db.read(&path)?.text));
        if text.is_some_and(|text| may_take_address(&text, &sought))
            && let Some(other) = db.load(&path)
            && other != file
            && file_scope(db, other).root == root
        {
            taken.extend(TypedFile::new(db, other).bodies().iter().flat_map(addresses_taken));
        }
    }
    taken
}

/// Whether another file could take the variable's address.
fn is_open_to_others(variable: &Declared<'_>) -> bool {
    matches!(variable.family, Family::InstanceField | Family::ClassField)
        && !variable.modifiers.contains(Modifiers::PRIVATE)
        && (!variable.modifiers.is_final() || !variable.sizes.is_empty())
}

/// The checked files, and the files in the folders of `root`.
fn paths_under(db: &Database, root: Root) -> FxHashSet<Utf8PathBuf> {
    let place = db.root_place(root);
    let mut config = db.config().clone();
    config.set_extensions(&place.extensions);
    let config = Arc::new(config);
    let on_disk = place.folders.iter().flat_map(|folder| {
        let walk = Walk { no_ignore: db.options().no_ignore, ..Walk::new(folder, config.clone()) };
        db.loader().walk(&walk).files
    });
    let checked = db.checked_files().into_iter().map(|file| file.path(db).clone());
    on_disk.chain(checked).collect()
}

/// Whether a text names a sought field that is sized, or names any and says `ref`.
fn may_take_address(text: &str, sought: &FxHashMap<&str, bool>) -> bool {
    let tokens = slc_syntax::lex(text);
    let words = || (0..tokens.kinds().len() as u32).map(|token| &text[tokens.range(token)]);
    let says_ref = words().any(|word| word == "ref");
    words().any(|word| sought.get(word).is_some_and(|&is_sized| is_sized || says_ref))
}
