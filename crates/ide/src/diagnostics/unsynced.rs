//! A project whose build was not synced, or never ran, lacks classes, which is no fault of its code.

use slc_defs::{Code, Diagnostic, File, Name, Owner, PackageContents, Remedy, Site, file_scope};
use slc_project::{ModelState, Module};
use slc_refs::Program;

use crate::database::Database;

/// Drops a file's errors about names that a sync or a run of the build may provide, and says
/// whether it had any.
pub(super) fn excuse(db: &Database, file: File, found: &mut Vec<Diagnostic>) -> bool {
    let state = db.config().build().map_or(ModelState::Current, |(_, state)| state);
    if state == ModelState::Current {
        return false;
    }
    let (program, scope) = (Program::new(db), file_scope(db, file));
    let is_missing = |it| program.package_contents(scope.root, it) != PackageContents::Classes;
    let is_in_header = |it: &Diagnostic| matches!(it.site, Site::Tokens(Owner::File(_), _));
    let may_be_provided = |it: &Diagnostic| match (it.code, it.remedies.first()) {
        (Code::UndefinedName, Some(Remedy::ProvideClass { package, .. })) => {
            package.is_none_or(|package| !package.as_str().starts_with("java."))
        }
        // An import of a whole package, or a module that is required.
        (Code::UndefinedName, None | Some(Remedy::Rewrite(..))) => is_in_header(it),
        _ => false,
    };
    let lacks_package = |it: &Diagnostic| match it.remedies.first() {
        Some(Remedy::ProvideClass { package, .. }) => package.is_some_and(|package| {
            package != Name::EMPTY && (is_in_header(it) || is_missing(package))
        }),
        _ => true,
    };
    // A generated class may be in the file's own package. And a file that lacks a jar may name
    // the member classes that it inherits from there.
    let is_ungenerated = matches!(state, ModelState::Ungenerated { .. });
    let is_excused =
        found.iter().any(|it| may_be_provided(it) && (is_ungenerated || lacks_package(it)));
    found.retain(|it| !(is_excused && may_be_provided(it)));
    is_excused
}

/// Drops the errors of a `module-info` about modules that it requires, if a dependency has no
/// descriptor among its sources. The build then names that module in its jar.
pub(super) fn trust_requires(db: &Database, file: File, found: &mut Vec<Diagnostic>) {
    let is_nameless = |module: &Module| {
        let listings = Vec::from_iter(module.sources.iter().map(|folder| db.listing(folder)));
        listings.iter().any(|it| !it.is_empty())
            && !listings.iter().any(|it| it.contains_key("module-info.java"))
    };
    if db.config().build().is_some()
        && file_scope(db, file).header.module.is_some()
        && db.config().visible_modules().skip(1).any(is_nameless)
    {
        let is_of_class =
            |it: &Diagnostic| matches!(it.remedies[..], [Remedy::ProvideClass { .. }, ..]);
        found.retain(|it| it.code != Code::UndefinedName || is_of_class(it));
    }
}

/// The help for a missing class, given what the names nearby suggest.
pub(super) fn advise_build(db: &Database, help: Option<String>) -> Option<String> {
    const ADVICE: &str = "if the build generates it, run the build once";
    match help {
        // A processor's `QUser` or `User_` is close to the name of the class that it is made from.
        Some(help) if db.config().has_processors() => Some(format!("{help} ({ADVICE})")),
        None if db.config().build().is_some() => Some(ADVICE.to_owned()),
        help => help,
    }
}
