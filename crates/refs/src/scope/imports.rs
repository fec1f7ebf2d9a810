//! What a file's imports bring into scope (JLS 7.5).

use rustc_hash::FxHashMap;
pub use slc_defs::hir::dotted_name;
use slc_defs::hir::{Ident, Import, Span};
use slc_defs::{ClassId, Db, File, FileScope, Name, Owner, PackageContents, file_scope};

use super::paths::PathTarget;
use crate::findings::{Findings, Keep};
use crate::{Program, Resolver, Route, Target, Ty, TypeLookup};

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
        let class = Resolver::of_file(Program::new(db), file).import_target(import).class();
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

/// The tokens of a dotted name, which javac reports at its last `.`.
pub(crate) fn span_of(path: &[Ident]) -> Span {
    match path {
        [] => Span::default(),
        [only] => only.span(),
        [first, .., last] => Span { first: first.token, ..last.span_after_dot() },
    }
}

/// The imports of a file that end in `.*` or say `module`.
#[derive(Default, PartialEq, Eq)]
struct OnDemandImports {
    /// `java.lang` and the packages imported, each once.
    packages: Vec<Name>,
    /// The packages of the modules imported, each once.
    of_modules: Vec<Name>,
    /// The positions of the imports from classes. Resolving those here could close a cycle.
    from_classes: Vec<usize>,
    /// Whether a package or module is missing, and may have had any class.
    is_incomplete: bool,
}

#[salsa::tracked]
fn on_demand_imports(db: &dyn Db, file: File) -> OnDemandImports {
    let (program, scope) = (Program::new(db), file_scope(db, file));
    let mut found = OnDemandImports { packages: vec![Name::JAVA_LANG], ..Default::default() };
    let mut modules = Vec::from_iter(scope.is_compact.then_some(Name::JAVA_BASE));
    for (position, import) in scope.header.imports.iter().enumerate() {
        if import.is_module {
            modules.push(dotted_name(&import.path));
        } else if import.is_on_demand {
            let package = import.path.iter().try_fold(Name::EMPTY, |package, part| {
                let is_class = || program.find_class(scope.root, package, part.name).is_some();
                (package == Name::EMPTY || !is_class()).then(|| package.join(part.name))
            });
            match package.filter(|_| !import.is_static) {
                Some(package) => {
                    let contents = program.package_contents(scope.root, package);
                    found.is_incomplete |= contents != PackageContents::Classes
                        || program.may_lack_classes(file, package);
                    found.packages.push(package);
                }
                None => found.from_classes.push(position),
            }
        }
    }
    for module in modules {
        let without_modules = || (module == Name::JAVA_BASE).then(|| db.library().base_packages());
        let packages = program.packages_of_module(file, module).or_else(without_modules);
        found.is_incomplete |= packages.is_none();
        found.of_modules.extend(packages.into_iter().flatten());
    }
    for packages in [&mut found.packages, &mut found.of_modules] {
        let mut seen = rustc_hash::FxHashSet::default();
        packages.retain(|&package| seen.insert(package));
    }
    found
}

/// How the classes of a package come into scope.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Imported {
    OnDemand,
    WithModule,
}

/// Up to this many packages are quicker to search for each name than to list.
const FEW_PACKAGES: usize = 128;

/// For each simple name, those of the packages that a file imports which may have it, in order.
#[salsa::tracked(returns(as_ref))]
fn packages_by_class(
    db: &dyn Db,
    file: File,
    origin: Imported,
) -> Option<FxHashMap<Name, Vec<Name>>> {
    let mut found = FxHashMap::<_, Vec<_>>::default();
    for &package in on_demand_imports(db, file).packages(origin) {
        let in_source = db.listing_cell(file_scope(db, file).root, package)?.names(db);
        let compiled = db.library().classes_in(package);
        for &name in in_source.iter().chain(compiled.iter().filter(|it| !in_source.contains(it))) {
            found.entry(name).or_default().push(package);
        }
    }
    Some(found)
}

impl OnDemandImports {
    fn packages(&self, origin: Imported) -> &[Name] {
        match origin {
            Imported::OnDemand => &self.packages,
            Imported::WithModule => &self.of_modules,
        }
    }
}

impl Resolver<'_> {
    /// Resolves and checks the package or class that an import names.
    pub(crate) fn resolve_import(self, import: &Import, findings: &mut Findings) -> PathTarget {
        let may_be_package = import.is_on_demand && !import.is_static;
        let (outside, (path, _)) = (Self::of_file(self.program, self.file), split_import(import));
        let mut target = PathTarget::Package(Name::EMPTY);
        for (position, &name) in path.iter().enumerate() {
            let may_be_package = may_be_package || position + 1 < path.len();
            target = if position == 0 && may_be_package {
                findings.link(name, Target::Package(name.name), Ty::ERROR, None);
                PathTarget::Package(name.name)
            } else {
                outside.select_type(target, name, may_be_package, findings)
            };
        }
        target
    }

    pub(super) fn import_target(self, import: &Import) -> PathTarget {
        self.resolve_import(import, &mut Findings::new(Owner::File(self.file), Keep::Nothing))
    }

    /// The class that the file imports by name.
    pub(super) fn single_import(self, name: Name) -> TypeLookup {
        let find = || self.search_single_imports(name);
        self.program.cache.map_or_else(find, |it| {
            *it.files.get(self.file).single_imports.get_or_insert_with(name, find)
        })
    }

    fn search_single_imports(self, name: Name) -> TypeLookup {
        let mut found = TypeLookup::Missing;
        for import in imports_of(self.program.db, self.file, self.file_scope(), Some(name)) {
            found = found.merge(match self.import_target(import).class() {
                None => TypeLookup::Unknown,
                Some(class) if import.is_static => self.static_member_type(class, name),
                // A clash with this import is reported at the import, and not at each use.
                Some(class) => return TypeLookup::Found(class),
            });
        }
        found
    }

    pub(crate) fn static_member_type(self, class: ClassId, name: Name) -> TypeLookup {
        match Self::of_file(self.program, self.file).member_type(Route::Qualifier(class), name) {
            TypeLookup::Found(member) if !self.program.info(member).modifiers.is_static() => {
                TypeLookup::Missing
            }
            TypeLookup::Inaccessible(_) => TypeLookup::Missing,
            lookup => lookup,
        }
    }

    fn in_packages(self, origin: Imported, name: Name) -> TypeLookup {
        let mut packages = on_demand_imports(self.program.db, self.file).packages(origin);
        // The library may not list a top-level class with a `$` in its name.
        if packages.len() > FEW_PACKAGES
            && !name.as_str().contains('$')
            && let Some(index) = packages_by_class(self.program.db, self.file, origin)
        {
            packages = index.get(&name).map_or(&[], Vec::as_slice);
        }
        let each = packages.iter().map(|&package| self.package_member(package, name));
        each.fold(TypeLookup::Missing, TypeLookup::merge)
    }

    /// The class that an `import module` gives.
    pub(super) fn module_import(self, name: Name) -> TypeLookup {
        self.in_packages(Imported::WithModule, name)
    }

    /// The class that `java.lang` or an import ending in `.*` gives.
    pub(super) fn on_demand_import(self, name: Name) -> TypeLookup {
        let (program, file) = (self.program, self.file_scope());
        let imports = on_demand_imports(program.db, self.file);
        let mut found = self.in_packages(Imported::OnDemand, name);
        if imports.is_incomplete {
            found = found.merge(TypeLookup::Unknown);
        }
        let mut inheritors = Vec::new();
        for import in imports.from_classes.iter().map(|&position| &file.header.imports[position]) {
            found = found.merge(match self.import_target(import).class() {
                None => TypeLookup::Unknown,
                Some(class) if !program.info(class).member_classes.contains_key(&name) => {
                    inheritors.extend(import.is_static.then_some(class));
                    TypeLookup::Missing
                }
                Some(class) if import.is_static => self.static_member_type(class, name),
                Some(class) => {
                    Self::of_file(program, self.file).member_type(Route::Qualifier(class), name)
                }
            });
        }
        // A class may import its own members, and its header cannot wait for what it inherits.
        if inheritors.is_empty()
            || (self.header_of.is_some()
                && (matches!(found, TypeLookup::Found(_)) || self.is_package(name)))
        {
            return found;
        }
        let others = inheritors.into_iter().filter(|&class| Some(class) != self.header_of);
        others.fold(found, |found, class| found.merge(self.static_member_type(class, name)))
    }
}
