//! Edits on offer that fix no diagnostic: refactorings, and actions on a whole class or file.
//!
//! Each has a file of its own, with a function in [`HANDLERS`] that says whether it applies.

mod accessors;
mod constructor;
mod extract_constant;
mod extract_method;
mod extract_variable;
mod fix_all;
mod inline_variable;
mod missing_cases;
mod object_methods;
mod organize_imports;
mod overrides;
mod refactoring;
mod target_class;

use camino::Utf8Path;
use slc_defs::File;
use slc_syntax::TextRange;

use crate::database::Database;
use crate::edit::Editor;
use crate::{Cancelled, Snapshot, TextEdit};

/// Adds what applies to a selection.
type Handler = fn(&Selection<'_>, &mut Assists);

/// Each kind of assist, in the order in which they are offered.
const HANDLERS: &[(&str, Handler)] = &[
    ("refactor.extract.variable", extract_variable::offer),
    ("refactor.extract.constant", extract_constant::offer),
    ("refactor.extract.function", extract_method::offer),
    ("refactor.inline.variable", inline_variable::offer),
    ("refactor.rewrite.cases", missing_cases::offer),
    ("source.organizeImports", organize_imports::offer),
    ("source.fixAll", fix_all::offer),
    ("source.generate.constructors", constructor::offer),
    ("source.generate.accessors", accessors::offer),
    ("source.generate.hashCodeEquals", object_methods::offer_equality),
    ("source.generate.toString", object_methods::offer_to_string),
    ("source.overrideMethods", overrides::offer),
];

/// An edit that the user may ask for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Assist {
    /// Its kind, with dots, as the Language Server Protocol names it: `source.organizeImports`.
    pub kind: &'static str,
    /// What it does.
    pub title: String,
    /// Its edits, which do not overlap, or the reason why it is refused.
    pub edits: Result<Vec<TextEdit>, String>,
}

impl Assist {
    /// Whether asking for the kind `asked` asks for `kind`, as `refactor` does for `refactor.inline`.
    pub fn kind_includes(asked: &str, kind: &str) -> bool {
        asked.is_empty()
            || kind.strip_prefix(asked).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
    }
}

/// What the user has selected, which may be only a cursor.
pub(crate) struct Selection<'db> {
    pub(crate) db: &'db Database,
    pub(crate) file: File,
    pub(crate) range: TextRange,
    /// Whether the user asked for this kind, and not for whatever there is.
    pub(crate) is_asked_for: bool,
}

impl<'db> Selection<'db> {
    pub(crate) fn editor(&self) -> Editor<'db> {
        Editor::new(self.db, self.file)
    }
}

/// The assists found so far.
pub(crate) struct Assists {
    /// The kind of the handler that is running.
    kind: &'static str,
    wanted: Wanted,
    found: Vec<Assist>,
}

/// Which assists need their edits.
enum Wanted {
    All,
    Titles,
    One(String),
}

impl Assists {
    /// Offers an assist. Keep the costly work in `edits`, which gives the reason if it refuses.
    pub(crate) fn add(
        &mut self,
        title: impl Into<String>,
        edits: impl FnOnce() -> Result<Vec<TextEdit>, String>,
    ) {
        let title = title.into();
        let edits = match &self.wanted {
            Wanted::All => edits(),
            Wanted::One(wanted) if *wanted == title => edits(),
            Wanted::One(_) | Wanted::Titles => Ok(Vec::new()),
        };
        self.found.push(Assist { kind: self.kind, title, edits });
    }
}

impl Snapshot {
    /// The assists for a selection or a cursor. Unless `only` is empty, they are of those kinds.
    pub fn assists(
        &self,
        path: &Utf8Path,
        range: TextRange,
        only: &[&str],
    ) -> Result<Vec<Assist>, Cancelled> {
        self.find_assists(path, range, only, Wanted::All)
    }

    /// The kind and the title of each of [`Self::assists`], which cost far less than their edits.
    pub fn assist_titles(
        &self,
        path: &Utf8Path,
        range: TextRange,
        only: &[&str],
    ) -> Result<Vec<(&'static str, String)>, Cancelled> {
        let found = self.find_assists(path, range, only, Wanted::Titles)?;
        Ok(found.into_iter().map(|it| (it.kind, it.title)).collect())
    }

    /// The one of [`Self::assists`] that has this title.
    pub fn assist(
        &self,
        path: &Utf8Path,
        range: TextRange,
        only: &[&str],
        title: &str,
    ) -> Result<Option<Assist>, Cancelled> {
        let found = self.find_assists(path, range, only, Wanted::One(title.to_owned()))?;
        Ok(found.into_iter().find(|it| it.title == title))
    }

    fn find_assists(
        &self,
        path: &Utf8Path,
        range: TextRange,
        only: &[&str],
        wanted: Wanted,
    ) -> Result<Vec<Assist>, Cancelled> {
        self.query_file(path, |db, file| {
            let mut assists = Assists { kind: "", wanted, found: Vec::new() };
            // An editor that decodes the file has other columns.
            if db.is_library(file) || db.has_unknown_text(file) {
                return assists.found;
            }
            let range = db.source(file).location(range).range;
            for &(kind, handler) in HANDLERS {
                let is_asked_for = only.iter().any(|asked| Assist::kind_includes(asked, kind));
                if is_asked_for || only.is_empty() {
                    assists.kind = kind;
                    handler(&Selection { db, file, range, is_asked_for }, &mut assists);
                }
            }
            assists.found
        })
    }
}
