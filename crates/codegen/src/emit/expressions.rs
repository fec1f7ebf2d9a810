//! Expressions that leave a value on the stack.

use slc_classfile::Op;
use slc_defs::hir::{BinaryOperator, Primitive, UnaryOperator};
use slc_refs::{Ty, with_stack_room};

use super::constants::loadable;
use super::{Emitter, family};
use crate::metadata::CodeSite;
use crate::tree::{Conversion, Dispatch, Expr, ExprKind};

impl<'a> Emitter<'a, '_> {
    pub(super) fn values(&mut self, all: &'a [Expr]) {
        all.iter().for_each(|it| self.value(it));
    }

    /// Evaluates an expression for its effects.
    pub(super) fn discard(&mut self, expr: &'a Expr) {
        match &expr.kind {
            ExprKind::Assign(operands) => self.assign(&operands[0], &operands[1], false),
            ExprKind::Update(update) => self.update(update, false),
            ExprKind::Convert(Conversion::NonNull, operand) => {
                self.value(operand);
                self.require_non_null();
            }
            _ => {
                self.value(expr);
                self.pop(expr.ty);
            }
        }
    }

    pub(super) fn value(&mut self, expr: &'a Expr) {
        with_stack_room(|| self.value_by_kind(expr));
    }

    fn value_by_kind(&mut self, expr: &'a Expr) {
        let (unit, ty) = (self.unit, expr.ty);
        match &expr.kind {
            ExprKind::Null => self.code.op(Op::aconst_null),
            ExprKind::Constant(value) => self.code.constant(loadable(value)),
            &ExprKind::ClassLiteral(class) => self.class_literal(class),
            ExprKind::This(_) => match self.this {
                Some(this) => self.code.load(this),
                None => self.error(ty),
            },
            ExprKind::Variable(_) | ExprKind::Field(..) | ExprKind::Element(_) => {
                self.address(expr);
                self.load(expr);
            }
            ExprKind::Length(array) => {
                self.value(array);
                self.code.op(Op::arraylength);
            }
            ExprKind::Call(call) => {
                self.values(&call.operands);
                self.line(expr.at);
                let start = call.is_component.then(|| self.code.position());
                self.invoke(call.dispatch, &call.method);
                self.component_calls.extend(start.map(|start| [start, self.code.position()]));
            }
            ExprKind::New(constructor, arguments) => {
                self.code.class_op(Op::new, &unit.internal_name(constructor.owner));
                self.code.op(Op::dup);
                self.values(arguments);
                self.invoke(Dispatch::Special, constructor);
            }
            ExprKind::Dynamic(call) => {
                self.values(&call.arguments);
                let descriptor = unit.method_descriptor(call.arguments.iter().map(|it| it.ty), ty);
                self.invoke_dynamic(
                    call.bootstrap,
                    &call.constants,
                    call.name.as_str(),
                    &descriptor,
                );
            }
            ExprKind::NewArray(lengths) => {
                self.values(lengths);
                self.code.new_array(&unit.descriptor(ty), lengths.len());
            }
            ExprKind::ArrayLiteral(items) => self.array_literal(items, ty),
            ExprKind::Unary(UnaryOperator::Not, _) => self.truth_value(expr),
            ExprKind::Unary(operator, operand) => {
                self.value(operand);
                self.unary(*operator, ty);
            }
            ExprKind::Binary(operator, operands) => match arithmetic(*operator) {
                Some(_) => {
                    self.values(&**operands);
                    self.operate(*operator, ty, operands[1].ty);
                }
                None => self.truth_value(expr),
            },
            ExprKind::Concat(parts) => self.concat(parts),
            ExprKind::Conditional(parts) => self.conditional(parts, ty),
            ExprKind::Assign(operands) => self.assign(&operands[0], &operands[1], true),
            ExprKind::Update(update) => self.update(update, true),
            ExprKind::Convert(..) | ExprKind::InstanceOf(..) => {
                self.value(operand_of(expr));
                self.move_site_to_cast(expr);
                self.apply(expr);
            }
            ExprKind::Switch(switch) => self.switch_expression(switch, ty, None),
            ExprKind::Let(first, value) => {
                let scope = self.code.scope();
                self.statements(first);
                self.value(value);
                self.code.end_scope(scope);
            }
            &ExprKind::Annotated(body, id, ref inner) => {
                let Some(typed) = unit.body(body) else { return self.value(inner) };
                let follows_operand = matches!(
                    typed.body[id].kind,
                    slc_defs::hir::ExprKind::Cast { .. }
                        | slc_defs::hir::ExprKind::InstanceOf { .. }
                );
                // A primitive cast's place is after its conversion.
                let is_primitive_cast =
                    matches!(typed.body[id].kind, slc_defs::hir::ExprKind::Cast { .. })
                        && ty.primitive().is_some();
                if follows_operand {
                    self.value(if is_primitive_cast { inner } else { operand_of(inner) });
                }
                self.sites.push((typed, CodeSite::Expression(id, self.code.next_position())));
                match (follows_operand, is_primitive_cast) {
                    (false, _) => self.value(inner),
                    (true, false) => self.apply(inner),
                    (true, true) => {}
                }
            }
            ExprKind::Error
            | ExprKind::Matches(..)
            | ExprKind::Function(_)
            | ExprKind::NextItem(_)
            | ExprKind::List(_)
            | ExprKind::ListElement(_)
            | ExprKind::Reference(_)
            | ExprKind::Referent(_) => self.error(ty),
        }
    }

    /// In javac's output, the annotations of a call's type arguments are at the cast of its result.
    fn move_site_to_cast(&mut self, cast: &Expr) {
        if let ExprKind::Convert(Conversion::Checked, call) = &cast.kind
            && let ExprKind::Annotated(_, id, inner) = &call.kind
            && matches!(inner.kind, ExprKind::Call(_))
        {
            let mut sites = self.sites.iter_mut().rev().map(|site| &mut site.1);
            if let Some(site) =
                sites.find(|it| matches!(it, CodeSite::Expression(it, _) if it == id))
            {
                *site = CodeSite::Expression(*id, self.code.next_position());
            }
        }
    }

    fn array_literal(&mut self, items: &'a [Expr], ty: Ty) {
        self.code.int(items.len() as i32);
        self.code.new_array(&self.unit.descriptor(ty), 1);
        for (index, item) in (0..).zip(items) {
            self.code.op(Op::dup);
            self.code.int(index);
            self.value(item);
            self.code.op(super::variables::element_op(Op::iastore, ty.component().unwrap_or(ty)));
        }
    }

    fn unary(&mut self, operator: UnaryOperator, ty: Ty) {
        if operator == UnaryOperator::Minus {
            return self.code.op(Op::ineg.plus(family(ty)));
        }
        match family(ty) {
            0 => self.code.int(-1),
            _ => self.code.constant(slc_classfile::write::Loadable::Long(-1)),
        }
        self.code.op(Op::ixor.plus(family(ty)));
    }

    /// Applies an arithmetic operator to the two values on the stack.
    pub(super) fn operate(&mut self, operator: BinaryOperator, ty: Ty, right: Ty) {
        let Some(op) = arithmetic(operator) else { return self.error(Ty::VOID) };
        if (Op::ishl..=Op::iushr).contains(&op) {
            self.convert_primitive(right, Ty::INT);
        }
        self.code.op(op.plus(family(ty)));
    }

    /// Does a conversion or an `instanceof`, whose operand is on the stack.
    fn apply(&mut self, expr: &Expr) {
        let unit = self.unit;
        match expr.kind {
            ExprKind::InstanceOf(_, class) => {
                self.code.class_op(Op::instanceof, &unit.internal_name(class))
            }
            ExprKind::Convert(conversion, ref operand) => match conversion {
                Conversion::Widen => {}
                Conversion::Primitive => self.convert_primitive(operand.ty, expr.ty),
                Conversion::Checked => {
                    self.code.class_op(Op::checkcast, &unit.internal_name(expr.ty))
                }
                Conversion::Box => {
                    let descriptor = unit.method_descriptor([operand.ty], expr.ty);
                    self.line(expr.at);
                    self.invoke_library(
                        Op::invokestatic,
                        &unit.internal_name(expr.ty),
                        "valueOf",
                        &descriptor,
                    );
                }
                Conversion::Unbox => {
                    let name =
                        format!("{}Value", expr.ty.primitive().map_or("", Primitive::keyword));
                    let descriptor = unit.method_descriptor([], expr.ty);
                    self.line(expr.at);
                    self.invoke_library(
                        Op::invokevirtual,
                        &unit.internal_name(operand.ty),
                        &name,
                        &descriptor,
                    );
                }
                Conversion::NonNull => {
                    self.code.op(Op::dup);
                    self.line(expr.at);
                    self.require_non_null();
                }
            },
            _ => {}
        }
    }

    fn require_non_null(&mut self) {
        let descriptor = "(Ljava/lang/Object;)Ljava/lang/Object;";
        self.invoke_library(Op::invokestatic, "java/util/Objects", "requireNonNull", descriptor);
        self.code.op(Op::pop);
    }

    pub(super) fn convert_primitive(&mut self, from: Ty, to: Ty) {
        let (source, target) = (family(from), family(to));
        if source != target && source.max(target) < 4 {
            self.code.op(Op::i2l.plus(3 * source + target - u8::from(target > source)));
        }
        match to.primitive().filter(|_| from != to) {
            Some(Primitive::Byte) => self.code.op(Op::i2b),
            Some(Primitive::Char) => self.code.op(Op::i2c),
            Some(Primitive::Short) => self.code.op(Op::i2s),
            _ => {}
        }
    }
}

/// The operand of a conversion or an `instanceof`, or else the expression itself.
fn operand_of(expr: &Expr) -> &Expr {
    match &expr.kind {
        ExprKind::Convert(_, operand) | ExprKind::InstanceOf(operand, _) => operand,
        _ => expr,
    }
}

/// The instruction for an operator on `int`s, unless it is a test.
fn arithmetic(operator: BinaryOperator) -> Option<Op> {
    use BinaryOperator::*;
    Some(match operator {
        Add => Op::iadd,
        Subtract => Op::isub,
        Multiply => Op::imul,
        Divide => Op::idiv,
        Remainder => Op::irem,
        ShiftLeft => Op::ishl,
        ShiftRight => Op::ishr,
        UnsignedShiftRight => Op::iushr,
        BitAnd => Op::iand,
        BitOr => Op::ior,
        BitXor => Op::ixor,
        Less | LessOrEqual | Greater | GreaterOrEqual | Equal | NotEqual | And | Or => return None,
    })
}
