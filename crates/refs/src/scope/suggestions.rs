//! "Did you mean": the name in scope that is closest to a misspelt one.

use std::cmp::Reverse;

use slc_defs::hir::{MemberKind, Primitive};
use slc_defs::{ClassId, Diagnostic, Name, Remedy, file_scope};

use crate::{Program, Resolver};

/// How many names are compared with one misspelling, so that many errors in a large class do not
/// take quadratic time.
pub(crate) const MAX_CANDIDATES: usize = 1_000;
/// How many of them are measured in edits, after the cheap tests that nearly all fail.
const MAX_MEASURED: usize = 50;

/// The candidate within a third of the name's length in edits, or that differs only in case.
pub fn closest<'a>(name: Name, candidates: impl IntoIterator<Item = &'a str>) -> Option<Name> {
    let text = name.as_str();
    let limit = text.chars().count() / 3;
    let plausible = candidates.into_iter().take(MAX_CANDIDATES).filter(|&candidate| {
        // Each edit brings in at most one new character, which is far cheaper to count.
        let new_letters = || candidate.chars().filter(|&letter| !text.contains(letter));
        candidate != text
            && candidate.len().abs_diff(text.len()) <= limit
            && (candidate.eq_ignore_ascii_case(text) || new_letters().nth(limit).is_none())
    });
    let mut plausible: Vec<_> = plausible.collect();
    if plausible.len() > MAX_MEASURED {
        plausible.sort_by_cached_key(|candidate| Reverse(bytes_in_place(text, candidate)));
    }
    let scored = plausible.into_iter().take(MAX_MEASURED).filter_map(|candidate| {
        let is_recased = candidate.eq_ignore_ascii_case(text);
        let distance = if is_recased { 0 } else { strsim::osa_distance(text, candidate) };
        (distance <= limit).then_some((distance, candidate))
    });
    scored.min().map(|(_, candidate)| Name::new(candidate))
}

/// How many bytes two names share, lined up at their starts and then at their ends.
fn bytes_in_place(first: &str, second: &str) -> usize {
    let forward = first.bytes().zip(second.bytes());
    let backward = first.bytes().rev().zip(second.bytes().rev());
    forward.chain(backward).filter(|(first, second)| first.eq_ignore_ascii_case(second)).count()
}

/// Adds a suggestion to an error whose last token is the misspelt name.
pub(crate) fn offer(error: &mut Diagnostic, similar: Option<Name>) {
    if let Some(name) = similar {
        error.help(format!("did you mean `{name}`?")).remedy(Remedy::Rename(name));
    }
}

fn sorted(names: impl Iterator<Item = Name>) -> Vec<&'static str> {
    let mut texts: Vec<_> = names.map(Name::as_str).collect();
    texts.sort_unstable();
    texts
}

impl<'a> Program<'a> {
    /// The names of the fields or methods that `class` declares or inherits.
    pub(crate) fn member_names(
        self,
        class: ClassId,
        kind: MemberKind,
    ) -> impl Iterator<Item = &'a str> {
        let members =
            self.hierarchy(class).all().flat_map(move |it| &self.scope(it).outline.members);
        let members = members.take(10 * MAX_CANDIDATES);
        members.filter(move |member| member.key.kind == kind).map(|member| member.key.name.as_str())
    }

    pub(crate) fn member_class_names(self, class: ClassId) -> Vec<&'static str> {
        let names = self.info(class).member_classes.keys().copied();
        if names.len() > MAX_CANDIDATES { Vec::new() } else { sorted(names) }
    }
}

impl Resolver<'_> {
    /// A type in scope with a similar name. The host adds the other classes of the package.
    pub(crate) fn similar_type(self, name: Name) -> Option<Name> {
        let (program, file) = (self.program, file_scope(self.program.db, self.file));
        let imports = file.header.imports.iter().filter(|import| !import.is_on_demand);
        let around = self.class.into_iter().flat_map(|class| program.enclosing_classes(class));
        let of_java_lang = program.db.library().classes_in(Name::JAVA_LANG);
        let candidates = of_java_lang
            .into_iter()
            .map(Name::as_str)
            .chain(Primitive::ALL.map(Primitive::keyword))
            .chain(imports.filter_map(|import| Some(import.path.last()?.name.as_str())))
            .chain(around.flat_map(|class| program.member_class_names(class)));
        closest(name, candidates)
    }
}
