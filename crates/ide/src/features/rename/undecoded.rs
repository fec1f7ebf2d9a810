//! A file that did not decode has other columns here than in an editor, so no edit may go to it.

use slc_defs::{File, Name};

use crate::database::Database;
use crate::features::RenameError;
use crate::features::references::Search;

/// Fails if one of `edited` did not decode, or if `name` may lie in what did not decode elsewhere.
pub(super) fn check(
    db: &Database,
    search: &Search,
    name: Name,
    edited: impl Iterator<Item = File>,
) -> Result<(), RenameError> {
    let mut files: Vec<_> = edited.filter(|file| !db.has_decoded(*file)).collect();
    if search.confines.is_none() {
        let undecoded = db.source_files().into_iter().filter(|file| !db.has_decoded(*file));
        files.extend(undecoded.filter(|file| may_hide(file.text(db), name.as_str())));
    }
    let first = db.sorted_by_path(files).into_iter().next();
    first.map_or(Ok(()), |file| Err(RenameError::Undecoded(file.path(db).clone())))
}

/// Whether `text` may have `name` where no identifier shows it. In Shift_JIS or GBK the second byte
/// of a character may read as a backslash, and a string then runs on over the rest of its line.
fn may_hide(text: &str, name: &str) -> bool {
    let mut overruns = text.lines().filter_map(|line| line.split_once("\u{FFFD}\\"));
    !name.is_ascii() || overruns.any(|(_, rest)| rest.contains(name))
}
