//! The nodes of the typed tree.

use serde::Serialize;
use slc_refs::Family;

use crate::Position;
use crate::views::Constant;
use crate::views::vars::serialize_family;

/// A declaration, statement or expression.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct TreeNode {
    /// What it is.
    #[serde(flatten)]
    pub construct: Construct,
    /// The type of an expression or variable, with any sizes, or a method's result.
    #[serde(rename = "type")]
    pub ty: Option<String>,
    /// That type with its package and without sizes, such as `java.lang.String[]`.
    pub qualified_type: Option<String>,
    /// The index of that type in [`Tree::types`](super::Tree::types).
    pub type_id: Option<u32>,
    /// The [id](Reference::symbol) of the class, method or field that it declares.
    pub symbol: Option<&'static str>,
    /// What it is to its parent.
    pub role: Role,
    /// The index of its parent.
    pub parent: Option<usize>,
    /// The indices of its children, in order.
    pub children: Vec<usize>,
    /// How many nodes are around it.
    pub depth: usize,
    /// Where it is. A node that is not written has the position of what implies it.
    #[serde(flatten)]
    pub position: Position,
}

/// A link to a declaration.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Reference {
    /// A local's name, or the full name of a class, field or method, such as `p.A.f(int)`.
    pub name: String,
    /// The index of its declaration, if that is in this tree.
    pub declaration: Option<usize>,
    /// What the JVM knows a class or a member by, which is the same in every file: `p/A$B`,
    /// `p/A.x:I` or `p/A.f:(I)V`. A local has none.
    pub symbol: Option<&'static str>,
}

/// The kinds of node. Each lists the roles of its children, with `?` for an optional one and `*`
/// for any number.
#[allow(missing_docs, reason = "each variant describes its fields")]
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Construct {
    /// A class, an interface, or the globals: `member*`. `outer` is the class around it.
    Class {
        name: String,
        modifiers: String,
        is_interface: bool,
        outer: Option<String>,
        superclass: Option<String>,
        interfaces: Vec<String>,
    },
    /// One declarator or formal, with its storage class and its slot: `initializer?`.
    Variable {
        name: String,
        modifiers: String,
        #[serde(serialize_with = "serialize_family")]
        storage: Family,
        is_ref: bool,
        slot: Option<u32>,
    },
    /// A method, or a constructor named `<init>`: `parameter* body?`.
    Method { name: String, modifiers: String },
    /// An initialiser block: `body`.
    Initializer { is_static: bool },

    /// `statement*`. An empty statement is an empty block.
    Block,
    /// An expression whose value is dropped: `value`.
    Evaluate,
    /// `condition then else?`
    If,
    /// `condition body`
    While,
    /// `body condition`
    Do,
    /// `initializer* condition? body update*`
    For,
    /// `value parameter body`. The variable's initialiser converts each [`Self::NextElement`].
    ForEach,
    /// `value case*`
    Switch,
    /// `value? statement*`, or `pattern* guard? statement*`. The default case has only statements.
    Case,
    /// `body`
    Labeled { label: String },
    /// Leaves the statement with this index.
    Break { target: Option<usize> },
    /// Repeats the loop with this index.
    Continue { target: Option<usize> },
    /// Gives the `switch` expression with this index its value: `value`.
    Yield { target: Option<usize> },
    /// `value?`
    Return,
    /// `value`
    Throw,
    /// `resource* body catch* finally?`. A resource is a variable or an expression.
    Try,
    /// A handler for these types: `parameter body`.
    Catch { types: Vec<String> },
    /// `value body`
    Synchronized,
    /// `condition value?`
    Assert,

    /// A constant expression, or a constant field that is reached through an object: `discarded?`.
    Constant(Constant),
    /// `null`.
    Null,
    /// The object of this class: the current one, or an enclosing one.
    This { class: Reference },
    /// A local, static local or parameter.
    Local { variable: Reference },
    /// A field or global: `receiver` for an instance field, else `discarded?`.
    Field { variable: Reference },
    /// An element of an array: `receiver index`.
    Element,
    /// An element of a `list`: `receiver index`.
    ListElement,
    /// The element that the for-each around it has reached.
    NextElement,
    /// The length of a plain array: `receiver`.
    ArrayLength,
    /// A copy of an array: `receiver`.
    ArrayClone,
    /// The address of a variable, passed with `ref`: `value`.
    Address,
    /// A call, `this(…)` and `super(…)` included: `receiver` unless it is static, else
    /// `discarded?`, then `outer? argument*`.
    Call { method: Reference, dispatch: Dispatch },
    /// A new object: `outer? argument*`. An anonymous class has its superclass's constructor.
    New { class: Reference, constructor: Option<Reference> },
    /// A new array of zeros: `length*`.
    NewArray,
    /// A new array, or the contents of a sized one: `element*`.
    Array,
    /// A new `list`: `element*`.
    List,
    /// `X.class`.
    ClassLiteral { of: String },
    /// `+`, `-`, `~` or `!`: `value`.
    Unary { operator: &'static str },
    /// `left right`. A `+` of type `string` joins two strings.
    Binary { operator: &'static str },
    /// `target value`
    Assign,
    /// `target value`. The target is converted to `operation_type`, and the result back.
    CompoundAssign { operator: &'static str, operation_type: String },
    /// `++` or `--`, converted likewise: `target`.
    Increment { operator: &'static str, is_postfix: bool, operation_type: String },
    /// `condition then else`
    Conditional,
    /// `value`
    InstanceOf { of: String },
    /// One step of a cast or an implicit conversion: `value`.
    Convert { conversion: Conversion },
    /// An object whose `method` runs some code: `parameter* body`. An expression as a body is
    /// returned or evaluated.
    Lambda { method: Reference },
    /// An object whose `method` calls `callee`, which an array's constructor and `clone` lack:
    /// `receiver?`. After `super`, it runs exactly that method on the current object.
    MethodReference { method: Reference, callee: Option<Reference>, is_super: bool },
    /// `value case*`
    SwitchExpression,
    /// `instanceof` with a pattern: `value pattern`.
    Matches,
    /// A pattern that tests for its type: `parameter?`, which `_` lacks.
    TypePattern,
    /// A pattern with one for each component: `pattern*`.
    RecordPattern,
    /// An expression that is in error.
    Error,
}

impl Construct {
    /// The indices of the nodes that it refers to.
    pub(super) fn links(&mut self) -> [Option<&mut Option<usize>>; 2] {
        match self {
            Self::Break { target } | Self::Continue { target } | Self::Yield { target } => {
                [Some(target), None]
            }
            Self::This { class: it }
            | Self::Local { variable: it }
            | Self::Field { variable: it }
            | Self::Call { method: it, .. }
            | Self::Lambda { method: it } => [Some(&mut it.declaration), None],
            Self::New { class: first, constructor: second }
            | Self::MethodReference { method: first, callee: second, .. } => {
                [Some(&mut first.declaration), second.as_mut().map(|it| &mut it.declaration)]
            }
            _ => [None, None],
        }
    }
}

/// What a node is to its parent. [`Construct`] says which apply where.
#[allow(missing_docs)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    Class,
    Member,
    Parameter,
    Initializer,
    Body,
    Statement,
    Condition,
    Then,
    Else,
    Update,
    Case,
    Catch,
    Finally,
    Value,
    Receiver,
    /// An object through which a static member is named. It is evaluated and dropped.
    Discarded,
    /// The enclosing instance that a constructor is passed.
    Outer,
    Argument,
    Index,
    Length,
    Element,
    Left,
    Right,
    Target,
    Pattern,
    Guard,
    Resource,
}

/// How a call chooses its code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Dispatch {
    /// It has no receiver.
    Static,
    /// By the class of the receiver.
    Virtual,
    /// It runs the method named: a constructor, a private method, or one after `super`.
    Direct,
}

/// One step from a type to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Conversion {
    /// From one numeric type to another.
    Numeric,
    /// From a primitive to its box.
    Box,
    /// From a box to its primitive.
    Unbox,
    /// To a supertype.
    Upcast,
    /// To a type that the value is checked to have.
    Downcast,
    /// To the text that `+` joins.
    ToString,
    /// From a sized array to a plain one, which takes its address.
    Decay,
}
