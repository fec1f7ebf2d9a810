//! Tries a rename in a scratch database, and compares links and errors with the workspace's.
//!
//! A rename changes no token's index, so a declaration is known in both by its file and token.
//! Only a token that spells the old or the new name can be the first to change its meaning.

use camino::Utf8Path;
use rustc_hash::FxHashSet;
use slc_defs::hir::{Span, TokenIndex};
use slc_defs::{Code, Db, Diagnostic, File, Name, Severity, file_items};
use slc_refs::{Depth, check_file};

use super::scratch::{Draft, RenamedClass, Scratch};
use crate::database::Database;
use crate::features::occurrence::{Entity, Reader};
use crate::features::references::Search;
use crate::features::{Rename, RenameError};

/// An entity, in terms that both databases share.
#[derive(PartialEq, Eq, Hash)]
enum Identity<'a> {
    Declared(&'a Utf8Path, TokenIndex),
    Package(Name),
    ArrayMember,
}

fn identities<'a>(
    db: &dyn Db,
    reader: &mut Reader<'_>,
    token: TokenIndex,
    path_of: impl Fn(File) -> &'a Utf8Path,
) -> FxHashSet<Identity<'a>> {
    reader.seek(token);
    let identify = |entity| match entity {
        Entity::Package(package) => Some(Identity::Package(package)),
        Entity::ArrayMember(_) => Some(Identity::ArrayMember),
        _ => {
            let site = entity.site(db, reader.body())?;
            Some(Identity::Declared(path_of(site.file(db)), site.tokens(db)?.first))
        }
    };
    reader.at(token).iter().filter_map(|found| identify(found.entity)).collect()
}

/// Fails with the first place where `rename` would cause an error or change a link. `search`
/// finds both the old and the new name.
pub(super) fn try_out(
    db: &Database,
    search: &Search,
    rename: &Rename,
    class: Option<RenamedClass>,
) -> Result<(), RenameError> {
    let draft = Draft::new(db, rename, class);
    let conflicts = db.map_parallel(&search.files(db), |db, &file| {
        let scratch = draft.handle(db);
        let depth = if draft.is_edited(file) { Depth::Bodies } else { Depth::Declarations };
        let (span, reason) = new_error(db, &scratch, file, depth)
            .or_else(|| changed_link(db, &scratch, file, search))?;
        Some(RenameError::Conflict { location: db.span_location(file, span), reason })
    });
    conflicts.into_iter().flatten().next().map_or(Ok(()), Err)
}

fn changed_link(
    db: &Database,
    scratch: &Scratch,
    file: File,
    search: &Search,
) -> Option<(Span, String)> {
    let (mut before, mut after) =
        (Reader::new(db, file), Reader::new(scratch, scratch.copy_of(file)));
    let original_path = |copy: File| match scratch.original_of(copy) {
        Some(original) => original.path(db).as_path(),
        None => copy.path(scratch),
    };
    search.tokens(db, file).into_iter().find_map(|token| {
        let old = identities(db, &mut before, token, |file| file.path(db));
        // A name that means nothing now has no meaning to lose.
        if old.is_empty() || old.is_subset(&identities(scratch, &mut after, token, original_path)) {
            return None;
        }
        let name = db.span_location(file, Span::token(token));
        Some((Span::token(token), format!("`{}` would refer to something else", name.text())))
    })
}

fn new_error(db: &Database, scratch: &Scratch, file: File, depth: Depth) -> Option<(Span, String)> {
    let copy = scratch.copy_of(file);
    let (old, new) = (&file_items(db, file).lowered, &file_items(scratch, copy).lowered);
    if new.errors.len() > old.errors.len() {
        let error =
            new.errors.iter().find(|it| old.errors.iter().all(|old| old.message != it.message));
        let error = error.or(new.errors.first())?;
        let token = slc_syntax::lex(copy.text(scratch)).index_at(error.range.start());
        return Some((Span::token(token), error.message.clone()));
    }
    let key = |db: &dyn Db, it: &Diagnostic| -> (Code, Span) {
        (it.code, it.site.tokens(db).unwrap_or_default())
    };
    let mut errors = check_file(scratch, copy, depth);
    errors.retain(|it| it.code.severity() == Severity::Error);
    if errors.is_empty() {
        return None;
    }
    let known: FxHashSet<_> = check_file(db, file, depth).iter().map(|it| key(db, it)).collect();
    let fresh = errors.into_iter().map(|it| (key(scratch, &it), it.message));
    let fresh = fresh.filter(|(key, _)| !known.contains(key));
    fresh.map(|((_, span), message)| (span, message)).min_by_key(|(span, _)| span.first)
}
