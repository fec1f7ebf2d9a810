//! Turns a file's text into [`hir`](crate::hir), and drops the tree.

mod bodies;
mod classes;
mod expressions;
mod file;
mod members;
mod statements;
#[cfg(test)]
mod tests;
mod types;

use std::ops::Range;

use rustc_hash::{FxBuildHasher, FxHashSet};
use slc_syntax::{Dialect, Node, Parse, TextSize, Token, TokenKind, identifier_name};

use self::bodies::BodyBuilder;
use crate::Name;
use crate::hir::{Ident, LoweredClass, LoweredFile, Span, TokenIndex};

/// Parses and lowers one file.
///
/// This recurses as deep as the tree goes, up to [`slc_syntax::MAX_TREE_DEPTH`], so it needs a
/// large stack.
pub fn lower(text: &str, dialect: Dialect) -> LoweredFile {
    let parse = slc_syntax::parse(text, dialect);
    let mut lowering = Lowering::new(&parse);
    let header = lowering.file_header(parse.file());
    lowering.file_classes(parse.file());
    let header_end = header.imports.last().map_or(0, |import| import.span.last as usize);
    let mut mentions = FxHashSet::<Name>::with_capacity_and_hasher(
        lowering.names.len().min(1 << 12) / 4,
        FxBuildHasher,
    );
    mentions.extend(lowering.names.iter().skip(header_end).filter(|name| **name != Name::EMPTY));
    lowering.classes.shrink_to_fit();
    LoweredFile {
        header,
        classes: lowering.classes,
        mentions: mentions.into_iter().collect(),
        errors: parse.errors().to_vec(),
        lines: line_count(text.as_bytes()),
    }
}

fn line_count(text: &[u8]) -> u32 {
    let lone_returns =
        memchr::memchr_iter(b'\r', text).filter(|at| text.get(at + 1) != Some(&b'\n'));
    let is_unterminated = !matches!(text.last(), None | Some(b'\n' | b'\r'));
    (memchr::memchr_iter(b'\n', text).count() + lone_returns.count()) as u32
        + u32::from(is_unterminated)
}

struct Lowering<'a> {
    parse: &'a Parse<'a>,
    /// The name of each token, which is empty unless it is an identifier.
    names: Vec<Name>,
    /// The token of each error, in order.
    error_tokens: Vec<u32>,
    /// The first token of the owner that positions count from.
    base: u32,
    /// The unsupported type parameters in scope, whose uses are errors already reported.
    type_parameters: Vec<Name>,
    classes: Vec<LoweredClass>,
    body: BodyBuilder,
}

impl<'a> Lowering<'a> {
    fn new(parse: &'a Parse<'a>) -> Self {
        let tokens = parse.tokens();
        // Only an escape, a control or a character beyond ASCII makes a name differ from its text.
        let is_special = |byte: u8| matches!(byte, 0..=8 | 14..=27 | 127..);
        let text = parse.text();
        let is_plain = !text.bytes().fold(false, |found, byte| found | is_special(byte))
            && !text.contains("\\u");
        let names = tokens.kinds().iter().zip(tokens.ranges()).map(|(kind, range)| match kind {
            TokenKind::Ident if is_plain => Name::new(&text[*range]),
            TokenKind::Ident => Name::new(&identifier_name(&text[*range])),
            _ => Name::EMPTY,
        });
        // An empty range marks what is missing after a token, and belongs to that token.
        let error_tokens = parse.errors().iter().map(|error| {
            tokens.index_at(error.range.start() + error.range.len().min(TextSize::new(1)))
        });
        let mut error_tokens = Vec::from_iter(error_tokens);
        error_tokens.sort_unstable();
        Self {
            parse,
            names: names.collect(),
            error_tokens,
            base: 0,
            type_parameters: Vec::new(),
            classes: Vec::new(),
            body: BodyBuilder::default(),
        }
    }

    fn relative(&self, token: u32) -> TokenIndex {
        token.saturating_sub(self.base)
    }

    fn name(&self, token: Token<'_>) -> Name {
        self.names[token.index() as usize]
    }

    fn ident(&self, token: Token<'_>) -> Ident {
        Ident { name: self.name(token), token: self.relative(token.index()) }
    }

    /// The name `token`, or an empty one on the token before `place`.
    fn ident_or_missing(&self, token: Option<Token<'_>>, place: u32) -> Ident {
        let missing = Ident { name: Name::EMPTY, token: self.relative(place.saturating_sub(1)) };
        token.map_or(missing, |token| self.ident(token))
    }

    /// A node with no tokens has the token before it.
    fn span(&self, node: Node<'_>) -> Span {
        let tokens = node.token_range();
        let last = self.relative(tokens.end.saturating_sub(1));
        let first = self.relative(tokens.start).min(last);
        Span { first, focus: first, last }
    }

    fn has_error_in(&self, tokens: Range<u32>) -> bool {
        let first = self.error_tokens.partition_point(|token| *token < tokens.start);
        self.error_tokens.get(first).is_some_and(|token| *token < tokens.end)
    }
}
