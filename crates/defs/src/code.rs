//! The registry of diagnostic codes. Each needs a file of its name in `explanations/`.

use slc_syntax::ErrorKind;

/// How much a diagnostic matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Severity {
    /// Shown only in an editor's open files.
    Hint,
    /// Suspect, but the program is valid.
    Warning,
    /// The program is invalid.
    Error,
}

macro_rules! codes {
    ($($severity:ident { $($variant:ident = $name:literal: $summary:literal,)* })*) => {
        /// A kind of diagnostic.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Code { $($(#[doc = $summary] $variant,)*)* }

        impl Code {
            /// Every code.
            pub const ALL: &[Self] = &[$($(Self::$variant,)*)*];

            /// Its kebab-case name.
            pub fn name(self) -> &'static str {
                match self { $($(Self::$variant => $name,)*)* }
            }

            /// What it means, in a sentence.
            pub fn summary(self) -> &'static str {
                match self { $($(Self::$variant => $summary,)*)* }
            }

            /// The rule behind it, in Markdown. Unless no source text can cause it, a failing
            /// example follows, with a comment on the line reported, and then a fixed one.
            pub fn explanation(self) -> &'static str {
                match self {
                    $($(Self::$variant => include_str!(concat!("../explanations/", $name, ".md")),)*)*
                }
            }

            /// Its severity unless configured otherwise.
            pub fn severity(self) -> Severity {
                match self { $($(Self::$variant => Severity::$severity,)*)* }
            }
        }
    };
}

codes! {
    Error {
        Syntax = "syntax": "The text does not follow the grammar.",
        InvalidLiteral = "invalid-literal": "A literal is malformed or out of range.",
        NewerFeature = "newer-feature": "A feature needs a later Java release.",
        Limit = "limit": "A file or a construct is larger than slc takes.",
        UnreadableFile = "unreadable-file": "A file could not be read.",
        InternalError = "internal-error": "slc failed on a file, through a fault of its own.",

        UndefinedName = "undefined-name": "Nothing in scope has this name.",
        UsedBeforeDeclaration = "used-before-declaration": "A variable is used before it is declared.",
        Redeclared = "redeclared": "A name is declared twice in one scope.",
        AmbiguousName = "ambiguous-name": "A name means two things at once.",
        PrivateAccess = "private-access": "A private member is used outside its top-level class.",
        ProtectedAccess = "protected-access": "A protected member is used where it is not visible.",
        PackageAccess = "package-access": "Something that is not public is used from another package.",
        ModuleAccess = "module-access": "A package is used from a module that cannot see it.",
        PreviewApi = "preview-api": "A class or member of the library is only a preview.",
        StaticContext = "static-context": "Static code uses something that needs an instance.",
        BeforeConstructorCall = "before-constructor-call": "The object is used before `this(…)` or `super(…)` returns.",
        EnclosingInstance = "enclosing-instance": "An enclosing instance is missing or not wanted.",
        InvalidImport = "invalid-import": "An import names a class by other than its own name.",
        InvalidModule = "invalid-module": "A module declaration, or a file of a module, breaks the rules for modules.",
        FileName = "file-name": "A public class is not in a file of its name.",

        InvalidModifier = "invalid-modifier": "A modifier is not allowed here, or not with another.",
        InvalidAnnotation = "invalid-annotation": "An annotation has the wrong elements or values, or says what is not so.",
        MisplacedAnnotation = "misplaced-annotation": "An annotation may not stand here, or not twice.",
        MethodBody = "method-body": "A method lacks a body that it needs, or has one that it may not.",
        VoidVariable = "void-variable": "`void` is used as the type of a value.",
        CyclicInheritance = "cyclic-inheritance": "A class inherits from itself.",
        InvalidSupertype = "invalid-supertype": "A class cannot extend or implement this type.",
        InvalidBound = "invalid-bound": "A type parameter's bound, or a cast with `&`, names a type that it may not.",
        InvalidSealing = "invalid-sealing": "A sealed class and its subclasses do not agree.",
        InvalidRecord = "invalid-record": "A record's component, accessor or canonical constructor breaks a rule.",
        InvalidAnnotationInterface = "invalid-annotation-interface": "An annotation interface or its element breaks a rule.",
        MissingMain = "missing-main": "A compact source file has no `main` method to launch.",
        NameClash = "name-clash": "Two methods differ only in what erasure removes.",
        InvalidOverride = "invalid-override": "A method cannot override or hide the one it inherits.",
        NothingOverridden = "nothing-overridden": "A method marked `@Override` overrides nothing.",
        InheritanceConflict = "inheritance-conflict": "A class inherits two methods that clash.",
        MissingImplementation = "missing-implementation": "A class that is not abstract has an abstract method.",
        ConstructorCycle = "constructor-cycle": "A constructor calls itself.",
        MisplacedConstructorCall = "misplaced-constructor-call": "`this(…)` or `super(…)` stands where it may not.",

        TypeMismatch = "type-mismatch": "A value has the wrong type for its place.",
        InvalidTypeArgument = "invalid-type-argument": "Type arguments do not fit a class's or a method's type parameters.",
        InvalidTypeVariable = "invalid-type-variable": "A type variable stands where only a class can.",
        UncheckedType = "unchecked-type": "The running program would need a type that is erased.",
        CannotInfer = "cannot-infer": "No type fits a type argument or a `var`.",
        InvalidLambda = "invalid-lambda": "A lambda does not fit the type that it is given.",
        InvalidMethodReference = "invalid-method-reference": "A method reference does not fit the type that it is given.",
        InvalidPattern = "invalid-pattern": "A pattern cannot match a value of this type.",
        InvalidCase = "invalid-case": "A case of a `switch` can never match, or is written wrongly.",
        InvalidResource = "invalid-resource": "A `try` cannot close this.",
        InvalidOperand = "invalid-operand": "An operator does not apply to these types.",
        InvalidCast = "invalid-cast": "No value of one type can be of the other.",
        NotAVariable = "not-a-variable": "Something that is not a variable is assigned.",
        NotAValue = "not-a-value": "A class, a package or a `void` call is used as a value.",
        NoMatchingMethod = "no-matching-method": "No method or constructor takes these arguments.",
        AmbiguousCall = "ambiguous-call": "Several methods fit a call, and none fits best.",
        InvalidCall = "invalid-call": "This method cannot be called in this way.",
        AbstractInstantiation = "abstract-instantiation": "`new` names an abstract class or an interface.",
        NotConstant = "not-constant": "A constant expression is required.",
        DuplicateCase = "duplicate-case": "A `switch` has the same label twice.",
        InvalidJump = "invalid-jump": "A `break`, `continue`, `yield` or `return` has nowhere to go.",
        InvalidArraySize = "invalid-array-size": "A sized array has a size or initialiser that it may not.",
        IndexOutOfBounds = "index-out-of-bounds": "A constant index lies outside a sized array.",
        InvalidRef = "invalid-ref": "A `ref` parameter or argument breaks the rules for `ref`.",

        Unassigned = "unassigned": "A variable may not have a value yet.",
        FinalAssignment = "final-assignment": "A final variable or a sized array is assigned again.",
        InvalidCapture = "invalid-capture": "A class, lambda or guard uses a local variable that may change.",
        Unreachable = "unreachable": "A statement can never run.",
        MissingReturn = "missing-return": "A method or lambda can end without returning a value.",
        MissingYield = "missing-yield": "A case of a `switch` expression can end without giving a value.",
        NotExhaustive = "not-exhaustive": "A `switch` that must cover every value does not.",
        InitializerCannotComplete = "initializer-cannot-complete": "An initialiser block can never end normally.",
        UnhandledException = "unhandled-exception": "A checked exception is neither caught nor declared.",
        InvalidCatch = "invalid-catch": "A `catch` can never catch anything.",
        IllegalForwardReference = "illegal-forward-reference": "In a Java file, an initialiser reads a field declared after it.",
        NeedsLombok = "needs-lombok": "A file that uses Lombok cannot be built by slc.",
    }
    Warning {
        ForwardReference = "forward-reference": "An initialiser reads a field that has no value yet.",
        InvalidEncoding = "invalid-encoding": "A file has bytes that are not valid text.",
        UnsupportedLombok = "unsupported-lombok": "A feature of Lombok is not checked.",
        StringIdentity = "string-identity": "`==` or `!=` compares two strings as objects, not by their text.",
        SelfAssignment = "self-assignment": "A variable is assigned to itself.",
        EmptyIf = "empty-if": "A stray `;` is all that an `if` controls.",
        DivisionByZero = "division-by-zero": "An integer is divided by a constant zero.",
    }
    Hint {
        UnusedLocal = "unused-local": "A local variable is never read.",
        UnusedImport = "unused-import": "An import is never used.",
        UnusedPrivate = "unused-private": "A private member or class is never used.",
        Unchecked = "unchecked": "A conversion, cast or call rests on type arguments that nothing checks.",
        RawType = "raw-type": "A generic class is named without type arguments.",
        Deprecated = "deprecated": "Something that is deprecated is used.",
        DeprecatedForRemoval = "deprecated-for-removal": "Something that is to be removed is used.",
        FallThrough = "fall-through": "A case of a `switch` runs on into the next.",
    }
}

impl Code {
    /// The code with this name.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|code| code.name() == name)
    }

    /// Its name in javac's `-Xlint` and in `@SuppressWarnings`, if javac has the same warning.
    pub fn javac_key(self) -> Option<&'static str> {
        Some(match self {
            Self::EmptyIf => "empty",
            Self::DivisionByZero => "divzero",
            Self::Unchecked => "unchecked",
            Self::RawType => "rawtypes",
            Self::Deprecated => "deprecation",
            Self::DeprecatedForRemoval => "removal",
            Self::FallThrough => "fallthrough",
            _ => return None,
        })
    }
}

impl From<ErrorKind> for Code {
    fn from(kind: ErrorKind) -> Self {
        match kind {
            ErrorKind::Syntax => Self::Syntax,
            ErrorKind::InvalidLiteral => Self::InvalidLiteral,
            ErrorKind::NewerFeature => Self::NewerFeature,
            ErrorKind::Limit => Self::Limit,
        }
    }
}
