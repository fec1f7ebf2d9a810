//! Written types, beside what they resolve to: the raw ones, and the classes that they name.

use rustc_hash::FxHashSet;
use slc_defs::Code;
use slc_defs::hir::{
    Annotated, ElementRef, ExprKind, LocalKind, Qualifier, Span, TypeRef, TypeRefId,
};

use super::Linter;
use crate::{Meaning, Ty, TyKind, TypedBody};

impl Linter<'_> {
    pub(super) fn types_in_code(&mut self, typed: &TypedBody) {
        let body = &*typed.body;
        let may_be_raw = self.wants(Code::RawType).then(|| erased_places(typed));
        for (id, &ty) in typed.tables.types.iter() {
            self.written_type(&body[id], ty, may_be_raw.as_ref().is_none_or(|it| it.contains(&id)));
        }
        // javac writes out the type of a lambda's parameter, and then warns of it.
        for (id, local) in body.locals.iter().filter(|it| it.1.kind == LocalKind::LambdaParameter) {
            if let (ElementRef::Inferred, Some(class)) =
                (&body[local.ty].element, typed[id].ty.class())
            {
                self.program
                    .enclosing_classes(class)
                    .for_each(|it| self.named_class(it, local.name.span()));
            }
        }
        for (id, expr) in body.exprs.iter() {
            if let (Meaning::Type, Some(class)) = (&typed[id].meaning, typed[id].ty.class()) {
                self.named_class(class, Span { first: expr.span.last, ..expr.span });
            }
        }
    }

    /// Looks at a type and at those inside it.
    pub(super) fn written_type(&mut self, written: &TypeRef, ty: Ty, may_be_raw: bool) {
        match (&written.element, ty.element().kind()) {
            (ElementRef::Wildcard(Some((_, written))), TyKind::Wildcard(Some((_, bound)))) => {
                self.written_type(written, bound, may_be_raw);
            }
            (ElementRef::Intersection(written), TyKind::Intersection(parts)) => {
                self.written_types(written, parts, may_be_raw);
            }
            (ElementRef::Simple(_) | ElementRef::Path(_), TyKind::Class(class, mut arguments)) => {
                let program = self.program;
                let is_raw = written.segments().next_back().is_some_and(|it| it.1.is_none())
                    && arguments.is_empty();
                // A bare `list` is how SL writes one that holds anything.
                let is_alias = matches!(written.element, ElementRef::Simple(it) if it.name == slc_defs::Name::LIST);
                if is_raw && !may_be_raw && !is_alias {
                    self.raw_type(class.into(), written.span);
                }
                let classes = program.enclosing_classes(class);
                for ((name, own), class) in written.segments().rev().zip(classes) {
                    let is_qualified = name.token > written.span.first;
                    let span = if is_qualified { name.span_after_dot() } else { name.span() };
                    self.named_class(class, span);
                    let Some(own) = own else { continue };
                    let Some(outer_count) = arguments.len().checked_sub(own.len()) else { break };
                    self.written_types(own, &arguments[outer_count..], may_be_raw);
                    arguments = &arguments[..outer_count];
                }
            }
            _ => {}
        }
    }

    pub(super) fn written_types(&mut self, written: &[TypeRef], types: &[Ty], may_be_raw: bool) {
        // After an error they may not pair up.
        if written.len() == types.len() {
            written.iter().zip(types).for_each(|(it, &ty)| self.written_type(it, ty, may_be_raw));
        }
    }

    fn raw_type(&mut self, ty: Ty, span: Span) {
        let program = self.program;
        let Some(generic) = ty.class().map(|it| program.this_type(it)).filter(|&it| it != ty)
        else {
            return;
        };
        let message = format!("`{}` is a raw type", program.type_name(ty));
        let help = format!("give the type arguments of `{}`", program.type_name(generic));
        self.report(Code::RawType, span, message).help(help);
    }
}

/// The types where only the class counts, as in a cast or before `.class`.
fn erased_places(typed: &TypedBody) -> FxHashSet<TypeRefId> {
    let body = &*typed.body;
    let in_code = body.exprs.values().filter_map(|expr| match &expr.kind {
        ExprKind::Cast { ty, .. }
        | ExprKind::InstanceOf { ty, .. }
        | ExprKind::ClassLiteral(ty) => Some(*ty),
        ExprKind::This(qualifier) | ExprKind::Super(qualifier) => *qualifier,
        ExprKind::MethodReference(reference) => match reference.qualifier {
            Qualifier::Type(ty) => Some(ty),
            Qualifier::Expression(_) => None,
        },
        _ => None,
    });
    let code = body.classes.values().flat_map(|class| &class.code).chain([&body.code]);
    let qualifiers = code.flat_map(|it| &it.annotations).filter_map(|group| match group.subject {
        Annotated::Qualifier(ty, _) => Some(ty),
        _ => None,
    });
    in_code.chain(qualifiers).collect()
}
