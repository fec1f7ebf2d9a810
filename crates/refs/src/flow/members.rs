//! The start and end of a member's code, and the classes declared inside a body.

use rustc_hash::FxHashMap;
use slc_defs::Code;
use slc_defs::hir::{
    Body, ElementRef, ExprId, LocalClassId, MemberCode, MemberDecl, MemberKind, Placement, Span,
    StmtId, StmtKind,
};

use super::assignments::report_second_assignment;
use super::captures::Capturer;
use super::paths::{Destination, Moment, Paths, Reachability, State};
use super::statements::{Analysis, walk_statement};
use super::summary::{Delegation, Exit, FieldUse, Prologue, Summary, Thrower};
use super::switches::has_default;
use super::variable_set::{Variable, VariableSet};
use super::variables::Tracked;
use super::{Flow, MemberWalk, check_construction, check_default_constructor};
use crate::TypedBody;

/// The member classes of each class of `body`.
pub(super) fn member_classes(body: &Body) -> FxHashMap<LocalClassId, Vec<LocalClassId>> {
    let mut all = FxHashMap::<_, Vec<_>>::default();
    for (id, class) in body.classes.iter() {
        if let (Placement::Member, Some(parent)) = (class.placement, class.parent) {
            all.entry(parent).or_default().push(id);
        }
    }
    all
}

impl Flow<'_> {
    /// Walks a class of this body at the place where it stands.
    pub(super) fn local_class(&mut self, typed: &TypedBody, id: LocalClassId) {
        let (class, class_id) = (&self.body[id], typed.class_id(Some(id)));
        let is_anonymous = class.placement == Placement::Anonymous;
        let mut unassigned = self.paths.state.unassigned.clone();
        unassigned.add_all(&self.member.unassigned_outside);
        let mut summaries = Vec::new();
        for (decl, code) in class.decl.members.iter().zip(&class.code) {
            let mut outside = unassigned.clone();
            // Only an anonymous class's initialisers are sure to run at this point.
            if !is_anonymous || decl.key.kind == MemberKind::Method {
                outside.remove_from(self.fields.first());
            }
            let walk = |flow: &mut Self| flow.member(typed, Some(id), decl, code, outside);
            let Some(mut summary) = self.within(Capturer::Class, class.span, walk) else {
                continue;
            };
            if is_anonymous {
                summary.thrown.iter_mut().for_each(|it| it.is_from_initializer = true);
                self.paths.thrown.append(&mut summary.thrown);
            }
            summaries.push((decl, summary));
        }
        let summaries: Vec<_> = summaries.iter().map(|(decl, it)| (&***decl, it)).collect();
        let owner = self.findings.owner;
        check_construction(self.program, class_id, &class.decl, &summaries, &mut self.findings);
        self.findings.owner = owner;
        if !is_anonymous {
            check_default_constructor(self.program, class_id, &mut self.findings);
        }
        for inner in self.member_classes.remove(&id).unwrap_or_default() {
            self.local_class(typed, inner);
        }
    }

    /// Walks the body's own member, or one of `local_class`.
    pub(super) fn member(
        &mut self,
        typed: &TypedBody,
        local_class: Option<LocalClassId>,
        decl: &MemberDecl,
        code: &MemberCode,
        unassigned_outside: VariableSet,
    ) -> Option<Summary> {
        if code.block.is_none() && code.initializer.is_none() {
            return None;
        }
        let (kind, class) = (decl.key.kind, typed.class_id(local_class));
        let mut state = State::default();
        if kind != MemberKind::Method {
            state.unassigned = self.fields.by_class.get(&class).cloned().unwrap_or_default();
            state.unassigned.insert(Variable::OTHER_FIELDS);
        }
        let member = MemberWalk {
            local_class,
            class: Some(class),
            unassigned_outside,
            ..Default::default()
        };
        let outer = std::mem::replace(&mut self.member, member);
        let around = self.paths.enter(state);
        self.paths.keeps_returns = kind == MemberKind::Constructor;
        let (start, first_read) = (self.paths.advance_clock(), self.early_reads.len());

        code.parameters.iter().for_each(|&parameter| self.initialize(parameter));
        self.expressions(code.initializer.as_slice());
        let mut end = decl.name_span();
        if let Some(block) = code.block {
            let span = self.body[block].span;
            if let Some(callee) = self.tables.implicit_super_calls.get(&block) {
                let opening = Span::token(span.first);
                self.throw_declared(&callee.method, opening, Thrower::ImplicitSuperCall);
            }
            walk_statement(self, block);
            self.check_end(decl, block);
            end = Span::token(span.last);
        }
        if matches!(kind, MemberKind::Method | MemberKind::Constructor) {
            self.check_throws_clause(typed, decl, code);
        }

        let (member, paths) = (std::mem::replace(&mut self.member, outer), self.paths.exit(around));
        let is_plain_field = kind == MemberKind::Field
            && member.fields.is_empty()
            && self.early_reads.len() == first_read
            && paths.thrown.is_empty();
        if kind == MemberKind::Method || is_plain_field {
            return None;
        }
        let early_reads = self.early_reads.extract_if(first_read.., |it| it.field.class == class);
        Some(Summary {
            delegation: code.constructor_call.and_then(|call| Delegation::of(typed, call)),
            early_reads: early_reads.collect(),
            ..self.summarize(member, paths, start, end)
        })
    }

    /// Goes past a `this(…)` or `super(…)`, which ends the constructor's prologue (JLS 8.8.7).
    pub(super) fn end_prologue(&mut self, call: ExprId, is_super: bool) {
        let (mut prologue, state) = (Prologue::default(), &self.paths.state);
        for assignment in &self.paths.first_assignments {
            if let Tracked::Field(variable) = assignment.target
                && state.assigned.variables.contains(variable)
            {
                let field = self.fields.id(variable);
                prologue.possible_assignments.push(FieldUse { field, span: assignment.span });
                if !state.unassigned.contains(variable) {
                    prologue.definitely_assigned.push(field);
                }
            }
        }
        if is_super {
            self.member.prologue = prologue;
            return;
        }
        let call = self.body[call].span;
        self.member.delegation = Some(call);
        if let Some(early) = prologue.possible_assignments.first() {
            let cause = (self.findings.site(early.span), "assigned here, and again by `this(…)`");
            report_second_assignment(&mut self.findings, early.field.key.name, call, Some(cause));
        }
    }

    fn summarize(&self, mut member: MemberWalk, paths: Paths, start: Moment, end: Span) -> Summary {
        member.fields.sort_unstable();
        member.fields.dedup();
        let (mut first_assignments, mut possible_assignments) = (Vec::new(), Vec::new());
        for assignment in &paths.first_assignments {
            if let Tracked::Field(field) = assignment.target {
                let field_use = FieldUse { field: self.fields.id(field), span: assignment.span };
                if assignment.since < start
                    && !member.prologue.possible_assignments.contains(&field_use)
                {
                    first_assignments.push(field_use);
                }
                if paths.state.assigned.variables.contains(field) {
                    possible_assignments.push(field_use);
                }
            }
        }
        let mut exits = vec![Exit { span: end, unassigned: paths.state.unassigned }];
        exits.extend(paths.jumps.into_iter().filter_map(|jump| match jump.destination {
            Destination::Return(span) => Some(Exit { span, unassigned: jump.state.unassigned }),
            _ => None,
        }));
        Summary {
            prologue: member.prologue,
            fields: member.fields.iter().map(|&field| (field, self.fields.id(field))).collect(),
            first_assignments,
            exits,
            possible_assignments,
            thrown: paths.thrown,
            ..Summary::default()
        }
    }

    /// A method with a result must not reach its end, and an initialiser block must be able to.
    fn check_end(&mut self, decl: &MemberDecl, block: StmtId) {
        let span = self.body[block].span;
        match (decl.key.kind, self.paths.reachability) {
            (MemberKind::Method, Reachability::Reachable)
                if !matches!(decl.ty.element, ElementRef::Void | ElementRef::Error) =>
            {
                let message = format!("`{}` can end without returning a value", decl.key.name);
                let (result, help) = (self.findings.site(decl.ty.span), self.return_advice(block));
                self.findings
                    .report(Code::MissingReturn, Span::token(span.last), message)
                    .label(result, "it must return this type")
                    .help(help);
            }
            (MemberKind::Initializer, Reachability::Unreachable) => {
                let first = span.first.saturating_sub(decl.modifiers.is_static().into());
                let opening = Span { first, focus: first, last: span.first };
                let message = "this initialiser can never reach its end";
                self.findings
                    .report(Code::InitializerCannotComplete, opening, message)
                    .help("put the `throw` or the endless loop under a condition");
            }
            _ => {}
        }
    }

    pub(super) fn return_advice(&self, block: StmtId) -> &'static str {
        let last = match self.body[block].kind {
            StmtKind::Block(statements) => self.body[statements].last(),
            _ => None,
        };
        match last.map(|&last| &self.body[last].kind) {
            Some(StmtKind::If { otherwise: None, .. }) => {
                "add a `return` for when the last `if`'s condition is false"
            }
            Some(StmtKind::Switch(it)) if !has_default(it) => {
                "add a `default` case that returns, or a `return` after the `switch`"
            }
            Some(StmtKind::While { .. } | StmtKind::For(_) | StmtKind::ForEach { .. }) => {
                "add a `return` for when the loop ends"
            }
            _ => "end every path with `return` or `throw`",
        }
    }
}
