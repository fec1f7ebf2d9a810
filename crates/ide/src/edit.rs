//! Edits to a file that keep its indentation, line ends and comments.
//!
//! New code is given as a *snippet*: text that starts at column zero, with `\n` for a line break and
//! a leading `\t` for each step of indentation. The [`Editor`] writes it in the file's own style.

mod cases;
mod comments;
mod constructors;
mod excerpt;
mod imports;
mod insertion;
mod modifiers;
mod names;
mod overrides;
mod place;
mod style;
mod trivia;
mod types;
mod unused_imports;

use std::cell::OnceCell;
use std::rc::Rc;

pub(crate) use cases::SwitchAt;
pub(crate) use constructors::{
    assigns, blank_fields, constructors, instance_fields, super_constructors,
};
pub(crate) use excerpt::{quoted, shortened};
pub(crate) use imports::ImportName;
pub(crate) use insertion::{is_in_list, with_labels};
pub(crate) use modifiers::{
    MODIFIERS, class_keyword, is_interface, modifier_spelt, written_modifiers,
};
pub(crate) use names::{
    decapitalized, default_value, name_for_type, parameter_names, unused_name, words,
    writable_parameter_names,
};
pub(crate) use overrides::overridable_methods;
pub(crate) use place::Place;
use slc_defs::File;
use slc_syntax::{SyntaxNode, TextRange, TextSize};
pub(crate) use types::{NameScope, most_general};

use crate::database::Database;
use crate::{Source, TextEdit};

/// Gathers the edits to one file. Every range is one of the text as it is before them all.
#[derive(Clone)]
pub(crate) struct Editor<'db> {
    pub(crate) db: &'db Database,
    pub(crate) file: File,
    pub(crate) source: &'db Source,
    root: OnceCell<SyntaxNode>,
    indent_step: OnceCell<&'db str>,
    /// Its copies share this, as completion makes one for each class that needs an import.
    written_imports: Rc<OnceCell<Vec<imports::Written>>>,
    edits: Vec<(TextRange, String)>,
    /// What [`Self::remove`] was given.
    removed: Vec<TextRange>,
    /// The documentation comments that go with a removed member.
    dropped: Vec<TextRange>,
    imports: Vec<ImportName>,
}

impl<'db> Editor<'db> {
    /// This costs little: the tree and the style are found when they are first needed.
    pub(crate) fn new(db: &'db Database, file: File) -> Self {
        let (root, indent_step, written_imports, edits, removed, dropped, imports) =
            Default::default();
        Self {
            db,
            file,
            source: db.source(file),
            root,
            indent_step,
            written_imports,
            edits,
            removed,
            dropped,
            imports,
        }
    }

    /// The root of the file's lossless tree.
    pub(crate) fn root(&self) -> &SyntaxNode {
        self.root.get_or_init(|| self.db.syntax_tree(self.file))
    }

    pub(crate) fn text(&self, range: TextRange) -> &'db str {
        &self.source.text()[range]
    }

    /// Replaces a range with exactly this text.
    pub(crate) fn replace(&mut self, range: TextRange, text: impl Into<String>) {
        self.edits.push((range, text.into()));
    }

    /// Inserts exactly this text. Insertions at one offset keep their order.
    pub(crate) fn insert(&mut self, at: TextSize, text: impl Into<String>) {
        self.replace(TextRange::empty(at), text);
    }

    /// Inserts text on each side of a range.
    pub(crate) fn surround(&mut self, range: TextRange, before: &str, after: &str) {
        for (at, text) in [(range.start(), before), (range.end(), after)] {
            self.edits.extend((!text.is_empty()).then(|| (TextRange::empty(at), text.to_owned())));
        }
    }

    /// Replaces a range with a snippet, whose later lines are indented like the range's first.
    pub(crate) fn replace_with_snippet(&mut self, range: TextRange, snippet: &str) {
        self.replace(range, self.render(snippet, self.indent_at(range.start())));
    }

    /// Deletes some tokens with the space beside them, and their lines if nothing else is on those.
    pub(crate) fn remove(&mut self, range: TextRange) {
        self.removed.push(range);
    }

    /// The edits in order. No two overlap or touch.
    pub(crate) fn finish(mut self) -> Vec<TextEdit> {
        self.write_imports();
        self.keep_comments();
        let deleted = trivia::with_freed_space(self.source, std::mem::take(&mut self.removed));
        self.edits.extend(deleted.into_iter().map(|range| (range, String::new())));
        self.edits.sort_by_key(|(range, _)| (range.start(), range.end()));
        let mut edits = Vec::<TextEdit>::new();
        for (range, text) in self.edits {
            match edits.last_mut() {
                Some(last) if range.start() <= last.location.range.end() => {
                    last.location.range = last.location.range.cover(range);
                    last.text += &text;
                }
                _ => edits.push(TextEdit { location: self.source.location(range), text }),
            }
        }
        edits
    }
}

/// The text of a file after some edits to it, which are in order. With none, there is no file.
pub(crate) fn edited_text(edits: &[TextEdit]) -> Option<String> {
    let old = edits.first()?.location.source.text();
    let (mut text, mut copied) = (String::with_capacity(old.len()), 0);
    for TextEdit { location, text: new } in edits {
        text.extend([&old[copied..location.range.start().into()], new]);
        copied = location.range.end().into();
    }
    Some(text + &old[copied..])
}
