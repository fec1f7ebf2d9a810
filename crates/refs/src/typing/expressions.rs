//! Dispatch on the form of an expression, and the conversion of its value to what is expected.

use slc_defs::hir::{ElementRef, ExprId, ExprKind, Primitive, TypeRefId};
use slc_defs::{Code, KnownClass, Site};

use super::names::Wanted;
use super::{Meaning, Walk};
use crate::{Ty, Value};

impl Walk<'_> {
    /// Types an expression, which may be a `void` call.
    pub(super) fn expression(&mut self, id: ExprId) -> Ty {
        self.expression_as(id, Wanted::Value)
    }

    pub(super) fn expression_as(&mut self, id: ExprId, wanted: Wanted) -> Ty {
        let ty = self.infer(id, wanted);
        let typed = &mut self.tables[id];
        (typed.ty, typed.converted) = (ty, ty);
        self.saw_unknown |= ty.is_error() && !matches!(typed.meaning, Meaning::Package(_));
        ty
    }

    fn infer(&mut self, id: ExprId, wanted: Wanted) -> Ty {
        let (body, program) = (self.body, self.program);
        match body[id].kind {
            ExprKind::Missing => Ty::ERROR,
            ExprKind::Null => Ty::NULL,
            ExprKind::Boolean(value) => self.literal(id, Primitive::Boolean, Value::Boolean(value)),
            ExprKind::Char(value) => self.literal(id, Primitive::Char, Value::Char(value)),
            ExprKind::Int(value) => self.literal(id, Primitive::Int, Value::Int(value)),
            ExprKind::Long(value) => self.literal(id, Primitive::Long, Value::Long(value)),
            ExprKind::Float(bits) => {
                self.literal(id, Primitive::Float, Value::Float(f32::from_bits(bits)))
            }
            ExprKind::Double(bits) => {
                self.literal(id, Primitive::Double, Value::Double(f64::from_bits(bits)))
            }
            ExprKind::String(run) => {
                let text = Value::String(body.strings[run.range()].into());
                self.constant(id, program.known(KnownClass::String).into(), Some(text))
            }
            ExprKind::Name { name, local } => self.name(id, name, local, wanted),
            ExprKind::Select { receiver, name } => self.select(id, receiver, name, wanted),
            ExprKind::This(qualifier) => self.this(id, qualifier),
            ExprKind::Super(qualifier) => self.super_receiver(id, qualifier),
            ExprKind::ClassLiteral(ty) => self.class_literal(ty),
            ExprKind::Parenthesized(inner) => self.parenthesized(id, inner, wanted),
            ExprKind::Call { callee, arguments } => self.call(id, callee, &body[arguments]),
            ExprKind::ConstructorCall(ref call) => self.constructor_call(id, call),
            ExprKind::New(ref new) => self.new_object(id, new),
            ExprKind::NewArray { ty, lengths } => {
                body[lengths].iter().for_each(|&length| self.expect(length, Ty::INT));
                self.written_type(ty)
            }
            ExprKind::NewInitializedArray { ty, initializer } => {
                let ty = self.written_type(ty);
                self.initialize(initializer, ty, &[]);
                ty
            }
            // The parser has reported one that initialises nothing.
            ExprKind::ArrayInitializer(items) => self.array_initializer(id, items, Ty::ERROR, &[]),
            ExprKind::List(items) => self.list_literal(&body[items]),
            ExprKind::Index { base, index } => self.index(id, base, index),
            ExprKind::Unary { operator, operand } => self.unary(id, operator, operand),
            ExprKind::Binary { operator, left, right } => self.binary(id, operator, left, right),
            ExprKind::Assign { operator, target, value } => {
                self.assign(id, operator, target, value)
            }
            ExprKind::Conditional { condition, then, otherwise } => {
                self.conditional(id, condition, then, otherwise)
            }
            ExprKind::Cast { ty, operand } => self.cast(id, ty, operand),
            ExprKind::InstanceOf { operand, ty } => self.instance_of(operand, ty),
            ExprKind::Ref(variable) => self.ref_argument(variable),
        }
    }

    fn literal(&mut self, id: ExprId, ty: Primitive, value: Value) -> Ty {
        self.tables[id].constant = Some(value);
        ty.into()
    }

    /// Records an expression's value, if it has one.
    pub(super) fn constant(&mut self, id: ExprId, ty: Ty, value: Option<Value>) -> Ty {
        if value.as_ref().is_some_and(Value::is_too_long) {
            self.report(
                Code::Limit,
                self.span(id),
                "this constant string is longer than 65,535 bytes",
            );
            return Ty::ERROR;
        }
        self.tables[id].constant = value;
        ty
    }

    fn parenthesized(&mut self, id: ExprId, inner: ExprId, wanted: Wanted) -> Ty {
        let wanted = if wanted == Wanted::Assignee { wanted } else { Wanted::Value };
        let ty = self.expression_as(inner, wanted);
        self.tables[id].constant = self.tables[inner].constant.clone();
        if let Some(sizes) = self.tables.expr_sizes.get(&inner) {
            self.tables.expr_sizes.insert(id, sizes.clone());
        }
        ty
    }

    fn class_literal(&mut self, id: TypeRefId) -> Ty {
        let written = &self.body[id];
        if written.element == ElementRef::Void && written.dimensions == 0 {
            self.record_type(id, Ty::VOID);
        } else {
            self.written_type(id);
        }
        self.program.known(KnownClass::Class).into()
    }

    fn list_literal(&mut self, items: &[ExprId]) -> Ty {
        for &item in items {
            let ty = self.value(item);
            self.tables[item].converted = self.program.boxed(ty);
        }
        self.program.known(KnownClass::List).into()
    }

    /// Types an expression that must have a value.
    pub(super) fn value(&mut self, id: ExprId) -> Ty {
        let ty = self.expression(id);
        self.require_value(id, ty)
    }

    pub(super) fn require_value(&mut self, id: ExprId, ty: Ty) -> Ty {
        if ty != Ty::VOID {
            return ty;
        }
        let call = &self.tables[super::without_parentheses(self.body, id)].meaning;
        let method = if let Meaning::Call(callee) = call { Some(callee.method.id) } else { None };
        let error = self.report(Code::NotAValue, self.span(id), "this call has no value to use");
        error.labels.extend(method.map(|it| (Site::Member(it), "declared `void` here".to_owned())));
        Ty::ERROR
    }

    /// Types an expression whose value is assigned to a `target`.
    pub(super) fn expect(&mut self, id: ExprId, target: Ty) {
        if !self.value(id).is_error() {
            self.convert(id, target);
        }
    }

    /// Checks and records the conversion of a typed expression, as by assignment.
    pub(super) fn convert(&mut self, id: ExprId, target: Ty) {
        if self.push_into_branches(id, target) {
            return;
        }
        let typed = &mut self.tables[id];
        let (ty, program) = (typed.ty, self.program);
        if ty == target || program.is_assignable(ty, typed.constant.as_ref(), target) {
            typed.converted = target;
            return;
        }
        let (expected, found) = program.contrast(target, ty);
        let help = program.conversion_help(ty, target);
        let message = format!("expected `{expected}`, found `{found}`");
        self.report(Code::TypeMismatch, self.span(id), message).help = help;
    }

    /// A `?:` on references takes the type that its context wants, and each branch converts to
    /// that (JLS 15.25.3). The result says whether `id` is one.
    pub(super) fn push_into_branches(&mut self, id: ExprId, target: Ty) -> bool {
        let inner = super::without_parentheses(self.body, id);
        let ExprKind::Conditional { then, otherwise, .. } = self.body[inner].kind else {
            return false;
        };
        let is_plain = |branch: ExprId| {
            let ty = self.tables[branch].ty;
            ty == Ty::NULL || self.program.unboxed(ty).is_some()
        };
        if self.tables[id].ty.is_error()
            || target.is_error()
            || (is_plain(then) && is_plain(otherwise))
        {
            return false;
        }
        self.convert(then, target);
        self.convert(otherwise, target);
        let layers = std::iter::successors(Some(id), |&layer| match self.body[layer].kind {
            ExprKind::Parenthesized(inner) => Some(inner),
            _ => None,
        });
        for layer in layers {
            (self.tables[layer].ty, self.tables[layer].converted) = (target, target);
        }
        true
    }

    fn cast(&mut self, id: ExprId, ty: TypeRefId, operand: ExprId) -> Ty {
        let (target, source) = (self.written_type(ty), self.value(operand));
        if self.check_castable(operand, source, target) {
            self.tables[id].constant = self.constant_as(operand, target);
        }
        target
    }

    fn check_castable(&mut self, operand: ExprId, source: Ty, target: Ty) -> bool {
        let is_castable = self.program.is_castable(source, target);
        if !is_castable {
            let (source, target) = self.program.contrast(source, target);
            let message = format!("a value of type `{source}` can never be of type `{target}`");
            self.report(Code::InvalidCast, self.span(operand), message);
        }
        is_castable
    }

    fn instance_of(&mut self, operand: ExprId, ty: TypeRefId) -> Ty {
        let (source, target) = (self.value(operand), self.written_type(ty));
        let sides = [(source, self.span(operand)), (target, self.body[ty].span)];
        if let Some((ty, span)) = sides.into_iter().find(|(ty, _)| ty.primitive().is_some()) {
            let message =
                format!("`instanceof` needs a class or an array, not `{}`", self.type_name(ty));
            self.report(Code::InvalidOperand, span, message);
        } else {
            self.check_castable(operand, source, target);
        }
        Ty::BOOLEAN
    }
}
