//! Statements (JLS 14).

use rustc_hash::FxHashMap;
use slc_defs::hir::{
    Catch, ExprId, ExprKind, Ident, LocalId, MemberKind, Primitive, Span, StmtId, StmtKind,
    StmtList, Switch,
};
use slc_defs::{Code, KnownClass, MemberId, Site};

use super::Walk;
use crate::{Target, Ty, Value};

impl Walk<'_> {
    fn statements(&mut self, list: StmtList) {
        self.body[list].iter().for_each(|&statement| self.statement(statement));
    }

    pub(super) fn statement(&mut self, id: StmtId) {
        let span = self.body[id].span;
        match self.body[id].kind {
            StmtKind::Empty => {}
            StmtKind::Block(statements) => self.statements(statements),
            StmtKind::Local(local) => _ = self.declare(local),
            StmtKind::Class(class) => _ = self.local_class(class),
            StmtKind::Expression(expr) => _ = self.expression(expr),
            StmtKind::If { condition, then, otherwise } => {
                self.expect(condition, Ty::BOOLEAN);
                self.statement(then);
                if let Some(otherwise) = otherwise {
                    self.statement(otherwise);
                }
            }
            StmtKind::While { condition, body } | StmtKind::Do { body, condition } => {
                self.expect(condition, Ty::BOOLEAN);
                self.within(id, |walk| walk.statement(body));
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
            StmtKind::Labeled { label, body } => {
                if let Some((_, earlier)) = self.find_label(label) {
                    let earlier = self.findings.site(earlier.span());
                    self.report(
                        Code::Redeclared,
                        label.span(),
                        format!("label `{}` is already in use", label.name),
                    )
                    .label(earlier, "this one is around it");
                }
                self.within(id, |walk| walk.statement(body));
            }
            StmtKind::Break(label) => self.jump(id, label, true),
            StmtKind::Continue(label) => self.jump(id, label, false),
            StmtKind::Return(value) => self.return_statement(value, span),
            StmtKind::Throw(exception) => {
                let ty = self.value(exception);
                self.require_throwable(ty, self.span(exception));
            }
            StmtKind::Try(ref attempt) => {
                self.statement(attempt.block);
                attempt.catches.iter().for_each(|catch| self.catch(catch));
                if let Some(finally) = attempt.finally {
                    self.statement(finally);
                }
            }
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
    }

    /// Walks code that may jump to the statement `target`.
    fn within(&mut self, target: StmtId, walk: impl FnOnce(&mut Self)) {
        self.frame.targets.push(target);
        walk(self);
        self.frame.targets.pop();
    }

    fn for_each_header(&mut self, variable: LocalId, iterable: ExprId) {
        let (program, source) = (self.program, self.value(iterable));
        let item = match source.component() {
            Some(component) => component,
            None if source.is_error() => source,
            None if source != Ty::NULL && program.is_a(source, KnownClass::Iterable) => {
                self.require_visible_members(source, self.span(iterable));
                if program.is_in_doubt(source) {
                    Ty::ERROR
                } else {
                    program.known(KnownClass::Object).into()
                }
            }
            None => {
                let message = format!(
                    "`for` needs an array or an `Iterable`, not `{}`",
                    self.type_name(source)
                );
                self.report(Code::TypeMismatch, self.span(iterable), message);
                Ty::ERROR
            }
        };
        let ty = self.declare(variable);
        if !program.is_assignable(item, None, ty) {
            let (expected, found) = program.contrast(ty, item);
            let message = format!("expected elements of `{expected}`, found `{found}`");
            let help = program
                .is_subtype(program.boxed(ty), item)
                .then(|| format!("declare the variable as `{found}`, and cast it in the loop"));
            self.report(Code::TypeMismatch, self.span(iterable), message).help = help;
        }
    }

    fn switch(&mut self, switch: &Switch) {
        // A pattern, which is unsupported, may match a value of any type.
        let mut labels = switch.cases.iter().filter_map(|case| case.label);
        let selector = if labels.any(|label| self.body[label].kind == ExprKind::Missing) {
            self.value(switch.selector);
            Ty::ERROR
        } else {
            self.selector(switch.selector)
        };
        let mut seen = FxHashMap::default();
        for case in &switch.cases {
            // The key is the label as a literal, or none for `default`.
            let key = match case.label {
                Some(label) => self.case_label(label, selector).map(Some),
                None => Some(None),
            };
            if let Some(key) = key {
                let label = case.label.map_or(case.span, |label| self.span(label));
                let span = Span { focus: case.span.first, ..label };
                let first = *seen.entry(key).or_insert(span);
                if first != span {
                    let first = self.findings.site(first);
                    self.report(Code::DuplicateCase, span, "this `switch` already has that label")
                        .label(first, "first used here");
                }
            }
            self.statements(case.statements);
        }
    }

    fn selector(&mut self, id: ExprId) -> Ty {
        let (program, ty) = (self.program, self.value(id));
        if let Some(primitive) =
            program.unboxed(ty).filter(|it| (Primitive::Byte..=Primitive::Int).contains(it))
        {
            self.tables[id].converted = primitive.into();
            return ty;
        }
        if ty.is_error() || ty == program.known(KnownClass::String).into() {
            return ty;
        }
        if ty
            .class()
            .is_some_and(|class| program.is_subclass(class, program.known(KnownClass::Enum)))
        {
            self.report(
                Code::Unsupported,
                self.span(id),
                "`switch` on an enum is not supported in SL",
            )
            .help("compare with `==`, or switch on its `name()`");
        } else {
            let name = self.type_name(ty);
            let message =
                format!("`switch` needs `int`, `char`, `short`, `byte` or a string, not `{name}`");
            self.report(Code::TypeMismatch, self.span(id), message);
        }
        Ty::ERROR
    }

    fn case_label(&mut self, label: ExprId, selector: Ty) -> Option<String> {
        // With an unknown selector, a bare name may be a constant of an enum.
        if selector.is_error() && matches!(self.body[label].kind, ExprKind::Name { .. }) {
            return None;
        }
        let reported = self.findings.diagnostics.len();
        self.expect(label, selector);
        let typed = &self.tables[label];
        if typed.ty.is_error() || self.findings.diagnostics.len() > reported {
            return None;
        }
        let Some(value) = &typed.constant else {
            self.report(Code::NotConstant, self.span(label), "a `case` label must be a constant");
            return None;
        };
        // U+FFFD stands for any text that did not decode, so such a label is like no other.
        match value {
            Value::Char(0xFFFD) => return None,
            Value::String(units) if units.contains(&0xFFFD) => return None,
            _ => {}
        }
        Some(value.as_int().map_or_else(|| value.to_string(), |number| number.to_string()))
    }

    fn find_label(&self, name: Ident) -> Option<(StmtId, Ident)> {
        self.frame.targets.iter().rev().find_map(|&target| match self.body[target].kind {
            StmtKind::Labeled { label, .. } if label.name == name.name => Some((target, label)),
            _ => None,
        })
    }

    fn jump(&mut self, id: StmtId, label: Option<Ident>, is_break: bool) {
        let body = self.body;
        let is_loop = |target: StmtId| {
            use StmtKind::{Do, For, ForEach, While};
            matches!(body[target].kind, While { .. } | Do { .. } | For(_) | ForEach { .. })
        };
        let target = match label.map(|name| (name, self.find_label(name))) {
            None => {
                let fits = |&it: &StmtId| {
                    is_loop(it) || (is_break && matches!(body[it].kind, StmtKind::Switch(_)))
                };
                let message = if is_break {
                    "`break` is outside any loop or `switch`"
                } else {
                    "`continue` is outside any loop"
                };
                self.frame
                    .targets
                    .iter()
                    .rev()
                    .copied()
                    .find(fits)
                    .ok_or_else(|| message.to_owned())
            }
            Some((name, None)) => {
                self.unresolved(name);
                let message = format!("no statement around this one has the label `{}`", name.name);
                self.report(
                    Code::UndefinedName,
                    Span { focus: body[id].span.first, ..name.span() },
                    message,
                );
                return;
            }
            Some((name, Some((labeled, declared)))) => {
                self.link(name, Target::Label(declared.token), Ty::VOID);
                match body[labeled].kind {
                    _ if is_break => Ok(labeled),
                    StmtKind::Labeled { body: inner, .. } if is_loop(inner) => Ok(inner),
                    _ => Err(format!(
                        "`continue` needs a loop, and `{}` does not label one",
                        name.name
                    )),
                }
            }
        };
        match target {
            Ok(target) => _ = self.tables.jumps.insert(id, target),
            Err(message) => _ = self.report(Code::InvalidJump, body[id].span, message),
        }
    }

    fn return_statement(&mut self, value: Option<ExprId>, span: Span) {
        let (member, result) = (self.frame.member, self.frame.result);
        let declaration = Site::Member(MemberId { class: self.class(), key: member.key });
        match value {
            _ if member.key.kind == MemberKind::Initializer => {
                value.map(|value| self.expression(value));
                self.report(Code::InvalidJump, span, "an initialiser block cannot `return`");
            }
            Some(value) if result == Ty::VOID => {
                self.expression(value);
                let sort = if member.key.kind == MemberKind::Method {
                    "a `void` method"
                } else {
                    "a constructor"
                };
                self.report(
                    Code::TypeMismatch,
                    self.span(value),
                    format!("{sort} cannot return a value"),
                )
                .label(declaration, "declared here");
            }
            Some(value) => self.expect(value, result),
            None if result == Ty::VOID || result.is_error() => {}
            None => {
                let message =
                    format!("this `return` needs a value of type `{}`", self.type_name(result));
                self.report(Code::TypeMismatch, span, message).label(declaration, "declared here");
            }
        }
    }

    fn require_throwable(&mut self, ty: Ty, span: Span) -> Ty {
        self.program.require_throwable(ty, span, self.findings)
    }

    fn catch(&mut self, catch: &Catch) {
        let program = self.program;
        let alternatives = catch.alternatives.iter().map(|&written| {
            let ty = self.written_type(written);
            self.require_throwable(ty, self.body[written].span)
        });
        let ty = alternatives.reduce(|first, second| program.least_upper_bound(first, second));
        self.declare_as(catch.parameter, ty.unwrap_or(Ty::ERROR));
        self.statement(catch.block);
    }
}
