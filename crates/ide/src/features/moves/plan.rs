//! Which package each moved file comes to be in.

use camino::{Utf8Path, Utf8PathBuf};
use rustc_hash::{FxHashMap, FxHashSet};
use slc_defs::{ClassId, Db, Dialect, File, Name, Origin, Root, Site, file_scope};
use slc_project::{SourceSet, root_folder};
use slc_syntax::{TextSize, is_identifier};

use super::names::FileEdit;
use crate::TextEdit;
use crate::database::{Database, Places};
use crate::features::{FileMove, javadoc, modules};

/// The files that change their package.
#[derive(Default)]
pub(super) struct Plan {
    /// The new package of each.
    pub(super) packages: FxHashMap<File, Name>,
    /// Their classes, by new package and name.
    pub(super) arrivals: FxHashMap<(Name, Name), ClassId>,
    /// The classes that are renamed with their files, which need not change their package.
    pub(super) new_names: FxHashMap<ClassId, Name>,
    /// The packages that they leave.
    pub(super) left: FxHashMap<Name, Departure>,
    /// The names by which a file that stays may be affected.
    pub(super) names: FxHashSet<Name>,
}

#[derive(Default)]
pub(super) struct Departure {
    /// The packages that its files go to.
    pub(super) targets: FxHashSet<Name>,
    /// The roots of those that stay.
    pub(super) remaining: FxHashSet<Root>,
}

/// The class that a file is named after.
fn main_class(db: &Database, file: File) -> Option<ClassId> {
    file_scope(db, file).classes.get(&Name::new(file.path(db).file_stem()?)).copied()
}

/// Where a checked file declares the class that it is named after.
pub(super) fn name_of_main_class(db: &Database, file: File) -> Option<TextSize> {
    let class =
        db.index().is_checked(file).then_some(file).and_then(|file| main_class(db, file))?;
    Some(db.location(Site::Class(class))?.range.start())
}

/// The package that `file` belongs in at `target`, when what is moved is `moved` or in it.
fn package_at(db: &Database, file: File, moved: &Utf8Path, target: &Utf8Path) -> Option<Name> {
    let (scope, path, config) = (file_scope(db, file), file.path(db), db.config());
    let is_java = file.origin(db) == Origin::Source(Dialect::Java);
    let can_have_package = scope.header.module.is_none() && !(is_java && scope.is_compact);
    // Of a file that is not in its package's folder, the folder says nothing.
    let own = root_folder(path.parent()?, scope.package.as_str().split_terminator('.'))?;
    let folder = target.parent().filter(|_| can_have_package && !own.starts_with(moved))?;
    let stated = config.module_of(target).into_iter().flat_map(|module| &module.sources);
    let stated = stated.chain(&config.roots).chain(&config.source_path).map(Utf8PathBuf::as_path);
    let conventional = folder.ancestors().filter(|it| SourceSet::of(it).is_some());
    let tops = stated.chain(conventional).chain([own]);
    let below =
        tops.filter_map(|top| folder.strip_prefix(top).ok()).min_by_key(|it| it.as_str().len())?;
    below.iter().try_fold(Name::EMPTY, |outer, name| {
        is_identifier(name).then(|| outer.join(Name::new(name)))
    })
}

impl Plan {
    /// `renamed` are the files whose classes take their new names.
    pub(super) fn new(db: &Database, moves: &[FileMove], renamed: &[&Utf8Path]) -> Self {
        let mut plan = Self::default();
        for FileMove { from, to } in moves {
            for path in db.known_paths(&Places::one(from)) {
                let (Some(file), Ok(rest)) = (db.source_file(&path), path.strip_prefix(from))
                else {
                    continue;
                };
                let target: Utf8PathBuf = to.iter().chain(rest).collect();
                if renamed.contains(&path.as_path()) {
                    plan.new_names
                        .extend(main_class(db, file).zip(target.file_stem().map(Name::new)));
                }
                let package = package_at(db, file, from, &target);
                if let Some(package) = package.filter(|it| *it != file_scope(db, file).package) {
                    plan.add(db, file, package);
                }
            }
        }
        let staying =
            db.source_files().into_iter().filter(|file| !plan.packages.contains_key(file));
        for file in staying {
            let place = db.index().declaration(file).map(|it| (it.package, it.root));
            let (package, root) =
                place.unwrap_or_else(|| (file_scope(db, file).package, file_scope(db, file).root));
            if let Some(departure) = plan.left.get_mut(&package) {
                departure.remaining.insert(root);
            }
        }
        plan
    }

    fn add(&mut self, db: &Database, file: File, package: Name) {
        let scope = file_scope(db, file);
        self.packages.insert(file, package);
        self.left.entry(scope.package).or_default().targets.insert(package);
        self.names
            .extend((scope.package != Name::EMPTY).then(|| modules::last_segment(scope.package)));
        for (&name, &class) in &scope.classes {
            let new_name = self.new_names.get(&class).copied().unwrap_or(name);
            self.names.extend([name, new_name]);
            self.arrivals.insert((package, new_name), class);
        }
    }

    /// The package of a file after the moves.
    pub(super) fn package_of(&self, db: &Database, file: File) -> Name {
        self.packages.get(&file).copied().unwrap_or_else(|| file_scope(db, file).package)
    }

    /// Where the files of `package` go, if code under `root` sees none stay.
    pub(super) fn successors(
        &self,
        db: &Database,
        root: Root,
        package: Name,
    ) -> Option<&FxHashSet<Name>> {
        let departure = self.left.get(&package).filter(|_| !db.library().has_package(package))?;
        let is_seen = |other: &Root| *other == root || !db.is_test(*other);
        (!departure.remaining.iter().any(is_seen)).then_some(&departure.targets)
    }

    /// The edits to the checked files.
    pub(super) fn edits(&self, db: &Database) -> Vec<TextEdit> {
        if self.packages.is_empty() {
            return Vec::new();
        }
        let names = Vec::from_iter(self.names.iter().copied());
        let mut files = javadoc::files_naming(db, &names);
        db.with_mentions(|mentions| {
            files.extend(names.iter().flat_map(|name| mentions.mentioning(*name)))
        });
        files.extend(self.packages.keys().filter(|file| db.index().is_checked(**file)));
        files.retain(|file| db.has_decoded(*file));
        let mut files = db.sorted_by_path(files);
        files.dedup();
        db.map_parallel(&files, |db, &file| FileEdit::new(db, self, file).finish()).concat()
    }
}
