//! The field accesses of expressions, and the temporaries that some assignments need.

use rustc_hash::FxHashMap;
use slc_defs::hir::{
    self, BinaryOperator, ExprId, ExprKind, LocalKind, Modifiers, Node, Qualifier, TokenIndex,
    UnaryOperator,
};
use slc_defs::{MemberId, Name};

use super::emitter::{Emitter, Mode};
use super::omissions::has_assert;
use super::{FieldAccess, Instruction};
use crate::{Family, Field, Meaning, Ty, TypedBody, Value};

/// Where control can go after a test.
#[derive(Clone, Copy)]
pub(super) struct Outcomes {
    pub(super) if_true: bool,
    pub(super) if_false: bool,
}

impl Outcomes {
    fn of(value: Option<bool>) -> Self {
        Self { if_true: value != Some(false), if_false: value != Some(true) }
    }

    fn swapped(self) -> Self {
        Self { if_true: self.if_false, if_false: self.if_true }
    }
}

/// A variable that instructions reach by name.
#[derive(Clone, Copy)]
struct Named {
    name: Name,
    is_static: bool,
}

impl From<Field> for Named {
    fn from(field: Field) -> Self {
        Self { name: field.id.key.name, is_static: field.modifiers.is_static() }
    }
}

impl<'a> Emitter<'a, '_> {
    /// Emits a field's initialiser. A sized array always has one: it is allocated there.
    pub(super) fn field_initializer(&mut self, field: Field, code: &hir::MemberCode) {
        let is_inlined = field.modifiers.is_static() && self.field_constant(field).is_some();
        if !is_inlined && self.tally.is_alive {
            self.values(code.initializer.as_slice());
            self.tally.progress += 1;
            self.write(Some(field.into()));
        }
    }

    pub(super) fn values(&mut self, exprs: &[ExprId]) {
        exprs.iter().for_each(|&expr| self.value(expr));
    }

    pub(super) fn value(&mut self, id: ExprId) {
        if !self.tally.is_alive {
            return;
        }
        self.tally.progress += 1;
        if self.typed[id].constant.is_some() {
            return;
        }
        let body = self.body;
        match &body[id].kind {
            ExprKind::Name { .. } | ExprKind::Select { .. } | ExprKind::Index { .. } => {
                self.values_of(self.operands(id));
                if self.inlined(id).is_none() {
                    self.read(self.named(id));
                }
            }
            ExprKind::Ref(variable) => {
                self.values_of(self.operands(body.without_parentheses(*variable)));
            }
            ExprKind::ClassLiteral(ty) => {
                let ty = self.typed.tables.types.get(*ty);
                if ty.is_some_and(|&ty| ty == Ty::VOID || ty.primitive().is_some()) {
                    self.read(Some(Named { name: Name::new("TYPE"), is_static: true }));
                }
            }
            ExprKind::Call { callee, arguments } => {
                self.values_of(self.operands(*callee));
                self.values(&body[*arguments]);
            }
            ExprKind::ConstructorCall(call) => {
                self.values(call.outer.as_slice());
                self.values(&body[call.arguments]);
            }
            ExprKind::New(new) => {
                self.values(new.outer.as_slice());
                self.values(&body[new.arguments]);
            }
            ExprKind::NewArray { lengths: items, .. }
            | ExprKind::ArrayInitializer(items)
            | ExprKind::List(items) => self.values(&body[*items]),
            ExprKind::Unary { operator, operand } if operator.assigns() => {
                let is_postfix =
                    matches!(operator, UnaryOperator::PostIncrement | UnaryOperator::PostDecrement);
                self.update(*operand, None, is_postfix);
            }
            ExprKind::Assign { operator: Some(_), target, value } => {
                self.update(*target, Some(*value), false);
            }
            ExprKind::Assign { operator: None, target, value } => {
                let target = body.without_parentheses(*target);
                self.values_of(self.operands(target));
                self.value(*value);
                self.write(self.named(target));
            }
            ExprKind::Binary { operator: BinaryOperator::And | BinaryOperator::Or, .. } => {
                self.condition(id);
                self.tally.is_alive = true;
            }
            ExprKind::Binary { left, right, .. } => self.values(&[*left, *right]),
            ExprKind::Conditional { condition, then, otherwise } => {
                let outcomes = self.condition(*condition);
                self.tally.is_alive = outcomes.if_true;
                self.value(*then);
                self.tally.is_alive = outcomes.if_false;
                self.value(*otherwise);
                self.tally.is_alive = true;
            }
            ExprKind::Parenthesized(operand)
            | ExprKind::NewInitializedArray { initializer: operand, .. }
            | ExprKind::Unary { operand, .. }
            | ExprKind::Cast { operand, .. }
            | ExprKind::InstanceOf { operand, .. } => self.value(*operand),
            ExprKind::Lambda(_) => self.tally.has_assert |= has_assert(self.typed, Node::Expr(id)),
            ExprKind::MethodReference(reference) => {
                if let Qualifier::Expression(qualifier) = reference.qualifier {
                    self.value(qualifier);
                }
            }
            _ => {}
        }
    }

    /// Emits a test. The caller says which outcome the code after it follows.
    pub(super) fn condition(&mut self, id: ExprId) -> Outcomes {
        let id = self.body.without_parentheses(id);
        if !self.tally.is_alive {
            return Outcomes { if_true: false, if_false: false };
        }
        if let Some(value) = &self.typed[id].constant {
            return Outcomes::of(value.as_boolean());
        }
        let is_null = |expr: ExprId| self.typed[expr].ty == Ty::NULL;
        match self.body[id].kind {
            ExprKind::Unary { operator: UnaryOperator::Not, operand } => {
                self.condition(operand).swapped()
            }
            ExprKind::Binary {
                operator: operator @ (BinaryOperator::And | BinaryOperator::Or),
                left,
                right,
            } => {
                // `a || b` is `a && b` with the outcomes swapped.
                let orient =
                    |it: Outcomes| if operator == BinaryOperator::Or { it.swapped() } else { it };
                let left = orient(self.condition(left));
                self.tally.is_alive = left.if_true;
                let right = orient(self.condition(right));
                orient(Outcomes { if_false: left.if_false || right.if_false, ..right })
            }
            ExprKind::Binary { operator, left, right } if is_null(left) && is_null(right) => {
                Outcomes::of(Some(operator == BinaryOperator::Equal))
            }
            ExprKind::Conditional { condition, then, otherwise }
                if self.typed[id].ty == Ty::BOOLEAN =>
            {
                let outcomes = self.condition(condition);
                self.tally.is_alive = outcomes.if_true;
                let then = self.condition(then);
                self.tally.is_alive = outcomes.if_false;
                let otherwise = self.condition(otherwise);
                Outcomes {
                    if_true: then.if_true || otherwise.if_true,
                    if_false: then.if_false || otherwise.if_false,
                }
            }
            _ => {
                self.value(id);
                Outcomes::of(self.inlined(id).and_then(Value::as_boolean))
            }
        }
    }

    /// Emits `target op= value`, or without a value `++` or `--`.
    fn update(&mut self, written: ExprId, value: Option<ExprId>, is_postfix: bool) {
        let target = self.body.without_parentheses(written);
        let ty = self.typed[target].ty;
        let is_boxed = ty.primitive().is_none() && self.layout.program.unboxed(ty).is_some();
        // javac rewrites these as plain assignments, and so must keep the target's operands.
        let is_rewritten = is_boxed || value.is_some_and(|value| self.operates_on(value, written));
        let named = self.named(target);
        self.scoped(|this| {
            for operand in this.operands(target).into_iter().flatten() {
                if is_rewritten && !this.is_repeatable(operand) {
                    this.tally.allocate(1);
                }
                this.value(operand);
            }
            if is_boxed && is_postfix {
                this.tally.allocate(1);
                this.read(named);
            }
            this.read(named);
            this.values(value.as_slice());
            this.write(named);
        });
    }

    /// Whether javac evaluates an operand twice, rather than keep it in a temporary.
    fn is_repeatable(&self, operand: ExprId) -> bool {
        let operand = self.body.without_parentheses(operand);
        match (&self.body[operand].kind, &self.typed[operand].meaning) {
            (ExprKind::Unary { operator: UnaryOperator::Minus, operand }, _) => {
                matches!(self.body[*operand].kind, ExprKind::Int(_))
            }
            (_, Meaning::Local(local)) => {
                let local = &self.body[*local];
                local.modifiers.is_final() || local.kind == LocalKind::MultiCatch
            }
            (kind, meaning) => {
                matches!(kind, ExprKind::Int(_) | ExprKind::Char(_))
                    || matches!(meaning, Meaning::This(_) | Meaning::Type)
            }
        }
    }

    /// Whether a unary or compound operator in `value` applies to the field that `target` names.
    fn operates_on(&self, value: ExprId, target: ExprId) -> bool {
        let (Meaning::Field(field, _), ExprKind::Select { .. }) =
            (&self.typed[target].meaning, &self.body[target].kind)
        else {
            return false;
        };
        let operated = self.layout.operated_fields.get_or_init(|| operated_fields(self.typed));
        let tokens = operated.get(&field.id).map_or(&[][..], Vec::as_slice);
        let span = self.body[value].span;
        let next = tokens.get(tokens.partition_point(|&token| token < span.first));
        next.is_some_and(|&token| span.contains(token))
    }

    /// What is evaluated to find a variable or method, in order.
    fn operands(&self, id: ExprId) -> [Option<ExprId>; 2] {
        match (&self.body[id].kind, &self.typed[id].meaning) {
            (_, Meaning::ArrayElement { array, index }) => [Some(*array), Some(*index)],
            (ExprKind::Index { base, index }, _) => [Some(*base), Some(*index)],
            (ExprKind::Select { receiver, .. }, _) => [Some(*receiver), None],
            _ => [None, None],
        }
    }

    fn values_of(&mut self, operands: [Option<ExprId>; 2]) {
        operands.into_iter().flatten().for_each(|operand| self.value(operand));
    }

    fn field_constant(&self, field: Field) -> Option<&'a Value> {
        self.typed.field_constants(self.layout.program, field)?.value.as_ref()
    }

    /// The value of the constant field that `id` reads, even through an object.
    fn inlined(&self, id: ExprId) -> Option<&'a Value> {
        let Meaning::Field(field, _) = self.typed[id].meaning else { return None };
        self.field_constant(field)
    }

    /// The variable that `id` is, if this method reaches it with a field instruction.
    fn named(&self, id: ExprId) -> Option<Named> {
        match self.typed[id].meaning {
            Meaning::Field(field, _) if !self.needs_accessor(id, field) => Some(field.into()),
            Meaning::Local(local) if Family::of_local(&self.body[local]).is_static() => {
                Some(Named { name: self.body[local].name.name, is_static: true })
            }
            _ => None,
        }
    }

    /// Whether javac reaches the field through a method that it adds: after `X.super`, and where
    /// the JVM lets only an enclosing class use it.
    fn needs_accessor(&self, id: ExprId, field: Field) -> bool {
        let program = self.layout.program;
        let receiver = match self.body[id].kind {
            ExprKind::Select { receiver, .. } => Some(receiver),
            _ => None,
        };
        if receiver.is_some_and(|it| matches!(self.body[it].kind, ExprKind::Super(Some(_)))) {
            return true;
        }
        if !field.modifiers.contains(Modifiers::PROTECTED)
            || program.info(field.id.class).package == program.info(self.class).package
        {
            return false;
        }
        let is_super = |it: ExprId| matches!(self.body[it].kind, ExprKind::Super(_));
        let receiver = receiver.filter(|&it| !field.modifiers.is_static() && !is_super(it));
        !program.is_subclass(self.class, field.id.class)
            || receiver.is_some_and(|it| {
                !program.is_subtype(program.erasure(self.typed[it].ty), self.class.into())
            })
    }

    fn read(&mut self, variable: Option<Named>) {
        self.access(variable, Instruction::GetField, Instruction::GetStatic);
    }

    fn write(&mut self, variable: Option<Named>) {
        self.access(variable, Instruction::PutField, Instruction::PutStatic);
    }

    fn access(&mut self, variable: Option<Named>, on_object: Instruction, on_class: Instruction) {
        if let Some(Named { name, is_static }) = variable.filter(|_| self.mode == Mode::Live) {
            let instruction = if is_static { on_class } else { on_object };
            self.tally.record(FieldAccess { instruction, name });
        }
    }
}

fn operated_fields(typed: &TypedBody) -> FxHashMap<MemberId, Vec<TokenIndex>> {
    let mut operated = FxHashMap::<_, Vec<_>>::default();
    for expr in typed.body.exprs.values() {
        if let ExprKind::Unary { operand, .. }
        | ExprKind::Assign { operator: Some(_), target: operand, .. } = expr.kind
            && let Meaning::Field(field, _) = typed[operand].meaning
        {
            operated.entry(field.id).or_default().push(expr.span.focus);
        }
    }
    operated.values_mut().for_each(|tokens| tokens.sort_unstable());
    operated
}
