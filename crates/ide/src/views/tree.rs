//! The `tree` view: a typed tree that a code generator can read without knowing SL's surface.

mod builder;
mod conversions;
mod declarations;
mod expressions;
mod node;
mod statements;

use camino::Utf8Path;
pub use node::{Construct, Conversion, Dispatch, Reference, Role, TreeNode};
use serde::Serialize;
use slc_refs::storage::TypedFile;

use crate::{Cancelled, Snapshot};

/// A file's typed tree. It is a flat list, so that reading a deep tree needs no recursion.
///
/// Each declarator is a declaration of its own. Every expression has a type, and every name is
/// linked. Constant expressions are values. Conversions, `this`, `super()` and the arrays of
/// varargs calls are explicit. There are no parentheses, and an array comes before its index.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Tree {
    /// Every node before its children, and operands in the order they are evaluated. The nodes
    /// without a parent are the classes, nested, local and anonymous ones included.
    pub nodes: Vec<TreeNode>,
}

impl Snapshot {
    /// The typed tree of a file. It is built on each call, and no check pays for it.
    pub fn tree(&self, path: &Utf8Path) -> Result<Tree, Cancelled> {
        self.query_file(path, |db, file| {
            let typed = TypedFile::new(db, file);
            let mut nodes = builder::Nodes::new(db, file, &typed);
            for class in typed.classes(db) {
                declarations::add_class(&mut nodes, &class);
            }
            Tree { nodes: nodes.finish() }
        })
    }
}
