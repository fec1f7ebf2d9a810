//! `slc trace`: the results of the Def and Ref passes, replayed in source order.

mod definitions;
mod references;

use std::fmt;

use camino::Utf8Path;
use serde::Serialize;

use crate::file_links::{file_links, type_bodies};
use crate::{Cancelled, Snapshot};

/// What the two passes find in one file. It displays as `slc trace` prints it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Trace {
    /// The Def pass, over the file and the classes that it loads.
    pub definitions: Vec<TraceEvent>,
    /// The Ref pass, over the file alone.
    pub references: Vec<TraceEvent>,
}

/// One line of a trace. A `line` is in the file of the class that is being loaded, if any.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
#[allow(missing_docs, reason = "the fields are named as the trace names them")]
pub enum TraceEvent {
    /// The first mention of a top-level class of another file. Its definitions follow.
    Load { name: String },
    /// A class or interface is declared.
    DefineClass { name: String, line: u32 },
    /// A module is declared.
    DefineModule { name: String, line: u32 },
    /// A type parameter is declared.
    DefineType { name: String, line: u32 },
    /// A method, constructor or function is declared.
    DefineMethod { name: String, line: u32 },
    /// A variable of any family is declared.
    DefineVariable { name: String, line: u32 },
    /// A scope closes, with its symbols in declaration order.
    Scope { name: String, symbols: Vec<String> },
    /// A use of a class of the program.
    RefClass { name: String, line: u32 },
    /// A use of a type variable.
    RefType { name: String, line: u32 },
    /// A call, a method reference or an annotation's element, with the method's result.
    RefMethod { name: String, ty: String, line: u32 },
    /// A use of a variable.
    RefVariable { name: String, ty: String, line: u32 },
    /// A member access or an indexing, on one line and with its middle cut if it is very long.
    Expression { text: String, ty: String, line: u32 },
    /// A name that means nothing.
    Undefined { name: String, line: u32 },
    /// A name that may not be used from there.
    Inaccessible { name: String, line: u32 },
}

impl Snapshot {
    /// The trace of a file.
    pub fn trace(&self, path: &Utf8Path) -> Result<Trace, Cancelled> {
        self.query_file(path, |db, file| {
            let bodies = type_bodies(db, file, |_| true);
            let links = file_links(db, file, &bodies);
            Trace {
                definitions: definitions::replay(db, file, &bodies, &links),
                references: references::replay(db, file, &bodies, &links),
            }
        })
    }
}

impl fmt::Display for TraceEvent {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Load { name } => write!(out, "Load {name}"),
            Self::DefineClass { name, line } => write!(out, "define class {name} line {line}"),
            Self::DefineModule { name, line } => write!(out, "define module {name} line {line}"),
            Self::DefineType { name, line } => write!(out, "define type {name} line {line}"),
            Self::DefineMethod { name, line } => write!(out, "define method {name} line {line}"),
            Self::DefineVariable { name, line } => {
                write!(out, "define variable {name} line {line}")
            }
            Self::Scope { name, symbols } => write!(out, "Scope {name}: [{}]", symbols.join(", ")),
            Self::RefClass { name, line } => write!(out, "ref class {name} line {line}"),
            Self::RefType { name, line } => write!(out, "ref type {name} line {line}"),
            Self::RefMethod { name, ty, line } => {
                write!(out, "ref method {name} type {ty} line {line}")
            }
            Self::RefVariable { name, ty, line } => {
                write!(out, "ref variable {name} type {ty} line {line}")
            }
            Self::Expression { text, ty, line } => write!(out, "expr {text} type {ty} line {line}"),
            Self::Undefined { name, line } => {
                write!(out, "error: undefined symbol {name} line {line}")
            }
            Self::Inaccessible { name, line } => {
                write!(out, "error: inaccessible symbol {name} line {line}")
            }
        }
    }
}

impl fmt::Display for Trace {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (pass, events) in [("Def", &self.definitions), ("Ref", &self.references)] {
            writeln!(out, "***** Running {pass} *****")?;
            events.iter().try_for_each(|event| writeln!(out, "{event}"))?;
        }
        Ok(())
    }
}
