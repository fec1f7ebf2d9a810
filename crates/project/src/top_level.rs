//! What a file declares at its top level, found without parsing it.

use slc_syntax::TokenKind;

/// A file's package and top-level classes.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct TopLevel<'a> {
    /// The parts of its package's name.
    pub package: Vec<&'a str>,
    /// The name of each class, and whether it is public.
    pub classes: Vec<(&'a str, bool)>,
}

impl<'a> TopLevel<'a> {
    /// Reads the words outside all brackets.
    pub fn of(text: &'a str) -> Self {
        let (tokens, mut depth, mut words) = (slc_syntax::lex(text), 0_usize, Vec::new());
        for index in 0..tokens.len() {
            let kind = tokens.kind(index);
            if depth == 0 {
                words.push((kind, &text[tokens.range(index)]));
            }
            match kind {
                TokenKind::OpenBrace | TokenKind::OpenParen => depth += 1,
                TokenKind::CloseBrace | TokenKind::CloseParen => depth = depth.saturating_sub(1),
                _ => {}
            }
        }
        let name = words.iter().skip_while(|(_, word)| *word != "package").skip(1);
        let name = name.take_while(|(kind, _)| matches!(kind, TokenKind::Ident | TokenKind::Dot));
        let package = name.step_by(2).map(|(_, word)| *word).collect();
        let (mut classes, mut is_public) = (Vec::new(), false);
        for pair in words.windows(2) {
            match (pair[0].1, pair[1]) {
                ("public", _) => is_public = true,
                ("class" | "interface" | "enum" | "record", (TokenKind::Ident, name)) => {
                    classes.push((name, is_public));
                }
                ("{" | ";", _) => is_public = false,
                _ => {}
            }
        }
        Self { package, classes }
    }
}
