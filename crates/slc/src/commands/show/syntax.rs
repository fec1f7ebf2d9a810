//! The `syntax` view as an indented tree.

use std::io::{self, Write};

use slc_ide::views::{Syntax, SyntaxElement};

use super::layout::write_indented;

pub(super) fn write(out: &mut impl Write, syntax: &Syntax) -> io::Result<()> {
    syntax.elements.iter().try_for_each(
        |SyntaxElement { kind, start, end, depth, text, .. }| {
            let quoted = text.as_ref().map(|text| format!(" {text:?}")).unwrap_or_default();
            write_indented(out, *depth, &format!("{kind} {start}..{end}{quoted}"))
        },
    )
}
