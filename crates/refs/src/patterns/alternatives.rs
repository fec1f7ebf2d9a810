//! The classes among which the values of a type divide.

use rustc_hash::FxHashSet;
use slc_defs::ClassId;
use slc_defs::hir::Modifiers;

use crate::{Program, Ty};

/// A class whose instances a `switch` must cover, as one that is not abstract and sealed.
#[derive(Clone, Copy)]
pub(super) struct Alternative {
    pub(super) class: ClassId,
    /// The class with the arguments that the divided type implies.
    pub(super) ty: Ty,
}

/// The alternatives at or below `root`, which is a class of `ty`, less those that no `ty` can be.
pub(super) fn alternatives(program: Program<'_>, ty: Ty, root: ClassId) -> Vec<Alternative> {
    let (mut found, mut pending, mut seen) = (Vec::new(), vec![root], FxHashSet::default());
    while let Some(class) = pending.pop() {
        if !seen.insert(class) {
            continue;
        }
        let is_generic = !program.this_type(class).arguments().is_empty();
        let subtype = if is_generic { program.subclass_type(ty, class) } else { class.into() };
        let is_possible = || {
            program.is_castable(ty, subtype)
                && (!is_generic || is_solution(program, subtype, ty, root))
        };
        if class != root && !is_possible() {
            continue;
        }
        let info = program.info(class);
        if info.modifiers.contains(Modifiers::SEALED | Modifiers::ABSTRACT) && !info.is_enum() {
            pending.extend(program.permitted_subclasses(class).iter().rev());
        } else {
            found.push(Alternative { class, ty: subtype });
        }
    }
    found
}

/// Whether a generic `subtype` has the very arguments that `ty` gives `root`, within its own bounds.
/// javac asks no case for one that has not, even if a type variable in `ty` could stand for them.
fn is_solution(program: Program<'_>, subtype: Ty, ty: Ty, root: ClassId) -> bool {
    let [given, asked] = [program.capture(subtype), ty]
        .map(|it| program.supertype(it, root).map_or(&[][..], Ty::arguments));
    let is_open = |it: &Ty| it.is_wildcard() || it.captured_wildcard().is_some();
    given.iter().zip(asked).all(|(given, asked)| is_open(asked) || given == asked)
        && (subtype.arguments().iter().any(is_open)
            || program.argument_outside_bound(subtype).is_none())
}

impl Alternative {
    /// The types of its components, if it is a record.
    pub(super) fn component_types(self, program: Program<'_>) -> Vec<Ty> {
        let (site, components) = (program.capture(self.ty), program.record_components(self.class));
        components
            .iter()
            .map(|&it| program.upward_projection(program.field_type_in(site, it)))
            .collect()
    }
}
