//! The type that the code around a place wants there.
//!
//! The tree says what the operand is for, and the typed body gives the types of its neighbours. So
//! the typer records nothing for completion or fixes, and a call that has no method yet still has targets.

mod reader;

use std::sync::Arc;

use reader::Reader;
use slc_defs::{File, Name};
use slc_refs::{Method, Program, Substitution, Ty};
use slc_syntax::cst::{self, CstNode, CstToken};
use slc_syntax::{SyntaxNode, SyntaxToken, TokenKind as T};

use crate::database::Database;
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

/// The types that would do for an expression of finished code, one for each overload.
pub(crate) fn expected_types(db: &Database, file: File, expression: &SyntaxNode) -> Vec<Ty> {
    let position = &TypingPosition::new(db, file, expression.text_range().start());
    let reader = Reader { position, program: position.view().program(), is_finished: true };
    reader.of_operand(expression).unwrap_or_default().types
}

impl ExpectedType {
    /// For a name that is being typed. `before` is the token before it and its qualifier, and
    /// `separator` the `.` or `::` after that.
    pub(super) fn at(
        position: &TypingPosition<'_>,
        before: Option<&SyntaxToken>,
        separator: Option<&SyntaxToken>,
    ) -> Self {
        let reader = Reader { position, program: position.view().program(), is_finished: false };
        let found = match operand_at(position, before, separator) {
            Some(operand) => reader.of_operand(&operand),
            None => before.and_then(|before| reader.after(before)),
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
fn operand_at(
    position: &TypingPosition<'_>,
    before: Option<&SyntaxToken>,
    separator: Option<&SyntaxToken>,
) -> Option<SyntaxNode> {
    let new = before.filter(|it| it.token_kind() == T::New);
    let word = position.word.as_ref().filter(|it| it.token_kind() == T::Ident);
    let node = new.or(word).or(separator)?.parent()?;
    cst::Expr::cast(node.clone()).map(|_| node)
}
