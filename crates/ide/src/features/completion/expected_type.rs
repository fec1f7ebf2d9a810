//! The type that the code around a place wants there.
//!
//! The tree says what the operand is for, and the typed body gives the types of its neighbours. So
//! the typer records nothing for completion, and a call that has no method yet still has targets.

mod reader;

use std::sync::Arc;

use reader::Reader;
use slc_defs::Name;
use slc_refs::{Method, Program, Substitution, Ty};
use slc_syntax::cst::{self, CstNode, CstToken};
use slc_syntax::{SyntaxNode, TokenKind as T};

use super::context::CompletionContext;
use crate::features::typing_position::TypingPosition;

/// What is wanted at a place.
#[derive(Default)]
pub(super) struct ExpectedType {
    /// Any of these will do, as each overload has its own. In a `catch` or `throws` clause, they
    /// are the exceptions to handle.
    pub(super) types: Vec<Ty>,
    /// What the value will be called: the variable that is assigned, or the parameter.
    pub(super) names: Vec<Name>,
}

/// A type in the header of `method`, with the unknown type for what a call would infer.
pub(super) fn before_inference(program: Program<'_>, method: &Method, ty: Ty) -> Ty {
    let variables: Vec<_> = method.type_variables().collect();
    if variables.contains(&ty.element()) {
        return program.erasure_in(method, ty);
    }
    Substitution { variables: &variables, values: &vec![Ty::ERROR; variables.len()] }.apply(ty)
}

impl ExpectedType {
    pub(super) fn at(position: &TypingPosition<'_>, context: &CompletionContext) -> Self {
        let reader = Reader { position, program: position.view().program() };
        let found = match operand_at(position, context) {
            Some(operand) => reader.of_operand(&operand),
            None => context.before.as_ref().and_then(|before| reader.after(before)),
        };
        let mut expected = found.unwrap_or_default();
        let object = reader.program.object();
        expected.types.retain(|&ty| ![Ty::ERROR, Ty::VOID, Ty::NULL, object].contains(&ty));
        expected.types.dedup();
        expected
    }

    fn of(ty: impl Into<Ty>) -> Self {
        Self { types: vec![ty.into()], names: Vec::new() }
    }

    fn named(self, name: Option<Name>) -> Self {
        Self { names: name.into_iter().collect(), ..self }
    }

    fn map(self, change: impl Fn(Ty) -> Option<Ty>) -> Self {
        Self { types: self.types.into_iter().filter_map(change).collect(), names: Vec::new() }
    }

    /// The method that a lambda would implement, for each type that is a functional interface.
    pub(super) fn functions(&self, program: Program<'_>) -> Vec<Arc<Method>> {
        let function = |&ty| program.function_type(program.without_wildcards(ty)?).ok();
        self.types.iter().filter_map(function).collect()
    }
}

/// The expression that ends with the name at the place, if the parser made one.
fn operand_at(position: &TypingPosition<'_>, context: &CompletionContext) -> Option<SyntaxNode> {
    let new = context.before.as_ref().filter(|it| it.token_kind() == T::New);
    let word = position.word.as_ref().filter(|it| it.token_kind() == T::Ident);
    let node = new.or(word).or(context.separator.as_ref())?.parent()?;
    cst::Expr::cast(node.clone()).map(|_| node)
}
