//! Typed views of the tree, generated from `sl.ungram`.
//!
//! A view is a pair of references, and is cheap to copy. An accessor gives `None` where the
//! text, being broken, lacks that part.

use crate::{Node, Token, TokenKind};

/// A typed view of a [`Node`].
pub trait AstNode<'a>: Copy {
    /// Views `node` as this type, if it has the right kind.
    fn cast(node: Node<'a>) -> Option<Self>;

    /// The node under the view.
    fn node(self) -> Node<'a>;
}

macro_rules! node_kinds {
    ($($name:ident,)*) => {
        /// What a node is.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[repr(u8)]
        pub enum NodeKind {
            $(#[doc = concat!("See [`", stringify!($name), "`].")] $name,)*
        }

        impl NodeKind {
            /// Every kind, in the order of declaration.
            pub(crate) const ALL: &[Self] = &[$(Self::$name,)*];
        }
    };
}

macro_rules! accessor {
    ($name:ident child($ty:ident, $position:literal)) => {
        #[doc = concat!("Its `", stringify!($name), "` child.")]
        #[inline]
        pub fn $name(self) -> Option<$ty<'a>> {
            self.0.children().filter_map($ty::cast).nth($position)
        }
    };
    ($name:ident children($ty:ident)) => {
        #[doc = concat!("Its [`", stringify!($ty), "`] children, in order.")]
        #[inline]
        pub fn $name(self) -> impl Iterator<Item = $ty<'a>> + Clone {
            self.0.children().filter_map($ty::cast)
        }
    };
    ($name:ident token($($spelling:literal),*)) => {
        #[doc = concat!("Its `", stringify!($name), "` token.")]
        #[inline]
        pub fn $name(self) -> Option<Token<'a>> {
            let kinds = const { [$(TokenKind::spelled($spelling)),*] };
            self.0.own_tokens().find(|token| kinds.contains(&token.kind()))
        }
    };
}

macro_rules! ast_node {
    ($name:ident { $($accessor:ident: $shape:ident $arguments:tt,)* }) => {
        #[doc = concat!("A node of the grammar's `", stringify!($name), "` rule.")]
        #[derive(Clone, Copy, Debug)]
        pub struct $name<'a>(pub(crate) Node<'a>);

        impl<'a> AstNode<'a> for $name<'a> {
            #[inline]
            fn cast(node: Node<'a>) -> Option<Self> {
                (node.kind() == NodeKind::$name).then_some(Self(node))
            }

            #[inline]
            fn node(self) -> Node<'a> {
                self.0
            }
        }

        impl<'a> $name<'a> {
            $(accessor!($accessor $shape $arguments);)*
        }
    };
}

macro_rules! ast_enum {
    ($name:ident: $($variant:ident),*) => {
        #[doc = concat!("Any alternative of the grammar's `", stringify!($name), "` rule.")]
        #[derive(Clone, Copy, Debug)]
        pub enum $name<'a> {
            $(#[doc = concat!("See [`", stringify!($variant), "`].")] $variant($variant<'a>),)*
        }

        impl<'a> AstNode<'a> for $name<'a> {
            #[inline]
            fn cast(node: Node<'a>) -> Option<Self> {
                match node.kind() {
                    $(NodeKind::$variant => Some(Self::$variant($variant(node))),)*
                    _ => None,
                }
            }

            #[inline]
            fn node(self) -> Node<'a> {
                match self {
                    $(Self::$variant(view) => view.0,)*
                }
            }
        }
    };
}

#[rustfmt::skip]
mod generated;

pub use generated::*;
