//! Lambdas and method references (JLS 15.27, 15.13).

use slc_defs::hir::{self, ExprId, LambdaBody, Modifiers, Placement, Qualifier};
use slc_defs::{ClassId, KnownClass, Name};
use slc_refs::{self as refs, Callee, Meaning, Ty};

use super::calls::{method_ref, set_result};
use super::{Builder, Construction, Operand, error};
use crate::tree::{
    Call, Conversion, Dispatch, Expr, ExprKind, Function, FunctionCode, FunctionForm,
    FunctionShape, Stmt,
};

impl Builder<'_> {
    fn shape(&self, id: ExprId, function: &refs::Function) -> FunctionShape {
        let (program, unit, method) = (self.program, self.unit, &function.method);
        let declared = unit.declared(method.id).unwrap_or(method);
        let mut markers: Vec<_> =
            self.typed[id].ty.parts().iter().map(|&it| self.erase(it)).collect();
        let is_serializable = markers.iter().any(|&it| program.is_a(it, KnownClass::Serializable));
        let namesakes = markers.iter().filter_map(|it| it.class());
        let namesakes = namesakes.flat_map(|it| program.methods_named(it, method.id.key.name));
        let mut bridges = Vec::new();
        for other in namesakes.filter(|it| it.modifiers.is_abstract() && it.id != method.id) {
            let descriptor = unit.declared_descriptor(other);
            if other.formals.len() == method.formals.len()
                && descriptor != unit.declared_descriptor(declared)
                && !bridges.contains(&descriptor)
                && program
                    .declared_methods(program.known(KnownClass::Object), other.id.key.name)
                    .all(|it| !program.have_same_erasure(it, other))
            {
                bridges.push(descriptor);
            }
        }
        let has_method =
            |it: &Ty| it.class().is_some_and(|it| program.is_subclass(it, method.id.class));
        let interface = markers.iter().copied().find(has_method).unwrap_or(method.id.class.into());
        let implied = [interface, program.object(), unit.known(KnownClass::Serializable)];
        markers.retain(|it| !implied.contains(it));
        let erased = method_ref(unit, declared, interface);
        // The erasure of an intersection may lose the bound that the interface declares.
        let within = |ty: Ty, bound: Ty| {
            let ty = program.erasure_in(method, ty);
            if ty == bound || program.is_subtype(ty, bound) { ty } else { bound }
        };
        let formals = method.formals.iter().zip(&erased.parameters);
        FunctionShape {
            parameters: formals.map(|(it, &bound)| within(it.ty, bound)).collect(),
            result: within(method.result, erased.result),
            throws: method.throws.iter().map(|&it| self.erase(it)).collect(),
            method: erased,
            is_serializable,
            markers,
            bridges,
        }
    }

    fn function(&self, id: ExprId, shape: FunctionShape, code: FunctionCode) -> Expr {
        let interface = shape.method.owner;
        let form = match (&self.body[id].kind, &self.typed[id].meaning) {
            (hir::ExprKind::MethodReference(written), Meaning::Function(function)) => {
                let callee = function.callee.as_ref().map(|it| it.method.id);
                FunctionForm::MethodReference { callee, is_super: self.is_on_super(written) }
            }
            _ => FunctionForm::Lambda,
        };
        let function = ExprKind::Function(Box::new(Function { shape, code, form }));
        Expr::new(function, interface).at(self.position(self.body[id].span.focus))
    }

    fn is_on_super(&self, reference: &hir::MethodReference) -> bool {
        matches!(reference.qualifier, Qualifier::Expression(it) if matches!(self.body[it].kind, hir::ExprKind::Super(_)))
    }

    pub(super) fn lambda(&mut self, id: ExprId, lambda: &hir::Lambda) -> Expr {
        let Meaning::Function(function) = &self.typed[id].meaning else { return error() };
        let shape = self.shape(id, function);
        let parameters: Vec<_> = lambda.parameters.iter().map(|&it| self.variable(it)).collect();
        for (&parameter, &ty) in parameters.iter().zip(&shape.parameters) {
            self.symbols[parameter].ty = ty;
        }
        let outer_result = std::mem::replace(&mut self.result, shape.result);
        let body = match lambda.body {
            LambdaBody::Block(block) => self.statement(block),
            LambdaBody::Expression(value) => {
                let at = self.position(self.body[value].span.first);
                match shape.result {
                    Ty::VOID => self.with_result(value, Ty::VOID).expr.statement().at(at),
                    result => self.value_as(value, result).returned().at(at),
                }
            }
        };
        self.result = outer_result;
        self.function(id, shape, FunctionCode::Lambda(parameters, body))
    }

    pub(super) fn method_reference(&mut self, id: ExprId, written: &hir::MethodReference) -> Expr {
        let Meaning::Function(function) = &self.typed[id].meaning else { return error() };
        let shape = self.shape(id, function);
        let (site, value) = match written.qualifier {
            Qualifier::Type(ty) => (self.erase(self.written(ty)), None),
            Qualifier::Expression(it) => {
                (self.type_of(it), Some(it).filter(|&it| self.typed[it].meaning != Meaning::Type))
            }
        };
        let is_super = self.is_on_super(written);
        let dispatch = if is_super { Dispatch::Special } else { Dispatch::Virtual };
        let mut receiver = value.map(|it| self.value(it).non_null());
        let has_intersection = function
            .method
            .formals
            .iter()
            .map(|it| it.ty)
            .chain(value.map(|it| self.typed[it].ty))
            .any(|it| self.program.nonvariable_bound(it).parts().len() > 1);
        let direct = function
            .callee
            .as_ref()
            .filter(|it| !is_super && !has_intersection && self.has_handle(it));
        if let Some(callee) = direct {
            // A handle names the class that declares its method, or an interface in place of `Object`.
            let owner = Ty::from(callee.method.id.class);
            let mut method =
                self.callee_ref(callee, if owner == self.program.object() { site } else { owner });
            let dispatch = match callee.method.modifiers.is_static() {
                _ if written.name.name == Name::CONSTRUCTOR => {
                    (method.name, method.result) = (Name::CONSTRUCTOR, Ty::VOID);
                    Dispatch::Special
                }
                true => Dispatch::Static,
                false => Dispatch::Virtual,
            };
            let receiver = receiver.map(|it| match it.kind {
                ExprKind::This(class) if class != self.class => it.step(Conversion::NonNull, site),
                _ => it.widen(site),
            });
            let operands = receiver.into_iter().collect();
            let call = Call { dispatch, method, operands, is_component: false };
            return self.annotated(id, self.function(id, shape, FunctionCode::Handle(call)));
        }
        let mut first = Vec::new();
        if !is_super {
            receiver = receiver.map(|it| self.symbols.keep(it, &mut first));
        }
        let names = (0..).map(|index| Name::new(&format!("x${index}")));
        let parameters: Vec<_> = shape
            .parameters
            .iter()
            .zip(names)
            .map(|(&ty, name)| self.symbols.named(name, ty))
            .collect();
        let mut operands: Vec<Operand> =
            parameters.iter().map(|&it| self.symbols.read(it).into()).collect();
        if function.is_unbound && !operands.is_empty() {
            receiver = Some(operands.remove(0).convert(self.program, site));
        }
        let result = match (&function.callee, receiver) {
            (Some(callee), _) if written.name.name == Name::CONSTRUCTOR => {
                let implicit_this = self.enclosing_instance(callee.method.id.class);
                let construction = Construction { implicit_this, ..Construction::default() };
                self.construct(callee, construction, operands).into()
            }
            (Some(callee), receiver) => {
                let mut expr = self.invoke(callee, site, dispatch, receiver, operands);
                if self.is_signature_polymorphic(&callee.method) {
                    set_result(&mut expr, self.program.object(), shape.result);
                    expr.into()
                } else {
                    Operand { expr, ty: self.erase(callee.method.result) }
                }
            }
            (None, Some(array)) => array.get("clone", self.program.object()).into(),
            (None, None) => {
                let lengths = operands.into_iter().map(|it| it.convert(self.program, Ty::INT));
                Expr::new(ExprKind::NewArray(lengths.collect()), site).into()
            }
        };
        let body: Stmt = match shape.result {
            Ty::VOID => Operand::convert(result, self.program, Ty::VOID).statement(),
            ty => result.convert(self.program, ty).returned(),
        };
        let code =
            FunctionCode::Lambda(parameters, body.at(self.position(self.body[id].span.focus)));
        self.annotated(id, self.function(id, shape, code)).after(first)
    }

    /// The enclosing class whose `this` a new object of the member class `class` is tied to.
    fn enclosing_instance(&self, class: ClassId) -> Option<ClassId> {
        let (program, info) = (self.program, self.program.info(class));
        let outer =
            info.enclosing_instance().filter(|_| info.placement == Some(Placement::Member))?;
        program.enclosing_classes(self.class).find(|&it| program.is_subclass(it, outer))
    }

    /// Whether a method handle here can do all that a call would.
    fn has_handle(&self, callee: &Callee) -> bool {
        let (program, method) = (self.program, &callee.method);
        let (owner, modifiers) = (method.id.class, method.modifiers);
        let is_constructor = method.id.key.kind == hir::MemberKind::Constructor;
        let is_local = || owner.as_local(program.db).is_some();
        !(callee.is_variadic
            || !program.can_access_class(program.accessor(self.class), owner)
            || self.is_signature_polymorphic(method)
            || (is_constructor && (is_local() || self.unit.outer_instance(owner).is_some()))
            // Before release 15 a lambda's class is no nestmate, so its handle reaches less than a call.
            || (modifiers.contains(Modifiers::PRIVATE)
                && owner != self.class
                && self.unit.release < 15)
            || (modifiers.contains(Modifiers::PROTECTED)
                && program.info(owner).package != program.info(self.class).package))
    }
}
