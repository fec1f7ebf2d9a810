//! What running some code may read, change and throw.

use rustc_hash::FxHashSet;
use slc_defs::hir::{
    BinaryOperator, ExprId, ExprKind, LocalId, Modifiers, Node, PatternKind, Primitive, Qualifier,
    Span, StmtId, StmtKind,
};
use slc_defs::{KnownClass, MemberId};
use slc_refs::{Meaning, Program, TypedBody};

use super::callees::is_immutable;
use super::tree::{MemberTree, covers};
use crate::database::Database;

/// Where a value is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Storage {
    Local(LocalId),
    /// No call changes it.
    FinalField(MemberId),
    /// That field of any object.
    Field(MemberId),
    /// Those of any array.
    Elements,
    /// Whatever other code can reach, and the world outside.
    Anything,
}

impl Storage {
    pub(crate) fn is_shared(self) -> bool {
        matches!(self, Self::Field(_) | Self::Elements | Self::Anything)
    }

    pub(crate) fn overlaps(self, other: Self) -> bool {
        let is_unknown = self == Self::Anything || other == Self::Anything;
        self == other || is_unknown && self.is_shared() && other.is_shared()
    }
}

/// Why code may throw.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Failure {
    /// A reference is null: this local, or some other.
    Null(Option<LocalId>),
    Index,
    Division,
    Cast,
    /// A library function of values rejects them.
    Argument,
    Unknown,
}

/// All that some code may do. What it has not here, it certainly does not do.
#[derive(Clone, Debug, Default)]
pub(crate) struct Effects {
    pub(crate) reads: FxHashSet<Storage>,
    pub(crate) writes: FxHashSet<Storage>,
    pub(crate) failures: FxHashSet<Failure>,
    /// Whether it makes an object that can be told from another made the same way.
    pub(crate) allocates: bool,
    /// Whether a jump may leave it.
    pub(crate) jumps: bool,
}

impl MemberTree<'_> {
    /// The effects of a node, with the conversion of its value if `is_converted`.
    pub(crate) fn effects(&self, node: Node, is_converted: bool) -> Effects {
        let mut walk = EffectWalk::new(self.place.db, &self.typed, self.span(node), 0);
        match node {
            Node::Expr(expr) if !is_converted => walk.expression(expr),
            _ => walk.node(node),
        }
        walk.effects
    }
}

pub(super) struct EffectWalk<'a> {
    pub(super) db: &'a Database,
    pub(super) program: Program<'a>,
    pub(super) typed: &'a TypedBody,
    /// The code that is asked about. Its own variables and jumps show nowhere else.
    extent: Span,
    /// How many calls deep this body is.
    pub(super) depth: usize,
    pub(super) effects: Effects,
}

impl<'a> EffectWalk<'a> {
    pub(super) fn new(db: &'a Database, typed: &'a TypedBody, extent: Span, depth: usize) -> Self {
        Self { db, program: typed.program(db), typed, extent, depth, effects: Effects::default() }
    }

    pub(super) fn node(&mut self, node: Node) {
        match node {
            Node::Expr(expr) => {
                self.expression(expr);
                let typed = &self.typed[expr];
                if typed.ty.is_reference() && typed.converted.primitive().is_some() {
                    self.dereference(expr);
                }
            }
            Node::Stmt(statement) => self.statement(statement),
            // A record pattern calls accessors.
            Node::Pattern(id) if matches!(self.typed.body[id].kind, PatternKind::Record { .. }) => {
                self.read(Storage::Anything);
            }
            Node::Pattern(_) | Node::Local(_) | Node::Class(_) => self.children(node),
        }
    }

    fn children(&mut self, node: Node) {
        self.typed.body.for_each_child(node, |child| self.node(child));
    }

    pub(super) fn read(&mut self, storage: Storage) {
        self.effects.reads.insert(storage);
    }

    pub(super) fn fail(&mut self, failure: Failure) {
        self.effects.failures.insert(failure);
    }

    /// Runs code of which nothing is known.
    pub(super) fn do_anything(&mut self) {
        self.read(Storage::Anything);
        self.effects.writes.insert(Storage::Anything);
        self.fail(Failure::Unknown);
        self.effects.allocates = true;
    }

    /// Uses the object that an expression gives, which fails if there is none.
    pub(super) fn dereference(&mut self, expr: ExprId) {
        let expr = self.typed.body.without_parentheses(expr);
        let typed = &self.typed[expr];
        let is_object = typed.constant.is_some()
            || self.typed.tables.expr_sizes.contains_key(&expr)
            || matches!(
                self.typed.body[expr].kind,
                ExprKind::New(_)
                    | ExprKind::ClassLiteral(_)
                    | ExprKind::List(_)
                    | ExprKind::Binary { .. }
            );
        match typed.meaning {
            _ if is_object => {}
            Meaning::This(_) | Meaning::Type | Meaning::Package(_) => {}
            Meaning::Field(field, _) if field.modifiers.contains(Modifiers::ENUM_CONSTANT) => {}
            Meaning::Local(local) => self.fail(Failure::Null(Some(local))),
            _ => self.fail(Failure::Null(None)),
        }
    }

    /// Where the variable that an expression names is kept, unless that shows nowhere else.
    fn storage(&self, expr: ExprId) -> Option<Storage> {
        Some(match self.typed[expr].meaning {
            Meaning::Local(id) => match &self.typed.body[id] {
                // A call may reach a static local, and any variable may be behind a `ref`.
                it if it.modifiers.intersects(Modifiers::STATIC | Modifiers::REF) => {
                    Storage::Anything
                }
                it if self.extent.contains(it.name.token) => return None,
                _ => Storage::Local(id),
            },
            Meaning::Field(field, _) if field.modifiers.is_final() => Storage::FinalField(field.id),
            Meaning::Field(field, _) => Storage::Field(field.id),
            Meaning::ArrayElement { .. } => Storage::Elements,
            Meaning::ListElement => Storage::Anything,
            _ => return None,
        })
    }

    fn write(&mut self, target: ExprId) {
        let storage = self.storage(self.typed.body.without_parentheses(target));
        self.effects.writes.extend(storage);
    }

    fn operate(&mut self, operator: BinaryOperator, id: ExprId, operands: [ExprId; 2]) {
        let (program, typed) = (self.program, self.typed);
        let divisor = &typed[operands[1]];
        let is_floating = |it: &ExprId| program.unboxed(typed[*it].ty) >= Some(Primitive::Float);
        match operator {
            BinaryOperator::Divide | BinaryOperator::Remainder
                if !operands.iter().any(is_floating)
                    && divisor
                        .constant
                        .as_ref()
                        .and_then(|it| it.as_long())
                        .is_none_or(|it| it == 0) =>
            {
                self.fail(Failure::Division);
            }
            BinaryOperator::Add
                if program.is_a(typed[id].ty, KnownClass::String)
                    && operands.iter().any(|&it| !is_immutable(program, typed[it].ty)) =>
            {
                self.read(Storage::Anything);
            }
            _ => {}
        }
    }

    fn expression(&mut self, id: ExprId) {
        let (body, typed) = (&*self.typed.body, &self.typed[id]);
        if typed.constant.is_some() {
            return;
        }
        if typed.ty.is_error() && self.typed.has_errors {
            self.do_anything();
        }
        self.effects.reads.extend(self.storage(id));
        match typed.meaning {
            // Reading it may show the writes of another thread.
            Meaning::Field(field, _) if field.modifiers.contains(Modifiers::VOLATILE) => {
                self.effects.writes.insert(Storage::Anything);
            }
            Meaning::ArrayElement { array, .. } => {
                self.dereference(array);
                self.fail(Failure::Index);
            }
            Meaning::ListElement => self.fail(Failure::Unknown),
            _ => {}
        }
        match body[id].kind {
            ExprKind::Lambda(_) => return self.effects.allocates = true,
            ExprKind::Select { receiver, .. } => match typed.meaning {
                Meaning::Field(field, _) if !field.modifiers.is_static() => {
                    self.dereference(receiver)
                }
                Meaning::ArrayLength => self.dereference(receiver),
                _ => {}
            },
            ExprKind::Call { .. } | ExprKind::New(_) => self.call(id),
            ExprKind::Missing | ExprKind::ConstructorCall(_) => self.do_anything(),
            ExprKind::NewArray { lengths, .. } => {
                self.effects.allocates = true;
                let length = |it: ExprId| self.typed[it].constant.as_ref()?.as_int();
                if body[lengths].iter().any(|&it| length(it).is_none_or(|it| it < 0)) {
                    self.fail(Failure::Unknown);
                }
            }
            ExprKind::ArrayInitializer(_) | ExprKind::List(_) => self.effects.allocates = true,
            ExprKind::MethodReference(ref reference) => {
                self.effects.allocates = true;
                if let Qualifier::Expression(receiver) = reference.qualifier {
                    self.dereference(receiver);
                }
            }
            ExprKind::Unary { operator, operand } if operator.assigns() => self.write(operand),
            ExprKind::Ref(variable) => self.write(variable),
            ExprKind::Assign { operator, target, value } => {
                self.write(target);
                operator.into_iter().for_each(|it| self.operate(it, id, [target, value]));
            }
            ExprKind::Binary { operator, left, right } => self.operate(operator, id, [left, right]),
            ExprKind::Cast { operand, .. } if self.typed[operand].ty.is_reference() => {
                if typed.ty.primitive().is_some() {
                    self.dereference(operand);
                }
                let [from, to] = [self.typed[operand].ty, self.program.boxed(typed.ty)];
                if !self.program.is_subtype(from, self.program.erasure(to)) {
                    self.fail(Failure::Cast);
                }
            }
            ExprKind::Switch(ref switch) if self.typed[switch.selector].ty.is_reference() => {
                self.dereference(switch.selector);
            }
            _ => {}
        }
        self.children(Node::Expr(id));
    }

    fn statement(&mut self, id: StmtId) {
        let (body, tables) = (&*self.typed.body, &self.typed.tables);
        let leaves = |target: Option<Span>| target.is_none_or(|it| !covers(self.extent, it));
        match body[id].kind {
            StmtKind::Break(_) | StmtKind::Continue(_) => {
                self.effects.jumps |= leaves(tables.jumps.get(&id).map(|&it| body[it].span));
            }
            StmtKind::Yield(_) => {
                self.effects.jumps |= leaves(tables.yields.get(&id).map(|&it| body[it].span));
            }
            StmtKind::Return(_) => self.effects.jumps = true,
            StmtKind::Throw(_) | StmtKind::Assert { .. } => self.fail(Failure::Unknown),
            StmtKind::ForEach { iterable, .. } if self.typed[iterable].ty.is_array() => {
                self.dereference(iterable);
                self.read(Storage::Elements);
            }
            StmtKind::Switch(ref switch) if self.typed[switch.selector].ty.is_reference() => {
                self.dereference(switch.selector);
            }
            StmtKind::Try(ref attempt) if !attempt.resources.is_empty() => self.do_anything(),
            StmtKind::ForEach { .. } | StmtKind::Synchronized { .. } => self.do_anything(),
            StmtKind::Empty if body.has_errors => self.do_anything(),
            _ => {}
        }
        self.children(Node::Stmt(id));
    }
}
