//! Names for extracted code, from what it computes and what it is used for.

use slc_defs::Name;
use slc_defs::hir::{BinaryOperator, ExprId, ExprKind, Node, StmtKind, UnaryOperator};
use slc_refs::{Meaning, Ty, Value};
use slc_syntax::is_identifier;

use super::{MemberTree, lists};
use crate::edit::{name_for_type, unused_name, words};
use crate::file_links::member_decl;

/// How many words of a long text make a name.
const MAX_WORDS: usize = 4;
/// Verbs that say how a value is obtained, and not what it is.
const VERBS: &str =
    "get to as new create make build find read load parse compute calculate of from";
/// Methods whose names say nothing of the result.
const VAGUE: &str = "get of valueOf apply call next clone build create copyOf getInstance newInstance \
    instance append cast orElse orElseThrow requireNonNull collect remove put toString format equals";

pub(crate) fn camel_case(words: &[String]) -> String {
    let capitalized = |word: &String| {
        let first = word.chars().take(1).flat_map(char::to_uppercase);
        first.chain(word.chars().skip(1)).collect::<String>()
    };
    words.iter().take(1).cloned().chain(words.iter().skip(1).map(capitalized)).collect()
}

/// The first of `names` that is a free identifier, or else the first identifier with a number.
pub(crate) fn choose(
    names: impl IntoIterator<Item = String>,
    is_taken: impl Fn(Name) -> bool,
) -> Name {
    let names: Vec<_> = names.into_iter().filter(|it| is_identifier(it) && it != "_").collect();
    let free = names.iter().map(|it| Name::new(it)).find(|&it| !is_taken(it));
    free.unwrap_or_else(|| unused_name(names.first().map_or("value", |it| it), is_taken))
}

fn singular(name: &str) -> Option<String> {
    let plain = || name.strip_suffix('s').filter(|it| !it.ends_with('s')).map(str::to_owned);
    name.strip_suffix("ies").map(|stem| format!("{stem}y")).or_else(plain)
}

impl MemberTree<'_> {
    /// The last name in `a.b` or `b`.
    pub(crate) fn last_name(&self, expr: ExprId) -> Option<&'static str> {
        match self.body()[self.body().without_parentheses(expr)].kind {
            ExprKind::Name { name, .. } | ExprKind::Select { name, .. } => Some(name.as_str()),
            _ => None,
        }
    }

    /// What an expression says of itself.
    fn own_name(&self, expr: ExprId) -> Option<String> {
        let (body, expr) = (self.body(), self.body().without_parentheses(expr));
        match body[expr].kind {
            ExprKind::Name { name, .. } | ExprKind::Select { name, .. } => Some(name.to_string()),
            ExprKind::Call { callee, .. } => {
                let name = self.last_name(callee)?;
                if let ("get", ExprKind::Select { receiver, .. }) = (name, &body[callee].kind) {
                    return singular(self.last_name(*receiver)?);
                }
                let words = words(name);
                let verbs = words.iter().take_while(|it| lists(VERBS, it)).count();
                (!lists(VAGUE, name) && verbs < words.len()).then(|| words[verbs..].join(" "))
            }
            ExprKind::Index { base, .. } => singular(self.last_name(base)?),
            ExprKind::InstanceOf { ty, .. } => Some(format!("is {}", body[ty].last_name()?.name)),
            ExprKind::Unary { operator: UnaryOperator::Not, operand } => {
                let inner = self.own_name(operand)?;
                Some(
                    inner
                        .strip_prefix("is ")
                        .map_or(format!("not {inner}"), |it| format!("is not {it}")),
                )
            }
            ExprKind::Binary { operator, left, right } if body[right].kind == ExprKind::Null => {
                let subject = self.own_name(left)?;
                match operator {
                    BinaryOperator::Equal => Some(format!("{subject} is null")),
                    BinaryOperator::NotEqual => Some(format!("has {subject}")),
                    _ => None,
                }
            }
            _ => None,
        }
    }

    /// The name of the parameter or the variable that gets an expression's value.
    pub(crate) fn role(&self, expr: ExprId) -> Option<String> {
        let (body, expr) = (self.body(), self.with_parentheses(expr));
        let parent = match self.parent(Node::Expr(expr))? {
            Node::Expr(parent) => parent,
            Node::Local(local) => {
                let name = body[local].name.name;
                return Some(match body[local].initializer == Some(expr) {
                    true if self.is_reassigned(local) => format!("initial {name}"),
                    true => name.to_string(),
                    false => format!("{name} size"),
                });
            }
            _ => return None,
        };
        let arguments = match body[parent].kind {
            ExprKind::Assign { operator: None, target, .. } => {
                return self.last_name(target).map(str::to_owned);
            }
            ExprKind::Call { arguments, .. } => arguments,
            ExprKind::New(ref new) => new.arguments,
            ExprKind::ConstructorCall(ref call) => call.arguments,
            _ => return None,
        };
        let Meaning::Call(callee) = &self.typed[parent].meaning else { return None };
        let position = body[arguments].iter().position(|&it| it == expr)?;
        let formals = &member_decl(self.program(), callee.method.id)?.parameters;
        let name = formals
            .get(position)
            .filter(|_| !callee.is_variadic || position + 1 < formals.len())?;
        // A library's `s`, `obj` or `arg0` says less than the type does.
        let name = name.name.name.as_str();
        let is_telling =
            name.len() > 3 && !name.starts_with("arg") && !name.starts_with("an") || name == "key";
        is_telling.then(|| name.to_owned())
    }

    /// What kind of thing an expression is, where nothing names it.
    fn plain_name(&self, expr: ExprId, ty: Ty) -> String {
        use BinaryOperator::{Add, Divide, Multiply, Remainder, Subtract};
        let is_text = self.program().is_a(ty, slc_defs::KnownClass::String);
        let parent = self.parent(Node::Expr(self.with_parentheses(expr)));
        let is_returned = matches!(parent, Some(Node::Stmt(it)) if matches!(self.body()[it].kind, StmtKind::Return(_)));
        let is_message = parent.is_some_and(|it| {
            matches!(it, Node::Expr(new) if self.program().is_a(self.typed[new].ty, slc_defs::KnownClass::Throwable))
        });
        let name = match self.body()[expr].kind {
            _ if is_text => {
                if is_message {
                    "message"
                } else {
                    "text"
                }
            }
            ExprKind::Binary { operator: Add, .. } => "sum",
            ExprKind::Binary { operator: Subtract, .. } => "difference",
            ExprKind::Binary { operator: Multiply, .. } => "product",
            ExprKind::Binary { operator: Divide, .. } => "quotient",
            ExprKind::Binary { operator: Remainder, .. } => "remainder",
            ExprKind::Index { .. } if ty.primitive().is_some() => "element",
            _ if is_returned && ty.primitive().is_some() => "result",
            _ if ty == Ty::BOOLEAN => "condition",
            _ => return name_for_type(self.program(), ty),
        };
        name.to_owned()
    }

    /// The words of each name that suits a value of type `ty`, best first.
    pub(crate) fn value_names(&self, expr: ExprId, ty: Ty) -> Vec<Vec<String>> {
        let names = [self.own_name(expr), self.role(expr), Some(self.plain_name(expr, ty))];
        names.into_iter().flatten().map(|it| words(&it)).collect()
    }

    /// The first words of a constant string.
    pub(crate) fn text_words(&self, expr: ExprId) -> Option<Vec<String>> {
        let Some(Value::String(units)) = &self.typed[expr].constant else { return None };
        Some(first_words(&String::from_utf16_lossy(units)))
    }
}

/// The start of a text, without articles.
pub(crate) fn first_words(text: &str) -> Vec<String> {
    let mut words: Vec<_> = words(text).into_iter().filter(|it| !lists("a an the", it)).collect();
    // One more word is better than a name that breaks off just before its end.
    if words.len() > MAX_WORDS + 1 {
        words.truncate(MAX_WORDS);
    }
    words
}
