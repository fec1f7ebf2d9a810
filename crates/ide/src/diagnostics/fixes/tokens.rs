//! Fixes that replace some tokens with text, and need no tree.

use slc_defs::{File, Name};
use slc_syntax::{Replacement, TextRange, TokenKind};

use super::{Fix, Fixer, quoted};
use crate::database::Database;
use crate::edit::Editor;

/// The fix that the parser proposes.
pub(crate) fn replacement(db: &Database, file: File, replacement: &Replacement) -> Fix {
    fix(Editor::new(db, file), replacement.range, &replacement.text)
}

/// What a fix that puts `new` in place of `old` is called.
pub(crate) fn title(old: &str, new: &str) -> String {
    match (old.is_empty(), new.trim().is_empty()) {
        _ if new.is_empty() => format!("Remove {}", quoted(old)),
        (true, true) => "Insert a line break".to_owned(),
        (true, false) => format!("Insert {}", quoted(new)),
        _ if old.split_whitespace().eq(new.split_whitespace()) || new == " " => {
            "Change to ordinary spaces".to_owned()
        }
        _ => format!("Change to {}", quoted(new)),
    }
}

/// Puts `text` in place of `range`. Text that is new has `\n` for its line breaks.
pub(crate) fn replace(editor: &mut Editor<'_>, range: TextRange, text: &str) {
    match text {
        "" => editor.remove(range),
        _ if text.contains('\r') => editor.replace(range, text),
        _ => editor.replace(range, text.replace('\n', editor.line_break())),
    }
}

fn fix(mut editor: Editor<'_>, range: TextRange, text: &str) -> Fix {
    replace(&mut editor, range, text);
    Fix::new(title(editor.text(range), text), editor.finish())
}

impl Fixer<'_> {
    /// Replaces the diagnostic's last token.
    pub(in crate::diagnostics) fn rename(&self, name: Name) -> Option<()> {
        self.rewrite(self.last_token(), name.as_str(), &[])
    }

    pub(in crate::diagnostics) fn import(&self, class: &str) -> Option<()> {
        self.offer(format!("Import `{class}`"), |editor| Some(editor.import(class)))
    }

    /// Replaces the dotted name `written`, which the diagnostic is about or is a part of.
    pub(in crate::diagnostics) fn requalify(&self, written: Name, class: &str) -> Option<()> {
        let (tokens, length) =
            (self.db.tokens(self.file), 2 * written.as_str().matches('.').count() as u32);
        let inside = tokens.index_at(self.range.end());
        let mut candidates = (inside.saturating_sub(length)..=inside)
            .map(|first| tokens.range(first).cover(tokens.range(first + length)));
        self.rewrite(candidates.find(|&it| self.text.text(it) == written.as_str())?, class, &[])
    }

    /// Replaces `whole` with a text in which each `…` stands for the next of `kept`.
    pub(super) fn rewrite(
        &self,
        whole: TextRange,
        template: &str,
        kept: &[TextRange],
    ) -> Option<()> {
        let holes = kept.iter().map(|&it| self.text.text(it)).chain(std::iter::repeat(""));
        let text: String = template.split('…').zip(holes).flat_map(<[_; 2]>::from).collect();
        if template.ends_with(')') && self.is_assigned(whole) {
            return None;
        }
        self.add(fix(self.text.clone(), whole, &text))
    }

    /// Whether the variable that `range` names, or ends, is assigned there.
    pub(super) fn is_assigned(&self, range: TextRange) -> bool {
        use TokenKind::*;
        let tokens = self.db.tokens(self.file);
        let index = |offset| tokens.index_from(offset);
        let before = index(range.start()).checked_sub(1).map(|it| tokens.kind(it));
        let after = tokens.operator(index(range.end())).0;
        matches!(before, Some(PlusPlus | MinusMinus))
            || matches!(after, Eq | PlusPlus | MinusMinus | PlusEq | MinusEq | StarEq | SlashEq)
            || matches!(after, AmpEq | PipeEq | CaretEq | PercentEq | ShlEq | ShrEq | UshrEq)
    }
}
