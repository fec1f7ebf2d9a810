//! The comments between tokens, and the text of doc comments.

use slc_defs::File;
use slc_defs::hir::TokenIndex;
use slc_syntax::{TextRange, TextSize, TokenKind};

use crate::database::Database;

/// The comments between `token` and the one before it. Past the last token, those that end the
/// file.
pub(super) fn comments_before(
    db: &Database,
    file: File,
    token: TokenIndex,
) -> impl Iterator<Item = (TokenKind, TextRange)> {
    let (text, ranges) = (&**file.text(db), db.tokens(file).ranges());
    let previous = token.checked_sub(1).and_then(|previous| ranges.get(previous as usize));
    let start = previous.map_or(0.into(), |range| range.end());
    let end = ranges.get(token as usize).map_or(TextSize::of(text), |range| range.start());
    let pieces = slc_syntax::trivia(text, TextRange::new(start, end));
    pieces.filter(|(kind, _)| *kind != TokenKind::Whitespace)
}

/// The text of the last `/** */` comment before the declaration that starts at `token`.
pub(super) fn documentation(db: &Database, file: File, token: TokenIndex) -> Option<String> {
    let text = file.text(db);
    let comments = comments_before(db, file, token);
    let inside = comments.filter_map(|(_, at)| text[at].strip_prefix("/**")?.strip_suffix("*/"));
    let inside = inside.last()?.trim_matches('*').replace("\r\n", "\n");
    let lines = inside.split(['\n', '\r']).enumerate().map(|(number, line)| {
        let line = line.trim();
        // Spaces after the star and the first one are the author's, as in a code sample.
        let rest = line.strip_prefix('*').filter(|_| number > 0).unwrap_or(line);
        rest.strip_prefix(' ').unwrap_or(rest)
    });
    let joined = lines.collect::<Vec<_>>().join("\n");
    Some(joined.trim().to_owned()).filter(|text| !text.is_empty())
}
