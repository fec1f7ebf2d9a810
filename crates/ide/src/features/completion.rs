//! Completion: what can be written at a place, in code that may be half typed.
//!
//! `place` reads the tokens before the cursor and finds the code around it. `visible` lists what
//! can be named there, `classes` adds the top-level classes, and `keywords` the keywords.

mod catalog;
mod classes;
mod keywords;
pub(super) mod place;
pub(super) mod visible;

use camino::Utf8Path;
pub(crate) use catalog::Catalog;
use place::Place;
use slc_defs::hir::{LocalKind, MemberKind};
use slc_defs::{ClassId, Name};
use slc_syntax::{TextRange, TextSize, TokenKind};
use visible::{Named, Qualifier};

use crate::{Cancelled, Snapshot, SymbolKind, TextEdit};

/// The most items in one answer.
const MAX_ITEMS: usize = 200;

/// What can be written at a place.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Completions {
    /// The part of a word before the cursor, which an item replaces.
    pub replaced: TextRange,
    /// The items that match it, best first.
    pub items: Vec<Completion>,
    /// Whether a longer word may have items that are not among these.
    pub is_incomplete: bool,
}

/// One word that can be written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Completion {
    /// The word. Each overload of a method is an item.
    pub name: String,
    /// What it names. A keyword has none.
    pub kind: Option<SymbolKind>,
    /// A variable's type, a method's header, or a class's qualified name.
    pub detail: String,
    /// The import that a class needs.
    pub import: Option<TextEdit>,
}

impl Completion {
    fn new(name: &str, kind: Option<SymbolKind>, detail: String) -> Self {
        Self { name: name.to_owned(), kind, detail, import: None }
    }
}

impl Snapshot {
    /// The members, names in scope, classes, packages and keywords that can be written at a place.
    ///
    /// A name matches if it starts with the first typed letter and holds the others in order, in
    /// any case. A class of another file must start with all of them.
    pub fn completions(&self, path: &Utf8Path, offset: TextSize) -> Result<Completions, Cancelled> {
        self.query_file(path, |db, file| {
            let place = Place::new(db, file, offset);
            if place.is_in_comment_or_literal() { Completions::default() } else { complete(&place) }
        })
    }
}

/// How well a name matches what is typed, best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Match {
    Prefix,
    PrefixInAnotherCase,
    Letters,
}

fn lowercase(text: &str) -> impl Iterator<Item = char> {
    text.chars().flat_map(char::to_lowercase)
}

fn match_of(typed: &str, name: &str) -> Option<Match> {
    if name.starts_with(typed) {
        return Some(Match::Prefix);
    }
    let (mut letters, mut quality) = (lowercase(name), Match::PrefixInAnotherCase);
    for (position, wanted) in lowercase(typed).enumerate() {
        if letters.next()? != wanted {
            quality = Match::Letters;
            letters.find(|&letter| letter == wanted).filter(|_| position > 0)?;
        }
    }
    Some(quality)
}

fn complete(place: &Place<'_>) -> Completions {
    let typed = &place.db.source(place.file).text()[place.typed];
    let matches = |name: &str| !name.is_empty() && match_of(typed, name).is_some();
    let mut found = Completions { replaced: place.typed, ..Completions::default() };
    let (mut named, keywords, class_scope);
    if place.kind_before(place.token) == TokenKind::Dot || place.header_keyword().is_some() {
        let qualifier = place.qualifier(place.token);
        named = qualifier.map(|it| place.members(it, &matches)).unwrap_or_default();
        keywords = keywords::qualified(place, qualifier);
        class_scope = match qualifier {
            Some(Qualifier::Package(package)) => Some(Some(package)),
            _ => None,
        };
    } else if let Some(only) = keywords::instead_of_names(place) {
        (named, keywords, class_scope) = (Vec::new(), only.to_vec(), None);
    } else {
        (named, keywords) = (place.names_in_scope(&matches), keywords::unqualified(place));
        class_scope = Some(None);
    }
    if place.wants_type() {
        named.retain(|named| matches!(named, Named::Class(_)));
    }

    // The sorts are stable, so that among equal matches the nearest declaration comes first.
    named.sort_by_cached_key(|named| match_of(typed, place.name_of(named)));
    found.items.extend(named.iter().take(MAX_ITEMS + 1).map(|named| describe(place, named)));
    let keywords = keywords.into_iter().filter(|keyword| matches(keyword));
    found.items.extend(keywords.map(|keyword| Completion::new(keyword, None, String::new())));
    match class_scope {
        Some(Some(package)) => classes::of_package(place, package, typed, &mut found),
        Some(None) => classes::by_simple_name(place, typed, &mut found),
        None => {}
    }
    found.items.sort_by_cached_key(|item| match_of(typed, &item.name));
    found.is_incomplete |= found.items.len() > MAX_ITEMS;
    found.items.truncate(MAX_ITEMS);
    found
}

fn describe(place: &Place<'_>, named: &Named) -> Completion {
    let program = place.program();
    let is_global = |class: ClassId| program.info(class).is_globals();
    let (kind, detail) = match named {
        Named::Local(local, ty) => {
            let kind = match local.kind {
                LocalKind::Parameter => SymbolKind::Parameter,
                _ if local.modifiers.is_static() => SymbolKind::StaticLocal,
                _ => SymbolKind::Local,
            };
            (kind, program.type_name(*ty))
        }
        Named::Field(field) => {
            let kind = match field.modifiers.is_static() {
                _ if is_global(field.id.class) => SymbolKind::Global,
                true => SymbolKind::ClassField,
                false => SymbolKind::InstanceField,
            };
            (kind, program.type_name(field.ty))
        }
        Named::Method(method) => {
            let kind = match method.id.key.kind {
                MemberKind::Constructor => SymbolKind::Constructor,
                _ if is_global(method.id.class) => SymbolKind::Function,
                _ => SymbolKind::Method,
            };
            (kind, super::signature_help::signature(program, method).label)
        }
        Named::Class(class) if program.info(*class).is_interface() => {
            (SymbolKind::Interface, program.qualified_name(*class))
        }
        Named::Class(class) => (SymbolKind::Class, program.qualified_name(*class)),
        Named::ArrayLength => (SymbolKind::InstanceField, "int".to_owned()),
        Named::ArrayClone(ty) => {
            (SymbolKind::Method, format!("{} clone()", program.type_name(*ty)))
        }
    };
    Completion::new(place.name_of(named), Some(kind), detail)
}

fn package_item(parent: Name, segment: &str) -> Completion {
    let detail = parent.join(Name::new(segment)).to_string();
    Completion::new(segment, Some(SymbolKind::Package), detail)
}
