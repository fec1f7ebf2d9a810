//! Lowers a file that is being edited, redoing only the members that each edit touches.

#[cfg(test)]
mod tests;

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use slc_syntax::ast::AstNode;
use slc_syntax::{EditedMembers, Language, NodeKind, TokenKind, Tokens};

use super::classes::MemberList;
use super::{Lowering, token_names};
use crate::Name;
use crate::hir::{ClassKind, LoweredClass, LoweredFile, LoweredMember, MemberKind, Modifiers};

/// One version of a file, with what it takes to lower the next one quickly.
pub(crate) struct Draft {
    text: Arc<str>,
    language: Language,
    pub(crate) tokens: Arc<Tokens>,
    pub(crate) lowered: Arc<LoweredFile>,
    is_resumable: bool,
    /// How often each of the file's mentions is written.
    counts: FxHashMap<Name, u32>,
}

/// Whole members of one class that hold an edit.
struct Window {
    class: usize,
    tokens: Range<u32>,
    /// Their positions in the class.
    members: Range<usize>,
}

impl Draft {
    /// Lowers all of `text`.
    pub(crate) fn new(text: Arc<str>, language: Language) -> Self {
        let parse = slc_syntax::parse(&text, language);
        let mut lowering = Lowering::new(&parse, language);
        let lowered = Arc::new(lowering.file());
        let mut counts = FxHashMap::default();
        lowering.mentioned(&lowered.header).for_each(|name| *counts.entry(name).or_default() += 1);
        let (is_resumable, tokens) = (parse.is_resumable(), Arc::new(parse.into_tokens()));
        Self { text, language, tokens, lowered, is_resumable, counts }
    }

    /// Becomes what [`Self::new`] gives for `text`.
    pub(crate) fn update(&mut self, text: &Arc<str>, language: Language) {
        if language != self.language || !Arc::ptr_eq(&self.text, text) && self.patch(text).is_none()
        {
            *self = Self::new(text.clone(), language).sharing_with(&self.lowered);
        }
    }

    /// Takes the bodies that are equal from `old`. Salsa keeps those, and can then tell at each
    /// edit that they are unchanged by their addresses alone.
    pub(crate) fn sharing_with(mut self, old: &LoweredFile) -> Self {
        let mut bodies = FxHashMap::default();
        for class in &old.classes {
            for body in class.members.iter().filter_map(|member| member.body.as_ref()) {
                bodies.insert((class.decl.header.name.name, body.member.key), body);
            }
        }
        for class in &mut Arc::make_mut(&mut self.lowered).classes {
            for body in class.members.iter_mut().filter_map(|member| member.body.as_mut()) {
                let key = (class.decl.header.name.name, body.member.key);
                if let Some(&old) = bodies.get(&key).filter(|old| **old == body) {
                    *body = old.clone();
                }
            }
        }
        self
    }

    /// Updates it by lowering a few members, or changes nothing if the edit may reach further.
    fn patch(&mut self, text: &Arc<str>) -> Option<()> {
        let (old, language) = (&*self.lowered, self.language);
        let window = self.window(changed_bytes(self.text.as_bytes(), text.as_bytes()))?;
        let class = &old.classes[window.class];
        let header = &class.decl.header;
        let is_global = header.kind.is_implicit();
        let around =
            std::iter::successors(Some(class), |it| Some(&old.classes[it.parent? as usize]));
        let edited = EditedMembers {
            text: &self.text,
            tokens: &self.tokens,
            errors: &old.errors,
            members: window.tokens.clone(),
            class_name: (!is_global).then(|| class.extent.first + header.name.token),
            depth: around.filter(|it| !it.decl.header.kind.is_implicit()).count() as u32,
        };
        let parse = slc_syntax::reparse(&edited, text, language)?;
        let root = parse.file().node();
        let is_member = |kind| {
            use NodeKind::*;
            matches!(kind, MethodDecl | ConstructorDecl | Initializer | VariableDecl)
        };
        if !root.children().all(|node| is_member(node.kind())) {
            return None;
        }

        let mut lowering = Lowering::new(&parse, language);
        let (before, after) = (..window.members.start, window.members.end..);
        let mut list = MemberList::default();
        for decl in &class.decl.members[before] {
            list.keep(decl);
        }
        let mut places = Vec::new();
        lowering.outer_members(root, header.kind, &mut list, &mut places);
        // A new or lost overload would renumber the later ones, whose bodies hold their keys.
        let keeps_keys = class.decl.members[after.clone()].iter().all(|decl| list.keep(decl));
        if !keeps_keys || list.has_lost_members || is_global && list.members.is_empty() {
            return None;
        }

        let (old_end, new_end) = (window.tokens.end, root.token_range().end);
        let moved = |token: u32| if token < old_end { token } else { token - old_end + new_end };
        let move_member = |member: &LoweredMember| LoweredMember {
            first_token: moved(member.first_token),
            last_token: moved(member.last_token),
            body: member.body.clone(),
        };
        let move_class = |class: &LoweredClass, decl, members| {
            let mut extent = class.extent;
            if class.decl.header.kind.is_implicit() {
                extent.last = parse.tokens().len() - 1;
            } else {
                (extent.first, extent.last) = (moved(extent.first), moved(extent.last));
                extent.focus = extent.first;
            }
            LoweredClass { parent: class.parent, decl, extent, members }
        };
        let members = class.members[before].iter().cloned().chain(places);
        let members = members.chain(class.members[after].iter().map(move_member)).collect();
        let decl = match *list.members == *class.decl.members {
            true => class.decl.clone(),
            false => Arc::new(list.into_class(header.clone())),
        };
        let move_other = |it: &LoweredClass| {
            move_class(it, it.decl.clone(), it.members.iter().map(move_member).collect())
        };
        let mut classes: Vec<_> = old.classes[..window.class].iter().map(move_other).collect();
        classes.push(move_class(class, decl, members));
        classes.extend(old.classes[window.class + 1..].iter().map(move_other));

        let old_names = token_names(&self.text, &self.tokens, window.tokens);
        let has_new_mentions = recount(&mut self.counts, &old_names, &lowering.names);
        self.lowered = Arc::new(LoweredFile {
            tokens_before_lines: None,
            header: old.header.clone(),
            classes,
            mentions: match has_new_mentions {
                true => self.counts.keys().copied().collect(),
                false => old.mentions.clone(),
            },
            errors: parse.errors().to_vec(),
            lines: slc_syntax::line_count(text),
        });
        (self.text, self.tokens) = (text.clone(), Arc::new(parse.into_tokens()));
        Some(())
    }

    /// The fewest members of one class that hold `bytes`, if they hold no class or import.
    fn window(&self, bytes: Range<usize>) -> Option<Window> {
        let (classes, ranges) = (&self.lowered.classes, self.tokens.ranges());
        // The tokens before `first`, and those from `end` on, are as they were.
        let first = ranges.partition_point(|it| usize::from(it.end()) <= bytes.start) as u32;
        let end = ranges.partition_point(|it| usize::from(it.start()) < bytes.end) as u32;
        let position = classes.iter().rposition(|class| match class.decl.header.kind {
            ClassKind::Globals | ClassKind::Compact => true,
            ClassKind::Unit => false,
            _ => class.extent.first < first && end <= class.extent.last,
        })?;
        let class = &classes[position];
        let header = &class.decl.header;
        let (parent, close) = match header.kind {
            ClassKind::Globals => (None, self.tokens.len()),
            ClassKind::Compact => (Some(position as u32), self.tokens.len()),
            _ if self.tokens.kind(class.extent.last) != TokenKind::CloseBrace => return None,
            _ => (Some(position as u32), class.extent.last),
        };
        if !self.is_resumable || header.modifiers.contains(Modifiers::BROKEN) {
            return None;
        }
        let members = &class.members;
        let count_before = |token: u32| members.partition_point(|it| it.first_token < token);
        let first_member = count_before(first + 1).checked_sub(1)?;
        // These come before all the others, and each has a grammar of its own.
        let decl = &class.decl.members[first_member];
        if decl.key.kind == MemberKind::Header
            || decl.modifiers.intersects(Modifiers::COMPONENT | Modifiers::ENUM_CONSTANT)
        {
            return None;
        }
        let start = members[first_member].first_token;
        let end = end.max(start + 1);
        let next_member = members.get(count_before(end)).map_or(close, |it| it.first_token);
        let next_class = classes.iter().find(|it| it.parent == parent && it.extent.first > start);
        let next = next_class.map_or(next_member, |it| it.extent.first.min(next_member));
        let members = count_before(start)..count_before(next);
        let kinds = &self.tokens.kinds()[start as usize..next as usize];
        let has_header = kinds.contains(&TokenKind::Import) || kinds.contains(&TokenKind::Package);
        let has_header = has_header || self.lowered.header.module.is_some();
        (end <= next && !has_header).then_some(Window {
            class: position,
            tokens: start..next,
            members,
        })
    }
}

/// The bytes of `old` that are left once what it shares with the two ends of `new` is cut off.
fn changed_bytes(old: &[u8], new: &[u8]) -> Range<usize> {
    // Comparing whole chunks first is many times quicker.
    const CHUNK: usize = 64;
    let chunks = old.chunks_exact(CHUNK).zip(new.chunks_exact(CHUNK));
    let start = chunks.take_while(|(old, new)| old == new).count() * CHUNK;
    let bytes = old[start..].iter().zip(&new[start..]);
    let start = start + bytes.take_while(|(old, new)| old == new).count();
    let (old, new) = (&old[start..], &new[start..]);
    let chunks = old.rchunks_exact(CHUNK).zip(new.rchunks_exact(CHUNK));
    let kept = chunks.take_while(|(old, new)| old == new).count() * CHUNK;
    let bytes = old.iter().rev().zip(new.iter().rev()).skip(kept);
    start..start + old.len() - kept - bytes.take_while(|(old, new)| old == new).count()
}

/// Counts `new` in place of `old`, and says whether a name came or went.
fn recount(counts: &mut FxHashMap<Name, u32>, old: &[Name], new: &[Name]) -> bool {
    let before = counts.len();
    for &name in new.iter().filter(|name| **name != Name::EMPTY) {
        *counts.entry(name).or_default() += 1;
    }
    let most = counts.len();
    for name in old.iter().filter(|name| **name != Name::EMPTY) {
        match counts.get_mut(name) {
            Some(count @ 2..) => *count -= 1,
            _ => _ = counts.remove(name),
        }
    }
    most > before || counts.len() < most
}
