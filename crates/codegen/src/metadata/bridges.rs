//! Which bridge methods a class needs (JLS 15.12.4.5).
//!
//! The JVM overrides by descriptor. So where a method implements one whose erasure differs, a
//! bridge with that erasure calls it.

use std::sync::Arc;

use slc_defs::ClassId;
use slc_defs::hir::Modifiers;
use slc_refs::{Method, Program, Ty};

use crate::class::Bridge;
use crate::unit::Unit;

/// The bridges of `class`: for its superclasses' methods and then its interfaces', the last first.
pub(crate) fn bridges(unit: &Unit<'_>, class: ClassId) -> Vec<Bridge> {
    let program = unit.program_of(class);
    let erased = |method: &Method| {
        let formals = method.formals.iter().map(|&it| unit.erased_formal(program, it));
        formals.chain([program.erasure(method.result)]).collect::<Vec<Ty>>()
    };
    let mut bridges: Vec<Bridge> = Vec::new();
    for ancestor in ancestors(program, class) {
        let methods =
            program.signatures(ancestor).members.iter().rev().filter_map(|it| it.as_method());
        for overridden in methods.filter(|it| is_inherited(program, class, it)) {
            if has_one_erasure(overridden) && !is_made_public(program, class, overridden) {
                continue;
            }
            let Some(implementation) = implementation(program, class, overridden) else { continue };
            let is_same = |other: &Method| {
                other.id.key.name == overridden.id.key.name && erased(other) == erased(overridden)
            };
            let is_needed = match implementation.id == overridden.id {
                true => is_made_public(program, class, overridden),
                false => {
                    !is_same(implementation)
                        && !is_bridged_above(program, class, implementation, is_same)
                }
            };
            if is_needed
                && !bridges.iter().any(|it| is_same(&it.overridden))
                && !program.declared_methods(class, overridden.id.key.name).any(|it| is_same(it))
            {
                let (overridden, implementation) = (overridden.clone(), implementation.clone());
                bridges.push(Bridge { overridden, implementation });
            }
        }
    }
    bridges
}

/// Whether whatever implements `method` has its descriptor.
fn has_one_erasure(method: &Method) -> bool {
    let mut types = method.formals.iter().map(|it| it.ty).chain([method.result]);
    method.modifiers.is_final() || types.all(|ty| !ty.is_reference())
}

/// Each superclass with its interfaces, then the class's own interfaces, depth first.
fn ancestors(program: Program<'_>, class: ClassId) -> Vec<ClassId> {
    let superclasses = &program.hierarchy(class).superclasses()[1..];
    let own = &program.supertypes(class).interfaces;
    let object = program.info(class).is_interface().then(|| program.object().class()).flatten();
    let mut pending: Vec<_> = object.iter().chain(superclasses).chain(own).rev().copied().collect();
    let (mut all, mut seen) = (Vec::new(), rustc_hash::FxHashSet::default());
    while let Some(next) = pending.pop() {
        if seen.insert(next) {
            all.push(next);
            pending.extend(program.supertypes(next).interfaces.iter().rev());
        }
    }
    all
}

fn is_inherited(program: Program<'_>, class: ClassId, method: &Method) -> bool {
    let info = program.info(class);
    let is_in_package = || {
        let chain = program.hierarchy(class).superclasses().iter();
        let between = chain.take_while(|&&it| it != method.id.class).chain([&method.id.class]);
        between.into_iter().all(|&it| program.info(it).package == info.package)
    };
    method.id.key.kind == slc_defs::hir::MemberKind::Method
        && !method.modifiers.intersects(Modifiers::STATIC | Modifiers::PRIVATE)
        && (method.modifiers.contains(Modifiers::PUBLIC)
            || (!info.is_interface()
                && (method.modifiers.contains(Modifiers::PROTECTED) || is_in_package())))
}

/// The method of `class` or its nearest superclass that a call of `method` runs, or would.
fn implementation<'a>(
    program: Program<'a>,
    class: ClassId,
    method: &Arc<Method>,
) -> Option<&'a Arc<Method>> {
    let mut candidates = program.hierarchy(class).superclasses().iter().flat_map(|&owner| {
        let namesakes = program.declared_methods(owner, method.id.key.name);
        namesakes.filter(|it| it.formals.len() == method.formals.len())
    });
    candidates.find(|it| it.id == method.id || overrides(program, class, it, method))
}

/// Whether `method` overrides `other` from `class` (JLS 8.4.8.1).
fn overrides(
    program: Program<'_>,
    class: ClassId,
    method: &Arc<Method>,
    other: &Arc<Method>,
) -> bool {
    let holds_in = |site: ClassId| {
        let this = program.this_type(site);
        let (method, other) = (program.method_in(this, method), program.method_in(this, other));
        program.is_subsignature(&method, &other) && program.is_return_substitutable(&method, &other)
    };
    let owner = method.id.class;
    if owner == other.id.class
        || method.modifiers.intersects(Modifiers::STATIC | Modifiers::PRIVATE)
    {
        return false;
    }
    let is_below = owner == class || program.is_subclass(owner, other.id.class);
    let may_be_inherited = owner != class
        && !method.modifiers.is_abstract()
        && other.modifiers.intersects(Modifiers::ABSTRACT | Modifiers::DEFAULT)
        && is_inherited(program, class, method);
    (is_below && holds_in(owner)) || (may_be_inherited && holds_in(class))
}

/// The superclasses whose bridges `class` relies on. javac's output repeats those of a superclass
/// that encloses `class`.
fn bridged_superclasses(program: Program<'_>, class: ClassId) -> impl Iterator<Item = ClassId> {
    let superclasses = program.hierarchy(class).superclasses()[1..].iter().copied();
    superclasses.filter(move |&above| program.enclosing_classes(class).all(|it| it != above))
}

/// Whether a superclass has a bridge to `target` already, for a method that `is_same`.
fn is_bridged_above(
    program: Program<'_>,
    class: ClassId,
    target: &Method,
    is_same: impl Fn(&Method) -> bool,
) -> bool {
    let Some(above) = bridged_superclasses(program, class).next() else { return false };
    let ancestors = program.hierarchy(above).all().chain(program.object().class());
    let mut namesakes = ancestors.flat_map(|it| program.declared_methods(it, target.id.key.name));
    target.id.class != class
        && namesakes.any(|it| {
            is_same(it)
                && is_inherited(program, above, it)
                && implementation(program, above, it).is_some_and(|it| it.id == target.id)
        })
}

/// Whether `class` is the first public class to inherit a public method of a class that is not.
/// Reflection could not call that method from another package, but it can call a bridge.
fn is_made_public(program: Program<'_>, class: ClassId, method: &Method) -> bool {
    let is_public = |class| program.info(class).modifiers.contains(Modifiers::PUBLIC);
    let has_bridge = |above| is_public(above) && program.is_subclass(above, method.id.class);
    let kind = method.modifiers & (Modifiers::PUBLIC | Modifiers::ABSTRACT | Modifiers::FINAL);
    kind == Modifiers::PUBLIC
        && is_public(class)
        && !is_public(method.id.class)
        && !bridged_superclasses(program, class).any(has_bridge)
}
