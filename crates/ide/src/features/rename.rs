//! Rename: finds the names to change, then has `trial` try the change before it is offered.

mod generated;
mod imports;
mod overrides;
mod packages;
mod records;

mod trial;
mod twins;
mod unchecked;
mod undecoded;
mod unlinked;
mod unnamed;
mod workspaces;

use rustc_hash::FxHashSet;
use slc_defs::hir::{MemberKind, Span};
use slc_defs::{ClassId, Db, File, MemberId, Name, file_items, file_scope};
use slc_syntax::{identifier_name, is_identifier};
pub(super) use workspaces::{Editable, rename_among};

use super::cursor::Cursor;
use super::describe::View;
use super::entity::Entity;
use super::navigation::in_text_order;
use super::references::Search;
use super::{FileMove, Rename, RenameError, Usage};
use crate::database::Database;
use crate::file_links::accessed_component;
use crate::{Location, TextEdit};

/// One workspace's share of a rename.
#[derive(Default)]
struct Part {
    rename: Rename,
    /// The renamed declarations that other files can name.
    declarations: Vec<Location>,
}

/// What a rename at the cursor renames: for a constructor its class, and for a record component
/// its accessor.
fn subject(cursor: &Cursor<'_>, editable: &Editable) -> Result<Entity, RenameError> {
    let named = cursor.occurrence.entity;
    if !cursor.is_identifier() || matches!(named, Entity::Module(_) | Entity::InferredType(_)) {
        return Err(RenameError::NoSymbol);
    }
    if let Entity::Package(package) = named {
        return packages::check_own(cursor, package).map(|()| named);
    }
    let entity = cursor
        .class()
        .map_or_else(|| records::accessor_or_itself(cursor.view(), named), Entity::Class);
    check_editable(cursor.view(), entity, editable)?;
    if let Entity::Member(member) = entity
        && let Some(method) = cursor.view().method(member)
    {
        for above in cursor.view().program().overridden_methods(method) {
            if !above.modifiers.is_static() {
                check_editable(cursor.view(), Entity::Member(above.id), editable)?;
            }
        }
    }
    Ok(entity)
}

fn check_editable(view: View<'_>, entity: Entity, editable: &Editable) -> Result<(), RenameError> {
    let db = view.db;
    if let Some(generated) = generated::tied_to(view, entity) {
        return Err(RenameError::Generated(view.qualified_name(generated)));
    }
    let is_implicit = matches!(entity, Entity::Member(member)
        if !view.is_written(member) && accessed_component(view.program(), member).is_none());
    match entity.file(db).filter(|file| !db.is_library(*file)) {
        Some(_) if is_implicit => Err(RenameError::Implicit(view.qualified_name(entity))),
        Some(file) if editable.has(db, file) => Ok(()),
        Some(file) => Err(RenameError::OutsideWorkspace(file.path(db).clone())),
        None => Err(RenameError::Library(view.qualified_name(entity))),
    }
}

pub(super) fn prepare(cursor: &Cursor<'_>, editable: &Editable) -> Result<Location, RenameError> {
    subject(cursor, editable).map(|_| cursor.location())
}

fn rename(cursor: &Cursor<'_>, new_text: &str, editable: &Editable) -> Result<Part, RenameError> {
    let (db, view, entity) = (cursor.db, cursor.view(), subject(cursor, editable)?);
    if !is_identifier(new_text) {
        return Err(RenameError::InvalidName(new_text.to_owned()));
    }
    let (old, new) = (view.name(entity), Name::new(&identifier_name(new_text)));
    if old == new {
        return Ok(Part::default());
    }
    if let Entity::Package(package) = entity {
        return packages::rename(view, package, new_text, editable);
    }
    let mut search = Search::new(view, entity);
    let family = |unchecked: &[File]| match entity {
        Entity::Member(member) if member.key.kind == MemberKind::Method => {
            let methods = overrides::family(view, member, new, unchecked, editable)?;
            Ok(methods.into_iter().map(Entity::Member).collect())
        }
        _ => Ok(FxHashSet::from_iter([entity])),
    };
    // A method of a local class may be joined to one that other files call.
    if search.confines.is_some() && family(&[])?.len() > 1 {
        search.confines = None;
    }
    let unchecked = match search.confines {
        None if db.index().is_scanning => return Err(RenameError::Scanning),
        None => unchecked::files_in_reach(db, &search.files(db)),
        Some(_) => Vec::new(),
    };
    let mut renamed = family(&unchecked)?;
    let mut namesakes = Search { names: vec![new], ..search.clone() };
    namesakes.homes.extend(unchecked::mentioning(db, &unchecked, new));
    let outsiders = unchecked::mentioning(db, &unchecked, old);
    search.homes.extend(&outsiders);
    let is_renamed =
        |view: View<'_>, other| renamed.contains(&records::accessor_or_itself(view, other));
    let is_its_constructor = |other| {
        matches!(other, Entity::Member(MemberId { class, key })
            if key.kind == MemberKind::Constructor && entity == Entity::Class(class))
    };
    let mut places = search.map(db, |view, file, found| {
        (is_renamed(view, found.entity)
            || is_its_constructor(found.entity) && found.usage == Usage::Declaration)
            .then_some((file, found.token))
    });
    places.dedup();
    let in_comments = comment_edits(db, &search, new_text, editable, |view, other| {
        is_renamed(view, other) || is_its_constructor(other)
    })?;
    let unlinked = unlinked::Unlinked::new(view, entity, &search);
    // An unchecked file may rely on classes that only a check of its folder would find.
    let may_use = |file: &&File| {
        places.iter().any(|place| place.0 == **file)
            || unchecked::is_related(db, &search, **file) && unlinked.first_in(db, **file).is_some()
    };
    if let Some(file) = outsiders.iter().filter(|file| !editable.has(db, **file)).find(may_use) {
        return Err(RenameError::UsedOutsideWorkspace(file.path(db).clone()));
    }
    let unnamed = unnamed::UnnamedUses::find(view, entity, new_text, &unchecked, editable)?;
    let edited: FxHashSet<_> = places.iter().map(|place| place.0).chain(unnamed.edited).collect();
    undecoded::check(db, &search, old, edited.iter().copied())?;
    unlinked.check(db, editable)?;
    if search.confines.is_none() {
        let mut searched = db.sorted_by_path([search.files(db), unnamed.at_risk.clone()].concat());
        searched.dedup();
        twins::check(db, &edited, &searched)?;
    }
    let mut edits = imports::split_shared_imports(db, &mut places, &renamed, new_text);
    let edit = |&(file, token)| TextEdit {
        location: db.span_location(file, Span::token(token)),
        text: new_text.to_owned(),
    };
    let top_level = match entity {
        Entity::Class(class) if class.container(db).is_none() => Some(class),
        _ => None,
    };
    let moved_file = top_level.map(|class| move_file(db, class, old, new)).transpose()?.flatten();
    edits.extend(places.iter().map(edit).chain(unnamed.edits).chain(in_comments));
    edits.sort_by(|left, right| in_text_order(&left.location, &right.location));
    let rename = Rename { edits, moved_file, ..Rename::default() };
    let trial = trial::Trial {
        rename: &rename,
        class: top_level.map(|class| (class.file(db), old, new)),
        places: &places,
        at_risk: renamed
            .iter()
            .filter_map(|entity| entity.file(db))
            .chain(unnamed.at_risk)
            .collect(),
        namesakes,
    };
    trial.run(db)?;
    renamed.retain(|entity| match entity {
        Entity::Member(member) if member.class.as_local(db).is_some() => false,
        _ => search.confines.is_none(),
    });
    let mut declarations: Vec<_> = renamed.iter().filter_map(|it| view.location(*it)).collect();
    declarations.sort_by(in_text_order);
    Ok(Part { rename, declarations })
}

/// The edits to the names in documentation comments that `is_renamed`.
fn comment_edits(
    db: &Database,
    search: &Search,
    new_text: &str,
    editable: &Editable,
    is_renamed: impl Fn(View<'_>, Entity) -> bool + Sync,
) -> Result<Vec<TextEdit>, RenameError> {
    let found = search.map_comments(db, |view, name| {
        let is_edited = is_renamed(view, name.entity) && editable.has(view.db, view.file);
        is_edited.then_some((view.file, name.range))
    });
    let edit = |(file, range)| match db.has_decoded(file) {
        true => {
            Ok(TextEdit { location: db.source(file).location(range), text: new_text.to_owned() })
        }
        false => Err(RenameError::Undecoded(file.path(db).clone())),
    };
    found.into_iter().map(edit).collect()
}

/// Checks that a top-level class can have the name `new`, and moves a file that is named after it.
fn move_file(
    db: &Database,
    class: ClassId,
    old: Name,
    new: Name,
) -> Result<Option<FileMove>, RenameError> {
    let file = class.file(db);
    let scope = file_scope(db, file);
    for &other in db.class_cell(scope.root, scope.package, new).candidates(db) {
        let taken = file_scope(db, other).classes.get(&new);
        let taken = taken.filter(|_| file_items(db, other).package == scope.package);
        if let Some(location) = taken.and_then(|it| db.location(slc_defs::Site::Class(*it))) {
            let reason = format!("a class named `{new}` is already declared here");
            return Err(RenameError::Conflict { location, reason });
        }
    }
    let from = file.path(db);
    let Some(folder) = from.parent().filter(|_| from.file_stem() == Some(old.as_str())) else {
        return Ok(None);
    };
    let to = folder.join(new.as_str()).with_extension(from.extension().unwrap_or_default());
    let is_listed = || db.loader().list(folder).iter().any(|it| Some(&*it.name) == to.file_name());
    if db.source_file(&to).is_some() || is_listed() {
        return Err(RenameError::FileExists(to));
    }
    Ok(Some(FileMove { from: from.clone(), to }))
}
