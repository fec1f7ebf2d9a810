//! Gathers a file's diagnostics from the queries that find them.

use slc_defs::{Db, Diagnostic, File};

/// How much of a file to check.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Depth {
    /// Its imports and declarations.
    Declarations,
    /// Its bodies too.
    Bodies,
    /// Hints too.
    Hints,
}

/// Everything wrong with `file` but its syntax errors, in no order.
pub fn check_file(_db: &dyn Db, _file: File, _depth: Depth) -> Vec<Diagnostic> {
    Vec::new()
}
