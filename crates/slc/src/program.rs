//! From the paths on a command line to workspaces.

mod queue;
mod single_file;

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::ensure;
use camino::{Utf8Path, Utf8PathBuf};
pub(crate) use queue::Queue;
pub(crate) use single_file::SingleFile;
use slc_ide::{
    Change, Charset, Config, ConfigError, DiskLoader, Options, Release, Settings, SharedSources,
    Workspace, split_class_path,
};

use crate::paths::Paths;

/// The options that are keys of `slc.toml` too, and that the server takes as well.
#[derive(clap::Args, Clone, Default)]
pub(crate) struct SettingArguments {
    /// Also load classes from this folder (repeatable)
    #[arg(long, value_name = "DIR")]
    source_path: Vec<PathBuf>,
    /// The encoding of source files with no byte order mark [default: UTF-8]
    #[arg(long, value_name = "NAME")]
    encoding: Option<Charset>,
    /// The Java release, from 8 to 25, whose language and API apply [default: 25, or for `build`
    /// and `run` that of an older installed JVM]
    #[arg(long, value_name = "N")]
    release: Option<Release>,
    /// Jars and folders of class files, as javac takes them (repeatable; also -cp)
    #[arg(long, value_name = "PATHS")]
    class_path: Vec<String>,
    /// Read the platform's classes from this JDK, and not from the built-in library
    #[arg(long, value_name = "DIR")]
    jdk: Option<Utf8PathBuf>,
}

impl SettingArguments {
    pub(crate) fn has_paths(&self) -> bool {
        !self.source_path.is_empty() || !self.class_path.is_empty() || self.jdk.is_some()
    }

    /// The settings that are not paths.
    pub(crate) fn plain(&self) -> Settings {
        Settings { encoding: self.encoding, release: self.release, ..Settings::default() }
    }

    pub(crate) fn resolve(&self, paths: &mut Paths) -> anyhow::Result<Settings> {
        let mut settings = self.plain();
        for folder in &self.source_path {
            settings.source_path.push(paths.resolve(folder)?);
            ensure!(folder.is_dir(), "--source-path {} is not a folder", folder.display());
        }
        // The library says which of these it cannot read, and does without them.
        let class_path = self.class_path.iter().flat_map(|written| split_class_path(written));
        settings.class_path = class_path.map(|entry| paths.absolute(entry.into())).collect();
        settings.jdk = self.jdk.as_deref().map(|home| paths.absolute(home));
        Ok(settings)
    }
}

/// The options of every command that loads classes.
#[derive(clap::Args, Clone, Default)]
pub(crate) struct Loading {
    #[command(flatten)]
    settings: SettingArguments,
    /// Read no slc.toml, and look for no build file or lib folder
    #[arg(long)]
    isolated: bool,
}

/// What the command line says about every workspace.
pub(crate) struct Invocation {
    /// These go over those of each `slc.toml`.
    pub(crate) settings: Settings,
    /// All but their `config`.
    pub(crate) options: Options,
    /// Whether a module brings in those that it depends on.
    pub(crate) with_dependencies: bool,
    is_isolated: bool,
}

impl Invocation {
    pub(crate) fn new(loading: &Loading, paths: &mut Paths) -> anyhow::Result<Self> {
        let options = Options {
            current_directory: Some(paths.current.clone()),
            skips_nested_projects: !loading.isolated,
            checks_once: true,
            shared_sources: SharedSources::remembering_disk(),
            ..Options::default()
        };
        let settings = loading.settings.resolve(paths)?;
        Ok(Self { settings, options, with_dependencies: false, is_isolated: loading.isolated })
    }

    /// The options for the files of `folder`, which may be in the project of `known`.
    fn options(
        &self,
        folder: &Utf8Path,
        known: Option<&Config>,
        faults: &mut Vec<ConfigError>,
    ) -> Options {
        let (mut config, fault) = match self.is_isolated {
            true => Default::default(),
            false => Config::discover_or_default(&DiskLoader, folder),
        };
        faults.extend(fault.into_iter().chain(config.missing_folders()));
        match self.is_isolated {
            true => config.apply(&self.settings),
            false => faults.extend(config.place_near(folder, &self.settings, known).err()),
        }
        let mut build = self.options.build;
        if let Some(build) = &mut build {
            config.default_to_installed_release();
            build.parameters |= config.keeps_parameters;
            build.variables |= config.keeps_variables;
        }
        Options { config, build, ..self.options.clone() }
    }
}

/// Paths that are checked together.
pub(crate) struct Program {
    /// Absolute paths of files and folders. There is at least one.
    pub(crate) paths: Vec<Utf8PathBuf>,
    /// With `--each`, the position on the command line of the path that it belongs to.
    pub(crate) argument: Option<usize>,
    pub(crate) options: Options,
}

impl Program {
    pub(crate) fn config(&self) -> &Config {
        &self.options.config
    }

    /// A workspace that holds the program, and has checked nothing yet.
    pub(crate) fn open(&self) -> Workspace {
        self.open_with(self.options.threads)
    }

    /// The same, with a number of threads of its own.
    pub(crate) fn open_with(&self, threads: Option<NonZeroUsize>) -> Workspace {
        let mut workspace = Workspace::new(Options { threads, ..self.options.clone() });
        workspace.apply(self.paths.iter().cloned().map(|path| match path.is_dir() {
            true => Change::AddFolder(path),
            false => Change::AddFile(path),
        }));
        workspace
    }
}
