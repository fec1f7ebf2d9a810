//! Locals, fields and elements: their uses, and their first values.

use slc_defs::hir::{self, ExprId, LocalId, Modifiers};
use slc_defs::{ClassId, MemberId};
use slc_refs::{Field, Meaning, Ty, static_imports};

use super::{Builder, error};
use crate::tree::{Conversion, Expr, ExprKind, FieldRef, Stmt, StmtKind};

impl Builder<'_> {
    /// The value of a variable. A constant field is inlined however it is reached (JLS 13.1).
    pub(super) fn read(&mut self, id: ExprId) -> Expr {
        let mut place = self.place(id);
        let Meaning::Field(field, _) = self.typed[id].meaning else { return place };
        let constants = self.typed.field_constants(self.program, field);
        let Some(value) = constants.and_then(|it| it.value.clone()) else { return place };
        let first = match place.take().kind {
            ExprKind::Field(Some(receiver), _) => {
                let ty = receiver.ty;
                vec![Expr::new(ExprKind::Convert(Conversion::NonNull, receiver), ty).statement()]
            }
            ExprKind::Let(first, _) => first,
            _ => Vec::new(),
        };
        Expr::new(ExprKind::Constant(value), self.type_of(id)).after(first)
    }

    /// A variable. A static field that is named through a value comes after that value.
    pub(super) fn place(&mut self, id: ExprId) -> Expr {
        let id = self.body.without_parentheses(id);
        let place = match (&self.typed[id].meaning, &self.body[id].kind) {
            (&Meaning::Local(local), _) => self.local(local),
            (&Meaning::Field(field, this), &hir::ExprKind::Name { .. }) => {
                let owner = this.unwrap_or_else(|| self.implicit_qualifier(field.id));
                self.field(field, owner.into(), this.map(Expr::this))
            }
            (&Meaning::Field(field, _), &hir::ExprKind::Select { receiver, .. }) => {
                let site = self.qualifier(self.type_of(receiver), field.id, field.modifiers);
                if field.modifiers.is_static() {
                    let first = self.discarded_receiver(receiver, field.id.class);
                    self.field(field, site, None).after(first)
                } else {
                    let receiver = self.value_as(receiver, site);
                    self.field(field, site, Some(receiver))
                }
            }
            (Meaning::ArrayLength, &hir::ExprKind::Select { receiver, .. }) => {
                self.value(receiver).length()
            }
            (&Meaning::ArrayElement { array, index }, _) => {
                self.value(array).element(self.value_as(index, Ty::INT))
            }
            (Meaning::ListElement, &hir::ExprKind::Index { base, index }) => {
                let list = self.value_as(base, self.unit.known(slc_defs::KnownClass::List));
                let operands = Box::new([list, self.value_as(index, Ty::INT)]);
                Expr::new(ExprKind::ListElement(operands), self.program.object())
            }
            _ => error(),
        };
        Expr { source: Some(id), ..place.at(self.position(self.body[id].span.focus)) }
    }

    fn local(&mut self, local: LocalId) -> Expr {
        let variable = self.variable(local);
        let read = self.symbols.read(variable);
        if !self.body[local].modifiers.contains(Modifiers::REF) {
            return read;
        }
        Expr::new(ExprKind::Referent(Box::new(read)), self.erase(self.typed[local].ty))
    }

    /// The evaluation of what stands before the name of a static member.
    pub(super) fn discarded_receiver(&mut self, receiver: ExprId, owner: ClassId) -> Vec<Stmt> {
        match self.typed[receiver].meaning {
            Meaning::Type | Meaning::Package(_) => Vec::new(),
            _ if matches!(self.body[receiver].kind, hir::ExprKind::Super(_)) => Vec::new(),
            _ => vec![self.value(receiver).convert(self.program, owner.into()).statement()],
        }
    }

    pub(super) fn field_ref(&self, field: Field, site: Ty) -> FieldRef {
        let site = self.qualifier(site, field.id, field.modifiers);
        FieldRef {
            owner: site.class().unwrap_or(field.id.class),
            name: field.id.key.name,
            ty: self.erase(field.ty),
            member: Some(field.into()),
        }
    }

    fn field(&self, field: Field, site: Ty, receiver: Option<Expr>) -> Expr {
        let field = self.field_ref(field, site);
        Expr::new(ExprKind::Field(receiver.map(Box::new), field), field.ty)
    }

    /// The type that an instruction names for a member that is sought in `site` (JLS 13.1).
    pub(super) fn qualifier(&self, site: Ty, member: MemberId, modifiers: Modifiers) -> Ty {
        let (program, owner) = (self.program, member.class);
        let is_inherited = |class| match Ty::from(owner) == program.object() {
            true => program.info(class).is_interface(),
            false => !modifiers.contains(Modifiers::PRIVATE) && program.is_subclass(class, owner),
        };
        site.class().filter(|&it| it != owner && is_inherited(it)).unwrap_or(owner).into()
    }

    /// The class in which a static member that has only a simple name is found.
    pub(super) fn implicit_qualifier(&self, member: MemberId) -> ClassId {
        let (program, owner) = (self.program, member.class);
        let has_it = |&class: &ClassId| {
            let name = member.key.name;
            match member.key.kind {
                hir::MemberKind::Field => {
                    program.fields_named(class, name).iter().any(|it| it.id == member)
                }
                _ => program.methods_named(class, name).iter().any(|it| it.id == member),
            }
        };
        if owner == self.class || program.info(owner).is_globals() {
            return owner;
        }
        match program.enclosing_classes(self.class).find(has_it) {
            Some(class) if class == self.class => class,
            Some(_) if program.can_access_class(program.accessor(self.class), owner) => owner,
            Some(class) => class,
            None => {
                let imports = static_imports(program.db, self.unit.file);
                let imported =
                    imports.named(member.key.name).chain(imports.on_demand.iter().copied());
                imported.flatten().find(has_it).unwrap_or(owner)
            }
        }
    }

    pub(super) fn declare(&mut self, local: LocalId) -> StmtKind {
        let (variable, written) = (self.variable(local), &self.body[local]);
        let value = written.initializer.map(|it| self.value_as(it, self.symbols[variable].ty));
        match self.typed.local_sizes(local) {
            _ if written.modifiers.is_static() => StmtKind::DeclareStatic(variable, value),
            [] => StmtKind::Declare(variable, value),
            _ => StmtKind::DeclareSized(variable, value),
        }
    }
}
