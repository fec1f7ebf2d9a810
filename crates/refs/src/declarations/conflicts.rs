//! Inherited methods with the same erasure, which must agree (JLS 8.4.8.3, 8.4.8.4, 9.4.1.3).

use std::sync::Arc;

use slc_defs::hir::{Modifiers, Span};
use slc_defs::{ClassId, Code, Remedy, Site};
use smallvec::SmallVec;

use super::ancestry::{Ancestry, descends_from};
use super::overriding::check_override;
use crate::classes::overload_index::overloads_like;
use crate::findings::Findings;
use crate::{Method, Program, Strictness, Ty};

/// An inherited method that nothing overrides.
pub(super) struct Inherited<'a> {
    pub(super) declared: &'a Arc<Method>,
    /// The same, with its types as a member of the class that inherits it.
    pub(super) member: Arc<Method>,
}

/// Methods with one erasure: those of classes, nearest first, and then those of interfaces.
pub(super) type Group<'i, 'a> = SmallVec<[&'i Inherited<'a>; 2]>;

/// Why two methods cannot be inherited together.
#[derive(Clone, Copy)]
enum Conflict {
    Concrete,
    Default,
    Results,
    Erasure,
}

impl<'a> Inherited<'a> {
    pub(super) fn new(ancestry: &Ancestry<'_>, declared: &'a Arc<Method>) -> Self {
        Self { declared, member: ancestry.member(declared) }
    }

    fn has(&self, modifiers: Modifiers) -> bool {
        self.declared.modifiers.intersects(modifiers)
    }

    fn is_concrete(&self) -> bool {
        !self.has(Modifiers::ABSTRACT | Modifiers::DEFAULT)
    }
}

fn pairs<'g, T: Copy>(items: &'g [T]) -> impl Iterator<Item = (T, T)> + 'g {
    (0..items.len()).flat_map(move |at| items[..at].iter().map(move |&first| (first, items[at])))
}

/// Checks methods whose signatures have one erasure as members. The result holds the abstract ones
/// that nothing implements, one for each signature.
pub(super) fn check_signatures<'a>(
    ancestry: &Ancestry<'a>,
    group: &Group<'_, 'a>,
    span: Span,
    findings: &mut Findings,
) -> SmallVec<[&'a Arc<Method>; 1]> {
    let program = ancestry.program;
    let is_in_class = |it: &Inherited<'_>| !program.info(it.declared.id.class).is_interface();
    let (concrete, mut open): (Group<'_, '_>, Group<'_, '_>) =
        group.iter().copied().partition(|it| it.is_concrete());
    let mut is_sound = true;
    open.retain(|method| {
        let implements = |it: &&&Inherited<'_>| {
            program.is_subsignature(&it.member, &method.member)
                && !fits_only_erased(program, &it.member, &method.member)
                && (!is_in_class(method)
                    || descends_from(program, it.declared.id.class, method.declared.id.class))
        };
        let Some(implementation) = concrete.iter().find(implements) else { return true };
        is_sound = is_sound
            && (!meet_here(ancestry, implementation, method)
                || check_override(program, &implementation.member, &method.member, span, findings));
        false
    });
    let are_equivalent = |first: &Inherited<'_>, second: &Inherited<'_>| {
        program.are_override_equivalent(&first.member, &second.member)
    };
    // An abstract method of a class takes the place of default methods.
    let has_class_method = open.iter().any(|it| is_in_class(it));
    let conflict = |(first, second): (&Inherited<'_>, &Inherited<'_>)| {
        let has_both_results = |it: &Inherited<'_>| {
            [first, second]
                .iter()
                .all(|other| program.is_return_substitutable(&it.member, &other.member))
        };
        if !are_equivalent(first, second)
            || first.has(Modifiers::STATIC)
            || second.has(Modifiers::STATIC)
        {
            None
        } else if first.is_concrete() {
            Some(Conflict::Concrete)
        } else if !has_class_method
            && (first.has(Modifiers::DEFAULT) || second.has(Modifiers::DEFAULT))
        {
            Some(Conflict::Default)
        } else {
            (!(has_both_results(first)
                || has_both_results(second)
                || open.iter().any(|it| has_both_results(it))))
            .then_some(Conflict::Results)
        }
    };
    let mut conflicts =
        pairs(&concrete).chain(pairs(&open)).filter_map(|pair| Some((pair, conflict(pair)?)));
    if let Some(((first, second), conflict)) = conflicts.next() {
        if is_sound && meet_here(ancestry, first, second) {
            report(ancestry, first, second, conflict, span, findings);
        }
        return SmallVec::new();
    }
    let mut missing = Group::new();
    for &method in open.iter().filter(|it| it.has(Modifiers::ABSTRACT)) {
        match missing.iter_mut().find(|other| are_equivalent(other, method)) {
            // An implementation of the one with the narrowest result serves for both.
            Some(other) if !program.is_subtype(other.member.result, method.member.result) => {
                *other = method
            }
            Some(_) => {}
            None => missing.push(method),
        }
    }
    missing.into_iter().map(|it| it.declared).collect()
}

/// Whether `method` has only the erasure of the generic result of `other`. To javac that is enough
/// to override `other`, but not to implement it by being inherited.
fn fits_only_erased(program: Program<'_>, method: &Method, other: &Method) -> bool {
    method.type_parameters.len() < other.type_parameters.len()
        && program.is_return_substitutable(method, other)
        && !program.is_convertible(method.result, other.result, Strictness::Strict)
}

/// Whether `heir` itself declares a method that overrides or hides one of its ancestor.
pub(super) fn is_overridden_in(program: Program<'_>, heir: ClassId, method: &Arc<Method>) -> bool {
    let inherited = program.formals_in(heir, method);
    program.declared_like(heir, &inherited).next().is_some() && program.can_override(heir, method)
}

/// Reports a method without an implementation that is declared with the erasure of one from another
/// supertype, but has another signature. `owners` declare their name.
pub(super) fn check_erasures<'a>(
    ancestry: &Ancestry<'a>,
    owners: &[ClassId],
    remaining: &[&'a Arc<Method>],
    span: Span,
    findings: &mut Findings,
) {
    let program = ancestry.program;
    // javac does not look into a superclass that is not abstract.
    let compared = ancestry.direct.iter().filter_map(|it| it.class());
    let compared = compared.filter(|&it| program.info(it).modifiers.is_abstract());
    let is_compared = |owner| compared.clone().any(|direct| descends_from(program, direct, owner));
    let open = remaining
        .iter()
        .filter(|it| it.modifiers.intersects(Modifiers::ABSTRACT | Modifiers::DEFAULT));
    for &method in open.filter(|it| is_compared(it.id.class)) {
        let apart = owners.iter().filter(|&&owner| {
            is_compared(owner)
                && !ancestry
                    .direct
                    .iter()
                    .any(|&it| has_both(program, it, [owner, method.id.class]))
        });
        for other in apart.flat_map(|&owner| overloads_like(program, owner, method)) {
            if !program.have_same_erasure(method, other) || !ancestry.can_inherit(other) {
                continue;
            }
            let [first, second] = [method, other].map(|it| Inherited::new(ancestry, it));
            // A method of the class itself reports the clash of one that it overrides.
            if !program.are_override_equivalent(&first.member, &second.member)
                && !ancestry.class.is_some_and(|class| is_overridden_in(program, class, other))
            {
                return report(ancestry, &first, &second, Conflict::Erasure, span, findings);
            }
        }
    }
}

fn has_both(program: Program<'_>, direct: Ty, owners: [ClassId; 2]) -> bool {
    direct
        .class()
        .is_some_and(|class| owners.iter().all(|&owner| descends_from(program, class, owner)))
}

/// Whether no direct supertype has both with equivalent signatures, and so has been checked for it.
fn meet_here(ancestry: &Ancestry<'_>, first: &Inherited<'_>, second: &Inherited<'_>) -> bool {
    let program = ancestry.program;
    let sharing = ancestry.direct.iter().filter(|&&direct| {
        has_both(program, direct, [first, second].map(|it| it.declared.id.class))
    });
    !sharing.filter_map(|direct| Some((direct, program.this_type(direct.class()?)))).any(
        |(&direct, this)| {
            let [first, second] = [first, second].map(|it| program.method_in(this, it.declared));
            program.is_raw(direct) || program.are_override_equivalent(&first, &second)
        },
    )
}

fn report(
    ancestry: &Ancestry<'_>,
    first: &Inherited<'_>,
    second: &Inherited<'_>,
    conflict: Conflict,
    span: Span,
    findings: &mut Findings,
) {
    let (program, name) = (ancestry.program, ancestry.name());
    let [first_owner, second_owner] =
        [first, second].map(|it| program.class_name(it.declared.id.class));
    let [one, other] = [first, second].map(|it| match conflict {
        _ if first_owner == second_owner => program.signature(it.declared),
        Conflict::Concrete => program.signature(it.declared),
        _ => program.signature(&it.member),
    });
    let methods = match one == other {
        _ if first_owner == second_owner => format!("`{one}` and `{other}` from `{first_owner}`"),
        true => format!("`{one}` from `{first_owner}` and `{second_owner}`"),
        false => format!("`{one}` from `{first_owner}` and `{other}` from `{second_owner}`"),
    };
    let (code, reason, help) = match conflict {
        Conflict::Concrete => (
            Code::InheritanceConflict,
            "which take the same arguments here",
            "override them here, or rename one",
        ),
        Conflict::Default => {
            (Code::InheritanceConflict, "and one is a default method", "override it here")
        }
        Conflict::Results => (
            Code::InheritanceConflict,
            "with results that no one method can have",
            "make one result a subtype of the other",
        ),
        Conflict::Erasure => (
            Code::NameClash,
            "which differ only in type arguments",
            "give them the same parameters, or rename one",
        ),
    };
    findings
        .report(code, span, format!("`{name}` inherits {methods}, {reason}"))
        .label(Site::Member(first.declared.id), "one is declared here")
        .label(Site::Member(second.declared.id), "the other is declared here")
        .help(help)
        .remedy(
            ancestry
                .class
                .filter(|_| matches!(conflict, Conflict::Default))
                .map(|class| Remedy::Implement(class, [first.declared.id].into())),
        );
}
