//! Whatever the text, parsing ends and the tree's text is the input.

use slc_syntax::{Dialect, SyntaxKind, TokenKind, lex, parse};

use crate::SAMPLE;

const FRAGMENTS: &str = "{ } ( ) [ ] < > >> ; , . :: -> @ \" ' \"\"\" \\ \\u \\u0041 \\u000a /* */ // \
    \n \r \x1A \0 é 😀 “ \u{A0} \u{FEFF} 0x 1e . _ enum record module sealed case default switch \
    \\u002f \\u0022 non-sealed permits when instanceof ? & STR.\"\\{ new else class var yield ref import package try for int void a";

fn check(text: &str) {
    for dialect in [Dialect::Sl, Dialect::Java] {
        let parse = parse(text, dialect);
        assert!(parse.syntax().text() == text, "{text:?}");
        assert_eq!(parse.tokens(), &lex(text));
        for error in parse.errors() {
            assert!(text.get(error.range.start().into()..error.range.end().into()).is_some());
        }
    }
}

#[test]
fn truncations() {
    SAMPLE.char_indices().for_each(|(end, _)| check(&SAMPLE[..end]));
}

#[test]
fn arbitrary_text_and_token_mutations() {
    let fragments: Vec<&str> = FRAGMENTS.split(' ').collect();
    let tokens = lex(SAMPLE);
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..1_500 {
        let gap = ["", " "][random.usize(..2)];
        let soup: Vec<_> = (0..30).map(|_| fragments[random.usize(..fragments.len())]).collect();
        check(&soup.join(gap));
        check(&crate::in_method(&soup.join(gap)));
        let (mut text, mut index) = (SAMPLE.to_owned(), tokens.len());
        while let Some(earlier) = index.checked_sub(random.u32(1..150)) {
            index = earlier;
            let replacement = if random.bool() { "" } else { soup[random.usize(..soup.len())] };
            text.replace_range(std::ops::Range::<usize>::from(tokens.range(index)), replacement);
        }
        check(&text);
    }
}

#[test]
fn comments_are_tokens_of_the_lossless_tree() {
    let tree = parse("/* a */ class A {} // b", Dialect::Sl).syntax();
    let kinds: Vec<_> = tree.children_with_tokens().map(|element| element.kind()).collect();
    assert_eq!(kinds.first(), Some(&SyntaxKind::Token(TokenKind::BlockComment)));
    assert_eq!(kinds.last(), Some(&SyntaxKind::Token(TokenKind::LineComment)));
}
