//! A name for the new method: from its comment, its result, or the last thing that it does.

use slc_defs::hir::{ExprId, ExprKind, Node, StmtKind};
use slc_defs::{Name, file_items};
use slc_refs::{Meaning, Ty};
use slc_syntax::TextRange;

use super::fragment::Fragment;
use super::variables::Variables;
use crate::edit::words;
use crate::features::assists::refactoring::MemberTree;
use crate::features::assists::refactoring::names::{camel_case, choose, first_words};

pub(super) fn method_name(fragment: &Fragment<'_>, variables: &Variables) -> Name {
    let (tree, body) = (fragment.tree, fragment.tree.body());
    let start = tree.place.range_of(fragment.span).start();
    let comment = tree.editor().text(TextRange::new(fragment.range.start(), start));
    let mut names = vec![camel_case(&first_words(comment.lines().next().unwrap_or_default()))];
    let (mut value, mut action, mut actions, mut throws) = (fragment.expression(), None, 0, false);
    fragment.walk(|node| {
        let id = match node {
            Node::Stmt(id) => id,
            Node::Expr(it) if tree.is_written(it) => {
                return action = action.or(tree.parent_expr(it));
            }
            _ => return,
        };
        match body[id].kind {
            StmtKind::Return(returned) => value = returned.or(value),
            StmtKind::Expression(expr) => (action, actions) = (Some(expr), actions + 1),
            StmtKind::Throw(_) => throws = true,
            _ => {}
        }
    });
    let phrases = match (variables.output, value) {
        (Some(local), _) => {
            let verb =
                if variables.parameters.contains(&(local, false)) { "update" } else { "compute" };
            vec![describe(verb, words(body[local].name.name.as_str()), tree.typed[local].ty)]
        }
        (None, Some(expr)) if tree.typed[expr].ty == Ty::VOID => action_names(tree, expr, false),
        (None, Some(expr)) => {
            let verb = match body[expr].kind {
                ExprKind::New(_) | ExprKind::NewArray { .. } | ExprKind::Lambda(_) => "create",
                ExprKind::Binary { .. } => "compute",
                _ => "get",
            };
            let ty = tree.typed[expr].ty;
            let text = tree.text_words(expr).filter(|it| !it.is_empty());
            text.into_iter()
                .chain(tree.value_names(expr, ty))
                .map(|it| describe(verb, it, ty))
                .collect()
        }
        (None, None) if throws && action.is_none() => {
            let subject =
                variables.parameters.first().map_or("state", |it| body[it.0].name.name.as_str());
            vec![format!(
                "{} {subject}",
                if fragment.flow.completes_normally { "check" } else { "reject" }
            )]
        }
        (None, None) => action.map_or(Vec::new(), |it| action_names(tree, it, actions > 1)),
    };
    names.extend(phrases.iter().map(|it| camel_case(&words(it))));
    names.extend(phrases.is_empty().then(|| "extracted".to_owned()));
    let (mentioned, resolver) =
        (&file_items(tree.place.db, tree.place.file).lowered, tree.place.resolver());
    // A name that the file does not write can hide nothing that it calls.
    let is_taken = |name| {
        let (found, _) = resolver.lookup_methods(name);
        mentioned.writes(name) || !found.usable.is_empty() || !found.hidden.is_empty()
    };
    choose(names, is_taken)
}

/// A verb before a value's name, unless that is a question already.
fn describe(verb: &str, name: Vec<String>, ty: Ty) -> String {
    let is_question = name.iter().any(|it| matches!(it.as_str(), "is" | "has" | "can" | "should"));
    match (ty == Ty::BOOLEAN, is_question) {
        (true, true) => name.join(" "),
        (true, false) => format!("check {}", name.join(" ")),
        (false, _) => format!("{verb} {}", name.join(" ")),
    }
}

/// What an expression statement does, as a verb and its object. If it is one of several, its
/// receiver says more of them all than its arguments do.
fn action_names(tree: &MemberTree<'_>, expr: ExprId, is_one_of_several: bool) -> Vec<String> {
    let body = tree.body();
    match body[expr].kind {
        ExprKind::Assign { target, .. } | ExprKind::Unary { operand: target, .. } => {
            let target =
                if let ExprKind::Index { base, .. } = body[target].kind { base } else { target };
            Vec::from_iter(tree.last_name(target).map(|it| format!("update {it}")))
        }
        ExprKind::Call { callee, arguments } => {
            let name = tree.last_name(callee).unwrap_or_default();
            let name = if name == "println" || name == "printf" { "print" } else { name };
            let receiver = match body[callee].kind {
                ExprKind::Select { receiver, .. }
                    if tree.typed[receiver].meaning != Meaning::Type =>
                {
                    Some(receiver)
                }
                _ => None,
            };
            let objects = receiver
                .filter(|_| is_one_of_several)
                .into_iter()
                .chain(body[arguments].iter().copied())
                .chain(receiver)
                .filter_map(|it| tree.last_name(it));
            let phrases = objects.filter(|it| it.len() > 1).map(|it| format!("{name} {it}"));
            phrases.chain([format!("do {name}")]).collect()
        }
        _ => Vec::new(),
    }
}
