//! A file's line break and indentation, and snippets written in them.

use slc_syntax::{TextRange, TextSize, TokenKind};

use super::Editor;
use super::trivia::{is_blank, line_at};

/// How many blocks have a say in what a file's step of indentation is.
const MAX_BLOCKS: usize = 32;

/// The lines of some code without their breaks, each with whether it starts inside a text block,
/// where white space is part of the value.
fn lines_of(code: &str) -> Vec<(&str, bool)> {
    let mut text_blocks = Vec::new();
    if code.contains("\"\"\"") {
        let tokens = slc_syntax::lex(code);
        let all = tokens.kinds().iter().zip(tokens.ranges());
        text_blocks.extend(all.filter(|it| *it.0 == TokenKind::TextBlock).map(|it| *it.1));
    }
    let (mut lines, mut start) = (Vec::new(), 0);
    loop {
        let at = TextSize::new(start as u32);
        let is_literal = text_blocks.iter().any(|it| it.start() < at && at < it.end());
        let end = code[start..].find(['\n', '\r']).map(|length| start + length);
        lines.push((&code[start..end.unwrap_or(code.len())], is_literal));
        let Some(end) = end else { return lines };
        start = end + if code[end..].starts_with("\r\n") { 2 } else { 1 };
    }
}

impl<'db> Editor<'db> {
    /// What ends the file's first line.
    pub(crate) fn line_break(&self) -> &'db str {
        let (first, second) = (self.source.line_range(1), self.source.line_range(2));
        match self.text(TextRange::new(first.end(), second.start())) {
            "" => "\n",
            found => found,
        }
    }

    /// The white space that starts the line of `offset`.
    pub(crate) fn indent_at(&self, offset: TextSize) -> &'db str {
        let line = self.text(line_at(self.source, offset));
        &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
    }

    /// Whether only white space stands before `offset` on its line.
    pub(crate) fn starts_line(&self, offset: TextSize) -> bool {
        is_blank(self.text(TextRange::new(line_at(self.source, offset).start(), offset)))
    }

    /// What most of the file's blocks add to the indentation, or else four spaces.
    pub(crate) fn indent_step(&self) -> &'db str {
        self.indent_step.get_or_init(|| {
            let tokens = self.db.tokens(self.file);
            let (mut open, mut steps) = (Vec::new(), Vec::new());
            for index in 0..tokens.len() {
                match tokens.kind(index) {
                    _ if steps.len() == MAX_BLOCKS => break,
                    TokenKind::OpenBrace => open.push(index),
                    TokenKind::CloseBrace => {
                        let Some(brace) = open.pop() else { continue };
                        let [first, close] = [brace + 1, index].map(|it| tokens.range(it).start());
                        if self.starts_line(first) && self.starts_line(close) {
                            let step = self.indent_at(first).strip_prefix(self.indent_at(close));
                            steps.extend(step.filter(|step| !step.is_empty()));
                        }
                    }
                    _ => {}
                }
            }
            let count = |step: &&str| steps.iter().filter(|it| *it == step).count();
            steps.iter().copied().max_by_key(count).unwrap_or("    ")
        })
    }

    /// A snippet in the file's style, with `indent` before each line but the first.
    pub(crate) fn render(&self, snippet: &str, indent: &str) -> String {
        let mut text = String::new();
        let lines = lines_of(snippet);
        for (number, &(line, is_literal)) in lines.iter().enumerate() {
            text += if number > 0 { self.line_break() } else { "" };
            let rest = if is_literal { line } else { line.trim_start_matches('\t') };
            // What follows the snippet goes on its last line.
            if !is_literal && (!rest.is_empty() || number + 1 == lines.len()) {
                text += if number > 0 { indent } else { "" };
                (rest.len()..line.len()).for_each(|_| text += self.indent_step());
            }
            text += rest;
        }
        text
    }

    /// Some of the file's text as a snippet: its later lines lose the indentation of its first.
    pub(crate) fn snippet_of(&self, range: TextRange) -> String {
        let indent = self.indent_at(range.start());
        let lines = lines_of(self.text(range)).into_iter().map(|(line, is_literal)| {
            let shared = line.bytes().zip(indent.bytes()).take_while(|(left, right)| left == right);
            if is_literal { line } else { &line[shared.count()..] }
        });
        lines.collect::<Vec<_>>().join("\n")
    }

    /// The snippet `header { body }`, with the body on lines of its own, one step further in.
    pub(crate) fn block(header: &str, body: &str) -> String {
        let mut text = format!("{header}{}{{\n", if header.is_empty() { "" } else { " " });
        for (line, is_literal) in lines_of(body).into_iter().filter(|_| !body.is_empty()) {
            text += &format!("{}{line}\n", if is_literal || line.is_empty() { "" } else { "\t" });
        }
        text + "}"
    }
}
