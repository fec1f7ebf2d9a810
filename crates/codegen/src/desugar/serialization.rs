//! `$deserializeLambda$`, which makes a serializable lambda again from its `SerializedLambda`.

use slc_defs::hir::BinaryOperator;
use slc_defs::{KnownClass, Name};
use slc_refs::{Ty, Value};

use super::Desugar;
use crate::class::flags;
use crate::emit::handle_kind;
use crate::tree::{Dispatch, Expr, ExprKind, Loadable, MethodRef, Stmt, Switch};

impl Desugar<'_> {
    pub(super) fn deserializer(&mut self) {
        if self.class.serializable.is_empty() {
            return;
        }
        let (program, string) = (self.program, self.unit.known(KnownClass::String));
        let class = self.unit.library("java.lang.invoke.SerializedLambda");
        let parameter = self.symbols.named(Name::new("lambda"), class);
        let form = self.symbols.read(parameter);
        let mut groups: Vec<(Name, Vec<Stmt>)> = Vec::new();
        for function in std::mem::take(&mut self.class.serializable) {
            let Some((name, test)) = self.recognize(&form, function) else { continue };
            match groups.iter_mut().find(|it| it.0 == name) {
                Some((_, tests)) => tests.push(test),
                None => groups.push((name, vec![test])),
            }
        }
        // javac's cases are in the order of a hash table of the names.
        let buckets = (groups.len() * 4).div_ceil(3).next_power_of_two().max(16) as u32;
        groups.sort_by_key(|it| {
            let hash = super::switches::hash_code(it.0.as_str().encode_utf16()).cast_unsigned();
            (hash ^ hash >> 16) % buckets
        });
        let cases = groups
            .into_iter()
            .map(|(name, tests)| (Value::String(name.as_str().encode_utf16().collect()), tests));
        let switch = Switch::statement(self.symbols, form.get("getImplMethodName", string), cases);
        let message = vec![Expr::string(program, "Invalid lambda deserialization")];
        let error = Expr::construct(
            self.unit.library("java.lang.IllegalArgumentException"),
            &[string],
            message,
        );
        let switch = switch.at(self.unit.class_start(self.class.id));
        let mut body = Stmt::block(vec![switch, Stmt::throw(error)]);
        self.frame = super::Frame::default();
        self.function_body(&[], &mut body);
        let flags = flags::PRIVATE | flags::STATIC | flags::SYNTHETIC;
        let method =
            self.synthetic(flags, "$deserializeLambda$", vec![parameter], program.object(), body);
        self.class.lambdas.push(method);
    }

    /// The name of a function's method, and the statement that returns it if `form` describes it.
    fn recognize(&self, form: &Expr, mut function: Expr) -> Option<(Name, Stmt)> {
        let (unit, program, object) = (self.unit, self.program, self.program.object());
        let ExprKind::Dynamic(call) = &mut function.kind else { return None };
        let [Loadable::MethodType(signature), Loadable::Method(dispatch, method), ..] =
            &call.constants[..]
        else {
            return None;
        };
        let kind = Expr::int(handle_kind(unit, *dispatch, method) as i32);
        let mut test =
            form.clone().get("getImplMethodKind", Ty::INT).test(BinaryOperator::Equal, kind);
        for (getter, expected) in [
            ("getFunctionalInterfaceClass", &*unit.internal_name(function.ty)),
            ("getFunctionalInterfaceMethodName", call.name.as_str()),
            ("getFunctionalInterfaceMethodSignature", signature),
            ("getImplClass", &*unit.internal_name(self.declaring_class(method))),
            (
                "getImplMethodSignature",
                &unit.method_descriptor(method.parameters.iter().copied(), method.result),
            ),
        ] {
            let operands = vec![
                form.clone().get(getter, unit.known(KnownClass::String)),
                Expr::string(program, expected),
            ];
            test = test.and(Expr::call(
                Dispatch::Virtual,
                MethodRef::new(object, "equals", &[object], Ty::BOOLEAN),
                operands,
            ));
        }
        let name = method.name;
        for (index, argument) in (0..).zip(&mut call.arguments) {
            let getter = MethodRef::new(form.ty, "getCapturedArg", &[Ty::INT], object);
            *argument = Expr::call(Dispatch::Virtual, getter, vec![form.clone(), Expr::int(index)])
                .cast(program, argument.ty);
        }
        Some((name, Stmt::when(test, function.at(None).returned())))
    }

    /// A `SerializedLambda` names the class that declares the method, whichever the handle names.
    fn declaring_class(&self, method: &MethodRef) -> Ty {
        method.member.map_or(method.owner, |it| it.id.class.into())
    }
}
