//! The declarations of one file as a tree, and those of the workspace by name.

use rustc_hash::FxHashMap;
use slc_defs::hir::{MemberKind, Modifiers};
use slc_defs::{File, MemberId, Name, file_items};

use super::describe::View;
use super::entity::Entity;
use super::subtypes::each_class;
use super::{DocumentSymbol, Symbol, modules};
use crate::database::Database;

pub(super) fn document_symbols(db: &Database, file: File) -> Vec<DocumentSymbol> {
    let mut symbols = Vec::from_iter(modules::declared_in(db, file));
    each_class(db, file, |view, class| {
        if !view.program().info(class).header.kind.is_implicit() {
            symbols.extend(view.class_symbol(class));
        }
        let members = view.program().scope(class).outline.members.iter();
        let members = members.filter(|it| {
            it.key.kind != MemberKind::Header && !it.modifiers.contains(Modifiers::IMPLICIT)
        });
        let members = members.map(|decl| Entity::Member(MemberId { class, key: decl.key }));
        symbols.extend(members.filter_map(|member| view.symbol(member)));
    });
    symbols.sort_by_key(|symbol| symbol.location.range.start());
    // In that order, a symbol lies in the nearest earlier one that has not ended.
    let mut top = Vec::new();
    let mut open: Vec<DocumentSymbol> = Vec::new();
    for next in symbols.into_iter().map(Some).chain([None]) {
        let holds_next = |it: &DocumentSymbol| {
            next.as_ref().is_some_and(|next| it.symbol.extent.contains_range(next.extent))
        };
        while let Some(ended) = open.pop_if(|it| !holds_next(it)) {
            open.last_mut().map_or(&mut top, |parent| &mut parent.children).push(ended);
        }
        open.extend(next.map(|symbol| DocumentSymbol { symbol, children: Vec::new() }));
    }
    top
}

/// How well a name matches a query in lower case. Less is better. `lowered` is a buffer.
fn rank(name: &str, query: &str, lowered: &mut String) -> Option<u8> {
    lowered.clear();
    if name.is_ascii() {
        lowered.push_str(name);
        lowered.make_ascii_lowercase();
    } else {
        *lowered = name.to_lowercase();
    }
    let (name, mut letters) = (lowered.as_str(), lowered.chars());
    query.chars().all(|wanted| letters.any(|letter| letter == wanted)).then(|| match () {
        _ if name == query => 0,
        _ if name.starts_with(query) => 1,
        _ if name.contains(query) => 2,
        _ => 3,
    })
}

pub(super) fn workspace_symbols(db: &Database, query: &str, limit: usize) -> Vec<Symbol> {
    let query = query.trim();
    let (wanted, mut lowered) = (query.to_lowercase(), String::new());
    let mut matches: Vec<_> = db.with_mentions(|mentions| {
        let ranked = mentions.declared_names_with(query).filter_map(|name| {
            let text = name.as_str();
            Some(((rank(text, &wanted, &mut lowered)?, text != query, text.len(), text), name))
        });
        ranked.collect()
    });
    // Each name gives at least one symbol.
    if limit < matches.len() {
        matches.select_nth_unstable_by_key(limit, |(order, _)| *order);
        matches.truncate(limit);
    }
    matches.sort_unstable_by_key(|(order, _)| *order);
    let mut declarations = FxHashMap::default();
    let mut symbols = Vec::new();
    for (_, name) in matches {
        for file in db.sorted_by_path(db.with_mentions(|it| it.declaring(name))) {
            if symbols.len() == limit {
                return symbols;
            }
            let declared = declarations.entry(file).or_insert_with(|| declared_in(db, file));
            let entities = declared.get(&name).into_iter().flatten();
            let view = View { db, file, body: None };
            let room = limit - symbols.len();
            symbols.extend(entities.filter_map(|entity| view.symbol(*entity)).take(room));
        }
    }
    symbols
}

/// The classes, fields and methods that `file` declares outside its bodies, by name.
fn declared_in(db: &Database, file: File) -> FxHashMap<Name, Vec<Entity>> {
    let mut declared = FxHashMap::<_, Vec<_>>::default();
    for (class, lowered) in file_items(db, file).classes() {
        declared.entry(lowered.decl.header.name.name).or_default().push(Entity::Class(class));
        for decl in lowered.decl.members.iter().filter(|it| it.key.kind != MemberKind::Header) {
            let member = Entity::Member(MemberId { class, key: decl.key });
            declared.entry(decl.key.name).or_default().push(member);
        }
    }
    declared
}
