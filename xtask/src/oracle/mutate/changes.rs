//! The one-place changes, each chosen by a seed.

use fastrand::Rng;
use slc_ide::TextRange;
use slc_ide::views::SyntaxNode;

use super::sites::find_sites;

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
    ChangeTypeArgument,
    DropTypeArguments,
    ChangeBound,
    SwapFunction,
    ChangeLambdaParameters,
    ChangeLambdaBody,
    ChangePattern,
    ChangePatternType,
    AddGuard,
}

/// How likely each sort is.
const WEIGHTS: [(Kind, usize); Kind::AddGuard as usize + 1] = {
    use Kind::*;
    [
        (SwapName, 3),
        (ChangeType, 2),
        (DropModifier, 1),
        (AddModifier, 1),
        (DropStatement, 1),
        (RepeatStatement, 1),
        (InsertJump, 1),
        (DropArgument, 1),
        (SwapExpression, 1),
        (ChangeLiteral, 1),
        (ChangeOperator, 1),
        (DropCast, 1),
        (DropInitializer, 1),
        (DropClause, 1),
        (DropMember, 1),
        (ChangeTypeArgument, 4),
        (DropTypeArguments, 2),
        (ChangeBound, 1),
        (SwapFunction, 2),
        (ChangeLambdaParameters, 1),
        (ChangeLambdaBody, 2),
        (ChangePattern, 1),
        (ChangePatternType, 1),
        (AddGuard, 1),
    ]
};
const TYPES: &str = "boolean byte char short int long float double void int[] Object String \
    Object[] Integer Character Exception RuntimeException Runnable";
pub(super) const MODIFIERS: &str = "public protected private static final abstract native synchronized \
    transient volatile default strictfp sealed non-sealed";
const JUMPS: [&str; 6] =
    ["return;", "return null;", "break;", "continue;", "throw new Exception();", "while (true) {}"];
const LITERALS: &str = "null true false 0 -1 128 70000 1L 1f 1.0 'c' \"s\" this";
pub(super) const OPERATORS: &str = "+ - * / % << >>> < >= == != & | ^ && || = += -= &= <<=";
// In these templates, which `|` separates, `$` stands for the old text.
const TYPE_ARGUMENTS: &str = "?|? extends $|? super $|$[]|Object|String|Number|Comparable<$>|$, $";
const BOUNDS: &str = "$ extends Number|$ extends Comparable<?>|$ & Runnable|$ extends Exception";
const FUNCTIONS: &str = "() -> {}|() -> null|p -> p|p -> true|p -> {}|(p, q) -> p|(p, q) -> 0|\
    Object::toString|Object::new|String::valueOf|java.util.Objects::isNull|($)|true ? $ : null";
const LAMBDA_PARAMETERS: &str = "()|_|(_, _)|(Object $)|(var $)|(String $)|($, extra)";
const LAMBDA_BODIES: &str = "{}|null|0|true|\"s\"|($)|{ $; }|{ return $; }|{ return; }|\
    { throw new Exception(); }|{ throw new Error(); }|{ while (true) {} }";
const PATTERNS: &str = "_|var p|Object p|Object _|String p|final $";
const GUARDS: &str = "$ when true|$ when false|$ when Math.random() > 0|$, null";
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
    by_kind: [Vec<Site>; WEIGHTS.len()],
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
        let kinds = WEIGHTS.iter().flat_map(|&(kind, weight)| std::iter::repeat_n(kind, weight));
        let kind = random.choice(Vec::from_iter(kinds))?;
        let sites = &self.by_kind[kind as usize];
        let index = random.choice(0..sites.len())?;
        let text_of = |site: &Site| &self.texts[site.file][site.range];
        let near = &sites[index.saturating_sub(NEIGHBOURS)..sites.len().min(index + NEIGHBOURS)];
        let (old, neighbour) = (text_of(&sites[index]), text_of(random.choice(near)?));
        let prefers_neighbour = random.bool();
        let choice = random.usize(..);
        let filled = |templates: &str| {
            let all = Vec::from_iter(templates.split('|'));
            all[choice % all.len()].replace('$', old)
        };
        let mut one_of = |words: &'static str| random.choice(Vec::from_iter(words.split(' ')));
        let text = match kind {
            Kind::SwapName | Kind::SwapExpression => neighbour.to_owned(),
            Kind::ChangeType
            | Kind::ChangeTypeArgument
            | Kind::ChangeBound
            | Kind::SwapFunction
            | Kind::ChangeLambdaBody
            | Kind::ChangePattern
            | Kind::ChangePatternType
                if prefers_neighbour =>
            {
                neighbour.to_owned()
            }
            Kind::ChangeType | Kind::ChangePatternType => one_of(TYPES)?.to_owned(),
            Kind::ChangeTypeArgument => filled(TYPE_ARGUMENTS),
            Kind::DropTypeArguments => filled("|<>"),
            Kind::ChangeBound => filled(BOUNDS),
            Kind::SwapFunction => filled(FUNCTIONS),
            Kind::ChangeLambdaParameters => filled(LAMBDA_PARAMETERS),
            Kind::ChangeLambdaBody => filled(LAMBDA_BODIES),
            Kind::ChangePattern => filled(PATTERNS),
            Kind::AddGuard => filled(GUARDS),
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

#[cfg(test)]
mod tests {
    use slc_ide::{Change, MemoryLoader, Options, Workspace};

    use super::super::hollow;
    use super::*;

    const TEXT: &str = "class A extends B { private int x = 1; \
        int f(int a) { return g((int) a + 2, x); } int g(int a, int b) { return b; } }";

    const MODERN: &str = "class C<T> { List<T> f(Object o) { \
        switch (o) { case R(var a) -> g(x -> x); default -> {} } } }";

    fn tree(text: &str) -> SyntaxNode {
        let mut workspace = Workspace::with_loader(Options::default(), MemoryLoader::default());
        workspace.apply([Change::set_text("/p/A.java", text)]);
        workspace.snapshot().syntax_tree("/p/A.java".into()).unwrap().unwrap()
    }

    #[test]
    fn seeds_reach_every_kind_and_repeat() {
        let sites = Sites::new(&[tree(TEXT), tree(MODERN)]);
        let made =
            |seed| sites.mutate(seed).map(|it| (it.kind, it.file, it.range, it.text)).unwrap();
        let all: Vec<_> = (0..600).map(made).collect();
        assert!(WEIGHTS.iter().all(|(kind, _)| all.iter().any(|mutant| mutant.0 == *kind)));
        assert!(
            all.iter().all(|(_, file, range, text)| [TEXT, MODERN][*file][*range] != *text.trim())
        );
        assert_eq!(all[7], made(7));
    }

    #[test]
    fn hollowing_keeps_only_the_changed_method() {
        let start = TEXT.find(", x").unwrap() as u32;
        let range = TextRange::at(start.into(), 3.into());
        let mutation = Mutation { kind: Kind::DropArgument, file: 0, range, text: String::new() };
        let expected = "class A extends B { private int x = 1; \
            int f(int a) { return g((int) a + 2); } int g(int a, int b) { throw null; } }";
        assert_eq!(hollow::text(&tree(TEXT), &mutation), expected);
        assert!(hollow::is_in_method(&tree(TEXT), &mutation));
        let in_header = Mutation { range: TextRange::at(6.into(), 1.into()), ..mutation };
        assert!(!hollow::is_in_method(&tree(TEXT), &in_header));
    }
}
