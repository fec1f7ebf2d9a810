//! The `lombok.config` files that were sought. They are no inputs: a change to one is rare, and
//! makes a new database.

use std::sync::Arc;

use camino::{Utf8Path, Utf8PathBuf};
use dashmap::DashMap;
use rustc_hash::FxBuildHasher;

use super::Database;

const FILE_NAME: &str = "lombok.config";

/// The text in each folder that was asked about.
pub(super) type LombokConfigs = DashMap<Utf8PathBuf, Option<Arc<str>>, FxBuildHasher>;

impl Database {
    fn read_lombok_config(&self, folder: &Utf8Path) -> Option<Arc<str>> {
        self.read_with_imports(&folder.join(FILE_NAME), &mut Vec::new()).map(Into::into)
    }

    /// The text of each file that it imports, and then its own. A file in `seen` is not read again.
    fn read_with_imports(&self, path: &Utf8Path, seen: &mut Vec<Utf8PathBuf>) -> Option<String> {
        let bytes = self.loader().read(path).ok()?;
        let real = self.loader().real_path(path);
        if seen.contains(&real) {
            return None;
        }
        seen.push(real);
        let own = String::from_utf8_lossy(&bytes);
        let imports = own.lines().filter_map(|line| line.trim().strip_prefix("import "));
        let texts =
            imports.filter_map(|it| self.read_with_imports(&path.with_file_name(it.trim()), seen));
        Some(texts.map(|text| text + "\n").collect::<String>() + &own)
    }

    pub(super) fn find_lombok_config(&self, folder: &Utf8Path) -> Option<Arc<str>> {
        let configs = &self.shared.lombok_configs;
        if let Some(known) = configs.get(folder) {
            return known.clone();
        }
        let text = self.read_lombok_config(folder);
        if text.is_some() && self.options().record_reads {
            self.reads().folders.push(folder.to_owned());
        }
        configs.entry(folder.to_owned()).or_insert(text).clone()
    }

    /// Whether a `lombok.config` at or under `path` is no longer what the queries saw.
    pub(crate) fn has_outdated_lombok_config(&self, path: &Utf8Path) -> bool {
        let configs = &self.shared.lombok_configs;
        let differs =
            |folder: &Utf8Path, seen: &Option<_>| self.read_lombok_config(folder) != *seen;
        match path.parent().filter(|_| path.ends_with(FILE_NAME)) {
            Some(folder) => configs.get(folder).is_some_and(|seen| differs(folder, &seen)),
            None if configs.is_empty() || !self.is_known_folder(path) => false,
            None => configs.iter().any(|it| it.key().starts_with(path) && differs(it.key(), &it)),
        }
    }
}
