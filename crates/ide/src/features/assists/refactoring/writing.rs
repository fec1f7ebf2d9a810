//! Text for the code that a refactoring moves.

use slc_defs::hir::{ExprId, ExprKind, Node};
use slc_refs::Ty;
use slc_syntax::cst::{self, CstNode, node_kind};
use slc_syntax::{NodeKind, SyntaxNode, TextRange};

use super::MemberTree;

/// Whether an annotation's name ends in `name`.
pub(crate) fn is_called(annotation: &cst::Annotation, name: &str) -> bool {
    annotation.path().and_then(|it| it.syntax().last_token()).is_some_and(|it| it.text() == name)
}

impl MemberTree<'_> {
    /// The text that a name replaces: the expression, and its parentheses unless they hold a comment.
    pub(crate) fn replaced_range(&self, expr: ExprId) -> TextRange {
        let [inner, outer] =
            [expr, self.with_parentheses(expr)].map(|it| self.range(Node::Expr(it)));
        let edges = [(outer.start(), inner.start()), (inner.end(), outer.end())];
        let has_comment =
            edges.iter().any(|it| self.editor().text(TextRange::new(it.0, it.1)).contains('/'));
        if has_comment { inner } else { outer }
    }

    /// `text`, with a space on each side where it would join a token beside `range`.
    pub(crate) fn spaced(&self, range: TextRange, text: &str) -> String {
        let source = self.editor().source.text();
        let gap = |left: Option<char>, right: Option<char>| {
            let is_word = |it: char| it.is_alphanumeric() || matches!(it, '_' | '$');
            let joins = left.zip(right).is_some_and(|(left, right)| {
                is_word(left) && is_word(right) || left == right && matches!(left, '+' | '-')
            });
            if joins { " " } else { "" }
        };
        let before = gap(source[..range.start().into()].chars().next_back(), text.chars().next());
        let after = gap(text.chars().next_back(), source[range.end().into()..].chars().next());
        format!("{before}{text}{after}")
    }

    /// An expression as a snippet for the middle of a line. Lines that stood level with its first
    /// become continuation lines.
    pub(crate) fn value_snippet(&self, range: TextRange) -> String {
        let editor = self.editor();
        let snippet = editor.snippet_of(range);
        let is_level =
            snippet.lines().nth(1).is_some_and(|it| !it.starts_with([' ', '\t', '{', '}', ')']));
        if is_level && !snippet.contains("\"\"\"") {
            snippet.replace('\n', "\n\t\t")
        } else {
            snippet
        }
    }

    /// What must precede an expression outside a declaration: `new T[] ` before a bare `{`.
    pub(crate) fn creation_prefix(&self, expr: ExprId, written_type: &str) -> String {
        match self.body()[expr].kind {
            ExprKind::ArrayInitializer(_) => format!("new {written_type} "),
            _ => String::new(),
        }
    }

    /// The types that a declaration could give to an expression's value, best first.
    pub(crate) fn types_for(&self, expr: ExprId) -> Vec<Ty> {
        let (own, target) =
            (self.typed[expr].ty, self.typed[self.with_parentheses(expr)].converted);
        // Any other conversion must stay where it is.
        let is_widened = (own == Ty::NULL || own.is_reference()) && target.is_reference();
        let types = [Some(own).filter(|&it| it != Ty::NULL), is_widened.then_some(target)];
        let mut types: Vec<_> =
            types.into_iter().flatten().map(|it| self.place.scope().denotable(it)).collect();
        types.dedup();
        types
    }

    /// The nearest `@SuppressWarnings` that covers `range` and not `destination`, as a snippet's line.
    pub(crate) fn suppression(&self, range: TextRange, destination: &SyntaxNode) -> String {
        let left = self
            .editor()
            .ancestors_at(range.start())
            .filter(|it| it.text_range().contains_range(range) && it.text_range() != range);
        let modifiers = left
            .take_while(|it| it != destination)
            .filter_map(|it| it.children().find(|child| node_kind(child) == NodeKind::Modifiers));
        let mut annotations =
            modifiers.flat_map(|it| it.children()).filter_map(cst::Annotation::cast);
        let found = annotations.find(|it| is_called(it, "SuppressWarnings"));
        found.map_or(String::new(), |it| self.editor().snippet_of(it.syntax().text_range()) + "\n")
    }
}
