//! Which modifiers a declaration may have, alone and together.

use slc_defs::hir::{ClassKind, MemberDecl, MemberKind, Modifiers as M, Placement, Span};
use slc_defs::{ClassId, ClassInfo, Code, MemberId, Owner, Remedy, Site};

use crate::Program;
use crate::findings::Findings;

/// The first release in which an inner class may have static members.
const STATIC_MEMBERS_RELEASE: u8 = 16;

/// Pairs of sets that exclude each other.
const CLASHES: [(M, M); 6] = [
    (M::PUBLIC, M::PRIVATE.union(M::PROTECTED)),
    (M::PRIVATE, M::PROTECTED),
    (M::ABSTRACT, M::FINAL.union(M::NATIVE).union(M::SYNCHRONIZED)),
    (M::FINAL, M::VOLATILE.union(M::SEALED).union(M::NON_SEALED)),
    (M::SEALED, M::NON_SEALED),
    (M::DEFAULT, M::STATIC.union(M::PRIVATE)),
];

/// Further pairs that a method may not have.
const METHOD_CLASHES: [(M, M); 2] = [
    (M::ABSTRACT, M::PRIVATE.union(M::STATIC).union(M::DEFAULT)),
    (M::STRICTFP, M::ABSTRACT.union(M::NATIVE)),
];

/// Reports modifiers that `subject` may not have. The result says whether all are in order.
fn check_modifiers(
    written: M,
    allowed: M,
    subject: impl std::fmt::Display,
    span: Span,
    findings: &mut Findings,
) -> bool {
    let wrong = (written & M::KEYWORDS) - allowed;
    if !wrong.is_empty() {
        let (keywords, site) = (wrong.keywords(), findings.site(span));
        findings
            .report(Code::InvalidModifier, span, format!("{subject} cannot be `{keywords}`"))
            .help(format!("remove `{keywords}`"))
            .remedy(Remedy::remove_modifiers(site, wrong));
    }
    wrong.is_empty() && check_clashes(written, &CLASHES, span, findings)
}

fn find_clash(written: M, clashes: &[(M, M)]) -> Option<(M, M)> {
    let mut all = clashes.iter().copied();
    all.find(|&(first, second)| written.intersects(first) && written.intersects(second))
}

fn check_clashes(written: M, clashes: &[(M, M)], span: Span, findings: &mut Findings) -> bool {
    let clash = find_clash(written, clashes);
    if let Some((first, second)) = clash {
        let message =
            format!("`{}` cannot go with `{}`", first.keywords(), (written & second).keywords());
        let site = findings.site(span);
        let error =
            findings.report(Code::InvalidModifier, span, message).help("remove one of them");
        error
            .remedies
            .extend([second, first].map(|it| Remedy::remove_modifiers(site, written & it)));
    }
    clash.is_none()
}

/// What messages call a class's place and its sort, and the modifiers that it may have.
fn class_modifiers(
    kind: ClassKind,
    placement: Option<Placement>,
    outer: Option<ClassKind>,
) -> (&'static str, &'static str, M) {
    let sealing = M::SEALED | M::NON_SEALED;
    let (place, of_place) = match (placement, outer) {
        (Some(Placement::Member), Some(outer)) if outer.is_interface() => {
            ("an interface's member", M::PUBLIC | M::STATIC)
        }
        (Some(Placement::Member), _) => ("a member", M::ACCESS | M::STATIC),
        // javac refuses `static` here only as the first word, which the parser does too.
        (Some(Placement::Local | Placement::Anonymous), _) => ("a local", M::STATIC),
        (None, _) => ("a top-level", M::PUBLIC),
    };
    let (sort, of_sort) = match kind {
        ClassKind::Interface => ("interface", M::ABSTRACT | sealing),
        ClassKind::Annotation => ("annotation interface", M::ABSTRACT),
        ClassKind::Enum => ("enum", M::empty()),
        ClassKind::Record => ("record", M::FINAL),
        _ => ("class", M::ABSTRACT | M::FINAL | sealing),
    };
    let mut allowed = M::STRICTFP | of_place | of_sort;
    if placement == Some(Placement::Local) {
        allowed -= sealing;
    }
    (place, sort, allowed)
}

/// Whether a top-level class, or a member class of an `outer`, may have these modifiers.
pub fn class_may_have(kind: ClassKind, outer: Option<ClassKind>, written: M) -> bool {
    let (.., allowed) = class_modifiers(kind, outer.map(|_| Placement::Member), outer);
    allowed.contains(written) && find_clash(written, &CLASHES).is_none()
}

/// Whether a member of this sort of class may have these modifiers.
pub fn member_may_have(kind: MemberKind, class: ClassKind, written: M) -> bool {
    member_modifiers(kind, class, written).is_some_and(|(_, allowed)| allowed.contains(written))
        && find_clash(written, &CLASHES).or(find_clash(written, &METHOD_CLASHES)).is_none()
}

/// The result says whether the class's modifiers are in order.
pub(super) fn check_class_modifiers(
    program: Program<'_>,
    info: &ClassInfo,
    findings: &mut Findings,
) -> bool {
    let (header, span) = (&info.header, info.header.report_span());
    // The parser reports a modifier that cannot start a statement, and a sealed record.
    if header.modifiers.contains(M::BROKEN)
        && (info.placement == Some(Placement::Local) || header.kind == ClassKind::Record)
    {
        return false;
    }
    let outer = info.outer.map(|outer| program.info(outer).header.kind);
    let (place, sort, allowed) = class_modifiers(header.kind, info.placement, outer);
    if info.placement == Some(Placement::Member)
        && info.modifiers.is_static()
        && info.outer.is_some_and(|outer| refuses_static_members(program, outer))
    {
        report_static_member(program, findings.site(span), findings);
    }
    check_modifiers(header.modifiers, allowed, format_args!("{place} {sort}"), span, findings)
}

/// What messages call a member, and the modifiers that it may have, unless it has no such rule.
fn member_modifiers(kind: MemberKind, class: ClassKind, written: M) -> Option<(&'static str, M)> {
    let function = M::ACCESS | M::STATIC | M::FINAL | M::NATIVE | M::SYNCHRONIZED | M::STRICTFP;
    Some(match (kind, class) {
        // The parser refuses every modifier on a component.
        _ if written.contains(M::COMPONENT) => return None,
        (MemberKind::Header, _) => return None,
        (MemberKind::Initializer, _) => ("an initialiser block", M::STATIC),
        (MemberKind::Constructor, ClassKind::Enum) => ("an enum's constructor", M::PRIVATE),
        (MemberKind::Constructor, _) => ("a constructor", M::ACCESS),
        (MemberKind::Field, ClassKind::Interface | ClassKind::Annotation) => {
            ("an interface's field", M::PUBLIC | M::STATIC | M::FINAL)
        }
        (MemberKind::Field, _) => {
            ("a field", M::ACCESS | M::STATIC | M::FINAL | M::TRANSIENT | M::VOLATILE)
        }
        (MemberKind::Method, ClassKind::Annotation) => {
            ("an annotation's element", M::PUBLIC | M::ABSTRACT)
        }
        (MemberKind::Method, ClassKind::Interface) => {
            let with_body = M::DEFAULT | M::STATIC | M::PRIVATE;
            let extra =
                if written.intersects(with_body) { with_body | M::STRICTFP } else { M::empty() };
            ("an interface's method", M::PUBLIC | M::ABSTRACT | extra)
        }
        (MemberKind::Method, ClassKind::Globals) => ("a top-level function", function),
        (MemberKind::Method, ClassKind::Record) => {
            ("a record's method", (function | M::ABSTRACT) - M::NATIVE)
        }
        (MemberKind::Method, _) => ("a class's method", function | M::ABSTRACT),
    })
}

/// The result says whether the member's modifiers are in order.
pub(super) fn check_member_modifiers(
    class: ClassKind,
    member: &MemberDecl,
    findings: &mut Findings,
) -> bool {
    let written = member.modifiers;
    let Some((subject, allowed)) = member_modifiers(member.key.kind, class, written) else {
        return true;
    };
    check_modifiers(written, allowed, subject, member.name_span(), findings)
        && check_clashes(written, &METHOD_CLASHES, member.name_span(), findings)
}

fn refuses_static_members(program: Program<'_>, class: ClassId) -> bool {
    program.release() < STATIC_MEMBERS_RELEASE && {
        let info = program.info(class);
        info.placement.is_some() && !info.modifiers.is_static()
    }
}

/// In an old release, reports the first static member of an inner class that is no constant.
pub(super) fn check_static_members(program: Program<'_>, class: ClassId, findings: &mut Findings) {
    if !refuses_static_members(program, class) {
        return;
    }
    let mut members = program.declared_members(class);
    let first = members.find(|(decl, signature)| {
        let is_constant = |field| match program.local(class) {
            Some(_) => program.may_have_constants(field),
            None => program.field_constants(field).is_some_and(|it| it.value.is_some()),
        };
        decl.modifiers.is_static() && !signature.as_field().is_some_and(is_constant)
    });
    if let Some((decl, _)) = first {
        let owner = Owner::of_member(program.db, MemberId { class, key: decl.key });
        report_static_member(program, Site::Tokens(owner, decl.name_span()), findings);
    }
}

fn report_static_member(program: Program<'_>, site: Site, findings: &mut Findings) {
    let (needed, release) = (STATIC_MEMBERS_RELEASE, program.release());
    let message =
        format!("static members of inner classes need Java {needed}, but the release is {release}");
    findings
        .report_at(Code::NewerFeature, site, message)
        .help(format!("set the release to {needed} or later"));
}
