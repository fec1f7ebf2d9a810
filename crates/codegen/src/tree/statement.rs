//! Statements and patterns.

use slc_refs::{Ty, Value};

use super::{Expr, FieldRef, Label, MethodRef, Position, VariableId};

#[derive(Clone, Debug)]
pub(crate) struct Stmt {
    pub(crate) kind: StmtKind,
    pub(crate) at: Position,
}

#[derive(Clone, Debug)]
pub(crate) enum StmtKind {
    /// A scope, with its closing brace.
    Block(Vec<Stmt>, Position),
    /// Statements whose variables belong to the scope around them.
    Sequence(Vec<Stmt>),
    Declare(VariableId, Option<Expr>),
    Expression(Expr),
    If(Expr, Box<Stmt>, Option<Box<Stmt>>),
    Loop(Box<Loop>),
    Switch(Box<Switch>),
    Labeled(Label, Box<Stmt>),
    Break(Label),
    /// For a `switch`, this evaluates its selector again.
    Continue(Label),
    Yield(Label, Expr),
    Return(Option<Expr>),
    Throw(Expr),
    Try(Box<Try>),
    Synchronized(Expr, Box<Stmt>),
    /// Code with the handler for its [component](super::Call::is_component) calls.
    MatchScope(Box<Stmt>),
    /// Sugar.
    ForEach(Box<ForEach>),
    /// Sugar: a resource, and the code in which it is open.
    Resource(Box<Resource>),
    /// Sugar.
    Assert(Expr, Option<Box<Expr>>),
    /// Sugar: a static local, with the statements that give it its first value.
    DeclareStatic(VariableId, Vec<Stmt>),
    /// Sugar: where a local or anonymous class is declared.
    Class(slc_defs::ClassId),
}

/// `while`, `do`, or `for` without its first clause.
#[derive(Clone, Debug)]
pub(crate) struct Loop {
    pub(crate) label: Label,
    pub(crate) condition: Option<Expr>,
    pub(crate) tests_first: bool,
    pub(crate) body: Stmt,
    pub(crate) updates: Vec<Stmt>,
}

#[derive(Clone, Debug)]
pub(crate) struct ForEach {
    pub(crate) label: Label,
    pub(crate) variable: VariableId,
    /// An array, or the call that gives an iterator.
    pub(crate) source: Expr,
    /// The type of the items in the source code.
    pub(crate) item: Ty,
    pub(crate) body: Stmt,
}

/// Sugar, unless its selector and its labels are `int`s.
#[derive(Clone, Debug)]
pub(crate) struct Switch {
    pub(crate) label: Label,
    pub(crate) selector: Expr,
    /// Each falls through to the next.
    pub(crate) cases: Vec<Case>,
    /// Whether a value that no case matches is an error.
    pub(crate) is_exhaustive: bool,
    /// Whether it holds an exception handler, which empties the stack. `desugar` finds that out.
    pub(crate) has_handlers: bool,
    pub(crate) end: Position,
}

#[derive(Clone, Debug)]
pub(crate) struct Case {
    pub(crate) labels: Vec<CaseLabel>,
    pub(crate) guard: Option<Expr>,
    pub(crate) body: Vec<Stmt>,
    pub(crate) at: Position,
}

#[derive(Clone, Debug)]
pub(crate) enum CaseLabel {
    Constant(Value),
    Enum(FieldRef),
    Null,
    Pattern(Pattern),
    Default,
}

#[derive(Clone, Debug)]
pub(crate) struct Pattern {
    pub(crate) ty: Ty,
    /// Whether it matches every value that it is given, `null` included.
    pub(crate) is_unconditional: bool,
    pub(crate) kind: PatternKind,
    pub(crate) at: Position,
}

#[derive(Clone, Debug)]
pub(crate) enum PatternKind {
    Type(VariableId),
    /// Each component's accessor, its type in the source code, and its pattern.
    Record(Vec<(MethodRef, Ty, Pattern)>),
}

#[derive(Clone, Debug)]
pub(crate) struct Try {
    pub(crate) body: Stmt,
    pub(crate) catches: Vec<Catch>,
    pub(crate) finally: Option<Stmt>,
    /// Whether `finally` runs only when `body` ends without an exception, as a resource needs.
    pub(crate) finally_skips_exceptions: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Catch {
    pub(crate) classes: Vec<Ty>,
    pub(crate) variable: VariableId,
    pub(crate) body: Stmt,
    pub(crate) at: Position,
}

#[derive(Clone, Debug)]
pub(crate) struct Resource {
    pub(crate) variable: VariableId,
    pub(crate) value: Expr,
    pub(crate) close: Expr,
    pub(crate) body: Stmt,
}
