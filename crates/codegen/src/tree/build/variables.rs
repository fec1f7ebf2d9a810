//! Locals, fields and elements: their uses, and their first values.

use slc_defs::hir::{self, ExprId, LocalId, Modifiers};
use slc_defs::{ClassId, MemberId};
use slc_refs::{Field, Meaning, Ty, static_imports};

use super::{Builder, error};
use crate::tree::{Conversion, Expr, ExprKind, FieldRef, Member, Stmt, StmtKind};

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
        place.at(self.position(self.body[id].span.focus))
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
        let member = Member { id: field.id, modifiers: field.modifiers };
        let site = self.qualifier(site, field.id, field.modifiers);
        FieldRef {
            owner: site.class().unwrap_or(field.id.class),
            name: field.id.key.name,
            ty: self.erase(field.ty),
            member: Some(member),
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

    /// The statements that give a field its first value, if it needs any.
    pub(crate) fn field_initializer(&mut self, field: Field, code: &hir::MemberCode) -> Vec<Stmt> {
        let receiver = (!field.modifiers.is_static()).then(|| Expr::this(self.class));
        let place = self.field(field, self.class.into(), receiver);
        let constants = self.typed.field_constants(self.program, field);
        if constants.is_some_and(|it| it.value.is_some()) && field.modifiers.is_static() {
            return Vec::new();
        }
        let sizes = constants.map_or(&[][..], |it| &it.sizes);
        self.initialize(&place, sizes, code.initializer)
    }

    pub(super) fn declare(&mut self, local: LocalId) -> StmtKind {
        let (variable, written) = (self.variable(local), &self.body[local]);
        let (place, sizes) = (self.symbols.read(variable), self.typed.local_sizes(local));
        if written.modifiers.is_static() {
            return StmtKind::DeclareStatic(
                variable,
                self.initialize(&place, sizes, written.initializer),
            );
        }
        if sizes.is_empty() {
            return StmtKind::Declare(
                variable,
                written.initializer.map(|it| self.value_as(it, place.ty)),
            );
        }
        let mut statements = self.initialize(&place, sizes, written.initializer);
        if !self.hoisted.contains(&local) {
            statements.insert(0, Stmt::new(StmtKind::Declare(variable, None)));
        }
        StmtKind::Sequence(statements)
    }

    /// Declares a sized array before its `switch`, as a later case has it without its declaration.
    pub(super) fn hoist(&mut self, local: LocalId) -> Option<Stmt> {
        let sizes = self.typed.local_sizes(local);
        if sizes.is_empty() || self.body[local].modifiers.is_static() {
            return None;
        }
        self.hoisted.push(local);
        let variable = self.variable(local);
        Some(Stmt::declare(variable, sized_array(self.symbols[variable].ty, sizes)))
    }

    fn initialize(
        &mut self,
        place: &Expr,
        sizes: &[u32],
        initializer: Option<ExprId>,
    ) -> Vec<Stmt> {
        let mut statements = Vec::new();
        if !sizes.is_empty() {
            statements.push(place.clone().assign(sized_array(place.ty, sizes)).statement());
        }
        if let Some(initializer) = initializer {
            self.fill(place.clone(), sizes.len(), initializer, &mut statements);
        }
        statements
    }

    /// Stores a value in `place`, whose first `rank` dimensions exist already.
    fn fill(&mut self, place: Expr, rank: usize, value: ExprId, statements: &mut Vec<Stmt>) {
        match self.body[value].kind {
            hir::ExprKind::ArrayInitializer(items) if rank > 0 => {
                for (index, &item) in (0..).zip(&self.body[items]) {
                    self.fill(place.clone().element(Expr::int(index)), rank - 1, item, statements);
                }
            }
            _ => {
                let value = self.value_as(value, place.ty);
                statements.push(place.assign(value).statement());
            }
        }
    }
}

fn sized_array(ty: Ty, sizes: &[u32]) -> Expr {
    Expr::new(ExprKind::NewArray(sizes.iter().map(|it| Expr::int(it.cast_signed())).collect()), ty)
}
