//! Finds the occurrences of an entity, typing only the bodies that spell its name.

use std::ops::Range;

use slc_defs::hir::{Modifiers, Span, TokenIndex};
use slc_defs::{ClassId, File, KnownClass, MemberId, Name, Owner, file_items};
use slc_syntax::javadoc::{DocComment, comments_before};
use slc_syntax::{TokenKind, identifier_name};

use super::annotations::{lone_values, owner_of_value};
use super::cursor::Cursor;
use super::describe::View;
use super::entity::Entity;
use super::implicit_calls::map_implicit_callers;
use super::javadoc::{self, DocName};
use super::navigation::in_text_order;
use super::occurrence::{Occurrence, Reader};
use super::overriding::Overriding;
use super::{Reference, Usage, lambdas};
use crate::Location;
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
    /// Whether `this(…)`, `super(…)` and `::new` may.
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
            Entity::Member(member) if is_constructor => {
                let constants = view.program().enum_constants(member.class);
                [&class_spellings(view, member.class), constants].concat()
            }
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
            Entity::TypeVariable(variable) => {
                let class = variable.class;
                let owner =
                    variable.method.map(|key| Owner::of_member(db, MemberId { class, key }));
                tokens_of(owner.unwrap_or_else(|| Owner::of_class(db, class))).or_else(|| {
                    let extent = file_items(db, class.file(db)).class(class)?.extent;
                    Some(extent.first..extent.last + 1)
                })
            }
            Entity::Package(_)
            | Entity::Module(_)
            | Entity::ArrayMember(_)
            | Entity::InferredType(_) => None,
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
            TokenKind::New => {
                self.is_constructor && tokens.kind(token.saturating_sub(1)) == TokenKind::ColonColon
            }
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

    /// What `visit` gives for each of its names in the documentation comments of `file`.
    fn map_comments_of<T>(
        &self,
        db: &Database,
        file: File,
        visit: impl Fn(View<'_>, DocName) -> Option<T>,
    ) -> Vec<T> {
        let is_wanted = |text: &str| self.names.iter().any(|name| name.as_str() == text);
        let (text, tokens) = (&**file.text(db), db.tokens(file));
        let range = self.confines.clone().unwrap_or(0..TokenIndex::MAX);
        let next_tokens = range.start..range.end.min(tokens.len() + 1);
        let comments = next_tokens.flat_map(|token| comments_before(text, tokens, token));
        let spells_it =
            |it: &DocComment| self.names.iter().any(|name| text[it.range].contains(name.as_str()));
        javadoc::map_names(db, file, comments.filter(spells_it), is_wanted, visit)
    }

    /// The same for every file, whether or not its code has the name.
    pub(super) fn map_comments<T: Send>(
        &self,
        db: &Database,
        visit: impl Fn(View<'_>, DocName) -> Option<T> + Sync,
    ) -> Vec<T> {
        let further = self.confines.is_none().then(|| javadoc::files_naming(db, &self.names));
        let mut files =
            db.sorted_by_path([self.homes.clone(), further.unwrap_or_default()].concat());
        files.dedup();
        let by_file = db.map_parallel(&files, |db, &file| self.map_comments_of(db, file, &visit));
        by_file.into_iter().flatten().collect()
    }
}

/// What is sought, and where.
pub(super) struct Sought {
    pub(super) entity: Entity,
    pub(super) search: Search,
    pub(super) overriding: Option<Overriding>,
}

impl Sought {
    /// Exactly one entity. The search takes in the cursor's file, and for a private member goes no
    /// further.
    fn exactly(cursor: &Cursor<'_>, entity: Entity) -> Self {
        let mut search = Search::new(cursor.view(), entity);
        // A component is private, but its accessor is not.
        let flags = cursor.view().modifiers(entity) & (Modifiers::PRIVATE | Modifiers::COMPONENT);
        if flags == Modifiers::PRIVATE && search.homes == [cursor.file] {
            search.confines.get_or_insert(0..TokenIndex::MAX);
        }
        search.homes.push(cursor.file);
        Self { entity, search, overriding: None }
    }

    /// The name at the cursor, and the methods that overriding makes one with it.
    pub(super) fn at(cursor: &Cursor<'_>) -> Self {
        let (db, view, named) = (cursor.db, cursor.view(), cursor.occurrence.entity);
        let mut sought = Self::exactly(cursor, view.declarer(named));
        sought.overriding = Overriding::of(view, named);
        if sought.overriding.as_ref().is_some_and(Overriding::reaches_further) {
            sought.search.confines = None;
        }
        // Of a library's class, only the declaration is of interest.
        sought.search.homes.retain(|home| *home == cursor.file || !db.is_outline(*home));
        sought
    }

    pub(super) fn is(&self, view: View<'_>, other: Entity) -> bool {
        view.declarer(other) == self.entity
            || self.overriding.as_ref().is_some_and(|it| it.contains(view, other))
    }

    fn in_code(&self, view: View<'_>, file: File, found: Occurrence) -> Option<Reference> {
        let location = || view.db.span_location(file, Span::token(found.token));
        self.is(view, found.entity).then(|| Reference { location: location(), usage: found.usage })
    }

    fn in_comment(&self, view: View<'_>, found: DocName) -> Option<Reference> {
        self.is(view, found.entity).then(|| read(view.db.source(view.file).location(found.range)))
    }

    /// If it is an annotation's element `value`, the lone values in the files that `choose` takes.
    fn lone_values(
        &self,
        cursor: &Cursor<'_>,
        choose: impl Fn(&Search) -> Vec<File>,
    ) -> Vec<Reference> {
        let Some(class) = owner_of_value(cursor.view(), self.entity) else { return Vec::new() };
        let name = cursor.view().name(Entity::Class(class));
        let files = choose(&Self::exactly(cursor, Entity::Class(class)).search);
        let by_file = cursor.db.map_parallel(&files, |db, &file| {
            let values = lone_values(db, file, class, name).into_iter();
            values.map(|value| db.span_location(file, value)).collect::<Vec<_>>()
        });
        let values = by_file.into_iter().flatten();
        values.map(|location| Reference { location, usage: Usage::Write }).collect()
    }
}

fn read(location: Location) -> Reference {
    Reference { location, usage: Usage::Read }
}

fn in_order(mut found: Vec<Reference>) -> Vec<Reference> {
    found.sort_by(|left, right| in_text_order(&left.location, &right.location));
    found.dedup_by(|left, right| left.location == right.location);
    found
}

pub(super) fn references(cursor: &Cursor<'_>) -> Vec<Reference> {
    if matches!(cursor.occurrence.entity, Entity::InferredType(_)) {
        return Vec::new();
    }
    let (db, view, sought) = (cursor.db, cursor.view(), Sought::at(cursor));
    let Sought { entity, ref search, .. } = sought;
    let mut found = search.map(db, |view, file, found| sought.in_code(view, file, found));
    found.extend(search.map_comments(db, |view, found| sought.in_comment(view, found)));
    found.extend(sought.lone_values(cursor, |search| search.files(db)));
    if entity.file(db).is_some_and(|home| db.is_outline(home)) {
        found.extend(
            view.location(entity).map(|location| Reference { location, usage: Usage::Declaration }),
        );
    }
    if let Entity::Member(member) = entity {
        let callers = map_implicit_callers(view, member, |view, caller| view.location(caller));
        found.extend(callers.into_iter().chain(lambdas::implementing(view, entity)).map(read));
    }
    in_order(found)
}

pub(super) fn highlights(cursor: &Cursor<'_>) -> Vec<Reference> {
    let (db, file) = (cursor.db, cursor.file);
    let sought = match cursor.view().declarer(cursor.occurrence.entity) {
        Entity::InferredType(_) => return Vec::new(),
        entity => Sought::exactly(cursor, entity),
    };
    // Confines are tokens of the declaring file.
    if sought.search.confines.is_some() && sought.search.homes.first() != Some(&file) {
        return Vec::new();
    }
    let mut found =
        sought.search.map_file(db, file, |view, file, it| sought.in_code(view, file, it));
    found.extend(sought.search.map_comments_of(db, file, |view, it| sought.in_comment(view, it)));
    found.extend(sought.lone_values(cursor, |_| vec![file]));
    in_order(found)
}
