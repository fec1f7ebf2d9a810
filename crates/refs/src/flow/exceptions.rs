//! Checked exceptions: what throws them, and what may let them out (JLS 11.2).

use rustc_hash::FxHashSet;
use slc_defs::hir::{Annotated, ExprId, ExprKind, MemberCode, MemberDecl, Span};
use slc_defs::{
    ClassId, Code, Diagnostic, Dialect, KnownClass, MemberId, Name, Origin, Remedy, Site,
};

use super::Flow;
use super::summary::{Thrower, Thrown};
use crate::classes::annotation_shape::values_of;
use crate::classes::signatures::resolve_member;
use crate::findings::Findings;
use crate::{Meaning, Method, Program, Ty, TypedBody, default_super_call};

/// Whether an exception is checked. An inference variable may turn out to be.
pub(super) fn may_be_checked(program: Program<'_>, exception: Ty) -> bool {
    !exception.is_proper() || program.is_checked_exception(exception)
}

/// Each type among `thrown` once, in order.
pub(super) fn distinct_types(thrown: &[Thrown]) -> Vec<Ty> {
    let mut seen = FxHashSet::default();
    thrown.iter().map(|it| it.exception).filter(|&exception| seen.insert(exception)).collect()
}

/// Reports each place in `thrown` once, and lets `advise` add to it given the exceptions' names.
pub(super) fn report_unhandled(
    program: Program<'_>,
    thrown: &[Thrown],
    findings: &mut Findings,
    advise: impl Fn(&mut Diagnostic, &Thrown, &str),
) {
    for group in thrown.chunk_by(|first, second| first.span == second.span) {
        let name = |ty| program.type_name(program.upward_projection(ty));
        let names: Vec<_> = distinct_types(group).into_iter().map(name).collect();
        let (first, listed) = (&group[0], names.join("`, `"));
        let (noun, verb) =
            if names.len() == 1 { ("exception", "is") } else { ("exceptions", "are") };
        let (origin, callee) = match first.thrower {
            Thrower::Statement => ("", None),
            Thrower::Call(callee) => ("", Some(callee)),
            Thrower::ImplicitSuperCall(callee) => (" from the implicit `super()`", Some(callee)),
            Thrower::ImplicitClose(callee) => (" from the implicit `close()`", Some(callee)),
        };
        let message =
            format!("checked {noun} `{listed}`{origin} {verb} neither caught nor declared");
        let diagnostic = findings.report(Code::UnhandledException, first.span, message);
        if let Some(callee) = callee
            && callee.class.file(program.db).origin(program.db) != Origin::Library
        {
            diagnostic.label(Site::Member(callee), format!("this may throw `{listed}`"));
        }
        diagnostic
            .remedy(Remedy::Handle(distinct_types(group).into_iter().map(Ty::into).collect()));
        advise(diagnostic, first, &names.join(", "));
    }
}

/// The checked exceptions that a call of `method` at `span` may throw.
pub(super) fn declared_by<'a>(
    program: Program<'a>,
    method: &'a Method,
    span: Span,
    thrower: fn(MemberId) -> Thrower,
) -> impl Iterator<Item = Thrown> {
    let thrower = thrower(method.id);
    let checked = method.throws.iter().filter(move |&&ty| may_be_checked(program, ty));
    checked.map(move |&exception| Thrown { exception, span, thrower, is_from_initializer: false })
}

/// A default constructor has no `throws` clause, so the `super()` in it may throw nothing checked.
pub(crate) fn check_default_constructor(
    program: Program<'_>,
    class: ClassId,
    findings: &mut Findings,
) {
    let Some(callee) = default_super_call(program, class) else { return };
    let header = &program.info(class).header;
    let span = Span { first: header.keyword, ..header.report_span() };
    let thrown: Vec<_> =
        declared_by(program, &callee.method, span, Thrower::ImplicitSuperCall).collect();
    report_unhandled(program, &thrown, findings, |diagnostic, _, names| {
        let name = header.name.name;
        diagnostic.help(format!("declare a constructor: `{name}() throws {names} {{}}`"));
    });
}

impl Flow<'_> {
    pub(super) fn throw_declared(
        &mut self,
        method: &Method,
        span: Span,
        thrower: fn(MemberId) -> Thrower,
    ) {
        self.paths.thrown.extend(declared_by(self.program, method, span, thrower));
    }

    /// An effectively final `catch` parameter throws only what it can have caught (JLS 11.2.2).
    pub(super) fn throw_value(&mut self, value: ExprId, span: Span) {
        let by_type = [self.tables[value].ty];
        let exceptions = match self.tables[self.body.without_parentheses(value)].meaning {
            Meaning::Local(local)
                if let Some(caught) = self.rethrown.get(&local)
                    && !self.reassignments.contains_idx(local) =>
            {
                self.assumed_final.push(local);
                caught.as_slice()
            }
            _ => &by_type,
        };
        let checked = exceptions.iter().filter(|&&it| may_be_checked(self.program, it));
        self.paths.thrown.extend(checked.map(|&exception| Thrown {
            exception,
            span,
            thrower: Thrower::Statement,
            is_from_initializer: false,
        }));
    }

    /// What Lombok's `@SneakyThrows` lets out of a method or constructor.
    fn sneaky_throws(&self, code: &MemberCode) -> Vec<Ty> {
        let (program, body) = (self.program, self.body);
        let is_sneaky = |id: ExprId| {
            let info = self.tables[id].ty.class().map(|class| program.info(class));
            program.dialect == Dialect::Java
                && info.is_some_and(|it| {
                    it.package == Name::LOMBOK && it.name().as_str() == "SneakyThrows"
                })
        };
        let groups = code.annotations.iter().filter(|group| group.subject == Annotated::Member);
        let found = groups.flat_map(|group| &body[group.annotations]).find(|&&id| is_sneaky(id));
        let Some(ExprKind::Annotation(annotation)) = found.map(|&id| &body[id].kind) else {
            return Vec::new();
        };
        let literals = values_of(body, annotation);
        if literals.is_empty() {
            return vec![program.known(KnownClass::Throwable).into()];
        }
        literals.iter().flat_map(|&it| self.tables[it].ty.arguments()).copied().collect()
    }

    /// Reports what a method or constructor threw but does not declare.
    pub(super) fn check_throws_clause(
        &mut self,
        typed: &TypedBody,
        decl: &MemberDecl,
        code: &MemberCode,
    ) {
        let mut thrown = std::mem::take(&mut self.paths.thrown);
        if thrown.is_empty() {
            return;
        }
        let (program, class) = (self.program, typed.class_id(self.member.local_class));
        let signature = match self.member.local_class {
            None => &typed.signature,
            Some(_) => &resolve_member(program, class, decl, &mut Findings::silent(class)),
        };
        let Some(method) = signature.as_method() else { return };
        let constructor_call = code.constructor_call.map(|call| self.body[call].span);
        thrown.retain(|it| !program.clause_allows(&method.throws, it.exception));
        // Nothing can stand around a constructor's call of another.
        let is_catchable = |thrown: &Thrown| {
            !matches!(thrown.thrower, Thrower::ImplicitSuperCall(_))
                && !constructor_call.is_some_and(|call| call.contains(thrown.span.focus))
        };
        if !thrown.is_empty() {
            let sneaky = self.sneaky_throws(code);
            thrown.retain(|it| !(is_catchable(it) && program.clause_allows(&sneaky, it.exception)));
        }
        report_unhandled(program, &thrown, &mut self.findings, |diagnostic, thrown, names| {
            let clause = match method.throws.is_empty() {
                true => format!("add `throws {names}` to"),
                false => format!("add `{names}` to the `throws` clause of"),
            };
            let catch = if is_catchable(thrown) { "catch it with `try`, or " } else { "" };
            diagnostic.help(format!("{catch}{clause} `{}`", program.signature(method)));
        });
    }
}
