//! A rename in several workspaces, one of which may load what another checks.
//!
//! Each workspace that has read a renamed declaration renames it for itself. That may join more
//! methods to it, which the others must then rename too.

use camino::{Utf8Path, Utf8PathBuf};
use rustc_hash::FxHashSet;
use slc_defs::File;
use slc_syntax::TextSize;

use super::Part;
use crate::database::Database;
use crate::features::navigation::in_text_order;
use crate::features::{Rename, RenameError};
use crate::{Cancelled, Location, Snapshot};

/// The files that a rename may edit: those that any of the workspaces checks.
#[derive(Default)]
pub(in crate::features) struct Editable(FxHashSet<Utf8PathBuf>);

impl Editable {
    pub(in crate::features) fn of(own: &Snapshot, others: &[Snapshot]) -> Result<Self, Cancelled> {
        let mut editable = Self::default();
        if !others.is_empty() {
            for snapshot in others.iter().chain([own]) {
                editable.0.extend(snapshot.files()?);
            }
        }
        Ok(editable)
    }

    pub(super) fn has(&self, db: &Database, file: File) -> bool {
        db.index().is_checked(file) || self.0.contains(file.path(db))
    }
}

pub(in crate::features) fn rename_among(
    own: &Snapshot,
    others: &[Snapshot],
    path: &Utf8Path,
    offset: TextSize,
    new_name: &str,
) -> Result<Result<Rename, RenameError>, Cancelled> {
    let editable = Editable::of(own, others)?;
    let snapshots: Vec<_> = [own].into_iter().chain(others).collect();
    let key = |place: &Location| (place.path().to_owned(), place.range.start());
    let (mut whole, mut done) = (None, FxHashSet::default());
    let mut pending = vec![(0, (path.to_owned(), offset))];
    while let Some((index, place)) = pending.pop() {
        if !done.insert((index, place.clone())) {
            continue;
        }
        let part = snapshots[index].query_cursor(&place.0, place.1, |cursor| {
            Some(super::rename(cursor, new_name, &editable))
        })?;
        let Part { rename, declarations } = match part {
            Some(Ok(part)) => part,
            Some(Err(error)) => return Ok(Err(error)),
            None => continue,
        };
        for declaration in &declarations {
            done.insert((index, key(declaration)));
            for (other, snapshot) in snapshots.iter().enumerate().filter(|it| it.0 != index) {
                match snapshot.source(declaration.path())? {
                    Some(source) if source.text() != declaration.source.text() => {
                        return Ok(Err(RenameError::Unsaved(source.path().to_owned())));
                    }
                    Some(_) => pending.push((other, key(declaration))),
                    None => {}
                }
            }
        }
        let whole: &mut Rename = whole.get_or_insert_default();
        whole.edits.extend(rename.edits);
        whole.moved_file = whole.moved_file.take().or(rename.moved_file);
    }
    Ok(whole.ok_or(RenameError::NoSymbol).and_then(without_repeats))
}

fn without_repeats(mut rename: Rename) -> Result<Rename, RenameError> {
    rename.edits.sort_by(|left, right| in_text_order(&left.location, &right.location));
    for pair in rename.edits.windows(2) {
        let (left, right) = (&pair[0].location.source, &pair[1].location.source);
        let is_same_text = std::ptr::eq(left.text(), right.text()) || left.text() == right.text();
        if left.path() == right.path() && !is_same_text {
            return Err(RenameError::Unsaved(left.path().to_owned()));
        }
    }
    let mut seen = FxHashSet::default();
    rename.edits.retain(|edit| {
        seen.insert((edit.location.path().to_owned(), edit.location.range, edit.text.clone()))
    });
    Ok(rename)
}
