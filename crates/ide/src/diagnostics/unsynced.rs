//! A project whose build was not synced lacks its jars, which is no fault of its code.

use slc_defs::{Code, Diagnostic, File, Name, Owner, PackageContents, Remedy, Site, file_scope};
use slc_project::ModelState;
use slc_refs::Program;

use crate::database::Database;

/// Drops a file's errors about names that a sync may provide, and says whether it had any.
pub(super) fn excuse(db: &Database, file: File, found: &mut Vec<Diagnostic>) -> bool {
    if db.config().build().is_none_or(|(_, state)| state == ModelState::Current) {
        return false;
    }
    let (program, scope) = (Program::new(db), file_scope(db, file));
    let is_missing = |it| program.package_contents(scope.root, it) != PackageContents::Classes;
    let is_in_header = |it: &Diagnostic| matches!(it.site, Site::Tokens(Owner::File(_), _));
    let count = found.len();
    found.retain(|it| match (it.code, it.remedies.first()) {
        (Code::UndefinedName, Some(Remedy::ProvideClass { package, .. })) => {
            let package =
                package.filter(|it| *it != Name::EMPTY && !it.as_str().starts_with("java."));
            !package.is_some_and(|package| is_in_header(it) || is_missing(package))
        }
        // An import of a whole package, or a module that is required.
        (Code::UndefinedName, None | Some(Remedy::Rewrite(..))) => !is_in_header(it),
        _ => true,
    });
    found.len() < count
}
