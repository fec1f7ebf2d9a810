//! A workspace over files in memory, for tests.

use slc_ide::{Diagnostic, Workspace};

/// The folder that test projects are in.
pub(crate) const ROOT: &str = "/project";

/// Every diagnostic of a workspace, in order.
pub(crate) fn all_diagnostics(workspace: &Workspace) -> Vec<Diagnostic> {
    workspace.all_diagnostics().flat_map(|(_, found)| found).cloned().collect()
}

/// What differs between the diagnostics after some edits and those of a fresh check.
pub(crate) fn staleness(edited: &Workspace, fresh: &Workspace) -> Option<String> {
    let (edited, fresh) = (all_diagnostics(edited), all_diagnostics(fresh));
    let only_in = |these: &[Diagnostic], others: &[Diagnostic]| {
        these.iter().filter(|found| !others.contains(found)).cloned().collect::<Vec<_>>()
    };
    (edited != fresh).then(|| {
        let (stale, missed) = (only_in(&edited, &fresh), only_in(&fresh, &edited));
        format!("differs from a fresh check\n  stale: {stale:?}\n  missed: {missed:?}")
    })
}
