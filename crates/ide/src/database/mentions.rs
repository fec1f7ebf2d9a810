//! The reverse indexes: from a name to the files that mention it, extend it or declare it.

use rustc_hash::{FxHashMap, FxHashSet};
use slc_defs::hir::{ClassHeader, ExprKind, LoweredFile, TypeRef};
use slc_defs::{File, Name};

use super::Database;
use crate::features::{ClassPaths, NamedClasses};

/// The names by which one file is found.
#[derive(Default)]
pub(crate) struct Words {
    pub(crate) mentioned: Vec<Name>,
    /// Every name in the supertypes of its classes, local and anonymous ones included.
    extended: Vec<Name>,
    /// The classes, fields and methods that it declares outside its bodies.
    declared: Vec<Name>,
    classes: ClassPaths,
}

/// The supertypes that a class's header names.
fn supertypes(header: &ClassHeader) -> impl Iterator<Item = &TypeRef> {
    header.superclass.iter().chain(&header.interfaces)
}

impl Words {
    pub(crate) fn of(file: &LoweredFile) -> Self {
        let mut types = Vec::new();
        for class in &file.classes {
            types.extend(supertypes(&class.decl.header));
            let bodies = class.members.iter().filter_map(|member| member.body.as_deref());
            for body in bodies.filter(|body| !body.classes.is_empty()) {
                types
                    .extend(body.classes.values().flat_map(|class| supertypes(&class.decl.header)));
                types.extend(body.exprs.values().filter_map(|expr| match &expr.kind {
                    ExprKind::New(new) if new.class.is_some() => Some(&body.types[new.ty]),
                    _ => None,
                }));
            }
        }
        let names = types.iter().flat_map(|ty| ty.segments()).map(|(ident, _)| ident.name);
        let extended = names.collect::<FxHashSet<_>>().into_iter().collect();
        let declared = file.classes.iter().flat_map(|class| {
            let members = class.decl.members.iter().map(|member| member.key.name);
            members.chain([class.decl.header.name.name])
        });
        let mut seen =
            FxHashSet::from_iter([Name::EMPTY, Name::CONSTRUCTOR, Name::INITIALIZER, Name::HEADER]);
        let declared = declared.filter(|name| seen.insert(*name)).collect();
        Self { extended, declared, classes: ClassPaths::of(file), ..Self::mentioned_in(file) }
    }

    /// Only the names that it mentions.
    pub(crate) fn mentioned_in(file: &LoweredFile) -> Self {
        let imported = file.header.imports.iter().flat_map(|import| &import.path);
        let in_header = file.header.package.iter().chain(imported).map(|ident| ident.name);
        let mentioned: FxHashSet<_> = in_header.chain(file.mentions.iter().copied()).collect();
        Self { mentioned: mentioned.into_iter().collect(), ..Self::default() }
    }
}

#[derive(Default)]
pub(crate) struct Mentions {
    mentioning: Table,
    extending: Table,
    declaring: Table,
    /// The [`letters`] of each declared name, so that a search reads few of their texts.
    letters: FxHashMap<Name, u64>,
    pub(crate) classes: NamedClasses,
}

/// Some files for each name.
#[derive(Default)]
struct Table(FxHashMap<Name, FxHashSet<File>>);

impl Table {
    fn get(&self, name: Name) -> impl Iterator<Item = File> {
        self.0.get(&name).into_iter().flatten().copied()
    }

    fn update(&mut self, file: File, old: &[Name], new: &[Name]) {
        if old == new {
            return;
        }
        let mut gone: FxHashSet<Name> = old.iter().copied().collect();
        for name in new.iter().filter(|name| !gone.remove(name)) {
            self.0.entry(*name).or_default().insert(file);
        }
        for name in gone {
            let files = self.0.entry(name).or_default();
            files.remove(&file);
            if files.is_empty() {
                self.0.remove(&name);
            }
        }
    }
}

/// A bit for each character of `text` in lower case. All but ASCII letters and digits share one.
fn letters(text: &str) -> u64 {
    let bit = |letter: char| match letter {
        'a'..='z' | '0'..='9' => letter.to_digit(36).unwrap_or_default(),
        _ => 63,
    };
    text.chars().flat_map(char::to_lowercase).fold(0, |bits, letter| bits | 1 << bit(letter))
}

impl Mentions {
    fn of(db: &Database, files: &[File]) -> Self {
        let mut mentions = Self::default();
        for &file in files {
            let words = db.lowered(file).map(|file| Words::of(file)).unwrap_or_default();
            mentions.update(file, &Words::default(), &words);
        }
        mentions
    }

    fn update(&mut self, file: File, old: &Words, new: &Words) {
        self.mentioning.update(file, &old.mentioned, &new.mentioned);
        self.extending.update(file, &old.extended, &new.extended);
        self.declaring.update(file, &old.declared, &new.declared);
        self.classes.update(&old.classes, &new.classes);
        if old.declared != new.declared {
            for &name in &new.declared {
                self.letters.entry(name).or_insert_with(|| letters(name.as_str()));
            }
            for name in old.declared.iter().filter(|name| !self.declaring.0.contains_key(name)) {
                self.letters.remove(name);
            }
        }
    }

    /// The files that declare a class, field or method called `name`, in no order.
    pub(crate) fn declaring(&self, name: Name) -> Vec<File> {
        self.declaring.get(name).collect()
    }

    /// The declared names that may hold every character of `text` in either case, in no order.
    pub(crate) fn declared_names_with(&self, text: &str) -> impl Iterator<Item = Name> {
        let wanted = letters(text);
        self.letters.iter().filter(move |(_, held)| *held & wanted == wanted).map(|(name, _)| *name)
    }

    /// The files with a class that has `name` in a supertype, in no order.
    pub(crate) fn extending(&self, name: Name) -> impl Iterator<Item = File> {
        self.extending.get(name)
    }

    /// In how many files `name` is written.
    pub(crate) fn count_mentioning(&self, name: Name) -> usize {
        self.mentioning.0.get(&name).map_or(0, FxHashSet::len)
    }

    /// The files in which `name` is written, in no order.
    pub(crate) fn mentioning(&self, name: Name) -> impl Iterator<Item = File> {
        self.mentioning.get(name)
    }
}

impl Database {
    /// Reads the reverse indexes of the checked files, after building them if need be.
    pub(crate) fn with_mentions<T>(&self, read: impl FnOnce(&Mentions) -> T) -> T {
        if let Some(mentions) = &*self.shared.mentions.read_recursive() {
            return read(mentions);
        }
        let files: Vec<_> = self.index().files().collect();
        let built = Mentions::of(self, &files);
        let mut slot = self.shared.mentions.write();
        read(slot.get_or_insert(built))
    }

    /// The checked files with a class that has `name` in a supertype, sorted by path.
    pub(crate) fn files_extending(&self, name: Name) -> Vec<File> {
        self.sorted_by_path(self.with_mentions(|mentions| mentions.extending.get(name).collect()))
    }

    pub(crate) fn forget_mentions(&mut self) {
        *self.shared.mentions.write() = None;
    }

    pub(crate) fn update_mentions(&mut self, file: File, old: &Words, new: &Words) {
        if let Some(mentions) = &mut *self.shared.mentions.write() {
            mentions.update(file, old, new);
        }
    }
}
