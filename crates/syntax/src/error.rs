//! What the lexer and the parser report.

use rowan::TextRange;

/// The family that an error belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ErrorKind {
    /// The text does not follow the grammar.
    Syntax,
    /// A literal is malformed or out of range.
    InvalidLiteral,
    /// A Java construct that SL lacks.
    Unsupported,
    /// One of SL's additions, in a Java file.
    AdditionInJava,
    /// The file is too large or too deeply nested.
    Limit,
}

/// One error, starting on the line where javac reports it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SyntaxError {
    /// Its family.
    pub kind: ErrorKind,
    /// The bytes at fault. The range is empty where something is missing.
    pub range: TextRange,
    /// What is wrong.
    pub message: String,
    /// What to do about it.
    pub help: Option<String>,
    /// Text that fixes the error when inserted at the start of `range`.
    pub insert: Option<&'static str>,
}

impl SyntaxError {
    pub(crate) fn new(kind: ErrorKind, range: TextRange, message: impl Into<String>) -> Self {
        Self { kind, range, message: message.into(), help: None, insert: None }
    }

    pub(crate) fn syntax(range: TextRange, message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Syntax, range, message)
    }

    pub(crate) fn with_help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }
}

/// A Java construct that SL lacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unsupported {
    Generics,
    Lambda,
    MethodReference,
    Enum,
    Record,
    AnnotationDeclaration,
    Sealed,
    Module,
    Var,
    TextBlock,
    ArrowCase,
    SwitchExpression,
    Pattern,
    NullCase,
    Resources,
    IntersectionCast,
    UnicodeEscape,
}

impl Unsupported {
    pub(crate) fn at(self, range: TextRange) -> SyntaxError {
        let (subject, help) = match self {
            Self::Generics => ("generics are", "remove the `<…>`, and use `Object` and casts"),
            Self::Lambda => ("lambdas are", "use an anonymous class"),
            Self::MethodReference => ("method references are", "use an anonymous class"),
            Self::Enum => ("`enum` declarations are", "use a class with `static final` constants"),
            Self::Record => ("`record` declarations are", "use a class with `final` fields"),
            Self::AnnotationDeclaration => {
                ("annotation declarations are", "remove it: annotations need no declaration")
            }
            Self::Sealed => ("sealed classes are", "remove `sealed`, `non-sealed` and `permits`"),
            Self::Module => ("modules are", "remove the declaration: packages need no module"),
            Self::Var => ("`var` is", "write the variable's type"),
            Self::TextBlock => ("text blocks are", "join ordinary strings with `+`"),
            Self::ArrowCase => ("arrow cases are", "write `case …:` and end it with `break;`"),
            Self::SwitchExpression => {
                ("switch expressions are", "assign to a variable in a `switch` statement")
            }
            Self::Pattern => ("patterns are", "test with `instanceof`, then cast"),
            Self::NullCase => ("`case null` is", "test for `null` before the `switch`"),
            Self::Resources => ("try-with-resources is", "close the resource in a `finally` block"),
            Self::IntersectionCast => ("intersection casts are", "cast to one type at a time"),
            Self::UnicodeEscape => {
                ("`\\u` escapes outside literals are", "write the character itself")
            }
        };
        SyntaxError::new(ErrorKind::Unsupported, range, format!("{subject} not supported in SL"))
            .with_help(help)
    }
}
