//! Enclosing instances and captured variables, which an inner class keeps in fields.

use slc_defs::ClassId;
use slc_refs::Ty;

use super::Desugar;
use crate::tree::{Expr, ExprKind, FieldRef, VariableId};

impl Desugar<'_> {
    /// `name`, with as many `$` after it as it takes to be no written field of `class`.
    pub(super) fn unused_name(
        &self,
        class: ClassId,
        mut name: String,
        taken: &[FieldRef],
    ) -> String {
        let scope = self.unit.program_of(class).scope(class);
        let is_written = |name: &str| {
            scope
                .named(slc_defs::hir::MemberKind::Field, slc_defs::Name::new(name))
                .next()
                .is_some()
        };
        while is_written(&name) || taken.iter().any(|it| it.name.as_str() == name) {
            name.push('$');
        }
        name
    }

    /// The field for the enclosing instance of `class`, if it has one.
    pub(super) fn outer_field(&self, class: ClassId) -> Option<FieldRef> {
        let outer = self.unit.outer_instance(class)?;
        let depth =
            std::iter::successors(Some(outer), |&it| self.unit.outer_instance(it)).count() - 1;
        Some(FieldRef::new(
            class,
            &self.unused_name(class, format!("this${depth}"), &[]),
            outer.into(),
        ))
    }

    pub(super) fn captured_fields(&mut self, class: ClassId) -> Vec<(VariableId, FieldRef)> {
        let Some(typed) = self.unit.body_around(class) else { return Vec::new() };
        let (mut variables, mut fields) = (Vec::new(), Vec::new());
        for &local in self.unit.captures(class) {
            let name =
                self.unused_name(class, format!("val${}", typed.body[local].name.name), &fields);
            variables.push(self.symbols.local(self.unit, typed, local));
            fields.push(FieldRef::new(
                class,
                &name,
                typed.extend(self.program).erasure(typed[local].ty),
            ));
        }
        variables.into_iter().zip(fields).collect()
    }

    /// The `this` of the class at hand or of one around it.
    pub(super) fn this(&mut self, target: ClassId) -> Expr {
        let mut object = match self.frame.outer {
            Some(outer) if target != self.class.id => self.symbols.read(outer),
            _ => Expr::this(self.class.id),
        };
        while let Some(class) = object.ty.class().filter(|&it| it != target) {
            let Some(field) = self.outer_field(class) else {
                return Expr::new(ExprKind::Error, Ty::ERROR);
            };
            self.nest.keeps_outer.insert(class);
            object = object.field(field);
        }
        object
    }

    /// Whether a variable is a static local.
    pub(super) fn is_static(&self, variable: VariableId) -> bool {
        self.program.dialect == slc_defs::Dialect::Sl
            && (self.unit.local(self.symbols[variable]))
                .is_some_and(|(typed, local)| typed.body[local].modifiers.is_static())
    }

    /// Replaces a variable that lives outside the frame by its field.
    pub(super) fn variable(&mut self, expr: &mut Expr, variable: VariableId) {
        let Some(declaration) = self.symbols[variable].declaration else { return };
        if self.is_static(variable) {
            *expr = Expr::static_field(self.static_field(variable)).at(expr.at);
        } else if declaration.class != self.class.id && !self.frame.has_captures {
            let class = self.class.id;
            if let Some((_, field)) =
                self.captured_fields(class).into_iter().find(|it| it.0 == variable)
            {
                *expr = Expr::this(class).field(field).convert(self.program, expr.ty).at(expr.at);
            }
        }
    }
}
