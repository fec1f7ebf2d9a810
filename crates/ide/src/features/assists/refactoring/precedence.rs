//! Where an expression needs parentheses (JLS 15).

use slc_defs::hir::{BinaryOperator, Body, ExprId, ExprKind, UnaryOperator};

use super::MemberTree;

/// How tightly an expression holds together, loosest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Precedence {
    Assignment,
    Conditional,
    Or,
    And,
    BitOr,
    BitXor,
    BitAnd,
    Equality,
    Relational,
    Shift,
    Additive,
    Multiplicative,
    /// What would read as an operator or an index after a cast: a sign, or a list's `[`.
    Signed,
    Unary,
    /// `new int[n]`, to which a `[` would add a dimension.
    ArrayCreation,
    Primary,
}

impl Precedence {
    fn of_operator(operator: BinaryOperator) -> Self {
        use BinaryOperator as It;
        match operator {
            It::Or => Self::Or,
            It::And => Self::And,
            It::BitOr => Self::BitOr,
            It::BitXor => Self::BitXor,
            It::BitAnd => Self::BitAnd,
            It::Equal | It::NotEqual => Self::Equality,
            It::Less | It::LessOrEqual | It::Greater | It::GreaterOrEqual => Self::Relational,
            It::ShiftLeft | It::ShiftRight | It::UnsignedShiftRight => Self::Shift,
            It::Add | It::Subtract => Self::Additive,
            It::Multiply | It::Divide | It::Remainder => Self::Multiplicative,
        }
    }

    pub(crate) fn of(body: &Body, expr: ExprId) -> Self {
        use UnaryOperator::{Complement, Not, PostDecrement, PostIncrement};
        match body[expr].kind {
            ExprKind::Assign { .. } | ExprKind::Lambda(_) => Self::Assignment,
            ExprKind::Conditional { .. } => Self::Conditional,
            ExprKind::Binary { operator, .. } => Self::of_operator(operator),
            ExprKind::InstanceOf { .. } | ExprKind::Matches { .. } => Self::Relational,
            ExprKind::Cast { operand, .. } if Self::of(body, operand) == Self::Assignment => {
                Self::Assignment
            }
            ExprKind::Unary {
                operator: Not | Complement | PostIncrement | PostDecrement, ..
            }
            | ExprKind::Cast { .. }
            | ExprKind::Switch(_)
            | ExprKind::MethodReference(_) => Self::Unary,
            ExprKind::Unary { .. } | ExprKind::List(_) => Self::Signed,
            ExprKind::NewArray { .. }
            | ExprKind::NewInitializedArray { .. }
            | ExprKind::ArrayInitializer(_) => Self::ArrayCreation,
            _ => Self::Primary,
        }
    }

    /// Whether an expression this tight needs parentheses to stand in the place of `place`.
    pub(crate) fn needs_parentheses_at(self, tree: &MemberTree<'_>, place: ExprId) -> bool {
        let Some(parent) = tree.parent_expr(place) else { return false };
        match tree.body()[parent].kind {
            ExprKind::Binary { operator, left, .. } => {
                let is_associative = matches!(operator, BinaryOperator::And | BinaryOperator::Or);
                let outer = Self::of_operator(operator);
                self < outer || self == outer && left != place && !is_associative
            }
            ExprKind::Conditional { otherwise, .. } if otherwise == place => {
                self < Self::Conditional
            }
            ExprKind::Conditional { .. } => self <= Self::Conditional,
            ExprKind::InstanceOf { .. } | ExprKind::Matches { .. } => self <= Self::Relational,
            ExprKind::Unary { .. } | ExprKind::Cast { .. } => self < Self::Unary,
            ExprKind::Index { base, .. } if base == place => self < Self::Primary,
            ExprKind::Select { .. } | ExprKind::MethodReference(_) => self < Self::ArrayCreation,
            ExprKind::New(ref new) if new.outer == Some(place) => self < Self::Primary,
            ExprKind::ConstructorCall(ref call) if call.outer == Some(place) => {
                self < Self::Primary
            }
            _ => false,
        }
    }
}
