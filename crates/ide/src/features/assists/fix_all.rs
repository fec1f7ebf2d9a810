//! What `slc check --fix` would do to a file.

use super::{Assists, Selection};
use crate::features::safe_fixes::safe_fixes;

pub(super) fn offer(selection: &Selection<'_>, assists: &mut Assists) {
    let safe = selection.is_asked_for.then(|| safe_fixes(selection.db, selection.file)).flatten();
    if let Some(safe) = safe.filter(|it| !it.edits.is_empty()) {
        assists.add("Apply the safe fixes", || Ok(safe.edits));
    }
}
