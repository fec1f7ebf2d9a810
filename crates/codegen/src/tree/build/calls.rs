//! Method calls and their arguments (JLS 15.12).

use slc_defs::hir::{self, ExprId, Modifiers};
use slc_defs::{ClassId, Name};
use slc_refs::{Callee, Meaning, Method, Program, Ty};

use super::{Builder, error};
use crate::tree::{Dispatch, Expr, ExprKind, Member, MethodRef};
use crate::unit::Unit;

/// A value, with the erasure of its type in the source.
pub(crate) struct Operand {
    pub(crate) expr: Expr,
    pub(crate) ty: Ty,
}

impl From<Expr> for Operand {
    fn from(expr: Expr) -> Self {
        Self { ty: expr.ty, expr }
    }
}

impl Operand {
    /// Its value as a `to`. Only the type in the source says which box it is.
    pub(crate) fn convert(self, program: Program<'_>, to: Ty) -> Expr {
        match to.primitive() {
            Some(_) => self.expr.convert(program, self.ty).convert(program, to),
            None => self.expr.convert(program, to),
        }
    }
}

/// A method or a constructor, given as it is declared, as a member of `owner`.
pub(crate) fn method_ref(unit: &Unit, declared: &Method, owner: Ty) -> MethodRef {
    MethodRef {
        owner,
        name: declared.id.key.name,
        parameters: unit.parameter_types(declared),
        result: unit.program_of(declared.id.class).erasure(declared.result),
        member: Some(Member { id: declared.id, modifiers: declared.modifiers }),
    }
}

/// The arguments of a call in `class`, converted, and packed if the call is variadic.
pub(super) fn arguments(
    unit: &Unit,
    program: Program<'_>,
    class: ClassId,
    callee: &Callee,
    operands: Vec<Operand>,
) -> Vec<Expr> {
    let declared = unit.declared(callee.method.id).unwrap_or(&callee.method);
    let mut operands = operands.into_iter();
    let formals = callee.method.formals.iter().zip(&declared.formals).enumerate();
    let arguments = formals.map(|(position, (inferred, &formal))| {
        let (inferred, required) =
            (program.erasure(inferred.ty), unit.erased_formal(program, formal));
        let argument = if callee.is_variadic && position + 1 == declared.formals.len() {
            let component = inferred.component().unwrap_or(Ty::ERROR);
            let items = operands.by_ref().map(|it| it.convert(program, component));
            Expr::new(ExprKind::ArrayLiteral(items.collect()), inferred)
        } else {
            let Some(operand) = operands.next() else { return error() };
            if formal.is_ref {
                return Expr { ty: required, ..operand.expr };
            }
            let is_hidden = inferred != required
                && operand.expr.ty.is_reference()
                && (inferred.element().class())
                    .is_some_and(|it| !program.can_access_class(program.accessor(class), it));
            operand.convert(program, if is_hidden { required } else { inferred })
        };
        // The verifier takes any object for an interface.
        match inferred == required
            || program.is_interface_type(required.element())
                && argument.ty.dimensions() == required.dimensions()
        {
            true => argument,
            false => argument.convert(program, required),
        }
    });
    arguments.collect()
}

impl Builder<'_> {
    pub(super) fn operands(&mut self, list: hir::ExprList) -> Vec<Operand> {
        self.body[list].iter().map(|&it| self.operand(it)).collect()
    }

    /// The method that a call runs, when it is sought in `site`.
    pub(super) fn callee_ref(&self, callee: &Callee, site: Ty) -> MethodRef {
        let declared = self.unit.declared(callee.method.id).unwrap_or(&callee.method);
        method_ref(self.unit, declared, self.qualifier(site, declared.id, declared.modifiers))
    }

    pub(super) fn call(&mut self, id: ExprId, name: ExprId, written: hir::ExprList) -> Expr {
        let receiver = match self.body[name].kind {
            hir::ExprKind::Select { receiver, .. } => Some(receiver),
            _ => None,
        };
        let at = self.position(self.body[id].span.focus);
        let callee = match (&self.typed[id].meaning, receiver) {
            (Meaning::Call(callee), _) => callee,
            (Meaning::ArrayClone, Some(array)) => {
                return self.value(array).get("clone", self.program.object()).at(at);
            }
            _ => return error(),
        };
        let is_static = callee.method.modifiers.is_static();
        let site = match (receiver, callee.implicit_this) {
            (Some(receiver), _) => self.type_of(receiver),
            (None, Some(class)) => class.into(),
            (None, None) => self.implicit_qualifier(callee.method.id).into(),
        };
        let (mut first, mut dispatch) = (Vec::new(), Dispatch::Virtual);
        let object = match receiver {
            Some(receiver) if is_static => {
                first = self.discarded_receiver(receiver, callee.method.id.class);
                None
            }
            Some(receiver) => {
                if matches!(self.body[receiver].kind, hir::ExprKind::Super(_)) {
                    dispatch = Dispatch::Special;
                }
                Some(self.value(receiver))
            }
            None => callee.implicit_this.map(Expr::this),
        };
        let operands = self.operands(written);
        let call = self.invoke(callee, site, dispatch, object, operands).at(at);
        self.annotated(id, call).after(first)
    }

    pub(super) fn invoke(
        &self,
        callee: &Callee,
        site: Ty,
        dispatch: Dispatch,
        receiver: Option<Expr>,
        operands: Vec<Operand>,
    ) -> Expr {
        let (program, mut method) = (self.program, self.callee_ref(callee, site));
        let mut arguments = if self.is_signature_polymorphic(&callee.method) {
            let void = self.unit.known(slc_defs::KnownClass::Void);
            method.parameters =
                operands.iter().map(|it| if it.ty == Ty::NULL { void } else { it.ty }).collect();
            let operands = operands.into_iter().zip(&method.parameters);
            operands.map(|(it, &ty)| it.convert(program, ty)).collect()
        } else {
            arguments(self.unit, program, self.class, callee, operands)
        };
        let Some(receiver) = receiver else {
            return Expr::call(Dispatch::Static, method, arguments);
        };
        arguments.insert(0, receiver.convert(program, method.owner));
        Expr::call(dispatch, method, arguments)
    }

    /// Whether each call of a method has a descriptor of its own (JLS 15.12.3).
    pub(super) fn is_signature_polymorphic(&self, method: &Method) -> bool {
        method.modifiers.contains(Modifiers::VARARGS)
            && method.formals.len() == 1
            && method.modifiers.contains(Modifiers::NATIVE)
            && matches!(
                &*self.unit.class_name(method.id.class),
                "java/lang/invoke/MethodHandle" | "java/lang/invoke/VarHandle"
            )
    }

    /// An expression, which has the result `to` if it is a signature-polymorphic call that
    /// declares `Object`. A cast or a statement around it says what `to` is.
    pub(super) fn with_result(&mut self, id: ExprId, to: Ty) -> Operand {
        let mut operand = self.operand(id);
        let Meaning::Call(callee) = &self.typed[self.body.without_parentheses(id)].meaning else {
            return operand;
        };
        if self.is_signature_polymorphic(&callee.method) {
            set_result(&mut operand.expr, self.program.object(), to);
            operand.ty = operand.expr.ty;
        }
        operand
    }

    /// The call that a statement makes on a value without arguments, such as `iterator()`.
    pub(super) fn implied_call(&self, receiver: Expr, name: Name, fallback: ClassId) -> Expr {
        let program = self.program;
        let class = receiver.ty.class().filter(|&it| program.is_subclass(it, fallback));
        let class = class.unwrap_or(fallback);
        let namesakes = program.methods_named(class, name).iter();
        let Some(method) = namesakes.filter(|it| it.formals.is_empty()).reduce(|best, other| {
            let [old, new] = [best, other].map(|it| self.erase(it.result));
            let is_better =
                best.modifiers.is_abstract() && old != new && program.is_subtype(new, old);
            if is_better { other } else { best }
        }) else {
            return error();
        };
        let callee = Callee { method: method.clone(), is_variadic: false, implicit_this: None };
        self.invoke(&callee, class.into(), Dispatch::Virtual, Some(receiver), Vec::new())
    }
}

pub(super) fn set_result(call: &mut Expr, object: Ty, to: Ty) {
    if call.ty == object {
        call.ty = to;
        match &mut call.kind {
            ExprKind::Call(call) => call.method.result = to,
            ExprKind::Annotated(_, _, call) => set_result(call, object, to),
            _ => {}
        }
    }
}
