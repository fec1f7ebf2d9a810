//! Statements and patterns.

use slc_defs::Name;
use slc_refs::{Ty, Value};

use super::{Expr, FieldRef, Label, MethodRef, Position, VariableId};

#[derive(Clone, Debug)]
pub struct Stmt {
    pub kind: StmtKind,
    pub at: Position,
}

#[derive(Clone, Debug)]
pub enum StmtKind {
    /// A scope, with its closing brace.
    Block(Vec<Stmt>, Position),
    /// Statements whose variables belong to the scope around them.
    Sequence(Vec<Stmt>),
    Declare(VariableId, Option<Expr>),
    Expression(Expr),
    If(Expr, Box<Stmt>, Option<Box<Stmt>>),
    Loop(Box<Loop>),
    Switch(Box<Switch>),
    Labeled(Label, Name, Box<Stmt>),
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
    /// Code that never runs, and is kept only to find the slots of its variables.
    Dead(Box<Stmt>),
    /// Sugar: the first clause of a `for`, and its loop.
    For(Vec<Stmt>, Box<Loop>),
    /// Sugar.
    ForEach(Box<ForEach>),
    /// Sugar: a resource, and the code in which it is open.
    Resource(Box<Resource>),
    /// Sugar.
    Assert(Expr, Option<Box<Expr>>),
    /// Sugar: a sized array, with the braces that fill it.
    DeclareSized(VariableId, Option<Expr>),
    /// Sugar: a static local.
    DeclareStatic(VariableId, Option<Expr>),
    /// Sugar: where a local or anonymous class is declared.
    Class(slc_defs::ClassId),
}

/// `while`, `do`, or `for` without its first clause.
#[derive(Clone, Debug)]
pub struct Loop {
    pub label: Label,
    pub condition: Option<Expr>,
    pub tests_first: bool,
    pub body: Stmt,
    pub updates: Vec<Stmt>,
}

#[derive(Clone, Debug)]
pub struct ForEach {
    pub label: Label,
    pub variable: VariableId,
    /// An array, or the call that gives an iterator.
    pub source: Expr,
    /// The variable's value: a [`NextItem`](super::ExprKind::NextItem), converted.
    pub item: Expr,
    pub body: Stmt,
}

/// Sugar, unless its selector and its labels are `int`s.
#[derive(Clone, Debug)]
pub struct Switch {
    pub label: Label,
    pub selector: Expr,
    /// Each falls through to the next.
    pub cases: Vec<Case>,
    /// Whether a value that no case matches is an error.
    pub is_exhaustive: bool,
    /// Whether it holds an exception handler, which empties the stack. `desugar` finds that out.
    pub has_handlers: bool,
    pub end: Position,
}

#[derive(Clone, Debug)]
pub struct Case {
    pub labels: Vec<CaseLabel>,
    pub guard: Option<Expr>,
    pub body: Vec<Stmt>,
    /// Whether its last statement is the `break` that an arrow implies.
    pub has_implied_break: bool,
    pub at: Position,
}

#[derive(Clone, Debug)]
pub enum CaseLabel {
    Constant(Value),
    Enum(FieldRef),
    Null,
    Pattern(Pattern),
    Default,
}

#[derive(Clone, Debug)]
pub struct Pattern {
    pub ty: Ty,
    /// That type before erasure.
    pub declared: Ty,
    /// Whether it matches every value that it is given, `null` included.
    pub is_unconditional: bool,
    pub kind: PatternKind,
    pub at: Position,
}

#[derive(Clone, Debug)]
pub enum PatternKind {
    Type(VariableId),
    /// Each component's accessor, its type in the source code, and its pattern.
    Record(Vec<(MethodRef, Ty, Pattern)>),
}

#[derive(Clone, Debug)]
pub struct Try {
    pub body: Stmt,
    pub catches: Vec<Catch>,
    pub finally: Option<Stmt>,
    /// Whether `finally` runs only when `body` ends without an exception, as a resource needs.
    pub finally_skips_exceptions: bool,
}

#[derive(Clone, Debug)]
pub struct Catch {
    pub classes: Vec<Ty>,
    pub variable: VariableId,
    pub body: Stmt,
    pub at: Position,
}

#[derive(Clone, Debug)]
pub struct Resource {
    pub variable: VariableId,
    pub value: Expr,
    pub close: Expr,
    pub body: Stmt,
}
