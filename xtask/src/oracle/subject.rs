//! One program, as javac and slc each take it.

use anyhow::{Context, Result, bail, ensure};
use camino::{Utf8Path, Utf8PathBuf};
use slc_classfile::Release;
use slc_ide::{
    BuildOptions, Change, Diagnostic, MemoryLoader, Options, Settings, Severity, Workspace, views,
};

use super::Libraries;
use super::protocol::{Answer, Files, Place, Position};
use super::tally::Tally;

/// The folder that holds the program in the workspace, which is all in memory.
const ROOT: &str = "/program";

/// A program whose files are all named `.java`, so that neither side takes SL's additions.
pub(crate) struct Subject {
    pub(crate) folder: Utf8PathBuf,
    pub(crate) files: Files,
    pub(crate) workspace: Workspace,
}

impl Subject {
    /// Reads and checks the `.sl` and `.java` files under `folder`. A `module-info` is left out,
    /// except that slc learns from it which module is patched.
    pub(crate) fn read(folder: &Utf8Path, libraries: &Libraries) -> Result<Self> {
        Self::compile(folder, libraries, None, None)
    }

    /// The same for a release, with class files if `build` is given.
    pub(crate) fn compile(
        folder: &Utf8Path,
        libraries: &Libraries,
        release: Option<Release>,
        build: Option<BuildOptions>,
    ) -> Result<Self> {
        let (mut files, mut module) = (Files::new(), Files::new());
        for entry in ignore::WalkBuilder::new(folder).standard_filters(false).build() {
            let path = Utf8PathBuf::try_from(entry?.into_path())?;
            if path.is_file() && matches!(path.extension(), Some("sl" | "java")) {
                let text = std::fs::read_to_string(&path);
                let name = path.strip_prefix(folder)?.with_extension("java");
                let name = name.iter().collect::<Vec<_>>().join("/");
                let is_module = path.file_stem() == Some("module-info");
                let kept = if is_module { &mut module } else { &mut files };
                kept.insert(name, text.with_context(|| format!("cannot read {path}"))?);
            }
        }
        ensure!(!files.is_empty(), "no .sl or .java files in {folder}");
        let mut options = Options { build, ..Options::default() };
        options.config.apply(&Settings {
            class_path: libraries.class_path()?,
            release,
            ..Settings::default()
        });
        let mut workspace = Workspace::with_loader(options, MemoryLoader::default());
        let all = files.iter().chain(module.iter().filter(|_| libraries.patch_module.is_some()));
        workspace.apply(all.map(|(name, text)| Change::set_text(Self::path(name), &**text)));
        workspace.check();
        Ok(Self { folder: folder.to_owned(), files, workspace })
    }

    /// The workspace's path for one of javac's file names.
    pub(crate) fn path(name: &str) -> Utf8PathBuf {
        Utf8Path::new(ROOT).join(name)
    }

    /// One of slc's places as javac gives it.
    pub(crate) fn place(place: &views::Place) -> Place {
        let name = place.file.strip_prefix(ROOT).unwrap_or(&place.file);
        Place { file: name.iter().collect::<Vec<_>>().join("/"), at: place.position.into() }
    }

    /// A position for people.
    pub(crate) fn show(&self, file: &str, at: Position) -> String {
        format!("{}:{at}", self.folder.join(file))
    }

    /// The first error that slc finds.
    pub(crate) fn first_error(&self) -> Option<&Diagnostic> {
        self.workspace.all_diagnostics().flat_map(|(_, found)| found).find(is_error)
    }

    /// The first in one of these files.
    pub(crate) fn first_error_in(&self, files: &Files) -> Option<&Diagnostic> {
        files.keys().flat_map(|name| self.workspace.diagnostics(&Self::path(name))).find(is_error)
    }

    /// Counts whether both sides accept the program, and gives that.
    pub(crate) fn is_accepted(&self, answer: &Answer, programs: &mut Tally) -> Result<bool> {
        if let Some(failure) = &answer.failure {
            bail!("the oracle could not answer about {}: {failure}", self.folder);
        }
        let ours = self.first_error();
        if answer.errors.is_empty() && ours.is_none() {
            programs.agree();
            return Ok(true);
        }
        let problem = if answer.errors.is_empty() { "slc rejects it" } else { "not valid Java" };
        programs.disagree(format!("{}: {problem}\n{}", self.folder, verdicts(answer, ours)));
        Ok(false)
    }
}

fn is_error(diagnostic: &&Diagnostic) -> bool {
    diagnostic.severity == Severity::Error
}

/// Each side's first error, on a line of its own.
pub(crate) fn verdicts(answer: &Answer, ours: Option<&Diagnostic>) -> String {
    let theirs = answer.errors.first().map(|error| {
        let (file, line) = (error.file.as_deref().unwrap_or("?"), error.line.unwrap_or(0));
        format!("{file}:{line}: {}", error.message.replace('\n', ";"))
    });
    let ours = ours.map(|error| {
        let (path, line) = (error.location.path(), error.location.start().line);
        let file = path.strip_prefix(ROOT).unwrap_or(path);
        format!("{file}:{line}: [{}] {}", error.code.name(), error.message)
    });
    let [theirs, ours] = [theirs, ours].map(|error| error.unwrap_or("valid".to_owned()));
    format!("  javac: {theirs}\n  slc:   {ours}")
}
