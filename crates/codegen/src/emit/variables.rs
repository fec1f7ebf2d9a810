//! Locals, fields and elements: their slots, loads and stores.

use slc_classfile::Op;
use slc_classfile::write::Local;
use slc_defs::hir::{BinaryOperator, Primitive};
use slc_defs::{ClassId, Name};
use slc_refs::{Ty, Value};

use super::{Emitter, family, width};
use crate::metadata::{CodeSite, variable_signature};
use crate::tree::{Expr, ExprKind, Update, UpdateForm, VariableId};

/// The member of the family of `iaload` or `iastore` for elements of this type.
pub(super) fn element_op(first: Op, element: Ty) -> Op {
    first.plus(match element.primitive() {
        Some(Primitive::Boolean | Primitive::Byte) => 5,
        Some(Primitive::Char) => 6,
        Some(Primitive::Short) => 7,
        _ => family(element),
    })
}

impl<'a> Emitter<'a, '_> {
    pub(super) fn declare_this(&mut self, class: ClassId, is_constructor: bool) {
        let (unit, this) =
            (self.unit, self.code.this(&self.unit.class_name(class), is_constructor));
        self.this = Some(this);
        if unit.options.variables {
            let program = unit.program_of(class);
            let signature =
                variable_signature(unit, program, program.this_type(class), self.code.pool);
            self.code.describe(this, "this", &unit.descriptor(class.into()), signature.as_deref());
        }
    }

    /// Gives a variable the next free slot.
    pub(super) fn declare(&mut self, variable: VariableId) -> Local {
        let symbol = self.symbols[variable];
        let local = self.temporary(symbol.ty);
        self.locals.insert(variable, local);
        self.describe(variable, local, true);
        self.observe_slot(variable, local);
        if let Some((typed, written)) = self.unit.local(symbol)
            && !(typed.body.code.annotations.is_empty() && typed.body.classes.is_empty())
        {
            self.sites.push((typed, CodeSite::Variable(written, local)));
        }
        local
    }

    /// A cell has the slots of the variable that it holds, so that passing one with `ref` moves no other.
    pub(super) fn declare_cell(&mut self, cell: VariableId, array: &'a Expr) {
        let held = self.symbols.cells[&cell];
        let slots = self.locals.get(&held).copied();
        let slots = slots.unwrap_or_else(|| self.temporary(self.symbols[held].ty));
        self.value(array);
        let local = self.code.replace(slots, &self.unit.descriptor(array.ty));
        self.code.store(local);
        self.locals.insert(cell, local);
        self.observe_slot(held, local);
    }

    pub(super) fn temporary(&mut self, ty: Ty) -> Local {
        self.code.declare(&self.unit.descriptor(ty))
    }

    /// Names a variable for debuggers.
    pub(super) fn describe(&mut self, variable: VariableId, local: Local, has_signature: bool) {
        let (unit, symbol) = (self.unit, self.symbols[variable]);
        if !unit.options.variables
            || symbol.name == Name::EMPTY
            || (symbol.name == Name::UNDERSCORE && unit.release > 8)
        {
            return;
        }
        let written =
            unit.local(symbol).map(|(typed, it)| (typed.extend(unit.program), typed[it].ty));
        let generic = written.or(symbol.generic.map(|(class, ty)| (unit.program_of(class), ty)));
        let signature = generic.filter(|_| has_signature).and_then(|(program, ty)| {
            (program.erasure(ty) == symbol.ty)
                .then(|| variable_signature(unit, program, ty, self.code.pool))?
        });
        self.code.describe(
            local,
            symbol.name.as_str(),
            &unit.descriptor(symbol.ty),
            signature.as_deref(),
        );
    }

    /// Pushes what a load or a store of a variable needs, and gives its number of slots.
    pub(super) fn address(&mut self, variable: &'a Expr) -> u8 {
        match &variable.kind {
            ExprKind::Field(Some(receiver), _) => {
                self.value(receiver);
                1
            }
            ExprKind::Element(operands) => {
                self.values(&**operands);
                2
            }
            _ => 0,
        }
    }

    fn local(&mut self, variable: VariableId) -> Local {
        // Only code that nothing reaches can lack the declaration, and the assembler checks that.
        let known =
            self.locals.get(&variable).copied().or_else(|| self.observed.as_ref()?.stand_in);
        known.unwrap_or_else(|| self.declare(variable))
    }

    /// Whether a variable needs no slot, as it is a constant and no debugger will ask for it.
    pub(super) fn is_inlined(&self, variable: VariableId) -> bool {
        let local = self.unit.local(self.symbols[variable]);
        !self.unit.options.variables
            && local.is_some_and(|(typed, it)| typed[it].constant.is_some())
    }

    pub(super) fn load(&mut self, variable: &Expr) {
        match variable.kind {
            ExprKind::Variable(id) => {
                let local = self.local(id);
                self.code.load(local);
            }
            ExprKind::Field(None, field) => self.field(Op::getstatic, field),
            ExprKind::Field(Some(_), field) => self.field(Op::getfield, field),
            ExprKind::Element(_) => self.code.op(element_op(Op::iaload, variable.ty)),
            _ => self.error(variable.ty),
        }
    }

    fn store(&mut self, variable: &Expr) {
        match variable.kind {
            ExprKind::Variable(id) => {
                let local = self.local(id);
                self.code.store(local);
            }
            ExprKind::Field(None, field) => self.field(Op::putstatic, field),
            ExprKind::Field(Some(_), field) => self.field(Op::putfield, field),
            ExprKind::Element(_) => self.code.op(element_op(Op::iastore, variable.ty)),
            _ => self.error(Ty::VOID),
        }
    }

    /// Copies the `slots` on top of the stack to below the `depth` that follow them.
    pub(super) fn duplicate(&mut self, slots: u8, depth: u8) {
        if slots > 0 {
            self.code.op(Op::dup.plus(3 * (slots - 1) + depth));
        }
    }

    pub(super) fn assign(&mut self, variable: &'a Expr, value: &'a Expr, is_used: bool) {
        let depth = self.address(variable);
        self.value(value);
        self.duplicate(width(variable.ty) * u8::from(is_used), depth);
        self.store(variable);
    }

    pub(super) fn update(&mut self, update: &'a Update, is_used: bool) {
        let Update { target, operator, within, operand, form, .. } = update;
        let (keeps_old, keeps_new) =
            (is_used && *form == UpdateForm::Postfix, is_used && *form != UpdateForm::Postfix);
        if let Some((variable, amount)) = increment(update) {
            let local = self.local(variable);
            keeps_old.then(|| self.code.load(local));
            match i16::try_from(amount) {
                Ok(small) if target.ty == Ty::INT => self.code.increment(local, small),
                _ => {
                    self.code.load(local);
                    self.code.int(amount.wrapping_abs());
                    self.code.op(if amount < 0 { Op::isub } else { Op::iadd });
                    self.convert_primitive(Ty::INT, target.ty);
                    self.code.store(local);
                }
            }
            keeps_new.then(|| self.code.load(local));
            return;
        }
        let depth = if within.is_reference() {
            self.append_to(target, operand)
        } else {
            let depth = self.address(target);
            self.duplicate(depth, 0);
            self.load(target);
            self.duplicate(width(target.ty) * u8::from(keeps_old), depth);
            self.convert_primitive(target.ty, *within);
            self.value(operand);
            self.operate(*operator, *within, operand.ty);
            self.convert_primitive(*within, target.ty);
            depth
        };
        self.duplicate(width(target.ty) * u8::from(keeps_new), depth);
        self.store(target);
    }
}

/// The local and the amount of an update that works in place, if it can with `iinc`.
fn increment(update: &Update) -> Option<(VariableId, i32)> {
    let ExprKind::Variable(variable) = update.target.kind else { return None };
    let fits = update.target.ty == Ty::INT || update.form != UpdateForm::Compound;
    let amount = update.operand.as_constant().and_then(Value::as_int).filter(|_| fits)?;
    match update.operator {
        BinaryOperator::Add => Some((variable, amount)),
        BinaryOperator::Subtract => Some((variable, amount.wrapping_neg())),
        _ => None,
    }
}
