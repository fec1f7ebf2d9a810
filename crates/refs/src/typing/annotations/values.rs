//! The elements of an annotation, and their values (JLS 9.7.1).

use slc_defs::hir::{ElementValue, ExprId, ExprKind, Ident, Modifiers};
use slc_defs::{Code, KnownClass, Name, Remedy, Site};

use super::Applied;
use crate::classes::annotation_shape::AnnotationShape;
use crate::constant::with_stack_room;
use crate::scope::suggestions::{closest, offer};
use crate::typing::Walk;
use crate::{Meaning, Target, Ty};

fn element_name(argument: &ElementValue) -> Name {
    argument.name.map_or(Name::VALUE, |name| name.name)
}

impl Walk<'_> {
    /// Checks that each element has one value at most, and each without a default has one.
    pub(super) fn annotation_elements(&mut self, applied: Applied<'_>, shape: &AnnotationShape) {
        let arguments = &applied.annotation.arguments;
        let mut is_understood = true;
        for (position, &argument) in arguments.iter().enumerate() {
            let name = element_name(&argument);
            let span = argument.name.map_or(self.span(argument.value), Ident::span);
            let is_unnamed = argument.name.is_none() && arguments.len() > 1;
            let Some(element) = shape.element(name).filter(|_| !is_unnamed) else {
                is_understood = false;
                if is_unnamed {
                    self.report(
                        Code::InvalidAnnotation,
                        span,
                        "this value needs its element's name",
                    )
                    .help("write `name = value`, or put the values of one array in `{…}`");
                } else if !shape.is_broken {
                    self.report_unknown_element(applied, shape, argument);
                }
                self.unknown_element(argument);
                continue;
            };
            if let Some(name) = argument.name {
                self.link(name, Target::Member(element.id), element.ty);
            }
            if let Some(first) =
                arguments[..position].iter().find_map(|it| it.name.filter(|it| it.name == name))
            {
                let first = self.findings.site(first.span());
                self.report(
                    Code::InvalidAnnotation,
                    span,
                    format!("element `{name}` is given twice"),
                )
                .label(first, "first given here");
            }
            self.element_value(argument.value, element.ty);
        }
        if is_understood {
            self.check_required_elements(applied, shape);
        }
    }

    fn report_unknown_element(
        &mut self,
        applied: Applied<'_>,
        shape: &AnnotationShape,
        argument: ElementValue,
    ) {
        let (class, name) = (self.program.class_name(applied.class), element_name(&argument));
        let span = argument.name.map_or(self.span(argument.value), Ident::span);
        let error =
            self.report(Code::UndefinedName, span, format!("`@{class}` has no element `{name}`"));
        let mut names = shape.elements.iter().map(|element| element.id.key.name.as_str());
        if argument.name.is_some() {
            offer(error, closest(name, names));
        } else if let Some(first) = names.next() {
            error.help(format!("name the element, as in `@{class}({first} = …)`"));
            error.remedy(Remedy::surround(span, format!("{first} = …")));
        }
    }

    fn check_required_elements(&mut self, applied: Applied<'_>, shape: &AnnotationShape) {
        let is_given =
            |name| applied.annotation.arguments.iter().any(|it| element_name(it) == name);
        let missing =
            shape.elements.iter().filter(|it| it.is_required && !is_given(it.id.key.name));
        let Some(first) = missing.clone().next() else { return };
        let names: Vec<_> = missing.map(|it| format!("`{}`", it.id.key.name)).collect();
        let class = self.program.class_name(applied.class);
        let message = format!("`@{class}` needs a value for {}", names.join(", "));
        self.report(Code::InvalidAnnotation, applied.span, message)
            .label(Site::Member(first.id), "declared without a default here")
            .help(format!("write `{} = …` in its parentheses", first.id.key.name));
    }

    /// Types the value of an element that an error leaves unknown.
    pub(super) fn unknown_element(&mut self, argument: ElementValue) {
        if let Some(name) = argument.name {
            self.link(name, Target::Undecided, Ty::ERROR);
        }
        self.element_value(argument.value, Ty::ERROR);
    }

    /// Types the value or the default of an element of type `ty`.
    pub(crate) fn element_value(&mut self, value: ExprId, ty: Ty) {
        let ty = if self.program.is_element_type(ty) { ty } else { Ty::ERROR };
        let (body, component) = (self.body, ty.component());
        match &body[value].kind {
            ExprKind::ArrayInitializer(values) => {
                if component.is_none() && !ty.is_error() {
                    let message =
                        format!("expected one `{}`, found `{{…}}`", self.program.type_name(ty));
                    let only = <[_; 1]>::try_from(&body[*values]).map(|[only]| [body[only].span]);
                    self.report(Code::TypeMismatch, body[value].span, message)
                        .help("remove the braces")
                        .remedy(only.ok().map(|it| Remedy::rewrite(body[value].span, "…", it)));
                }
                let component = component.unwrap_or(Ty::ERROR);
                body[*values].iter().for_each(|&value| self.element_value(value, component));
                self.record(value, component.array(1));
            }
            ExprKind::NewArray { ty: written, .. }
            | ExprKind::NewInitializedArray { ty: written, .. }
                if component.is_some() =>
            {
                self.value(value);
                let remedy = match body[value].kind {
                    ExprKind::NewInitializedArray { initializer, .. } => {
                        Some(Remedy::rewrite(body[value].span, "…", [body[initializer].span]))
                    }
                    _ => None,
                };
                self.report(
                    Code::InvalidAnnotation,
                    body[*written].span,
                    "an annotation cannot use `new`",
                )
                .help("write only the values, as in `{1, 2}`")
                .remedy(remedy);
            }
            // One value stands for an array of one.
            ExprKind::Annotation(annotation) => {
                let found = with_stack_room(|| self.annotation(value, annotation));
                let expected = component.unwrap_or(ty);
                if found != expected && !found.is_error() && !expected.is_error() {
                    let is_annotation =
                        expected.class().is_some_and(|it| self.program.is_annotation_interface(it));
                    let span =
                        if is_annotation { body[annotation.ty].span } else { body[value].span };
                    let (found, expected) = self.program.contrast(found, expected);
                    self.report(
                        Code::TypeMismatch,
                        span,
                        format!("expected `{expected}`, found `@{found}`"),
                    );
                }
            }
            _ => self.single_value(value, component.unwrap_or(ty)),
        }
    }

    fn single_value(&mut self, value: ExprId, ty: Ty) {
        let (body, program) = (self.body, self.program);
        if !self.expect(value, ty) || ty.is_error() || body.has_errors {
            return;
        }
        let class = ty.class().filter(|&class| class != program.known(KnownClass::String));
        let (is_allowed, needed, help) = match class {
            None => (
                self.tables[value].constant.is_some(),
                "a constant",
                "use literals, operators, and `final` variables that such constants initialise"
                    .to_owned(),
            ),
            Some(class) if program.info(class).is_enum() => (
                matches!(
                    self.tables[body.without_parentheses(value)].meaning,
                    Meaning::Field(field, _) if field.modifiers.contains(Modifiers::ENUM_CONSTANT)
                ),
                "an enum constant",
                format!("name one of the constants of `{}`", program.class_name(class)),
            ),
            Some(class) if program.is_annotation_interface(class) => {
                (false, "an annotation", format!("write `@{}`", program.class_name(class)))
            }
            Some(_) => (
                matches!(body[value].kind, ExprKind::ClassLiteral(_)),
                "a class literal",
                "write the name of a class, and then `.class`".to_owned(),
            ),
        };
        if !is_allowed {
            let message = format!("the value of this element must be {needed}");
            self.report(Code::NotConstant, body[value].span, message).help(help);
        }
    }
}
