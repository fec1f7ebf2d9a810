//! Flow analysis: reachability, definite assignment, captures and checked exceptions.
//!
//! One walk visits each statement of a typed body once. What a constructor or initialiser does to
//! its class's blank final fields is left in a [`Summary`], and [`check_construction`] puts a
//! class's summaries together, so that an edit walks only the body that it touches.

mod branches;
mod captures;
mod construction;
mod exceptions;
mod expressions;
mod members;
mod state;
mod statements;
mod summary;
mod unused;
mod usage;
mod variable_set;
mod variables;

use std::cell::OnceCell;

use rustc_hash::FxHashMap;
use slc_defs::hir::{Body, LocalClassId, LocalId, Span};
use slc_defs::{ClassId, Db};

use self::captures::Capture;
pub(crate) use self::construction::check_construction;
pub(crate) use self::exceptions::check_default_constructor;
use self::state::{Jump, MaybeAssigned, Moment, Reachability, State};
pub(crate) use self::summary::Summary;
use self::summary::{FieldUse, Thrown};
pub(crate) use self::unused::unused_locals;
use self::usage::Usage;
use self::variable_set::{Variable, VariableSet};
use self::variables::{BlankFinals, FirstAssignment};
use crate::findings::Findings;
use crate::{Program, TypedBody};

/// Checks the flow of one body. The result is what its class must know of it, if anything.
pub(crate) fn check(db: &dyn Db, typed: &TypedBody, findings: &mut Findings) -> Option<Summary> {
    if typed.has_errors {
        return Summary::of_broken_body(typed);
    }
    let body = &*typed.body;
    let mut flow = Flow {
        program: typed.program(db),
        typed,
        body,
        findings,
        fields: BlankFinals::mentioned_in(typed),
        usage: OnceCell::new(),
        member_classes: members::member_classes(body),
        member: MemberWalk::default(),
        clock: Moment::default(),
        thrown: Vec::new(),
        rethrown: FxHashMap::default(),
        early_reads: Vec::new(),
        latest_assignments: FxHashMap::default(),
        reassignments: FxHashMap::default(),
        captures: Vec::new(),
    };
    let summary = flow.member(None, &body.member, &body.code, VariableSet::default());
    flow.check_captures();
    summary
}

/// The walk of one body, with the classes in it.
struct Flow<'a> {
    program: Program<'a>,
    typed: &'a TypedBody,
    body: &'a Body,
    findings: &'a mut Findings,
    fields: BlankFinals,
    usage: OnceCell<Usage>,
    member_classes: FxHashMap<LocalClassId, Vec<LocalClassId>>,
    member: MemberWalk,
    clock: Moment,
    /// The checked exceptions that nothing has caught so far.
    thrown: Vec<Thrown>,
    /// What `throw e` throws, for each `catch` parameter that may be rethrown precisely.
    rethrown: FxHashMap<LocalId, Vec<ClassId>>,
    /// Reads of blank final fields that the code before them may not have assigned.
    early_reads: Vec<FieldUse>,
    latest_assignments: FxHashMap<Variable, Span>,
    /// For each local that is not effectively final, an assignment that shows it.
    reassignments: FxHashMap<LocalId, Span>,
    captures: Vec<Capture>,
}

/// The part of the walk that starts afresh in each member of a local or anonymous class.
#[derive(Default)]
struct MemberWalk {
    /// The class of this body that the member belongs to.
    class: Option<LocalClassId>,
    is_constructor: bool,
    /// Its `this(…)` call, after which every final field has its value.
    delegation: Option<Span>,
    reachability: Reachability,
    state: State,
    /// The variables of the code around the class that may have had no value where it stands.
    unassigned_outside: VariableSet,
    /// What may have been assigned at any point of the innermost `try` so far.
    assigned_in_try: MaybeAssigned,
    /// The jumps whose targets have not ended yet.
    jumps: Vec<Jump>,
    first_assignments: Vec<FirstAssignment>,
    /// The blank final fields of its class that it mentions.
    fields: Vec<Variable>,
}
