//! Which targets are plain and valid, as `docs/oracle.md` defines it. These rules read only the
//! syntax, as a programmer would at a glance, and share no code with the refactorings.

use slc_syntax::NodeKind::{self, *};
use slc_syntax::SyntaxNode;
use slc_syntax::cst::{self, CstNode, node_kind};

fn is(node: &SyntaxNode, kinds: &[NodeKind]) -> bool {
    kinds.contains(&node_kind(node))
}

fn holds(node: &SyntaxNode, kinds: &[NodeKind]) -> bool {
    node.descendants().any(|it| is(&it, kinds))
}

fn has_token(node: &SyntaxNode, texts: &[&str]) -> bool {
    cst::own_tokens(node).any(|it| texts.contains(&it.text()))
}

pub(super) fn is_expression(node: &SyntaxNode) -> bool {
    cst::Expr::cast(node.clone()).is_some()
}

/// `a`, `a.b`, `this` or `super`.
pub(super) fn is_name(node: &SyntaxNode) -> bool {
    node.descendants().all(|it| is(&it, &[NameExpr, FieldExpr, ThisExpr, SuperExpr, Type]))
}

fn is_assignment(node: &SyntaxNode) -> bool {
    is(node, &[AssignExpr])
        || is(node, &[PrefixExpr, PostfixExpr]) && has_token(node, &["++", "--"])
}

fn is_assigned(node: &SyntaxNode) -> bool {
    node.parent().is_some_and(|it| is_assignment(&it)) && node.prev_sibling().is_none()
}

/// An expression whose value is used, and which declares no pattern variable.
fn is_value(node: &SyntaxNode) -> bool {
    let may_be_void = node.parent().is_some_and(|it| is(&it, &[ExprStmt, LambdaExpr]));
    !may_be_void
        && !is_assigned(node)
        && !is(node, &[ConstructorCall, AnnotationExpr])
        && !holds(node, &[TypePattern])
}

/// The statement that evaluates an expression exactly once, after nothing but names and literals.
fn statement_led_by(node: &SyntaxNode) -> Option<SyntaxNode> {
    let mut child = node.clone();
    loop {
        let parent = child.parent()?;
        let earlier =
            Vec::from_iter(std::iter::successors(child.prev_sibling(), SyntaxNode::prev_sibling));
        let is_simple = |it: &SyntaxNode| {
            is_name(it) || is(it, &[Literal, ClassLiteral, Type, TypeArgs, Modifiers, ForInit])
        };
        let is_conditional = is(&parent, &[ConditionalExpr]) || has_token(&parent, &["&&", "||"]);
        if !earlier.iter().all(is_simple) || is_conditional && !earlier.is_empty() {
            return None;
        }
        match node_kind(&parent) {
            ExprStmt | VariableDecl | ReturnStmt | ThrowStmt | YieldStmt | IfStmt | SwitchStmt
            | ForEachStmt | SynchronizedStmt => {
                let is_in_code =
                    !is(&parent.parent()?, &[ClassBody, ForInit, ForUpdate, Resources]);
                return is_in_code.then_some(parent);
            }
            LambdaExpr | ConstructorCall => return None,
            ArgList | Declarator | Dimension => {}
            _ if is_expression(&parent) => {}
            _ => return None,
        }
        child = parent;
    }
}

pub(super) fn for_variable(node: &SyntaxNode) -> bool {
    is_value(node) && statement_led_by(node).is_some()
}

pub(super) fn for_constant(node: &SyntaxNode) -> bool {
    node.descendants().all(|it| {
        is(&it, &[Literal, BinaryExpr, PrefixExpr, ParenExpr]) && !has_token(&it, &["null"])
    })
}

fn member_around(node: &SyntaxNode) -> Option<SyntaxNode> {
    node.ancestors().find(|it| is(it, &[MethodDecl, ConstructorDecl, Initializer]))
}

pub(super) fn for_method(node: &SyntaxNode) -> bool {
    let is_label = node.parent().is_some_and(|it| is(&it, &[SwitchCase]));
    is_value(node)
        && member_around(node).is_some()
        && !is_label
        && !node.ancestors().any(|it| is(&it, &[Annotation]))
        && !node.descendants().any(|it| is_assignment(&it))
}

fn declared_name(node: &SyntaxNode) -> Option<String> {
    Some(cst::Declarator::cast(node.clone())?.name()?.text().to_owned())
}

fn uses(within: &SyntaxNode, name: &str) -> Vec<SyntaxNode> {
    within.descendants().filter(|it| is(it, &[NameExpr]) && it.text() == name).collect()
}

pub(super) fn statements_for_method(run: &[SyntaxNode]) -> bool {
    let (Some(member), Some(last)) = (member_around(&run[0]), run.last()) else { return false };
    let range = run[0].text_range().cover(last.text_range());
    let all: Vec<_> = run.iter().flat_map(SyntaxNode::descendants).collect();
    let leaves = |jump: &SyntaxNode| {
        let targets: &[_] = match node_kind(jump) {
            ReturnStmt if !is(last, &[ReturnStmt]) => &[LambdaExpr, MethodDecl],
            BreakStmt | ContinueStmt if cst::own_tokens(jump).count() > 2 => &[LabeledStmt],
            BreakStmt => &[WhileStmt, DoStmt, ForStmt, ForEachStmt, SwitchStmt],
            ContinueStmt => &[WhileStmt, DoStmt, ForStmt, ForEachStmt],
            YieldStmt => &[SwitchExpr],
            _ => return false,
        };
        !jump.ancestors().any(|it| is(&it, targets) && range.contains_range(it.text_range()))
    };
    let declared: Vec<_> = all.iter().filter_map(declared_name).collect();
    let assigned =
        all.iter().filter(|it| is_assigned(it) && is_name(it)).map(|it| it.text().to_string());
    let assigned: Vec<_> = assigned.filter(|it| !declared.contains(it)).collect();
    let locals: Vec<_> = member.descendants().filter_map(|it| declared_name(&it)).collect();
    let later =
        Vec::from_iter(std::iter::successors(last.next_sibling(), SyntaxNode::next_sibling));
    let needed = declared.iter().filter(|name| later.iter().any(|it| !uses(it, name).is_empty()));
    let mut results: Vec<_> =
        needed.chain(assigned.iter().filter(|it| locals.contains(it))).collect();
    results.sort();
    results.dedup();
    let may_set_final =
        !is(&member, &[MethodDecl]) && assigned.iter().any(|it| !locals.contains(it));
    results.len() <= 1
        && !may_set_final
        && !all.iter().any(|it| leaves(it) || is(it, &[ConstructorCall, ClassDecl]))
}

pub(super) fn for_inlining(declarator: &SyntaxNode) -> bool {
    let (Some(name), Some(statement)) = (declared_name(declarator), declarator.parent()) else {
        return false;
    };
    let later = std::iter::successors(statement.next_sibling(), SyntaxNode::next_sibling);
    let all: Vec<_> = later.flat_map(|it| uses(&it, &name)).collect();
    let is_alone = statement.children().filter(|it| is(it, &[Declarator])).count() == 1;
    let is_literal = declarator.last_child().is_some_and(|it| for_constant(&it));
    let is_used_at_once =
        matches!(&all[..], [only] if statement_led_by(only) == statement.next_sibling());
    is_alone
        && !statement.children().any(|it| is(&it, &[Modifiers]) && holds(&it, &[Annotation]))
        && !all.is_empty()
        && !all.iter().any(is_assigned)
        && (is_literal || is_used_at_once)
}
