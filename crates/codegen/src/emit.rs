//! Writes desugared code as instructions. Only this module allocates slots.

mod classes;
mod concat;
mod conditions;
mod constants;
mod exceptions;
mod expressions;
mod observation;
mod statements;
mod switches;
mod variables;

use rustc_hash::{FxHashMap, FxHashSet};
use slc_classfile::Op;
use slc_classfile::write::{self, Assembler, Code, DebugInfo, Local, Pool, WriteError};
use slc_defs::hir::Primitive;
use slc_defs::{ClassId, Name};
use slc_refs::{Ty, TypedBody};

use crate::class::{Definition, MethodOrigin, flags};
use crate::metadata::{self, CodeSite};
use crate::tree::{Position, Stmt, StmtKind, Symbols, VariableId};
use crate::unit::{Purpose, Unit};
pub(crate) use classes::{class_file, class_files};
pub(crate) use constants::{handle_kind, loadable};
pub(crate) use observation::observe;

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
    /// The verifier's type for the value of the last `?:` or `switch`.
    joined: Ty,
    /// Past so many instructions, a `finally` block is copied only once more. Nesting doubles them.
    budget: usize,
    /// The blocks that have had that last copy.
    last_copies: FxHashSet<*const Stmt>,
    /// What a view asks about.
    observed: Option<observation::Observed>,
}

fn method_code<'a>(
    unit: &'a Unit<'a>,
    symbols: &'a Symbols,
    class: ClassId,
    method: &'a Definition,
    pool: &mut Pool,
) -> Result<Code, WriteError> {
    let mut emitter = Emitter::new(unit, symbols, method.header.result, pool);
    emitter.method(class, method);
    let Emitter { code, sites, .. } = emitter;
    let mut code =
        code.finish(DebugInfo { lines: unit.options.lines, variables: unit.options.variables })?;
    if !sites.is_empty() {
        metadata::code_annotations(unit, &sites, &mut code, pool);
    }
    Ok(code)
}

impl<'a, 'pool> Emitter<'a, 'pool> {
    fn new(unit: &'a Unit<'a>, symbols: &'a Symbols, result: Ty, pool: &'pool mut Pool) -> Self {
        let mut code = Assembler::new(pool);
        if unit.purpose != Purpose::Build {
            code.allow_unverifiable();
        }
        Self {
            unit,
            symbols,
            code,
            this: None,
            result,
            locals: FxHashMap::default(),
            exits: Vec::new(),
            component_calls: Vec::new(),
            sites: Vec::new(),
            joined: Ty::ERROR,
            budget: u16::MAX.into(),
            last_copies: FxHashSet::default(),
            observed: None,
        }
    }

    fn method(&mut self, class: ClassId, Definition { header, parameters, body }: &'a Definition) {
        if header.flags & flags::STATIC == 0 {
            self.declare_this(class, header.name == Name::CONSTRUCTOR);
        }
        for (&variable, parameter) in parameters.iter().zip(&header.parameters) {
            let local = self.code.parameter(&self.unit.descriptor(parameter.ty));
            self.locals.insert(variable, local);
            if parameter.is_formal {
                self.observe_slot(variable, local);
            }
            if parameter.flags & flags::SYNTHETIC == 0 {
                self.describe(
                    variable,
                    local,
                    !matches!(header.origin, MethodOrigin::Lambda { .. }),
                );
            }
        }
        let Some(body) = body else { return };
        self.outermost(body);
        self.line(body.end().filter(|_| header.result == Ty::VOID));
        match header.result {
            Ty::VOID => self.code.op(Op::r#return),
            _ => self.throw_null(),
        }
    }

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
            StmtKind::MatchScope(inner) => self.match_scope(|this| this.outermost(inner)),
            _ => self.statement(body),
        }
    }

    /// Gives the next instruction the line of a token.
    fn line(&mut self, at: Position) {
        self.unit.gaps.move_to(at);
        if let Some(token) = at.filter(|_| self.unit.options.lines) {
            self.code.line(self.unit.line(token));
        }
    }

    fn throw_null(&mut self) {
        self.code.op(Op::aconst_null);
        self.code.op(Op::athrow);
    }

    /// What stands for broken code of some type. A view goes on to show the code after it.
    fn error(&mut self, ty: Ty) {
        if self.code.is_reachable() {
            self.unit.gaps.note();
        }
        let goes_on = self.unit.purpose != Purpose::Build && self.code.is_reachable();
        self.throw_null();
        if goes_on {
            self.code.resume(&self.unit.descriptor(ty));
        }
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
