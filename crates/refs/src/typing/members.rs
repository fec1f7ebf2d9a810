//! The code of a member, and of the classes declared inside it.

use slc_defs::hir::{
    Code as MemberCode, ExprKind, LocalClassId, MemberKind, Placement, StmtId, StmtKind,
};
use slc_defs::{Code, Site};

use super::{Frame, Purpose, Walk, implicit_super_call};
use crate::constant::{operand_constants, with_stack_room};
use crate::findings::{Findings, Keep};
use crate::{Field, FieldConstants, Signature, Ty, declarations};

impl Walk<'_> {
    /// Walks the code of the present frame's member.
    pub(super) fn member_code(&mut self, code: &MemberCode, signature: &Signature) {
        match signature {
            Signature::Field(field) => {
                self.saw_unknown |= field.ty.is_error();
                let constants = self.field_initializer(*field, code, true);
                self.tables.field_constants.entry(field.id).or_insert(constants);
            }
            Signature::Method(method) => {
                self.frame.result = method.result;
                self.saw_unknown |= method.result.is_error() || method.is_broken();
                for (&parameter, formal) in code.parameters.iter().zip(&method.formals) {
                    self.tables[parameter].ty =
                        self.record_type(self.body[parameter].ty, formal.ty);
                }
            }
            Signature::Initializer => {}
        }
        if let Some(block) = code.block {
            if self.frame.member.key.kind == MemberKind::Constructor {
                self.start_constructor(block);
            }
            self.statement(block);
        }
    }

    fn start_constructor(&mut self, block: StmtId) {
        let body = self.body;
        let first = match body[block].kind {
            StmtKind::Block(statements) => body[statements].first().map(|&first| &body[first].kind),
            _ => None,
        };
        if let Some(&StmtKind::Expression(first)) = first
            && matches!(body[first].kind, ExprKind::ConstructorCall(_))
        {
            self.frame.first_expression = Some(first);
            return;
        }
        // A call that is misplaced or cut short is the one mistake.
        let own_tokens = body[block].span;
        let may_call = |expr: &slc_defs::hir::Expr| {
            matches!(expr.kind, ExprKind::ConstructorCall(_))
                && own_tokens.contains(expr.span.first)
                && self.class_at(expr.span.first) == self.frame.local_class
        };
        let span = slc_defs::hir::Span::token(own_tokens.first);
        let reported = self.findings.diagnostics.len();
        let is_excused = body.has_errors || body.exprs.values().any(may_call);
        let callee = implicit_super_call(self.program, self.class(), span, self.findings);
        self.tables.implicit_super_calls.extend(callee.map(|callee| (block, callee)));
        if is_excused {
            self.findings.diagnostics.truncate(reported);
        }
    }

    /// The innermost class of this body that contains `token`.
    fn class_at(&self, token: u32) -> Option<LocalClassId> {
        let scopes = std::iter::successors(self.body.scope_at(token), |&it| self.body[it].parent);
        scopes.into_iter().find_map(|scope| match self.body[scope].kind {
            slc_defs::hir::ScopeKind::Class(class) => Some(class),
            _ => None,
        })
    }

    /// Walks a field's sizes and, if it may be constant or `is_whole`, its initialiser.
    fn field_initializer(
        &mut self,
        field: Field,
        code: &MemberCode,
        is_whole: bool,
    ) -> FieldConstants {
        let outer_depth = std::mem::take(&mut self.constant_depth);
        let sizes = self.sizes(code.sizes, field.ty, self.frame.member.name_span());
        let initializer = code.initializer.filter(|_| is_whole || code.is_constant_shaped);
        let value = initializer.and_then(|it| self.initialize(it, field.ty, &sizes));
        let value = value.filter(|_| field.modifiers.is_final() && code.is_constant_shaped);
        let depth = std::mem::replace(&mut self.constant_depth, outer_depth);
        FieldConstants { value, sizes, depth }
    }

    /// The constants of the present frame's field.
    pub(super) fn evaluate(&mut self, field: Field, code: &MemberCode) -> FieldConstants {
        self.field_initializer(field, code, false)
    }

    /// The constants of any field. Those of this body's classes are found here, on first use.
    pub(super) fn constants_of(&mut self, field: Field) -> Option<FieldConstants> {
        let program = self.program;
        if !program.may_have_constants(field) {
            return None;
        }
        let Some(local) = program.local(field.id.class) else {
            return match self.purpose {
                Purpose::Check => program.field_constants(field).cloned(),
                Purpose::Evaluate => Some(operand_constants(program.db, field.id)),
                Purpose::ListReads => {
                    self.fields_read.push(field.id);
                    None
                }
            };
        };
        if let Some(known) = self.tables.field_constants.get(&field.id) {
            return Some(known.clone());
        }
        // A field that is reached again while it is evaluated is not a constant.
        self.tables.field_constants.insert(field.id, FieldConstants::default());
        let (class, position) = (&self.body[local.index], local.scope.position(field.id.key)?);
        let frame = Frame::new(program, local.id, &class.decl.members[position]);
        let outer_frame = std::mem::replace(&mut self.frame, frame);
        let silent = Findings::new(self.findings.owner, Keep::Nothing);
        let outer_findings = std::mem::replace(self.findings, silent);
        let constants = with_stack_room(|| self.evaluate(field, &class.code[position]));
        (self.frame, *self.findings) = (outer_frame, outer_findings);
        self.tables.field_constants.insert(field.id, constants.clone());
        Some(constants)
    }

    /// Checks a class of this body and walks its code. Its type is the result.
    pub(super) fn local_class(&mut self, index: LocalClassId) -> Ty {
        let (program, class) = (self.program, &self.body[index]);
        let Some(all) = program.local_classes else { return Ty::ERROR };
        let (local, name) = (all.at(index), class.decl.header.name);
        if class.placement == Placement::Local
            && let Some(earlier) =
                all.in_scope(self.class(), name.name, name.token).find(|&other| other != local.id)
        {
            let message = format!("class `{}` is already declared", name.name);
            self.report(Code::Redeclared, class.decl.header.report_span(), message)
                .label(Site::Class(earlier), "first declared here");
        }
        declarations::check_class(program, local.id, self.findings);
        self.saw_unknown |= !program.hierarchy(local.id).is_complete;
        let members = class.decl.members.iter().zip(&class.code);
        for ((member, code), signature) in members.zip(&program.signatures(local.id).members) {
            let outer = std::mem::replace(&mut self.frame, Frame::new(program, local.id, member));
            self.member_code(code, signature);
            self.frame = outer;
        }
        for &member_class in &local.member_classes {
            self.local_class(member_class);
        }
        local.id.into()
    }
}
