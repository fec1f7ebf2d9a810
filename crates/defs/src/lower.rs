//! Turns a file's text into [`hir`](crate::hir), and drops the tree.

mod annotations;
mod bodies;
mod calls;
mod classes;
mod code;
mod conditions;
mod draft;
mod expressions;
mod file;
mod lambdas;
mod member_syntax;
mod members;
mod modules;
mod patterns;
mod statements;
mod switches;
#[cfg(test)]
mod tests;
mod types;

use std::ops::Range;

use rustc_hash::{FxBuildHasher, FxHashSet};
use slc_syntax::ast::AstNode;
use slc_syntax::{
    Dialect, ErrorKind, Language, Node, Parse, TextRange, Token, TokenKind, Tokens, identifier_name,
};

use self::bodies::BodyBuilder;
pub(crate) use self::draft::Draft;
use crate::Name;
use crate::hir::{FileHeader, Ident, LoweredClass, LoweredFile, Span, TokenIndex};

/// Parses and lowers one file, as the Java `release` reads it.
///
/// This recurses as deep as the tree goes, up to [`slc_syntax::MAX_TREE_DEPTH`], so it needs a
/// large stack.
pub fn lower(text: &str, dialect: Dialect, release: u8) -> LoweredFile {
    lower_with_lines(text, Language { dialect, release }, false)
}

pub(crate) fn lower_with_lines(text: &str, language: Language, needs_lines: bool) -> LoweredFile {
    let parse = slc_syntax::parse(text, language);
    let tokens_before_lines = needs_lines.then(|| parse.tokens().count_before_lines(text));
    LoweredFile { tokens_before_lines, ..Lowering::new(&parse, language).file() }
}

/// The name of each token in `part`, which is empty unless it is an identifier.
fn token_names(text: &str, tokens: &Tokens, part: Range<u32>) -> Vec<Name> {
    let is_plain = !tokens.has_unusual_spelling();
    let part = part.start as usize..part.end as usize;
    let name = |(kind, range): (&TokenKind, &TextRange)| match kind {
        TokenKind::Ident if is_plain => Name::new(&text[*range]),
        TokenKind::Ident => Name::new(&identifier_name(&text[*range])),
        _ => Name::EMPTY,
    };
    tokens.kinds()[part.clone()].iter().zip(&tokens.ranges()[part]).map(name).collect()
}

struct Lowering<'a> {
    parse: &'a Parse<'a>,
    /// The name of each token under the root, which is empty unless it is an identifier.
    names: Vec<Name>,
    /// The first of those tokens.
    first_token: u32,
    dialect: Dialect,
    /// The token of each error, in order. A newer feature is read as it is meant, so has none.
    error_tokens: Vec<u32>,
    /// The first token of the owner that positions count from.
    base: u32,
    classes: Vec<LoweredClass>,
    body: BodyBuilder,
}

impl<'a> Lowering<'a> {
    fn new(parse: &'a Parse<'a>, language: Language) -> Self {
        let (tokens, part) = (parse.tokens(), parse.file().node().token_range());
        let errors = parse.errors().iter().filter(|error| error.kind != ErrorKind::NewerFeature);
        let mut error_tokens: Vec<_> = errors.map(|error| tokens.index_of_error(error)).collect();
        error_tokens.sort_unstable();
        Self {
            parse,
            first_token: part.start,
            names: token_names(parse.text(), tokens, part),
            error_tokens,
            base: 0,
            dialect: language.dialect,
            classes: Vec::new(),
            body: BodyBuilder::new(language),
        }
    }

    fn file(&mut self) -> LoweredFile {
        let header = self.file_header(self.parse.file());
        self.file_classes(self.parse.file());
        let capacity = self.names.len().min(1 << 12) / 4;
        let mut mentions = FxHashSet::with_capacity_and_hasher(capacity, FxBuildHasher);
        mentions.extend(self.mentioned(&header));
        self.classes.shrink_to_fit();
        LoweredFile {
            header,
            classes: std::mem::take(&mut self.classes),
            mentions: mentions.into_iter().collect(),
            errors: self.parse.errors().to_vec(),
            lines: slc_syntax::line_count(self.parse.text()),
            tokens_before_lines: None,
        }
    }

    /// The name of every identifier after the imports, or in an annotation of the package.
    fn mentioned(&self, header: &FileHeader) -> impl Iterator<Item = Name> {
        let header_end = header.imports.last().map_or(0, |import| import.span.last as usize);
        let annotated =
            header.package.first().map_or(0, |name| header_end.min(name.token as usize));
        let names = self.names[..annotated].iter().chain(&self.names[header_end..]);
        names.copied().filter(|name| *name != Name::EMPTY)
    }

    fn relative(&self, token: u32) -> TokenIndex {
        token.saturating_sub(self.base)
    }

    fn name(&self, token: Token<'_>) -> Name {
        match self.names[(token.index() - self.first_token) as usize] {
            Name::EMPTY if token.kind() == TokenKind::Underscore => Name::UNDERSCORE,
            name => name,
        }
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
        let first = self.error_tokens.partition_point(|error| *error < tokens.start);
        self.error_tokens.get(first).is_some_and(|error| *error < tokens.end)
    }
}
