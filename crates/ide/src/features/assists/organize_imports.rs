//! Removes the imports that are unused, and adds those that are missing and leave no doubt.

use slc_defs::{Code, File, Name, Owner, Remedy, Site, file_scope};
use slc_refs::{Depth, Program, Resolver, TypeLookup};
use slc_syntax::TokenKind;

use super::{Assists, Selection};
use crate::database::Database;

pub(super) fn offer(selection: &Selection<'_>, assists: &mut Assists) {
    let mut editor = selection.editor();
    let (names, classes): (Vec<_>, Vec<_>) =
        missing(selection.db, selection.file).into_iter().unzip();
    editor.remove_unused_imports(&names);
    classes.iter().for_each(|class| editor.import(class));
    let edits = editor.finish();
    if !edits.is_empty() {
        assists.add("Organise imports", || Ok(edits));
    }
}

/// Each unknown simple name that only one class can be meant by, with that class's dotted name.
fn missing(db: &Database, file: File) -> Vec<(Name, String)> {
    let (program, scope, tokens) = (Program::new(db), file_scope(db, file), db.tokens(file));
    let found = slc_refs::check_file(program, file, Depth::Bodies).diagnostics;
    // A package that is missing, or has yet to be found, may have a class of any name.
    let mut on_demand = scope.header.imports.iter().filter(|it| it.is_on_demand);
    let lacks_package = on_demand.any(|import| {
        found.iter().any(|it| matches!(it.site, Site::Tokens(Owner::File(_), span) if it.code == Code::UndefinedName && import.span.contains(span.first)))
    });
    if lacks_package || db.index().is_scanning {
        return Vec::new();
    }
    let mut uses = Vec::<(Name, bool)>::new();
    for diagnostic in &found {
        if let [Remedy::ProvideClass { package: None, name, .. }, ..] = diagnostic.remedies[..]
            && !matches!(diagnostic.site, Site::Tokens(Owner::File(_), _))
        {
            let has_arguments = diagnostic
                .site
                .tokens(db)
                .is_some_and(|it| tokens.kind(it.last + 1) == TokenKind::Lt);
            match uses.iter_mut().find(|it| it.0 == name) {
                Some(earlier) => earlier.1 |= has_arguments,
                None => uses.push((name, has_arguments)),
            }
        }
    }
    let only_class = |(name, has_arguments): (Name, bool)| {
        let is_generic = |dotted: &String| {
            let package = Name::new(dotted.rsplit_once('.').map_or("", |it| it.0));
            matches!(Resolver::of_file(program, file).package_member(package, name),
                TypeLookup::Found(class) if !program.info(class).header.type_parameters.is_empty())
        };
        let mut classes = db.importable_classes(scope.root, name);
        classes.retain(|it| !has_arguments || is_generic(it));
        let is_elsewhere =
            db.index().first_declaring_elsewhere(db, scope.root, scope.package, name).is_some();
        <[_; 1]>::try_from(classes).ok().filter(|_| !is_elsewhere).map(|[class]| (name, class))
    };
    uses.into_iter().filter_map(only_class).collect()
}
