//! Completion: what can be written at a place, in code that may be half typed.
//!
//! A [`Request`] gathers what is known of the place: what the grammar allows (`context`), the type
//! that is wanted (`expected_type`) and what the file writes elsewhere (`usage`). The other modules
//! list [`Candidate`]s, `ranking` orders them, and `item` writes out only the best.

mod cases;
mod catalog;
mod class_role;
mod classes;
mod context;
mod documentation;
mod item;
mod keywords;
mod matching;
mod named_classes;
mod names;
mod overrides;
mod packages;
mod ranking;
mod snippet;
mod usage;

use std::sync::Arc;

use camino::Utf8Path;
pub(crate) use catalog::Catalog;
use class_role::ClassRole;
use context::{CompletionContext, Expected};
pub(crate) use named_classes::{ClassPaths, NamedClasses};
pub(super) use names::elements;
use ranking::{Follower, Points};
use slc_defs::{ClassId, Name};
use slc_refs::{Definition, Field, Method, Program, Resolver, Ty};
use slc_syntax::{TextRange, TextSize};
use usage::FileUsage;

use super::expected_type::ExpectedType;
use super::typing_position::{Qualifier, TypingPosition};
use crate::database::Database;
use crate::edit::{Editor, NameScope};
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

/// One thing that can be written.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Completion {
    /// The word that what is typed matches. Each overload of a method is an item, unless they
    /// would all insert only their name.
    pub name: String,
    /// What it names. A keyword or a piece of syntax has none.
    pub kind: Option<SymbolKind>,
    /// A variable's type, a method's header, or a class's qualified name.
    pub detail: String,
    /// What to insert. That is `name`, or more, such as `Color.RED` or a whole overriding method.
    pub text: String,
    /// What to insert in an editor that has tab stops, in the snippet syntax of LSP. Its later
    /// lines lack the indentation of the first, which such an editor adds.
    pub snippet: Option<String>,
    /// The import that a class needs.
    pub import: Option<TextEdit>,
    /// The other edits that go with it, such as the imports for an overriding method.
    pub edits: Vec<TextEdit>,
    /// Whether what it names is deprecated.
    pub is_deprecated: bool,
    /// What to give [`Snapshot::completion_documentation`]. It outlasts edits.
    pub declaration: Option<String>,
}

impl Completion {
    fn new(name: &str, kind: Option<SymbolKind>, detail: String) -> Self {
        Self { name: name.to_owned(), text: name.to_owned(), kind, detail, ..Self::default() }
    }
}

impl Snapshot {
    /// The members, names in scope, classes, packages and keywords that can be written at a place.
    ///
    /// A name matches if it starts with the first typed letter and holds the others in order, in
    /// any case. A class of another file must start with all of them, or have them at the starts
    /// of its words.
    pub fn completions(&self, path: &Utf8Path, offset: TextSize) -> Result<Completions, Cancelled> {
        self.query_file(path, |db, file| {
            let position = TypingPosition::new(db, file, offset);
            if position.is_in_comment_or_literal() {
                return Completions::default();
            }
            let nothing = || Completions { replaced: position.typed, ..Completions::default() };
            Request::at(&position).map_or_else(nothing, |request| request.complete())
        })
    }

    /// Starts to list the library's classes on another thread, which the first completion would
    /// otherwise wait for. A host calls this once a file is open. Later calls do nothing.
    pub fn prepare_completions(&self) {
        _ = self.query(Database::prepare_library_catalog);
    }
}

/// What is known of the place.
struct Request<'a> {
    position: &'a TypingPosition<'a>,
    resolver: Resolver<'a>,
    program: Program<'a>,
    /// The text of `position.typed`.
    typed: &'a str,
    context: CompletionContext,
    qualifier: Option<Qualifier>,
    follower: Follower,
    role: ClassRole,
    expected: ExpectedType,
    usage: FileUsage<'a>,
    /// It has no edits. An item that needs some starts from a copy.
    editor: Editor<'a>,
}

/// Something that may be offered, before the work of writing it out.
struct Candidate {
    name: Name,
    subject: Subject,
    /// What its place among the scopes is worth.
    nearness: Points,
}

enum Subject {
    /// What its name means here.
    Named(Definition),
    /// A class that needs an import or a qualifier.
    DistantClass(ClassId),
    /// A constant of the expected type, which needs its class before it.
    Constant(Field),
    /// An element of the annotation around the place.
    Element(Arc<Method>),
    /// An inherited method to override.
    Override(Arc<Method>),
    Keyword,
    /// An item that was cheap to write, with the type of its value.
    Written(Box<Completion>, Option<Ty>),
}

impl Candidate {
    fn written(item: Completion, nearness: Points) -> Self {
        Self { name: Name::new(&item.name), subject: Subject::Written(item.into(), None), nearness }
    }
}

/// The candidates so far.
#[derive(Default)]
struct Found {
    candidates: Vec<Candidate>,
    is_incomplete: bool,
}

impl<'a> Request<'a> {
    /// There is none after a dot that follows something unknown.
    fn at(position: &'a TypingPosition<'a>) -> Option<Self> {
        let (context, resolver) = (CompletionContext::at(position), position.resolver());
        let qualifier = match &context.separator {
            Some(separator) if context.expected != Expected::Module => {
                Some(position.qualifier(separator, context.starts_with_package())?)
            }
            _ => None,
        };
        let typed = &position.db.source(position.file).text()[position.typed];
        Some(Self {
            position,
            resolver,
            program: resolver.program,
            typed,
            qualifier,
            follower: Follower::at(position),
            role: ClassRole::at(position, &context),
            expected: ExpectedType::at(
                position,
                context.before.as_ref(),
                context.separator.as_ref(),
            ),
            usage: FileUsage::around(position, typed),
            editor: Editor::new(position.db, position.file),
            context,
        })
    }

    fn matches(&self, name: &str) -> bool {
        matching::match_of(self.typed, name).is_some()
    }

    fn scope(&self) -> NameScope<'a> {
        NameScope { resolver: self.resolver, token: self.position.code().map_or(0, |it| it.token) }
    }

    fn complete(&self) -> Completions {
        let mut found = Found::default();
        let takes_names = !keywords::only_case_can_start(&self.context);
        if takes_names {
            names::add(self, &mut found);
        }
        cases::add(self, &mut found);
        overrides::add(self, &mut found);
        keywords::add(self, &mut found);
        if takes_names {
            packages::add(self, &mut found);
            classes::add(self, &mut found);
        }
        found.candidates.retain(|candidate| self.matches(candidate.name.as_str()));
        let ranked = self.rank(found.candidates);
        Completions {
            replaced: self.position.typed,
            is_incomplete: found.is_incomplete || ranked.len() > MAX_ITEMS,
            items: ranked.into_iter().take(MAX_ITEMS).filter_map(|it| self.item(it)).collect(),
        }
    }
}
