//! Expressions.

use slc_defs::hir::{BinaryOperator, ExprId, UnaryOperator};
use slc_defs::{ClassId, MemberId, Name};
use slc_refs::{Ty, Value};

use super::{FieldRef, MethodRef, Pattern, Position, Stmt, Switch, VariableId};

/// An expression, with the erased type of the value that it leaves.
#[derive(Clone, Debug)]
pub(crate) struct Expr {
    pub(crate) kind: ExprKind,
    pub(crate) ty: Ty,
    pub(crate) at: Position,
}

#[derive(Clone, Debug)]
pub(crate) enum ExprKind {
    /// Broken. It throws.
    Error,
    Null,
    Constant(Value),
    ClassLiteral(Ty),
    /// Sugar, if it is static or belongs to the code around the class.
    Variable(VariableId),
    /// Sugar, if the class is an enclosing one.
    This(ClassId),
    /// A static field has no receiver.
    Field(Option<Box<Expr>>, FieldRef),
    Length(Box<Expr>),
    Element(Box<[Expr; 2]>),
    Call(Box<Call>),
    /// The arguments include those that are not written.
    New(Box<MethodRef>, Vec<Expr>),
    Dynamic(Box<Dynamic>),
    /// With the lengths of its first dimensions.
    NewArray(Vec<Expr>),
    ArrayLiteral(Vec<Expr>),
    /// `-`, `~` or `!`.
    Unary(UnaryOperator, Box<Expr>),
    Binary(BinaryOperator, Box<[Expr; 2]>),
    /// The `+` of strings, with all the operands of a chain.
    Concat(Vec<Expr>),
    Conditional(Box<[Expr; 3]>),
    Assign(Box<[Expr; 2]>),
    /// Sugar, unless its variable is a primitive or a string that one instruction can store.
    Update(Box<Update>),
    Convert(Conversion, Box<Expr>),
    InstanceOf(Box<Expr>, Ty),
    Switch(Box<Switch>),
    /// Statements that complete normally, and a value in their scope.
    Let(Vec<Stmt>, Box<Expr>),
    /// A cast, a `new`, an `instanceof`, a call or a method reference that may have type annotations.
    Annotated(MemberId, ExprId, Box<Expr>),
    /// Sugar: `instanceof` with a pattern.
    Matches(Box<Expr>, Box<Pattern>),
    /// Sugar: a lambda or a method reference.
    Function(Box<Function>),
    /// Sugar: `[a, b]`.
    List(Vec<Expr>),
    /// Sugar: `list[index]`.
    ListElement(Box<[Expr; 2]>),
    /// Sugar: `ref variable`.
    Reference(Box<Expr>),
    /// Sugar: the variable behind a `ref` parameter.
    Referent(Box<Expr>),
}

/// A step from the type of an operand to that of the expression around it (JLS 5.1).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Conversion {
    /// Nothing happens when the program runs.
    Widen,
    Primitive,
    Checked,
    Box,
    Unbox,
    /// The value stays, unless it is `null`.
    NonNull,
}

/// How a call finds its method.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Dispatch {
    Static,
    Virtual,
    /// Exactly the method named: through `super`, or a constructor.
    Special,
}

#[derive(Clone, Debug)]
pub(crate) struct Call {
    pub(crate) dispatch: Dispatch,
    pub(crate) method: MethodRef,
    /// The receiver, if it has one, and then the arguments.
    pub(crate) operands: Vec<Expr>,
    /// Whether a pattern calls it, so that what it throws becomes a `MatchException`.
    pub(crate) is_component: bool,
}

/// A compound assignment, `++` or `--`.
#[derive(Clone, Debug)]
pub(crate) struct Update {
    pub(crate) target: Expr,
    /// The target's type in the source, of which `target.ty` may be a supertype.
    pub(crate) declared: Ty,
    pub(crate) operator: BinaryOperator,
    /// The type in which the operation is done.
    pub(crate) within: Ty,
    pub(crate) operand: Expr,
    pub(crate) form: UpdateForm,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum UpdateForm {
    Compound,
    Prefix,
    Postfix,
}

/// An object of the functional interface that is the expression's type.
#[derive(Clone, Debug)]
pub(crate) struct Function {
    pub(crate) shape: FunctionShape,
    pub(crate) code: FunctionCode,
}

/// What `LambdaMetafactory` needs to know of a functional interface.
#[derive(Clone, Debug)]
pub(crate) struct FunctionShape {
    /// The interface's method as it is declared.
    pub(crate) method: MethodRef,
    /// Its parameters, result and exceptions here.
    pub(crate) parameters: Vec<Ty>,
    pub(crate) result: Ty,
    pub(crate) throws: Vec<Ty>,
    pub(crate) is_serializable: bool,
    /// The other interfaces of an intersection.
    pub(crate) markers: Vec<Ty>,
    /// The other descriptors that the method has.
    pub(crate) bridges: Vec<String>,
}

#[derive(Clone, Debug)]
pub(crate) enum FunctionCode {
    Lambda(Vec<VariableId>, Stmt),
    /// A method that a handle can call, with its receiver if that is bound.
    Handle(Call),
}

/// An `invokedynamic`.
#[derive(Clone, Debug)]
pub(crate) struct Dynamic {
    pub(crate) bootstrap: Bootstrap,
    pub(crate) name: Name,
    pub(crate) constants: Vec<Loadable>,
    /// Their types are those of the call site.
    pub(crate) arguments: Vec<Expr>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bootstrap {
    Metafactory,
    AltMetafactory,
    Concat,
    ObjectMethods,
    TypeSwitch,
    EnumSwitch,
}

/// An argument of a bootstrap method.
#[derive(Clone, Debug)]
pub(crate) enum Loadable {
    Value(Value),
    Class(Ty),
    MethodType(String),
    Method(Dispatch, MethodRef),
    Getter(FieldRef),
    EnumConstant(FieldRef),
}
