//! From a class or member of the library to its declaration in the library's source, and back.
//!
//! The source has a database of its own, so the two are matched by names and erased parameters.

use camino::Utf8Path;
use rustc_hash::FxHashSet;
use slc_defs::hir::MemberKind;
use slc_defs::{ClassId, Db, MemberId, Name};
use slc_refs::{Method, Program};
use slc_syntax::TextSize;

use super::cursor::Cursor;
use super::describe::View;
use super::entity::Entity;
use crate::database::Database;
use crate::{Cancelled, Location, Snapshot};

/// The simple names of a method's erased parameter types.
fn parameter_types(program: Program<'_>, method: &Method) -> Vec<String> {
    let program = program.for_file(method.id.class.file(program.db));
    method.formals.iter().map(|it| program.type_name(program.erasure_in(method, it.ty))).collect()
}

fn class_of(entity: Entity) -> Option<ClassId> {
    match entity {
        Entity::Class(class) | Entity::Member(MemberId { class, .. }) => Some(class),
        _ => None,
    }
}

impl View<'_> {
    /// What stands for `entity` in `other`, where `top` stands for the top-level class around it.
    fn counterpart(self, entity: Entity, other: View<'_>, top: ClassId) -> Option<Entity> {
        let (here, there) = (self.program(), other.program());
        let around: Vec<_> = here.enclosing_classes(class_of(entity)?).collect();
        let class = around.into_iter().rev().skip(1).try_fold(top, |outer, inner| {
            let name = inner.as_local(self.db).is_none().then(|| here.info(inner).name())?;
            there.info(outer).member_classes.get(&name).copied()
        })?;
        let Entity::Member(member) = entity else { return Some(Entity::Class(class)) };
        if member.key.kind == MemberKind::Field {
            let field = MemberId { class, key: member.key };
            return other.field(field).map(|_| Entity::Member(field));
        }
        let method = self.method(member)?;
        let mut namesakes = match member.key.name {
            Name::CONSTRUCTOR => Vec::from_iter(there.methods_named(class, Name::CONSTRUCTOR)),
            name => there.declared_methods(class, name).collect(),
        };
        namesakes.retain(|it| it.formals.len() == method.formals.len());
        // A type that the class path lacks has no name to compare.
        let types = parameter_types(here, method);
        let exact = namesakes.iter().find(|it| parameter_types(there, it) == types);
        let broken = || namesakes.iter().find(|it| it.is_broken() || method.is_broken());
        Some(Entity::Member(exact.or_else(broken)?.id))
    }

    /// What `ask` gives for a class or member of the library, as its source declares it.
    pub(super) fn in_source<T>(
        self,
        entity: Entity,
        ask: impl FnOnce(View<'_>, Entity) -> T,
    ) -> Option<T> {
        let top = class_of(entity).filter(|class| class.is_binary(self.db))?.outermost(self.db);
        let (db, top) = self.db.source_of_class(top)?;
        let view = View { db: &db, file: top.file(&db), body: None };
        Some(ask(view, self.counterpart(entity, view, top)?))
    }

    /// The same, or else what it gives for the entity itself.
    pub(super) fn preferring_source<T>(
        self,
        entity: Entity,
        ask: impl Fn(View<'_>, Entity) -> T,
    ) -> T {
        self.in_source(entity, &ask).unwrap_or_else(|| ask(self, entity))
    }
}

impl Cursor<'_> {
    /// For a name in a library's source, the declaration that the workspace `db` knows it by.
    fn in_workspace<'db>(&self, db: &'db Database) -> Option<Cursor<'db>> {
        let (view, entity) = (self.view(), self.occurrence.entity);
        let info = view.program().info(class_of(entity)?.outermost(self.db));
        let top = db.library().class(db, info.package, info.name())?;
        let outline = View { db, file: top.file(db), body: None };
        let name = outline.location(view.counterpart(entity, outline, top)?)?;
        Cursor::at(db, outline.file, name.range.start())
    }
}

impl Snapshot {
    /// What `search` finds for the name at a place. From a library's source, it finds what is in
    /// that file and then what is in the workspace.
    pub(super) fn search<T>(
        &self,
        path: &Utf8Path,
        offset: TextSize,
        search: fn(&Cursor<'_>) -> Vec<T>,
        place: fn(&T) -> &Location,
    ) -> Result<Vec<T>, Cancelled> {
        let answer = self.query(|db| {
            let Some((source, file)) = db.library_source(path) else {
                return Some(search(&Cursor::at(db, db.file(path)?, offset)?));
            };
            let (cursor, mut seen) = (Cursor::at(&source, file, offset)?, FxHashSet::default());
            let mut found = search(&cursor);
            if let Some(outline) = cursor.in_workspace(db) {
                let in_workspace = search(&outline).into_iter();
                found.extend(in_workspace.filter(|it| place(it).path() != outline.file.path(db)));
            }
            found.retain(|it| seen.insert((place(it).path().to_owned(), place(it).range)));
            Some(found)
        });
        answer.map(Option::unwrap_or_default)
    }
}
