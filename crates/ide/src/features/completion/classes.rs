//! Completes packages and the top-level classes of other files, with an import where needed.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;
use slc_defs::hir::Ident;
use slc_defs::{Name, file_scope};
use slc_refs::{TypeLookup, dotted_name};

use super::catalog::library_catalog;
use super::{Completion, Completions, MAX_ITEMS, class_item, lowercase, match_of, package_item};
use crate::SymbolKind;
use crate::features::typing_position::TypingPosition;

/// How many classes one source of simple names may offer. Each has to be resolved.
const MAX_CLASSES: usize = 24;

/// Takes the first `limit` names, and notes whether there were more.
fn first(
    limit: usize,
    mut names: impl Iterator<Item = &'static str>,
    found: &mut Completions,
) -> Vec<Name> {
    let taken = names.by_ref().take(limit).map(Name::new).collect();
    found.is_incomplete |= names.next().is_some();
    taken
}

/// Adds the packages that may follow `package.`, and if asked its classes.
pub(super) fn of_package(
    position: &TypingPosition<'_>,
    package: Name,
    lists_classes: bool,
    typed: &str,
    found: &mut Completions,
) {
    let (db, resolver) = (position.db, position.resolver());
    let (project, prefix) = (db.index().catalog(), lowercase(typed).collect::<String>());
    let catalogs = [&*project, library_catalog(db)];
    let below: BTreeSet<_> = catalogs.iter().flat_map(|catalog| catalog.below(package)).collect();
    let below = below.into_iter().filter(|segment| match_of(typed, segment).is_some());
    found.items.extend(below.take(MAX_ITEMS + 1).map(|segment| package_item(package, segment)));
    found.is_incomplete |= db.index().is_scanning;
    if !lists_classes {
        return;
    }
    let root = Some(resolver.file_scope().root);
    let names = catalogs.map(|catalog| catalog.in_package(root, package, &prefix));
    let mut seen = FxHashSet::default();
    for name in first(MAX_ITEMS, names.into_iter().flatten().filter(|it| seen.insert(*it)), found) {
        if let TypeLookup::Found(class) = resolver.package_member(package, name) {
            found.items.push(class_item(position.view(), class));
        }
    }
}

/// Adds the classes that a simple name means here, then those that an import would make it mean.
pub(super) fn by_simple_name(position: &TypingPosition<'_>, typed: &str, found: &mut Completions) {
    let (db, prefix) = (position.db, lowercase(typed).collect::<String>());
    let (scope, project) = (file_scope(db, position.file), db.index().catalog());
    let catalogs = [&*project, library_catalog(db)];
    found.is_incomplete |= db.index().is_scanning || typed.is_empty();
    let on_demand = scope.header.imports.iter().filter(|it| it.is_on_demand && !it.is_module);
    let on_demand = on_demand.map(|import| dotted_name(&import.path));
    let mut names = Vec::new();
    for package in [scope.package].into_iter().chain(on_demand).chain([Name::JAVA_LANG]) {
        for catalog in catalogs {
            let classes = catalog.in_package(Some(scope.root), package, &prefix);
            names.extend(first(MAX_CLASSES, classes, found));
        }
    }
    if !typed.is_empty() {
        for catalog in catalogs {
            names.extend(first(MAX_CLASSES, catalog.importable(&prefix), found));
        }
    }

    let listed = found.items.iter().filter(|item| item.kind.is_some_and(SymbolKind::is_class));
    let mut seen: FxHashSet<_> = listed.map(|item| Name::new(&item.name)).collect();
    let (resolver, token) = (position.resolver(), position.code().map_or(0, |code| code.token));
    let item = |class| class_item(position.view(), class);
    for name in names.into_iter().filter(|name| seen.insert(*name)) {
        match resolver.lookup_type(Ident { name, token }) {
            TypeLookup::Found(class) => found.items.push(item(class)),
            TypeLookup::Variable(_) | TypeLookup::NeedsInstance(_) => {}
            _ => {
                for dotted in db.importable_classes(scope.root, name) {
                    let package = dotted.rsplit_once('.').map_or(Name::EMPTY, |it| Name::new(it.0));
                    if let TypeLookup::Found(class) = resolver.package_member(package, name) {
                        let import = Some(db.import_edit(position.file, &dotted));
                        found.items.push(Completion { import, ..item(class) });
                    }
                }
            }
        }
    }
}
