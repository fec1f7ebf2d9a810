//! What a method must have in common with one that it overrides or hides (JLS 8.4.8, 9.6.4.4).

use std::sync::Arc;

use slc_defs::hir::{ClassKind, Ident, MemberDecl, Modifiers, Span};
use slc_defs::{Code, KnownClass, Name, Remedy, Site};
use smallvec::SmallVec;

use super::ancestry::Ancestry;
use super::name_clashes::check_inherited_clash;
use super::records::component_of_accessor;
use crate::classes::overload_index::overloads_like;
use crate::findings::Findings;
use crate::{Method, Program, Resolver, Ty, TypeLookup};

/// Orders modifiers from `private` to `public`.
pub(super) fn access_rank(modifiers: Modifiers) -> u8 {
    match modifiers {
        _ if modifiers.contains(Modifiers::PUBLIC) => 3,
        _ if modifiers.contains(Modifiers::PROTECTED) => 2,
        _ => u8::from(!modifiers.contains(Modifiers::PRIVATE)),
    }
}

/// Checks a method against those above it, with errors at `span`, and its `@Override`.
pub(super) fn check_overrides(
    ancestry: &Ancestry<'_>,
    decl: &MemberDecl,
    method: &Method,
    span: Span,
    findings: &mut Findings,
) {
    let (program, class, owners) =
        (ancestry.program, method.id.class, ancestry.owners_of(decl.key.name));
    let mut overridden: SmallVec<[&Arc<Method>; 4]> = SmallVec::new();
    let mut has_rivals = false;
    for &owner in owners.iter().filter(|&&owner| owner != class) {
        for other in overloads_like(program, owner, method) {
            let is_visible = match ancestry.is_implied_object(owner) {
                true => ancestry.can_inherit(other),
                false => program.can_override(class, other),
            };
            let Some(member) = is_visible.then(|| ancestry.member(other)) else { continue };
            if !program.is_subsignature(method, &member) {
                has_rivals = true;
            } else if check_override(program, method, &member, span, findings) {
                has_rivals |= other.formals != method.formals;
                overridden.push(other);
            } else {
                return;
            }
        }
    }
    if has_rivals && !check_inherited_clash(ancestry, &owners, method, &overridden, span, findings)
    {
        return;
    }
    if (overridden.is_empty() || method.modifiers.is_static())
        && has_override_annotation(program, decl, method)
    {
        let span = Span { last: decl.override_token + 1, ..Span::token(decl.override_token) };
        report_nothing_overridden(
            ancestry,
            method,
            "check its name, or remove `@Override`",
            span,
            findings,
        );
    }
}

/// Whether it has an `@Override` that is the library's, and is not on a record's accessor.
fn has_override_annotation(program: Program<'_>, decl: &MemberDecl, method: &Method) -> bool {
    let class = method.id.class;
    let means_override = || {
        let name = Ident { name: Name::new("Override"), token: decl.override_token };
        let found = Resolver::of_member(program, class, decl).lookup_type(name);
        found == TypeLookup::Found(program.known(KnownClass::Override))
    };
    decl.modifiers.contains(Modifiers::OVERRIDE)
        && (decl.modifiers.contains(Modifiers::QUALIFIED_OVERRIDE) || means_override())
        && (program.info(class).header.kind != ClassKind::Record
            || component_of_accessor(program, method).is_none())
}

/// Each method of `new C<>() {…}` that is not private must override one (JLS 15.9.5).
pub(crate) fn check_diamond_body(
    program: Program<'_>,
    class: slc_defs::ClassId,
    findings: &mut Findings,
) {
    let ancestry = Ancestry::of_class(program, class);
    for (decl, signature) in program.declared_members(class) {
        if let Some(method) = signature.as_method()
            && !method.modifiers.intersects(Modifiers::PRIVATE | Modifiers::OVERRIDE)
            && !method.is_broken()
            && program.overridden_methods(method).next().is_none()
        {
            let help =
                "with `<>`, a method must override one or be private; or write the type arguments";
            report_nothing_overridden(&ancestry, method, help, decl.name_span(), findings);
        }
    }
}

fn report_nothing_overridden(
    ancestry: &Ancestry<'_>,
    method: &Method,
    help: &str,
    span: Span,
    findings: &mut Findings,
) {
    let (program, name) = (ancestry.program, method.id.key.name);
    let above = ancestry.owners().filter(|&owner| owner != method.id.class);
    let namesakes: Vec<_> = above.flat_map(|owner| program.declared_methods(owner, name)).collect();
    let is_unknown = |other: &&Arc<Method>| ancestry.member(other).is_broken();
    if ancestry.may_lack_members || namesakes.iter().any(is_unknown) {
        return;
    }
    let reason = if method.modifiers.is_static() {
        "is static, so it overrides nothing"
    } else {
        "overrides nothing"
    };
    let error = findings.report(
        Code::NothingOverridden,
        span,
        format!("`{}` {reason}", program.signature(method)),
    );
    error.remedy(method.modifiers.contains(Modifiers::OVERRIDE).then_some(Remedy::Remove(span)));
    match namesakes.iter().find(|other| ancestry.can_inherit(other)) {
        Some(other) => {
            let signature = program.signature(&ancestry.member(other));
            error.label(Site::Member(other.id), format!("the inherited one is `{signature}`"))
        }
        None => error.help(help),
    };
}

/// Reports at `span` if `method` cannot stand for `other`. Both have their types as members of one
/// class. The result says whether it can.
pub(super) fn check_override(
    program: Program<'_>,
    method: &Method,
    other: &Method,
    span: Span,
    findings: &mut Findings,
) -> bool {
    let Some((reason, remedy)) = obstacle(program, method, other) else { return true };
    let [owner, other_owner] = [method, other].map(|it| program.class_name(it.id.class));
    let verb = if method.modifiers.is_static() && other.modifiers.is_static() {
        "hide"
    } else if program.info(other.id.class).is_interface()
        && !program.info(method.id.class).is_interface()
    {
        "implement"
    } else {
        "override"
    };
    let signature = program.signature(method);
    let message =
        format!("`{signature}` in `{owner}` cannot {verb} the one in `{other_owner}`: {reason}");
    findings
        .report(Code::InvalidOverride, span, message)
        .label(Site::Member(other.id), "the inherited method")
        .remedy(remedy);
    false
}

fn obstacle(
    program: Program<'_>,
    method: &Method,
    other: &Method,
) -> Option<(String, Option<Remedy>)> {
    let (modifiers, inherited) = (method.modifiers, other.modifiers);
    // An exception that fits only after erasure is an unchecked conversion, and no error.
    let is_allowed = |ty: Ty| {
        other.throws.iter().any(|&it| program.is_subtype(ty, program.erasure_in(other, it)))
    };
    let own = Site::Member(method.id);
    Some(if modifiers.is_static() && !inherited.is_static() {
        (
            "only this one is static".to_owned(),
            Some(Remedy::remove_modifiers(own, Modifiers::STATIC)),
        )
    } else if modifiers.is_static() != inherited.is_static() {
        ("that one is static".to_owned(), Some(Remedy::add_modifiers(own, Modifiers::STATIC)))
    } else if inherited.is_final() {
        let remedy = Remedy::remove_modifiers(Site::Member(other.id), Modifiers::FINAL);
        ("that one is final".to_owned(), Some(remedy))
    } else if modifiers.contains(Modifiers::DEFAULT)
        && other.id.class == program.known(KnownClass::Object)
    {
        ("a default method cannot replace a method of `Object`".to_owned(), None)
    } else if access_rank(modifiers) < access_rank(inherited) {
        let add = inherited & Modifiers::ACCESS;
        let reason = match add.keywords().as_str() {
            "" => "it must not be `private`".to_owned(),
            access => format!("it must be `{access}` too"),
        };
        (reason, Some(Remedy::Modifiers { of: own, add, remove: Modifiers::PRIVATE }))
    } else if method.result != other.result && !program.is_return_substitutable(method, other) {
        let (result, expected) = program.contrast(method.result, other.result);
        (
            format!("it returns `{result}`, not `{expected}`"),
            Some(Remedy::Retype(own, other.result.into())),
        )
    } else {
        let extra = method
            .throws
            .iter()
            .find(|&&ty| !is_allowed(ty) && program.is_checked_exception(ty))?;
        (format!("that one does not throw `{}`", program.type_name(*extra)), None)
    })
}
