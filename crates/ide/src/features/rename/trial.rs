//! Tries a rename in a scratch database, and compares links and errors with the workspace's.
//!
//! A declaration is known in both by its file and token, which only an insertion can move.
//! Only a token that is renamed, or already spells the new name, can be the first to change its
//! meaning.

use std::sync::atomic::{AtomicBool, Ordering};

use camino::Utf8Path;
use rustc_hash::{FxHashMap, FxHashSet};
use slc_defs::hir::{Span, TokenIndex};
use slc_defs::{Db, File, Name, Severity, file_items};
use slc_refs::{Depth, check_file};
use slc_syntax::TokenKind;

use crate::database::Database;
use crate::features::entity::Entity;
use crate::features::occurrence::Reader;
use crate::features::references::Search;
use crate::features::scratch::{EditedWorkspace, RenamedClass, Scratch};
use crate::features::{Rename, RenameError};

/// An entity, in terms that both databases share.
#[derive(PartialEq, Eq, Hash)]
enum Identity<'a> {
    Declared(&'a Utf8Path, TokenIndex),
    Package(Name),
    Module(Name),
    ArrayMember,
}

fn identities<'a>(
    db: &dyn Db,
    reader: &mut Reader<'_>,
    token: TokenIndex,
    declared_at: impl Fn(File, TokenIndex) -> Identity<'a>,
) -> FxHashSet<Identity<'a>> {
    reader.seek(token);
    let identify = |entity| match entity {
        Entity::Package(package) => Some(Identity::Package(package)),
        Entity::Module(module) => Some(Identity::Module(module)),
        Entity::ArrayMember(_) => Some(Identity::ArrayMember),
        _ => {
            let site = entity.site(db, reader.body().map(|body| &*body.typed))?;
            Some(declared_at(site.file(db), site.tokens(db)?.first))
        }
    };
    reader.at(token).iter().filter_map(|found| identify(found.entity)).collect()
}

/// A rename to try.
pub(super) struct Trial<'a> {
    pub(super) rename: &'a Rename,
    pub(super) class: Option<RenamedClass>,
    /// The tokens that it changes, by file and in order.
    pub(super) places: &'a [(File, TokenIndex)],
    /// The files that declare what it renames, or may depend on its name without writing it.
    pub(super) at_risk: FxHashSet<File>,
    /// A search for the new name.
    pub(super) namesakes: Search,
}

impl Trial<'_> {
    /// Fails with the first place where the rename would cause an error or change a link.
    pub(super) fn run(&self, db: &Database) -> Result<(), RenameError> {
        let renamed = EditedWorkspace::new(
            db,
            &self.rename.edits,
            self.rename.moved_file.as_ref(),
            self.class,
        );
        let edited: FxHashMap<_, _> =
            self.places.chunk_by(|a, b| a.0 == b.0).map(|places| (places[0].0, places)).collect();
        let mut files = self.namesakes.files(db);
        files.extend(edited.keys().chain(&self.at_risk));
        let mut files = db.sorted_by_path(files);
        files.dedup();
        let has_failed = AtomicBool::new(false);
        let stop = |_| has_failed.load(Ordering::Relaxed);
        let conflicts = db.map_until(&files, &stop, |db, &file| {
            let scratch = renamed.handle(db);
            let mut tokens = self.namesakes.tokens(db, file);
            let has_namesake = !tokens.is_empty();
            tokens.extend(edited.get(&file).into_iter().copied().flatten().map(|place| place.1));
            tokens.sort_unstable();
            // A new overload makes a method reference inexact, which changes what is inferred from it.
            let follows_colons = |token: &u32| {
                db.tokens(file).kind(token.saturating_sub(1)) == TokenKind::ColonColon
            };
            // A file that only uses the symbol, and has no namesake, can go wrong only in its links.
            let depth = match (edited.contains_key(&file), has_namesake) {
                _ if self.at_risk.contains(&file) || tokens.iter().any(follows_colons) => {
                    Some(Depth::Bodies)
                }
                (true, true) => Some(Depth::Bodies),
                (true, false) => None,
                (false, _) => Some(Depth::Declarations),
            };
            let (span, reason) = new_syntax_error(db, &scratch, file)
                .or_else(|| new_error(db, &scratch, file, depth?))
                .or_else(|| changed_link(db, &scratch, file, &tokens))?;
            has_failed.store(true, Ordering::Relaxed);
            Some(RenameError::Conflict { location: db.span_location(file, span), reason })
        });
        conflicts.into_iter().flatten().next().map_or(Ok(()), Err)
    }
}

fn changed_link(
    db: &Database,
    scratch: &Scratch,
    file: File,
    tokens: &[TokenIndex],
) -> Option<(Span, String)> {
    let (mut before, mut after) =
        (Reader::new(db, file), Reader::new(scratch, scratch.copy_of(file)));
    let in_workspace = |file: File, token| Identity::Declared(file.path(db), token);
    let in_scratch = |copy: File, token| match scratch.original_of(copy) {
        Some(original) => in_workspace(original, scratch.token_in_original(original, token)),
        None => Identity::Declared(copy.path(scratch), token),
    };
    tokens.iter().find_map(|&token| {
        let old = identities(db, &mut before, token, in_workspace);
        let moved = scratch.token_in_copy(file, token);
        // A name that means nothing now has no meaning to lose.
        if old.is_empty() || old.is_subset(&identities(scratch, &mut after, moved, in_scratch)) {
            return None;
        }
        let name = db.span_location(file, Span::token(token));
        Some((Span::token(token), format!("`{}` would refer to something else", name.text())))
    })
}

/// Some names, such as `var`, change how code is parsed.
fn new_syntax_error(db: &Database, scratch: &Scratch, file: File) -> Option<(Span, String)> {
    let copy = scratch.copy_of(file);
    let old = &file_items(db, file).lowered.errors;
    let new = &file_items(scratch, copy).lowered.errors;
    if new.len() <= old.len() {
        return None;
    }
    let known: FxHashSet<_> = old.iter().map(|error| &error.message).collect();
    let error = new.iter().find(|error| !known.contains(&error.message)).or(new.first())?;
    let token = slc_syntax::lex(copy.text(scratch)).index_at(error.range.start());
    Some((Span::token(scratch.token_in_original(file, token)), error.message.clone()))
}

fn new_error(db: &Database, scratch: &Scratch, file: File, depth: Depth) -> Option<(Span, String)> {
    let copy = scratch.copy_of(file);
    let mut errors = check_file(slc_refs::Program::new(scratch), copy, depth).diagnostics;
    errors.retain(|it| it.code.severity() == Severity::Error);
    if errors.is_empty() {
        return None;
    }
    let known = check_file(slc_refs::Program::new(db), file, depth).diagnostics;
    let known: FxHashSet<_> = known.iter().map(|it| (it.code, it.site.tokens(db))).collect();
    let fresh = errors.into_iter().filter_map(|error| {
        let Span { first, focus, last } = error.site.tokens(scratch)?;
        let [first, focus, last] =
            [first, focus, last].map(|it| scratch.token_in_original(file, it));
        let span = Span { first, focus, last };
        (!known.contains(&(error.code, Some(span)))).then_some((span, error.message))
    });
    fresh.min_by_key(|(span, _)| span.first)
}
