//! Adds empty cases to a `switch` statement that need not be exhaustive.

use slc_syntax::cst::{self, CstNode};

use super::{Assists, Selection};
use crate::edit::{Place, SwitchAt};

pub(super) fn offer(selection: &Selection<'_>, assists: &mut Assists) {
    add(selection, assists);
}

fn add(selection: &Selection<'_>, assists: &mut Assists) -> Option<()> {
    let (mut editor, start) = (selection.editor(), selection.range.start());
    let statement = editor.ancestors_at(start).find_map(cst::SwitchStmt::cast)?;
    let first_case = statement.cases().next().map(|it| it.syntax().text_range().start());
    if first_case.is_some_and(|it| it <= start) {
        return None;
    }
    let place = Place::at(selection.db, selection.file, statement.syntax().text_range().start());
    let (typed, switch) = (place.typed()?, SwitchAt::new(&place, statement.syntax().clone())?);
    // One that must be exhaustive has a quick fix.
    if typed.has_errors || typed.tables.is_enhanced(switch.switch) {
        return None;
    }
    let labels = switch.labels(&mut editor, &switch.missing()?)?;
    let heads: Vec<_> = labels.iter().map(|it| format!("case {it}")).collect();
    switch.add(&mut editor, &heads, None)?;
    assists.add("Add the missing cases", || Ok(editor.finish()));
    Some(())
}
