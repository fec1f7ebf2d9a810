//! The start and end of a member's code, and the classes declared inside a body.

use rustc_hash::FxHashMap;
use slc_defs::Code;
use slc_defs::hir::{
    self, Body, ElementRef, LocalClassId, MemberDecl, MemberKind, Placement, Span, StmtKind,
};

use super::state::{Destination, Moment, Reachability};
use super::summary::{Delegation, Exit, FieldUse, Summary, constructor_call};
use super::variable_set::{Variable, VariableSet};
use super::variables::Place;
use super::{Flow, MemberWalk, check_construction, check_default_constructor};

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
    pub(super) fn class(&mut self, id: LocalClassId) {
        let (class, class_id) = (&self.body[id], self.typed.class_id(Some(id)));
        let is_anonymous = class.placement == Placement::Anonymous;
        let mut unassigned = self.member.state.unassigned.clone();
        unassigned.add_all(&self.member.unassigned_outside);
        let mut summaries = Vec::new();
        for (decl, code) in class.decl.members.iter().zip(&class.code) {
            let mut outside = unassigned.clone();
            // Only an anonymous class's initialisers are sure to run at this point.
            if !is_anonymous || decl.key.kind == MemberKind::Method {
                outside.remove_from(self.fields.first());
            }
            let Some(mut summary) = self.member(Some(id), decl, code, outside) else { continue };
            if is_anonymous {
                summary.thrown.iter_mut().for_each(|it| it.is_from_initializer = true);
                self.thrown.append(&mut summary.thrown);
            }
            summaries.push((decl, summary));
        }
        let summaries: Vec<_> = summaries.iter().map(|(decl, it)| (&***decl, it)).collect();
        let owner = self.findings.owner;
        check_construction(self.program, class_id, &class.decl, &summaries, self.findings);
        self.findings.owner = owner;
        if !is_anonymous {
            check_default_constructor(self.program, class_id, self.findings);
        }
        for inner in self.member_classes.remove(&id).unwrap_or_default() {
            self.class(inner);
        }
    }

    /// Walks the body's own member, or one of `class`.
    pub(super) fn member(
        &mut self,
        class: Option<LocalClassId>,
        decl: &MemberDecl,
        code: &hir::Code,
        unassigned_outside: VariableSet,
    ) -> Option<Summary> {
        if code.block.is_none() && code.initializer.is_none() {
            return None;
        }
        let (kind, call) = (decl.key.kind, constructor_call(self.body, decl, code));
        let delegation = call.and_then(|call| Delegation::of(self.typed, call));
        let mut member = MemberWalk {
            class,
            is_constructor: kind == MemberKind::Constructor,
            delegation: delegation.map(|it| it.span),
            unassigned_outside,
            ..MemberWalk::default()
        };
        if kind != MemberKind::Method && delegation.is_none() {
            let own_fields = self.fields.by_class.get(&self.typed.class_id(class));
            member.state.unassigned = own_fields.cloned().unwrap_or_default();
            member.state.unassigned.insert(Variable::OTHER_FIELDS);
        }
        let outer = std::mem::replace(&mut self.member, member);
        let (start, first_thrown, first_read) =
            (self.advance_clock(), self.thrown.len(), self.early_reads.len());

        code.parameters.iter().for_each(|&parameter| self.initialize(parameter));
        self.expressions(code.initializer.as_slice());
        let mut end = decl.name_span();
        if let Some(block) = code.block {
            let span = self.body[block].span;
            if let Some(callee) = self.typed.tables.implicit_super_calls.get(&block) {
                self.throw_declared(&callee.method, Span::token(span.first), true);
            }
            self.statement(block);
            self.check_end(decl, block);
            end = Span::token(span.last);
        }
        if matches!(kind, MemberKind::Method | MemberKind::Constructor) {
            self.check_throws_clause(decl, call.map(|call| self.body[call].span), first_thrown);
        }

        let member = std::mem::replace(&mut self.member, outer);
        let is_plain_field = kind == MemberKind::Field
            && member.fields.is_empty()
            && self.early_reads.len() == first_read
            && self.thrown.len() == first_thrown;
        if kind == MemberKind::Method || is_plain_field {
            return None;
        }
        let thrown = self.thrown.split_off(first_thrown);
        Some(Summary { delegation, thrown, ..self.summarize(member, start, end, first_read) })
    }

    fn summarize(
        &mut self,
        mut member: MemberWalk,
        start: Moment,
        end: Span,
        first_read: usize,
    ) -> Summary {
        let class = self.typed.class_id(member.class);
        let early_reads = self.early_reads.extract_if(first_read.., |it| it.field.class == class);
        let early_reads = early_reads.collect();
        member.fields.sort_unstable();
        member.fields.dedup();
        let (mut first_assignments, mut possible_assignments) = (Vec::new(), Vec::new());
        for assignment in &member.first_assignments {
            if let Place::Field(field) = assignment.place {
                let field_use = FieldUse { field: self.fields.id(field), span: assignment.span };
                if assignment.since < start {
                    first_assignments.push(field_use);
                }
                if member.state.assigned.variables.contains(field) {
                    possible_assignments.push(field_use);
                }
            }
        }
        let mut exits = vec![Exit { span: end, unassigned: member.state.unassigned }];
        exits.extend(member.jumps.into_iter().filter_map(|jump| match jump.destination {
            Destination::Caller(span) => Some(Exit { span, unassigned: jump.state.unassigned }),
            Destination::After(_) | Destination::NextRound(_) => None,
        }));
        Summary {
            fields: member.fields.iter().map(|&field| (field, self.fields.id(field))).collect(),
            early_reads,
            first_assignments,
            exits,
            possible_assignments,
            ..Summary::default()
        }
    }

    /// A method with a result must not reach its end, and an initialiser block must be able to.
    fn check_end(&mut self, decl: &MemberDecl, block: hir::StmtId) {
        let span = self.body[block].span;
        match (decl.key.kind, self.member.reachability) {
            (MemberKind::Method, Reachability::Reachable)
                if !matches!(
                    decl.ty.element,
                    ElementRef::Void | ElementRef::Error | ElementRef::Generic(_)
                ) =>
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

    fn return_advice(&self, block: hir::StmtId) -> &'static str {
        let last = match self.body[block].kind {
            StmtKind::Block(statements) => self.body[statements].last(),
            _ => None,
        };
        match last.map(|&last| &self.body[last].kind) {
            Some(StmtKind::If { otherwise: None, .. }) => {
                "add a `return` for when the last `if`'s condition is false"
            }
            Some(StmtKind::Switch(it)) if it.cases.iter().all(|case| case.label.is_some()) => {
                "add a `default` case that returns, or a `return` after the `switch`"
            }
            Some(StmtKind::While { .. } | StmtKind::For(_) | StmtKind::ForEach { .. }) => {
                "add a `return` for when the loop ends"
            }
            _ => "end every path with `return` or `throw`",
        }
    }
}
