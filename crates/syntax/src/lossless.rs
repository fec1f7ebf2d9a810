//! Builds the rowan tree, comments and white space included, from the flat tree.

use rowan::{GreenNode, GreenToken, Language, NodeOrToken, TextRange};

use crate::ast::AstNode;
use crate::lexer::{comments, text_range};
use crate::{Node, NodeKind, Parse, TokenKind};

/// Deep enough for ordinary code, and shallow enough to drop on a small stack.
const MAX_DEPTH: usize = 2_000;

/// The kind of an element of the lossless tree.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum SyntaxKind {
    /// A token, a comment or white space.
    Token(TokenKind),
    /// A node.
    Node(NodeKind),
}

impl SyntaxKind {
    fn raw(self) -> rowan::SyntaxKind {
        rowan::SyntaxKind(match self {
            Self::Token(kind) => kind as u16,
            Self::Node(kind) => TokenKind::ALL.len() as u16 + kind as u16,
        })
    }
}

impl Ord for SyntaxKind {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        self.raw().cmp(&other.raw())
    }
}

impl PartialOrd for SyntaxKind {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl std::fmt::Debug for SyntaxKind {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Token(kind) => kind.fmt(formatter),
            Self::Node(kind) => kind.fmt(formatter),
        }
    }
}

/// SL, as rowan knows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum SlLanguage {}

impl Language for SlLanguage {
    type Kind = SyntaxKind;

    fn kind_from_raw(raw: rowan::SyntaxKind) -> SyntaxKind {
        let index = usize::from(raw.0);
        match index.checked_sub(TokenKind::ALL.len()) {
            Some(index) => SyntaxKind::Node(NodeKind::ALL[index]),
            None => SyntaxKind::Token(TokenKind::ALL[index]),
        }
    }

    fn kind_to_raw(kind: SyntaxKind) -> rowan::SyntaxKind {
        kind.raw()
    }
}

/// A node of the lossless tree.
pub type SyntaxNode = rowan::SyntaxNode<SlLanguage>;
/// A token of the lossless tree.
pub type SyntaxToken = rowan::SyntaxToken<SlLanguage>;
/// A node or token of the lossless tree.
pub type SyntaxElement = rowan::SyntaxElement<SlLanguage>;

pub(crate) fn build(parse: &Parse<'_>) -> SyntaxNode {
    let mut builder = Builder { parse, elements: Vec::new(), next_token: 0, offset: 0 };
    let root = parse.file().node();
    // The nodes being built, each with its remaining children and its first element.
    let mut open = vec![(root, root.children(), 0)];
    while let Some((node, children, first_element)) = open.last_mut() {
        if let Some(child) = children.next() {
            let tokens = child.token_range();
            builder.tokens_before(tokens.start);
            if !tokens.is_empty() {
                builder.trivia_before(child.first_token().range().start().into());
            }
            open.push((child, child.children(), builder.elements.len()));
            continue;
        }
        let (node, first_element) = (*node, *first_element);
        builder.tokens_before(node.token_range().end);
        open.pop();
        if (1..MAX_DEPTH).contains(&open.len()) {
            let green = builder.wrap(node, first_element);
            builder.elements.push(green.into());
        }
    }
    builder.trivia_before(parse.text.len());
    SyntaxNode::new_root(builder.wrap(root, 0))
}

struct Builder<'a> {
    parse: &'a Parse<'a>,
    elements: Vec<NodeOrToken<GreenNode, GreenToken>>,
    next_token: u32,
    offset: usize,
}

impl Builder<'_> {
    fn wrap(&mut self, node: Node<'_>, first_element: usize) -> GreenNode {
        GreenNode::new(SyntaxKind::Node(node.kind()).raw(), self.elements.drain(first_element..))
    }

    fn push(&mut self, kind: TokenKind, end: usize) {
        let text = &self.parse.text[self.offset..end];
        self.elements.push(GreenToken::new(SyntaxKind::Token(kind).raw(), text).into());
        self.offset = end;
    }

    fn tokens_before(&mut self, end: u32) {
        while self.next_token < end {
            let token = self.parse.token(self.next_token);
            self.trivia_before(token.range().start().into());
            self.push(token.kind(), token.range().end().into());
            self.next_token += 1;
        }
    }

    fn trivia_before(&mut self, end: usize) {
        for (kind, range) in trivia(self.parse.text, text_range(self.offset.min(end)..end)) {
            self.push(kind, range.end().into());
        }
    }
}

/// Splits `gap`, which lies between two significant tokens of `text`, into comments and white space.
pub fn trivia(text: &str, gap: TextRange) -> impl Iterator<Item = (TokenKind, TextRange)> {
    let (text, mut offset) = (&text[..gap.end().into()], usize::from(gap.start()));
    std::iter::from_fn(move || {
        let (kind, end) = (offset < text.len()).then(|| comments::trivia_at(text, offset))?;
        Some((kind, text_range(std::mem::replace(&mut offset, end)..end)))
    })
}
