//! Type and call hierarchies. An item is found again by the start of its name.

use gen_lsp_types as lsp;
use slc_ide::{Calls, Snapshot, Symbol};

use super::Context;
use super::symbols::symbol_kind;
use crate::client::Answer;
use crate::editor::Converter;

fn call_item(
    context: &Context,
    converter: &Converter,
    symbol: Symbol,
) -> Answer<lsp::CallHierarchyItem> {
    let lsp::Location { uri, range: selection_range } = converter.location(&symbol.location)?;
    Ok(lsp::CallHierarchyItem {
        range: context.editor.range(&symbol.location.source, symbol.extent),
        name: symbol.name,
        kind: symbol_kind(symbol.kind),
        tags: None,
        detail: symbol.container,
        uri,
        selection_range,
        data: None,
    })
}

fn type_items(
    context: &Context,
    symbols: impl IntoIterator<Item = Symbol>,
) -> Answer<Option<Vec<lsp::TypeHierarchyItem>>> {
    let converter = context.editor.converter();
    let items = symbols.into_iter().map(|symbol| {
        let lsp::CallHierarchyItem { name, kind, tags, detail, uri, range, selection_range, data } =
            call_item(context, &converter, symbol)?;
        Ok(lsp::TypeHierarchyItem { name, kind, tags, detail, uri, range, selection_range, data })
    });
    items.collect::<Answer<_>>().map(Some)
}

fn call_items<Item>(
    context: &Context,
    calls: Vec<Calls>,
    item: fn(lsp::CallHierarchyItem, Vec<lsp::Range>) -> Item,
) -> Answer<Option<Vec<Item>>> {
    let converter = context.editor.converter();
    let items = calls.into_iter().map(|Calls { symbol, sites }| {
        let ranges = sites.iter().map(|site| context.editor.range_of(site)).collect();
        Ok(item(call_item(context, &converter, symbol)?, ranges))
    });
    items.collect::<Answer<_>>().map(Some)
}

pub(super) fn prepare_types(
    context: &Context,
    params: lsp::TypeHierarchyPrepareParams,
) -> Answer<Option<Vec<lsp::TypeHierarchyItem>>> {
    let offset = context.cursor(&params.text_document_position_params)?;
    let root = context.snapshot.type_hierarchy_root(&context.path, offset)?;
    root.map_or(Ok(None), |root| type_items(context, [root]))
}

pub(super) fn supertypes(
    context: &Context,
    params: lsp::TypeHierarchySupertypesParams,
) -> Answer<Option<Vec<lsp::TypeHierarchyItem>>> {
    let offset = context.offset(params.item.selection_range.start)?;
    type_items(context, context.snapshot.direct_supertypes(&context.path, offset)?)
}

pub(super) fn subtypes(
    context: &Context,
    params: lsp::TypeHierarchySubtypesParams,
) -> Answer<Option<Vec<lsp::TypeHierarchyItem>>> {
    let offset = context.offset(params.item.selection_range.start)?;
    let found = context.search_projects(offset, Snapshot::direct_subtypes, |it| &it.location)?;
    type_items(context, found)
}

pub(super) fn prepare_calls(
    context: &Context,
    params: lsp::CallHierarchyPrepareParams,
) -> Answer<Option<Vec<lsp::CallHierarchyItem>>> {
    let offset = context.cursor(&params.text_document_position_params)?;
    let root = context.snapshot.call_hierarchy_root(&context.path, offset)?;
    root.map(|root| Ok(vec![call_item(context, &context.editor.converter(), root)?])).transpose()
}

pub(super) fn incoming_calls(
    context: &Context,
    params: lsp::CallHierarchyIncomingCallsParams,
) -> Answer<Option<Vec<lsp::CallHierarchyIncomingCall>>> {
    let offset = context.offset(params.item.selection_range.start)?;
    let calls =
        context.search_projects(offset, Snapshot::incoming_calls, |it| &it.symbol.location)?;
    call_items(context, calls, lsp::CallHierarchyIncomingCall::new)
}

pub(super) fn outgoing_calls(
    context: &Context,
    params: lsp::CallHierarchyOutgoingCallsParams,
) -> Answer<Option<Vec<lsp::CallHierarchyOutgoingCall>>> {
    let offset = context.offset(params.item.selection_range.start)?;
    let calls = context.snapshot.outgoing_calls(&context.path, offset)?;
    call_items(context, calls, lsp::CallHierarchyOutgoingCall::new)
}
