//! Lambdas and method references, against the methods that they implement (JLS 15.13.2, 15.27.3).

use slc_defs::Code;
use slc_defs::hir::{ExprId, Lambda, LambdaBody, Span};

use super::Flow;
use super::captures::Capturer;
use super::exceptions::{declared_by, report_unhandled};
use super::paths::Reachability;
use super::statements::{Analysis, walk_statement};
use super::summary::{Thrower, Thrown};
use crate::{Meaning, Method, Ty};

impl Flow<'_> {
    /// The body starts from what is assigned here, and changes nothing after it (JLS 16.1.10).
    pub(super) fn lambda(&mut self, id: ExprId, lambda: &Lambda) {
        if self.finished.is_none() {
            return;
        }
        let span = self.body[id].span;
        let around = self.paths.enter(self.paths.state.clone());
        lambda.parameters.iter().for_each(|&parameter| self.initialize(parameter));
        self.within(Capturer::Lambda, span, |flow| flow.lambda_body(lambda.body));
        let inside = self.paths.exit(around);

        let Meaning::Function(function) = &self.tables[id].meaning else { return };
        if let LambdaBody::Block(block) = lambda.body
            && inside.reachability == Reachability::Reachable
            && function.method.result != Ty::VOID
        {
            let (block_span, help) = (self.body[block].span, self.return_advice(block));
            let head = Span { first: span.first, focus: span.first, last: block_span.first };
            let result = self.program.type_name(function.method.result);
            let end = self.findings.site(Span::token(block_span.last));
            self.findings
                .report(Code::MissingReturn, head, "this lambda can end without returning a value")
                .label(end, format!("it must return `{result}` before here"))
                .help(help);
        }
        self.check_function_throws(&function.method, inside.thrown, "catch it inside the lambda");
    }

    pub(super) fn lambda_body(&mut self, body: LambdaBody) {
        match body {
            LambdaBody::Expression(value) => self.evaluate(value),
            LambdaBody::Block(block) => walk_statement(self, block),
        }
    }

    pub(super) fn check_method_reference(&mut self, id: ExprId) {
        if self.finished.is_some()
            && let Meaning::Function(function) = &self.tables[id].meaning
            && let Some(callee) = &function.callee
        {
            let thrown =
                declared_by(self.program, &callee.method, self.body[id].span, Thrower::Call);
            let advice = "write a lambda that catches it";
            self.check_function_throws(&function.method, thrown.collect(), advice);
        }
    }

    fn check_function_throws(&mut self, method: &Method, mut thrown: Vec<Thrown>, advice: &str) {
        let program = self.program;
        thrown.retain(|it| !program.clause_allows(&method.throws, it.exception));
        report_unhandled(program, &thrown, &mut self.findings, |diagnostic, _, names| {
            let (class, name) = (program.class_name(method.id.class), method.id.key.name);
            diagnostic.help(format!("{advice}: `{class}.{name}` may not throw `{names}`"));
        });
    }
}
