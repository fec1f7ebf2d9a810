//! Statements.

use la_arena::Idx;

use super::{ExprId, Ident, LocalClassId, LocalId, PatternId, Run, Span, TypeRefId};

/// A statement of a [`Body`](super::Body).
pub type StmtId = Idx<Stmt>;

/// A run of [`Body::stmt_lists`](super::Body::stmt_lists).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct StmtList(pub Run);

/// A statement and its tokens.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stmt {
    /// What it is.
    pub kind: StmtKind,
    /// Where it is.
    pub span: Span,
}

/// The forms of statement. The rare large ones are boxed, to keep the rest small.
#[allow(missing_docs)]
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum StmtKind {
    /// `;`, or a statement that is broken.
    Empty,
    Block(StmtList),
    /// One declarator: `int a, b;` is two statements.
    Local(LocalId),
    Class(LocalClassId),
    Expression(ExprId),
    /// Conditions here and below are without the statement's own parentheses.
    If {
        condition: ExprId,
        then: StmtId,
        otherwise: Option<StmtId>,
    },
    While {
        condition: ExprId,
        body: StmtId,
    },
    Do {
        body: StmtId,
        condition: ExprId,
    },
    For(Box<For>),
    ForEach {
        variable: LocalId,
        iterable: ExprId,
        body: StmtId,
    },
    Switch(Box<Switch>),
    Labeled {
        label: Ident,
        body: StmtId,
    },
    Break(Option<Ident>),
    Continue(Option<Ident>),
    Return(Option<ExprId>),
    Throw(ExprId),
    /// `yield`, or the expression after a `->` in a `switch` expression.
    Yield(ExprId),
    Try(Box<Try>),
    Synchronized {
        lock: ExprId,
        body: StmtId,
    },
    Assert {
        condition: ExprId,
        message: Option<ExprId>,
    },
}

/// A `for` statement with three clauses.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct For {
    /// Declarators or expression statements.
    pub initializers: StmtList,
    /// The test.
    pub condition: Option<ExprId>,
    /// Expression statements.
    pub updates: StmtList,
    /// What repeats.
    pub body: StmtId,
}

/// A `switch` statement or expression.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Switch {
    /// The value switched on.
    pub selector: ExprId,
    /// One entry for each `case` or `default` keyword that starts a label.
    pub cases: Box<[Case]>,
}

/// A `case` or `default` label, and the statements up to the next.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Case {
    /// What it matches: at least one label.
    pub labels: Box<[CaseLabel]>,
    /// The condition after `when`.
    pub guard: Option<ExprId>,
    /// Whether it ends in `->`.
    pub is_arrow: bool,
    /// From the keyword to the colon or arrow.
    pub span: Span,
    /// What follows the colon. After an arrow there is one: a block, a `throw`, an expression
    /// statement or, in a `switch` expression, a [`StmtKind::Yield`] with its value's span.
    pub statements: StmtList,
}

/// One thing that a [`Case`] matches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CaseLabel {
    /// A constant, an enum constant or `null`.
    Constant(ExprId),
    /// A pattern.
    Pattern(PatternId),
    /// `default`, alone or after `case null,`, at this token.
    Default(Span),
}

/// A `try` statement.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Try {
    /// Its resources, in order.
    pub resources: Box<[Resource]>,
    /// The guarded block.
    pub block: StmtId,
    /// The clauses, in order.
    pub catches: Box<[Catch]>,
    /// The `finally` block.
    pub finally: Option<StmtId>,
}

/// What a `try` closes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Resource {
    /// A variable that it declares.
    Declared(LocalId),
    /// A variable or field that it names.
    Named(ExprId),
}

/// A `catch` clause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Catch {
    /// Its variable.
    pub parameter: LocalId,
    /// The types it catches. The first is the variable's own `ty`.
    pub alternatives: Box<[TypeRefId]>,
    /// The handler.
    pub block: StmtId,
    /// From `catch` to the `)`.
    pub span: Span,
}
