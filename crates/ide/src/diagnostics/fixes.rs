//! The text edits that fix a diagnostic.

use slc_defs::{ClassId, File, Name, Site};
use slc_syntax::TextRange;

use super::{Fix, TextEdit};
use crate::Location;
use crate::database::Database;
use crate::edit::{Editor, Place};

fn fix(title: String, location: Location, text: String) -> Fix {
    Fix { title, edits: vec![TextEdit { location, text }] }
}

pub(super) fn insert(before: &Location, text: &str) -> Fix {
    let place = before.source.location(TextRange::empty(before.range.start()));
    fix(format!("Insert `{}`", text.trim()), place, text.to_owned())
}

pub(super) fn rename(old: Location, name: Name) -> Fix {
    fix(format!("Change to `{name}`"), old, name.to_string())
}

pub(super) fn remove(db: &Database, file: File, range: TextRange) -> Fix {
    let mut editor = Editor::new(db, file);
    editor.remove(range);
    Fix { title: "Remove it".to_owned(), edits: editor.finish() }
}

/// Adds a method for each of `headers` at the end of a class.
pub(super) fn implement(db: &Database, class: ClassId, headers: &[String]) -> Option<Fix> {
    let (file, name) = (class.file(db), db.location(Site::Class(class))?.range);
    let (mut editor, place) = (Editor::new(db, file), Place::at(db, file, name.start()));
    let (members, body) =
        (editor.members_of(place.program(), class)?, editor.stub_body(place.scope_in(class))?);
    let methods: Vec<_> = headers.iter().map(|header| Editor::block(header, &body)).collect();
    editor.append(&members, &methods.join("\n\n"));
    Some(Fix { title: "Implement the missing methods".to_owned(), edits: editor.finish() })
}
