//! What a build tool said, as the user's cache keeps it.
//!
//! Each build has a folder there, with one file for each state of its build files. So going back
//! to another branch needs no new sync.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::{cmp, fs};

use camino::{Utf8Path, Utf8PathBuf};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::{ModelState, ToolBuild};
use crate::modules::WrittenModule;
use crate::{DiskLoader, FileLoader};

/// How many models of one build are kept.
const MAX_KEPT: usize = 8;

#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) struct Model {
    /// The hash of each file that the tool read, or would have if it were there.
    pub(crate) build_files: BTreeMap<Utf8PathBuf, Option<u64>>,
    pub(crate) modules: Vec<WrittenModule>,
}

pub(crate) fn hash_of_file(path: &Utf8Path) -> Option<u64> {
    DiskLoader.read(path).ok().map(|bytes| xxh3_64(&bytes))
}

/// The folder in the user's cache for what `key` stands for.
pub(crate) fn cache_folder(kind: &str, key: &str) -> Option<Utf8PathBuf> {
    let cache = Utf8PathBuf::try_from(dirs::cache_dir()?).ok()?;
    Some(cache.join("slc").join(kind).join(format!("{:016x}", xxh3_64(key.as_bytes()))))
}

impl ToolBuild {
    /// The folder of its models.
    pub(crate) fn model_folder(&self) -> Option<Utf8PathBuf> {
        cache_folder("models", DiskLoader.real_path(&self.top).as_str())
    }
}

/// The models in `folder`, newest first.
fn stored(folder: &Utf8Path) -> Vec<Utf8PathBuf> {
    let entries = folder.read_dir_utf8().into_iter().flatten().flatten();
    let mut files = Vec::from_iter(entries.map(camino::Utf8DirEntry::into_path));
    files.retain(|file| file.extension() == Some("json"));
    files
        .sort_by_cached_key(|file| cmp::Reverse(file.metadata().and_then(|it| it.modified()).ok()));
    files
}

impl Model {
    /// The model for the build files as they are, or else the newest.
    pub(super) fn load(build: &ToolBuild) -> (ModelState, Self) {
        let files = build.model_folder().map(|folder| stored(&folder)).unwrap_or_default();
        let read = |file| serde_json::from_slice::<Self>(&fs::read(file).ok()?).ok();
        let mut newest = None;
        for mut model in files.into_iter().filter_map(read) {
            model.respell(&DiskLoader.real_path(&build.top), &build.top);
            if model.build_files.iter().all(|(file, hash)| hash_of_file(file) == *hash) {
                return (ModelState::Current, model);
            }
            newest.get_or_insert(model);
        }
        newest.map_or((ModelState::Missing, Self::default()), |it| (ModelState::Outdated, it))
    }

    /// A tool gives real paths, and the user may reach the project through a link.
    fn respell(&mut self, real: &Utf8Path, top: &Utf8Path) {
        let respell = |path: &Utf8PathBuf| match path.strip_prefix(real) {
            Ok(inside) => top.iter().chain(inside).collect(),
            Err(_) => path.clone(),
        };
        if real != top {
            self.build_files =
                self.build_files.iter().map(|(it, hash)| (respell(it), *hash)).collect();
            let folders = self
                .modules
                .iter_mut()
                .flat_map(|it| it.sources.iter_mut().chain(&mut it.source_path));
            folders.for_each(|folder| *folder = respell(folder));
        }
    }

    /// Adds it to `folder`, whole or not at all, and drops the oldest there.
    pub(crate) fn store(&self, folder: &Utf8Path) -> io::Result<()> {
        fs::create_dir_all(folder)?;
        let key = xxh3_64(&serde_json::to_vec(&self.build_files)?);
        let mut file = tempfile::NamedTempFile::new_in(folder)?;
        file.write_all(&serde_json::to_vec_pretty(self)?)?;
        file.persist(folder.join(format!("{key:016x}.json")))?;
        stored(folder).iter().skip(MAX_KEPT).try_for_each(fs::remove_file)
    }
}
