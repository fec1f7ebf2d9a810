//! The flat tree that the parser writes, and untyped views of it.

use std::fmt;
use std::ops::Range;

use rowan::TextRange;

use crate::{NodeKind, SyntaxError, SyntaxNode, TokenKind, Tokens, ast, lossless};

/// The link of a node that has no child, or no next sibling.
pub(crate) const NO_NODE: u32 = u32::MAX;

/// One node. Children come before their parent, so the root is last.
#[derive(Clone, Copy, Debug)]
pub(crate) struct NodeData {
    pub(crate) kind: NodeKind,
    pub(crate) start: u32,
    pub(crate) end: u32,
    pub(crate) first_child: u32,
    pub(crate) next_sibling: u32,
}

/// A parsed file.
#[derive(Clone, Debug)]
pub struct Parse<'a> {
    pub(crate) text: &'a str,
    pub(crate) tokens: Tokens,
    pub(crate) nodes: Vec<NodeData>,
    pub(crate) errors: Vec<SyntaxError>,
    pub(crate) is_resumable: bool,
}

impl<'a> Parse<'a> {
    /// The text that was parsed.
    pub fn text(&self) -> &'a str {
        self.text
    }

    /// The significant tokens.
    pub fn tokens(&self) -> &Tokens {
        &self.tokens
    }

    /// Keeps only the tokens.
    pub fn into_tokens(self) -> Tokens {
        self.tokens
    }

    /// Whether [`reparse`](crate::reparse) may build on it.
    pub fn is_resumable(&self) -> bool {
        self.is_resumable
    }

    /// Every error, in the order of the text.
    pub fn errors(&self) -> &[SyntaxError] {
        &self.errors
    }

    /// The root of the typed tree.
    pub fn file(&self) -> ast::SourceFile<'_> {
        ast::SourceFile(Node { parse: self, data: &self.nodes[self.nodes.len() - 1] })
    }

    /// A token by its index.
    pub fn token(&self, index: u32) -> Token<'_> {
        Token { parse: self, index }
    }

    /// Builds the lossless tree, whose text is the input.
    ///
    /// Nodes more than 2,000 levels down are left out and their tokens given to the nearest
    /// node above, because rowan drops a tree by recursion.
    pub fn syntax(&self) -> SyntaxNode {
        lossless::build(self)
    }
}

/// A node of any kind.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    parse: &'a Parse<'a>,
    data: &'a NodeData,
}

impl<'a> Node<'a> {
    /// Its kind.
    #[inline]
    pub fn kind(self) -> NodeKind {
        self.data.kind
    }

    /// The indices of its tokens. A node that stands for missing text has none.
    #[inline]
    pub fn token_range(self) -> Range<u32> {
        self.data.start..self.data.end
    }

    /// Its first token.
    #[inline]
    pub fn first_token(self) -> Token<'a> {
        self.parse.token(self.data.start)
    }

    /// Its children, in order.
    #[inline]
    pub fn children(self) -> impl Iterator<Item = Node<'a>> + Clone {
        let parse = self.parse;
        let mut next = self.data.first_child;
        std::iter::from_fn(move || {
            let data = parse.nodes.get(next as usize)?;
            next = data.next_sibling;
            Some(Node { parse, data })
        })
    }

    /// The tokens that belong to it and to none of its children, such as an operator.
    #[inline]
    pub fn own_tokens(self) -> impl Iterator<Item = Token<'a>> + Clone {
        let (mut index, mut next_child) = (self.data.start, self.data.first_child);
        std::iter::from_fn(move || {
            while let Some(child) = self.parse.nodes.get(next_child as usize)
                && child.start <= index
            {
                (index, next_child) = (child.end, child.next_sibling);
            }
            index += 1;
            (index <= self.data.end).then(|| self.parse.token(index - 1))
        })
    }

    /// Those of its own tokens that are names, such as the parts of `java.util.List`.
    #[inline]
    pub fn names(self) -> impl Iterator<Item = Token<'a>> + Clone {
        self.own_tokens().filter(|token| token.kind() == TokenKind::Ident)
    }
}

impl fmt::Debug for Node<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:?}@{:?}", self.kind(), self.token_range())
    }
}

/// A significant token.
#[derive(Clone, Copy)]
pub struct Token<'a> {
    parse: &'a Parse<'a>,
    index: u32,
}

impl<'a> Token<'a> {
    /// Its index in the file's [`Tokens`].
    #[inline]
    pub fn index(self) -> u32 {
        self.index
    }

    /// Its kind.
    #[inline]
    pub fn kind(self) -> TokenKind {
        self.parse.tokens.kind(self.index)
    }

    /// Its bytes.
    #[inline]
    pub fn range(self) -> TextRange {
        self.parse.tokens.range(self.index)
    }

    /// Its text.
    #[inline]
    pub fn text(self) -> &'a str {
        &self.parse.text[self.range()]
    }
}

impl fmt::Debug for Token<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:?}@{}", self.text(), self.index)
    }
}
