//! Calls of `MethodHandle.invoke` and its like, whose result follows their context (JLS 15.12.3).

use slc_defs::hir::{ExprId, ExprKind, Modifiers};

use super::{Meaning, Walk};
use crate::{Method, Ty};

impl Walk<'_> {
    /// Gives a typed expression the type `result` if it calls a signature polymorphic method that
    /// is declared to return `Object`.
    pub(super) fn adapt_polymorphic_call(&mut self, mut expr: ExprId, result: Ty) {
        let call = self.body.without_parentheses(expr);
        let Meaning::Call(callee) = &self.tables[call].meaning else { return };
        if !self.has_polymorphic_result(&callee.method) {
            return;
        }
        let result = self.program.erasure(result);
        self.record(call, result);
        while let ExprKind::Parenthesized(inner) = self.body[expr].kind {
            self.record(expr, result);
            expr = inner;
        }
    }

    fn has_polymorphic_result(&self, method: &Method) -> bool {
        method.modifiers.contains(Modifiers::NATIVE | Modifiers::VARARGS)
            && method.result == self.program.object()
            && self.program.info(method.id.class).package.as_str() == "java.lang.invoke"
    }
}
