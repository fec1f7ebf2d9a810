//! `instanceof`, patterns, and the scope of their variables (JLS 14.30, 15.20.2, 6.3.2).

use rustc_hash::FxHashMap;
use slc_defs::hir::{
    Body, ClassKind, ElementRef, ExprId, LocalId, PatternId, PatternKind, Span, StmtId, StmtKind,
    TokenIndex, TypeRefId,
};
use slc_defs::{Code, Remedy, Site};

use super::{JumpTarget, TypedPattern, Walk};
use crate::findings::counted;
use crate::{Ty, flow};

/// The pattern variables that each statement may introduce.
pub(super) fn escaping_variables(body: &Body) -> FxHashMap<StmtId, Vec<LocalId>> {
    let mut escaping = FxHashMap::<_, Vec<_>>::default();
    for pattern in body.patterns.values() {
        if let PatternKind::Type(local) = pattern.kind
            && let Some(escape) = body[local].escape
        {
            escaping.entry(escape.statement).or_default().push(local);
        }
    }
    escaping
}

impl Walk<'_> {
    /// Types the left side of an `instanceof`.
    fn tested_value(&mut self, operand: ExprId) -> Ty {
        let ty = self.value(operand);
        if ty.primitive().is_none() {
            return ty;
        }
        let message = format!("`instanceof` needs an object, not `{}`", self.type_name(ty));
        self.report(Code::InvalidOperand, self.span(operand), message)
            .help("testing a primitive is a preview feature");
        Ty::ERROR
    }

    pub(super) fn instance_of(&mut self, operand: ExprId, written: TypeRefId) -> Ty {
        let (source, target) = (self.tested_value(operand), self.written_type(written));
        let span = self.body[written].span;
        if self.require_testable(source, target, self.span(operand), span)
            && !self.program.is_reifiable(target)
        {
            self.require_release(16, span, "`instanceof` with type arguments");
        }
        Ty::BOOLEAN
    }

    pub(super) fn matches(&mut self, operand: ExprId, pattern: PatternId) -> Ty {
        let source = self.tested_value(operand);
        self.pattern(pattern, source, self.span(operand));
        if self.tables[pattern].is_unconditional && !source.is_error() {
            self.require_release(
                21,
                self.body[pattern].span,
                "an `instanceof` pattern that always matches",
            );
        }
        Ty::BOOLEAN
    }

    /// Checks that the running program can test whether a `source` is a `target`.
    fn require_testable(&mut self, source: Ty, target: Ty, span: Span, type_span: Span) -> bool {
        let program = self.program;
        if source == target || source.is_error() || target.is_error() {
            return true;
        }
        if !self.require_castable(source, target, span) {
            return false;
        }
        let (from, to) = (|| program.type_name(source), || program.type_name(target));
        if source.primitive().is_some() || target.primitive().is_some() {
            self.report(
                Code::InvalidPattern,
                type_span,
                format!("testing whether a `{}` is a `{}` is a preview feature", from(), to()),
            )
            .help("a primitive matches only a pattern of its own type");
            return false;
        }
        let is_checked = program.is_checked_cast(source, target);
        if !is_checked {
            let message =
                format!("the running program cannot tell whether a `{}` is a `{}`", from(), to());
            let wildcards = vec![Ty::wildcard(None); target.arguments().len()];
            let reifiable = target.class().map(|it| Ty::parameterized(it, &wildcards).into());
            let remedy = reifiable.map(|it| Remedy::Retype(self.findings.site(type_span), it));
            self.report(Code::UncheckedType, span, message)
                .help("type arguments are erased; write `?` for them")
                .remedy(remedy);
        }
        is_checked
    }

    /// Types a pattern that is matched against a `source`. A mismatch is reported at `span`.
    pub(super) fn pattern(&mut self, id: PatternId, source: Ty, span: Span) {
        let (program, pattern) = (self.program, &self.body[id]);
        let typed = match pattern.kind {
            PatternKind::Missing => TypedPattern { ty: Ty::ERROR, is_unconditional: false },
            PatternKind::Any => TypedPattern { ty: source, is_unconditional: true },
            PatternKind::Type(local) => {
                let written = self.body[local].ty;
                let is_inferred = self.body[written].element == ElementRef::Inferred;
                let ty = if is_inferred {
                    self.record_type(written, source)
                } else {
                    self.written_type(written)
                };
                self.declare_as(local, ty);
                let ty = if self.require_testable(source, ty, span, pattern.span) {
                    ty
                } else {
                    Ty::ERROR
                };
                let is_unconditional = !ty.is_error()
                    && program.is_subtype(program.erasure(source), program.erasure(ty));
                TypedPattern { ty, is_unconditional }
            }
            PatternKind::Record { ty, ref components } => TypedPattern {
                ty: self.record_pattern(ty, components, source, span, pattern.span),
                is_unconditional: false,
            },
        };
        self.saw_unknown |= typed.ty.is_error();
        self.tables[id] = typed;
    }

    fn record_pattern(
        &mut self,
        written: TypeRefId,
        patterns: &[PatternId],
        source: Ty,
        span: Span,
        own_span: Span,
    ) -> Ty {
        let (program, mut ty) = (self.program, self.written_type(written));
        let record = ty.class().filter(|&it| program.info(it).header.kind == ClassKind::Record);
        let components = record.map_or(&[][..], |it| program.record_components(it));
        if let Some(record) = record.filter(|_| program.is_raw(ty)) {
            let inferred =
                program.upward_projection(program.subclass_type(program.capture(source), record));
            ty = self.record_type(written, if source.is_error() { source } else { inferred });
        }
        let is_sound = match record {
            _ if ty.is_error() => false,
            None => {
                let message = format!(
                    "`{}` is not a record, so a pattern cannot take it apart",
                    self.type_name(ty)
                );
                self.report(Code::InvalidPattern, own_span, message);
                false
            }
            Some(record) if components.len() != patterns.len() => {
                let message = format!(
                    "`{}` has {}, not {}",
                    program.class_name(record),
                    counted(components.len(), "component"),
                    patterns.len()
                );
                self.report(Code::InvalidPattern, own_span, message)
                    .label(Site::Class(record), "declared here");
                false
            }
            Some(_) => self.require_testable(source, ty, span, own_span),
        };
        let site = self.capture(ty);
        for (position, &pattern) in patterns.iter().enumerate() {
            let component = components.get(position).filter(|_| is_sound);
            let matched = component.map_or(Ty::ERROR, |&it| {
                program.upward_projection(program.field_type_in(site, it))
            });
            self.pattern(pattern, matched, self.body[pattern].span);
        }
        if is_sound { ty } else { Ty::ERROR }
    }

    /// Decides which of the pattern variables that a typed statement may introduce it does.
    pub(super) fn confirm_bindings(&mut self, id: StmtId) {
        let Some(locals) = self.escaping.remove(&id) else { return };
        let (body, tables) = (self.body, &self.tables);
        let ends = |statement| flow::can_complete_normally(body, tables, statement);
        let introduced = match body[id].kind {
            _ if self.is_left_by_break(id) => None,
            StmtKind::If { then, otherwise, .. } => {
                let (then, otherwise) = (ends(then), otherwise.is_none_or(ends));
                (then != otherwise).then_some(then)
            }
            _ => (!flow::has_break_out_of(body, tables, id)).then_some(false),
        };
        let lapsed =
            locals.into_iter().filter(|&it| body[it].escape.map(|it| it.when) != introduced);
        self.tables.lapsed_bindings.extend(lapsed);
    }

    /// Whether a `break` names a label of this statement.
    fn is_left_by_break(&self, mut id: StmtId) -> bool {
        let mut labels = self.frame.exits.targets.iter().rev().map_while(|target| match *target {
            JumpTarget::Statement(label) if matches!(self.body[label].kind, StmtKind::Labeled { body, .. } if body == id) => {
                id = label;
                Some(label)
            }
            _ => None,
        });
        labels.any(|label| self.tables.jumps.values().any(|&target| target == label))
    }

    /// The variable that is in scope at `token`, given the nearest that may be.
    pub(super) fn local_in_scope(
        &self,
        nearest: Option<LocalId>,
        token: TokenIndex,
    ) -> Option<LocalId> {
        let has_lapsed = |&local: &LocalId| {
            let escape =
                self.body[local].escape.filter(|it| token > self.body[it.statement].span.last);
            escape.is_some() && self.tables.lapsed_bindings.contains(&local)
        };
        std::iter::successors(nearest, |&it| self.body[it].shadows).find(|it| !has_lapsed(it))
    }
}
