//! Features that need only syntax: folding, and growing a selection.

use slc_defs::{Dialect, File, Origin, file_items};
use slc_syntax::ast::AstNode;
use slc_syntax::{TextRange, TextSize, TokenKind};

use super::comments::comments_before;
use super::occurrence::tokens_in;
use super::{Fold, FoldKind};
use crate::Encoding;
use crate::database::Database;

pub(super) fn folds(db: &Database, file: File) -> Vec<Fold> {
    let (source, tokens) = (db.source(file), db.tokens(file));
    let line = |offset| source.position(offset, Encoding::Utf8).line;
    let starts_line = |offset: TextSize| {
        let before = source.text()[..offset.into()].trim_end_matches([' ', '\t']);
        before.is_empty() || before.ends_with(['\n', '\r'])
    };
    let mut folds = Vec::new();
    let imports = &file_items(db, file).lowered.header.imports;
    if let (Some(first), Some(last)) = (imports.first(), imports.last()) {
        let range = tokens.range(first.span.first).cover(tokens.range(last.span.last));
        folds.push(Fold { range, kind: FoldKind::Imports });
    }
    let (mut braces, mut brackets) = (Vec::new(), Vec::new());
    for token in 0..=tokens.len() {
        // The last line of the run of whole-line comments that `folds` ends with.
        let mut run_end = None;
        for (kind, range) in comments_before(db, file, token) {
            let is_whole_line = kind == TokenKind::LineComment && starts_line(range.start());
            let here = line(range.start());
            match folds.last_mut() {
                Some(run) if is_whole_line && run_end == Some(here - 1) => {
                    run.range = run.range.cover(range);
                }
                _ => folds.push(Fold { range, kind: FoldKind::Comment }),
            }
            run_end = is_whole_line.then_some(here);
        }
        let range = tokens.range(token);
        let opener = match tokens.kind(token) {
            TokenKind::CloseBrace => braces.pop(),
            TokenKind::CloseBracket => brackets.pop(),
            kind => {
                braces.extend((kind == TokenKind::OpenBrace).then_some(range));
                brackets.extend((kind == TokenKind::OpenBracket).then_some(range));
                None
            }
        };
        folds.extend(opener.map(|it| Fold { range: it.cover(range), kind: FoldKind::Block }));
    }
    folds.retain(|fold| line(fold.range.start()) < line(fold.range.end()));
    folds.sort_by_key(|fold| fold.range.start());
    folds
}

pub(super) fn selection_ranges(
    db: &Database,
    file: File,
    offsets: &[TextSize],
) -> Vec<Vec<TextRange>> {
    let text = &**file.text(db);
    let dialect =
        if let Origin::Source(dialect) = file.origin(db) { dialect } else { Dialect::Java };
    let parse = slc_syntax::parse(text, dialect);
    let tokens = parse.tokens();
    let around = |offset: &TextSize| {
        let offset = (*offset).min(TextSize::of(text));
        let is_word =
            |kind: TokenKind| kind == TokenKind::Ident || kind.is_keyword() || kind.is_literal();
        let touched = tokens_in(tokens, Some(TextRange::empty(offset)));
        let token = touched.max_by_key(|token| is_word(tokens.kind(*token)));
        let comments = comments_before(db, file, tokens.index_at(offset));
        let comment = comments.map(|(_, range)| range).find(|it| it.contains_inclusive(offset));
        let innermost = token.map(|token| tokens.range(token)).or(comment);
        let wanted = innermost.unwrap_or(TextRange::empty(offset));
        let mut ranges = vec![TextRange::up_to(TextSize::of(text))];
        let mut parent = parse.file().node();
        while let Some((child, range)) = parent.children().find_map(|child| {
            let own = child.token_range();
            let range = tokens.range(own.start).cover(tokens.range(own.clone().next_back()?));
            range.contains_range(wanted).then_some((child, range))
        }) {
            ranges.push(range);
            parent = child;
        }
        ranges.extend(innermost);
        ranges.dedup();
        ranges.reverse();
        ranges
    };
    offsets.iter().map(around).collect()
}
