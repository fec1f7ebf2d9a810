//! Reads the Markdown of a `///` comment.

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag};

use super::html;
use super::tree::{Builder, Element};

fn element(tag: Tag<'_>) -> Option<Element> {
    Some(match tag {
        Tag::Emphasis => Element::Emphasis,
        Tag::Strong => Element::Strong,
        Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. } => {
            Element::Link(dest_url.to_string())
        }
        Tag::Heading { .. } => Element::Heading,
        Tag::CodeBlock(CodeBlockKind::Indented) => Element::Preformatted(None),
        Tag::CodeBlock(CodeBlockKind::Fenced(info)) => {
            let language = info.split(|it: char| !it.is_ascii_alphanumeric()).next();
            Element::Preformatted(language.filter(|it| !it.is_empty()).map(str::to_owned))
        }
        Tag::BlockQuote(_) => Element::Quote,
        Tag::List(first) => Element::List { is_ordered: first.is_some() },
        Tag::Item => Element::Item,
        Tag::Table(_) => Element::Table,
        Tag::TableHead | Tag::TableRow => Element::Row,
        Tag::TableCell => Element::Cell,
        _ => return None,
    })
}

pub(super) fn read(builder: &mut Builder, markdown: &str) {
    // A block of HTML comes line by line, and a tag may span several.
    let (mut open, mut html_block) = (Vec::new(), String::new());
    for event in Parser::new_ext(markdown, Options::ENABLE_TABLES) {
        match event {
            Event::Start(tag) => match open.push_mut(element(tag)) {
                Some(element) => builder.start(element.clone()),
                None => builder.paragraph_break(),
            },
            Event::End(_) => match open.pop().flatten() {
                Some(element) => builder.end(&element),
                None => {
                    html::read(builder, &std::mem::take(&mut html_block));
                    builder.paragraph_break();
                }
            },
            Event::Html(line) => html_block += &line,
            Event::InlineHtml(tag) => html::read(builder, &tag),
            Event::Text(text) => builder.text(&text),
            Event::Code(text) => {
                builder.start(Element::Code);
                builder.text(&text);
                builder.end(&Element::Code);
            }
            Event::SoftBreak => builder.text("\n"),
            Event::HardBreak => builder.line_break(),
            _ => builder.paragraph_break(),
        }
    }
}
