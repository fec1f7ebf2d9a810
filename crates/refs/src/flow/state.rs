//! What is known at one point of the code.

use slc_defs::hir::{Span, StmtId};

use super::Flow;
use super::variable_set::VariableSet;

/// Whether a point can be reached (JLS 14.22). Where paths meet, the greatest holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Reachability {
    Unreachable,
    /// Unreachable, and already reported.
    Reported,
    #[default]
    Reachable,
}

impl Reachability {
    pub(super) fn when(is_reachable: bool) -> Self {
        if is_reachable { Self::Reachable } else { Self::Unreachable }
    }
}

/// A time in the walk. It advances at the start of each member and each loop.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Moment(u32);

/// The variables that are not definitely unassigned (JLS 16).
#[derive(Clone, Debug, Default)]
pub(super) struct MaybeAssigned {
    pub(super) variables: VariableSet,
    /// The start of the oldest path to this point. Jumps and constant conditions cut paths.
    ///
    /// What may be assigned at the head of a loop may also be assigned wherever a path older than
    /// the loop leads. That gives the result of a second pass over the loop without making one.
    pub(super) since: Moment,
}

impl MaybeAssigned {
    pub(super) fn join(&mut self, other: &Self) {
        self.variables.add_all(&other.variables);
        self.since = self.since.min(other.since);
    }
}

/// What has been assigned on the paths to a point.
#[derive(Clone, Debug, Default)]
pub(super) struct State {
    /// The variables that are not definitely assigned.
    pub(super) unassigned: VariableSet,
    pub(super) assigned: MaybeAssigned,
}

impl State {
    /// Adds the paths that lead to `other`.
    pub(super) fn join(&mut self, other: &Self) {
        self.unassigned.add_all(&other.unassigned);
        self.assigned.join(&other.assigned);
    }

    /// Adds the effect of a `finally` block that runs after this point and ends in `end`.
    pub(super) fn pass_through_finally(&mut self, end: &Self) {
        self.unassigned.keep_only(&end.unassigned);
        self.assigned.join(&end.assigned);
    }
}

/// Where a jump goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Destination {
    /// To just after this statement.
    After(StmtId),
    /// To the end of this loop's body.
    NextRound(StmtId),
    /// Out of a constructor, by the `return` at this place.
    Caller(Span),
}

/// A `break`, `continue` or `return` on its way.
pub(super) struct Jump {
    pub(super) destination: Destination,
    pub(super) state: State,
}

impl Flow<'_> {
    /// Starts a member or a loop. Every path that exists so far is older than the result.
    pub(super) fn advance_clock(&mut self) -> Moment {
        self.clock.0 += 1;
        self.clock
    }

    /// The state where no path leads: every variable is definitely assigned, and unassigned too.
    pub(super) fn no_path(&self) -> State {
        let assigned = MaybeAssigned { variables: VariableSet::default(), since: self.clock };
        State { unassigned: VariableSet::default(), assigned }
    }

    /// Goes on from `state`, and returns the state that was left.
    pub(super) fn switch_to(&mut self, state: State) -> State {
        std::mem::replace(&mut self.member.state, state)
    }

    /// Ends the present path, which goes on at `destination` if that matters.
    pub(super) fn leave(&mut self, destination: Option<Destination>) {
        let state = self.switch_to(self.no_path());
        self.member.jumps.extend(destination.map(|destination| Jump { destination, state }));
        self.member.reachability = Reachability::Unreachable;
    }

    /// Joins the jumps to `destination`, of those from `first_jump` on, to the present path.
    pub(super) fn arrive(&mut self, destination: Destination, first_jump: usize) {
        let member = &mut self.member;
        for jump in member.jumps.extract_if(first_jump.., |jump| jump.destination == destination) {
            member.state.join(&jump.state);
            member.reachability = Reachability::Reachable;
        }
    }
}
