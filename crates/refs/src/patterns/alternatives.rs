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
        if class != root && !program.is_castable(ty, subtype) {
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
