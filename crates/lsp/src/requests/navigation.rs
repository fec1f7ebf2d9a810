//! Definitions, implementations, references and highlights.

use gen_lsp_types as lsp;
use slc_ide::{Location, Snapshot, SymbolKind, Usage};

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
    Ok(Some(lsp::Definition::LocationList(locations(context, found)?).into()))
}

fn locations(context: &Context, found: &[Location]) -> Answer<Vec<lsp::Location>> {
    let converter = context.editor.converter();
    found.iter().map(|it| converter.location(it)).collect()
}

pub(super) fn definition(
    context: &Context,
    params: lsp::DefinitionParams,
) -> Answer<Option<lsp::DefinitionResponse>> {
    find(context, &params.text_document_position_params, Snapshot::definition)
}

/// Goes up from a method, and from the declaration of a class or constructor. Any other name, and one
/// with nothing above it, leads to its definition.
pub(super) fn declaration(
    context: &Context,
    params: lsp::DeclarationParams,
) -> Answer<Option<lsp::DeclarationResponse>> {
    let Context { snapshot, path, .. } = context;
    let offset = context.cursor(&params.text_document_position_params)?;
    let goes_up = snapshot.symbol_at(path, offset)?.is_some_and(|it| {
        let is_here = it.location.path() == path && it.location.range.contains_inclusive(offset);
        is_here || it.kind == SymbolKind::Method
    });
    let mut found = if goes_up { snapshot.super_declarations(path, offset)? } else { Vec::new() };
    if found.is_empty() {
        found = snapshot.definition(path, offset)?;
    }
    Ok(Some(lsp::Declaration::LocationList(locations(context, &found)?).into()))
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
