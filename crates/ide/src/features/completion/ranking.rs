//! The order of the candidates. Each piece of evidence gives points, and the sum decides.
//!
//! The match with what is typed counts most, then the expected type, then nearness and use.

mod fit;
pub(super) mod nearness;

use std::cmp::Reverse;

use rustc_hash::FxHashSet;
use slc_defs::Name;
use slc_defs::hir::Modifiers;
use slc_refs::{Definition, Ty};
use slc_syntax::cst::{self, CstNode, CstToken};
use slc_syntax::{NodeKind, TokenKind};

use super::context::Expected;
use super::matching::{Match, match_of};
use super::{Candidate, Request, Subject};
use crate::database::Mentions;
use crate::edit::words;
use crate::features::signature_help::takes;
use crate::features::typing_position::TypingPosition;

pub(super) type Points = i32;

/// For what the code after the place rules out, unless that code is about to change.
const CONTRADICTED: Points = -120;
const DEPRECATED: Points = -40;
/// For each overload of a name but the best, so that one method does not fill the list.
const LATER_OVERLOAD: Points = -40;

/// What the code after the word says of it.
pub(super) enum Follower {
    /// Nothing, as when a line is written from left to right.
    Nothing,
    /// It is called with arguments of these types.
    Arguments(Vec<Ty>),
    /// A `.` or a `::` follows.
    Member,
    /// It is a type: a variable's, a cast's or the like.
    Declaration,
    /// Something else follows on its line.
    Other,
}

impl Follower {
    pub(super) fn at(position: &TypingPosition<'_>) -> Self {
        let (Some(next), Some(parent)) =
            (position.next_on_line(), position.word.as_ref().and_then(|word| word.parent()))
        else {
            return Self::Nothing;
        };
        match next.token_kind() {
            TokenKind::OpenParen => {
                let list = next.parent().and_then(cst::ArgList::cast);
                let arguments = list.iter().flat_map(cst::ArgList::arguments);
                Self::Arguments(
                    arguments.map(|it| position.type_of(&it).unwrap_or(Ty::ERROR)).collect(),
                )
            }
            TokenKind::Dot | TokenKind::ColonColon => Self::Member,
            // An editor closes brackets by itself, so these say nothing of what is still to come.
            TokenKind::CloseParen
            | TokenKind::CloseBracket
            | TokenKind::CloseBrace
            | TokenKind::Semicolon => Self::Nothing,
            _ if cst::node_kind(&parent) == NodeKind::Type => Self::Declaration,
            _ => Self::Other,
        }
    }
}

/// Points that grow by `step` each time that a count doubles.
fn by_doubling(count: usize, step: Points, most: Points) -> Points {
    ((count + 1).ilog2() as Points * step).min(most)
}

impl Request<'_> {
    /// Reads the indexes of the project, unless they would have to be built in the middle of a scan.
    pub(super) fn with_mentions<T>(&self, read: impl FnOnce(&Mentions) -> T) -> Option<T> {
        let db = self.position.db;
        let is_scanning = db.index().is_scanning;
        (!is_scanning).then(|| db.with_mentions(read))
    }

    /// The candidates, best first. Among equals the nearest declaration stays first.
    pub(super) fn rank(&self, candidates: Vec<Candidate>) -> Vec<Candidate> {
        let mut scored: Vec<_> = candidates.into_iter().map(|it| (self.points(&it), it)).collect();
        scored.sort_by_key(|(points, _)| Reverse(*points));
        let (mut methods, are_distinct) = (FxHashSet::default(), self.takes_parentheses());
        scored.retain_mut(|(points, candidate)| {
            let is_method = matches!(candidate.subject, Subject::Named(Definition::Method(_)));
            let is_later = is_method && !methods.insert(candidate.name);
            *points += if is_later { LATER_OVERLOAD } else { 0 };
            are_distinct || !is_later
        });
        scored.sort_by_key(|(points, _)| Reverse(*points));
        scored.into_iter().map(|(_, candidate)| candidate).collect()
    }

    fn points(&self, candidate: &Candidate) -> Points {
        let Candidate { name, subject, nearness } = candidate;
        let deprecation = if self.is_deprecated(subject) { DEPRECATED } else { 0 };
        nearness
            + self.word_points(*name)
            + self.fit(candidate)
            + self.likeness(candidate)
            + self.agreement(candidate)
            + deprecation
    }

    /// What a name is worth, whatever it names: how it matches, and how the code uses it.
    pub(super) fn word_points(&self, name: Name) -> Points {
        let matched = match match_of(self.typed, name.as_str()) {
            Some(Match::Whole) if self.typed.len() > 1 => 60,
            Some(Match::Whole) => 10,
            Some(Match::Prefix) => 0,
            Some(Match::Words) => -60,
            Some(Match::PrefixInAnotherCase) => -100,
            Some(Match::Letters) | None => -200,
        };
        let in_file = self.usage.of(name.as_str()).map_or(0, |uses| {
            let closeness = 24 - by_doubling(uses.distance as usize, 2, 24);
            10 + by_doubling(uses.count, 4, 20) + closeness + 9 * uses.shared_lead_in as Points
        });
        let files = self.with_mentions(|mentions| mentions.count_mentioning(name)).unwrap_or(0);
        matched + in_file + by_doubling(files, 3, 21)
    }

    /// How like a variable's or a method's name is to what its value will be called.
    fn likeness(&self, candidate: &Candidate) -> Points {
        if self.expected.names.is_empty() || self.value_type(&candidate.subject).is_none() {
            return 0;
        }
        let own = words(candidate.name.as_str());
        let likeness = |wanted: &Name| match words(wanted.as_str()) {
            wanted if wanted == own => 35,
            wanted if wanted.last() == own.last() => 20,
            wanted if wanted.iter().any(|word| word.len() > 3 && own.contains(word)) => 10,
            _ => 0,
        };
        self.expected.names.iter().map(likeness).max().unwrap_or(0)
    }

    /// Whether it goes with the code after the word.
    fn agreement(&self, Candidate { name, subject, .. }: &Candidate) -> Points {
        let method = match subject {
            Subject::Named(Definition::Method(method)) => Some(method),
            _ => None,
        };
        let value = self.value_type(subject);
        let is_keyword = matches!(subject, Subject::Keyword);
        let is_called = method.is_some() && self.takes_parentheses();
        let agrees = match &self.follower {
            Follower::Nothing => true,
            _ if self.context.is_method_reference() => true,
            Follower::Arguments(arguments) => match method {
                Some(method) => {
                    let has_enough =
                        arguments.len() + usize::from(method.is_varargs()) >= method.formals.len();
                    return if has_enough && takes(self.program, method, arguments) {
                        0
                    } else {
                        CONTRADICTED / 3
                    };
                }
                None if is_keyword => true,
                None => {
                    !self.context.allows_values()
                        || *name == Name::CLONE
                        || self.context.needs_constant()
                }
            },
            Follower::Member if is_keyword => matches!(name.as_str(), "this" | "super" | "class"),
            Follower::Member if is_called => return CONTRADICTED / 2,
            Follower::Member => value.is_none_or(Ty::is_reference),
            Follower::Declaration => {
                value.is_none() || self.context.expected == Expected::Expression
            }
            Follower::Other => return if is_called { CONTRADICTED / 3 } else { 0 },
        };
        if agrees { 0 } else { CONTRADICTED }
    }

    pub(super) fn is_deprecated(&self, subject: &Subject) -> bool {
        let modifiers = match subject {
            Subject::Named(Definition::Class(class)) | Subject::DistantClass(class) => {
                self.program.info(*class).modifiers
            }
            Subject::Named(Definition::Field(field)) | Subject::Constant(field) => field.modifiers,
            Subject::Named(Definition::Method(method))
            | Subject::Element(method)
            | Subject::Override(method) => method.modifiers,
            _ => Modifiers::empty(),
        };
        modifiers.contains(Modifiers::DEPRECATED)
    }
}
