//! The methods that the language declares for an enum or a record (JLS 8.9.3, 8.10.3).
//!
//! Whether a record has its canonical constructor depends on types, so `slc-refs` adds that.

use std::sync::Arc;

use super::{ident, of_java_lang, written};
use crate::Name;
use crate::hir::{
    ClassDecl, ClassKind, ElementRef, MemberDecl, MemberKey, MemberKind, Modifiers, Parameter,
    Primitive, TypeRef,
};

/// The methods of `class` that are written with this name.
fn written_methods(class: &ClassDecl, name: Name) -> impl Iterator<Item = &Arc<MemberDecl>> {
    let is_sought = move |key: MemberKey| key.kind == MemberKind::Method && key.name == name;
    class.members.iter().filter(move |member| is_sought(member.key))
}

fn method(
    class: &ClassDecl,
    modifiers: Modifiers,
    ty: TypeRef,
    name: Name,
    parameter: Option<(TypeRef, &str)>,
) -> Arc<MemberDecl> {
    let index = written_methods(class, name).count() as u32;
    let parameter = parameter.map(|(ty, name)| Parameter {
        name: ident(name),
        ty,
        modifiers: Modifiers::empty(),
    });
    Arc::new(MemberDecl {
        modifiers: modifiers | Modifiers::PUBLIC | Modifiers::DEFINED | Modifiers::IMPLICIT,
        ty,
        parameters: parameter.into_iter().collect(),
        ..MemberDecl::bare(MemberKey { kind: MemberKind::Method, name, index }, 0)
    })
}

/// The methods that `class` has without declaring them.
pub(crate) fn implicit_members(class: &ClassDecl) -> Vec<Arc<MemberDecl>> {
    match class.header.kind {
        ClassKind::Enum => {
            let (own, name) = (|it| written(ElementRef::Own, it), (of_java_lang("String"), "name"));
            vec![
                method(class, Modifiers::STATIC, own(1), Name::new("values"), None),
                method(class, Modifiers::STATIC, own(0), Name::new("valueOf"), Some(name)),
            ]
        }
        ClassKind::Record => record_members(class),
        _ => Vec::new(),
    }
}

fn record_members(class: &ClassDecl) -> Vec<Arc<MemberDecl>> {
    let lacks = |name| written_methods(class, name).all(|it| !it.parameters.is_empty());
    let primitive = |primitive| written(ElementRef::Primitive(primitive), 0);
    let of_object = [("toString", of_java_lang("String")), ("hashCode", primitive(Primitive::Int))]
        .map(|(name, ty)| (Name::new(name), ty));
    let equals = Name::new("equals");
    let components = class.members.iter().filter(|it| {
        let name = it.key.name;
        it.modifiers.contains(Modifiers::COMPONENT)
            && it.key.index == 0
            && of_object.iter().all(|other| other.0 != name)
    });
    let mut members: Vec<_> = components
        .filter(|component| lacks(component.key.name))
        .map(|it| method(class, Modifiers::empty(), it.ty.clone(), it.key.name, None))
        .collect();
    for (name, ty) in of_object.iter().filter(|it| lacks(it.0)) {
        members.push(method(class, Modifiers::FINAL, ty.clone(), *name, None));
    }
    let takes_object = |method: &Arc<MemberDecl>| {
        matches!(&*method.parameters, [only] if only.ty.dimensions == 0
            && only.ty.last_name().is_some_and(|it| it.name.as_str() == "Object"))
    };
    if !written_methods(class, equals).any(takes_object) {
        let other = Some((of_java_lang("Object"), "o"));
        let mut implicit =
            method(class, Modifiers::FINAL, primitive(Primitive::Boolean), equals, other);
        // A component may be named `equals` too.
        Arc::make_mut(&mut implicit).key.index +=
            members.iter().filter(|it| it.key.name == equals).count() as u32;
        members.push(implicit);
    }
    members
}
