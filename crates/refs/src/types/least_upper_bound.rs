//! The most specific type that some reference types share (JLS 4.10.4).

use std::cmp::Reverse;

use rustc_hash::{FxHashMap, FxHashSet};
use slc_defs::ClassId;
use slc_defs::hir::BoundKind;

use super::{Ty, Types};
use crate::Program;

/// How deep among type arguments bounds are sought. The true bound may be infinite.
const MAX_DEPTH: usize = 8;

impl Program<'_> {
    /// The least upper bound of some reference types.
    pub fn least_upper_bound(self, types: &[Ty]) -> Ty {
        self.join(types, &mut Vec::new())
    }

    /// `merging` holds the pairs of parameterised types that are being merged further out.
    fn join(self, types: &[Ty], merging: &mut Vec<(Ty, Ty)>) -> Ty {
        let types: Types = types.iter().copied().filter(|&ty| ty != Ty::NULL).collect();
        let Some((&first, rest)) = types.split_first() else { return Ty::NULL };
        if rest.iter().all(|&ty| ty == first) {
            return first;
        }
        if types.iter().any(|&ty| self.is_erroneous(ty)) {
            return Ty::ERROR;
        }
        let is_above_all = |&upper: &Ty| types.iter().all(|&ty| self.is_subtype(ty, upper));
        let mut variables = self.variable_chain(first).filter(|it| it.is_type_variable());
        if let Some(shared) = variables
            .find(is_above_all)
            .or_else(|| rest.iter().copied().filter(|it| it.is_type_variable()).find(is_above_all))
        {
            return shared;
        }
        let components = types.iter().map(|&ty| self.nonvariable_bound(ty).component());
        if let Some(components) = components.collect::<Option<Types>>()
            && components.iter().all(|it| it.is_reference() || *it == components[0])
            && components.iter().all(|it| it.is_reference() == components[0].is_reference())
        {
            return self.join(&components, merging).array(1);
        }
        let parts = self.minimal_shared_classes(&types).into_iter().filter_map(|class| {
            let each = types.iter().filter_map(|&ty| self.supertype(ty, class));
            each.reduce(|first, second| self.merge(first, second, merging))
        });
        match &*parts.collect::<Types>() {
            [] => self.object(),
            parts => Ty::intersection(parts),
        }
    }

    /// The classes that all the types inherit from and that no other such class does, in javac's
    /// order: a class first, then interfaces from the deepest, then by name.
    pub(crate) fn minimal_shared_classes(self, types: &[Ty]) -> Vec<ClassId> {
        let mut shared: Vec<_> = match self.nonvariable_bound(types[0]) {
            bound if bound.is_array() => self.array_supertypes().into(),
            bound => self.classes_of(bound).flat_map(|it| self.hierarchy(it).all()).collect(),
        };
        shared.retain(|&class| types[1..].iter().all(|&ty| self.supertype(ty, class).is_some()));
        let above = shared.iter().flat_map(|&class| self.supertypes(class).all());
        let mut seen: FxHashSet<_> = above.chain(self.object().class()).collect();
        shared.retain(|&class| seen.insert(class));
        if shared.len() > 1 {
            let mut depths = FxHashMap::default();
            shared.sort_by_cached_key(|&class| {
                let info = self.info(class);
                let name = (info.package.as_str(), info.name().as_str());
                (info.is_interface(), Reverse(self.inheritance_depth(class, &mut depths)), name)
            });
        }
        shared
    }

    fn inheritance_depth(self, class: ClassId, known: &mut FxHashMap<ClassId, u32>) -> u32 {
        if let Some(&depth) = known.get(&class) {
            return depth;
        }
        // This ends a cycle.
        known.insert(class, 0);
        let above = self.supertypes(class).all().map(|it| self.inheritance_depth(it, known) + 1);
        let depth = above.max().unwrap_or(0);
        known.insert(class, depth);
        depth
    }

    /// The least parameterisation that contains two of one class.
    fn merge(self, first: Ty, second: Ty, merging: &mut Vec<(Ty, Ty)>) -> Ty {
        let Some(class) = first.class().filter(|_| first != second) else { return first };
        let is_endless = merging.len() >= MAX_DEPTH || merging.contains(&(first, second));
        merging.push((first, second));
        let arguments =
            first.arguments().iter().zip(second.arguments()).map(|(&first, &second)| {
                if self.contains(second, first) {
                    return second;
                }
                if self.contains(first, second) {
                    return first;
                }
                let bounds = [first, second].map(|it| self.upper_bound_of_wildcard(it));
                let bound = (!is_endless).then(|| self.join(&bounds, merging));
                Ty::wildcard(
                    bound.filter(|&it| it != self.object()).map(|it| (BoundKind::Extends, it)),
                )
            });
        let merged = Ty::parameterized(class, &arguments.collect::<Types>());
        merging.pop();
        merged
    }
}
