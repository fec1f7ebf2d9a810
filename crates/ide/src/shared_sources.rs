//! What the workspaces of a project's modules have in common.

use std::fmt;
use std::sync::{Arc, OnceLock};

use camino::{Utf8Path, Utf8PathBuf};
use dashmap::DashMap;
use rustc_hash::FxBuildHasher;
use slc_defs::Name;
use slc_project::TopLevel;

/// The texts of modules' files, and what they declare. Workspaces that are given clones of one
/// keep a file that they all see once, and lex it once.
#[derive(Clone, Default)]
pub struct SharedSources(Arc<DashMap<Utf8PathBuf, Arc<SharedSource>, FxBuildHasher>>);

pub(crate) struct SharedSource {
    pub(crate) text: Arc<str>,
    top_level: OnceLock<(Name, Vec<(Name, bool)>)>,
}

impl SharedSources {
    /// The entry for a file with this text. Texts are compared, so no entry can be stale.
    pub(crate) fn get(&self, path: &Utf8Path, text: &Arc<str>) -> Arc<SharedSource> {
        let known = self.0.get(path).map(|entry| entry.clone());
        known.filter(|it| Arc::ptr_eq(&it.text, text) || it.text == *text).unwrap_or_else(|| {
            let source = Arc::new(SharedSource { text: text.clone(), top_level: OnceLock::new() });
            self.0.insert(path.to_owned(), source.clone());
            source
        })
    }
}

impl SharedSource {
    /// Its package, and each top-level class with whether it is public.
    pub(crate) fn top_level(&self) -> &(Name, Vec<(Name, bool)>) {
        self.top_level.get_or_init(|| {
            let TopLevel { package, classes } = TopLevel::of(&self.text);
            let classes = classes.into_iter().map(|(name, is_public)| (Name::new(name), is_public));
            (Name::new(&package.join(".")), classes.collect())
        })
    }
}

impl fmt::Debug for SharedSources {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("SharedSources").finish_non_exhaustive()
    }
}
