//! A rename in several workspaces, one of which may load what another checks.
//!
//! Each workspace that has read a renamed declaration renames it for itself. That may join more
//! methods to it, which the others must then rename too.

use std::panic::resume_unwind;

use camino::Utf8Path;
use rustc_hash::FxHashSet;
use slc_defs::File;
use slc_syntax::TextSize;

use super::Part;
use crate::database::Database;
use crate::features::navigation::in_text_order;
use crate::features::{Rename, RenameError};
use crate::{Cancelled, Location, Snapshot};

/// The files that a rename may edit: those that any of the workspaces checks.
pub(in crate::features) struct Editable<'a> {
    /// The workspaces besides the one that asks.
    others: Vec<&'a Snapshot>,
}

impl<'a> Editable<'a> {
    pub(in crate::features) fn among(others: impl IntoIterator<Item = &'a Snapshot>) -> Self {
        Self { others: Vec::from_iter(others) }
    }

    pub(super) fn has(&self, db: &Database, file: File) -> bool {
        db.index().is_checked(file) || self.ask_checkers(file.path(db), |_, _| ()).next().is_some()
    }

    /// The answers of the other workspaces that check `path`. A change to one that is asked cancels
    /// the question that is running.
    pub(super) fn ask_checkers<T>(
        &self,
        path: &Utf8Path,
        question: impl Fn(&Database, File) -> T,
    ) -> impl Iterator<Item = T> {
        self.others.iter().filter_map(move |other| {
            let answer = other.query(|db| {
                let file = db.source_file(path).filter(|file| db.index().is_checked(*file));
                file.map(|file| question(db, file))
            });
            answer
                .unwrap_or_else(|Cancelled| resume_unwind(Box::new(salsa::Cancelled::PendingWrite)))
        })
    }
}

pub(in crate::features) fn rename_among(
    own: &Snapshot,
    others: &[Snapshot],
    path: &Utf8Path,
    offset: TextSize,
    new_name: &str,
) -> Result<Result<Rename, RenameError>, Cancelled> {
    let snapshots: Vec<_> = [own].into_iter().chain(others).collect();
    let key = |place: &Location| (place.path().to_owned(), place.range.start());
    let (mut whole, mut done) = (None, FxHashSet::default());
    let mut pending = vec![(0, (path.to_owned(), offset))];
    while let Some((index, place)) = pending.pop() {
        if !done.insert((index, place.clone())) {
            continue;
        }
        let besides = snapshots.iter().enumerate().filter(|it| it.0 != index);
        let editable = Editable::among(besides.clone().map(|it| *it.1));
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
            for (other, snapshot) in besides.clone() {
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
        whole.moved_folders.extend(rename.moved_folders);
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
    rename.moved_folders.sort_by(|left, right| left.from.cmp(&right.from));
    rename.moved_folders.dedup();
    let mut seen = FxHashSet::default();
    rename.edits.retain(|edit| {
        seen.insert((edit.location.path().to_owned(), edit.location.range, edit.text.clone()))
    });
    Ok(rename)
}
