//! What the pass keeps for a top-level class, for a class, and for a member.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use slc_defs::{ClassId, Name};
use slc_refs::Method;

use super::{accessors, constructors, enums};
use crate::class::{Definition, FieldHeader, flags};
use crate::tree::{Expr, FieldRef, Stmt, VariableId};

/// What the classes inside one top-level class need of each other.
pub(super) struct Nest {
    pub(super) top_level: ClassId,
    /// The classes whose own members are done.
    pub(super) done: Vec<ClassState>,
    pub(super) started: FxHashSet<ClassId>,
    pub(super) accessors: accessors::Accessors,
    /// The classes whose enclosing instance is read from its field.
    pub(super) keeps_outer: FxHashSet<ClassId>,
    pub(super) helpers: Vec<ClassState>,
    /// The helper of the static locals. It holds nothing else, so to use one initialises no enum.
    pub(super) statics: Option<ClassId>,
    pub(super) switch_maps: Vec<enums::SwitchMap>,
    /// The flag that the assertions of interfaces read.
    pub(super) assertions: Option<FieldRef>,
}

impl Nest {
    pub(super) fn new(top_level: ClassId) -> Self {
        Self {
            top_level,
            done: Vec::new(),
            started: FxHashSet::default(),
            accessors: accessors::Accessors::default(),
            keeps_outer: FxHashSet::default(),
            helpers: Vec::new(),
            statics: None,
            switch_maps: Vec::new(),
            assertions: None,
        }
    }
}

/// A class whose members are being gathered.
pub(super) struct ClassState {
    pub(super) id: ClassId,
    pub(super) fields: Vec<FieldHeader>,
    pub(super) methods: Vec<Definition>,
    /// The code of `<clinit>`.
    pub(super) static_code: Vec<Stmt>,
    /// The code that follows each `super(…)`.
    pub(super) instance_code: Vec<Stmt>,
    pub(super) constructors: Vec<constructors::Unfinished>,
    pub(super) lambdas: Vec<Definition>,
    pub(super) lambda_counts: FxHashMap<String, u32>,
    pub(super) serializable: Vec<Expr>,
    pub(super) has_assertions: bool,
}

impl ClassState {
    pub(super) fn new(id: ClassId) -> Self {
        Self {
            id,
            fields: Vec::new(),
            methods: Vec::new(),
            static_code: Vec::new(),
            instance_code: Vec::new(),
            constructors: Vec::new(),
            lambdas: Vec::new(),
            lambda_counts: FxHashMap::default(),
            serializable: Vec::new(),
            has_assertions: false,
        }
    }

    /// Adds a synthetic field.
    pub(super) fn add_field(&mut self, field: FieldRef, flags: u16) {
        let flags = flags | flags::SYNTHETIC;
        self.fields.push(FieldHeader { flags, name: field.name, ty: field.ty, declared: None });
    }
}

/// The member whose code is being rewritten.
#[derive(Default)]
pub(super) struct Frame {
    /// What its lambdas are named after.
    pub(super) name: &'static str,
    /// An initialiser has none.
    pub(super) method: Option<Arc<Method>>,
    /// Whether what the class captures is a parameter here, as in a constructor or a lambda.
    pub(super) has_captures: bool,
    /// A constructor's enclosing instance.
    pub(super) outer: Option<VariableId>,
    /// The variable whose initialiser is being rewritten.
    pub(super) initialized: Option<Name>,
    /// The field whose initialiser this is, outside its lambdas.
    pub(super) field: Option<Name>,
    pub(super) function: FunctionState,
}

/// The part of a [`Frame`] that starts afresh in each lambda.
#[derive(Default)]
pub(super) struct FunctionState {
    /// The pattern variables to declare around the outermost condition or `if` at hand.
    pub(super) bindings: Option<Vec<VariableId>>,
    /// Those to declare before the statement at hand, as they outlive it.
    pub(super) escaping: Vec<VariableId>,
    pub(super) has_components: bool,
    /// How many `try` and `synchronized` statements have been met.
    pub(super) handlers: usize,
    /// Each variable that is passed with `ref`, and the array that holds its value.
    pub(super) cells: Vec<(VariableId, VariableId)>,
}
