//! Quick fixes and assists.

use gen_lsp_types as lsp;
use lsp_server::ErrorCode;
use serde::Deserialize;
use serde_json::Value;
use slc_ide::{Assist, FileChange, TextRange};

use super::Context;
use crate::capabilities::FixForm;
use crate::client::{Answer, Failure};

/// The command that stands for a fix. Its one argument is the parameters of `workspace/applyEdit`.
pub(crate) const APPLY_FIX: &str = "slc.applyFix";

/// The kinds of action that the server says it has.
pub(crate) const KINDS: [&str; 9] = [
    "quickfix",
    "refactor",
    "refactor.extract",
    "refactor.inline",
    "refactor.rewrite",
    "source",
    "source.organizeImports",
    "source.fixAll",
    "source.generate",
];

pub(super) fn actions(
    context: &Context,
    params: lsp::CodeActionParams,
) -> Answer<Option<Vec<lsp::CodeActionResponse>>> {
    let Context { editor, snapshot, path, .. } = context;
    let Some(form) = editor.abilities.fix_form else { return Ok(Some(Vec::new())) };
    let range = editor.text_range(&context.source()?, params.range);
    let only: Vec<_> = params.context.only.into_iter().flatten().map(String::from).collect();
    let only: Vec<_> = only.iter().map(String::as_str).collect();
    let mut actions = Vec::new();
    if only.is_empty() || only.iter().any(|asked| Assist::kind_includes(asked, "quickfix")) {
        actions = quick_fixes(context, range)?;
    }
    // An editor that asks at every move of the cursor gets the edits when the user picks one.
    let is_automatic = params.context.trigger_kind == Some(lsp::CodeActionTriggerKind::Automatic);
    if is_automatic && only.is_empty() && editor.abilities.resolves_actions {
        let data = Deferred {
            uri: params.text_document.uri,
            version: editor.version(path),
            range: params.range,
        };
        for (kind, title) in snapshot.assist_titles(path, range, &[])? {
            let (kind, data) = (Some(kind.into()), Some(serde_json::to_value(&data)?));
            actions.push(lsp::CodeAction { title, kind, data, ..Default::default() });
        }
        return Ok(Some(actions.into_iter().map(Into::into).collect()));
    }
    for Assist { kind, title, edits } in snapshot.assists(path, range, &only)? {
        let (edit, disabled) = match edits {
            Ok(edits) => (Some(editor.workspace_edit(&edits, None)?), None),
            Err(_) if !editor.abilities.shows_disabled_actions => continue,
            Err(reason) => (None, Some(lsp::CodeActionDisabled { reason })),
        };
        let kind = Some(kind.into());
        actions.push(lsp::CodeAction { title, kind, edit, disabled, ..Default::default() });
    }
    let responses = actions.into_iter().filter_map(|action| match form {
        FixForm::Literal => Some(Ok(action.into())),
        FixForm::Command => Some(command(action.title, action.edit?).map(Into::into)),
    });
    responses.collect::<Answer<_>>().map(Some)
}

/// Where an assist that has no edits yet was offered.
#[derive(serde::Serialize, Deserialize)]
struct Deferred {
    uri: lsp::Uri,
    version: Option<i32>,
    range: lsp::Range,
}

pub(super) fn resolve(context: &Context, action: lsp::CodeAction) -> Answer<lsp::CodeAction> {
    let Context { editor, snapshot, path, .. } = context;
    let Some(data) = action.data.as_ref().filter(|_| action.edit.is_none()) else {
        return Ok(action);
    };
    let Deferred { version, range, .. } = Deferred::deserialize(data)?;
    let range = editor.text_range(&context.source()?, range);
    let assist = snapshot
        .assist(path, range, &[], &action.title)?
        .filter(|_| version == editor.version(path));
    let edits =
        assist.map_or(Err("the file has changed since this was offered".to_owned()), |it| it.edits);
    let edits = edits.map_err(|reason| Failure::new(ErrorCode::RequestFailed, reason))?;
    Ok(lsp::CodeAction { edit: Some(editor.workspace_edit(&edits, None)?), ..action })
}

fn quick_fixes(context: &Context, range: TextRange) -> Answer<Vec<lsp::CodeAction>> {
    let Context { editor, snapshot, path, .. } = context;
    let (converter, mut offered, mut actions) = (editor.converter(), Vec::new(), Vec::new());
    for diagnostic in &snapshot.fixable_diagnostics(path, range)? {
        for fix in &diagnostic.fixes {
            // Each use of a missing class offers the same import.
            if offered.contains(fix) {
                continue;
            }
            offered.push(fix.clone());
            let edit = match &fix.file_change {
                None => editor.workspace_edit(&fix.edits, None)?,
                Some(FileChange::Move(moved)) if editor.abilities.renames_files => {
                    editor.workspace_edit(&fix.edits, Some(moved))?
                }
                Some(FileChange::Create { path, text }) if editor.abilities.creates_files => {
                    creation(editor.uri(path), text)
                }
                Some(_) => continue,
            };
            actions.push(lsp::CodeAction {
                title: fix.title.clone(),
                kind: Some(lsp::CodeActionKind::QuickFix),
                diagnostics: Some(vec![converter.diagnostic(diagnostic)]),
                is_preferred: Some(diagnostic.fixes.len() == 1),
                edit: Some(edit),
                ..Default::default()
            });
        }
    }
    Ok(actions)
}

/// Makes a file, and fails if there is one.
fn creation(uri: lsp::Uri, text: &str) -> lsp::WorkspaceEdit {
    let create = lsp::CreateFile::new(uri.clone(), None, None).into();
    let text_document = lsp::OptionalVersionedTextDocumentIdentifier {
        version: None,
        text_document_identifier: lsp::TextDocumentIdentifier { uri },
    };
    let insertion = lsp::TextEdit { range: lsp::Range::default(), new_text: text.to_owned() };
    let fill = lsp::TextDocumentEdit { text_document, edits: vec![insertion.into()] }.into();
    lsp::WorkspaceEdit { document_changes: Some(vec![create, fill]), ..Default::default() }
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
