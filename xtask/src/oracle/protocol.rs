//! What crosses the pipe to the JVM. `xtask/java/oracle/Protocol.java` says more of each part.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

/// The text of each file, by a path with `/` between its parts and `.java` at its end.
pub(crate) type Files = BTreeMap<String, String>;

/// How much to find out.
#[derive(Clone, Copy, Debug, Serialize, clap::ValueEnum)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Ask {
    /// The errors, up to flow analysis
    Verdict,
    /// All errors or, if there are none, links, types and class files
    Facts,
    /// All errors. The class files are kept.
    #[value(skip)]
    Build,
    /// The verdict on some files, with the last build for the rest of the program.
    #[value(skip)]
    Change,
}

/// One line from the JVM: the facts of a file, or else the end of an answer.
#[derive(Deserialize)]
pub(super) struct Reply {
    pub(super) file: Option<FileFacts>,
    pub(super) errors: Vec<CompileError>,
    pub(super) classes: Vec<GeneratedClass>,
    pub(super) failure: Option<String>,
}

/// What javac says of a program.
#[derive(Debug, Serialize)]
pub(crate) struct Answer {
    pub(crate) errors: Vec<CompileError>,
    pub(crate) classes: Vec<GeneratedClass>,
    /// Why javac could not answer.
    pub(crate) failure: Option<String>,
}

/// One error, with javac's code for it, such as `compiler.err.cant.resolve`.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct CompileError {
    pub(crate) file: Option<String>,
    pub(crate) line: Option<u32>,
    pub(crate) code: String,
    pub(crate) message: String,
}

/// What one file means.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct FileFacts {
    pub(crate) path: String,
    pub(crate) links: Vec<Link>,
    pub(crate) expressions: Vec<Expression>,
    pub(crate) lambda_parameters: Vec<Variable>,
}

/// Lines and columns count from 1, columns in code points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Position {
    pub(crate) line: u32,
    pub(crate) column: u32,
}

impl From<slc_ide::Position> for Position {
    fn from(position: slc_ide::Position) -> Self {
        Self { line: position.line, column: position.column }
    }
}

impl fmt::Display for Position {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}:{}", self.line, self.column)
    }
}

/// A position in any file of the program.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Place {
    pub(crate) file: String,
    pub(crate) at: Position,
}

/// A use of a name. The `X` of `new X()` has two: the type and the constructor.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Link {
    pub(crate) at: Position,
    pub(crate) kind: LinkKind,
    /// The declared name, if it is in the program.
    pub(crate) target: Option<Place>,
    /// Otherwise its full name, with erased formals.
    pub(crate) name: Option<String>,
}

/// What a name refers to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum LinkKind {
    Local,
    Parameter,
    Field,
    Method,
    Constructor,
    Type,
    TypeVariable,
    Package,
}

/// An expression as written, from `start` up to but not including `end`.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Expression {
    pub(crate) start: Position,
    pub(crate) end: Position,
    /// javac's name for the kind of tree, such as `METHOD_INVOCATION`.
    pub(crate) kind: String,
    #[serde(rename = "type")]
    pub(crate) ty: String,
}

/// A declared variable.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Variable {
    pub(crate) at: Position,
    #[serde(rename = "type")]
    pub(crate) ty: String,
}

/// A class file.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct GeneratedClass {
    pub(crate) name: String,
    /// Its name, or the `{` of an anonymous class. A class that javac made up has neither.
    pub(crate) at: Option<Place>,
    pub(crate) fields: Vec<Field>,
    pub(crate) methods: Vec<Method>,
}

/// A row of a class file's field table.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Field {
    pub(crate) name: String,
    pub(crate) synthetic: bool,
}

/// A method of a class file.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Method {
    pub(crate) name: String,
    /// `None` for an abstract or native method.
    pub(crate) max_locals: Option<u32>,
    /// Whether it is synthetic.
    pub(crate) added: bool,
    /// In code order.
    pub(crate) field_accesses: Vec<FieldAccess>,
}

/// A `getfield`, `putfield`, `getstatic` or `putstatic`.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct FieldAccess {
    pub(crate) instruction: String,
    pub(crate) owner: String,
    pub(crate) name: String,
}
