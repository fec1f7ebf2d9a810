//! The client of `xtask/java/oracle`, whose `Main` and `Protocol` classes define the protocol.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, ChildStdout, Stdio};

use anyhow::{Context, Result, bail, ensure};
use camino::Utf8PathBuf;
use serde::{Deserialize, Serialize};

use crate::java::JavaProgram;
use crate::project_root;

/// Where Debian installs Gson. The variable `GSON_JAR` names another place.
const DEFAULT_GSON_JAR: &str = "/usr/share/java/gson.jar";

/// A JVM that answers any number of requests, and ends when this value is dropped.
pub(crate) struct Javac {
    process: Child,
    requests: ChildStdin,
    answers: BufReader<ChildStdout>,
    _program: JavaProgram,
}

impl Javac {
    /// Compiles the oracle and starts it.
    pub(crate) fn start() -> Result<Self> {
        let gson = Utf8PathBuf::from(std::env::var("GSON_JAR").unwrap_or(DEFAULT_GSON_JAR.into()));
        ensure!(gson.is_file(), "no Gson at {gson}: install libgoogle-gson-java, or set GSON_JAR");
        let exports = format!("@{}", project_root().join("xtask/java/oracle/exports.args"));
        let program = JavaProgram::compile("oracle", &[&gson], vec![exports])?;
        let mut process = program
            .command(&["-Xss64m", "-XX:+UseSerialGC"])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .context("cannot run `java`")?;
        let requests = process.stdin.take().context("the JVM has no stdin")?;
        let answers = BufReader::new(process.stdout.take().context("the JVM has no stdout")?);
        Ok(Self { process, requests, answers, _program: program })
    }

    /// Asks about one program. If javac crashes on it, that is an `Err`, and the JVM lives on.
    pub(crate) fn ask(&mut self, ask: Ask, program: &Program) -> Result<Answer> {
        let mut line = serde_json::to_string(&Request { ask, program })?;
        line.push('\n');
        self.requests.write_all(line.as_bytes()).context("the oracle's JVM has stopped")?;
        line.clear();
        ensure!(self.answers.read_line(&mut line)? > 0, "the oracle's JVM has stopped");
        let reply: Reply = serde_json::from_str(&line).context("the oracle's answer is invalid")?;
        match reply.failure {
            Some(failure) => bail!("the oracle could not answer: {failure}"),
            None => Ok(Answer { errors: reply.errors, facts: reply.facts }),
        }
    }
}

impl Drop for Javac {
    fn drop(&mut self) {
        // Either call fails only if the JVM is already gone.
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

#[derive(Serialize)]
struct Request<'a> {
    ask: Ask,
    #[serde(flatten)]
    program: &'a Program,
}

#[derive(Deserialize)]
struct Reply {
    errors: Vec<CompileError>,
    facts: Option<Facts>,
    failure: Option<String>,
}

/// How much to find out.
#[derive(Clone, Copy, Debug, Serialize, clap::ValueEnum)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Ask {
    /// The errors, up to flow analysis
    Verdict,
    /// All errors or, if there are none, links, types and class files
    Facts,
}

/// A Java program in memory.
#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct Program {
    /// The text of each file, by a path with `/` between its parts and `.java` at its end.
    pub(crate) files: BTreeMap<String, String>,
    /// The files to compile, or `None` for all. The rest load on demand, without method bodies.
    pub(crate) compile: Option<Vec<String>>,
    /// The folders in which `p.X` is looked for as `p/X.java`, or `None` for the top folder.
    pub(crate) roots: Option<Vec<String>>,
}

/// What javac says of a program.
#[derive(Debug, Serialize)]
pub(crate) struct Answer {
    pub(crate) errors: Vec<CompileError>,
    pub(crate) facts: Option<Facts>,
}

/// One error, with javac's code for it, such as `compiler.err.cant.resolve`.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct CompileError {
    pub(crate) file: Option<String>,
    pub(crate) line: Option<u32>,
    pub(crate) code: String,
    pub(crate) message: String,
}

/// What the compiled files mean. Types are erased, and classes have their binary names.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Facts {
    pub(crate) links: Vec<Link>,
    pub(crate) expressions: Vec<Expression>,
    pub(crate) classes: Vec<GeneratedClass>,
}

/// Lines and columns count from 1, columns in code points.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct Position {
    pub(crate) file: String,
    pub(crate) line: u32,
    pub(crate) column: u32,
}

/// A use of a name. The `X` of `new X()` has two: the type and the constructor.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Link {
    pub(crate) at: Position,
    pub(crate) name: String,
    pub(crate) kind: LinkKind,
    /// The declared name, if it is in the program.
    pub(crate) target: Option<Position>,
    /// The class that declares a member.
    pub(crate) owner: Option<String>,
    /// Whether that class is neither public nor protected.
    pub(crate) owner_is_hidden: bool,
    /// `name(int,p.A)`, a variable's name, or the full name of a type or package.
    pub(crate) signature: String,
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
    pub(crate) erased_type: String,
    /// The parts of an intersection type, or of an array's; otherwise empty.
    pub(crate) bounds: Vec<String>,
    /// Whether an erased library gives it another type.
    pub(crate) from_type_argument: bool,
}

/// A class file.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct GeneratedClass {
    pub(crate) name: String,
    /// Its name, or the `{` of an anonymous class. A class that javac made up has neither.
    pub(crate) at: Option<Position>,
    pub(crate) fields: Vec<Field>,
    pub(crate) methods: Vec<Method>,
}

/// A row of a class file's field table.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Field {
    pub(crate) name: String,
    pub(crate) descriptor: String,
    pub(crate) synthetic: bool,
}

/// A method of a class file.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Method {
    pub(crate) name: String,
    pub(crate) descriptor: String,
    /// `None` for an abstract or native method.
    pub(crate) max_locals: Option<u32>,
    pub(crate) synthetic: bool,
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
