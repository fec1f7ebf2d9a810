//! Says why a value, a lambda or a method reference does not fit a type.

use slc_defs::hir::{BoundKind, ExprKind, Span};
use slc_defs::{Code, Diagnostic, KnownClass, Remedy, Site};

use super::Walk;
use crate::calls::{Mismatch, Reason, ReferenceFailure};
use crate::infer::{Demand, Origin};
use crate::types::Relation;
use crate::{Method, NotFunctional, Program, Ty, TyKind};

/// A method after its class, such as `Comparator.compare(T, T)`.
fn full_name(program: Program<'_>, method: &Method) -> String {
    format!("{}.{}", program.class_name(method.id.class), program.signature(method))
}

impl Walk<'_> {
    /// Reports a mismatch at `span`, with a label on the expression at fault if that is elsewhere.
    pub(super) fn report_mismatch(&mut self, mismatch: &Mismatch, span: Span) -> &mut Diagnostic {
        let program = self.program;
        let is_reference = mismatch
            .at
            .is_some_and(|it| matches!(self.body[it].kind, ExprKind::MethodReference(_)));
        let (function_code, sort) = match is_reference {
            true => (Code::InvalidMethodReference, "method reference"),
            false => (Code::InvalidLambda, "lambda"),
        };
        let mut error = Diagnostic::new(Code::TypeMismatch, self.findings.site(span), "");
        match &mismatch.reason {
            &Reason::Type { found: Ty::VOID, .. } => {
                (error.code, error.message) =
                    (Code::NotAValue, "this call has no value to use".to_owned());
            }
            &Reason::Type { found, expected } if found.is_error() && expected.is_error() => {
                (error.code, error.message) =
                    (Code::CannotInfer, "no type arguments fit this call".to_owned());
            }
            &Reason::Type { found, expected } => {
                let names = program.contrast(expected, found);
                error.message = match is_reference {
                    true => format!(
                        "this method returns `{}`, where `{}` is expected",
                        names.1, names.0
                    ),
                    false => format!("expected `{}`, found `{}`", names.0, names.1),
                };
                error.help = program.conversion_help(found, expected);
                let condition = mismatch.at.filter(|_| expected == Ty::BOOLEAN);
                let is_mended =
                    condition.is_some_and(|it| self.explain_condition(it, found, &mut error));
                let value = mismatch.at.map_or(span, |it| self.span(it));
                error.remedy((!is_reference && !is_mended).then(|| Remedy::Convert {
                    value,
                    found: found.into(),
                    expected: expected.into(),
                }));
            }
            &Reason::Ref { found, expected } => {
                error.message = format!(
                    "expected `{}`, found `{}`",
                    program.formal_name(expected),
                    program.formal_name(found)
                );
                error.remedy(mismatch.at.filter(|_| found.ty == expected.ty).and_then(|at| {
                    match self.body[at].kind {
                        ExprKind::Ref(place) => {
                            Some(Remedy::rewrite(self.span(at), "…", [self.span(place)]))
                        }
                        ExprKind::Name { .. }
                        | ExprKind::Select { .. }
                        | ExprKind::Index { .. } => Some(Remedy::surround(self.span(at), "ref …")),
                        _ => None,
                    }
                }));
                error.help(match (expected.is_ref, found.is_ref) {
                    (true, true) => "a `ref` argument has exactly the parameter's type",
                    (true, false) => "write `ref` before a variable",
                    (false, _) => "remove `ref`",
                });
            }
            Reason::Conflict(parameter, demands) => {
                self.explain_conflict(*parameter, *demands, &mut error)
            }
            Reason::NotFunctional(ty, reason) => {
                error.code = function_code;
                error.message = format!(
                    "a {sort} cannot be of type `{}`, {}",
                    program.type_name(*ty),
                    why_not_functional(program, reason)
                );
                error.help(format!(
                    "a {sort} implements an interface with exactly one abstract method"
                ));
            }
            Reason::GenericFunction(function) => {
                error.code = function_code;
                error.message = format!(
                    "a lambda cannot implement `{}`, which has type parameters",
                    full_name(program, function)
                );
                error
                    .label(Site::Member(function.id), "declared here")
                    .help("use a method reference or a class");
            }
            Reason::Parameters(function) => {
                error.code = function_code;
                error.message = format!(
                    "this lambda's parameters are not those of `{}`",
                    full_name(program, function)
                );
                error.label(Site::Member(function.id), "it implements this method");
            }
            Reason::Result(function) => {
                let name = full_name(program, function);
                error.code = function_code;
                error.message = match function.result {
                    Ty::VOID => format!("this gives a value, and `{name}` returns none"),
                    result => format!(
                        "this {sort} gives no value, and `{name}` returns `{}`",
                        program.type_name(result)
                    ),
                };
                error.label(Site::Member(function.id), "it implements this method");
            }
            Reason::Reference(failure) => {
                (error.code, error.message) = (function_code, why_no_method(program, failure));
            }
        }
        let culprit = mismatch.at.map(|it| self.span(it)).filter(|it| {
            (it.first, it.last) != (span.first, span.last) && error.code != Code::CannotInfer
        });
        error.labels.extend(
            culprit.map(|it| (self.findings.site(it), "this is what does not fit".to_owned())),
        );
        self.findings.add(error)
    }

    fn explain_conflict(&self, parameter: Ty, demands: [Demand; 2], error: &mut Diagnostic) {
        let program = self.program;
        let wildcard = parameter.captured_wildcard();
        let name = program.type_name(wildcard.unwrap_or(parameter));
        let types = program.contrast(demands[0].ty, demands[1].ty);
        let [first, second] = [(demands[0], types.0), (demands[1], types.1)].map(|(demand, ty)| {
            let wish = match demand.relation {
                Relation::Equal => format!("be exactly `{ty}`"),
                Relation::Above => format!("include `{ty}`"),
                Relation::Below => format!("extend `{ty}`"),
            };
            match (demand.origin, parameter.kind()) {
                _ if demand.ty == parameter => wish,
                (Origin::Value(expr), _) => {
                    error.label(
                        self.findings.site(self.span(expr)),
                        format!("this needs `{name}` to {wish}"),
                    );
                    wish
                }
                (Origin::Result, _) => format!("{wish} to give the result expected here"),
                (Origin::Declaration, TyKind::Variable(variable))
                    if demand.relation == Relation::Below =>
                {
                    let method = variable
                        .method
                        .map(|key| slc_defs::MemberId { class: variable.class, key });
                    error.label(
                        method.map_or(Site::Class(variable.class), Site::Member),
                        format!("`{name}` is declared here"),
                    );
                    format!("{wish} as it is declared to")
                }
                (Origin::Declaration, _) => wish,
            }
        });
        error.code = Code::CannotInfer;
        let is_own = |ty| ty == parameter || ty == program.upper_bound(parameter);
        error.message = if wildcard.is_some() && is_own(demands[1].ty) {
            format!("`{name}` in an inner call's result is an unknown type, but it must {first}")
        } else {
            format!("no type fits `{name}`: it must {first}, and also {second}")
        };
    }
}

fn why_not_functional(program: Program<'_>, reason: &NotFunctional) -> String {
    match reason {
        NotFunctional::Unknown | NotFunctional::NotInterface => {
            "which is no functional interface".to_owned()
        }
        NotFunctional::Sealed => "which is sealed".to_owned(),
        NotFunctional::NoMethod => "which has no abstract method".to_owned(),
        NotFunctional::TwoMethods(first, second) => {
            format!(
                "which has both `{}` and `{}` to implement",
                program.signature(first),
                program.signature(second)
            )
        }
        NotFunctional::RefParameter(method) => {
            format!("whose `{}` has a `ref` parameter", program.signature(method))
        }
        NotFunctional::NoParameterization => "whose wildcards no type argument fits".to_owned(),
    }
}

fn why_no_method(program: Program<'_>, failure: &ReferenceFailure) -> String {
    match failure {
        ReferenceFailure::Inapplicable(function) => {
            let given = program.formal_names(function).join(", ");
            format!(
                "nothing of this name takes `({given})`, as `{}` would pass",
                full_name(program, function)
            )
        }
        ReferenceFailure::Ambiguous(first, second) => {
            format!(
                "this could mean `{}` or `{}`",
                program.signature(first),
                program.signature(second)
            )
        }
        ReferenceFailure::Static(method) => {
            format!(
                "`{}` is static, and this would call it on an object",
                program.signature(method)
            )
        }
        ReferenceFailure::NeedsObject(method) => {
            format!(
                "`{}` is not static, and this would call it without an object",
                program.signature(method)
            )
        }
    }
}

impl Program<'_> {
    /// What to try when a `from` stands where a `to` is needed.
    fn conversion_help(self, from: Ty, to: Ty) -> Option<String> {
        let name = self.type_name(to);
        let is_primitive = |ty: Ty| ty.primitive().is_some();
        if is_primitive(from) && is_primitive(to) && self.is_castable(from, to) {
            Some(format!("the value may not fit; cast it with `({name})` if that is intended"))
        } else if to.captured_wildcard().is_some() && to.lower_bound().is_none() {
            Some("a wildcard stands for one unknown type, so only `null` is sure to fit".to_owned())
        } else if self.is_subtype(self.boxed(to), from) {
            Some(format!("cast it with `({name})` if it is always one"))
        } else if is_primitive(from) && to == self.known(KnownClass::String).into() {
            Some("convert it with `String.valueOf(…)`".to_owned())
        } else if to.is_array() && from.class() == Some(self.known(KnownClass::List)) {
            Some("a list is not an array; an array's elements are written `{…}`".to_owned())
        } else if from == Ty::INT && to == Ty::BOOLEAN {
            Some("compare it, as in `… != 0`".to_owned())
        } else {
            self.variance_help(from, to)
        }
    }

    /// Says so if `to` would take a `from` with a wildcard for its one argument.
    fn variance_help(self, from: Ty, to: Ty) -> Option<String> {
        let TyKind::Class(class, &[argument]) = to.kind() else { return None };
        let wildcard = Ty::wildcard(Some((BoundKind::Extends, argument)));
        let wider = Ty::parameterized(class, &[wildcard]);
        (!argument.is_wildcard() && self.is_subtype(from, wider)).then(|| {
            format!("type arguments must match exactly; `{}` would take it", self.type_name(wider))
        })
    }
}
