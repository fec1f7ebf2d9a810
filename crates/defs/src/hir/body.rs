//! A member's code, with the variables, scopes and classes declared in it.

use std::ops::Index;
use std::sync::Arc;

use la_arena::{Arena, Idx};

use super::{
    AnnotationGroup, ClassDecl, Expr, ExprId, ExprKind, ExprList, Ident, MemberDecl, MemberKey,
    Modifiers, Pattern, Span, Stmt, StmtId, StmtKind, StmtList, Switch, TokenIndex, TypeRef,
};

/// A local variable or parameter of a [`Body`].
pub type LocalId = Idx<Local>;
/// A scope of a [`Body`].
pub type ScopeId = Idx<Scope>;
/// A class declared in a [`Body`].
pub type LocalClassId = Idx<LocalClass>;
/// A type written in a [`Body`].
pub type TypeRefId = Idx<TypeRef>;

/// The code of one member of a top-level or member class. The classes declared inside it, at any
/// depth, keep their code in the same arenas.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Body {
    /// The member's header, shared with its class's scope.
    pub member: Arc<MemberDecl>,
    /// The member's own code.
    pub code: MemberCode,
    /// Every expression, each after its operands.
    pub exprs: Arena<Expr>,
    /// Every statement.
    pub stmts: Arena<Stmt>,
    /// Every pattern.
    pub patterns: Arena<Pattern>,
    /// Every parameter and local variable, in source order.
    pub locals: Arena<Local>,
    /// Every scope, in the order they open.
    pub scopes: Arena<Scope>,
    /// Every local and anonymous class, and their member classes, each before those inside it.
    pub classes: Arena<LocalClass>,
    /// The types that expressions and variables mention.
    pub types: Arena<TypeRef>,
    /// The type arguments written in a call, a `new`, a constructor call or a method reference, as
    /// in `a.<T>f()`, sorted by that expression.
    pub type_arguments: Box<[(ExprId, TypeRefId)]>,
    /// Where each pattern variable is in scope, or [may be](Local::escape), in no order.
    pub binding_ranges: Box<[BindingRange]>,
    /// What an [`ExprList`] indexes.
    pub expr_lists: Box<[ExprId]>,
    /// What a [`StmtList`] indexes.
    pub stmt_lists: Box<[StmtId]>,
    /// The UTF-16 text of every string literal, end to end.
    pub strings: Box<[u16]>,
    /// Whether a syntax error lies in the member.
    pub has_errors: bool,
}

/// The entry points of one member's code.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MemberCode {
    /// One local for each formal.
    pub parameters: Box<[LocalId]>,
    /// The block of a method, constructor or initialiser.
    pub block: Option<StmtId>,
    /// The first `this(…)` or `super(…)` that is a statement of a constructor's own block.
    pub constructor_call: Option<ExprId>,
    /// The annotations in the member's header and code, in source order, less those in the classes
    /// that it declares.
    pub annotations: Box<[AnnotationGroup]>,
    /// A field's initialiser, or an annotation element's default. That of an enum constant is a
    /// `new` of [`ElementRef::Own`](super::ElementRef::Own), whose tokens start at its name.
    pub initializer: Option<ExprId>,
    /// A sized field's sizes, outermost first. See [`Local::sizes`].
    pub sizes: ExprList,
    /// Whether this is a `final` or interface field whose initialiser is made only of literals
    /// other than `null`, simple and qualified names, casts, parentheses, `?:`, and unary and
    /// binary operators other than `++` and `--`.
    pub is_constant_shaped: bool,
}

/// How a local variable is declared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum LocalKind {
    /// A formal.
    Parameter,
    /// A declarator in a block or a `for` header. A static local has the `STATIC` modifier.
    Variable,
    /// The variable of a for-each.
    ForEach,
    /// The parameter of a `catch` with one type.
    Catch,
    /// The parameter of a `catch` with several.
    MultiCatch,
    /// A parameter of a lambda.
    LambdaParameter,
    /// A resource of a `try`.
    Resource,
    /// The variable of a type pattern.
    Binding,
}

/// A local variable or parameter.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Local {
    /// Its name. One named [`Name::UNDERSCORE`](crate::Name::UNDERSCORE) is never in scope, except
    /// in release 8, where that is a plain name.
    pub name: Ident,
    /// How it is declared.
    pub kind: LocalKind,
    /// Its modifiers as written, with `REF` and `SIZED`.
    pub modifiers: Modifiers,
    /// Its full type. That of a multi-catch parameter is its first alternative. The declarators
    /// of one declaration each have a copy, with the same span.
    pub ty: TypeRefId,
    /// If any bracket after the name holds a size, one entry for each of them, outermost first,
    /// with [`ExprKind::Missing`](super::ExprKind::Missing) for an empty one. Formals have none.
    pub sizes: ExprList,
    /// Its initialiser, in which the variable is already in scope.
    pub initializer: Option<ExprId>,
    /// The scope that declares it.
    pub scope: ScopeId,
    /// The innermost class of this body that contains it.
    pub class: Option<LocalClassId>,
    /// The nearest variable of the same name that is in scope here, in whichever class. For a
    /// pattern variable, also one that the same condition introduces in conflict with it, as in
    /// `a instanceof A x || b instanceof B x` (JLS 6.3.1).
    pub shadows: Option<LocalId>,
    /// For a pattern variable, the statement after which it may stay in scope. Later names resolve
    /// to it, and the typer falls back on `shadows` if the statement does not introduce it.
    pub escape: Option<Escape>,
}

/// An `if` or a loop that introduces a pattern variable if its branches end as JLS 6.3.2 says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Escape {
    /// The `if`, `while`, `do` or `for`.
    pub statement: StmtId,
    /// The value of its condition that binds the variable. Only an `if` with an `else` has `true`.
    pub when: bool,
}

/// Some tokens where a pattern variable is in scope. A variable may have several.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BindingRange {
    /// The variable.
    pub local: LocalId,
    /// The first token.
    pub first: TokenIndex,
    /// The last token, inclusive.
    pub last: TokenIndex,
}

/// What opens a scope.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ScopeKind {
    /// A member with code, here or in a local class. It holds the formals, and its block is a
    /// scope inside it.
    Member,
    /// A block.
    Block,
    /// A `for` or for-each statement.
    For,
    /// The braces of a `switch`.
    Switch,
    /// A `catch` clause, which holds its parameter.
    Catch,
    /// A `try` with resources, from its `(` to the end of its block.
    Resources,
    /// A lambda, which holds its parameters.
    Lambda,
    /// The braces of a class. That of a record starts at its components.
    Class(LocalClassId),
}

/// A region in which names are declared. An identifier's scope is the innermost that contains it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scope {
    /// What opens it.
    pub kind: ScopeKind,
    /// The scope around it. The first scope, of kind `Member`, has none.
    pub parent: Option<ScopeId>,
    /// Its tokens.
    pub span: Span,
}

/// Where a class stands in a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Placement {
    /// A statement. It is in scope from its own first token to the end of its scope.
    Local,
    /// The body of a `new` expression.
    Anonymous,
    /// A member of another class of this body.
    Member,
}

/// Which `this` the code at some place can use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Context {
    /// That of its class.
    #[default]
    Instance,
    /// None: it is in a static member, an interface's field or a global.
    Static,
    /// Only those of enclosing classes: it is inside a `this(…)` or `super(…)` call, or in a
    /// statement before [that call](MemberCode::constructor_call) (JLS 8.8.7).
    EarlyConstruction,
}

/// A class declared inside a body.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LocalClass {
    /// Its header and members.
    pub decl: ClassDecl,
    /// One entry for each of `decl.members`. A method without a block has no locals.
    pub code: Box<[MemberCode]>,
    /// Where it stands.
    pub placement: Placement,
    /// The context of the code that declares it. A member class has `Instance`.
    pub context: Context,
    /// The innermost class of this body that contains it.
    pub parent: Option<LocalClassId>,
    /// The member whose code declares it: one of `parent`, or the body's own. A member class has
    /// none.
    pub member: Option<MemberKey>,
    /// The scope that contains it.
    pub scope: ScopeId,
    /// Its tokens.
    pub span: Span,
}

impl Body {
    /// The type arguments written in `expr`.
    pub fn type_arguments(&self, expr: ExprId) -> impl Iterator<Item = TypeRefId> {
        let first = self.type_arguments.partition_point(|entry| entry.0 < expr);
        self.type_arguments[first..].iter().take_while(move |it| it.0 == expr).map(|it| it.1)
    }

    /// The expression inside any parentheses.
    pub fn without_parentheses(&self, mut expr: ExprId) -> ExprId {
        while let ExprKind::Parenthesized(inner) = self[expr].kind {
            expr = inner;
        }
        expr
    }

    /// Whether a variable is named as `x` or `this.x`, as a blank final field must be (JLS 16).
    pub fn is_named_directly(&self, variable: ExprId) -> bool {
        let ExprKind::Select { receiver, .. } = self[variable].kind else { return true };
        self[self.without_parentheses(receiver)].kind == ExprKind::This(None)
    }

    /// Whether `.name` may follow an expression without parentheses around it.
    pub fn is_primary(&self, id: ExprId) -> bool {
        use ExprKind::{Call, Index, Name, New, Parenthesized, Select, String};
        matches!(
            self[id].kind,
            Name { .. }
                | Select { .. }
                | Call { .. }
                | Index { .. }
                | New(_)
                | Parenthesized(_)
                | String(_)
        )
    }

    /// Every `switch`, and whether it is an expression.
    pub fn switches(&self) -> impl Iterator<Item = (&Switch, bool)> {
        let statements = self.stmts.values().filter_map(|it| match &it.kind {
            StmtKind::Switch(switch) => Some((&**switch, false)),
            _ => None,
        });
        statements.chain(self.exprs.values().filter_map(|it| match &it.kind {
            ExprKind::Switch(switch) => Some((&**switch, true)),
            _ => None,
        }))
    }

    /// The innermost scope that contains `token`.
    pub fn scope_at(&self, token: u32) -> Option<ScopeId> {
        // Scopes are in the order they open, so search for the last one that opens by `token`.
        let id = |index: u32| ScopeId::from_raw(index.into());
        let (mut opened, mut unopened) = (0, self.scopes.len() as u32);
        while opened < unopened {
            let middle = opened.midpoint(unopened);
            if self[id(middle)].span.first <= token {
                opened = middle + 1;
            } else {
                unopened = middle;
            }
        }
        let mut scope = opened.checked_sub(1).map(id);
        while let Some(id) = scope.filter(|&id| !self.scopes[id].span.contains(token)) {
            scope = self.scopes[id].parent;
        }
        scope
    }
}

macro_rules! index_arenas {
    ($($field:ident: $item:ty,)*) => {$(
        impl Index<Idx<$item>> for Body {
            type Output = $item;
            fn index(&self, id: Idx<$item>) -> &$item {
                &self.$field[id]
            }
        }
    )*};
}

index_arenas! {
    exprs: Expr,
    stmts: Stmt,
    patterns: Pattern,
    locals: Local,
    scopes: Scope,
    classes: LocalClass,
    types: TypeRef,
}

impl Index<ExprList> for Body {
    type Output = [ExprId];
    fn index(&self, list: ExprList) -> &[ExprId] {
        &self.expr_lists[list.range()]
    }
}

impl Index<StmtList> for Body {
    type Output = [StmtId];
    fn index(&self, list: StmtList) -> &[StmtId] {
        &self.stmt_lists[list.0.range()]
    }
}
