//! From the paths on a command line to workspaces.

mod queue;
mod single_file;

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::ensure;
use camino::{Utf8Path, Utf8PathBuf};
pub(crate) use queue::Queue;
pub(crate) use single_file::SingleFile;
use slc_ide::{Change, Charset, Config, ConfigError, DiskLoader, Options, Settings, Workspace};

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
}

impl SettingArguments {
    pub(crate) fn resolve(
        &self,
        mut absolute: impl FnMut(&Path) -> anyhow::Result<Utf8PathBuf>,
    ) -> anyhow::Result<Settings> {
        let mut settings = Settings { encoding: self.encoding, ..Settings::default() };
        for folder in &self.source_path {
            settings.source_path.push(absolute(folder)?);
            ensure!(folder.is_dir(), "--source-path {} is not a folder", folder.display());
        }
        Ok(settings)
    }
}

/// The options of every command that loads classes.
#[derive(clap::Args, Clone, Default)]
pub(crate) struct Loading {
    #[command(flatten)]
    settings: SettingArguments,
    /// Read no slc.toml
    #[arg(long)]
    isolated: bool,
}

/// What the command line says about every workspace.
pub(crate) struct Invocation {
    /// These go over those of each `slc.toml`.
    pub(crate) settings: Settings,
    /// All but their `config`.
    pub(crate) options: Options,
    is_isolated: bool,
}

impl Invocation {
    pub(crate) fn new(loading: &Loading, paths: &mut Paths) -> anyhow::Result<Self> {
        let options = Options {
            current_directory: Some(paths.current.clone()),
            skips_nested_projects: !loading.isolated,
            checks_once: true,
            ..Options::default()
        };
        let settings = loading.settings.resolve(|path| paths.resolve(path))?;
        Ok(Self { settings, options, is_isolated: loading.isolated })
    }

    /// The options for the files of `folder`.
    fn options(&self, folder: &Utf8Path, faults: &mut Vec<ConfigError>) -> Options {
        let (mut config, fault) = match self.is_isolated {
            true => Default::default(),
            false => Config::discover_or_default(&DiskLoader, folder),
        };
        faults.extend(fault.into_iter().chain(config.missing_folders()));
        config.apply(&self.settings);
        Options { config, ..self.options.clone() }
    }
}

/// Paths that are checked together.
pub(crate) struct Program {
    /// Absolute paths of files and folders. There is at least one.
    pub(crate) paths: Vec<Utf8PathBuf>,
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
