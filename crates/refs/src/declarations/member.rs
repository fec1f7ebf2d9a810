//! The header of each member: modifiers, types, formals, and duplicates.

use rustc_hash::FxHashMap;
use slc_defs::hir::{MemberDecl, MemberKey, MemberKind, Modifiers, Span};
use slc_defs::{ClassId, Code, MemberId, Owner, Site};

use super::modifiers::{check_member_modifiers, check_modifiers};
use super::overriding::check_overrides;
use crate::findings::Findings;
use crate::resolve::signatures::resolve_member;
use crate::{Method, Program, Signature};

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
                if has_valid_modifiers && !decl.modifiers.contains(Modifiers::BROKEN) {
                    check_body_presence(program, decl, method, findings);
                }
            }
            _ => {}
        }
        match signature.as_method().filter(|_| decl.key.kind == MemberKind::Method) {
            Some(method) if has_valid_modifiers => check_overrides(program, decl, method, findings),
            None if decl.modifiers.contains(Modifiers::OVERRIDE) => {
                findings.report(
                    Code::NothingOverridden,
                    Span::token(decl.override_token),
                    "only a method can be `@Override`",
                );
            }
            _ => {}
        }
    }
}

fn check_parameters(decl: &MemberDecl, findings: &mut Findings) {
    for (position, parameter) in decl.parameters.iter().enumerate() {
        let (name, span) = (parameter.name.name, parameter.name.span());
        check_modifiers(parameter.modifiers, Modifiers::FINAL, "a parameter", span, findings);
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

fn check_body_presence(
    program: Program<'_>,
    decl: &MemberDecl,
    method: &Method,
    findings: &mut Findings,
) {
    let bodiless = method.modifiers & (Modifiers::ABSTRACT | Modifiers::NATIVE);
    let is_in_interface = program.info(method.id.class).is_interface();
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
        (false, true) if is_in_interface || decl.key.kind == MemberKind::Constructor => {
            ("has no body".to_owned(), "add one")
        }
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
