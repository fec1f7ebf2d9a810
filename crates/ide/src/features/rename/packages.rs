//! Renames one name of a package. The packages below it follow, as their folders do.

mod roots;

use camino::{Utf8Path, Utf8PathBuf};
use rustc_hash::FxHashSet;
use slc_defs::hir::{Span, TokenIndex};
use slc_defs::{Db, File, Name, PackageContents, Site, file_scope};
use slc_refs::{FieldLookup, Program, VariableLookup};
use slc_syntax::identifier_name;

use super::{Editable, Part, comment_edits, twins, unchecked, undecoded};
use crate::database::Database;
use crate::edit::Place;
use crate::features::cursor::Cursor;
use crate::features::describe::View;
use crate::features::entity::Entity;
use crate::features::navigation::in_text_order;
use crate::features::references::Search;
use crate::features::{FileMove, Rename, RenameError};
use crate::{EntryKind, TextEdit};

/// Fails unless the package, and each below it, is in source and not in the library.
pub(super) fn check_own(cursor: &Cursor<'_>, package: Name) -> Result<(), RenameError> {
    let (db, library) = (cursor.db, cursor.db.library());
    if db.is_library(cursor.file)
        || library.has_package(package)
        || library.has_subpackages(package)
    {
        return Err(RenameError::Library(package.to_string()));
    }
    let scope = file_scope(db, cursor.file);
    let is_declared_here =
        scope.header.package.iter().any(|it| it.token == cursor.occurrence.token);
    match Program::new(db).package_contents(scope.root, package) {
        PackageContents::Nothing if !is_declared_here => Err(RenameError::NoSymbol),
        _ => Ok(()),
    }
}

pub(super) fn rename(
    view: View<'_>,
    package: Name,
    new_text: &str,
    editable: &Editable,
) -> Result<Part, RenameError> {
    let (db, entity) = (view.db, Entity::Package(package));
    if db.index().is_scanning {
        return Err(RenameError::Scanning);
    }
    let (old, new) = (view.name(entity), Name::new(&identifier_name(new_text)));
    let mut search = Search::new(view, entity);
    let in_reach = unchecked::files_in_reach(db, &search.files(db));
    let declares_it =
        |file: &&File| file_scope(db, **file).header.package.iter().any(|it| it.name == old);
    search.homes.extend(in_reach.iter().filter(declares_it));
    search.homes.extend(unchecked::mentioning(db, &in_reach, old));
    let mut places =
        search.map(db, |_, file, found| (found.entity == entity).then_some((file, found.token)));
    places.dedup();
    let position_in_package =
        |file, token| file_scope(db, file).header.package.iter().position(|it| it.token == token);
    let declaring =
        places.iter().filter(|(file, token)| position_in_package(*file, *token).is_some());
    let declaring = Vec::from_iter(declaring.map(|place| place.0));
    let root_of = |db: &Database, file| file_scope(db, file).root;
    let all = places.iter().map(|place| root_of(db, place.0)).collect();
    let separate = roots::separate(db, root_of(db, view.file), all, &declaring);
    places.retain(|place| !separate.contains(&root_of(db, place.0)));
    let (mut declarations, mut folders) = (Vec::new(), Vec::new());
    for &(file, token) in &places {
        match (editable.has(db, file), position_in_package(file, token)) {
            (false, Some(_)) => return Err(RenameError::OutsideWorkspace(file.path(db).clone())),
            (false, None) => return Err(RenameError::UsedOutsideWorkspace(file.path(db).clone())),
            (true, Some(position)) => {
                check_unused(db, file, position, new)?;
                declarations.push(db.span_location(file, Span::token(token)));
                folders.extend(folder_of(db, file, position));
            }
            (true, None) if package == old => check_unobscured(db, file, token, new)?,
            (true, None) => {}
        }
    }
    let edited: FxHashSet<_> = places.iter().map(|place| place.0).collect();
    undecoded::check(db, &search, old, edited.iter().copied())?;
    twins::check(db, &edited, &search.files(db))?;
    let mut edits = comment_edits(db, &search, new_text, editable, |view, other| {
        other == entity && !separate.contains(&root_of(view.db, view.file))
    })?;
    edits.extend(places.iter().map(|&(file, token)| TextEdit {
        location: db.span_location(file, Span::token(token)),
        text: new_text.to_owned(),
    }));
    edits.sort_by(|left, right| in_text_order(&left.location, &right.location));
    folders.sort();
    folders.dedup();
    let mut moved_folders = Vec::new();
    for folder in folders {
        add_moves(db, folder, folder.with_file_name(new.as_str()), &mut moved_folders)?;
    }
    Ok(Part { rename: Rename { edits, moved_folders, moved_file: None }, declarations })
}

/// Checks that no class and no other package has the name that the package of `file` gets, when the
/// name at `position` in it becomes `new`. To merge two packages could change what any name means.
fn check_unused(db: &Database, file: File, position: usize, new: Name) -> Result<(), RenameError> {
    let (program, scope) = (Program::new(db), file_scope(db, file));
    let mut package = Name::EMPTY;
    for (at, written) in scope.header.package.iter().enumerate() {
        let name = if at == position { new } else { written.name };
        let may_clash = at >= position && package != Name::EMPTY;
        let class = may_clash.then(|| program.find_class(scope.root, package, name)).flatten();
        package = package.join(name);
        if let Some(location) = class.and_then(|class| db.location(Site::Class(class))) {
            let reason = format!("a class is already named `{package}`");
            return Err(RenameError::Conflict { location, reason });
        }
    }
    if program.package_contents(scope.root, package) == PackageContents::Classes {
        let location = db.span_location(file, scope.header.package[position].span());
        return Err(RenameError::Conflict {
            location,
            reason: format!("package `{package}` already exists"),
        });
    }
    Ok(())
}

/// Checks that no variable or class would obscure the first name of a package at a use (JLS 6.4.2).
fn check_unobscured(
    db: &Database,
    file: File,
    token: TokenIndex,
    new: Name,
) -> Result<(), RenameError> {
    if file_scope(db, file).header.imports.iter().any(|import| import.span.contains(token)) {
        return Ok(());
    }
    let location = db.span_location(file, Span::token(token));
    let place = Place::at(db, file, location.range.start());
    let is_variable = place.code().is_some_and(|code| {
        let field = place.resolver().lookup_variable(new, None);
        matches!(
            field,
            VariableLookup::Field(FieldLookup::Found(_) | FieldLookup::Ambiguous(..), _)
        ) || code.locals().iter().any(|local| code.typed.body[*local].name.name == new)
    });
    if is_variable || place.scope().lookup(new).ends_search() {
        let reason = format!("`{}` would refer to something else", location.text());
        return Err(RenameError::Conflict { location, reason });
    }
    Ok(())
}

/// The folder for the name at `position` in the package of `file`, if that is in its package's.
fn folder_of(db: &Database, file: File, position: usize) -> Option<&Utf8Path> {
    let (path, names) = (file.path(db), &file_scope(db, file).header.package);
    slc_project::root_folder(path.parent()?, names.iter().map(|it| it.name.as_str()))?;
    path.ancestors().nth(names.len() - position)
}

/// Moves a file or folder. Into a folder that exists, each of its entries moves.
fn add_moves(
    db: &Database,
    from: &Utf8Path,
    to: Utf8PathBuf,
    moves: &mut Vec<FileMove>,
) -> Result<(), RenameError> {
    let loader = db.loader();
    // A file system that ignores case has `to` already if only that differs, but does not list it.
    let siblings = to.parent().map(|folder| loader.list(folder)).unwrap_or_default();
    match siblings.iter().find(|it| Some(&*it.name) == to.file_name()).map(|it| it.kind) {
        None => moves.push(FileMove { from: from.to_owned(), to }),
        Some(EntryKind::Folder) if loader.kind(from) == Some(EntryKind::Folder) => {
            for entry in loader.list(from) {
                add_moves(db, &from.join(&entry.name), to.join(&entry.name), moves)?;
            }
        }
        Some(_) => return Err(RenameError::FileExists(to)),
    }
    Ok(())
}
