//! Documentation as a tree, whatever it was written in.

/// Elements inside more elements than this lose their markup.
const MAX_DEPTH: usize = 32;
/// The first of the private characters that stand for tags while a text is read.
const FIRST_PLACEHOLDER: u32 = 0xF_0000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Node {
    Text(String),
    /// What follows is another paragraph.
    ParagraphBreak,
    LineBreak,
    Element(Element, Vec<Node>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Element {
    Emphasis,
    Strong,
    Code,
    /// With its address.
    Link(String),
    Heading,
    /// A block of code, with its language if it names one.
    Preformatted(Option<String>),
    Quote,
    List {
        is_ordered: bool,
    },
    Item,
    Table,
    Row,
    Cell,
}

impl Element {
    pub(super) fn is_inline(&self) -> bool {
        matches!(self, Self::Emphasis | Self::Strong | Self::Code | Self::Link(_))
    }

    fn is_like(&self, other: &Self) -> bool {
        std::mem::discriminant(self) == std::mem::discriminant(other)
    }

    pub(super) fn around(self, text: &str) -> Node {
        Node::Element(self, vec![Node::Text(text.to_owned())])
    }
}

/// A comment's text, in which one character stands for each inline tag. HTML and Markdown may
/// then have a tag anywhere, as in the address of a link.
#[derive(Default)]
pub(super) struct Template {
    pub(super) text: String,
    tags: Vec<Vec<Node>>,
}

impl Template {
    pub(super) fn push_text(&mut self, text: &str) {
        for letter in text.chars() {
            match is_placeholder(letter) {
                true => self.push_tag(vec![Node::Text(letter.into())]),
                false => self.text.push(letter),
            }
        }
    }

    pub(super) fn push_tag(&mut self, nodes: Vec<Node>) {
        self.text.extend(char::from_u32(FIRST_PLACEHOLDER + self.tags.len() as u32));
        self.tags.push(nodes);
    }

    /// The text, and a builder that knows its tags.
    pub(super) fn into_builder(self) -> (String, Builder) {
        (self.text, Builder { tags: self.tags, ..Builder::default() })
    }
}

pub(super) fn is_placeholder(letter: char) -> bool {
    u32::from(letter) >= FIRST_PLACEHOLDER
}

/// Makes a tree from starts and ends that need not match, as those of HTML seldom do.
#[derive(Default)]
pub(super) struct Builder {
    done: Vec<Node>,
    open: Vec<(Element, Vec<Node>)>,
    tags: Vec<Vec<Node>>,
}

impl Builder {
    fn push(&mut self, node: Node) {
        let siblings = self.open.last_mut().map_or(&mut self.done, |(_, children)| children);
        match (siblings.last_mut(), node) {
            (Some(Node::Text(last)), Node::Text(text)) => *last += &text,
            // The marks of two would run together.
            (Some(Node::Element(last, children)), Node::Element(element, more))
                if *last == element && element.is_inline() =>
            {
                children.extend(more);
            }
            (_, node) => siblings.push(node),
        }
    }

    /// Adds a part of the template's text.
    pub(super) fn text(&mut self, text: &str) {
        for piece in text.split_inclusive(is_placeholder) {
            let (plain, tag) = piece.split_at(piece.trim_end_matches(is_placeholder).len());
            if !plain.is_empty() {
                self.push(Node::Text(plain.to_owned()));
            }
            let position =
                tag.chars().next().map(|it| (u32::from(it) - FIRST_PLACEHOLDER) as usize);
            let nodes = position.and_then(|it| self.tags.get_mut(it)).map(std::mem::take);
            nodes.into_iter().flatten().for_each(|node| self.push(node));
        }
    }

    pub(super) fn is_in_code(&self) -> bool {
        self.open.iter().any(|(it, _)| matches!(it, Element::Code | Element::Preformatted(_)))
    }

    pub(super) fn line_break(&mut self) {
        self.push(Node::LineBreak);
    }

    pub(super) fn paragraph_break(&mut self) {
        self.close_inline_elements();
        self.push(Node::ParagraphBreak);
    }

    pub(super) fn start(&mut self, element: Element) {
        if matches!(element, Element::Item | Element::Row | Element::Cell) {
            self.end(&element);
        }
        if !element.is_inline() {
            self.close_inline_elements();
        }
        if self.open.len() < MAX_DEPTH {
            self.open.push((element, Vec::new()));
        }
    }

    /// Ends the innermost element of that sort. A part of a list or table ends only in its own.
    pub(super) fn end(&mut self, element: &Element) {
        let is_limit = |other: &Element| match element {
            Element::Item => matches!(other, Element::List { .. }),
            Element::Row | Element::Cell => *other == Element::Table,
            _ => false,
        };
        let found = self.open.iter().rposition(|(it, _)| it.is_like(element) || is_limit(it));
        if let Some(position) = found.filter(|at| self.open[*at].0.is_like(element)) {
            self.close_from(position);
        }
    }

    fn close_inline_elements(&mut self) {
        let block = self.open.iter().rposition(|(element, _)| !element.is_inline());
        self.close_from(block.map_or(0, |position| position + 1));
    }

    fn close_from(&mut self, position: usize) {
        while self.open.len() > position
            && let Some((element, children)) = self.open.pop()
        {
            self.push(Node::Element(element, children));
        }
    }

    pub(super) fn finish(mut self) -> Vec<Node> {
        self.close_from(0);
        self.done
    }
}
