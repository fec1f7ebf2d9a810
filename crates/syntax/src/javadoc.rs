//! Documentation comments: `/** */` with HTML, and `///` with Markdown.
//!
//! They are trivia to the parser, and are read only when something asks for them. Any text parses.
//!
//! ```
//! use slc_syntax::{javadoc, lex};
//!
//! let text = "/** Like {@link java.util.List#add(Object)}. */ class A {}";
//! let doc = javadoc::comments_before(text, &lex(text), 0)[0].parse(text);
//! assert_eq!(doc.references()[0].member.as_ref().map(|word| &text[word.range]), Some("add"));
//! ```

mod comment;
mod markdown;
mod reference;
mod tags;

pub use comment::{DocComment, comments, comments_before};
use rowan::TextRange;

/// A parsed comment.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Doc {
    /// Whether its text is Markdown, and not HTML.
    pub is_markdown: bool,
    /// What comes before the first block tag.
    pub description: Vec<Inline>,
    /// The block tags, in order.
    pub tags: Vec<BlockTag>,
}

/// A tag at the start of a line, such as `@param`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BlockTag {
    /// Its name, without the `@`. `exception` is given as `throws`.
    pub name: String,
    /// What it is about.
    pub subject: Option<Subject>,
    /// The rest.
    pub content: Vec<Inline>,
}

/// What follows the name of a block tag.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Subject {
    /// `@param name`
    Parameter(Word),
    /// `@param <T>`
    TypeParameter(Word),
    /// That of `@throws`, `@see`, `@uses` or `@provides`.
    Reference(Reference),
}

/// A piece of running text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Inline {
    /// HTML or Markdown.
    Text(String),
    /// `{@code}`
    Code(String),
    /// `{@literal}`, or the text of any tag that has no variant.
    Literal(String),
    /// The body of a `{@snippet}`.
    Snippet(String),
    /// A link to a declaration.
    Link {
        /// Where it leads.
        target: Reference,
        /// What to show in its place, if anything.
        label: Vec<Inline>,
        /// How it is written.
        form: LinkForm,
    },
    /// `{@value}`
    Value(Option<Reference>),
    /// `{@inheritDoc}`, with the supertype that it names.
    InheritDoc(Option<Reference>),
    /// `{@return}`
    Return(Vec<Inline>),
}

/// How a link is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LinkForm {
    /// `{@link}`
    Code,
    /// `{@linkplain}`
    Plain,
    /// `[ref]` or `[label][ref]` in Markdown. Prose may look the same, as `a[i]` does.
    Brackets,
}

/// A name for a declaration, such as `Map.Entry#setValue(V)`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Reference {
    /// As it is written.
    pub text: String,
    /// The names before the `#`, without a module. With no `#`, a lone name may be a member's.
    pub path: Vec<Word>,
    /// The name after the `#`, or a lone name before a `(`.
    pub member: Option<Word>,
    /// The types in parentheses, if there are parentheses.
    pub parameters: Option<Vec<ParameterType>>,
    /// The dotted names between any `<` and `>`.
    pub type_arguments: Vec<Vec<Word>>,
}

/// The type of a parameter in a [`Reference`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParameterType {
    /// Its dotted names, or a primitive's keyword.
    pub path: Vec<Word>,
    /// How many `[]` and `...` it has.
    pub dimensions: u16,
}

/// An identifier in a comment.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Word {
    /// Its text.
    pub text: String,
    /// Its bytes in the file.
    pub range: TextRange,
}

impl Doc {
    /// Every reference, in the order of the text.
    pub fn references(&self) -> Vec<&Reference> {
        let mut found = Vec::new();
        add_references(&self.description, &mut found);
        for tag in &self.tags {
            if let Some(Subject::Reference(reference)) = &tag.subject {
                found.push(reference);
            }
            add_references(&tag.content, &mut found);
        }
        found
    }

    /// Every identifier of a reference or a `@param`, in no order.
    pub fn words(&self) -> impl Iterator<Item = &Word> {
        let parameters = self.tags.iter().filter_map(|tag| match &tag.subject {
            Some(Subject::Parameter(word) | Subject::TypeParameter(word)) => Some(word),
            _ => None,
        });
        let references = self.references().into_iter();
        references.flat_map(|it| it.paths().flatten().chain(&it.member)).chain(parameters)
    }
}

fn add_references<'a>(content: &'a [Inline], found: &mut Vec<&'a Reference>) {
    for inline in content {
        match inline {
            Inline::Link { target, label, .. } => {
                found.push(target);
                add_references(label, found);
            }
            Inline::Value(target) | Inline::InheritDoc(target) => found.extend(target),
            Inline::Return(content) => add_references(content, found),
            Inline::Text(_) | Inline::Code(_) | Inline::Literal(_) | Inline::Snippet(_) => {}
        }
    }
}

impl Reference {
    /// Each of its dotted names: its own path, and the types of its parameters and arguments.
    pub fn paths(&self) -> impl Iterator<Item = &[Word]> {
        let parameters = self.parameters.iter().flatten().map(|parameter| &parameter.path);
        [&self.path].into_iter().chain(parameters).chain(&self.type_arguments).map(Vec::as_slice)
    }
}
