//! What the tag parser must know of Markdown: where code is, and which brackets are references.

use std::collections::BTreeMap;
use std::ops::Range;

use pulldown_cmark::{BrokenLink, Event, LinkType, Options, Parser, Tag};

/// A part of a Markdown text that is not searched for tags as the rest is.
pub(super) enum Region {
    /// A code span or block, in which `@` means nothing.
    Code,
    /// A link in brackets that no definition in the text explains.
    Link { label: Range<usize>, target: Range<usize> },
}

/// The end of each region, by its start.
pub(super) fn regions(text: &str) -> BTreeMap<usize, (usize, Region)> {
    let accept = |_: BrokenLink<'_>| Some(("".into(), "".into()));
    let parser = Parser::new_with_broken_link_callback(text, Options::ENABLE_TABLES, Some(accept));
    let region = |(event, range): (Event<'_>, Range<usize>)| {
        let (end, region) = match event {
            Event::Code(_) | Event::Start(Tag::CodeBlock(_)) => (range.end, Region::Code),
            Event::Start(Tag::Link { link_type, .. }) => link(text, range.clone(), link_type)?,
            _ => return None,
        };
        Some((range.start, (end, region)))
    };
    parser.into_offset_iter().filter_map(region).collect()
}

fn link(text: &str, Range { start, end }: Range<usize>, kind: LinkType) -> Option<(usize, Region)> {
    let is_bare = |at: &usize| !text[..*at].ends_with('\\');
    let brackets = |bracket| text[start..end].match_indices(bracket).map(|it| start + it.0);
    let unlabelled = |rest: &str| {
        let close = brackets(']').find(is_bare)?;
        Some((close + rest.len(), Region::Link { label: start..start, target: start + 1..close }))
    };
    match kind {
        LinkType::ShortcutUnknown => unlabelled("]"),
        LinkType::CollapsedUnknown => unlabelled("][]"),
        LinkType::ReferenceUnknown => {
            let open = brackets('[').rfind(is_bare).filter(|open| *open > start + 1)?;
            Some((end, Region::Link { label: start + 1..open - 1, target: open + 1..end - 1 }))
        }
        _ => None,
    }
}
