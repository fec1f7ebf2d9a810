//! Picks the values of variables (JLS 18.4).

use slc_defs::KnownClass;

use super::captures::Choice;
use super::components::components;
use super::{Demand, Failure, Inference, Origin};
use crate::Ty;
use crate::types::{Contents, Relation, Types};

/// A group is tried twice only if it holds at least one in this many of the variables.
const FEW_GROUPS: usize = 64;

/// The bounds that a value is taken from, best first.
const FROM_BELOW: &[Relation] = &[Relation::Equal, Relation::Above];

impl Inference<'_> {
    /// Gives values to some variables, and to those that they depend on.
    pub(crate) fn resolve(
        &mut self,
        variables: impl IntoIterator<Item = u32>,
    ) -> Result<(), Failure> {
        // Checking a value against its bounds converts no argument.
        let was_unchecked = self.is_unchecked;
        let outcome = self
            .dependencies(variables)
            .into_iter()
            .try_for_each(|group| self.resolve_group(group));
        self.is_unchecked = was_unchecked;
        outcome
    }

    /// The variables without a value that these depend on, themselves included, in groups that
    /// depend on each other. A group comes after those that it depends on.
    pub(crate) fn dependencies(&self, variables: impl IntoIterator<Item = u32>) -> Vec<Vec<u32>> {
        let open = variables.into_iter().filter(|&it| self.variables[it as usize].value.is_none());
        components(self.variables.len(), open, |variable| {
            let mut mentioned = Vec::new();
            let demands = self.variables[variable as usize].demands.iter().flatten();
            let types = demands.map(|it| it.ty).chain(self.capture_of(variable));
            types.for_each(|ty| self.open_variables(ty, &mut mentioned));
            mentioned
        })
    }

    /// Prefers equal bounds, then lower ones. If that fails, as when the least upper bound of some
    /// types passes a bound that each is within, upper bounds alone get a second try. Before that, a
    /// capture gives way to its own bound.
    fn resolve_group(&mut self, group: Vec<u32>) -> Result<(), Failure> {
        let is_joined = |&variable: &u32| self.bounds(variable, Relation::Above).nth(1).is_some();
        // Saving thousands of variables for each of thousands of groups would be quadratic.
        let is_worth_saving = group.len() * FEW_GROUPS >= self.variables.len()
            && (group.len() > 1 || group.iter().any(is_joined));
        let saved = is_worth_saving.then(|| self.variables.clone());
        // Captures that depend on each other stay apart, as those of `b ? toList() : toSet()` do.
        let captures = group.iter().filter(|&&it| self.capture_of(it).is_some()).count();
        let tries: &[(&[Relation], Choice)] = match captures {
            1 => &[(FROM_BELOW, Choice::Either), (FROM_BELOW, Choice::Bound), (&[], Choice::Bound)],
            _ => &[(FROM_BELOW, Choice::Capture), (&[], Choice::Capture)],
        };
        let Err(failure) = self.resolve_by(tries[0].0, tries[0].1, group.clone()) else {
            return Ok(());
        };
        let saved = saved.ok_or(failure)?;
        let succeeds = tries[1..].iter().any(|&(relations, choice)| {
            self.variables.clone_from(&saved);
            self.resolve_by(relations, choice, group.clone()).is_ok()
        });
        if succeeds { Ok(()) } else { Err(failure) }
    }

    /// Takes values from the first of `relations` that has some, and else from upper bounds.
    fn resolve_by(
        &mut self,
        relations: &[Relation],
        choice: Choice,
        mut group: Vec<u32>,
    ) -> Result<(), Failure> {
        loop {
            group.retain(|&variable| self.variables[variable as usize].value.is_none());
            if group.is_empty() {
                return Ok(());
            }
            if self.assign_captures(&group, choice)? {
                continue;
            }
            let others = group.iter().copied().filter(|&it| self.capture_of(it).is_none());
            let mut values = relations.iter().map(|&relation| {
                let each = others
                    .clone()
                    .filter_map(|it| Some((it, self.value_from_below(it, relation)?)));
                each.collect::<Vec<_>>()
            });
            match values.find(|values| !values.is_empty()) {
                Some(values) => self.assign(values)?,
                None => {
                    let others = Vec::from_iter(others);
                    self.resolve_from_above(if others.is_empty() { &group } else { &others })?
                }
            }
        }
    }

    fn proper_bounds(&self, variable: u32, relation: Relation) -> Types {
        let mut bounds = Types::new();
        for ty in self.bounds(variable, relation).filter(|ty| ty.is_proper()) {
            if !bounds.contains(&ty) {
                bounds.push(ty);
            }
        }
        bounds
    }

    /// The value that a variable's equal or lower bounds give it.
    fn value_from_below(&self, variable: u32, relation: Relation) -> Option<Ty> {
        if relation == Relation::Equal {
            return self.bounds(variable, relation).find(|ty| ty.is_proper());
        }
        let bounds = self.proper_bounds(variable, relation);
        (!bounds.is_empty()).then(|| self.program.least_upper_bound(&bounds))
    }

    fn value_from_above(&self, variable: u32) -> Result<Ty, Failure> {
        let (program, bounds) = (self.program, self.proper_bounds(variable, Relation::Below));
        let unchecked = Ty::from(program.known(KnownClass::RuntimeException));
        if self.variables[variable as usize].is_thrown
            && bounds.iter().all(|&it| program.is_subtype(unchecked, it))
        {
            return Ok(unchecked);
        }
        if self.variables[variable as usize].may_lack_bounds {
            return Ok(Ty::ERROR);
        }
        if bounds.is_empty() {
            return Ok(program.object());
        }
        program.greatest_lower_bound(&bounds).ok_or_else(|| {
            let all = &self.variables[variable as usize].demands[Relation::Below as usize];
            let mut pairs =
                all.iter().flat_map(|&first| all.iter().map(move |&second| [first, second]));
            let clash = pairs.find(|pair| {
                let types = pair.map(|it| self.apply(it.ty));
                types.iter().all(|it| it.is_proper())
                    && program.greatest_lower_bound(&types).is_none()
            });
            clash.map_or(Failure::False, |pair| self.conflict(variable, pair))
        })
    }

    /// Resolves variables that have only upper bounds. Where one mentions a variable, as in
    /// `T extends Comparable<T>`, no named type may fit, and a fresh variable then does.
    fn resolve_from_above(&mut self, group: &[u32]) -> Result<(), Failure> {
        let recursive = group.iter().copied().find(|&it| self.is_recursive(it));
        let saved = recursive.map(|variable| (variable, self.variables.clone()));
        // As in javac, a variable that is bounded only by other variables waits for those.
        let is_ready = |&variable: &u32| {
            self.variables[variable as usize].demands[Relation::Below as usize]
                .iter()
                .all(|it| it.origin != Origin::Declaration)
                || self.bounds(variable, Relation::Below).any(Ty::is_proper)
        };
        let mut ready: Vec<_> = group.iter().copied().filter(is_ready).collect();
        if ready.iter().any(|&it| self.variables[it as usize].is_thrown) {
            ready.retain(|&it| self.variables[it as usize].is_thrown);
        } else if ready.is_empty() {
            ready.extend(group);
        }
        let values =
            ready.into_iter().map(|variable| Ok((variable, self.value_from_above(variable)?)));
        let outcome = values.collect::<Result<_, _>>().and_then(|values| self.assign(values));
        let (Err(failure), Some((variable, saved))) = (outcome, saved) else { return outcome };
        self.variables = saved;
        self.assign(self.fresh_values(variable)).map_err(|_| failure)
    }

    /// The upper bounds of a variable that are not variables themselves.
    fn class_bounds(&self, variable: u32) -> impl Iterator<Item = Ty> {
        self.bounds(variable, Relation::Below).filter(|ty| ty.as_inference_variable().is_none())
    }

    /// The first of the variables that must equal this one.
    fn representative(&self, variable: u32) -> u32 {
        let above = |it| {
            let bounds = self.bounds(it, Relation::Equal).chain(self.bounds(it, Relation::Below));
            bounds.filter_map(Ty::as_inference_variable).collect()
        };
        components(self.variables.len(), [variable], above).last().map_or(variable, |own| own[0])
    }

    fn is_recursive(&self, variable: u32) -> bool {
        self.class_bounds(variable).any(|ty| !ty.is_proper())
    }

    /// Fresh variables for this one and for those that its upper bounds mention.
    fn fresh_values(&self, variable: u32) -> Vec<(u32, Ty)> {
        let (mut members, mut bounds) = (vec![self.representative(variable)], Types::new());
        while let Some(&member) = members.get(bounds.len()) {
            let mut number = |part: Ty| {
                let sought = self.representative(part.as_inference_variable()?);
                let position = members.iter().position(|&it| it == sought).unwrap_or_else(|| {
                    members.push(sought);
                    members.len() - 1
                });
                Some(Ty::inference_variable(position as u32))
            };
            let is_kept = |ty: &Ty| {
                ty.as_inference_variable()
                    .is_none_or(|it| self.is_recursive(it) && self.representative(it) != member)
            };
            let each = self
                .bounds(member, Relation::Below)
                .filter(is_kept)
                .map(|ty| ty.map(Contents::INFERENCE, &mut number));
            bounds.push(
                self.program.intersect(&each.chain([self.program.object()]).collect::<Types>()),
            );
        }
        members.into_iter().zip(Ty::fresh_variables(&bounds)).collect()
    }

    pub(super) fn assign(&mut self, values: Vec<(u32, Ty)>) -> Result<(), Failure> {
        for (variable, ty) in values {
            let entry = &mut self.variables[variable as usize];
            entry.value = Some(ty);
            let origin =
                entry.demands.iter().flatten().next().map_or(Origin::Declaration, |it| it.origin);
            self.add(variable, Demand { relation: Relation::Equal, ty, origin });
        }
        self.incorporate()
    }
}
