//! What lies between an expression and an earlier point, and whether code may move across it.

use std::mem::discriminant;

use slc_defs::KnownClass;
use slc_defs::hir::{
    BinaryOperator, ExprId, ExprKind, LocalId, Node, StmtId, StmtKind, TokenIndex,
};
use slc_refs::Meaning;

use super::MemberTree;
use super::callees::is_immutable;
use super::effects::{Effects, Failure, Storage};

/// The way from the start of some node to an expression inside it (JLS 15.7).
pub(crate) struct Passage<'a> {
    tree: &'a MemberTree<'a>,
    /// What may run on the way.
    crossed: Vec<(Node, Effects)>,
    /// What may also run before a later evaluation, such as the rest of a loop.
    around: Vec<Node>,
    /// What decides whether the expression is reached.
    condition: Option<Node>,
    /// A loop that repeats it.
    repetition: Option<Node>,
    /// A lambda or a class that runs it at some other time.
    function: Option<Node>,
    /// A statement that acts on an exception from it.
    handler: Option<Node>,
    /// Whether a `try` may see the locals after an exception.
    is_in_try: bool,
}

impl<'a> Passage<'a> {
    /// The way to `expr` from the token `start` of `outer`.
    pub(crate) fn new(
        tree: &'a MemberTree<'a>,
        outer: Node,
        start: TokenIndex,
        expr: ExprId,
    ) -> Self {
        let mut child = Node::Expr(expr);
        let mut passage = Self {
            tree,
            crossed: Vec::new(),
            around: Vec::new(),
            condition: None,
            repetition: None,
            function: None,
            handler: None,
            is_in_try: tree.tries_around(child).next().is_some(),
        };
        while child != outer
            && let Some(parent) = tree.parent(child)
        {
            let mut earlier = Vec::new();
            tree.body().for_each_child(parent, |it| earlier.push(it));
            earlier.truncate(earlier.iter().position(|&it| it == child).unwrap_or(0));
            let is_entered = start <= tree.span(parent).first;
            match parent {
                _ if tree.is_function(parent) && is_entered => passage.function = Some(parent),
                Node::Expr(id) => passage.enter_expression(id, child, is_entered, &mut earlier),
                Node::Stmt(id) => passage.enter_statement(id, child, is_entered, &mut earlier),
                Node::Pattern(_) | Node::Local(_) | Node::Class(_) => {}
            }
            earlier.retain(|&it| start <= tree.span(it).last);
            passage.crossed.extend(earlier.into_iter().map(|it| (it, tree.effects(it, true))));
            child = parent;
        }
        passage
    }

    fn enter_expression(
        &mut self,
        id: ExprId,
        child: Node,
        is_entered: bool,
        earlier: &mut Vec<Node>,
    ) {
        let (tree, body, node) = (self.tree, self.tree.body(), Node::Expr(id));
        match body[id].kind {
            ExprKind::Index { .. }
                if let Meaning::ArrayElement { array, .. } = tree.typed[id].meaning =>
            {
                *earlier = Vec::from_iter(Some(Node::Expr(array)).filter(|&it| it != child));
            }
            _ if earlier.is_empty() => {}
            ExprKind::Assign { operator: None, target, .. } => {
                earlier.clear();
                body.for_each_child(Node::Expr(body.without_parentheses(target)), |it| {
                    earlier.push(it)
                });
            }
            ExprKind::Binary { operator: BinaryOperator::And | BinaryOperator::Or, .. } => {
                self.condition = Some(earlier[0]);
            }
            // The left operand has become text by then.
            ExprKind::Binary { operator: BinaryOperator::Add, left, .. }
                if tree.program().is_a(tree.typed[id].ty, KnownClass::String)
                    && !is_immutable(tree.program(), tree.typed[left].ty) =>
            {
                let reads = [Storage::Anything].into_iter().collect();
                self.crossed.push((Node::Expr(left), Effects { reads, ..Effects::default() }));
            }
            ExprKind::New(ref new) if let Some(outer) = new.outer => {
                let failures = [Failure::Null(None)].into_iter().collect();
                self.crossed.push((Node::Expr(outer), Effects { failures, ..Effects::default() }));
            }
            // A method's name is not evaluated.
            ExprKind::Call { callee, .. }
                if let ExprKind::Select { receiver, .. } = body[callee].kind =>
            {
                earlier[0] = Node::Expr(receiver);
            }
            ExprKind::Conditional { .. } => {
                earlier.truncate(1);
                self.condition = Some(earlier[0]);
            }
            ExprKind::Switch(_) if is_entered => self.condition = Some(node),
            _ => {}
        }
    }

    fn enter_statement(
        &mut self,
        id: StmtId,
        child: Node,
        is_entered: bool,
        earlier: &mut Vec<Node>,
    ) {
        let (body, node) = (self.tree.body(), Node::Stmt(id));
        let mut repeat = |is_conditional: bool| {
            self.repetition = Some(node);
            self.around.push(node);
            self.condition = self.condition.or(is_conditional.then_some(node));
        };
        match body[id].kind {
            StmtKind::While { condition, .. } => repeat(child != Node::Expr(condition)),
            StmtKind::Do { .. } => repeat(false),
            StmtKind::ForEach { iterable, .. } if child != Node::Expr(iterable) => repeat(true),
            StmtKind::For(ref header)
                if !body[header.initializers].iter().any(|&it| child == Node::Stmt(it)) =>
            {
                repeat(Some(child) != header.condition.map(Node::Expr));
            }
            StmtKind::If { .. } if !earlier.is_empty() => {
                earlier.truncate(1);
                self.condition = Some(earlier[0]);
            }
            StmtKind::Switch(_) if is_entered && !earlier.is_empty() => self.condition = Some(node),
            StmtKind::Assert { .. } => self.condition = Some(node),
            StmtKind::Synchronized { .. } if !earlier.is_empty() => {
                self.handler = Some(node);
                self.around.push(node);
            }
            StmtKind::Try(ref attempt) => {
                if !(earlier.is_empty() && attempt.catches.is_empty() && attempt.finally.is_none())
                {
                    self.handler = Some(node);
                }
                // The resources are closed before a handler runs.
                if !attempt.resources.is_empty() && earlier.contains(&Node::Stmt(attempt.block)) {
                    self.around.push(node);
                }
            }
            _ => {}
        }
    }

    /// Fails unless `moved` gives the same value at both ends, each time it is evaluated.
    pub(crate) fn require_same_value(
        &self,
        moved: ExprId,
        effects: &Effects,
    ) -> Result<(), String> {
        let (tree, subject) = (self.tree, self.tree.quoted(Node::Expr(moved)));
        if let Some(outer) = self.function.or(self.repetition)
            && let Some(what) = unrepeatable(effects)
        {
            return Err(format!(
                "{subject} {what}, and {} may run it many times",
                tree.quoted(outer)
            ));
        }
        let can_change = |storage: &Storage| match *storage {
            Storage::Local(local) => tree.is_reassigned(local),
            other => other.is_shared(),
        };
        if let Some(function) = self.function.filter(|_| effects.reads.iter().any(can_change)) {
            return Err(format!(
                "{subject} may have another value when {} runs",
                tree.quoted(function)
            ));
        }
        let around: Vec<_> = self.around.iter().map(|&it| (it, tree.effects(it, true))).collect();
        for (node, other) in self.crossed.iter().chain(&around) {
            if other.writes.iter().any(|it| effects.reads.iter().any(|read| it.overlaps(*read))) {
                let other = tree.quoted(*node);
                return Err(match effects.writes.is_empty() {
                    true => format!("{other} may change the value of {subject}"),
                    false => format!("{subject} and {other} would run in the other order"),
                });
            }
        }
        Ok(())
    }

    /// Fails unless the side effects and exceptions of `moved` are the same at both ends.
    pub(crate) fn require_same_effects(
        &self,
        moved: ExprId,
        effects: &Effects,
    ) -> Result<(), String> {
        let (tree, subject) = (self.tree, self.tree.quoted(Node::Expr(moved)));
        let what = match (effects.writes.is_empty(), effects.failures.is_empty()) {
            (true, true) => return Ok(()),
            (true, false) => "may throw",
            (false, _) => "may have side effects",
        };
        if let Some(outer) = self.function.or(self.condition) {
            return Err(format!(
                "{subject} {what}, and {} decides whether it runs",
                tree.quoted(outer)
            ));
        }
        if let Some(handler) = self.handler {
            return Err(format!(
                "{subject} {what}, and would cross the edge of {}",
                tree.quoted(handler)
            ));
        }
        let lasts = |it: &Storage| self.is_in_try || !matches!(it, Storage::Local(_));
        // Where both fail on the same `null` before they do anything, their order does not show.
        let shared = first_dereferenced(tree, moved).map(|it| Failure::Null(Some(it)));
        for (node, other) in &self.crossed {
            let failures: Vec<_> =
                other.failures.iter().filter(|&&it| Some(it) != shared).collect();
            let touched = || other.reads.iter().chain(&other.writes);
            let is_alike = |left: &Failure, right: &Failure| {
                discriminant(left) == discriminant(right)
                    && !matches!(left, Failure::Argument | Failure::Unknown)
            };
            let name = tree.quoted(*node);
            if other.jumps {
                return Err(format!("{subject} {what}, and {name} decides whether it runs"));
            }
            if effects.writes.iter().any(|it| touched().any(|other| it.overlaps(*other))) {
                return Err(format!("{subject} may change what {name} uses"));
            }
            if !effects.failures.is_empty() && other.writes.iter().any(lasts)
                || !failures.is_empty() && effects.writes.iter().any(lasts)
                || failures.iter().any(|left| effects.failures.iter().any(|it| !is_alike(left, it)))
            {
                return Err(format!(
                    "{subject} and {name} would run in the other order, and one may throw"
                ));
            }
        }
        Ok(())
    }
}

/// Why evaluating some code twice differs from evaluating it once.
pub(crate) fn unrepeatable(effects: &Effects) -> Option<&'static str> {
    match effects.writes.is_empty() {
        true => effects.allocates.then_some("makes a new object"),
        false => Some("may have side effects"),
    }
}

/// The local that an expression needs to be an object, before it can fail or act in any other way.
fn first_dereferenced(tree: &MemberTree<'_>, expr: ExprId) -> Option<LocalId> {
    let (body, expr) = (tree.body(), tree.body().without_parentheses(expr));
    let (select, arguments) = match (&body[expr].kind, &tree.typed[expr].meaning) {
        (&ExprKind::Call { callee, arguments }, Meaning::Call(it))
            if !it.method.modifiers.is_static() =>
        {
            (callee, &body[arguments])
        }
        (_, Meaning::ArrayLength) => (expr, &[][..]),
        (_, Meaning::Field(field, _)) if !field.modifiers.is_static() => (expr, &[][..]),
        _ => return None,
    };
    let ExprKind::Select { receiver, .. } = body[select].kind else { return None };
    let is_quiet = |&argument: &ExprId| {
        let effects = tree.effects(Node::Expr(argument), true);
        effects.writes.is_empty() && effects.failures.is_empty()
    };
    match tree.typed[receiver].meaning {
        Meaning::Local(local) => arguments.iter().all(is_quiet).then_some(local),
        _ => first_dereferenced(tree, receiver),
    }
}
