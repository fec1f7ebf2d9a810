//! Writes desugared code as instructions. Only this module allocates slots.

mod classes;
mod concat;
mod conditions;
mod constants;
mod exceptions;
mod expressions;
mod statements;
mod switches;
mod variables;

use rustc_hash::FxHashMap;
use slc_classfile::Op;
use slc_classfile::write::{self, Assembler, Code, DebugInfo, Local, Pool, WriteError};
use slc_defs::hir::Primitive;
use slc_defs::{ClassId, Name};
use slc_refs::{Ty, TypedBody};

use crate::class::{MethodHeader, flags};
use crate::metadata::{self, CodeSite};
use crate::tree::{Position, Stmt, StmtKind, Symbols, VariableId};
use crate::unit::Unit;
pub(crate) use classes::class_files;
pub(crate) use constants::handle_kind;

/// Emits one method.
struct Emitter<'a, 'pool> {
    unit: &'a Unit<'a>,
    symbols: &'a Symbols,
    code: Assembler<'pool>,
    this: Option<Local>,
    result: Ty,
    locals: FxHashMap<VariableId, Local>,
    /// What a jump may leave, innermost last.
    exits: Vec<statements::Exit<'a>>,
    /// The calls of components' accessors in the match scope at hand.
    component_calls: Vec<[write::Position; 2]>,
    sites: Vec<(&'a TypedBody, CodeSite)>,
}

/// A method of `class`, and its code.
struct Body<'a> {
    class: ClassId,
    header: &'a MethodHeader,
    parameters: &'a [VariableId],
    code: &'a Stmt,
}

fn method_code<'a>(
    unit: &'a Unit<'a>,
    symbols: &'a Symbols,
    body: Body<'a>,
    pool: &mut Pool,
) -> Result<Code, WriteError> {
    let Body { class, header, parameters, code } = body;
    let mut emitter = Emitter {
        unit,
        symbols,
        code: Assembler::new(pool),
        this: None,
        result: header.result,
        locals: FxHashMap::default(),
        exits: Vec::new(),
        component_calls: Vec::new(),
        sites: Vec::new(),
    };
    if header.flags & flags::STATIC == 0 {
        emitter.declare_this(class, header.name == Name::CONSTRUCTOR);
    }
    for (&variable, parameter) in parameters.iter().zip(&header.parameters) {
        let local = emitter.code.parameter(&unit.descriptor(parameter.ty));
        emitter.locals.insert(variable, local);
        if parameter.flags & flags::SYNTHETIC == 0 {
            emitter.describe(variable, local);
        }
    }
    emitter.outermost(code);
    emitter.line(code.end().filter(|_| header.result == Ty::VOID));
    match header.result {
        Ty::VOID => emitter.code.op(Op::r#return),
        _ => emitter.error(),
    }
    let Emitter { code, sites, .. } = emitter;
    let mut code =
        code.finish(DebugInfo { lines: unit.options.lines, variables: unit.options.variables })?;
    if !sites.is_empty() {
        metadata::code_annotations(unit, &sites, &mut code, pool);
    }
    Ok(code)
}

impl<'a> Emitter<'a, '_> {
    /// The body of a method, whose variables stay in scope for its last `return`.
    fn outermost(&mut self, body: &'a Stmt) {
        match &body.kind {
            StmtKind::Block(all, _) => self.statements(all),
            StmtKind::Sequence(all)
                if matches!(all.last(), Some(Stmt { kind: StmtKind::Block(..), at: None })) =>
            {
                self.statements(&all[..all.len() - 1]);
                self.outermost(&all[all.len() - 1]);
            }
            _ => self.statement(body),
        }
    }

    /// Gives the next instruction the line of a token.
    fn line(&mut self, at: Position) {
        if let Some(token) = at.filter(|_| self.unit.options.lines) {
            self.code.line(self.unit.line(token));
        }
    }

    /// What stands for broken code.
    fn error(&mut self) {
        self.code.op(Op::aconst_null);
        self.code.op(Op::athrow);
    }

    fn pop(&mut self, ty: Ty) {
        match width(ty) {
            0 => {}
            slots => self.code.op(Op::pop.plus(slots - 1)),
        }
    }
}

/// How many slots a value takes.
fn width(ty: Ty) -> u8 {
    match ty.primitive() {
        Some(Primitive::Long | Primitive::Double) => 2,
        _ => u8::from(ty != Ty::VOID),
    }
}

/// The place of a type in a family of opcodes, such as `iadd`, `ladd`, `fadd` and `dadd`.
fn family(ty: Ty) -> u8 {
    match ty.primitive() {
        Some(Primitive::Long) => 1,
        Some(Primitive::Float) => 2,
        Some(Primitive::Double) => 3,
        Some(_) => 0,
        None => 4,
    }
}
