//! The names that a file's documentation comments refer to.

use rustc_hash::FxHashSet;
use slc_syntax::javadoc::{self, DocComment};
use slc_syntax::{TextRange, TextSize};

use crate::{Db, File, Name, file_items};

/// The names in a file's documentation references, such as `{@link Map#get(Object)}`.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct DocNames {
    /// Those that start a dotted name, and so may come from an import: `Map` and `Object`.
    pub simple: FxHashSet<Name>,
    /// Those after a `.` or a `#`.
    pub qualified: FxHashSet<Name>,
}

/// The text of each documentation comment. An edit to code leaves it equal, so none is parsed again.
#[salsa::tracked(lru = 32)]
fn doc_comments(db: &dyn Db, file: File) -> Vec<Box<str>> {
    let text = &**file.text(db);
    if !text.contains("/**") && !text.contains("///") {
        return Vec::new();
    }
    let kept = file_items(db, file).tokens.clone();
    let tokens = kept.unwrap_or_else(|| slc_syntax::lex(text).into());
    javadoc::comments(text, &tokens).map(|comment| text[comment.range].into()).collect()
}

/// Reads the documentation comments of `file`, which lowering passes over.
#[salsa::tracked]
pub fn doc_names(db: &dyn Db, file: File) -> DocNames {
    let mut names = DocNames::default();
    let name = |word: &javadoc::Word| Name::new(&word.text);
    for text in doc_comments(db, file) {
        let whole = DocComment { range: TextRange::up_to(TextSize::of(&**text)), next_token: 0 };
        for reference in whole.parse(text).references() {
            for (first, rest) in reference.paths().filter_map(<[_]>::split_first) {
                names.simple.insert(name(first));
                names.qualified.extend(rest.iter().map(name));
            }
            names.qualified.extend(reference.member.as_ref().map(name));
        }
    }
    names
}
