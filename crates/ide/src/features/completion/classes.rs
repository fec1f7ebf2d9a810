//! Completes packages and the top-level classes of other files, with an import where needed.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;
use slc_defs::hir::Ident;
use slc_defs::{ClassId, Name, file_scope};
use slc_refs::TypeLookup;
use slc_syntax::TokenKind;

use super::catalog::LIBRARY;
use super::place::Place;
use super::visible::Named;
use super::{Completion, Completions, MAX_ITEMS, describe, lowercase, match_of, package_item};
use crate::SymbolKind;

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

/// Adds what may follow `package.`.
pub(super) fn of_package(place: &Place<'_>, package: Name, typed: &str, found: &mut Completions) {
    let (program, prefix) = (place.program(), lowercase(typed).collect::<String>());
    let (root, project) = (file_scope(place.db, place.file).root, place.db.index().catalog());
    let below: BTreeSet<_> = project.below(package).chain(LIBRARY.below(package)).collect();
    let below = below.into_iter().filter(|segment| match_of(typed, segment).is_some());
    found.items.extend(below.take(MAX_ITEMS + 1).map(|segment| package_item(package, segment)));
    found.is_incomplete |= place.db.index().is_scanning;
    if package == Name::EMPTY || place.header_keyword() == Some(TokenKind::Package) {
        return;
    }
    let names = [&*project, &*LIBRARY].map(|catalog| catalog.in_package(root, package, &prefix));
    for name in first(MAX_ITEMS, names.into_iter().flatten(), found) {
        let class = program.find_class(root, package, name);
        let class = class.filter(|&class| program.can_access_class(place.accessor(), class));
        found.items.extend(class.map(|class| describe(place, &Named::Class(class))));
    }
}

/// Adds the classes that a simple name means here, then those that an import would make it mean.
pub(super) fn by_simple_name(place: &Place<'_>, typed: &str, found: &mut Completions) {
    let (db, prefix) = (place.db, lowercase(typed).collect::<String>());
    let (scope, project) = (file_scope(db, place.file), db.index().catalog());
    found.is_incomplete |= db.index().is_scanning || typed.is_empty();
    let on_demand = scope.header.imports.iter().filter(|import| import.is_on_demand);
    let on_demand =
        on_demand.map(|import| import.path.iter().fold(Name::EMPTY, |all, it| all.join(it.name)));
    let mut names = Vec::new();
    for package in [scope.package].into_iter().chain(on_demand).chain([Name::JAVA_LANG]) {
        for catalog in [&*project, &*LIBRARY] {
            let classes = catalog.in_package(scope.root, package, &prefix);
            names.extend(first(MAX_CLASSES, classes, found));
        }
    }
    if !typed.is_empty() {
        for catalog in [&*project, &*LIBRARY] {
            names.extend(first(MAX_CLASSES, catalog.importable(&prefix), found));
        }
    }

    let is_class =
        |item: &&Completion| matches!(item.kind, Some(SymbolKind::Class | SymbolKind::Interface));
    let listed = found.items.iter().filter(is_class).map(|item| Name::new(&item.name));
    let mut seen: FxHashSet<_> = listed.collect();
    let program = place.program();
    for name in names.into_iter().filter(|name| seen.insert(*name)) {
        let item = |class: ClassId| describe(place, &Named::Class(class));
        let ident = Ident { name, token: place.relative_token() };
        if let TypeLookup::Found(class) = program.lookup_type(place.type_scope(), ident) {
            found.items.push(item(class));
            continue;
        }
        for dotted in scope.root.map(|root| db.importable_classes(root, name)).unwrap_or_default() {
            let package = dotted.rsplit_once('.').map_or(Name::EMPTY, |parts| Name::new(parts.0));
            let import = Some(db.import_edit(place.file, &dotted));
            let class = program.find_class(scope.root, package, name);
            found.items.extend(class.map(|class| Completion { import, ..item(class) }));
        }
    }
}
