//! What the tree refers to: variables, labels, fields and methods.

use std::ops::{Index, IndexMut};

use rustc_hash::FxHashMap;
use slc_defs::hir::{LocalId, Modifiers};
use slc_defs::{ClassId, MemberId, Name};
use slc_refs::{Ty, TypedBody};

use crate::unit::Unit;

/// A variable of a file's [`Symbols`]. A lambda or a constructor that takes a copy of one as a
/// parameter keeps its id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct VariableId(pub(crate) u32);

/// What a `break`, a `continue` or a `yield` names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Label(u32);

/// A local variable, a parameter or a temporary.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Variable {
    /// A temporary has an empty name.
    pub(crate) name: Name,
    /// That of a `ref` parameter is its reference interface.
    pub(crate) ty: Ty,
    pub(crate) declaration: Option<Declaration>,
}

/// Where a variable is written.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Declaration {
    pub(crate) body: MemberId,
    pub(crate) local: LocalId,
    /// The innermost class around it.
    pub(crate) class: ClassId,
}

/// The variables and labels of one file.
#[derive(Default)]
pub(crate) struct Symbols {
    variables: Vec<Variable>,
    first_of_body: FxHashMap<MemberId, u32>,
    labels: u32,
}

impl Symbols {
    pub(crate) fn named(&mut self, name: Name, ty: Ty) -> VariableId {
        self.variables.push(Variable { name, ty, declaration: None });
        VariableId(self.variables.len() as u32 - 1)
    }

    pub(crate) fn temporary(&mut self, ty: Ty) -> VariableId {
        self.named(Name::EMPTY, ty)
    }

    pub(crate) fn label(&mut self) -> Label {
        self.labels += 1;
        Label(self.labels)
    }

    /// The variable that a local of a body is.
    pub(crate) fn local(&mut self, unit: &Unit, typed: &TypedBody, local: LocalId) -> VariableId {
        let first = *self.first_of_body.entry(typed.member).or_insert_with(|| {
            let (first, program) = (self.variables.len(), typed.extend(unit.program));
            self.variables.extend(typed.body.locals.iter().map(|(local, written)| {
                let is_ref = written.modifiers.contains(Modifiers::REF);
                let class = typed.class_id(written.class);
                Variable {
                    name: written.name.name,
                    ty: unit
                        .erased_formal(program, slc_refs::Formal { ty: typed[local].ty, is_ref }),
                    declaration: Some(Declaration { body: typed.member, local, class }),
                }
            }));
            first as u32
        });
        VariableId(first + local.into_raw().into_u32())
    }
}

impl Index<VariableId> for Symbols {
    type Output = Variable;
    fn index(&self, id: VariableId) -> &Variable {
        &self.variables[id.0 as usize]
    }
}

impl IndexMut<VariableId> for Symbols {
    fn index_mut(&mut self, id: VariableId) -> &mut Variable {
        &mut self.variables[id.0 as usize]
    }
}

/// The declaration behind a field or a method, which says who may use it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Member {
    pub(crate) id: MemberId,
    pub(crate) modifiers: Modifiers,
}

/// A field as an instruction names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct FieldRef {
    /// The qualifying class (JLS 13.1).
    pub(crate) owner: ClassId,
    pub(crate) name: Name,
    pub(crate) ty: Ty,
    /// None for what only generated code uses.
    pub(crate) member: Option<Member>,
}

/// A method or a constructor as an instruction names it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct MethodRef {
    /// The qualifying type (JLS 13.1).
    pub(crate) owner: Ty,
    pub(crate) name: Name,
    pub(crate) parameters: Vec<Ty>,
    pub(crate) result: Ty,
    /// None for what only generated code uses.
    pub(crate) member: Option<Member>,
}

impl FieldRef {
    pub(crate) fn new(owner: ClassId, name: &str, ty: Ty) -> Self {
        Self { owner, name: Name::new(name), ty, member: None }
    }
}

impl MethodRef {
    pub(crate) fn new(owner: Ty, name: &str, parameters: &[Ty], result: Ty) -> Self {
        Self { owner, name: Name::new(name), parameters: parameters.into(), result, member: None }
    }
}
