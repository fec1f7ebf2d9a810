//! Which files a change to some outlines can affect.
//!
//! Salsa has no reverse edges, so asking every file would cost time in line with the project.
//! These rules go by simple names alone, so they may name too many files but never too few:
//!
//! - A changed member matters to files that write its name (a constructor's is its class's), and
//!   to subtypes of its class. A constant that uses a changed name is itself changed.
//! - A changed class matters to files that write its name. A member whose header or constant
//!   value names it is changed. So are all the classes of a file that extends it or imports from
//!   it, since names there may now mean something else.
//!
//! Code that has a value of a class's type got it by writing the class's name or the name of a
//! member whose header does, or by inheriting, so no other file can notice the change.

use rustc_hash::FxHashSet;
use slc_defs::hir::{Body, ExprKind, LoweredFile, MemberKey, MemberKind, TypeRef};
use slc_defs::{File, Name};

use crate::database::{Database, Mentions, member_types, supertypes};

/// A set of names that remembers which have yet to be followed.
#[derive(Default)]
pub(super) struct Worklist {
    seen: FxHashSet<Name>,
    waiting: Vec<Name>,
}

impl Worklist {
    pub(super) fn insert(&mut self, name: Name) {
        if self.seen.insert(name) {
            self.waiting.push(name);
        }
    }

    pub(super) fn extend(&mut self, names: impl IntoIterator<Item = Name>) {
        names.into_iter().for_each(|name| self.insert(name));
    }
}

/// The names whose meaning has changed since files were last made due.
#[derive(Default)]
pub(super) struct Impact {
    /// Classes and packages that came, went or changed in more than their members.
    pub(super) classes: Worklist,
    /// Classes whose members changed.
    pub(super) owners: Worklist,
    members: Worklist,
    /// Whether the open files have yet to be made due. They do not wait for the rules to be run.
    pub(super) has_unseen_by_open_files: bool,
}

impl Impact {
    pub(super) fn is_empty(&self) -> bool {
        [&self.classes, &self.owners, &self.members].iter().all(|names| names.seen.is_empty())
    }

    pub(super) fn add_member(&mut self, class: Name, member: MemberKey) {
        self.owners.insert(class);
        self.members.insert(if member.kind == MemberKind::Constructor {
            class
        } else {
            member.name
        });
    }

    /// The files affected, among those that `indexes` cover.
    pub(super) fn files(mut self, db: &Database, indexes: [&Mentions; 2]) -> FxHashSet<File> {
        let mut files = FxHashSet::default();
        let mut follow = |name, table: fn(&Mentions, Name) -> &[File]| {
            let found = indexes.iter().flat_map(|index| table(index, name)).copied();
            let found = found.inspect(|file| _ = files.insert(*file));
            found.filter_map(|file| db.lowered(file)).collect::<Vec<_>>()
        };
        while let Some(name) = self.classes.waiting.pop() {
            for file in follow(name, Mentions::mentioning) {
                self.follow_class(name, file);
            }
        }
        while let Some(name) = self.members.waiting.pop() {
            for file in follow(name, Mentions::mentioning) {
                self.follow_constants(name, file);
            }
        }
        while let Some(name) = self.owners.waiting.pop() {
            for file in follow(name, Mentions::extending) {
                self.owners.extend(subtypes(file, name));
            }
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
        let members = file.classes.iter().flat_map(|class| &class.members);
        for body in members.filter_map(|member| member.body.as_deref()) {
            if body.is_in_outline() && body_uses(body, |used| used == name) {
                self.members.insert(body.member.key.name);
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
    ty.path().iter().any(|ident| is_sought(ident.name))
}

pub(super) fn body_uses(body: &Body, is_sought: impl Fn(Name) -> bool) -> bool {
    body.types.values().any(|ty| type_uses(ty, &is_sought))
        || body.exprs.values().any(|expr| match expr.kind {
            ExprKind::Name { name, .. } | ExprKind::Select { name, .. } => is_sought(name),
            _ => false,
        })
}
