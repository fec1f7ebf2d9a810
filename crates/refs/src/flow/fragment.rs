//! The flow through some code on its own, as a refactoring that moves the code must know it.

use slc_defs::Owner;
use slc_defs::hir::{LocalClassId, LocalId, Node, TokenIndex};

use super::paths::Reachability;
use super::statements::walk_statement;
use super::variables::BlankFinals;
use super::{Flow, exceptions, members};
use crate::findings::{Findings, Keep};
use crate::{Program, Ty, TypedBody};

/// What an expression, or a run of statements, does with the code around it.
#[derive(Clone, Debug)]
pub struct FragmentFlow {
    /// Whether it can complete normally (JLS 14.22).
    pub completes_normally: bool,
    /// Whether a `break`, `continue` or `yield` leaves it.
    pub has_jumps: bool,
    /// The checked exceptions that it lets out.
    pub thrown: Vec<Ty>,
    /// The earlier locals that it may read before it assigns them.
    pub inputs: Vec<LocalId>,
    /// The locals that it neither reads so, nor definitely assigns by its end (JLS 16).
    pub unassigned: Vec<LocalId>,
}

/// Walks `nodes`, which start at the token `first` in the code of `class`, as if no local that is
/// declared before them had a value.
pub fn fragment_flow(
    program: Program<'_>,
    typed: &TypedBody,
    class: Option<LocalClassId>,
    first: TokenIndex,
    nodes: &[Node],
) -> FragmentFlow {
    let body = &*typed.body;
    let locals = || body.locals.iter().map(|(id, _)| id);
    let is_earlier = |&id: &LocalId| body[id].name.token < first && body[id].class == class;
    let start = || {
        let findings = Findings::new(Owner::Member(typed.member), Keep::Nothing);
        let mut flow = Flow::new(program, body, &typed.tables, findings);
        flow.fields = BlankFinals::mentioned_in(typed);
        (flow.finished, flow.member_classes) = (Some(typed), members::member_classes(body));
        (flow.member.local_class, flow.member.class) = (class, Some(typed.class_id(class)));
        for local in locals().filter(is_earlier) {
            flow.paths.state.unassigned.insert(local.into());
        }
        flow
    };
    let (flow, ()) = Flow::run(start, |flow| {
        for &node in nodes {
            match node {
                Node::Expr(expression) => flow.evaluate(expression),
                Node::Stmt(statement) => walk_statement(flow, statement),
                Node::Pattern(_) | Node::Local(_) | Node::Class(_) => {}
            }
        }
    });
    let paths = &flow.paths;
    FragmentFlow {
        completes_normally: paths.reachability == Reachability::Reachable,
        has_jumps: !paths.jumps.is_empty(),
        thrown: exceptions::distinct_types(&paths.thrown),
        inputs: flow.unassigned_reads.iter().copied().filter(is_earlier).collect(),
        unassigned: locals().filter(|&it| paths.state.unassigned.contains(it.into())).collect(),
    }
}
