//! Capture, and the bounds of type variables (JLS 4.4, 4.5, 5.1.10).

use slc_defs::hir::BoundKind;
use slc_defs::{ClassId, KnownClass};

use super::intern::{Head, intern};
use super::{Contents, Substitution, Ty, TyKind, Types};
use crate::Program;

/// The serial of a capture that subtyping makes for itself, and that no expression has.
pub(crate) const TRANSIENT: u32 = u32::MAX;

impl Ty {
    /// The wildcard that it is the capture of.
    pub fn captured_wildcard(self) -> Option<Self> {
        let node = self.node().filter(|_| !self.is_array())?;
        let Head::Capture { position, .. } = node.head else { return None };
        node.parts[0].arguments().get(position as usize).copied()
    }

    /// The `T` of `? super T`, or of its capture.
    pub fn lower_bound(self) -> Option<Self> {
        match self.captured_wildcard().unwrap_or(self).kind() {
            TyKind::Wildcard(Some((BoundKind::Super, bound))) => Some(bound),
            _ => None,
        }
    }

    /// Fresh variables with these upper bounds, in which inference variable `n` is the `n`th.
    pub(crate) fn fresh_variables(bounds: &[Self]) -> Types {
        (0..bounds.len() as u32)
            .map(|position| intern(Head::Inferred { position }, bounds))
            .collect()
    }
}

impl Program<'_> {
    /// The type `Object`.
    pub fn object(self) -> Ty {
        self.known(KnownClass::Object).into()
    }

    /// The type with a fresh variable for each wildcard among its arguments. Captures of one type
    /// are the same if they have the same `serial`.
    pub(crate) fn capture_as(self, ty: Ty, serial: u32) -> Ty {
        let TyKind::Class(class, arguments) = ty.kind() else { return ty };
        let parameters = self.this_type(class).arguments();
        let captured =
            (0..).zip(arguments).zip(parameters).map(|((position, &argument), &formal)| match self
                .only_type_within(argument, formal)
            {
                _ if !argument.is_wildcard() => argument,
                only => only.unwrap_or_else(|| intern(Head::Capture { position, serial }, &[ty])),
            });
        Ty::parameterized(class, &captured.collect::<Types>())
    }

    /// The `T` of `? super T`, if that is the bound of `formal` too, so that nothing else fits.
    pub(super) fn only_type_within(self, argument: Ty, formal: Ty) -> Option<Ty> {
        argument
            .lower_bound()
            .filter(|&it| argument.is_wildcard() && it == self.upper_bound(formal))
    }

    /// The capture of a type, for a question whose answer does not keep it.
    pub fn capture(self, ty: Ty) -> Ty {
        if ty.has_wildcard_argument() { self.capture_as(ty, TRANSIENT) } else { ty }
    }

    /// The direct upper bound of a type variable or a wildcard, or else the type itself.
    pub fn upper_bound(self, ty: Ty) -> Ty {
        let Some(node) = ty.node().filter(|_| !ty.is_array()) else { return ty };
        match node.head {
            Head::Variable(variable) | Head::Renamed(variable) => self.declared_bound(variable),
            Head::Wildcard(Some(BoundKind::Extends)) => node.parts[0],
            Head::Wildcard(_) => self.object(),
            Head::Capture { position, serial } => {
                self.bound_of_capture(node.parts[0], position as usize, serial)
            }
            Head::Inferred { position } => {
                let all = Ty::fresh_variables(node.parts);
                node.parts[position as usize].map(Contents::INFERENCE, &mut |part| {
                    all.get(part.as_inference_variable()? as usize).copied()
                })
            }
            Head::Class(_) | Head::Intersection => ty,
        }
    }

    fn bound_of_capture(self, ty: Ty, position: usize, serial: u32) -> Ty {
        let Substitution { variables, values } = self.substitution(ty);
        let Some((&formal, &wildcard)) = variables.get(position).zip(values.get(position)) else {
            return Ty::ERROR;
        };
        let (written, mut declared) = (self.upper_bound(wildcard), self.upper_bound(formal));
        if declared == self.object() {
            return written;
        }
        if declared.has(Contents::VARIABLE) {
            declared = self.through(self.capture_as(ty, serial), declared);
        }
        // `Score<?>` adds nothing to the `Score<T>` that is declared, and must not take its place.
        let is_open = written.arguments().iter().all(|it| *it == Ty::wildcard(None));
        let adds_nothing = written == self.object()
            || (is_open
                && written.class().is_some()
                && declared.parts().iter().any(|it| it.class() == written.class()));
        if adds_nothing { declared } else { self.intersect(&[written, declared]) }
    }

    /// The nearest upper bound that is no type variable.
    #[inline]
    pub fn nonvariable_bound(self, mut ty: Ty) -> Ty {
        while ty.is_type_variable() || ty.is_wildcard() {
            ty = self.upper_bound(ty);
        }
        ty
    }

    /// The class types whose members a value of this type has. Those of an array are `Object`'s.
    pub fn class_types_of(self, ty: Ty) -> Types {
        let bound = self.nonvariable_bound(ty);
        match bound.kind() {
            TyKind::Array(_) => Types::from_slice(&[self.object()]),
            TyKind::Class(..) => Types::from_slice(&[bound]),
            TyKind::Intersection(all) => {
                all.iter().flat_map(|&it| self.class_types_of(it)).collect()
            }
            _ => Types::new(),
        }
    }

    /// The classes of [`Self::class_types_of`].
    pub fn classes_of(self, ty: Ty) -> impl Iterator<Item = ClassId> + use<> {
        self.class_types_of(ty).into_iter().filter_map(Ty::class)
    }

    /// The intersection of some types, less each whose class another inherits from. It asks no
    /// question about type arguments, which could lead back to the capture that it is for.
    pub(crate) fn intersect(self, types: &[Ty]) -> Ty {
        let covers = |lower: Ty, upper: Ty| match upper.class() {
            _ if lower == upper => true,
            Some(class) => {
                lower.as_inference_variable().is_none() && self.supertype(lower, class).is_some()
            }
            None if upper.is_array() => {
                lower.is_array() && self.is_subtype(self.erasure(lower), self.erasure(upper))
            }
            None => self.variable_chain(lower).any(|it| it == upper),
        };
        let mut kept = Types::new();
        for &part in types.iter().flat_map(Ty::parts) {
            if !kept.iter().any(|&other| covers(other, part)) {
                kept.retain(|other| !covers(part, *other));
                kept.push(part);
            }
        }
        kept.sort_by_key(|&part| self.is_interface_type(part));
        Ty::intersection(&kept)
    }

    /// The type, and while it is a variable, each upper bound in turn.
    pub(super) fn variable_chain(self, ty: Ty) -> impl Iterator<Item = Ty> {
        std::iter::successors(Some(ty), move |&it| {
            it.is_type_variable().then(|| self.upper_bound(it))
        })
    }

    /// Whether it is the type of an interface.
    pub fn is_interface_type(self, ty: Ty) -> bool {
        ty.class().is_some_and(|class| self.info(class).is_interface())
    }

    /// The greatest lower bound (JLS 5.1.10), unless two of the types are unrelated classes.
    pub fn greatest_lower_bound(self, types: &[Ty]) -> Option<Ty> {
        let mut kept = Types::new();
        for &part in types.iter().flat_map(Ty::parts) {
            if !kept.iter().any(|&other| self.is_subtype_uncaptured(other, part)) {
                kept.retain(|other| !self.is_subtype_uncaptured(part, *other));
                kept.push(part);
            }
        }
        let all = self.intersect(&kept);
        if all.parts().len() > 1 && all.parts().iter().any(|part| part.is_array()) {
            return None;
        }
        if all.parts().iter().filter(|&&part| !self.is_interface_type(part)).count() <= 1 {
            return Some(all);
        }
        // Whatever is below the lower bound of a capture is below the capture.
        let lowered: Types = all.parts().iter().map(|it| it.lower_bound().unwrap_or(*it)).collect();
        (*lowered != *all.parts()).then(|| self.greatest_lower_bound(&lowered)).flatten()
    }

    /// The position and the bound of the first argument of a class type that is not within its
    /// bound (JLS 4.5).
    pub(crate) fn argument_outside_bound(self, ty: Ty) -> Option<(usize, Ty)> {
        let substitution = self.substitution(ty);
        let mut pairs = substitution.variables.iter().zip(substitution.values).enumerate();
        pairs.find_map(|(position, (&formal, &argument))| {
            let declared = self.upper_bound(formal);
            if declared == self.object() {
                return None;
            }
            let bound = substitution.apply(declared);
            let fits = match argument.kind() {
                TyKind::Wildcard(None) => true,
                TyKind::Wildcard(Some((BoundKind::Extends, upper))) => {
                    let captured = self.through(self.capture(ty), declared);
                    self.is_castable(self.upper_bound_of_wildcard(bound), upper)
                        && self.greatest_lower_bound(&[upper, captured]).is_some()
                }
                TyKind::Wildcard(Some((BoundKind::Super, lower))) if bound.is_wildcard() => {
                    !lower.is_type_variable()
                        && bound.lower_bound().is_some_and(|it| self.is_subtype(lower, it))
                }
                TyKind::Wildcard(Some((BoundKind::Super, lower))) => {
                    self.may_be_subtype(lower, bound)
                }
                _ if bound.is_wildcard() => {
                    bound.lower_bound().is_some_and(|lower| self.is_subtype(argument, lower))
                }
                _ => self.is_subtype(argument, bound),
            };
            (!fits).then_some((position, bound))
        })
    }

    pub(super) fn upper_bound_of_wildcard(self, ty: Ty) -> Ty {
        if ty.is_wildcard() { self.upper_bound(ty) } else { ty }
    }
}
