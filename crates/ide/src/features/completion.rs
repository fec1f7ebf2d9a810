//! Completion: what can be written at a place, in code that may be half typed.
//!
//! `context` reads from the tree what the grammar allows there. `names` lists what can be named,
//! `classes` adds the top-level classes and packages, and `keywords` the keywords.

mod catalog;
mod classes;
mod context;
mod keywords;
mod names;

use camino::Utf8Path;
pub(crate) use catalog::Catalog;
use context::{CompletionContext, Expected};
pub(super) use names::elements;
use slc_defs::{ClassId, Db, Name};
use slc_refs::{Binding, Definition, Ty};
use slc_syntax::cst::CstToken;
use slc_syntax::{TextRange, TextSize, TokenKind};

use super::describe::View;
use super::entity::Entity;
use super::signature_help::signature;
use super::typing_position::{Qualifier, TypingPosition};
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
            let position = TypingPosition::new(db, file, offset);
            if position.is_in_comment_or_literal() {
                Completions::default()
            } else {
                complete(&position)
            }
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

fn complete(position: &TypingPosition<'_>) -> Completions {
    let typed = &position.db.source(position.file).text()[position.typed];
    let matches = |name: &str| !name.is_empty() && match_of(typed, name).is_some();
    let (context, is_wanted) =
        (CompletionContext::at(position), |name: Name| matches(name.as_str()));
    let mut found = Completions { replaced: position.typed, ..Completions::default() };
    let qualifier = match &context.separator {
        _ if context.expected == Expected::Module => {
            found.items = modules(position, &context).filter(|item| matches(&item.name)).collect();
            return found;
        }
        Some(separator) => match position.qualifier(separator, context.starts_with_package()) {
            None => return found,
            qualifier => qualifier,
        },
        None => None,
    };
    let (mut bindings, keywords) = match qualifier {
        Some(it) => (
            names::qualified(position, &context, it, is_wanted),
            keywords::qualified(position, &context, it),
        ),
        None => (
            names::unqualified(position, &context, is_wanted),
            keywords::unqualified(position, &context),
        ),
    };
    if let Some(Qualifier::Value(ty)) = qualifier.filter(|_| context.allows_values()) {
        found.items.extend(array_members(position.view(), ty).filter(|item| matches(&item.name)));
    }
    // The sorts are stable, so that among equal matches the nearest declaration comes first.
    bindings.sort_by_cached_key(|binding| match_of(typed, binding.name.as_str()));
    found.items.extend(bindings.iter().take(MAX_ITEMS + 1).map(|it| describe(position.view(), it)));
    let keywords = keywords.into_iter().filter(|keyword| matches(keyword));
    found.items.extend(keywords.map(|keyword| Completion::new(keyword, None, String::new())));
    let lists_classes = context.expected != Expected::Package;
    match qualifier {
        Some(Qualifier::Package(package)) => {
            classes::of_package(position, package, lists_classes, typed, &mut found)
        }
        None if context.starts_with_package() => {
            classes::of_package(position, Name::EMPTY, false, typed, &mut found)
        }
        None if context.allows_types() => classes::by_simple_name(position, typed, &mut found),
        _ => {}
    }
    if context.expected == Expected::AnnotationName {
        found.items.retain(|it| {
            matches!(it.kind, None | Some(SymbolKind::Annotation | SymbolKind::Package))
        });
    }
    found.items.sort_by_cached_key(|item| match_of(typed, &item.name));
    found.is_incomplete |= found.items.len() > MAX_ITEMS;
    found.items.truncate(MAX_ITEMS);
    found
}

fn describe(view: View<'_>, binding: &Binding) -> Completion {
    let program = view.program();
    let (entity, detail) = match (&binding.definition, view.typed()) {
        (Definition::Class(class), _) => return class_item(view, *class),
        (Definition::Local(local), Some(typed)) => {
            (Entity::Local(typed.member, *local), program.type_name(typed[*local].ty))
        }
        (Definition::Local(_), None) => {
            return Completion::new(binding.name.as_str(), Some(SymbolKind::Local), String::new());
        }
        (Definition::Field(field), _) => (Entity::Member(field.id), program.type_name(field.ty)),
        (Definition::Method(method), _) => {
            (Entity::Member(method.id), signature(program, method).label)
        }
        (Definition::TypeVariable(variable), _) => {
            let entity = Entity::TypeVariable(*variable);
            (entity, view.signature(entity).unwrap_or_default())
        }
    };
    Completion::new(binding.name.as_str(), Some(view.kind(entity)), detail)
}

fn class_item(view: View<'_>, class: ClassId) -> Completion {
    let (entity, detail) = (Entity::Class(class), view.program().qualified_name(class));
    Completion::new(view.name(entity).as_str(), Some(view.kind(entity)), detail)
}

/// The `length` and `clone` of `ty`, if it is an array.
fn array_members(view: View<'_>, ty: Ty) -> impl Iterator<Item = Completion> {
    let members = ty.is_array().then(|| {
        let clone = format!("{} clone()", view.program().type_name(ty));
        [
            Completion::new("length", Some(SymbolKind::InstanceField), "int".to_owned()),
            Completion::new("clone", Some(SymbolKind::Method), clone),
        ]
    });
    members.into_iter().flatten()
}

/// The rest of the name of each of the platform's modules that starts as the path at the place does.
fn modules(
    position: &TypingPosition<'_>,
    context: &CompletionContext,
) -> impl Iterator<Item = Completion> {
    let written = std::iter::successors(context.separator.clone(), CstToken::previous_significant);
    let written = written.take_while(|token| Some(token) != context.before.as_ref());
    let path = written.filter(|token| token.token_kind() == TokenKind::Ident);
    let start = path.fold(String::new(), |rest, name| format!("{}.{rest}", name.text()));
    position.db.library().modules().into_iter().filter_map(move |module| {
        let rest = module.as_str().strip_prefix(&start)?;
        Some(Completion::new(rest, Some(SymbolKind::Module), module.to_string()))
    })
}

fn package_item(parent: Name, segment: &str) -> Completion {
    let detail = parent.join(Name::new(segment)).to_string();
    Completion::new(segment, Some(SymbolKind::Package), detail)
}
