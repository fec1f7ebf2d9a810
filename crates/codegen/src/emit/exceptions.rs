//! `try` and `synchronized`. A `finally` block is copied to each way out (JVMS 3.13).

use slc_classfile::Op;
use slc_classfile::write::{self, Local, State};
use slc_defs::KnownClass;

use super::Emitter;
use super::statements::Exit;
use crate::metadata::CodeSite;
use crate::tree::{Catch, Expr, Position, Stmt, Try};

const THROWABLE: &str = "java/lang/Throwable";

/// What runs on each way out of some code.
#[derive(Clone, Copy)]
pub(super) enum Finalizer<'a> {
    None,
    Code(&'a Stmt),
    Unlock(Local),
}

/// Code that handlers cover, less the copies of its finalizer and the jumps after them.
pub(super) struct Guarded<'a> {
    pub(super) finalizer: Finalizer<'a>,
    /// Where each covered range starts and ends. The last may be open.
    bounds: Vec<write::Position>,
}

impl<'a> Emitter<'a, '_> {
    /// Runs the finalizers of the exits from `depth` on, innermost first, and then `jump`.
    pub(super) fn leave(&mut self, depth: usize, at: Position, jump: impl FnOnce(&mut Self)) {
        if !self.code.is_reachable() {
            return;
        }
        let mut left = Vec::new();
        while self.exits.len() > depth {
            let Some(mut exit) = self.exits.pop() else { break };
            if let Exit::Guarded(guarded) = &mut exit {
                self.finalize(guarded);
            }
            left.push(exit);
        }
        self.line(at);
        jump(self);
        for mut exit in left.into_iter().rev() {
            if let Exit::Guarded(guarded) = &mut exit {
                guarded.bounds.push(self.code.position());
            }
            self.exits.push(exit);
        }
    }

    fn unlock(&mut self, finalizer: Finalizer<'_>) {
        if let Finalizer::Unlock(lock) = finalizer {
            self.code.load(lock);
            self.code.op(Op::monitorexit);
        }
    }

    fn copy(&mut self, finalizer: Finalizer<'a>) {
        let Finalizer::Code(code) = finalizer else { return };
        if !self.code.is_reachable() {
            return;
        }
        if self.code.instruction_count() <= self.budget || self.last_copies.insert(code) {
            self.statement(code);
        } else if let Some(observed) = &mut self.observed {
            observed.is_truncated = true;
        }
    }

    /// Ends a covered range with a copy of the finalizer.
    fn finalize(&mut self, guarded: &mut Guarded<'a>) {
        self.unlock(guarded.finalizer);
        guarded.bounds.push(self.code.position());
        self.copy(guarded.finalizer);
    }

    /// Emits a `try` block or a `catch` block, and its normal way out.
    fn guarded_block(
        &mut self,
        guarded: &mut Guarded<'a>,
        body: &'a Stmt,
        scope: Option<write::Scope>,
    ) {
        let bounds = std::mem::take(&mut guarded.bounds);
        self.exits.push(Exit::Guarded(Guarded { finalizer: guarded.finalizer, bounds }));
        self.statement(body);
        if let Some(Exit::Guarded(after)) = self.exits.pop() {
            *guarded = after;
        }
        scope.inspect(|&scope| self.code.end_scope(scope));
        self.line(
            body.end()
                .filter(|_| scope.is_some() || matches!(guarded.finalizer, Finalizer::Unlock(_))),
        );
        self.finalize(guarded);
    }

    fn cover(
        &mut self,
        bounds: &[write::Position],
        handler: write::Position,
        classes: &[Option<&str>],
    ) {
        for range in bounds.chunks_exact(2) {
            classes.iter().for_each(|&class| self.code.guard(range[0], range[1], handler, class));
        }
    }

    pub(super) fn attempt(&mut self, attempt: &'a Try) {
        let finalizer = attempt.finally.as_ref().map_or(Finalizer::None, Finalizer::Code);
        self.protect(&attempt.body, &attempt.catches, finalizer, attempt.finally_skips_exceptions);
    }

    pub(super) fn synchronized(&mut self, lock: &'a Expr, body: &'a Stmt) {
        let scope = self.code.scope();
        let local = self.temporary(self.unit.program.object());
        self.value(lock);
        self.code.op(Op::dup);
        self.code.store(local);
        self.code.op(Op::monitorenter);
        self.protect(body, &[], Finalizer::Unlock(local), false);
        self.code.end_scope(scope);
    }

    fn protect(
        &mut self,
        body: &'a Stmt,
        catches: &'a [Catch],
        finalizer: Finalizer<'a>,
        skips_exceptions: bool,
    ) {
        let (scope, state, past) = (self.code.scope(), self.code.state(), self.code.label());
        let mut guarded = Guarded { finalizer, bounds: vec![self.code.position()] };
        let end = if let Finalizer::Code(code) = finalizer { code.end() } else { None };
        self.guarded_block(&mut guarded, body, None);
        let (covered, is_empty) =
            (guarded.bounds.clone(), guarded.bounds.first() == guarded.bounds.last());
        self.line(end.or(catches.last().and_then(|it| it.body.end())).or(body.end()));
        self.code.jump(Op::goto, past);
        if skips_exceptions {
            guarded.finalizer = Finalizer::None;
        }
        for catch in catches {
            if is_empty {
                self.rehearse(Some(catch.variable), &catch.body);
                continue;
            }
            let (inner, class) =
                (self.code.scope(), self.unit.internal_name(self.symbols[catch.variable].ty));
            let handler = self.code.handler(&state, &class);
            let names: Vec<_> =
                catch.classes.iter().map(|&it| self.unit.internal_name(it)).collect();
            self.cover(&covered, handler, &names.iter().map(|it| Some(&**it)).collect::<Vec<_>>());
            guarded.bounds.push(handler);
            if let Some((typed, local)) = self.unit.local(self.symbols[catch.variable]) {
                self.sites.push((typed, CodeSite::Catch(local, handler)));
            }
            self.line(catch.at);
            let local = self.declare(catch.variable);
            self.code.store(local);
            self.guarded_block(&mut guarded, &catch.body, Some(inner));
            if !matches!(guarded.finalizer, Finalizer::None)
                || catches.last().is_some_and(|it| !std::ptr::eq(it, catch))
            {
                self.line(end.or(catches.last().and_then(|it| it.body.end())));
                self.code.jump(Op::goto, past);
            }
        }
        if !matches!(guarded.finalizer, Finalizer::None) && !is_empty {
            self.catch_all(guarded, &state, body.end());
        }
        self.code.bind(past);
        self.code.end_scope(scope);
    }

    /// The handler that runs a finalizer and throws again.
    fn catch_all(&mut self, guarded: Guarded<'a>, state: &State, end: Position) {
        self.code.skip_used_slots();
        let handler = self.code.handler(state, THROWABLE);
        // A range that reaches the handler goes on over its first instruction, and is listed last.
        let (earlier, first) = match guarded.bounds[..] {
            [ref earlier @ .., start, end] if end == handler => (earlier, start),
            ref all => (all, handler),
        };
        self.cover(earlier, handler, &[None]);
        let [start, end] = if let Finalizer::Code(code) = guarded.finalizer {
            [code.start(), code.end()]
        } else {
            [end, None]
        };
        self.line(start);
        let exception = self.temporary(self.unit.known(KnownClass::Throwable));
        self.code.store(exception);
        self.unlock(guarded.finalizer);
        let bounds = [first, self.code.position()];
        self.copy(guarded.finalizer);
        self.cover(&bounds, handler, &[None]);
        self.line(end);
        self.code.load(exception);
        self.code.op(Op::athrow);
    }

    /// Code whose components' accessors have a handler that throws `MatchException` (JLS 14.30.2).
    pub(super) fn match_scope(&mut self, emit: impl FnOnce(&mut Self)) {
        let (outer, state) = (std::mem::take(&mut self.component_calls), self.code.state());
        emit(self);
        let calls = std::mem::replace(&mut self.component_calls, outer);
        if calls.iter().all(|[start, end]| start == end) {
            return;
        }
        let (scope, past) = (self.code.scope(), self.code.label());
        self.code.jump(Op::goto, past);
        let handler = self.code.handler(&state, THROWABLE);
        self.cover(calls.as_flattened(), handler, &[Some(THROWABLE)]);
        let cause = self.temporary(self.unit.known(KnownClass::Throwable));
        self.code.store(cause);
        self.code.class_op(Op::new, "java/lang/MatchException");
        self.code.op(Op::dup);
        self.code.load(cause);
        self.invoke_library(Op::invokevirtual, THROWABLE, "toString", "()Ljava/lang/String;");
        self.code.load(cause);
        let descriptor = "(Ljava/lang/String;Ljava/lang/Throwable;)V";
        self.invoke_library(Op::invokespecial, "java/lang/MatchException", "<init>", descriptor);
        self.code.op(Op::athrow);
        self.code.end_scope(scope);
        self.code.bind(past);
    }
}
