//! The call hierarchy.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;
use slc_defs::hir::{MemberKind, Span, TokenIndex};
use slc_defs::{File, MemberId};
use slc_refs::CodePlace;

use super::cursor::Cursor;
use super::describe::View;
use super::entity::Entity;
use super::occurrence::{Occurrence, Reader};
use super::references::search_for_uses;
use super::{Calls, Symbol, Usage};
use crate::file_links::FileBody;

/// The method or constructor that an occurrence names.
fn callable(occurrence: &Occurrence) -> Option<MemberId> {
    let Entity::Member(member) = occurrence.entity else { return None };
    matches!(member.key.kind, MemberKind::Method | MemberKind::Constructor).then_some(member)
}

pub(super) fn root(cursor: &Cursor<'_>) -> Option<Symbol> {
    cursor.view().symbol(Entity::Member(callable(&cursor.occurrence)?))
}

/// The innermost member whose code holds `token`, which lies in the view's body.
fn member_around(view: View<'_>, token: TokenIndex) -> Option<MemberId> {
    let FileBody { base, typed } = view.body?;
    CodePlace::at(typed, token - base).member()
}

/// Groups call sites by the member at their other end, in the order of the first calls.
#[derive(Default)]
struct Groups {
    calls: Vec<Calls>,
    positions: FxHashMap<MemberId, usize>,
}

impl Groups {
    fn add(&mut self, view: View<'_>, other: MemberId, file: File, token: TokenIndex) {
        let site = view.db.span_location(file, Span::token(token));
        match self.positions.entry(other) {
            Entry::Occupied(known) => self.calls[*known.get()].sites.push(site),
            Entry::Vacant(unknown) => {
                if let Some(symbol) = view.symbol(Entity::Member(other)) {
                    unknown.insert(self.calls.len());
                    self.calls.push(Calls { symbol, sites: vec![site] });
                }
            }
        }
    }
}

pub(super) fn incoming(cursor: &Cursor<'_>) -> Vec<Calls> {
    let Some(callee) = callable(&cursor.occurrence) else { return Vec::new() };
    let search = search_for_uses(cursor, Entity::Member(callee));
    let by_file = cursor.db.map_parallel(&search.files(cursor.db), |db, &file| {
        let mut groups = Groups::default();
        search.map_file(db, file, |view, file, found| {
            let is_call = found.entity == Entity::Member(callee) && found.usage == Usage::Read;
            let caller = is_call.then(|| member_around(view, found.token))??;
            groups.add(view, caller, file, found.token);
            Some(())
        });
        groups.calls
    });
    by_file.into_iter().flatten().collect()
}

pub(super) fn outgoing(cursor: &Cursor<'_>) -> Vec<Calls> {
    let (db, entity) = (cursor.db, cursor.occurrence.entity);
    let (Entity::Member(caller), Some((_, last))) = (entity, cursor.view().extent(entity)) else {
        return Vec::new();
    };
    let file = caller.class.file(db);
    let mut reader = Reader::new(db, file);
    reader.seek(last);
    let view = reader.view(db);
    let mut groups = Groups::default();
    for found in reader.in_code().iter().filter(|found| found.usage == Usage::Read) {
        if let Some(callee) = callable(found)
            && member_around(view, found.token) == Some(caller)
        {
            groups.add(view, callee, file, found.token);
        }
    }
    groups.calls
}
