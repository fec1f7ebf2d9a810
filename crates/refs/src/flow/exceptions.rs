//! Checked exceptions (JLS 11.2).

use rustc_hash::FxHashSet;
use slc_defs::hir::{Catch, ExprId, LocalKind, MemberDecl, Span};
use slc_defs::{ClassId, Code, Diagnostic, KnownClass, Owner, Site};

use super::Flow;
use super::summary::{Source, Thrown};
use crate::findings::{Findings, Keep};
use crate::resolve::signatures::resolve_member;
use crate::{Meaning, Method, Program, Ty, default_super_call, without_parentheses};

/// A class that a `catch` names, and where.
type Caught = (ClassId, Span);

/// The class of a checked exception. For an intersection, that is its first part.
fn checked_class(program: Program<'_>, ty: Ty) -> Option<ClassId> {
    let class = *program.classes_of(ty).first()?;
    program.is_checked_exception(class.into()).then_some(class)
}

/// Whether a `throws` clause allows an exception.
pub(super) fn allows(program: Program<'_>, throws: &[Ty], exception: ClassId) -> bool {
    throws.iter().any(|&declared| program.is_subtype(exception.into(), declared))
}

/// Reports each place in `thrown` once, and lets `advise` add to it given the exceptions' names.
pub(super) fn report_unhandled(
    program: Program<'_>,
    thrown: &[Thrown],
    findings: &mut Findings,
    advise: impl Fn(&mut Diagnostic, &Thrown, &str),
) {
    for group in thrown.chunk_by(|first, second| first.span == second.span) {
        let mut names: Vec<_> = group.iter().map(|it| program.class_name(it.exception)).collect();
        names.dedup();
        let (first, listed) = (&group[0], names.join("`, `"));
        let (noun, verb) =
            if names.len() == 1 { ("exception", "is") } else { ("exceptions", "are") };
        let origin = match first.source {
            Source::ImplicitSuperCall(_) => " from the implicit `super()`",
            Source::Statement | Source::Call(_) => "",
        };
        let message =
            format!("checked {noun} `{listed}`{origin} {verb} neither caught nor declared");
        let diagnostic = findings.report(Code::UnhandledException, first.span, message);
        if let Source::Call(callee) | Source::ImplicitSuperCall(callee) = first.source
            && callee.class.file(program.db).origin(program.db) != slc_defs::Origin::Library
        {
            diagnostic.label(Site::Member(callee), format!("this may throw `{listed}`"));
        }
        advise(diagnostic, first, &names.join(", "));
    }
}

/// The checked exceptions that a call of `method` at `span` may throw.
fn thrown_by(program: Program<'_>, method: &Method, span: Span, is_implicit: bool) -> Vec<Thrown> {
    let source =
        if is_implicit { Source::ImplicitSuperCall(method.id) } else { Source::Call(method.id) };
    let checked = method.throws.iter().filter_map(|&ty| checked_class(program, ty));
    checked
        .map(|exception| Thrown { exception, span, source, is_from_initializer: false })
        .collect()
}

/// A default constructor has no `throws` clause, so the `super()` in it may throw nothing checked.
pub(crate) fn check_default_constructor(
    program: Program<'_>,
    class: ClassId,
    findings: &mut Findings,
) {
    if program.signatures(class).default_constructor.is_none() {
        return;
    }
    let Some(callee) = default_super_call(program, class) else { return };
    let header = &program.info(class).header;
    let span = Span { first: header.keyword, ..header.report_span() };
    let thrown = thrown_by(program, &callee.method, span, true);
    report_unhandled(program, &thrown, findings, |diagnostic, _, names| {
        let name = header.name.name;
        diagnostic.help(format!("declare a constructor: `{name}() throws {names} {{}}`"));
    });
}

impl Flow<'_> {
    pub(super) fn throw_declared(&mut self, method: &Method, span: Span, is_implicit: bool) {
        self.thrown.extend(thrown_by(self.program, method, span, is_implicit));
    }

    pub(super) fn throw(&mut self, value: ExprId, span: Span) {
        let precise = match self.typed[without_parentheses(self.body, value)].meaning {
            Meaning::Local(local) => {
                self.rethrown.get(&local).filter(|_| !self.usage().assigned.contains(&local))
            }
            _ => None,
        };
        let by_type = checked_class(self.program, self.typed[value].ty);
        let exceptions = precise.map_or(by_type.as_slice(), Vec::as_slice);
        self.thrown.extend(exceptions.iter().map(|&exception| Thrown {
            exception,
            span,
            source: Source::Statement,
            is_from_initializer: false,
        }));
    }

    /// Checks the clauses of a `try` whose block threw those from `first_thrown` on, and takes out
    /// the ones that they catch.
    pub(super) fn catch_exceptions(&mut self, catches: &[Catch], first_thrown: usize) {
        if catches.is_empty() {
            return;
        }
        let program = self.program;
        let mut seen = FxHashSet::default();
        let in_block = self.thrown[first_thrown..].iter().map(|it| it.exception);
        let in_block: Vec<_> = in_block.filter(|&exception| seen.insert(exception)).collect();
        let mut uncaught = in_block.clone();
        let mut caught: Vec<Caught> = Vec::new();
        for catch in catches {
            let (earlier_clauses, mut rethrown) = (caught.len(), Vec::new());
            for &written in &catch.alternatives {
                let ty = self.typed.tables.types.get(written);
                let Some(class) = ty.and_then(|ty| ty.class()) else { continue };
                let span = self.body[written].span;
                let is_multi_catch = self.body[catch.parameter].kind == LocalKind::MultiCatch;
                let at = if is_multi_catch { span } else { catch.span };
                self.check_caught_class(class, at, &in_block, caught.split_at(earlier_clauses));
                caught.push((class, span));
                if uncaught.iter().any(|&thrown| program.is_subclass(class, thrown)) {
                    rethrown.extend(checked_class(program, class.into()));
                }
                rethrown.extend(uncaught.extract_if(.., |it| program.is_subclass(*it, class)));
            }
            self.rethrown.insert(catch.parameter, rethrown);
        }
        let is_caught = |it: &mut Thrown| !uncaught.contains(&it.exception);
        self.thrown.extract_if(first_thrown.., is_caught).for_each(drop);
    }

    fn check_caught_class(
        &mut self,
        class: ClassId,
        span: Span,
        in_block: &[ClassId],
        (earlier_clauses, alternatives): (&[Caught], &[Caught]),
    ) {
        let program = self.program;
        let name = |class| program.class_name(class);
        let is_related =
            |other| program.is_subclass(class, other) || program.is_subclass(other, class);
        if let Some(&(other, at)) = alternatives.iter().find(|it| is_related(it.0)) {
            let is_narrower = program.is_subclass(class, other);
            let (narrow, wide) = if is_narrower { (class, other) } else { (other, class) };
            let message = format!("`{}` already covers `{}`", name(wide), name(narrow));
            let at = self.findings.site(at);
            self.findings
                .report(Code::InvalidCatch, span, message)
                .label(at, "the other alternative")
                .help(format!("remove `{}` from the alternatives", name(narrow)));
        } else if let Some(&(other, at)) =
            earlier_clauses.iter().find(|it| program.is_subclass(class, it.0))
        {
            let message = format!("`{}` is already caught by an earlier clause", name(class));
            let help = match class == other {
                true => "remove one of the two".to_owned(),
                false => format!("move this clause before the one for `{}`", name(other)),
            };
            let at = self.findings.site(at);
            self.findings
                .report(Code::InvalidCatch, span, message)
                .label(at, "caught here")
                .help(help);
        } else if program.is_checked_exception(class.into())
            && !program.is_subclass(program.known(KnownClass::Exception), class)
            && !in_block.iter().copied().any(is_related)
        {
            let message = format!("nothing in the `try` block throws `{}`", name(class));
            self.findings
                .report(Code::InvalidCatch, span, message)
                .help(format!("stop catching `{}` here", name(class)));
        }
    }

    /// Reports what a method or constructor threw, from `first_thrown` on, but does not declare.
    pub(super) fn check_throws_clause(
        &mut self,
        decl: &MemberDecl,
        constructor_call: Option<Span>,
        first_thrown: usize,
    ) {
        if self.thrown.len() == first_thrown {
            return;
        }
        let (program, class) = (self.program, self.typed.class_id(self.member.class));
        // Asking for the class's signatures would tie this body to every one of them.
        let silent = &mut Findings::new(Owner::Class(class), Keep::Nothing);
        let signature = resolve_member(program, class, decl, silent);
        let mut thrown = self.thrown.split_off(first_thrown);
        let Some(method) = signature.as_method() else { return };
        thrown.retain(|it| !allows(program, &method.throws, it.exception));
        report_unhandled(program, &thrown, self.findings, |diagnostic, thrown, names| {
            let clause = match method.throws.is_empty() {
                true => format!("add `throws {names}` to"),
                false => format!("add `{names}` to the `throws` clause of"),
            };
            // Nothing can stand around a constructor's call of another.
            let is_catchable = !matches!(thrown.source, Source::ImplicitSuperCall(_))
                && !constructor_call.is_some_and(|call| call.contains(thrown.span.focus));
            let catch = if is_catchable { "catch it with `try`, or " } else { "" };
            diagnostic.help(format!("{catch}{clause} `{}`", program.signature(method)));
        });
    }
}
