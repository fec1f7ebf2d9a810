//! Files without the method bodies that cannot affect a verdict, which javac reads far faster.

use std::ops::Range;

use slc_ide::views::{NodeKind, SyntaxKind, SyntaxNode};

use super::Mutation;

/// The bodies of the methods that are not inside another's body.
fn method_bodies(tree: &SyntaxNode) -> impl Iterator<Item = SyntaxNode> {
    let is_method_body = |node: &SyntaxNode| {
        node.kind() == SyntaxKind::Node(NodeKind::Block)
            && node.parent().is_some_and(|it| it.kind() == SyntaxKind::Node(NodeKind::MethodDecl))
    };
    let bodies = tree.descendants().filter(is_method_body);
    bodies.filter(move |body| !body.ancestors().skip(1).any(|outer| is_method_body(&outer)))
}

/// Whether a change lies between the braces of a method.
pub(super) fn is_in_method(tree: &SyntaxNode, mutation: &Mutation) -> bool {
    method_bodies(tree)
        .map(|body| body.text_range())
        .any(|body| body.start() < mutation.range.start() && mutation.range.end() < body.end())
}

/// A file with the change made, and with `throw null` for the body of each method that the change
/// does not touch. That body is valid wherever a body is.
pub(super) fn text(tree: &SyntaxNode, mutation: &Mutation) -> String {
    let is_touched = |body: &SyntaxNode| {
        body.parent().is_some_and(|method| method.text_range().intersect(mutation.range).is_some())
    };
    let untouched = method_bodies(tree).filter(|body| !is_touched(body));
    let mut edits: Vec<_> = untouched.map(|body| (body.text_range(), "{ throw null; }")).collect();
    edits.push((mutation.range, &mutation.text));
    edits.sort_by_key(|(range, _)| range.start());
    let mut text = tree.to_string();
    for (range, replacement) in edits.into_iter().rev() {
        text.replace_range(Range::<usize>::from(range), replacement);
    }
    text
}
