//! A compiled program, and the reasons not to use its classes.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::anyhow;
use camino::Utf8PathBuf;
use slc_ide::{Build, BuildError, Config, Processor, Release, Resources, Workspace};

use super::Compiling;
use crate::output::{self, Findings};
use crate::paths::Paths;

/// What is kept of a compiled workspace.
pub(crate) struct Target {
    build: Result<Build, BuildError>,
    /// Its parts, if they clash as one build because they are several modules.
    modules: Option<BTreeMap<Option<String>, Build>>,
    pub(crate) config: Config,
    /// The first path that it was asked to compile.
    pub(super) first_path: Utf8PathBuf,
    /// The jars and class folders that it uses.
    class_path: Vec<Utf8PathBuf>,
}

impl Target {
    /// That of a workspace which makes class files and has any source.
    pub(crate) fn of(workspace: &Workspace) -> Option<Self> {
        workspace.options().build?;
        let first_path = workspace.folders().first().or(workspace.named_files().min())?.clone();
        let config = workspace.options().config.clone();
        let build = workspace.build();
        let has_clash = matches!(build, Err(BuildError::Clash { .. }));
        let target = Self {
            build,
            modules: has_clash.then(|| workspace.build_by_module().ok()).flatten(),
            config,
            first_path,
            class_path: workspace.class_path(),
        };
        (workspace.totals().files > 0).then_some(target)
    }

    /// Its module's resources, or else those beside its main code.
    pub(crate) fn resources(&self) -> Vec<Resources> {
        if let Some(module) = self.config.module() {
            return module.resources.clone();
        }
        let sources = self.build.iter().flat_map(Build::sources);
        let mut found = Vec::from_iter(sources.filter_map(Resources::beside));
        found.dedup_by(|next, first| next.is_same_folder(first));
        found
    }

    /// It, and those of `targets` whose modules it depends on, directly or not.
    pub(crate) fn with_dependencies<'a>(&'a self, targets: &'a [Self]) -> Vec<&'a Self> {
        let (mut needed, mut next) = (vec![self], 0);
        while let Some(&user) = needed.get(next) {
            for module in user.config.visible_modules() {
                let is_of =
                    |it: &Self| it.config.module().is_some_and(|it| it.sources == module.sources);
                if !needed.iter().any(|it| is_of(it)) {
                    needed.extend(targets.iter().find(|it| is_of(it)));
                }
            }
            next += 1;
        }
        needed
    }

    /// The jars and class folders that all of `targets` need to run, each once.
    pub(crate) fn run_class_path(targets: &[&Self]) -> Vec<Utf8PathBuf> {
        let each = targets.iter().flat_map(|target| {
            let more = target.config.module().into_iter().flat_map(|it| &it.run_class_path);
            target.class_path.iter().chain(more)
        });
        let mut seen = BTreeSet::new();
        each.filter(|entry| seen.insert(*entry)).cloned().collect()
    }

    /// Its classes by the subfolder that they go to, which is empty unless it has several modules.
    pub(super) fn by_module(&self, paths: &Paths) -> anyhow::Result<Vec<(&str, &Build)>> {
        let Some(modules) = &self.modules else { return Ok(vec![("", self.build(paths)?)]) };
        Ok(modules.iter().map(|(name, it)| (name.as_deref().unwrap_or("no-module"), it)).collect())
    }

    pub(crate) fn build(&self, paths: &Paths) -> anyhow::Result<&Build> {
        self.build.as_ref().map_err(|error| match error.clone() {
            BuildError::Clash { class, sources } => {
                let error = BuildError::Clash { class, sources: sources.map(|it| paths.show(&it)) };
                anyhow!("{error}; if they are separate programs, name one of them")
            }
            BuildError::UnknownClass { source, line } => {
                BuildError::UnknownClass { source: paths.show(&source), line }.into()
            }
            error => error.into(),
        })
    }
}

/// Says where the release came from, as it may cause errors that `slc check` does not report.
pub(crate) fn explain_release(targets: &[Target]) {
    let has_errors = |target: &&Target| matches!(target.build, Err(BuildError::HasErrors));
    if let Some(target) =
        targets.iter().filter(has_errors).find(|it| it.config.has_installed_release())
    {
        let release = target.config.library.release;
        output::note(&format!(
            "note: the release is {release}, that of the installed JVM; --release or --jdk chooses another"
        ));
    }
}

impl Compiling {
    /// Adds a failure for each thing that javac would do to the classes, and slc cannot.
    pub(crate) fn refuse_what_needs_javac(
        self,
        targets: &[Target],
        findings: &mut Findings,
        paths: &Paths,
    ) {
        let modules = targets.iter().filter_map(|it| it.config.module());
        let named = modules.filter(|it| !it.processors.is_empty()).map(|module| {
            let names = module.processors.join(", ");
            let is_lombok = module.processors.iter().any(|name| name.contains("lombok"));
            (format!("the annotation processors of `{}` ({names})", module.name), is_lombok)
        });
        let entries = BTreeSet::from_iter(targets.iter().flat_map(|it| &it.class_path));
        let mut found = Processor::find(&Vec::from_iter(entries.into_iter().cloned()));
        found.dedup_by(|next, first| {
            next.path == first.path && next.is_lombok() == first.is_lombok()
        });
        let found = found.into_iter().map(|it| {
            let is_lombok = it.is_lombok();
            (Processor { path: paths.show(&it.path), ..it }.to_string(), is_lombok)
        });
        for (subject, is_lombok) in named.chain(found).filter(|it| it.1 || !self.no_processors) {
            let advice = if is_lombok { "" } else { ", or pass --no-processors to do without" };
            findings.failures.push(anyhow!(
                "slc cannot run {subject}, so the classes would be incomplete; compile with the \
                 build tool or `slc javac`, which hands over to javac{advice}"
            ));
        }
        let mut libraries = targets.iter().map(|it| &it.config.library);
        if let Some(library) =
            libraries.find(|it| it.grants.previews && it.release < Release::LATEST)
        {
            findings.failures.push(anyhow!(
                "slc cannot compile the preview features of Java {}; use the build tool, or release {}",
                library.release,
                Release::LATEST
            ));
        }
    }
}
