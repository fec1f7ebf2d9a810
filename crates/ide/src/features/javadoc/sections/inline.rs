//! Reads running text, and puts in what each inline tag stands for.

use slc_syntax::javadoc::{Inline, LinkForm, Reference};

use super::{Comment, Part, is_blank, reference_text, text};
use crate::features::describe::View;
use crate::features::entity::Entity;
use crate::features::hover;
use crate::features::javadoc::tree::{Element, Node, Template};
use crate::features::javadoc::{DocScope, html, markdown};

impl Comment<'_> {
    /// `part` is what an `{@inheritDoc}` there stands for.
    pub(super) fn read(&self, content: &[Inline], part: Option<Part<'_>>) -> Vec<Node> {
        let mut template = Template::default();
        for inline in content {
            match inline {
                Inline::Text(text) => template.push_text(text),
                _ => template.push_tag(self.tag(inline, part)),
            }
        }
        let (text, mut builder) = template.into_builder();
        let read = if self.doc.is_markdown { markdown::read } else { html::read };
        read(&mut builder, &text);
        let mut nodes = builder.finish();
        // A lone paragraph goes on in the line of what comes before it.
        while nodes.pop_if(|last| *last == Node::ParagraphBreak).is_some() {}
        nodes.into_iter().skip_while(|first| *first == Node::ParagraphBreak).collect()
    }

    /// What `ask` says of the entity that a reference names.
    fn about<T>(
        &self,
        reference: &Reference,
        ask: impl Fn(View<'_>, Entity) -> Option<T>,
    ) -> Option<T> {
        let (db, (first, _)) = (self.view.db, self.view.extent(self.owner)?);
        let scope = DocScope::new(db, self.owner.file(db)?, first);
        ask(scope.view(), scope.target(reference)?)
    }

    fn tag(&self, inline: &Inline, part: Option<Part<'_>>) -> Vec<Node> {
        let value = |view: View<'_>, entity| Some(hover::constant(view, entity)?.to_string());
        match inline {
            Inline::Text(it) | Inline::Literal(it) => vec![text(it)],
            Inline::Code(it) => vec![Element::Code.around(it)],
            Inline::Snippet(it) => vec![Element::Preformatted(None).around(it)],
            Inline::Link { target, label, form: LinkForm::Brackets }
                if self.about(target, |_, _| Some(())).is_none() =>
            {
                let label = (!label.is_empty())
                    .then(|| [vec![text("[")], self.read(label, None), vec![text("]")]]);
                label
                    .into_iter()
                    .flatten()
                    .flatten()
                    .chain([text(&format!("[{}]", target.text))])
                    .collect()
            }
            Inline::Link { label, .. } if !is_blank(label) => self.read(label, None),
            Inline::Link { target, form: LinkForm::Plain, .. } => {
                vec![text(&reference_text(target))]
            }
            Inline::Link { target, .. } => vec![Element::Code.around(&reference_text(target))],
            Inline::Value(None) => {
                Vec::from_iter(value(self.view, self.owner).map(|it| Element::Code.around(&it)))
            }
            Inline::Value(Some(field)) => {
                let shown = self.about(field, value).unwrap_or_else(|| reference_text(field));
                vec![Element::Code.around(&shown)]
            }
            Inline::InheritDoc(from) => {
                let from =
                    from.as_ref().and_then(|it| self.about(it, |view, it| view.ty(it)?.class()));
                part.and_then(|part| self.inherited(part, from)).unwrap_or_default()
            }
            Inline::Return(content) => {
                [vec![text("Returns ")], self.read(content, Some(Part::Result)), vec![text(".")]]
                    .concat()
            }
        }
    }
}
