//! `assert` (JLS 14.10).

use slc_defs::ClassId;
use slc_defs::hir::Primitive;
use slc_refs::{Ty, Value};

use super::Desugar;
use crate::class::flags;
use crate::tree::{Expr, FieldRef, Position, Stmt, StmtKind};

fn flag(class: ClassId) -> FieldRef {
    FieldRef::new(class, "$assertionsDisabled", Ty::BOOLEAN)
}

impl Desugar<'_> {
    pub(super) fn assertion(
        &mut self,
        condition: Expr,
        message: Option<Expr>,
        at: Position,
    ) -> Stmt {
        let constant = condition.as_constant().and_then(Value::as_boolean);
        if constant == Some(true) {
            return Stmt::empty();
        }
        // As with javac, only the first interface of a nest fixes the status that they all share.
        self.class.has_assertions |=
            self.nest.assertions.is_none() || !self.unit.is_interface(self.class.id);
        let enabled = Expr::static_field(self.assertion_flag()).negated();
        let fails = if constant.is_some() { enabled } else { enabled.and(condition.negated()) };
        let parameter = message.as_ref().map(|it| match it.ty.primitive() {
            Some(Primitive::Byte | Primitive::Short) => Ty::INT,
            Some(_) => it.ty,
            None => self.program.object(),
        });
        let class = self.unit.library("java.lang.AssertionError");
        let error = Expr::construct(class, parameter.as_slice(), message.into_iter().collect());
        Stmt::when(fails, Stmt::throw(error).at(at)).at(at)
    }

    /// An interface can have no such field, so a helper class holds it.
    fn assertion_flag(&mut self) -> FieldRef {
        if !self.program.info(self.class.id).is_interface() {
            return flag(self.class.id);
        }
        self.nest.assertions.unwrap_or_else(|| {
            let field = flag(self.new_helper());
            let code = self.initialize_flag(field);
            let helper = self.helper(field.owner);
            helper.add_field(field, flags::STATIC | flags::FINAL);
            helper.static_code.push(code);
            *self.nest.assertions.insert(field)
        })
    }

    fn initialize_flag(&self, field: FieldRef) -> Stmt {
        let class = Expr::class_literal(self.program, self.nest.top_level.into());
        let is_disabled = class.get("desiredAssertionStatus", Ty::BOOLEAN).negated();
        Expr::static_field(field)
            .assign(is_disabled)
            .statement()
            .at(self.unit.class_start(self.class.id))
    }

    /// Has the class at hand fix its assertion status when it is initialised.
    pub(super) fn finish_assertions(&mut self) {
        if !self.class.has_assertions {
            return;
        }
        let field = self.assertion_flag();
        let code = if field.owner == self.class.id {
            self.class.add_field(field, flags::STATIC | flags::FINAL);
            self.initialize_flag(field)
        } else {
            let read = StmtKind::If(Expr::static_field(field), Box::new(Stmt::empty()), None);
            Stmt::new(read).at(self.unit.class_start(self.class.id))
        };
        self.class.static_code.insert(0, code);
    }
}
