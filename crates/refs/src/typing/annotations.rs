//! The annotations of a member (JLS 9.7).

mod predefined;
mod repeats;
mod targets;
mod values;

use slc_defs::hir::{Annotation, AnnotationGroup, ExprId, ExprKind, MemberCode, Span};
use slc_defs::{ClassId, Code, KnownClass, Site};
use smallvec::SmallVec;

use super::Walk;
use crate::Ty;

/// An annotation whose interface is known.
#[derive(Clone, Copy)]
struct Applied<'a> {
    class: ClassId,
    annotation: &'a Annotation,
    span: Span,
}

impl Walk<'_> {
    /// Checks every annotation in a member's header and code, once that code is typed.
    pub(crate) fn annotations(&mut self, code: &MemberCode) {
        let (body, mut previous) = (self.body, None);
        for group in &code.annotations {
            // Each declarator of `@A int a, b;` has a copy.
            let start = body[group.annotations].first().map(|&first| body[first].span);
            if std::mem::replace(&mut previous, start) != start {
                self.annotation_group(group);
            }
        }
    }

    fn annotation_group(&mut self, group: &AnnotationGroup) {
        let (body, program) = (self.body, self.program);
        let place = self.annotated_place(group.subject);
        let mut applied = SmallVec::<[Applied<'_>; 4]>::new();
        for &id in &body[group.annotations] {
            let ExprKind::Annotation(annotation) = &body[id].kind else { continue };
            let Some(class) = self.annotation_interface(id, annotation) else { continue };
            let this = Applied { class, annotation, span: body[id].span };
            // Most annotations are this one, which has no more to check.
            let is_plain_override = class == program.known(KnownClass::Override)
                && annotation.arguments.is_empty()
                && place.is_method();
            if !is_plain_override {
                let shape = program.annotation_shape(class, body);
                self.annotation_elements(this, &shape);
                if self.check_target(this, shape.targets(), &place) {
                    self.check_predefined(this, &place);
                }
            }
            applied.push(this);
        }
        if applied.len() > 1 {
            self.check_repeats(&applied, &place);
        }
        self.check_annotated_file(group, &place);
    }

    /// Types an annotation that is the value of an element, and gives its type.
    pub(crate) fn annotation(&mut self, id: ExprId, annotation: &Annotation) -> Ty {
        let Some(class) = self.annotation_interface(id, annotation) else { return Ty::ERROR };
        let shape = self.program.annotation_shape(class, self.body);
        self.annotation_elements(Applied { class, annotation, span: self.span(id) }, &shape);
        class.into()
    }

    /// The interface that an annotation names. If there is none, its values are typed alone.
    fn annotation_interface(&mut self, id: ExprId, annotation: &Annotation) -> Option<ClassId> {
        let ty = self.written_type(annotation.ty);
        if let Some(class) = ty.class().filter(|&it| self.program.is_annotation_interface(it)) {
            self.record(id, ty);
            return Some(class);
        }
        if !ty.has_error() {
            let message =
                format!("`{}` is not an annotation interface", self.program.type_name(ty));
            let error =
                self.report(Code::InvalidAnnotation, self.body[annotation.ty].span, message);
            error.labels.extend(ty.class().map(|it| (Site::Class(it), "declared here".to_owned())));
            error.help("only a type declared with `@interface` can follow `@`");
        }
        for &argument in &annotation.arguments {
            self.unknown_element(argument);
        }
        None
    }
}
