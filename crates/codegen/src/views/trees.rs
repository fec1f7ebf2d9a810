//! The tree of each member, as it is built and before anything is desugared.

use std::sync::Arc;

use slc_defs::hir::MemberKind;
use slc_defs::{ClassId, Db, File, MemberId};
use slc_refs::{Field, Method, Signature, Ty, TypedBody};

use crate::tree::build::{self, Code, ConstructorBody};
use crate::tree::{Expr, Stmt, Symbols, VariableId};
use crate::unit::{Purpose, Unit};

/// Builds the trees of a file's members, one at a time. An enum constant's name and ordinal are
/// no arguments in them.
pub struct Trees<'a> {
    unit: Unit<'a>,
    /// The variables that the trees name.
    pub symbols: Symbols,
}

impl<'a> Trees<'a> {
    /// For `file`, whose bodies these are.
    pub fn new(db: &'a dyn Db, file: File, bodies: &'a [TypedBody]) -> Self {
        let unit = super::unit(db, file, bodies.iter(), Purpose::Slots);
        Self { unit, symbols: Symbols::default() }
    }

    /// A field's initialiser.
    pub fn field(&mut self, field: Field, code: Code<'_>) -> Option<Expr> {
        build::field_value(&self.unit, &mut self.symbols, field, code, Vec::new())
    }

    /// An initialiser block of `class`.
    pub fn initializer(&mut self, class: ClassId, code: Code<'_>) -> Option<Stmt> {
        build::method_body(&self.unit, &mut self.symbols, class, code, Ty::VOID)
    }

    /// The formals and the body of a method or a constructor.
    pub fn method(
        &mut self,
        method: &Method,
        code: Option<Code<'_>>,
    ) -> (Vec<VariableId>, Option<Stmt>) {
        let (Self { unit, symbols }, class) = (self, method.id.class);
        let formals = build::formals(unit, symbols, method, code);
        let body = if method.id.key.kind == MemberKind::Constructor {
            let ConstructorBody { mut prologue, epilogue, start, .. } =
                ConstructorBody::new(unit, symbols, (method, None), code, &formals, Vec::new());
            prologue.extend(epilogue);
            Some(Stmt::block(prologue).at(start))
        } else {
            let result = unit.program_of(class).erasure(method.result);
            code.and_then(|code| build::method_body(unit, symbols, class, code, result))
        };
        (formals, body)
    }

    /// Splits the arguments of a constructor of `class` into its enclosing instance and those of
    /// its formals, and drops the variables that it captures.
    pub fn split_arguments<'e>(
        &self,
        class: ClassId,
        all: &'e [Expr],
    ) -> (Option<&'e Expr>, &'e [Expr]) {
        let own = &all[..all.len().saturating_sub(self.unit.captures(class).len())];
        let has_outer = !self.unit.is_enum_like(class) && self.unit.outer_instance(class).is_some();
        match own.split_first() {
            Some((outer, formals)) if has_outer => (Some(outer), formals),
            _ => (None, own),
        }
    }

    /// A method or constructor as it is declared.
    pub fn declared(&self, method: MemberId) -> Option<&'a Arc<Method>> {
        self.unit.declared(method)
    }

    /// A class's binary name, such as `java/util/Map$Entry`.
    pub fn class_symbol(&self, class: ClassId) -> String {
        self.unit.class_name(class).to_string()
    }

    /// A member as an instruction names it in its own class, such as `java/lang/String.length:()I`.
    pub fn member_symbol(&self, member: MemberId) -> Option<String> {
        let (unit, program) = (&self.unit, self.unit.program_of(member.class));
        let descriptor = match member.key.kind {
            MemberKind::Field => unit.descriptor(
                program.erasure(program.member(member).and_then(Signature::as_field)?.ty),
            ),
            _ => unit.declared_descriptor(unit.declared(member)?),
        };
        Some(format!("{}.{}:{descriptor}", unit.class_name(member.class), member.key.name))
    }
}
