//! Modules: the parts of a project that javac compiles in one run each.

use camino::{Utf8Path, Utf8PathBuf};
use ignore::gitignore::{Gitignore, GitignoreBuilder};
use serde::{Deserialize, Serialize};

use crate::Settings;
use crate::loader::normalize;

/// Some sources that are compiled together. Main code and its tests are two modules.
#[derive(Clone, Debug)]
pub struct Module {
    /// Its name, which no other module of the project has.
    pub name: String,
    /// The folders of its sources. Those of generated sources need not exist.
    pub sources: Vec<Utf8PathBuf>,
    /// The positions of all the other modules whose sources it sees, best first.
    pub dependencies: Vec<usize>,
    /// Its class path, release and encoding.
    pub settings: Settings,
    /// The annotation processors that its build names apart from the class path.
    pub processors: Vec<String>,
    /// One for each of `sources`, or none.
    exclude: Vec<Gitignore>,
}

/// A module as `slc.toml` or a stored model writes it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct WrittenModule {
    pub(crate) name: String,
    pub(crate) sources: Vec<Utf8PathBuf>,
    pub(crate) dependencies: Vec<String>,
    pub(crate) class_path: Vec<Utf8PathBuf>,
    pub(crate) source_path: Vec<Utf8PathBuf>,
    pub(crate) release: Option<i64>,
    pub(crate) encoding: Option<String>,
    pub(crate) jdk: Option<Utf8PathBuf>,
    pub(crate) exclude: Vec<String>,
    pub(crate) processors: Vec<String>,
}

impl WrittenModule {
    fn resolve(&self, folder: &Utf8Path, all: &[Self]) -> Result<Module, String> {
        let absolute = |path: &Utf8PathBuf| normalize(&folder.join(path));
        let resolve = |paths: &[Utf8PathBuf]| Vec::from_iter(paths.iter().map(absolute));
        let position = |name: &String| {
            let found = all.iter().position(|other| other.name == *name);
            found.ok_or_else(|| format!("it depends on `{name}`, which is no module"))
        };
        let sources = resolve(&self.sources);
        let exclude = sources.iter().filter(|_| !self.exclude.is_empty()).map(|source| {
            let mut builder = GitignoreBuilder::new(source);
            self.exclude.iter().try_for_each(|line| builder.add_line(None, line).map(drop))?;
            builder.build()
        });
        let exclude = exclude.collect::<Result<_, _>>();
        let release = self.release.map(|number| number.to_string().parse()).transpose();
        Ok(Module {
            name: self.name.clone(),
            processors: self.processors.clone(),
            dependencies: self.dependencies.iter().map(position).collect::<Result<_, _>>()?,
            settings: Settings {
                source_path: resolve(&self.source_path),
                extensions: Vec::new(),
                encoding: self.encoding.as_deref().map(str::parse).transpose()?,
                release: release.map_err(|error| format!("`release`: {error}"))?,
                class_path: resolve(&self.class_path),
                jdk: self.jdk.as_ref().map(absolute),
            },
            exclude: exclude.map_err(|error| format!("`exclude`: {error}"))?,
            sources,
        })
    }
}

impl Module {
    pub(crate) fn excludes(&self, file: &Utf8Path) -> bool {
        let mut around = self.exclude.iter().filter(|it| file.starts_with(it.path()));
        around.any(|patterns| patterns.matched_path_or_any_parents(file, false).is_ignore())
    }
}

/// Modules that each list all that they see, with paths from `folder`.
pub(crate) fn resolve(folder: &Utf8Path, written: &[WrittenModule]) -> Result<Vec<Module>, String> {
    let each = written.iter().map(|module| {
        let resolved = module.resolve(folder, written);
        resolved.map_err(|fault| format!("module `{}`: {fault}", module.name))
    });
    each.collect()
}

/// Modules written by hand, where each also sees all that its dependencies do.
pub(crate) fn resolve_by_hand(
    folder: &Utf8Path,
    written: &[WrittenModule],
) -> Result<Vec<Module>, String> {
    let direct = resolve(folder, written)?;
    let mut modules = direct.clone();
    for (own, module) in modules.iter_mut().enumerate() {
        let (name, earlier) = (&module.name, &direct[..own]);
        if name.is_empty() || module.sources.is_empty() {
            return Err("each `[[module]]` needs a `name` and `sources`".to_owned());
        } else if earlier.iter().any(|other| other.name == *name) {
            return Err(format!("two modules are named `{name}`"));
        }
        let is_taken = |source: &&_| earlier.iter().any(|other| other.sources.contains(source));
        if let Some(source) = module.sources.iter().find(is_taken) {
            return Err(format!("module `{name}`: another module has the folder {source} too"));
        }
        let (mut reached, mut next) = (vec![own], 0);
        while let Some(&other) = reached.get(next) {
            for &further in &direct[other].dependencies {
                if further == own {
                    return Err(format!("module `{name}` depends on itself"));
                } else if !reached.contains(&further) {
                    reached.push(further);
                    module
                        .settings
                        .class_path
                        .extend_from_slice(&direct[further].settings.class_path);
                }
            }
            next += 1;
        }
        module.dependencies = reached.split_off(1);
    }
    Ok(modules)
}

/// The position of the module with the innermost source folder at or above `path`.
pub(crate) fn owner(modules: &[Module], path: &Utf8Path) -> Option<usize> {
    let folders = modules.iter().enumerate().rev();
    let folders =
        folders.flat_map(|(position, it)| it.sources.iter().map(move |it| (position, it)));
    // Comparing bytes first is far quicker than comparing components.
    let around =
        folders.filter(|(_, it)| path.as_str().starts_with(it.as_str()) && path.starts_with(it));
    Some(around.max_by_key(|(_, folder)| folder.as_str().len())?.0)
}
