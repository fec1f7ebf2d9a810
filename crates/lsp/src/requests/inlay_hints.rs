//! Inlay hints.

use gen_lsp_types as lsp;
use slc_ide::InlayHintKind;

use super::Context;
use crate::client::Answer;

pub(super) fn hints(
    context: &Context,
    params: lsp::InlayHintParams,
) -> Answer<Option<Vec<lsp::InlayHint>>> {
    let (editor, source) = (&context.editor, context.source()?);
    let range = editor.text_range(&source, params.range);
    let hints = context.snapshot.inlay_hints(&context.path, Some(range))?.into_iter().map(|hint| {
        let is_parameter = hint.kind == InlayHintKind::Parameter;
        lsp::InlayHint {
            position: editor.position(&source, hint.offset),
            label: hint.label.into(),
            kind: match hint.kind {
                InlayHintKind::Parameter => Some(lsp::InlayHintKind::Parameter),
                InlayHintKind::Type => Some(lsp::InlayHintKind::Type),
                InlayHintKind::Value => None,
            },
            text_edits: None,
            tooltip: None,
            padding_left: Some(hint.kind == InlayHintKind::Value),
            padding_right: Some(is_parameter),
            data: None,
        }
    });
    Ok(Some(hints.collect()))
}
