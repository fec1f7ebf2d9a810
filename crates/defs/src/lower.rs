//! Turns a file's text into [`hir`](crate::hir), and drops the tree.

use slc_syntax::Dialect;

use crate::hir::LoweredFile;

/// Parses and lowers one file.
pub fn lower(_text: &str, _dialect: Dialect) -> LoweredFile {
    LoweredFile::default()
}
