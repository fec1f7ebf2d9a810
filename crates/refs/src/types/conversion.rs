//! Subtyping, boxing, and the conversions that assignments, calls and casts allow (JLS 4.10, 5).

use slc_defs::hir::Primitive;
use slc_defs::{ClassId, KnownClass};

use super::{Element, Ty};
use crate::{Program, Value};

/// Which conversions a method's argument may undergo.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strictness {
    /// Widening.
    Strict,
    /// Widening, boxing and unboxing.
    Loose,
}

fn widens(from: Primitive, to: Primitive) -> bool {
    from == to || (from != Primitive::Boolean && to != Primitive::Char && from < to)
}

/// The type in which arithmetic on two numeric types is done (JLS 5.6).
pub fn promote(left: Primitive, right: Primitive) -> Primitive {
    left.max(right).max(Primitive::Int)
}

impl Program<'_> {
    /// The class that boxes a primitive, or any other type unchanged.
    pub fn boxed(self, ty: Ty) -> Ty {
        ty.primitive()
            .map_or(ty, |primitive| self.known(KnownClass::ALL[primitive as usize]).into())
    }

    /// The primitive that a type is or boxes.
    pub fn unboxed(self, ty: Ty) -> Option<Primitive> {
        let Some(class) = ty.class() else { return ty.primitive() };
        let mut boxes = Primitive::ALL.into_iter().zip(KnownClass::ALL);
        boxes.find(|&(_, &known)| self.known(known) == class).map(|(primitive, _)| primitive)
    }

    /// The classes whose members a value of this type has. Those of an array are `Object`'s.
    pub fn classes_of(self, ty: Ty) -> smallvec::SmallVec<[ClassId; 2]> {
        match ty.element {
            _ if ty.is_array() => smallvec::smallvec![self.known(KnownClass::Object)],
            Element::Class(class) => smallvec::smallvec![class],
            Element::Intersection(all) => all.parts(self.db).into(),
            _ => smallvec::SmallVec::new(),
        }
    }

    /// Whether `class` is `ancestor` or inherits from it.
    pub fn is_subclass(self, class: ClassId, ancestor: ClassId) -> bool {
        class == ancestor
            || ancestor == self.known(KnownClass::Object)
            || self.hierarchy(class).all().any(|found| found == ancestor)
    }

    /// Whether `ty` is a subtype of a library class, or may be for all that is known.
    pub fn is_a(self, ty: Ty, known: KnownClass) -> bool {
        self.is_subtype(ty, self.known(known).into())
    }

    /// Whether `from` is `to` or widens to it. What an error leaves unknown counts as true.
    pub fn is_subtype(self, from: Ty, to: Ty) -> bool {
        if from == to || from.is_error() || to.is_error() {
            return true;
        }
        if let (Some(from), Some(to)) = (from.primitive(), to.primitive()) {
            return widens(from, to);
        }
        if from == Ty::NULL {
            return to.is_reference();
        }
        let Some(extra_dimensions) = from.dimensions.checked_sub(to.dimensions) else {
            return false;
        };
        let inherits = |class, ancestor| {
            self.is_subclass(class, ancestor)
                || (!self.hierarchy(class).is_complete && !self.info(ancestor).modifiers.is_final())
        };
        let reaches = |ancestor| match from.element {
            _ if extra_dimensions > 0 => self.array_supertypes().contains(&ancestor),
            Element::Class(class) => inherits(class, ancestor),
            Element::Intersection(all) => {
                all.parts(self.db).iter().any(|&part| inherits(part, ancestor))
            }
            _ => false,
        };
        match to.element {
            Element::Class(ancestor) => reaches(ancestor),
            Element::Intersection(all) => all.parts(self.db).iter().copied().all(reaches),
            _ => false,
        }
    }

    /// Whether an error leaves a type, or some of its supertypes, unknown.
    pub(crate) fn is_in_doubt(self, ty: Ty) -> bool {
        match ty.element {
            Element::Error => true,
            Element::Class(class) => !self.hierarchy(class).is_complete,
            _ => false,
        }
    }

    pub(super) fn array_supertypes(self) -> [ClassId; 3] {
        [KnownClass::Object, KnownClass::Serializable, KnownClass::Cloneable]
            .map(|known| self.known(known))
    }

    /// Whether a value of type `from` may be passed as a `to` (JLS 5.3).
    pub fn is_convertible(self, from: Ty, to: Ty, strictness: Strictness) -> bool {
        if self.is_subtype(from, to) {
            return true;
        }
        strictness == Strictness::Loose
            && match (from.primitive(), to.primitive()) {
                (Some(_), None) => self.is_subtype(self.boxed(from), to),
                (None, Some(to)) => self.unboxed(from).is_some_and(|from| widens(from, to)),
                _ => false,
            }
    }

    /// Whether a value may be assigned to a `to`. A constant narrows if it fits (JLS 5.2).
    pub fn is_assignable(self, from: Ty, constant: Option<&Value>, to: Ty) -> bool {
        self.is_convertible(from, to, Strictness::Loose)
            || constant.zip(self.unboxed(to)).is_some_and(|(value, to)| value.narrows_to(to))
    }

    /// Whether a cast from `from` to `to` can ever succeed (JLS 5.5).
    pub fn is_castable(self, from: Ty, to: Ty) -> bool {
        if self.is_convertible(from, to, Strictness::Loose) {
            return true;
        }
        match (from.primitive(), to.primitive()) {
            (Some(from), Some(to)) => from != Primitive::Boolean && to != Primitive::Boolean,
            (Some(_), None) => false,
            (None, Some(_)) => from != Ty::NULL && self.is_subtype(self.boxed(to), from),
            (None, None) => from.is_reference() && to.is_reference() && self.overlap(from, to),
        }
    }

    /// Whether some object could have both reference types.
    fn overlap(self, first: Ty, second: Ty) -> bool {
        if self.is_subtype(first, second) || self.is_subtype(second, first) {
            return true;
        }
        match (first.component(), second.component()) {
            (Some(first), Some(second)) => {
                first.is_reference() && second.is_reference() && self.overlap(first, second)
            }
            (None, None) => self.classes_of(first).iter().all(|&first| {
                self.classes_of(second).iter().all(|&second| self.classes_overlap(first, second))
            }),
            _ => false,
        }
    }

    fn classes_overlap(self, first: ClassId, second: ClassId) -> bool {
        let may_gain = |class, other| {
            self.info(other).is_interface() && !self.info(class).modifiers.is_final()
        };
        may_gain(first, second)
            || may_gain(second, first)
            || self.is_subclass(first, second)
            || self.is_subclass(second, first)
    }

    /// What to try when a `from` stands where a `to` is needed.
    pub(crate) fn conversion_help(self, from: Ty, to: Ty) -> Option<String> {
        let name = self.type_name(to);
        let is_primitive = |ty: Ty| ty.primitive().is_some();
        if is_primitive(from) && is_primitive(to) && self.is_castable(from, to) {
            Some(format!("the value may not fit; cast it with `({name})` if that is intended"))
        } else if self.is_subtype(self.boxed(to), from) {
            Some(format!("cast it with `({name})` if it is always one"))
        } else if is_primitive(from) && to == self.known(KnownClass::String).into() {
            Some("convert it with `String.valueOf(…)`".to_owned())
        } else if to.is_array() && from == self.known(KnownClass::List).into() {
            Some("a list is not an array; an array's elements are written `{…}`".to_owned())
        } else if from == Ty::INT && to == Ty::BOOLEAN {
            Some("compare it, as in `… != 0`".to_owned())
        } else {
            None
        }
    }

    /// Whether an exception of this type must be caught or declared.
    pub fn is_checked_exception(self, ty: Ty) -> bool {
        !self.is_a(ty, KnownClass::RuntimeException) && !self.is_a(ty, KnownClass::Error)
    }
}
