//! Rename, and the moves of files.

use gen_lsp_types as lsp;
use lsp_server::ErrorCode;
use slc_ide::{FileMove, RenameError};

use super::Context;
use crate::client::{Answer, Failure};

fn refusal(error: RenameError) -> Failure {
    Failure::new(ErrorCode::RequestFailed, error)
}

pub(super) fn prepare(
    context: &Context,
    params: lsp::PrepareRenameParams,
) -> Answer<Option<lsp::PrepareRenameResult>> {
    let offset = context.cursor(&params.text_document_position_params)?;
    match context.snapshot.prepare_rename_among(&context.other_snapshots, &context.path, offset)? {
        Ok(name) => Ok(Some(context.editor.range_of(&name).into())),
        Err(RenameError::NoSymbol) => Ok(None),
        Err(error) => Err(refusal(error)),
    }
}

pub(super) fn rename(
    context: &Context,
    params: lsp::RenameParams,
) -> Answer<Option<lsp::WorkspaceEdit>> {
    let offset = context.cursor(&params.text_document_position_params)?;
    let Context { snapshot, other_snapshots, path, .. } = context;
    let rename =
        snapshot.rename_among(other_snapshots, path, offset, &params.new_name)?.map_err(refusal)?;
    context.editor.workspace_edit(&rename.edits, rename.moves()).map(Some)
}

pub(super) fn will_rename_files(
    context: &Context,
    params: lsp::RenameFilesParams,
) -> Answer<Option<lsp::WorkspaceEdit>> {
    let path = |uri: &str| context.editor.path(&uri.into());
    let moves = params
        .files
        .iter()
        .map(|it| FileMove { from: path(it.old_uri.as_ref()), to: path(it.new_uri.as_ref()) });
    let edits =
        context.snapshot.edits_for_moves_among(&context.other_snapshots, &Vec::from_iter(moves))?;
    (!edits.is_empty()).then(|| context.editor.workspace_edit(&edits, None)).transpose()
}
