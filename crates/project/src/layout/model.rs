//! What a build tool said, as the user's cache keeps it.
//!
//! Each build has a folder there, with one file for each state of its build files. So going back
//! to another branch needs no new sync.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::io::{self, Write};
use std::{cmp, fs};

use camino::{Utf8Path, Utf8PathBuf};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::generation::Generation;
use super::{ModelState, ToolBuild};
use crate::modules::WrittenModule;
use crate::{ConfigError, DiskLoader, FileLoader};

/// How many models of one build are kept.
const MAX_KEPT: usize = 8;
/// Raised when an older slc would misread a model.
pub(crate) const FORMAT: u32 = 1;

#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) struct Model {
    #[serde(default)]
    pub(crate) format: u32,
    /// The hash of each file that the tool read, or would have if it were there.
    pub(crate) build_files: BTreeMap<Utf8PathBuf, Option<u64>>,
    pub(crate) modules: Vec<WrittenModule>,
    /// By the names of the modules.
    #[serde(default)]
    pub(crate) generation: BTreeMap<String, Generation>,
    /// The entries of class paths that are not on disk.
    #[serde(skip)]
    pub(crate) missing_jars: BTreeSet<Utf8PathBuf>,
}

pub(crate) fn hash_of_file(path: &Utf8Path) -> Option<u64> {
    DiskLoader.read(path).ok().map(|bytes| xxh3_64(&bytes))
}

/// The folder in the user's cache for what `key` stands for.
pub(crate) fn cache_folder(kind: &str, key: &str) -> Option<Utf8PathBuf> {
    Some(crate::user_cache()?.join(kind).join(format!("{:016x}", xxh3_64(key.as_bytes()))))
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
    files.retain(|file| file.extension() == Some("json") && file.is_file());
    files
        .sort_by_cached_key(|file| cmp::Reverse(file.metadata().and_then(|it| it.modified()).ok()));
    files
}

impl Model {
    /// The model for the build files as they are. Failing that, it gives the newest, and the fault
    /// of any that cannot be read.
    pub(super) fn load(build: &ToolBuild) -> (ModelState, Self, Option<ConfigError>) {
        let files = build.model_folder().map(|folder| stored(&folder)).unwrap_or_default();
        let (mut newest, mut fault) = (None, None);
        for path in files {
            match Self::read(&path) {
                Ok(mut model) => {
                    model.respell(&DiskLoader.real_path(&build.top), &build.top);
                    if model.build_files.iter().all(|(file, hash)| hash_of_file(file) == *hash) {
                        let is_whole = model.settle();
                        let state =
                            if is_whole { ModelState::Current } else { ModelState::Outdated };
                        return (state, model, None);
                    }
                    newest.get_or_insert(model);
                }
                // Another sync may have dropped it meanwhile.
                Err(error) if error.kind() == io::ErrorKind::NotFound => {}
                Err(error) => {
                    let message =
                        format!("cannot read this model: {error}; `slc sync` replaces it");
                    fault.get_or_insert(ConfigError { path, message });
                }
            }
        }
        let Some(mut model) = newest else { return (ModelState::Missing, Self::default(), fault) };
        model.settle();
        (ModelState::Outdated, model, fault)
    }

    fn read(path: &Utf8Path) -> io::Result<Self> {
        #[derive(Deserialize)]
        struct Versioned {
            format: u32,
        }
        // That of a build with thousands of modules is past the limit of a source file.
        let bytes = fs::read(path)?;
        let model = serde_json::from_slice::<Self>(&bytes);
        let format = match &model {
            Ok(model) => model.format,
            Err(_) => serde_json::from_slice::<Versioned>(&bytes).map_or(FORMAT, |it| it.format),
        };
        if format > FORMAT {
            return Err(io::Error::other("a newer slc wrote it"));
        }
        Ok(model?)
    }

    /// Fits the class paths to the disk, and says whether every jar that the tool fetched is there.
    fn settle(&mut self) -> bool {
        let mut exists = HashMap::new();
        for module in &mut self.modules {
            let entries = &mut module.class_path;
            entries.retain(|it| *exists.entry(it.to_string()).or_insert_with(|| it.exists()));
            let generation = self.generation.get_mut(&module.name);
            entries.extend(generation.into_iter().flat_map(Generation::settle));
        }
        let gone = exists.into_iter().filter(|(_, exists)| !exists);
        self.missing_jars = gone.map(|(jar, _)| jar.into()).collect();
        self.missing_jars.is_empty()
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
            let signs = self.generation.values_mut().flat_map(|it| &mut it.signs);
            folders.chain(signs).for_each(|folder| *folder = respell(folder));
        }
    }

    /// Adds it to `folder`, whole or not at all, and drops the oldest and the unreadable there.
    pub(crate) fn store(&self, folder: &Utf8Path) -> io::Result<()> {
        fs::create_dir_all(folder)?;
        let key = xxh3_64(&serde_json::to_vec(&self.build_files)?);
        let mut file = tempfile::NamedTempFile::new_in(folder)?;
        file.write_all(&serde_json::to_vec_pretty(self)?)?;
        file.persist(folder.join(format!("{key:016x}.json")))?;
        let (kept, damaged): (Vec<_>, _) =
            stored(folder).into_iter().partition(|file| Self::read(file).is_ok());
        // Another sync may be removing the same.
        kept.iter().skip(MAX_KEPT).chain(&damaged).for_each(|file| _ = fs::remove_file(file));
        Ok(())
    }
}
