//! Code as a title, a message or a hint shows it.

/// `text`, or its first `width` characters and `…`.
pub(crate) fn shortened(mut text: String, width: usize) -> String {
    if let Some((end, _)) = text.char_indices().nth(width) {
        text.replace_range(end.., "…");
    }
    text
}

/// Code on one line and in backticks, cut short if it is long.
pub(crate) fn quoted(code: &str) -> String {
    const WIDTH: usize = 48;
    let words = code.split_whitespace().take(WIDTH).collect::<Vec<_>>().join(" ");
    format!("`{}`", shortened(words, WIDTH))
}
