//! What the grammar allows at a place, read from the node that holds the token before it.

use slc_syntax::cst::{self, CstNode, CstToken};
use slc_syntax::{NodeKind as N, SyntaxNode, SyntaxToken, TokenKind as T};

use crate::edit::class_keyword;
use crate::features::typing_position::TypingPosition;

/// What can start at a place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Expected {
    /// No name that exists, but only these words.
    Keywords(&'static [&'static str]),
    /// A declaration directly in a file.
    TopLevel,
    Member,
    Parameter,
    Statement,
    Expression,
    /// The name of a class or a type variable.
    ReferenceType,
    /// That, or a primitive type.
    Type,
    /// The class after `outer.new`.
    InnerClass,
    /// A component of a record pattern.
    Pattern,
    /// A label in this `switch`.
    CaseLabel(SyntaxNode),
    /// The name after `break` or `continue`.
    Label,
    /// The name after `@`.
    AnnotationName,
    /// An element of this annotation, or if none comes before, a lone value.
    Element(cst::Annotation),
    Import,
    StaticImport,
    Package,
    Module,
}

/// What can be written at a place.
pub(super) struct CompletionContext {
    /// What the dotted path at the place is.
    pub(super) expected: Expected,
    /// The token before that path.
    pub(super) before: Option<SyntaxToken>,
    /// The `.` or `::` before the place.
    pub(super) separator: Option<SyntaxToken>,
}

const NEW_NAME: Expected = Expected::Keywords(&[]);
const DIRECTIVE: Expected =
    Expected::Keywords(&["requires", "exports", "opens", "uses", "provides"]);

impl CompletionContext {
    pub(super) fn at(position: &TypingPosition<'_>) -> Self {
        let mut previous = position.previous.clone();
        // The type arguments in `a.<T>f` stand between the dot and the name.
        if let Some(arguments) =
            previous.as_ref().filter(|it| it.token_kind() == T::Gt).and_then(SyntaxToken::parent)
            && matches!(parent_kind(&arguments), Some(N::MethodCall | N::MethodRef | N::FieldExpr))
        {
            previous = arguments.first_token().and_then(|open| open.previous_significant());
        }
        let new = previous.as_ref().filter(|it| it.token_kind() == T::New);
        if let Some(dot) =
            new.and_then(CstToken::previous_significant).filter(|it| it.token_kind() == T::Dot)
        {
            return Self { expected: Expected::InnerClass, before: None, separator: Some(dot) };
        }
        let separator =
            previous.clone().filter(|it| matches!(it.token_kind(), T::Dot | T::ColonColon));
        let mut before = previous;
        while let Some(dot) =
            before.as_ref().filter(|it| matches!(it.token_kind(), T::Dot | T::ColonColon))
        {
            match dot.previous_significant() {
                Some(name) if name.token_kind() == T::Ident => before = name.previous_significant(),
                _ => return Self { expected: Expected::Expression, before: None, separator },
            }
        }
        while let Some(annotation) = before.as_ref().and_then(type_annotation_ending_with) {
            before = annotation.first_token().and_then(|at| at.previous_significant());
        }
        let expected = match &before {
            None => Expected::TopLevel,
            Some(token) => {
                let follows_directly = separator.is_none() && position.is_on_line_of(token);
                in_file_header(token)
                    .or_else(|| after_opener(token))
                    .or_else(|| after_class_name(token))
                    .or_else(|| follows_directly.then(|| after_operand(token))?)
                    .unwrap_or_else(|| by_container(token, follows_directly))
            }
        };
        Self { expected, before, separator }
    }

    pub(super) fn is_method_reference(&self) -> bool {
        self.separator.as_ref().is_some_and(|it| it.token_kind() == T::ColonColon)
    }

    /// Whether the path starts with the name of a top-level package, whatever is in scope.
    pub(super) fn starts_with_package(&self) -> bool {
        matches!(self.expected, Expected::Import | Expected::StaticImport | Expected::Package)
    }

    /// Whether a class in scope may be named.
    pub(super) fn allows_types(&self) -> bool {
        match self.expected {
            Expected::Keywords(_) | Expected::Module | Expected::Label => false,
            Expected::Element(_) => self.allows_values(),
            _ => !self.starts_with_package(),
        }
    }

    /// Whether only a constant will do, as in a `case` label or an annotation.
    pub(super) fn needs_constant(&self) -> bool {
        let is_in_annotation = |token: &SyntaxToken| {
            let is_closed = token.token_kind() == T::CloseParen || token.parent_kind() == N::Path;
            !is_closed && has_ancestor(token, &[N::Annotation])
        };
        matches!(self.expected, Expected::CaseLabel(_))
            || self.before.as_ref().is_some_and(is_in_annotation)
    }

    /// Whether a variable or a method may be named.
    pub(super) fn allows_values(&self) -> bool {
        match self.expected {
            Expected::Element(_) => {
                self.before.as_ref().is_some_and(|it| it.token_kind() == T::OpenParen)
            }
            Expected::Statement
            | Expected::Expression
            | Expected::CaseLabel(_)
            | Expected::StaticImport => true,
            _ => false,
        }
    }
}

fn parent_kind(node: &SyntaxNode) -> Option<N> {
    node.parent().map(|parent| cst::node_kind(&parent))
}

/// The annotation that a token ends, unless that is a modifier or a value. It says nothing of what
/// follows it.
fn type_annotation_ending_with(token: &SyntaxToken) -> Option<SyntaxNode> {
    let annotation = match (token.token_kind(), token.parent_kind()) {
        (T::Ident, N::Path) => token.parent()?.parent()?,
        (T::CloseParen, _) => token.parent()?,
        _ => return None,
    };
    let is_on_type = !matches!(parent_kind(&annotation)?, N::Modifiers | N::AnnotationExpr);
    (cst::node_kind(&annotation) == N::Annotation && is_on_type).then_some(annotation)
}

fn has_ancestor(token: &SyntaxToken, kinds: &[N]) -> bool {
    token.parent_ancestors().any(|node| kinds.contains(&cst::node_kind(&node)))
}

/// In an import, a `package` line or a module declaration.
fn in_file_header(token: &SyntaxToken) -> Option<Expected> {
    let follows_import =
        || token.previous_significant().is_some_and(|it| it.token_kind() == T::Import);
    let directive = token.parent_ancestors().find_map(cst::Directive::cast);
    Some(match (token.token_kind(), token.parent_kind(), directive) {
        (T::Import, ..) => Expected::Import,
        (T::Package, ..) => Expected::Package,
        (T::Static, ..) if follows_import() => Expected::StaticImport,
        (T::Ident, ..) if token.text() == "module" && follows_import() => Expected::Module,
        (T::OpenBrace, N::ModuleDecl, _) | (T::Semicolon, _, Some(_)) => DIRECTIVE,
        (_, N::RequiresDirective, _) => Expected::Module,
        (_, N::ExportsDirective | N::OpensDirective, _) => Expected::Package,
        (_, N::Path, Some(cst::Directive::ProvidesDirective(_))) => Expected::Keywords(&["with"]),
        (
            _,
            N::Path,
            Some(cst::Directive::ExportsDirective(_) | cst::Directive::OpensDirective(_)),
        ) => Expected::Keywords(&["to"]),
        (_, N::Path, Some(_)) | (_, N::ModuleDecl, _) => NEW_NAME,
        (_, _, Some(cst::Directive::UsesDirective(_) | cst::Directive::ProvidesDirective(_))) => {
            Expected::ReferenceType
        }
        (_, N::DirectiveTargets, _) => Expected::Module,
        _ => return None,
    })
}

/// After a token that says by itself what follows.
fn after_opener(token: &SyntaxToken) -> Option<Expected> {
    let parent = token.parent()?;
    Some(match (token.token_kind(), token.parent_kind()) {
        (T::At, _) => Expected::AnnotationName,
        (T::New | T::Instanceof, N::NewExpr | N::NewArrayExpr | N::InstanceofExpr) => {
            Expected::Type
        }
        (T::Extends | T::Implements | T::Throws, _)
        | (_, N::ExtendsClause | N::ImplementsClause | N::PermitsClause | N::ThrowsClause)
        | (T::Super, N::Wildcard)
        | (T::Lt | T::Comma, N::TypeArgs)
        | (T::Amp, N::TypeParam | N::CastExpr)
        | (T::OpenParen | T::Pipe, N::CatchClause) => Expected::ReferenceType,
        (T::Lt | T::Comma, N::TypeParams) | (_, N::ClassKeyword | N::Var) => NEW_NAME,
        (T::Break | T::Continue, _) => Expected::Label,
        (T::Final, N::Modifiers) if parent_kind(&parent) == Some(N::CatchClause) => {
            Expected::ReferenceType
        }
        (T::Gt, N::TypeParams) if parent_kind(&parent) != Some(N::ClassDecl) => Expected::Member,
        (T::Ident, N::TypeParam) => Expected::Keywords(&["extends"]),
        (T::Question, N::Wildcard) => Expected::Keywords(&["extends", "super"]),
        (T::OpenParen | T::Comma, N::ParamList) => Expected::Parameter,
        (T::OpenParen | T::Comma, N::RecordPattern) => Expected::Pattern,
        (T::OpenParen | T::Comma, N::Annotation) => {
            Expected::Element(cst::Annotation::cast(parent)?)
        }
        (T::Case | T::Comma, N::SwitchCase) => Expected::CaseLabel(parent.parent()?),
        (T::CloseParen, N::ParamList)
            if matches!(parent_kind(&parent), Some(N::MethodDecl | N::ConstructorDecl)) =>
        {
            let class = parent.ancestors().nth(3).and_then(cst::ClassDecl::cast);
            let is_element = class.is_some_and(|it| class_keyword(&it) == Some(T::At));
            Expected::Keywords(if is_element { &["default"] } else { &["throws"] })
        }
        (kind, _) if kind.is_primitive_or_void() => NEW_NAME,
        _ => return None,
    })
}

/// Between a class's name and its braces, where only another clause can start.
fn after_class_name(token: &SyntaxToken) -> Option<Expected> {
    let stops = |node: &SyntaxNode| {
        matches!(cst::node_kind(node), N::ClassDecl | N::ClassBody | N::Modifiers | N::Param)
    };
    let class = cst::ClassDecl::cast(token.parent_ancestors().find(stops)?)?;
    let clauses: &[_] = match class_keyword(&class)? {
        T::Class => &["extends", "implements", "permits"],
        T::Interface => &["extends", "permits"],
        T::At => &[],
        _ => &["implements"],
    };
    // The clauses come in order, and only a sealed class has the last.
    let is_sealed = class.modifiers().is_some_and(|it| {
        it.syntax().children().any(|modifier| cst::node_kind(&modifier) == N::Sealed)
    });
    let clauses = clauses.strip_suffix(&["permits"]).filter(|_| !is_sealed).unwrap_or(clauses);
    let clause = token.parent_ancestors().find(|it| it.parent().as_ref() == Some(class.syntax()));
    let keyword = clause.and_then(|it| it.first_token());
    let written = clauses.iter().position(|it| keyword.as_ref().is_some_and(|k| k.text() == *it));
    Some(Expected::Keywords(&clauses[written.map_or(0, |last| last + 1)..]))
}

/// On the line of a type or an operand that has ended, where a name could only be a new one.
fn after_operand(token: &SyntaxToken) -> Option<Expected> {
    let is_in_annotation_name = token.parent_kind() == N::Path;
    let ends_operand = match (token.token_kind(), token.parent_kind()) {
        (T::Ident, N::Guard) => false,
        // Until something follows these, they parse as names.
        (T::Ident, _) => {
            !is_in_annotation_name && !matches!(token.text(), "ref" | "yield" | "sealed")
        }
        (T::CloseBracket | T::Ellipsis | T::This, _)
        | (T::Gt, N::TypeArgs)
        | (T::CloseParen, N::RecordPattern | N::ArgList) => true,
        (kind, _) => kind.is_literal(),
    };
    let pattern =
        token.parent_ancestors().take_while(|it| cst::node_kind(it) != N::SwitchCase).last();
    ends_operand.then(|| match (pattern.and_then(cst::Pattern::cast), token.parent_kind()) {
        (Some(_), N::Declarator | N::RecordPattern) => Expected::Keywords(&["when"]),
        (_, N::Declarator) => NEW_NAME,
        _ if has_ancestor(token, &[N::Block, N::Declarator]) => Expected::Keywords(&["instanceof"]),
        _ => NEW_NAME,
    })
}

/// A statement, a declaration or an expression, by what holds the place.
fn by_container(token: &SyntaxToken, is_same_line: bool) -> Expected {
    let (kind, parent) = (token.token_kind(), token.parent_kind());
    let mut around = token.parent_ancestors().skip(usize::from(kind == T::CloseBrace));
    let container = around.find(|it| {
        matches!(
            cst::node_kind(it),
            N::Block | N::SwitchStmt | N::SwitchExpr | N::ClassBody | N::SourceFile
        )
    });
    let modifiers = token.parent_ancestors().find(|it| cst::node_kind(it) == N::Modifiers);
    let modifiers =
        modifiers.filter(|it| it.text_range().end() == token.text_range().end() && kind != T::Eq);
    if modifiers.as_ref().is_some_and(|it| parent_kind(it) == Some(N::Param)) {
        return Expected::Parameter;
    }
    let starts_item = modifiers.is_some()
        || match (kind, parent) {
            (T::OpenBrace | T::CloseBrace, N::ArrayInitializer) | (T::Semicolon, N::ForStmt) => {
                false
            }
            (T::OpenBrace | T::CloseBrace | T::Semicolon | T::Else | T::Do, _)
            | (T::Colon | T::Arrow, N::SwitchCase | N::LabeledStmt)
            | (T::CloseParen, N::IfStmt | N::WhileStmt | N::ForStmt | N::ForEachStmt)
            | (T::OpenParen, N::ForStmt | N::ForEachStmt | N::Resources) => true,
            (T::Ident, _) if token.text() == "sealed" => true,
            // A `;` may be missing at the end of the line before.
            (T::Ident | T::CloseParen | T::CloseBracket, _) => !is_same_line,
            _ => {
                kind.is_modifier() && parent != N::MethodDecl || kind.is_literal() && !is_same_line
            }
        };
    match container.map_or(N::SourceFile, |it| cst::node_kind(&it)) {
        N::ClassBody if starts_item || parent == N::ClassBody => Expected::Member,
        N::SourceFile if starts_item => Expected::TopLevel,
        _ if starts_item => Expected::Statement,
        _ => Expected::Expression,
    }
}
