//! The nodes of expressions, with implicit receivers and varargs arrays made explicit.

use slc_defs::hir::{
    BinaryOperator, ExprId, ExprKind, ExprList, Modifiers, New, TokenIndex, TypeRefId,
    UnaryOperator,
};
use slc_defs::{ClassId, KnownClass};
use slc_refs::{Callee, Meaning, Ty, TypedBody};

use super::builder::{Attachment, Builder, Key, child};
use super::{Construct, Dispatch, Reference, Role};

impl Builder<'_, '_> {
    /// Adds the initialiser of a variable with these sizes.
    pub(super) fn initializer(
        &mut self,
        typed: &TypedBody,
        under: Attachment,
        id: ExprId,
        sizes: &[u32],
    ) {
        match (&typed.body[id].kind, sizes) {
            (ExprKind::ArrayInitializer(elements), [_, inner @ ..]) => {
                let token = typed.body[id].span.first;
                let node = self.add_typed(under, Construct::Array, token, (typed[id].ty, sizes));
                for &element in &typed.body[*elements] {
                    self.initializer(typed, child(node, Role::Element), element, inner);
                }
            }
            _ => self.expression(typed, under, id),
        }
    }

    /// Adds an expression that is not a constant, a cast or in parentheses, with its own type.
    pub(super) fn unconverted(&mut self, typed: &TypedBody, under: Attachment, id: ExprId) {
        let (body, meaning) = (&*typed.body, &typed[id].meaning);
        let token = body[id].span.focus;
        let sizes = typed.tables.expr_sizes.get(&id).map_or(&[][..], |sizes| sizes);
        let add = |this: &mut Self, construct| {
            this.add_typed(under, construct, token, (typed[id].ty, sizes))
        };
        let with = |this: &mut Self, construct, operands: &[(Role, ExprId)]| {
            let node = add(this, construct);
            operands.iter().for_each(|&(role, it)| this.expression(typed, child(node, role), it));
        };
        let with_all = |this: &mut Self, construct, role, operands: ExprList| {
            let node = add(this, construct);
            body[operands].iter().for_each(|&it| this.expression(typed, child(node, role), it));
        };
        match (&body[id].kind, meaning) {
            (ExprKind::Null, _) => with(self, Construct::Null, &[]),
            (ExprKind::This(_) | ExprKind::Super(_), Meaning::This(class)) => {
                self.this(under, *class, token);
            }
            (_, &Meaning::Local(local)) => {
                let variable =
                    Reference { name: body[local].name.name.to_string(), declaration: None };
                let node = add(self, Construct::Local { variable });
                self.refer(node, [Some(Key::Local(typed.member, local)), None]);
            }
            (_, Meaning::Field(field, this)) => {
                let node =
                    add(self, Construct::Field { variable: self.member_reference(field.id) });
                self.refer(node, [Some(Key::Member(field.id)), None]);
                self.receiver(typed, node, id, field.modifiers, *this);
            }
            (_, &Meaning::ArrayElement { array, index }) => {
                with(self, Construct::Element, &[(Role::Receiver, array), (Role::Index, index)]);
            }
            (&ExprKind::Index { base, index }, Meaning::ListElement) => {
                with(self, Construct::ListElement, &[(Role::Receiver, base), (Role::Index, index)]);
            }
            (&ExprKind::Select { receiver, .. }, Meaning::ArrayLength) => {
                with(self, Construct::ArrayLength, &[(Role::Receiver, receiver)]);
            }
            (ExprKind::Call { callee, .. }, Meaning::ArrayClone) => {
                let node = add(self, Construct::ArrayClone);
                self.receiver(typed, node, *callee, Modifiers::empty(), None);
            }
            (ExprKind::Call { callee: name, arguments }, Meaning::Call(callee)) => {
                let method = self.method_reference(&callee.method);
                let node =
                    add(self, Construct::Call { method, dispatch: dispatch(typed, *name, callee) });
                self.refer(node, [Some(Key::Member(callee.method.id)), None]);
                self.receiver(typed, node, *name, callee.method.modifiers, callee.implicit_this);
                self.arguments(typed, node, callee, *arguments, token);
            }
            (ExprKind::ConstructorCall(call), Meaning::Call(callee)) => {
                let node = self.constructor_call(under, callee, token);
                self.outer(typed, node, call.outer, callee, token);
                self.arguments(typed, node, callee, call.arguments, token);
            }
            (ExprKind::New(new), _) => self.new_object(typed, under, id, new),
            (ExprKind::NewArray { lengths, .. }, _) => {
                with_all(self, Construct::NewArray, Role::Length, *lengths);
            }
            (ExprKind::NewInitializedArray { initializer, .. }, _) => {
                self.unconverted(typed, under, *initializer);
            }
            (ExprKind::ArrayInitializer(elements), _) => {
                with_all(self, Construct::Array, Role::Element, *elements);
            }
            (ExprKind::List(elements), _) => {
                with_all(self, Construct::List, Role::Element, *elements)
            }
            (ExprKind::ClassLiteral(ty), _) => {
                with(self, Construct::ClassLiteral { of: self.written_type(typed, *ty) }, &[]);
            }
            (&ExprKind::Ref(variable), _) => {
                with(self, Construct::Address, &[(Role::Value, variable)])
            }
            (&ExprKind::InstanceOf { operand, ty }, _) => {
                let of = self.written_type(typed, ty);
                with(self, Construct::InstanceOf { of }, &[(Role::Value, operand)]);
            }
            (&ExprKind::Conditional { condition, then, otherwise }, _) => {
                let node = add(self, Construct::Conditional);
                self.expression_as(typed, child(node, Role::Condition), condition, Ty::BOOLEAN);
                self.expression_as(typed, child(node, Role::Then), then, typed[id].ty);
                self.expression_as(typed, child(node, Role::Else), otherwise, typed[id].ty);
            }
            (&ExprKind::Unary { operator, operand }, _) if operator.assigns() => {
                let is_postfix =
                    matches!(operator, UnaryOperator::PostIncrement | UnaryOperator::PostDecrement);
                let operation_type = self.program.type_name(typed[operand].converted);
                let operator = operator.symbol();
                let node = add(self, Construct::Increment { operator, is_postfix, operation_type });
                self.target(typed, node, operand);
            }
            (&ExprKind::Unary { operator, operand }, _) => {
                with(
                    self,
                    Construct::Unary { operator: operator.symbol() },
                    &[(Role::Value, operand)],
                );
            }
            (&ExprKind::Binary { operator, left, right }, _) => {
                let node = add(self, Construct::Binary { operator: operator.symbol() });
                for (role, operand) in [(Role::Left, left), (Role::Right, right)] {
                    self.operand(typed, child(node, role), operand, (operator, typed[id].ty));
                }
            }
            (&ExprKind::Assign { operator: None, target, value }, _) => {
                let node = add(self, Construct::Assign);
                self.target(typed, node, target);
                self.expression(typed, child(node, Role::Value), value);
            }
            (&ExprKind::Assign { operator: Some(operator), target, value }, _) => {
                let ty = typed[target].converted;
                let operation_type = self.program.type_name(ty);
                let node = add(
                    self,
                    Construct::CompoundAssign { operator: operator.symbol(), operation_type },
                );
                self.target(typed, node, target);
                self.operand(typed, child(node, Role::Value), value, (operator, ty));
            }
            (ExprKind::Lambda(_), _) => with(self, omitted("lambda"), &[]),
            (ExprKind::MethodReference(_), _) => with(self, omitted("method reference"), &[]),
            (ExprKind::Switch(_), _) => with(self, omitted("switch expression"), &[]),
            (ExprKind::Matches { .. }, _) => with(self, omitted("pattern matching"), &[]),
            _ => with(self, Construct::Error, &[]),
        }
    }

    pub(super) fn written_type(&self, typed: &TypedBody, ty: TypeRefId) -> String {
        self.program.qualified_type_name(typed.tables.types.get(ty).copied().unwrap_or(Ty::ERROR))
    }

    fn target(&mut self, typed: &TypedBody, node: usize, target: ExprId) {
        self.expression_as(typed, child(node, Role::Target), target, typed[target].ty);
    }

    /// Adds an operand of an operator that is done in a type.
    fn operand(
        &mut self,
        typed: &TypedBody,
        under: Attachment,
        id: ExprId,
        of: (BinaryOperator, Ty),
    ) {
        if of.0 == BinaryOperator::Add && of.1.is_reference() {
            self.text(typed, under, id);
        } else {
            self.expression(typed, under, id);
        }
    }

    fn this(&mut self, under: Attachment, class: ClassId, token: TokenIndex) {
        let construct = Construct::This { class: self.class_reference(class) };
        let node = self.add_typed(under, construct, token, (self.program.this_type(class), &[]));
        self.refer(node, [Some(Key::Class(class)), None]);
    }

    /// Adds the object through which `name` reaches a member with these modifiers.
    fn receiver(
        &mut self,
        typed: &TypedBody,
        node: usize,
        name: ExprId,
        modifiers: Modifiers,
        implicit: Option<ClassId>,
    ) {
        let role = if modifiers.is_static() { Role::Discarded } else { Role::Receiver };
        match (&typed.body[name].kind, implicit) {
            (&ExprKind::Select { receiver, .. }, _) => {
                let is_value =
                    !matches!(typed[receiver].meaning, Meaning::Type | Meaning::Package(_));
                if is_value {
                    self.expression(typed, child(node, role), receiver);
                }
            }
            (_, Some(class)) if role == Role::Receiver => {
                self.this(child(node, role), class, typed.body[name].span.first);
            }
            _ => {}
        }
    }

    /// Adds a `this(…)` or `super(…)` with its receiver.
    pub(super) fn constructor_call(
        &mut self,
        under: Attachment,
        callee: &Callee,
        token: TokenIndex,
    ) -> usize {
        let method = self.method_reference(&callee.method);
        let construct = Construct::Call { method, dispatch: Dispatch::Direct };
        let node = self.add_typed(under, construct, token, (Ty::VOID, &[]));
        self.refer(node, [Some(Key::Member(callee.method.id)), None]);
        self.this(child(node, Role::Receiver), self.class, token);
        node
    }

    fn new_object(&mut self, typed: &TypedBody, under: Attachment, id: ExprId, new: &New) {
        let (ty, token) = (typed[id].ty, typed.body[id].span.focus);
        let callee =
            if let Meaning::Call(callee) = &typed[id].meaning { Some(callee) } else { None };
        let class = new.class.map(|class| typed.class_id(Some(class))).or(ty.class());
        let construct = match class {
            Some(class) if callee.is_none() && class == self.program.known(KnownClass::List) => {
                Construct::List
            }
            Some(class) => Construct::New {
                class: self.class_reference(class),
                constructor: callee.map(|callee| self.method_reference(&callee.method)),
            },
            None => Construct::Error,
        };
        let node = self.add_typed(under, construct, token, (ty, &[]));
        self.refer(node, [class.map(Key::Class), callee.map(|it| Key::Member(it.method.id))]);
        if let Some(callee) = callee {
            self.outer(typed, node, new.outer, callee, token);
            self.arguments(typed, node, callee, new.arguments, token);
        }
    }

    fn outer(
        &mut self,
        typed: &TypedBody,
        node: usize,
        written: Option<ExprId>,
        callee: &Callee,
        token: TokenIndex,
    ) {
        match written {
            Some(outer) => self.expression(typed, child(node, Role::Outer), outer),
            None => self.implicit_outer(node, callee, token),
        }
    }

    pub(super) fn implicit_outer(&mut self, node: usize, callee: &Callee, token: TokenIndex) {
        if let Some(class) = callee.implicit_this {
            self.this(child(node, Role::Outer), class, token);
        }
    }

    fn arguments(
        &mut self,
        typed: &TypedBody,
        node: usize,
        callee: &Callee,
        arguments: ExprList,
        token: TokenIndex,
    ) {
        let fixed = callee.method.formals.len().saturating_sub(callee.is_variadic.into());
        let mut arguments = typed.body[arguments].iter();
        for &argument in arguments.by_ref().take(fixed) {
            self.expression(typed, child(node, Role::Argument), argument);
        }
        if let Some(array) = self.pack_varargs(node, callee, token) {
            arguments.for_each(|&it| self.expression(typed, child(array, Role::Element), it));
        }
    }

    /// Adds the array that a varargs call packs its last arguments into.
    pub(super) fn pack_varargs(
        &mut self,
        node: usize,
        callee: &Callee,
        token: TokenIndex,
    ) -> Option<usize> {
        let formal = callee.method.formals.last().filter(|_| callee.is_variadic)?;
        Some(self.add_typed(child(node, Role::Argument), Construct::Array, token, (formal.ty, &[])))
    }
}

pub(super) fn omitted(construct: &'static str) -> Construct {
    Construct::Omitted { construct }
}

fn dispatch(typed: &TypedBody, name: ExprId, callee: &Callee) -> Dispatch {
    let is_super = matches!(typed.body[name].kind, ExprKind::Select { receiver, .. }
        if matches!(typed.body[receiver].kind, ExprKind::Super(_)));
    match callee.method.modifiers {
        modifiers if modifiers.is_static() => Dispatch::Static,
        modifiers if is_super || modifiers.contains(Modifiers::PRIVATE) => Dispatch::Direct,
        _ => Dispatch::Virtual,
    }
}
