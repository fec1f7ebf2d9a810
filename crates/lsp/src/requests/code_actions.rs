//! Quick fixes.

use gen_lsp_types as lsp;

use super::Context;
use crate::client::Answer;

pub(super) fn quick_fixes(
    context: &Context,
    params: lsp::CodeActionParams,
) -> Answer<Option<Vec<lsp::CodeActionResponse>>> {
    let Context { editor, snapshot, path, .. } = context;
    let mut actions = Vec::new();
    if params.context.only.is_some_and(|kinds| !kinds.contains(&lsp::CodeActionKind::QuickFix)) {
        return Ok(Some(actions));
    }
    let range = editor.text_range(&context.source()?, params.range);
    let (converter, mut offered) = (editor.converter(), Vec::new());
    for diagnostic in &snapshot.fixable_diagnostics(path, range)? {
        for fix in &diagnostic.fixes {
            // Each use of a missing class offers the same import.
            if offered.contains(fix) {
                continue;
            }
            offered.push(fix.clone());
            let action = lsp::CodeAction {
                title: fix.title.clone(),
                kind: Some(lsp::CodeActionKind::QuickFix),
                diagnostics: Some(vec![converter.diagnostic(diagnostic)]),
                is_preferred: Some(diagnostic.fixes.len() == 1),
                edit: Some(editor.workspace_edit(&fix.edits, None)?),
                ..Default::default()
            };
            actions.push(action.into());
        }
    }
    Ok(Some(actions))
}
