//! The plain types in which editor features answer.

use std::fmt;

use camino::Utf8PathBuf;
use slc_defs::hir::ClassKind;
use slc_syntax::{TextRange, TextSize};

use crate::{Location, TextEdit};

/// What sort of thing a name stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum SymbolKind {
    /// A module.
    Module,
    /// A package.
    Package,
    /// A class, named or anonymous.
    Class,
    /// An interface.
    Interface,
    /// An enum.
    Enum,
    /// A record.
    Record,
    /// An annotation interface.
    Annotation,
    /// A type parameter of a class, method or constructor.
    TypeParameter,
    /// A method of a class or interface.
    Method,
    /// A function at the top level of a file.
    Function,
    /// A constructor.
    Constructor,
    /// A static or instance initialiser block.
    Initializer,
    /// A field that each object has.
    InstanceField,
    /// A `static` field.
    ClassField,
    /// A constant of an enum.
    EnumConstant,
    /// A component of a record.
    RecordComponent,
    /// A variable at the top level of a file.
    Global,
    /// A `static` variable in a method.
    StaticLocal,
    /// A local variable, a resource or a pattern variable.
    Local,
    /// A parameter of a method, constructor or lambda.
    Parameter,
    /// A statement's label.
    Label,
}

impl SymbolKind {
    pub(crate) fn of_class(kind: ClassKind) -> Self {
        match kind {
            ClassKind::Interface => Self::Interface,
            ClassKind::Enum => Self::Enum,
            ClassKind::Record => Self::Record,
            ClassKind::Annotation => Self::Annotation,
            ClassKind::Class
            | ClassKind::Globals
            | ClassKind::Compact
            | ClassKind::Unit
            | ClassKind::Missing => Self::Class,
        }
    }

    /// Whether it is a class or an interface of any sort.
    pub fn is_class(self) -> bool {
        matches!(self, Self::Class | Self::Interface | Self::Enum | Self::Record | Self::Annotation)
    }
}

/// A declaration.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symbol {
    /// Its simple name, never empty. An anonymous class is such as `<anonymous Runnable>`.
    pub name: String,
    /// Its sort.
    pub kind: SymbolKind,
    /// Its header, such as `static int max(int a, int b)`.
    pub signature: String,
    /// The qualified name of its class, or the package of a top-level class.
    pub container: Option<String>,
    /// Its name in the source, or the `{` of something that has none.
    pub location: Location,
    /// The whole declaration, which contains `location`.
    pub extent: TextRange,
}

/// A declaration with those inside it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DocumentSymbol {
    /// The declaration.
    pub symbol: Symbol,
    /// A class's members, or the classes declared in a member's code.
    pub children: Vec<DocumentSymbol>,
}

/// What to show about a name. Every part but `markdown` is plain text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hover {
    /// The name that it is about.
    pub location: Location,
    /// Its header as code, with a constant's value, such as `static final int SIZE = 32`.
    pub signature: String,
    /// What it is and where it lives, such as "parameter, slot 1" or "class field of p.Limits".
    pub description: String,
    /// What its documentation comment says and inherits, after a note if it is deprecated.
    pub documentation: Option<String>,
    /// The same as Markdown.
    pub markdown: Option<String>,
}

/// What one occurrence of a name does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Usage {
    /// It declares the name.
    Declaration,
    /// It reads a variable, or uses anything else.
    Read,
    /// It assigns, increments, passes with `ref`, or gives an element of an annotation its value.
    Write,
}

/// One occurrence of a name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reference {
    /// The identifier, the keyword of `this(…)`, `super(…)` or `::new`, the lone value of an
    /// annotation, or the `->` or `::` that implements a method. For an implicit `super()`, the name
    /// of the constructor or class that makes it.
    pub location: Location,
    /// What it does.
    pub usage: Usage,
}

/// The calls between two members.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Calls {
    /// The member at the other end. A caller may be a field or an initialiser block.
    pub symbol: Symbol,
    /// The called name in each call. These are in the caller's file.
    pub sites: Vec<Location>,
}

/// The changes that rename a symbol.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Rename {
    /// The edits, by path and offset. They name files by their present paths.
    pub edits: Vec<TextEdit>,
    /// The file to move after the edits, when it is named after a renamed class.
    pub moved_file: Option<FileMove>,
    /// The folders of a renamed package, to move after the edits. Where the new folder exists, each
    /// file and folder in the old one is listed instead.
    pub moved_folders: Vec<FileMove>,
}

impl Rename {
    /// Every file and folder to move.
    pub fn moves(&self) -> impl Iterator<Item = &FileMove> {
        self.moved_file.iter().chain(&self.moved_folders)
    }
}

/// A change of the path of a file or a folder.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileMove {
    /// The present path.
    pub from: Utf8PathBuf,
    /// The new path.
    pub to: Utf8PathBuf,
}

/// Why a rename is refused. It prints as a message for the user.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RenameError {
    /// No name of a variable, method, class, package or label is at that place.
    NoSymbol,
    /// This new name is not an identifier.
    InvalidName(String),
    /// This symbol, which would have to be renamed, belongs to the library.
    Library(String),
    /// The language declares this method, and so gives it its name.
    Implicit(String),
    /// Lombok generates this member or class, which is the symbol or is named after it.
    Generated(String),
    /// The symbol is declared in this file, which is loaded but not checked.
    OutsideWorkspace(Utf8PathBuf),
    /// This file is not checked, and uses the symbol or may do so.
    UsedOutsideWorkspace(Utf8PathBuf),
    /// This file uses the symbol or may do so, and has bytes that are not valid in its encoding.
    Undecoded(Utf8PathBuf),
    /// This name links to nothing, so it may be a use that would be left behind.
    Unlinked(Location),
    /// These paths are one file, which would have to be edited, and may mean two things.
    Linked(Utf8PathBuf, Utf8PathBuf),
    /// Two workspaces have different texts for this file.
    Unsaved(Utf8PathBuf),
    /// The folders are still being scanned, so uses could be missed.
    Scanning,
    /// A file that is moved would replace this one.
    FileExists(Utf8PathBuf),
    /// The new name would cause an error, or change what the program means.
    Conflict {
        /// Where.
        location: Location,
        /// What would happen there.
        reason: String,
    },
}

impl fmt::Display for RenameError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoSymbol => {
                write!(
                    formatter,
                    "there is no variable, method, class, package or label to rename here"
                )
            }
            Self::InvalidName(name) => write!(formatter, "`{name}` is not a valid name"),
            Self::Library(name) => {
                write!(formatter, "`{name}` belongs to the library and cannot be renamed")
            }
            Self::Implicit(name) => {
                write!(formatter, "`{name}` is declared by the language and cannot be renamed")
            }
            Self::Generated(name) => {
                write!(formatter, "Lombok generates `{name}`, and slc cannot rename that")
            }
            Self::OutsideWorkspace(path) => {
                write!(
                    formatter,
                    "it is declared in {path}, which is excluded or outside the workspace"
                )
            }
            Self::UsedOutsideWorkspace(path) => {
                write!(
                    formatter,
                    "{path} may use it and is excluded or outside the workspace: open that file"
                )
            }
            Self::Undecoded(path) => {
                write!(
                    formatter,
                    "{path} may use it and has bytes that slc cannot decode: open that file, or set \
                     `encoding` in slc.toml"
                )
            }
            Self::Unlinked(name) => {
                let (path, start, text) = (name.path(), name.start(), name.text());
                write!(
                    formatter,
                    "slc cannot tell what `{text}` means at {path}:{}:{}, so a use could be missed",
                    start.line, start.column
                )
            }
            Self::Linked(first, second) => {
                write!(formatter, "{first} and {second} are one file, so an edit would change both")
            }
            Self::Unsaved(path) => {
                write!(formatter, "another project reads {path} from disk: save it first")
            }
            Self::Scanning => {
                write!(formatter, "the workspace is still loading; try again in a moment")
            }
            Self::FileExists(path) => write!(formatter, "{path} already exists"),
            Self::Conflict { location, reason } => {
                let (path, start) = (location.path(), location.start());
                write!(formatter, "the new name conflicts at {path}:{}: {reason}", start.line)
            }
        }
    }
}

impl std::error::Error for RenameError {}

/// An identifier, and what it names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SemanticToken {
    /// Its bytes, which lie on one line.
    pub range: TextRange,
    /// The sort of what it names. In `new C()`, that is the class.
    pub kind: SymbolKind,
    /// What it does.
    pub usage: Usage,
    /// Whether what it names is static, by a modifier or by its place.
    pub is_static: bool,
    /// Whether it names a final variable.
    pub is_readonly: bool,
    /// Whether it names an abstract class or method.
    pub is_abstract: bool,
    /// Whether it names something in the library.
    pub is_library: bool,
}

/// A note to show inside the text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InlayHint {
    /// Where it goes.
    pub offset: TextSize,
    /// Its text, such as `width:` or `= 32`.
    pub label: String,
    /// Its sort.
    pub kind: InlayHintKind,
}

/// What an [`InlayHint`] tells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InlayHintKind {
    /// A parameter's name, before its argument.
    Parameter,
    /// The value of an array size or of a constant's initialiser, after it.
    Value,
    /// The inferred type of a `var` or of a lambda's parameter, after its name.
    Type,
}

/// Several lines that an editor can fold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fold {
    /// The text, with its braces or comment marks.
    pub range: TextRange,
    /// Its sort.
    pub kind: FoldKind,
}

/// What a [`Fold`] holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FoldKind {
    /// From a `{` to its `}`, from the `[` of a list literal to its `]`, or a text block.
    Block,
    /// A block comment, or a run of line comments.
    Comment,
    /// The imports.
    Imports,
}
