//! Modifiers and annotations.

use crate::TokenKind::{self, *};
use crate::parser::Parser;
use crate::{Feature, NodeKind, Replacement, SyntaxError};

impl Parser<'_> {
    /// Reads any modifiers and annotations.
    pub(super) fn modifiers(&mut self) {
        self.modifiers_where(|_, _| {});
    }

    /// Reads the modifiers of `what`, which may only be `final`.
    pub(super) fn variable_modifiers(&mut self, what: &str) {
        self.modifiers_where(|parser, kind| {
            if kind != Final {
                parser.misplaced_modifier(parser.position, what);
            }
        });
    }

    /// Reads modifiers, and calls `check` at the first token of each.
    #[inline]
    pub(super) fn modifiers_where(&mut self, check: impl Fn(&mut Self, TokenKind)) {
        let marker = self.start();
        let mut seen = 0_u128;
        loop {
            let kind = self.current();
            if kind == At && self.nth(1) != Interface {
                self.annotation();
                continue;
            }
            let sealing = self.sealing_modifier();
            // The two words take the bits of kinds that are no modifiers.
            let bit = match sealing {
                Some(NodeKind::Sealed) => Ident,
                Some(_) => Minus,
                None if kind.is_modifier() => kind,
                None => break,
            };
            if seen & 1 << bit as u8 != 0 {
                self.repeated_modifier();
            } else {
                check(self, kind);
            }
            seen |= 1 << bit as u8;
            if let Some(node) = sealing {
                self.require(Feature::SealedClasses, self.position);
                self.node(node, |parser| parser.position += if bit == Minus { 3 } else { 1 });
            } else {
                self.bump();
            }
        }
        if self.position > marker.token {
            self.finish(marker, NodeKind::Modifiers);
        }
    }

    fn modifier_text(&self, index: u32) -> &str {
        if self.is_non_sealed(index) { "non-sealed" } else { self.text_at(index) }
    }

    #[cold]
    pub(super) fn repeated_modifier(&mut self) {
        let message = format!("repeated modifier `{}`", self.modifier_text(self.position));
        self.reject(self.range(), &message, "remove it");
        self.offer(self.range(), self.modifier_removal(self.position).certain());
    }

    #[cold]
    pub(super) fn misplaced_modifier(&mut self, index: u32, what: &str) {
        let message = format!("{what} cannot be `{}`", self.modifier_text(index));
        self.reject(self.tokens.range(index), &message, "remove the modifier");
        self.offer(self.tokens.range(index), self.modifier_removal(index));
    }

    fn modifier_removal(&self, index: u32) -> Replacement {
        let last = if self.is_non_sealed(index) { index + 2 } else { index };
        Replacement::remove(self.tokens.range(index).cover(self.tokens.range(last)))
    }

    #[cold]
    pub(super) fn misplaced_annotation(&mut self, index: u32) {
        let error =
            SyntaxError::syntax(self.tokens.range(index), "an annotation is not allowed here");
        self.stumble(error.with_help("remove it"));
    }

    fn is_non_sealed(&self, index: u32) -> bool {
        self.kind_at(index + 1) == Minus
            && self.is_word(index, "non")
            && self.is_word(index + 2, "sealed")
            && self.tokens.touches_previous(index + 1)
            && self.tokens.touches_previous(index + 2)
    }

    /// The node for the `sealed` or `non-sealed` that comes next, unless those words are names.
    #[inline]
    pub(super) fn sealing_modifier(&self) -> Option<NodeKind> {
        let (node, after) = match self.current() {
            Ident if self.at_word("sealed") => (NodeKind::Sealed, self.position + 1),
            Ident if self.is_non_sealed(self.position) => (NodeKind::NonSealed, self.position + 3),
            _ => return None,
        };
        let after = self.after_annotations(after);
        let is_modifier = match self.kind_at(after) {
            Class | Interface | Enum => true,
            At => node == NodeKind::NonSealed,
            Ident => {
                self.is_non_sealed(after)
                    || self.is_record_start(after)
                    || self.is_word(after, "sealed")
                        && matches!(self.kind_at(after + 1), Class | Interface)
            }
            next => next.is_modifier(),
        };
        is_modifier.then_some(node)
    }

    #[inline]
    pub(super) fn annotations(&mut self) {
        while self.at(At) {
            self.annotation();
        }
    }

    fn annotation(&mut self) {
        self.node(NodeKind::Annotation, |parser| {
            parser.bump();
            parser.path();
            if parser.eat(OpenParen) && !parser.eat(CloseParen) {
                parser.separated(Comma, Self::element_value_pair);
                parser.expect_closing(CloseParen);
            }
        });
    }

    fn element_value_pair(&mut self) {
        self.node(NodeKind::ElementValuePair, |parser| {
            if parser.at(Ident) && parser.nth(1) == Eq {
                parser.position += 2;
            }
            parser.element_value();
        });
    }

    pub(super) fn element_value(&mut self) {
        self.nested(|parser| match parser.current() {
            At => parser.node(NodeKind::AnnotationExpr, Self::annotation),
            OpenBrace => parser.node(NodeKind::ArrayInitializer, |parser| {
                parser.braced_list(Self::element_value);
            }),
            _ => parser.conditional(),
        });
    }
}
