//! Which modifiers a declaration may have, alone and together.

use slc_defs::hir::{ClassKind, MemberDecl, MemberKind, Modifiers as M, Placement, Span};
use slc_defs::{ClassInfo, Code};

use crate::findings::Findings;

/// Pairs of sets that exclude each other.
const CLASHES: [(M, M); 5] = [
    (M::PUBLIC, M::PRIVATE.union(M::PROTECTED)),
    (M::PRIVATE, M::PROTECTED),
    (M::ABSTRACT, M::FINAL.union(M::NATIVE).union(M::SYNCHRONIZED)),
    (M::FINAL, M::VOLATILE),
    (M::DEFAULT, M::STATIC.union(M::PRIVATE)),
];

/// Further pairs that a method may not have.
const METHOD_CLASHES: [(M, M); 2] = [
    (M::ABSTRACT, M::PRIVATE.union(M::STATIC).union(M::DEFAULT)),
    (M::STRICTFP, M::ABSTRACT.union(M::NATIVE)),
];

/// Reports `@Override` on something that is not a method.
pub(crate) fn reject_override(written: M, span: Span, findings: &mut Findings) {
    if written.contains(M::OVERRIDE) {
        findings.report(Code::NothingOverridden, span, "only a method can be `@Override`");
    }
}

/// Reports modifiers that `subject` may not have. The result says whether all are in order.
fn check_modifiers(
    written: M,
    allowed: M,
    subject: &str,
    span: Span,
    findings: &mut Findings,
) -> bool {
    let wrong = (written & M::KEYWORDS) - allowed;
    if !wrong.is_empty() {
        let keywords = wrong.keywords();
        findings
            .report(Code::InvalidModifier, span, format!("{subject} cannot be `{keywords}`"))
            .help(format!("remove `{keywords}`"));
    }
    wrong.is_empty() && check_clashes(written, &CLASHES, span, findings)
}

fn check_clashes(written: M, clashes: &[(M, M)], span: Span, findings: &mut Findings) -> bool {
    let clash = clashes
        .iter()
        .find(|&&(first, second)| written.intersects(first) && written.intersects(second));
    if let Some(&(first, second)) = clash {
        let message =
            format!("`{}` cannot go with `{}`", first.keywords(), (written & second).keywords());
        findings.report(Code::InvalidModifier, span, message).help("remove one of them");
    }
    clash.is_none()
}

pub(super) fn check_class_modifiers(
    info: &ClassInfo,
    is_in_interface: bool,
    findings: &mut Findings,
) {
    // The parser reports a modifier that cannot start a statement.
    if info.placement == Some(Placement::Local) && info.modifiers.contains(M::BROKEN) {
        return;
    }
    let (place, extra) = match info.placement {
        None => ("a top-level", M::PUBLIC),
        Some(Placement::Member) if is_in_interface => {
            ("an interface's member", M::PUBLIC | M::STATIC)
        }
        Some(Placement::Member) => ("a member", M::ACCESS | M::STATIC),
        Some(Placement::Local | Placement::Anonymous) => ("a local", M::empty()),
    };
    let (sort, own) =
        if info.is_interface() { ("interface", M::empty()) } else { ("class", M::FINAL) };
    let allowed = M::ABSTRACT | M::STRICTFP | own | extra;
    let header = &info.header;
    reject_override(header.modifiers, Span::token(header.override_token), findings);
    check_modifiers(
        header.modifiers,
        allowed,
        &format!("{place} {sort}"),
        header.report_span(),
        findings,
    );
}

/// The result says whether the member's modifiers are in order.
pub(super) fn check_member_modifiers(
    class: ClassKind,
    member: &MemberDecl,
    findings: &mut Findings,
) -> bool {
    let written = member.modifiers;
    let function = M::ACCESS | M::STATIC | M::FINAL | M::NATIVE | M::SYNCHRONIZED | M::STRICTFP;
    let (subject, allowed) = match (member.key.kind, class) {
        (MemberKind::Initializer, _) => ("an initialiser block", M::STATIC),
        (MemberKind::Constructor, _) => ("a constructor", M::ACCESS),
        (MemberKind::Field, ClassKind::Interface) => {
            ("an interface's field", M::PUBLIC | M::STATIC | M::FINAL)
        }
        (MemberKind::Field, _) => {
            ("a field", M::ACCESS | M::STATIC | M::FINAL | M::TRANSIENT | M::VOLATILE)
        }
        (MemberKind::Method, ClassKind::Interface) => {
            let with_body = M::DEFAULT | M::STATIC | M::PRIVATE;
            let extra =
                if written.intersects(with_body) { with_body | M::STRICTFP } else { M::empty() };
            ("an interface's method", M::PUBLIC | M::ABSTRACT | extra)
        }
        (MemberKind::Method, ClassKind::Globals) => ("a top-level function", function),
        (MemberKind::Method, _) => ("a class's method", function | M::ABSTRACT),
    };
    check_modifiers(written, allowed, subject, member.name_span(), findings)
        && check_clashes(written, &METHOD_CLASHES, member.name_span(), findings)
}
