//! Splits a Markdown document into examples, steps and files.

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};

/// The blocks under one heading.
#[derive(Default)]
pub(super) struct Example {
    pub(super) title: String,
    /// Each step has at least one block.
    pub(super) steps: Vec<Vec<Block>>,
}

/// A fenced block that is a file.
pub(super) struct Block {
    pub(super) path: String,
    pub(super) text: String,
    /// The line of its opening fence.
    pub(super) line: usize,
    flags: Vec<String>,
}

impl Block {
    fn new(info: &str, line: usize) -> Option<Self> {
        let mut words = info.split_whitespace();
        let language = words.next()?;
        let (paths, flags): (Vec<_>, _) =
            words.map(String::from).partition(|word| word.starts_with("path="));
        let path = match (paths.first(), language) {
            (Some(word), _) => word["path=".len()..].to_owned(),
            (None, "sl" | "java") => format!("T.{language}"),
            (None, _) => return None,
        };
        Some(Self { path, text: String::new(), line, flags }).filter(|block| !block.has("ignore"))
    }

    pub(super) fn has(&self, flag: &str) -> bool {
        self.flags.iter().any(|word| word == flag)
    }

    pub(super) fn unknown_flag(&self) -> Option<&String> {
        self.flags
            .iter()
            .find(|word| !["step", "delete", "loaded", "open"].contains(&word.as_str()))
    }
}

impl Example {
    fn add(&mut self, block: Block) {
        let is_known = |step: &[Block]| step.iter().any(|other| other.path == block.path);
        let is_edit = self.steps.iter().any(|step| is_known(step));
        match self.steps.last_mut() {
            Some(step)
                if !block.has("step") && (!is_edit || step[0].has("step") && !is_known(step)) =>
            {
                step.push(block);
            }
            _ => self.steps.push(vec![block]),
        }
    }
}

pub(super) fn parse(markdown: &str) -> Vec<Example> {
    let mut examples = vec![Example::default()];
    let mut is_in_heading = false;
    let mut block = None;
    for (event, range) in Parser::new(markdown).into_offset_iter() {
        let example = examples.last_mut().unwrap();
        match event {
            Event::Start(Tag::Heading { .. }) => {
                examples.push(Example::default());
                is_in_heading = true;
            }
            Event::End(TagEnd::Heading(_)) => is_in_heading = false,
            Event::Text(text) | Event::Code(text) if is_in_heading => example.title += &text,
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))) => {
                block = Block::new(&info, markdown[..range.start].matches('\n').count() + 1);
            }
            Event::Text(text) => block.iter_mut().for_each(|block| block.text += &text),
            Event::End(TagEnd::CodeBlock) => {
                block.take().into_iter().for_each(|block| example.add(block))
            }
            _ => {}
        }
    }
    examples.retain(|example| !example.steps.is_empty());
    examples
}
