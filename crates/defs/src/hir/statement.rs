//! Statements.

use la_arena::Idx;

use super::{ExprId, Ident, LocalClassId, LocalId, Run, Span, TypeRefId};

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
    /// The resources of an unsupported try-with-resources are locals in a block around it.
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

/// A `switch` statement.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Switch {
    /// The value switched on.
    pub selector: ExprId,
    /// One entry for each label.
    pub cases: Box<[Case]>,
}

/// A `case` or `default` label, and the statements up to the next.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Case {
    /// The constant, or none for `default`.
    pub label: Option<ExprId>,
    /// From the keyword to the colon.
    pub span: Span,
    /// What follows the colon.
    pub statements: StmtList,
}

/// A `try` statement.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Try {
    /// The guarded block.
    pub block: StmtId,
    /// The clauses, in order.
    pub catches: Box<[Catch]>,
    /// The `finally` block.
    pub finally: Option<StmtId>,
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
