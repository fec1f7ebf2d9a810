//! The lexer, parser and lossless syntax tree of SL.
