//! Quick fixes.

use gen_lsp_types as lsp;
use lsp_server::ErrorCode;
use serde::Deserialize;
use serde_json::Value;

use super::Context;
use crate::capabilities::FixForm;
use crate::client::{Answer, Failure};

/// The command that stands for a fix. Its one argument is the parameters of `workspace/applyEdit`.
pub(crate) const APPLY_FIX: &str = "slc.applyFix";

pub(super) fn quick_fixes(
    context: &Context,
    params: lsp::CodeActionParams,
) -> Answer<Option<Vec<lsp::CodeActionResponse>>> {
    let Context { editor, snapshot, path, .. } = context;
    let mut actions = Vec::new();
    let wants_others = |kinds: Vec<_>| !kinds.contains(&lsp::CodeActionKind::QuickFix);
    if editor.abilities.fix_form.is_none() || params.context.only.is_some_and(wants_others) {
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
            let (title, edit) = (fix.title.clone(), editor.workspace_edit(&fix.edits, None)?);
            if editor.abilities.fix_form == Some(FixForm::Command) {
                actions.push(command(title, edit)?.into());
                continue;
            }
            let action = lsp::CodeAction {
                title,
                kind: Some(lsp::CodeActionKind::QuickFix),
                diagnostics: Some(vec![converter.diagnostic(diagnostic)]),
                is_preferred: Some(diagnostic.fixes.len() == 1),
                edit: Some(edit),
                ..Default::default()
            };
            actions.push(action.into());
        }
    }
    Ok(Some(actions))
}

fn command(title: String, edit: lsp::WorkspaceEdit) -> Answer<lsp::Command> {
    let params = lsp::ApplyWorkspaceEditParams { label: Some(title.clone()), edit, metadata: None };
    let arguments = Some(vec![serde_json::to_value(params)?]);
    Ok(lsp::Command { title, command: APPLY_FIX.to_owned(), arguments, ..Default::default() })
}

/// The edit that the parameters of `workspace/executeCommand` ask for.
pub(crate) fn edit_of_command(params: &Value) -> Answer<lsp::ApplyWorkspaceEditParams> {
    if params["command"] != APPLY_FIX {
        let message = format!("slc has no command {}", params["command"]);
        return Err(Failure::new(ErrorCode::InvalidParams, message));
    }
    Ok(lsp::ApplyWorkspaceEditParams::deserialize(&params["arguments"][0])?)
}
