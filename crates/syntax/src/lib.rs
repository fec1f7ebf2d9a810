//! The lexer, parser and lossless syntax tree of SL.
//!
//! [`parse`] never fails: it gives a tree that covers every token, and a list of errors. The
//! tree is one flat vector, read through the typed views in [`ast`]. [`Parse::syntax`] builds
//! the rowan tree, with comments and white space, for callers that want it, and [`cst`] has the
//! same views of that.
//!
//! Positions are indices into the significant tokens that [`lex`] gives.
//!
//! ```
//! use slc_syntax::{Dialect, ast, parse};
//!
//! let parse = parse("class Point { int x; }", Dialect::Sl);
//! assert!(parse.errors().is_empty());
//! let Some(ast::Member::ClassDecl(class)) = parse.file().members().next() else { panic!() };
//! assert_eq!(class.name().map(|name| name.text()), Some("Point"));
//! ```

pub mod ast;
pub mod cst;
mod error;
pub mod javadoc;
mod language;
mod lexer;
mod lines;
pub mod literal;
mod lossless;
mod parser;
mod token_kind;
mod tree;

pub use ast::NodeKind;
pub use error::{Confidence, ErrorKind, Replacement, SyntaxError};
pub use language::{Dialect, Feature, Language};
pub use lexer::{Tokens, identifier_name, is_identifier, lex};
pub use lines::{line_count, line_starts};
pub use lossless::{SlLanguage, SyntaxElement, SyntaxKind, SyntaxNode, SyntaxToken, trivia};
pub use parser::{EditedMembers, parse, reparse};
pub use rowan::{GreenNode, TextRange, TextSize};
pub use token_kind::TokenKind;
pub use tree::{Node, Parse, Token};

/// The size of the largest file that is parsed.
pub const MAX_FILE_BYTES: usize = 64 << 20;
/// How deeply brackets, blocks, classes and operators may nest inside a member.
pub const MAX_NESTING: u32 = 1_000;
/// How many links a flat chain such as `a + b + …` or `else if` may have.
pub const MAX_CHAIN: u32 = 50_000;
/// How deep an expression or statement may be in all, with chains inside chains.
pub const MAX_TREE_DEPTH: u32 = 60_000;
