//! The programs that are yet to be checked. Checking one may find more, in nested projects.

use std::collections::{BTreeSet, HashMap};
use std::path::PathBuf;

use camino::Utf8PathBuf;
use slc_ide::{Config, ConfigError, Options};

use super::{Invocation, Program};
use crate::paths::Paths;

pub(crate) struct Queue {
    invocation: Invocation,
    /// Whether every path is a program, where otherwise there is one for each project and module.
    each: bool,
    waiting: Vec<Program>,
    /// Each folder's options, and whether its settings have a fault.
    options_by_folder: HashMap<Utf8PathBuf, (Options, bool)>,
    /// Settings from each project with modules that has been read.
    projects: Vec<Config>,
    bad_paths: Vec<anyhow::Error>,
    bad_settings: Vec<ConfigError>,
    /// The positions of the arguments that have either.
    pub(crate) bad_arguments: BTreeSet<usize>,
}

impl Queue {
    /// Sorts path arguments into programs. If a path cannot be used, the others are still taken.
    pub(crate) fn new(
        written: &[PathBuf],
        each: bool,
        invocation: Invocation,
        paths: &mut Paths,
    ) -> Self {
        let (waiting, options_by_folder, projects, bad_paths, bad_settings, bad_arguments) =
            Default::default();
        let mut queue = Self {
            invocation,
            each,
            waiting,
            options_by_folder,
            projects,
            bad_paths,
            bad_settings,
            bad_arguments,
        };
        for (position, path) in written.iter().enumerate() {
            match paths.resolve(path) {
                Ok(path) => queue.add(path, each.then_some(position)),
                Err(error) => {
                    queue.bad_paths.push(error);
                    queue.bad_arguments.insert(position);
                }
            }
        }
        queue
    }

    /// Adds a file or folder to the program that it belongs to. See [`Program::argument`].
    pub(crate) fn add(&mut self, path: Utf8PathBuf, argument: Option<usize>) {
        let folder = path.parent().filter(|_| !path.is_dir()).unwrap_or(&path);
        let (options, is_faulty) =
            self.options_by_folder.entry(folder.to_owned()).or_insert_with_key(|folder| {
                let mut faults = Vec::new();
                let known = self.projects.iter().find(|it| it.module_of(folder).is_some());
                let options = self.invocation.options(folder, known, &mut faults);
                let is_new = known.is_none() && !options.config.modules().is_empty();
                self.projects.extend(is_new.then(|| options.config.clone()));
                let is_faulty = !faults.is_empty();
                self.bad_settings.append(&mut faults);
                (options, is_faulty)
            });
        self.bad_arguments.extend(argument.filter(|_| *is_faulty));
        let is_same = |other: &&mut Program| other.config().is_same_program(&options.config);
        match self.waiting.iter_mut().take_while(|_| !self.each).find(is_same) {
            Some(program) => program.paths.push(path),
            None => {
                let needed = options.config.visible_modules().skip(1).flat_map(|it| &it.sources);
                let needed = needed.filter(|it| self.invocation.with_dependencies && it.is_dir());
                let needed = Vec::from_iter(needed.cloned());
                self.waiting.push(Program {
                    paths: vec![path],
                    argument,
                    options: options.clone(),
                });
                needed.into_iter().for_each(|folder| self.add(folder, argument));
            }
        }
    }

    /// The programs that can gain no more paths. Add their nested projects before the next round.
    pub(crate) fn next_round(&mut self) -> Option<Vec<Program>> {
        let may_be_nested = |inner: &Program| {
            let config = inner.config();
            let settings = config.path.as_ref().and_then(|file| file.parent());
            let sources = config.module().into_iter().flat_map(|it| &it.sources).map(AsRef::as_ref);
            let tops = Vec::from_iter(config.top().into_iter().chain(settings).chain(sources));
            let is_outer =
                |it: &&Program| it.config().module().is_none() && !std::ptr::eq(*it, inner);
            let mut paths = self.waiting.iter().filter(is_outer).flat_map(|outer| &outer.paths);
            !self.each
                && paths.any(|path| tops.iter().any(|top| top != path && top.starts_with(path)))
        };
        let mut is_later = Vec::from_iter(self.waiting.iter().map(may_be_nested)).into_iter();
        let round = Vec::from_iter(self.waiting.extract_if(.., |_| is_later.next() == Some(false)));
        // Programs that each hold a part of the other's project cannot wait for each other.
        let round = if round.is_empty() { std::mem::take(&mut self.waiting) } else { round };
        (!round.is_empty()).then_some(round)
    }

    /// Why any path or settings file could not be used.
    pub(crate) fn into_failures(self) -> Vec<anyhow::Error> {
        self.bad_paths.into_iter().chain(self.bad_settings.into_iter().map(Into::into)).collect()
    }
}
