//! Repairs a missing or stray brace by reading the indentation.
//!
//! A file whose braces do not balance is parsed again, trusting its keywords and then its layout,
//! and the parse that skips and assumes the fewest tokens is kept. A missing `{` is reported where
//! it belongs. A missing or stray `}` is reported where the first parse, like javac, noticed
//! something wrong, with a help that names the line to look at.

use super::Parser;
use crate::TokenKind::*;
use crate::{NodeKind, Replacement, SyntaxError, Tokens};

/// With more unmatched braces than this, the layout is not worth trusting.
const MAX_REPAIRS: i32 = 16;

pub(super) struct BraceRepair {
    /// Opening braces less closing braces, not counting those repaired so far.
    unclosed: i32,
    /// Whether indentation ends a block, or only the start of a member does.
    trusts_layout: bool,
    /// For each token, the number and the indentation of its line.
    lines: Vec<(u32, u32)>,
    /// The errors of the first parse.
    noticed: Vec<SyntaxError>,
}

/// The best of `first` and the parses that repair braces.
pub(super) fn repaired(first: Parser<'_>) -> Parser<'_> {
    // Unbalanced braces always make it stumble.
    if first.assumed_tokens == 0 {
        return first;
    }
    let unclosed = unclosed(first.tokens);
    if unclosed == 0 || unclosed.abs() > MAX_REPAIRS {
        return first;
    }
    let (lines, noticed) = (lines(&first), first.errors.clone());
    let mut best = first;
    for trusts_layout in [false, true] {
        let mut parser = Parser::new(best.text, best.tokens, best.language, 0..best.tokens.len());
        let (lines, noticed) = (lines.clone(), noticed.clone());
        parser.repair = Some(BraceRepair { unclosed, trusts_layout, lines, noticed });
        parser.source_file();
        if parser.distance() <= best.distance() {
            best = parser;
        }
    }
    best
}

/// Opening braces less closing braces.
pub(super) fn unclosed(tokens: &Tokens) -> i32 {
    let count = |brace| tokens.kinds().iter().filter(|kind| **kind == brace).count() as i32;
    count(OpenBrace) - count(CloseBrace)
}

fn lines(parser: &Parser<'_>) -> Vec<(u32, u32)> {
    let bytes = parser.text.as_bytes();
    let (mut offset, mut line, mut indentation, mut in_margin) = (0, 1, 0, true);
    let place = |range: &rowan::TextRange| {
        while offset < usize::from(range.start()) {
            match bytes[offset] {
                b'\r' if bytes.get(offset + 1) == Some(&b'\n') => {}
                b'\r' | b'\n' => (line, indentation, in_margin) = (line + 1, 0, true),
                b' ' if in_margin => indentation += 1,
                b'\t' if in_margin => indentation += 8 - indentation % 8,
                _ => in_margin = false,
            }
            offset += 1;
        }
        (line, indentation)
    };
    parser.tokens.ranges().iter().map(place).collect()
}

impl Parser<'_> {
    /// How many tokens would have to be deleted or inserted for the text to be what was read.
    fn distance(&self) -> u32 {
        let lost = self
            .nodes
            .iter()
            .filter(|it| matches!(it.kind, NodeKind::Skipped | NodeKind::ErrorStmt));
        // An empty one stands for a brace that a repair assumed.
        self.assumed_tokens + lost.map(|it| (it.end - it.start).max(1)).sum::<u32>()
    }

    /// Reads items up to the `}` that matches `open`.
    #[inline]
    pub(super) fn until_closing_brace(
        &mut self,
        open: u32,
        is_block: bool,
        mut item: impl FnMut(&mut Self),
    ) {
        let was_in_block = std::mem::replace(&mut self.in_block, is_block);
        self.nested(|parser| {
            while parser.braces_continue(open) {
                parser.resynchronize();
                item(parser);
            }
        });
        self.in_block = was_in_block;
    }

    /// Whether the braces that opened at `open` have more inside. Reads the `}` if not.
    #[inline]
    fn braces_continue(&mut self, open: u32) -> bool {
        if self.repair.is_some() && self.repair_closes(open) {
            return false;
        }
        match self.current() {
            CloseBrace => self.bump(),
            Eof => self.never_closed(),
            _ => return true,
        }
        false
    }

    #[cold]
    fn never_closed(&mut self) {
        self.resynchronize();
        let error = self.missing_error("`}`").with_help("a `{` above is never closed");
        self.stumble(error.replaced_by("}"));
    }

    /// Reads a `{`. When it is missing but a `}` is to spare, goes on as if it were there.
    pub(super) fn open_brace(&mut self) -> bool {
        if !self.at(OpenBrace) {
            self.missing_open_brace(self.missing_error("`{`"));
        }
        self.eat(OpenBrace) || self.assume_open_brace()
    }

    /// Reports `error`, and says to add a `{` if the line ends there and a `}` is to spare.
    #[cold]
    pub(super) fn missing_open_brace(&mut self, error: SyntaxError) {
        let is_evident = self.has_spare_closing_brace()
            && self.starts_line(self.position)
            && error.help.is_none();
        self.stumble(if is_evident {
            error.with_help("add `{` here").replaced_by(" {")
        } else {
            error
        });
    }

    pub(super) fn has_spare_closing_brace(&self) -> bool {
        self.repair.as_ref().is_some_and(|repair| repair.unclosed < 0)
    }

    fn assume_open_brace(&mut self) -> bool {
        let spare = self.has_spare_closing_brace();
        if let Some(repair) = &mut self.repair {
            repair.unclosed += i32::from(spare);
        }
        spare
    }

    /// Whether the indented lines that start here end with a `}` that has no `{`. Reports it if so.
    pub(super) fn layout_opens(&mut self) -> bool {
        let Some(repair) = self.repair.as_ref().filter(|repair| repair.unclosed < 0) else {
            return false;
        };
        let lines = &repair.lines;
        let (line, owner) = lines[self.owner as usize];
        let end = (self.position as usize..lines.len()).find(|token| lines[*token].1 <= owner);
        let opens = self.starts_line(self.position)
            && end
                .is_some_and(|end| self.kind_at(end as u32) == CloseBrace && lines[end].1 == owner);
        if opens {
            let closed = end.map_or(line, |end| lines[end].0);
            let help = format!("add `{{` here: the `}}` on line {closed} has none");
            let end = self.tokens.range(self.position.saturating_sub(1)).end();
            self.report_repair(1, "missing `{`", help, Replacement::insert(end, " {"));
        }
        opens
    }

    /// Whether the layout says that the braces opened at `open` end here, with no `}`.
    pub(super) fn layout_closes(&self, open: u32) -> bool {
        let Some(repair) = self.repair.as_ref().filter(|repair| repair.unclosed > 0) else {
            return false;
        };
        if self.at(CloseParen) || (self.in_block && self.at_member_start()) {
            return true;
        }
        let indentation = |token: u32| repair.lines.get(token as usize).map_or(0, |line| line.1);
        let (owner, here) = (indentation(self.owner), indentation(self.position));
        let is_indented = indentation(open + 1) > owner || (open + 1 == self.position && owner > 0);
        repair.trusts_layout
            && self.starts_line(self.position)
            && match self.current() {
                CloseBrace => here < owner,
                Case | Default | Eof => false,
                Else | Catch | Finally => true,
                // Deleting the `}` of `} while` or `};` may leave a space.
                While | Semicolon => is_indented && here <= owner + 1,
                _ => is_indented && here <= owner && self.nth(1) != Colon,
            }
    }

    fn at_member_start(&self) -> bool {
        let mut index = self.after_annotations(self.position);
        while matches!(self.kind_at(index), Static | Final | Abstract | Synchronized) {
            index += 1;
        }
        if self.kind_at(index) == Lt {
            index = self.after_brackets(index).unwrap_or(index);
        }
        matches!(self.kind_at(index), Public | Protected | Private)
            || self.at_method_declaration_from(index) && self.restricted_type_name(index).is_none()
    }

    /// Whether a missing `}` should be assumed here. Skips any `}` that is indented too far.
    #[cold]
    fn repair_closes(&mut self, open: u32) -> bool {
        let line = |parser: &Self, token: u32| {
            let lines = parser.repair.as_ref().map_or(&[][..], |repair| &repair.lines);
            lines.get(token as usize).copied().unwrap_or_default()
        };
        while self.has_spare_closing_brace()
            && self.at(CloseBrace)
            && self.starts_line(self.position)
            && line(self, self.position).1 > line(self, self.owner).1.max(line(self, open).1)
        {
            let number = line(self, self.position).0;
            let help = format!("by its indentation, the `}}` on line {number} has no `{{`");
            self.report_repair(1, "unmatched `}`", help, Replacement::remove(self.range()));
            self.node(NodeKind::Skipped, Self::bump);
        }
        let closes = self.layout_closes(open);
        if closes {
            let (opened, last) = (line(self, open).0, line(self, self.position - 1).0);
            let help = format!("the `{{` on line {opened} seems to need a `}}` after line {last}");
            self.report_repair(-1, "missing `}`", help, self.closing_brace(open));
        }
        closes
    }

    /// A `}` for the `{` at `open`, on a line of its own after that of the last token.
    fn closing_brace(&self, open: u32) -> Replacement {
        let last = self.tokens.range(self.position - 1).end();
        let rest = &self.text[last.into()..crate::lexer::line_end(self.text, last.into())];
        let is_free = rest.trim().is_empty() || rest.trim_start().starts_with("//");
        let at = if is_free { last + crate::TextSize::of(rest) } else { last };
        Replacement::insert(at, format!("\n{}}}", self.indent_of(self.owner.min(open))))
    }

    fn report_repair(&mut self, change: i32, message: &str, help: String, fix: Replacement) {
        let here = self.tokens.range(self.position.saturating_sub(1));
        let Some(repair) = &mut self.repair else { return };
        repair.unclosed += change;
        let noticed = repair.noticed.iter().find(|error| {
            error.range.start() >= here.end() && error.kind != crate::ErrorKind::NewerFeature
        });
        let is_opening = fix.text.ends_with('{');
        let range = if is_opening { fix.range } else { noticed.map_or(here, |error| error.range) };
        // An unclosed string may have swallowed the brace.
        let swallowed =
            self.recovering.is_some() && self.kind_at(self.position.wrapping_sub(1)) == Invalid;
        if !swallowed
            && !self.past_limit
            && self.errors.last().is_none_or(|last| last.range != range)
        {
            self.errors.push(SyntaxError::syntax(range, message).with_help(help).with_fix(fix));
        }
        // The empty node tells later passes that this body is not as it was meant.
        self.node(NodeKind::Skipped, |_| {});
    }
}
