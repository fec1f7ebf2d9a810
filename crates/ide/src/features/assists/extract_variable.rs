//! Gives an expression a local variable, which is declared just before its statement.

use slc_defs::Name;
use slc_defs::hir::{ExprId, ExprKind, LambdaBody, Node, StmtId, StmtKind, TokenIndex};
use slc_refs::{Meaning, Ty};
use slc_syntax::{SyntaxNode, TextRange};

use super::refactoring::names::{camel_case, choose};
use super::refactoring::passage::Passage;
use super::refactoring::trial::verified;
use super::refactoring::{MemberTree, Outcome, first_that_works};
use super::{Assists, Selection};
use crate::edit::{Editor, is_in_list, with_labels};

const TITLE: &str = "Extract a variable";

pub(super) fn offer(selection: &Selection<'_>, assists: &mut Assists) {
    let Some(tree) = MemberTree::to_extract_from(selection) else { return };
    match tree.selected_value() {
        Some(expr) => assists.add(TITLE, || extract(&tree, expr)),
        None if selection.is_asked_for => {
            assists.add(TITLE, || Err(MemberTree::NO_VALUE.to_owned()))
        }
        None => {}
    }
}

/// What the declaration goes before.
enum Anchor {
    /// A statement, with its labels.
    Statement(StmtId, SyntaxNode),
    /// The value of this lambda, which gets a block.
    Lambda { lambda: ExprId, value: ExprId },
}

impl Anchor {
    fn of(tree: &MemberTree<'_>, expr: ExprId) -> Option<Self> {
        let body = tree.body();
        for node in tree.ancestors(Node::Expr(expr)) {
            match node {
                Node::Class(_) => break,
                Node::Expr(lambda) => {
                    if let ExprKind::Lambda(it) = &body[lambda].kind
                        && let LambdaBody::Expression(value) = it.body
                    {
                        return Some(Self::Lambda { lambda, value });
                    }
                }
                Node::Stmt(statement) => {
                    let is_in_header = matches!(tree.parent(node), Some(Node::Stmt(parent))
                        if matches!(&body[parent].kind, StmtKind::For(it) if it.body != statement));
                    if !is_in_header {
                        return Some(Self::Statement(
                            statement,
                            with_labels(&tree.syntax(statement)?),
                        ));
                    }
                }
                Node::Pattern(_) | Node::Local(_) => {}
            }
        }
        None
    }

    fn range(&self, tree: &MemberTree<'_>) -> TextRange {
        match self {
            Self::Statement(_, syntax) => syntax.text_range(),
            Self::Lambda { value, .. } => tree.range(Node::Expr(*value)),
        }
    }
}

fn extract(tree: &MemberTree<'_>, expr: ExprId) -> Outcome {
    tree.require_replaceable(expr)?;
    let anchor =
        Anchor::of(tree, expr).ok_or("it is in no statement; extract a constant or a method")?;
    let (body, tokens) = (tree.body(), tree.place.db.tokens(tree.place.file));
    let (span, start) = (body[expr].span, tokens.index_at(anchor.range(tree).start()) - tree.base);
    for (_, local) in tree.locals_in(span) {
        let name = body[local].name;
        if (start..span.first).contains(&name.token) {
            return Err(format!("it uses `{}`, which the same statement declares", name.name));
        }
    }
    let outer = match anchor {
        // Earlier declarators are statements of their own.
        Anchor::Statement(it, _) if matches!(body[it].kind, StmtKind::Local(_)) => {
            tree.parent(Node::Stmt(it)).unwrap_or(Node::Stmt(it))
        }
        Anchor::Statement(it, _) => Node::Stmt(it),
        Anchor::Lambda { value, .. } => Node::Expr(value),
    };
    let (passage, effects) =
        (Passage::new(tree, outer, start, expr), tree.effects(Node::Expr(expr), false));
    passage.require_same_value(expr, &effects)?;
    passage.require_same_effects(expr, &effects)?;

    let types = tree.types_for(expr);
    let names = tree.value_names(expr, types.first().copied().unwrap_or(tree.typed[expr].ty));
    let name = choose(names.iter().map(|it| camel_case(it)), |it| is_taken(tree, start, it));
    let extraction = Extraction { tree, expr, anchor, name };
    // A constant's place may need one, as a `case` and a narrowing do.
    let is_in_constant =
        tree.parent_expr(tree.with_parentheses(expr)).is_some_and(|it| tree.is_constant(it));
    let finality: &[bool] = match (tree.is_constant(expr), is_in_constant) {
        (true, true) => &[true],
        (true, false) => &[false, true],
        (false, _) => &[false],
    };
    // Only `var` keeps an anonymous class or an intersection.
    let may_infer = tree.program().release() >= 10 && types.first() != Some(&tree.typed[expr].ty);
    let types = types.into_iter().map(Some).chain(may_infer.then_some(None));
    let ways = types.flat_map(|ty| finality.iter().map(move |&is_final| (ty, is_final)));
    first_that_works(ways.filter_map(|(ty, is_final)| extraction.attempt(ty, is_final)))
}

/// Whether a local declared at `start` would clash with another, or hide what later code names.
fn is_taken(tree: &MemberTree<'_>, start: TokenIndex, name: Name) -> bool {
    let body = tree.body();
    let scopes = std::iter::successors(body.scope_at(start), |&it| body[it].parent);
    let around = scopes.map(|it| body[it].span).find(|it| it.first < start);
    let scope = start..=around.map_or(TokenIndex::MAX, |it| it.last);
    let is_named = body.exprs.iter().any(|(id, expr)| {
        matches!(expr.kind, ExprKind::Name { name: it, .. } if it == name)
            && scope.contains(&expr.span.first)
            && (tree.typed[id].meaning != Meaning::None || tree.typed[id].ty.is_error())
    });
    let is_declared =
        body.locals.values().any(|it| it.name.name == name && scope.contains(&it.name.token));
    is_named || is_declared || tree.place.sees_local(name)
}

struct Extraction<'a> {
    tree: &'a MemberTree<'a>,
    expr: ExprId,
    anchor: Anchor,
    name: Name,
}

impl Extraction<'_> {
    /// Declares the variable with a type, or else with `var`.
    fn attempt(&self, ty: Option<Ty>, is_final: bool) -> Option<Outcome> {
        let Self { tree, expr, name, .. } = *self;
        let mut editor = tree.editor();
        let ty = match ty {
            Some(ty) => editor.write_type(tree.place.scope(), ty)?,
            None => "var".to_owned(),
        };
        let (value, replaced, whole) =
            (tree.range(Node::Expr(expr)), tree.replaced_range(expr), self.anchor.range(tree));
        let suppression = match &self.anchor {
            Anchor::Statement(_, syntax) => tree.suppression(value, &syntax.parent()?),
            Anchor::Lambda { .. } => String::new(),
        };
        let prefix = format!("{suppression}{}{ty} {name} = ", if is_final { "final " } else { "" });
        let declaration = format!("{prefix}{};", tree.value_snippet(value));
        let reference = tree.spaced(replaced, name.as_str());
        let (before, after) = (
            TextRange::new(whole.start(), replaced.start()),
            TextRange::new(replaced.end(), whole.end()),
        );
        // Snippets count their indentation from their first line, so the second part is cut from the whole.
        let edited = |editor: &Editor<'_>, all: String| {
            let lead = all.len() - editor.snippet_of(whole).len();
            let [start, end] = [replaced.start(), replaced.end()]
                .map(|it| lead + editor.snippet_of(TextRange::new(whole.start(), it)).len());
            format!("{}{reference}{}", &all[..start], &all[end..])
        };
        let mut moved = vec![value];
        match &self.anchor {
            Anchor::Statement(it, syntax)
                if tree.body()[*it].kind == StmtKind::Expression(expr) =>
            {
                if is_in_list(syntax) {
                    editor.replace_with_snippet(TextRange::empty(value.start()), &prefix);
                    moved.clear();
                } else {
                    editor.replace_statement(syntax, &declaration);
                }
            }
            Anchor::Statement(_, syntax) if is_in_list(syntax) => {
                editor.insert_before(syntax, &declaration);
                editor.replace(replaced, reference);
            }
            Anchor::Statement(_, syntax) => {
                let statement = edited(&editor, editor.statement_snippet(syntax));
                editor.replace_statement(syntax, &format!("{declaration}\n{statement}"));
                moved.extend([before, after]);
            }
            Anchor::Lambda { lambda, value } => {
                let is_void = matches!(&tree.typed[*lambda].meaning, Meaning::Function(it) if it.method.result == Ty::VOID);
                let statement = edited(&editor, editor.snippet_of(whole));
                let block = match is_void {
                    true if *value == expr => declaration,
                    true => format!("{declaration}\n{statement};"),
                    false => format!("{declaration}\nreturn {statement};"),
                };
                editor.replace_with_snippet(whole, &Editor::block("", &block));
                moved.extend([before, after]);
            }
        }
        Some(verified(tree, editor, &moved))
    }
}
