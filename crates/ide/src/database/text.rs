//! From ids and tokens back to text.

use std::sync::Arc;

use slc_defs::hir::{LoweredFile, Span};
use slc_defs::{Db, File, Site, file_items};
use slc_syntax::{TextRange, Tokens};

use super::{Database, archives, catch_panic};
use crate::{Location, Source};

#[salsa::tracked(no_eq, lru = 256)]
fn file_source(db: &dyn Db, file: File) -> Source {
    Source::index(file.path(db).clone(), file.text(db).clone(), archives::is_library(db, file))
}

#[salsa::tracked(no_eq, lru = 256)]
fn file_tokens(db: &dyn Db, file: File) -> Tokens {
    slc_syntax::lex(file.text(db))
}

impl Database {
    /// A file's text, indexed by line.
    pub(crate) fn source(&self, file: File) -> &Source {
        file_source(self, file)
    }

    /// A file's significant tokens.
    pub(crate) fn tokens(&self, file: File) -> &Tokens {
        let kept = catch_panic(|| file_items(self, file).tokens.as_deref()).ok().flatten();
        kept.unwrap_or_else(|| file_tokens(self, file))
    }

    /// A file's lowered contents, unless lowering panics. Checking the file reports that.
    pub(crate) fn lowered(&self, file: File) -> Option<&Arc<LoweredFile>> {
        catch_panic(|| &file_items(self, file).lowered).ok()
    }

    /// The place of some tokens, counted from the start of the file.
    pub(crate) fn span_location(&self, file: File, span: Span) -> Location {
        let tokens = self.tokens(file);
        self.source(file)
            .location(TextRange::cover(tokens.range(span.first), tokens.range(span.last)))
    }

    /// The place of a site, if it still exists.
    pub(crate) fn location(&self, site: Site) -> Option<Location> {
        Some(self.span_location(site.file(self), site.tokens(self)?))
    }
}
