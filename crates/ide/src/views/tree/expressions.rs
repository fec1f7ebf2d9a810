//! The nodes of expressions.

use slc_codegen::tree::{self, Call, Expr, ExprKind, Function, FunctionCode, FunctionForm};
use slc_codegen::tree::{MethodRef, StmtKind, Update, UpdateForm};
use slc_defs::hir::{self, BinaryOperator, Modifiers};
use slc_defs::{ClassId, Name};
use slc_refs::Meaning;

use super::builder::{Attachment, Builder, Key, child};
use super::conversions::{Context, Core};
use super::{Construct, Dispatch, Reference, Role};

impl Builder<'_> {
    /// Adds the node of an expression, and then what runs before its operands.
    fn open(&mut self, under: Attachment, core: &Core<'_>, construct: Construct) -> usize {
        let node = self.add_typed(under, construct, core.at, (core.ty, core.sizes));
        for statement in core.first {
            match &statement.kind {
                StmtKind::Expression(value) => self.expression(child(node, Role::Discarded), value),
                StmtKind::Declare(_, Some(value)) => {
                    self.expression(child(node, Role::Receiver), value)
                }
                _ => {}
            }
        }
        node
    }

    fn operands<'e>(&mut self, node: usize, role: Role, all: impl IntoIterator<Item = &'e Expr>) {
        all.into_iter().for_each(|it| self.expression(child(node, role), it));
    }

    pub(super) fn unconverted(&mut self, under: Attachment, core: &Core<'_>) {
        let (construct, roles, operands): (_, &[Role], &[Expr]) = match &core.expr.kind {
            ExprKind::Null => (Construct::Null, &[], &[]),
            ExprKind::Constant(value) => (Construct::Constant(value.into()), &[], &[]),
            ExprKind::NextItem(_) => (Construct::NextElement, &[], &[]),
            &ExprKind::ClassLiteral(of) => {
                (Construct::ClassLiteral { of: self.program().qualified_type_name(of) }, &[], &[])
            }
            ExprKind::Length(array) => (Construct::ArrayLength, &[Role::Receiver], one(array)),
            ExprKind::Element(both) => {
                (Construct::Element, &[Role::Receiver, Role::Index], &**both)
            }
            ExprKind::ListElement(both) => {
                (Construct::ListElement, &[Role::Receiver, Role::Index], &**both)
            }
            ExprKind::NewArray(lengths) => (Construct::NewArray, &[Role::Length], lengths),
            ExprKind::ArrayLiteral(items) => (Construct::Array, &[Role::Element], items),
            ExprKind::List(items) => (Construct::List, &[Role::Element], items),
            ExprKind::Reference(variable) => (Construct::Address, &[Role::Value], one(variable)),
            ExprKind::Unary(operator, operand) => {
                (Construct::Unary { operator: operator.symbol() }, &[Role::Value], one(operand))
            }
            ExprKind::Binary(operator, both) => (
                Construct::Binary { operator: operator.symbol() },
                &[Role::Left, Role::Right],
                &**both,
            ),
            ExprKind::Concat(both) => {
                (Construct::Binary { operator: "+" }, &[Role::Left, Role::Right], both)
            }
            ExprKind::Conditional(parts) => {
                (Construct::Conditional, &[Role::Condition, Role::Then, Role::Else], &**parts)
            }
            ExprKind::Assign(both) => (Construct::Assign, &[Role::Target, Role::Value], &**both),
            ExprKind::InstanceOf(operand, of) => {
                let of = self.program().qualified_type_name(*of);
                (Construct::InstanceOf { of }, &[Role::Value], one(operand))
            }
            ExprKind::Call(call)
                if call.method.member.is_none() && call.method.owner.is_array() =>
            {
                (Construct::ArrayClone, &[Role::Receiver], &call.operands)
            }
            ExprKind::Referent(parameter) => {
                return self.unconverted(under, &Core { expr: parameter, ..*core });
            }
            &ExprKind::This(class) => {
                let node =
                    self.open(under, core, Construct::This { class: self.class_reference(class) });
                return self.refer(node, [Some(Key::Class(class)), None]);
            }
            &ExprKind::Variable(id) => {
                let name = self.trees.symbols[id].name.to_string();
                let variable = Reference { name, declaration: None, symbol: None };
                let node = self.open(under, core, Construct::Local { variable });
                return self.refer(node, [Some(Key::Variable(id)), None]);
            }
            ExprKind::Field(receiver, tree::FieldRef { member: Some(field), .. }) => {
                let node = self.open(
                    under,
                    core,
                    Construct::Field { variable: self.member_reference(field.id) },
                );
                self.refer(node, [Some(Key::Member(field.id)), None]);
                return self.operands(node, Role::Receiver, receiver.as_deref());
            }
            ExprKind::Call(call) => return self.call(under, core, call),
            ExprKind::New(constructor, arguments)
                if let Some(class) = constructor.owner.class() =>
            {
                return self.new_object(under, core, class, arguments);
            }
            ExprKind::Update(update) => return self.update(under, core, update),
            ExprKind::Function(function) => return self.function(under, core, function),
            ExprKind::Switch(switch) => {
                let node = self.open(under, core, Construct::SwitchExpression);
                return self.switch(node, switch);
            }
            ExprKind::Matches(operand, pattern) => {
                let node = self.open(under, core, Construct::Matches);
                self.expression(child(node, Role::Value), operand);
                return self.pattern(node, pattern);
            }
            // The rest are taken off by `peel`, or made only by desugaring.
            ExprKind::Error
            | ExprKind::Field(..)
            | ExprKind::New(..)
            | ExprKind::Dynamic(_)
            | ExprKind::Convert(..)
            | ExprKind::Let(..)
            | ExprKind::Annotated(..) => (Construct::Error, &[], &[]),
        };
        let node = self.open(under, core, construct);
        for (&role, operand) in roles.iter().cycle().zip(operands) {
            let context = match (&core.expr.kind, role) {
                (ExprKind::Concat(_), _) => Context::Text,
                (_, Role::Then | Role::Else) => Context::Value(core.ty),
                (_, Role::Target) => Context::Place(&[]),
                (_, Role::Element) if core.sizes.len() > 1 => Context::Place(&core.sizes[1..]),
                _ => Context::Typed,
            };
            self.expression_in(child(node, role), operand, context);
        }
    }

    fn update(&mut self, under: Attachment, core: &Core<'_>, update: &Update) {
        let operation_type = self.program().type_name(update.within);
        let construct = match update.form {
            UpdateForm::Compound => {
                Construct::CompoundAssign { operator: update.operator.symbol(), operation_type }
            }
            form => Construct::Increment {
                operator: if update.operator == BinaryOperator::Add { "++" } else { "--" },
                is_postfix: form == UpdateForm::Postfix,
                operation_type,
            },
        };
        let node = self.open(under, core, construct);
        self.expression_in(child(node, Role::Target), &update.target, Context::Place(&[]));
        if update.form == UpdateForm::Compound {
            let context = if update.within.is_reference() { Context::Text } else { Context::Typed };
            self.expression_in(child(node, Role::Value), &update.operand, context);
        }
    }

    /// The constructors of `Enum` and `Record` are called without being looked up.
    fn method_reference(&self, method: &MethodRef) -> (Reference, Option<Key>) {
        let program = self.program();
        let only =
            || program.methods_named(method.owner.class()?, method.name).first().map(|it| it.id);
        match method.member.map(|it| it.id).or_else(only) {
            Some(id) => (self.member_reference(id), Some(Key::Member(id))),
            None => {
                let name =
                    format!("{}.{}()", program.qualified_type_name(method.owner), method.name);
                (Reference { name, declaration: None, symbol: None }, None)
            }
        }
    }

    fn call(&mut self, under: Attachment, core: &Core<'_>, call: &Call) {
        let is_private =
            call.method.member.is_some_and(|it| it.modifiers.contains(Modifiers::PRIVATE));
        let dispatch = match call.dispatch {
            tree::Dispatch::Static => Dispatch::Static,
            tree::Dispatch::Virtual if !is_private => Dispatch::Virtual,
            _ => Dispatch::Direct,
        };
        let (method, key) = self.method_reference(&call.method);
        let node = self.open(under, core, Construct::Call { method, dispatch });
        self.refer(node, [key, None]);
        let (receiver, mut arguments) =
            call.operands.split_at(usize::from(dispatch != Dispatch::Static));
        self.operands(node, Role::Receiver, receiver);
        if let Some(class) =
            call.method.owner.class().filter(|_| call.method.name == Name::CONSTRUCTOR)
        {
            let outer;
            (outer, arguments) = self.trees.split_arguments(class, arguments);
            self.operands(node, Role::Outer, outer);
        }
        self.operands(node, Role::Argument, arguments);
    }

    fn new_object(&mut self, under: Attachment, core: &Core<'_>, class: ClassId, all: &[Expr]) {
        let (mut outer, mut arguments) = self.trees.split_arguments(class, all);
        let mut callee = None;
        if let Some((typed, id)) = self.describer.body.zip(core.source) {
            if let Meaning::Call(it) = &typed[id].meaning {
                callee = Some(it.method.id);
            }
            // An anonymous class takes the enclosing instance of its superclass as a formal.
            if let hir::ExprKind::New(new) = &typed.body[id].kind
                && let (Some(_), Some(_), [written, rest @ ..]) = (new.class, new.outer, arguments)
            {
                (outer, arguments) = (Some(written), rest);
            }
        }
        let constructor = callee.map(|it| self.member_reference(it));
        let node = self.open(
            under,
            core,
            Construct::New { class: self.class_reference(class), constructor },
        );
        self.refer(node, [Some(Key::Class(class)), callee.map(Key::Member)]);
        self.operands(node, Role::Outer, outer);
        self.operands(node, Role::Argument, arguments);
    }

    fn function(&mut self, under: Attachment, core: &Core<'_>, function: &Function) {
        let (method, key) = self.method_reference(&function.shape.method);
        let (construct, named) = match function.form {
            FunctionForm::MethodReference { callee: named, is_super } => (
                Construct::MethodReference {
                    method,
                    is_super,
                    callee: named.map(|it| self.member_reference(it)),
                },
                named,
            ),
            _ => (Construct::Lambda { method }, None),
        };
        let node = self.open(under, core, construct);
        self.refer(node, [key, named.map(Key::Member)]);
        match &function.code {
            FunctionCode::Handle(call) => self.operands(node, Role::Receiver, &call.operands),
            FunctionCode::Lambda(parameters, body) if function.form == FunctionForm::Lambda => {
                parameters.iter().for_each(|&it| _ = self.local(child(node, Role::Parameter), it));
                self.statement(child(node, Role::Body), body);
            }
            FunctionCode::Lambda(..) => {}
        }
    }
}

fn one(operand: &Expr) -> &[Expr] {
    std::slice::from_ref(operand)
}
