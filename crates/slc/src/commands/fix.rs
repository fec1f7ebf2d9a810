//! `--fix`: applies the safe fixes to the files on disk, before they are checked.

use std::collections::BTreeSet;
use std::fs;
use std::io::Write;

use anyhow::{Context, bail, ensure};
use camino::{Utf8Path, Utf8PathBuf};
use slc_ide::{Charset, Code, Label, Workspace};

use crate::output::{self, counted};
use crate::paths::Paths;
use crate::program::{Program, Queue};

/// What has been fixed, and what could not be.
#[derive(Default)]
struct Outcome {
    count: usize,
    changed: BTreeSet<Utf8PathBuf>,
    failures: Vec<anyhow::Error>,
}

/// Fixes every program, says what changed, and gives an error for each file that it could not write.
pub(super) fn run(mut queue: Queue, paths: &Paths) -> Vec<anyhow::Error> {
    let mut outcome = Outcome::default();
    while let Some(round) = queue.next_round() {
        for program in &round {
            outcome
                .fix_program(program, paths)
                .into_iter()
                .for_each(|folder| queue.add(folder, program.argument));
        }
    }
    output::note(&match outcome.count {
        0 => "Fixed nothing".to_owned(),
        count => format!(
            "Fixed {} in {}",
            counted(count, "problem"),
            counted(outcome.changed.len(), "file")
        ),
    });
    outcome.failures
}

impl Outcome {
    /// Gives the program's nested projects.
    fn fix_program(&mut self, program: &Program, paths: &Paths) -> BTreeSet<Utf8PathBuf> {
        let mut workspace = program.open();
        workspace.check();
        let files = workspace.snapshot().files().unwrap_or_default();
        let mut repaired = self.fix_files(&workspace, files, paths);
        // Only a file that parses can be known not to use an import.
        repaired
            .retain(|path| workspace.diagnostics(path).iter().any(|it| it.code == Code::Syntax));
        if !repaired.is_empty() {
            workspace = program.open();
            workspace.check();
            self.fix_files(&workspace, repaired, paths);
        }
        workspace.nested_projects().clone()
    }

    /// Gives those of `files` that it changed.
    fn fix_files(
        &mut self,
        workspace: &Workspace,
        mut files: Vec<Utf8PathBuf>,
        paths: &Paths,
    ) -> Vec<Utf8PathBuf> {
        let snapshot = workspace.snapshot();
        files.retain(|path| {
            let safe = snapshot.safe_fixes(path).unwrap_or_default();
            let Some(new) = safe.fixed_text() else { return false };
            let (old, shown) = (safe.edits[0].location.source.text(), paths.show(path));
            let written = rewrite(path, workspace.options().config.encoding_of(path), old, &new);
            let is_changed = written.unwrap_or_else(|error| {
                self.failures.push(error.context(format!("cannot fix {shown}")));
                false
            });
            for Label { location, message } in safe.fixes.iter().filter(|_| is_changed) {
                let start = location.start();
                output::note(&format!("{shown}:{}:{}: fixed: {message}", start.line, start.column));
                self.count += 1;
                self.changed.insert(path.clone());
            }
            is_changed
        });
        if !files.is_empty() {
            workspace.options().shared_sources.forget_disk();
        }
        files
    }
}

/// Gives a file that has the text `old` the text `new`, whole or not at all. Says whether it wrote.
fn rewrite(path: &Utf8Path, encoding: Charset, old: &str, new: &str) -> anyhow::Result<bool> {
    // A link stays a link.
    let path = path.canonicalize_utf8()?;
    let (bytes, metadata) = (fs::read(&path)?, fs::metadata(&path)?);
    match encoding.decode(&bytes).0 {
        text if text == old => {}
        // It was fixed through another link.
        text if text == new => return Ok(false),
        _ => bail!("it has changed since it was read"),
    }
    // A rename would replace even a file that may not be written.
    ensure!(!metadata.permissions().readonly(), "it is read-only");
    fs::OpenOptions::new().write(true).open(&path)?;
    let fixed = encoding
        .encode_like(&bytes, new)
        .context("writing it in its encoding would change other bytes")?;
    let mut draft =
        tempfile::Builder::new().prefix(".slc-").tempfile_in(path.parent().unwrap_or(&path))?;
    draft.write_all(&fixed)?;
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        let (own, owner) = (draft.as_file().metadata()?, (metadata.uid(), metadata.gid()));
        if (own.uid(), own.gid()) != owner {
            fchown(draft.as_file(), Some(owner.0), Some(owner.1))
                .context("its owner would change")?;
        }
    }
    draft.as_file().set_permissions(metadata.permissions())?;
    draft.as_file().sync_all()?;
    draft.persist(&path).map_err(|failed| failed.error)?;
    Ok(true)
}
