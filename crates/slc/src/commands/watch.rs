//! `slc check --watch`.

use std::collections::BTreeSet;
use std::time::Instant;

use anyhow::Context;
use slc_ide::{Change, Config, Watcher, Workspace};

use super::check::Arguments;
use crate::Status;
use crate::output::{self, Findings};
use crate::paths::Paths;

/// Checks until the process is stopped. It starts over whenever the settings may have changed.
pub(super) fn run(arguments: &Arguments) -> anyhow::Result<Status> {
    let mut is_first = true;
    let watch = Watcher::new().context("cannot watch for changes")?;
    loop {
        let mut started = Instant::now();
        let mut paths = Paths::new()?;
        let (programs, failures) = arguments.programs(&mut paths);
        if std::mem::take(&mut is_first) && programs.is_empty() {
            return arguments.print(&mut Findings { failures, ..Findings::default() }, &paths);
        }
        let settings = programs.iter().flat_map(|program| &program.config().path);
        for path in programs.iter().flat_map(|program| &program.paths).chain(settings) {
            watch.add_tree(path).with_context(|| format!("cannot watch {path}"))?;
        }
        let folders: BTreeSet<_> =
            programs.iter().flat_map(|program| program.config().folders()).collect();
        folders.iter().for_each(|folder| watch.add_folder(folder));
        let existing = || -> Vec<_> {
            let named = arguments.paths.iter().map(|path| path.exists());
            named.chain(folders.iter().map(|folder| folder.is_dir())).collect()
        };
        let existed = existing();
        let failures: Vec<_> = failures.iter().map(|error| format!("{error:#}")).collect();
        let mut workspaces: Vec<_> = programs.iter().map(|program| program.open()).collect();
        let mut files_shown = None;
        loop {
            let reports: Vec<_> = workspaces.iter_mut().map(Workspace::check).collect();
            let elapsed = started.elapsed();
            let asked: usize = reports.iter().map(|report| report.files_asked).sum();
            workspaces.iter_mut().for_each(|workspace| watch.add_reads(workspace.take_reads()));
            // A clean file that nothing uses changes only the count when it goes.
            let files: usize = workspaces.iter().map(|workspace| workspace.totals().files).sum();
            let has_news = asked > 0 || reports.iter().any(|report| !report.changed.is_empty());
            if files_shown.replace(files) != Some(files) || has_news {
                let failures = failures.iter().cloned().map(anyhow::Error::msg).collect();
                let mut findings = Findings { failures, elapsed, ..Findings::default() };
                for workspace in &mut workspaces {
                    findings.add(workspace, &paths);
                }
                arguments.print(&mut findings, &paths)?;
                output::note(&findings.recomputed(asked));
            }
            workspaces.iter().for_each(Workspace::prepare_for_edits);

            let events = watch.wait().context("the watcher stopped")?;
            for error in events.errors {
                output::note(&output::failure(
                    &anyhow::Error::new(error).context("while watching"),
                ));
            }
            let Some(changed) = events.paths else { break };
            if existing() != existed || changed.iter().any(|path| path.ends_with(Config::FILE_NAME))
            {
                break;
            }
            started = Instant::now();
            for workspace in &mut workspaces {
                workspace.apply(changed.iter().cloned().map(Change::Reload));
            }
        }
    }
}
