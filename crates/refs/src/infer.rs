//! Type inference (JLS 18): variables, their bounds, and their values.
//!
//! This knows nothing of expressions or messages. [`Reduction`] turns a question about types into
//! bounds, `incorporate` adds what follows from them, and `resolve` picks the values.

mod captures;
pub(crate) mod components;
mod incorporate;
mod resolve;

use rustc_hash::FxHashMap;
use slc_defs::hir::ExprId;
use smallvec::SmallVec;

use crate::types::{Contents, Reduction, Relation, TRANSIENT, Types};
use crate::{Program, Substitution, Ty, TypeParameter};

/// How many bounds may be compared, and how many more for each variable.
const FUEL: u32 = 20_000;
const FUEL_PER_VARIABLE: u32 = 200;

/// Where a demand on a variable comes from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Origin {
    /// The bound of its type parameter.
    #[default]
    Declaration,
    /// An argument, or what a lambda returns.
    Value(ExprId),
    /// The type that the call's result must have.
    Result,
}

/// A bound of a variable, and its origin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Demand {
    pub(crate) relation: Relation,
    pub(crate) ty: Ty,
    pub(crate) origin: Origin,
}

/// Why there is no solution. Its types have type parameters in place of inference variables.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Failure {
    /// The question is false, whatever the variables are.
    False,
    /// No type meets both demands on this type parameter.
    Conflict(Ty, [Demand; 2]),
}

#[derive(Clone)]
struct Variable {
    /// The type parameter that it stands for, or the capture in a call's result.
    parameter: Ty,
    /// Its demands, by [`Relation`].
    demands: [SmallVec<[Demand; 2]>; 3],
    value: Option<Ty>,
    /// Whether it is in a `throws` clause, and so prefers `RuntimeException`.
    is_thrown: bool,
    /// Whether a formal that an error left unknown may have bounded it.
    may_lack_bounds: bool,
}

impl Variable {
    fn new(parameter: Ty) -> Self {
        let demands = Default::default();
        Self { parameter, demands, value: None, is_thrown: false, may_lack_bounds: false }
    }
}

/// A bound set: the variables of a call, and of the calls that are inferred with it.
pub(crate) struct Inference<'a> {
    pub(crate) program: Program<'a>,
    variables: Vec<Variable>,
    /// Demands whose consequences have yet to be drawn, each after its variable.
    pending: Vec<(u32, Demand)>,
    /// Whether some question took an unchecked conversion.
    pub(crate) is_unchecked: bool,
    /// Whether any question, in any call, converted a raw type.
    pub(crate) has_raw_conversion: bool,
    /// Whether the value of a capture's variable met a bound only by an unchecked conversion.
    pub(crate) has_raw_capture: bool,
    /// The serial of the latest capture. They count down, away from those of expressions.
    serial: u32,
    /// The pairs of bounds that were compared by capturing one, each with its serial.
    captured: FxHashMap<(Ty, Ty), u32>,
    fuel: u32,
}

impl<'a> Inference<'a> {
    pub(crate) fn new(program: Program<'a>) -> Self {
        Self {
            program,
            variables: Vec::new(),
            pending: Vec::new(),
            is_unchecked: false,
            has_raw_conversion: false,
            has_raw_capture: false,
            serial: TRANSIENT,
            captured: FxHashMap::default(),
            fuel: FUEL,
        }
    }

    /// How many variables there are. They are numbered in the order they were added.
    pub(crate) fn len(&self) -> u32 {
        self.variables.len() as u32
    }

    /// Adds a variable for each type parameter, and gives them.
    pub(crate) fn add_variables(&mut self, parameters: &[TypeParameter]) -> Result<Types, Failure> {
        let first = self.len();
        let declared: Types = parameters.iter().map(|it| it.variable).collect();
        let fresh: Types =
            (first..).zip(parameters).map(|(it, _)| Ty::inference_variable(it)).collect();
        self.variables.extend(declared.iter().map(|&parameter| Variable::new(parameter)));
        self.fuel = self.fuel.saturating_add(FUEL_PER_VARIABLE * parameters.len() as u32);
        let substitution = Substitution { variables: &declared, values: &fresh };
        for (variable, parameter) in (first..).zip(parameters) {
            // Every type is below `Object`, so that bound is left unsaid.
            for &ty in substitution.apply(parameter.bound).parts() {
                if ty != self.program.object() {
                    self.add(
                        variable,
                        Demand { relation: Relation::Below, ty, origin: Origin::Declaration },
                    );
                }
            }
        }
        self.incorporate().map(|()| fresh)
    }

    /// A capture of `ty` that is like no other.
    pub(crate) fn capture(&mut self, ty: Ty) -> Ty {
        if !ty.has_wildcard_argument() {
            return ty;
        }
        self.serial -= 1;
        self.program.capture_as(ty, self.serial)
    }

    /// Notes that these variables are unknown, unless something gives them a value from below.
    pub(crate) fn mark_may_lack_bounds(&mut self, variables: &[Ty]) {
        for variable in variables.iter().filter_map(|it| it.as_inference_variable()) {
            self.variables[variable as usize].may_lack_bounds = true;
        }
    }

    /// Notes that `ty`, if it is a variable, is thrown.
    pub(crate) fn mark_thrown(&mut self, ty: Ty) {
        if let Some(variable) = ty.as_inference_variable() {
            self.variables[variable as usize].is_thrown = true;
        }
    }

    /// Requires that `question` hold of two types.
    pub(crate) fn require(
        &mut self,
        (first, second): (Ty, Ty),
        origin: Origin,
        question: impl FnOnce(&mut Reduction<'a>, Ty, Ty) -> bool,
    ) -> Result<(), Failure> {
        self.serial -= 1;
        if !self.reduce((first, second), self.serial, origin, question) {
            return Err(Failure::False);
        }
        self.incorporate()
    }

    /// The type with the values that are known in place of their variables.
    pub(crate) fn apply(&self, ty: Ty) -> Ty {
        ty.map(Contents::INFERENCE, &mut |part| {
            self.variables.get(part.as_inference_variable()? as usize)?.value
        })
    }

    /// The type as a message shows it, with type parameters for the variables that have no value.
    pub(crate) fn presentable(&self, ty: Ty) -> Ty {
        ty.map(Contents::INFERENCE, &mut |part| {
            let variable = self.variables.get(part.as_inference_variable()? as usize)?;
            Some(variable.value.unwrap_or_else(|| self.presentable(variable.parameter)))
        })
    }

    /// Adds to `found` the variables without a value that `ty` mentions.
    pub(crate) fn open_variables(&self, ty: Ty, found: &mut Vec<u32>) {
        if !ty.is_proper() {
            ty.mentions(&mut |part| {
                let variable = part.as_inference_variable();
                found.extend(variable.filter(|&it| self.variables[it as usize].value.is_none()));
                false
            });
        }
    }

    /// The types that a variable stands in one relation to.
    pub(crate) fn bounds(&self, variable: u32, relation: Relation) -> impl Iterator<Item = Ty> {
        self.variables[variable as usize].demands[relation as usize]
            .iter()
            .map(|it| self.apply(it.ty))
    }

    /// Gives up, and makes every variable that has no value unknown.
    pub(crate) fn abandon(&mut self) {
        self.pending.clear();
        self.variables.iter_mut().for_each(|variable| _ = variable.value.get_or_insert(Ty::ERROR));
    }
}
