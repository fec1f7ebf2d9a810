//! Static methods through which nested classes use what the JVM would deny them: protected
//! members of an enclosing class, `Outer.super`, and before release 11 private members.

use slc_defs::hir::{BinaryOperator, Modifiers, Primitive};
use slc_defs::{ClassId, KnownClass, MemberId, Name};
use slc_refs::Ty;

use super::Desugar;
use crate::class::{Definition, MethodOrigin, flags};
use crate::tree::{Dispatch, Expr, ExprKind, Member, MethodRef, Update, UpdateForm};

#[derive(Default)]
pub(super) struct Accessors {
    /// Each member has its position here as its number.
    members: Vec<MemberId>,
    methods: Vec<(ClassId, Definition)>,
    /// The anonymous class that the accessors of constructors name.
    pub(super) tag: Option<ClassId>,
}

impl Accessors {
    /// Only the uses of a private member share their accessors.
    fn number(&mut self, member: Member) -> usize {
        let is_shared = member.modifiers.contains(Modifiers::PRIVATE);
        self.members.iter().position(|&it| is_shared && it == member.id).unwrap_or_else(|| {
            self.members.push(member.id);
            self.members.len() - 1
        })
    }

    fn has(&self, host: ClassId, method: &MethodRef) -> bool {
        self.methods.iter().any(|(class, Definition { header, .. })| {
            (*class, header.name) == (host, method.name)
                && header.parameters.iter().map(|it| &it.ty).eq(&method.parameters)
        })
    }

    pub(super) fn take(&mut self, host: ClassId) -> impl Iterator<Item = Definition> {
        self.methods.extract_if(.., move |it| it.0 == host).map(|it| it.1)
    }
}

/// The last two digits of the name of an accessor that updates a field.
fn update_code(update: &Update) -> usize {
    use BinaryOperator::*;
    let is_decrement = usize::from(update.operator == Subtract);
    let family = match update.within.primitive() {
        None => return 84,
        Some(Primitive::Long) => 1,
        Some(Primitive::Float) => 2,
        Some(Primitive::Double) => 3,
        Some(_) => 0,
    };
    let has_long_distance = update.operand.ty.primitive() == Some(Primitive::Long);
    let first = match (update.form, update.operator) {
        (UpdateForm::Prefix, _) => return 4 + 2 * is_decrement,
        (UpdateForm::Postfix, _) => return 8 + 2 * is_decrement,
        (_, Add) => 12,
        (_, Subtract) => 20,
        (_, Multiply) => 28,
        (_, Divide) => 36,
        (_, Remainder) => 44,
        (_, ShiftLeft) => 60 + 26 * usize::from(has_long_distance),
        (_, ShiftRight) => 64 + 26 * usize::from(has_long_distance),
        (_, UnsignedShiftRight) => 68 + 26 * usize::from(has_long_distance),
        (_, BitAnd) => 72,
        (_, BitOr) => 76,
        _ => 80,
    };
    first + 2 * family
}

impl Desugar<'_> {
    /// The class that must use a member for the class at hand, if that cannot.
    fn host(&self, member: Member, receiver: Option<Ty>) -> Option<ClassId> {
        let (program, class, owner) = (self.program, self.class.id, member.id.class);
        if owner == class {
            return None;
        }
        if member.modifiers.contains(Modifiers::PRIVATE) {
            return (!self.unit.has_nests() && !program.info(owner).is_globals()).then_some(owner);
        }
        if !member.modifiers.contains(Modifiers::PROTECTED)
            || program.info(owner).package == program.info(class).package
        {
            return None;
        }
        let may_use = |&it: &ClassId| {
            program.is_subclass(it, owner)
                && receiver.is_none_or(|ty| program.is_subtype(ty, it.into()))
        };
        program.enclosing_classes(class).find(may_use).filter(|&it| it != class)
    }

    /// Replaces a use of a member, whose operands are rewritten already, if it needs an accessor.
    pub(super) fn use_accessor(&mut self, expr: &mut Expr) {
        let (member, host, code) = match &mut expr.kind {
            ExprKind::New(constructor, arguments) => {
                return self.use_constructor(constructor, arguments);
            }
            ExprKind::Call(call) if call.method.name == Name::CONSTRUCTOR => {
                return self.use_constructor(&mut call.method, &mut call.operands);
            }
            ExprKind::Call(call) => {
                let Some(member) = call.method.member else { return };
                let receiver = call
                    .operands
                    .first()
                    .filter(|_| call.dispatch != Dispatch::Static)
                    .map(|it| it.ty);
                let outer = receiver.and_then(Ty::class).filter(|&it| it != self.class.id);
                match call.dispatch {
                    Dispatch::Special if member.modifiers.contains(Modifiers::PRIVATE) => {
                        call.dispatch = Dispatch::Virtual;
                        (member, self.host(member, receiver), 0)
                    }
                    Dispatch::Special => (member, outer, 1),
                    _ => (member, self.host(member, receiver), 0),
                }
            }
            kind => {
                let (code, variable) = match kind {
                    ExprKind::Assign(operands) => (2, &operands[0].kind),
                    ExprKind::Update(update) => (update_code(update), &update.target.kind),
                    read => (0, &*read),
                };
                let ExprKind::Field(receiver, field) = variable else { return };
                let Some(member) = field.member else { return };
                (member, self.host(member, receiver.as_ref().map(|it| it.ty)), code)
            }
        };
        if let Some(host) = host {
            self.move_to_accessor(expr, member, host, code);
        }
    }

    /// Makes `expr` the body of an accessor, and its operands the arguments.
    fn move_to_accessor(&mut self, expr: &mut Expr, member: Member, host: ClassId, code: usize) {
        let (program, at, result) = (self.program, expr.at, expr.ty);
        let mut body = expr.take().at(None);
        let mut operands: Vec<(&mut Expr, Ty)> = Vec::new();
        // The receiver must be an object of both the host and the type that the member is named in.
        let receiver_type =
            |owner: Ty| if program.is_subtype(owner, host.into()) { owner } else { host.into() };
        let (variable, value) = match &mut body.kind {
            ExprKind::Call(call) => {
                let receiver =
                    (call.dispatch != Dispatch::Static).then(|| receiver_type(call.method.owner));
                operands.extend(
                    call.operands
                        .iter_mut()
                        .zip(receiver.into_iter().chain(call.method.parameters.clone())),
                );
                (None, None)
            }
            ExprKind::Assign(operands) => {
                let [target, value] = &mut **operands;
                (Some(&mut target.kind), Some((value, result)))
            }
            ExprKind::Update(update) => {
                let mut ty = update.operand.ty;
                if update.within.is_reference() {
                    if ty.primitive().is_some() {
                        let parameter =
                            if matches!(ty.primitive(), Some(Primitive::Byte | Primitive::Short)) {
                                Ty::INT
                            } else {
                                ty
                            };
                        let string = self.unit.known(KnownClass::String);
                        let method = MethodRef::new(string, "valueOf", &[parameter], string);
                        update.operand =
                            Expr::call(Dispatch::Static, method, vec![update.operand.take()]);
                    }
                    ty = program.object();
                }
                let value =
                    (update.form == UpdateForm::Compound).then_some((&mut update.operand, ty));
                (Some(&mut update.target.kind), value)
            }
            read => (Some(read), None),
        };
        if let Some(ExprKind::Field(Some(receiver), field)) = variable {
            operands.push((receiver, receiver_type(field.owner.into())));
        }
        operands.extend(value);
        let types: Vec<_> = operands.iter().map(|it| it.1).collect();
        let parameters = self.numbered_variables(types.clone());
        let reads = self.reads(&parameters);
        let arguments = operands
            .into_iter()
            .zip(reads)
            .map(|(it, read)| std::mem::replace(it.0, read))
            .collect();
        let name = format!("access${}{code:02}", self.nest.accessors.number(member));
        let method = MethodRef::new(host.into(), &name, &types, result);
        if !self.nest.accessors.has(host, &method) {
            let public = if program.info(host).is_interface() { flags::PUBLIC } else { 0 };
            let body = body.returned().at(self.unit.class_start(host));
            let mut accessor = self.synthetic(
                flags::STATIC | flags::SYNTHETIC | public,
                &name,
                parameters,
                result,
                body,
            );
            accessor.header.origin = self.origin_of_accessor(member);
            self.nest.accessors.methods.push((host, accessor));
        }
        *expr = Expr::call(Dispatch::Static, method, arguments).at(at);
    }

    fn origin_of_accessor(&self, member: Member) -> MethodOrigin {
        let is_field = member.id.key.kind == slc_defs::hir::MemberKind::Field;
        let method = if is_field { None } else { self.unit.declared(member.id) };
        let throws = method.into_iter().flat_map(|it| &it.throws);
        MethodOrigin::Synthetic(throws.map(|&it| self.program.erasure(it)).collect())
    }

    /// Calls a private constructor through another, which a parameter of a nameless class sets apart.
    fn use_constructor(&mut self, constructor: &mut MethodRef, arguments: &mut Vec<Expr>) {
        let Some(member) =
            constructor.member.filter(|it| it.modifiers.contains(Modifiers::PRIVATE))
        else {
            return;
        };
        let Some(host) = self.host(member, None) else { return };
        self.nest.accessors.number(member);
        let first = format!("{}$1", self.unit.class_name(self.nest.top_level));
        self.nest.accessors.tag = self.unit.class_named(&first);
        let tag = self.nest.accessors.tag.unwrap_or_else(|| self.shared_helper());
        let private = constructor.clone();
        constructor.parameters.push(tag.into());
        constructor.member = None;
        arguments.push(Expr::null());
        if !self.nest.accessors.has(host, constructor) {
            let parameters = self.numbered_variables(constructor.parameters.clone());
            let mut operands = vec![Expr::this(host)];
            operands.extend(self.reads(&parameters[..private.parameters.len()]));
            let body = Expr::call(Dispatch::Special, private, operands)
                .statement()
                .at(self.unit.class_start(host));
            let mut accessor =
                self.synthetic(flags::SYNTHETIC, "<init>", parameters, Ty::VOID, body);
            accessor.header.origin = self.origin_of_accessor(member);
            self.nest.accessors.methods.push((host, accessor));
        }
    }
}
