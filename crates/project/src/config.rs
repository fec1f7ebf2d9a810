//! `slc.toml`.

mod placement;
mod rules;

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use camino::{Utf8Path, Utf8PathBuf};
use ignore::gitignore::Gitignore;
use rules::{Level, rule};
use serde::Deserialize;
use slc_defs::{Code, LibraryOptions, Severity};

use crate::loader::{self, FileLoader};
use crate::modules::{self, WrittenModule};
use crate::{Charset, JavacOptions, Jvm, Module, Settings, split_class_path};

/// A project's settings, as `slc.toml` gives them.
#[derive(Clone, Debug)]
pub struct Config {
    /// The file they came from.
    pub path: Option<Utf8PathBuf>,
    /// Folders that together form one root.
    pub roots: Vec<Utf8PathBuf>,
    /// More folders to load classes from.
    pub source_path: Vec<Utf8PathBuf>,
    /// The extensions of source files, without the dot.
    pub extensions: Vec<String>,
    /// The encoding of source files that have no byte order mark.
    pub encoding: Charset,
    /// The release, the class path and the JDK.
    pub library: LibraryOptions,
    /// Whether class files keep the names of parameters.
    pub keeps_parameters: bool,
    /// Whether they keep the names of local variables.
    pub keeps_variables: bool,
    /// The severity of some warnings and hints. `None` turns one off.
    pub rules: BTreeMap<Code, Option<Severity>>,
    exclude: Gitignore,
    has_chosen_extensions: bool,
    has_chosen_release: bool,
    /// What the file says that goes over a build's model.
    overrides: Settings,
    /// The encoding of the modules that state none, and the one that goes over those of all.
    shared_encoding: Charset,
    forced_encoding: Option<Charset>,
    detection: Option<Arc<placement::Detection>>,
    modules: Arc<[Module]>,
    /// The position of the one that these settings are for.
    module: Option<usize>,
}

/// What is wrong with an `slc.toml`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ConfigError {
    /// The file.
    pub path: Utf8PathBuf,
    /// What is wrong with it.
    pub message: String,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
struct Written {
    roots: Vec<Utf8PathBuf>,
    source_path: Vec<Utf8PathBuf>,
    extensions: Option<Vec<String>>,
    encoding: Option<Charset>,
    release: Option<i64>,
    class_path: Option<ClassPath>,
    jdk: Option<Utf8PathBuf>,
    javac_options: Vec<String>,
    exclude: Vec<String>,
    rules: BTreeMap<String, Level>,
    module: Vec<WrittenModule>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a list of paths, or one string with `:` between them")]
enum ClassPath {
    Listed(Vec<Utf8PathBuf>),
    Joined(String),
}

impl Default for Config {
    fn default() -> Self {
        Self {
            path: None,
            roots: Vec::new(),
            source_path: Vec::new(),
            extensions: vec!["sl".to_owned()],
            rules: BTreeMap::new(),
            encoding: Charset::default(),
            library: LibraryOptions::default(),
            keeps_parameters: false,
            keeps_variables: false,
            exclude: Gitignore::empty(),
            has_chosen_extensions: false,
            has_chosen_release: false,
            overrides: Settings::default(),
            shared_encoding: Charset::default(),
            forced_encoding: None,
            detection: None,
            modules: Arc::default(),
            module: None,
        }
    }
}

impl Config {
    /// The name of the settings file.
    pub const FILE_NAME: &str = "slc.toml";

    /// Reads the nearest `slc.toml` at or above `path`. With none, it gives the defaults.
    pub fn discover(loader: &dyn FileLoader, path: &Utf8Path) -> Result<Self, ConfigError> {
        for file in path.ancestors().map(|folder| folder.join(Self::FILE_NAME)) {
            match loader.read(&file) {
                Ok(bytes) => return Self::parse(&file, &Charset::default().decode(&bytes).0),
                Err(error) if loader::is_absence(&error) => {}
                Err(error) => return Err(ConfigError { path: file, message: error.to_string() }),
            }
        }
        Ok(Self::default())
    }

    /// Like [`Self::discover`], but a file that cannot be used gives the defaults. It still marks
    /// the top of a project, so they have its path.
    pub fn discover_or_default(
        loader: &dyn FileLoader,
        path: &Utf8Path,
    ) -> (Self, Option<ConfigError>) {
        match Self::discover(loader, path) {
            Ok(config) => (config, None),
            Err(error) => (Self { path: Some(error.path.clone()), ..Self::default() }, Some(error)),
        }
    }

    /// Parses the text of the settings file at `path`. Paths in it are relative to its folder.
    pub fn parse(path: &Utf8Path, text: &str) -> Result<Self, ConfigError> {
        let fail = |message: String| ConfigError { path: path.to_owned(), message };
        let folder = path.parent().unwrap_or(path);
        let written: Written =
            toml::from_str(text).map_err(|error| fail(error.to_string().trim_end().to_owned()))?;
        let rules = written.rules.iter().map(|(name, level)| rule(name, level).map_err(fail));
        let absolute = |path: &Utf8PathBuf| loader::normalize(&folder.join(path));
        let resolve = |paths: &[Utf8PathBuf]| paths.iter().map(absolute).collect();
        let release = written.release.map(|number| number.to_string().parse()).transpose();
        let class_path = match written.class_path {
            Some(ClassPath::Listed(paths)) => paths,
            Some(ClassPath::Joined(paths)) => split_class_path(&paths).map(Into::into).collect(),
            None => Vec::new(),
        };
        let mut config = Self {
            path: Some(path.to_owned()),
            roots: resolve(&written.roots),
            rules: rules.collect::<Result<_, _>>()?,
            exclude: modules::exclusions(folder, &written.exclude).map_err(fail)?,
            modules: modules::resolve_by_hand(folder, &written.module).map_err(fail)?.into(),
            overrides: Settings {
                encoding: written.encoding,
                release: release.map_err(|error| fail(format!("`release`: {error}")))?,
                jdk: written.jdk.as_ref().map(absolute),
                ..Settings::default()
            },
            ..Self::default()
        };
        if !config.roots.is_empty() && !config.modules.is_empty() {
            return Err(fail(
                "with `[[module]]`, list folders in `sources`, not `roots`".to_owned(),
            ));
        }
        if written.extensions.as_ref().is_some_and(Vec::is_empty) {
            return Err(fail("`extensions` is empty, so no file would be checked".to_owned()));
        }
        config.apply(&Settings {
            source_path: resolve(&written.source_path),
            extensions: written.extensions.unwrap_or_default(),
            class_path: resolve(&class_path),
            javac: JavacOptions::parse(&written.javac_options).map_err(fail)?,
            ..config.overrides.clone()
        });
        Ok(config)
    }

    /// Puts `settings` before or in place of those that it has.
    pub fn apply(&mut self, settings: &Settings) {
        let Settings { source_path, extensions, encoding, release, class_path, jdk, javac } =
            settings;
        self.source_path.splice(..0, source_path.iter().cloned());
        if !extensions.is_empty() {
            self.set_extensions(extensions);
        }
        self.encoding = encoding.unwrap_or(self.encoding);
        self.has_chosen_release |= release.is_some();
        let library = &mut self.library;
        library.release = release.unwrap_or(library.release);
        library.class_path.splice(..0, class_path.iter().cloned());
        library.jdk = jdk.clone().or(library.jdk.take());
        library.grants.extend(&javac.grants);
        self.keeps_parameters |= javac.keeps_parameters;
        self.keeps_variables |= javac.keeps_variables;
    }

    /// Takes the installed JVM's release, unless one was chosen, so that the classes run there.
    pub fn default_to_installed_release(&mut self) {
        if !self.has_chosen_release
            && let Ok(jvm) = Jvm::find(self.library.jdk.as_deref())
        {
            self.library.release = jvm.release().unwrap_or(self.library.release);
        }
    }

    /// Whether no setting chose the release, and it is that of an older JVM.
    pub fn has_installed_release(&self) -> bool {
        !self.has_chosen_release && self.library.release != Default::default()
    }

    /// The folders of `roots` and `source-path`, and of the modules that are visible.
    pub fn folders(&self) -> impl Iterator<Item = &Utf8PathBuf> {
        let sources = self.visible_modules().flat_map(|module| &module.sources);
        self.roots.iter().chain(&self.source_path).chain(sources)
    }

    /// An error for each folder of `roots` and `source-path` that is not on disk. The settings can still be used.
    pub fn missing_folders(&self) -> Vec<ConfigError> {
        let Some(path) = &self.path else { return Vec::new() };
        let mut errors = Vec::new();
        for (key, folders) in [("roots", &self.roots), ("source-path", &self.source_path)] {
            errors.extend(folders.iter().filter(|folder| !folder.is_dir()).map(|folder| {
                let message = format!("`{key}` names {folder}, which is not a folder");
                ConfigError { path: path.clone(), message }
            }));
        }
        errors
    }

    /// Replaces the extensions, each written with or without its dot.
    pub fn set_extensions(&mut self, extensions: &[String]) {
        self.extensions =
            extensions.iter().map(|name| name.trim_start_matches('.').to_owned()).collect();
        self.has_chosen_extensions = true;
    }

    /// The extension that is checked in a folder with no source file, unless some were chosen.
    pub fn fallback_extension(&self) -> Option<&'static str> {
        (!self.has_chosen_extensions).then_some("java")
    }

    /// Whether `path` has the fallback extension.
    pub fn is_fallback(&self, path: &Utf8Path) -> bool {
        self.fallback_extension().is_some_and(|fallback| path.extension() == Some(fallback))
    }

    /// Whether `path` has the extension of a source file.
    pub fn is_source(&self, path: &Utf8Path) -> bool {
        path.extension().is_some_and(|found| self.extensions.iter().any(|known| known == found))
    }

    /// Whether `exclude` has any pattern.
    pub fn has_exclusions(&self) -> bool {
        !self.exclude.is_empty()
    }

    /// Whether the module of `file` leaves it out.
    pub fn module_excludes(&self, file: &Utf8Path) -> bool {
        self.module_of(file).is_some_and(|module| module.excludes(file))
    }

    pub(crate) fn excludes(&self, path: &Utf8Path, is_folder: bool) -> bool {
        self.has_exclusions()
            && path.starts_with(self.exclude.path())
            && self.exclude.matched_path_or_any_parents(path, is_folder).is_ignore()
    }

    /// The severity of `code` under the rules. `None` means that it is turned off.
    pub fn severity(&self, code: Code) -> Option<Severity> {
        self.rules.get(&code).copied().unwrap_or(Some(code.severity()))
    }
}

impl fmt::Display for ConfigError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}: {}", self.path, self.message)
    }
}

impl std::error::Error for ConfigError {}
