//! Fixes for the syntax of C and C++ that change more than one place.

use slc_defs::hir::Modifiers;
use slc_syntax::cst::{self, CstNode, CstToken, node_kind};
use slc_syntax::{NodeKind, SyntaxNode, SyntaxToken, TokenKind, lex};

use super::Fixer;
use crate::edit::{modifier_spelt, written_modifiers};

/// The access that a node such as `public:` gives to the members after it.
fn access_label(node: &SyntaxNode) -> Option<Modifiers> {
    let keyword = node.first_token().filter(|_| node_kind(node) == NodeKind::Skipped)?;
    let is_label = node.last_token()?.token_kind() == TokenKind::Colon;
    modifier_spelt(keyword.text()).filter(|&it| is_label && Modifiers::ACCESS.contains(it))
}

/// The type of a constant that is this literal.
fn type_of_literal(kind: TokenKind, text: &str) -> Option<&'static str> {
    Some(match kind {
        TokenKind::IntegerLiteral if text.ends_with(['l', 'L']) => "long",
        TokenKind::IntegerLiteral => "int",
        TokenKind::FloatingLiteral if text.ends_with(['f', 'F']) => "float",
        TokenKind::FloatingLiteral => "double",
        TokenKind::StringLiteral => "String",
        _ if text.starts_with('\'') => "char",
        _ if matches!(text, "true" | "false") => "boolean",
        _ => return None,
    })
}

impl Fixer<'_> {
    /// Gives the access of a label such as `public:` to each member up to the next label.
    pub(super) fn spread_access(&self) -> Option<()> {
        let label = self.ancestors().find(|it| it.text_range() == self.range)?;
        let access = access_label(&label)?;
        let rest = std::iter::successors(label.next_sibling(), SyntaxNode::next_sibling);
        let members = rest.take_while(|it| access_label(it).is_none()).filter(|it| {
            use NodeKind::{ClassDecl, ConstructorDecl, MethodDecl, VariableDecl};
            matches!(node_kind(it), ClassDecl | ConstructorDecl | MethodDecl | VariableDecl)
                && !written_modifiers(it).intersects(Modifiers::ACCESS)
        });
        self.offer(format!("Write `{}` before each member", access.keywords()), |editor| {
            members.for_each(|it| editor.set_modifiers(&it, written_modifiers(&it) | access));
            Some(editor.remove(self.range))
        })
    }

    /// `#define MAX 10` becomes a field of the class around it, or else of the next.
    pub(super) fn declare_constant(&self, line: &SyntaxToken) -> Option<()> {
        let rest = line.text().strip_prefix("#define")?;
        let tokens = lex(rest);
        let text = |index| &rest[tokens.range(index)];
        let last = 1 + u32::from(tokens.kind(1) == TokenKind::Minus);
        (tokens.kind(0) == TokenKind::Ident && tokens.kind(last + 1) == TokenKind::Eof)
            .then_some(())?;
        let (name, ty) = (text(0), type_of_literal(tokens.kind(last), text(last))?);
        let value = &rest[tokens.range(1).cover(tokens.range(last))];
        let comment = &rest[tokens.range(last).end().into()..];
        let declaration = format!("final {ty} {name} = {value};{comment}");
        let is_later = |it: &SyntaxNode| it.text_range().start() >= line.text_range().end();
        let mut later = self.text.root().children().filter(is_later).filter_map(cst::Member::cast);
        let body = line
            .parent_ancestors()
            .find_map(cst::ClassBody::cast)
            .or_else(|| cst::ClassDecl::cast(later.next()?.syntax().clone())?.class_body());
        self.offer_if_right(format!("Declare the constant `{name}`"), |editor| {
            let Some(body) = body else {
                return Some(editor.replace(line.text_range(), declaration));
            };
            // It comes first, as the initialisers of other fields may read it.
            let field = format!("static {declaration}");
            match body.members().find(|it| !matches!(it, cst::Member::EnumConstant(_))) {
                Some(first) => editor.insert_before(first.syntax(), &field),
                None => editor.append(body.syntax(), &field),
            }
            Some(editor.remove(line.text_range()))
        })
    }

    /// `int x[]` becomes `int[] x`, where the brackets may not follow the name.
    pub(super) fn move_dimensions(&self, skipped: &SyntaxNode) -> Option<()> {
        let declarator = cst::Declarator::cast(skipped.parent()?)?;
        let declaration = declarator.syntax().parent()?;
        let ty = declaration.children().find_map(cst::Type::cast)?.syntax().text_range();
        let is_alone = declaration.children().filter_map(cst::Declarator::cast).count() == 1;
        let dimensions = skipped.text_range();
        self.offer_if_right("Put the `[]` after the type", |editor| {
            editor.insert(ty.end(), "[]".repeat(skipped.children().count()));
            is_alone.then(|| editor.replace(dimensions, ""))
        })
    }
}
