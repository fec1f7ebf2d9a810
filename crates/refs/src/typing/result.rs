//! What the walk of a body finds out.

use std::ops::Index;
use std::sync::Arc;

use la_arena::ArenaMap;
use rustc_hash::{FxHashMap, FxHashSet};
use slc_defs::hir::{
    Body, ExprId, LocalClassId, LocalId, PatternId, Resource, StmtId, Switch, TypeRefId,
};
use slc_defs::{ClassId, Db, MemberId, Name};

use crate::classes::local::LocalClasses;
use crate::{Field, FieldConstants, Link, Method, Program, Ty, Value};

/// The method or constructor that a call runs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Callee {
    /// The method, with the formals, result and exceptions that it has in this call.
    /// [`Program::member`] gives it as it is declared.
    pub method: Arc<Method>,
    /// Whether the call packs its last arguments into an array.
    pub is_variadic: bool,
    /// The enclosing class whose `this` is passed without being written: as the receiver of an
    /// instance method called by its simple name, or as the enclosing instance of a new object.
    pub implicit_this: Option<ClassId>,
}

/// What a lambda or a method reference implements. The expression's type is the interface.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Function {
    /// The interface's abstract method, with the types that it has here.
    pub method: Arc<Method>,
    /// What a method reference calls. An array's constructor and `clone` have nothing.
    pub callee: Option<Callee>,
    /// Whether the first argument is the receiver, as in `String::length`.
    pub is_unbound: bool,
}

/// What an expression refers to.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Meaning {
    /// Nothing: it is only a value, or it is in error, or it is the `callee` of a call.
    #[default]
    None,
    /// A local variable or parameter.
    Local(LocalId),
    /// A field, global or enum constant, as it is declared, and for an instance field's simple name, the class of its `this`.
    Field(Field, Option<ClassId>),
    /// The `length` of an array.
    ArrayLength,
    /// A call of an array's `clone`.
    ArrayClone,
    /// A call, a `new` or a constructor call. For an anonymous class, the superclass's
    /// constructor. `new list()` has none.
    Call(Callee),
    /// A lambda or a method reference.
    Function(Box<Function>),
    /// An element of an array, with the operands in canonical order: `2[a]` has the array `a`.
    #[allow(missing_docs)]
    ArrayElement { array: ExprId, index: ExprId },
    /// An element of a `list`.
    ListElement,
    /// `this` or `super`, on the object of this enclosing class.
    This(ClassId),
    /// A name that is a type, which is the expression's `ty`.
    Type,
    /// A name that is a package.
    Package(Name),
}

/// What is known of one expression.
#[derive(Clone, Debug)]
pub struct TypedExpr {
    /// Its type.
    pub ty: Ty,
    /// The type that its context converts it to, by assignment, call or promotion; else `ty`.
    /// For the target of `+=` or `++`, the type in which the operation is done.
    pub converted: Ty,
    /// What it refers to.
    pub meaning: Meaning,
    /// Its value, if it is a constant expression. In a chain of constant strings joined by `+`,
    /// only the whole keeps its value.
    pub constant: Option<Value>,
}

/// What is known of one local variable.
#[derive(Clone, Debug)]
pub struct TypedLocal {
    /// Its type.
    pub ty: Ty,
    /// Its value, if it is a constant variable.
    pub constant: Option<Value>,
}

/// What is known of one pattern.
#[derive(Clone, Copy, Debug)]
pub struct TypedPattern {
    /// The type that it tests for. That of `_` or `var x` is the type that it is matched against.
    pub ty: Ty,
    /// Whether it matches every value that it is given, `null` included (JLS 14.30.3).
    pub is_unconditional: bool,
}

/// The walk's tables.
#[derive(Default)]
pub struct Tables {
    pub(super) exprs: Vec<TypedExpr>,
    pub(super) locals: Vec<TypedLocal>,
    pub(super) patterns: Vec<TypedPattern>,
    /// Each written type. That of a `var` or a diamond is the one inferred.
    pub types: ArenaMap<TypeRefId, Ty>,
    /// The sizes of each sized local, outermost first. One that is in error is zero.
    pub local_sizes: FxHashMap<LocalId, Box<[u32]>>,
    /// The sizes of each expression that is a sized array: a variable, or a row of one.
    pub expr_sizes: FxHashMap<ExprId, Box<[u32]>>,
    /// The constants of the body's own member, if it is a field, and of its classes' fields.
    pub field_constants: FxHashMap<MemberId, FieldConstants>,
    /// The loop, `switch` or labelled statement that each `break` leaves, and the loop that each
    /// `continue` repeats.
    pub jumps: FxHashMap<StmtId, StmtId>,
    /// The `switch` expression that each `yield` gives a value.
    pub yields: FxHashMap<StmtId, ExprId>,
    /// The `super()` of each constructor that has no call, by the constructor's block.
    pub implicit_super_calls: FxHashMap<StmtId, Callee>,
    /// The `close()` of each resource.
    pub closers: FxHashMap<Resource, Callee>,
    /// The selectors of the `switch` statements that must be exhaustive.
    pub(super) enhanced_switches: FxHashSet<ExprId>,
    /// The pattern variables that their [statement](slc_defs::hir::Escape) leaves out of scope.
    pub lapsed_bindings: FxHashSet<LocalId>,
}

impl Tables {
    /// Whether a `switch` statement must be exhaustive, as an expression always must (JLS 14.11.2).
    pub fn is_enhanced(&self, switch: &Switch) -> bool {
        self.enhanced_switches.contains(&switch.selector)
    }
}

/// A body with every name linked and every expression typed. Index it by expression or local.
pub struct TypedBody {
    /// Whose body it is.
    pub member: MemberId,
    /// The types in that member's header. Unlike [`Program::member`], reading this ties a query
    /// to no other member of the class.
    pub signature: crate::Signature,
    /// The code.
    pub body: Arc<Body>,
    /// The side tables.
    pub tables: Tables,
    /// Every use of a name in the code and in its classes, in no order. The header of `member`
    /// itself belongs to [`declaration_links`](crate::declaration_links).
    pub links: Vec<Link>,
    /// Whether it has a syntax, name or type error, or uses something whose type is unknown.
    pub has_errors: bool,
    pub(super) local_classes: Option<LocalClasses>,
}

impl TypedBody {
    /// A view of the program that knows the classes declared in this body.
    pub fn program<'a>(&'a self, db: &'a dyn Db) -> Program<'a> {
        self.extend(Program::new(db).for_file(self.member.class.file(db)))
    }

    /// The same, from a view that records its uses.
    pub fn extend<'a>(&'a self, program: Program<'a>) -> Program<'a> {
        program.with_local_classes(self.local_classes.as_ref())
    }

    /// A class of this body, or for none the class of its member.
    pub fn class_id(&self, class: Option<LocalClassId>) -> ClassId {
        let local = class.zip(self.local_classes.as_ref());
        local.map_or(self.member.class, |(class, all)| all.at(class).id)
    }

    /// The sizes of a local, which has none unless it is a sized array.
    pub fn local_sizes(&self, local: LocalId) -> &[u32] {
        self.tables.local_sizes.get(&local).map_or(&[], |sizes| sizes)
    }

    /// The value and sizes of any field, one of this body's classes included.
    pub fn field_constants<'a>(
        &'a self,
        program: Program<'a>,
        field: Field,
    ) -> Option<&'a FieldConstants> {
        let own = self.tables.field_constants.get(&field.id);
        own.or_else(|| program.field_constants(field))
    }
}

macro_rules! index_tables {
    ($($field:ident[$id:ty]: $item:ty,)*) => {$(
        impl Index<$id> for Tables {
            type Output = $item;
            fn index(&self, id: $id) -> &$item {
                &self.$field[id.into_raw().into_u32() as usize]
            }
        }

        impl std::ops::IndexMut<$id> for Tables {
            fn index_mut(&mut self, id: $id) -> &mut $item {
                &mut self.$field[id.into_raw().into_u32() as usize]
            }
        }

        impl Index<$id> for TypedBody {
            type Output = $item;
            fn index(&self, id: $id) -> &$item {
                &self.tables[id]
            }
        }
    )*};
}

index_tables! {
    exprs[ExprId]: TypedExpr,
    locals[LocalId]: TypedLocal,
    patterns[PatternId]: TypedPattern,
}
