//! The parts of each construct. The matches are exhaustive, so a new construct must be added here.

use super::{
    Body, CaseLabel, ExprId, ExprKind, ExprList, LambdaBody, LocalClassId, LocalId, PatternId,
    PatternKind, Qualifier, Resource, StmtId, StmtKind, StmtList, Switch,
};

/// Any part of a body's code.
#[allow(missing_docs)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Node {
    Expr(ExprId),
    Stmt(StmtId),
    Pattern(PatternId),
    Local(LocalId),
    /// A local or anonymous class. Its code is not among its children.
    Class(LocalClassId),
}

/// Hands nodes to a visitor.
struct Children<'a, F> {
    body: &'a Body,
    visit: F,
}

impl Body {
    /// Visits the direct parts of `node` in source order, but for a `for` loop's updates, which
    /// follow its body. Annotations are [listed apart](super::MemberCode::annotations).
    pub fn for_each_child(&self, node: Node, visit: impl FnMut(Node)) {
        let mut children = Children { body: self, visit };
        match node {
            Node::Expr(id) => children.of_expression(id),
            Node::Stmt(id) => children.of_statement(id),
            Node::Pattern(id) => match &self[id].kind {
                PatternKind::Missing | PatternKind::Any => {}
                PatternKind::Type(local) => children.each([*local], Node::Local),
                PatternKind::Record { components, .. } => {
                    children.each(components.iter().copied(), Node::Pattern);
                }
            },
            Node::Local(id) => {
                children.list(self[id].sizes);
                children.exprs(self[id].initializer);
            }
            Node::Class(_) => {}
        }
    }

    /// Visits `node` and what it contains, going into a node only if `enter` returns true for it.
    pub fn walk(&self, node: Node, enter: &mut impl FnMut(Node) -> bool) {
        if enter(node) {
            self.for_each_child(node, |child| self.walk(child, enter));
        }
    }
}

impl<F: FnMut(Node)> Children<'_, F> {
    fn each<T>(&mut self, ids: impl IntoIterator<Item = T>, node: fn(T) -> Node) {
        ids.into_iter().for_each(|id| (self.visit)(node(id)));
    }

    fn exprs(&mut self, ids: impl IntoIterator<Item = ExprId>) {
        self.each(ids, Node::Expr);
    }

    fn stmts(&mut self, ids: impl IntoIterator<Item = StmtId>) {
        self.each(ids, Node::Stmt);
    }

    fn list(&mut self, list: ExprList) {
        self.exprs(self.body[list].iter().copied());
    }

    fn block(&mut self, list: StmtList) {
        self.stmts(self.body[list].iter().copied());
    }

    fn of_expression(&mut self, id: ExprId) {
        match self.body[id].kind {
            ExprKind::Missing
            | ExprKind::Null
            | ExprKind::Boolean(_)
            | ExprKind::Char(_)
            | ExprKind::Int(_)
            | ExprKind::Long(_)
            | ExprKind::Float(_)
            | ExprKind::Double(_)
            | ExprKind::String(_)
            | ExprKind::Name { .. }
            | ExprKind::This(_)
            | ExprKind::Super(_)
            | ExprKind::ClassLiteral(_) => {}
            ExprKind::Select { receiver: operand, .. }
            | ExprKind::Parenthesized(operand)
            | ExprKind::NewInitializedArray { initializer: operand, .. }
            | ExprKind::Unary { operand, .. }
            | ExprKind::Cast { operand, .. }
            | ExprKind::InstanceOf { operand, .. }
            | ExprKind::Ref(operand) => self.exprs([operand]),
            ExprKind::Call { callee, arguments } => {
                self.exprs([callee]);
                self.list(arguments);
            }
            ExprKind::ConstructorCall(ref call) => {
                self.exprs(call.outer);
                self.list(call.arguments);
            }
            ExprKind::New(ref new) => {
                self.exprs(new.outer);
                self.list(new.arguments);
                self.each(new.class, Node::Class);
            }
            ExprKind::NewArray { lengths: items, .. }
            | ExprKind::ArrayInitializer(items)
            | ExprKind::List(items) => self.list(items),
            ExprKind::Index { base: left, index: right }
            | ExprKind::Binary { left, right, .. }
            | ExprKind::Assign { target: left, value: right, .. } => self.exprs([left, right]),
            ExprKind::Conditional { condition, then, otherwise } => {
                self.exprs([condition, then, otherwise]);
            }
            ExprKind::Matches { operand, pattern } => {
                self.exprs([operand]);
                self.each([pattern], Node::Pattern);
            }
            ExprKind::Lambda(ref lambda) => {
                self.each(lambda.parameters.iter().copied(), Node::Local);
                match lambda.body {
                    LambdaBody::Expression(value) => self.exprs([value]),
                    LambdaBody::Block(block) => self.stmts([block]),
                }
            }
            ExprKind::MethodReference(ref reference) => match reference.qualifier {
                Qualifier::Expression(qualifier) => self.exprs([qualifier]),
                Qualifier::Type(_) => {}
            },
            ExprKind::Switch(ref switch) => self.of_switch(switch),
            ExprKind::Annotation(ref annotation) => {
                self.exprs(annotation.arguments.iter().map(|argument| argument.value));
            }
        }
    }

    fn of_switch(&mut self, switch: &Switch) {
        self.exprs([switch.selector]);
        for case in &switch.cases {
            for label in &case.labels {
                match *label {
                    CaseLabel::Constant(value) => self.exprs([value]),
                    CaseLabel::Pattern(pattern) => self.each([pattern], Node::Pattern),
                    CaseLabel::Default(_) => {}
                }
            }
            self.exprs(case.guard);
            self.block(case.statements);
        }
    }

    fn of_statement(&mut self, id: StmtId) {
        match self.body[id].kind {
            StmtKind::Empty | StmtKind::Break(_) | StmtKind::Continue(_) => {}
            StmtKind::Block(statements) => self.block(statements),
            StmtKind::Local(local) => self.each([local], Node::Local),
            StmtKind::Class(class) => self.each([class], Node::Class),
            StmtKind::Expression(value) | StmtKind::Throw(value) | StmtKind::Yield(value) => {
                self.exprs([value]);
            }
            StmtKind::Return(value) => self.exprs(value),
            StmtKind::If { condition, then, otherwise } => {
                self.exprs([condition]);
                self.stmts([then].into_iter().chain(otherwise));
            }
            StmtKind::While { condition: value, body }
            | StmtKind::Synchronized { lock: value, body } => {
                self.exprs([value]);
                self.stmts([body]);
            }
            StmtKind::Do { body, condition } => {
                self.stmts([body]);
                self.exprs([condition]);
            }
            StmtKind::For(ref header) => {
                self.block(header.initializers);
                self.exprs(header.condition);
                self.stmts([header.body]);
                self.block(header.updates);
            }
            StmtKind::ForEach { variable, iterable, body } => {
                self.each([variable], Node::Local);
                self.exprs([iterable]);
                self.stmts([body]);
            }
            StmtKind::Switch(ref switch) => self.of_switch(switch),
            StmtKind::Labeled { body, .. } => self.stmts([body]),
            StmtKind::Try(ref attempt) => {
                self.each(attempt.resources.iter().copied(), |resource| match resource {
                    Resource::Declared(local) => Node::Local(local),
                    Resource::Named(variable) => Node::Expr(variable),
                });
                self.stmts([attempt.block]);
                for catch in &attempt.catches {
                    self.each([catch.parameter], Node::Local);
                    self.stmts([catch.block]);
                }
                self.stmts(attempt.finally);
            }
            StmtKind::Assert { condition, message } => {
                self.exprs([condition].into_iter().chain(message));
            }
        }
    }
}
