//! The `syntax` view: a file's lossless tree.

use camino::Utf8Path;
use serde::Serialize;
use slc_syntax::SyntaxNode;

use super::selection::{Selection, prune};
use crate::{Cancelled, Encoding, Position, Snapshot};

/// A file's syntax tree, comments and white space included. It is a flat list, so that reading
/// a deep tree needs no recursion.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Syntax {
    /// Every node before its children. The tokens' texts, end to end, are the file's text.
    pub elements: Vec<SyntaxElement>,
}

impl Syntax {
    /// Keeps only the selected members, and the nodes around them.
    pub fn retain(&mut self, selection: &Selection) {
        let is_kept = |it: &SyntaxElement| it.text.is_some() && selection.contains(it.position);
        let kept = self.elements.iter().map(is_kept).collect();
        let new = prune(&mut self.elements, |it| it.parent, kept);
        self.elements.iter_mut().for_each(|it| it.parent = it.parent.and_then(|old| new[old]));
    }
}

/// A node or a token.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct SyntaxElement {
    /// The name of its [`NodeKind`](super::NodeKind) or [`TokenKind`](super::TokenKind).
    pub kind: String,
    /// The index of the node that it is a child of.
    pub parent: Option<usize>,
    /// How many nodes are around it.
    pub depth: usize,
    /// The offset of its first byte in the UTF-8 text.
    pub start: u32,
    /// The offset just after it.
    pub end: u32,
    /// Where it starts.
    #[serde(flatten)]
    pub position: Position,
    /// A token's text.
    pub text: Option<String>,
}

impl Snapshot {
    /// A file's rowan tree, whose text is the file's.
    pub fn syntax_tree(&self, path: &Utf8Path) -> Result<Option<SyntaxNode>, Cancelled> {
        self.query_file(path, |db, file| Some(db.syntax_tree(file)))
    }

    /// The same tree as plain values.
    pub fn syntax(&self, path: &Utf8Path) -> Result<Syntax, Cancelled> {
        self.query_file(path, |db, file| {
            let (source, mut elements) = (db.source(file), Vec::new());
            let mut open: Vec<(usize, SyntaxNode)> = Vec::new();
            for element in db.syntax_tree(file).descendants_with_tokens() {
                let (parent, range) = (element.parent(), element.text_range());
                while open.pop_if(|top| Some(&top.1) != parent.as_ref()).is_some() {}
                elements.push(SyntaxElement {
                    kind: format!("{:?}", element.kind()),
                    parent: open.last().map(|top| top.0),
                    depth: open.len(),
                    start: range.start().into(),
                    end: range.end().into(),
                    position: source.position(range.start(), Encoding::Utf32),
                    text: element.as_token().map(|token| token.text().to_owned()),
                });
                open.extend(element.into_node().map(|node| (elements.len() - 1, node)));
            }
            Syntax { elements }
        })
    }
}
