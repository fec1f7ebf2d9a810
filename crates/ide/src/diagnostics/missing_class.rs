//! Help for a class that was not found: an import, another root, or a similar name.

use slc_defs::hir::Modifiers;
use slc_defs::{ClassId, Db, File, Name, Root, Visibility, class_info, file_scope};
use slc_refs::{Program, dotted_name};

use super::{Diagnostic, Fixer};
use crate::database::{Database, Shelf};

/// How many of the project's classes with one name are offered for import.
const MAX_IMPORTS: usize = 16;

/// Advises on the missing classes of one file.
pub(super) struct Advisor<'db> {
    db: &'db Database,
    file: File,
    /// Where it looked for similar names.
    pub(super) shelves: Vec<Shelf>,
    /// The files that are named after a missing class. Their errors say why they lack it.
    pub(super) sought: Vec<File>,
}

impl<'db> Advisor<'db> {
    pub(super) fn new(db: &'db Database, file: File) -> Self {
        Self { db, file, shelves: Vec::new(), sought: Vec::new() }
    }

    /// Adds help and imports to `diagnostic`, and gives the similar name to offer, if any.
    pub(super) fn advise(
        &mut self,
        diagnostic: &mut Diagnostic,
        fixer: &Fixer<'_>,
        package: Option<Name>,
        name: Name,
        similar: Option<Name>,
    ) -> Option<Name> {
        self.note_sought(package, name);
        let scope = file_scope(self.db, self.file);
        let (root, sought_in) = (scope.root, package.unwrap_or(scope.package));
        if let Some(help) = self.other_root(root, sought_in, name) {
            diagnostic.help = Some(help);
            return similar;
        }
        let importable = self.db.importable_classes(root, name);
        if !importable.is_empty() {
            let listed = importable.iter().take(4).map(|class| format!("`{class}`"));
            let listed = listed.collect::<Vec<_>>().join(" or ");
            if let Some(package) = package {
                diagnostic.help = Some(format!("did you mean {listed}?"));
                importable
                    .iter()
                    .take(MAX_IMPORTS)
                    .for_each(|class| _ = fixer.requalify(package.join(name), class));
            } else {
                diagnostic.help = Some(format!("import {listed}"));
                importable.iter().take(MAX_IMPORTS).for_each(|class| _ = fixer.import(class));
            }
        } else if similar.is_none() {
            let similar = self.similar_class(root, sought_in, name)?;
            diagnostic.help = Some(format!("did you mean `{similar}`?"));
            return Some(similar);
        }
        similar
    }

    fn note_sought(&mut self, package: Option<Name>, name: Name) {
        let (db, scope) = (self.db, file_scope(self.db, self.file));
        if !db.has_loaded_files() {
            return;
        }
        let on_demand =
            scope.header.imports.iter().filter(|it| it.is_on_demand && package.is_none());
        let imported = on_demand.map(|it| dotted_name(&it.path));
        for package in imported.chain([package.unwrap_or(scope.package)]) {
            self.sought.extend(db.class_cell(scope.root, package, name).candidates(db));
        }
    }

    fn other_root(&self, root: Root, package: Name, name: Name) -> Option<String> {
        let db = self.db;
        let (first, count) = db.index().first_declaring_elsewhere(db, root, package, name)?;
        let is_test = db.index().declaration(first).is_some_and(|it| db.is_test(it.root));
        let (first, own) = (first.path(db), self.file.path(db));
        let shared = own.ancestors().find(|folder| first.starts_with(folder));
        let shown = shared.and_then(|folder| first.strip_prefix(folder).ok()).unwrap_or(first);
        if is_test && count == 1 && !db.is_test(root) {
            return Some(format!(
                "`{name}` is declared in {shown}, and main code does not see tests"
            ));
        }
        let more = match count - 1 {
            0 => ", under another root".to_owned(),
            others => format!(" and {others} more, under other roots"),
        };
        Some(format!(
            "`{name}` is declared in {shown}{more}; to make several folders one root, list them \
             as `roots` in slc.toml"
        ))
    }

    fn similar_class(&mut self, root: Root, package: Name, name: Name) -> Option<Name> {
        let mut near = self.db.library_classes_near(package, name);
        for shelf in Shelf::near(root, package, name) {
            near.extend(self.db.index().directory().neighbours(shelf, name));
            self.shelves.push(shelf);
        }
        self.db.count_steps(near.len());
        near.sort_unstable();
        near.dedup();
        slc_refs::closest(name, near)
    }
}

impl Database {
    /// The dotted names of public classes called `name` that code under `root` could import: the
    /// first few of the project's, then the library's, with `java.util` first.
    pub(crate) fn importable_classes(&self, root: Root, name: Name) -> Vec<String> {
        let declaring: Vec<_> = {
            let index = self.index();
            let packages = index.directory().packages_with_public(name);
            let packages = packages.inspect(|_| self.count_steps(1));
            packages.filter(|&it| self.is_visible(root, it, name)).take(MAX_IMPORTS).collect()
        };
        let mut provided = self.library_packages_with(name).to_vec();
        provided.retain(|package| {
            *package != Name::EMPTY
                && !declaring.contains(package)
                && self.library().visibility(*package) == Some(Visibility::Visible)
        });
        provided.sort_by_key(|package| package.as_str() != "java.util");
        let is_public = |it: ClassId| class_info(self, it).modifiers.contains(Modifiers::PUBLIC);
        let find = |package| Program::new(self).find_class(root, package, name);
        let packages =
            declaring.into_iter().chain(provided).filter(|&it| find(it).is_some_and(is_public));
        packages.map(|package| format!("{package}.{name}")).collect()
    }
}
