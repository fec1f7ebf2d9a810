//! The choice among the methods that a call may mean, and why none would do.

use std::sync::Arc;

use slc_defs::hir::{ExprId, ExprKind, Ident, MemberKind, Span};
use slc_defs::{Code, Site};
use smallvec::SmallVec;

use super::Walk;
use super::targets::Expectation;
use crate::calls::{Choice, Chosen, Inapplicable, Operand, Phase, Reason};
use crate::classes::access::Denied;
use crate::findings::{Findings, counted};
use crate::types::Types;
use crate::{Candidate, Candidates, Formal, Method, Program, Resolver, Target, Ty};

/// How many overloads an error points at.
const MAX_LISTED: usize = 6;

pub(super) type Operands = SmallVec<[Operand; 4]>;

/// A call to resolve.
pub(super) struct Call {
    /// The name to link, until it is linked.
    pub(super) name: Option<Ident>,
    /// Where errors go.
    pub(super) span: Span,
    pub(super) type_arguments: Types,
    pub(super) arguments: Operands,
}

impl Walk<'_> {
    /// Walks the type arguments and the arguments of the call `expr`.
    pub(super) fn prepare_call(
        &mut self,
        expr: ExprId,
        name: Option<Ident>,
        span: Span,
        arguments: &[ExprId],
    ) -> Call {
        let type_arguments = self.type_arguments(expr);
        Call {
            name,
            span,
            type_arguments,
            arguments: arguments.iter().map(|&it| self.value_operand(it)).collect(),
        }
    }

    pub(super) fn type_arguments(&mut self, expr: ExprId) -> Types {
        let body = self.body;
        let each = body.type_arguments(expr).map(|id| {
            let mut ty = self.resolver.resolve_reference(&body[id], self.findings);
            if ty.is_wildcard() {
                self.report(
                    Code::InvalidTypeArgument,
                    body[id].span,
                    "a call's type argument cannot be a wildcard",
                );
                ty = Ty::ERROR;
            }
            self.record_type(id, ty)
        });
        each.collect()
    }

    /// Finishes the arguments of a call that has no method.
    pub(super) fn abandon_call(&mut self, call: Call) {
        self.saw_unknown = true;
        for argument in call.arguments {
            self.finish(argument, Expectation::assigned_to(Ty::ERROR));
        }
    }

    /// Chooses the method, or links what it can and reports why there is none. A method that may
    /// not be used is reported, linked and chosen all the same.
    pub(super) fn choose(
        &mut self,
        candidates: &Candidates<'_>,
        call: &mut Call,
    ) -> Option<Chosen> {
        let program = self.program;
        let choice = program.choose(&candidates.usable, &call.type_arguments, &call.arguments);
        let has_unknown_argument =
            |call: &Call| call.arguments.iter().any(|it| it.is_erroneous(program));
        let rivals = match choice {
            Choice::Found(chosen) => {
                let own = candidates.usable.iter().find(|it| it.declared.id == chosen.method.id);
                let own = own.map_or(&chosen.method, |it| it.declared);
                let may_apply = |method: &Method| {
                    [Phase::Loose, Phase::Variadic]
                        .iter()
                        .any(|&it| method.takes(call.arguments.len(), it))
                };
                let mut rivals = candidates
                    .usable
                    .iter()
                    .map(|it| it.declared)
                    .filter(|it| it.id != own.id && may_apply(it))
                    .peekable();
                if rivals.peek().is_none() || !has_unknown_argument(call) {
                    return Some(chosen);
                }
                // An unknown argument fits anything, so the name links to no one overload. The
                // result is still known if they agree on it.
                let is_known = own.id.key.kind == MemberKind::Method
                    && rivals.all(|it| it.result == own.result);
                self.link_method(call, None);
                return is_known.then_some(chosen);
            }
            Choice::Ambiguous(first, second) => Some([first, second]),
            Choice::Inapplicable => {
                let exposed = self.resolver.exposed_by_erasure(&candidates.usable);
                match program.choose(&exposed, &call.type_arguments, &call.arguments) {
                    Choice::Found(chosen) => return Some(chosen),
                    _ => None,
                }
            }
        };
        let hidden = program.choose(&candidates.hidden, &call.type_arguments, &call.arguments);
        let hidden =
            if let (None, Choice::Found(it)) = (&rivals, hidden) { Some(it) } else { None };
        let only_hidden = candidates
            .hidden
            .first()
            .filter(|_| candidates.usable.is_empty())
            .map(|it| it.declared);
        let denied = hidden.as_ref().map(|it| &it.method).or(only_hidden);
        if let Some(method) = denied.filter(|_| !candidates.may_lack_methods(program)) {
            let name = call.name;
            self.link_method(call, Some(method));
            self.findings.deny(name);
            Denied::method(program, method).report(program, call.span, self.findings);
            return hidden;
        }
        // A lone method is what was meant, even when the arguments are wrong.
        self.link_method(
            call,
            if let [only] = candidates.usable[..] { Some(only.declared) } else { None },
        );
        let is_broken = candidates.usable.iter().any(|it| it.member(program).is_broken());
        match rivals {
            _ if is_broken
                || has_unknown_argument(call)
                || candidates.may_lack_methods(program) => {}
            Some(rivals) => report_ambiguity(program, call.span, &rivals, self.findings),
            None => self.report_inapplicable(&candidates.usable, call),
        }
        self.recover_lambdas(candidates, call);
        None
    }

    fn link_method(&mut self, call: &mut Call, method: Option<&Arc<Method>>) {
        let (target, ty) =
            method.map_or((Target::Undecided, Ty::ERROR), |it| (Target::Member(it.id), it.result));
        if let Some(name) = call.name.take() {
            self.link(name, target, ty);
        }
    }

    fn report_inapplicable(&mut self, candidates: &[Candidate<'_>], call: &Call) {
        let (program, count) = (self.program, call.arguments.len());
        let phase_for = |method: &Method| {
            [Phase::Variadic, Phase::Loose].into_iter().find(|&it| method.takes(count, it))
        };
        let mut right_count =
            candidates.iter().filter_map(|it| Some((it.member(program), phase_for(it.declared)?)));
        if let (Some((method, phase)), None) = (right_count.next(), right_count.next())
            && let Err(reason) =
                program.apply_method(method.clone(), &call.type_arguments, &call.arguments, phase)
        {
            return self.report_one_method(&method, phase, reason, call);
        }
        let message = match candidates {
            [] => "this class has no constructor that can be called".to_owned(),
            [only] => {
                let method = only.member(program);
                let needed = method.formals.len() - usize::from(method.is_varargs());
                let least = if method.is_varargs() { "at least " } else { "" };
                format!(
                    "`{}` takes {least}{}, not {count}",
                    program.signature(&method),
                    counted(needed, "argument")
                )
            }
            [first, ..] => {
                let given: Vec<_> = call.arguments.iter().map(|it| self.describe(it)).collect();
                let (sort, name) = (first.declared.sort(), program.method_name(first.declared));
                format!("no {sort} `{name}` takes `({})`", given.join(", "))
            }
        };
        let error = self.report(Code::NoMatchingMethod, call.span, message);
        for candidate in candidates.iter().take(MAX_LISTED) {
            let label = format!("`{}` is declared here", program.signature(candidate.declared));
            error.label(Site::Member(candidate.declared.id), label);
        }
    }

    /// An argument as a list of arguments shows it.
    fn describe(&self, operand: &Operand) -> String {
        match operand {
            Operand::Standalone(it) => {
                self.program.formal_name(Formal { ty: it.ty, is_ref: it.is_ref })
            }
            Operand::Call(call) => self.type_name(call.1.method.result),
            Operand::Branches(_, branches) => {
                branches.first().map(|it| self.describe(it)).unwrap_or_default()
            }
            Operand::Lambda(_) => "a lambda".to_owned(),
            Operand::Reference(reference) => format!("…::{}", reference.name.name),
        }
    }

    /// Whether an argument takes part in inference, so that javac reports it on the call's line.
    fn is_inferred(&self, method: &Method, position: usize, call: &Call) -> bool {
        let is_generic_call = |it: &Operand| matches!(it, Operand::Call(inner) if matches!(self.body[inner.0.expr].kind, ExprKind::Call { .. }));
        call.arguments.get(position).is_some_and(is_generic_call)
            || call.type_arguments.is_empty()
                && method.formals.get(position).is_some_and(|it| method.is_generic_in(it.ty))
    }

    fn report_one_method(
        &mut self,
        method: &Method,
        phase: Phase,
        reason: Inapplicable,
        call: &Call,
    ) {
        let (program, signature) = (self.program, self.program.signature(method));
        let error = match reason {
            Inapplicable::TypeArgumentCount => {
                let (count, given) = (method.type_parameters.len(), call.type_arguments.len());
                self.report(
                    Code::InvalidTypeArgument,
                    call.span,
                    format!("`{signature}` takes {}, not {given}", counted(count, "type argument")),
                )
            }
            Inapplicable::TypeArgument(given, bound) => {
                let (given, bound) = program.contrast(given, bound);
                self.report(
                    Code::InvalidTypeArgument,
                    call.span,
                    format!("the type argument `{given}` must extend `{bound}`"),
                )
            }
            Inapplicable::Argument(position, mismatch) => {
                // javac reports a packed argument, and a conflict of bounds, at the call.
                let is_packed = phase == Phase::Variadic && position + 1 >= method.formals.len();
                let at = mismatch
                    .at
                    .filter(|_| !is_packed && !matches!(mismatch.reason, Reason::Conflict(..)));
                let is_argument =
                    at.is_none() || at == call.arguments.get(position).and_then(Operand::expr);
                let is_reference = mismatch
                    .at
                    .is_some_and(|it| matches!(self.body[it].kind, ExprKind::MethodReference(_)));
                let mut span = at.map_or(call.span, |it| self.span(it));
                if self.is_inferred(method, position, call) {
                    span.focus = call.span.focus;
                }
                let error = self.report_mismatch(&mismatch, span);
                let names = match mismatch.reason {
                    Reason::Type { found, expected } => Some(program.contrast(expected, found)),
                    Reason::Ref { found, expected } => {
                        Some((program.formal_name(expected), program.formal_name(found)))
                    }
                    _ => None,
                };
                if let Some((expected, found)) = names
                    .filter(|_| error.code == Code::TypeMismatch && is_argument && !is_reference)
                {
                    error.code = Code::NoMatchingMethod;
                    error.message =
                        format!("`{signature}` expects `{expected}` here, not `{found}`");
                }
                error
            }
        };
        if error.labels.iter().all(|label| label.0 != Site::Member(method.id)) {
            error.label(Site::Member(method.id), "declared here");
        }
    }
}

/// The caller makes the array of a varargs call, so it must be able to name the element type.
pub(super) fn check_packed_array(
    resolver: Resolver<'_>,
    method: &Method,
    span: Span,
    findings: &mut Findings,
) {
    let program = resolver.program;
    if let Some(class) =
        method.formals.last().and_then(|last| program.hidden_class(resolver.accessor(), last.ty))
    {
        let mut denied = Denied::class(program, class);
        denied.subject = format!("this call makes an array of {}, which", denied.subject);
        denied.report(program, span, findings);
    }
}

pub(super) fn report_ambiguity(
    program: Program<'_>,
    span: Span,
    rivals: &[Arc<Method>; 2],
    findings: &mut Findings,
) {
    // Declarations that clash have their own error.
    let declared = rivals.each_ref().map(|it| program.member(it.id).and_then(|it| it.as_method()));
    let is_below = |at: usize| program.is_subclass(rivals[at].id.class, rivals[1 - at].id.class);
    if let [Some(first), Some(second)] = declared
        && program.have_same_erasure(first, second)
        && (is_below(0) || is_below(1))
    {
        return;
    }
    let are_alike =
        rivals[0].formals == rivals[1].formals && rivals[0].id.class != rivals[1].id.class;
    let [first, second] = rivals.each_ref().map(|method| match program.signature(method) {
        signature if are_alike => format!("{}.{signature}", program.class_name(method.id.class)),
        signature => signature,
    });
    findings
        .report(
            Code::AmbiguousCall,
            span,
            format!("this call fits `{first}` and `{second}` equally well"),
        )
        .label(Site::Member(rivals[0].id), "one is declared here")
        .label(Site::Member(rivals[1].id), "the other is declared here")
        .help(if are_alike {
            "write the class before it"
        } else {
            "cast an argument to the type you mean"
        });
}
