//! The methods that a call may mean, the choice among them, and why none would do.

use std::sync::Arc;

use slc_defs::hir::{Ident, MemberKind, Modifiers, Span};
use slc_defs::{ClassId, Code, Diagnostic, Name, Site};
use smallvec::SmallVec;

use super::Callee;
use crate::findings::Findings;
use crate::resolve::access::Denied;
use crate::{Accessor, Choice, Formal, Method, Program, Route, Strictness, Target, Ty};

/// How many overloads an error points at.
const MAX_LISTED: usize = 6;

/// The typed arguments of a call.
#[derive(Default)]
pub(super) struct Arguments {
    pub(super) types: SmallVec<[Formal; 4]>,
    pub(super) spans: SmallVec<[Span; 4]>,
}

/// A call to resolve.
pub(super) struct Call<'c> {
    /// The name to link. An implicit `super()` has none.
    pub(super) name: Option<Ident>,
    pub(super) span: Span,
    pub(super) arguments: &'c Arguments,
    pub(super) from: ClassId,
}

/// The methods of one name.
#[derive(Default)]
pub(super) struct Candidates<'a> {
    pub(super) usable: SmallVec<[&'a Arc<Method>; 4]>,
    hidden: SmallVec<[&'a Arc<Method>; 2]>,
    /// Each class searched and the name, which say whether an error may hide others.
    searched: SmallVec<[(ClassId, Name); 2]>,
    pub(super) is_incomplete: bool,
}

impl<'a> Candidates<'a> {
    pub(super) fn add(&mut self, program: Program<'a>, from: Accessor, route: Route, name: Name) {
        let methods = program.methods_named(route.class(), name);
        let earlier = self.usable.len();
        for method in methods {
            let is_visible = |method: &Method| {
                program.can_access(from, method.id.class, method.modifiers, route)
            };
            if !is_visible(method) {
                // To javac, a static method hides another only from code that can see it.
                let above =
                    program.overridden_methods(method).take_while(|it| it.modifiers.is_static());
                self.usable.extend(above.filter(|it| is_visible(it)).take(1));
                self.hidden.push(method);
            } else if !self.usable[..earlier].iter().any(|other| other.id == method.id) {
                self.usable.push(method);
            }
        }
        self.searched.push((route.class(), name));
    }

    pub(super) fn may_lack_methods(&self, program: Program<'_>) -> bool {
        self.is_incomplete
            || self.searched.iter().any(|&(class, name)| program.may_lack_member(class, name))
    }

    /// Whether there is no method of the name, and no earlier error that could explain that.
    pub(super) fn is_certainly_empty(&self, program: Program<'_>) -> bool {
        self.usable.is_empty() && self.hidden.is_empty() && !self.may_lack_methods(program)
    }

    /// Chooses and links the method, or reports why there is none.
    pub(super) fn choose(
        &self,
        program: Program<'_>,
        call: &Call<'_>,
        findings: &mut Findings,
    ) -> Option<Callee> {
        let link = |findings: &mut Findings, method: Option<&Method>| {
            let (target, ty) = method
                .map_or((Target::Undecided, Ty::ERROR), |it| (Target::Member(it.id), it.result));
            if let Some(name) = call.name {
                findings.link(name, target, ty, Some(call.from));
            }
        };
        let types = &call.arguments.types;
        let choice = program.choose(&self.usable, types);
        let has_unknown_argument = || types.iter().any(|argument| program.is_in_doubt(argument.ty));
        if let Choice::Found(method, is_variadic) = choice {
            link(findings, Some(&method));
            // An unknown argument fits anything, so a result is known only if overloads agree
            // on it, and a constructor only if it has no rival.
            let differs = |other: &&Arc<Method>| {
                let is_rival =
                    other.id != method.id && method.id.key.kind == MemberKind::Constructor;
                (is_rival || other.result != method.result)
                    && other.formals.len() == method.formals.len()
            };
            if self.usable.iter().any(differs) && has_unknown_argument() {
                return None;
            }
            if is_variadic {
                check_packed_array(program, &method, call, findings);
            }
            return Some(Callee { method, is_variadic, implicit_this: None });
        }
        let hidden = match (&choice, program.choose(&self.hidden, types)) {
            (Choice::Inapplicable, Choice::Found(method, is_variadic)) => {
                Some((method, is_variadic))
            }
            _ if self.usable.is_empty() => self.hidden.first().map(|&it| (it.clone(), false)),
            _ => None,
        };
        if let Some((method, is_variadic)) = hidden {
            link(findings, Some(&method));
            let subject = format!("{} `{}`", sort(&method), program.signature(&method));
            Denied::member(subject, method.id, method.modifiers)
                .report(program, call.span, findings);
            findings.deny(call.name);
            return Some(Callee { method, is_variadic, implicit_this: None });
        }
        // A lone method is what was meant, even when the arguments are wrong.
        link(findings, if let [only] = self.usable[..] { Some(only) } else { None });
        let is_in_doubt = has_unknown_argument()
            || self.usable.iter().any(|method| method.is_broken())
            || self.may_lack_methods(program);
        match choice {
            _ if is_in_doubt => {}
            Choice::Ambiguous(first, second) => {
                report_ambiguity(program, call, [first, second], findings)
            }
            _ => self.report_inapplicable(program, call, findings),
        }
        None
    }

    fn report_inapplicable(&self, program: Program<'_>, call: &Call<'_>, findings: &mut Findings) {
        let Arguments { types, spans } = call.arguments;
        let is_varargs = |method: &Method| method.modifiers.contains(Modifiers::VARARGS);
        let mut right_count = self.usable.iter().filter(|method| {
            types.len() == method.formals.len()
                || (is_varargs(method) && types.len() + 1 >= method.formals.len())
        });
        if let (Some(method), None) = (right_count.next(), right_count.next()) {
            let formals =
                (0..).map_while(|position| method.formal_at(position, is_varargs(method)));
            let mut pairs = types.iter().zip(formals).enumerate();
            if let Some((position, (&argument, formal))) =
                pairs.find(|&(_, (&argument, formal))| {
                    !program.fits(argument, formal, Strictness::Loose)
                })
            {
                // javac reports a packed argument at the call.
                let is_packed = is_varargs(method) && position + 1 >= method.formals.len();
                let span = if is_packed { call.span } else { spans[position] };
                let argument_site = findings.site(spans[position]);
                let error = report_argument(program, method, argument, formal, span, findings);
                error.labels.extend(is_packed.then(|| (argument_site, "this argument".to_owned())));
                return;
            }
        }
        let given: Vec<_> = types.iter().map(|&argument| formal_name(program, argument)).collect();
        let (message, first) = match self.usable[..] {
            [] => {
                let class =
                    self.searched.first().map(|it| program.class_name(it.0)).unwrap_or_default();
                findings.report(
                    Code::NoMatchingMethod,
                    call.span,
                    format!("`{class}` has no constructor that can be called"),
                );
                return;
            }
            [only] => {
                let needed = only.formals.len() - usize::from(is_varargs(only));
                let least = if is_varargs(only) { "at least " } else { "" };
                let plural = if needed == 1 { "" } else { "s" };
                let signature = program.signature(only);
                (
                    format!(
                        "`{signature}` takes {least}{needed} argument{plural}, not {}",
                        types.len()
                    ),
                    only,
                )
            }
            [first, ..] => {
                let name = program.method_name(first);
                (format!("no {} `{name}` takes `({})`", sort(first), given.join(", ")), first)
            }
        };
        let error = findings.report(Code::NoMatchingMethod, call.span, message);
        for method in self.usable.iter().take(MAX_LISTED) {
            error.label(
                Site::Member(method.id),
                format!("`{}` is declared here", program.signature(method)),
            );
        }
        if call.name.is_none() {
            let superclass = program.class_name(first.id.class);
            error.message = format!("`{superclass}` has no constructor without arguments");
            error.help(
                "a constructor that starts with neither `this(…)` nor `super(…)` calls `super()`",
            );
        }
    }
}

/// The caller makes the array of a varargs call, so it must be able to name the element type.
fn check_packed_array(
    program: Program<'_>,
    method: &Method,
    call: &Call<'_>,
    findings: &mut Findings,
) {
    let from = program.accessor(call.from);
    if let Some(class) = method.formals.last().and_then(|last| program.hidden_class(from, last.ty))
    {
        let mut denied = Denied::class(program, class);
        denied.subject = format!("this call makes an array of {}, which", denied.subject);
        denied.report(program, call.span, findings);
    }
}

fn sort(method: &Method) -> &'static str {
    if method.id.key.kind == MemberKind::Constructor { "constructor" } else { "method" }
}

fn formal_name(program: Program<'_>, formal: Formal) -> String {
    format!("{}{}", if formal.is_ref { "ref " } else { "" }, program.type_name(formal.ty))
}

fn report_argument<'f>(
    program: Program<'_>,
    method: &Method,
    argument: Formal,
    formal: Formal,
    span: Span,
    findings: &'f mut Findings,
) -> &'f mut Diagnostic {
    let (mut expected, mut found) = program.contrast(formal.ty, argument.ty);
    if formal.is_ref || argument.is_ref {
        (expected, found) = (formal_name(program, formal), formal_name(program, argument));
    }
    let help = match (formal.is_ref, argument.is_ref) {
        (true, true) => Some("a `ref` argument has exactly the parameter's type".to_owned()),
        (true, false) => Some("write `ref` before a variable".to_owned()),
        (false, true) => Some("remove `ref`".to_owned()),
        (false, false) => program.conversion_help(argument.ty, formal.ty),
    };
    let message =
        format!("`{}` expects `{expected}` here, not `{found}`", program.signature(method));
    let error = findings.report(Code::NoMatchingMethod, span, message);
    error.help = help;
    error.label(Site::Member(method.id), "declared here")
}

fn report_ambiguity(
    program: Program<'_>,
    call: &Call<'_>,
    rivals: [&Method; 2],
    findings: &mut Findings,
) {
    let are_alike = rivals[0].formals == rivals[1].formals;
    let [first, second] = rivals.map(|method| match program.signature(method) {
        signature if are_alike => format!("{}.{signature}", program.class_name(method.id.class)),
        signature => signature,
    });
    findings
        .report(
            Code::AmbiguousCall,
            call.span,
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
