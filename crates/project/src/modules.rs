//! Modules: the parts of a project that javac compiles in one run each.

use camino::{Utf8Path, Utf8PathBuf};
use ignore::gitignore::{Gitignore, GitignoreBuilder};
use serde::{Deserialize, Serialize};

use crate::loader::normalize;
use crate::resources::WrittenResources;
use crate::{JavacOptions, Resources, Settings};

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
    /// The folders whose files go beside its classes in a jar.
    pub resources: Vec<Resources>,
    /// The jars that it needs only to run.
    pub run_class_path: Vec<Utf8PathBuf>,
    /// Whether the jar of a whole project holds it. That of tests is not.
    pub is_packaged: bool,
    /// Whether another module depends on it.
    pub is_used: bool,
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
    pub(crate) javac_options: Vec<String>,
    pub(crate) resources: Vec<WrittenResources>,
    pub(crate) run_class_path: Vec<Utf8PathBuf>,
    pub(crate) packaged: Option<bool>,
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
        let excluding = sources.iter().filter(|_| !self.exclude.is_empty());
        let release = self.release.map(|number| number.to_string().parse()).transpose();
        Ok(Module {
            name: self.name.clone(),
            processors: self.processors.clone(),
            resources: self
                .resources
                .iter()
                .map(|it| it.resolve(folder))
                .collect::<Result<_, _>>()?,
            run_class_path: resolve(&self.run_class_path),
            is_packaged: self.packaged.unwrap_or(true),
            is_used: false,
            dependencies: self.dependencies.iter().map(position).collect::<Result<_, _>>()?,
            settings: Settings {
                source_path: resolve(&self.source_path),
                extensions: Vec::new(),
                encoding: self.encoding.as_deref().map(str::parse).transpose()?,
                release: release.map_err(|error| format!("`release`: {error}"))?,
                class_path: resolve(&self.class_path),
                jdk: self.jdk.as_ref().map(absolute),
                javac: JavacOptions::parse(&self.javac_options)?,
            },
            exclude: excluding.map(|it| exclusions(it, &self.exclude)).collect::<Result<_, _>>()?,
            sources,
        })
    }
}

impl Module {
    pub(crate) fn excludes(&self, file: &Utf8Path) -> bool {
        self.exclude.iter().any(|patterns| is_excluded(patterns, file))
    }
}

/// The patterns of an `exclude` key, for the files under `folder`.
pub(crate) fn exclusions(folder: &Utf8Path, patterns: &[String]) -> Result<Gitignore, String> {
    let mut builder = GitignoreBuilder::new(folder);
    let added = patterns.iter().try_for_each(|line| builder.add_line(None, line).map(drop));
    added.and_then(|()| builder.build()).map_err(|error| format!("`exclude`: {error}"))
}

pub(crate) fn is_excluded(patterns: &Gitignore, file: &Utf8Path) -> bool {
    file.starts_with(patterns.path())
        && patterns.matched_path_or_any_parents(file, false).is_ignore()
}

/// Modules that each list all that they see, with paths from `folder`.
pub(crate) fn resolve(folder: &Utf8Path, written: &[WrittenModule]) -> Result<Vec<Module>, String> {
    let each = written.iter().map(|module| {
        let resolved = module.resolve(folder, written);
        resolved.map_err(|fault| format!("module `{}`: {fault}", module.name))
    });
    let mut modules = each.collect::<Result<Vec<_>, _>>()?;
    for used in Vec::from_iter(modules.iter().flat_map(|it| it.dependencies.iter().copied())) {
        modules[used].is_used = true;
    }
    Ok(modules)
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
