//! Places in real files, picked at random by their syntax.

use anyhow::{Context, Result, ensure};
use camino::Utf8PathBuf;
use slc_ide::views::{NodeKind, SyntaxKind, SyntaxNode, SyntaxToken, TokenKind};
use slc_ide::{Change, Encoding, MemoryLoader, Options, Source, TextRange, TextSize, Workspace};

/// Text to add at one place of a file.
pub(super) struct Insertion {
    pub(super) source: Source,
    pub(super) offset: TextSize,
    pub(super) text: String,
}

impl Insertion {
    pub(super) fn new(source: &Source, offset: TextSize, text: impl Into<String>) -> Self {
        Self { source: source.clone(), offset, text: text.into() }
    }

    pub(super) fn line(&self) -> u32 {
        self.source.position(self.offset, Encoding::Utf8).line
    }

    /// The file with the text in it.
    pub(super) fn edited(&self) -> Source {
        let (before, after) = self.source.text().split_at(self.offset.into());
        Source::new(self.source.path(), [before, &self.text, after].concat())
    }

    /// Where the text is in that file.
    pub(super) fn range(&self) -> TextRange {
        TextRange::at(self.offset, TextSize::of(&self.text))
    }
}

/// Draws files that hold `word`, and in each a node that `select` takes, until `accept` has kept
/// `count` of them or the files run out. A small program's files are drawn more than once.
pub(super) fn pick<S, T>(
    random: &mut fastrand::Rng,
    (files, word): (&[Utf8PathBuf], &str),
    count: usize,
    select: impl Fn(&SyntaxNode) -> Option<S>,
    mut accept: impl FnMut(&Source, S) -> Result<Option<T>>,
) -> Result<Vec<T>> {
    let mut picked = Vec::new();
    for _ in 0..count * 200 {
        let path = random.choice(files).context("the folder has no .java files")?;
        let text = std::fs::read_to_string(path).with_context(|| format!("cannot read {path}"))?;
        if text.contains(word) {
            let source = Source::new(path, text);
            let sites = Vec::from_iter(tree(&source)?.descendants().filter_map(|it| select(&it)));
            if let Some(site) = random.choice(sites) {
                picked.extend(accept(&source, site)?);
            }
        }
        if picked.len() == count {
            break;
        }
    }
    ensure!(!picked.is_empty(), "found no place for this in the sources that hold `{word}`");
    Ok(picked)
}

fn tree(source: &Source) -> Result<SyntaxNode> {
    let mut workspace = Workspace::with_loader(Options::default(), MemoryLoader::default());
    workspace.apply([Change::set_text(source.path(), source.text())]);
    workspace.snapshot().syntax_tree(source.path())?.context("a file has no syntax tree")
}

pub(super) fn is(node: &SyntaxNode, kind: NodeKind) -> bool {
    node.kind() == SyntaxKind::Node(kind)
}

pub(super) fn child(node: &SyntaxNode, kind: NodeKind) -> Option<SyntaxNode> {
    node.children().find(|it| is(it, kind))
}

fn tokens(node: &SyntaxNode) -> impl Iterator<Item = SyntaxToken> + use<> {
    node.children_with_tokens().filter_map(|it| it.into_token())
}

pub(super) fn has_keyword(node: &SyntaxNode, keyword: &str) -> bool {
    tokens(node).any(|token| token.text() == keyword)
}

/// A node's own last identifier, which is the name that it declares or uses.
pub(super) fn name(node: &SyntaxNode) -> Option<SyntaxToken> {
    tokens(node).filter(|token| token.kind() == SyntaxKind::Token(TokenKind::Ident)).last()
}

/// The offset after a node's first token, such as its opening bracket.
pub(super) fn inside(node: &SyntaxNode) -> Option<TextSize> {
    Some(node.first_token()?.text_range().end())
}

/// Where a statement can go, if this is a method with a body.
pub(super) fn body_start(node: &SyntaxNode) -> Option<TextSize> {
    inside(&child(node, NodeKind::Block).filter(|_| is(node, NodeKind::MethodDecl))?)
}

/// The declaration of the named class, not an interface, enum or record, of which this is a member.
pub(super) fn class_of(member: &SyntaxNode) -> Option<SyntaxNode> {
    let class = member.parent()?.parent()?;
    has_keyword(&child(&class, NodeKind::ClassKeyword)?, "class").then_some(class)
}
