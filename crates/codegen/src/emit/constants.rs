//! Constants, calls and `invokedynamic`: the instructions that refer to the pool.

use slc_classfile::Op;
use slc_classfile::write::{self, Handle, MemberRef};
use slc_defs::Name;
use slc_defs::hir::Modifiers;
use slc_refs::{Ty, Value};

use super::Emitter;
use crate::tree::{Bootstrap, Dispatch, FieldRef, Loadable, MethodRef};
use crate::unit::Unit;

/// A constant as the pool holds it.
pub(crate) fn loadable(value: &Value) -> write::Loadable<'_> {
    match *value {
        Value::String(ref units) => write::Loadable::Utf16(units),
        Value::Long(value) => write::Loadable::Long(value),
        Value::Float(value) => write::Loadable::Float(value),
        Value::Double(value) => write::Loadable::Double(value),
        Value::Boolean(value) => write::Loadable::Integer(value.into()),
        _ => write::Loadable::Integer(value.as_int().unwrap_or_default()),
    }
}

fn is_private(method: &MethodRef) -> bool {
    method.member.is_some_and(|it| it.modifiers.contains(Modifiers::PRIVATE))
}

fn in_interface(unit: &Unit, method: &MethodRef) -> bool {
    method.owner.class().is_some_and(|it| unit.is_interface(it))
}

/// What the handle for a method does.
pub(crate) fn handle_kind(unit: &Unit, dispatch: Dispatch, method: &MethodRef) -> Handle {
    match dispatch {
        _ if method.name == Name::CONSTRUCTOR => Handle::NewInvokeSpecial,
        Dispatch::Static => Handle::InvokeStatic,
        Dispatch::Special => Handle::InvokeSpecial,
        Dispatch::Virtual if is_private(method) && unit.release < 15 => Handle::InvokeSpecial,
        Dispatch::Virtual if in_interface(unit, method) => Handle::InvokeInterface,
        Dispatch::Virtual => Handle::InvokeVirtual,
    }
}

fn bootstrap_method(bootstrap: Bootstrap) -> MemberRef<'static> {
    macro_rules! linker {
        ($owner:literal, $name:literal, $ty:literal, $rest:literal, $result:literal) => {
            MemberRef {
                owner: concat!("java/lang/", $owner),
                name: $name,
                descriptor: concat!(
                    "(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/invoke/",
                    $ty,
                    ";",
                    $rest,
                    ")Ljava/lang/",
                    $result,
                    ";"
                ),
                in_interface: false,
            }
        };
        ($owner:literal, $name:literal, $rest:literal) => {
            linker!($owner, $name, "MethodType", $rest, "invoke/CallSite")
        };
    }
    match bootstrap {
        Bootstrap::Metafactory => linker!(
            "invoke/LambdaMetafactory",
            "metafactory",
            "Ljava/lang/invoke/MethodType;Ljava/lang/invoke/MethodHandle;Ljava/lang/invoke/MethodType;"
        ),
        Bootstrap::AltMetafactory => {
            linker!("invoke/LambdaMetafactory", "altMetafactory", "[Ljava/lang/Object;")
        }
        Bootstrap::Concat => {
            linker!(
                "invoke/StringConcatFactory",
                "makeConcatWithConstants",
                "Ljava/lang/String;[Ljava/lang/Object;"
            )
        }
        Bootstrap::ObjectMethods => linker!(
            "runtime/ObjectMethods",
            "bootstrap",
            "TypeDescriptor",
            "Ljava/lang/Class;Ljava/lang/String;[Ljava/lang/invoke/MethodHandle;",
            "Object"
        ),
        Bootstrap::TypeSwitch => {
            linker!("runtime/SwitchBootstraps", "typeSwitch", "[Ljava/lang/Object;")
        }
        Bootstrap::EnumSwitch => {
            linker!("runtime/SwitchBootstraps", "enumSwitch", "[Ljava/lang/Object;")
        }
    }
}

impl Emitter<'_, '_> {
    pub(super) fn invoke(&mut self, dispatch: Dispatch, method: &MethodRef) {
        let (unit, in_interface) = (self.unit, in_interface(self.unit, method));
        let op = match dispatch {
            Dispatch::Static => Op::invokestatic,
            Dispatch::Special => Op::invokespecial,
            Dispatch::Virtual if is_private(method) && !unit.has_nests() => Op::invokespecial,
            Dispatch::Virtual if in_interface => Op::invokeinterface,
            Dispatch::Virtual => Op::invokevirtual,
        };
        let (owner, name) = (&unit.internal_name(method.owner), method.name.as_str());
        let descriptor = &unit.method_descriptor(method.parameters.iter().copied(), method.result);
        self.code.invoke(op, MemberRef { owner, name, descriptor, in_interface });
    }

    /// Calls a method of a class of the platform.
    pub(super) fn invoke_library(&mut self, op: Op, owner: &str, name: &str, descriptor: &str) {
        self.code.invoke(op, MemberRef { owner, name, descriptor, in_interface: false });
    }

    pub(super) fn field(&mut self, op: Op, field: FieldRef) {
        self.observe_access(op, field);
        self.code.field(
            op,
            &self.unit.class_name(field.owner),
            field.name.as_str(),
            &self.unit.descriptor(field.ty),
        );
    }

    pub(super) fn class_literal(&mut self, ty: Ty) {
        let wrapper = match ty {
            Ty::VOID => self.unit.known(slc_defs::KnownClass::Void),
            _ => self.unit.program.boxed(ty),
        };
        match wrapper.class().filter(|_| wrapper != ty) {
            Some(owner) => {
                let class = self.unit.known(slc_defs::KnownClass::Class);
                self.field(Op::getstatic, FieldRef::new(owner, "TYPE", class));
            }
            None => self.code.constant(write::Loadable::Class(&self.unit.internal_name(ty))),
        }
    }

    /// An `invokedynamic` whose arguments are on the stack.
    pub(super) fn invoke_dynamic(
        &mut self,
        bootstrap: Bootstrap,
        constants: &[Loadable],
        name: &str,
        descriptor: &str,
    ) {
        if !self.code.is_reachable() {
            return;
        }
        let unit = self.unit;
        let texts = constants.iter().map(|constant| match constant {
            Loadable::Value(_) | Loadable::MethodType(_) => ("".into(), String::new(), 0),
            Loadable::Class(ty) => (unit.internal_name(*ty), String::new(), 0),
            Loadable::Method(_, it) => (
                unit.internal_name(it.owner),
                unit.method_descriptor(it.parameters.iter().copied(), it.result),
                0,
            ),
            Loadable::Getter(it) => (unit.class_name(it.owner), unit.descriptor(it.ty), 0),
            Loadable::EnumConstant(it) => ("".into(), String::new(), self.enum_description(it)),
        });
        let texts: Vec<_> = texts.collect();
        let arguments =
            constants.iter().zip(&texts).map(|(constant, (owner, descriptor, bootstrap))| {
                let member = |name: Name, in_interface| MemberRef {
                    owner,
                    name: name.as_str(),
                    descriptor,
                    in_interface,
                };
                match constant {
                    Loadable::Value(value) => loadable(value),
                    Loadable::Class(_) => write::Loadable::Class(owner),
                    Loadable::MethodType(descriptor) => write::Loadable::MethodType(descriptor),
                    Loadable::Method(dispatch, it) => write::Loadable::MethodHandle(
                        handle_kind(unit, *dispatch, it),
                        member(it.name, in_interface(unit, it)),
                    ),
                    Loadable::Getter(it) => {
                        write::Loadable::MethodHandle(Handle::GetField, member(it.name, false))
                    }
                    Loadable::EnumConstant(_) => invoked(*bootstrap, "Ljava/lang/Enum$EnumDesc;"),
                }
            });
        self.code.invoke_dynamic(
            bootstrap_method(bootstrap),
            &arguments.collect::<Vec<_>>(),
            name,
            descriptor,
        );
    }

    /// The bootstrap method of a constant `EnumDesc.of(ClassDesc.of(class), name)`.
    fn enum_description(&mut self, constant: &FieldRef) -> u16 {
        const INVOKE: MemberRef = MemberRef {
            owner: "java/lang/invoke/ConstantBootstraps",
            name: "invoke",
            descriptor: "(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/Class;\
                Ljava/lang/invoke/MethodHandle;[Ljava/lang/Object;)Ljava/lang/Object;",
            in_interface: false,
        };
        let factory = |owner, descriptor, in_interface| {
            write::Loadable::MethodHandle(
                Handle::InvokeStatic,
                MemberRef { owner, name: "of", descriptor, in_interface },
            )
        };
        let name = self.unit.class_name(constant.owner).replace('/', ".");
        let of_class = factory(
            "java/lang/constant/ClassDesc",
            "(Ljava/lang/String;)Ljava/lang/constant/ClassDesc;",
            true,
        );
        let class = self.code.pool.bootstrap(INVOKE, &[of_class, write::Loadable::String(&name)]);
        let descriptor =
            "(Ljava/lang/constant/ClassDesc;Ljava/lang/String;)Ljava/lang/Enum$EnumDesc;";
        let arguments = [
            factory("java/lang/Enum$EnumDesc", descriptor, false),
            invoked(class, "Ljava/lang/constant/ClassDesc;"),
            write::Loadable::String(constant.name.as_str()),
        ];
        self.code.pool.bootstrap(INVOKE, &arguments)
    }
}

fn invoked(bootstrap: u16, descriptor: &str) -> write::Loadable<'_> {
    write::Loadable::Dynamic { bootstrap, name: "invoke", descriptor }
}
