//! The fixes that cannot change what a program does, and so need no one's consent.

use camino::Utf8Path;
use slc_defs::{Code, Db, File, Origin, file_items};
use slc_syntax::{Confidence, Language};

use crate::database::Database;
use crate::diagnostics::fixes;
use crate::edit::{Editor, edited_text};
use crate::{Cancelled, Label, Snapshot, TextEdit};

/// What is safe to fix in one file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SafeFixes {
    /// Each fix's place and title, in source order.
    pub fixes: Vec<Label>,
    /// The edits of them all, in order. They do not overlap.
    pub edits: Vec<TextEdit>,
}

impl SafeFixes {
    /// The file's text after the edits, if there are any.
    pub fn fixed_text(&self) -> Option<String> {
        edited_text(&self.edits)
    }
}

impl Snapshot {
    /// The fixes of a checked file that cannot change behaviour: those of its syntax errors, if each
    /// has only one reading, or else the removal of unused imports. Ask again after the former.
    pub fn safe_fixes(&self, path: &Utf8Path) -> Result<SafeFixes, Cancelled> {
        self.query_file(path, |db, file| safe_fixes(db, file).unwrap_or_default())
    }
}

pub(super) fn safe_fixes(db: &Database, file: File) -> Option<SafeFixes> {
    let Origin::Source(dialect) = file.origin(db) else { return None };
    if !db.index().is_checked(file) || db.problem(file).is_some() || db.lowered(file).is_none() {
        return None;
    }
    let (mut editor, errors) = (Editor::new(db, file), &file_items(db, file).lowered.errors);
    let label = |range, message| Label { location: db.source(file).location(range), message };
    if errors.is_empty() {
        db.config().severity(Code::UnusedImport)?;
        let removed = editor.remove_unused_imports(&[]).into_iter();
        let fixes =
            removed.map(|range| label(range, fixes::title(editor.text(range), ""))).collect();
        return Some(SafeFixes { fixes, edits: editor.finish() });
    }
    let mut fixes = Vec::new();
    for error in errors {
        let fix = error.fixes.iter().find(|it| it.confidence == Confidence::Certain)?;
        fixes.push(label(error.range, fixes::title(editor.text(fix.range), &fix.text)));
        fixes::replace(&mut editor, fix.range, &fix.text);
    }
    // After an error that stays, the parser may have misread the rest.
    let safe = SafeFixes { fixes, edits: editor.finish() };
    let language = Language { dialect, release: db.library().release() };
    slc_syntax::parse(&safe.fixed_text()?, language).errors().is_empty().then_some(safe)
}
