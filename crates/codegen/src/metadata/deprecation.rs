//! The `@deprecated` tag of documentation comments, which gives the attribute `Deprecated` too.

use std::ops::RangeInclusive;

use slc_defs::hir::{LocalClass, TokenIndex};
use slc_defs::{ClassId, MemberId};

use crate::unit::Unit;

const TAG: &str = "@deprecated";

/// The tokens that follow a comment with the tag, in order.
pub(crate) fn deprecation_comments(unit: &Unit<'_>) -> Vec<TokenIndex> {
    let text = unit.file.text(unit.program.db);
    let tags = Vec::from_iter(memchr::memmem::find_iter(text.as_bytes(), TAG));
    if tags.is_empty() {
        return Vec::new();
    }
    let tokens = unit.tokens();
    let mut after = Vec::from_iter(tags.into_iter().map(|at| tokens.index_at((at as u32).into())));
    after.dedup();
    after.retain(|&token| {
        let start = token.checked_sub(1).map_or(0, |before| tokens.range(before).end().into());
        text.get(start..tokens.range(token).start().into()).is_some_and(has_tag)
    });
    after
}

/// Whether a line of a `/** … */` among comments and white space starts with the tag.
fn has_tag(mut gap: &str) -> bool {
    while let Some((_, comment)) = gap.split_once('/') {
        let (text, rest) = match comment.strip_prefix('*') {
            Some(block) => block.split_once("*/").unwrap_or((block, "")),
            None => ("", comment.split_once(['\n', '\r']).map_or("", |it| it.1)),
        };
        let is_tagged = |line: &str| {
            let after = line.trim_start().trim_start_matches('*').trim_start().strip_prefix(TAG);
            after.is_some_and(|after| after.chars().next().is_none_or(char::is_whitespace))
        };
        if text.starts_with('*') && text.split(['\n', '\r']).any(is_tagged) {
            return true;
        }
        gap = rest;
    }
    false
}

fn any_in(unit: &Unit<'_>, tokens: RangeInclusive<TokenIndex>) -> bool {
    unit.deprecation_comments.iter().any(|token| tokens.contains(token))
}

/// A class in a body, with the token that its tokens are counted from.
fn local<'a>(unit: &Unit<'a>, class: ClassId) -> Option<(TokenIndex, &'a LocalClass)> {
    let (member, index) = class.as_local(unit.program.db)?;
    Some((member.lowered(unit.program.db)?.first_token, &unit.body(member)?.body[index]))
}

pub(super) fn is_class_commented(unit: &Unit<'_>, class: ClassId) -> bool {
    let first = || match local(unit, class) {
        Some((base, local)) => Some(base + local.span.first),
        None => unit
            .items
            .class(class)
            .filter(|it| !it.decl.header.kind.is_implicit())
            .map(|it| it.extent.first),
    };
    !unit.deprecation_comments.is_empty() && first().is_some_and(|it| any_in(unit, it..=it))
}

pub(super) fn is_member_commented(unit: &Unit<'_>, member: MemberId) -> bool {
    let tokens = || match local(unit, member.class) {
        // Only the names of a local class's members have tokens, so look back to the last name.
        Some((base, local)) => {
            let members = &local.decl.members;
            let position = members.iter().position(|it| it.key == member.key)?;
            let previous = members[..position].last().map_or(local.span.first, |it| it.name_token);
            Some(base + previous + 1..=base + members[position].name_token)
        }
        None => member.lowered(unit.program.db).map(|it| it.first_token..=it.first_token),
    };
    !unit.deprecation_comments.is_empty() && tokens().is_some_and(|it| any_in(unit, it))
}
