//! Rename: finds the names to change, then has `trial` try the change before it is offered.

mod imports;
mod overrides;
mod scratch;
mod trial;

use camino::Utf8PathBuf;
use rustc_hash::FxHashSet;
use slc_defs::hir::{MemberKind, Span};
use slc_defs::{ClassId, Db, File, MemberId, Name, Origin, file_items, file_scope};
use slc_syntax::{TokenKind, identifier_name, is_identifier};

use super::describe::View;
use super::navigation::in_text_order;
use super::occurrence::{Cursor, Entity};
use super::references::Search;
use super::{FileMove, Rename, RenameError};
use crate::database::Database;
use crate::{Location, TextEdit};

/// What a rename at the cursor renames: for a constructor, its class.
fn subject(cursor: &Cursor<'_>) -> Result<Entity, RenameError> {
    let entity = cursor.class().map_or(cursor.occurrence.entity, Entity::Class);
    let is_name = cursor.db.tokens(cursor.file).kind(cursor.occurrence.token) == TokenKind::Ident;
    if !is_name || matches!(entity, Entity::Package(_)) {
        return Err(RenameError::NoSymbol);
    }
    check_editable(cursor.view(), entity)?;
    if let Entity::Member(member) = entity
        && let Some(method) = cursor.view().method(member)
    {
        for above in cursor.view().program().overridden_methods(method) {
            if !above.modifiers.is_static() {
                check_editable(cursor.view(), Entity::Member(above.id))?;
            }
        }
    }
    Ok(entity)
}

fn check_editable(view: View<'_>, entity: Entity) -> Result<(), RenameError> {
    let db = view.db;
    match entity.file(db).filter(|file| file.origin(db) != Origin::Library) {
        Some(file) if db.index().is_checked(file) => Ok(()),
        Some(file) => Err(RenameError::OutsideWorkspace(file.path(db).clone())),
        None => {
            let container = view.container(entity).map(|name| name + ".").unwrap_or_default();
            Err(RenameError::Library(format!("{container}{}", view.name(entity))))
        }
    }
}

pub(super) fn prepare(cursor: &Cursor<'_>) -> Result<Location, RenameError> {
    subject(cursor).map(|_| cursor.location())
}

pub(super) fn rename(cursor: &Cursor<'_>, new_text: &str) -> Result<Rename, RenameError> {
    let (db, view, entity) = (cursor.db, cursor.view(), subject(cursor)?);
    if !is_identifier(new_text) {
        return Err(RenameError::InvalidName(new_text.to_owned()));
    }
    let (old, new) = (view.name(entity), Name::new(&identifier_name(new_text)));
    if old == new {
        return Ok(Rename::default());
    }
    let mut search = Search::new(view, entity);
    let mut renamed = FxHashSet::from_iter([entity]);
    if let Entity::Member(member) = entity
        && member.key.kind == MemberKind::Method
    {
        renamed.extend(overrides::family(view, member, new)?.into_iter().map(Entity::Member));
        if renamed.len() > 1 {
            search.confines = None;
        }
    }
    if search.confines.is_none() && db.index().is_scanning {
        return Err(RenameError::Scanning);
    }
    if search.confines.is_none()
        && let Some(path) = entity.file(db).and_then(|home| unchecked_neighbour(db, home, old))
    {
        return Err(RenameError::UsedOutsideWorkspace(path));
    }
    let mut places = search.map(db, |_, file, found| {
        let is_its_constructor = matches!(found.entity, Entity::Member(MemberId { class, key })
            if key.kind == MemberKind::Constructor && entity == Entity::Class(class));
        (is_its_constructor || renamed.contains(&found.entity)).then_some((file, found.token))
    });
    places.dedup();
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
    edits.extend(places.iter().map(edit));
    edits.sort_by(|left, right| in_text_order(&left.location, &right.location));
    let rename = Rename { edits, moved_file };
    search.names = vec![new];
    let trial = trial::Trial {
        rename: &rename,
        class: top_level.map(|class| (class.file(db), old, new)),
        places: &places,
        homes: renamed.iter().filter_map(|entity| entity.file(db)).collect(),
        namesakes: search,
    };
    trial.run(db)?;
    Ok(rename)
}

/// A source file in `home`'s folder that mentions `name` and that a search would miss, as when
/// files are open without their folder.
fn unchecked_neighbour(db: &Database, home: File, name: Name) -> Option<Utf8PathBuf> {
    let path = home.path(db);
    let folder = path.parent().filter(|folder| !folder.as_str().is_empty())?;
    let mut neighbours: Vec<_> =
        db.loader().list(folder).iter().map(|entry| folder.join(&entry.name)).collect();
    neighbours.sort_unstable();
    neighbours.into_iter().filter(|other| other.extension() == path.extension()).find(|other| {
        let unchecked = db.load(other).filter(|&file| !db.index().is_checked(file));
        unchecked.is_some_and(|file| file_items(db, file).lowered.mentions.contains(&name))
    })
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
    let visible = scope.root.map(|root| db.class_cell(root, scope.package, new).candidates(db));
    for &other in visible.into_iter().flatten() {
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
