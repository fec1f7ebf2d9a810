//! Hover.

use gen_lsp_types::{self as lsp, MarkupKind};
use slc_ide::Hover;

use super::Context;
use crate::client::Answer;

pub(super) fn hover(context: &Context, params: lsp::HoverParams) -> Answer<Option<lsp::Hover>> {
    let offset = context.cursor(&params.text_document_position_params)?;
    let Some(hover) = context.snapshot.hover(&context.path, offset)? else { return Ok(None) };
    let Hover { location, signature, description, documentation, markdown } = hover;
    let (kind, parts) = if context.editor.abilities.shows_markdown {
        let language = if context.path.extension() == Some("java") { "java" } else { "sl" };
        let code = fenced(language, &format!("{signature}\n// {description}"));
        (MarkupKind::Markdown, [Some(code), markdown])
    } else {
        (MarkupKind::PlainText, [Some(format!("{signature}\n{description}")), documentation])
    };
    let value = parts.into_iter().flatten().collect::<Vec<_>>().join("\n\n");
    let range = Some(context.editor.range_of(&location));
    Ok(Some(lsp::Hover { contents: lsp::MarkupContent { kind, value }.into(), range }))
}

/// A code block that nothing in `text` can close. Unlike escapes, it reads the same in editors
/// that render Markdown and in those that only colour it.
fn fenced(language: &str, text: &str) -> String {
    let longest = text.split(|character| character != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}{language}\n{text}\n{fence}")
}
