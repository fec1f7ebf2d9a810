//! Reads the HTML of a comment. What is no tag that comments use stays text, as `List<String>` does.

use pulldown_cmark::{Event, Parser};

use super::tree::{Builder, Element};

/// The length of the longest entity that HTML names.
const MAX_ENTITY: usize = 33;

/// What a tag does.
enum Role {
    Element(Element),
    Paragraph,
    /// A term of a description list.
    Term,
    LineBreak,
    /// Its start stands for this text.
    Text(String),
}

fn role(name: &str, attributes: &str) -> Option<Role> {
    let attribute = |name| attribute(attributes, name).map(decode).unwrap_or_default();
    Some(Role::Element(match name {
        "i" | "em" | "cite" | "dfn" | "var" => Element::Emphasis,
        "b" | "strong" => Element::Strong,
        "code" | "tt" | "kbd" | "samp" => Element::Code,
        "a" => Element::Link(attribute("href")),
        "h1" | "h2" | "h3" | "h4" | "h5" | "h6" | "caption" => Element::Heading,
        "pre" => Element::Preformatted(None),
        "blockquote" => Element::Quote,
        "ul" | "ol" => Element::List { is_ordered: name == "ol" },
        "li" => Element::Item,
        "table" => Element::Table,
        "tr" => Element::Row,
        "td" | "th" => Element::Cell,
        "p" | "div" | "hr" | "dl" | "dd" | "center" | "section" | "details" | "summary" => {
            return Some(Role::Paragraph);
        }
        "dt" => return Some(Role::Term),
        "br" => return Some(Role::LineBreak),
        "img" => return Some(Role::Text(attribute("alt"))),
        "sup" => return Some(Role::Text("^".to_owned())),
        "sub" => return Some(Role::Text("_".to_owned())),
        "span" | "small" | "big" | "font" | "u" | "abbr" | "wbr" | "thead" | "tbody" | "tfoot"
        | "col" | "colgroup" => return Some(Role::Text(String::new())),
        _ => return None,
    }))
}

fn attribute<'a>(attributes: &'a str, name: &str) -> Option<&'a str> {
    let after = attributes[attributes.to_ascii_lowercase().find(name)? + name.len()..].trim_start();
    let value = after.strip_prefix('=')?.trim_start();
    match value.chars().next()? {
        quote @ ('"' | '\'') => value[1..].split(quote).next(),
        _ => value.split_whitespace().next(),
    }
}

/// Replaces entities such as `&lt;`, all of which Markdown has too.
fn decode(text: &str) -> String {
    let mut pieces = text.split('&');
    let mut decoded = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let is_name = |name: &str| {
            name.len() < MAX_ENTITY
                && name.chars().all(|it| it.is_ascii_alphanumeric() || it == '#')
        };
        match piece.split_once(';').filter(|(name, _)| is_name(name)) {
            Some((name, rest)) => {
                for event in Parser::new(&format!("&{name};")) {
                    if let Event::Text(text) = event {
                        decoded += &text;
                    }
                }
                decoded += rest;
            }
            None => decoded.extend(["&", piece]),
        }
    }
    decoded
}

/// Adds text between tags. A blank line parts paragraphs, as its author sees it do.
fn text(builder: &mut Builder, text: &str) {
    for (position, line) in text.split_inclusive('\n').enumerate() {
        match position > 0 && line.ends_with('\n') && line.trim().is_empty() {
            true if !builder.is_in_code() => builder.paragraph_break(),
            _ => builder.text(&decode(line)),
        }
    }
}

/// The tag that starts `rest`: what it does, whether it is an end, and its length.
fn tag(before: &str, rest: &str) -> Option<(Role, bool, usize)> {
    if let Some(comment) = rest.strip_prefix("<!--") {
        let length = comment.find("-->").map_or(rest.len(), |end| end + "<!---->".len());
        return Some((Role::Text(String::new()), false, length));
    }
    let close = 1 + rest[1..].find(['<', '>']).filter(|at| rest[1 + at..].starts_with('>'))?;
    let inside = &rest[1..close];
    let (is_end, inside) = inside.strip_prefix('/').map_or((false, inside), |it| (true, it));
    let (name, attributes) = inside.split_once(char::is_whitespace).unwrap_or((inside, ""));
    let is_type_argument = !is_end
        && matches!(inside.as_bytes(), [b'A'..=b'Z'])
        && before.ends_with(char::is_alphanumeric);
    // `a<b && c>d` is no tag.
    let has_attributes = attributes.contains('=') || attributes.trim().len() <= "border".len();
    let role = role(&name.trim_end_matches('/').to_ascii_lowercase(), attributes)?;
    let is_prose = attributes.contains(['&', '|']) && !attributes.contains(['"', '\'']);
    (!is_type_argument && has_attributes && !is_prose).then_some((role, is_end, close + 1))
}

pub(super) fn read(builder: &mut Builder, html: &str) {
    let mut done = 0;
    for (start, _) in html.match_indices('<') {
        let found = (start >= done).then(|| tag(&html[..start], &html[start..])).flatten();
        let Some((role, is_end, length)) = found else { continue };
        text(builder, &html[done..start]);
        done = start + length;
        match (role, is_end) {
            (Role::Element(element), false) => builder.start(element),
            (Role::Element(element), true) => builder.end(&element),
            (Role::Paragraph, _) | (Role::Term, true) => builder.paragraph_break(),
            (Role::Term, false) => {
                builder.paragraph_break();
                builder.start(Element::Strong);
            }
            (Role::LineBreak, _) => builder.line_break(),
            (Role::Text(text), false) => builder.text(&text),
            (Role::Text(_), true) => {}
        }
    }
    text(builder, &html[done..]);
}
