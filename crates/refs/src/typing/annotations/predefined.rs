//! The annotations to which the language gives a meaning (JLS 9.6.4). What `@Override` says of a
//! method is checked with the class's declarations.

use slc_defs::hir::{MemberKind, Modifiers, Targets};
use slc_defs::{Code, KnownClass, Remedy, Site};

use super::Applied;
use super::targets::AnnotationContext;
use crate::classes::annotation_shape::{constant_name, values_of};
use crate::typing::Walk;
use crate::{NotFunctional, implied_modifiers};

impl Walk<'_> {
    /// `applied` may stand at `place`.
    pub(super) fn check_predefined(&mut self, applied: Applied<'_>, place: &AnnotationContext<'_>) {
        let program = self.program;
        let is = |known| applied.class == program.known(known);
        if is(KnownClass::FunctionalInterface) {
            self.check_functional_interface(applied);
        } else if is(KnownClass::SafeVarargs) {
            self.check_safe_varargs(applied, place);
        } else if is(KnownClass::Repeatable) {
            self.check_repeatable(applied);
        } else if is(KnownClass::Target) {
            self.check_distinct_targets(applied);
        }
    }

    fn check_functional_interface(&mut self, applied: Applied<'_>) {
        let (program, class) = (self.program, self.class());
        let Err(reason) = program.function_type(program.this_type(class)) else { return };
        let (fault, methods) = match &reason {
            NotFunctional::Unknown | NotFunctional::NoParameterization => return,
            NotFunctional::NotInterface if program.is_annotation_interface(class) => {
                ("it is an annotation interface", vec![])
            }
            NotFunctional::NotInterface => ("it is not an interface", vec![]),
            NotFunctional::Sealed => ("it is sealed", vec![]),
            NotFunctional::NoMethod => {
                ("it has no abstract method other than those of `Object`", vec![])
            }
            NotFunctional::TwoMethods(first, second) => {
                ("it has more than one abstract method", vec![first, second])
            }
            NotFunctional::RefParameter(method) => {
                ("its method has a `ref` parameter", vec![method])
            }
        };
        let message =
            format!("`{}` is not a functional interface: {fault}", program.class_name(class));
        let error = self.report(Code::InvalidAnnotation, applied.span, message);
        for method in methods {
            error.label(
                Site::Member(method.id),
                format!("`{}` is abstract", program.signature(method)),
            );
        }
    }

    fn check_safe_varargs(&mut self, applied: Applied<'_>, place: &AnnotationContext<'_>) {
        let (program, member) = (self.program, self.member());
        let modifiers = implied_modifiers(program.info(self.class()).header.kind, member);
        let is_component = place.declaration.contains(Targets::RECORD_COMPONENT);
        // A component passes its annotations on only to an accessor that is not written.
        let mut accessors = program.declared_methods(self.class(), member.key.name);
        if modifiers.contains(Modifiers::BROKEN)
            || (is_component
                && accessors
                    .any(|it| it.formals.is_empty() && !it.modifiers.contains(Modifiers::IMPLICIT)))
        {
            return;
        }
        let (sealing, keywords) = match program.release() {
            8 => (Modifiers::STATIC | Modifiers::FINAL, "`static` or `final`"),
            _ => (
                Modifiers::STATIC | Modifiers::FINAL | Modifiers::PRIVATE,
                "`static`, `final` or `private`",
            ),
        };
        let span = if is_component { applied.span } else { member.name_span() };
        if is_component || !modifiers.contains(Modifiers::VARARGS) {
            self.report(
                Code::InvalidAnnotation,
                span,
                "`@SafeVarargs` needs a method or constructor with a `...` parameter",
            )
            .help("remove `@SafeVarargs`")
            .remedy(Remedy::Remove(applied.span));
        } else if member.key.kind == MemberKind::Method && !modifiers.intersects(sealing) {
            let message =
                format!("`{}` can be overridden, so it cannot be `@SafeVarargs`", member.key.name);
            let remedy = Remedy::add_modifiers(self.findings.site(span), Modifiers::FINAL);
            self.report(Code::InvalidAnnotation, span, message)
                .help(format!("make it {keywords}"))
                .remedy(remedy);
        }
    }

    fn check_distinct_targets(&mut self, applied: Applied<'_>) {
        let (body, mut seen) = (self.body, Targets::empty());
        for &value in values_of(body, applied.annotation) {
            let name = constant_name(body, value);
            let Some(target) = name.and_then(|name| Targets::from_name(name.as_str())) else {
                continue;
            };
            if seen.contains(target) {
                let message =
                    format!("the target {} is listed twice", super::targets::target_names(target));
                self.report(Code::InvalidAnnotation, body[value].span, message);
            }
            seen |= target;
        }
    }
}
