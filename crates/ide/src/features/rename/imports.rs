//! A static import names every member with its name, and a rename may take only some of them.

use rustc_hash::FxHashSet;
use slc_defs::hir::{Import, TokenIndex};
use slc_defs::{File, file_scope};

use crate::TextEdit;
use crate::database::Database;
use crate::features::entity::Entity;
use crate::features::occurrence::Reader;

/// Takes out of `places` the imports that other members still need, and gives the edits that
/// import the new name beside them.
pub(super) fn split_shared_imports(
    db: &Database,
    places: &mut Vec<(File, TokenIndex)>,
    renamed: &FxHashSet<Entity>,
    new_name: &str,
) -> Vec<TextEdit> {
    let (mut kept, mut edits) = (FxHashSet::default(), Vec::new());
    for in_file in places.chunk_by(|left, right| left.0 == right.0) {
        let file = in_file[0].0;
        let is_shared = |import: &&Import| {
            let Some(last) = import.path.last() else { return false };
            let reader = Reader::new(db, file);
            import.is_static
                && in_file.binary_search_by_key(&last.token, |place| place.1).is_ok()
                && reader.at(last.token).iter().any(|found| !renamed.contains(&found.entity))
        };
        let shared: Vec<_> = file_scope(db, file).header.imports.iter().filter(is_shared).collect();
        let has_uses = in_file.len() > shared.len();
        for (last, class) in shared.iter().filter_map(|import| import.path.split_last()) {
            kept.insert((file, last.token));
            let class: Vec<_> = class.iter().map(|part| part.name.as_str()).collect();
            let dotted = format!("static {}.{new_name}", class.join("."));
            edits.extend(has_uses.then(|| db.import_edit(file, &dotted)));
        }
    }
    places.retain(|place| !kept.contains(place));
    edits
}
