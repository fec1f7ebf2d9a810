//! Features that need only the tree: folding, and growing a selection.

use slc_defs::File;
use slc_syntax::cst::{self, CstNode, CstToken};
use slc_syntax::{
    NodeKind, SyntaxElement, SyntaxNode, SyntaxToken, TextRange, TextSize, TokenKind,
};

use super::{Fold, FoldKind};
use crate::Encoding;
use crate::database::Database;
use crate::edit::Editor;

/// From a node's own `{` to its `}`, or from the `[` of a list literal to its `]`.
fn bracketed(node: &SyntaxNode) -> Option<TextRange> {
    let (open, close) = match cst::node_kind(node) {
        NodeKind::ListLiteral => (TokenKind::OpenBracket, TokenKind::CloseBracket),
        _ => (TokenKind::OpenBrace, TokenKind::CloseBrace),
    };
    let mut own = cst::own_tokens(node);
    let first = own.find(|token| token.token_kind() == open)?;
    let last = own.last().filter(|token| token.token_kind() == close)?;
    Some(first.text_range().cover(last.text_range()))
}

fn imports(root: &SyntaxNode) -> Option<TextRange> {
    let imports = cst::SourceFile::cast(root.clone())?.imports();
    imports.map(|import| import.syntax().text_range()).reduce(TextRange::cover)
}

pub(super) fn folds(db: &Database, file: File) -> Vec<Fold> {
    let (source, root) = (db.source(file), db.syntax_tree(file));
    let line = |offset| source.position(offset, Encoding::Utf8).line;
    let editor = Editor::new(db, file);
    let mut folds =
        Vec::from_iter(imports(&root).map(|range| Fold { range, kind: FoldKind::Imports }));
    // The runs of comments that have their lines to themselves.
    let mut runs: Vec<TextRange> = Vec::new();
    for element in root.descendants_with_tokens() {
        let range = element.text_range();
        let token = match element {
            SyntaxElement::Token(token) => token,
            SyntaxElement::Node(node) => {
                folds.extend(bracketed(&node).map(|range| Fold { range, kind: FoldKind::Block }));
                continue;
            }
        };
        match token.token_kind() {
            TokenKind::TextBlock => folds.push(Fold { range, kind: FoldKind::Block }),
            TokenKind::BlockComment => folds.push(Fold { range, kind: FoldKind::Comment }),
            TokenKind::LineComment if editor.starts_line(range.start()) => match runs.last_mut() {
                Some(run) if line(run.end()) + 1 == line(range.start()) => *run = run.cover(range),
                _ => runs.push(range),
            },
            _ => {}
        }
    }
    folds.extend(runs.into_iter().map(|range| Fold { range, kind: FoldKind::Comment }));
    folds.retain(|fold| line(fold.range.start()) < line(fold.range.end()));
    folds.sort_by_key(|fold| fold.range.start());
    folds
}

pub(super) fn selection_ranges(
    db: &Database,
    file: File,
    offsets: &[TextSize],
) -> Vec<Vec<TextRange>> {
    let root = db.syntax_tree(file);
    let rank = |token: &SyntaxToken| match token.token_kind() {
        TokenKind::Whitespace => 0,
        TokenKind::LineComment | TokenKind::BlockComment => 1,
        kind if kind == TokenKind::Ident || kind.is_keyword() || kind.is_literal() => 3,
        _ => 2,
    };
    let around = |offset: &TextSize| {
        let offset = (*offset).min(root.text_range().end());
        let touched = offset.checked_sub(1.into()).into_iter().chain([offset]);
        let Some(token) = touched.filter_map(|at| cst::token_at(&root, at)).max_by_key(rank) else {
            return vec![root.text_range()];
        };
        let own = (token.token_kind() != TokenKind::Whitespace).then(|| token.text_range());
        let nodes = token.parent_ancestors().map(|node| node.text_range());
        let mut ranges: Vec<_> = own.into_iter().chain(nodes).collect();
        ranges.dedup();
        ranges
    };
    offsets.iter().map(around).collect()
}
