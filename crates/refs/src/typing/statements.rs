//! Statements (JLS 14).

use slc_defs::hir::{
    Catch, ElementRef, ExprId, LocalId, Resource, StmtId, StmtKind, StmtList, Try,
};
use slc_defs::{Code, KnownClass, Name, Remedy, Site};

use super::{Meaning, Walk};
use crate::Ty;
use crate::types::Types;

impl Walk<'_> {
    pub(super) fn statements(&mut self, list: StmtList) {
        self.body[list].iter().for_each(|&statement| self.statement(statement));
    }

    pub(super) fn statement(&mut self, id: StmtId) {
        let span = self.body[id].span;
        match self.body[id].kind {
            StmtKind::Empty => {}
            StmtKind::Block(statements) => self.statements(statements),
            StmtKind::Local(local) => _ = self.declare(local),
            StmtKind::Class(class) => _ = self.local_class(class),
            StmtKind::Expression(expr) => {
                self.expression(expr);
                self.adapt_polymorphic_call(expr, Ty::VOID);
            }
            StmtKind::If { condition, then, otherwise } => {
                self.expect(condition, Ty::BOOLEAN);
                self.statement(then);
                if let Some(otherwise) = otherwise {
                    self.statement(otherwise);
                }
            }
            StmtKind::While { condition, body } => {
                self.expect(condition, Ty::BOOLEAN);
                self.within(id, |walk| walk.statement(body));
            }
            StmtKind::Do { body, condition } => {
                self.within(id, |walk| walk.statement(body));
                self.expect(condition, Ty::BOOLEAN);
            }
            StmtKind::For(ref header) => {
                self.statements(header.initializers);
                if let Some(condition) = header.condition {
                    self.expect(condition, Ty::BOOLEAN);
                }
                self.statements(header.updates);
                self.within(id, |walk| walk.statement(header.body));
            }
            StmtKind::ForEach { variable, iterable, body } => {
                self.for_each_header(variable, iterable);
                self.within(id, |walk| walk.statement(body));
            }
            StmtKind::Switch(ref switch) => self.within(id, |walk| walk.switch(switch)),
            StmtKind::Labeled { label, body } => self.labeled(id, label, body),
            StmtKind::Break(label) => self.jump(id, label, true),
            StmtKind::Continue(label) => self.jump(id, label, false),
            StmtKind::Return(value) => self.return_statement(value, span),
            StmtKind::Yield(value) => self.yield_statement(id, value),
            StmtKind::Throw(exception) => {
                let ty = self.value(exception);
                self.program.require_throwable(ty, self.span(exception), self.findings);
            }
            StmtKind::Try(ref attempt) => self.try_statement(attempt),
            StmtKind::Synchronized { lock, body } => {
                let ty = self.value(lock);
                if ty.primitive().is_some() || ty == Ty::NULL {
                    let message =
                        format!("`synchronized` needs an object, not `{}`", self.type_name(ty));
                    self.report(Code::TypeMismatch, self.span(lock), message);
                }
                self.statement(body);
            }
            StmtKind::Assert { condition, message } => {
                self.expect(condition, Ty::BOOLEAN);
                if let Some(message) = message {
                    self.value(message);
                }
            }
        }
        if !self.escaping.is_empty() {
            self.confirm_bindings(id);
        }
        self.report_exhaustion(span);
    }

    /// The type of what a `for` takes from a value.
    fn item_type(&mut self, iterable: ExprId) -> Ty {
        let (program, source) = (self.program, self.value(iterable));
        let bound = program.nonvariable_bound(source);
        if let Some(component) = bound.component() {
            return component;
        }
        let site = self.capture(bound);
        match program
            .supertype(site, program.known(KnownClass::Iterable))
            .filter(|_| source != Ty::NULL)
        {
            Some(found) => {
                self.require_visible_members(source, self.span(iterable));
                found.arguments().first().map_or(program.object(), |&it| {
                    if it.is_wildcard() { program.upper_bound(it) } else { it }
                })
            }
            None if program.is_erroneous(source) => Ty::ERROR,
            None => {
                let message = format!(
                    "`for` needs an array or an `Iterable`, not `{}`",
                    self.type_name(source)
                );
                self.report_not_iterable(iterable, source, message);
                Ty::ERROR
            }
        }
    }

    fn for_each_header(&mut self, variable: LocalId, iterable: ExprId) {
        let (program, item, written) =
            (self.program, self.item_type(iterable), self.body[variable].ty);
        let ty = match self.body[written].element {
            ElementRef::Inferred => {
                let ty = program.upward_projection(item);
                self.require_visible_types(std::iter::once(ty), self.body[written].span);
                self.record_type(written, ty)
            }
            _ => self.written_type(written),
        };
        self.declare_as(variable, ty);
        self.saw_unknown |= item.is_error();
        if !program.is_assignable(item, None, ty) {
            let (expected, found) = program.contrast(ty, item);
            let message = format!("expected elements of `{expected}`, found `{found}`");
            let help = program
                .is_subtype(program.boxed(ty), item)
                .then(|| format!("declare the variable as `{found}`, and cast it in the loop"));
            let remedy =
                Remedy::Retype(self.findings.site(self.body[variable].name.span()), item.into());
            self.report(Code::TypeMismatch, self.span(iterable), message).remedy(remedy).help =
                help;
        }
    }

    fn try_statement(&mut self, attempt: &Try) {
        attempt.resources.iter().for_each(|&resource| self.resource(resource));
        self.statement(attempt.block);
        attempt.catches.iter().for_each(|catch| self.catch(catch));
        if let Some(finally) = attempt.finally {
            self.statement(finally);
        }
    }

    fn resource(&mut self, resource: Resource) {
        let (ty, span) = match resource {
            Resource::Declared(local) => (self.declare(local), self.body[local].name.span()),
            Resource::Named(expr) => (self.value(expr), self.span(expr)),
        };
        if !self.program.is_a(ty, KnownClass::AutoCloseable) {
            let message = format!(
                "`{}` is not `AutoCloseable`, so `try` cannot close it",
                self.type_name(ty)
            );
            self.report(Code::InvalidResource, span, message);
            return;
        }
        if let Resource::Named(expr) = resource
            && let Meaning::Field(field, _) = self.tables[expr].meaning
            && !field.modifiers.is_final()
        {
            let message = format!(
                "`{}` is not final, so it may not be what `try` opened when it closes",
                field.id.key.name
            );
            self.report(Code::InvalidResource, span, message)
                .label(Site::Member(field.id), "declared here");
        }
        let closer = self.implied_call(ty, Name::CLOSE);
        self.tables.closers.extend(closer.map(|callee| (resource, callee)));
    }

    fn catch(&mut self, catch: &Catch) {
        let program = self.program;
        let alternatives = catch.alternatives.iter().map(|&written| {
            let (ty, span) = (self.written_type(written), self.body[written].span);
            if !ty.is_type_variable() {
                return program.require_throwable(ty, span, self.findings);
            }
            let message =
                format!("`catch` needs a class, and `{}` is a type variable", self.type_name(ty));
            let remedy = Remedy::Retype(self.findings.site(span), program.erasure(ty).into());
            self.report(Code::InvalidTypeVariable, span, message)
                .help("catch its bound")
                .remedy(remedy);
            Ty::ERROR
        });
        let ty = program.least_upper_bound(&alternatives.collect::<Types>());
        self.declare_as(catch.parameter, ty);
        self.statement(catch.block);
    }
}
