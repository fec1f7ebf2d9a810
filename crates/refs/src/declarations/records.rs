//! A record's components, accessors and canonical constructor (JLS 8.10).

use slc_defs::hir::{MemberDecl, MemberKind, Modifiers};
use slc_defs::{ClassId, Code, KnownClass, MemberId, Name, Owner, Site};

use super::overriding::access_rank;
use crate::findings::Findings;
use crate::{Field, Method, Program, Signature};

pub(super) fn check_members(program: Program<'_>, class: ClassId, findings: &mut Findings) {
    for (decl, signature) in program.declared_members(class) {
        let problem = match signature {
            Signature::Field(field) => component_obstacle(program, field),
            Signature::Method(method)
                if method.is_broken() || decl.modifiers.contains(Modifiers::IMPLICIT) =>
            {
                None
            }
            Signature::Method(method) if is_canonical(program, method) => {
                canonical_obstacle(program, decl, method)
            }
            Signature::Method(method) => accessor_obstacle(program, method),
            Signature::Initializer => None,
        };
        if let Some(message) = problem {
            let owner = Owner::of_member(program.db, MemberId { class, key: decl.key });
            findings.report_at(Code::InvalidRecord, Site::Tokens(owner, decl.name_span()), message);
        }
    }
}

/// Whether an accessor of this name would override a method of `Object`.
pub(super) fn is_reserved(program: Program<'_>, name: Name) -> bool {
    let mut namesakes = program.declared_methods(program.known(KnownClass::Object), name);
    namesakes.any(|it| it.formals.is_empty() && !it.modifiers.contains(Modifiers::PRIVATE))
}

fn component_obstacle(program: Program<'_>, field: &Field) -> Option<String> {
    let name = field.id.key.name;
    (field.modifiers.contains(Modifiers::COMPONENT) && is_reserved(program, name)).then(|| {
        format!("a component cannot be named `{name}`, as `Object` has a method `{name}()`")
    })
}

/// The component that a method of a record is the accessor of.
pub(super) fn component_of_accessor<'a>(
    program: Program<'a>,
    method: &Method,
) -> Option<&'a Field> {
    let field = program.declared_field(method.id.class, method.id.key.name)?;
    (method.formals.is_empty() && field.modifiers.contains(Modifiers::COMPONENT)).then_some(field)
}

fn accessor_obstacle(program: Program<'_>, method: &Method) -> Option<String> {
    let component = component_of_accessor(program, method)?;
    let problem = if !method.modifiers.contains(Modifiers::PUBLIC) {
        "must be `public`".to_owned()
    } else if method.modifiers.is_static() {
        "cannot be `static`".to_owned()
    } else if !method.type_parameters.is_empty() {
        "cannot have type parameters".to_owned()
    } else if !program.is_same_type(method.result, component.ty) {
        let (result, expected) = program.contrast(method.result, component.ty);
        format!("must return `{expected}`, not `{result}`")
    } else if !method.throws.is_empty() {
        "cannot have a `throws` clause".to_owned()
    } else {
        return None;
    };
    Some(format!("the accessor of component `{}` {problem}", method.id.key.name))
}

/// Whether a member of a record is a constructor whose formals erase as the components do.
pub fn is_canonical(program: Program<'_>, method: &Method) -> bool {
    method.id.key.kind == MemberKind::Constructor && {
        let components = program.record_components(method.id.class);
        method.formals.len() == components.len()
            && method.formals.iter().zip(components).all(|(formal, component)| {
                !formal.is_ref
                    && program.is_same_type(
                        program.erasure_in(method, formal.ty),
                        program.erasure(component.ty),
                    )
            })
    }
}

fn canonical_obstacle(program: Program<'_>, decl: &MemberDecl, method: &Method) -> Option<String> {
    let (info, components) =
        (program.info(method.id.class), program.record_components(method.id.class));
    let misnamed = decl
        .parameters
        .iter()
        .zip(components)
        .find(|(it, component)| it.name.name != component.id.key.name);
    let mistyped = method
        .formals
        .iter()
        .zip(components)
        .find(|(it, component)| !program.is_same_type(it.ty, component.ty));
    let is_varargs = components.last().is_some_and(|it| it.modifiers.contains(Modifiers::VARARGS));
    let problem = if access_rank(method.modifiers) < access_rank(info.modifiers) {
        match (info.modifiers & Modifiers::ACCESS).keywords().as_str() {
            "" => "cannot be `private` unless the record is".to_owned(),
            access => format!("must be `{access}`, as the record is"),
        }
    } else if !method.type_parameters.is_empty() {
        "cannot have type parameters".to_owned()
    } else if let Some((parameter, component)) = misnamed {
        format!(
            "must name its parameter `{}` as the component is, not `{}`",
            component.id.key.name, parameter.name.name
        )
    } else if let Some((formal, component)) = mistyped {
        let (written, expected) = program.contrast(formal.ty, component.ty);
        format!("must take `{}` as `{expected}`, not `{written}`", component.id.key.name)
    } else if method.is_varargs() != is_varargs {
        format!(
            "must write its last parameter with `{}`, as the component does",
            if is_varargs { "..." } else { "[]" }
        )
    } else if !method.throws.is_empty() {
        "cannot have a `throws` clause".to_owned()
    } else {
        return None;
    };
    Some(format!("the canonical constructor of `{}` {problem}", info.name()))
}
