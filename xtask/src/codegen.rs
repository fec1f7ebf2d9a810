//! Generates the typed AST of `slc-syntax` from its ungrammar.

use std::fmt::Write;

use anyhow::{Context, Result, bail};
use camino::Utf8PathBuf;
use ungrammar::{Grammar, Node, Rule};

const GRAMMAR: &str = "sl.ungram";
const OUTPUT: &str = "src/ast/generated.rs";

/// Rewrites the generated file.
pub(crate) fn run() -> Result<()> {
    let path = in_syntax_crate(OUTPUT);
    std::fs::write(&path, generate()?).with_context(|| format!("cannot write {path}"))
}

fn in_syntax_crate(path: &str) -> Utf8PathBuf {
    crate::project_root().join("crates/syntax").join(path)
}

fn generate() -> Result<String> {
    let path = in_syntax_crate(GRAMMAR);
    let text = std::fs::read_to_string(&path).with_context(|| format!("cannot read {path}"))?;
    let grammar: Grammar = text.replace("\r\n", "\n").parse()?;
    let mut kinds = String::new();
    let mut views = String::new();
    for node in grammar.iter() {
        let name = &grammar[node].name;
        if let Some(variants) = variants(&grammar, node) {
            writeln!(views, "\nast_enum!({name}: {});", variants.join(", "))?;
            continue;
        }
        writeln!(kinds, "    {name},")?;
        let mut accessors = Accessors { grammar: &grammar, seen: Vec::new(), code: String::new() };
        accessors.visit(&grammar[node].rule, None, false)?;
        writeln!(views, "\nast_node!({name} {{\n{}}});", accessors.code)?;
    }
    Ok(format!(
        "//! Generated from `{GRAMMAR}` by `cargo xtask codegen`. Do not edit.\n\n\
         use super::*;\n\nnode_kinds! {{\n{kinds}}}\n{views}"
    ))
}

/// The alternatives of a rule that only chooses between nodes.
fn variants(grammar: &Grammar, node: Node) -> Option<Vec<&str>> {
    let Rule::Alt(rules) = &grammar[node].rule else { return None };
    let name = |rule: &Rule| match rule {
        Rule::Node(node) => Some(grammar[*node].name.as_str()),
        _ => None,
    };
    rules.iter().map(name).collect()
}

/// Collects the accessors of one node, in the notation of `ast_node!`.
struct Accessors<'a> {
    grammar: &'a Grammar,
    /// The children so far: the second `Expr` of a rule is found by its position.
    seen: Vec<Node>,
    code: String,
}

impl Accessors<'_> {
    fn visit(&mut self, rule: &Rule, label: Option<&str>, repeated: bool) -> Result<()> {
        match (rule, label) {
            (Rule::Labeled { label, rule }, _) => self.visit(rule, Some(label), repeated)?,
            (Rule::Opt(rule), _) => self.visit(rule, label, repeated)?,
            (Rule::Rep(rule), _) => self.visit(rule, label, true)?,
            (Rule::Node(node), _) => {
                let ty = &self.grammar[*node].name;
                let name = label.map_or_else(|| snake_case(ty), str::to_owned);
                if repeated {
                    writeln!(self.code, "    {name}: children({ty}),")?;
                } else {
                    let position = self.seen.iter().filter(|seen| *seen == node).count();
                    writeln!(self.code, "    {name}: child({ty}, {position}),")?;
                }
                self.seen.push(*node);
            }
            (Rule::Token(_), None) => {}
            (Rule::Seq(rules) | Rule::Alt(rules), None) => {
                rules.iter().try_for_each(|rule| self.visit(rule, None, repeated))?;
            }
            (_, Some(label)) => {
                writeln!(self.code, "    {label}: token({}),", self.spellings(rule)?)?;
            }
        }
        Ok(())
    }

    fn spellings(&self, rule: &Rule) -> Result<String> {
        match rule {
            Rule::Token(token) => Ok(format!("{:?}", self.grammar[*token].name)),
            Rule::Alt(rules) => {
                let each: Result<Vec<_>> = rules.iter().map(|rule| self.spellings(rule)).collect();
                Ok(each?.join(", "))
            }
            _ => bail!("a label must name a node, a token or a choice of tokens"),
        }
    }
}

fn snake_case(name: &str) -> String {
    let words = name.char_indices().flat_map(|(index, letter)| {
        let separator = (index > 0 && letter.is_ascii_uppercase()).then_some('_');
        separator.into_iter().chain([letter.to_ascii_lowercase()])
    });
    words.collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn generated_ast_is_current() -> Result<()> {
        let committed = std::fs::read_to_string(in_syntax_crate(OUTPUT))?.replace("\r\n", "\n");
        assert!(committed == generate()?, "run `cargo xtask codegen`");
        Ok(())
    }
}
