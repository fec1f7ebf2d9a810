//! Expressions.

use std::ops::Range;

use la_arena::Idx;

use super::{Annotation, Ident, LocalClassId, LocalId, PatternId, Span, StmtId, Switch, TypeRefId};
use crate::Name;

/// An expression of a [`Body`](super::Body).
pub type ExprId = Idx<Expr>;
/// A run of [`Body::expr_lists`](super::Body::expr_lists).
pub type ExprList = Run;

/// A run of one of a body's shared vectors.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Run {
    /// Its first index.
    pub start: u32,
    /// Its length.
    pub len: u32,
}

impl Run {
    /// Its indices.
    pub fn range(self) -> Range<usize> {
        self.start as usize..(self.start + self.len) as usize
    }

    /// Whether it has none.
    pub fn is_empty(self) -> bool {
        self.len == 0
    }
}

/// An expression and its tokens.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Expr {
    /// What it is.
    pub kind: ExprKind,
    /// Where it is.
    pub span: Span,
}

/// The forms of expression. The rare large ones are boxed, to keep the rest small.
#[allow(missing_docs)]
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ExprKind {
    /// Broken.
    Missing,
    Null,
    Boolean(bool),
    Char(u16),
    /// `2147483648` under a minus is `i32::MIN`, and likewise for `long`.
    Int(i32),
    Long(i64),
    /// The value's bits.
    Float(u32),
    /// The value's bits.
    Double(u64),
    /// A run of [`Body::strings`](super::Body::strings).
    String(Run),
    /// A simple name, with the nearest local of that name in scope, in whichever class.
    Name {
        name: Name,
        local: Option<LocalId>,
    },
    /// `receiver.name`, where the name is the last token. The receiver may be a type or package.
    Select {
        receiver: ExprId,
        name: Name,
    },
    /// `this` or `X.this`.
    This(Option<TypeRefId>),
    /// `super` or `X.super`, which is only ever a receiver or the qualifier of a method reference.
    Super(Option<TypeRefId>),
    /// `X.class`.
    ClassLiteral(TypeRefId),
    Parenthesized(ExprId),
    /// A method call. `callee` is a [`Self::Name`] with no local, or a [`Self::Select`].
    Call {
        callee: ExprId,
        arguments: ExprList,
    },
    /// `this(…)`, `super(…)` or `outer.super(…)`, wherever it is written.
    ConstructorCall(Box<ConstructorCall>),
    New(Box<New>),
    /// `new T[a][b][]`, with the whole array type.
    NewArray {
        ty: TypeRefId,
        lengths: ExprList,
    },
    /// `new T[] {…}`, with the whole array type and an [`Self::ArrayInitializer`].
    NewInitializedArray {
        ty: TypeRefId,
        initializer: ExprId,
    },
    /// `{a, b}`, in an initialiser or an annotation.
    ArrayInitializer(ExprList),
    /// `[a, b]`.
    List(ExprList),
    /// `base[index]`, in source order.
    Index {
        base: ExprId,
        index: ExprId,
    },
    Unary {
        operator: UnaryOperator,
        operand: ExprId,
    },
    Binary {
        operator: BinaryOperator,
        left: ExprId,
        right: ExprId,
    },
    /// `target = value`, or with an operator `target += value`.
    Assign {
        operator: Option<BinaryOperator>,
        target: ExprId,
        value: ExprId,
    },
    Conditional {
        condition: ExprId,
        then: ExprId,
        otherwise: ExprId,
    },
    Cast {
        ty: TypeRefId,
        operand: ExprId,
    },
    InstanceOf {
        operand: ExprId,
        ty: TypeRefId,
    },
    /// `operand instanceof pattern`.
    Matches {
        operand: ExprId,
        pattern: PatternId,
    },
    Lambda(Box<Lambda>),
    MethodReference(Box<MethodReference>),
    Switch(Box<Switch>),
    /// An annotation, in an [`AnnotationGroup`](super::AnnotationGroup) or as an element's value.
    Annotation(Box<Annotation>),
    /// `ref x`, which is only ever an argument.
    Ref(ExprId),
}

/// A lambda. The focus of its span is the `->`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lambda {
    /// Its parameters.
    pub parameters: Box<[LocalId]>,
    /// Whether every parameter has a written type other than `var`, as when it has none.
    pub is_explicit: bool,
    /// Its body.
    pub body: LambdaBody,
    /// The `return` statements of its block, less those of lambdas and classes in it.
    pub returns: Box<[StmtId]>,
}

/// What follows a lambda's arrow.
#[allow(missing_docs)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LambdaBody {
    Expression(ExprId),
    Block(StmtId),
}

/// `qualifier::name`. The focus of its span is its first token.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MethodReference {
    /// What stands before the `::`.
    pub qualifier: Qualifier,
    /// The method, or [`Name::CONSTRUCTOR`] at `new`.
    pub name: Ident,
}

/// What stands before a `::`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Qualifier {
    /// An expression, `super`, or dotted names that may be a variable or a type.
    Expression(ExprId),
    /// What can only be a type: it has type arguments, brackets or annotations, or precedes `new`.
    Type(TypeRefId),
}

/// A call of one constructor from another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ConstructorCall {
    /// Whether it says `super` rather than `this`.
    pub is_super: bool,
    /// That keyword, with the name [`Name::CONSTRUCTOR`].
    pub keyword: Ident,
    /// The `outer` of `outer.super(…)`.
    pub outer: Option<ExprId>,
    /// The arguments.
    pub arguments: ExprList,
}

/// The creation of an object.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct New {
    /// The `outer` of `outer.new Inner()`.
    pub outer: Option<ExprId>,
    /// The class or interface named, perhaps with a diamond.
    pub ty: TypeRefId,
    /// The arguments.
    pub arguments: ExprList,
    /// The anonymous class, if it has a body.
    pub class: Option<LocalClassId>,
}

/// A prefix or postfix operator.
#[allow(missing_docs)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum UnaryOperator {
    Plus,
    Minus,
    Complement,
    Not,
    PreIncrement,
    PreDecrement,
    PostIncrement,
    PostDecrement,
}

impl UnaryOperator {
    /// How it is written.
    pub fn symbol(self) -> &'static str {
        ["+", "-", "~", "!", "++", "--", "++", "--"][self as usize]
    }

    /// Whether it is `++` or `--`.
    pub fn assigns(self) -> bool {
        !matches!(self, Self::Plus | Self::Minus | Self::Complement | Self::Not)
    }
}

/// An infix operator.
#[allow(missing_docs)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BinaryOperator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    ShiftLeft,
    ShiftRight,
    UnsignedShiftRight,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Equal,
    NotEqual,
    BitAnd,
    BitOr,
    BitXor,
    And,
    Or,
}

impl BinaryOperator {
    /// How it is written.
    pub fn symbol(self) -> &'static str {
        [
            "+", "-", "*", "/", "%", "<<", ">>", ">>>", "<", "<=", ">", ">=", "==", "!=", "&", "|",
            "^", "&&", "||",
        ][self as usize]
    }
}
