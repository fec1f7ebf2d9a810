//! Where in a syntax tree each sort of change applies.

use slc_ide::TextRange;
use slc_ide::views::{NodeKind, SyntaxKind, SyntaxNode, TokenKind};

use super::changes::{Kind, MODIFIERS, OPERATORS};

fn kind_of(node: &SyntaxNode) -> Option<NodeKind> {
    if let SyntaxKind::Node(kind) = node.kind() { Some(kind) } else { None }
}

/// Adds the sites of one node and of its own tokens.
pub(super) fn find_sites(node: &SyntaxNode, mut add: impl FnMut(Kind, TextRange)) {
    use NodeKind::*;
    let (Some(kind), whole) = (kind_of(node), node.text_range()) else { return };
    for token in node.children_with_tokens().filter_map(|child| child.into_token()) {
        match (token.kind(), kind) {
            (SyntaxKind::Token(TokenKind::Ident), _) => add(Kind::SwapName, token.text_range()),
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
        ImportDecl | ExtendsClause | ImplementsClause | PermitsClause | ThrowsClause
        | CatchClause | FinallyClause | SwitchCase | Guard => &[Kind::DropClause],
        TypeArgs => &[Kind::DropTypeArguments],
        TypeParam => &[Kind::ChangeBound],
        LambdaExpr | MethodRef => &[Kind::SwapFunction],
        TypePattern | RecordPattern | MatchAllPattern => &[Kind::ChangePattern],
        _ => &[],
    };
    let parent = node.parent();
    let by_place: &[Kind] = match (parent.as_ref().and_then(kind_of), kind) {
        (Some(SwitchCase), TypePattern | RecordPattern) => &[Kind::AddGuard],
        (Some(SwitchCase), Literal | NameExpr | FieldExpr | PrefixExpr | DefaultLabel | Guard) => {
            &[]
        }
        (Some(Block | SwitchCase), _) => {
            &[Kind::DropStatement, Kind::RepeatStatement, Kind::InsertJump]
        }
        (Some(ClassBody), _) => &[Kind::DropMember],
        (Some(TypeArgs), _) => &[Kind::ChangeTypeArgument],
        (Some(LambdaExpr), ParamList) => &[Kind::ChangeLambdaParameters],
        (Some(LambdaExpr), _) => &[Kind::ChangeLambdaBody],
        (Some(TypePattern | RecordPattern), Type) => &[Kind::ChangePatternType],
        (Some(ArgList | ParamList | RecordPattern), _) => {
            add(Kind::DropArgument, with_comma(node));
            &[]
        }
        _ => &[],
    };
    kinds.iter().chain(by_place).for_each(|&kind| add(kind, whole));
}

/// An argument, formal or component, with the comma that goes when it does.
fn with_comma(item: &SyntaxNode) -> TextRange {
    let whole = item.text_range();
    let previous = item.prev_sibling().filter(|it| kind_of(it) != Some(NodeKind::Type));
    match (item.next_sibling(), previous) {
        (Some(next), _) => whole.cover_offset(next.text_range().start()),
        (None, Some(previous)) => whole.cover_offset(previous.text_range().end()),
        (None, None) => whole,
    }
}
