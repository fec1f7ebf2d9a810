//! Text that did not decode is unknown, so it causes no error.
//!
//! It is read as U+FFFD. In Shift_JIS, GBK and Big5 the second byte of a character may be ASCII,
//! and is then read as such: `本` is U+FFFD and `{`.

use std::char::REPLACEMENT_CHARACTER as UNKNOWN;

use rustc_hash::FxHashSet;
use slc_defs::{Code, File, Severity};
use slc_syntax::{TextRange, TokenKind};

use crate::Diagnostic;
use crate::database::Database;

/// What to do about a file with unknown text.
pub(super) fn help(db: &Database, file: File) -> &'static str {
    match db.has_decoded(file) {
        true => "reopen it in the editor with its own encoding; saving it now would lose that text",
        false => {
            "name its encoding with `--encoding`, or `encoding` in slc.toml; or save it as UTF-8"
        }
    }
}

/// Drops from a file's diagnostics those that unknown text may have caused, and every fix.
pub(super) fn excuse(db: &Database, file: File, diagnostics: &mut Vec<Diagnostic>) {
    if !db.has_unknown_text(file) {
        return;
    }
    // An editor that decodes the file has other columns, so an edit would land in the wrong place.
    diagnostics.iter_mut().for_each(|it| it.fixes.clear());
    // A file with an error has no classes, so a build must show some error for it.
    if db.options().build.is_some() && first_unknown_token(db, file).is_none() {
        return;
    }
    let (source, tokens) = (db.source(file), db.tokens(file));
    let (text, line_of) = (source.text(), |range: TextRange| source.location(range).start().line);
    // The lines whose meaning is unknown, and those of them that may be split into wrong tokens.
    let (mut unknown_lines, mut mislexed_lines) = (FxHashSet::default(), FxHashSet::default());
    for (&kind, &range) in tokens.kinds().iter().zip(tokens.ranges()) {
        if text[range].contains(UNKNOWN) {
            let is_mislexed = may_end_elsewhere(&text[range], &text[range.end().into()..]);
            mislexed_lines.extend(is_mislexed.then(|| line_of(range)));
            if is_mislexed || matches!(kind, TokenKind::Ident | TokenKind::Invalid) {
                unknown_lines.insert(line_of(range));
            }
        }
    }

    let is_of_syntax = |it: &Diagnostic| matches!(it.code, Code::Syntax | Code::InvalidLiteral);
    // The lexer points at the unknown text in a name, and takes the name all the same.
    let derails_parser = |it: &&Diagnostic| {
        is_of_syntax(it)
            && mislexed_lines.contains(&it.location.start().line)
            && !it.location.text().starts_with(UNKNOWN)
    };
    let is_false_escape = |it: &Diagnostic| {
        let (before, rest) = text.split_at(it.location.range.start().into());
        is_of_syntax(it) && before.ends_with(UNKNOWN) && rest.starts_with('\\')
    };
    if let Some(line) = diagnostics.iter().find(derails_parser).map(|it| it.location.start().line) {
        diagnostics.retain(|it| it.code == Code::InvalidEncoding);
        for warning in diagnostics {
            warning.message += &format!(", and is not checked, as they garble line {line}");
        }
    } else {
        diagnostics.retain(|it| {
            it.code == Code::InvalidEncoding
                || !unknown_lines.contains(&it.location.start().line) && !is_false_escape(it)
        });
    }
}

/// In a build, makes unknown text outside comments an error: the classes would have wrong text.
pub(super) fn refuse_to_compile(db: &Database, file: File, diagnostics: &mut Vec<Diagnostic>) {
    let is_at_risk = db.options().build.is_some() && db.has_unknown_text(file);
    let Some(range) = is_at_risk.then(|| first_unknown_token(db, file)).flatten() else { return };
    let message = "this has bytes that did not decode, so it cannot be compiled".to_owned();
    diagnostics.retain(|it| it.code != Code::InvalidEncoding);
    diagnostics.push(Diagnostic {
        severity: Severity::Error,
        help: Some(help(db, file).to_owned()),
        ..Diagnostic::new(Code::InvalidEncoding, db.source(file).location(range), message)
    });
}

fn first_unknown_token(db: &Database, file: File) -> Option<TextRange> {
    let (unknown, ranges) = (db.problem(file)?.unknown, db.tokens(file).ranges());
    unknown.iter().find_map(|&offset| {
        let next = ranges.get(ranges.partition_point(|it| usize::from(it.end()) <= offset))?;
        (usize::from(next.start()) <= offset).then_some(*next)
    })
}

/// Whether a second byte may have moved the end of a `token` that has unknown text.
fn may_end_elsewhere(token: &str, rest: &str) -> bool {
    match token.chars().next() {
        Some(quote @ ('"' | '\'')) => token.split(UNKNOWN).skip(1).any(|after| {
            after.starts_with('\\') && after.trim_start_matches('\\').starts_with(quote)
        }),
        // A stray byte sequence may also be valid by chance, as any character at all.
        _ => rest.starts_with(|next: char| next >= '@'),
    }
}
