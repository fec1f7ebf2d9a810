//! Types, array dimensions, and the generics that SL lacks.

use crate::TokenKind::*;
use crate::error::Unsupported;
use crate::parser::Parser;
use crate::{NodeKind, SyntaxError};

impl Parser<'_> {
    pub(super) fn ty(&mut self) {
        let marker = self.start();
        let is_void = self.at(Void);
        self.element_type();
        if is_void && self.at(OpenBracket) {
            self.stumble(SyntaxError::syntax(self.range(), "there are no arrays of `void`"));
        }
        self.empty_dimensions();
        self.finish(marker, NodeKind::Type);
    }

    /// A type that can only be a class's name.
    pub(super) fn class_type(&mut self) {
        if !matches!(self.current(), Ident | At) {
            self.missing("a class name");
        }
        self.node(NodeKind::Type, Self::element_type);
    }

    /// A type without its dimensions. Makes no node of its own.
    pub(super) fn element_type(&mut self) {
        self.annotations();
        if self.current().is_primitive_or_void() {
            return self.bump();
        }
        if !self.at(Ident) {
            return self.unexpected("a type");
        }
        if self.nth(1) != Dot && self.at_word("var") {
            self.unsupported(Unsupported::Var, self.range());
            return self.node(NodeKind::Skipped, Self::bump);
        }
        let mut links = 0;
        loop {
            self.expect_name();
            self.type_arguments();
            if matches!(self.nth(1), Class | This | Super) || !self.eat(Dot) {
                return;
            }
            self.link(&mut links);
            self.annotations();
        }
    }

    #[inline]
    pub(super) fn at_dimension(&self) -> bool {
        self.kind_at(self.after_annotations(self.position)) == OpenBracket
    }

    pub(super) fn empty_dimensions(&mut self) {
        while self.at_dimension() {
            self.dimension(false);
        }
    }

    /// `[]`, or `[size]` when `is_sized`.
    pub(super) fn dimension(&mut self, is_sized: bool) {
        let marker = self.start();
        self.annotations();
        self.bump();
        if is_sized {
            self.expression();
        } else if self.nth(1) == CloseBracket && matches!(self.current(), IntegerLiteral | Ident) {
            let help = "give the size when the array is made, as in `new int[3]`";
            self.stumble(self.missing_error("`]`").with_help(help));
        }
        self.expect_closing(CloseBracket);
        self.finish(marker, NodeKind::Dimension);
    }

    /// Reads `<…>`, if that comes next.
    #[inline]
    pub(super) fn type_arguments(&mut self) {
        if self.at(Lt)
            && let Some(end) = self.after_type_arguments(self.position)
        {
            let start = self.position;
            self.node(NodeKind::TypeArgs, |parser| parser.position = end);
            self.unsupported(Unsupported::Generics, self.range_from(start));
        }
    }

    /// Reads `<T, U extends V>`, keeping the names so that their uses raise no further errors.
    pub(super) fn type_parameters(&mut self) {
        let marker = self.start();
        let Some(end) = self.after_type_arguments(self.position) else {
            self.unexpected("a declaration");
            return self.node(NodeKind::Skipped, Self::bump);
        };
        self.bump();
        while self.position < end {
            if self.at(Ident) && matches!(self.kind_at(self.position - 1), Lt | Comma) {
                self.node(NodeKind::TypeParam, Self::bump);
            } else if self.at(Lt) {
                self.position = self.after_type_arguments(self.position).unwrap_or(end);
            } else {
                self.bump();
            }
        }
        self.finish(marker, NodeKind::TypeParams);
        self.unsupported(Unsupported::Generics, self.range_from(marker.token));
    }
}
