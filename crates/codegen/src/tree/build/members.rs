//! The code of fields, methods, initialisers and constructors.

use slc_defs::ClassId;
use slc_defs::hir::{self, MemberCode, Modifiers};
use slc_refs::{Field, Method, Ty, TypedBody, default_super_call};

use super::{Builder, Construction, super_call};
use crate::tree::{Expr, FieldRef, Position, Stmt, StmtKind, Symbols, VariableId};
use crate::unit::Unit;

/// A member's code, and the body that holds it.
pub(crate) type Code<'a> = (&'a TypedBody, &'a MemberCode);

/// A variable for each formal of a method, whether it has code or not.
pub(crate) fn formals(
    unit: &Unit,
    symbols: &mut Symbols,
    method: &Method,
    code: Option<Code<'_>>,
) -> Vec<VariableId> {
    let (class, program) = (method.id.class, unit.program_of(method.id.class));
    let written = unit.written_formals(method.id);
    let variables = method.formals.iter().enumerate().map(|(position, &formal)| {
        if let Some((typed, code)) = code
            && let Some(&local) = code.parameters.get(position)
        {
            return symbols.local(unit, typed, local);
        }
        let component = || Some(program.record_components(class).get(position)?.id.key.name);
        let name = written.get(position).map(|it| it.name.name).or_else(component);
        let variable = symbols
            .named(name.unwrap_or(slc_defs::Name::EMPTY), unit.erased_formal(program, formal));
        symbols[variable].generic = Some((class, formal.ty));
        variable
    });
    variables.collect()
}

/// A field's initialiser. That of an enum constant passes `enum_arguments` first.
pub(crate) fn field_value(
    unit: &Unit,
    symbols: &mut Symbols,
    field: Field,
    code: Code<'_>,
    enum_arguments: Vec<Expr>,
) -> Option<Expr> {
    let mut builder =
        Builder { enum_arguments, ..Builder::new(unit, symbols, field.id.class, code) };
    Some(builder.value_as(code.1.initializer?, builder.erase(field.ty)))
}

/// The block of a method with this erased result, or of an initialiser.
pub(crate) fn method_body(
    unit: &Unit,
    symbols: &mut Symbols,
    class: ClassId,
    code: Code<'_>,
    result: Ty,
) -> Option<Stmt> {
    Some(Builder { result, ..Builder::new(unit, symbols, class, code) }.statement(code.1.block?))
}

/// A constructor's statements, with those that the language adds (JLS 8.8.7, 8.10.4).
pub(crate) struct ConstructorBody {
    /// Up to and including its `this(…)` or `super(…)`.
    pub(crate) prologue: Vec<Stmt>,
    pub(crate) epilogue: Vec<Stmt>,
    pub(crate) calls_super: bool,
    /// Its braces. One that is not written is at its class.
    pub(crate) start: Position,
    pub(crate) end: Position,
}

impl ConstructorBody {
    /// The body of a constructor whose name is `at`. An enum's passes `enum_arguments` on.
    pub(crate) fn new(
        unit: &Unit,
        symbols: &mut Symbols,
        (method, at): (&Method, Position),
        code: Option<Code<'_>>,
        formals: &[VariableId],
        enum_arguments: Vec<Expr>,
    ) -> Self {
        let (class, program) = (method.id.class, unit.program_of(method.id.class));
        let (prologue, epilogue, start) = (Vec::new(), Vec::new(), unit.class_position(class));
        // javac gives the last `return` a line of its own only in an inner class.
        let is_inner = unit.outer_instance(class).is_some() || !unit.captures(class).is_empty();
        let mut this =
            Self { prologue, epilogue, calls_super: true, start, end: start.filter(|_| is_inner) };
        let written = code.and_then(|code| Some((code, code.1.block?)));
        if let Some((code, block)) = written {
            let mut builder = Builder::new(unit, symbols, class, code);
            builder.enum_arguments = enum_arguments.clone();
            this.split(builder.statement(block), code, block);
        }
        if this.prologue.is_empty() && Ty::from(class) != program.object() {
            let callee = match written {
                Some(((typed, _), block)) => typed.tables.implicit_super_calls.get(&block).cloned(),
                None => default_super_call(program, class),
            };
            let implicit_this = callee.as_ref().and_then(|it| it.implicit_this);
            let construction = Construction { outer: None, implicit_this, enum_arguments };
            let call = super_call(unit, symbols, class, callee.as_ref(), None, construction);
            this.prologue.push(call.statement().at(this.start));
        }
        if method.modifiers.intersects(Modifiers::COMPACT | Modifiers::IMPLICIT) {
            let mut at = at;
            for (&component, &formal) in program.record_components(class).iter().zip(formals) {
                let (name, value) = (component.id.key.name, symbols.read(formal));
                let field =
                    FieldRef { owner: class, name, ty: value.ty, member: Some(component.into()) };
                let store = Expr::this(class).field(field).assign(value);
                this.epilogue.push(store.statement().at(at.take()));
            }
        }
        this
    }

    fn split(&mut self, built: Stmt, (typed, code): Code<'_>, block: hir::StmtId) {
        let body = &typed.body;
        if let StmtKind::Block(statements, end) = built.kind {
            (self.epilogue, self.start, self.end) = (statements, built.at, end);
        }
        if let (Some(call), &hir::StmtKind::Block(list)) =
            (code.constructor_call, &body[block].kind)
        {
            let index =
                body[list].iter().position(|&it| body[it].kind == hir::StmtKind::Expression(call));
            self.prologue = self.epilogue.drain(..index.map_or(0, |it| it + 1)).collect();
            self.calls_super =
                matches!(&body[call].kind, hir::ExprKind::ConstructorCall(it) if it.is_super);
        }
    }
}
