//! What SL adds to Java: lists and `ref`.
//!
//! A `ref` argument is a lambda `(write, value) -> write ? variable = value : variable`. A local
//! that is passed so lives in an array of one element, which the lambda captures.

use slc_defs::{KnownClass, Name};
use slc_refs::Ty;

use super::Desugar;
use crate::class::{Class, ClassOrigin, Definition, MethodHeader, MethodOrigin, Parameter, flags};
use crate::tree::{
    Child, Dispatch, Expr, ExprKind, Function, FunctionCode, FunctionForm, FunctionShape,
};
use crate::tree::{MethodRef, Stmt, StmtKind, Symbols, VariableId};
use crate::unit::Unit;

/// The one method of the reference interface for a variable of type `referent`.
fn access(unit: &Unit, interface: Ty, referent: Ty) -> MethodRef {
    let value = if referent.is_reference() { unit.program.object() } else { referent };
    MethodRef::new(interface, "access", &[Ty::BOOLEAN, value], value)
}

pub(super) fn reference_interfaces(unit: &Unit, symbols: &mut Symbols) -> Vec<Class> {
    let interface = |(id, referent): (slc_defs::ClassId, Ty)| {
        let MethodRef { name, parameters, result, .. } = access(unit, id.into(), referent);
        let formal = |&ty| Parameter { flags: 0, name: Name::EMPTY, ty, is_formal: true };
        let header = MethodHeader {
            flags: flags::PUBLIC | flags::ABSTRACT,
            name,
            parameters: parameters.iter().map(formal).collect(),
            result,
            origin: MethodOrigin::Synthetic(Vec::new()),
        };
        let parameters = parameters.iter().map(|&ty| symbols.temporary(ty)).collect();
        let methods = vec![Definition { header, parameters, body: None }];
        Class { id, origin: ClassOrigin::Reference, fields: Vec::new(), methods }
    };
    unit.references.take().into_iter().map(interface).collect()
}

impl Desugar<'_> {
    pub(super) fn list(&mut self, items: Vec<Expr>) -> Expr {
        let (class, object) = (self.unit.library("java.util.ArrayList"), self.program.object());
        let (new, list) =
            (Expr::construct(class, &[], Vec::new()), self.unit.known(KnownClass::List));
        if items.is_empty() {
            return new.widen(list);
        }
        let mut first = Vec::new();
        let made = self.symbols.keep(new, &mut first);
        for item in items {
            let add = MethodRef::new(class, "add", &[object], Ty::BOOLEAN);
            first.push(Expr::call(Dispatch::Virtual, add, vec![made.clone(), item]).statement());
        }
        made.widen(list).after(first)
    }

    /// The value of an element of a list, or of a `ref` parameter.
    pub(super) fn read_indirectly(&mut self, variable: Expr) -> Expr {
        let (program, Expr { kind, ty, at, .. }) = (self.program, variable);
        match kind {
            ExprKind::ListElement(operands) => {
                let get = MethodRef::new(self.unit.known(KnownClass::List), "get", &[Ty::INT], ty);
                Expr::call(Dispatch::Virtual, get, Vec::from(*operands)).at(at)
            }
            ExprKind::Referent(reference) => {
                let method = access(self.unit, reference.ty, ty);
                let operands = vec![*reference, Expr::boolean(false), Expr::zero(program, ty)];
                Expr::call(Dispatch::Virtual, method, operands).at(at).convert(program, ty)
            }
            kind => Expr::new(kind, ty).at(at),
        }
    }

    /// An assignment to one of those.
    pub(super) fn write_indirectly(&mut self, mut variable: Expr, value: Expr) -> Expr {
        let (mut first, ty, at) = (Vec::new(), variable.ty, variable.at);
        self.stabilize(&mut variable, &mut first);
        match variable.kind {
            ExprKind::Referent(reference) => {
                let method = access(self.unit, reference.ty, ty);
                Expr::call(Dispatch::Virtual, method, vec![*reference, Expr::boolean(true), value])
                    .at(at)
                    .convert(self.program, ty)
            }
            ExprKind::ListElement(operands) => {
                let (value, [list, index]) =
                    (self.symbols.keep(value.widen(ty), &mut first), *operands);
                let set =
                    MethodRef::new(self.unit.known(KnownClass::List), "set", &[Ty::INT, ty], ty);
                first.push(
                    Expr::call(Dispatch::Virtual, set, vec![list, index, value.clone()])
                        .at(at)
                        .statement(),
                );
                value.after(first)
            }
            _ => value,
        }
    }

    /// `ref variable`, as an object of `interface`.
    pub(super) fn reference(&mut self, mut variable: Expr, interface: Ty) -> Expr {
        let (program, at, mut first) = (self.program, variable.at, Vec::new());
        match variable.kind {
            ExprKind::Referent(reference) if reference.ty == interface => return *reference,
            ExprKind::Referent(_) => {}
            ExprKind::Variable(local) if !self.is_static(local) => {
                let cell = self.cell(local);
                variable = self.symbols.read(cell).element(Expr::int(0));
            }
            _ => {
                self.stabilize(&mut variable, &mut first);
                first.extend(self.address_check(&variable));
            }
        }
        let method = access(self.unit, interface, variable.ty);
        let (result, parameters) = (method.result, method.parameters.clone());
        let [is_write, value] = [Ty::BOOLEAN, result].map(|ty| self.symbols.temporary(ty));
        let write = variable.clone().assign(self.symbols.read(value).convert(program, variable.ty));
        let choice = Box::new([self.symbols.read(is_write), write, variable]);
        let body = Expr::new(ExprKind::Conditional(choice), result).returned();
        let (throws, markers, bridges) = Default::default();
        let shape = FunctionShape {
            method,
            parameters,
            result,
            throws,
            is_serializable: false,
            markers,
            bridges,
        };
        let code = FunctionCode::Lambda(vec![is_write, value], body);
        let function = Function { shape, code, form: FunctionForm::RefArgument };
        Expr::new(ExprKind::Function(Box::new(function)), interface).at(at).after(first)
    }

    /// As an address is taken, a `null` or an index out of bounds fails, and a class is initialised.
    fn address_check(&self, variable: &Expr) -> Option<Stmt> {
        match &variable.kind {
            ExprKind::Variable(_) => None,
            ExprKind::Field(None, field) if field.member?.id.class == self.class.id => None,
            ExprKind::Field(Some(receiver), _) => {
                let check = receiver.clone().non_null();
                matches!(check.kind, ExprKind::Convert(..)).then(|| check.statement())
            }
            _ => Some(variable.clone().statement()),
        }
    }

    fn cell(&mut self, local: VariableId) -> VariableId {
        let cells = &mut self.frame.function.cells;
        cells.iter().find(|it| it.0 == local).map(|it| it.1).unwrap_or_else(|| {
            let cell = self.symbols.temporary(self.symbols[local].ty.array(1));
            cells.push((local, cell));
            self.symbols.cells.insert(cell, local);
            cell
        })
    }

    /// Keeps each variable that rewritten code passes with `ref` in its cell, which takes the place
    /// of its declaration. The cell of a parameter, or of a variable that a later `case` may use,
    /// is made as the code starts.
    pub(super) fn move_into_cells(&mut self, parameters: &[VariableId], body: &mut Stmt) {
        let (cells, symbols) = (std::mem::take(&mut self.frame.function.cells), &*self.symbols);
        if cells.is_empty() {
            return;
        }
        let content = |local| {
            Some(symbols.read(cells.iter().find(|it| it.0 == local)?.1).element(Expr::int(0)))
        };
        let allocate = |local| {
            let cell = cells.iter().find(|it| it.0 == local)?.1;
            let array = Expr::new(ExprKind::NewArray(vec![Expr::int(1)]), symbols[cell].ty);
            Some(Stmt::declare(cell, array))
        };
        let copy = |local| {
            let cell = cells.iter().find(|it| it.0 == local)?.1;
            let array =
                Expr::new(ExprKind::ArrayLiteral(vec![symbols.read(local)]), symbols[cell].ty);
            Some(Stmt::declare(cell, array))
        };
        let mut hoisted = Vec::new();
        Child::Stmt(body).walk(&mut |node| match node {
            Child::Expr(Expr { kind: ExprKind::Switch(switch), .. })
            | Child::Stmt(Stmt { kind: StmtKind::Switch(switch), .. }) => {
                switch.cases.iter().for_each(|case| add_declared(&case.body, &mut hoisted));
            }
            Child::Expr(expr) => {
                if let ExprKind::Variable(local) = expr.kind {
                    content(local).into_iter().for_each(|it| **expr = it.at(expr.at));
                }
            }
            Child::Stmt(stmt) => {
                if let StmtKind::Declare(local, ref mut value) = stmt.kind
                    && let Some(content) = content(local)
                {
                    let cell = allocate(local).filter(|_| !hoisted.contains(&local));
                    let store = value.take().map(|it| content.assign(it).statement());
                    stmt.kind = StmtKind::Sequence(cell.into_iter().chain(store).collect());
                }
            }
        });
        Child::Stmt(body).walk(&mut |node| {
            let Child::Stmt(Stmt { kind: StmtKind::Try(attempt), .. }) = node else { return };
            for catch in &mut attempt.catches {
                if let Some(cell) = copy(catch.variable) {
                    catch.body = Stmt::sequence(vec![cell, catch.body.take()]);
                }
            }
        });
        let copies = parameters.iter().filter_map(|&it| copy(it));
        let mut all: Vec<_> = copies.chain(hoisted.into_iter().filter_map(allocate)).collect();
        if !all.is_empty() {
            all.push(body.take());
            *body = Stmt::block(all);
        }
    }
}

/// Appends the variables that some statements add to the scope around them.
fn add_declared(statements: &[Stmt], variables: &mut Vec<VariableId>) {
    for stmt in statements {
        match &stmt.kind {
            &StmtKind::Declare(variable, _) => variables.push(variable),
            StmtKind::Sequence(inner) => add_declared(inner, variables),
            _ => {}
        }
    }
}
