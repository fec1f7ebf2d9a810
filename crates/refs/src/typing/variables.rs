//! Declarations of local variables, and the initialisers of all variables.

use slc_defs::hir::{ElementRef, ExprId, ExprKind, Local, LocalId, LocalKind, Modifiers};
use slc_defs::{Code, KnownClass};

use super::Walk;
use crate::{Ty, Value};

impl Walk<'_> {
    /// Declares a variable of the type written for it, or of its initialiser's.
    pub(super) fn declare(&mut self, id: LocalId) -> Ty {
        let local = &self.body[id];
        if self.body[local.ty].element != ElementRef::Inferred {
            let ty = self.written_type(local.ty);
            self.declare_as(id, ty);
            return ty;
        }
        self.check_redeclaration(local);
        self.being_inferred.push(id);
        let ty = self.inferred_type(local);
        self.being_inferred.pop();
        self.tables[id].ty = self.record_type(local.ty, ty);
        if let Some(initializer) = local.initializer {
            self.finish_initializer(id, self.constant_as(initializer, ty), false);
        }
        ty
    }

    /// The type of a `var` (JLS 14.4.1).
    fn inferred_type(&mut self, local: &Local) -> Ty {
        let form =
            local.initializer.map(|it| (it, &self.body[self.body.without_parentheses(it)].kind));
        let lack = match form {
            _ if local.modifiers.contains(Modifiers::SIZED) => "is sized",
            None => "has no initialiser",
            Some((_, ExprKind::Lambda(_))) => "is given a lambda, which has no type of its own",
            Some((_, ExprKind::MethodReference(_))) => {
                "is given a method reference, which has no type of its own"
            }
            Some((_, ExprKind::ArrayInitializer(_))) => {
                "is given `{…}`, which has no type of its own"
            }
            Some((initializer, _)) => match self.expression(initializer) {
                Ty::VOID => return self.report_uninferable(local, "is given a `void` call"),
                Ty::NULL => {
                    return self.report_uninferable(
                        local,
                        "is given `null`, which says nothing of its type",
                    );
                }
                ty => return self.program.upward_projection(ty),
            },
        };
        local.initializer.map(|initializer| self.initialize(initializer, Ty::ERROR, &[]));
        if self.body.has_errors && local.initializer.is_none() {
            Ty::ERROR
        } else {
            self.report_uninferable(local, lack)
        }
    }

    fn report_uninferable(&mut self, local: &Local, lack: &str) -> Ty {
        let message = format!("`var` cannot find a type for `{}`: it {lack}", local.name.name);
        self.report(Code::CannotInfer, local.name.span(), message).help("write its type");
        Ty::ERROR
    }

    fn check_redeclaration(&mut self, local: &Local) {
        let name = local.name;
        // With commas for semicolons, `for (int i = 0, i < n, i++)` seems to declare `i` twice.
        let is_misread = |earlier: &Local| {
            self.body.has_errors && self.body[local.ty].span == self.body[earlier.ty].span
                // `delete p;` and `Return n;` were not meant to declare anything.
                || self.tables.types.get(local.ty).is_some_and(|ty| ty.is_error())
                    && local.initializer.is_none()
                    && self.body[local.ty].last_name().is_some_and(|it| crate::scope::habits::for_type(it.name).is_some())
        };
        if let Some(earlier) =
            self.local_in_scope(local.shadows, name.token).map(|it| &self.body[it])
            && earlier.class == local.class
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
    }

    pub(super) fn declare_as(&mut self, id: LocalId, ty: Ty) {
        let local = &self.body[id];
        let name = local.name;
        self.tables[id].ty = ty;
        self.check_redeclaration(local);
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
        self.finish_initializer(id, value, !sizes.is_empty());
    }

    fn finish_initializer(&mut self, id: LocalId, value: Option<Value>, is_sized: bool) {
        let local = &self.body[id];
        self.tables[id].constant = value.filter(|_| local.modifiers.is_final());
        if let Some(initializer) = local.initializer.filter(|_| local.modifiers.is_static()) {
            self.require_static_initializer(initializer, is_sized);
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
