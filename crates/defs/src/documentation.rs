//! The names that a file's documentation comments refer to.

use rustc_hash::FxHashSet;
use slc_syntax::javadoc;

use crate::{Db, File, Name, file_items};

/// The names in a file's documentation references, such as `{@link Map#get(Object)}`.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct DocNames {
    /// Those that start a dotted name, and so may come from an import: `Map` and `Object`.
    pub simple: FxHashSet<Name>,
    /// Those after a `.` or a `#`.
    pub qualified: FxHashSet<Name>,
}

/// Reads the documentation comments of `file`, which lowering passes over.
#[salsa::tracked]
pub fn doc_names(db: &dyn Db, file: File) -> DocNames {
    let (text, mut names) = (&**file.text(db), DocNames::default());
    if !text.contains("/**") && !text.contains("///") {
        return names;
    }
    let kept = file_items(db, file).tokens.clone();
    let tokens = kept.unwrap_or_else(|| slc_syntax::lex(text).into());
    let name = |word: &javadoc::Word| Name::new(&word.text);
    for comment in javadoc::comments(text, &tokens) {
        for reference in comment.parse(text).references() {
            for (first, rest) in reference.paths().filter_map(<[_]>::split_first) {
                names.simple.insert(name(first));
                names.qualified.extend(rest.iter().map(name));
            }
            names.qualified.extend(reference.member.as_ref().map(name));
        }
    }
    names
}
