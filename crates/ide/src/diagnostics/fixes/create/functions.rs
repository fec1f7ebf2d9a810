//! The functional interface that a new parameter needs, to take a lambda or a method reference.

use std::sync::Arc;

use slc_defs::hir::{ExprId, ExprKind, Lambda, LambdaBody, MethodReference, Qualifier, StmtKind};
use slc_defs::{KnownClass, Name};
use slc_refs::{Definition, Meaning, Method, Route, Ty, TypeLookup};
use slc_syntax::SyntaxNode;
use slc_syntax::cst::{self, CstNode};

use crate::diagnostics::fixes::Fixer;
use crate::edit::constructors;

/// Each guess costs a check of the file, so only so many come from the call.
const MAX_SUGGESTED_TYPES: usize = 2;

/// The types to assume where a lambda writes none.
#[derive(Clone, Copy)]
pub(super) struct Guess {
    parameter: Ty,
    result: Ty,
}

impl Fixer<'_> {
    /// The guesses for the lambdas of a call, best first. A lambda most often takes the elements of
    /// another argument, or else that argument.
    pub(super) fn guesses_for(&self, call: &SyntaxNode) -> Vec<Guess> {
        let (program, scope) = (self.place().program(), self.place().scope());
        let arguments =
            call.children().filter_map(cst::ArgList::cast).flat_map(|it| it.arguments());
        let types = arguments.filter_map(|it| self.type_of(it.syntax()));
        let types = types.chain(self.expected_type(call)).filter(|&it| it != Ty::VOID);
        let suggested = types.flat_map(|ty| {
            ty.component().into_iter().chain(ty.arguments().last().copied()).chain([ty])
        });
        let parameters = suggested.take(MAX_SUGGESTED_TYPES).chain([program.object()]);
        let string = program.known(KnownClass::String).into();
        let with_results = |ty| {
            let parameter = program.boxed(scope.denotable(ty));
            [Ty::BOOLEAN, Ty::INT, parameter, string, program.object(), Ty::VOID]
                .map(|result| Guess { parameter, result })
        };
        parameters.flat_map(with_results).collect()
    }

    /// The interface of the library that has the shape of a lambda or a method reference.
    pub(super) fn interface_for(&self, function: ExprId, guess: Guess) -> Option<Ty> {
        let (place, body) = (self.place(), &self.place().typed()?.body);
        let (mut types, result) = match &body[function].kind {
            ExprKind::Lambda(lambda) => self.shape_of_lambda(lambda, guess)?,
            ExprKind::MethodReference(reference) => self.shape_of_reference(reference, guess)?,
            _ => return None,
        };
        let (package, name) = match (types.len(), result) {
            (0, Ty::VOID) => ("java.lang", "Runnable"),
            (0, _) => ("java.util.function", "Supplier"),
            (1, Ty::VOID) => ("java.util.function", "Consumer"),
            (1, Ty::BOOLEAN) => ("java.util.function", "Predicate"),
            (1, _) => ("java.util.function", "Function"),
            (2, Ty::VOID) => ("java.util.function", "BiConsumer"),
            (2, Ty::BOOLEAN) => ("java.util.function", "BiPredicate"),
            (2, _) => ("java.util.function", "BiFunction"),
            _ => return None,
        };
        // A parameter that is written `int` cannot stand for an `Integer`.
        let is_written = matches!(&body[function].kind, ExprKind::Lambda(it) if it.is_explicit);
        let name = match types.first() {
            Some(first) if is_written && first.primitive().is_some() => {
                primitive_interface(&std::mem::take(&mut types), result, name)?
            }
            _ => name.to_owned(),
        };
        types.extend((name == "Supplier" || name.ends_with("Function")).then_some(result));
        let found = place.resolver().package_member(Name::new(package), Name::new(&name));
        let TypeLookup::Found(class) = found else { return None };
        let argument = |ty| place.program().boxed(place.scope().denotable(ty));
        Some(Ty::parameterized(class, &Vec::from_iter(types.into_iter().map(argument))))
    }

    /// The types of a lambda's parameters, and of its result.
    fn shape_of_lambda(&self, lambda: &Lambda, guess: Guess) -> Option<(Vec<Ty>, Ty)> {
        let typed = self.place().typed()?;
        let parameters = lambda.parameters.iter();
        let parameters =
            parameters.map(|&it| if lambda.is_explicit { typed[it].ty } else { guess.parameter });
        let value = match lambda.body {
            LambdaBody::Expression(value) => Some(value),
            LambdaBody::Block(_) => {
                lambda.returns.iter().find_map(|&it| match typed.body[it].kind {
                    StmtKind::Return(value) => value,
                    _ => None,
                })
            }
        };
        let result = value.map_or(Ty::VOID, |it| typed[it].ty);
        Some((parameters.collect(), if result.has_error() { guess.result } else { result }))
    }

    /// The same for the method that a reference names. Of several, it is one that takes one value.
    fn shape_of_reference(
        &self,
        reference: &MethodReference,
        guess: Guess,
    ) -> Option<(Vec<Ty>, Ty)> {
        let (typed, program) = (self.place().typed()?, self.place().program());
        let (site, is_type) = match reference.qualifier {
            Qualifier::Expression(it) => (typed[it].ty, typed[it].meaning == Meaning::Type),
            Qualifier::Type(it) => (*typed.tables.types.get(it)?, true),
        };
        let is_creation = reference.name.name == Name::CONSTRUCTOR;
        let methods = match is_creation {
            true => constructors(program, site.class()?),
            false => self.methods_of(site, reference.name.name),
        };
        let shape = |method: &Arc<Method>| {
            let ty = |ty| match method.type_parameters.is_empty() {
                true => ty,
                false => program.erasure_in(method, ty),
            };
            let is_unbound = is_type && !is_creation && !method.modifiers.is_static();
            let formals = method.formals.iter().map(|it| ty(it.ty));
            let types = Vec::from_iter(is_unbound.then_some(site).into_iter().chain(formals));
            (types, if is_creation { site } else { ty(method.result) })
        };
        methods.iter().map(|it| (it, shape(it))).find_map(|(method, (types, result))| {
            let takes_one = matches!(types[..], [only]
                if method.formals.is_empty() || program.boxed(only) == guess.parameter);
            (methods.len() == 1 || takes_one).then_some((types, result))
        })
    }

    /// The accessible methods of this name that a value or a class of type `site` has.
    fn methods_of(&self, site: Ty, name: Name) -> Vec<Arc<Method>> {
        let members =
            self.place().resolver().enumerate_members(site, Route::Qualifier, |it| it == name);
        let methods = members.into_iter().filter_map(|it| match it.definition {
            Definition::Method(method) => Some(method),
            _ => None,
        });
        methods.collect()
    }
}

/// The name of the form of the interface `general` that takes primitives, such as `IntPredicate`.
/// It has no type arguments for its parameters.
fn primitive_interface(parameters: &[Ty], result: Ty, general: &str) -> Option<String> {
    let (initial, rest) = parameters.first()?.primitive()?.keyword().split_at(1);
    let sort = match *parameters {
        [only] if only == result => "UnaryOperator",
        [_] => general,
        [_, _] => "BinaryOperator",
        _ => return None,
    };
    Some(format!("{}{rest}{sort}", initial.to_uppercase()))
}
