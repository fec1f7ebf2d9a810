//! Variables for the wildcards in the result of a call that is inferred with an outer one.
//!
//! As in javac, what is demanded of one does not reach the variables in its wildcard. Its value is
//! the wildcard's capture, or the capture's upper bound where the capture breaks a demand. So
//! `List<Number> a = id(f(b))` holds if `f` infers a `List<? extends Number>` from `b`.

use super::{Failure, Inference, Variable};
use crate::types::{Relation, Types};
use crate::{Ty, TyKind};

/// What a capture's variable may become.
#[derive(Clone, Copy)]
pub(super) enum Choice {
    Capture,
    Bound,
    Either,
}

impl Inference<'_> {
    /// `captured`, with a new variable for each capture that was made of a wildcard of `result`.
    pub(crate) fn open_captures(&mut self, result: Ty, captured: Ty) -> Ty {
        let TyKind::Class(class, arguments) = captured.kind() else { return captured };
        if result == captured || result.is_proper() {
            return captured;
        }
        let opened = arguments.iter().zip(result.arguments()).map(|(&argument, written)| {
            if !written.is_wildcard() || argument.captured_wildcard() != Some(*written) {
                return argument;
            }
            self.variables.push(Variable::new(argument));
            Ty::inference_variable(self.len() - 1)
        });
        Ty::parameterized(class, &opened.collect::<Types>())
    }

    /// Resolves the captures that something is demanded of, to see whether a method applies.
    pub(crate) fn resolve_captures(&mut self) -> Result<(), Failure> {
        let is_bounded =
            |it| self.bounds(it, Relation::Below).any(|ty| ty.as_inference_variable().is_none());
        let captures =
            (0..self.len()).filter(|&it| self.capture_of(it).is_some() && is_bounded(it));
        let captures: Vec<_> = captures.collect();
        if captures.is_empty() { Ok(()) } else { self.resolve(captures) }
    }

    /// The capture that a variable stands for.
    pub(super) fn capture_of(&self, variable: u32) -> Option<Ty> {
        Some(self.variables[variable as usize].parameter).filter(|it| !it.is_proper())
    }

    /// Gives values to the captures of `group` that are ready, and says whether any was.
    pub(super) fn assign_captures(
        &mut self,
        group: &[u32],
        choice: Choice,
    ) -> Result<bool, Failure> {
        let values = group.iter().filter_map(|&it| Some((it, self.value_of_capture(it, choice)?)));
        let values = Vec::from_iter(values);
        if values.is_empty() {
            return Ok(false);
        }
        self.is_unchecked = false;
        self.assign(values)?;
        self.has_raw_capture |= self.is_unchecked;
        Ok(true)
    }

    /// The value of a capture's variable, once the variables in the capture have theirs.
    fn value_of_capture(&self, variable: u32, choice: Choice) -> Option<Ty> {
        let capture = Some(self.apply(self.capture_of(variable)?)).filter(|it| it.is_proper())?;
        let (program, bound) = (self.program, self.program.upper_bound(capture));
        let proper = |relation| self.bounds(variable, relation).filter(|it| it.is_proper());
        let fits = |value: Ty| {
            proper(Relation::Equal).all(|it| program.is_same_type(it, value))
                && proper(Relation::Above).all(|it| program.is_subtype(it, value))
        };
        Some(match choice {
            Choice::Either if !fits(capture) && fits(bound) => bound,
            Choice::Either | Choice::Capture => capture,
            Choice::Bound => bound,
        })
    }
}
