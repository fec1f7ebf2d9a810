//! Gives each `switch` an `int` to switch on (JLS 14.11.3).

use slc_defs::KnownClass;
use slc_refs::{Ty, Value};

use super::Desugar;
use crate::tree::{Case, CaseLabel, Dispatch, Expr, MethodRef, Stmt, StmtKind, Switch};

/// `String.hashCode`.
pub(super) fn hash_code(units: impl IntoIterator<Item = u16>) -> i32 {
    units.into_iter().fold(0i32, |hash, unit| hash.wrapping_mul(31).wrapping_add(unit.into()))
}

pub(super) fn number(value: i32) -> CaseLabel {
    CaseLabel::Constant(Value::Int(value))
}

impl Desugar<'_> {
    /// Rewrites a `switch`, and gives the statements that must come before it.
    pub(super) fn switch(&mut self, switch: &mut Switch) -> Vec<Stmt> {
        let (program, ty) = (self.program, switch.selector.ty);
        let is_enum = ty.class().is_some_and(|it| program.info(it).is_enum());
        let is_string = ty == self.unit.known(KnownClass::String);
        let is_small = program.unboxed(ty).is_some_and(|it| program.is_subtype(it.into(), Ty::INT));
        let (mut hoisted, mut first) = (self.hoist_sized_arrays(switch), Vec::new());
        if switch.labels().any(|it| matches!(it, CaseLabel::Pattern(_) | CaseLabel::Null))
            || !(is_enum || is_string || is_small)
        {
            first = self.pattern_switch(switch, is_enum);
        } else {
            if is_string {
                first = self.string_switch(switch);
            } else if !is_enum {
                switch.selector = switch.selector.take().convert(program, Ty::INT);
            }
            first.iter_mut().for_each(|it| self.statement(it));
            self.expression(&mut switch.selector);
            switch.cases.iter_mut().for_each(|case| self.block(&mut case.body));
            // The constants of a `switch` inside it get their numbers first.
            if is_enum {
                switch.selector = self.enum_selector(switch.selector.take(), ty);
                for label in switch.cases.iter_mut().flat_map(|it| &mut it.labels) {
                    if let CaseLabel::Enum(constant) = *label {
                        *label = number(self.enum_label(constant));
                    }
                }
            }
        }
        if switch.is_exhaustive && !switch.has_default() {
            let error = match self.unit.release {
                21.. => {
                    let parameters =
                        [KnownClass::String, KnownClass::Throwable].map(|it| self.unit.known(it));
                    Expr::construct(
                        self.unit.library("java.lang.MatchException"),
                        &parameters,
                        vec![Expr::null(); 2],
                    )
                }
                _ => Expr::construct(
                    self.unit.library("java.lang.IncompatibleClassChangeError"),
                    &[],
                    Vec::new(),
                ),
            };
            switch.cases.insert(0, Case::new(CaseLabel::Default, vec![Stmt::throw(error)]));
        }
        hoisted.append(&mut first);
        hoisted
    }

    /// Finds the position of the matching label with a first `switch`, on the hash code.
    fn string_switch(&mut self, switch: &mut Switch) -> Vec<Stmt> {
        let (string, mut first) = (switch.selector.ty, Vec::new());
        let text = self.symbols.keep(switch.selector.take(), &mut first);
        let position = self.symbols.keep(Expr::int(-1), &mut first);
        let mut buckets = Vec::<(i32, Stmt)>::new();
        let mut bucket_of = rustc_hash::FxHashMap::default();
        for (index, written) in (0..).zip(switch.cases.iter_mut().flat_map(|it| &mut it.labels)) {
            let CaseLabel::Constant(Value::String(units)) = written else { continue };
            let hash = hash_code(units.iter().copied());
            let constant =
                Expr::new(crate::tree::ExprKind::Constant(Value::String(units.clone())), string);
            let equals = MethodRef::new(string, "equals", &[self.program.object()], Ty::BOOLEAN);
            let test = Expr::call(Dispatch::Virtual, equals, vec![text.clone(), constant]);
            let found = position.clone().assign(Expr::int(index)).statement();
            let bucket = *bucket_of.entry(hash).or_insert(buckets.len());
            match buckets.get_mut(bucket) {
                Some((_, others)) => {
                    *others = Stmt::new(StmtKind::If(
                        test,
                        Box::new(found),
                        Some(Box::new(others.take())),
                    ));
                }
                None => buckets.push((hash, Stmt::when(test, found))),
            }
            *written = number(index);
        }
        let cases = buckets.into_iter().map(|(hash, tests)| (Value::Int(hash), vec![tests]));
        first.push(Switch::statement(self.symbols, text.get("hashCode", Ty::INT), cases));
        switch.selector = position;
        first
    }
}
