//! The order in which local and anonymous classes get their numbers.
//!
//! javac numbers a class when it types it, and it types an argument that may depend on its target
//! only after the method is chosen.

use slc_defs::hir::{Body, ExprId, ExprKind, ExprList, LocalClassId, MemberCode, Node, Placement};

/// The code of a member, without its annotations.
pub(super) fn roots(code: &MemberCode) -> impl Iterator<Item = Node> {
    code.initializer.map(Node::Expr).into_iter().chain(code.block.map(Node::Stmt))
}

pub(super) fn member_classes(body: &Body, of: LocalClassId) -> impl Iterator<Item = LocalClassId> {
    let inside = body.classes.iter().skip(of.into_raw().into_u32() as usize + 1);
    let inside = inside.take_while(move |(_, it)| body[of].span.contains(it.span.first));
    inside
        .filter(move |(_, it)| it.parent == Some(of) && it.placement == Placement::Member)
        .map(|(id, _)| id)
}

/// The classes of `body`, each before those inside it.
pub(super) fn classes_in_order(body: &Body) -> Vec<LocalClassId> {
    let mut order = Order { body, classes: Vec::new() };
    roots(&body.code).for_each(|node| order.visit(node));
    order.classes
}

struct Order<'a> {
    body: &'a Body,
    classes: Vec<LocalClassId>,
}

impl Order<'_> {
    fn visit(&mut self, node: Node) {
        let body = self.body;
        match node {
            Node::Class(class) => {
                self.classes.push(class);
                body[class].code.iter().flat_map(roots).for_each(|it| self.visit(it));
                member_classes(body, class).for_each(|it| self.visit(Node::Class(it)));
            }
            Node::Expr(id) => match &body[id].kind {
                &ExprKind::Call { callee, arguments } => {
                    self.call(arguments, Some(Node::Expr(callee)));
                }
                ExprKind::ConstructorCall(call) => {
                    self.call(call.arguments, call.outer.map(Node::Expr));
                }
                ExprKind::New(new) => {
                    new.outer.into_iter().for_each(|it| self.visit(Node::Expr(it)));
                    let class = new.class.map(Node::Class);
                    let is_diamond = body[new.ty].is_diamond();
                    self.call(new.arguments, class.filter(|_| !is_diamond));
                    class.into_iter().filter(|_| is_diamond).for_each(|it| self.visit(it));
                }
                _ => body.for_each_child(node, |it| self.visit(it)),
            },
            _ => body.for_each_child(node, |it| self.visit(it)),
        }
    }

    fn call(&mut self, arguments: ExprList, between: Option<Node>) {
        let body = self.body;
        let those = |deferred| {
            let arguments = body[arguments].iter().copied();
            arguments.filter(move |&it| is_deferred(body, it) == deferred).map(Node::Expr)
        };
        those(false).chain(between).chain(those(true)).for_each(|it| self.visit(it));
    }
}

fn is_deferred(body: &Body, argument: ExprId) -> bool {
    match &body[argument].kind {
        ExprKind::Call { .. } => body.type_arguments(argument).next().is_none(),
        ExprKind::New(new) => body[new.ty].is_diamond(),
        ExprKind::Lambda(_)
        | ExprKind::MethodReference(_)
        | ExprKind::Parenthesized(_)
        | ExprKind::Conditional { .. }
        | ExprKind::Switch(_) => true,
        _ => false,
    }
}
