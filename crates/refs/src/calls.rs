//! Which method a call means, and whether an argument fits a type (JLS 15.12.2, 18.5).
//!
//! All of this is pure. An expression whose type depends on its target is walked once, into an
//! [`Operand`], and is then tried against any number of targets without being walked again.

mod compatibility;
mod functions;
mod most_specific;
mod overload;
mod references;

use std::sync::Arc;

use slc_defs::ClassId;
use slc_defs::hir::{ExprId, Ident};

pub(crate) use compatibility::Caller;
pub(crate) use overload::{Choice, Chosen, Inapplicable};
pub(crate) use references::{Reference, ReferenceFailure, ReferenceForm};

use crate::infer::{Demand, Failure};
use crate::types::Types;
use crate::{Method, NotFunctional, Program, Strictness, Ty};

/// An expression that is typed as far as it can be without knowing its target.
pub(crate) enum Operand {
    Standalone(Standalone),
    /// A call of a generic method, or a diamond, whose result has yet to be inferred.
    Call(Box<(CallSite, Invocation)>),
    /// A `?:` on references, a `switch` or parentheses, with the operands that give its value.
    Branches(ExprId, Vec<Operand>),
    Lambda(Box<Lambda>),
    Reference(Box<Reference>),
}

/// A value whose type is known.
#[derive(Clone, Copy)]
pub(crate) struct Standalone {
    /// What a method reference passes on is no expression.
    pub(crate) expr: Option<ExprId>,
    pub(crate) ty: Ty,
    /// Its value, if it is a constant that assignment may narrow.
    pub(crate) constant: Option<i32>,
    pub(crate) is_ref: bool,
}

impl Standalone {
    pub(crate) fn of_type(expr: Option<ExprId>, ty: Ty) -> Self {
        Self { expr, ty, constant: None, is_ref: false }
    }
}

/// A method that is chosen, with the arguments that it was chosen for.
pub(crate) struct Invocation {
    /// It has its type parameters, unless the call gives their values.
    pub(crate) method: Arc<Method>,
    pub(crate) phase: Phase,
    pub(crate) arguments: Vec<Operand>,
}

/// Where to record an invocation once it is inferred.
#[derive(Clone, Copy)]
pub(crate) struct CallSite {
    pub(crate) expr: ExprId,
    /// The name to link.
    pub(crate) name: Option<Ident>,
    pub(crate) implicit_this: Option<ClassId>,
}

pub(crate) struct Lambda {
    pub(crate) expr: ExprId,
    pub(crate) arity: usize,
    /// Whether it fits a method that returns nothing, and one that returns a value (JLS 15.27.2).
    pub(crate) is_void_compatible: bool,
    pub(crate) is_value_compatible: bool,
    /// Its parameters' types and what it returns, if the types are written. Otherwise its body
    /// waits until a target gives them.
    pub(crate) explicit: Option<(Types, Vec<Operand>)>,
    /// How many of those results prefer a method that returns a primitive (JLS 15.12.2.5).
    pub(crate) primitive_results: usize,
}

/// The phases of overload resolution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Phase {
    Strict,
    Loose,
    Variadic,
}

/// Which conversions a context allows (JLS 5.2, 5.3).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Conversion {
    Strict,
    Loose,
    Assignment,
}

impl Conversion {
    fn strictness(self) -> Strictness {
        if self == Self::Strict { Strictness::Strict } else { Strictness::Loose }
    }
}

impl Phase {
    pub(crate) fn conversion(self) -> Conversion {
        if self == Self::Strict { Conversion::Strict } else { Conversion::Loose }
    }
}

/// Why an operand does not fit a type.
#[derive(Clone, Debug)]
pub(crate) struct Mismatch {
    /// The innermost expression at fault.
    pub(crate) at: Option<ExprId>,
    pub(crate) reason: Reason,
}

#[derive(Clone, Debug)]
pub(crate) enum Reason {
    Type {
        found: Ty,
        expected: Ty,
    },
    /// `ref` is missing, or not wanted, or on a variable of another type.
    Ref {
        found: crate::Formal,
        expected: crate::Formal,
    },
    /// No type meets both demands on this type parameter.
    Conflict(Ty, [Demand; 2]),
    NotFunctional(Ty, NotFunctional),
    /// A lambda cannot implement this method, as it has type parameters.
    GenericFunction(Arc<Method>),
    /// A lambda's parameters are not those of this method.
    Parameters(Arc<Method>),
    /// A lambda or a method reference gives a value where this method has none, or the reverse.
    Result(Arc<Method>),
    Reference(ReferenceFailure),
}

impl Mismatch {
    pub(crate) fn new(at: impl Into<Option<ExprId>>, reason: Reason) -> Self {
        Self { at: at.into(), reason }
    }

    /// A failed inference, with the reason to give if it is no conflict.
    pub(crate) fn of_failure(
        at: Option<ExprId>,
        failure: Failure,
        plain: impl FnOnce() -> Reason,
    ) -> Self {
        match failure {
            Failure::False => Self::new(at, plain()),
            Failure::Conflict(parameter, demands) => {
                Self::new(at, Reason::Conflict(parameter, demands))
            }
        }
    }
}

impl Operand {
    pub(crate) fn expr(&self) -> Option<ExprId> {
        match self {
            Self::Standalone(value) => value.expr,
            Self::Call(call) => Some(call.0.expr),
            Self::Branches(expr, _) => Some(*expr),
            Self::Lambda(lambda) => Some(lambda.expr),
            Self::Reference(reference) => Some(reference.expr),
        }
    }

    pub(crate) fn as_standalone(&self) -> Option<Standalone> {
        if let Self::Standalone(value) = self { Some(*value) } else { None }
    }

    /// Whether an error that is already reported leaves open what it fits.
    pub(crate) fn is_erroneous(&self, program: Program<'_>) -> bool {
        let any = |operands: &[Self]| operands.iter().any(|it| it.is_erroneous(program));
        match self {
            Self::Standalone(value) => program.is_erroneous(value.ty),
            Self::Call(call) => any(&call.1.arguments),
            Self::Branches(_, branches) => any(branches),
            Self::Lambda(lambda) => {
                lambda.explicit.as_ref().is_some_and(|(parameters, results)| {
                    parameters.iter().any(|ty| ty.has_error()) || any(results)
                })
            }
            Self::Reference(reference) => reference.methods.iter().any(|it| it.0.is_broken()),
        }
    }
}
