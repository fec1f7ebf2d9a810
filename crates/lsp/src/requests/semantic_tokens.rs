//! Semantic tokens.

use gen_lsp_types as lsp;
use slc_ide::{SemanticToken, SymbolKind, Usage};

use super::Context;
use crate::client::Answer;

pub(crate) const TYPES: [&str; 14] = [
    "namespace",
    "class",
    "interface",
    "method",
    "function",
    "property",
    "variable",
    "parameter",
    "label",
    "enum",
    "enumMember",
    "struct",
    "decorator",
    "typeParameter",
];
pub(crate) const MODIFIERS: [&str; 6] =
    ["declaration", "modification", "static", "readonly", "abstract", "defaultLibrary"];

/// An index into [`TYPES`].
fn token_type(kind: SymbolKind) -> u32 {
    match kind {
        SymbolKind::Module | SymbolKind::Package => 0,
        SymbolKind::Class | SymbolKind::Constructor => 1,
        SymbolKind::Interface => 2,
        SymbolKind::Method | SymbolKind::Initializer => 3,
        SymbolKind::Function => 4,
        SymbolKind::InstanceField | SymbolKind::ClassField | SymbolKind::RecordComponent => 5,
        SymbolKind::Global | SymbolKind::StaticLocal | SymbolKind::Local => 6,
        SymbolKind::Parameter => 7,
        SymbolKind::Label => 8,
        SymbolKind::Enum => 9,
        SymbolKind::EnumConstant => 10,
        SymbolKind::Record => 11,
        SymbolKind::Annotation => 12,
        SymbolKind::TypeParameter => 13,
    }
}

/// A bit for each of [`MODIFIERS`].
fn modifiers(token: SemanticToken) -> u32 {
    let SemanticToken { usage, is_static, is_readonly, is_abstract, is_library, .. } = token;
    let (declares, writes) = (usage == Usage::Declaration, usage == Usage::Write);
    let flags = [declares, writes, is_static, is_readonly, is_abstract, is_library];
    flags.into_iter().rev().fold(0, |bits, flag| bits << 1 | u32::from(flag))
}

fn encode(context: &Context, range: Option<lsp::Range>) -> Answer<Option<lsp::SemanticTokens>> {
    let (editor, source) = (&context.editor, context.source()?);
    let range = range.map(|range| editor.text_range(&source, range));
    let mut last = lsp::Position { line: 0, character: 0 };
    let data = context.snapshot.semantic_tokens(&context.path, range)?.into_iter().map(|token| {
        let lsp::Range { start, end } = editor.range(&source, token.range);
        let before = std::mem::replace(&mut last, start);
        let column_before = if before.line == start.line { before.character } else { 0 };
        lsp::SemanticToken {
            delta_line: start.line - before.line,
            delta_start: start.character - column_before,
            length: end.character - start.character,
            token_type: token_type(token.kind),
            token_modifiers_bitset: modifiers(token),
        }
    });
    Ok(Some(lsp::SemanticTokens { result_id: None, data: data.collect() }))
}

pub(super) fn full(
    context: &Context,
    _: lsp::SemanticTokensParams,
) -> Answer<Option<lsp::SemanticTokens>> {
    encode(context, None)
}

pub(super) fn range(
    context: &Context,
    params: lsp::SemanticTokensRangeParams,
) -> Answer<Option<lsp::SemanticTokens>> {
    encode(context, Some(params.range))
}
