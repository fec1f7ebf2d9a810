//! Text to insert, written once as plain text and once as an LSP snippet.

use super::{Completion, Request};

/// It has the line breaks and indentation of a snippet of [`crate::edit`].
#[derive(Default)]
pub(super) struct Template {
    plain: String,
    snippet: String,
    /// How many tab stops it has.
    stops: u32,
}

impl Template {
    pub(super) fn new(text: &str) -> Self {
        let mut template = Self::default();
        template.text(text);
        template
    }

    pub(super) fn text(&mut self, text: &str) -> &mut Self {
        self.plain += text;
        self.snippet += &text.replace('\\', "\\\\").replace('$', "\\$");
        self
    }

    /// Text that is selected, to be typed over.
    pub(super) fn placeholder(&mut self, text: &str) -> &mut Self {
        self.stops += 1;
        self.plain += text;
        let escaped = text.replace('\\', "\\\\").replace('$', "\\$").replace('}', "\\}");
        self.snippet += &match text {
            "" => format!("${}", self.stops),
            _ => format!("${{{}:{escaped}}}", self.stops),
        };
        self
    }

    /// Where the cursor ends.
    pub(super) fn cursor(&mut self) -> &mut Self {
        self.snippet += "$0";
        self
    }

    /// Some items with commas between.
    pub(super) fn list<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        write: impl Fn(&mut Self, T) -> &mut Self,
    ) -> &mut Self {
        for (position, item) in items.into_iter().enumerate() {
            write(self.text(if position == 0 { "" } else { ", " }), item);
        }
        self
    }

    pub(super) fn plain(&self) -> &str {
        &self.plain
    }

    /// Makes it what `item` inserts.
    pub(super) fn fill(self, request: &Request<'_>, item: Completion) -> Completion {
        let indent = request.editor.indent_at(request.position.typed.start());
        let text = request.editor.render(&self.plain, indent);
        Completion { text, ..self.fill_snippet(request, item) }
    }

    /// Makes it what `item` inserts where tab stops can be used. Elsewhere the user would have to
    /// move back into it.
    pub(super) fn fill_snippet(self, request: &Request<'_>, item: Completion) -> Completion {
        // An editor gives a snippet's lines the indentation of the first by itself.
        Completion { snippet: Some(request.editor.render(&self.snippet, "")), ..item }
    }
}
