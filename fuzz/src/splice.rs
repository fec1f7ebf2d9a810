//! Mutations that keep brackets matched, and so get past the parser far more often than bytes do.

use std::ops::Range;

use fastrand::Rng;

/// `text`, with a word or a phrase of `donor` in place of one of its own, or before it.
pub fn splice(text: &[u8], donor: &[u8], random: &mut Rng) -> Option<Vec<u8>> {
    let (own, foreign) = (tokens(text), tokens(donor));
    let at = random.choice(1..own.len())?;
    let is_like = |&index: &usize| donor[foreign[index - 1].clone()] == text[own[at - 1].clone()];
    let (old, new) = if random.u8(..3) == 0 {
        let old = random.choice(words(text, &own))?;
        (old, random.choice(words(donor, &foreign))?)
    } else {
        // What follows the same token is likely to be the same sort of construct.
        let from = random.choice((1..foreign.len()).filter(is_like).collect::<Vec<_>>())?;
        let (old, new) = (phrase(text, &own[at..]), phrase(donor, &foreign[from..]));
        match random.u8(..8) {
            0 => (old, 0..0),
            1 | 2 => (old.start..old.start, new.start..donor.len().min(new.end + 1)),
            _ => (old, new),
        }
    };
    Some([&text[..old.start], &donor[new], &text[old.end..]].concat())
}

fn is_in_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

/// The words, and each other byte that is not white space.
fn tokens(text: &[u8]) -> Vec<Range<usize>> {
    let mut end = 0;
    let pieces = text.chunk_by(|&left, &right| is_in_word(left) && is_in_word(right));
    let ranges = pieces.map(|piece| {
        end += piece.len();
        end - piece.len()..end
    });
    ranges.filter(|range| !text[range.start].is_ascii_whitespace()).collect()
}

fn words(text: &[u8], tokens: &[Range<usize>]) -> Vec<Range<usize>> {
    tokens.iter().filter(|token| is_in_word(text[token.start])).cloned().collect()
}

/// From the first token to the end of its statement, argument or block.
fn phrase(text: &[u8], tokens: &[Range<usize>]) -> Range<usize> {
    let (start, mut depth) = (tokens[0].start, 0);
    for token in tokens {
        match (text[token.start], depth) {
            (b';' | b',' | b')' | b']' | b'}', 0) => return start..token.start,
            (b'}', 1) => return start..token.end,
            (b'(' | b'[' | b'{', _) => depth += 1,
            (b')' | b']' | b'}', _) => depth -= 1,
            _ => {}
        }
    }
    start..text.len()
}
