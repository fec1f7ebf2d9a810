//! Boxing, and the conversions that assignments and calls allow (JLS 5.1 to 5.3).

use slc_defs::KnownClass;
use slc_defs::hir::Primitive;

use super::{Reduction, Ty, TyKind};
use crate::{Program, Value};

/// Which conversions a method's argument may undergo.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strictness {
    /// Widening.
    Strict,
    /// Widening, boxing and unboxing.
    Loose,
}

pub(super) fn widens(from: Primitive, to: Primitive) -> bool {
    from == to || (from != Primitive::Boolean && to != Primitive::Char && from < to)
}

/// The type in which arithmetic on two numeric types is done (JLS 5.6).
pub fn promote(left: Primitive, right: Primitive) -> Primitive {
    left.max(right).max(Primitive::Int)
}

impl Reduction<'_> {
    /// Whether `from` widens to `to`, perhaps with an unchecked conversion after (JLS 5.1.9).
    pub(crate) fn subtype_unchecked(&mut self, from: Ty, to: Ty) -> bool {
        self.attempt(|it| it.subtype(from, to)) || self.converts_unchecked(from, to)
    }

    fn converts_unchecked(&mut self, from: Ty, to: Ty) -> bool {
        let program = self.program;
        match (program.nonvariable_bound(from).kind(), to.kind()) {
            (TyKind::Array(from), TyKind::Array(to)) => {
                from.is_reference() && self.subtype_unchecked(from, to)
            }

            (_, TyKind::Class(class, [_, ..])) => {
                let is_raw = program.supertype(from, class) == Some(class.into());
                self.is_from_raw |= is_raw;
                self.is_unchecked |= is_raw && !program.is_reifiable(to);
                is_raw
            }
            _ => false,
        }
    }

    /// Whether a value of type `from` may be passed as a `to` (JLS 5.3, 18.2.2).
    pub(crate) fn convertible(&mut self, from: Ty, to: Ty, strictness: Strictness) -> bool {
        let program = self.program;
        match (from.primitive(), to.primitive()) {
            (Some(_), Some(_)) | (None, None) => self.subtype_unchecked(from, to),
            _ if from.is_error() || to.is_error() => true,
            _ if strictness == Strictness::Strict => false,
            (Some(_), None) => self.subtype(program.boxed(from), to),
            (None, Some(_)) if from.as_inference_variable().is_some() => {
                self.subtype(from, program.boxed(to))
            }
            (None, Some(to)) => program.unboxed(from).is_some_and(|from| widens(from, to)),
        }
    }
}

impl Program<'_> {
    /// The class that boxes a primitive, or any other type unchanged.
    pub fn boxed(self, ty: Ty) -> Ty {
        ty.primitive()
            .map_or(ty, |primitive| self.known(KnownClass::ALL[primitive as usize]).into())
    }

    /// The primitive that a type is, or that it or its bound boxes.
    pub fn unboxed(self, ty: Ty) -> Option<Primitive> {
        match ty.kind() {
            TyKind::Primitive(primitive) => Some(primitive),
            TyKind::Class(class, []) => {
                let mut boxes = Primitive::ALL.into_iter().zip(KnownClass::ALL);
                boxes
                    .find(|&(_, &known)| self.known(known) == class)
                    .map(|(primitive, _)| primitive)
            }
            TyKind::Variable(_) | TyKind::Fresh => self.unboxed(self.upper_bound(ty)),
            TyKind::Intersection(parts) => self.unboxed(parts[0]),
            _ => None,
        }
    }

    /// Whether a value of type `from` may be passed as a `to` (JLS 5.3).
    pub fn is_convertible(self, from: Ty, to: Ty, strictness: Strictness) -> bool {
        from == to || Reduction::new(self).convertible(from, to, strictness)
    }

    /// Whether a value may be assigned to a `to`. A constant narrows if it fits (JLS 5.2).
    pub fn is_assignable(self, from: Ty, constant: Option<&Value>, to: Ty) -> bool {
        self.is_convertible(from, to, Strictness::Loose) || self.narrows(constant, to)
    }

    /// Whether assignment narrows this constant to a `to`, and perhaps boxes it.
    pub(crate) fn narrows(self, constant: Option<&Value>, to: Ty) -> bool {
        let narrow = || self.unboxed(to).filter(|_| !to.is_type_variable());
        constant.is_some_and(|value| narrow().is_some_and(|to| value.narrows_to(to)))
    }

    /// Whether a `throws` clause allows an exception.
    pub(crate) fn clause_allows(self, throws: &[Ty], exception: Ty) -> bool {
        throws.iter().any(|&declared| self.is_subtype(exception, declared))
    }

    /// Whether an exception of this type must be caught or declared.
    pub fn is_checked_exception(self, ty: Ty) -> bool {
        !self.is_a(ty, KnownClass::RuntimeException) && !self.is_a(ty, KnownClass::Error)
    }
}
