//! What a workspace that compiles gives.

use std::collections::BTreeMap;

use camino::Utf8PathBuf;
use slc_defs::Severity;

use super::Workspace;
use crate::build::Files;
use crate::{Build, BuildError};

impl Workspace {
    /// The class files of the checked files and of those that they load, as of the last check.
    /// Set [`Options::build`](crate::Options::build) to have them made.
    pub fn build(&self) -> Result<Build, BuildError> {
        Build::new(self.compiled_files()?)
    }

    /// The same for each module that its files declare, and for the files in no module. Two
    /// descriptors cannot share one build.
    pub fn build_by_module(&self) -> Result<BTreeMap<Option<String>, Build>, BuildError> {
        Build::by_module(self.compiled_files()?)
    }

    fn compiled_files(&self) -> Result<Files, BuildError> {
        if self.options().build.is_none() || !self.is_current() {
            return Err(BuildError::NotCompiled);
        }
        let mut diagnostics = self.answers.diagnostics.values().flatten();
        if diagnostics.any(|it| it.severity == Severity::Error)
            || !self.library_errors().is_empty()
            || self.needs_sync()
        {
            return Err(BuildError::HasErrors);
        }
        let compiled = self.answers.classes.iter();
        let files = compiled.map(|(file, classes)| (file.path(&self.db), classes));
        let sorted = super::answers::sorted_by_path(files, |file| file.0).into_iter();
        let whole = sorted.map(|(source, classes)| match classes {
            Ok(classes) => Ok((source.to_owned(), classes.clone())),
            Err(gap) => Err(BuildError::UnknownClass { source: source.to_owned(), line: gap.line }),
        });
        whole.collect()
    }

    /// The files that were added one by one, in no order.
    pub fn named_files(&self) -> impl Iterator<Item = &Utf8PathBuf> {
        self.wanted.named.iter()
    }

    /// The jars and class folders that its classes need to run, in order. The jars of `lib/*` and
    /// those that manifests name are among them.
    pub fn class_path(&self) -> Vec<Utf8PathBuf> {
        let jdk = self.options().config.library.jdk.as_ref();
        let is_of_platform = |path: &Utf8PathBuf| {
            jdk.is_some_and(|home| path.starts_with(home))
                && matches!(path.file_name(), Some("modules" | "rt.jar"))
        };
        let paths = self.library_paths().iter();
        paths.filter(|path| path.exists() && !is_of_platform(path)).cloned().collect()
    }
}
