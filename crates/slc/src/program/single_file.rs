//! One file, for the commands that print what is known of it.

use std::path::Path;

use anyhow::ensure;
use camino::Utf8PathBuf;
use slc_ide::{ConfigError, Snapshot, Workspace};

use super::{Invocation, Loading, Program};
use crate::output;
use crate::paths::Paths;

/// A file that has been checked.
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
        let mut bad_settings = Vec::new();
        let options = Invocation::new(loading, &mut paths)?.options(&path, None, &mut bad_settings);
        let mut workspace = Program { paths: vec![path.clone()], argument: None, options }.open();
        workspace.check();
        Ok(Self { path, paths, workspace: Box::leak(Box::new(workspace)), bad_settings })
    }

    pub(crate) fn snapshot(&self) -> Snapshot {
        self.workspace.snapshot()
    }

    /// Prints to stderr the diagnostics that `keep` takes, `more`, and any fault in the settings or
    /// the library. Gives their status.
    pub(crate) fn report(
        &self,
        keep: impl Fn(&slc_ide::Diagnostic) -> bool,
        more: Vec<slc_ide::Diagnostic>,
    ) -> crate::Status {
        let all = self.workspace.all_diagnostics().flat_map(|(_, found)| found);
        let kept: Vec<_> =
            all.filter(|found| found.is_failure() || keep(found)).cloned().chain(more).collect();
        output::print_to_stderr(&kept, &self.paths);
        let mut failures = Vec::from_iter(self.bad_settings.iter().cloned().map(Into::into));
        failures.extend(self.paths.library_failures(self.workspace));
        let notice = self.paths.unsynced_notice(self.workspace);
        failures.extend(notice.filter(|it| it.1).map(|it| Paths::sync_failure(&it.0)));
        failures.iter().for_each(output::note_failure);
        if failures.is_empty() { crate::Status::of(&kept) } else { crate::Status::Failed }
    }
}
