//! What a file's imports bring into scope (JLS 7.5).

use rustc_hash::FxHashMap;
use slc_defs::hir::{Ident, Import};
use slc_defs::{ClassId, Db, File, FileScope, Name, Owner, PackageContents, file_scope};

use super::access::Route;
use super::type_lookup::{TypeLookup, TypeScope};
use super::type_names::PathTarget;
use crate::Program;
use crate::findings::{Findings, Keep};

/// The names of an import that make a package or class, and a static import's member after them.
pub(crate) fn split_import(import: &Import) -> (&[Ident], Option<Ident>) {
    match import.path.split_last() {
        Some((&member, class)) if import.is_static && !import.is_on_demand => (class, Some(member)),
        _ => (&import.path, None),
    }
}

/// The classes whose static members a file imports.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct StaticImports {
    /// Each single import's member and class, sorted by member. A class that is in error is none.
    pub single: Vec<(Name, Option<ClassId>)>,
    /// Each class imported with `.*`.
    pub on_demand: Vec<Option<ClassId>>,
}

impl StaticImports {
    /// The classes from which `name` is imported singly.
    pub fn named(&self, name: Name) -> impl Iterator<Item = Option<ClassId>> {
        let first = self.single.partition_point(|import| import.0.as_str() < name.as_str());
        self.single[first..]
            .iter()
            .take_while(move |import| import.0 == name)
            .map(|import| import.1)
    }
}

/// The static imports of `file`.
#[salsa::tracked]
pub fn static_imports(db: &dyn Db, file: File) -> StaticImports {
    let mut imports = StaticImports::default();
    for import in file_scope(db, file).header.imports.iter().filter(|import| import.is_static) {
        let class = Program::new(db).import_target(file, import).class();
        match split_import(import).1 {
            Some(member) => imports.single.push((member.name, class)),
            None => imports.on_demand.push(class),
        }
    }
    imports.single.sort_by_key(|import| import.0.as_str());
    imports
}

/// Up to this many imports are quicker to search than to index.
const FEW_IMPORTS: usize = 64;

/// The name that an import gives, which is none if it ends in `.*`.
fn imported_name(import: &Import) -> Option<Name> {
    (!import.is_on_demand).then(|| import.path.last().map_or(Name::EMPTY, |last| last.name))
}

/// The positions of a file's imports, by the name that each gives.
#[salsa::tracked]
fn import_positions(db: &dyn Db, file: File) -> FxHashMap<Option<Name>, Vec<usize>> {
    let mut positions = FxHashMap::<_, Vec<_>>::default();
    for (position, import) in file_scope(db, file).header.imports.iter().enumerate() {
        positions.entry(imported_name(import)).or_default().push(position);
    }
    positions
}

/// The imports of `name`, or with no name those that end in `.*`.
fn imports_of<'a>(
    db: &'a dyn Db,
    file: File,
    scope: &'a FileScope,
    name: Option<Name>,
) -> impl Iterator<Item = &'a Import> {
    let all = &scope.header.imports[..];
    let (searched, indexed) = if all.len() <= FEW_IMPORTS {
        (all, None)
    } else {
        (&[][..], import_positions(db, file).get(&name))
    };
    let searched = searched.iter().filter(move |import| imported_name(import) == name);
    searched.chain(indexed.into_iter().flatten().map(|&position| &all[position]))
}

impl Program<'_> {
    /// Resolves and checks the package or class that an import names.
    pub(crate) fn resolve_import(
        self,
        file: File,
        import: &Import,
        findings: &mut Findings,
    ) -> PathTarget {
        let may_be_package = import.is_on_demand && !import.is_static;
        let (path, _) = split_import(import);
        let mut target = PathTarget::Package(Name::EMPTY);
        for (position, &name) in path.iter().enumerate() {
            let may_be_package = may_be_package || position + 1 < path.len();
            target = if position == 0 && may_be_package {
                findings.link(name, crate::Target::Package(name.name), crate::Ty::ERROR, None);
                PathTarget::Package(name.name)
            } else {
                self.select_type(TypeScope::of_file(file), target, name, may_be_package, findings)
            };
        }
        target
    }

    fn import_target(self, file: File, import: &Import) -> PathTarget {
        self.resolve_import(file, import, &mut Findings::new(Owner::File(file), Keep::Nothing))
    }

    /// The class that the file imports by name.
    pub(super) fn single_import(self, file: File, scope: &FileScope, name: Name) -> TypeLookup {
        let mut found = TypeLookup::Missing;
        for import in imports_of(self.db, file, scope, Some(name)) {
            found = found.merge(match self.import_target(file, import).class() {
                None => TypeLookup::Unknown,
                Some(class) if import.is_static => self.static_member_type(file, class, name),
                // A clash with this import is reported at the import, and not at each use.
                Some(class) => return TypeLookup::Found(class),
            });
        }
        found
    }

    pub(crate) fn static_member_type(self, file: File, class: ClassId, name: Name) -> TypeLookup {
        match self.member_type(TypeScope::of_file(file), Route::Qualifier(class), name) {
            TypeLookup::Found(member) if !self.info(member).modifiers.is_static() => {
                TypeLookup::Missing
            }
            TypeLookup::Inaccessible(_) => TypeLookup::Missing,
            lookup => lookup,
        }
    }

    /// The class that `java.lang` or an import ending in `.*` gives.
    pub(super) fn on_demand_import(
        self,
        scope: TypeScope,
        file: &FileScope,
        name: Name,
    ) -> TypeLookup {
        let mut found = self.package_member(file, Name::JAVA_LANG, name);
        let mut inheritors = Vec::new();
        for import in imports_of(self.db, scope.file, file, None) {
            found = found.merge(match self.import_target(scope.file, import) {
                PathTarget::Error => TypeLookup::Unknown,
                PathTarget::Package(package) => match self.package_member(file, package, name) {
                    TypeLookup::Missing
                        if self.package_contents(file.root, package)
                            != PackageContents::Classes =>
                    {
                        TypeLookup::Unknown
                    }
                    lookup => lookup,
                },
                PathTarget::Class(class)
                    if !self.info(class).member_classes.contains_key(&name) =>
                {
                    inheritors.extend(import.is_static.then_some(class));
                    TypeLookup::Missing
                }
                PathTarget::Class(class) if import.is_static => {
                    self.static_member_type(scope.file, class, name)
                }
                PathTarget::Class(class) => {
                    self.member_type(TypeScope::of_file(scope.file), Route::Qualifier(class), name)
                }
            });
        }
        // A class may import its own members, and its header cannot wait for what it inherits.
        let is_package = || self.package_contents(file.root, name) != PackageContents::Nothing;
        if inheritors.is_empty()
            || (scope.header_of.is_some()
                && (matches!(found, TypeLookup::Found(_)) || is_package()))
        {
            return found;
        }
        let others = inheritors.into_iter().filter(|&class| Some(class) != scope.header_of);
        others.fold(found, |found, class| {
            found.merge(self.static_member_type(scope.file, class, name))
        })
    }
}
