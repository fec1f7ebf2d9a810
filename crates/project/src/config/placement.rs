//! Which project and module some settings are for.

use std::ffi::OsStr;
use std::sync::Arc;

use camino::{Utf8Path, Utf8PathBuf};

use super::{Config, ConfigError};
use crate::layout::generation::Generation;
use crate::layout::{self, Layout};
use crate::{Charset, ModelState, Module, Settings, ToolBuild, modules};

/// A search for the project around a path, and its outcome.
#[derive(Clone, Debug)]
pub(super) struct Detection {
    origin: Utf8PathBuf,
    /// Whether the command line has a class path, so that only a synced build counts.
    has_class_path: bool,
    layout: Option<Layout>,
}

impl Config {
    /// Makes these the settings for `path`: those of its module, if `slc.toml` or the project on
    /// disk has modules, with `settings` over them. It starts no process.
    ///
    /// A project that cannot be read gives an error, and counts as having no modules.
    pub fn place(&mut self, path: &Utf8Path, settings: &Settings) -> Result<(), ConfigError> {
        self.place_near(path, settings, None)
    }

    /// The same, but a path in a module of `known` is placed without reading that project again.
    /// `known` must have been placed with the same `settings`, and not be outdated.
    pub fn place_near(
        &mut self,
        path: &Utf8Path,
        settings: &Settings,
        known: Option<&Self>,
    ) -> Result<(), ConfigError> {
        let is_stated = !self.modules.is_empty()
            || !self.roots.is_empty()
            || !self.library.class_path.is_empty();
        let is_around = |it: &&Self| it.path == self.path && it.module_of(path).is_some();
        let outcome = match known.filter(is_around) {
            _ if is_stated => Ok(()),
            Some(known) => {
                (self.detection, self.modules) = (known.detection.clone(), known.modules.clone());
                Ok(())
            }
            None => self.detect(path, settings),
        };
        self.module = modules::owner(&self.modules, path);
        let modules = self.modules.clone();
        self.shared_encoding = self.encoding;
        self.forced_encoding = settings.encoding.or(self.overrides.encoding.filter(|_| !is_stated));
        if let Some(own) = self.module.map(|position| &modules[position]) {
            let lent = own.dependencies.iter().flat_map(|&it| &modules[it].settings.source_path);
            self.source_path.extend(lent.cloned());
            self.apply(&own.settings);
            if !is_stated {
                self.apply(&self.overrides.clone());
            }
        }
        if (self.module.is_some() || self.build().is_some()) && !self.has_chosen_extensions {
            self.set_extensions(&["java", "sl"].map(str::to_owned));
        }
        self.apply(settings);
        outcome
    }

    fn detect(&mut self, path: &Utf8Path, settings: &Settings) -> Result<(), ConfigError> {
        let has_class_path = !settings.class_path.is_empty();
        let layout = self.find_layout(path, has_class_path);
        let detection = Arc::new(Detection { origin: path.to_owned(), has_class_path, layout });
        self.detection = Some(detection.clone());
        let Some(layout) = &detection.layout else { return Ok(()) };
        self.library.class_path.extend(layout.class_path());
        let fail = |message| ConfigError { path: layout.top().to_owned(), message };
        self.modules = modules::resolve(layout.top(), layout.modules()).map_err(fail)?.into();
        layout.fault().cloned().map_or(Ok(()), Err)
    }

    fn find_layout(&self, path: &Utf8Path, has_class_path: bool) -> Option<Layout> {
        let layout = Layout::find(path, self.path.as_deref().and_then(Utf8Path::parent))?;
        let is_synced =
            matches!(&layout, Layout::Built { state, .. } if *state != ModelState::Missing);
        (is_synced || !has_class_path).then_some(layout)
    }

    fn layout(&self) -> Option<&Layout> {
        self.detection.as_ref()?.layout.as_ref()
    }

    /// Every module of the project. It has none unless `slc.toml`, a synced build or Eclipse says so.
    pub fn modules(&self) -> &[Module] {
        &self.modules
    }

    /// The module that these settings are for.
    pub fn module(&self) -> Option<&Module> {
        Some(&self.modules[self.module?])
    }

    /// That module, and then those whose sources it sees.
    pub fn visible_modules(&self) -> impl Iterator<Item = &Module> {
        let others = self.module().into_iter().flat_map(|own| &own.dependencies);
        self.module().into_iter().chain(others.map(|&position| &self.modules[position]))
    }

    /// The module of the project whose sources hold `path`.
    pub fn module_of(&self, path: &Utf8Path) -> Option<&Module> {
        Some(&self.modules[modules::owner(&self.modules, path)?])
    }

    /// Whether `path` is in the sources of another module than the one that these are for.
    pub fn is_in_other_module(&self, path: &Utf8Path) -> bool {
        self.module
            .is_some_and(|own| modules::owner(&self.modules, path).is_some_and(|it| it != own))
    }

    /// The encoding of a source file, which may be in another module.
    pub fn encoding_of(&self, path: &Utf8Path) -> Charset {
        self.module_of(path).map_or(self.encoding, |module| self.encoding_in(module))
    }

    /// The encoding of the files of a module of the project.
    pub fn encoding_in(&self, module: &Module) -> Charset {
        self.forced_encoding.or(module.settings.encoding).unwrap_or(self.shared_encoding)
    }

    /// The Maven or Gradle build that the project has, and how well it is known.
    pub fn build(&self) -> Option<(&ToolBuild, ModelState)> {
        let Layout::Built { build, state, model, .. } = self.layout()? else { return None };
        if *state != ModelState::Current || self.generation().all(|it| it.awaits.is_none()) {
            return Some((build, *state));
        }
        // One command serves the whole build, so that its modules give one piece of advice.
        let stage = model.generation.values().filter_map(|it| it.awaits).max()?;
        Some((build, ModelState::Ungenerated { command: stage.command(build.tool) }))
    }

    /// What the build makes for the visible modules.
    fn generation(&self) -> impl Iterator<Item = &Generation> {
        let model = self.layout().and_then(Layout::model);
        self.visible_modules().filter_map(move |module| model?.generation.get(&module.name))
    }

    /// Whether an annotation processor may write classes for a visible module.
    pub fn has_processors(&self) -> bool {
        self.generation().any(|it| it.has_processors)
    }

    /// Whether both were placed by one reading of a project, so that a change outdates both or neither.
    pub fn shares_reading(&self, other: &Self) -> bool {
        self.detection
            .as_ref()
            .zip(other.detection.as_ref())
            .is_some_and(|it| Arc::ptr_eq(it.0, it.1))
    }

    /// The project's folder: that of its build file, `.classpath` or `lib`, or else of `slc.toml`.
    pub fn top(&self) -> Option<&Utf8Path> {
        self.layout().map(Layout::top).or_else(|| self.path.as_ref()?.parent())
    }

    /// Whether files under these settings and under `other` are checked together.
    pub fn is_same_program(&self, other: &Self) -> bool {
        (&self.path, self.top(), self.module) == (&other.path, other.top(), other.module)
    }

    /// The files and folders, apart from `slc.toml`, that the modules were read from. Give each to
    /// [`Watcher::add_tree`](crate::Watcher::add_tree).
    pub fn model_paths(&self) -> Vec<Utf8PathBuf> {
        let files = self.layout().into_iter().flat_map(Layout::files).cloned();
        files.chain(self.build().and_then(|(build, _)| build.model_folder())).collect()
    }

    /// Whether [`Self::place`] would give other settings, now that these paths have changed.
    pub fn is_outdated_by<'a>(&self, changed: impl IntoIterator<Item = &'a Utf8PathBuf>) -> bool {
        let Some(Detection { origin, has_class_path, layout }) = self.detection.as_deref() else {
            return false;
        };
        let read = self.model_paths();
        let may_matter = |path: &Utf8PathBuf| {
            layout::folder_marked_by(path).is_some()
                || read.iter().any(|it| it.starts_with(path) || path.starts_with(it))
                || self.library.class_path.iter().any(|jar| jar.starts_with(path))
        };
        changed.into_iter().any(may_matter) && self.find_layout(origin, *has_class_path) != *layout
    }

    /// Whether an entry of `folder` makes that a project apart from this one.
    pub(crate) fn marks_other_project(&self, folder: &Utf8Path, name: &OsStr) -> bool {
        self.detection.as_ref().is_some_and(|it| !it.has_class_path)
            && self.build().is_none()
            && self.module.is_none()
            && layout::marks_project(folder, name)
    }
}
