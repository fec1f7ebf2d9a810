//! The `primaryLocationLineHash` by which GitHub follows an alert from commit to commit.
//!
//! Its `upload-sarif` action warns of each value that differs from its own, so the format is fixed:
//! a polynomial hash of the text from the line's start, without spaces and tabs, then a colon and
//! the line's rank among those with that hash.

use std::collections::HashMap;

/// How many UTF-16 units are hashed. Zeros make up for those past the end.
const UNITS: usize = 100;
const BASE: u64 = 37;
const LINE_END: u16 = b'\n' as u16;
const FILE_END: u16 = u16::MAX;

/// The fingerprint of each line of `text`.
pub(super) fn line_hashes(text: &str) -> Vec<String> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n").replace([' ', '\t'], "");
    let units: Vec<_> = text.encode_utf16().chain([FILE_END]).chain([0; UNITS]).collect();
    let after_line_ends = (1..units.len()).filter(|at| units[at - 1] == LINE_END);
    let mut ranks = HashMap::<_, usize>::new();
    let fingerprint = |start: usize| {
        let step = |hash: u64, unit: &u16| hash.wrapping_mul(BASE).wrapping_add(u64::from(*unit));
        let hash = units[start..start + UNITS].iter().fold(0, step);
        let rank = ranks.entry(hash).or_default();
        *rank += 1;
        format!("{hash:x}:{rank}")
    };
    std::iter::once(0).chain(after_line_ends).map(fingerprint).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hashes_are_githubs() {
        assert_eq!(line_hashes(""), ["c129715d7a2bc9a3:1"]);
        assert_eq!(line_hashes(" a\t\r\nb 😀\rc\n"), line_hashes("a\nb😀\nc\n"));
    }

    #[test]
    fn equal_lines_are_ranked() {
        let hashes = line_hashes(&"a\n".repeat(200));
        assert_eq!(hashes.len(), 201);
        assert_eq!(hashes[1], hashes[0].replace(":1", ":2"));
    }
}
