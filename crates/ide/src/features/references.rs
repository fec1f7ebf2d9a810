//! Finds the occurrences of an entity, typing only the bodies that spell its name.

use std::ops::Range;

use slc_defs::hir::{Modifiers, Span, TokenIndex};
use slc_defs::{ClassId, File, KnownClass, Name, Owner};
use slc_syntax::{TokenKind, identifier_name};

use super::Reference;
use super::describe::View;
use super::occurrence::{Cursor, Entity, Occurrence, Reader};
use crate::database::Database;

/// The names by which a class can be written.
pub(super) fn class_spellings(view: View<'_>, class: ClassId) -> Vec<Name> {
    let program = view.program();
    let aliases = [(KnownClass::String, Name::STRING), (KnownClass::List, Name::LIST)];
    let aliases = aliases.into_iter().filter(|(known, _)| program.known(*known) == class);
    aliases.map(|(_, alias)| alias).chain([program.info(class).name()]).collect()
}

/// Which tokens may name an entity.
#[derive(Clone)]
pub(super) struct Search {
    pub(super) names: Vec<Name>,
    /// Whether `this(…)` and `super(…)` may.
    pub(super) is_constructor: bool,
    /// The files to search even if they are not checked, first the one that declares it.
    pub(super) homes: Vec<File>,
    /// Its tokens there, if nothing outside them can name it.
    pub(super) confines: Option<Range<TokenIndex>>,
}

impl Search {
    pub(super) fn new(view: View<'_>, entity: Entity) -> Self {
        let db = view.db;
        let is_constructor =
            matches!(entity, Entity::Member(it) if it.key.name == Name::CONSTRUCTOR);
        let names = match entity {
            Entity::Class(class) => class_spellings(view, class),
            Entity::Member(member) if is_constructor => class_spellings(view, member.class),
            _ => vec![view.name(entity)],
        };
        let tokens_of = |owner| match owner {
            Owner::Member(member) => member.lowered(db).map(|it| it.first_token..it.last_token + 1),
            Owner::File(_) | Owner::Class(_) => None,
        };
        let confines = match entity {
            Entity::Local(member, _) | Entity::Label(member, _) | Entity::Formal(member, _) => {
                tokens_of(Owner::of_member(db, member))
            }
            Entity::Class(class) => tokens_of(Owner::of_class(db, class)),
            Entity::Member(member) if view.program().info(member.class).is_globals() => {
                Some(0..TokenIndex::MAX)
            }
            Entity::Member(member) => tokens_of(Owner::of_class(db, member.class)),
            Entity::Package(_) | Entity::ArrayMember(_) => None,
        };
        Self { names, is_constructor, homes: Vec::from_iter(entity.file(db)), confines }
    }

    /// The files to search, sorted by path.
    pub(super) fn files(&self, db: &Database) -> Vec<File> {
        let mut files = self.homes.clone();
        if self.confines.is_none() {
            db.with_mentions(|mentions| {
                files.extend(self.names.iter().flat_map(|name| mentions.mentioning(*name)));
            });
        }
        let mut files = db.sorted_by_path(files);
        files.dedup();
        files
    }

    /// The tokens of `file` that may name it, in order.
    pub(super) fn tokens(&self, db: &Database, file: File) -> Vec<TokenIndex> {
        let (text, tokens) = (&**file.text(db), db.tokens(file));
        let names: Vec<_> = self.names.iter().map(|name| name.as_str()).collect();
        let range = self.confines.clone().unwrap_or(0..TokenIndex::MAX);
        let may_name = |token: &TokenIndex| match tokens.kind(*token) {
            TokenKind::Ident => {
                let written = &text[tokens.range(*token)];
                names.iter().any(|name| {
                    written == *name
                        || written.len() > name.len() && identifier_name(written) == *name
                })
            }
            TokenKind::This | TokenKind::Super => self.is_constructor,
            _ => false,
        };
        (range.start..range.end.min(tokens.len())).filter(may_name).collect()
    }

    /// What `visit` gives for each occurrence at those tokens of `file`.
    pub(super) fn map_file<T>(
        &self,
        db: &Database,
        file: File,
        mut visit: impl FnMut(View<'_>, File, Occurrence) -> Option<T>,
    ) -> Vec<T> {
        let mut reader = Reader::new(db, file);
        let mut found = Vec::new();
        for token in self.tokens(db, file) {
            reader.seek(token);
            found
                .extend(reader.at(token).iter().filter_map(|it| visit(reader.view(db), file, *it)));
        }
        found
    }

    /// The same for every file to search.
    pub(super) fn map<T: Send>(
        &self,
        db: &Database,
        visit: impl Fn(View<'_>, File, Occurrence) -> Option<T> + Sync,
    ) -> Vec<T> {
        let by_file = db.map_parallel(&self.files(db), |db, &file| self.map_file(db, file, &visit));
        by_file.into_iter().flatten().collect()
    }
}

/// A search that takes in the cursor's file. For a private member it goes no further.
pub(super) fn search_for_uses(cursor: &Cursor<'_>) -> Search {
    let (view, entity) = (cursor.view(), cursor.occurrence.entity);
    let mut search = Search::new(view, entity);
    if view.modifiers(entity).contains(Modifiers::PRIVATE) && search.homes == [cursor.file] {
        search.confines.get_or_insert(0..TokenIndex::MAX);
    }
    search.homes.push(cursor.file);
    search
}

fn reference_to(entity: Entity) -> impl Fn(View<'_>, File, Occurrence) -> Option<Reference> {
    move |view, file, found| {
        let location = || view.db.span_location(file, Span::token(found.token));
        (found.entity == entity).then(|| Reference { location: location(), usage: found.usage })
    }
}

pub(super) fn references(cursor: &Cursor<'_>) -> Vec<Reference> {
    search_for_uses(cursor).map(cursor.db, reference_to(cursor.occurrence.entity))
}

pub(super) fn highlights(cursor: &Cursor<'_>) -> Vec<Reference> {
    let entity = cursor.occurrence.entity;
    Search::new(cursor.view(), entity).map_file(cursor.db, cursor.file, reference_to(entity))
}
