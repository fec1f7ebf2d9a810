//! Declarations of local variables, and the initialisers of all variables.

use slc_defs::hir::{ExprId, ExprKind, Local, LocalId, LocalKind, Modifiers};
use slc_defs::{Code, KnownClass};

use super::Walk;
use crate::{Ty, Value, declarations};

impl Walk<'_> {
    /// Declares a variable of the type written for it.
    pub(super) fn declare(&mut self, id: LocalId) -> Ty {
        let ty = self.written_type(self.body[id].ty);
        self.declare_as(id, ty);
        ty
    }

    pub(super) fn declare_as(&mut self, id: LocalId, ty: Ty) {
        let local = &self.body[id];
        let name = local.name;
        self.tables[id].ty = ty;
        declarations::reject_override(local.modifiers, name.span(), self.findings);
        // With commas for semicolons, `for (int i = 0, i < n, i++)` seems to declare `i` twice.
        let is_misread = |earlier: &Local| {
            self.body.has_errors && self.body[local.ty].span == self.body[earlier.ty].span
        };
        if let Some(earlier) = local.redeclares.map(|earlier| &self.body[earlier])
            && ![local.kind, earlier.kind].contains(&LocalKind::Unsupported)
            && !is_misread(earlier)
        {
            let site = self.findings.site(earlier.name.span());
            let sort = if earlier.kind == LocalKind::Parameter { "a parameter" } else { "a local" };
            self.report(
                Code::Redeclared,
                name.span(),
                format!("`{}` is already declared", name.name),
            )
            .label(site, format!("first declared here, as {sort}"))
            .help("choose another name: a local may hide a field, but not a local or parameter");
        }
        let mut sizes = Box::default();
        if local.kind == LocalKind::Variable {
            sizes = self.sizes(local.sizes, ty, name.span());
        } else if local.modifiers.contains(Modifiers::SIZED) {
            let message = format!(
                "`{}` cannot be a sized array: it takes its value from elsewhere",
                name.name
            );
            self.report(Code::InvalidArraySize, name.span(), message).help("remove the size");
        }
        if !sizes.is_empty() {
            self.tables.local_sizes.insert(id, sizes.clone());
        }
        let Some(initializer) = local.initializer else {
            if local.modifiers.contains(Modifiers::STATIC | Modifiers::FINAL)
                && sizes.is_empty()
                && !self.body.has_errors
            {
                let message = format!("final variable `{}` can never get a value", name.name);
                self.report(Code::Unassigned, name.span(), message).help("give it an initialiser");
            }
            return;
        };
        let value = self.initialize(initializer, ty, &sizes);
        self.tables[id].constant = value.filter(|_| local.modifiers.is_final());
        if local.modifiers.is_static() {
            self.require_static_initializer(initializer, !sizes.is_empty());
        }
    }

    fn require_static_initializer(&mut self, initializer: ExprId, is_sized: bool) {
        let (body, typed) = (self.body, &self.tables[initializer]);
        match body[initializer].kind {
            ExprKind::ArrayInitializer(items) if is_sized => {
                body[items].iter().for_each(|&item| self.require_static_initializer(item, true));
            }
            _ if typed.constant.is_some() || typed.ty.is_error() => {}
            _ => {
                let message = "a static local's initialiser must be a constant";
                self.report(Code::NotConstant, body[initializer].span, message).help(
                    "it is set once, before the program runs; assign other values in a statement",
                );
            }
        }
    }

    /// Types a variable's initialiser, and gives the value that makes a final one a constant.
    pub(super) fn initialize(
        &mut self,
        initializer: ExprId,
        ty: Ty,
        sizes: &[u32],
    ) -> Option<Value> {
        if let ExprKind::ArrayInitializer(items) = self.body[initializer].kind {
            self.array_initializer(initializer, items, ty, sizes);
            return None;
        }
        if !sizes.is_empty() {
            if !self.value(initializer).is_error() {
                let message = "a sized array owns its elements, so only `{…}` can initialise it";
                self.report(Code::InvalidArraySize, self.span(initializer), message);
            }
            return None;
        }
        self.expect(initializer, ty);
        self.constant_as(initializer, ty)
    }

    /// The value of a constant expression as a `ty`, if that is a type that constants have.
    pub(super) fn constant_as(&self, expr: ExprId, ty: Ty) -> Option<Value> {
        let value = self.tables[expr].constant.as_ref()?;
        match (ty.primitive(), value) {
            (Some(primitive), _) => value.cast(primitive),
            (None, Value::String(_)) if ty == self.program.known(KnownClass::String).into() => {
                Some(value.clone())
            }
            (None, _) => None,
        }
    }
}
