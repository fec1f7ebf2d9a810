//! The methods that a class inherits: those that clash, and those left abstract (JLS 8.4.8.4).

use std::sync::Arc;

use rustc_hash::FxHashMap;
use slc_defs::hir::{Modifiers, Placement};
use slc_defs::{ClassId, Code, Remedy, Site};
use smallvec::SmallVec;

use super::overriding::check_override;
use crate::findings::Findings;
use crate::{Method, Program};

/// How many missing methods an error names.
const MAX_NAMED: usize = 3;

/// Abstract and default methods with one signature.
type Group<'a> = SmallVec<[&'a Arc<Method>; 2]>;

pub(super) fn check_inherited_methods(
    program: Program<'_>,
    class: ClassId,
    findings: &mut Findings,
) {
    let (info, direct) = (program.info(class), program.supertypes(class));
    let is_concrete = !info.modifiers.is_abstract();
    let joins = direct.interfaces.len() > usize::from(info.is_interface());
    if (!is_concrete && !joins) || program.hierarchy(class).may_lack_members {
        return;
    }
    // What is only inherited through a concrete superclass was checked there.
    let adds_nothing =
        !joins && direct.superclass.is_none_or(|it| !program.info(it).modifiers.is_abstract());
    let reach = if adds_nothing { 1 } else { usize::MAX };
    let mut missing = Vec::new();
    for group in groups(program, class, reach) {
        let left = check_group(program, class, &group, joins, findings);
        missing.extend(left.filter(|_| is_concrete));
    }
    let is_in_doubt = |method: &Method| {
        let owners = program.hierarchy(class).all();
        owners
            .flat_map(|it| program.declared_methods(it, method.id.key.name))
            .any(|it| it.is_broken())
    };
    missing.retain(|method| !is_in_doubt(method));
    if !missing.is_empty() {
        report_missing(program, class, &missing, findings);
    }
}

/// The methods to be implemented in the first `reach` classes of the hierarchy, in order.
fn groups(program: Program<'_>, class: ClassId, reach: usize) -> Vec<Group<'_>> {
    let owners = program.hierarchy(class).all().take(reach);
    let owners = owners.filter(|&it| it == class || program.info(it).modifiers.is_abstract());
    let methods = owners.flat_map(|owner| program.signatures(owner).methods());
    let mut groups: Vec<Group<'_>> = Vec::new();
    let mut positions = FxHashMap::default();
    for method in
        methods.filter(|it| it.modifiers.intersects(Modifiers::ABSTRACT | Modifiers::DEFAULT))
    {
        let position =
            *positions.entry((method.id.key.name, &method.formals)).or_insert(groups.len());
        if position == groups.len() {
            groups.push(Group::new());
        }
        groups[position].push(method);
    }
    groups
}

/// Checks one signature, and gives the abstract method if nothing implements it.
fn check_group<'a>(
    program: Program<'a>,
    class: ClassId,
    group: &Group<'a>,
    joins: bool,
    findings: &mut Findings,
) -> Option<&'a Arc<Method>> {
    let span = program.info(class).header.report_span();
    let is_interfaces = |method: &Method| program.info(method.id.class).is_interface();
    let in_classes = || {
        let chain = program.hierarchy(class).superclasses().iter();
        chain.flat_map(|&it| program.declared_like(it, group[0]))
    };
    // A method that is not public or protected can be overridden only in its own package.
    let is_out_of_reach = |method: &&&Arc<Method>| {
        let mut below = in_classes().take_while(|it| it.id != method.id).peekable();
        !is_interfaces(method)
            && (below.peek().is_some()
                || !program.is_inherited(class, method.id.class, method.modifiers))
            && !below.any(|it| program.can_override(it.id.class, method))
    };
    if let Some(&unreached) = group.iter().find(is_out_of_reach) {
        return (!unreached.modifiers.contains(Modifiers::PRIVATE)).then_some(unreached);
    }
    let nearest = in_classes().find(|it| program.is_inherited(class, it.id.class, it.modifiers));
    if let Some(method) = nearest.filter(|it| it.id.class == class || !it.modifiers.is_abstract()) {
        if method.id.class != class && joins && !program.is_bridge(method) {
            let mut unrelated = group.iter().filter(|other| {
                is_interfaces(other) && !program.is_subclass(method.id.class, other.id.class)
            });
            unrelated.all(|other| check_override(program, method, other, span, findings));
        }
        // A method that is abstract and should not be has its own error.
        let is_valid = !method.modifiers.intersects(
            Modifiers::DEFINED | Modifiers::PRIVATE | Modifiers::STATIC | Modifiers::FINAL,
        );
        return (method.modifiers.is_abstract() && is_valid).then_some(method);
    }
    let mut inherited = Group::from_iter(nearest);
    for &method in group.iter().filter(|it| is_interfaces(it)) {
        if !inherited.iter().any(|it| program.is_subclass(it.id.class, method.id.class)) {
            inherited.retain(|it| {
                !is_interfaces(it) || !program.is_subclass(method.id.class, it.id.class)
            });
            inherited.push(method);
        }
    }
    if inherited.iter().any(|method| program.is_bridge(method)) {
        return None;
    }
    let has_default = nearest.is_none() && inherited.iter().any(|it| !it.modifiers.is_abstract());
    if joins && report_conflict(program, class, &inherited, has_default, findings) {
        return None;
    }
    inherited.first().copied().filter(|_| !has_default)
}

fn report_conflict(
    program: Program<'_>,
    class: ClassId,
    inherited: &Group<'_>,
    has_default: bool,
    findings: &mut Findings,
) -> bool {
    let clashes = |first: &Method, second: &Method| {
        (has_default && !(first.modifiers.is_abstract() && second.modifiers.is_abstract()))
            || !inherited.iter().any(|it| {
                [first, second]
                    .iter()
                    .all(|other| program.is_substitutable(it.result, other.result))
            })
    };
    let mut pairs = (0..inherited.len())
        .flat_map(|at| inherited[..at].iter().map(move |first| (first, inherited[at])));
    let Some((first, second)) = pairs.find(|(first, second)| clashes(first, second)) else {
        return false;
    };
    let [first_owner, second_owner] = [first, second].map(|it| program.class_name(it.id.class));
    let (name, signature) = (program.class_name(class), program.signature(first));
    let (reason, help) = if has_default {
        ("and one is a default method", "override it here")
    } else {
        ("with results that no one method can have", "make one result a subtype of the other")
    };
    let message = format!(
        "`{name}` inherits `{signature}` from `{first_owner}` and `{second_owner}`, {reason}"
    );
    findings
        .report(Code::InheritanceConflict, program.info(class).header.report_span(), message)
        .label(Site::Member(first.id), "one is declared here")
        .label(Site::Member(second.id), "the other is declared here")
        .help(help);
    true
}

fn report_missing(
    program: Program<'_>,
    class: ClassId,
    missing: &[&Arc<Method>],
    findings: &mut Findings,
) {
    let info = program.info(class);
    let named = &missing[..missing.len().min(MAX_NAMED)];
    let mut list = named
        .iter()
        .map(|it| format!("`{}`", program.signature(it)))
        .collect::<Vec<_>>()
        .join(", ");
    if missing.len() > named.len() {
        list += &format!(" and {} more", missing.len() - named.len());
    }
    let message =
        format!("`{}` is not abstract, and does not implement {list}", program.class_name(class));
    let error = findings.report(Code::MissingImplementation, info.header.report_span(), message);
    for method in named {
        error.label(Site::Member(method.id), format!("`{}` is abstract here", method.id.key.name));
    }
    let inherited = missing.iter().filter(|method| method.id.class != class);
    let headers: Vec<_> = inherited.map(|method| header(program, method)).collect();
    error.help(match info.placement {
        Some(Placement::Anonymous) => "add what is missing",
        _ => "add what is missing, or mark the class `abstract`",
    });
    if !headers.is_empty() {
        error.remedy(Remedy::Implement { class, headers });
    }
}

/// The header of an implementation. Types are qualified unless they surely need no import.
fn header(program: Program<'_>, method: &Method) -> String {
    let scope = program.scope(method.id.class);
    let decl = scope.position(method.id.key).map(|position| &scope.outline.members[position]);
    let type_name = |ty| {
        let qualified = program.qualified_type_name(ty);
        let is_in_java_lang = matches!(ty.element, crate::Element::Class(it) if program.info(it).package == slc_defs::Name::JAVA_LANG);
        if is_in_java_lang { qualified.replacen("java.lang.", "", 1) } else { qualified }
    };
    let names = decl.into_iter().flat_map(|decl| &decl.parameters).map(|it| it.name.name);
    let formals = method.formals.iter().zip(names).map(|(formal, name)| {
        format!("{}{} {name}", if formal.is_ref { "ref " } else { "" }, type_name(formal.ty))
    });
    let mut formals = formals.collect::<Vec<_>>().join(", ");
    if let Some(at) = formals.rfind("[] ").filter(|_| method.modifiers.contains(Modifiers::VARARGS))
    {
        formals.replace_range(at..at + 2, "...");
    }
    let access = (method.modifiers & Modifiers::ACCESS).keywords();
    format!("{access} {} {}({formals})", type_name(method.result), method.id.key.name)
        .trim_start()
        .to_owned()
}
