//! Separate programs in one workspace may each have a package of one name. Only one of them is meant.

use rustc_hash::{FxHashMap, FxHashSet};
use slc_defs::{File, Root, file_scope};
use slc_refs::Program;

use crate::database::Database;

/// Whether code under `user` names a class of one of `files`.
fn uses(db: &Database, user: Root, files: &[File]) -> bool {
    files.iter().map(|file| file_scope(db, *file)).any(|scope| {
        scope.classes.iter().any(|(&name, &class)| {
            let naming: Vec<_> = db.with_mentions(|mentions| mentions.mentioning(name).collect());
            naming.into_iter().any(|file| file_scope(db, file).root == user)
                && Program::new(db).find_class(user, scope.package, name) == Some(class)
        })
    })
}

/// Which of `roots` mean another package than `home` does. `declaring` are the files that are in one.
pub(super) fn separate(
    db: &Database,
    home: Root,
    roots: FxHashSet<Root>,
    declaring: &[File],
) -> FxHashSet<Root> {
    let mut files = FxHashMap::<_, Vec<_>>::default();
    declaring
        .iter()
        .for_each(|&file| files.entry(file_scope(db, file).root).or_default().push(file));
    // A module's workspace has only what the module sees.
    if files.len() < 2 || db.config().module().is_some() {
        return FxHashSet::default();
    }
    let provides = |provider, user| files.get(&provider).is_some_and(|it| uses(db, user, it));
    let (mut separate, mut pending) = (roots, vec![home]);
    separate.remove(&home);
    while let Some(joined) = pending.pop() {
        pending.extend(
            separate.extract_if(|&other| provides(joined, other) || provides(other, joined)),
        );
    }
    separate
}
