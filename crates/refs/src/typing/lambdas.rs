//! Lambdas (JLS 15.27). A body is walked once, as soon as its parameters' types are known.

use slc_defs::Code;
use slc_defs::hir::{self, Body, ExprId, ExprKind, LambdaBody, Node, StmtKind};

use super::finish::Pending;
use super::targets::{Expectation, Problem};
use super::{Callee, Exits, Meaning, Walk};
use crate::calls::{Conversion, Lambda, Mismatch, Operand};
use crate::findings::{Findings, Keep};
use crate::types::Types;
use crate::{Ty, flow};

/// Whether an expression may stand as a statement (JLS 14.8).
fn is_statement_expression(body: &Body, expr: ExprId) -> bool {
    match body[expr].kind {
        ExprKind::Unary { operator, .. } => operator.assigns(),
        ExprKind::Assign { .. } | ExprKind::Call { .. } | ExprKind::New(_) | ExprKind::Missing => {
            true
        }
        _ => false,
    }
}

/// The first value that a lambda gives.
fn first_result(body: &Body, lambda: &hir::Lambda) -> Option<ExprId> {
    let LambdaBody::Expression(value) = lambda.body else {
        return lambda.returns.iter().find_map(|&it| {
            if let StmtKind::Return(value) = body[it].kind { value } else { None }
        });
    };
    Some(value)
}

fn has_loop(body: &Body, block: hir::StmtId) -> bool {
    let mut found = false;
    body.walk(Node::Stmt(block), &mut |node| {
        let Node::Stmt(statement) = node else { return false };
        found |= matches!(
            body[statement].kind,
            StmtKind::While { .. } | StmtKind::Do { .. } | StmtKind::For(_)
        );
        !found
    });
    found
}

/// Whether an expression can be typed ahead of the code around it, and again in its turn.
fn can_be_typed_twice(body: &Body, expr: ExprId) -> bool {
    use ExprKind::{Call, Lambda, Matches, New, Switch};
    let mut is_plain = true;
    body.walk(Node::Expr(expr), &mut |node| {
        is_plain &= matches!(node, Node::Expr(it) if !matches!(body[it].kind, Call { .. } | Lambda(_) | Matches { .. } | New(_) | Switch(_)));
        is_plain
    });
    is_plain
}

/// Whether a lambda's result is a primitive on its own. In parentheses, javac takes any form that
/// could be a poly expression for one.
fn prefers_primitive(body: &Body, result: &Operand) -> bool {
    use ExprKind::{Call, Conditional, Parenthesized};
    let seems_poly = |expr: ExprId| match body[expr].kind {
        Parenthesized(inner) => {
            matches!(body[inner].kind, Call { .. } | Conditional { .. } | Parenthesized(_))
        }
        _ => false,
    };
    result
        .as_standalone()
        .is_some_and(|it| it.ty.primitive().is_some() && !it.expr.is_some_and(seems_poly))
}

impl<'a> Walk<'a> {
    pub(super) fn lambda(&mut self, expr: ExprId, lambda: &'a hir::Lambda) -> Operand {
        let body = self.body;
        if self.report_arrow_for_dot(lambda) {
            return self.standalone(expr);
        }
        let explicit = lambda.is_explicit.then(|| {
            let types: Types =
                lambda.parameters.iter().map(|&it| self.written_type(body[it].ty)).collect();
            let results = self.lambda_body(expr, lambda, &types);
            (types, results)
        });
        let (is_void_compatible, is_value_compatible) = match lambda.body {
            LambdaBody::Expression(value) => (is_statement_expression(body, value), true),
            LambdaBody::Block(block) => {
                let with_value = lambda
                    .returns
                    .iter()
                    .filter(|&&it| body[it].kind != StmtKind::Return(None))
                    .count();
                if explicit.is_none() && lambda.returns.is_empty() && has_loop(body, block) {
                    self.fold_loop_conditions(block);
                }
                let never_ends = || !flow::can_complete_normally(body, &self.tables, block);
                let gives_value =
                    with_value == lambda.returns.len() && (with_value > 0 || never_ends());
                (with_value == 0, gives_value || body.has_errors)
            }
        };
        let arity = lambda.parameters.len();
        let results = explicit.iter().flat_map(|(_, results)| results);
        let primitive_results = results.filter(|it| prefers_primitive(body, it)).count();
        let operand = Operand::Lambda(Box::new(Lambda {
            expr,
            arity,
            is_void_compatible,
            is_value_compatible,
            explicit,
            primitive_results,
        }));
        if is_void_compatible || is_value_compatible {
            return operand;
        }
        self.report(
            Code::InvalidLambda,
            self.span(expr),
            "this lambda returns a value on some paths and none on others",
        )
        .help("give every `return` a value, or none");
        self.finish(operand, Expectation::assigned_to(Ty::ERROR));
        self.standalone(expr)
    }

    /// Finds which loops of a block that is not yet typed have constant conditions.
    fn fold_loop_conditions(&mut self, block: hir::StmtId) {
        let (body, saw_unknown) = (self.body, self.saw_unknown);
        let silent = Findings::new(self.findings.owner, Keep::Nothing);
        let findings = std::mem::replace(self.findings, silent);
        body.walk(Node::Stmt(block), &mut |node| {
            let Node::Stmt(statement) = node else { return false };
            let (value, local) = match body[statement].kind {
                StmtKind::While { condition, .. } | StmtKind::Do { condition, .. } => {
                    (Some(condition), None)
                }
                StmtKind::For(ref header) => {
                    body[header.initializers].iter().for_each(|&it| self.fold_loop_conditions(it));
                    (header.condition, None)
                }
                StmtKind::Local(it) if body[it].modifiers.is_final() => {
                    (body[it].initializer, Some(it))
                }
                _ => (None, None),
            };
            if let Some(value) = value.filter(|&it| can_be_typed_twice(body, it)) {
                match local {
                    Some(local) => self.declare(local),
                    None => self.expression(value),
                };
            }
            true
        });
        (*self.findings, self.saw_unknown) = (findings, saw_unknown);
    }

    /// Walks a lambda's body, and gives what it returns.
    pub(super) fn lambda_body(
        &mut self,
        expr: ExprId,
        lambda: &hir::Lambda,
        types: &[Ty],
    ) -> Vec<Operand> {
        let exits = Exits { lambda: Some(self.span(expr).first), ..Exits::default() };
        let outer = std::mem::replace(&mut self.frame.exits, exits);
        for (position, &parameter) in lambda.parameters.iter().enumerate() {
            let ty = self.record_type(
                self.body[parameter].ty,
                types.get(position).copied().unwrap_or(Ty::ERROR),
            );
            self.declare_as(parameter, ty);
        }
        match lambda.body {
            LambdaBody::Block(block) => self.statement(block),
            LambdaBody::Expression(value) => {
                let operand = self.operand(value);
                self.frame.exits.returned.push(operand);
            }
        }
        std::mem::replace(&mut self.frame.exits, outer).returned
    }

    pub(super) fn constrain_lambda(
        &mut self,
        problem: &mut Problem<'a>,
        lambda: Lambda,
        expectation: Expectation,
    ) {
        let (expr, within) = (lambda.expr, expectation.within);
        let ExprKind::Lambda(written) = &self.body[expr].kind else { return };
        let found = match expectation.ty {
            Some(target) => problem.inference.function_of_lambda(&lambda, target),
            None => Ok(self.report_no_target(expr)),
        };
        let found = self.succeeds(problem, found, within).flatten();
        let shape = found.as_ref().map_or(Ok(()), |(_, function)| {
            let culprit =
                |it: Mismatch| Mismatch { at: first_result(self.body, written).or(it.at), ..it };
            problem.inference.check_shape(&lambda, function).map_err(culprit)
        });
        let has_shape = self.succeeds(problem, shape, within).is_some();
        let results = lambda.explicit.map(|it| it.1).unwrap_or_else(|| {
            let formals = found.iter().flat_map(|(_, function)| &function.formals);
            let types: Types = formals.map(|formal| problem.inference.apply(formal.ty)).collect();
            self.lambda_body(expr, written, &types)
        });
        let result =
            found.as_ref().filter(|_| has_shape).map_or(Ty::ERROR, |(_, function)| function.result);
        let returned = Expectation {
            ty: Some(result).filter(|&it| it != Ty::VOID),
            conversion: Conversion::Assignment,
            within,
        };
        let first_pending = problem.pending.len();
        results.into_iter().for_each(|operand| self.constrain(problem, operand, returned));
        let Some((ty, method)) = found else {
            // With its function unknown, so is what it says of the target's variables.
            if expectation.is_open() {
                problem.inference.abandon();
            }
            self.record(expr, Ty::ERROR);
            return;
        };
        if method.throws.iter().any(|ty| !ty.is_proper()) {
            let thrown = self.thrown_by_lambda(problem, written, first_pending);
            let outcome = problem.inference.require_thrown(expr, &method, &thrown);
            self.succeeds(problem, outcome, within);
        }
        problem.pending.push(Pending::Function {
            expr,
            ty,
            method,
            callee: None,
            is_unbound: false,
        });
    }

    /// The exceptions of a lambda, whose results are the pending records from `first` on.
    fn thrown_by_lambda(
        &mut self,
        problem: &Problem<'a>,
        lambda: &hir::Lambda,
        first: usize,
    ) -> Vec<Ty> {
        for pending in &problem.pending[first..] {
            if let Pending::Call(site, instance) = pending {
                let callee = self.callee_of(&problem.inference, instance);
                self.tables[site.expr].meaning =
                    Meaning::Call(Callee { implicit_this: site.implicit_this, ..callee });
            }
        }
        flow::thrown_by(self.program, self.body, &self.tables, lambda.body)
    }

    /// Reports a lambda or a method reference where nothing says what it implements.
    pub(super) fn report_no_target<T>(&mut self, expr: ExprId) -> Option<T> {
        let (code, sort) = match self.body[expr].kind {
            ExprKind::Lambda(_) => (Code::InvalidLambda, "lambda"),
            _ => (Code::InvalidMethodReference, "method reference"),
        };
        self.report(
            code,
            self.span(expr),
            format!("nothing here says which interface this {sort} implements"),
        )
        .help("assign it to a variable of a functional interface, or cast it to one");
        None
    }
}
