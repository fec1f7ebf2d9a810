//! The one-place changes, each chosen by a seed.

use fastrand::Rng;
use slc_ide::TextRange;
use slc_ide::views::{NodeKind, SyntaxKind, SyntaxNode, TokenKind};

/// A sort of change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    SwapName,
    ChangeType,
    DropModifier,
    AddModifier,
    DropStatement,
    RepeatStatement,
    InsertJump,
    DropArgument,
    SwapExpression,
    ChangeLiteral,
    ChangeOperator,
    DropCast,
    DropInitializer,
    DropClause,
    DropMember,
}

/// Each sort is as likely as any other, except that names and types count more than once.
const KINDS: [Kind; 18] = {
    use Kind::*;
    [
        SwapName,
        SwapName,
        SwapName,
        ChangeType,
        ChangeType,
        DropModifier,
        AddModifier,
        DropStatement,
        RepeatStatement,
        InsertJump,
        DropArgument,
        SwapExpression,
        ChangeLiteral,
        ChangeOperator,
        DropCast,
        DropInitializer,
        DropClause,
        DropMember,
    ]
};
const TYPES: &str = "boolean byte char short int long float double void int[] Object String \
    Object[] Integer Character Exception RuntimeException Runnable";
const MODIFIERS: &str = "public protected private static final abstract native synchronized \
    transient volatile default strictfp";
const JUMPS: [&str; 6] =
    ["return;", "return null;", "break;", "continue;", "throw new Exception();", "while (true) {}"];
const LITERALS: &str = "null true false 0 -1 128 70000 1L 1f 1.0 'c' \"s\" this";
const OPERATORS: &str = "+ - * / % << >>> < >= == != & | ^ && || = += -= &= <<=";
/// How far, in sites, a replacement is sought. What is near is more often in scope.
const NEIGHBOURS: usize = 30;
const ATTEMPTS: usize = 1_000;

/// A replacement of some text in one file.
pub(super) struct Mutation {
    pub(super) kind: Kind,
    pub(super) file: usize,
    pub(super) range: TextRange,
    pub(super) text: String,
}

/// Some text to which a sort of change applies.
struct Site {
    file: usize,
    range: TextRange,
}

/// Every place where a program can be changed.
pub(super) struct Sites {
    texts: Vec<String>,
    /// In source order, by the number of their [`Kind`].
    by_kind: [Vec<Site>; Kind::DropMember as usize + 1],
}

impl Sites {
    pub(super) fn new(trees: &[SyntaxNode]) -> Self {
        let mut by_kind: [Vec<Site>; _] = Default::default();
        for (file, tree) in trees.iter().enumerate() {
            for node in tree.descendants() {
                find_sites(&node, |kind, range| by_kind[kind as usize].push(Site { file, range }));
            }
        }
        Self { texts: trees.iter().map(SyntaxNode::to_string).collect(), by_kind }
    }

    /// The change that `seed` stands for, which alters the text.
    pub(super) fn mutate(&self, seed: u64) -> Option<Mutation> {
        let random = &mut Rng::with_seed(seed);
        (0..ATTEMPTS).find_map(|_| self.attempt(random))
    }

    fn attempt(&self, random: &mut Rng) -> Option<Mutation> {
        let kind = random.choice(KINDS)?;
        let sites = &self.by_kind[kind as usize];
        let index = random.choice(0..sites.len())?;
        let text_of = |site: &Site| &self.texts[site.file][site.range];
        let near = &sites[index.saturating_sub(NEIGHBOURS)..sites.len().min(index + NEIGHBOURS)];
        let (old, neighbour) = (text_of(&sites[index]), text_of(random.choice(near)?));
        let prefers_neighbour = random.bool();
        let mut one_of = |words: &'static str| random.choice(Vec::from_iter(words.split(' ')));
        let text = match kind {
            Kind::SwapName | Kind::SwapExpression => neighbour.to_owned(),
            Kind::ChangeType if prefers_neighbour => neighbour.to_owned(),
            Kind::ChangeType => one_of(TYPES)?.to_owned(),
            Kind::AddModifier => format!("{} {old}", one_of(MODIFIERS)?),
            Kind::ChangeLiteral => one_of(LITERALS)?.to_owned(),
            Kind::ChangeOperator => one_of(OPERATORS)?.to_owned(),
            Kind::RepeatStatement => format!("{old} {old}"),
            Kind::InsertJump if prefers_neighbour => format!("{old} {}", random.choice(JUMPS)?),
            Kind::InsertJump => format!("{} {old}", random.choice(JUMPS)?),
            _ => String::new(),
        };
        let Site { file, range } = sites[index];
        // The spaces keep the new text from joining the tokens beside it.
        (text != old).then(|| Mutation { kind, file, range, text: format!(" {text} ") })
    }
}

fn kind_of(node: &SyntaxNode) -> Option<NodeKind> {
    if let SyntaxKind::Node(kind) = node.kind() { Some(kind) } else { None }
}

fn find_sites(node: &SyntaxNode, mut add: impl FnMut(Kind, TextRange)) {
    use NodeKind::*;
    let (Some(kind), whole) = (kind_of(node), node.text_range()) else { return };
    for token in node.children_with_tokens().filter_map(|child| child.into_token()) {
        match (token.kind(), kind) {
            (SyntaxKind::Token(TokenKind::Ident), _) if !is_in_annotation(node) => {
                add(Kind::SwapName, token.text_range());
            }
            (_, Modifiers) if MODIFIERS.split(' ').any(|word| word == token.text()) => {
                add(Kind::DropModifier, token.text_range());
            }
            (_, BinaryExpr | AssignExpr) if OPERATORS.split(' ').any(|it| it == token.text()) => {
                add(Kind::ChangeOperator, token.text_range());
            }
            (_, Declarator) if token.text() == "=" => {
                add(Kind::DropInitializer, TextRange::new(token.text_range().start(), whole.end()));
            }
            (_, CastExpr) if token.text() == ")" => {
                add(Kind::DropCast, TextRange::new(whole.start(), token.text_range().end()));
            }
            _ => {}
        }
    }
    let kinds: &[Kind] = match kind {
        Type => &[Kind::ChangeType],
        ClassDecl | VariableDecl | MethodDecl | ConstructorDecl | Param => &[Kind::AddModifier],
        Literal => &[Kind::ChangeLiteral, Kind::SwapExpression],
        NameExpr | ThisExpr | FieldExpr | IndexExpr | MethodCall | BinaryExpr | CastExpr => {
            &[Kind::SwapExpression]
        }
        ImportDecl | ExtendsClause | ImplementsClause | ThrowsClause | CatchClause
        | FinallyClause | SwitchCase => &[Kind::DropClause],
        _ => &[],
    };
    let by_place: &[Kind] = match (node.parent().as_ref().and_then(kind_of), kind) {
        (Some(SwitchCase), Literal | NameExpr | FieldExpr | PrefixExpr) => &[],
        (Some(Block | SwitchCase), _) => {
            &[Kind::DropStatement, Kind::RepeatStatement, Kind::InsertJump]
        }
        (Some(ClassBody), _) => &[Kind::DropMember],
        (Some(ArgList | ParamList), _) => {
            add(Kind::DropArgument, with_comma(node));
            &[]
        }
        _ => &[],
    };
    kinds.iter().chain(by_place).for_each(|&kind| add(kind, whole));
}

/// SL ignores annotations, so a wrong name in one is no error.
fn is_in_annotation(node: &SyntaxNode) -> bool {
    node.ancestors().take(2).any(|it| kind_of(&it) == Some(NodeKind::Annotation))
}

/// An argument or formal, with the comma that goes when it does.
fn with_comma(item: &SyntaxNode) -> TextRange {
    let whole = item.text_range();
    match (item.next_sibling(), item.prev_sibling()) {
        (Some(next), _) => whole.cover_offset(next.text_range().start()),
        (None, Some(previous)) => whole.cover_offset(previous.text_range().end()),
        (None, None) => whole,
    }
}

#[cfg(test)]
mod tests {
    use slc_ide::{Change, MemoryLoader, Options, Workspace};

    use super::super::hollow;
    use super::*;

    const TEXT: &str = "class A extends B { private int x = 1; \
        int f(int a) { return g((int) a + 2, x); } int g(int a, int b) { return b; } }";

    fn tree() -> SyntaxNode {
        let mut workspace = Workspace::with_loader(Options::default(), MemoryLoader::default());
        workspace.apply([Change::set_text("/p/A.java", TEXT)]);
        workspace.snapshot().syntax_tree("/p/A.java".into()).unwrap().unwrap()
    }

    #[test]
    fn seeds_reach_every_kind_and_repeat() {
        let sites = Sites::new(&[tree()]);
        let made = |seed| sites.mutate(seed).map(|it| (it.kind, it.range, it.text)).unwrap();
        let all: Vec<_> = (0..300).map(made).collect();
        assert!(KINDS.iter().all(|kind| all.iter().any(|mutant| mutant.0 == *kind)));
        assert!(all.iter().all(|(_, range, text)| TEXT[*range] != *text.trim()));
        assert_eq!(all[7], made(7));
    }

    #[test]
    fn hollowing_keeps_only_the_changed_method() {
        let start = TEXT.find(", x").unwrap() as u32;
        let range = TextRange::at(start.into(), 3.into());
        let mutation = Mutation { kind: Kind::DropArgument, file: 0, range, text: String::new() };
        let expected = "class A extends B { private int x = 1; \
            int f(int a) { return g((int) a + 2); } int g(int a, int b) { throw null; } }";
        assert_eq!(hollow::text(&tree(), Some(&mutation)), expected);
        assert!(hollow::is_in_method(&tree(), &mutation));
        let in_header = Mutation { range: TextRange::at(6.into(), 1.into()), ..mutation };
        assert!(!hollow::is_in_method(&tree(), &in_header));
    }
}
