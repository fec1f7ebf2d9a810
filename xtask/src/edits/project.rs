//! A project's Java files in memory, with a workspace on them.

use std::collections::BTreeMap;
use std::fs;
use std::ops::Range;

use anyhow::{Context, Result, bail};
use camino::{Utf8Path, Utf8PathBuf};
use ignore::WalkBuilder;
use slc_ide::{
    Change, Config, FileMove, MemoryLoader, Options, Release, Severity, Snapshot, Workspace,
};

use super::Edit;

/// The new text of each file that differs. One that is gone has none.
pub(super) type Changes = BTreeMap<Utf8PathBuf, Option<String>>;

pub(super) struct Project {
    texts: BTreeMap<Utf8PathBuf, String>,
    loader: MemoryLoader,
    workspace: Workspace,
    snapshot: Snapshot,
}

fn files_in(folder: &Utf8Path) -> Result<Vec<Utf8PathBuf>> {
    let mut files = Vec::new();
    for entry in WalkBuilder::new(folder)
        .standard_filters(false)
        .filter_entry(|it| it.file_name() != ".git")
        .build()
    {
        let path = Utf8PathBuf::try_from(entry?.into_path())?;
        files.extend(path.is_file().then_some(path));
    }
    Ok(files)
}

pub(super) fn copy_folder(from: &Utf8Path, to: &Utf8Path) -> Result<()> {
    for file in files_in(from)? {
        let target = to.join(file.strip_prefix(from)?);
        fs::create_dir_all(target.parent().unwrap_or(to))?;
        fs::copy(&file, target).with_context(|| format!("cannot copy {file}"))?;
    }
    Ok(())
}

impl Project {
    pub(super) fn open(
        sources: &[Utf8PathBuf],
        class_path: &[Utf8PathBuf],
        release: Release,
    ) -> Result<Self> {
        let (mut texts, loader) = (BTreeMap::new(), MemoryLoader::default());
        for folder in sources {
            for path in files_in(folder)?.into_iter().filter(|it| it.extension() == Some("java")) {
                let text =
                    fs::read_to_string(&path).with_context(|| format!("cannot read {path}"))?;
                loader.write(&path, text.as_str());
                texts.insert(path, text);
            }
        }
        let mut config = Config::default();
        config.set_extensions(&["java".to_owned()]);
        (config.library.class_path, config.library.release) = (class_path.to_vec(), release);
        let mut workspace =
            Workspace::with_loader(Options { config, ..Options::default() }, loader.clone());
        workspace.apply(sources.iter().cloned().map(Change::AddFolder));
        let snapshot = check(&mut workspace)?;
        Ok(Self { texts, loader, workspace, snapshot })
    }

    pub(super) fn texts(&self) -> &BTreeMap<Utf8PathBuf, String> {
        &self.texts
    }

    pub(super) fn snapshot(&self) -> &Snapshot {
        &self.snapshot
    }

    /// What an edit would change.
    pub(super) fn changes(&self, edit: &Edit) -> Changes {
        let mut changes = self.edited_texts(edit);
        for FileMove { from, to } in &edit.moves {
            for (path, text) in &self.texts {
                if let Ok(rest) = path.strip_prefix(from) {
                    let edited = changes.insert(path.clone(), None).flatten();
                    changes.insert(
                        to.iter().chain(rest).collect(),
                        edited.or_else(|| Some(text.clone())),
                    );
                }
            }
        }
        changes
    }

    fn edited_texts(&self, edit: &Edit) -> Changes {
        let by_file =
            edit.edits.chunk_by(|left, right| left.location.path() == right.location.path());
        let texts = by_file.map(|edits| {
            let mut text = edits[0].location.source.text().to_owned();
            edits.iter().rev().for_each(|it| {
                text.replace_range(Range::<usize>::from(it.location.range), &it.text)
            });
            (edits[0].location.path().to_owned(), Some(text))
        });
        texts.collect()
    }

    /// Makes an edit here, and in a copy on disk.
    pub(super) fn apply(
        &mut self,
        edit: &Edit,
        in_copy: impl Fn(&Utf8Path) -> Result<Utf8PathBuf>,
    ) -> Result<()> {
        for (path, text) in self.edited_texts(edit) {
            fs::write(in_copy(&path)?, text.unwrap_or_default())?;
        }
        for FileMove { from, to } in &edit.moves {
            fs::rename(in_copy(from)?, in_copy(to)?)
                .with_context(|| format!("cannot move {from}"))?;
        }
        let changes = self.changes(edit);
        for (path, text) in changes.clone() {
            match text {
                Some(text) => {
                    self.loader.write(&path, text.as_str());
                    self.texts.insert(path, text);
                }
                None => {
                    self.loader.delete(&path);
                    self.texts.remove(&path);
                }
            }
        }
        self.workspace.apply(changes.into_keys().map(Change::Reload));
        self.snapshot = check(&mut self.workspace)?;
        Ok(())
    }
}

fn check(workspace: &mut Workspace) -> Result<Snapshot> {
    workspace.check();
    if let Some(error) = workspace.library_errors().first() {
        bail!("{error}");
    }
    let mut all = workspace.all_diagnostics().flat_map(|(_, diagnostics)| diagnostics);
    if let Some(error) = all.find(|it| it.severity == Severity::Error) {
        bail!("slc finds an error in the project, at {:?}: {}", error.location, error.message);
    }
    drop(all);
    Ok(workspace.snapshot())
}
