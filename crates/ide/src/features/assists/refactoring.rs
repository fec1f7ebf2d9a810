//! What the refactorings share.
//!
//! Each decides in two steps. Whether code may run at another time is a question of its
//! [effects](effects), and of [what it would pass](passage). Whether it still compiles and means the
//! same is left to the checker, in a [trial](trial) of the edits.

mod callees;
pub(super) mod effects;
pub(super) mod names;
pub(super) mod passage;
pub(super) mod precedence;
mod selected;
mod tree;
pub(super) mod trial;
mod writing;

pub(super) use tree::{MemberTree, covers};
pub(super) use writing::is_called;

/// The edits of a refactoring, or the reason why it is refused.
pub(super) type Outcome = Result<Vec<crate::TextEdit>, String>;

/// The first of some ways that works, or else why the first does not. They are tried one by one.
pub(super) fn first_that_works(ways: impl IntoIterator<Item = Outcome>) -> Outcome {
    let mut reason = None;
    for way in ways {
        match way {
            Ok(edits) => return Ok(edits),
            Err(refusal) => reason = reason.or(Some(refusal)),
        }
    }
    Err(reason.unwrap_or_else(|| "its type cannot be written here".to_owned()))
}

/// Whether `word` is among the words of `list`.
fn lists(list: &str, word: &str) -> bool {
    list.split(' ').any(|it| it == word)
}
