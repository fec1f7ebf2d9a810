//! The `tree` view: the back end's tree as a flat list, with the types that erasure hides put back.

mod builder;
mod conversions;
mod declarations;
mod expressions;
mod node;
mod patterns;
mod statements;
mod types;

use camino::Utf8Path;
pub use node::{Construct, Conversion, Dispatch, Reference, Role, TreeNode};
use serde::Serialize;
use slc_refs::storage::TypedFile;
pub use types::{Type, TypeKind};

use super::selection::{Selection, prune};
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
    /// Each type that a node has, and the types inside those.
    pub types: Vec<Type>,
}

impl Snapshot {
    /// The typed tree of a file. It is built on each call, and no check pays for it.
    pub fn tree(&self, path: &Utf8Path) -> Result<Tree, Cancelled> {
        self.query_file(path, |db, file| {
            let typed = TypedFile::new(db, file);
            let mut builder = builder::Builder::new(db, file, &typed);
            typed.classes(db).iter().for_each(|class| builder.class(class));
            builder.finish()
        })
    }
}

impl Tree {
    /// Keeps only the selected members, their classes, and the classes inside them.
    pub fn retain(&mut self, selection: &Selection) {
        let mut kept: Vec<bool> = Vec::with_capacity(self.nodes.len());
        for node in &self.nodes {
            kept.push(
                match (node.parent.map(|it| (it, &self.nodes[it].construct)), &node.construct) {
                    (None, _) => selection.contains(node.position),
                    (
                        Some((_, Construct::Class { name: class, .. })),
                        Construct::Method { name, .. },
                    ) => {
                        let mut suffixes = class.match_indices('.').map(|it| &class[it.0 + 1..]);
                        let has = |class| selection.has_method(class, name, node.position);
                        has(class) || suffixes.any(has)
                    }
                    (Some((_, Construct::Class { .. })), _) => selection.contains(node.position),
                    (Some((parent, _)), _) => kept[parent],
                },
            );
        }
        let new = prune(&mut self.nodes, |it| it.parent, kept);
        for node in &mut self.nodes {
            node.children = node.children.iter().filter_map(|&old| new[old]).collect();
            for link in node.construct.links().into_iter().flatten().chain([&mut node.parent]) {
                *link = link.and_then(|old| new[old]);
            }
        }
    }
}
