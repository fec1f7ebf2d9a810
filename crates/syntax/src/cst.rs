//! Typed views of the lossless tree. They have the names and accessors of those in
//! [`ast`](crate::ast), and own their nodes.

use crate::{NodeKind, SyntaxKind, SyntaxNode, SyntaxToken, TokenKind};

/// A typed view of a [`SyntaxNode`].
pub trait CstNode: Sized {
    /// Views `node` as this type, if it has the right kind.
    fn cast(node: SyntaxNode) -> Option<Self>;

    /// The node under the view.
    fn syntax(&self) -> &SyntaxNode;
}

/// What a token of the lossless tree is, and what stands beside it.
pub trait CstToken {
    /// Its kind.
    fn token_kind(&self) -> TokenKind;

    /// The kind of the node that it belongs to.
    fn parent_kind(&self) -> NodeKind;

    /// Whether it is a comment or white space.
    fn is_trivia(&self) -> bool {
        use TokenKind::{BlockComment, LineComment, Whitespace};
        matches!(self.token_kind(), Whitespace | LineComment | BlockComment)
    }

    /// The token before it, which may be trivia. Unlike rowan's, this passes empty nodes.
    fn preceding(&self) -> Option<SyntaxToken>;

    /// The nearest token before it that is no trivia.
    fn previous_significant(&self) -> Option<SyntaxToken> {
        std::iter::successors(self.preceding(), CstToken::preceding).find(|it| !it.is_trivia())
    }
}

impl CstToken for SyntaxToken {
    fn token_kind(&self) -> TokenKind {
        match self.kind() {
            SyntaxKind::Token(kind) => kind,
            SyntaxKind::Node(_) => TokenKind::Invalid,
        }
    }

    fn parent_kind(&self) -> NodeKind {
        self.parent().map_or(NodeKind::SourceFile, |parent| node_kind(&parent))
    }

    fn preceding(&self) -> Option<SyntaxToken> {
        let start = self.text_range().start();
        let around = self.parent_ancestors().find(|node| node.text_range().start() < start)?;
        token_at(&around, start.checked_sub(1.into())?)
    }
}

/// The kind of a node.
pub fn node_kind(node: &SyntaxNode) -> NodeKind {
    match node.kind() {
        SyntaxKind::Node(kind) => kind,
        SyntaxKind::Token(_) => NodeKind::Skipped,
    }
}

/// The token under `node` that holds the byte at `offset`.
pub fn token_at(node: &SyntaxNode, offset: crate::TextSize) -> Option<SyntaxToken> {
    let byte = crate::TextRange::at(offset, 1.into());
    node.text_range().contains_range(byte).then(|| node.covering_element(byte).into_token())?
}

/// The tokens that belong to `node` and to none of its children, without trivia.
pub fn own_tokens(node: &SyntaxNode) -> impl Iterator<Item = SyntaxToken> + use<> {
    node.children_with_tokens().filter_map(|it| it.into_token()).filter(|it| !it.is_trivia())
}

// Both views share the kinds.
macro_rules! node_kinds {
    ($($name:ident,)*) => {};
}

macro_rules! accessor {
    ($name:ident child($ty:ident, $position:literal)) => {
        #[doc = concat!("Its `", stringify!($name), "` child.")]
        pub fn $name(&self) -> Option<$ty> {
            self.0.children().filter_map($ty::cast).nth($position)
        }
    };
    ($name:ident children($ty:ident)) => {
        #[doc = concat!("Its [`", stringify!($ty), "`] children, in order.")]
        pub fn $name(&self) -> impl Iterator<Item = $ty> + use<> {
            self.0.children().filter_map($ty::cast)
        }
    };
    ($name:ident token($($spelling:literal),*)) => {
        #[doc = concat!("Its `", stringify!($name), "` token.")]
        pub fn $name(&self) -> Option<SyntaxToken> {
            let kinds = const { [$(TokenKind::spelled($spelling)),*] };
            own_tokens(&self.0).find(|token| kinds.contains(&token.token_kind()))
        }
    };
}

macro_rules! ast_node {
    ($name:ident { $($accessor:ident: $shape:ident $arguments:tt,)* }) => {
        #[doc = concat!("A node of the grammar's `", stringify!($name), "` rule.")]
        #[derive(Clone, Debug, PartialEq, Eq)]
        pub struct $name(SyntaxNode);

        impl CstNode for $name {
            fn cast(node: SyntaxNode) -> Option<Self> {
                (node_kind(&node) == NodeKind::$name).then_some(Self(node))
            }

            fn syntax(&self) -> &SyntaxNode {
                &self.0
            }
        }

        impl $name {
            $(accessor!($accessor $shape $arguments);)*
        }
    };
}

macro_rules! ast_enum {
    ($name:ident: $($variant:ident),*) => {
        #[doc = concat!("Any alternative of the grammar's `", stringify!($name), "` rule.")]
        #[derive(Clone, Debug, PartialEq, Eq)]
        pub enum $name {
            $(#[doc = concat!("See [`", stringify!($variant), "`].")] $variant($variant),)*
        }

        impl CstNode for $name {
            fn cast(node: SyntaxNode) -> Option<Self> {
                match node_kind(&node) {
                    $(NodeKind::$variant => Some(Self::$variant($variant(node))),)*
                    _ => None,
                }
            }

            fn syntax(&self) -> &SyntaxNode {
                match self {
                    $(Self::$variant(view) => &view.0,)*
                }
            }
        }
    };
}

#[rustfmt::skip]
#[path = "ast/generated.rs"]
#[allow(clippy::duplicate_mod, reason = "the macros above make other views of the same grammar")]
mod generated;

pub use generated::*;
