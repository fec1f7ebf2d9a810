//! Checks a fix before it is offered, where only the types can tell whether it is right.

use slc_defs::{Code, File, Severity, file_items};
use slc_refs::{Depth, Program, check_file};
use slc_syntax::{TextRange, TextSize, lex};

use super::{Fix, Fixer};
use crate::TextEdit;
use crate::edit::Editor;
use crate::features::scratch::{EditedWorkspace, Scratch};

/// Where `offset` is after some edits. One inside an edit goes to the start of its text.
fn after_edits(offset: TextSize, edits: &[TextEdit]) -> TextSize {
    let (earlier, later) =
        edits.split_at(edits.partition_point(|it| it.location.range.end() <= offset));
    let offset = later.first().map_or(offset, |it| it.location.range.start().min(offset));
    earlier.iter().fold(offset, |at, it| at + TextSize::of(&it.text) - it.location.range.len())
}

/// Where the text of each edit is after them all.
fn written_ranges(edits: &[TextEdit]) -> Vec<TextRange> {
    let written = edits.iter().enumerate().filter(|(_, it)| !it.text.is_empty());
    let range = |(index, edit): (usize, &TextEdit)| {
        let start = after_edits(edit.location.range.start(), &edits[..index]);
        TextRange::at(start, TextSize::of(&edit.text))
    };
    written.map(range).collect()
}

/// Whether an error of the edited `original` touches one of `ranges`.
fn has_error_in(scratch: &Scratch, original: File, ranges: &[TextRange]) -> bool {
    let file = scratch.copy_of(original);
    let is_near = |error: TextRange| ranges.iter().any(|it| it.intersect(error).is_some());
    file_items(scratch, file).lowered.errors.iter().any(|it| is_near(it.range)) || {
        let tokens = lex(file.text(scratch));
        let found = check_file(Program::new(scratch), file, Depth::Bodies).diagnostics;
        let errors = found.iter().filter(|it| it.code.severity() == Severity::Error);
        let sites = errors.flat_map(|error| {
            // Of two rival declarations, the error is at the later and a label at the earlier.
            let is_rivalry = matches!(error.code, Code::Redeclared | Code::NameClash);
            error.labels.iter().filter(move |_| is_rivalry).map(|it| it.0).chain([error.site])
        });
        let mut spans =
            sites.filter(|it| it.file(scratch) == file).filter_map(|it| it.tokens(scratch));
        spans.any(|it| is_near(tokens.range(it.first).cover(tokens.range(it.last))))
    }
}

impl<'db> Fixer<'db> {
    /// Like [`Self::offer`], if no error is left in the new text or at the diagnostic's place.
    pub(super) fn offer_if_right(
        &self,
        title: impl Into<String>,
        edit: impl FnOnce(&mut Editor<'db>) -> Option<()>,
    ) -> Option<()> {
        self.offer_in_if_right(self.text.clone(), self.range, title, edit)
    }

    /// Like [`Self::offer_in`], if no error is left in the new text or at `place`, which is in the
    /// diagnostic's file.
    pub(super) fn offer_in_if_right(
        &self,
        mut editor: Editor<'db>,
        place: TextRange,
        title: impl Into<String>,
        edit: impl FnOnce(&mut Editor<'db>) -> Option<()>,
    ) -> Option<()> {
        edit(&mut editor)?;
        let (edited, edits) = (editor.file, editor.finish());
        let scratch = EditedWorkspace::new(self.db, &edits, None, None).handle(self.db);
        let mut ranges = written_ranges(&edits);
        if edited == self.file {
            let [start, end] = [place.start(), place.end()].map(|it| after_edits(it, &edits));
            ranges.push(TextRange::new(start, end));
        } else if has_error_in(&scratch, self.file, &[place]) {
            return None;
        }
        (!has_error_in(&scratch, edited, &ranges)).then(|| self.add(Fix::new(title, edits)))?
    }

    /// Puts `text` in place of `range`, if that leaves no error there.
    pub(in crate::diagnostics) fn replace_if_right(
        &self,
        range: TextRange,
        text: &str,
    ) -> Option<()> {
        let title = super::title(self.text.text(range), text);
        self.offer_if_right(title, |editor| Some(super::replace(editor, range, text)))
    }
}
