//! The implicit members of an enum, and the numbers by which a `switch` knows its constants.

use std::sync::Arc;

use slc_defs::{ClassId, KnownClass, Name};
use slc_refs::{Method, Ty};

use super::{ClassState, Desugar};
use crate::class::flags;
use crate::tree::{Dispatch, Expr, ExprKind, FieldRef, MethodRef, Position, Stmt};

/// An array that gives a number for each ordinal, so that a `switch` survives a change of order.
pub(super) struct SwitchMap {
    field: FieldRef,
    class: Ty,
    /// The first `switch` that needs it.
    at: Position,
    /// Each has its position, from 1, as its number.
    constants: Vec<FieldRef>,
}

impl Desugar<'_> {
    fn values_field(&self) -> FieldRef {
        let class = self.class.id;
        FieldRef::new(
            class,
            &self.unused_name(class, "$VALUES".to_owned(), &[]),
            Ty::from(class).array(1),
        )
    }

    /// Defines `values` or `valueOf` (JLS 8.9.3).
    pub(super) fn enum_method(&mut self, method: &Arc<Method>) {
        let (program, mut definition) = (self.program, self.declare(method, None));
        let value = match definition.parameters[..] {
            [name] => {
                let operands = vec![
                    Expr::class_literal(program, self.class.id.into()),
                    self.symbols.read(name),
                ];
                let (base, types) =
                    (self.unit.known(KnownClass::Enum), [operands[0].ty, operands[1].ty]);
                Expr::call(
                    Dispatch::Static,
                    MethodRef::new(base, "valueOf", &types, base),
                    operands,
                )
            }
            _ => Expr::static_field(self.values_field()).get("clone", program.object()),
        };
        let value = value.convert(program, definition.header.result);
        definition.body = Some(value.returned().at(self.unit.class_start(self.class.id)));
        self.class.methods.push(definition);
    }

    /// Adds the array of all constants, whose initialisers come first in the static code.
    pub(super) fn enum_values(&mut self, count: usize) {
        let (class, field, at) =
            (self.class.id, self.values_field(), self.unit.class_start(self.class.id));
        let names = self.program.enum_constants(class).iter();
        let constants =
            names.map(|it| Expr::static_field(FieldRef::new(class, it.as_str(), class.into())));
        let body =
            Expr::new(ExprKind::ArrayLiteral(constants.collect()), field.ty).returned().at(at);
        let mut name = "$values".to_owned();
        while self.class.methods.iter().any(|it| it.header.name.as_str() == name) {
            name.push('$');
        }
        let flags = flags::PRIVATE | flags::STATIC;
        let method = self.synthetic(flags | flags::SYNTHETIC, &name, Vec::new(), field.ty, body);
        self.class.methods.push(method);
        self.class.add_field(field, flags | flags::FINAL);
        let values = Expr::call(
            Dispatch::Static,
            MethodRef::new(class.into(), &name, &[], field.ty),
            Vec::new(),
        );
        let code = &mut self.class.static_code;
        code.insert(
            count.min(code.len()),
            Expr::static_field(field).assign(values).statement().at(at),
        );
    }

    pub(super) fn new_helper(&mut self) -> ClassId {
        let class = self.unit.new_helper_class(self.nest.top_level);
        self.nest.helpers.push(ClassState::new(class));
        class
    }

    /// A helper class that any part of the nest may add to.
    pub(super) fn shared_helper(&mut self) -> ClassId {
        let mut helpers = self.nest.helpers.iter().map(|it| it.id);
        helpers.find(|&it| Some(it) != self.nest.statics).unwrap_or_else(|| self.new_helper())
    }

    pub(super) fn helper(&mut self, class: ClassId) -> &mut ClassState {
        let index = self.nest.helpers.iter().position(|it| it.id == class).unwrap_or_default();
        &mut self.nest.helpers[index]
    }

    /// Whether an enum is always compiled with the code at hand, which may then use its ordinals.
    fn has_fixed_ordinals(&self, class: Ty) -> bool {
        class.class().is_some_and(|it| it.outermost(self.program.db) == self.nest.top_level)
    }

    fn switch_map(&mut self, class: Ty, at: Position) -> &mut SwitchMap {
        let known = self.nest.switch_maps.iter().position(|it| it.class == class);
        let index = known.unwrap_or_else(|| {
            let name = format!("$SwitchMap${}", self.unit.internal_name(class).replace('/', "$"));
            let field = FieldRef::new(self.shared_helper(), &name, Ty::INT.array(1));
            self.nest.switch_maps.push(SwitchMap { field, class, at, constants: Vec::new() });
            self.nest.switch_maps.len() - 1
        });
        &mut self.nest.switch_maps[index]
    }

    /// The number that a `switch` has for the value of an enum.
    pub(super) fn enum_selector(&mut self, value: Expr, class: Ty) -> Expr {
        let (at, ordinal) = (value.at, value.widen(class).get("ordinal", Ty::INT));
        match self.has_fixed_ordinals(class) {
            true => ordinal,
            false => Expr::static_field(self.switch_map(class, at).field).element(ordinal),
        }
    }

    /// The number that it has for a constant.
    pub(super) fn enum_label(&mut self, constant: FieldRef) -> i32 {
        if self.has_fixed_ordinals(constant.ty) {
            let names = self.program.enum_constants(constant.owner);
            return names.iter().position(|&it| it == constant.name).unwrap_or_default() as i32;
        }
        let constants = &mut self.switch_map(constant.ty, None).constants;
        let index = constants.iter().position(|&it| it == constant).unwrap_or(constants.len());
        constants.extend((index == constants.len()).then_some(constant));
        index as i32 + 1
    }

    pub(super) fn finish_switch_maps(&mut self) {
        for SwitchMap { field, class, at, constants } in std::mem::take(&mut self.nest.switch_maps)
        {
            let values = Expr::call(
                Dispatch::Static,
                MethodRef::new(class, "values", &[], class.array(1)),
                Vec::new(),
            );
            let array = Expr::new(ExprKind::NewArray(vec![values.length()]), field.ty);
            let mut code = vec![Expr::static_field(field).assign(array).statement()];
            let missing = self.unit.library("java.lang.NoSuchFieldError");
            for (number, constant) in (1..).zip(constants) {
                let entry = Expr::static_field(field)
                    .element(Expr::static_field(constant).get("ordinal", Ty::INT));
                let exception = self.symbols.named(Name::new("ex"), missing);
                code.push(entry.assign(Expr::int(number)).statement().catching(
                    missing,
                    exception,
                    Stmt::empty(),
                ));
            }
            let helper = self.helper(field.owner);
            helper.add_field(field, flags::STATIC | flags::FINAL);
            helper.static_code.insert(0, Stmt::sequence(code).at(at));
        }
    }
}
