//! Constructors, with their implicit parameters and the initialisers that they run (JLS 12.5).

use std::sync::Arc;

use slc_defs::hir::Modifiers;
use slc_defs::{KnownClass, Name};
use slc_refs::{Meaning, Method, Ty};

use super::classes::Source;
use super::simplify::simplify;
use super::{ClassState, Desugar, Frame};
use crate::class::{Definition, MethodHeader, MethodOrigin, Parameter, flags};
use crate::tree::build::{Construction, ConstructorBody, super_call};
use crate::tree::{Child, Expr, ExprKind, FieldRef, Position, Stmt, StmtKind, VariableId};

/// A constructor that calls `super(…)`. What it stores is known only when its whole nest is done.
pub(super) struct Unfinished {
    /// Its index among the methods.
    method: usize,
    /// The declaration of this variable stands where the initialisers go.
    marker: VariableId,
    outer: Option<VariableId>,
    at: Position,
}

impl<'a> Desugar<'a> {
    /// Adds the parameters that are not written, starts the frame, and gives an enum's arguments.
    fn open_constructor(&mut self, definition: &mut Definition) -> Vec<Expr> {
        let (unit, class) = (self.unit, self.class.id);
        let mut leading = Vec::new();
        self.frame = Frame { name: "new", has_captures: true, ..Frame::default() };
        if unit.is_enum_like(class) {
            for (name, ty) in
                [("$enum$name", unit.known(KnownClass::String)), ("$enum$ordinal", Ty::INT)]
            {
                leading.push((self.symbols.named(Name::new(name), ty), flags::SYNTHETIC));
            }
        } else if let Some(field) = self.outer_field(class) {
            let is_private = self.program.info(class).modifiers.contains(Modifiers::PRIVATE);
            let outer = *self.frame.outer.insert(self.symbols.named(field.name, field.ty));
            leading.push((
                outer,
                flags::FINAL | if is_private { flags::SYNTHETIC } else { flags::MANDATED },
            ));
        }
        for (position, &(variable, flags)) in leading.iter().enumerate() {
            let parameter = Parameter { is_formal: false, ..self.parameter(variable, flags) };
            definition.header.parameters.insert(position, parameter);
            definition.parameters.insert(position, variable);
        }
        for (variable, FieldRef { name, ty, .. }) in self.captured_fields(class) {
            let flags = flags::FINAL | flags::SYNTHETIC;
            definition.header.parameters.push(Parameter { flags, name, ty, is_formal: false });
            definition.parameters.push(variable);
        }
        let enum_parameters = leading.iter().filter(|_| self.frame.outer.is_none());
        enum_parameters.map(|it| self.symbols.read(it.0)).collect()
    }

    pub(super) fn constructor(&mut self, method: &Arc<Method>, source: Option<Source<'a>>) {
        let mut definition = self.declare(method, source);
        let formals = definition.parameters.clone();
        let enum_arguments = self.open_constructor(&mut definition);
        self.frame.method = Some(method.clone());
        let (code, at) = (source.and_then(|it| it.code), source.and_then(|it| it.at));
        let ConstructorBody { prologue, epilogue, calls_super, start, end } = ConstructorBody::new(
            self.unit,
            self.symbols,
            (method, at),
            code,
            &formals,
            enum_arguments,
        );
        let mut parts = [prologue, epilogue];
        parts.iter_mut().flatten().for_each(|it| simplify(Child::Stmt(it)));
        self.close_constructor(definition, parts, calls_super, [start, end]);
    }

    /// The constructor that hands its arguments to the superclass (JLS 15.9.5.1).
    pub(super) fn anonymous_constructor(&mut self) {
        let (unit, class) = (self.unit, self.class.id);
        let Some((typed, id, new)) = unit.creation(class) else { return };
        let callee =
            if let Meaning::Call(callee) = &typed[id].meaning { Some(callee) } else { None };
        let variables = self.numbered_variables(unit.anonymous_formals(typed, id, new));
        let written = variables.len() - usize::from(new.outer.is_some());
        if let Some(method) = callee.map(|it| &it.method) {
            let is_binary = method.id.class.is_binary(unit.program.db);
            let names = if is_binary { &[] } else { unit.written_formals(method.id) };
            let formals = variables[variables.len() - written..].iter().zip(&method.formals);
            for (position, (&variable, formal)) in formals.enumerate() {
                let name = names.get(position).map(|it| it.name.name);
                self.symbols[variable].name =
                    name.unwrap_or_else(|| Name::new(&format!("arg{position}")));
                self.symbols[variable].generic = Some((class, formal.ty));
            }
        }
        let is_private = unit.is_enum_like(class) && unit.has_nests();
        let header = MethodHeader {
            flags: if is_private { flags::PRIVATE } else { 0 }
                | self.strictness(class, Modifiers::empty()),
            name: Name::CONSTRUCTOR,
            parameters: variables.iter().map(|&it| self.parameter(it, 0)).collect(),
            result: Ty::VOID,
            origin: MethodOrigin::AnonymousConstructor(callee.map(|it| it.method.clone())),
        };
        let mut formals = self.reads(&variables);
        let mut definition = Definition { header, parameters: variables, body: None };
        let construction = Construction {
            outer: new.outer.map(|_| formals.remove(0)),
            implicit_this: callee.and_then(|it| it.implicit_this),
            enum_arguments: self.open_constructor(&mut definition),
        };
        if let Some(declared) = callee.and_then(|it| unit.declared(it.method.id)) {
            for (formal, &required) in formals.iter_mut().zip(&declared.formals) {
                *formal =
                    formal.take().convert(self.program, unit.erased_formal(self.program, required));
            }
        }
        let at = unit.class_position(class);
        let call = super_call(unit, self.symbols, class, callee, Some(formals), construction);
        self.close_constructor(
            definition,
            [vec![call.statement().at(at)], Vec::new()],
            true,
            [at, at],
        );
    }

    fn close_constructor(
        &mut self,
        mut definition: Definition,
        [mut prologue, mut rest]: [Vec<Stmt>; 2],
        calls_super: bool,
        [at, end]: [Position; 2],
    ) {
        // No handler can serve code on both sides of the call, as `this` changes its type there.
        for part in [&mut prologue, &mut rest] {
            self.block(part);
            if std::mem::take(&mut self.frame.function.has_components) {
                let code = Box::new(Stmt::sequence(std::mem::take(part)));
                part.push(Stmt::new(StmtKind::MatchScope(code)));
            }
        }
        if calls_super {
            let (method, marker) = (self.class.methods.len(), self.symbols.temporary(Ty::VOID));
            prologue.push(Stmt::new(StmtKind::Declare(marker, None)));
            self.class.constructors.push(Unfinished {
                method,
                marker,
                outer: self.frame.outer,
                at,
            });
        }
        prologue.append(&mut rest);
        let mut body = Stmt::new(StmtKind::Block(prologue, end));
        self.move_into_cells(&definition.parameters, &mut body);
        definition.body = Some(body);
        self.class.methods.push(definition);
    }

    /// Adds the fields for what the constructors are given, and the code that they all share.
    pub(super) fn finish_constructors(&mut self, state: &mut ClassState) {
        let (class, release) = (state.id, self.unit.release);
        let captured = self.captured_fields(class);
        let is_kept = release < 19
            || self.nest.keeps_outer.contains(&class)
            || self.unit.program_of(class).is_a(class.into(), KnownClass::Serializable);
        let outer_field = self.outer_field(class).filter(|_| is_kept);
        for field in captured.iter().map(|it| it.1).chain(outer_field) {
            state.add_field(field, flags::FINAL);
        }
        for Unfinished { method, marker, outer, at } in std::mem::take(&mut state.constructors) {
            let Some(body) = &mut state.methods[method].body else { continue };
            let store =
                |field, value| Expr::this(class).field(field).assign(value).statement().at(at);
            let mut all: Vec<_> =
                captured.iter().map(|it| store(it.1, self.symbols.read(it.0))).collect();
            let outer = outer.map(|it| self.symbols.read(it));
            match (outer.map(|it| if release >= 25 { it.non_null() } else { it }), outer_field) {
                (Some(outer), Some(field)) => all.push(store(field, outer)),
                (Some(outer), None) if matches!(outer.kind, ExprKind::Convert(..)) => {
                    let ty = outer.ty;
                    all.push(outer.step(crate::tree::Conversion::Widen, ty).statement().at(at));
                }
                _ => {}
            }
            insert_initializers(body, marker, &state.instance_code);
            all.push(body.take());
            *body = Stmt::sequence(all);
        }
    }
}

fn insert_initializers(body: &mut Stmt, marker: VariableId, code: &[Stmt]) {
    Child::Stmt(body).for_each_child(&mut |child| match child {
        Child::Stmt(stmt) if matches!(stmt.kind, StmtKind::Declare(it, None) if it == marker) => {
            *stmt = Stmt::sequence(code.to_vec());
        }
        Child::Stmt(stmt) if matches!(stmt.kind, StmtKind::Block(..)) => {
            insert_initializers(stmt, marker, code)
        }
        _ => {}
    });
}
