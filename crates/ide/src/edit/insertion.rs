//! Puts new members and statements among those that are written.

use slc_syntax::cst::{self, CstNode, CstToken, node_kind};
use slc_syntax::{NodeKind, SyntaxNode, TextRange, TextSize, TokenKind};

use super::trivia::{count_line_breaks, is_blank};
use super::{Editor, class_keyword};

fn has_token(node: &SyntaxNode, kind: TokenKind) -> bool {
    cst::own_tokens(node).any(|token| token.token_kind() == kind)
}

/// Whether another statement or member may stand beside `node` with no new braces.
pub(crate) fn is_in_list(node: &SyntaxNode) -> bool {
    node.parent().is_some_and(|parent| match node_kind(&parent) {
        NodeKind::SwitchCase => !has_token(&parent, TokenKind::Arrow),
        NodeKind::Block | NodeKind::ClassBody | NodeKind::SourceFile | NodeKind::ModuleDecl => true,
        _ => false,
    })
}

/// The statement with its labels, which must stay on it.
pub(crate) fn with_labels(node: &SyntaxNode) -> SyntaxNode {
    let labels = node.ancestors().skip(1).take_while(|it| node_kind(it) == NodeKind::LabeledStmt);
    labels.last().unwrap_or_else(|| node.clone())
}

/// A blank line parts two members, unless both are fields.
fn separator(neighbour: &SyntaxNode, snippet: &str) -> &'static str {
    let is_member = neighbour
        .parent()
        .is_some_and(|it| matches!(node_kind(&it), NodeKind::ClassBody | NodeKind::SourceFile));
    let are_fields = node_kind(neighbour) == NodeKind::VariableDecl && snippet.ends_with(';');
    if is_member && !are_fields { "\n\n" } else { "\n" }
}

impl Editor<'_> {
    /// Inserts statements before a statement, or members before a member, and above its comments.
    /// The lone body of an `if`, a loop or an arrow gets braces, and can then take no other edit.
    pub(crate) fn insert_before(&mut self, node: &SyntaxNode, snippet: &str) {
        let node = with_labels(node);
        if !is_in_list(&node) {
            let body = format!("{snippet}\n{}", self.statement_snippet(&node));
            return self.replace_with_block(&node, &body);
        }
        let start = self.start_with_comments(node.text_range().start());
        let stays_on_line = !self.starts_line(start) && !snippet.contains('\n');
        let separator = if stays_on_line { " " } else { separator(&node, snippet) };
        self.replace_with_snippet(TextRange::empty(start), &format!("{snippet}{separator}"));
    }

    /// Like [`Self::insert_before`], after the node and the comments on its last line.
    pub(crate) fn insert_after(&mut self, node: &SyntaxNode, snippet: &str) {
        let node = with_labels(node);
        if !is_in_list(&node) {
            let body = format!("{}\n{snippet}", self.statement_snippet(&node));
            return self.replace_with_block(&node, &body);
        }
        let (range, is_one_line) = (node.text_range(), !snippet.contains('\n'));
        if self.starts_line(range.start()) {
            let snippet = format!("{}{snippet}", separator(&node, snippet));
            let text = self.render(&snippet, self.indent_at(range.start()));
            self.insert(self.end_with_comments(range.end()), text);
        } else if is_one_line {
            self.insert(range.end(), format!(" {snippet}"));
        } else {
            let mut earlier = std::iter::successors(node.prev_sibling(), SyntaxNode::prev_sibling);
            let is_level = earlier.any(|it| self.starts_line(it.text_range().start()));
            let step = if is_level { "" } else { self.indent_step() };
            let indent = format!("{}{step}", self.indent_at(range.start()));
            let snippet = format!("{}{snippet}", separator(&node, snippet));
            self.insert(self.end_with_comments(range.end()), self.render(&snippet, &indent));
        }
    }

    /// Replaces a statement with several, in braces if its place takes only one.
    pub(crate) fn replace_statement(&mut self, statement: &SyntaxNode, snippet: &str) {
        match is_in_list(statement) {
            true => self.replace_with_snippet(statement.text_range(), snippet),
            false => self.replace_with_block(statement, snippet),
        }
    }

    /// A statement as it must be written in a block: the value after an arrow gets its `yield`.
    pub(crate) fn statement_snippet(&self, statement: &SyntaxNode) -> String {
        let lacks_yield =
            cst::YieldStmt::cast(statement.clone()).is_some_and(|it| it.keyword().is_none());
        let keyword = if lacks_yield { "yield " } else { "" };
        format!("{keyword}{}", self.snippet_of(statement.text_range()))
    }

    /// The `{` joins the line of what comes before it, unless a comment lies between.
    fn replace_with_block(&mut self, statement: &SyntaxNode, body: &str) {
        let range = statement.text_range();
        let previous = cst::token_at(statement, range.start())
            .and_then(|first| first.previous_significant())
            .map(|it| it.text_range().end())
            .filter(|&end| is_blank(self.text(TextRange::new(end, range.start()))));
        match (previous, statement.parent()) {
            (Some(start), Some(parent)) => {
                let indent = self.indent_at(parent.text_range().start());
                let text = self.render(&format!(" {}", Self::block("", body)), indent);
                self.replace(TextRange::new(start, range.end()), text);
            }
            _ => self.replace_with_snippet(range, &Self::block("", body)),
        }
    }

    /// Adds members at the end of a class body or a file, statements at the end of a block, or cases
    /// at the end of a `switch`. Where the `}` is missing, they go after the last token.
    pub(crate) fn append(&mut self, container: &SyntaxNode, snippet: &str) {
        let is_content = |it: &SyntaxNode| {
            // A `switch` has its selector among its children, and a module its name.
            let is_header = cst::Expr::cast(it.clone()).is_some()
                || matches!(node_kind(it), NodeKind::Path | NodeKind::Modifiers);
            !it.text_range().is_empty() && !is_header
        };
        let last = container.children().filter(is_content).last();
        let separator = last.as_ref().map_or("\n", |last| separator(last, snippet));
        let brace = cst::own_tokens(container).find(|it| it.token_kind() == TokenKind::CloseBrace);
        let (outer, limit) = match brace.as_ref().map(|it| it.text_range().start()) {
            Some(brace) if self.starts_line(brace) => (self.indent_at(brace), brace),
            brace => {
                let end = self.end_with_comments(container.text_range().end());
                (self.indent_at(container.text_range().start()), brace.unwrap_or(end))
            }
        };
        let indent = match last.map(|it| it.text_range().start()) {
            Some(start) if self.starts_line(start) => self.indent_at(start).to_owned(),
            _ if container.parent().is_none() => String::new(),
            _ => format!("{outer}{}", self.indent_step()),
        };
        let end = TextSize::of(self.text(TextRange::up_to(limit)).trim_ascii_end());
        if let Some(last) = brace.as_ref().and_then(CstToken::previous_significant)
            && lacks_semicolon(container)
        {
            self.insert(last.text_range().end(), ";");
        }
        let separator = if end == 0.into() { "" } else { separator };
        let text = self.render(&format!("{separator}{snippet}"), &indent);
        let gap = TextRange::new(end, limit);
        if brace.is_some() && count_line_breaks(self.text(gap)) == 0 {
            self.replace(gap, [&text, self.line_break(), outer].concat());
        } else {
            self.insert(end, text);
        }
    }

    /// Adds a field after the last one of a class body or a file, or else before the other members.
    pub(crate) fn add_field(&mut self, container: &SyntaxNode, snippet: &str) {
        self.add_after_last(container, snippet, &[NodeKind::VariableDecl]);
    }

    /// Adds a constructor after the last one, or else after the fields that come first.
    pub(crate) fn add_constructor(&mut self, body: &SyntaxNode, snippet: &str) {
        let kinds = [NodeKind::VariableDecl, NodeKind::Initializer, NodeKind::ConstructorDecl];
        match body.children().filter(|it| node_kind(it) == NodeKind::ConstructorDecl).last() {
            Some(last) => self.insert_after(&last, snippet),
            None => self.add_after_last(body, snippet, &kinds),
        }
    }

    /// Adds a member after those of `kinds` that start the container.
    fn add_after_last(&mut self, container: &SyntaxNode, snippet: &str, kinds: &[NodeKind]) {
        let members = container.children().filter(|it| {
            cst::Member::cast(it.clone()).is_some() && node_kind(it) != NodeKind::EnumConstant
        });
        let members: Vec<_> = members.collect();
        let leading = members.iter().take_while(|it| kinds.contains(&node_kind(it))).count();
        match (members[..leading].last(), members.get(leading)) {
            (Some(last), Some(_)) => self.insert_after(last, snippet),
            (Some(last), None) if !snippet.contains('\n') => self.insert_after(last, snippet),
            (None, Some(first)) => self.insert_before(first, snippet),
            (_, None) => self.append(container, snippet),
        }
    }
}

/// Whether `body` is that of an enum, and no `;` ends its constants.
fn lacks_semicolon(body: &SyntaxNode) -> bool {
    let class = body.parent().and_then(cst::ClassDecl::cast);
    class.and_then(|it| class_keyword(&it)) == Some(TokenKind::Enum)
        && !has_token(body, TokenKind::Semicolon)
}
