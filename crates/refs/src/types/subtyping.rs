//! Subtyping, containment and equality of types (JLS 4.10, 4.5.1).
//!
//! One algorithm serves inference too: where it meets an inference variable, it notes a bound and
//! goes on, which is the reduction of JLS 18.2.3 and 18.2.4.

use slc_defs::hir::BoundKind;
use slc_defs::{ClassId, KnownClass};
use smallvec::SmallVec;

use super::bounds::TRANSIENT;
use super::conversion::widens;
use super::intern::Head;
use super::{Ty, TyKind};
use crate::Program;

/// How many comparisons of type arguments one question may take. Subtyping with wildcards is
/// undecidable, and a type such as `class C<X> implements N<N<? super C<C<X>>>>` expands for ever.
const MAX_STEPS: u32 = 2_000;
/// Comparisons this deep are checked for having come round again.
const SHALLOW: usize = 4;

/// How an inference variable stands to a type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Relation {
    /// The variable is the type.
    Equal,
    /// The type is a lower bound.
    Above,
    /// The type is an upper bound.
    Below,
}

/// A bound on an inference variable (JLS 18.1.3).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bound {
    pub(crate) variable: u32,
    pub(crate) relation: Relation,
    pub(crate) ty: Ty,
}

/// One question about types, and the bounds under which the answer is yes.
pub(crate) struct Reduction<'a> {
    pub(crate) program: Program<'a>,
    pub(crate) bounds: SmallVec<[Bound; 4]>,
    /// Whether it took an unchecked conversion (JLS 5.1.9).
    pub(crate) is_unchecked: bool,
    /// Whether it converted a raw type, which is unchecked unless only to wildcards.
    pub(crate) is_from_raw: bool,
    /// The serial of the captures that it makes.
    pub(crate) serial: u32,
    in_progress: SmallVec<[(Ty, Ty); SHALLOW]>,
    steps: u32,
}

impl<'a> Reduction<'a> {
    pub(crate) fn new(program: Program<'a>) -> Self {
        let (bounds, in_progress) = (SmallVec::new(), SmallVec::new());
        Self {
            program,
            bounds,
            is_unchecked: false,
            is_from_raw: false,
            serial: TRANSIENT,
            in_progress,
            steps: 0,
        }
    }

    fn bound(&mut self, variable: u32, relation: Relation, ty: Ty) -> bool {
        self.bounds.push(Bound { variable, relation, ty });
        ty.is_error() || (ty.is_reference() && !ty.is_wildcard() && ty != Ty::NULL)
    }

    /// Asks a question, and keeps its bounds only if the answer is yes.
    pub(super) fn attempt(&mut self, question: impl FnOnce(&mut Self) -> bool) -> bool {
        let count = self.bounds.len();
        question(self) || {
            self.bounds.truncate(count);
            false
        }
    }

    /// The unknown type fits anything, and leaves unknown the variables that it would decide.
    fn against_error(&mut self, other: Ty) -> bool {
        if !other.is_proper() {
            other.mentions(&mut |part| {
                part.as_inference_variable().map(|it| self.bound(it, Relation::Equal, Ty::ERROR));
                false
            });
        }
        true
    }

    pub(crate) fn subtype(&mut self, lower: Ty, upper: Ty) -> bool {
        self.subtype_as(lower, upper, true)
    }

    pub(crate) fn subtype_uncaptured(&mut self, lower: Ty, upper: Ty) -> bool {
        self.subtype_as(lower, upper, false)
    }

    /// As in javac, only the outermost type is captured, and not those among its arguments.
    fn subtype_as(&mut self, lower: Ty, upper: Ty, captures: bool) -> bool {
        let program = self.program;
        if lower == upper {
            return true;
        }
        match (lower.kind(), upper.kind()) {
            (TyKind::Error, _) => self.against_error(upper),
            (_, TyKind::Error) => self.against_error(lower),
            (TyKind::Primitive(from), TyKind::Primitive(to)) => widens(from, to),
            (TyKind::Primitive(_) | TyKind::Void, _) | (_, TyKind::Primitive(_) | TyKind::Void) => {
                false
            }
            (TyKind::Null, _) => true,
            (TyKind::Variable(_) | TyKind::Fresh, TyKind::Null) => false,
            (_, TyKind::Inference(variable)) => self.bound(variable, Relation::Above, lower),
            (_, TyKind::Intersection(parts)) => {
                parts.iter().all(|&part| self.subtype_as(lower, part, captures))
            }
            (TyKind::Inference(variable), _) => self.bound(variable, Relation::Below, upper),
            (_, TyKind::Fresh) if self.attempt(|it| it.is_below_fresh(lower, upper)) => true,
            (TyKind::Variable(_) | TyKind::Fresh, _) => {
                // javac infers nothing from a capture of the bound.
                let captures = captures && upper.is_proper();
                upper == program.object()
                    || self.subtype_as(program.upper_bound(lower), upper, captures)
            }
            (TyKind::Intersection(parts), _) => {
                parts.iter().any(|&part| self.attempt(|it| it.subtype_as(part, upper, captures)))
            }
            (TyKind::Array(from), TyKind::Array(to)) => {
                from.is_reference() && to.is_reference() && self.subtype_as(from, to, false)
            }
            (TyKind::Array(_), TyKind::Class(class, _)) => {
                program.array_supertypes().contains(&class)
            }
            (TyKind::Class(class, _), TyKind::Class(ancestor, [])) => {
                program.is_subclass(class, ancestor) || program.may_inherit(class, ancestor)
            }
            (TyKind::Class(class, _), TyKind::Class(ancestor, _)) => {
                let is_captured = captures && lower.has_wildcard_argument();
                let from = if is_captured { program.capture_as(lower, self.serial) } else { lower };
                match program.supertype(from, ancestor) {
                    Some(inherited) => self.arguments_contained(inherited, upper, class),
                    None => program.may_inherit(class, ancestor) && self.against_error(upper),
                }
            }
            _ => false,
        }
    }

    fn is_below_fresh(&mut self, lower: Ty, fresh: Ty) -> bool {
        self.attempt(|it| it.same(lower, fresh))
            || fresh.lower_bound().is_some_and(|bound| self.subtype_as(lower, bound, false))
    }

    /// Whether each argument of `inner` is contained in that of `outer`, a type of the same class.
    /// `inner` is a supertype of a type of class `origin`, whose wildcards it may have kept.
    fn arguments_contained(&mut self, inner: Ty, outer: Ty, origin: ClassId) -> bool {
        let pair = (inner, outer);
        if inner == outer {
            return true;
        }
        // A proof that needs itself is none.
        if self.in_progress.len() >= SHALLOW && self.in_progress.contains(&pair) {
            return false;
        }
        self.steps += 1;
        if self.steps > MAX_STEPS {
            self.program.note_exhaustion();
            return true;
        }
        let (inner_arguments, outer_arguments) = (inner.arguments(), outer.arguments());
        self.in_progress.push(pair);
        let mut pairs = inner_arguments.iter().zip(outer_arguments).enumerate();
        let are_contained = inner_arguments.len() == outer_arguments.len()
            && pairs.all(|(position, (&argument, &container))| {
                let program = self.program;
                let formal = || {
                    let inherited = program.hierarchy(origin).type_of(outer.class()?)?;
                    inherited.arguments().get(position).copied().filter(|it| it.is_type_variable())
                };
                self.contained(argument, container, formal)
            });
        self.in_progress.pop();
        are_contained
    }

    /// Whether `container` contains `argument`, which stands for the type parameter `formal`.
    pub(super) fn contained(
        &mut self,
        argument: Ty,
        container: Ty,
        formal: impl FnOnce() -> Option<Ty>,
    ) -> bool {
        let program = self.program;
        let TyKind::Wildcard(bound) = container.kind() else {
            return self.same(argument, container)
                || (argument.is_wildcard()
                    && formal().and_then(|it| program.only_type_within(argument, it))
                        == Some(container));
        };
        let Some((kind, bound)) = bound.filter(|_| argument != container) else { return true };
        match (kind, argument.kind()) {
            (BoundKind::Extends, TyKind::Wildcard(Some((BoundKind::Extends, inner)))) => {
                self.subtype_as(inner, bound, false)
            }
            (BoundKind::Extends, TyKind::Wildcard(_)) => {
                let declared = formal().map_or(program.object(), |it| program.upper_bound(it));
                self.subtype_as(declared, bound, false)
            }
            (BoundKind::Extends, _) => self.subtype_as(argument, bound, false),
            (BoundKind::Super, TyKind::Wildcard(_)) => {
                argument.lower_bound().is_some_and(|inner| self.subtype_as(bound, inner, false))
            }
            (BoundKind::Super, _) => self.subtype_as(bound, argument, false),
        }
    }

    pub(crate) fn same(&mut self, first: Ty, second: Ty) -> bool {
        if first == second {
            return true;
        }
        let program = self.program;
        match (first.kind(), second.kind()) {
            (TyKind::Error, _) => self.against_error(second),
            (_, TyKind::Error) => self.against_error(first),
            (TyKind::Inference(variable), _) => self.bound(variable, Relation::Equal, second),
            (_, TyKind::Inference(variable)) => self.bound(variable, Relation::Equal, first),
            (TyKind::Array(first), TyKind::Array(second)) => self.same(first, second),
            (TyKind::Class(class, first), TyKind::Class(other, second)) => {
                class == other
                    && first.len() == second.len()
                    && (0..first.len()).all(|at| {
                        let (first, second) = (first[at], second[at]);
                        // `?` is the same as `? extends` its parameter's bound, and `? super` that
                        // bound as the bound itself.
                        let formal = || program.this_type(class).arguments().get(at).copied();
                        let only = |it| program.only_type_within(it, formal()?);
                        self.attempt(|it| it.same(first, second))
                            || only(first) == Some(second)
                            || only(second) == Some(first)
                            || (first.is_wildcard()
                                && second.is_wildcard()
                                && self.contained(first, second, formal)
                                && self.contained(second, first, formal))
                    })
            }
            (TyKind::Wildcard(_), TyKind::Wildcard(_)) => {
                match (first.lower_bound(), second.lower_bound()) {
                    (Some(first), Some(second)) => self.same(first, second),
                    (None, None) => {
                        self.same(program.upper_bound(first), program.upper_bound(second))
                    }
                    _ => false,
                }
            }
            (TyKind::Intersection(first), TyKind::Intersection(second)) => {
                first.len() == second.len()
                    && first.iter().all(|&part| {
                        second.iter().any(|&other| self.attempt(|it| it.same(part, other)))
                    })
            }
            // A capture of a type that is still being inferred changes as that type does.
            (TyKind::Fresh, TyKind::Fresh) if !(first.is_proper() && second.is_proper()) => {
                first.node().zip(second.node()).is_some_and(|(first, second)| {
                    matches!(first.head, Head::Capture { .. })
                        && first.head == second.head
                        && self.all_same(first.parts, second.parts)
                })
            }
            _ => false,
        }
    }

    fn all_same(&mut self, first: &[Ty], second: &[Ty]) -> bool {
        first.len() == second.len() && first.iter().zip(second).all(|(&a, &b)| self.same(a, b))
    }
}

impl Program<'_> {
    /// Whether `class` is `ancestor` or inherits from it.
    pub fn is_subclass(self, class: ClassId, ancestor: ClassId) -> bool {
        class == ancestor
            || ancestor == self.known(KnownClass::Object)
            || self.hierarchy(class).all().any(|found| found == ancestor)
    }

    /// Whether `class` would perhaps inherit from `ancestor`, but for an error in a header.
    fn may_inherit(self, class: ClassId, ancestor: ClassId) -> bool {
        !self.hierarchy(class).is_complete && !self.info(ancestor).modifiers.is_final()
    }

    /// Whether `ty` is a subtype of a library class, or may be for all that is known.
    pub fn is_a(self, ty: Ty, known: KnownClass) -> bool {
        self.is_subtype(ty, self.known(known).into())
    }

    /// Whether `lower` is `upper` or widens to it. What an error leaves unknown counts as true.
    pub fn is_subtype(self, lower: Ty, upper: Ty) -> bool {
        lower == upper || Reduction::new(self).subtype(lower, upper)
    }

    pub(super) fn is_subtype_uncaptured(self, lower: Ty, upper: Ty) -> bool {
        // Asked of types that are still being inferred, the answer must not depend on them.
        let mut reduction = Reduction::new(self);
        reduction.subtype_uncaptured(lower, upper) && reduction.bounds.is_empty()
    }

    /// Whether two types are the same (JLS 4.3.4). The unknown type is the same as any.
    pub fn is_same_type(self, first: Ty, second: Ty) -> bool {
        first == second || Reduction::new(self).same(first, second)
    }

    /// Whether the type argument `container` contains `argument` (JLS 4.5.1).
    pub fn contains(self, container: Ty, argument: Ty) -> bool {
        Reduction::new(self).contained(argument, container, || None)
    }

    /// Whether an error leaves a type, or some of its supertypes, unknown.
    pub(crate) fn is_erroneous(self, ty: Ty) -> bool {
        ty.has_error()
            || self.nonvariable_bound(ty.element()).is_error()
            || self.classes_of(ty.element()).any(|class| !self.hierarchy(class).is_complete)
    }
}
