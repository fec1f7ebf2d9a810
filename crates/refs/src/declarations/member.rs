//! The header of each member: modifiers, types, formals, and duplicates.

use rustc_hash::FxHashMap;
use slc_defs::hir::{MemberDecl, MemberKey, MemberKind, Modifiers, ReceiverParameter, Span};
use slc_defs::{ClassId, Code, MemberId, Owner, Site};

use super::modifiers::{check_member_modifiers, reject_override};
use super::overriding::check_overrides;
use crate::findings::Findings;
use crate::resolve::signatures::resolve_member;
use crate::{Method, Program, Signature, Ty, TypeScope};

pub(super) fn check_members(program: Program<'_>, class: ClassId, findings: &mut Findings) {
    let (kind, scope) = (program.info(class).header.kind, program.scope(class));
    let mut overloads = FxHashMap::default();
    for (decl, signature) in scope.outline.members.iter().zip(&program.signatures(class).members) {
        let id = MemberId { class, key: decl.key };
        findings.owner = Owner::of_member(program.db, id);
        // The signatures are resolved already. Only links and errors need it done aloud.
        if findings.keep == crate::findings::Keep::Links || !program.signatures(class).is_clean {
            resolve_member(program, class, decl, findings);
        }
        let has_valid_modifiers = check_member_modifiers(kind, decl, findings);
        let mut report_duplicate = |subject: String, first: MemberId| {
            findings
                .report(
                    Code::Redeclared,
                    decl.name_span(),
                    format!("{subject} is already declared"),
                )
                .label(Site::Member(first), "first declared here");
        };
        match signature {
            Signature::Field(_) if decl.key.index > 0 => {
                report_duplicate(
                    format!("`{}`", decl.key.name),
                    MemberId { class, key: MemberKey { index: 0, ..decl.key } },
                );
            }
            Signature::Method(method) => {
                let first = *overloads.entry((decl.key.name, &method.formals)).or_insert(id);
                if first != id && !method.is_broken() {
                    report_duplicate(format!("`{}`", program.signature(method)), first);
                }
                check_parameters(decl, findings);
                if let Some(receiver) = &decl.receiver {
                    check_receiver(program, method, receiver, findings);
                }
                if has_valid_modifiers && !decl.modifiers.contains(Modifiers::BROKEN) {
                    check_body_presence(program, decl, method, findings);
                }
            }
            _ => {}
        }
        match signature.as_method().filter(|_| decl.key.kind == MemberKind::Method) {
            Some(method) if has_valid_modifiers => check_overrides(program, decl, method, findings),
            None => reject_override(decl.modifiers, Span::token(decl.override_token), findings),
            _ => {}
        }
    }
}

fn check_parameters(decl: &MemberDecl, findings: &mut Findings) {
    for (position, parameter) in decl.parameters.iter().enumerate() {
        let (name, span) = (parameter.name.name, parameter.name.span());
        reject_override(parameter.modifiers, span, findings);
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
    program: Program<'_>,
    method: &Method,
    receiver: &ReceiverParameter,
    findings: &mut Findings,
) {
    let (class, keyword) = (method.id.class, Span::token(receiver.keyword));
    let scope = TypeScope::of_members(program, class);
    let ty = program.resolve_type(scope, &receiver.ty, findings);
    let qualifier = receiver.qualifier.as_ref().map(|it| program.resolve_type(scope, it, findings));
    let expected = match method.id.key.kind {
        MemberKind::Constructor => program.info(class).enclosing_instance(),
        _ => (!method.modifiers.is_static()).then_some(class),
    };
    let Some(expected) = expected else {
        let message = "only an instance method or an inner class's constructor takes a `this`";
        findings.report(Code::StaticContext, keyword, message).help("remove this parameter");
        return;
    };
    let written = [(ty, receiver.ty.span), (qualifier.unwrap_or(class.into()), keyword)];
    let is_wrong = |&(ty, _): &(Ty, Span)| ty != expected.into() && !ty.is_error();
    if let Some((_, span)) = written.into_iter().find(is_wrong) {
        let name = program.class_name(expected);
        let prefix = if expected == class { String::new() } else { format!("{name}.") };
        findings.report(Code::TypeMismatch, span, format!("this must be `{name} {prefix}this`"));
    }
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
