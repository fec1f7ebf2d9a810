//! Operators, casts and literals, and the dispatch on the form of an expression.

use slc_defs::hir::{self, BinaryOperator, ExprId, TypeRefId, UnaryOperator};
use slc_refs::{Meaning, Ty, Value, with_stack_room};

use super::{Builder, Operand, error};
use crate::tree::{Conversion, Expr, ExprKind, Update, UpdateForm};

impl Builder<'_> {
    /// An expression's value as a `to`, which is erased.
    pub(super) fn value_as(&mut self, id: ExprId, to: Ty) -> Expr {
        self.operand(id).convert(self.program, to)
    }

    /// An expression's value, with the cast that gives it its type in the source.
    pub(super) fn value(&mut self, id: ExprId) -> Expr {
        self.value_as(id, self.type_of(id))
    }

    /// An operand of the `+` of strings, which takes a string or else any object.
    fn joined(&mut self, id: ExprId) -> Expr {
        let is_string = self.type_of(id) == self.unit.known(slc_defs::KnownClass::String);
        if is_string { self.value(id) } else { self.expression(id) }
    }

    /// An expression's value, after the promotion that its operator asks for.
    fn promoted(&mut self, id: ExprId) -> Expr {
        self.value_as(id, self.erase(self.typed[id].converted))
    }

    pub(super) fn operand(&mut self, id: ExprId) -> Operand {
        Operand { expr: self.expression(id), ty: self.type_of(id) }
    }

    pub(super) fn values_as(&mut self, list: hir::ExprList, to: Ty) -> Vec<Expr> {
        self.body[list].iter().map(|&item| self.value_as(item, to)).collect()
    }

    /// An expression with the type that erasure leaves it, which may be above that in the source.
    pub(super) fn expression(&mut self, id: ExprId) -> Expr {
        let expr = with_stack_room(|| self.unplaced(id));
        Expr { at: expr.at.or(self.position(self.body[id].span.focus)), source: Some(id), ..expr }
    }

    fn unplaced(&mut self, id: ExprId) -> Expr {
        use hir::ExprKind as Written;
        let (body, typed, ty) = (self.body, &self.typed[id], self.type_of(id));
        if let Some(value) = &typed.constant {
            crate::metadata::note_constant(self.unit, self.class, self.typed, id);
            return Expr::new(ExprKind::Constant(value.clone()), ty);
        }
        let kind = match body[id].kind {
            _ if ty.is_error() => return error(),
            Written::Null => ExprKind::Null,
            Written::Parenthesized(inner) => {
                let inner = self.expression(inner);
                let is_choice = matches!(inner.kind, ExprKind::Conditional(_));
                return if is_choice { inner.step(Conversion::Widen, ty) } else { inner };
            }
            Written::Name { .. } | Written::Select { .. } | Written::Index { .. } => {
                return self.read(id);
            }
            Written::This(_) | Written::Super(_) => match typed.meaning {
                Meaning::This(class) => return Expr::this(class),
                _ => return error(),
            },
            Written::ClassLiteral(of) => ExprKind::ClassLiteral(self.erase(self.written(of))),
            Written::Call { callee, arguments } => return self.call(id, callee, arguments),
            Written::ConstructorCall(ref call) => return self.constructor_call(id, call),
            Written::New(ref new) => return self.new_object(id, new),
            Written::NewArray { lengths, .. } => {
                let new = Expr::new(ExprKind::NewArray(self.values_as(lengths, Ty::INT)), ty);
                return self.annotated(id, new.at(self.position(body[id].span.focus)));
            }
            Written::NewInitializedArray { initializer, .. } => {
                let new = self.expression(initializer).at(self.position(body[id].span.focus));
                return self.annotated(id, new);
            }
            Written::ArrayInitializer(items) => {
                ExprKind::ArrayLiteral(self.values_as(items, ty.component().unwrap_or(Ty::ERROR)))
            }
            Written::List(items) => {
                let element = typed.ty.arguments().first().map(|&it| self.program.upper_bound(it));
                let element = self.erase(element.unwrap_or(self.program.object()));
                ExprKind::List(self.values_as(items, element))
            }
            Written::Unary { operator, operand } => return self.unary(operator, operand, ty),
            Written::Binary { operator, left, right } => {
                return self.binary(id, operator, left, right);
            }
            Written::Assign { operator: None, target, value } => {
                let (place, mut value) = (self.place(target), self.operand(value));
                // Only the type in the source says which box a primitive needs.
                if !value.ty.is_reference() {
                    value = value.convert(self.program, self.type_of(target)).into();
                }
                let value = value.convert(self.program, place.ty);
                return place.assign(value);
            }
            Written::Assign { operator: Some(operator), target, value } => {
                let is_text = self.typed[target].converted.is_reference();
                let operand = if is_text { self.joined(value) } else { self.promoted(value) };
                return self.update(target, operator, operand, UpdateForm::Compound);
            }
            Written::Conditional { condition, then, otherwise } => {
                let parts = [(condition, Ty::BOOLEAN), (then, ty), (otherwise, ty)];
                ExprKind::Conditional(Box::new(
                    parts.map(|(part, ty)| self.part_of_choice(part, ty)),
                ))
            }
            Written::Cast { ty, operand } => return self.cast(id, ty, operand),
            Written::InstanceOf { operand, ty: tested } => {
                let (operand, tested) = (self.expression(operand), self.written(tested));
                let test = ExprKind::InstanceOf(Box::new(operand), self.erase(tested));
                return self.annotated(id, Expr::new(test, ty));
            }
            Written::Matches { operand, pattern } => ExprKind::Matches(
                Box::new(self.expression(operand)),
                Box::new(self.pattern(pattern)),
            ),
            Written::Lambda(ref lambda) => return self.lambda(id, lambda),
            Written::MethodReference(ref reference) => return self.method_reference(id, reference),
            Written::Switch(ref switch) => return self.switch_expression(id, switch),
            Written::Ref(variable) => ExprKind::Reference(Box::new(self.place(variable))),
            Written::Missing
            | Written::Annotation(_)
            | Written::Boolean(_)
            | Written::Char(_)
            | Written::Int(_)
            | Written::Long(_)
            | Written::Float(_)
            | Written::Double(_)
            | Written::String(_) => return error(),
        };
        Expr::new(kind, ty)
    }

    /// Each part of a `?:` starts a line, which is that of its parenthesis if it has one.
    fn part_of_choice(&mut self, id: ExprId, ty: Ty) -> Expr {
        let (value, written) = (self.value_as(id, ty), &self.body[id]);
        match (&written.kind, &value.kind) {
            (_, ExprKind::Call(_)) => value,
            (hir::ExprKind::Parenthesized(_), _) => value.at(self.position(written.span.first)),
            _ => value,
        }
    }

    fn unary(&mut self, operator: UnaryOperator, operand: ExprId, ty: Ty) -> Expr {
        use UnaryOperator::*;
        let (operator, form) = match operator {
            Plus | Minus | Complement | Not => {
                return Expr::new(ExprKind::Unary(operator, Box::new(self.promoted(operand))), ty);
            }
            PreIncrement => (BinaryOperator::Add, UpdateForm::Prefix),
            PreDecrement => (BinaryOperator::Subtract, UpdateForm::Prefix),
            PostIncrement => (BinaryOperator::Add, UpdateForm::Postfix),
            PostDecrement => (BinaryOperator::Subtract, UpdateForm::Postfix),
        };
        let one = Expr::int(1).convert(self.program, self.typed[operand].converted);
        self.update(operand, operator, one, form)
    }

    fn update(
        &mut self,
        id: ExprId,
        operator: BinaryOperator,
        operand: Expr,
        form: UpdateForm,
    ) -> Expr {
        let (target, declared) = (self.place(id), self.type_of(id));
        let within = match self.typed[id].converted {
            primitive if primitive.primitive().is_some() => primitive,
            _ => self.unit.known(slc_defs::KnownClass::String),
        };
        let ty = target.ty;
        let update = Update { target, declared, operator, within, operand, form };
        Expr::new(ExprKind::Update(Box::new(update)), ty)
    }

    fn binary(
        &mut self,
        id: ExprId,
        operator: BinaryOperator,
        left: ExprId,
        right: ExprId,
    ) -> Expr {
        let ty = self.type_of(id);
        if ty.is_reference() {
            let (mut first, second) = (self.joined(left), self.joined(right));
            // As for javac, the literals of `x + "a" + "b"` are one.
            let is_literal = |it: ExprId| matches!(self.body[it].kind, hir::ExprKind::String(_));
            if matches!(self.body[left].kind, hir::ExprKind::Binary { right: it, .. } if is_literal(it))
                && is_literal(right)
                && let ExprKind::Concat(parts) = &mut first.kind
                && let (ExprKind::Constant(Value::String(units)), Some(Value::String(more))) =
                    (&mut parts[1].kind, second.as_constant())
                && units.len() + more.len() < usize::from(u16::MAX) / 3
            {
                *units = [&units[..], more].concat().into();
                return first;
            }
            return Expr::new(ExprKind::Concat(vec![first, second]), ty);
        }
        if self.typed[left].converted.is_reference() {
            return self.expression(left).test(operator, self.expression(right));
        }
        let (left, right) = (self.promoted(left), self.promoted(right));
        let is_shift = matches!(
            operator,
            BinaryOperator::ShiftLeft
                | BinaryOperator::ShiftRight
                | BinaryOperator::UnsignedShiftRight
        );
        left.binary(
            operator,
            if is_shift { right.convert(self.program, Ty::INT) } else { right },
            ty,
        )
    }

    fn cast(&mut self, id: ExprId, written: TypeRefId, operand: ExprId) -> Expr {
        let (program, written) = (self.program, self.written(written));
        let to = self.erase(written);
        let mut value = self.with_result(operand, to);
        for &part in written.parts().iter().skip(1) {
            value = value.convert(program, self.erase(part)).into();
        }
        let at = self.position(self.body[id].span.focus);
        let cast = match value.convert(program, to) {
            // javac gives `null` or an array the type of its cast with an instruction.
            null if null.ty == Ty::NULL && to != program.object() => {
                null.step(Conversion::Checked, to)
            }
            array if to.is_array() && array.ty != to => array.step(Conversion::Checked, to),
            // The step stands for a change that erasure hides.
            value if to.is_reference() && value.source.is_some() => {
                value.step(Conversion::Widen, to)
            }
            value => value.widen(to),
        };
        let is_call = matches!(cast.kind, ExprKind::Call(_));
        self.annotated(id, if is_call { cast } else { cast.at(at) })
    }
}
