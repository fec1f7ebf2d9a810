//! The fixes on offer for some lines.

use camino::Utf8Path;
use slc_syntax::TextRange;

use crate::{Cancelled, Diagnostic, Snapshot};

impl Snapshot {
    /// The diagnostics that have fixes and share a line with `range`, those that touch it first.
    pub fn fixable_diagnostics(
        &self,
        path: &Utf8Path,
        range: TextRange,
    ) -> Result<Vec<Diagnostic>, Cancelled> {
        let mut diagnostics = self.diagnostics(path)?;
        diagnostics.retain(|Diagnostic { location, fixes, .. }| {
            let asked = location.source.location(range);
            !fixes.is_empty()
                && location.start().line <= asked.end().line
                && asked.start().line <= location.end().line
        });
        diagnostics.sort_by_key(|diagnostic| diagnostic.location.range.intersect(range).is_none());
        Ok(diagnostics)
    }
}
