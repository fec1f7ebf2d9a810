//! Several annotations of one interface, and their containers (JLS 9.6.3, 9.7.5).

use slc_defs::hir::Targets;
use slc_defs::{ClassId, Code, ContainerNeed, KnownClass, Name, Remedy, Site};

use super::Applied;
use super::targets::{AnnotationContext, target_names};
use crate::classes::annotation_shape::AnnotationShape;
use crate::typing::Walk;
use crate::{Program, Ty};

/// Why an annotation interface cannot contain the repeats of another.
enum BadContainer {
    NoValue,
    ShorterRetention,
    NotDocumented,
    NotInherited,
    MoreTargets(Targets),
    RequiredElement(Name),
}

impl BadContainer {
    fn need(&self) -> ContainerNeed {
        match *self {
            Self::NoValue => ContainerNeed::Value,
            Self::ShorterRetention => ContainerNeed::Annotation(KnownClass::Retention),
            Self::NotDocumented => ContainerNeed::Annotation(KnownClass::Documented),
            Self::NotInherited => ContainerNeed::Annotation(KnownClass::Inherited),
            Self::MoreTargets(_) => ContainerNeed::Annotation(KnownClass::Target),
            Self::RequiredElement(name) => ContainerNeed::Default(name),
        }
    }
}

/// In comparing targets, javac does not count type parameters among the default ones.
fn compared_targets(shape: &AnnotationShape) -> Targets {
    shape.written_targets.unwrap_or(shape.targets() - Targets::TYPE_PARAMETER)
}

/// The targets that a container may have: those of the repeated interface, and those they imply.
fn implied_targets(mut targets: Targets) -> Targets {
    if targets.contains(Targets::TYPE_USE) {
        targets |= Targets::TYPE | Targets::TYPE_PARAMETER;
    }
    if targets.contains(Targets::TYPE) {
        targets |= Targets::ANNOTATION_TYPE;
    }
    targets
}

fn check_container(
    class: ClassId,
    repeated: &AnnotationShape,
    container: &AnnotationShape,
) -> Result<(), BadContainer> {
    let holds_repeats = |ty: Ty| ty.is_error() || ty == Ty::from(class).array(1);
    let more_targets = compared_targets(container) - implied_targets(compared_targets(repeated));
    let mut required =
        container.elements.iter().filter(|it| it.is_required).map(|it| it.id.key.name);
    Err(if !container.element(Name::VALUE).is_some_and(|value| holds_repeats(value.ty)) {
        BadContainer::NoValue
    } else if container.retention < repeated.retention {
        BadContainer::ShorterRetention
    } else if repeated.is_documented && !container.is_documented {
        BadContainer::NotDocumented
    } else if repeated.is_inherited && !container.is_inherited {
        BadContainer::NotInherited
    } else if !more_targets.is_empty() {
        BadContainer::MoreTargets(more_targets)
    } else {
        return required
            .find(|&name| name != Name::VALUE)
            .map_or(Ok(()), |name| Err(BadContainer::RequiredElement(name)));
    })
}

fn container_of(program: Program<'_>, shape: &AnnotationShape) -> Option<ClassId> {
    shape.container?.class().filter(|&class| program.is_annotation_interface(class))
}

impl Walk<'_> {
    /// Checks the container that the `@Repeatable` of the class at hand names.
    pub(super) fn check_repeatable(&mut self, applied: Applied<'_>) {
        let (program, class) = (self.program, self.class());
        let repeated = program.annotation_shape(class, self.body);
        let Some(container) = container_of(program, &repeated) else { return };
        let shape = program.annotation_shape(container, self.body);
        let Err(reason) = check_container(class, &repeated, &shape) else { return };
        let [own, other] = [class, container].map(|it| program.class_name(it));
        let (fault, help) = match reason {
            BadContainer::NoValue if shape.is_broken => return,
            BadContainer::NoValue => (
                "it has no element to hold them".to_owned(),
                format!("declare `{own}[] value();` in it"),
            ),
            BadContainer::ShorterRetention => (
                "it is not kept as long".to_owned(),
                format!("give it the `@Retention` of `@{own}`"),
            ),
            BadContainer::NotDocumented => {
                ("it is not documented too".to_owned(), "mark it `@Documented`".to_owned())
            }
            BadContainer::NotInherited => {
                ("it is not inherited too".to_owned(), "mark it `@Inherited`".to_owned())
            }
            BadContainer::MoreTargets(more) => (
                format!("it also applies to {}", target_names(more)),
                format!("give it the `@Target` of `@{own}`"),
            ),
            BadContainer::RequiredElement(name) => {
                (format!("its element `{name}` needs a value"), format!("give `{name}` a default"))
            }
        };
        let message = format!("`@{other}` cannot contain repeats of `@{own}`: {fault}");
        self.report(Code::InvalidAnnotation, applied.span, message)
            .label(Site::Class(container), "the container is declared here")
            .help(help)
            .remedy(Remedy::MendContainer { container, repeated: class, need: reason.need() });
    }

    /// Checks the annotations that stand together at `place` against each other.
    pub(super) fn check_repeats(&mut self, all: &[Applied<'_>], place: &AnnotationContext<'_>) {
        let program = self.program;
        for (position, &repeat) in all.iter().enumerate() {
            let mut earlier = all[..position].iter().filter(|it| it.class == repeat.class);
            let Some(first) = earlier.next() else { continue };
            let (shape, name) = (
                program.annotation_shape(repeat.class, self.body),
                program.class_name(repeat.class),
            );
            if shape.container.is_none() {
                let first = self.findings.site(first.span);
                self.report(
                    Code::MisplacedAnnotation,
                    repeat.span,
                    format!("`@{name}` is repeated, but is not `@Repeatable`"),
                )
                .label(first, "first written here")
                .remedy(Remedy::MakeRepeatable(repeat.class))
                .remedy(Remedy::Remove(repeat.span));
            }
            let Some(container) =
                container_of(program, &shape).filter(|_| earlier.next().is_none())
            else {
                continue;
            };
            let other = program.class_name(container);
            if let Some(written) = all.iter().find(|it| it.class == container) {
                let message = format!(
                    "`@{other}` cannot stand beside repeats of `@{name}`, which make one themselves"
                );
                self.report(Code::MisplacedAnnotation, written.span, message)
                    .help(format!("put every `@{name}` inside it, or none"));
            } else if place.allows(shape.targets())
                && !place.allows(program.annotation_shape(container, self.body).targets())
            {
                let message = format!("`@{name}` cannot be repeated on {}", place.description);
                self.report(Code::MisplacedAnnotation, first.span, message).label(
                    Site::Class(container),
                    format!("its container `@{other}` does not apply there"),
                );
            }
        }
    }
}
