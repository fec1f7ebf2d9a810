//! The comments and white space that belong to a piece of code.

use slc_syntax::cst::{self, CstToken};
use slc_syntax::{SyntaxToken, TextRange, TextSize, TokenKind};

use super::Editor;
use crate::{Encoding, Source};

pub(super) fn is_blank(text: &str) -> bool {
    text.trim_ascii().is_empty()
}

pub(super) fn is_documentation(comment: &str) -> bool {
    comment.starts_with("/**") || comment.starts_with("/// ")
}

pub(super) fn count_line_breaks(text: &str) -> usize {
    text.matches(['\n', '\r']).count() - text.matches("\r\n").count()
}

fn line_number(source: &Source, offset: TextSize) -> u32 {
    source.position(offset, Encoding::Utf8).line
}

/// The line of `offset`, without its break.
pub(super) fn line_at(source: &Source, offset: TextSize) -> TextRange {
    source.line_range(line_number(source, offset))
}

/// What to delete so that `removed` go, and leave no stray space and no second blank line.
pub(super) fn with_freed_space(source: &Source, mut removed: Vec<TextRange>) -> Vec<TextRange> {
    let text = source.text();
    let between = |start: TextSize, end: TextSize| &text[TextRange::new(start.min(end), end)];
    removed.sort_by_key(|range| range.start());
    removed.dedup_by(|next, last| {
        let joins = is_blank(between(last.end(), next.start()))
            && (count_line_breaks(between(last.end(), next.start())) == 0
                || is_blank(between(line_at(source, last.start()).start(), last.start()))
                    && is_blank(between(next.end(), line_at(source, next.end()).end()))
                    && count_line_breaks(between(last.end(), next.start())) == 1);
        *last = if joins { last.cover(*next) } else { *last };
        joins
    });
    let is_blank_line = |line| is_blank(&text[source.line_range(line)]);
    let widen = |range: TextRange| {
        let (first, last) = (line_number(source, range.start()), line_number(source, range.end()));
        let before = between(source.line_range(first).start(), range.start());
        let after = between(range.end(), source.line_range(last).end());
        let spaces_before = TextSize::of(before) - TextSize::of(before.trim_ascii_end());
        let spaces_after = TextSize::of(after) - TextSize::of(after.trim_ascii_start());
        if is_blank(before) && is_blank(after) {
            let is_group = (first == 1 || is_blank_line(first - 1)) && is_blank_line(last + 1);
            let next = source.line_range(last + 1 + u32::from(is_group));
            TextRange::new(source.line_range(first).start(), next.start())
        } else if is_blank(after) || after.starts_with([';', ',', ')']) && !is_blank(before) {
            TextRange::new(range.start() - spaces_before, range.end())
        } else if spaces_before > 0.into() || before.is_empty() || before.ends_with('(') {
            TextRange::new(range.start(), range.end() + spaces_after)
        } else {
            range
        }
    };
    removed.into_iter().map(widen).collect()
}

impl Editor<'_> {
    /// A range without the white space at its ends.
    pub(crate) fn trimmed(&self, range: TextRange) -> TextRange {
        let text = self.text(range).trim_ascii_start();
        TextRange::at(range.end() - TextSize::of(text), TextSize::of(text.trim_ascii_end()))
    }

    /// The comments and white space from `offset` on.
    pub(super) fn trivia_after(&self, offset: TextSize) -> impl Iterator<Item = SyntaxToken> {
        let next = |token: &SyntaxToken| cst::token_at(self.root(), token.text_range().end());
        std::iter::successors(cst::token_at(self.root(), offset), next)
            .take_while(CstToken::is_trivia)
    }

    /// The end of the comments that finish the line after `end`, or else `end`.
    pub(crate) fn end_with_comments(&self, end: TextSize) -> TextSize {
        let mut last = end;
        for token in self.trivia_after(end) {
            match token.token_kind() {
                TokenKind::LineComment => return token.text_range().end(),
                TokenKind::BlockComment => last = token.text_range().end(),
                _ if count_line_breaks(token.text()) > 0 => return last,
                _ => {}
            }
        }
        end
    }

    /// The start of the comments on the lines just above `start`, or else `start`.
    pub(crate) fn start_with_comments(&self, start: TextSize) -> TextSize {
        let before = start.checked_sub(1.into()).and_then(|it| cst::token_at(self.root(), it));
        let attached = std::iter::successors(before, CstToken::preceding).take_while(|token| {
            token.is_trivia()
                && (token.token_kind() != TokenKind::Whitespace
                    || count_line_breaks(token.text()) < 2)
        });
        let comments = attached.filter(|token| token.token_kind() != TokenKind::Whitespace);
        let starts = comments.map(|comment| comment.text_range().start());
        starts.take_while(|&it| self.starts_line(it)).last().unwrap_or(start)
    }
}
