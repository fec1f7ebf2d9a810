//! The lossless tree of a file, which is built only for what an editor asks.

use slc_defs::{Db, File, Origin};
use slc_syntax::{Dialect, GreenNode, Language, SyntaxNode};

use crate::database::Database;

#[salsa::tracked(no_eq, lru = 32)]
fn green_tree(db: &dyn Db, file: File) -> GreenNode {
    let language = match file.origin(db) {
        Origin::Source(dialect) => Language { dialect, release: db.library().release() },
        Origin::Library => Dialect::Java.into(),
    };
    slc_syntax::parse(file.text(db), language).syntax().green().into_owned()
}

impl Database {
    /// The root of a file's lossless tree.
    pub(crate) fn syntax_tree(&self, file: File) -> SyntaxNode {
        SyntaxNode::new_root(green_tree(self, file).clone())
    }
}
