//! Where the types promise more than the running program can check (JLS 4.8, 5.1.6.2, 5.1.9).

use slc_defs::hir::{ExprId, ExprKind, MemberDecl, Modifiers, Span, StmtKind};
use slc_defs::{ClassId, Code, MemberId};

use super::Linter;
use crate::types::Reduction;
use crate::{Callee, Meaning, Method, Ty, TypedBody};

impl Linter<'_> {
    pub(super) fn unchecked_code(&mut self, typed: &TypedBody) {
        if !self.wants(Code::Unchecked) {
            return;
        }
        let body = &*typed.body;
        for (id, expr) in body.exprs.iter() {
            // The parts of these are converted each on its own.
            if !matches!(expr.kind, ExprKind::Parenthesized(_)) {
                self.conversion(typed[id].ty, typed[id].converted, expr.span);
            }
            match (&expr.kind, &typed[id].meaning) {
                (&ExprKind::Cast { ty, operand }, _) => {
                    let to = typed.tables.types.get(ty).copied().unwrap_or(Ty::ERROR);
                    self.cast(typed[operand].ty, to, body[operand].span);
                }
                (&ExprKind::Assign { operator: None, target, .. }, _) => self.field(typed, target),
                (_, Meaning::Call(callee)) => self.call(typed, id, callee),
                _ => {}
            }
        }
        for statement in body.stmts.values() {
            if let StmtKind::ForEach { variable, iterable, .. } = statement.kind {
                let (program, source) = (self.program, typed[iterable].ty);
                let iterated =
                    program.supertype(source, program.known(slc_defs::KnownClass::Iterable));
                let item =
                    source.component().or(iterated.and_then(|it| it.arguments().first().copied()));
                if let Some(item) = item.filter(|it| !it.is_wildcard()) {
                    self.conversion(item, typed[variable].ty, body[iterable].span);
                }
            }
        }
    }

    fn is_unchecked(&self, from: Ty, to: Ty) -> bool {
        from != to && !to.element().arguments().is_empty() && {
            let mut reduction = Reduction::new(self.program);
            reduction.subtype_unchecked(from, to) && reduction.is_unchecked
        }
    }

    fn conversion(&mut self, from: Ty, to: Ty, span: Span) {
        if self.is_unchecked(from, to) {
            let (to, from) = self.program.contrast(to, from);
            self.report(
                Code::Unchecked,
                span,
                format!("unchecked conversion from `{from}` to `{to}`"),
            )
            .help("a raw type may hold anything: give it type arguments where it is declared");
        }
    }

    fn cast(&mut self, from: Ty, to: Ty, span: Span) {
        let program = self.program;
        if to.is_reference() && !program.is_checked_cast(program.boxed(from), to) {
            let (to, from) = program.contrast(to, from);
            self.report(Code::Unchecked, span, format!("unchecked cast from `{from}` to `{to}`"))
                .help("type arguments and variables are erased, so a wrong value fails only later");
        }
    }

    /// The raw type through which a member of `class` is reached from a `site`, if it is one.
    fn raw_site(&self, site: Ty, class: ClassId) -> Option<Ty> {
        let program = self.program;
        let raw = Ty::from(class);
        (program.this_type(class) != raw && program.supertype(site, class) == Some(raw))
            .then_some(raw)
    }

    /// The type of the object in `receiver.name`, or else of an implied `this`.
    fn site(&self, typed: &TypedBody, name: ExprId, this: Option<ClassId>) -> Option<Ty> {
        match typed.body[name].kind {
            ExprKind::Select { receiver, .. } => Some(typed[receiver].ty),
            _ => this.map(|class| self.program.this_type(class)),
        }
    }

    fn field(&mut self, typed: &TypedBody, target: ExprId) {
        let Meaning::Field(field, this) = typed[target].meaning else { return };
        if self.program.erasure(field.ty) != field.ty
            && !field.modifiers.is_static()
            && let Some(site) = self.site(typed, target, this)
        {
            let what = format!("assignment to `{}`", field.id.key.name);
            self.raw_member(site, field.id, &what, typed.body[target].span);
        }
    }

    fn raw_member(&mut self, site: Ty, member: MemberId, what: &str, span: Span) {
        if let Some(raw) = self.raw_site(site, member.class) {
            let raw = self.program.type_name(raw);
            self.report(Code::Unchecked, span, format!("unchecked {what} of the raw type `{raw}`"))
                .help(format!("give `{raw}` its type arguments"));
        }
    }

    fn call(&mut self, typed: &TypedBody, id: ExprId, callee: &Callee) {
        let (program, body, method) = (self.program, &*typed.body, &*callee.method);
        let span = body[id].span;
        let (site, arguments) = match &body[id].kind {
            &ExprKind::Call { callee: name, arguments } => {
                (self.site(typed, name, callee.implicit_this), arguments)
            }
            ExprKind::New(new) => (Some(typed[id].ty), new.arguments),
            // The class that is being made is the nearest that the call lies in.
            ExprKind::ConstructorCall(call) => {
                let around = body.classes.iter().rev().find(|it| it.1.span.contains(span.first));
                (Some(program.this_type(typed.class_id(around.map(|it| it.0)))), call.arguments)
            }
            _ => return,
        };
        if let Some(site) = site.filter(|_| !method.modifiers.is_static() && !arguments.is_empty())
            && self.raw_site(site, method.id.class).is_some()
            && let Some(declared) = program.member(method.id).and_then(|it| it.as_method())
            && declared.formals.iter().any(|it| program.erasure(it.ty) != it.ty)
        {
            let what = format!("call of `{}`", program.signature(declared));
            self.raw_member(site, method.id, &what, span);
        }
        if body[arguments].iter().any(|&it| self.is_unchecked(typed[it].ty, typed[it].converted)) {
            let message = format!("unchecked call of `{}`", program.method_name(method));
            self.report(Code::Unchecked, span, message)
                .help("an argument has a raw type, so the result's type is erased too");
        }
        if callee.is_variadic
            && let Some(array) = self.unsafe_varargs(method)
        {
            let message = format!("unchecked creation of a `{array}` for these arguments");
            self.report(Code::Unchecked, span, message)
                .help("pass a list, or mark the method `@SafeVarargs` if it only reads the array");
        }
    }

    /// The type of a varargs parameter, if its array cannot check its elements (JLS 8.4.1).
    fn unsafe_varargs(&self, method: &Method) -> Option<String> {
        let array = method.formals.last().filter(|_| method.is_varargs())?.ty;
        let is_safe =
            method.modifiers.contains(Modifiers::SAFE_VARARGS) || self.program.is_reifiable(array);
        (!is_safe).then(|| self.program.type_name(array))
    }

    pub(super) fn unchecked_varargs(&mut self, decl: &MemberDecl, method: &Method) {
        if let Some((parameter, array)) = decl.parameters.last().zip(self.unsafe_varargs(method)) {
            let message = format!("these varargs are a `{array}`, which cannot check its elements");
            self.report(Code::Unchecked, parameter.name.span(), message)
                .help("take a list, or mark the method `@SafeVarargs` if it only reads the array");
        }
    }

    /// An override may return a raw type, or the erasure of a type variable (JLS 8.4.5).
    pub(super) fn unchecked_override(
        &mut self,
        decl: &MemberDecl,
        method: &Method,
        overridden: &[&Method],
    ) {
        let program = self.program;
        if !self.wants(Code::Unchecked) || !method.result.is_reference() {
            return;
        }
        for &other in overridden {
            let member =
                program.method_in(program.this_type(method.id.class), &other.clone().into());
            let expected =
                program.adapted_to(&member, method).map_or(member.result, |it| it.result);
            if !program.is_subtype(method.result, expected)
                && !program.is_reifiable(expected)
                && program.is_return_substitutable(method, &member)
            {
                let remedy = expected.class().map(|_| {
                    slc_defs::Remedy::Retype(slc_defs::Site::Member(method.id), expected.into())
                });
                let (expected, found) = program.contrast(expected, method.result);
                let message =
                    format!("unchecked override: this returns `{found}`, not `{expected}`");
                self.report(Code::Unchecked, decl.name_span(), message)
                    .help(format!("declare it as `{}` does", program.class_name(other.id.class)))
                    .remedy(remedy);
                return;
            }
        }
    }
}
