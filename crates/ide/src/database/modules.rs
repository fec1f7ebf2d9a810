//! Where the `module-info` files are, and the library's classes that their modules declare.

use camino::Utf8Path;
use slc_defs::{Db, File, Name, Root};

use super::Database;

impl Database {
    /// The `module-info` files at the top of a root's folders. The library's root has those of
    /// every checked root and of the source path.
    pub(super) fn module_files(&self, root: Root) -> Vec<File> {
        if root != Root::LIBRARY {
            let place = self.root_place(root);
            let mut files = self.index().module_files(root).to_vec();
            for folder in place.folders.iter().map(|it| self.folder(it.clone())) {
                files.extend(self.files_named(&folder, Name::MODULE_INFO, &place.extensions));
            }
            // A build that leaves its descriptor out of the compilation still puts it in the jar.
            let is_seen = |path| {
                self.config().is_in_other_module(path) || !self.config().module_excludes(path)
            };
            files.retain(|file| is_seen(file.path(self)));
            files = self.sorted_by_path(files);
            files.dedup();
            return files;
        }
        let roots = Vec::from_iter(self.index().roots());
        let checked = roots.into_iter().flat_map(|root| self.module_files(root));
        let mut files = self.sorted_by_path(checked.collect());
        let config = self.config();
        let mut extensions = config.extensions.clone();
        extensions.extend(config.fallback_extension().map(str::to_owned));
        for folder in config.source_path.iter().map(|it| self.folder(it.clone())) {
            files.extend(self.files_named(&folder, Name::MODULE_INFO, &extensions));
        }
        files
    }

    /// The file on disk with which one of those modules declares a class that the library has too.
    /// So a part of the JDK's sources sees one `String`, whoever names it.
    pub(super) fn replacement_in_module(&self, package: Name, name: Name) -> Option<File> {
        let modules =
            self.class_cell(Root::LIBRARY, Name::EMPTY, Name::MODULE_INFO).candidates(self);
        if modules.is_empty()
            || package == Name::EMPTY
            || self.library().class(self, package, name).is_none()
        {
            return None;
        }
        modules.iter().map(|module| module.path(self)).find_map(|path| {
            let folder = self.package_folder(path.parent()?, package)?;
            let extensions = [Utf8Path::extension(path)?.to_owned()];
            self.files_named(&folder, name, &extensions).next()
        })
    }
}
