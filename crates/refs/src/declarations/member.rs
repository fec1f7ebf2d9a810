//! The header of each member: modifiers, types, formals and body.

use slc_defs::hir::{
    ClassKind, MemberDecl, MemberKey, MemberKind, Modifiers, ReceiverParameter, Span,
};
use slc_defs::{ClassId, Code, MemberId, Owner, Remedy, Site};

use super::ancestry::Ancestry;
use super::annotation_interfaces::check_element;
use super::modifiers::{check_member_modifiers, check_static_members};
use super::name_clashes::check_duplicates;
use super::overriding::check_overrides;
use super::type_parameters::check_type_parameters;
use crate::classes::signatures::resolve_member;
use crate::findings::{Findings, Keep};
use crate::{Field, Method, Program, Resolver, Signature};

pub(super) fn check_members(ancestry: &Ancestry<'_>, class: ClassId, findings: &mut Findings) {
    let program = ancestry.program;
    let (header, signatures) = (&program.info(class).header, program.signatures(class));
    let of_class = Owner::of_class(program.db, class);
    for (decl, signature) in program.declared_members(class) {
        if decl.modifiers.contains(Modifiers::IMPLICIT) {
            findings.owner = of_class;
            if let Some(method) = signature.as_method().filter(|it| is_valid_implicit(program, it))
            {
                check_overrides(ancestry, decl, method, header.report_span(), findings);
            }
            continue;
        }
        findings.owner = match of_class {
            Owner::Class(_) => Owner::Member(MemberId { class, key: decl.key }),
            _ => of_class,
        };
        // The signatures are resolved already. Only links and errors need it done aloud.
        if findings.keep == Keep::Links || !signatures.is_clean {
            resolve_member(program, class, decl, findings);
        }
        let is_valid = check_member_modifiers(header.kind, decl, findings);
        match signature {
            Signature::Field(field) => check_field(decl, field, findings),
            Signature::Method(method) => check_method(ancestry, decl, method, is_valid, findings),
            Signature::Initializer => {}
        }
    }
    check_duplicates(program, class, findings);
    check_static_members(program, class, findings);
}

/// A component with the name of a method of `Object` has its own error.
fn is_valid_implicit(program: Program<'_>, method: &Method) -> bool {
    !method.is_broken() && !super::records::is_reserved(program, method.id.key.name)
}

fn check_field(decl: &MemberDecl, field: &Field, findings: &mut Findings) {
    let (name, span) = (decl.key.name, decl.name_span());
    if decl.key.index > 0 {
        let first = MemberId { key: MemberKey { index: 0, ..decl.key }, ..field.id };
        findings
            .report(Code::Redeclared, span, format!("`{name}` is already declared"))
            .label(Site::Member(first), "first declared here");
    }
}

fn check_method(
    ancestry: &Ancestry<'_>,
    decl: &MemberDecl,
    method: &Method,
    has_valid_modifiers: bool,
    findings: &mut Findings,
) {
    let (program, class) = (ancestry.program, method.id.class);
    let resolver = || Resolver::of_member(program, class, decl);
    if !decl.type_parameters.is_empty() {
        check_type_parameters(resolver(), &decl.type_parameters, &method.type_parameters, findings);
    }
    if !decl.modifiers.contains(Modifiers::COMPACT) {
        check_parameters(decl, findings);
    }
    if let Some(receiver) = &decl.receiver {
        check_receiver(resolver(), method, receiver, findings);
    }
    if !has_valid_modifiers || decl.modifiers.contains(Modifiers::BROKEN) {
        return;
    }
    let is_element = program.info(class).header.kind == ClassKind::Annotation;
    if !decl.modifiers.contains(Modifiers::DEFAULT_VALUE) {
        check_body_presence(program, decl, method, findings);
    } else if !is_element {
        let message = "only an element of an annotation interface can have a `default` value";
        findings.report(Code::MethodBody, decl.name_span(), message).help("remove it");
    }
    let is_sound = !is_element || check_element(program, decl, method, findings);
    if is_sound && decl.key.kind == MemberKind::Method && !method.is_broken() {
        check_overrides(ancestry, decl, method, decl.name_span(), findings);
    }
}

fn check_parameters(decl: &MemberDecl, findings: &mut Findings) {
    for (position, parameter) in decl.parameters.iter().enumerate() {
        let (name, span) = (parameter.name.name, parameter.name.span());
        // The JVM allows 255 formals, so longer lists are not worth a quadratic search.
        let mut earlier = decl.parameters[..position].iter().rev().take(255);
        if let Some(first) =
            earlier.find(|other| other.name.name == name && name != slc_defs::Name::EMPTY)
        {
            let first = findings.site(first.name.span());
            findings
                .report(Code::Redeclared, span, format!("parameter `{name}` is already declared"))
                .label(first, "first declared here");
        }
        if parameter.modifiers.contains(Modifiers::SIZED) {
            findings
                .report(
                    Code::InvalidArraySize,
                    span,
                    format!("parameter `{name}` cannot be a sized array"),
                )
                .help("remove the size: a sized array is passed as a plain one");
        }
        let is_varargs =
            decl.modifiers.contains(Modifiers::VARARGS) && position + 1 == decl.parameters.len();
        if is_varargs && parameter.modifiers.contains(Modifiers::REF) {
            findings.report(Code::InvalidRef, span, "a `ref` parameter cannot be varargs");
        }
    }
}

/// A receiver parameter must restate the object that the code is given (JLS 8.4).
fn check_receiver(
    resolver: Resolver<'_>,
    method: &Method,
    receiver: &ReceiverParameter,
    findings: &mut Findings,
) {
    let (program, class, keyword) =
        (resolver.program, method.id.class, Span::token(receiver.keyword));
    let ty = resolver.resolve_type(&receiver.ty, findings);
    let qualifier = receiver.qualifier.as_ref().map(|it| resolver.resolve_type(it, findings));
    let expected = match method.id.key.kind {
        MemberKind::Constructor => program.info(class).enclosing_instance(),
        _ => (!method.modifiers.is_static()).then_some(class),
    };
    let Some(expected) = expected else {
        let message = "only an instance method or an inner class's constructor takes a `this`";
        findings
            .report(Code::StaticContext, keyword, message)
            .help("remove this parameter")
            .remedy(Remedy::Remove(keyword));
        return;
    };
    let (this, named) =
        (program.this_type(expected), qualifier.map_or(Some(class), |it| it.class()));
    let span = if !program.is_same_type(ty, this) {
        receiver.ty.span
    } else if named != Some(expected) && !qualifier.is_some_and(|it| it.is_error()) {
        keyword
    } else {
        return;
    };
    let prefix = if expected == class {
        String::new()
    } else {
        format!("{}.", program.info(expected).name())
    };
    findings.report(
        Code::TypeMismatch,
        span,
        format!("this must be `{} {prefix}this`", program.type_name(this)),
    );
}

fn check_body_presence(
    program: Program<'_>,
    decl: &MemberDecl,
    method: &Method,
    findings: &mut Findings,
) {
    let bodiless = method.modifiers & (Modifiers::ABSTRACT | Modifiers::NATIVE);
    let is_in_interface = program.info(method.id.class).is_interface();
    let may_be_abstract = decl.key.kind == MemberKind::Method
        && !is_in_interface
        && !method.modifiers.intersects(Modifiers::STATIC | Modifiers::PRIVATE | Modifiers::FINAL);
    let (problem, help) = match (decl.modifiers.contains(Modifiers::DEFINED), bodiless.is_empty()) {
        (true, true) | (false, false) => return,
        (true, false) if is_in_interface => (
            "is abstract, so it cannot have a body".to_owned(),
            "mark it `default` instead, or remove the body",
        ),
        (true, false) => (
            format!("is {}, so it cannot have a body", bodiless.keywords()),
            "replace the body with `;`",
        ),
        (false, true) if !may_be_abstract => ("has no body".to_owned(), "add one"),
        (false, true) => ("has no body".to_owned(), "add one, or mark it `abstract`"),
    };
    findings
        .report(
            Code::MethodBody,
            decl.name_span(),
            format!("`{}` {problem}", program.signature(method)),
        )
        .help(help);
}
