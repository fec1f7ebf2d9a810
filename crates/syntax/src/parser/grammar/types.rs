//! Types, array dimensions, type arguments and type parameters.

use crate::TokenKind::*;
use crate::parser::Parser;
use crate::{NodeKind, Replacement, SyntaxError};

impl Parser<'_> {
    pub(super) fn ty(&mut self) {
        let marker = self.start();
        self.annotations();
        let is_void = self.at(Void);
        if !matches!(self.nth(1), Dot | Lt)
            && let Some(word) = self.restricted_type_name(self.position)
        {
            self.restricted_type(word);
        } else {
            self.element_type(false);
        }
        if is_void && self.at(OpenBracket) {
            self.stumble(SyntaxError::syntax(self.range(), "there are no arrays of `void`"));
        }
        self.empty_dimensions();
        self.finish(marker, NodeKind::Type);
    }

    #[cold]
    fn restricted_type(&mut self, word: &str) {
        let help = match word {
            "var" => "write the type: only a local variable's can be inferred",
            _ => "it is a keyword, and no type can have it as a name",
        };
        let error = SyntaxError::syntax(self.range(), format!("`{word}` is not allowed here"));
        self.stumble(error.with_help(help));
        self.node(NodeKind::Skipped, Self::bump);
    }

    /// A class's name with no type arguments, as after `throws` and `permits`.
    pub(super) fn class_name(&mut self) {
        self.class_type(false);
        let arguments = self
            .last_node()
            .and_then(|ty| self.children_of(ty).find(|child| child.kind == NodeKind::TypeArgs));
        if let Some(arguments) = arguments {
            let open = self.tokens.range(arguments.start);
            let whole = open.cover(self.tokens.range(arguments.end - 1));
            self.reject(open, "type arguments are not allowed here", "name the class alone");
            self.offer(open, Replacement::remove(whole));
        }
    }

    /// A type that can only be a class. After `new`, it `may_be_diamond`.
    pub(super) fn class_type(&mut self, may_be_diamond: bool) {
        self.node(NodeKind::Type, |parser| {
            parser.annotations();
            if !parser.at(Ident) {
                parser.missing("a class name");
            }
            parser.element_type(may_be_diamond);
        });
    }

    /// A type without its first annotations and its dimensions. Makes no node of its own.
    fn element_type(&mut self, may_be_diamond: bool) {
        if self.current().is_primitive_or_void() {
            return self.bump();
        }
        if !matches!(self.current(), Ident | Underscore) {
            return self.unexpected("a type");
        }
        let mut levels = 0;
        loop {
            self.expect_name();
            if may_be_diamond && self.at(Lt) && self.nth(1) == Gt {
                return self.node(NodeKind::TypeArgs, |parser| parser.position += 2);
            }
            if self.at(Lt) {
                self.type_arguments(Self::type_argument);
            }
            if !self.at(Dot) || matches!(self.nth(1), Class | This | Super) {
                return;
            }
            self.bump();
            self.path_level(&mut levels);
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

    /// Reads the type arguments of a call, if they come next.
    #[inline]
    pub(super) fn call_type_arguments(&mut self) {
        if self.at(Lt) {
            self.type_arguments(|parser| {
                if parser.at(Question) {
                    let message = "a call's type argument cannot be a wildcard";
                    parser.reject(parser.range(), message, "name a type, or let it be inferred");
                }
                parser.type_argument();
            });
        }
    }

    fn type_arguments(&mut self, argument: fn(&mut Self)) {
        self.node(NodeKind::TypeArgs, |parser| {
            if parser.nth(1) == Gt {
                let help = "`<>` can only follow the class in a `new` expression";
                let error = SyntaxError::syntax(parser.range(), "these type arguments are missing");
                parser.stumble(error.with_help(help));
                parser.bump();
                parser.node(NodeKind::Type, |_| {});
                return parser.bump();
            }
            parser.angle_brackets(argument);
        });
    }

    /// `<`, one or more items, and `>`.
    fn angle_brackets(&mut self, item: fn(&mut Self)) {
        let open = self.position;
        self.bump();
        self.nested(|parser| parser.separated(Comma, item));
        if !self.eat(Gt) {
            // javac looks at the token after type arguments, but before it after type parameters.
            match self.last_node().map(|node| node.kind) {
                Some(NodeKind::TypeParam) => self.missing("`,` or `>`"),
                _ => self.unexpected("`,` or `>`"),
            }
            if let Some(end) = self.after_brackets(open).filter(|end| *end > self.position) {
                self.node(NodeKind::Skipped, |parser| parser.position = end);
            }
        }
    }

    fn type_argument(&mut self) {
        if self.kind_at(self.after_annotations(self.position)) != Question {
            return self.ty();
        }
        self.node(NodeKind::Wildcard, |parser| {
            parser.annotations();
            parser.bump();
            if parser.eat(Extends) || parser.eat(Super) {
                parser.ty();
            }
        });
    }

    /// `<T, U extends V & W>`.
    pub(super) fn type_parameters(&mut self) {
        self.node(NodeKind::TypeParams, |parser| parser.angle_brackets(Self::type_parameter));
    }

    fn type_parameter(&mut self) {
        self.node(NodeKind::TypeParam, |parser| {
            parser.annotations();
            parser.type_name();
            if parser.eat(Extends) {
                parser.separated(Amp, Self::ty);
            }
        });
    }
}
