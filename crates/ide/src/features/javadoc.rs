//! Documentation comments: what their references name, and how they are shown.
//!
//! `names` resolves the references. `sections` gathers what a declaration says and inherits, `html`
//! and `markdown` read that into one `tree`, and `print` writes the tree.

mod html;
mod markdown;
mod names;
mod print;
mod search;
mod sections;
mod tree;

pub(super) use names::{DocName, DocScope};
use print::Format;
pub(super) use search::{files_naming, map_names};

use super::describe::View;
use super::entity::Entity;

/// The documentation of a declaration, in two forms.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Documentation {
    /// CommonMark with tables. It has no HTML and no images, and links only to the web.
    pub markdown: String,
    /// The same without markup.
    pub text: String,
}

impl View<'_> {
    /// What the comments say of an entity, with what it inherits and whether it is deprecated.
    /// Those of a library's are read from its source.
    pub(super) fn documentation(self, entity: Entity) -> Option<Documentation> {
        let entity = match self.declarer(entity) {
            Entity::InferredType(ty) => Entity::Class(ty.class()?),
            entity => entity,
        };
        let nodes = self.preferring_source(entity, sections::document);
        let [markdown, text] = [Format::Markdown, Format::Text].map(|it| it.print(&nodes));
        (!text.is_empty()).then_some(Documentation { markdown, text })
    }
}
