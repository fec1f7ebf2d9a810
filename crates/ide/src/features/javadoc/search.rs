//! Finds names in documentation comments.

use memchr::memmem;
use slc_defs::{File, Name, doc_names};
use slc_syntax::javadoc::DocComment;

use super::{DocName, DocScope};
use crate::database::Database;
use crate::features::describe::View;

/// What `visit` gives for each name that `is_wanted` in some comments of `file`.
pub(in crate::features) fn map_names<T>(
    db: &Database,
    file: File,
    comments: impl Iterator<Item = DocComment>,
    is_wanted: impl Fn(&str) -> bool,
    mut visit: impl FnMut(View<'_>, DocName) -> Option<T>,
) -> Vec<T> {
    let (text, mut found) = (&**file.text(db), Vec::new());
    for comment in comments {
        let doc = comment.parse(text);
        if doc.words().any(|word| is_wanted(&word.text)) {
            let scope = DocScope::new(db, file, comment.next_token);
            let names = scope.names(&doc).into_iter().filter(|it| is_wanted(&text[it.range]));
            found.extend(names.filter_map(|name| visit(scope.view(), name)));
        }
    }
    found
}

/// The checked files with one of `names` in a documentation reference, in no order.
///
/// No index lists these, as every check would have to read comments to keep one. A search of the
/// texts rules out most files, and what the others name is remembered.
pub(in crate::features) fn files_naming(db: &Database, names: &[Name]) -> Vec<File> {
    /// With more names than this, a search for each costs more than it saves.
    const FEW_NAMES: usize = 8;
    let finders: Vec<_> = names.iter().map(|name| memmem::Finder::new(name.as_str())).collect();
    let files: Vec<_> = db.index().files().collect();
    let found = db.map_parallel(&files, |db, &file| {
        let text = file.text(db).as_bytes();
        let is_letter = |at: usize| text.get(at).is_some_and(u8::is_ascii_alphanumeric);
        let has_word = |finder: &memmem::Finder<'_>| {
            let length = finder.needle().len();
            finder
                .find_iter(text)
                .any(|at| !is_letter(at.wrapping_sub(1)) && !is_letter(at + length))
        };
        let named = (names.len() > FEW_NAMES || finders.iter().any(has_word))
            .then(|| doc_names(db, file))?;
        names
            .iter()
            .any(|it| named.simple.contains(it) || named.qualified.contains(it))
            .then_some(file)
    });
    found.into_iter().flatten().collect()
}
