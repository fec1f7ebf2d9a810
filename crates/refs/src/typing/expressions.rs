//! Dispatch on the form of an expression, and the forms that need no file of their own.

use slc_defs::hir::{ElementRef, ExprId, ExprKind, Primitive, Span, TypeRefId};
use slc_defs::{Code, KnownClass, Site};

use super::names::Wanted;
use super::targets::Expectation;
use super::{Meaning, Walk};
use crate::calls::{Operand, Standalone};
use crate::constant::with_stack_room;
use crate::{Strictness, Ty, Value, declarations};

/// No chain in a body with this many expressions can use up the stack.
const SHORT_BODY: usize = 4_000;

impl<'a> Walk<'a> {
    /// Types an expression that has no target, and that may be a `void` call.
    pub(super) fn expression(&mut self, id: ExprId) -> Ty {
        self.expression_as(id, Wanted::Value)
    }

    pub(super) fn expression_as(&mut self, id: ExprId, wanted: Wanted) -> Ty {
        match self.walk_expression(id, wanted) {
            None | Some(Operand::Standalone(_)) => {}
            Some(operand) => _ = self.finish(operand, Expectation::NONE),
        }
        self.tables[id].ty
    }

    /// Walks an expression as far as it can be without its target.
    pub(super) fn operand(&mut self, id: ExprId) -> Operand {
        self.walk_expression(id, Wanted::Value).unwrap_or_else(|| self.standalone(id))
    }

    /// The same, for one that must have a value.
    pub(super) fn value_operand(&mut self, id: ExprId) -> Operand {
        match self.operand(id) {
            Operand::Standalone(value) => {
                Operand::Standalone(Standalone { ty: self.require_value(id, value.ty), ..value })
            }
            operand => operand,
        }
    }

    /// An expression that is typed already.
    pub(super) fn standalone(&self, id: ExprId) -> Operand {
        let typed = &self.tables[id];
        let (constant, is_ref) = (
            typed.constant.as_ref().and_then(Value::as_int),
            matches!(self.body[id].kind, ExprKind::Ref(_)),
        );
        Operand::Standalone(Standalone { expr: Some(id), ty: typed.ty, constant, is_ref })
    }

    /// Gives an operand for the forms that may depend on a target, and types the others.
    fn walk_expression(&mut self, id: ExprId, wanted: Wanted) -> Option<Operand> {
        if self.body.exprs.len() <= SHORT_BODY {
            return self.walk_form(id, wanted);
        }
        with_stack_room(|| self.walk_form(id, wanted))
    }

    fn walk_form(&mut self, id: ExprId, wanted: Wanted) -> Option<Operand> {
        let (body, program) = (self.body, self.program);
        let ty = match body[id].kind {
            ExprKind::Call { callee, arguments } => {
                return Some(self.call(id, callee, &body[arguments]));
            }
            ExprKind::New(ref new) => return Some(self.new_object(id, new)),
            ExprKind::List(items) => return Some(self.list_literal(id, &body[items])),
            ExprKind::Lambda(ref lambda) => return Some(self.lambda(id, lambda)),
            ExprKind::MethodReference(ref reference) => {
                return Some(self.method_reference(id, reference));
            }
            ExprKind::Switch(ref switch) => return Some(self.switch_expression(id, switch)),
            ExprKind::Conditional { condition, then, otherwise } => {
                return Some(self.conditional(id, condition, [then, otherwise]));
            }
            ExprKind::Parenthesized(inner) => {
                let wanted = if wanted.allows_type() { Wanted::Value } else { wanted };
                match self.walk_expression(inner, wanted) {
                    None | Some(Operand::Standalone(_)) => self.parenthesized(id, inner),
                    Some(operand) => return Some(Operand::Branches(id, vec![operand])),
                }
            }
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
            ExprKind::ClassLiteral(ty) => self.class_literal(id, ty),
            ExprKind::ConstructorCall(ref call) => self.constructor_call(id, call),
            ExprKind::NewArray { ty, lengths } => {
                body[lengths].iter().for_each(|&length| _ = self.expect(length, Ty::INT));
                let ty = self.written_type(ty);
                self.require_reifiable(ty, self.span(id));
                ty
            }
            ExprKind::NewInitializedArray { ty, initializer } => {
                let ty = self.written_type(ty);
                self.initialize(initializer, ty, &[]);
                ty
            }
            // The parser has reported one that initialises nothing.
            ExprKind::ArrayInitializer(items) => self.array_initializer(id, items, Ty::ERROR, &[]),
            ExprKind::Index { base, index } => self.index(id, base, index),
            ExprKind::Unary { operator, operand } => self.unary(id, operator, operand),
            ExprKind::Binary { operator, left, right } => self.binary(id, operator, left, right),
            ExprKind::Assign { operator, target, value } => {
                self.assign(id, operator, target, value)
            }
            ExprKind::Cast { ty, operand } => self.cast(id, ty, operand),
            ExprKind::InstanceOf { operand, ty } => self.instance_of(operand, ty),
            ExprKind::Matches { operand, pattern } => self.matches(operand, pattern),
            ExprKind::Annotation(ref annotation) => self.annotation(id, annotation),
            ExprKind::Ref(variable) => self.ref_argument(variable),
        };
        // A variable keeps its wildcards, so that any value within them can be stored in it.
        let is_variable = matches!(wanted, Wanted::Assignee | Wanted::Aliased)
            || matches!(body[id].kind, ExprKind::Ref(_));
        let ty = if is_variable { ty } else { self.capture(ty) };
        self.record(id, ty);
        None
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

    fn parenthesized(&mut self, id: ExprId, inner: ExprId) -> Ty {
        self.tables[id].constant = self.tables[inner].constant.clone();
        if let Some(sizes) = self.tables.expr_sizes.get(&inner) {
            self.tables.expr_sizes.insert(id, sizes.clone());
        }
        self.tables[inner].ty
    }

    fn class_literal(&mut self, id: ExprId, written: TypeRefId) -> Ty {
        let program = self.program;
        let is_void =
            self.body[written].element == ElementRef::Void && self.body[written].dimensions == 0;
        let ty =
            if is_void { self.record_type(written, Ty::VOID) } else { self.written_type(written) };
        if ty.element().is_type_variable() {
            let message = format!(
                "`{}` is a type variable, whose class is not known when the program runs",
                self.type_name(ty.element())
            );
            self.report(Code::InvalidTypeVariable, self.span(id), message)
                .help("pass a `Class` object instead");
            return Ty::ERROR;
        }
        let argument = if is_void {
            program.known(KnownClass::Void).into()
        } else {
            program.boxed(program.erasure(ty))
        };
        Ty::parameterized(program.known(KnownClass::Class), &[argument])
    }

    /// Types an expression that must have a value, and has no target.
    pub(super) fn value(&mut self, id: ExprId) -> Ty {
        let ty = self.expression(id);
        self.require_value(id, ty)
    }

    pub(super) fn require_value(&mut self, id: ExprId, ty: Ty) -> Ty {
        if ty != Ty::VOID {
            return ty;
        }
        let call = &self.tables[self.body.without_parentheses(id)].meaning;
        let method = if let Meaning::Call(callee) = call { Some(callee.method.id) } else { None };
        let error = self.report(Code::NotAValue, self.span(id), "this call has no value to use");
        error.labels.extend(method.map(|it| (Site::Member(it), "declared `void` here".to_owned())));
        Ty::ERROR
    }

    /// Types an expression whose value is assigned to a `target`. The result says whether it is
    /// known to fit.
    pub(super) fn expect(&mut self, id: ExprId, target: Ty) -> bool {
        let operand = self.value_operand(id);
        self.assign_to(operand, target)
    }

    pub(super) fn assign_to(&mut self, operand: Operand, target: Ty) -> bool {
        let (expr, is_known) =
            (operand.expr(), !operand.as_standalone().is_some_and(|it| it.ty.is_error()));
        let fits = match operand {
            Operand::Standalone(value) if value.ty == target => true,
            Operand::Standalone(value)
                if self.program.is_convertible(value.ty, target, Strictness::Loose) =>
            {
                expr.inspect(|&expr| self.tables[expr].converted = target);
                true
            }
            _ => self.finish(operand, Expectation::assigned_to(target)),
        };
        if let Some(expr) = expr {
            self.report_exhaustion(self.span(expr));
        }
        fits && is_known
    }

    fn cast(&mut self, id: ExprId, written: TypeRefId, operand: ExprId) -> Ty {
        let (program, mut target) = (self.program, self.written_type(written));
        if let ElementRef::Intersection(parts) = &self.body[written].element
            && !target.is_error()
        {
            let parts: Vec<_> =
                target.parts().iter().zip(parts).map(|(&ty, it)| (ty, it.span)).collect();
            if !declarations::check_intersection(program, &parts, self.findings) {
                target = Ty::ERROR;
            }
        }
        // Only a lambda or a method reference takes a cast's type as its target.
        if matches!(
            self.body[self.body.without_parentheses(operand)].kind,
            ExprKind::Lambda(_) | ExprKind::MethodReference(_)
        ) {
            self.expect(operand, target);
            return target;
        }
        let source = self.value(operand);
        self.adapt_polymorphic_call(operand, target);
        if self.require_castable(source, target, self.span(operand)) {
            self.tables[id].constant = self.constant_as(operand, target);
        }
        target
    }

    pub(super) fn require_castable(&mut self, source: Ty, target: Ty, span: Span) -> bool {
        let is_castable = self.program.is_castable(source, target);
        if !is_castable {
            let (source, target) = self.program.contrast(source, target);
            let message = format!("a value of type `{source}` can never be of type `{target}`");
            self.report(Code::InvalidCast, span, message);
        }
        is_castable
    }
}
