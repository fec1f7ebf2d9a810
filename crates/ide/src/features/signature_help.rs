//! The methods that the call around a place may run, and the argument that the place is in.

use std::ops::Range;
use std::sync::Arc;

use camino::Utf8Path;
use slc_defs::Name;
use slc_defs::hir::{ElementRef, ExprId, ExprKind, ExprList, MemberKind, New};
use slc_refs::{
    Candidates, Definition, Meaning, Method, Program, Route, Strictness, Target, Ty, TypedBody,
};
use slc_syntax::cst::{self, CstNode, CstToken};
use slc_syntax::{NodeKind, SyntaxNode, SyntaxToken, TextSize, TokenKind, identifier_name};

use super::completion::elements;
use super::describe::type_parameters_text;
use super::typing_position::{Qualifier, TypingPosition};
use crate::edit::parameter_names;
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
    /// The overloads of the innermost call whose parentheses are open at a place. A record pattern
    /// has its components for parameters, and an annotation its elements.
    pub fn signature_help(
        &self,
        path: &Utf8Path,
        offset: TextSize,
    ) -> Result<Option<SignatureHelp>, Cancelled> {
        self.query_file(path, |db, file| {
            let position = TypingPosition::new(db, file, offset);
            let previous = position.previous.as_ref()?;
            let is_closed = previous.token_kind() == TokenKind::CloseParen;
            let open = previous.parent_ancestors().skip(usize::from(is_closed));
            let is_code = |node: &SyntaxNode| {
                matches!(cst::node_kind(node), NodeKind::Block | NodeKind::ClassBody)
            };
            open.take_while(|node| !is_code(node)).find_map(|node| help(&position, node))
        })
    }
}

impl CallSignature {
    /// `start` and then some parameters, each a type and a name, with none active.
    fn new(start: String, parameters: impl Iterator<Item = (String, Name)>) -> Self {
        let (mut label, mut ranges) = (start + "(", Vec::new());
        for (ty, name) in parameters {
            label += if ranges.is_empty() { "" } else { ", " };
            let first = label.len();
            label += format!("{ty} {name}").trim_end();
            ranges.push(first..label.len());
        }
        Self { label: label + ")", parameters: ranges, active_parameter: None }
    }

    fn alone(self, active: Option<usize>) -> SignatureHelp {
        let active_parameter = active.filter(|&index| index < self.parameters.len());
        SignatureHelp { signatures: vec![Self { active_parameter, ..self }], active: 0 }
    }
}

/// The header of a method, with no parameter active.
pub(super) fn signature(program: Program<'_>, method: &Method) -> CallSignature {
    let generics = type_parameters_text(program, &method.type_parameters);
    let start = match method.id.key.kind {
        MemberKind::Constructor => format!("{generics} {}", program.method_name(method)),
        _ => format!("{generics} {} {}", program.type_name(method.result), method.id.key.name),
    };
    let parameters =
        program.formal_names(method).into_iter().zip(parameter_names(program, method.id));
    CallSignature::new(start.trim_start().to_owned(), parameters)
}

/// The help for a node, if it has parentheses that are open at the place.
fn help(position: &TypingPosition<'_>, node: SyntaxNode) -> Option<SignatureHelp> {
    let before =
        cst::own_tokens(&node).take_while(|it| it.text_range().end() <= position.typed.start());
    let mut marks = before.skip_while(|token| token.token_kind() != TokenKind::OpenParen);
    let open = position.index_in_body(&marks.next()?);
    let argument = marks.filter(|token| token.token_kind() == TokenKind::Comma).count();
    match cst::node_kind(&node) {
        NodeKind::ArgList => call_help(position, open?, argument),
        NodeKind::RecordPattern => {
            pattern_help(position, &cst::RecordPattern::cast(node)?, argument)
        }
        NodeKind::Annotation => annotation_help(position, &cst::Annotation::cast(node)?, argument),
        _ => None,
    }
}

fn pattern_help(
    position: &TypingPosition<'_>,
    pattern: &cst::RecordPattern,
    component: usize,
) -> Option<SignatureHelp> {
    let name = cst::own_tokens(pattern.ty()?.syntax()).last()?;
    let Qualifier::Type(ty) = position.follow_path(None, &name)? else { return None };
    let (program, record) = (position.view().program(), ty.class()?);
    let components = program.record_components(record).iter();
    let components = components.map(|it| (program.type_name(it.ty), it.id.key.name));
    Some(
        CallSignature::new(program.info(record).name().to_string(), components)
            .alone(Some(component)),
    )
}

fn annotation_help(
    position: &TypingPosition<'_>,
    annotation: &cst::Annotation,
    pair: usize,
) -> Option<SignatureHelp> {
    let (program, (ty, elements)) = (position.view().program(), elements(position, annotation)?);
    let name = match annotation.elements().nth(pair).and_then(|pair| pair.name()) {
        Some(name) => Some(Name::new(&identifier_name(name.text()))),
        None => (pair == 0).then_some(Name::VALUE),
    };
    let active = elements.iter().position(|element| Some(element.name) == name);
    let elements = elements.iter().filter_map(|element| match &element.definition {
        Definition::Method(method) => Some((program.type_name(method.result), element.name)),
        _ => None,
    });
    Some(CallSignature::new(format!("@{}", program.type_name(ty)), elements).alone(active))
}

/// The call, `new` or constructor call whose arguments start at the token `open`.
fn call_at(typed: &TypedBody, open: u32) -> Option<(ExprId, ExprList)> {
    let body = &*typed.body;
    body.exprs.iter().find_map(|(id, expr)| {
        let (before, arguments) = match &expr.kind {
            ExprKind::Call { callee, arguments } => (body[*callee].span.last, *arguments),
            ExprKind::ConstructorCall(call) => (call.keyword.token, call.arguments),
            ExprKind::New(new) => (body[new.ty].span.last, new.arguments),
            _ => return None,
        };
        (before + 1 == open).then_some((id, arguments))
    })
}

/// The methods that a call may run, and the types of its arguments.
pub(super) fn overloads(
    position: &TypingPosition<'_>,
    open: &SyntaxToken,
) -> Option<(Vec<Arc<Method>>, Vec<Ty>)> {
    let typed = position.view().typed()?;
    let (call, arguments) = call_at(typed, position.index_in_body(open)?)?;
    Some((callees(position, typed, call)?, argument_types(typed, arguments)))
}

/// A call that lacks its `)` ends with a missing argument, which is left out.
fn argument_types(typed: &TypedBody, arguments: ExprList) -> Vec<Ty> {
    let all = &typed.body[arguments];
    let last = all.iter().rposition(|&it| typed.body[it].kind != ExprKind::Missing);
    all[..last.map_or(0, |last| last + 1)].iter().map(|&it| typed[it].ty).collect()
}

/// Whether a method takes the arguments that are written so far, for all that their erasures say.
pub(super) fn takes(program: Program<'_>, method: &Method, arguments: &[Ty]) -> bool {
    arguments.iter().enumerate().all(|(position, &argument)| {
        let formals = [false, method.is_varargs()].map(|it| method.formal_at(position, it));
        formals.into_iter().flatten().any(|formal| {
            let formal = program.erasure_in(method, formal.ty);
            program.is_convertible(argument, formal, Strictness::Loose)
        })
    })
}

fn call_help(position: &TypingPosition<'_>, open: u32, argument: usize) -> Option<SignatureHelp> {
    let (program, typed) = (position.view().program(), position.view().typed()?);
    let (call, arguments) = call_at(typed, open)?;
    let arguments = argument_types(typed, arguments);
    let mut methods = callees(position, typed, call)?;
    methods.sort_by_key(|method| method.formals.len());
    let chosen =
        if let Meaning::Call(it) = &typed[call].meaning { Some(it.method.id) } else { None };
    let parameter_of = |method: &Method| {
        method.formal_at(argument, method.is_varargs())?;
        Some(argument.min(method.formals.len() - 1))
    };
    let misfit = |method: &Method| {
        let is_too_short = argument > 0 && parameter_of(method).is_none();
        (is_too_short, chosen != Some(method.id), !takes(program, method, &arguments))
    };
    let active = (0..methods.len()).min_by_key(|&index| misfit(&methods[index]))?;
    let signatures = methods.iter().map(|method| CallSignature {
        active_parameter: parameter_of(method),
        ..signature(program, method)
    });
    Some(SignatureHelp { signatures: signatures.collect(), active })
}

/// The type that a `new` creates. With `<>` its arguments are still open.
fn created_type(position: &TypingPosition<'_>, typed: &TypedBody, new: &New) -> Option<Ty> {
    let written = &typed.body[new.ty];
    if written.element == ElementRef::Own {
        return position.resolver().class.map(Ty::from);
    }
    let class = typed.links.iter().find_map(|link| match link.target {
        Target::Class(class) if Some(link.name) == written.last_name() => Some(class),
        _ => None,
    })?;
    let known = typed.tables.types.get(new.ty).filter(|ty| !ty.is_error() && !written.is_diamond());
    Some(known.copied().unwrap_or_else(|| position.view().program().this_type(class)))
}

/// What a call may run, as members of the type that they are found in.
fn callees(
    position: &TypingPosition<'_>,
    typed: &TypedBody,
    call: ExprId,
) -> Option<Vec<Arc<Method>>> {
    let (resolver, body) = (position.resolver(), &*typed.body);
    let program = resolver.program;
    let (site, route): (_, fn(_) -> _) = match &body[call].kind {
        ExprKind::Call { callee, .. } => {
            let bindings = match body[*callee].kind {
                ExprKind::Name { name, .. } => position.names_in_scope(|it| it == name),
                ExprKind::Select { receiver, name } => {
                    position.members(position.qualifier_of(receiver)?, |it| it == name)
                }
                _ => return None,
            };
            let methods = bindings.into_iter().filter_map(|binding| match binding.definition {
                Definition::Method(method) => Some(method),
                _ => None,
            });
            return Some(methods.collect());
        }
        ExprKind::ConstructorCall(call) if call.is_super => {
            (program.direct_supertypes(program.this_type(resolver.class?)).next()?, Route::Super)
        }
        ExprKind::ConstructorCall(_) => (program.this_type(resolver.class?), Route::Scope),
        ExprKind::New(new) if new.class.is_some() => {
            (created_type(position, typed, new)?, Route::Super)
        }
        ExprKind::New(new) => (created_type(position, typed, new)?, Route::Qualifier),
        _ => return None,
    };
    let mut candidates = Candidates::default();
    resolver.add_methods(site, route(site.class()?), Name::CONSTRUCTOR, &mut candidates);
    Some(candidates.usable.iter().map(|candidate| candidate.member(program)).collect())
}
