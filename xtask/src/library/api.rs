//! Cuts a class file down to the facts that a compiler and an editor use.

use anyhow::Result;
use slc_classfile::Release;
use slc_classfile::class::{
    AccessFlags, Annotation, Attribute, ClassFile, Header, Member, MethodParameter, write_class,
};

use super::parameter_names::ParameterNames;

/// The annotations that change what a program means, or what is said of it.
const KEPT_ANNOTATIONS: [&str; 9] = [
    "Ljava/lang/Deprecated;",
    "Ljava/lang/FunctionalInterface;",
    "Ljava/lang/SafeVarargs;",
    "Ljava/lang/annotation/Documented;",
    "Ljava/lang/annotation/Inherited;",
    "Ljava/lang/annotation/Repeatable;",
    "Ljava/lang/annotation/Retention;",
    "Ljava/lang/annotation/Target;",
    "Ljdk/internal/PreviewFeature+Annotation;",
];

/// The class file without synthetic members and other annotations, and with parameter names.
pub(super) fn strip(bytes: &[u8], names: &mut ParameterNames) -> Result<Vec<u8>> {
    let class = ClassFile::parse(bytes)?;
    let (mut fields, mut methods) = (class.fields()?, class.methods()?);
    for members in [&mut fields, &mut methods] {
        members.retain(|member| !member.is_synthetic());
        members.iter_mut().for_each(|member| strip_attributes(&mut member.attributes));
    }
    let declared = names.of_class(&class.header.name.to_str())?;
    for method in &mut methods {
        if let Some(names) = declared.names_for(method)? {
            name_parameters(method, names);
        } else if class.header.flags.contains(AccessFlags::ENUM)
            && method.name == "valueOf"
            && method.descriptor.to_str().starts_with("(Ljava/lang/String;)")
        {
            // The source does not declare it (JLS 8.9.3).
            name_parameters(method, vec![Some("name")]);
        }
    }
    // With one version for all, a class that never changed is stored once.
    let mut header = Header { major_version: Release::LATEST.major_version(), ..class.header };
    strip_attributes(&mut header.attributes);
    Ok(write_class(&header, &fields, &methods)?)
}

fn name_parameters<'a>(method: &mut Member<'a>, names: Vec<Option<&'a str>>) {
    let parameter = |name: Option<&'a str>| MethodParameter {
        name: name.map(Into::into),
        flags: if name.is_some() { AccessFlags::empty() } else { AccessFlags::MANDATED },
    };
    method.attributes.retain(|attribute| !matches!(attribute, Attribute::MethodParameters(_)));
    method.attributes.push(Attribute::MethodParameters(names.into_iter().map(parameter).collect()));
}

fn strip_attributes(attributes: &mut Vec<Attribute<'_>>) {
    let is_kept =
        |found: &Annotation<'_>| KEPT_ANNOTATIONS.iter().any(|kept| found.descriptor == *kept);
    attributes.retain_mut(|attribute| match attribute {
        Attribute::RuntimeVisibleAnnotations(annotations)
        | Attribute::RuntimeInvisibleAnnotations(annotations) => {
            annotations.retain(is_kept);
            !annotations.is_empty()
        }
        Attribute::Code(_) => false,
        _ => true,
    });
}
