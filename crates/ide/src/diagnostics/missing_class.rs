//! Help for a class that was not found: an import, another root, or a similar name.

use rustc_hash::FxHashMap;
use slc_defs::hir::Modifiers;
use slc_defs::{ClassId, Db, File, Name, Root, class_info, file_scope, library};

use super::{Diagnostic, Fix};
use crate::database::Database;

/// Advises on the missing classes of one file.
pub(super) struct Advisor<'db> {
    db: &'db Database,
    file: File,
    /// The classes of each package asked about, sorted.
    packages: FxHashMap<Name, Vec<&'static str>>,
}

impl<'db> Advisor<'db> {
    pub(super) fn new(db: &'db Database, file: File) -> Self {
        Self { db, file, packages: FxHashMap::default() }
    }

    /// Adds help and imports to `diagnostic`, and gives the similar name to offer, if any.
    pub(super) fn advise(
        &mut self,
        diagnostic: &mut Diagnostic,
        package: Option<Name>,
        name: Name,
        similar: Option<Name>,
    ) -> Option<Name> {
        let scope = file_scope(self.db, self.file);
        let root = scope.root?;
        let sought_in = package.unwrap_or(scope.package);
        let importable = self.db.importable_classes(root, name);
        if let Some(help) = self.other_root(root, sought_in, name) {
            diagnostic.help = Some(help);
        } else if !importable.is_empty() {
            let listed = importable.iter().take(4).map(|class| format!("`{class}`"));
            let listed = listed.collect::<Vec<_>>().join(" or ");
            if package.is_some() {
                diagnostic.help = Some(format!("did you mean {listed}?"));
            } else {
                diagnostic.help = Some(format!("import {listed}"));
                diagnostic.fixes.extend(importable.iter().take(16).map(|class| Fix {
                    title: format!("Import `{class}`"),
                    edits: vec![self.db.import_edit(self.file, class)],
                }));
            }
        } else if similar.is_none() {
            let similar = self.similar_class(root, sought_in, name)?;
            diagnostic.help = Some(format!("did you mean `{similar}`?"));
            return Some(similar);
        }
        similar
    }

    fn other_root(&self, root: Root, package: Name, name: Name) -> Option<String> {
        let db = self.db;
        let declaring: Vec<_> = {
            let index = db.index();
            let others =
                index.namesakes(name).filter(|entry| entry.0 != root && entry.1 == package);
            others.flat_map(|entry| entry.2).copied().collect()
        };
        let first = declaring.iter().map(|file| file.path(db)).min()?;
        let own = self.file.path(db);
        let shared = own.ancestors().find(|folder| first.starts_with(folder));
        let shown = shared.and_then(|folder| first.strip_prefix(folder).ok()).unwrap_or(first);
        let more = match declaring.len() - 1 {
            0 => ", under another root".to_owned(),
            others => format!(" and {others} more, under other roots"),
        };
        Some(format!(
            "`{name}` is declared in {shown}{more}; to make several folders one root, list them \
             as `roots` in slc.toml"
        ))
    }

    fn similar_class(&mut self, root: Root, package: Name, name: Name) -> Option<Name> {
        let classes = self.packages.entry(package).or_insert_with(|| {
            let index = self.db.index();
            let is_visible = |class: &Name| {
                let mut namesakes = index.namesakes(*class);
                namesakes
                    .any(|found| found.1 == package && (found.0 == root || package != Name::EMPTY))
            };
            let own = index.class_names().filter(is_visible).map(Name::as_str);
            let mut classes: Vec<_> = own.chain(library::classes_in(package.as_str())).collect();
            classes.sort_unstable();
            classes
        });
        // `closest` looks at only so many candidates. One slip leaves one end of a name alone.
        let text = name.as_str();
        let near = classes.iter().copied().filter(|class| {
            let is_same =
                |pick: fn(&[u8]) -> Option<&u8>| pick(class.as_bytes()) == pick(text.as_bytes());
            class.len().abs_diff(text.len()) <= 2
                && (is_same(<[u8]>::first) || is_same(<[u8]>::last))
        });
        slc_refs::closest(name, near)
    }
}

impl Database {
    /// The dotted names of the public classes called `name` that code under `root` could import:
    /// the project's, then the library's, with `java.util` first.
    pub(crate) fn importable_classes(&self, root: Root, name: Name) -> Vec<String> {
        let is_public = |class| class_info(self, class).modifiers.contains(Modifiers::PUBLIC);
        let mut packages: Vec<_> = self.index().namesakes(name).map(|entry| entry.1).collect();
        packages.sort_unstable_by_key(|package| package.as_str());
        packages.dedup();
        packages.retain(|&package| {
            let candidates = || self.class_cell(root, package, name).candidates(self).iter();
            package != Name::EMPTY
                && candidates().any(|&file| {
                    file_scope(self, file).classes.contains_key(&name)
                        && is_public(ClassId::top_level(self, file, name))
                })
        });
        let mut provided: Vec<_> = library::packages()
            .filter(|package| library::class_source(package, name.as_str()).is_some())
            .map(Name::new)
            .filter(|&package| self.library().class(self, package, name).is_some_and(is_public))
            .collect();
        provided.sort_by_key(|package| package.as_str() != "java.util");
        packages.iter().chain(&provided).map(|package| format!("{package}.{name}")).collect()
    }
}
