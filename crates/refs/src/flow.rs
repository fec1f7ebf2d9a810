//! Flow analysis: reachability, definite assignment, captures and checked exceptions.
//!
//! One walk visits each statement of a typed body once. What a constructor or initialiser does to
//! its class's blank final fields is left in a [`Summary`], and [`check_construction`] puts a
//! class's summaries together, so that an edit walks only the body that it touches.
//!
//! The paths through statements are written once, for any [`Analysis`](statements::Analysis). The
//! typer's questions about unfinished code run that same walk with less attached to it.

mod assignments;
mod branches;
mod captures;
mod catches;
mod completion;
mod construction;
mod constructor_cycles;
mod exceptions;
mod expressions;
mod fragment;
mod hooks;
mod lambdas;
mod loops;
mod members;
mod paths;
mod statements;
mod summary;
mod switches;
mod unreachable;

mod variable_set;
mod variables;

use la_arena::ArenaMap;
use rustc_hash::FxHashMap;
use slc_defs::hir::{Body, LambdaBody, LocalClassId, LocalId, Span};
use slc_defs::{ClassId, KnownClass, Owner};

use self::captures::{Boundary, Capture};
pub use self::completion::can_complete_normally;
pub(crate) use self::completion::has_break_out_of;
pub(crate) use self::construction::check_construction;
pub(crate) use self::exceptions::check_default_constructor;
pub use self::fragment::{FragmentFlow, fragment_flow};
use self::paths::{Moment, Paths};
pub(crate) use self::summary::Summary;
use self::summary::{FieldUse, Prologue};

use self::variable_set::{Variable, VariableSet};
use self::variables::BlankFinals;
use crate::findings::{Findings, Keep};
use crate::{Program, Tables, Ty, TypedBody};

/// Checks the flow of one body. The result is what its class must know of it, if anything.
pub(crate) fn check(
    program: Program<'_>,
    typed: &TypedBody,
    findings: &mut Findings,
) -> Option<Summary> {
    if typed.has_errors {
        return Summary::of_broken_body(typed);
    }
    let body = &*typed.body;
    let start = || Flow {
        finished: Some(typed),
        fields: BlankFinals::mentioned_in(typed),
        member_classes: members::member_classes(body),
        ..Flow::new(program, body, &typed.tables, Findings::new(findings.owner, findings.keep))
    };
    let (mut flow, summary) = Flow::run(start, |flow| {
        flow.member(typed, None, &body.member, &body.code, VariableSet::default())
    });
    flow.check_captures();
    findings.has_errors |= flow.findings.has_errors;
    findings.diagnostics.append(&mut flow.findings.diagnostics);
    summary
}

/// The checked exceptions that a typed lambda body lets out (JLS 18.2.5). Some may be inference
/// variables. The lambdas and classes inside it are not entered, so nesting costs nothing more.
pub(crate) fn thrown_by(
    program: Program<'_>,
    body: &Body,
    tables: &Tables,
    lambda: LambdaBody,
) -> Vec<Ty> {
    let nobody = Owner::Class(program.known(KnownClass::Object));
    let start = || Flow::new(program, body, tables, Findings::new(nobody, Keep::Nothing));
    let (flow, ()) = Flow::run(start, |flow| flow.lambda_body(lambda));
    exceptions::distinct_types(&flow.paths.thrown)
}

/// The walk of one body, with the lambdas and classes in it.
struct Flow<'a> {
    program: Program<'a>,
    body: &'a Body,
    tables: &'a Tables,
    /// The whole body, unless it is still being typed and only exceptions are wanted.
    finished: Option<&'a TypedBody>,
    findings: Findings,
    fields: BlankFinals,
    member_classes: FxHashMap<LocalClassId, Vec<LocalClassId>>,
    member: MemberWalk,
    paths: Paths,
    /// The innermost class, lambda or guard.
    boundary: Option<Boundary>,
    captures: Vec<Capture>,
    /// What `throw e` throws, for each `catch` parameter that is effectively final.
    rethrown: FxHashMap<LocalId, Vec<Ty>>,
    /// The parameters that a `throw` took to be effectively final.
    assumed_final: Vec<LocalId>,
    /// Reads of blank final fields that the code before them may not have assigned.
    early_reads: Vec<FieldUse>,
    /// The locals that are read where they may have no value.
    unassigned_reads: Vec<LocalId>,
    /// The latest assignment of each final variable.
    latest_assignments: FxHashMap<Variable, Span>,
    /// For each local that is not effectively final (JLS 4.12.4), an assignment that shows it.
    reassignments: ArenaMap<LocalId, Span>,
    /// The first `ref` argument that passes each local.
    passed_by_ref: FxHashMap<LocalId, Span>,
    /// When a rule of definite assignment was last broken.
    latest_violation: Option<Moment>,
}

/// The part of the walk that starts afresh in each member of a local or anonymous class.
#[derive(Default)]
struct MemberWalk {
    /// The class of this body that the member belongs to.
    local_class: Option<LocalClassId>,
    class: Option<ClassId>,
    /// Its `this(…)` call, once the walk is past it. Every final field then has its value.
    delegation: Option<Span>,
    prologue: Prologue,
    /// The variables of the code around the class that may have had no value where it stands.
    unassigned_outside: VariableSet,
    /// The blank final fields of its class that it mentions.
    fields: Vec<Variable>,
}

impl<'a> Flow<'a> {
    fn new(program: Program<'a>, body: &'a Body, tables: &'a Tables, findings: Findings) -> Self {
        Self {
            program,
            body,
            tables,
            finished: None,
            findings,
            fields: BlankFinals::default(),
            member_classes: FxHashMap::default(),
            member: MemberWalk::default(),
            paths: Paths::default(),
            boundary: None,
            captures: Vec::new(),
            rethrown: FxHashMap::default(),
            assumed_final: Vec::new(),
            early_reads: Vec::new(),
            unassigned_reads: Vec::new(),
            latest_assignments: FxHashMap::default(),
            reassignments: ArenaMap::default(),
            passed_by_ref: FxHashMap::default(),
            latest_violation: None,
        }
    }

    /// What `throw e` throws depends on whether `e` is ever assigned. In the rare code that assigns
    /// it further down, the walk is repeated with that knowledge.
    fn run<T>(start: impl Fn() -> Self, walk: impl Fn(&mut Self) -> T) -> (Self, T) {
        let mut flow = start();
        let mut result = walk(&mut flow);
        if flow.assumed_final.iter().any(|&local| flow.reassignments.contains_idx(local)) {
            flow = Self { reassignments: flow.reassignments, ..start() };
            result = walk(&mut flow);
        }
        (flow, result)
    }
}
