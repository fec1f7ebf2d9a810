//! Folding and selection ranges.

use gen_lsp_types as lsp;
use slc_ide::FoldKind;

use super::Context;
use crate::client::Answer;

/// Clients parse nested ranges by recursion, and some refuse JSON that is 128 levels deep.
const MAX_SELECTION_DEPTH: usize = 100;

pub(super) fn folds(
    context: &Context,
    _: lsp::FoldingRangeParams,
) -> Answer<Option<Vec<lsp::FoldingRange>>> {
    let source = context.source()?;
    let folds = context.snapshot.folds(&context.path)?.into_iter().filter_map(|fold| {
        let lsp::Range { start, end } = context.editor.range(&source, fold.range);
        // The line of a closing brace stays in view, since it may go on with `else {`.
        let (end_line, kind) = match fold.kind {
            FoldKind::Block => (end.line.saturating_sub(1), None),
            FoldKind::Comment => (end.line, Some(lsp::FoldingRangeKind::Comment)),
            FoldKind::Imports => (end.line, Some(lsp::FoldingRangeKind::Imports)),
        };
        let fold =
            lsp::FoldingRange { start_line: start.line, end_line, kind, ..Default::default() };
        (start.line < end_line).then_some(fold)
    });
    Ok(Some(folds.collect()))
}

pub(super) fn selections(
    context: &Context,
    params: lsp::SelectionRangeParams,
) -> Answer<Option<Vec<lsp::SelectionRange>>> {
    let (editor, source) = (&context.editor, context.source()?);
    let offsets: Vec<_> = params.positions.iter().map(|at| editor.offset(&source, *at)).collect();
    let mut chains = context.snapshot.selection_ranges(&context.path, &offsets)?.into_iter();
    let selections = params.positions.into_iter().map(|at| {
        let chain = chains.next().unwrap_or_default().into_iter().take(MAX_SELECTION_DEPTH);
        let innermost = chain.rev().fold(None, |parent: Option<_>, range| {
            let range = editor.range(&source, range);
            Some(lsp::SelectionRange { range, parent: parent.map(Box::new) })
        });
        let range = lsp::Range { start: at, end: at };
        innermost.unwrap_or(lsp::SelectionRange { range, parent: None })
    });
    Ok(Some(selections.collect()))
}
