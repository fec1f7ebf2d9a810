//! Where an annotation may stand (JLS 9.6.4.1, 9.7.4).

use slc_defs::hir::{
    Annotated, AnnotationGroup, ClassKind, ElementRef, LocalKind, MemberKind, Modifiers, Span,
    Targets, TypeRef,
};
use slc_defs::{ClassId, Code, Remedy, Site};

use super::Applied;
use crate::typing::Walk;

/// What some annotations stand before.
pub(super) struct AnnotationContext<'a> {
    /// The targets that allow an annotation of the declaration here.
    pub(super) declaration: Targets,
    /// Whether `TYPE_USE` allows one too.
    takes_type_use: bool,
    /// The type that such an annotation is about, and the position of the name that it precedes.
    written: Option<(&'a TypeRef, usize)>,
    /// How messages name it.
    pub(super) description: &'static str,
}

impl<'a> AnnotationContext<'a> {
    fn new(declaration: Targets, description: &'static str) -> Self {
        Self { declaration, takes_type_use: true, written: None, description }
    }

    /// The same declaration, whose annotations may be about its type.
    fn of_type(self, written: &'a TypeRef) -> Self {
        let takes_type_use = !matches!(written.element, ElementRef::Void | ElementRef::Inferred);
        Self { takes_type_use, written: Some((written, 0)), ..self }
    }

    pub(super) fn is_method(&self) -> bool {
        self.declaration == Targets::METHOD
    }

    pub(super) fn allows(&self, targets: Targets) -> bool {
        targets.intersects(self.declaration)
            || (self.takes_type_use && targets.contains(Targets::TYPE_USE))
    }
}

/// The targets as the source spells them.
pub(super) fn target_names(targets: Targets) -> String {
    targets.iter_names().map(|(name, _)| format!("`{name}`")).collect::<Vec<_>>().join(", ")
}

impl<'a> Walk<'a> {
    pub(super) fn annotated_place(&self, subject: Annotated) -> AnnotationContext<'a> {
        let (body, member) = (self.body, self.member());
        let parameter = AnnotationContext::new(Targets::PARAMETER, "a parameter");
        let ty = AnnotationContext::new(Targets::empty(), "a type");
        match subject {
            Annotated::Member => self.member_place(),
            Annotated::Parameter(position) => match member.parameters.get(position as usize) {
                Some(formal) => parameter.of_type(&formal.ty),
                None => parameter,
            },
            Annotated::Local(local) => {
                let place = match body[local].kind {
                    LocalKind::Parameter
                    | LocalKind::LambdaParameter
                    | LocalKind::Catch
                    | LocalKind::MultiCatch => parameter,
                    LocalKind::Variable
                    | LocalKind::ForEach
                    | LocalKind::Resource
                    | LocalKind::Binding => {
                        AnnotationContext::new(Targets::LOCAL_VARIABLE, "a local variable")
                    }
                };
                let place = place.of_type(&body[body[local].ty]);
                // javac objects to `var` only where an initialiser gives the type.
                let is_strict =
                    matches!(body[local].kind, LocalKind::Variable | LocalKind::Resource);
                AnnotationContext { takes_type_use: place.takes_type_use || !is_strict, ..place }
            }
            Annotated::Receiver => match &member.receiver {
                Some(receiver) => ty.of_type(&receiver.ty),
                None => ty,
            },
            Annotated::TypeParameter => {
                AnnotationContext::new(Targets::TYPE_PARAMETER, "a type parameter")
            }
            Annotated::Type | Annotated::Dimension { .. } => ty,
            Annotated::Qualifier(written, position) => {
                AnnotationContext { written: Some((&body[written], position as usize)), ..ty }
            }
        }
    }

    fn member_place(&self) -> AnnotationContext<'a> {
        let member = self.member();
        match member.key.kind {
            MemberKind::Method => {
                AnnotationContext::new(Targets::METHOD, "a method").of_type(&member.ty)
            }
            MemberKind::Constructor => {
                AnnotationContext::new(Targets::CONSTRUCTOR, "a constructor")
            }
            MemberKind::Field if member.modifiers.contains(Modifiers::COMPONENT) => {
                let implied = Targets::FIELD | Targets::METHOD | Targets::PARAMETER;
                AnnotationContext::new(Targets::RECORD_COMPONENT | implied, "a record component")
                    .of_type(&member.ty)
            }
            MemberKind::Field => {
                AnnotationContext::new(Targets::FIELD, "a field").of_type(&member.ty)
            }
            MemberKind::Initializer => AnnotationContext {
                takes_type_use: false,
                ..AnnotationContext::new(Targets::empty(), "an initialiser block")
            },
            MemberKind::Header => match self.program.info(self.class()).header.kind {
                ClassKind::Annotation => AnnotationContext::new(
                    Targets::TYPE | Targets::ANNOTATION_TYPE,
                    "an annotation interface",
                ),
                ClassKind::Interface => AnnotationContext::new(Targets::TYPE, "an interface"),
                ClassKind::Unit if self.resolver.file_scope().header.module.is_some() => {
                    AnnotationContext {
                        takes_type_use: false,
                        ..AnnotationContext::new(Targets::MODULE, "a module")
                    }
                }
                ClassKind::Unit => AnnotationContext {
                    takes_type_use: false,
                    ..AnnotationContext::new(Targets::PACKAGE, "a package")
                },
                _ => AnnotationContext::new(Targets::TYPE, "a class"),
            },
        }
    }

    /// Checks that an annotation with these targets may stand at `place`, and says whether it may.
    pub(super) fn check_target(
        &mut self,
        applied: Applied<'_>,
        targets: Targets,
        place: &AnnotationContext<'_>,
    ) -> bool {
        if !place.allows(targets) {
            let name = self.program.class_name(applied.class);
            let help = match place.written.map(|(written, _)| &written.element) {
                Some(ElementRef::Void) if targets.contains(Targets::TYPE_USE) => {
                    "it annotates types, and `void` is none".to_owned()
                }
                Some(ElementRef::Inferred) if targets.contains(Targets::TYPE_USE) => {
                    "it annotates types, so write the type in place of `var`".to_owned()
                }
                _ if targets.is_empty() => {
                    "it can only be a value in another annotation".to_owned()
                }
                _ if targets == Targets::all() - Targets::TYPE_USE => {
                    "it annotates declarations only, as no `@Target` gives it `TYPE_USE`".to_owned()
                }
                _ => format!("its `@Target` allows only {}", target_names(targets)),
            };
            let message = format!("`@{name}` cannot annotate {}", place.description);
            self.report(Code::MisplacedAnnotation, applied.span, message)
                .label(Site::Class(applied.class), "declared here")
                .help(help)
                .remedy(Remedy::Remove(applied.span));
            return false;
        }
        if let Some((written, position)) = place.written
            && !targets.intersects(place.declaration)
            && let Some(scoping) = self.scoping_name(written, position)
        {
            let at_type = !place.declaration.is_empty();
            self.report_scoping_name(applied.class, written, position, at_type, scoping);
        }
        true
    }

    /// What the name at `position` is, if it only says where the type is declared. A type
    /// annotation is admissible only on a name that the rest of the type is an inner class of.
    fn scoping_name(&self, written: &TypeRef, position: usize) -> Option<&'static str> {
        let count = written.segments().count();
        if position + 1 >= count {
            return None;
        }
        let mut classes = Vec::new();
        let element = TypeRef { dimensions: 0, ..written.clone() };
        let last = self.resolver.class_named(&element, &mut classes)?;
        classes.push(last);
        let Some(annotated) = position.checked_sub(count - classes.len()) else {
            return Some("a package");
        };
        let is_static = |&class: &ClassId| self.program.info(class).modifiers.is_static();
        classes[annotated + 1..].iter().any(is_static).then_some("the class around a static one")
    }

    fn report_scoping_name(
        &mut self,
        class: ClassId,
        written: &TypeRef,
        position: usize,
        at_type: bool,
        scoping: &str,
    ) {
        let mut names: Vec<_> = written.segments().map(|(name, _)| name).collect();
        let (annotated, class) = (names[position], self.program.class_name(class));
        let last = names.pop().unwrap_or(annotated).name;
        let qualifier = crate::scope::imports::dotted_name(&names);
        let span: Span = if at_type { written.span } else { annotated.span() };
        let message =
            format!("`@{class}` annotates types, but `{}` here is only {scoping}", annotated.name);
        self.report(Code::MisplacedAnnotation, span, message)
            .help(format!("write `{qualifier}.@{class} {last}`"));
    }

    /// A package has one place for its annotations (JLS 7.4.1).
    pub(super) fn check_annotated_file(
        &mut self,
        group: &AnnotationGroup,
        place: &AnnotationContext<'_>,
    ) {
        if place.declaration == Targets::PACKAGE
            && let path = self.resolver.file.path(self.program.db)
            && path.file_stem() != Some("package-info")
            && let Some(&first) = self.body[group.annotations].first()
        {
            let extension = path.extension().unwrap_or("java");
            self.report(
                Code::MisplacedAnnotation,
                self.span(first),
                "a package cannot be annotated in this file",
            )
            .help(format!("move its annotations to `package-info.{extension}`"));
        }
    }
}
