//! Expressions.

use slc_defs::hir::{BinaryOperator, ExprId, UnaryOperator};
use slc_defs::{ClassId, MemberId, Name};
use slc_refs::{Ty, Value};

use super::{FieldRef, MethodRef, Pattern, Position, Stmt, Switch, VariableId};

/// An expression, with the erased type of the value that it leaves.
#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub ty: Ty,
    pub at: Position,
    /// The written expression whose value it is, which has the type before erasure.
    pub source: Option<ExprId>,
}

#[derive(Clone, Debug)]
pub enum ExprKind {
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
    /// `-`, `~` or `!`, or as sugar `+`.
    Unary(UnaryOperator, Box<Expr>),
    Binary(BinaryOperator, Box<[Expr; 2]>),
    /// The `+` of strings. It is built with two operands, and `desugar` joins those of a chain.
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
    /// Sugar: the item that a for-each has reached, with its type before erasure.
    NextItem(Ty),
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
pub enum Conversion {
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
pub enum Dispatch {
    Static,
    Virtual,
    /// Exactly the method named: through `super`, or a constructor.
    Special,
}

#[derive(Clone, Debug)]
pub struct Call {
    pub dispatch: Dispatch,
    pub method: MethodRef,
    /// The receiver, if it has one, and then the arguments.
    pub operands: Vec<Expr>,
    /// Whether a pattern calls it, so that what it throws becomes a `MatchException`.
    pub is_component: bool,
}

/// A compound assignment, `++` or `--`.
#[derive(Clone, Debug)]
pub struct Update {
    pub target: Expr,
    /// The target's type in the source, of which `target.ty` may be a supertype.
    pub declared: Ty,
    pub operator: BinaryOperator,
    /// The type in which the operation is done.
    pub within: Ty,
    pub operand: Expr,
    pub form: UpdateForm,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UpdateForm {
    Compound,
    Prefix,
    Postfix,
}

/// An object of the functional interface that is the expression's type.
#[derive(Clone, Debug)]
pub struct Function {
    pub shape: FunctionShape,
    pub code: FunctionCode,
    pub form: FunctionForm,
}

/// How a function is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FunctionForm {
    Lambda,
    /// With the method or constructor that it names. Those of an array have no declaration.
    MethodReference {
        callee: Option<MemberId>,
        is_super: bool,
    },
    RefArgument,
}

/// What `LambdaMetafactory` needs to know of a functional interface.
#[derive(Clone, Debug)]
pub struct FunctionShape {
    /// The interface's method as it is declared.
    pub method: MethodRef,
    /// Its parameters, result and exceptions here.
    pub parameters: Vec<Ty>,
    pub result: Ty,
    pub throws: Vec<Ty>,
    pub is_serializable: bool,
    /// The other interfaces of an intersection.
    pub markers: Vec<Ty>,
    /// The other descriptors that the method has.
    pub bridges: Vec<String>,
}

#[derive(Clone, Debug)]
pub enum FunctionCode {
    Lambda(Vec<VariableId>, Stmt),
    /// A method that a handle can call, with its receiver if that is bound.
    Handle(Call),
}

/// An `invokedynamic`.
#[derive(Clone, Debug)]
pub struct Dynamic {
    pub bootstrap: Bootstrap,
    pub name: Name,
    pub constants: Vec<Loadable>,
    /// Their types are those of the call site.
    pub arguments: Vec<Expr>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bootstrap {
    Metafactory,
    AltMetafactory,
    Concat,
    ObjectMethods,
    TypeSwitch,
    EnumSwitch,
}

/// An argument of a bootstrap method.
#[derive(Clone, Debug)]
pub enum Loadable {
    Value(Value),
    Class(Ty),
    MethodType(String),
    Method(Dispatch, MethodRef),
    Getter(FieldRef),
    EnumConstant(FieldRef),
}
