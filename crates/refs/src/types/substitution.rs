//! Replacing the variables in a type, and the supertypes that follow from that (JLS 4.10.2).

use rustc_hash::FxHashMap;
use slc_defs::hir::BoundKind;
use slc_defs::{ClassId, KnownClass};

use super::intern::{Head, intern};
use super::{Contents, Ty, TyKind, Types};
use crate::Program;

impl Ty {
    /// The type with each part that `replace` has an answer for replaced. Only parts that have
    /// some of `contents` are looked at.
    #[inline]
    pub(crate) fn map(
        self,
        contents: Contents,
        replace: &mut impl FnMut(Self) -> Option<Self>,
    ) -> Self {
        if self.has(contents) {
            self.map_parts(contents, replace, &mut Mapped::default())
        } else {
            self
        }
    }

    fn map_parts(
        self,
        contents: Contents,
        replace: &mut impl FnMut(Self) -> Option<Self>,
        mapped: &mut Mapped,
    ) -> Self {
        match (replace(self.element()), self.node()) {
            // There is no array of wildcards.
            (Some(new), _) if new.is_wildcard() && self.is_array() => match new.kind() {
                TyKind::Wildcard(Some((kind, bound))) => {
                    Self::wildcard(Some((kind, bound.array(self.dimensions()))))
                }
                _ => new,
            },
            (Some(new), _) => new.array(self.dimensions()),
            (None, Some(node)) if !matches!(node.head, Head::Inferred { .. }) => {
                let mut parts = Types::from_slice(node.parts);
                for part in parts.iter_mut().filter(|it| it.has(contents)) {
                    *part =
                        mapped.get_or(*part, |mapped| part.map_parts(contents, replace, mapped));
                }
                match (node.head, &*parts) {
                    _ if *parts == *node.parts => self,
                    (Head::Wildcard(Some(outer)), &[bound]) => bounded_wildcard(outer, bound),
                    (Head::Intersection, _) => Self::intersection(&parts).array(self.dimensions()),
                    (head, _) => intern(head, &parts).array(self.dimensions()),
                }
            }
            (None, _) => self,
        }
    }
}

/// What the parts of a type became. Parts are shared, so `Pair<T, T>` nested 60 deep has 60 of them
/// and 2⁶⁰ paths. No ordinary type is large enough for this to be filled.
#[derive(Default)]
struct Mapped {
    visits: usize,
    known: Option<FxHashMap<Ty, Ty>>,
}

impl Mapped {
    const VISITS_WITHOUT: usize = 1_000;

    #[inline]
    fn get_or(&mut self, part: Ty, map: impl FnOnce(&mut Self) -> Ty) -> Ty {
        self.visits += 1;
        if self.visits < Self::VISITS_WITHOUT {
            return map(self);
        }
        let known = self.known.get_or_insert_default().get(&part).copied();
        let new = known.unwrap_or_else(|| map(self));
        self.known.get_or_insert_default().insert(part, new);
        new
    }
}

/// A wildcard whose bound may have become a wildcard itself.
fn bounded_wildcard(kind: BoundKind, bound: Ty) -> Ty {
    match bound.kind() {
        TyKind::Wildcard(inner) => Ty::wildcard(inner.filter(|inner| inner.0 == kind)),
        _ => Ty::wildcard(Some((kind, bound))),
    }
}

/// A map from type variables to types.
#[derive(Clone, Copy, Debug, Default)]
pub struct Substitution<'s> {
    /// The variables.
    pub variables: &'s [Ty],
    /// What replaces each.
    pub values: &'s [Ty],
}

impl Substitution<'_> {
    /// `ty` with the variables replaced.
    pub fn apply(self, ty: Ty) -> Ty {
        ty.map(Contents::VARIABLE, &mut |part| {
            self.values.get(self.variables.iter().position(|&it| it == part)?).copied()
        })
    }
}

impl Program<'_> {
    /// What a class type makes of the type parameters of its class.
    pub fn substitution(self, ty: Ty) -> Substitution<'static> {
        match (ty.class(), ty.arguments()) {
            (Some(class), values @ [_, ..]) => {
                Substitution { variables: self.this_type(class).arguments(), values }
            }
            _ => Substitution::default(),
        }
    }

    /// Whether it is a generic class without arguments, or an array of one (JLS 4.8).
    pub fn is_raw(self, ty: Ty) -> bool {
        matches!(ty.element().kind(), TyKind::Class(class, []) if self.this_type(class) != ty.element())
    }

    /// `inherited`, which is written in the class of `ty`, as `ty` has it.
    pub(crate) fn through(self, ty: Ty, inherited: Ty) -> Ty {
        match ty.arguments() {
            [] if self.is_raw(ty) => self.erasure(inherited),
            [] => inherited,
            _ if !inherited.has(Contents::VARIABLE) => inherited,
            _ => self.substitution(ty).apply(inherited),
        }
    }

    /// The supertype of `ty` whose class is `ancestor`. Wildcards are not captured first.
    pub fn supertype(self, ty: Ty, ancestor: ClassId) -> Option<Ty> {
        match ty.kind() {
            TyKind::Class(class, _) if class == ancestor => Some(ty),
            _ if ancestor == self.known(KnownClass::Object) => {
                ty.is_reference().then(|| ancestor.into())
            }
            TyKind::Class(class, _) => {
                let inherited = self.hierarchy(class).type_of(ancestor)?;
                Some(if inherited.arguments().is_empty() {
                    inherited
                } else {
                    self.through(ty, inherited)
                })
            }
            TyKind::Array(_) => {
                self.array_supertypes().contains(&ancestor).then(|| ancestor.into())
            }
            TyKind::Variable(_) | TyKind::Fresh => self.supertype(self.upper_bound(ty), ancestor),
            TyKind::Intersection(parts) => {
                parts.iter().find_map(|&it| self.supertype(it, ancestor))
            }
            _ => None,
        }
    }

    pub(crate) fn array_supertypes(self) -> [ClassId; 3] {
        [KnownClass::Object, KnownClass::Serializable, KnownClass::Cloneable]
            .map(|known| self.known(known))
    }
}
