//! What the compiler knows of a file, as plain values: the answers behind `slc trace` and
//! `slc show`, and the questions about scopes, classes and types that rest on them.
//!
//! Each is a method of [`Snapshot`](crate::Snapshot), and gives what it can for a broken file.
//!
//! ```
//! use slc_ide::{Change, MemoryLoader, Options, Workspace};
//!
//! let mut workspace = Workspace::with_loader(Options::default(), MemoryLoader::default());
//! workspace.apply([Change::set_text("/demo/A.sl", "class A { int x; }")]);
//! let scopes = workspace.snapshot().scopes("/demo/A.sl".into())?.scopes;
//! assert_eq!(scopes[1].name, "A");
//! assert_eq!(scopes[1].symbols[0].name, "x");
//! # Ok::<(), slc_ide::Cancelled>(())
//! ```

mod bytecode;
mod classes;
mod constant;
mod expression_types;
mod frames;
mod links;
mod resolution;
mod scopes;
mod selection;
mod symbol;
mod syntax;
mod trace;
mod tree;
mod vars;

pub use bytecode::{Bytecode, ClassBytecode, Handler, MethodBytecode, Operation};
pub use classes::Class;
pub use constant::{Constant, ConstantValue};
pub use expression_types::{ExpressionType, TypePart};
pub use frames::{ClassLayout, FieldAccess, Frames, Instruction, MethodFrame};
pub use links::{Link, LinkKind, Links};
pub use resolution::Resolution;
pub use scopes::{Scope, ScopeId, ScopeKind, Scopes, Supertype};
pub use selection::Selection;
pub use slc_refs::Family;
pub use slc_syntax::{NodeKind, SyntaxKind, SyntaxNode, SyntaxToken, TokenKind};
pub(crate) use symbol::Describer;
pub use symbol::{Place, Symbol};
pub use syntax::{Syntax, SyntaxElement};
pub use trace::{Trace, TraceEvent};
pub use tree::{Construct, Conversion, Dispatch, Reference, Role, Tree, TreeNode, Type, TypeKind};
pub use vars::{MethodFormals, Var, Vars};
