//! The keywords that are legal where a statement starts.

use slc_syntax::cst::{self, CstNode, CstToken};
use slc_syntax::{Feature, NodeKind as N, SyntaxNode, SyntaxToken, TokenKind as T};

use super::{Keywords, aliases, operands, receivers, types};
use crate::features::completion::Request;
use crate::features::completion::context::{CompletionContext, Expected};

const COMPOUND: [&str; 9] =
    ["if", "for", "while", "do", "switch", "try", "throw", "assert", "synchronized"];

pub(super) fn keywords(request: &Request<'_>, before: &SyntaxToken) -> Keywords {
    let variable = || [vec!["final", "var"], types(request)].concat();
    let (ended, around) = split_ancestors(before);
    let is_in = |kind| around.first().is_some_and(|node| cst::node_kind(node) == kind);
    let mut words = match (before.token_kind(), before.parent_kind()) {
        (T::Final | T::Static, _) => return [vec!["var", "class"], types(request)].concat(),
        (kind, _) if kind.is_modifier() => return vec!["class"],
        _ if is_in(N::Resources) => return vec!["final", "var"],
        (T::OpenParen, _) => return [variable(), receivers(request)].concat(),
        (T::Arrow, _) => {
            let is_value = around.get(1).is_some_and(|it| cst::node_kind(it) == N::SwitchExpr);
            let starts = if is_value { operands(request) } else { receivers(request) };
            return [vec!["throw"], starts].concat();
        }
        _ => Vec::new(),
    };
    for node in &ended {
        let Some(parent) = node.parent() else { continue };
        match (cst::node_kind(node), cst::Stmt::cast(parent)) {
            (_, Some(cst::Stmt::DoStmt(_))) => return vec!["while"],
            (_, Some(cst::Stmt::IfStmt(it)))
                if it.then_branch().is_some_and(|it| it.syntax() == node) =>
            {
                words.push("else");
            }
            (N::Block, Some(cst::Stmt::TryStmt(it))) if it.resources().is_none() => {
                return vec!["catch", "finally"];
            }
            (N::Block | N::CatchClause, Some(cst::Stmt::TryStmt(_))) => {
                words.extend(["catch", "finally"])
            }
            _ => {}
        }
    }
    if let Some(switch) = switch_at(before) {
        let cases: Vec<_> = switch.children().filter_map(cst::SwitchCase::cast).collect();
        words.push("case");
        words.extend(cases.iter().all(|case| case.default_token().is_none()).then_some("default"));
        if only_case_can_start(&request.context) {
            return words;
        }
    }
    words.dedup();
    words.extend(COMPOUND.into_iter().chain(jumps(&around)).chain(receivers(request)));
    // The body of an `if` or a loop cannot be a declaration.
    let is_embedded = matches!(before.token_kind(), T::Else | T::Do | T::CloseParen | T::Colon)
        && matches!(
            before.parent_kind(),
            N::IfStmt | N::DoStmt | N::WhileStmt | N::ForStmt | N::ForEachStmt | N::LabeledStmt
        );
    if is_embedded {
        words.extend(aliases(request));
    } else {
        words.extend(variable().into_iter().chain(["class", "record"]));
        words.extend(
            ["interface", "enum"]
                .into_iter()
                .filter(|_| request.has(Feature::LocalEnumsAndInterfaces)),
        );
        words.extend(request.is_sl().then_some("static"));
    }
    words
}

/// Whether the place is first in the braces of a `switch`, or follows a case with an arrow.
pub(in crate::features::completion) fn only_case_can_start(context: &CompletionContext) -> bool {
    let before = context.before.as_ref().filter(|_| context.expected == Expected::Statement);
    before.filter(|it| switch_at(it).is_some()).is_some_and(|before| {
        let (ended, around) = split_ancestors(before);
        let mut cases =
            ended.into_iter().chain(around.into_iter().take(1)).filter_map(cst::SwitchCase::cast);
        before.token_kind() == T::OpenBrace || cases.any(|it| it.arrow().is_some())
    })
}

/// The `switch` in which a case can start after `before`.
pub(in crate::features::completion) fn switch_at(before: &SyntaxToken) -> Option<SyntaxNode> {
    let mut around = split_ancestors(before).1.into_iter();
    let node = around.find(|node| cst::node_kind(node) != N::SwitchCase)?;
    let is_switch = matches!(cst::node_kind(&node), N::SwitchStmt | N::SwitchExpr);
    (is_switch && before.token_kind() != T::Arrow).then_some(node)
}

/// The nodes around a token: those that it ends, and those that go on after it.
fn split_ancestors(token: &SyntaxToken) -> (Vec<SyntaxNode>, Vec<SyntaxNode>) {
    let mut ended: Vec<_> = token.parent_ancestors().collect();
    let is_ended = |node: &&SyntaxNode| {
        let has_braces = matches!(cst::node_kind(node), N::Block | N::SwitchStmt | N::SwitchExpr);
        // Braces that are never closed end with their last statement.
        let is_closed =
            token.token_kind() == T::CloseBrace && token.parent().as_ref() == Some(node);
        matches!(token.token_kind(), T::Semicolon | T::CloseBrace)
            && node.text_range().end() == token.text_range().end()
            && (!has_braces || is_closed)
    };
    let around = ended.split_off(ended.iter().take_while(is_ended).count());
    (ended, around)
}

/// The statements that have somewhere to jump to from inside these nodes.
fn jumps(around: &[SyntaxNode]) -> Keywords {
    let (mut can_break, mut can_continue, mut exit) = (false, false, None);
    for node in around {
        match cst::node_kind(node) {
            N::ForStmt | N::ForEachStmt | N::WhileStmt | N::DoStmt => {
                (can_break, can_continue) = (true, true);
            }
            N::SwitchStmt | N::LabeledStmt => can_break = true,
            N::SwitchExpr => exit = Some("yield"),
            N::LambdaExpr | N::MethodDecl | N::ConstructorDecl => exit = Some("return"),
            N::ClassBody => break,
            _ => {}
        }
        if exit.is_some() {
            break;
        }
    }
    [exit, can_break.then_some("break"), can_continue.then_some("continue")]
        .into_iter()
        .flatten()
        .collect()
}
