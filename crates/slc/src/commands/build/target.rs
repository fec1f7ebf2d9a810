//! A compiled program, and the reasons not to use its classes.

use anyhow::anyhow;
use camino::Utf8PathBuf;
use slc_ide::{Build, BuildError, Config, Processor, Workspace};

use super::Compiling;
use crate::output::{self, Findings};
use crate::paths::Paths;

/// What is kept of a compiled workspace.
pub(crate) struct Target {
    build: Result<Build, BuildError>,
    pub(crate) config: Config,
    /// The first path that it was asked to compile.
    pub(super) first_path: Utf8PathBuf,
    /// The jars and class folders that it uses.
    pub(crate) class_path: Vec<Utf8PathBuf>,
}

impl Target {
    /// That of a workspace which makes class files and has any source.
    pub(crate) fn of(workspace: &Workspace) -> Option<Self> {
        workspace.options().build?;
        let first_path = workspace.folders().first().or(workspace.named_files().min())?.clone();
        let config = workspace.options().config.clone();
        let target = Self {
            build: workspace.build(),
            config,
            first_path,
            class_path: workspace.class_path(),
        };
        (workspace.totals().files > 0).then_some(target)
    }

    pub(crate) fn build(&self, paths: &Paths) -> anyhow::Result<&Build> {
        self.build.as_ref().map_err(|error| match error.clone() {
            BuildError::Clash { class, sources } => {
                let error = BuildError::Clash { class, sources: sources.map(|it| paths.show(&it)) };
                anyhow!("{error}; if they are separate programs, name one of them")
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
    /// Adds a failure for each jar whose processor javac might run.
    pub(crate) fn refuse_processors(
        self,
        targets: &[Target],
        findings: &mut Findings,
        paths: &Paths,
    ) {
        let mut found =
            Vec::from_iter(targets.iter().flat_map(|it| Processor::find(&it.class_path)));
        found.retain(|processor| !self.no_processors || processor.is_lombok());
        let modules = targets.iter().filter_map(|it| it.config.module());
        for module in modules.filter(|it| !it.processors.is_empty() && !self.no_processors) {
            findings.failures.push(anyhow!(
                "slc cannot run the annotation processors of `{}` ({}), so the classes would lack \
                 what they add; use the build tool, or pass --no-processors if the program does \
                 not need them",
                module.name,
                module.processors.join(", ")
            ));
        }
        found.dedup_by(|next, first| next.path == first.path);
        for processor in found {
            let advice = match processor.is_lombok() {
                true => "",
                false => ", or pass --no-processors if the program does not need it",
            };
            let processor = Processor { path: paths.show(&processor.path), ..processor };
            findings.failures.push(anyhow!(
                "slc cannot run {processor}, so the classes would lack what it adds; compile with \
                 `slc javac`, which hands over to javac{advice}"
            ));
        }
    }
}
