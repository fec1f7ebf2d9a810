//! Turns the default values of parameters into overloads.

use slc_syntax::cst::{self, CstNode, CstToken, node_kind};
use slc_syntax::{NodeKind, SyntaxNode, SyntaxToken, TextRange, TokenKind};

use super::Fixer;
use crate::edit::Editor;

/// A parameter of a list that the parser gave up on.
struct Parameter {
    /// Its modifiers, type and name.
    declaration: TextRange,
    name: TextRange,
    value: Option<TextRange>,
}

/// Reads a list from its tokens, as the tree ends at the first `=`.
fn read_parameters(list: &SyntaxNode) -> Option<Vec<Parameter>> {
    use TokenKind::*;
    let tokens = list.descendants_with_tokens().filter_map(|it| it.into_token());
    let tokens = Vec::from_iter(tokens.filter(|it| !it.is_trivia()));
    let [_open, inside @ .., _close] = &tokens[..] else { return None };
    let (mut depth, mut in_value) = (0, false);
    let is_separator = |token: &SyntaxToken| {
        match token.token_kind() {
            Eq => in_value = true,
            OpenParen | OpenBracket | OpenBrace => depth += 1,
            CloseParen | CloseBracket | CloseBrace => depth -= 1,
            Lt if !in_value => depth += 1,
            Gt if !in_value => depth -= 1,
            Comma if depth == 0 => {
                in_value = false;
                return true;
            }
            _ => {}
        }
        false
    };
    let range = |it: &[SyntaxToken]| Some(it.first()?.text_range().cover(it.last()?.text_range()));
    let parameter = |tokens: &[SyntaxToken]| {
        let mut parts = tokens.splitn(2, |it| it.token_kind() == Eq);
        let declaration = parts.next()?;
        let name = declaration.iter().rfind(|it| it.token_kind() == Ident)?.text_range();
        Some(Parameter {
            declaration: range(declaration)?,
            name,
            value: parts.next().and_then(range),
        })
    };
    inside.split(is_separator).map(parameter).collect()
}

impl Fixer<'_> {
    /// Each parameter with a default gets an overload that ends before it.
    pub(super) fn add_overloads(&self, skipped: &SyntaxNode) -> Option<()> {
        let list = skipped.parent().filter(|it| node_kind(it) == NodeKind::ParamList)?;
        let (member, parameters) = (list.parent()?, read_parameters(&list)?);
        let required = parameters.iter().position(|it| it.value.is_some())?;
        member.children().find_map(cst::Block::cast)?;
        let callee = match cst::MethodDecl::cast(member.clone()) {
            Some(it) if it.return_type()?.syntax().text() == "void" => it.name()?.text().to_owned(),
            Some(it) => format!("return {}", it.name()?.text()),
            None => "this".to_owned(),
        };
        let before = self
            .text
            .snippet_of(TextRange::new(member.text_range().start(), list.text_range().start()));
        let throws = member.children().find(|it| node_kind(it) == NodeKind::ThrowsClause);
        let throws =
            throws.map(|it| format!(" {}", self.text.text(it.text_range()))).unwrap_or_default();
        let overload = |count: usize| {
            let (given, omitted) = parameters.split_at(count);
            let formals = Vec::from_iter(given.iter().map(|it| self.text.text(it.declaration)));
            let ranges =
                given.iter().map(|it| Some(it.name)).chain(omitted.iter().map(|it| it.value));
            let arguments: Option<Vec<_>> = ranges.map(|it| Some(self.text.text(it?))).collect();
            let header = format!("{before}({}){throws}", formals.join(", "));
            Some(Editor::block(&header, &format!("{callee}({});", arguments?.join(", "))))
        };
        let overloads = (required..parameters.len()).map(overload).collect::<Option<Vec<_>>>()?;
        let title = if overloads.len() == 1 {
            "Add an overload that passes the value"
        } else {
            "Add overloads that pass the values"
        };
        self.offer_if_right(title, |editor| {
            for Parameter { declaration, value, .. } in &parameters[required..] {
                editor.replace(TextRange::new(declaration.end(), (*value)?.end()), "");
            }
            Some(editor.insert_after(&member, &overloads.join("\n\n")))
        })
    }
}
