//! The fixes on offer for some lines.

use camino::Utf8Path;
use slc_syntax::TextRange;

use crate::diagnostics::{Shortcut, diagnose_and_fix};
use crate::{Cancelled, Diagnostic, Snapshot};

impl Snapshot {
    /// The diagnostics that have fixes and share a line with `range`, those that touch it first.
    /// They have every fix, and not only those that each check finds.
    pub fn fixable_diagnostics(
        &self,
        path: &Utf8Path,
        range: TextRange,
    ) -> Result<Vec<Diagnostic>, Cancelled> {
        let mut diagnostics = self.query_file(path, |db, file| {
            diagnose_and_fix(db, Shortcut::None, file, Some(range)).diagnostics
        })?;
        diagnostics.retain(|it| !it.fixes.is_empty() && it.location.shares_line_with(range));
        diagnostics.sort_by_key(|diagnostic| diagnostic.location.range.intersect(range).is_none());
        Ok(diagnostics)
    }
}
