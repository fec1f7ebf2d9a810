//! `new`, for objects and arrays.

use super::members::Container;
use crate::TokenKind::*;
use crate::parser::Parser;
use crate::{Feature, NodeKind, Replacement};

impl Parser<'_> {
    /// `new …`. After `outer.`, only a member class's simple name may follow.
    pub(super) fn creation(&mut self, is_unqualified: bool) -> NodeKind {
        let keyword = self.position;
        self.bump();
        let has_type_arguments = self.at(Lt);
        self.call_type_arguments();
        let name = self.after_annotations(self.position);
        let first = self.kind_at(name);
        let is_primitive = first.is_primitive_or_void() && first != Void && is_unqualified;
        if is_primitive {
            self.node(NodeKind::Type, |parser| {
                parser.annotations();
                parser.bump();
            });
        } else {
            if !is_unqualified && first == Ident && self.kind_at(name + 1) == Dot {
                let help = "after `.new`, name the member class without its outer class";
                self.reject(self.tokens.range(name + 1), "expected `(`, found `.`", help);
            }
            self.class_type(true);
        }
        let diamond = Some(self.position.saturating_sub(2))
            .filter(|open| self.kind_at(*open) == Lt && self.kind_at(open + 1) == Gt);
        if is_unqualified && self.at_dimension() {
            let (open, message) = match diamond {
                Some(open) => (open, "an array cannot be made with `<>`"),
                None if has_type_arguments => {
                    (keyword + 1, "an array has no constructor to take type arguments")
                }
                None => return self.array_creation(),
            };
            self.reject(self.tokens.range(open), message, "remove them");
            if diamond.is_some() {
                self.offer_removal_from(open);
            }
            self.array_creation();
            return NodeKind::ErrorExpr;
        }
        if is_primitive {
            self.missing("`[`");
        } else if is_unqualified && !self.at(OpenParen) {
            self.unexpected("`(` or `[`");
        }
        let has_arguments = self.at(OpenParen);
        self.arguments();
        if self.at(OpenBrace) && has_arguments && !self.at_block_after_unclosed_condition() {
            if let Some(open) = diamond {
                self.require(Feature::AnonymousDiamond, open);
            }
            let outer_owner = std::mem::replace(&mut self.owner, keyword);
            self.class_body(Container::Class(""));
            self.owner = outer_owner;
        }
        if is_primitive { NodeKind::ErrorExpr } else { NodeKind::NewExpr }
    }

    /// Whether the arguments just read lacked their `)`, so that a `{` is no class body.
    fn at_block_after_unclosed_condition(&self) -> bool {
        self.kind_at(self.position - 1) != CloseParen
            && matches!(self.kind_at(self.owner), If | While | For)
    }

    fn array_creation(&mut self) -> NodeKind {
        let (mut sizes, mut count, mut seen_empty) = (0, 0, false);
        let first = self.position;
        while self.at_dimension() {
            seen_empty |= self.kind_at(self.after_annotations(self.position) + 1) == CloseBracket;
            (sizes, count) = (sizes + u32::from(!seen_empty), count + 1);
            self.dimension(!seen_empty);
        }
        let (place, has_initializer) = (self.range(), self.at(OpenBrace));
        let brackets = self.range_from(first);
        if has_initializer {
            self.array_initializer();
        }
        match (sizes, has_initializer) {
            (0, false) => {
                let help =
                    "give a size, as in `new int[3]`, or the elements, as in `new int[] {1, 2}`";
                self.reject(place, "this array has no size", help);
            }
            (1.., true) => {
                self.reject(
                    place,
                    "an array cannot have both a size and elements",
                    "remove the size",
                );
                self.offer(place, Replacement::new(brackets, "[]".repeat(count)));
            }
            _ => return NodeKind::NewArrayExpr,
        }
        NodeKind::ErrorExpr
    }
}
