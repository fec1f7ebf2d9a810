//! What a method must have in common with one that it overrides or hides (JLS 8.4.8).

use slc_defs::hir::{MemberDecl, Modifiers, Span};
use slc_defs::{Code, KnownClass, Site};

use crate::findings::Findings;
use crate::{Method, Program, Ty};

fn access_rank(modifiers: Modifiers) -> u8 {
    match modifiers {
        _ if modifiers.contains(Modifiers::PUBLIC) => 3,
        _ if modifiers.contains(Modifiers::PROTECTED) => 2,
        _ => u8::from(!modifiers.contains(Modifiers::PRIVATE)),
    }
}

impl Program<'_> {
    /// Whether a method that returns `result` may stand for one that returns `other`.
    pub(super) fn is_substitutable(self, result: Ty, other: Ty) -> bool {
        result == other
            || (result.primitive().is_none() && self.is_subtype(result, other))
            || other.is_error()
    }
}

/// Checks a method against those above it, and its `@Override`.
pub(super) fn check_overrides(
    program: Program<'_>,
    decl: &MemberDecl,
    method: &Method,
    findings: &mut Findings,
) {
    if method.is_broken() {
        return;
    }
    let mut overrides_any = false;
    for other in program.overridden_methods(method) {
        overrides_any = true;
        if !check_override(program, method, other, decl.name_span(), findings) {
            return;
        }
    }
    if !decl.modifiers.contains(Modifiers::OVERRIDE)
        || (overrides_any && !method.modifiers.is_static())
    {
        return;
    }
    let hierarchy = program.hierarchy(method.id.class);
    let namesakes =
        hierarchy.all().skip(1).flat_map(|it| program.declared_methods(it, decl.key.name));
    let namesakes: Vec<_> = namesakes.collect();
    if hierarchy.may_lack_members || namesakes.iter().any(|other| other.is_broken()) {
        return;
    }
    let signature = program.signature(method);
    let reason = if method.modifiers.is_static() {
        "is static, so it overrides nothing"
    } else {
        "overrides nothing"
    };
    let span = Span { last: decl.override_token + 1, ..Span::token(decl.override_token) };
    let error = findings.report(Code::NothingOverridden, span, format!("`{signature}` {reason}"));
    match namesakes.first() {
        Some(other) => error.label(
            Site::Member(other.id),
            format!("the inherited one is `{}`", program.signature(other)),
        ),
        None => error.help("check its name, or remove `@Override`"),
    };
}

/// Reports at `span` if `method` cannot stand for `other`. The result says whether it can.
pub(super) fn check_override(
    program: Program<'_>,
    method: &Method,
    other: &Method,
    span: Span,
    findings: &mut Findings,
) -> bool {
    let Some(reason) = obstacle(program, method, other) else { return true };
    let (owner, other_owner) =
        (program.class_name(method.id.class), program.class_name(other.id.class));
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
        .label(Site::Member(other.id), "the inherited method");
    false
}

fn obstacle(program: Program<'_>, method: &Method, other: &Method) -> Option<String> {
    let (modifiers, inherited) = (method.modifiers, other.modifiers);
    let is_allowed = |&ty: &Ty| other.throws.iter().any(|&it| program.is_subtype(ty, it));
    Some(if program.is_bridge(other) {
        "that class already implements it with narrower parameters".to_owned()
    } else if modifiers.is_static() != inherited.is_static() {
        if modifiers.is_static() { "only this one is static" } else { "that one is static" }
            .to_owned()
    } else if inherited.is_final() {
        "that one is final".to_owned()
    } else if modifiers.contains(Modifiers::DEFAULT)
        && other.id.class == program.known(KnownClass::Object)
    {
        "a default method cannot replace a method of `Object`".to_owned()
    } else if access_rank(modifiers) < access_rank(inherited) {
        match (inherited & Modifiers::ACCESS).keywords().as_str() {
            "" => "it must not be `private`".to_owned(),
            access => format!("it must be `{access}` too"),
        }
    } else if !program.is_substitutable(method.result, other.result) {
        let (result, expected) = program.contrast(method.result, other.result);
        format!("it returns `{result}`, not `{expected}`")
    } else {
        let extra = method
            .throws
            .iter()
            .find(|&ty| program.is_checked_exception(*ty) && !is_allowed(ty))?;
        format!("that one does not throw `{}`", program.type_name(*extra))
    })
}
