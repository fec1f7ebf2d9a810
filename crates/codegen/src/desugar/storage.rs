//! The first values of sized arrays and static locals.

use slc_refs::Ty;

use super::Desugar;
use crate::class::flags;
use crate::tree::{Expr, ExprKind, FieldRef, Stmt, StmtKind, Switch, VariableId};

/// The statements that give a variable with these sizes its first value, if it needs any.
pub(super) fn initialize(place: &Expr, sizes: &[u32], value: Option<Expr>) -> Vec<Stmt> {
    let mut statements = Vec::new();
    if !sizes.is_empty() {
        statements.push(place.clone().assign(sized_array(place.ty, sizes)).statement());
    }
    if let Some(value) = value {
        fill(place.clone(), sizes.len(), value, &mut statements);
    }
    statements
}

/// Stores a value in `place`, whose first `rank` dimensions exist already.
fn fill(place: Expr, rank: usize, value: Expr, statements: &mut Vec<Stmt>) {
    match value.kind {
        ExprKind::ArrayLiteral(items) if rank > 0 => {
            for (index, item) in (0..).zip(items) {
                fill(place.clone().element(Expr::int(index)), rank - 1, item, statements);
            }
        }
        _ => statements.push(place.assign(value).statement()),
    }
}

fn sized_array(ty: Ty, sizes: &[u32]) -> Expr {
    Expr::new(ExprKind::NewArray(sizes.iter().map(|it| Expr::int(it.cast_signed())).collect()), ty)
}

impl<'a> Desugar<'a> {
    fn sizes(&self, variable: VariableId) -> &'a [u32] {
        let local = self.unit.local(self.symbols[variable]);
        local.map_or(&[], |(typed, local)| typed.local_sizes(local))
    }

    fn initialize_local(&self, variable: VariableId, value: Option<Expr>) -> Vec<Stmt> {
        initialize(&self.symbols.read(variable), self.sizes(variable), value)
    }

    pub(super) fn sized_local(&self, variable: VariableId, value: Option<Expr>) -> Stmt {
        let mut all = self.initialize_local(variable, value);
        all.insert(0, Stmt::new(StmtKind::Declare(variable, None)));
        Stmt::sequence(all)
    }

    /// Declares sized arrays before their `switch`, as a later case has them without their declarations.
    pub(super) fn hoist_sized_arrays(&self, switch: &mut Switch) -> Vec<Stmt> {
        let mut hoisted = Vec::new();
        let earlier = switch.cases.split_last_mut().map_or(&mut [][..], |it| it.1);
        for stmt in earlier.iter_mut().flat_map(|case| &mut case.body) {
            if let StmtKind::DeclareSized(variable, ref mut value) = stmt.kind {
                let array = sized_array(self.symbols[variable].ty, self.sizes(variable));
                hoisted.push(Stmt::declare(variable, array));
                stmt.kind = StmtKind::Sequence(self.initialize_local(variable, value.take()));
            }
        }
        hoisted
    }

    /// The field that holds a static local. It is in a helper class, as an interface can have none.
    pub(super) fn static_field(&mut self, local: VariableId) -> FieldRef {
        if let Some(&field) = self.symbols.statics.get(&local) {
            return field;
        }
        let owner = self.nest.statics.unwrap_or_else(|| self.new_helper());
        self.nest.statics = Some(owner);
        let variable = self.symbols[local];
        let name = format!("{}${}", variable.name, self.symbols.statics.len());
        let field = FieldRef::new(owner, &name, variable.ty);
        self.helper(owner).add_field(field, flags::STATIC);
        self.symbols.statics.insert(local, field);
        field
    }

    pub(super) fn static_local(&mut self, local: VariableId, value: Option<Expr>) {
        let (owner, mut code) =
            (self.static_field(local).owner, self.initialize_local(local, value));
        code.iter_mut().for_each(|it| self.statement(it));
        self.helper(owner).static_code.extend(code);
    }
}
