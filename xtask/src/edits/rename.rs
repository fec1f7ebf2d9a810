//! Random renames. Three in four are to a fresh name, and the rest to one that is used nearby.

use anyhow::{Context, Result};
use camino::Utf8Path;
use fastrand::Rng;
use slc_ide::{RenameError, SemanticToken, Snapshot, SymbolKind, TextRange, TextSize};

use super::{Attempt, Edit, Kind, Refusal};

/// The length of the text in which the old name, and a new one that is borrowed, are chosen.
const NEARBY: TextSize = TextSize::new(600);

pub(super) struct Renames;

impl Kind for Renames {
    fn attempt(
        &self,
        snapshot: &Snapshot,
        path: &Utf8Path,
        random: &mut Rng,
    ) -> Result<Option<Attempt>> {
        let source = snapshot.source(path)?.context("the file is not in the workspace")?;
        let start = TextSize::new(random.u32(..=source.text().len() as u32));
        let names = snapshot.semantic_tokens(path, Some(TextRange::at(start, NEARBY)))?;
        let Some(&SemanticToken { range, kind, is_library, .. }) = random.choice(&names) else {
            return Ok(None);
        };
        let old = source.location(range);
        // Most names of packages are in imports from the library.
        let is_foreign =
            || Ok::<_, slc_ide::Cancelled>(snapshot.prepare_rename(path, range.start())?.is_err());
        if is_library || kind == SymbolKind::Module || kind == SymbolKind::Package && is_foreign()?
        {
            return Ok(None);
        }
        let is_plain = random.u8(..4) > 0;
        let new = match random.choice(&names).map(|other| &source.text()[other.range]) {
            _ if is_plain => format!("{}X{}", old.text(), random.u16(..)),
            Some(other) if other != old.text() => other.to_owned(),
            _ => return Ok(None),
        };
        let outcome = match snapshot.rename(path, range.start(), &new)? {
            Ok(rename) => {
                Ok(Edit { moves: rename.moves().cloned().collect(), edits: rename.edits })
            }
            Err(error) => Err(Refusal { cause: cause(&error), message: error.to_string() }),
        };
        let title = format!("rename `{}` to `{new}` at {path}:{}", old.text(), old.start().line);
        Ok(Some(Attempt { title, is_plain, outcome }))
    }
}

fn cause(error: &RenameError) -> &'static str {
    match error {
        RenameError::Library(_) => "the library fixes the name",
        RenameError::Implicit(_) | RenameError::Generated(_) => "it is not written",
        RenameError::Conflict { .. } | RenameError::FileExists(_) => "the name conflicts",
        RenameError::Unlinked(_) => "a use could be missed",
        _ => "another cause",
    }
}
