//! The code of a member, and of the classes declared inside it.

use slc_defs::hir::{
    ClassKind, Context, ExprId, ExprKind, LocalClassId, MemberCode, MemberKind, Node, Placement,
    Span, StmtId,
};
use slc_defs::{Code, Site};

use super::{Meaning, Purpose, Walk, implicit_super_call};
use crate::constant::{operand_constants, with_stack_room};
use crate::findings::{Findings, Keep};
use crate::{Field, FieldConstants, Method, Signature, Ty, declarations};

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
        if let (Signature::Method(element), Some(default)) = (signature, code.initializer) {
            self.element_value(default, element.result);
        }
        match (code.block, signature.as_method()) {
            (Some(block), Some(method)) if method.id.key.kind == MemberKind::Constructor => {
                self.constructor(method, code, block);
            }
            (Some(block), _) => self.statement(block),
            (None, _) => {}
        }
        if !code.annotations.is_empty() {
            self.annotations(code);
        }
    }

    fn constructor(&mut self, method: &Method, code: &MemberCode, block: StmtId) {
        let (program, class, body) = (self.program, self.class(), self.body);
        self.frame.constructor_call = code.constructor_call;
        let mut has_call = code.constructor_call.is_some();
        if has_call {
            self.resolver.context = Context::EarlyConstruction;
        } else if body.exprs.values().any(|it| matches!(it.kind, ExprKind::ConstructorCall(_))) {
            body.walk(Node::Stmt(block), &mut |node| {
                has_call |= matches!(node, Node::Expr(it) if matches!(body[it].kind, ExprKind::ConstructorCall(_)));
                !has_call
            });
        }
        // A call that is misplaced or cut short is the one mistake.
        if !has_call && !body.has_errors {
            let callee = implicit_super_call(
                program,
                class,
                Span::token(body[block].span.first),
                self.findings,
            );
            self.tables.implicit_super_calls.extend(callee.map(|callee| (block, callee)));
        }
        self.statement(block);
        if program.info(class).header.kind == ClassKind::Record
            && !body.has_errors
            && !method.is_broken()
        {
            self.check_record_delegation(method, code);
        }
    }

    /// A record's canonical constructor sets its fields, and each other must call it (JLS 8.10.4).
    fn check_record_delegation(&mut self, method: &Method, code: &MemberCode) {
        let program = self.program;
        let components = program.record_components(self.class());
        let is_canonical = declarations::is_canonical(program, method);
        let calls_this = |&call: &ExprId| matches!(&self.body[call].kind, ExprKind::ConstructorCall(it) if !it.is_super);
        let message = match code.constructor_call {
            Some(call) if is_canonical => {
                self.tables[call].meaning = Meaning::None;
                "a record's canonical constructor cannot call another"
            }
            call if !is_canonical
                && call.filter(calls_this).is_none()
                && components.iter().all(|it| !it.ty.has_error()) =>
            {
                "a record's constructor must call `this(…)`, unless its parameters are the components"
            }
            _ => return,
        };
        self.report(Code::InvalidRecord, self.member().name_span(), message);
    }

    /// Walks a field's sizes and, if it may be constant or `is_whole`, its initialiser.
    fn field_initializer(
        &mut self,
        field: Field,
        code: &MemberCode,
        is_whole: bool,
    ) -> FieldConstants {
        let outer_depth = std::mem::take(&mut self.constant_depth);
        let sizes = self.sizes(code.sizes, field.ty, self.member().name_span());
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
        let silent = Findings::new(self.findings.owner, Keep::Nothing);
        let outer_findings = std::mem::replace(self.findings, silent);
        let constants = self.in_member(local.id, &class.decl.members[position], |walk| {
            with_stack_room(|| walk.evaluate(field, &class.code[position]))
        });
        *self.findings = outer_findings;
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
            self.in_member(local.id, member, |walk| walk.member_code(code, signature));
        }
        for &member_class in &local.member_classes {
            self.local_class(member_class);
        }
        program.this_type(local.id)
    }
}
