//! The call hierarchy.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;
use slc_defs::hir::{MemberKind, Span, TokenIndex};
use slc_defs::{File, KnownClass, MemberId};
use slc_refs::CodePlace;
use slc_syntax::TokenKind;

use super::cursor::Cursor;
use super::describe::View;
use super::entity::Entity;
use super::implicit_calls::{first_call, map_implicit_callers};
use super::occurrence::{Occurrence, Reader};
use super::references::Sought;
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

/// Whether the name at `token` is selected from `super`, so that no override runs in its place.
fn follows_super(view: View<'_>, token: TokenIndex) -> bool {
    view.db.tokens(view.file).kind(token.saturating_sub(2)) == TokenKind::Super
        && matches!(
            view.db.tokens(view.file).kind(token - 1),
            TokenKind::Dot | TokenKind::ColonColon
        )
}

pub(super) fn incoming(cursor: &Cursor<'_>) -> Vec<Calls> {
    let Some(callee) = callable(&cursor.occurrence) else { return Vec::new() };
    let sought = Sought::at(cursor);
    let is_above = |it| sought.overriding.as_ref().is_some_and(|all| all.above.contains(&it));
    let by_file = cursor.db.map_parallel(&sought.search.files(cursor.db), |db, &file| {
        let mut groups = Groups::default();
        sought.search.map_file(db, file, |view, file, found| {
            let called = callable(&found).filter(|_| found.usage == Usage::Read)?;
            let is_call = sought.is(view, found.entity)
                && !(is_above(called) && follows_super(view, found.token));
            let caller = is_call.then(|| member_around(view, found.token))??;
            groups.add(view, caller, file, found.token);
            Some(())
        });
        groups.calls
    });
    let mut calls: Vec<_> = by_file.into_iter().flatten().collect();
    for symbol in map_implicit_callers(cursor.view(), callee, |view, caller| view.symbol(caller)) {
        let site = symbol.location.clone();
        match calls.iter_mut().find(|known| known.symbol.location == site) {
            Some(known) => known.sites.insert(0, site),
            None => calls.push(Calls { symbol, sites: vec![site] }),
        }
    }
    calls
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
    // Nearly every constructor starts with that of `Object`, which does nothing.
    let implicit = first_call(view, caller).filter(|call| {
        call.is_implicit && call.callee.class != view.program().known(KnownClass::Object)
    });
    if let Some((call, name)) =
        implicit.zip(entity.site(db, view.typed()).and_then(|it| it.tokens(db)))
    {
        groups.add(view, call.callee, file, name.first);
    }
    for found in reader.in_code().iter().filter(|found| found.usage == Usage::Read) {
        if let Some(callee) = callable(found)
            && member_around(view, found.token) == Some(caller)
        {
            groups.add(view, callee, file, found.token);
        }
    }
    groups.calls
}
