//! Draws the consequences of each new bound (JLS 18.3).

use super::{Demand, Failure, Inference, Origin};
use crate::types::{Reduction, Relation};
use crate::{Ty, TyKind};

impl Relation {
    const ALL: [Self; 3] = [Self::Equal, Self::Above, Self::Below];

    fn converse(self) -> Self {
        match self {
            Self::Equal => Self::Equal,
            Self::Above => Self::Below,
            Self::Below => Self::Above,
        }
    }
}

impl<'a> Inference<'a> {
    /// Asks a question, and if the answer is yes, adds the bounds that it takes.
    pub(super) fn reduce(
        &mut self,
        (first, second): (Ty, Ty),
        serial: u32,
        origin: Origin,
        question: impl FnOnce(&mut Reduction<'a>, Ty, Ty) -> bool,
    ) -> bool {
        let mut reduction = Reduction::new(self.program);
        reduction.serial = serial;
        let holds = question(&mut reduction, self.apply(first), self.apply(second));
        if holds {
            self.is_unchecked |= reduction.is_unchecked;
            self.has_raw_conversion |= reduction.is_from_raw;
            for bound in reduction.bounds {
                self.add(bound.variable, Demand { relation: bound.relation, ty: bound.ty, origin });
            }
        }
        holds
    }

    /// Adds a demand that is new. One between two variables is kept with both.
    pub(super) fn add(&mut self, variable: u32, demand: Demand) {
        let known = |variable: u32, relation: Relation| {
            &self.variables[variable as usize].demands[relation as usize]
        };
        let own = Ty::inference_variable(variable);
        let (mut searched, mut sought) = (known(variable, demand.relation), demand.ty);
        let other = demand.ty.as_inference_variable();
        // The variable of `Map.ofEntries` has thousands of these, and each entry's has few.
        if let Some(mirrored) = other.map(|other| known(other, demand.relation.converse()))
            && mirrored.len() < searched.len()
        {
            (searched, sought) = (mirrored, own);
        }
        if demand.ty == own || searched.iter().any(|it| it.ty == sought) {
            return;
        }
        let mirrored = Demand { relation: demand.relation.converse(), ty: own, ..demand };
        for (variable, demand) in
            [(variable, demand)].into_iter().chain(other.map(|it| (it, mirrored)))
        {
            let entry = &mut self.variables[variable as usize];
            entry.demands[demand.relation as usize].push(demand);
            if demand.ty.is_error() {
                entry.value = Some(Ty::ERROR);
            }
            self.pending.push((variable, demand));
        }
    }

    pub(super) fn incorporate(&mut self) -> Result<(), Failure> {
        let mut next = 0;
        while let Some(&(variable, new)) = self.pending.get(next) {
            next += 1;
            for relation in Relation::ALL {
                if relation == Relation::Above && new.relation == Relation::Above {
                    continue;
                }
                for position in
                    0..self.variables[variable as usize].demands[relation as usize].len()
                {
                    let old =
                        self.variables[variable as usize].demands[relation as usize][position];
                    if old.ty != new.ty && !self.combine(old, new) {
                        self.pending.clear();
                        return Err(self.conflict(variable, [old, new]));
                    }
                }
            }
            if self.fuel == 0 {
                self.program.note_exhaustion();
                self.abandon();
            }
        }
        self.pending.clear();
        Ok(())
    }

    pub(super) fn conflict(&self, variable: u32, demands: [Demand; 2]) -> Failure {
        let presentable = demands.map(|it| Demand { ty: self.presentable(it.ty), ..it });
        Failure::Conflict(
            self.presentable(self.variables[variable as usize].parameter),
            presentable,
        )
    }

    /// Adds what two demands on one variable imply, and says whether they can both hold.
    fn combine(&mut self, old: Demand, new: Demand) -> bool {
        use Relation::{Above, Below, Equal};
        let is_variable = |demand: Demand| demand.ty.as_inference_variable().is_some();
        // Other bounds travel along chains of variables, so the chains need not be closed.
        if is_variable(old) && is_variable(new) {
            return true;
        }
        self.fuel = self.fuel.saturating_sub(1);
        let origin = if is_variable(new) || new.origin == Origin::Declaration {
            old.origin
        } else {
            new.origin
        };
        let (pair, question): (_, fn(&mut Reduction<'a>, Ty, Ty) -> bool) =
            match (old.relation, new.relation) {
                (Equal, Equal) => ((old.ty, new.ty), Reduction::same),
                (Below, Below) => ((old.ty, new.ty), Reduction::may_share_subtype),
                (Above, _) | (_, Below) => ((old.ty, new.ty), Reduction::subtype_unchecked),
                (_, Above) | (Below, _) => ((new.ty, old.ty), Reduction::subtype_unchecked),
            };
        self.serial -= 1;
        // The same bounds meet again when their variables get values, and must capture alike.
        let serial = match self.apply(pair.0) {
            lower if lower.has_wildcard_argument() => {
                *self.captured.entry((lower, pair.1)).or_insert(self.serial)
            }
            _ => self.serial,
        };
        self.reduce(pair, serial, origin, question)
    }
}

impl Reduction<'_> {
    /// Whether one type can be below two upper bounds. Resolution would find out too, but only after
    /// an overload had been chosen that does not apply (JLS 18.5.1).
    fn may_share_subtype(&mut self, first: Ty, second: Ty) -> bool {
        !self.are_apart(first, second) && self.have_same_supertypes(first, second)
    }

    /// Whether two types have no subtype in common, whatever their arguments.
    fn are_apart(&self, first: Ty, second: Ty) -> bool {
        let program = self.program;
        // A class, or a type variable that has nothing below it.
        let line = |ty: Ty| match ty.class() {
            Some(class) => (!program.info(class).is_interface()).then(|| Ty::from(class)),
            None => (ty.is_type_variable() && ty.is_proper() && ty.lower_bound().is_none())
                .then_some(ty),
        };
        match (first.kind(), second.kind()) {
            (TyKind::Array(first), TyKind::Array(second)) => self.are_apart(first, second),
            (TyKind::Array(_), TyKind::Class(class, _))
            | (TyKind::Class(class, _), TyKind::Array(_)) => {
                !program.array_supertypes().contains(&class)
            }
            _ => line(first).zip(line(second)).is_some_and(|(first, second)| {
                !program.is_subtype(first, second) && !program.is_subtype(second, first)
            }),
        }
    }

    /// A type has one parameterisation of each generic supertype, so two of its upper bounds must
    /// agree on each argument that is no wildcard.
    fn have_same_supertypes(&mut self, first: Ty, second: Ty) -> bool {
        let program = self.program;
        let is_generic = |ty| {
            let mut above =
                program.classes_of(ty).flat_map(|class| program.hierarchy(class).typed());
            above.any(|(_, it)| !it.arguments().is_empty())
        };
        if !is_generic(first) || !is_generic(second) {
            return true;
        }
        // Like javac, compare only the nearest that they share.
        program.minimal_shared_classes(&[first, second]).into_iter().all(|class| {
            let [first, second] = [first, second]
                .map(|it| program.supertype(it, class).map_or(&[][..], Ty::arguments));
            let mut pairs = first.iter().zip(second);
            pairs.all(|(&first, &second)| {
                first.is_wildcard() || second.is_wildcard() || self.same(first, second)
            })
        })
    }
}
