//! Whether a name matches what is typed, and how well.

/// How well a name matches what is typed, best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Match {
    Whole,
    Prefix,
    /// Each typed word starts a word of the name, as with `NPE` or `ArrLi`.
    Words,
    PrefixInAnotherCase,
    Letters,
}

pub(super) fn lowercase(text: &str) -> impl Iterator<Item = char> {
    text.chars().flat_map(char::to_lowercase)
}

/// The parts of a name that its capitals start.
pub(super) fn humps(name: &str) -> impl Iterator<Item = &str> {
    let mut rest = name;
    std::iter::from_fn(move || {
        let next = rest.char_indices().skip(1).find(|(_, letter)| letter.is_uppercase());
        let hump;
        (hump, rest) = rest.split_at(next.map_or(rest.len(), |(at, _)| at));
        (!hump.is_empty()).then_some(hump)
    })
}

/// The first letters of those parts, in lower case.
pub(super) fn initials(name: &str) -> impl Iterator<Item = char> {
    humps(name).filter_map(|hump| lowercase(hump).next())
}

pub(super) fn match_of(typed: &str, name: &str) -> Option<Match> {
    if name.starts_with(typed) {
        let quality = if name == typed { Match::Whole } else { Match::Prefix };
        return (!name.is_empty()).then_some(quality);
    }
    let (mut letters, mut quality) = (lowercase(name), Match::PrefixInAnotherCase);
    for (position, wanted) in lowercase(typed).enumerate() {
        if letters.next()? != wanted {
            quality = Match::Letters;
            letters.find(|&letter| letter == wanted).filter(|_| position > 0)?;
        }
    }
    let mut of_name = humps(name);
    let starts_words =
        humps(typed).all(|hump| of_name.next().is_some_and(|it| it.starts_with(hump)));
    Some(if starts_words { Match::Words } else { quality })
}

/// Whether a name matches well enough for a class of another file, of which there are very many.
pub(super) fn matches_closely(typed: &str, name: &str) -> bool {
    match_of(typed, name).is_some_and(|quality| quality < Match::Letters)
}
