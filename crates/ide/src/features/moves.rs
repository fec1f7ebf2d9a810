//! The edits that go with moving files: their packages, the names and imports of their classes, and
//! the name of a class whose file gets another.
//!
//! The move happens whatever is said of it, so nothing is refused. What it breaks besides, such as the
//! use of a member that is not public, shows as an error afterwards.

mod names;
mod plan;

use plan::Plan;

use super::FileMove;
use super::navigation::in_text_order;
use crate::{Cancelled, Snapshot, TextEdit};

impl Snapshot {
    /// The edits to make before some files or folders are moved, by their present paths and offset.
    pub fn edits_for_moves(&self, moves: &[FileMove]) -> Result<Vec<TextEdit>, Cancelled> {
        self.edits_for_moves_among(&[], moves)
    }

    /// Like [`Self::edits_for_moves`], in other workspaces too.
    pub fn edits_for_moves_among(
        &self,
        others: &[Self],
        moves: &[FileMove],
    ) -> Result<Vec<TextEdit>, Cancelled> {
        let snapshots: Vec<_> = [self].into_iter().chain(others).collect();
        let (mut renamed, mut new_names) = (Vec::new(), Vec::new());
        for FileMove { from, to } in moves {
            let Some(new) = to.file_stem().filter(|_| from.file_stem() != to.file_stem()) else {
                continue;
            };
            for (index, snapshot) in snapshots.iter().enumerate() {
                let Some(name) = snapshot.query_file(from, plan::name_of_main_class)? else {
                    continue;
                };
                let besides = snapshots.iter().enumerate().filter(|it| it.0 != index);
                let besides: Vec<_> = besides.map(|(_, it)| Self::clone(it)).collect();
                if let Ok(rename) = snapshot.rename_among(&besides, from, name, new)? {
                    renamed.extend(rename.edits);
                    new_names.push(from.as_path());
                }
                break;
            }
        }
        let mut edits = Vec::<TextEdit>::new();
        for snapshot in snapshots {
            let mut own = snapshot.query(|db| Plan::new(db, moves, &new_names).edits(db))?;
            // Two workspaces may check one file.
            let edited: rustc_hash::FxHashSet<_> =
                edits.iter().map(|it| it.location.path()).collect();
            own.retain(|edit| !edited.contains(edit.location.path()));
            edits.extend(own);
        }
        // An import that is removed needs no new name.
        renamed.retain(|name| {
            !edits.iter().any(|edit| {
                edit.location.range.contains_range(name.location.range)
                    && edit.location.path() == name.location.path()
            })
        });
        edits.extend(renamed);
        edits.sort_by(|left, right| in_text_order(&left.location, &right.location));
        Ok(edits)
    }
}
