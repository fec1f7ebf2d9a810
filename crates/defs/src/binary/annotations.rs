//! What a class file's annotations mean to the checker.

use slc_classfile::class::{Annotation, Attribute, Constant, ElementValue};
use slc_classfile::signature::JavaType;

use super::{Decoder, Result};
use crate::hir::{MetaAnnotations, Modifiers, Retention, Targets};

/// How `ct.sym`, JDK 16 and later, and earlier JDKs mark a preview API (JLS 1.5).
const PREVIEW_MARKS: [&str; 3] = [
    "Ljdk/internal/PreviewFeature+Annotation;",
    "Ljdk/internal/javac/PreviewFeature;",
    "Ljdk/internal/PreviewFeature;",
];

fn annotations<'s, 'a>(
    attributes: &'s [Attribute<'a>],
) -> impl Iterator<Item = &'s Annotation<'a>> {
    attributes.iter().flat_map(|attribute| match attribute {
        Attribute::RuntimeVisibleAnnotations(all) | Attribute::RuntimeInvisibleAnnotations(all) => {
            &all[..]
        }
        _ => &[],
    })
}

/// `DEPRECATED`, `FOR_REMOVAL`, `SAFE_VARARGS` and `PREVIEW`, as a declaration's attributes have them.
pub(super) fn marks(attributes: &[Attribute<'_>]) -> Modifiers {
    let mut marks = Modifiers::empty();
    marks.set(Modifiers::DEPRECATED, attributes.contains(&Attribute::Deprecated));
    let yes = ElementValue::Constant(b'Z', Constant::Integer(1));
    for annotation in annotations(attributes) {
        if annotation.descriptor == "Ljava/lang/Deprecated;" {
            marks |= Modifiers::DEPRECATED;
            marks.set(Modifiers::FOR_REMOVAL, annotation.element("forRemoval") == Some(&yes));
        } else if annotation.descriptor == "Ljava/lang/SafeVarargs;" {
            marks |= Modifiers::SAFE_VARARGS;
        } else if PREVIEW_MARKS.iter().any(|mark| annotation.descriptor == *mark) {
            marks.set(Modifiers::PREVIEW, annotation.element("reflective") != Some(&yes));
        }
    }
    marks
}

impl Decoder<'_> {
    /// What the annotations of an annotation interface say of it.
    pub(super) fn meta_annotations(&self) -> Result<MetaAnnotations> {
        let mut meta = MetaAnnotations::default();
        for annotation in annotations(&self.file.header.attributes) {
            let descriptor = annotation.descriptor.to_str();
            let Some(name) = descriptor.strip_prefix("Ljava/lang/annotation/") else { continue };
            match (name, annotation.element("value")) {
                ("Target;", Some(ElementValue::Array(values))) => {
                    meta.targets = Some(values.iter().filter_map(target).collect());
                }
                ("Retention;", Some(ElementValue::Enum { name, .. })) => {
                    meta.retention = match &*name.to_str() {
                        "SOURCE" => Retention::Source,
                        "RUNTIME" => Retention::Runtime,
                        _ => Retention::Class,
                    };
                }
                ("Repeatable;", Some(ElementValue::Class(container))) => {
                    meta.container = Some(self.ty(&JavaType::parse(&container.to_str())?));
                }
                ("Inherited;", _) => meta.is_inherited = true,
                ("Documented;", _) => meta.is_documented = true,
                _ => {}
            }
        }
        Ok(meta)
    }
}

fn target(value: &ElementValue<'_>) -> Option<Targets> {
    let ElementValue::Enum { name, .. } = value else { return None };
    Targets::from_name(&name.to_str())
}
