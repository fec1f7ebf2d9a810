//! Removes the imports that a file can do without.

use rustc_hash::FxHashSet;
use slc_defs::{Name, Site, file_items};
use slc_refs::{Target, closest, dotted_name};
use slc_syntax::{TextRange, TokenKind};

use super::Editor;
use crate::file_links::{file_links, type_bodies};

impl Editor<'_> {
    /// Removes each import that is unused or repeated, and gives their ranges. One stays if a simple
    /// name that means nothing, other than those `being_imported`, may be meant to come from it.
    pub(crate) fn remove_unused_imports(&mut self, being_imported: &[Name]) -> Vec<TextRange> {
        let (db, file) = (self.db, self.file);
        let lowered = &file_items(db, file).lowered;
        if lowered.header.imports.is_empty() || !lowered.errors.is_empty() {
            return Vec::new();
        }
        let hints =
            slc_refs::unused_imports(slc_refs::Program::new(db).for_file(file), file).into_iter();
        let unused = hints
            .filter_map(|it| if let Site::Tokens(_, span) = it.site { Some(span) } else { None });
        let unused: FxHashSet<_> = unused.collect();
        let mut unknown = if unused.is_empty() { Vec::new() } else { self.unknown_names() };
        unknown.retain(|name| !being_imported.contains(name));
        let mut seen = FxHashSet::default();
        let spare = lowered.header.imports.iter().filter(|import| {
            let key = (
                dotted_name(&import.path),
                import.is_static,
                import.is_module,
                import.is_on_demand,
            );
            let own = import.path.last().map(|it| it.name.as_str());
            let may_give = |&name: &Name| import.is_on_demand || closest(name, own).is_some();
            !seen.insert(key) || unused.contains(&import.span) && !unknown.iter().any(may_give)
        });
        let ranges: Vec<_> =
            spare.map(|import| db.span_location(file, import.span).range).collect();
        ranges.iter().for_each(|&range| self.remove(range));
        ranges
    }

    /// The simple names after the imports that link to nothing.
    fn unknown_names(&self) -> Vec<Name> {
        let (db, tokens) = (self.db, self.db.tokens(self.file));
        let imports = &file_items(db, self.file).lowered.header.imports;
        let (header, bodies) =
            (imports.last().map_or(0, |it| it.span.last), type_bodies(db, self.file, |_| true));
        let unknown = file_links(db, self.file, &bodies).into_iter().filter(|it| {
            it.token > header
                && matches!(it.link.target, Target::Unresolved | Target::Undecided)
                && !matches!(tokens.kind(it.token - 1), TokenKind::Dot | TokenKind::ColonColon)
        });
        unknown.map(|it| it.link.name.name).collect()
    }
}
