//! Keeps the comments that stand among the tokens which an edit deletes or replaces.

use slc_syntax::{TextRange, TextSize, TokenKind, javadoc};

use super::Editor;
use super::trivia::{is_blank, line_at};

/// Moved code is indented anew, so comments are compared without their white space.
fn squeezed(text: &str) -> String {
    text.split_ascii_whitespace().collect()
}

impl Editor<'_> {
    /// Removes a member with its documentation, which would otherwise pass to the next.
    pub(crate) fn remove_member(&mut self, member: TextRange) {
        let tokens = self.db.tokens(self.file);
        let all =
            javadoc::comments_before(self.source.text(), tokens, tokens.index_from(member.start()));
        let whole = all.last().map_or(member, |it| it.range.cover(member));
        let above = TextRange::new(whole.start(), member.start());
        let documentation = slc_syntax::trivia(self.source.text(), above).map(|it| it.1);
        let inside = all.last().map(|it| it.range).unwrap_or_default();
        self.dropped.extend(documentation.filter(|&it| inside.contains_range(it)));
        self.remove(whole);
    }

    /// Changes the edits so that they drop no comment, but for those in a block that goes whole.
    pub(super) fn keep_comments(&mut self) {
        let ranges = self.removed.iter().copied().chain(self.edits.iter().map(|it| it.0));
        let mut lost: Vec<_> = ranges.flat_map(|it| self.comments_outside_braces(it)).collect();
        if lost.is_empty() {
            return;
        }
        let written: String = self.edits.iter().map(|it| squeezed(&it.1)).collect();
        lost.retain(|&it| {
            !self.dropped.contains(&it) && !written.contains(&squeezed(self.text(it)))
        });
        lost.sort_by_key(|it| it.start());
        lost.dedup();
        let inside = |range: TextRange| -> Vec<_> {
            lost.iter().copied().filter(|&it| range.contains_range(it)).collect()
        };
        self.removed = self.removed.iter().flat_map(|&it| self.around(it, &inside(it))).collect();
        for (range, text) in std::mem::take(&mut self.edits) {
            let text = self.after_comments(range, &inside(range), text);
            self.edits.push((range, text));
        }
    }

    /// The comments in `range`, other than those between two braces that are both in it.
    fn comments_outside_braces(&self, range: TextRange) -> Vec<TextRange> {
        if !self.text(range).contains('/') {
            return Vec::new();
        }
        let (tokens, text) = (self.db.tokens(self.file), self.source.text());
        let (mut found, mut open) = (Vec::new(), Vec::new());
        for index in tokens.index_at(range.start()).. {
            let start = index.checked_sub(1).map_or(0.into(), |it| tokens.range(it).end());
            let token = tokens.ranges().get(index as usize);
            let gap = TextRange::new(start, token.map_or(TextSize::of(text), |it| it.start()));
            found.extend(slc_syntax::trivia(text, gap).filter_map(|(kind, piece)| {
                let is_comment = matches!(kind, TokenKind::LineComment | TokenKind::BlockComment);
                (is_comment && range.contains_range(piece)).then_some(piece)
            }));
            let Some(token) = token.filter(|it| it.end() <= range.end()) else { break };
            match tokens.kind(index) {
                TokenKind::OpenBrace if range.contains_range(*token) => open.push(found.len()),
                TokenKind::CloseBrace => found.truncate(open.pop().unwrap_or(found.len())),
                _ => {}
            }
        }
        found
    }

    /// The code of `range` on each side of `comments`.
    fn around(&self, range: TextRange, comments: &[TextRange]) -> Vec<TextRange> {
        if comments.is_empty() {
            return vec![range];
        }
        let starts = [range.start()].into_iter().chain(comments.iter().map(|it| it.end()));
        let ends = comments.iter().map(|it| it.start()).chain([range.end()]);
        let parts = starts.zip(ends).map(|(start, end)| self.trimmed(TextRange::new(start, end)));
        parts.filter(|it| !it.is_empty()).collect()
    }

    /// What replaces `range`: its `comments`, and then `text`.
    fn after_comments(&self, range: TextRange, comments: &[TextRange], text: String) -> String {
        let Some(&last) = comments.last() else { return text };
        let line_end = line_at(self.source, range.end()).end().max(range.end());
        let rest = [&text, self.text(TextRange::new(range.end(), line_end))].concat();
        let before = self.text(TextRange::up_to(range.start()));
        let is_parted = before.is_empty() || before.ends_with([' ', '\t', '\n', '\r', '(']);
        let mut kept = String::from(if is_parted { "" } else { " " });
        for &comment in comments {
            kept += self.text(comment);
            let next = if comment == last { rest.as_str() } else { "/" };
            match self.text(comment).starts_with("/*") {
                _ if is_blank(next) => {}
                true if next.starts_with([' ', ';', ',', ')']) => {}
                true => kept += " ",
                false => kept.extend([self.line_break(), self.indent_at(range.start())]),
            }
        }
        kept + &text
    }
}
