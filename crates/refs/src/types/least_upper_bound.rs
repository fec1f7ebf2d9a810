//! The most specific type that two reference types share (JLS 4.10.4).

use rustc_hash::FxHashSet;
use slc_defs::{ClassId, KnownClass};

use super::{Element, Intersection, Ty};
use crate::Program;

impl Program<'_> {
    /// The least upper bound of two reference types.
    pub fn least_upper_bound(self, first: Ty, second: Ty) -> Ty {
        if first.is_error() || second.is_error() {
            return Ty::ERROR;
        }
        if self.is_subtype(first, second) {
            return second;
        }
        if self.is_subtype(second, first) {
            return first;
        }
        if let (Some(first), Some(second)) = (first.component(), second.component())
            && first.is_reference()
            && second.is_reference()
        {
            return self.least_upper_bound(first, second).array(1);
        }
        let of_second: FxHashSet<_> = self.ancestors(second).into_iter().collect();
        let mut shared = self.ancestors(first);
        shared.retain(|class| of_second.contains(class));
        let mut seen: FxHashSet<_> =
            shared.iter().flat_map(|&class| self.supertypes(class).all()).collect();
        seen.insert(self.known(KnownClass::Object));
        shared.retain(|&class| seen.insert(class));
        match shared[..] {
            [] => self.known(KnownClass::Object).into(),
            [only] => only.into(),
            _ => Ty::of(Element::Intersection(Intersection::new(self.db, shared))),
        }
    }

    fn ancestors(self, ty: Ty) -> Vec<ClassId> {
        if ty.is_array() {
            return self.array_supertypes().into();
        }
        self.classes_of(ty).into_iter().flat_map(|class| self.hierarchy(class).all()).collect()
    }
}
