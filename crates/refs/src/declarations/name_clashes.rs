//! Methods that the running program could not tell apart (JLS 8.4.2, 8.4.8.3, 8.8.2).

use std::sync::Arc;

use rustc_hash::FxHashMap;
use slc_defs::hir::{MemberKey, Modifiers, Span};
use slc_defs::{ClassId, Code, Owner, Site};

use super::ancestry::{Ancestry, erased_signature};
use crate::classes::overload_index::overloads_like;
use crate::findings::Findings;
use crate::{Method, Program};

const HELP: &str = "type arguments are erased when the program runs; rename one of them";

/// Reports each method or constructor that has the erasure of an earlier one in its class.
pub(super) fn check_duplicates(program: Program<'_>, class: ClassId, findings: &mut Findings) {
    let (scope, mut firsts) = (program.scope(class), FxHashMap::default());
    let mut with_intersections: Vec<(&Arc<Method>, _)> = Vec::new();
    for (decl, signature) in program.declared_members(class) {
        let is_overloaded =
            || decl.key.index > 0 || scope.position(MemberKey { index: 1, ..decl.key }).is_some();
        let Some(method) = signature.as_method().filter(|it| is_overloaded() && !it.is_broken())
        else {
            continue;
        };
        let mut first = *firsts.entry(erased_signature(program, method)).or_insert((method, decl));
        // The bounds `A & B` and `B & A` are the same, though their erasures differ.
        if method.type_parameters.iter().any(|it| it.bound.parts().len() > 1) {
            let is_same = |other: &Method| {
                other.id.key.name == decl.key.name && program.have_same_signature(method, other)
            };
            first = with_intersections.iter().copied().find(|it| is_same(it.0)).unwrap_or(first);
            with_intersections.push((method, decl));
        }
        let (first, first_decl) = first;
        if first.id == method.id {
            continue;
        }
        // Implicit members come last, and the mistake is in the one that is written.
        let is_implicit = decl.modifiers.contains(Modifiers::IMPLICIT);
        let (method, decl, first) =
            if is_implicit { (first, first_decl, method) } else { (method, decl, first) };
        let site = Site::Tokens(Owner::of_member(program.db, method.id), decl.name_span());
        let [signature, other] = [method, first].map(|it| program.signature(it));
        let error = if program.have_same_signature(method, first) {
            findings.report_at(Code::Redeclared, site, format!("`{signature}` is already declared"))
        } else {
            let message = format!("`{signature}` has the same erasure as `{other}`");
            findings.report_at(Code::NameClash, site, message).help(HELP)
        };
        match is_implicit {
            true => error.help(format!(
                "`{}` has that method without declaring it",
                program.class_name(class)
            )),
            false => error.label(Site::Member(first.id), "first declared here"),
        };
    }
}

/// Reports a method that `method` does not override or hide, and that has its erasure or that of
/// one of the `overridden`. `owners` declare its name. The result says whether there is none.
pub(super) fn check_inherited_clash(
    ancestry: &Ancestry<'_>,
    owners: &[ClassId],
    method: &Method,
    overridden: &[&Arc<Method>],
    span: Span,
    findings: &mut Findings,
) -> bool {
    let program = ancestry.program;
    let bridged = overridden.iter().map(|it| &***it);
    let bridged = bridged
        .filter(|it| !method.modifiers.is_static() && !program.have_same_erasure(it, method));
    let clash = std::iter::once(method).chain(bridged).find_map(|erased| {
        let clashes = |other: &&Arc<Method>| {
            let is_rival = || match other.id.class == method.id.class {
                // A duplicate has its own error, and so has an earlier method with this erasure.
                true => erased.id != method.id && other.id.key.index > method.id.key.index,
                // javac compares a static method only with those of classes.
                false
                    if method.modifiers.is_static()
                        && program.info(other.id.class).is_interface() =>
                {
                    false
                }
                false => ancestry.can_inherit(other),
            };
            program.have_same_erasure(erased, other) && is_rival() && {
                let member = ancestry.member(other);
                !member.is_broken() && !program.is_subsignature(method, &member)
            }
        };
        Some((
            erased,
            owners.iter().flat_map(|&it| overloads_like(program, it, erased)).find(clashes)?,
        ))
    });
    let Some((erased, other)) = clash else { return true };
    let describe = |it: &Method| {
        format!("`{}` in `{}`", program.signature(it), program.class_name(it.id.class))
    };
    let (signature, rival) = (program.signature(method), describe(other));
    let (message, help) = if erased.id == method.id {
        let verb = if method.modifiers.is_static() { "hide" } else { "override" };
        let inherited = program.signature(&ancestry.member(other));
        let help = match inherited == signature {
            true => format!("to {verb} it, give it the same type parameters; or rename it"),
            false => format!("to {verb} it, declare `{inherited}`; or rename it"),
        };
        (format!("`{signature}` has the same erasure as {rival}, but does not {verb} it"), help)
    } else {
        (
            format!(
                "`{signature}` overrides {}, which has the same erasure as {rival}",
                describe(erased)
            ),
            HELP.to_owned(),
        )
    };
    findings
        .report(Code::NameClash, span, message)
        .label(Site::Member(other.id), "the other method")
        .help(help);
    false
}
