//! Text that the parser may have misread gives its syntax error, and no other.

use rustc_hash::FxHashMap;
use slc_defs::hir::Span;
use slc_defs::{Code, Diagnostic, File, Owner, Site, file_items};
use slc_syntax::{TextRange, TextSize, TokenKind};

use crate::database::Database;

/// Drops what the passes say of misread text. That text may have been meant to declare any of its
/// names, so those are not missed in the rest of its member either. Says whether it drops any.
pub(super) fn excuse(db: &Database, file: File, diagnostics: &mut Vec<Diagnostic>) -> bool {
    let misread =
        Vec::from_iter(file_items(db, file).lowered.errors.iter().filter_map(|it| it.misread));
    if misread.is_empty() || diagnostics.is_empty() {
        return false;
    }
    let (source, tokens) = (db.source(file), db.tokens(file));
    let mut places = FxHashMap::<&str, Vec<TextSize>>::default();
    let mut seen = TextSize::default();
    for range in &misread {
        let all = &tokens.ranges()[tokens.index_at(range.start().max(seen)) as usize..];
        for &token in all
            .iter()
            .take_while(|it| it.end() <= range.end())
            .filter(|it| it.start() >= range.start())
        {
            places.entry(&source.text()[token]).or_default().push(token.start());
        }
        seen = seen.max(range.end());
    }
    let is_misread = |at: TextSize| {
        let started = &misread[..misread.partition_point(|it| it.start() <= at)];
        started.last().is_some_and(|it| it.contains(at))
    };
    let is_written_before = |owner: Owner, name: TextRange| {
        let Some((places, first)) = places.get(&source.text()[name]).zip(owner.first_token(db))
        else {
            return false;
        };
        let earlier = &places[..places.partition_point(|&it| it < name.start())];
        earlier.last().is_some_and(|&it| it >= tokens.range(first).start())
    };
    let excused = diagnostics.extract_if(.., |found| {
        let Some(Span { focus, last, .. }) = found.site.tokens(db) else { return false };
        let may_be_declared = match found.site {
            Site::Tokens(owner @ Owner::Member(_), _) if found.code == Code::UndefinedName => {
                // After a `.`, it is a member of something else.
                tokens.kind(last.wrapping_sub(1)) != TokenKind::Dot
                    && is_written_before(owner, tokens.range(last))
            }
            _ => false,
        };
        may_be_declared || is_misread(tokens.range(focus).start())
    });
    excused.count() > 0
}
