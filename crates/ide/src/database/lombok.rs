//! The `lombok.config` files that were sought. They are no inputs: a change to one is rare, and
//! makes a new database.

use std::collections::BTreeSet;
use std::sync::Arc;

use camino::{Utf8Path, Utf8PathBuf};
use dashmap::DashMap;
use rustc_hash::FxBuildHasher;
use slc_defs::{LibraryError, LibraryErrorKind};
use slc_project::is_absence;

use super::Database;

const FILE_NAME: &str = "lombok.config";

/// What was found in each folder that was asked about.
pub(super) type LombokConfigs = DashMap<Utf8PathBuf, Reading, FxBuildHasher>;

/// A folder's `lombok.config` with the files that it imports.
#[derive(Default, PartialEq)]
pub(super) struct Reading {
    text: Option<Arc<str>>,
    /// Those that are left out of the text.
    errors: Vec<LibraryError>,
}

/// Lombok passes over a line that it does not understand, so only damage makes a file unusable.
fn damage(text: &str) -> Option<&'static str> {
    let last = text.rsplit(['\n', '\r']).next().unwrap_or_default().trim();
    let has_key = last.starts_with("lombok.") || last.starts_with("config.");
    if text.contains('\0') {
        Some("it is not text")
    } else if has_key && !last.contains('=') {
        Some("it ends too soon")
    } else {
        None
    }
}

impl Database {
    fn read_lombok_config(&self, folder: &Utf8Path) -> Reading {
        let mut errors = Vec::new();
        let text = self.read_with_imports(&folder.join(FILE_NAME), &mut Vec::new(), &mut errors);
        Reading { text: text.map(Into::into), errors }
    }

    /// The text of each file that it imports, and then its own. A file in `seen` is not read again.
    fn read_with_imports(
        &self,
        path: &Utf8Path,
        seen: &mut Vec<Utf8PathBuf>,
        errors: &mut Vec<LibraryError>,
    ) -> Option<String> {
        let read = match self.loader().read(path) {
            Ok(bytes) => Ok(String::from_utf8_lossy(&bytes).into_owned()),
            Err(error) if is_absence(&error) => return None,
            Err(error) => Err(LibraryErrorKind::from(error)),
        };
        let real = self.loader().real_path(path);
        if seen.contains(&real) {
            return None;
        }
        seen.push(real);
        let sound = read.and_then(|text| match damage(&text) {
            Some(damage) => Err(LibraryErrorKind::Corrupt(damage)),
            None => Ok(text),
        });
        let report = |kind| errors.push(LibraryError { path: path.to_owned(), entry: None, kind });
        let own = sound.map_err(report).ok()?;
        let imports = own.lines().filter_map(|line| line.trim().strip_prefix("import "));
        let imports = imports.map(|it| path.with_file_name(it.trim()));
        let plain = imports.filter(|it| !matches!(it.extension(), Some("jar" | "zip")));
        let texts = plain.filter_map(|it| self.read_with_imports(&it, seen, errors));
        Some(texts.map(|text| text + "\n").collect::<String>() + &own)
    }

    pub(super) fn find_lombok_config(&self, folder: &Utf8Path) -> Option<Arc<str>> {
        let configs = &self.shared.lombok_configs;
        if let Some(known) = configs.get(folder) {
            return known.text.clone();
        }
        let reading = self.read_lombok_config(folder);
        if reading != Reading::default() && self.options().record_reads {
            self.reads().folders.push(folder.to_owned());
        }
        configs.entry(folder.to_owned()).or_insert(reading).text.clone()
    }

    /// The files that were wanted and could not be used, each once, sorted.
    pub(crate) fn lombok_config_errors(&self) -> Vec<LibraryError> {
        let all = self.shared.lombok_configs.iter().flat_map(|it| it.errors.clone());
        Vec::from_iter(BTreeSet::from_iter(all))
    }

    /// Whether a `lombok.config` at or under `path` is no longer what the queries saw.
    pub(crate) fn has_outdated_lombok_config(&self, path: &Utf8Path) -> bool {
        let configs = &self.shared.lombok_configs;
        let differs = |folder: &Utf8Path, seen: &Reading| self.read_lombok_config(folder) != *seen;
        match path.parent().filter(|_| path.ends_with(FILE_NAME)) {
            Some(folder) => configs.get(folder).is_some_and(|seen| differs(folder, &seen)),
            None if configs.is_empty() || !self.is_known_folder(path) => false,
            None => configs.iter().any(|it| it.key().starts_with(path) && differs(it.key(), &it)),
        }
    }
}
