//! The dialects, and what each Java release adds to the grammar.

/// Whether a file may use SL's additions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Dialect {
    /// Java with SL's additions.
    Sl,
    /// Java alone.
    Java,
}

/// The language that a file is written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Language {
    /// Its dialect.
    pub dialect: Dialect,
    /// The Java release, from 8 to [`Self::LATEST_RELEASE`].
    pub release: u8,
}

impl Language {
    /// The newest Java release that is known.
    pub const LATEST_RELEASE: u8 = 25;

    /// Whether its release has `feature`.
    #[inline]
    pub fn has(self, feature: Feature) -> bool {
        self.release >= feature.release()
    }

    /// Whether `_` is a keyword, and not a name.
    pub fn reserves_underscore(self) -> bool {
        self.release >= 9
    }
}

/// The dialect at the latest release.
impl From<Dialect> for Language {
    fn from(dialect: Dialect) -> Self {
        Self { dialect, release: Self::LATEST_RELEASE }
    }
}

macro_rules! features {
    ($($name:ident $release:literal $plural:literal,)*) => {
        /// A part of the grammar that came after Java 8.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Feature {
            $(#[doc = concat!("Since Java ", $release, ": ", $plural, ".")] $name,)*
        }

        impl Feature {
            /// The first release in which it is no preview.
            #[inline]
            pub const fn release(self) -> u8 {
                match self {
                    $(Self::$name => $release,)*
                }
            }

            /// What messages call it.
            pub const fn plural(self) -> &'static str {
                match self {
                    $(Self::$name => $plural,)*
                }
            }
        }
    };
}

features! {
    Modules 9 "modules",
    PrivateInterfaceMethods 9 "private interface methods",
    AnonymousDiamond 9 "anonymous classes with `<>`",
    VariableResources 9 "existing variables as resources",
    Var 10 "`var` declarations",
    VarLambdaParameters 11 "`var` lambda parameters",
    SwitchExpressions 14 "switch expressions",
    SwitchRules 14 "arrow cases",
    MultipleCaseLabels 14 "cases with several labels",
    TextBlocks 15 "text blocks",
    SpaceEscapes 15 "`\\s` escapes",
    Records 16 "records",
    LocalEnumsAndInterfaces 16 "local enums and interfaces",
    InstanceofPatterns 16 "`instanceof` patterns",
    SealedClasses 17 "sealed classes",
    SwitchPatterns 21 "patterns and `null` in cases",
    RecordPatterns 21 "record patterns",
    UnnamedVariables 22 "unnamed variables and patterns",
    ModuleImports 25 "module imports",
    CompactSourceFiles 25 "top-level methods and fields",
    FlexibleConstructorBodies 25 "statements before `this(…)` or `super(…)`",
}
