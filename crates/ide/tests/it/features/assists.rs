//! Assists, each applied and checked again.

mod extract_constant;
mod extract_method;
mod extract_variable;
mod generation;
mod imports;
mod inline_variable;
mod overrides;
mod refactoring;

use slc_ide::{Assist, Change, Severity, TextEdit, TextRange};

use super::fixture::Fixture;

/// Applies edits, and gives the new text of the cursor's file.
pub(super) fn apply(at: &mut Fixture, edits: &[TextEdit]) -> String {
    for edits in edits.chunk_by(|left, right| left.location.path() == right.location.path()) {
        let mut text = edits[0].location.source.text().to_owned();
        for edit in edits.iter().rev() {
            text.replace_range(std::ops::Range::<usize>::from(edit.location.range), &edit.text);
        }
        at.workspace.apply([Change::open(edits[0].location.path(), text)]);
    }
    at.workspace.check();
    at.snapshot = at.workspace.snapshot();
    at.snapshot.source(&at.path).unwrap().unwrap().text().to_owned()
}

/// The messages of the errors in every file.
pub(super) fn errors(at: &Fixture) -> Vec<String> {
    let files = at.snapshot.files().unwrap();
    let all = files.iter().flat_map(|path| at.snapshot.diagnostics(path).unwrap());
    all.filter(|it| it.severity == Severity::Error).map(|it| it.message).collect()
}

/// The assists of a kind for the marked range, or else the cursor.
pub(super) fn offered(at: &Fixture, kind: &str) -> Vec<Assist> {
    let range = at.marked.first().map_or(TextRange::empty(at.offset), |it| it.range);
    at.snapshot.assists(&at.path, range, &[kind]).unwrap()
}

/// The text after the first assist whose title has `words`, or the reason why it is refused. It must
/// add no error.
#[track_caller]
pub(super) fn assisted(source: &str, kind: &str, words: &str) -> Result<String, String> {
    let mut at = Fixture::new(source);
    let (all, before) = (offered(&at, kind), errors(&at));
    let titles: Vec<_> = all.iter().map(|it| &it.title).collect();
    let found = all.iter().find(|it| it.title.contains(words));
    let edits =
        found.unwrap_or_else(|| panic!("no {words} in {titles:?} for\n{source}")).edits.clone()?;
    let text = apply(&mut at, &edits);
    let added: Vec<_> = errors(&at).into_iter().filter(|it| !before.contains(it)).collect();
    assert_eq!(added, [""; 0], "{text}");
    Ok(text)
}
