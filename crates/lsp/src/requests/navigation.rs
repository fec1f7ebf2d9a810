//! Definitions, implementations, references and highlights.

use gen_lsp_types as lsp;
use slc_ide::{Location, Snapshot, Usage};

use super::{Context, Search};
use crate::client::Answer;

fn find<Response: From<lsp::Definition>>(
    context: &Context,
    place: &lsp::TextDocumentPositionParams,
    search: Search<Location>,
) -> Answer<Option<Response>> {
    respond(context, &search(&context.snapshot, &context.path, context.cursor(place)?)?)
}

fn respond<Response: From<lsp::Definition>>(
    context: &Context,
    found: &[Location],
) -> Answer<Option<Response>> {
    let converter = context.editor.converter();
    let locations = found.iter().map(|it| converter.location(it)).collect::<Answer<_>>()?;
    Ok(Some(lsp::Definition::LocationList(locations).into()))
}

pub(super) fn definition(
    context: &Context,
    params: lsp::DefinitionParams,
) -> Answer<Option<lsp::DefinitionResponse>> {
    find(context, &params.text_document_position_params, Snapshot::definition)
}

pub(super) fn type_definition(
    context: &Context,
    params: lsp::TypeDefinitionParams,
) -> Answer<Option<lsp::TypeDefinitionResponse>> {
    find(context, &params.text_document_position_params, Snapshot::type_definition)
}

pub(super) fn implementations(
    context: &Context,
    params: lsp::ImplementationParams,
) -> Answer<Option<lsp::ImplementationResponse>> {
    let offset = context.cursor(&params.text_document_position_params)?;
    respond(context, &context.search_projects(offset, Snapshot::implementations, |it| it)?)
}

pub(super) fn references(
    context: &Context,
    params: lsp::ReferenceParams,
) -> Answer<Option<Vec<lsp::Location>>> {
    let offset = context.cursor(&params.text_document_position_params)?;
    let mut found = context.search_projects(offset, Snapshot::references, |it| &it.location)?;
    found.retain(|it| params.context.include_declaration || it.usage != Usage::Declaration);
    let converter = context.editor.converter();
    found.iter().map(|it| converter.location(&it.location)).collect::<Answer<_>>().map(Some)
}

pub(super) fn highlights(
    context: &Context,
    params: lsp::DocumentHighlightParams,
) -> Answer<Option<Vec<lsp::DocumentHighlight>>> {
    let offset = context.cursor(&params.text_document_position_params)?;
    let highlights = context.snapshot.highlights(&context.path, offset)?.into_iter().map(|it| {
        let kind = match it.usage {
            Usage::Declaration => lsp::DocumentHighlightKind::Text,
            Usage::Read => lsp::DocumentHighlightKind::Read,
            Usage::Write => lsp::DocumentHighlightKind::Write,
        };
        lsp::DocumentHighlight { range: context.editor.range_of(&it.location), kind: Some(kind) }
    });
    Ok(Some(highlights.collect()))
}
