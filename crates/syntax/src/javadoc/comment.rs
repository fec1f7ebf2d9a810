//! Finds the documentation comments between tokens, and takes their marks off.

use std::ops::Range;

use rowan::{TextRange, TextSize};

use super::{Doc, tags};
use crate::lexer::{line_end, text_range};
use crate::{Tokens, trivia};

/// Where a documentation comment is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DocComment {
    /// Its bytes. Consecutive `///` lines are one comment.
    pub range: TextRange,
    /// The token that follows it.
    pub next_token: u32,
}

/// All those of a file, in order.
pub fn comments(text: &str, tokens: &Tokens) -> impl Iterator<Item = DocComment> {
    (0..=tokens.len()).flat_map(|token| comments_before(text, tokens, token))
}

/// Those between `token` and the one before it. The last documents a declaration that starts there.
pub fn comments_before(text: &str, tokens: &Tokens, token: u32) -> Vec<DocComment> {
    let start = token.checked_sub(1).map_or(0.into(), |previous| tokens.range(previous).end());
    let end = tokens.ranges().get(token as usize).map_or(TextSize::of(text), |it| it.start());
    let (gap, mut found) = (TextRange::new(start, end), Vec::<DocComment>::new());
    if !text[gap].contains('/') {
        return found;
    }
    for (_, range) in trivia(text, gap) {
        let piece = &text[range];
        let continues = |last: &&mut DocComment| {
            let between = &text[TextRange::new(last.range.end(), range.start())];
            let line_break = between.trim_end_matches([' ', '\t', '\x0C']);
            text[last.range].starts_with("///") && matches!(line_break, "\n" | "\r\n" | "\r")
        };
        // A row of slashes is a rule between sections.
        let is_line = piece.starts_with("///") && !piece.starts_with("////");
        if is_line && let Some(last) = found.last_mut().filter(continues) {
            last.range = last.range.cover(range);
        } else if is_line || piece.starts_with("/**") && piece != "/**/" {
            found.push(DocComment { range, next_token: token });
        }
    }
    found
}

impl DocComment {
    /// Parses it. `text` is that of its file.
    pub fn parse(self, text: &str) -> Doc {
        tags::parse(&Content::new(text, self.range))
    }
}

/// A comment without its slashes and stars. Each line ends in `\n`.
pub(super) struct Content {
    pub(super) text: String,
    pub(super) is_markdown: bool,
    /// Where each line starts, here and in the file.
    line_starts: Vec<(usize, usize)>,
}

fn indentation(line: &str) -> usize {
    line.len() - line.trim_start_matches([' ', '\t', '\x0C']).len()
}

fn lines(text: &str, Range { mut start, end }: Range<usize>) -> Vec<Range<usize>> {
    let (text, mut found) = (&text[..end], Vec::new());
    while start < end {
        let stop = line_end(text, start);
        found.push(start..stop);
        start = stop + if text[stop..].starts_with("\r\n") { 2 } else { 1 };
    }
    found
}

fn markdown_lines(file: &str, comment: Range<usize>) -> Vec<Range<usize>> {
    let mut lines = lines(file, comment);
    lines.iter_mut().for_each(|line| line.start += indentation(&file[line.clone()]) + "///".len());
    let written = lines.iter().map(|line| &file[line.clone()]).filter(|it| !it.trim().is_empty());
    let margin = written.map(indentation).min().unwrap_or(0);
    lines.iter_mut().for_each(|line| line.start += margin.min(indentation(&file[line.clone()])));
    lines
}

fn html_lines(file: &str, comment: Range<usize>) -> Vec<Range<usize>> {
    let whole = &file[comment.clone()];
    let end = comment.start + whole.strip_suffix('/').unwrap_or(whole).trim_end_matches('*').len();
    let mut lines = lines(file, comment.start + "/".len()..end);
    for line in &mut lines {
        let text = &file[line.clone()];
        if let Some(rest) = text[indentation(text)..].strip_prefix('*') {
            line.start = line.end - rest.trim_start_matches('*').len();
        }
    }
    lines
}

impl Content {
    fn new(file: &str, comment: TextRange) -> Self {
        let is_markdown = file[comment].starts_with("///");
        let lines = if is_markdown { markdown_lines } else { html_lines }(file, comment.into());
        let (mut text, mut line_starts) = (String::new(), Vec::new());
        for line in lines {
            line_starts.push((text.len(), line.start));
            text.extend([&file[line], "\n"]);
        }
        Self { text, is_markdown, line_starts }
    }

    /// Where some bytes of one line are in the file.
    pub(super) fn in_file(&self, range: Range<usize>) -> TextRange {
        let line = self.line_starts.partition_point(|(start, _)| *start <= range.start) - 1;
        let (here, there) = self.line_starts[line];
        text_range(range.start - here + there..range.end - here + there)
    }
}
