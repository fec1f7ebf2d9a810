//! Which casts can succeed, and which the running program can check (JLS 5.1.6, 5.5).

use rustc_hash::FxHashMap;
use slc_defs::ClassId;
use slc_defs::hir::{BoundKind, Modifiers, Primitive};

use super::{Contents, Strictness, Ty, TyKind, Types};
use crate::Program;

/// Bounds may lead back to themselves. Types that agree this far down count as overlapping.
const MAX_DEPTH: u32 = 6;

impl Program<'_> {
    /// Whether a cast from `from` to `to` can ever succeed.
    pub fn is_castable(self, from: Ty, to: Ty) -> bool {
        if self.is_convertible(from, to, Strictness::Loose) {
            return true;
        }
        match (from.primitive(), to.primitive()) {
            (Some(from), Some(to)) => from != Primitive::Boolean && to != Primitive::Boolean,
            (Some(_), None) => false,
            (None, Some(_)) => {
                from != Ty::NULL && self.is_subtype(self.boxed(to), self.relaxed(from))
            }
            (None, None) => from.is_reference() && to.is_reference() && self.overlap(from, to, 0),
        }
    }

    /// Whether some object could have both reference types.
    fn overlap(self, first: Ty, second: Ty, depth: u32) -> bool {
        if depth > MAX_DEPTH || self.is_subtype(first, second) || self.is_subtype(second, first) {
            return true;
        }
        match (first.kind(), second.kind()) {
            (TyKind::Variable(_) | TyKind::Fresh, _) => self.overlap(
                self.upper_bound(first),
                second,
                depth + u32::from(!self.upper_bound(first).is_type_variable()),
            ),
            (TyKind::Intersection(parts), _) => {
                parts.iter().all(|&it| self.overlap(it, second, depth))
            }
            (_, TyKind::Variable(_) | TyKind::Fresh | TyKind::Intersection(_)) => {
                self.overlap(second, first, depth)
            }
            (TyKind::Array(first), TyKind::Array(second)) => {
                first.is_reference() && second.is_reference() && self.overlap(first, second, depth)
            }
            (TyKind::Class(class, _), TyKind::Class(other, _)) => {
                !self.are_disjoint(class, other, &mut FxHashMap::default())
                    && self.arguments_overlap(first, second, depth)
            }
            _ => false,
        }
    }

    /// Whether no class can inherit from both (JLS 5.1.6.1). `tried` keeps the search linear.
    fn are_disjoint(
        self,
        first: ClassId,
        second: ClassId,
        tried: &mut FxHashMap<(ClassId, ClassId), bool>,
    ) -> bool {
        if self.is_subclass(first, second) || self.is_subclass(second, first) {
            return false;
        }
        let [first_info, second_info] = [first, second].map(|class| self.info(class));
        if !first_info.is_interface() && !second_info.is_interface() {
            return true;
        }
        [(first, first_info, second), (second, second_info, first)].into_iter().any(
            |(class, info, other)| {
                let below = || self.permitted_subclasses(class).iter();
                info.modifiers.is_final()
                    || (info.modifiers.contains(Modifiers::SEALED)
                        && below().all(|&it| {
                            tried.get(&(it, other)).copied().unwrap_or_else(|| {
                                // This ends a cycle.
                                tried.insert((it, other), false);
                                let are_disjoint = self.are_disjoint(it, other, tried);
                                tried.insert((it, other), are_disjoint);
                                are_disjoint
                            })
                        }))
            },
        )
    }

    /// Whether no generic supertype of both class types has provably distinct arguments (JLS 4.5).
    fn arguments_overlap(self, first: Ty, second: Ty, depth: u32) -> bool {
        let Some((class, other)) = first.class().zip(second.class()) else { return true };
        // Within one class the types get smaller, so only a step to a bound or a supertype counts.
        let depth = depth + u32::from(class != other);
        let mut shared = match (self.is_subclass(class, other), self.is_subclass(other, class)) {
            (true, _) => return self.subclass_overlaps(first, second, depth),
            (_, true) => return self.subclass_overlaps(second, first, depth),
            _ => self.hierarchy(class).all(),
        };
        shared.all(|it| {
            let [first, second] =
                [first, second].map(|ty| self.supertype(ty, it).map_or(&[][..], Ty::arguments));
            // Between unrelated classes, javac forgets what lies below a capture.
            let is_open = |it: Ty| it.is_type_variable() && it.lower_bound().is_some();
            first.iter().zip(second).all(|(&first, &second)| {
                is_open(first) || is_open(second) || self.argument_overlaps(first, second, depth)
            })
        })
    }

    /// The same, where the class of `lower` is that of `upper` or inherits from it.
    fn subclass_overlaps(self, lower: Ty, upper: Ty, depth: u32) -> bool {
        let classes = lower.class().zip(upper.class()).filter(|_| !self.is_raw(lower));
        let inherited =
            classes.and_then(|(class, ancestor)| self.hierarchy(class).type_of(ancestor));
        let mut pairs = inherited.map_or(&[][..], Ty::arguments).iter().zip(upper.arguments());
        pairs.all(|(&written, &other)| self.inherited_overlaps(lower, written, other, depth))
    }

    /// Whether an argument that is `written` in a supertype of `lower` may be `other`. Given
    /// `Rows<T> extends Box<List<T>>`, javac compares what stands for `T`, and not the whole lists.
    fn inherited_overlaps(self, lower: Ty, written: Ty, other: Ty, depth: u32) -> bool {
        let is_open = |it: Ty| it.lower_bound().is_some_and(Ty::is_type_variable);
        let given = self.through(lower, written);
        if self.argument_overlaps(given, other, depth)
            || (!written.is_type_variable() && is_open(other))
        {
            return true;
        }
        let (written, other, is_exact) = match other.captured_wildcard().unwrap_or(other).kind() {
            _ if written.is_type_variable() || !written.has(Contents::VARIABLE) => return false,
            TyKind::Wildcard(Some((BoundKind::Extends, bound))) => {
                let lifted = bound.class().and_then(|class| self.supertype(written, class));
                (lifted.unwrap_or(written), bound, false)
            }
            _ => (written, other, true),
        };
        let overlaps = |written: Ty, other: Ty| {
            (!is_exact || written.is_wildcard() == other.is_wildcard())
                && self.inherited_overlaps(lower, written, other, depth)
        };
        match (written.kind(), other.kind()) {
            (TyKind::Class(class, written), TyKind::Class(other, arguments)) => {
                class == other
                    && written.len() == arguments.len()
                    && written.iter().zip(arguments).all(|(&it, &other)| overlaps(it, other))
            }
            (TyKind::Array(written), TyKind::Array(other)) => {
                other.is_reference() && overlaps(written, other)
            }
            _ => false,
        }
    }

    fn argument_overlaps(self, first: Ty, second: Ty, depth: u32) -> bool {
        use BoundKind::{Extends, Super};
        let may_be_below = |lower, upper| self.may_be_below(lower, upper, depth);
        let [first, second] = [first, second].map(|it| self.without_captures(it));
        match (first.kind(), second.kind()) {
            (TyKind::Wildcard(None), _) | (_, TyKind::Wildcard(None)) => true,
            (TyKind::Wildcard(Some(first)), TyKind::Wildcard(Some(second))) => {
                match (first, second) {
                    ((Extends, first), (Extends, second)) => self.overlap(first, second, depth),
                    ((Extends, upper), (Super, lower)) | ((Super, lower), (Extends, upper)) => {
                        may_be_below(lower, upper)
                    }
                    ((Super, _), (Super, _)) => true,
                }
            }
            (TyKind::Wildcard(Some((Extends, upper))), _) => may_be_below(second, upper),
            (TyKind::Wildcard(Some((Super, lower))), _) => may_be_below(lower, second),
            (_, TyKind::Wildcard(_)) => self.argument_overlaps(second, first, depth),
            _ => may_be_below(first, second) && may_be_below(second, first),
        }
    }

    /// A type argument as a cast sees it. javac takes a capture for its wildcard, and so forgets the
    /// bound of its parameter. Another within that may be any type within its bounds.
    fn without_captures(self, argument: Ty) -> Ty {
        match argument.captured_wildcard().unwrap_or(argument) {
            written if !written.has(Contents::FRESH) => written,
            written if written.class().is_some() => {
                written.map(Contents::FRESH, &mut as_unbounded_wildcard)
            }
            written if written.lower_bound().is_some() => Ty::wildcard(None),
            written if self.upper_bound_of_wildcard(written).class().is_some() => {
                written.map(Contents::FRESH, &mut Ty::captured_wildcard)
            }
            _ => argument,
        }
    }

    /// Whether `lower` is a subtype of `upper` for some values of the variables that they are.
    pub(super) fn may_be_subtype(self, lower: Ty, upper: Ty) -> bool {
        self.may_be_below(lower, upper, 0)
    }

    fn may_be_below(self, lower: Ty, upper: Ty, depth: u32) -> bool {
        if lower.is_type_variable() {
            return self.overlap(self.upper_bound(lower), self.relaxed(upper), depth + 1);
        }
        self.is_subtype(lower, self.relaxed(upper))
    }

    /// The widest type that a type variable may stand for, or any other type unchanged.
    fn relaxed(self, ty: Ty) -> Ty {
        if ty.is_type_variable() { self.loosened(self.nonvariable_bound(ty)) } else { ty }
    }

    /// The type with wildcards in place of the arguments that mention type variables.
    fn loosened(self, ty: Ty) -> Ty {
        let variables = Contents::VARIABLE | Contents::FRESH;
        let loosen = |&argument: &Ty| match argument.kind() {
            _ if !argument.has(variables) => argument,
            _ if let Some(lower) = argument.lower_bound() => {
                Ty::wildcard((!lower.has(variables)).then_some((BoundKind::Super, lower)))
            }
            _ => {
                let upper = self.upper_bound_of_wildcard(argument);
                let bound = self.nonvariable_bound(upper.element());
                let is_recursive = upper.element().is_type_variable() && bound.has(variables);
                let bound = if is_recursive { self.erasure(bound) } else { self.loosened(bound) };
                Ty::wildcard(Some((BoundKind::Extends, bound.array(upper.dimensions()))))
            }
        };
        match ty.kind() {
            _ if !ty.has(variables) => ty,
            TyKind::Class(class, arguments) => {
                Ty::parameterized(class, &arguments.iter().map(loosen).collect::<Types>())
            }
            TyKind::Intersection(parts) => {
                Ty::intersection(&parts.iter().map(|&it| self.loosened(it)).collect::<Types>())
            }
            _ => ty,
        }
    }

    /// Whether the running program can tell if a `from` is a `to` (JLS 5.1.6.2).
    pub fn is_checked_cast(self, from: Ty, to: Ty) -> bool {
        if self.is_reifiable(to) || self.is_subtype(from, to) {
            return true;
        }
        match (self.nonvariable_bound(from).kind(), to.kind()) {
            (_, TyKind::Intersection(parts)) => {
                parts.iter().all(|&it| self.is_checked_cast(from, it))
            }
            (TyKind::Array(from), TyKind::Array(to)) => self.is_checked_cast(from, to),
            (_, TyKind::Class(class, _)) => {
                let known = self.subclass_type(from, class);
                let parameters = self.this_type(class).arguments();
                let outer_count = parameters.len() - self.info(class).header.type_parameters.len();
                // javac takes the arguments of the enclosing instance at hand on trust.
                let is_trusted = |at: usize| {
                    at < outer_count
                        && !from.arguments().is_empty()
                        && to.arguments()[at] == parameters[at]
                };
                let mut pairs = known.arguments().iter().zip(to.arguments()).enumerate();
                pairs.all(|(at, (&it, &to))| is_trusted(at) || self.contains(to, it))
                    || self.is_subtype(known, to)
            }
            _ => false,
        }
    }

    /// The type of an object of `class` that is also a `ty`. What that leaves open is `?`.
    pub fn subclass_type(self, ty: Ty, class: ClassId) -> Ty {
        let this = self.this_type(class);
        let mut values: Types = this.arguments().iter().map(|_| Ty::wildcard(None)).collect();
        for (ancestor, inherited) in self.hierarchy(class).typed() {
            if let Some(known) = self.supertype(ty, ancestor) {
                match_arguments(inherited, known, this.arguments(), &mut values);
            }
        }
        Ty::parameterized(class, &values)
    }
}

/// `?`, if a type argument says no more than that once its captures are taken for their wildcards.
fn as_unbounded_wildcard(argument: Ty) -> Option<Ty> {
    let uncaptured = argument.map(Contents::FRESH, &mut Ty::captured_wildcard);
    (uncaptured == Ty::wildcard(None)).then_some(uncaptured)
}

/// Gives each of `variables` that `pattern` mentions the part of `ty` that stands in its place.
pub(crate) fn match_arguments(pattern: Ty, ty: Ty, variables: &[Ty], values: &mut [Ty]) {
    if let Some(position) = variables.iter().position(|&variable| variable == pattern) {
        if values[position].is_wildcard() && ty.kind() != TyKind::Wildcard(None) {
            values[position] = ty;
        }
        return;
    }
    match (pattern.kind(), ty.kind()) {
        (TyKind::Class(class, patterns), TyKind::Class(other, arguments)) if class == other => {
            for (&pattern, &argument) in patterns.iter().zip(arguments) {
                match_arguments(pattern, argument, variables, values);
            }
        }
        (TyKind::Array(pattern), TyKind::Array(ty))
        | (TyKind::Wildcard(Some((_, pattern))), TyKind::Wildcard(Some((_, ty)))) => {
            match_arguments(pattern, ty, variables, values);
        }
        _ => {}
    }
}
