//! Where lines start. LF, CRLF and a lone CR each end one (JLS 3.4).

/// The offset of each line, the one after a final line break included.
pub fn line_starts(text: &str) -> Vec<u32> {
    const LOW_BITS: u64 = u64::from_ne_bytes([0x7f; 8]);
    let bytes = text.as_bytes();
    let mut starts = Vec::with_capacity(bytes.len() / 32 + 1);
    starts.push(0);
    // Lines are so short that a search for each costs several times a test of eight bytes at once.
    let (words, rest) = bytes.as_chunks();
    let mut last = [0; 8];
    last[..rest.len()].copy_from_slice(rest);
    let mut offset = 0;
    words.iter().chain([&last]).for_each(|word| {
        let word = u64::from_le_bytes(*word) ^ u64::from_ne_bytes([b'\n'; 8]);
        let mut zero_bytes = !(((word & LOW_BITS) + LOW_BITS) | word | LOW_BITS);
        while zero_bytes != 0 {
            starts.push(offset + zero_bytes.trailing_zeros() / 8 + 1);
            zero_bytes &= zero_bytes - 1;
        }
        offset += 8;
    });
    let feeds = starts.len();
    starts.extend(lone_returns(bytes).map(|at| at as u32 + 1));
    if starts.len() > feeds {
        starts.sort_unstable();
    }
    starts
}

/// How many lines have a character or a line break.
pub fn line_count(text: &str) -> u32 {
    let bytes = text.as_bytes();
    let breaks = memchr::memchr_iter(b'\n', bytes).count() + lone_returns(bytes).count();
    breaks as u32 + u32::from(!matches!(bytes.last(), None | Some(b'\n' | b'\r')))
}

fn lone_returns(bytes: &[u8]) -> impl Iterator<Item = usize> {
    memchr::memchr_iter(b'\r', bytes).filter(|at| bytes.get(at + 1) != Some(&b'\n'))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_sort_of_break_ends_one_line() {
        assert_eq!(line_starts(""), [0]);
        assert_eq!(line_starts("a\r\nb\rc\n\n\u{28a}\u{b}\nd"), [0, 3, 5, 7, 8, 12]);
        assert_eq!(line_starts("1234567\n12345678\n"), [0, 8, 17]);
        assert_eq!(["", "a", "a\n", "a\r\nb\rc"].map(line_count), [0, 1, 1, 3]);
    }
}
