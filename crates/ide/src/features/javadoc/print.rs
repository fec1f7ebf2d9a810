//! Writes a tree as Markdown or as plain text. Nothing in its text can be taken for markup.

use super::tree::{Element, Node, is_placeholder};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Format {
    Markdown,
    Text,
}

/// The text of some nodes, with its white space.
fn verbatim(nodes: &[Node]) -> String {
    let text = |node: &Node| match node {
        Node::Text(text) => text.clone(),
        Node::ParagraphBreak | Node::LineBreak => "\n".to_owned(),
        Node::Element(_, children) => verbatim(children),
    };
    nodes.iter().map(text).collect()
}

/// Backticks that nothing in `code` can close.
fn fence(code: &str, least: usize) -> String {
    let longest = code.split(|letter| letter != '`').map(str::len).max().unwrap_or(0);
    "`".repeat(least.max(longest + 1))
}

/// `text` without blank lines around it, and without the margin that its lines share.
fn dedent(text: &str) -> String {
    let lines = || text.trim_end().lines().map(str::trim_end).skip_while(|line| line.is_empty());
    let margin = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let shared = lines().filter(|line| !line.is_empty()).map(margin).min().unwrap_or(0);
    lines().map(|line| line.get(shared..).unwrap_or("")).collect::<Vec<_>>().join("\n")
}

/// `text` with `first` before its first line, and `rest` before the others.
fn prefixed(text: &str, first: &str, rest: &str) -> String {
    let line = |(position, line): (usize, &str)| match position {
        0 => [first, line].concat(),
        _ if line.is_empty() => rest.trim_end().to_owned(),
        _ => [rest, line].concat(),
    };
    text.lines().enumerate().map(line).collect::<Vec<_>>().join("\n")
}

fn push_space(line: &mut String) {
    if !line.ends_with([' ', '\n']) {
        line.push(' ');
    }
}

/// Escapes what would start a block at the start of a line.
fn guard_start(line: &str) -> String {
    let (digits, rest) =
        line.split_at(line.len() - line.trim_start_matches(|it: char| it.is_ascii_digit()).len());
    let marks: &[char] = if digits.is_empty() { &['#', '>', '-', '+', '='] } else { &['.', ')'] };
    let is_number = !digits.is_empty() && rest.chars().nth(1).is_some_and(|it| it != ' ');
    let escape = if rest.starts_with(marks) && !is_number { "\\" } else { "" };
    [digits, escape, rest].concat()
}

/// An address that leads to the web, with what would end it encoded.
fn web_address(address: &str) -> Option<String> {
    let is_web = ["http://", "https://"].iter().any(|scheme| address.starts_with(scheme));
    let encode = |letter: char| match letter {
        '\0'..=' ' | '(' | ')' | '<' | '>' | '\\' | '|' | '`' => {
            format!("%{:02X}", u32::from(letter))
        }
        _ => letter.to_string(),
    };
    (is_web && !address.contains(is_placeholder))
        .then(|| address.trim().chars().map(encode).collect())
}

impl Format {
    pub(super) fn print(self, nodes: &[Node]) -> String {
        self.blocks(nodes).join("\n\n")
    }

    fn blocks(self, nodes: &[Node]) -> Vec<String> {
        let is_block = |node: &Node| match node {
            Node::Element(element, _) => !element.is_inline(),
            _ => *node == Node::ParagraphBreak,
        };
        let mut blocks = Vec::new();
        for run in nodes.split_inclusive(is_block) {
            let block = run.last().filter(|last| is_block(last));
            blocks.push(self.paragraph(&run[..run.len() - usize::from(block.is_some())]));
            if let Some(Node::Element(element, children)) = block {
                blocks.push(self.block(element, children));
            }
        }
        blocks.retain(|block| !block.is_empty());
        blocks
    }

    fn paragraph(self, nodes: &[Node]) -> String {
        let text = self.inline(nodes, false);
        let lines = text.lines().map(|line| line.trim_matches(' ')).filter(|line| !line.is_empty());
        match self {
            Self::Markdown => lines.map(guard_start).collect::<Vec<_>>().join("  \n"),
            Self::Text => lines.collect::<Vec<_>>().join("\n"),
        }
    }

    fn block(self, element: &Element, children: &[Node]) -> String {
        match element {
            Element::Heading => {
                self.paragraph(&[Node::Element(Element::Strong, children.to_vec())])
            }
            Element::Preformatted(language) => match (self, dedent(&verbatim(children))) {
                (_, code) if code.is_empty() => code,
                (Self::Text, code) => prefixed(&code, "    ", "    "),
                (Self::Markdown, code) => {
                    let (fence, language) =
                        (fence(&code, 3), language.as_deref().unwrap_or("java"));
                    format!("{fence}{language}\n{code}\n{fence}")
                }
            },
            Element::Quote => match self.print(children) {
                // Comments indent their code with a quotation.
                text if text.starts_with("```") || self == Self::Text => text,
                text => prefixed(&text, "> ", "> "),
            },
            Element::List { is_ordered } => {
                let items = children.iter().map(|child| self.print(std::slice::from_ref(child)));
                let item = |(number, text): (usize, String)| {
                    let mark = if *is_ordered { format!("{number}. ") } else { "- ".to_owned() };
                    prefixed(&text, &mark, &" ".repeat(mark.len()))
                };
                (1..)
                    .zip(items.filter(|it| !it.is_empty()))
                    .map(item)
                    .collect::<Vec<_>>()
                    .join("\n")
            }
            Element::Table => self.table(children),
            _ => self.print(children),
        }
    }

    fn table(self, children: &[Node]) -> String {
        let (mut rows, mut others) = (Vec::<Vec<String>>::new(), Vec::new());
        for child in children {
            let Node::Element(Element::Row, cells) = child else {
                others.push(child.clone());
                continue;
            };
            let cell = |node: &Node| {
                let text = self.inline(std::slice::from_ref(node), true).trim().replace('\n', " ");
                Some(text)
                    .filter(|it| !it.is_empty() || matches!(node, Node::Element(Element::Cell, _)))
            };
            rows.extend(
                Some(Vec::from_iter(cells.iter().filter_map(cell))).filter(|it| !it.is_empty()),
            );
        }
        let width = rows.iter().map(Vec::len).max().unwrap_or(0);
        if self == Self::Markdown && width > 0 {
            rows[0].resize(width, String::new());
            rows.insert(1, vec!["---".to_owned(); width]);
        }
        let lines: Vec<_> = rows.iter().map(|row| format!("| {} |", row.join(" | "))).collect();
        let mut blocks = self.blocks(&others);
        blocks.extend((!lines.is_empty()).then(|| lines.join("\n")));
        blocks.join("\n\n")
    }

    /// Running text, with `\n` only for a line break. It may start and end with a space.
    fn inline(self, nodes: &[Node], is_in_table: bool) -> String {
        let mut line = String::new();
        for node in nodes {
            match node {
                Node::Text(text) => self.push_text(&mut line, text),
                Node::ParagraphBreak => push_space(&mut line),
                Node::LineBreak => line.push('\n'),
                Node::Element(element, children) => {
                    let inside = match element {
                        Element::Code | Element::Preformatted(_) => {
                            Self::Text.inline(&[Node::Text(verbatim(children))], false)
                        }
                        _ => self.inline(children, is_in_table),
                    };
                    // A mark must touch the text that it is about.
                    let core = inside.trim_matches([' ', '\n']);
                    if inside.starts_with([' ', '\n']) || !element.is_inline() {
                        push_space(&mut line);
                    }
                    if !core.is_empty() {
                        self.push_marked(&mut line, element, core, is_in_table);
                    }
                    if inside.ends_with([' ', '\n']) || !element.is_inline() {
                        push_space(&mut line);
                    }
                }
            }
        }
        line
    }

    fn push_marked(self, line: &mut String, element: &Element, text: &str, is_in_table: bool) {
        match (self, element) {
            (Self::Text, Element::Link(address))
                if web_address(address).is_some() && address != text =>
            {
                line.extend([text, " (", address.trim(), ")"]);
            }
            (Self::Text, _) => *line += text,
            (_, Element::Emphasis) => line.extend(["*", text, "*"]),
            (_, Element::Strong | Element::Heading) => line.extend(["**", text, "**"]),
            (_, Element::Code | Element::Preformatted(_)) => {
                let (fence, space) = (fence(text, 1), if text.contains('`') { " " } else { "" });
                let text = if is_in_table { &text.replace('|', "\\|") } else { text };
                // Two spans must not share their marks.
                let gap = if line.ends_with('`') { " " } else { "" };
                line.extend([gap, &fence, space, text, space, &fence]);
            }
            (_, Element::Link(address)) if let Some(address) = web_address(address) => {
                if line.ends_with('!') {
                    line.insert(line.len() - 1, '\\');
                }
                line.extend(["[", text, "](", &address, ")"]);
            }
            _ => *line += text,
        }
    }

    fn push_text(self, line: &mut String, text: &str) {
        let mut letters = text.chars().peekable();
        while let Some(letter) = letters.next() {
            let next = letters.peek().copied();
            let is_markup = match letter {
                '\\' | '`' | '*' | '[' | ']' | '<' | '|' | '~' => true,
                '_' => {
                    !(line.ends_with(char::is_alphanumeric)
                        && next.is_some_and(char::is_alphanumeric))
                }
                '&' => next.is_none_or(|next| next.is_ascii_alphabetic() || next == '#'),
                _ => false,
            };
            match letter.is_ascii_whitespace() {
                true => push_space(line),
                false => {
                    line.extend((is_markup && self == Self::Markdown).then_some('\\'));
                    line.push(letter);
                }
            }
        }
    }
}
