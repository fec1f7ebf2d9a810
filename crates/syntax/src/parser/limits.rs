//! Bounds on depth, which let the parser and every later pass recurse freely.
//!
//! Past a limit the parser sees the end of the file, and so unwinds at once.

use super::Parser;
use crate::{ErrorKind, MAX_CHAIN, MAX_NESTING, MAX_TREE_DEPTH, NodeKind, SyntaxError, TokenKind};

/// The levels taken by the classes, member and statement around the code that is measured.
const ENCLOSING_LEVELS: u32 = 8;
/// The levels between one class body and a class in it: a method's block and a `new` expression.
const LEVELS_AROUND_CLASS: u32 = 2;

impl Parser<'_> {
    /// Runs `parse` one level deeper.
    #[inline]
    pub(super) fn nested(&mut self, parse: impl FnOnce(&mut Self)) {
        self.nesting += 1;
        if self.nesting > MAX_NESTING + ENCLOSING_LEVELS {
            self.pass_limit("this code is nested more than", MAX_NESTING, "levels deep");
        }
        parse(self);
        self.nesting -= 1;
    }

    /// Runs `parse` on a class body, so that a local or anonymous class counts as one level.
    pub(super) fn in_class(&mut self, parse: impl FnOnce(&mut Self)) {
        let outer = (self.nesting, self.class_nesting);
        self.nesting = self.nesting.saturating_sub(LEVELS_AROUND_CLASS).max(self.class_nesting);
        self.class_nesting = self.nesting + 1;
        parse(self);
        (self.nesting, self.class_nesting) = outer;
    }

    /// Counts one more name of a path. Each is a package or class inside the one before.
    pub(super) fn path_level(&mut self, levels: &mut u32) {
        *levels += 1;
        if *levels > MAX_NESTING + ENCLOSING_LEVELS {
            self.pass_limit("this name is nested more than", MAX_NESTING, "levels deep");
        }
    }

    /// Counts one more link of a chain.
    #[inline]
    pub(super) fn link(&mut self, links: &mut u32) {
        *links += 1;
        if *links > MAX_CHAIN {
            self.pass_limit("this chain has more than", MAX_CHAIN, "links");
        }
    }

    pub(super) fn too_deep_in_all(&mut self) {
        self.pass_limit("these chains are more than", MAX_TREE_DEPTH, "levels deep in all");
    }

    #[cold]
    fn pass_limit(&mut self, before: &str, limit: u32, after: &str) {
        if !self.past_limit {
            let message = format!("{before} {limit} {after}");
            let error = SyntaxError::new(ErrorKind::Limit, self.range(), message);
            self.errors.push(error.with_help("split it, using variables or methods"));
            (self.past_limit, self.is_resumable) = (true, false);
            self.kinds = &[];
        }
    }

    /// Parses a member's block, initialiser or arguments. If that passes a limit, it becomes one error node,
    /// so that the rest of the file is still read.
    pub(super) fn body(&mut self, kind: NodeKind, parse: impl FnOnce(&mut Self)) {
        if self.in_body || self.past_limit {
            return parse(self);
        }
        let (marker, node_count) = (self.start(), self.nodes.len());
        self.in_body = true;
        parse(self);
        self.in_body = false;
        if !self.past_limit {
            return;
        }
        (self.past_limit, self.kinds, self.position) = (false, self.tokens.kinds(), marker.token);
        self.nodes.truncate(node_count);
        self.orphans.truncate(marker.orphans as usize);
        if kind == NodeKind::Block {
            self.node(NodeKind::ErrorStmt, Self::skip_group);
        } else if kind == NodeKind::ArgList {
            self.node(NodeKind::ErrorExpr, Self::skip_group);
        } else {
            self.skip_until(|parser| parser.at(TokenKind::Semicolon));
        }
        self.finish(marker, kind);
        self.recovering = Some(self.position);
    }
}
