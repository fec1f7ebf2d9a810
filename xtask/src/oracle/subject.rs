//! One program, as javac and slc each take it.

use anyhow::{Context, Result, ensure};
use camino::{Utf8Path, Utf8PathBuf};
use slc_ide::views::Place;
use slc_ide::{Change, Diagnostic, MemoryLoader, Options, Severity, Workspace};

use super::javac::{Answer, Ask, Javac, Position, Program};
use super::tally::Tally;

/// The folder that holds the program in the workspace, which is all in memory.
const ROOT: &str = "/program";

/// A program whose files are all named `.java`, so that neither side takes SL's additions.
pub(crate) struct Subject {
    pub(crate) folder: Utf8PathBuf,
    pub(crate) java: Program,
    pub(crate) workspace: Workspace,
}

impl Subject {
    /// Reads and checks the `.sl` and `.java` files under `folder`.
    pub(crate) fn read(folder: &Utf8Path) -> Result<Self> {
        let mut java = Program::default();
        for entry in ignore::WalkBuilder::new(folder).standard_filters(false).build() {
            let path = Utf8PathBuf::try_from(entry?.into_path())?;
            if path.is_file() && matches!(path.extension(), Some("sl" | "java")) {
                let text = std::fs::read_to_string(&path);
                let name = path.strip_prefix(folder)?.with_extension("java");
                let name = name.iter().collect::<Vec<_>>().join("/");
                java.files.insert(name, text.with_context(|| format!("cannot read {path}"))?);
            }
        }
        ensure!(!java.files.is_empty(), "no .sl or .java files in {folder}");
        let mut workspace = Workspace::with_loader(Options::default(), MemoryLoader::default());
        let files = java.files.iter();
        workspace.apply(files.map(|(name, text)| Change::set_text(Self::path(name), &**text)));
        workspace.check();
        Ok(Self { folder: folder.to_owned(), java, workspace })
    }

    /// The workspace's path for one of javac's file names.
    pub(crate) fn path(name: &str) -> Utf8PathBuf {
        Utf8Path::new(ROOT).join(name)
    }

    /// One of slc's places as javac gives it.
    pub(crate) fn position(place: &Place) -> Position {
        let name = place.file.strip_prefix(ROOT).unwrap_or(&place.file);
        Position::new(&name.iter().collect::<Vec<_>>().join("/"), place.position)
    }

    /// A position for people.
    pub(crate) fn show(&self, at: &Position) -> String {
        format!("{}:{}:{}", self.folder.join(&at.file), at.line, at.column)
    }

    /// The first error that slc finds.
    pub(crate) fn first_error(&self) -> Option<&Diagnostic> {
        let mut all = self.workspace.all_diagnostics().flat_map(|(_, found)| found);
        all.find(|found| found.severity == Severity::Error)
    }

    /// javac's answer, if both sides accept the program.
    pub(crate) fn judge(
        &self,
        javac: &mut Javac,
        ask: Ask,
        programs: &mut Tally,
    ) -> Result<Option<Answer>> {
        let answer = javac.ask(ask, &self.java)?;
        if answer.errors.is_empty() && self.first_error().is_none() {
            programs.agree();
            return Ok(Some(answer));
        }
        let problem = if answer.errors.is_empty() { "slc rejects it" } else { "not valid Java" };
        programs.disagree(format!("{}: {problem}\n{}", self.folder, self.verdicts(&answer)));
        Ok(None)
    }

    /// Each side's first error, on a line of its own.
    pub(crate) fn verdicts(&self, answer: &Answer) -> String {
        let theirs = answer.errors.first().map(|error| {
            let (file, line) = (error.file.as_deref().unwrap_or("?"), error.line.unwrap_or(0));
            format!("{file}:{line}: {}", error.message.replace('\n', ";"))
        });
        let ours = self.first_error().map(|error| {
            let (path, line) = (error.location.path(), error.location.start().line);
            let file = path.strip_prefix(ROOT).unwrap_or(path);
            format!("{file}:{line}: [{}] {}", error.code.name(), error.message)
        });
        let [theirs, ours] = [theirs, ours].map(|error| error.unwrap_or("valid".to_owned()));
        format!("  javac: {theirs}\n  slc:   {ours}")
    }
}

impl Position {
    /// One of slc's positions in the file that javac calls `file`.
    pub(crate) fn new(file: &str, position: slc_ide::Position) -> Self {
        Self { file: file.to_owned(), line: position.line, column: position.column }
    }
}

/// A name with `.` for each `$`, in which javac's binary names and slc's names look alike.
pub(crate) fn dotted(name: &str) -> String {
    name.replace('$', ".")
}
