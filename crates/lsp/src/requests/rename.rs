//! Rename.

use gen_lsp_types as lsp;
use lsp_server::ErrorCode;
use slc_ide::RenameError;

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
    context.editor.workspace_edit(&rename.edits, rename.moved_file.as_ref()).map(Some)
}
