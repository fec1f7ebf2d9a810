//! What comes together in a class from its supertypes: type arguments that differ, methods that
//! conflict, and methods left abstract (JLS 8.1.5, 8.4.8.4, 9.4.1.3).

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use slc_defs::hir::{Modifiers, Span};
use slc_defs::{ClassId, Code, Name};
use smallvec::SmallVec;

use super::ancestry::{Ancestry, descends_from, erased_signature};
use super::conflicts::{Group, Inherited, check_erasures, check_signatures, is_overridden_in};
use crate::findings::Findings;
use crate::types::Contents;
use crate::{Method, Program};

type Methods<'a> = SmallVec<[&'a Arc<Method>; 4]>;

/// Reports an interface that is inherited with two lists of type arguments. The result says whether
/// there is none.
pub(super) fn check_type_arguments(
    ancestry: &Ancestry<'_>,
    span: Span,
    findings: &mut Findings,
) -> bool {
    let (program, mut first_types) = (ancestry.program, FxHashMap::default());
    let is_object = |ty| ty == program.object();
    if ancestry.direct.iter().filter(|&&it| !is_object(it)).count() < 2 {
        return true;
    }
    for (direct, class) in ancestry.direct.iter().filter_map(|&it| Some((it, it.class()?))) {
        for (ancestor, ty) in program.hierarchy(class).typed() {
            if program.info(ancestor).header.type_parameters.is_empty() {
                continue;
            }
            let ty = program.through(direct, ty);
            let first = *first_types.entry(ancestor).or_insert(ty);
            if !program.is_same_type(first, ty) {
                let (first, second) = program.contrast(first, ty);
                let message =
                    format!("`{}` inherits from both `{first}` and `{second}`", ancestry.name());
                findings
                    .report(Code::InheritanceConflict, span, message)
                    .help("an interface can be inherited with only one list of type arguments");
                return false;
            }
        }
    }
    true
}

/// Reports inherited methods that conflict. For a class that is not declared abstract, the result
/// holds the abstract methods that nothing implements, as its members.
pub(super) fn check_methods(
    ancestry: &Ancestry<'_>,
    span: Span,
    findings: &mut Findings,
) -> Vec<Arc<Method>> {
    let program = ancestry.program;
    let is_concrete = ancestry.class.is_some_and(|it| !program.info(it).modifiers.is_abstract());
    let mut missing = Vec::new();
    if ancestry.may_lack_members {
        return missing;
    }
    for name in names_to_check(ancestry, is_concrete) {
        let open = check_namesakes(ancestry, name, span, findings);
        let members = open.into_iter().filter(|_| is_concrete).map(|it| ancestry.member(it));
        // With an unknown type argument, any of the class's own methods may be the one.
        missing.extend(members.filter(|it| !it.is_broken()));
    }
    missing
}

/// Checks the methods of one name, and gives the abstract ones that nothing implements.
fn check_namesakes<'a>(
    ancestry: &Ancestry<'a>,
    name: Name,
    span: Span,
    findings: &mut Findings,
) -> Methods<'a> {
    let mut owners = ancestry.owners_of(name);
    owners.retain(|owner| !ancestry.is_implied_object(*owner));
    let Some(methods) = remaining_methods(ancestry.program, &owners, name) else {
        return Methods::new();
    };
    let is_inherited =
        |it: &&Arc<Method>| Some(it.id.class) != ancestry.class && ancestry.can_inherit(it);
    let (inherited, mut open): (Methods<'_>, Methods<'_>) =
        methods.into_iter().partition(is_inherited);
    if inherited.len() < 2 {
        open.extend(inherited.iter().copied());
    } else {
        let members: SmallVec<[_; 4]> =
            inherited.iter().map(|it| Inherited::new(ancestry, it)).collect();
        for group in groups(ancestry.program, &members) {
            open.extend(check_signatures(ancestry, &group, span, findings));
        }
    }
    if owners.len() > 1 && ancestry.direct.len() > 1 {
        check_erasures(ancestry, &owners, &inherited, span, findings);
    }
    // A method that is abstract and should not be has its own error.
    let invalid = Modifiers::DEFINED | Modifiers::PRIVATE | Modifiers::STATIC | Modifiers::FINAL;
    open.retain(|it| it.modifiers.is_abstract() && !it.modifiers.intersects(invalid));
    open
}

/// The names under which something may be wrong that was not wrong in a supertype, each once.
fn names_to_check(ancestry: &Ancestry<'_>, is_concrete: bool) -> Vec<Name> {
    let program = ancestry.program;
    let is_abstract = |class| {
        let modifiers = program.info(class).modifiers;
        modifiers.intersects(Modifiers::ABSTRACT | Modifiers::SPECIALIZED)
    };

    // The first supertype has no conflict within it, and a concrete one leaves nothing abstract.
    let checked_above = match is_concrete {
        true => ancestry.owners().find(|&it| Some(it) != ancestry.class && !is_abstract(it)),
        false => ancestry.direct.first().and_then(|it| it.class()),
    };
    let checked_above: FxHashSet<_> =
        checked_above.into_iter().flat_map(|it| program.hierarchy(it).all()).collect();
    // Type arguments can give two methods the same formals.
    let substitutes = ancestry.direct.iter().any(|it| !it.arguments().is_empty());
    let (mut names, mut seen) = (Vec::new(), FxHashSet::default());
    for owner in ancestry.owners() {
        let is_own = Some(owner) == ancestry.class;
        let is_open = match is_own {
            true => is_concrete,
            false => !checked_above.contains(&owner) && is_abstract(owner),
        };
        let is_substituted =
            substitutes && !is_own && !program.this_type(owner).arguments().is_empty();
        if !is_open && !is_substituted {
            continue;
        }
        let open =
            if is_own { Modifiers::ABSTRACT } else { Modifiers::ABSTRACT | Modifiers::DEFAULT };
        let methods = program.signatures(owner).methods().filter(|method| {
            (is_open && method.modifiers.intersects(open))
                || (is_substituted && method.formals.iter().any(|it| it.ty.has(Contents::VARIABLE)))
        });
        names.extend(methods.map(|it| it.id.key.name).filter(|&name| seen.insert(name)));
    }
    names
}

/// The methods of a name that nothing overrides or hides, nearest first, unless one is broken.
fn remaining_methods<'a>(
    program: Program<'a>,
    owners: &[ClassId],
    name: Name,
) -> Option<Methods<'a>> {
    let mut remaining = Methods::new();
    for &owner in owners {
        let below =
            owners.iter().copied().filter(|&it| it != owner && descends_from(program, it, owner));
        for method in program.declared_methods(owner, name) {
            if method.is_broken() {
                return None;
            }
            if !below.clone().any(|heir| is_overridden_in(program, heir, method)) {
                remaining.push(method);
            }
        }
    }
    Some(remaining)
}

/// The methods whose signatures have each erasure, in the order in which those first come.
fn groups<'i, 'a>(program: Program<'_>, methods: &'i [Inherited<'a>]) -> Vec<Group<'i, 'a>> {
    let (mut groups, mut positions) = (Vec::new(), FxHashMap::default());
    for method in methods {
        let position =
            *positions.entry(erased_signature(program, &method.member)).or_insert(groups.len());
        if position == groups.len() {
            groups.push(Group::new());
        }
        groups[position].push(method);
    }
    groups
}
