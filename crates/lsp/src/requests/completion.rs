//! Completion.

use gen_lsp_types::{self as lsp, CompletionItemKind, InsertTextFormat, MarkupKind};
use serde_json::json;
use slc_ide::SymbolKind;

use super::Context;
use crate::client::Answer;

pub(super) fn complete(
    context: &Context,
    params: lsp::CompletionParams,
) -> Answer<Option<lsp::CompletionResponse>> {
    let Context { editor, snapshot, path, .. } = context;
    let (source, place) = (context.source()?, &params.text_document_position_params);
    let offset = context.cursor(place)?;
    // Only the second colon of a method reference asks for a list.
    let is_colon = params.context.is_some_and(|it| it.trigger_character.as_deref() == Some(":"));
    if is_colon && !source.text()[..offset.into()].ends_with("::") {
        return Ok(None);
    }
    let found = snapshot.completions(path, offset)?;
    let range = editor.range(&source, found.replaced);
    let items = found.items.into_iter().enumerate().map(|(rank, item)| {
        let detail = Some(item.detail).filter(|detail| !detail.is_empty());
        let description = detail.clone().filter(|_| editor.abilities.shows_label_details);
        let snippet = item.snippet.filter(|_| editor.abilities.takes_snippets);
        let has_indentation = snippet.is_none() && item.text.contains(['\n', '\r']);
        let edits = item.import.iter().chain(&item.edits).map(|edit| editor.text_edit(edit));
        let (edits, uri) = (Vec::from_iter(edits), &place.text_document.uri);
        lsp::CompletionItem {
            kind: Some(item.kind.map_or(CompletionItemKind::Keyword, kind)),
            label_details: description.map(|text| lsp::CompletionItemLabelDetails {
                detail: None,
                description: Some(text),
            }),
            detail,
            tags: item.is_deprecated.then(|| vec![lsp::CompletionItemTag::Deprecated]),
            sort_text: Some(format!("{rank:03}")),
            filter_text: (item.text != item.name || snippet.is_some()).then(|| item.name.clone()),
            insert_text_format: snippet.as_ref().map(|_| InsertTextFormat::Snippet),
            insert_text_mode: has_indentation.then_some(lsp::InsertTextMode::AsIs),
            text_edit: Some(lsp::TextEdit { range, new_text: snippet.unwrap_or(item.text) }.into()),
            additional_text_edits: (!edits.is_empty()).then_some(edits),
            data: item.declaration.map(|it| json!({ "uri": uri, "declaration": it })),
            label: item.name,
            ..Default::default()
        }
    });
    let (is_incomplete, items) = (found.is_incomplete, items.collect());
    Ok(Some(lsp::CompletionList { is_incomplete, items, ..Default::default() }.into()))
}

/// Adds an item's documentation.
pub(super) fn resolve(context: &Context, item: lsp::CompletionItem) -> Answer<lsp::CompletionItem> {
    let Some(declaration) = item.data.as_ref().and_then(|data| data["declaration"].as_str()) else {
        return Ok(item);
    };
    let found = context.snapshot.completion_documentation(&context.path, declaration)?;
    let content = found.map(|it| match context.editor.abilities.shows_markdown_in_completions {
        true => lsp::MarkupContent { kind: MarkupKind::Markdown, value: it.markdown },
        false => lsp::MarkupContent { kind: MarkupKind::PlainText, value: it.text },
    });
    Ok(lsp::CompletionItem { documentation: content.map(Into::into), ..item })
}

fn kind(kind: SymbolKind) -> CompletionItemKind {
    match kind {
        SymbolKind::Module | SymbolKind::Package => CompletionItemKind::Module,
        SymbolKind::Class | SymbolKind::Record => CompletionItemKind::Class,
        SymbolKind::Interface | SymbolKind::Annotation => CompletionItemKind::Interface,
        SymbolKind::Enum => CompletionItemKind::Enum,
        SymbolKind::EnumConstant => CompletionItemKind::EnumMember,
        SymbolKind::TypeParameter => CompletionItemKind::TypeParameter,
        SymbolKind::Method => CompletionItemKind::Method,
        SymbolKind::Function => CompletionItemKind::Function,
        SymbolKind::Constructor | SymbolKind::Initializer => CompletionItemKind::Constructor,
        SymbolKind::InstanceField | SymbolKind::ClassField | SymbolKind::RecordComponent => {
            CompletionItemKind::Field
        }
        SymbolKind::Global
        | SymbolKind::StaticLocal
        | SymbolKind::Local
        | SymbolKind::Parameter => CompletionItemKind::Variable,
        SymbolKind::Label => CompletionItemKind::Reference,
    }
}
