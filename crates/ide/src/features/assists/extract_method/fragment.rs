//! The code to extract, and the member that it is in.

use slc_defs::hir::{ExprId, ExprKind, LocalClassId, LocalId, MemberKind, Node, Span, StmtKind};
use slc_refs::{FragmentFlow, Meaning, fragment_flow};
use slc_syntax::cst::{self, CstNode, node_kind};
use slc_syntax::{NodeKind, SyntaxNode, TextRange};

use crate::edit::{Editor, is_in_list};
use crate::features::assists::refactoring::{MemberTree, covers, is_called};

/// One expression, or statements that follow each other.
pub(super) fn selected_nodes(tree: &MemberTree<'_>) -> Option<Vec<Node>> {
    let statements = || {
        let statements = tree.selected_statements()?;
        // The value after an arrow is no jump.
        if let StmtKind::Yield(value) = tree.body()[statements[0]].kind
            && tree.body()[value].span.first == tree.body()[statements[0]].span.first
        {
            return Some(vec![Node::Expr(tree.body().without_parentheses(value))]);
        }
        Some(statements.into_iter().map(Node::Stmt).collect())
    };
    let Some(expr) = tree.selected_expression() else { return statements() };
    // The whole of a statement is extracted as one, so that it may assign a variable.
    Some(vec![match tree.parent(Node::Expr(expr)) {
        Some(Node::Stmt(it))
            if tree.body()[it].kind == StmtKind::Expression(expr)
                && !matches!(
                    node_kind(&tree.syntax(it)?.parent()?),
                    NodeKind::ForInit | NodeKind::ForUpdate
                ) =>
        {
            Node::Stmt(it)
        }
        _ => Node::Expr(expr),
    }])
}

pub(super) struct Fragment<'a> {
    pub(super) tree: &'a MemberTree<'a>,
    pub(super) nodes: Vec<Node>,
    pub(super) span: Span,
    /// Its text, with the comments that are selected around it.
    pub(super) range: TextRange,
    /// The class of the body whose code it is.
    pub(super) class: Option<LocalClassId>,
    pub(super) flow: FragmentFlow,
    /// Its statement, if that stands where only one may.
    pub(super) lone_statement: Option<SyntaxNode>,
    /// The declaration of the innermost member around it.
    pub(super) member: SyntaxNode,
}

impl<'a> Fragment<'a> {
    pub(super) fn new(tree: &'a MemberTree<'a>, nodes: Vec<Node>) -> Result<Self, String> {
        let broken = || "the code has an error; fix that first".to_owned();
        let (first, last) = (nodes[0], nodes[nodes.len() - 1]);
        let (mut range, mut lone_statement) = (tree.range(first), None);
        if let (Node::Stmt(first), Node::Stmt(last)) = (first, last) {
            let (first, last) = tree.syntax(first).zip(tree.syntax(last)).ok_or_else(broken)?;
            range = first.text_range().cover(last.text_range());
            match is_in_list(&first) {
                true => range = with_selected_comments(tree, range),
                false => lone_statement = Some(first),
            }
        }
        let tokens = tree.place.db.tokens(tree.place.file);
        let [start, end] = [range.start(), range.end()].map(|at| tokens.index_from(at) - tree.base);
        let span = Span { first: start, focus: start, last: end - 1 };
        tree.require_understood(span)?;
        let is_member = |it: &SyntaxNode| {
            it.parent().is_some_and(|it| {
                matches!(node_kind(&it), NodeKind::ClassBody | NodeKind::SourceFile)
            }) && it.text_range().contains_range(range)
        };
        let member =
            tree.editor().ancestors_at(range.start()).find(is_member).ok_or_else(broken)?;
        let class = tree.class_around(first);
        let flow = fragment_flow(tree.program(), &tree.typed, class, span.first, &nodes);
        let fragment = Self { tree, nodes, span, range, class, flow, lone_statement, member };
        fragment.require_movable()?;
        Ok(fragment)
    }

    pub(super) fn expression(&self) -> Option<ExprId> {
        if let Node::Expr(expr) = self.nodes[0] { Some(expr) } else { None }
    }

    pub(super) fn last(&self) -> Node {
        self.nodes[self.nodes.len() - 1]
    }

    pub(super) fn declares(&self, local: LocalId) -> bool {
        self.span.contains(self.tree.body()[local].name.token)
    }

    /// Visits its nodes, but not those in its lambdas and classes.
    pub(super) fn walk(&self, mut visit: impl FnMut(Node)) {
        for &node in &self.nodes {
            self.tree.body().walk(node, &mut |it| {
                visit(it);
                !self.tree.is_function(it)
            });
        }
    }

    /// Fails for what only a constructor, an initialiser or a constant can do.
    fn require_movable(&self) -> Result<(), String> {
        let (tree, body) = (self.tree, self.tree.body());
        if let Some(expr) = self.expression() {
            tree.require_replaceable(expr)?;
            let mut around = tree.editor().ancestors_at(self.range.start());
            if around.any(|it| cst::Annotation::cast(it).is_some()) {
                return Err("an annotation takes only constants".to_owned());
            }
            let member = tree.place.code().and_then(|it| it.member());
            let constants = member
                .filter(|it| it.key.kind == MemberKind::Field)
                .and_then(|it| tree.typed.tables.field_constants.get(&it));
            if let (Some(member), Some(_)) = (member, constants.and_then(|it| it.value.as_ref())) {
                return Err(format!("`{}` would no longer be a constant", member.key.name));
            }
        }
        let mut reason = None;
        self.walk(|node| match node {
            Node::Expr(id) if matches!(body[id].kind, ExprKind::ConstructorCall(_)) => {
                reason = Some(format!("only a constructor can call {}", tree.quoted(node)));
            }
            Node::Expr(id)
                if let Meaning::Field(field, _) = tree.typed[id].meaning
                    && field.modifiers.is_final()
                    && tree.is_written(id) =>
            {
                reason =
                    Some(format!("a method cannot assign the final field `{}`", field.id.key.name));
            }
            _ => {}
        });
        // Lombok closes such a variable at the end of its block.
        for &node in &self.nodes {
            if let Node::Stmt(id) = node
                && let Some(declaration) = tree.syntax(id).and_then(cst::VariableDecl::cast)
                && declaration
                    .modifiers()
                    .is_some_and(|it| it.annotations().any(|it| is_called(&it, "Cleanup")))
            {
                reason = Some(format!("{} would be closed sooner", tree.quoted(node)));
            }
        }
        let is_used_later = |class| {
            let target = slc_refs::Target::Class(tree.typed.class_id(Some(class)));
            tree.typed.links.iter().any(|it| it.target == target && it.name.token > self.span.last)
        };
        if let Some((_, class)) =
            body.classes.iter().find(|it| covers(self.span, it.1.span) && is_used_later(it.0))
        {
            reason = Some(format!(
                "it declares the class `{}`, which is used after it",
                class.decl.header.name.name
            ));
        }
        reason.map_or(Ok(()), Err)
    }

    pub(super) fn add_method(&self, editor: &mut Editor<'_>, method: &str) {
        let mut later = std::iter::successors(Some(self.member.clone()), SyntaxNode::next_sibling);
        let is_variable = |it: &SyntaxNode| {
            matches!(node_kind(it), NodeKind::VariableDecl | NodeKind::EnumConstant)
        };
        match (later.find(|it| !is_variable(it)), self.member.parent()) {
            (Some(next), _) if next == self.member => editor.insert_after(&next, method),
            // Fields stay together.
            (Some(next), _) => editor.insert_before(&next, method),
            (None, Some(container)) => editor.append(&container, method),
            (None, None) => {}
        }
    }
}

/// Widens some statements' range to the whole comments beside them that the user selected.
fn with_selected_comments(tree: &MemberTree<'_>, mut range: TextRange) -> TextRange {
    use slc_syntax::TokenKind;
    use slc_syntax::cst::CstToken;
    let root = &tree.editor().root().clone();
    let before =
        std::iter::successors(cst::token_at(root, range.start()), CstToken::preceding).skip(1);
    let after = std::iter::successors(cst::token_at(root, range.end()), |it| {
        cst::token_at(root, it.text_range().end())
    });
    for token in before.take_while(CstToken::is_trivia).chain(after.take_while(CstToken::is_trivia))
    {
        if token.token_kind() != TokenKind::Whitespace
            && tree.selection.contains_range(token.text_range())
        {
            range = range.cover(token.text_range());
        }
    }
    range
}
