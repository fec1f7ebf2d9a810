//! Document and workspace symbols.

use gen_lsp_types as lsp;
use rustc_hash::FxHashSet;
use slc_ide::{DocumentSymbol, Symbol, SymbolKind};

use super::Context;
use crate::client::Answer;
use crate::editor::Converter;

/// The most workspace symbols that one project gives. A client asks again as the query grows.
const MAX_SYMBOLS: usize = 256;

pub(super) fn symbol_kind(kind: SymbolKind) -> lsp::SymbolKind {
    match kind {
        SymbolKind::Module => lsp::SymbolKind::Module,
        SymbolKind::Package => lsp::SymbolKind::Package,
        SymbolKind::Class | SymbolKind::Record => lsp::SymbolKind::Class,
        SymbolKind::Interface | SymbolKind::Annotation => lsp::SymbolKind::Interface,
        SymbolKind::Enum => lsp::SymbolKind::Enum,
        SymbolKind::EnumConstant => lsp::SymbolKind::Constant,
        SymbolKind::TypeParameter => lsp::SymbolKind::TypeParameter,
        SymbolKind::Method => lsp::SymbolKind::Method,
        SymbolKind::Function => lsp::SymbolKind::Function,
        SymbolKind::Constructor | SymbolKind::Initializer => lsp::SymbolKind::Constructor,
        SymbolKind::InstanceField | SymbolKind::ClassField | SymbolKind::RecordComponent => {
            lsp::SymbolKind::Field
        }
        SymbolKind::Global
        | SymbolKind::StaticLocal
        | SymbolKind::Local
        | SymbolKind::Parameter => lsp::SymbolKind::Variable,
        SymbolKind::Label => lsp::SymbolKind::Key,
    }
}

#[expect(deprecated, reason = "the protocol's type still has the field")]
fn information(converter: &Converter, symbol: Symbol) -> Answer<lsp::SymbolInformation> {
    let Symbol { name, kind, container: container_name, location, .. } = symbol;
    let base_symbol_information =
        lsp::BaseSymbolInformation { name, kind: symbol_kind(kind), tags: None, container_name };
    let location = converter.location(&location)?;
    Ok(lsp::SymbolInformation { deprecated: None, location, base_symbol_information })
}

#[expect(deprecated, reason = "the protocol's type still has the field")]
fn tree(
    context: &Context,
    DocumentSymbol { symbol, children }: DocumentSymbol,
) -> lsp::DocumentSymbol {
    lsp::DocumentSymbol {
        range: context.editor.range(&symbol.location.source, symbol.extent),
        selection_range: context.editor.range_of(&symbol.location),
        name: symbol.name,
        detail: Some(symbol.signature),
        kind: symbol_kind(symbol.kind),
        tags: None,
        deprecated: None,
        children: Some(children.into_iter().map(|child| tree(context, child)).collect()),
    }
}

pub(super) fn document(
    context: &Context,
    _: lsp::DocumentSymbolParams,
) -> Answer<Option<lsp::DocumentSymbolResponse>> {
    let mut symbols = context.snapshot.document_symbols(&context.path)?;
    if context.editor.abilities.shows_symbol_trees {
        let trees: Vec<_> = symbols.into_iter().map(|symbol| tree(context, symbol)).collect();
        return Ok(Some(trees.into()));
    }
    let (converter, mut flat) = (context.editor.converter(), Vec::new());
    symbols.reverse();
    while let Some(DocumentSymbol { symbol, children }) = symbols.pop() {
        flat.push(information(&converter, symbol)?);
        symbols.extend(children.into_iter().rev());
    }
    Ok(Some(flat.into()))
}

pub(super) fn workspace(
    context: &Context,
    params: lsp::WorkspaceSymbolParams,
) -> Answer<Option<lsp::WorkspaceSymbolResponse>> {
    let (converter, mut found) = (context.editor.converter(), Vec::new());
    // Projects may overlap.
    let mut seen = FxHashSet::default();
    for snapshot in [&context.snapshot].into_iter().chain(&context.other_snapshots) {
        for symbol in snapshot.workspace_symbols(&params.query, MAX_SYMBOLS)? {
            if seen.insert((symbol.location.path().to_owned(), symbol.location.range)) {
                found.push(information(&converter, symbol)?);
            }
        }
    }
    Ok(Some(found.into()))
}
