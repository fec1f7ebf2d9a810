//! From the paths on a command line to workspaces.

use std::collections::HashMap;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::ensure;
use camino::{Utf8Path, Utf8PathBuf};
use slc_ide::{Change, Config, ConfigError, DiskLoader, Options, Snapshot, Workspace};

use crate::output;
use crate::paths::Paths;

/// The options of every command that loads classes.
#[derive(clap::Args, Clone, Default)]
pub(crate) struct Loading {
    /// Also load classes from this folder (repeatable)
    #[arg(long, value_name = "DIR")]
    source_path: Vec<PathBuf>,
    /// Read no slc.toml
    #[arg(long)]
    isolated: bool,
}

/// What the command line says about every workspace.
#[derive(Default)]
pub(crate) struct Settings {
    pub(crate) loading: Loading,
    pub(crate) extensions: Vec<String>,
    pub(crate) no_ignore: bool,
    pub(crate) threads: Option<NonZeroUsize>,
    pub(crate) record_queries: bool,
    pub(crate) is_watching: bool,
}

impl Settings {
    /// The settings for the files of `folder`, or the default ones if those cannot be used.
    fn config(&self, folder: &Utf8Path, faults: &mut Vec<ConfigError>) -> Config {
        if self.loading.isolated {
            return Config::default();
        }
        let config = Config::discover(&DiskLoader, folder).unwrap_or_else(|error| {
            faults.push(error);
            Config::default()
        });
        faults.extend(config.missing_folders());
        config
    }

    /// Adds the command line's say to `config`.
    fn options(&self, mut config: Config, paths: &mut Paths) -> anyhow::Result<Options> {
        let configured = std::mem::take(&mut config.source_path);
        for folder in &self.loading.source_path {
            config.source_path.push(paths.resolve(folder)?);
            ensure!(folder.is_dir(), "--source-path {} is not a folder", folder.display());
        }
        config.source_path.extend(configured);
        if !self.extensions.is_empty() {
            config.set_extensions(&self.extensions);
        }
        Ok(Options {
            config,
            no_ignore: self.no_ignore,
            current_directory: Some(paths.current.clone()),
            threads: self.threads,
            record_queries: self.record_queries,
            record_reads: self.is_watching,
            // The counts of queries are those of an incremental check.
            checks_once: !self.is_watching && !self.record_queries,
        })
    }
}

/// Paths that are checked together.
pub(crate) struct Program {
    /// Absolute paths of files and folders. There is at least one.
    pub(crate) paths: Vec<Utf8PathBuf>,
    options: Options,
}

impl Program {
    /// Sorts path arguments into programs: one for each `slc.toml`, or with `each` one apiece.
    /// A path that cannot be used gives an error, and the others are still taken.
    pub(crate) fn group(
        written: &[PathBuf],
        each: bool,
        settings: &Settings,
        paths: &mut Paths,
    ) -> (Vec<Self>, Vec<anyhow::Error>) {
        let (mut programs, mut bad_settings) = (Vec::<Self>::new(), Vec::new());
        let mut options_by_folder = HashMap::<Utf8PathBuf, Options>::new();
        let mut add = |written| {
            let path = paths.resolve(written)?;
            let folder = path.parent().filter(|_| !path.is_dir()).unwrap_or(&path);
            let options = match options_by_folder.get(folder) {
                Some(options) => options.clone(),
                None => settings.options(settings.config(folder, &mut bad_settings), paths)?,
            };
            options_by_folder.insert(folder.to_owned(), options.clone());
            let is_same = |other: &&mut Self| other.options.config.path == options.config.path;
            match programs.iter_mut().take_while(|_| !each).find(is_same) {
                Some(program) => program.paths.push(path),
                None => programs.push(Self { paths: vec![path], options }),
            }
            anyhow::Ok(())
        };
        let mut errors: Vec<_> = written.iter().filter_map(|path| add(path).err()).collect();
        errors.extend(bad_settings.into_iter().map(Into::into));
        (programs, errors)
    }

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

/// One file, checked, for the commands that print what is known of it.
pub(crate) struct SingleFile {
    /// Its absolute path, by which the snapshot knows it.
    pub(crate) path: Utf8PathBuf,
    pub(crate) paths: Paths,
    /// Never dropped: the process is about to end.
    pub(crate) workspace: &'static Workspace,
    bad_settings: Vec<ConfigError>,
}

impl SingleFile {
    pub(crate) fn open(written: &Path, loading: &Loading) -> anyhow::Result<Self> {
        let mut paths = Paths::new()?;
        let path = paths.resolve(written)?;
        ensure!(
            !path.is_dir(),
            "{} is a folder, and this command takes one file",
            written.display()
        );
        let settings = Settings { loading: loading.clone(), ..Settings::default() };
        let mut bad_settings = Vec::new();
        let options = settings.options(settings.config(&path, &mut bad_settings), &mut paths)?;
        let mut workspace = Program { paths: vec![path.clone()], options }.open();
        workspace.check();
        Ok(Self { path, paths, workspace: Box::leak(Box::new(workspace)), bad_settings })
    }

    pub(crate) fn snapshot(&self) -> Snapshot {
        self.workspace.snapshot()
    }

    /// Prints to stderr the diagnostics that `keep` takes, `more`, and any fault in the settings.
    /// Gives their status.
    pub(crate) fn report(
        &self,
        keep: impl Fn(&slc_ide::Diagnostic) -> bool,
        more: Vec<slc_ide::Diagnostic>,
    ) -> crate::Status {
        let all = self.workspace.all_diagnostics().flat_map(|(_, found)| found);
        let kept: Vec<_> =
            all.filter(|found| found.is_failure() || keep(found)).cloned().chain(more).collect();
        output::print_to_stderr(&kept, &self.paths);
        for error in &self.bad_settings {
            output::note(&output::failure(&error.clone().into()));
        }
        if self.bad_settings.is_empty() { crate::Status::of(&kept) } else { crate::Status::Failed }
    }
}
