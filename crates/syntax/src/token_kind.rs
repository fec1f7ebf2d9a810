//! The kinds of token, and the patterns that logos finds them by.

use logos::Logos;

macro_rules! token_kinds {
    ($($name:ident $spelling:tt,)*) => {
        /// What a token is. Contextual words such as `ref`, `var` and `list` are `Ident`.
        #[derive(Logos, Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[logos(skip r"[ \t\x0C\r\n]+")]
        #[repr(u8)]
        pub enum TokenKind {
            /// A name. The lexer extends it over characters outside ASCII.
            #[regex(r"[A-Za-z$][A-Za-z0-9_$]*|_[A-Za-z0-9_$]+")]
            Ident,
            /// An `int` or `long` literal, which may be malformed.
            #[regex(r"([0-9][0-9_]*|0[xX][0-9a-fA-F_]*|0[bB][0-9_]*)[lL]?")]
            IntegerLiteral,
            /// A `float` or `double` literal, which may be malformed.
            #[regex(r"([0-9][0-9_]*\.[0-9_]*|\.[0-9][0-9_]*)([eE][+-]?[0-9_]*)?[fFdD]?")]
            #[regex(r"[0-9][0-9_]*([eE][+-]?[0-9_]*[fFdD]?|[fFdD])")]
            #[regex(r"0[xX][0-9a-fA-F_]*(\.[0-9a-fA-F_]*)?[pP][+-]?[0-9_]*[fFdD]?")]
            #[regex(r"0[xX][0-9a-fA-F_]*\.[0-9a-fA-F_]*")]
            FloatingLiteral,
            /// A well-formed character literal.
            #[token("'")]
            CharLiteral,
            /// A well-formed string literal.
            #[token("\"")]
            StringLiteral,
            /// A well-formed text block.
            #[token("\"\"\"")]
            TextBlock,
            /// `>>`. The lexer gives each `>` alone: see [`Tokens::operator`](crate::Tokens::operator).
            Shr,
            /// `>>>`, likewise.
            Ushr,
            /// `>>=`, likewise.
            ShrEq,
            /// `>>>=`, likewise.
            UshrEq,
            /// A `//` comment. Only the lossless tree has these.
            #[token("//")]
            LineComment,
            /// A `/* */` comment. Only the lossless tree has these.
            #[token("/*")]
            BlockComment,
            /// Other text between tokens. Only the lossless tree has these.
            Whitespace,
            /// Text for which the lexer reported an error.
            Invalid,
            /// What lies past the last token.
            Eof,
            $(#[doc = concat!("`", $spelling, "`")] #[token($spelling)] $name,)*
        }

        impl TokenKind {
            /// Every kind, in the order of declaration.
            pub(crate) const ALL: &[Self] = &[
                Self::Ident, Self::IntegerLiteral, Self::FloatingLiteral, Self::CharLiteral,
                Self::StringLiteral, Self::TextBlock, Self::Shr, Self::Ushr, Self::ShrEq,
                Self::UshrEq, Self::LineComment, Self::BlockComment, Self::Whitespace,
                Self::Invalid, Self::Eof, $(Self::$name,)*
            ];

            /// The text of a keyword or punctuation mark.
            pub const fn spelling(self) -> Option<&'static str> {
                match self {
                    $(Self::$name => Some($spelling),)*
                    _ => None,
                }
            }
        }
    };
}

token_kinds! {
    Abstract "abstract", Assert "assert", Boolean "boolean", Break "break", Byte "byte",
    Case "case", Catch "catch", Char "char", Class "class", Const "const", Continue "continue",
    Default "default", Do "do", Double "double", Else "else", Enum "enum", Extends "extends",
    False "false", Final "final", Finally "finally", Float "float", For "for", Goto "goto",
    If "if", Implements "implements", Import "import", Instanceof "instanceof", Int "int",
    Interface "interface", Long "long", Native "native", New "new", Null "null", Package "package",
    Private "private", Protected "protected", Public "public", Return "return", Short "short",
    Static "static", Strictfp "strictfp", Super "super", Switch "switch",
    Synchronized "synchronized", This "this", Throw "throw", Throws "throws",
    Transient "transient", True "true", Try "try", Void "void", Volatile "volatile", While "while",

    OpenParen "(", CloseParen ")", OpenBrace "{", CloseBrace "}", OpenBracket "[",
    CloseBracket "]", Semicolon ";", Comma ",", Dot ".", Ellipsis "...", At "@", ColonColon "::",
    Arrow "->", Question "?", Colon ":", Underscore "_", Eq "=", Lt "<", Gt ">", Bang "!",
    Tilde "~", EqEq "==", LtEq "<=", GtEq ">=", BangEq "!=", AmpAmp "&&", PipePipe "||",
    PlusPlus "++", MinusMinus "--", Plus "+", Minus "-", Star "*", Slash "/", Amp "&", Pipe "|",
    Caret "^", Percent "%", Shl "<<", PlusEq "+=", MinusEq "-=", StarEq "*=",
    SlashEq "/=", AmpEq "&=", PipeEq "|=", CaretEq "^=", PercentEq "%=", ShlEq "<<=",
}

impl TokenKind {
    /// Whether this is a reserved word.
    pub fn is_keyword(self) -> bool {
        (Self::Abstract as u8..=Self::While as u8).contains(&(self as u8))
    }

    /// Whether this names a primitive type or `void`.
    pub fn is_primitive_or_void(self) -> bool {
        use TokenKind::*;
        matches!(self, Boolean | Byte | Short | Char | Int | Long | Float | Double | Void)
    }

    /// Whether this is a literal, `true`, `false` and `null` included.
    pub fn is_literal(self) -> bool {
        use TokenKind::*;
        matches!(self, IntegerLiteral | FloatingLiteral | CharLiteral | StringLiteral)
            || matches!(self, TextBlock | True | False | Null)
    }

    /// Whether this can be a modifier of a declaration.
    pub fn is_modifier(self) -> bool {
        use TokenKind::*;
        matches!(self, Public | Protected | Private | Static | Final | Abstract | Native)
            || matches!(self, Synchronized | Transient | Volatile | Strictfp | Default)
    }

    /// The kind that the grammar writes as `spelling`, for use at compile time.
    pub(crate) const fn spelled(spelling: &str) -> Self {
        let mut index = 0;
        loop {
            let kind = Self::ALL[index];
            let text = match (kind, kind.spelling()) {
                (Self::Ident, _) => "ident",
                (_, Some(text)) => text,
                (_, None) => "",
            };
            if text.eq_ignore_ascii_case(spelling) {
                return kind;
            }
            index += 1;
        }
    }
}
