//! What is left of a type when the program runs (JLS 4.6, 4.7).

use super::{Contents, Ty, TyKind};
use crate::Program;

impl Program<'_> {
    /// The erasure of a type.
    pub fn erasure(self, ty: Ty) -> Ty {
        if ty.node().is_none() {
            return ty;
        }
        let element = match ty.element().kind() {
            TyKind::Class(class, _) => class.into(),
            TyKind::Intersection(parts) => self.erasure(parts[0]),
            _ => self.erasure(self.upper_bound(ty.element())),
        };
        element.array(ty.dimensions())
    }

    /// Whether erasure loses nothing of a type.
    pub fn is_reifiable(self, ty: Ty) -> bool {
        match ty.element().kind() {
            TyKind::Class(_, arguments) => {
                arguments.iter().all(|&it| it.is_error() || self.is_unbounded_wildcard(it))
            }
            _ => !ty.has(Contents::VARIABLE | Contents::FRESH | Contents::INTERSECTION),
        }
    }

    pub(super) fn is_unbounded_wildcard(self, ty: Ty) -> bool {
        ty.is_wildcard() && ty.lower_bound().is_none() && self.upper_bound(ty) == self.object()
    }
}
