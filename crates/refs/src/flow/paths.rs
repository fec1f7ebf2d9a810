//! What is known at one point of the code.

use slc_defs::Name;
use slc_defs::hir::Span;

use super::summary::Thrown;
use super::variable_set::VariableSet;
use super::variables::Tracked;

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

/// Where a jump goes. Its target is found on the way out, so the code need not be typed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Destination {
    Break(Option<Name>),
    Continue(Option<Name>),
    /// Out of a `switch` expression. Each `yield` makes a jump for either truth value.
    Yield {
        when: bool,
    },
    /// Out of a constructor, by the `return` at this place.
    Return(Span),
}

/// A `break`, `continue`, `yield` or `return` on its way.
pub(super) struct Jump {
    pub(super) destination: Destination,
    pub(super) state: State,
}

/// An assignment that is the first on its path, unless a loop or an earlier initialiser says not.
pub(super) struct FirstAssignment {
    pub(super) target: Tracked,
    pub(super) span: Span,
    /// The start of the oldest path to it.
    pub(super) since: Moment,
}

/// The paths through the code of one member or lambda, as far as the walk has come.
#[derive(Default)]
pub(super) struct Paths {
    pub(super) reachability: Reachability,
    pub(super) state: State,
    /// What may have been assigned at any point of the innermost `try` so far.
    pub(super) assigned_in_try: MaybeAssigned,
    /// The jumps whose targets have not ended yet.
    pub(super) jumps: Vec<Jump>,
    /// Whether the state at each `return` matters, as it does in a constructor.
    pub(super) keeps_returns: bool,
    /// The checked exceptions that nothing has caught so far.
    pub(super) thrown: Vec<Thrown>,
    pub(super) first_assignments: Vec<FirstAssignment>,
    pub(super) clock: Moment,
}

impl Paths {
    /// Starts on code that no jump leaves, and returns the paths around it.
    pub(super) fn enter(&mut self, state: State) -> Self {
        let clock = self.clock;
        std::mem::replace(self, Self { state, clock, ..Self::default() })
    }

    /// Goes back to the paths `around`, and returns those of the code that ends.
    pub(super) fn exit(&mut self, around: Self) -> Self {
        let clock = self.clock;
        std::mem::replace(self, Self { clock, ..around })
    }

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
    pub(super) fn resume(&mut self, state: State) -> State {
        std::mem::replace(&mut self.state, state)
    }

    /// Sets the present path aside, and starts one that can be reached in `state`.
    pub(super) fn fork(&mut self, state: State) -> (State, Reachability) {
        (self.resume(state), std::mem::take(&mut self.reachability))
    }

    /// Joins a path that was set aside to the present one.
    pub(super) fn merge(&mut self, (state, reachability): (State, Reachability)) {
        self.state.join(&state);
        self.reachability = self.reachability.max(reachability);
    }

    /// Ends the present path, which goes on at `destination` if that matters.
    pub(super) fn leave(&mut self, destination: Option<Destination>) {
        let state = self.resume(self.no_path());
        self.jumps.extend(destination.map(|destination| Jump { destination, state }));
        self.reachability = Reachability::Unreachable;
    }

    /// Joins the jumps that end here, of those from `first_jump` on, to the present path.
    pub(super) fn arrive(&mut self, first_jump: usize, ends_here: impl Fn(Destination) -> bool) {
        for jump in self.jumps.extract_if(first_jump.., |jump| ends_here(jump.destination)) {
            self.state.join(&jump.state);
            self.reachability = Reachability::Reachable;
        }
    }
}
