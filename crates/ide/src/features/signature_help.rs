//! The methods that the call around a place may run, and the argument that the place is in.

use std::ops::Range;
use std::sync::Arc;

use camino::Utf8Path;
use slc_defs::Name;
use slc_defs::hir::{ExprKind, MemberKind};
use slc_refs::{Meaning, Method, Program, Route, Strictness, Ty};
use slc_syntax::{TextSize, TokenKind};

use super::completion::place::Place;
use super::completion::visible::Named;
use crate::{Cancelled, Snapshot};

/// The overloads of a call that is being written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SignatureHelp {
    /// Those that may be called from there, shortest first.
    pub signatures: Vec<CallSignature>,
    /// The one that fits the arguments best, as an index.
    pub active: usize,
}

/// One overload.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CallSignature {
    /// Its header, such as `int max(int a, int b)`.
    pub label: String,
    /// The bytes of each parameter in `label`.
    pub parameters: Vec<Range<usize>>,
    /// The parameter that takes the argument at the place, if it has so many.
    pub active_parameter: Option<usize>,
}

impl Snapshot {
    /// The overloads of the innermost call whose parentheses are open at a place.
    pub fn signature_help(
        &self,
        path: &Utf8Path,
        offset: TextSize,
    ) -> Result<Option<SignatureHelp>, Cancelled> {
        self.query_file(path, |db, file| {
            let place = Place::new(db, file, offset);
            place.code.as_ref()?;
            open_parentheses(&place).find_map(|(open, argument)| help(&place, open, argument))
        })
    }
}

/// The header of a method, with no parameter active.
pub(super) fn signature(program: Program<'_>, method: &Method) -> CallSignature {
    let mut label = match method.id.key.kind {
        MemberKind::Constructor => format!("{}(", program.info(method.id.class).name()),
        _ => format!("{} {}(", program.type_name(method.result), method.id.key.name),
    };
    let scope = program.scope(method.id.class);
    let written = scope.position(method.id.key).map(|at| &scope.outline.members[at].parameters);
    let mut parameters = Vec::new();
    for (ty, parameter) in program.formal_names(method).iter().zip(written.into_iter().flatten()) {
        label += if parameters.is_empty() { "" } else { ", " };
        let start = label.len();
        label.extend([ty, " ", parameter.name.name.as_str()]);
        parameters.push(start..label.len());
    }
    CallSignature { label: label + ")", parameters, active_parameter: None }
}

/// Each `(` of the statement that is open at the place, innermost first, with the commas after it.
fn open_parentheses(place: &Place<'_>) -> impl Iterator<Item = (u32, usize)> {
    use TokenKind::*;
    let (mut depth, mut commas) = (0_u32, 0);
    let walk = (0..place.token).rev().map_while(move |token| {
        let is_array = matches!(place.kind_before(token), CloseBracket | OpenBrace | Comma);
        match (place.tokens.kind(token), depth) {
            (CloseParen | CloseBracket | CloseBrace, _) => depth += 1,
            (OpenParen, 0) => return Some(Some((token, std::mem::take(&mut commas)))),
            (OpenBrace, 0) if !is_array => return None,
            (OpenBracket | OpenBrace, 0) => commas = 0,
            (OpenParen | OpenBracket | OpenBrace, _) => depth -= 1,
            (Comma, 0) => commas += 1,
            (Semicolon, 0) => return None,
            _ => {}
        }
        Some(None)
    });
    walk.flatten()
}

fn help(place: &Place<'_>, open: u32, argument: usize) -> Option<SignatureHelp> {
    let program = place.program();
    let mut methods = callees(place, open.checked_sub(1)?).filter(|all| !all.is_empty())?;
    methods.sort_by_key(|method| method.formals.len());
    let (chosen, argument_types) = typed_call(place, open).unwrap_or_default();
    let parameter_of = |method: &Method| {
        let is_variadic = method.modifiers.contains(slc_defs::hir::Modifiers::VARARGS);
        method.formal_at(argument, is_variadic)?;
        Some(argument.min(method.formals.len() - 1))
    };
    let misfit = |method: &Arc<Method>| {
        let mut pairs = argument_types.iter().zip(&method.formals);
        let takes_them =
            pairs.all(|(ty, formal)| program.is_convertible(*ty, formal.ty, Strictness::Loose));
        let is_too_short = argument > 0 && parameter_of(method).is_none();
        (is_too_short, chosen.as_ref().map(|it| it.id) != Some(method.id), !takes_them)
    };
    let active = (0..methods.len()).min_by_key(|&index| misfit(&methods[index]))?;
    let signatures = methods.iter().map(|method| CallSignature {
        active_parameter: parameter_of(method),
        ..signature(program, method)
    });
    Some(SignatureHelp { signatures: signatures.collect(), active })
}

/// What a call of the name at `token` may run.
fn callees(place: &Place<'_>, token: u32) -> Option<Vec<Arc<Method>>> {
    let program = place.program();
    let is_qualified = place.kind_before(token) == TokenKind::Dot;
    let qualifier = if is_qualified { place.qualifier(token) } else { None };
    let route = match place.tokens.kind(token) {
        TokenKind::This => Route::Scope(place.class?),
        TokenKind::Super => Route::Super(program.supertypes(place.class?).superclass?),
        TokenKind::Ident if place.kind_before(place.path_start(token)) == TokenKind::New => {
            Route::Qualifier(place.class_named(qualifier, token)?)
        }
        TokenKind::Ident => {
            let name = place.name_at(token);
            let is_it = |other: &str| other == name.as_str();
            let named = match is_qualified {
                true => place.all_members(qualifier?, &is_it),
                false => place.names_in_scope(&is_it),
            };
            let methods = named.into_iter().filter_map(|named| match named {
                Named::Method(method) => Some(method),
                _ => None,
            });
            return Some(methods.collect());
        }
        _ => return None,
    };
    let constructors = program.methods_named(route.class(), Name::CONSTRUCTOR).iter();
    let usable = constructors
        .filter(|it| program.can_access(place.accessor(), it.id.class, it.modifiers, route));
    Some(usable.cloned().collect())
}

/// The method that the walk chose for the call with this `(`, and the types of its arguments.
fn typed_call(place: &Place<'_>, open: u32) -> Option<(Option<Arc<Method>>, Vec<Ty>)> {
    let code = place.code.as_ref()?;
    let body = &code.typed.body;
    let (call, arguments) = body.exprs.iter().find_map(|(id, expr)| {
        let (name, arguments) = match &expr.kind {
            ExprKind::Call { callee, arguments } => (body[*callee].span.last, *arguments),
            ExprKind::ConstructorCall(call) => (call.keyword.token, call.arguments),
            ExprKind::New(new) => (body[new.ty].span.last, new.arguments),
            _ => return None,
        };
        (code.first_token + name + 1 == open).then_some((id, arguments))
    })?;
    let chosen = match &code.typed[call].meaning {
        Meaning::Call(callee) => Some(callee.method.clone()),
        _ => None,
    };
    Some((chosen, body[arguments].iter().map(|&argument| code.typed[argument].ty).collect()))
}
