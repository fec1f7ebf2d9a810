//! The line of each token.

use slc_defs::hir::TokenIndex;

use super::Unit;

impl Unit<'_> {
    /// The line, from 1, of a token that is counted from the start of the file.
    pub(crate) fn line(&self, token: TokenIndex) -> u32 {
        let lines = self.lines.get_or_init(|| token_lines(self.file.text(self.program.db)));
        lines.get(token as usize).or(lines.last()).copied().unwrap_or(1)
    }
}

fn token_lines(text: &str) -> Vec<u32> {
    let bytes = text.as_bytes();
    let is_end = |&at: &usize| bytes[at] == b'\n' || bytes.get(at + 1) != Some(&b'\n');
    let mut ends = memchr::memchr2_iter(b'\n', b'\r', bytes).filter(is_end).peekable();
    let mut line = 1;
    let tokens = slc_syntax::lex(text);
    let lines = tokens.ranges().iter().map(|range| {
        while ends.next_if(|&end| end < range.start().into()).is_some() {
            line += 1;
        }
        line
    });
    lines.collect()
}
