//! Completion.

use gen_lsp_types::{self as lsp, CompletionItemKind};
use slc_ide::SymbolKind;

use super::Context;
use crate::client::Answer;

pub(super) fn complete(
    context: &Context,
    params: lsp::CompletionParams,
) -> Answer<Option<lsp::CompletionResponse>> {
    let Context { editor, snapshot, path, .. } = context;
    let found =
        snapshot.completions(path, context.cursor(&params.text_document_position_params)?)?;
    let range = editor.range(&context.source()?, found.replaced);
    let items = found.items.into_iter().enumerate().map(|(rank, item)| {
        let detail = Some(item.detail).filter(|detail| !detail.is_empty());
        let description = detail.clone().filter(|_| editor.abilities.shows_label_details);
        lsp::CompletionItem {
            kind: Some(item.kind.map_or(CompletionItemKind::Keyword, kind)),
            label_details: description.map(|text| lsp::CompletionItemLabelDetails {
                detail: None,
                description: Some(text),
            }),
            detail,
            sort_text: Some(format!("{rank:03}")),
            text_edit: Some(lsp::TextEdit { range, new_text: item.name.clone() }.into()),
            additional_text_edits: item.import.map(|import| vec![editor.text_edit(&import)]),
            label: item.name,
            ..Default::default()
        }
    });
    let (is_incomplete, items) = (found.is_incomplete, items.collect());
    Ok(Some(lsp::CompletionList { is_incomplete, items, ..Default::default() }.into()))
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
