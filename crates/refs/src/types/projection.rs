//! The nearest type that mentions no fresh variable, which is what `var` gets (JLS 4.10.5).

use slc_defs::hir::BoundKind;

use super::{Contents, Ty, TyKind, Types};
use crate::Program;

impl Program<'_> {
    /// The upward projection of a type.
    pub fn upward_projection(self, ty: Ty) -> Ty {
        self.project_up(ty, &mut Types::new())
    }

    /// `open` holds the variables whose bounds are being projected further out.
    fn project_up(self, ty: Ty, open: &mut Types) -> Ty {
        match ty.kind() {
            _ if !ty.has(Contents::FRESH) => ty,
            TyKind::Fresh if open.contains(&ty) => self.object(),
            TyKind::Fresh => {
                open.push(ty);
                let bound = self.project_up(self.upper_bound(ty), open);
                open.pop();
                bound
            }
            TyKind::Array(component) => self.project_up(component, open).array(1),
            TyKind::Intersection(parts) => Ty::intersection(
                &parts.iter().map(|&it| self.project_up(it, open)).collect::<Types>(),
            ),
            TyKind::Class(class, arguments) => {
                let pairs = arguments.iter().zip(self.substitution(ty).variables);
                let each = pairs.map(|(&it, &formal)| self.project_argument(it, formal, open));
                Ty::parameterized(class, &each.collect::<Types>())
            }
            _ => ty,
        }
    }

    fn project_argument(self, argument: Ty, formal: Ty, open: &mut Types) -> Ty {
        if !argument.has(Contents::FRESH) {
            return argument;
        }
        let upper = self.project_up(self.upper_bound_of_wildcard(argument), open);
        let declared = self.upper_bound(formal);
        let adds_to_bound = declared.has(Contents::VARIABLE) || !self.is_subtype(declared, upper);
        if upper != self.object() && adds_to_bound {
            return Ty::wildcard(Some((BoundKind::Extends, upper)));
        }
        let lower = if argument.is_wildcard() { argument.lower_bound() } else { Some(argument) };
        let lower = lower.and_then(|it| self.project_down(it, open));
        Ty::wildcard(lower.map(|it| (BoundKind::Super, it)))
    }

    fn project_down(self, ty: Ty, open: &mut Types) -> Option<Ty> {
        match ty.kind() {
            _ if !ty.has(Contents::FRESH) => Some(ty),
            TyKind::Fresh => self.project_down(ty.lower_bound()?, open),
            TyKind::Array(component) => Some(self.project_down(component, open)?.array(1)),
            TyKind::Intersection(parts) => {
                let parts = parts.iter().map(|&it| self.project_down(it, open));
                Some(Ty::intersection(&parts.collect::<Option<Types>>()?))
            }
            TyKind::Class(class, arguments) => {
                let each = arguments.iter().map(|&argument| match argument.kind() {
                    _ if !argument.has(Contents::FRESH) => Some(argument),
                    TyKind::Wildcard(Some((kind, bound))) => {
                        let bound = match kind {
                            BoundKind::Extends => self.project_down(bound, open)?,
                            BoundKind::Super => self.project_up(bound, open),
                        };
                        Some(Ty::wildcard(Some((kind, bound))))
                    }
                    _ => None,
                });
                Some(Ty::parameterized(class, &each.collect::<Option<Types>>()?))
            }
            _ => None,
        }
    }
}
