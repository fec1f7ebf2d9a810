//! The labels of a `switch`: their types, duplicates and dominance (JLS 14.11.1).

use rustc_hash::FxHashMap;
use slc_defs::hir::{
    Case, CaseLabel, ExprId, ExprKind, Ident, Modifiers, PatternId, PatternKind, Span,
};
use slc_defs::{ClassId, Code, MemberId, Name, Remedy};

use super::switches::Selector;
use super::{Meaning, Walk};
use crate::scope::suggestions::{closest, offer};
use crate::{Ty, Value};

/// What no two labels may share.
#[derive(PartialEq, Eq, Hash)]
enum Key {
    Default,
    Null,
    /// A pattern that matches everything.
    Unconditional,
    Integer(i32),
    String(std::sync::Arc<[u16]>),
    Constant(MemberId),
}

/// The labels of a `switch` so far.
pub(super) struct Labels {
    ty: Ty,
    selector: Selector,
    seen: FxHashMap<Key, Span>,
    /// The patterns without a guard.
    unguarded: Vec<PatternId>,
    /// Whether the `default` has `null` with it.
    is_default_total: bool,
    /// Whether a statement must be exhaustive.
    pub(super) is_enhanced: bool,
}

impl Labels {
    pub(super) fn new(ty: Ty, selector: Selector) -> Self {
        let is_enhanced = selector == Selector::Object;
        Self {
            ty,
            selector,
            seen: FxHashMap::default(),
            unguarded: Vec::new(),
            is_default_total: false,
            is_enhanced,
        }
    }
}

impl Walk<'_> {
    pub(super) fn case_labels(&mut self, case: &Case, labels: &mut Labels) {
        for &label in &case.labels {
            if let CaseLabel::Pattern(pattern) = label {
                self.case_pattern(pattern, labels);
            }
        }
        let guard = case.guard.filter(|&it| self.expect(it, Ty::BOOLEAN));
        let constant = guard.and_then(|it| self.tables[it].constant.as_ref()?.as_boolean());
        if let (Some(guard), Some(false)) = (guard, constant) {
            self.report(Code::InvalidCase, self.span(guard), "this guard is always false")
                .help("remove the case")
                .remedy(Remedy::Remove(case.span));
        }
        let is_unguarded = case.guard.is_none() || constant == Some(true);
        let earlier = labels.unguarded.len();
        for &label in &case.labels {
            let key = match label {
                CaseLabel::Default(_) => Some(Key::Default),
                CaseLabel::Constant(expr) => self.case_constant(expr, labels),
                CaseLabel::Pattern(it) => {
                    (is_unguarded && self.tables[it].is_unconditional).then_some(Key::Unconditional)
                }
            };
            let is_typed = key.is_some() || matches!(label, CaseLabel::Pattern(_));
            if key.is_none_or(|key| self.check_distinct(key, label, case, labels)) && is_typed {
                self.check_dominance(label, labels);
            }
            if let CaseLabel::Pattern(pattern) = label {
                labels.unguarded.push(pattern);
            }
        }
        // Under a guard, a pattern dominates only those of its own case.
        if !is_unguarded {
            labels.unguarded.truncate(earlier);
        }
        labels.is_default_total |=
            matches!(*case.labels, [first, CaseLabel::Default(_)] if self.is_null(first));
    }

    fn case_pattern(&mut self, pattern: PatternId, labels: &mut Labels) {
        let span = self.body[pattern].span;
        labels.is_enhanced = true;
        if labels.ty.primitive().is_some() {
            let message = format!(
                "a pattern in a `switch` on `{}` is a preview feature",
                self.type_name(labels.ty)
            );
            self.report(Code::InvalidPattern, span, message);
            (labels.ty, labels.selector) = (Ty::ERROR, Selector::Unknown);
        }
        self.pattern(pattern, labels.ty, span);
        self.tables[pattern].is_unconditional &= !labels.ty.is_error();
    }

    fn case_constant(&mut self, expr: ExprId, labels: &mut Labels) -> Option<Key> {
        let span = self.span(expr);
        match (labels.selector, &self.body[expr].kind) {
            _ if self.is_null(CaseLabel::Constant(expr)) => {
                self.require_release(21, span, "`case null`");
                labels.is_enhanced = true;
                return self.expect(expr, labels.ty).then_some(Key::Null);
            }
            // With an unknown selector, a bare name may be a constant of an enum.
            (Selector::Unknown, &ExprKind::Name { name, .. }) => {
                self.undecided(Ident { name, token: span.last });
                return None;
            }
            (Selector::Enum(class), &ExprKind::Name { name, .. }) => {
                let key = self.enum_label(expr, class, name)?;
                // A type variable may stand for a subtype of the enum, for all that the types say.
                return self.assign_to(self.standalone(expr), labels.ty).then_some(key);
            }
            _ => {}
        }
        if !self.expect(expr, labels.ty) || labels.selector == Selector::Unknown {
            return None;
        }
        let message = match (
            &self.tables[self.body.without_parentheses(expr)].meaning,
            &self.tables[expr].constant,
            labels.selector,
        ) {
            (&Meaning::Field(field, _), ..)
                if field.modifiers.contains(Modifiers::ENUM_CONSTANT) =>
            {
                self.require_release(21, span, "a qualified enum constant as a label");
                return Some(Key::Constant(field.id));
            }
            (_, _, Selector::Enum(_)) => "this label must be a constant of the enum",
            (_, _, Selector::Object) => {
                "a label for this type must be a pattern or an enum constant"
            }
            // Text that did not decode may have been any text.
            (_, Some(Value::String(text)), _) => {
                return (!text.contains(&0xfffd)).then(|| Key::String(text.clone()));
            }
            (_, Some(value), _) => {
                return value.as_int().filter(|_| *value != Value::Char(0xfffd)).map(Key::Integer);
            }
            (_, None, _) => "a `case` label must be a constant",
        };
        self.report(Code::NotConstant, span, message);
        None
    }

    fn enum_label(&mut self, expr: ExprId, class: ClassId, name: Name) -> Option<Key> {
        let (program, name) = (self.program, Ident { name, token: self.span(expr).last });
        let mut fields = program.fields_named(class, name.name).iter().copied();
        let Some(field) = fields.find(|it| it.modifiers.contains(Modifiers::ENUM_CONSTANT)) else {
            if !program.may_lack_members(class) {
                let similar =
                    closest(name.name, program.enum_constants(class).iter().map(|it| it.as_str()));
                let message =
                    format!("`{}` has no constant `{}`", program.class_name(class), name.name);
                offer(self.report(Code::UndefinedName, name.span(), message), similar);
            }
            let unknown = self.unresolved(name);
            self.record(expr, unknown);
            return None;
        };
        self.link(name, crate::Target::Member(field.id), field.ty);
        self.tables[expr].meaning = Meaning::Field(field, None);
        self.record(expr, field.ty);
        Some(Key::Constant(field.id))
    }

    fn check_distinct(
        &mut self,
        key: Key,
        label: CaseLabel,
        case: &Case,
        labels: &mut Labels,
    ) -> bool {
        let span = Span { focus: case.span.first, ..self.label_span(label) };
        let rival = match key {
            Key::Default => labels.seen.get(&Key::Unconditional),
            Key::Unconditional => labels.seen.get(&Key::Default),
            _ => None,
        };
        let (first, message) = match (labels.seen.get(&key), rival) {
            (Some(&first), _) if key != Key::Unconditional => {
                (first, "this `switch` already has that label")
            }
            (Some(&first), _) | (_, Some(&first)) => {
                (first, "this `switch` already has a label that matches everything else")
            }
            (None, None) => return labels.seen.insert(key, span).is_none(),
        };
        let first = self.findings.site(first);
        self.report(Code::DuplicateCase, span, message).label(first, "first used here");
        false
    }

    fn check_dominance(&mut self, label: CaseLabel, labels: &Labels) {
        let program = self.program;
        let follows_default = labels.is_default_total
            || self.is_null(label)
            || matches!(label, CaseLabel::Pattern(_));
        let default = labels
            .seen
            .get(&Key::Default)
            .filter(|_| follows_default && !matches!(label, CaseLabel::Default(_)));
        let dominates = |&earlier: &PatternId| match label {
            CaseLabel::Pattern(later) => self.dominates(earlier, later),
            CaseLabel::Constant(expr) if !self.is_null(label) => {
                let (ty, above) = (program.boxed(self.tables[expr].ty), self.tables[earlier].ty);
                !above.is_error()
                    && !matches!(self.body[earlier].kind, PatternKind::Record { .. })
                    && program.is_subtype(ty, program.erasure(above))
            }
            _ => false,
        };
        let earlier = default.copied().or_else(|| {
            labels.unguarded.iter().copied().find(dominates).map(|it| self.body[it].span)
        });
        if let Some(earlier) = earlier.map(|span| self.findings.site(span)) {
            let remedy = Remedy::MoveBefore(self.findings.site(self.label_span(label)), earlier);
            self.report(
                Code::InvalidCase,
                self.label_span(label),
                "this label can never match, as an earlier one comes first",
            )
            .label(earlier, "this takes every value that it would")
            .help("put the more specific case first")
            .remedy(remedy);
        }
    }

    /// Whether `earlier` matches all that `later` does (JLS 14.30.3).
    fn dominates(&self, earlier: PatternId, later: PatternId) -> bool {
        let [wide, narrow] = [earlier, later].map(|it| self.program.erasure(self.tables[it].ty));
        !wide.is_error()
            && !self.program.is_erroneous(narrow)
            && self.program.is_subtype(narrow, wide)
            && match (&self.body[earlier].kind, &self.body[later].kind) {
                (
                    PatternKind::Record { components: first, .. },
                    PatternKind::Record { components: second, .. },
                ) => {
                    first.iter().zip(second).all(|(&first, &second)| self.dominates(first, second))
                }
                (PatternKind::Record { .. }, _) => false,
                _ => true,
            }
    }
}
