//! Expressions.

use std::ops::Range;

use la_arena::Idx;

use super::{Ident, LocalClassId, LocalId, Span, TypeRefId};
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
    /// Broken or unsupported. A lambda's or switch expression's contents are dropped.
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
    /// `super` or `X.super`, which is only ever a receiver.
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
    /// `{a, b}`.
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
    /// `ref x`, which is only ever an argument.
    Ref(ExprId),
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
    /// The class or interface named.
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
