//! Which module code is in, and what modules read and export (JLS 7.3, 7.7).

use rustc_hash::{FxHashMap, FxHashSet};
use slc_defs::hir::{DirectiveKind, ModuleDecl};
use slc_defs::{Db, Exports, File, ModuleDescriptor, Name, Requires, Root, file_scope};

use crate::Program;
use crate::scope::imports::dotted_name;

/// A module that the sources declare.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct SourceModule {
    /// Its `module-info`.
    pub(crate) file: File,
    pub(crate) descriptor: ModuleDescriptor,
    /// Whether it is one of the JDK's own, which may use its internals and previews.
    pub(crate) is_platform: bool,
}

/// The modules that a module reads.
#[derive(Debug, Default, PartialEq, Eq)]
pub(super) struct Readability {
    /// Each once, nearest first.
    pub(super) modules: Vec<Name>,
    /// Whether one is automatic, which makes all of those readable.
    pub(super) has_automatic: bool,
    /// Whether one is missing, and may have made any other readable.
    pub(super) is_incomplete: bool,
}

fn describe(declaration: &ModuleDecl) -> ModuleDescriptor {
    let name = dotted_name(&declaration.name);
    let (mut requires, mut exports) = (Vec::new(), Vec::new());
    for directive in &declaration.directives {
        match &directive.kind {
            &DirectiveKind::Requires { ref module, is_static, is_transitive } => {
                requires.push(Requires { module: dotted_name(module), is_transitive, is_static });
            }
            DirectiveKind::Exports { package, to } => {
                let to = to.iter().map(|module| dotted_name(module)).collect();
                exports.push(Exports { package: dotted_name(package), to });
            }
            DirectiveKind::Opens { .. }
            | DirectiveKind::Uses(_)
            | DirectiveKind::Provides { .. } => {}
        }
    }
    if name != Name::JAVA_BASE && requires.iter().all(|it| it.module != Name::JAVA_BASE) {
        requires.push(Requires { module: Name::JAVA_BASE, is_transitive: false, is_static: false });
    }
    ModuleDescriptor { name, requires, exports }
}

/// The module that `file` declares. Release 8 has no modules.
#[salsa::tracked(returns(as_ref))]
fn declared_module(db: &dyn Db, file: File) -> Option<SourceModule> {
    let library = db.library();
    let declaration =
        file_scope(db, file).header.module.as_deref().filter(|_| library.release() > 8)?;
    let descriptor = describe(declaration);
    // The built-in API does not list the modules that export nothing.
    let is_platform = descriptor.name.as_str().starts_with("jdk.")
        || library.modules().contains(&descriptor.name);
    Some(SourceModule { file, descriptor, is_platform })
}

/// The `module-info` files of a root.
fn module_files(db: &dyn Db, root: Root) -> &[File] {
    db.class_cell(root, Name::EMPTY, Name::MODULE_INFO).candidates(db)
}

/// The `module-info` of the root that a source file is in. A root may have several folders.
#[salsa::tracked(returns(copy))]
fn module_file(db: &dyn Db, file: File) -> Option<File> {
    let path = file.path(db);
    let is_above =
        |other: &File| other.path(db).parent().is_some_and(|folder| path.starts_with(folder));
    module_files(db, file_scope(db, file).root).iter().copied().find(is_above)
}

/// The first file that declares each module that any other may require.
#[salsa::tracked]
fn module_files_by_name(db: &dyn Db) -> FxHashMap<Name, File> {
    let modules =
        module_files(db, Root::LIBRARY).iter().rev().filter_map(|&file| declared_module(db, file));
    modules.map(|module| (module.descriptor.name, module.file)).collect()
}

/// What the module that `file` declares reads.
#[salsa::tracked]
fn readability(db: &dyn Db, file: File) -> Readability {
    let Some(SourceModule { descriptor, .. }) = declared_module(db, file) else {
        return Readability::default();
    };
    let program = Program::new(db);
    let added = db.library().grants().read_by(descriptor.name.as_str()).flatten().map(Name::new);
    let added = added.filter(|&name| program.find_module(name).is_some());
    program.read_through(descriptor.requires.iter().map(|it| it.module).chain(added))
}

/// The packages that a module gets from the modules that it reads.
#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct ImportedPackages {
    /// The module that exports each.
    pub(crate) exporters: FxHashMap<Name, Name>,
    /// The first package that two modules export, with the second of them.
    pub(crate) split: Option<(Name, Name)>,
}

/// What the module that `file` declares gets.
#[salsa::tracked]
fn imported_packages(db: &dyn Db, file: File) -> ImportedPackages {
    let (program, mut imported) = (Program::new(db), ImportedPackages::default());
    let own = declared_module(db, file).map(|it| it.descriptor.name);
    let others = readability(db, file).modules.iter().filter(|&&name| Some(name) != own);
    for other in others.filter_map(|&name| program.find_module(name)) {
        for exports in other.exports.iter().filter(|it| it.reaches(own)) {
            if *imported.exporters.entry(exports.package).or_insert(other.name) != other.name {
                imported.split.get_or_insert((exports.package, other.name));
            }
        }
    }
    imported
}

impl<'a> Program<'a> {
    pub(crate) fn imported_packages(self, module: &SourceModule) -> &'a ImportedPackages {
        imported_packages(self.db, module.file)
    }

    /// The name of the module that a source file is in, if it is in one.
    pub fn module_name(self, file: File) -> Option<Name> {
        self.module_of(file).map(|module| module.descriptor.name)
    }

    pub(crate) fn module_of(self, file: File) -> Option<&'a SourceModule> {
        declared_module(self.db, module_file(self.db, file)?)
    }

    /// The module that `file` declares, wherever it is.
    pub(crate) fn declared_module(self, file: File) -> Option<&'a SourceModule> {
        declared_module(self.db, file)
    }

    pub(super) fn modules_of_root(self, root: Root) -> impl Iterator<Item = &'a SourceModule> {
        module_files(self.db, root).iter().filter_map(move |&file| declared_module(self.db, file))
    }

    /// The module of that name that the sources declare.
    pub(crate) fn source_module(self, name: Name) -> Option<&'a SourceModule> {
        declared_module(self.db, *module_files_by_name(self.db).get(&name)?)
    }

    /// A module of the sources, or else of the library.
    pub(crate) fn find_module(self, name: Name) -> Option<&'a ModuleDescriptor> {
        self.source_module(name).map(|it| &it.descriptor).or_else(|| self.db.library().module(name))
    }

    /// The same, as code in `file` sees it. Its own module need not be checked.
    pub(crate) fn module_seen_from(self, file: File, name: Name) -> Option<&'a ModuleDescriptor> {
        let own = self.module_of(file).map(|it| &it.descriptor).filter(|it| it.name == name);
        own.or_else(|| self.find_module(name))
    }

    pub(super) fn readability(self, module: &SourceModule) -> &'a Readability {
        readability(self.db, module.file)
    }

    /// `required`, and the modules that those pass on with `requires transitive`.
    fn read_through(self, required: impl Iterator<Item = Name>) -> Readability {
        let (mut read, mut seen) = (Readability::default(), FxHashSet::default());
        read.modules.extend(required.filter(|&name| seen.insert(name)));
        let mut next = 0;
        while let Some(&name) = read.modules.get(next) {
            let module = self.find_module(name);
            read.is_incomplete |= module.is_none();
            read.has_automatic |= module.is_some_and(ModuleDescriptor::is_automatic);
            let passed_on = module.into_iter().flat_map(passed_on);
            read.modules.extend(passed_on.filter(|&name| seen.insert(name)));
            next += 1;
        }
        read
    }

    /// The packages that `import module` gives `file` (JLS 7.5.5), if there is such a module.
    pub(crate) fn packages_of_module(self, file: File, name: Name) -> Option<Vec<Name>> {
        let (module, importer) = (self.module_seen_from(file, name)?, self.module_name(file));
        let others = self.read_through(passed_on(module)).modules.into_iter();
        let all = [module].into_iter().chain(others.filter_map(|it| self.find_module(it)));
        let exports = all.flat_map(|it| &it.exports).filter(|it| it.reaches(importer));
        Some(exports.map(|it| it.package).collect())
    }
}

fn passed_on(module: &ModuleDescriptor) -> impl Iterator<Item = Name> {
    module.requires.iter().filter(|it| it.is_transitive).map(|it| it.module)
}
