//! The methods of records, bridges, and the entry point of a file's globals.

use std::sync::Arc;

use slc_defs::{KnownClass, Name};
use slc_refs::{Method, Ty, Value};

use super::Desugar;
use crate::class::{Bridge, MethodOrigin, flags};
use crate::tree::build::method_ref;
use crate::tree::{Bootstrap, Dispatch, Dynamic, Expr, ExprKind, FieldRef, Loadable};

impl Desugar<'_> {
    /// Defines the methods that a record has without declaring them (JLS 8.10.3).
    pub(super) fn record_methods(&mut self, mut methods: Vec<&Arc<Method>>) {
        let (program, class) = (self.program, self.class.id);
        let fields = program.record_components(class).iter();
        let fields: Vec<_> = fields
            .map(|it| FieldRef::new(class, it.id.key.name.as_str(), program.erasure(it.ty)))
            .collect();
        methods.sort_by_key(|it| !it.modifiers.is_final());
        for method in methods {
            let (mut definition, name) = (self.declare(method, None), method.id.key.name);
            let value = match fields
                .iter()
                .find(|it| it.name == name && !method.modifiers.is_final())
            {
                Some(&field) => Expr::this(class).field(field),
                None => {
                    let names =
                        fields.iter().map(|it| it.name.as_str()).collect::<Vec<_>>().join(";");
                    let mut constants = vec![
                        Loadable::Class(class.into()),
                        Loadable::Value(Value::String(names.encode_utf16().collect())),
                    ];
                    constants.extend(fields.iter().copied().map(Loadable::Getter));
                    let arguments = [Expr::this(class)]
                        .into_iter()
                        .chain(self.reads(&definition.parameters))
                        .collect();
                    let call =
                        Dynamic { bootstrap: Bootstrap::ObjectMethods, name, constants, arguments };
                    Expr::new(ExprKind::Dynamic(Box::new(call)), definition.header.result)
                }
            };
            definition.body = Some(value.returned().at(self.unit.class_start(class)));
            self.class.methods.push(definition);
        }
    }

    pub(super) fn bridge(&mut self, bridge: Bridge) {
        let (unit, program, class) = (self.unit, self.program, self.class.id);
        let Bridge { overridden, implementation } = &bridge;
        let (dispatch, owner) = match program.supertypes(class).superclass {
            Some(superclass)
                if implementation.id.class != class
                    && program.is_subclass(superclass, implementation.id.class) =>
            {
                (Dispatch::Special, superclass)
            }
            _ => (Dispatch::Virtual, class),
        };
        let (own, target) = (
            method_ref(unit, overridden, class.into()),
            method_ref(unit, implementation, owner.into()),
        );
        let variables = self.numbered_variables(own.parameters);
        let formals = unit.written_formals(implementation.id);
        for (&variable, written) in variables.iter().zip(formals) {
            self.symbols[variable].name = written.name.name;
        }
        let mut operands = vec![Expr::this(class)];
        for ((value, &ty), formal) in
            self.reads(&variables).into_iter().zip(&target.parameters).zip(&implementation.formals)
        {
            let referent = program.erasure(formal.ty);
            operands.push(match formal.is_ref {
                true => Expr::new(
                    ExprKind::Reference(Box::new(Expr::new(
                        ExprKind::Referent(Box::new(value)),
                        referent,
                    ))),
                    ty,
                ),
                false => value.convert(program, ty),
            });
        }
        let call =
            Expr::call(dispatch, crate::tree::MethodRef { member: None, ..target }, operands);
        let mut body =
            call.convert(program, own.result).returned().at(self.unit.class_start(class));
        self.frame = super::Frame { name: own.name.as_str(), ..super::Frame::default() };
        self.function_body(&variables, &mut body);
        let access = flags::of(implementation.modifiers & slc_defs::hir::Modifiers::ACCESS);
        let flags = access | flags::BRIDGE | flags::SYNTHETIC;
        let mut definition = self.synthetic(flags, own.name.as_str(), variables, own.result, body);
        for (parameter, written) in definition.header.parameters.iter_mut().zip(formals) {
            parameter.flags = flags::SYNTHETIC | flags::of(written.modifiers) & flags::FINAL;
        }
        definition.header.origin = MethodOrigin::Bridge(bridge);
        self.class.methods.push(definition);
    }

    /// Gives globals with a `main` the `public static void main(String[])` that any JVM starts.
    pub(super) fn entry_point(&mut self) {
        let strings = self.unit.known(KnownClass::String).array(1);
        let main_with = |methods: &[crate::class::Definition], types: &[Ty]| {
            methods.iter().map(|it| &it.header).position(|it| {
                it.name == Name::MAIN
                    && it.result == Ty::VOID
                    && it.parameters.iter().map(|it| &it.ty).eq(types)
            })
        };
        if let Some(index) = main_with(&self.class.methods, &[strings]) {
            let flags = &mut self.class.methods[index].header.flags;
            *flags = *flags & !flags::PROTECTED | flags::PUBLIC;
        } else if main_with(&self.class.methods, &[]).is_some() {
            let main = crate::tree::MethodRef::new(self.class.id.into(), "main", &[], Ty::VOID);
            let body = Expr::call(Dispatch::Static, main, Vec::new()).statement();
            let (flags, parameters) = (
                flags::PUBLIC | flags::STATIC | flags::SYNTHETIC,
                self.numbered_variables([strings]),
            );
            let definition = self.synthetic(flags, "main", parameters, Ty::VOID, body);
            self.class.methods.push(definition);
        }
    }
}
