//! Strings of other languages that have values inside them.

/// The expression that joins the parts of a string, given what is inside its quotes. Each value is
/// between `opener` and `}`. There is none if a value has a format, or more strings inside it.
/// It is in parentheses if it `is_operand` of a `.` or a `+`.
pub(crate) fn concatenation(inside: &str, opener: &str, is_operand: bool) -> Option<String> {
    // These are ways to write a plain brace.
    if inside.contains("}}") || inside.contains(&format!("\\{opener}")) {
        return None;
    }
    let mut pieces = inside.split(opener);
    // Without a string first, `+` would add two numbers.
    let mut parts = vec![format!("\"{}\"", pieces.next()?)];
    for piece in pieces {
        let (value, text) = piece.split_once('}')?;
        let is_primary = |it: char| it.is_alphanumeric() || "_.()[]".contains(it);
        let is_plain = value.chars().all(|it| is_primary(it) || " +-*/%".contains(it));
        if !is_plain || value.trim().is_empty() || text.contains('}') {
            return None;
        }
        let value = value.trim();
        parts.push(if value.chars().all(is_primary) { value.into() } else { format!("({value})") });
        parts.extend((!text.is_empty()).then(|| format!("\"{text}\"")));
    }
    if parts[0] == "\"\"" && parts.get(2).is_some_and(|it| it.starts_with('"')) {
        parts.remove(0);
    }
    let joined = parts.join(" + ");
    Some(if is_operand && parts.len() > 1 { format!("({joined})") } else { joined })
}
