//! Type parameters, and the intersection types in their bounds and in casts (JLS 4.4, 4.9).

use rustc_hash::{FxHashMap, FxHashSet};
use slc_defs::hir::{Span, TypeParameterDecl};
use slc_defs::{Code, Name};
use smallvec::SmallVec;

use super::ancestry::Ancestry;
use super::inheritance;
use super::supertypes::check_listed_once;
use crate::findings::{Findings, Keep};
use crate::{Program, Resolver, Ty, TypeParameter};

/// Checks type parameters whose bounds are resolved already, as `parameters`.
pub(super) fn check_type_parameters(
    resolver: Resolver<'_>,
    written: &[TypeParameterDecl],
    parameters: &[TypeParameter],
    findings: &mut Findings,
) {
    let mut declared = FxHashMap::default();
    for (decl, parameter) in written.iter().zip(parameters) {
        let (name, span) = (decl.name.name, decl.name.span());
        if written.len() > 1 && name != Name::EMPTY {
            let first = *declared.entry(name).or_insert(span);
            if first != span {
                let first = findings.site(first);
                findings
                    .report(
                        Code::Redeclared,
                        span,
                        format!("type parameter `{name}` is already declared"),
                    )
                    .label(first, "first declared here");
            }
        }
        if decl.bounds.len() > 1 || parameter.bound.is_error() {
            check_bounds(resolver, decl, findings);
        }
    }
}

fn check_bounds(resolver: Resolver<'_>, decl: &TypeParameterDecl, findings: &mut Findings) {
    let silent = &mut Findings::new(findings.owner, Keep::Nothing);
    let bounds = decl.bounds.iter().map(|it| (resolver.resolve_variable_type(it, silent), it.span));
    match &*bounds.collect::<SmallVec<[_; 4]>>() {
        // A lone type variable fails as a bound only by leading back to its own parameter.
        [(only, _)] if only.is_type_variable() => {
            let message = format!("the bound of `{}` leads back to itself", decl.name.name);
            findings.report(Code::CyclicInheritance, decl.name.span(), message);
        }
        parts => _ = check_parts(resolver.program, parts, decl.name.span(), findings),
    }
}

/// Checks the parts of `A & B` in a cast. The result says whether they make a type.
pub(crate) fn check_intersection(
    program: Program<'_>,
    parts: &[(Ty, Span)],
    findings: &mut Findings,
) -> bool {
    parts.first().is_none_or(|&(_, span)| check_parts(program, parts, span, findings))
}

/// Errors about several of the parts together go at `whole`.
fn check_parts(
    program: Program<'_>,
    parts: &[(Ty, Span)],
    whole: Span,
    findings: &mut Findings,
) -> bool {
    let (mut is_sound, mut listed) = (true, FxHashSet::default());
    for (position, &(ty, span)) in parts.iter().enumerate() {
        let (problem, span, help) = match parts.get(1) {
            _ if ty.is_error() => {
                is_sound = false;
                continue;
            }
            Some(&(second, next))
                if position == 0 && ty.is_type_variable() && program.is_interface_type(second) =>
            {
                ("is a type variable, so no `&` can follow it", next, "name its bound instead")
            }
            _ if position > 0 && !program.is_interface_type(ty) => (
                "is not an interface, so it cannot follow `&`",
                span,
                "only the first type can be a class",
            ),
            _ if ty.class().is_none() && !ty.is_type_variable() => {
                ("is not a class or an interface", span, "an array or a primitive has no subclass")
            }
            _ => {
                is_sound &= check_listed_once(program, &mut listed, ty, span, findings);
                continue;
            }
        };
        let message = format!("`{}` {problem}", program.type_name(ty));
        findings.report(Code::InvalidBound, span, message).help(help);
        is_sound = false;
    }
    if !is_sound {
        return false;
    }
    let ancestry = Ancestry::of_intersection(program, parts.iter().map(|part| part.0).collect());
    if !inheritance::check_type_arguments(&ancestry, whole, findings) {
        return false;
    }
    inheritance::check_methods(&ancestry, whole, findings);
    true
}
