//! How a statement can end, for the typer. The code need not be typed yet.

use slc_defs::hir::{Body, StmtId, StmtKind};

use super::paths::{Destination, Paths, Reachability};
use super::statements::{Analysis, walk_statement};
use crate::Tables;

/// The analysis that only follows the paths.
struct Completion<'a> {
    body: &'a Body,
    tables: &'a Tables,
    paths: Paths,
}

impl<'a> Analysis<'a> for Completion<'a> {
    fn body(&self) -> &'a Body {
        self.body
    }

    fn tables(&self) -> &'a Tables {
        self.tables
    }

    fn paths(&mut self) -> &mut Paths {
        &mut self.paths
    }
}

fn paths_after(body: &Body, tables: &Tables, statement: StmtId) -> Paths {
    let mut completion = Completion { body, tables, paths: Paths::default() };
    walk_statement(&mut completion, statement);
    completion.paths
}

/// Whether a statement can complete normally (JLS 14.22).
pub fn can_complete_normally(body: &Body, tables: &Tables, statement: StmtId) -> bool {
    paths_after(body, tables, statement).reachability == Reachability::Reachable
}

/// Whether a reachable `break` with no label ends a loop. Such a loop introduces no pattern
/// variable (JLS 6.3.2.3), while a `break` to a statement around it is no hindrance to javac.
pub(crate) fn has_break_out_of(body: &Body, tables: &Tables, statement: StmtId) -> bool {
    let repeated = match body[statement].kind {
        StmtKind::While { body, .. }
        | StmtKind::Do { body, .. }
        | StmtKind::ForEach { body, .. } => body,
        StmtKind::For(ref header) => header.body,
        _ => statement,
    };
    let jumps = paths_after(body, tables, repeated).jumps;
    jumps.iter().any(|jump| jump.destination == Destination::Break(None))
}
