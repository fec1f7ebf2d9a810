//! What the tree refers to: variables, labels, fields and methods.

use std::ops::{Index, IndexMut};

use rustc_hash::FxHashMap;
use slc_defs::hir::{LocalId, Modifiers};
use slc_defs::{ClassId, MemberId, Name};
use slc_refs::{Field, Ty, TypedBody};

use crate::unit::Unit;

/// A variable of a file's [`Symbols`]. A lambda or a constructor that takes a copy of one as a
/// parameter keeps its id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct VariableId(u32);

/// What a `break`, a `continue` or a `yield` names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Label(u32);

/// A local variable, a parameter or a temporary.
#[derive(Clone, Copy, Debug)]
pub struct Variable {
    /// A temporary has an empty name.
    pub name: Name,
    /// That of a `ref` parameter is its reference interface.
    pub ty: Ty,
    pub declaration: Option<Declaration>,
    /// The class of a formal that is not written, and its type before erasure.
    pub(crate) generic: Option<(ClassId, Ty)>,
}

/// Where a variable is written.
#[derive(Clone, Copy, Debug)]
pub struct Declaration {
    pub body: MemberId,
    pub local: LocalId,
    /// The innermost class around it.
    pub class: ClassId,
}

/// The variables and labels of one file.
#[derive(Default)]
pub struct Symbols {
    variables: Vec<Variable>,
    first_of_body: FxHashMap<MemberId, u32>,
    labels: u32,
    /// The field of each static local.
    pub(crate) statics: FxHashMap<VariableId, FieldRef>,
    /// The variable whose value each cell holds, as it is passed with `ref`.
    pub(crate) cells: FxHashMap<VariableId, VariableId>,
}

impl Symbols {
    pub(crate) fn named(&mut self, name: Name, ty: Ty) -> VariableId {
        self.variables.push(Variable { name, ty, declaration: None, generic: None });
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
                    generic: None,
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
pub struct Member {
    pub id: MemberId,
    pub modifiers: Modifiers,
}

/// A field as an instruction names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FieldRef {
    /// The qualifying class (JLS 13.1).
    pub owner: ClassId,
    pub name: Name,
    pub ty: Ty,
    /// None for what only generated code uses.
    pub member: Option<Member>,
}

/// A method or a constructor as an instruction names it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MethodRef {
    /// The qualifying type (JLS 13.1).
    pub owner: Ty,
    pub name: Name,
    pub parameters: Vec<Ty>,
    pub result: Ty,
    /// None for what only generated code uses.
    pub member: Option<Member>,
}

impl From<Field> for Member {
    fn from(field: Field) -> Self {
        Self { id: field.id, modifiers: field.modifiers }
    }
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
