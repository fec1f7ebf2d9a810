//! Makes the tree of a typed body.

mod calls;
mod creation;
mod expressions;
mod functions;
mod members;
mod statements;
mod switches;
mod variables;

use rustc_hash::FxHashMap;
use slc_defs::ClassId;
use slc_defs::hir::{self, Body, ExprId, LocalId, Node, TokenIndex};
use slc_refs::{Program, Ty, TypedBody};

use super::{Expr, ExprKind, Label, Position, Symbols, VariableId};
use crate::unit::Unit;
pub(crate) use calls::{Operand, method_ref};
pub(crate) use creation::{Construction, super_call};
pub(crate) use members::{Code, ConstructorBody, field_value, formals, method_body};

/// Builds the code of one member, which may belong to a class inside the body.
struct Builder<'a> {
    unit: &'a Unit<'a>,
    symbols: &'a mut Symbols,
    typed: &'a TypedBody,
    body: &'a Body,
    program: Program<'a>,
    /// The class of the member.
    class: ClassId,
    first_token: TokenIndex,
    /// The erased type of `return`.
    result: Ty,
    /// An enum's name and ordinal: those of the constant that is built, or a constructor's own.
    enum_arguments: Vec<Expr>,
    has_annotations: bool,
    labels: FxHashMap<Node, Label>,
}

impl<'a> Builder<'a> {
    fn new(
        unit: &'a Unit<'a>,
        symbols: &'a mut Symbols,
        class: ClassId,
        (typed, code): Code<'a>,
    ) -> Self {
        Self {
            unit,
            symbols,
            typed,
            body: &typed.body,
            program: typed.extend(unit.program),
            class,
            first_token: typed.member.lowered(unit.program.db).map_or(0, |it| it.first_token),
            result: Ty::VOID,
            enum_arguments: Vec::new(),
            has_annotations: !code.annotations.is_empty(),
            labels: FxHashMap::default(),
        }
    }

    fn position(&self, token: TokenIndex) -> Position {
        Some(self.first_token + token)
    }

    fn variable(&mut self, local: LocalId) -> VariableId {
        self.symbols.local(self.unit, self.typed, local)
    }

    fn label(&mut self, target: Node) -> Label {
        *self.labels.entry(target).or_insert_with(|| self.symbols.label())
    }

    fn erase(&self, ty: Ty) -> Ty {
        self.program.erasure(ty)
    }

    /// The erasure of the type that an expression has in the source.
    fn type_of(&self, id: ExprId) -> Ty {
        self.erase(self.typed[id].ty)
    }

    fn written(&self, ty: hir::TypeRefId) -> Ty {
        self.typed.tables.types.get(ty).copied().unwrap_or(Ty::ERROR)
    }

    fn annotated(&self, id: ExprId, expr: Expr) -> Expr {
        if !self.has_annotations {
            return expr;
        }
        let (ty, at) = (expr.ty, expr.at);
        Expr::new(ExprKind::Annotated(self.typed.member, id, Box::new(expr)), ty).at(at)
    }
}

fn error() -> Expr {
    Expr::new(ExprKind::Error, Ty::ERROR)
}
