//! Which files a change to some outlines can affect.
//!
//! Salsa has no reverse edges, so asking every file would cost time in line with the project.
//! These rules go by simple names alone, so they may name too many files but never too few:
//!
//! - A changed member matters to subtypes of its class, and to files that both write its name (a
//!   constructor's is its class's) and seek members in its class or a subtype. A constant there that
//!   uses the name is itself changed.
//! - A changed class matters to files that write its name. A member whose header or constant
//!   value names it is changed. So are all the classes of a file that extends it or imports from
//!   it, since names there may now mean something else.
//!
//! Code that has a value of a class's type got it by writing the class's name or the name of a
//! member whose header does, or by inheriting, so no other file can notice the change.

use std::hash::Hash;

use rustc_hash::{FxHashMap, FxHashSet};
use slc_defs::hir::{Body, ExprKind, LoweredFile, MemberKey, MemberKind, TypeRef};
use slc_defs::{File, Name};

use super::receivers::Receivers;
use crate::database::{Database, Mentions, member_types, supertypes};

/// A set that remembers which of its items have yet to be followed.
pub(super) struct Worklist<T> {
    seen: FxHashSet<T>,
    waiting: Vec<T>,
}

impl<T> Default for Worklist<T> {
    fn default() -> Self {
        Self { seen: FxHashSet::default(), waiting: Vec::new() }
    }
}

impl<T: Copy + Eq + Hash> Worklist<T> {
    pub(super) fn insert(&mut self, item: T) {
        if self.seen.insert(item) {
            self.waiting.push(item);
        }
    }

    pub(super) fn extend(&mut self, items: impl IntoIterator<Item = T>) {
        items.into_iter().for_each(|item| self.insert(item));
    }
}

/// What is known of the files that may be affected.
pub(super) struct Indexes<'a> {
    pub(super) db: &'a Database,
    pub(super) mentions: [&'a Mentions; 2],
    pub(super) receivers: &'a Receivers,
    /// The files that may seek members in any class.
    pub(super) unrecorded: FxHashSet<File>,
}

impl Indexes<'_> {
    fn mentioning(&self, name: Name) -> impl Iterator<Item = File> {
        self.mentions.iter().flat_map(move |index| index.mentioning(name)).copied()
    }

    /// A class and its subtypes. The files that declare those are added to `files`.
    fn family(&self, class: Name, files: &mut FxHashSet<File>) -> FxHashSet<Name> {
        let mut family = Worklist::default();
        family.insert(class);
        while let Some(name) = family.waiting.pop() {
            for &file in self.mentions.iter().flat_map(|index| index.extending(name)) {
                files.insert(file);
                family.extend(self.db.lowered(file).into_iter().flat_map(|it| subtypes(it, name)));
            }
        }
        family.seen
    }

    /// The files that may use a member `name` of one of `classes`. Either the name or the classes
    /// may be common, so the search starts from the rarer.
    fn using(&self, classes: &FxHashSet<Name>, name: Name) -> Vec<File> {
        let users = || classes.iter().map(|&class| self.receivers.users(class));
        let by_name: usize = self.mentions.iter().map(|index| index.mentioning(name).len()).sum();
        if by_name <= users().map(<[File]>::len).sum::<usize>() + self.unrecorded.len() {
            let seeks = |file: &File| {
                self.unrecorded.contains(file)
                    || self.receivers.of(*file).iter().any(|class| classes.contains(class))
            };
            return self.mentioning(name).filter(seeks).collect();
        }
        let writes = |file: &File| self.db.lowered(*file).is_some_and(|file| file.writes(name));
        users().flatten().chain(&self.unrecorded).copied().filter(writes).collect()
    }
}

/// The names whose meaning has changed since files were last made due.
#[derive(Default)]
pub(super) struct Impact {
    /// Classes and packages that came, went or changed in more than their members.
    pub(super) classes: Worklist<Name>,
    /// Classes whose members changed.
    pub(super) owners: Worklist<Name>,
    /// Each changed member, after its class.
    members: Worklist<(Name, Name)>,
    /// Whether the open files have yet to be made due. They do not wait for the rules to be run.
    pub(super) has_unseen_by_open_files: bool,
}

impl Impact {
    pub(super) fn is_empty(&self) -> bool {
        self.classes.seen.is_empty() && self.owners.seen.is_empty()
    }

    pub(super) fn add_member(&mut self, class: Name, member: MemberKey) {
        self.owners.insert(class);
        let name = if member.kind == MemberKind::Constructor { class } else { member.name };
        self.members.insert((class, name));
    }

    /// The files affected, among those that `indexes` cover.
    pub(super) fn files(mut self, indexes: &Indexes<'_>) -> FxHashSet<File> {
        let mut files = FxHashSet::default();
        while let Some(name) = self.classes.waiting.pop() {
            for file in indexes.mentioning(name) {
                files.insert(file);
                indexes.db.lowered(file).inspect(|file| self.follow_class(name, file));
            }
        }
        let mut families = FxHashMap::default();
        while let Some((class, name)) = self.members.waiting.pop() {
            let family = families.entry(class).or_insert_with(|| indexes.family(class, &mut files));
            for file in indexes.using(family, name) {
                files.insert(file);
                indexes.db.lowered(file).inspect(|file| self.follow_constants(name, file));
            }
        }
        for &class in self.owners.seen.iter().filter(|class| !families.contains_key(class)) {
            indexes.family(class, &mut files);
        }
        files
    }

    fn follow_class(&mut self, name: Name, file: &LoweredFile) {
        let imports_from_it = file.header.imports.iter().any(|import| {
            let imported_whole = usize::from(!import.is_on_demand);
            import.path.iter().rev().skip(imported_whole).any(|ident| ident.name == name)
        });
        if imports_from_it || subtypes(file, name).next().is_some() {
            self.classes.extend(file.classes.iter().map(|class| class.decl.header.name.name));
        }
        for class in &file.classes {
            for member in &class.decl.members {
                if member_types(member).any(|ty| type_uses(ty, |used| used == name)) {
                    self.add_member(class.decl.header.name.name, member.key);
                }
            }
        }
        self.follow_constants(name, file);
    }

    fn follow_constants(&mut self, name: Name, file: &LoweredFile) {
        for class in &file.classes {
            for body in class.members.iter().filter_map(|member| member.body.as_deref()) {
                if body.is_in_outline() && body_uses(body, |used| used == name) {
                    self.add_member(class.decl.header.name.name, body.member.key);
                }
            }
        }
    }
}

/// The top-level and member classes of `file` that have `name` in a supertype.
fn subtypes(file: &LoweredFile, name: Name) -> impl Iterator<Item = Name> {
    let headers = file.classes.iter().map(|class| &class.decl.header);
    let extending = headers
        .filter(move |header| supertypes(header).any(|ty| type_uses(ty, |used| used == name)));
    extending.map(|header| header.name.name)
}

pub(super) fn type_uses(ty: &TypeRef, is_sought: impl Fn(Name) -> bool) -> bool {
    ty.erased_path().iter().any(|ident| is_sought(ident.name))
}

pub(super) fn body_uses(body: &Body, is_sought: impl Fn(Name) -> bool) -> bool {
    body.types.values().any(|ty| type_uses(ty, &is_sought))
        || body.exprs.values().any(|expr| match expr.kind {
            ExprKind::Name { name, .. } | ExprKind::Select { name, .. } => is_sought(name),
            _ => false,
        })
}
