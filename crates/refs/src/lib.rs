//! The Ref pass of slc: links, types, constants, flow and storage.
//!
//! This crate reads what `slc-defs` lowered, and never sees a syntax tree or a text offset.
//! [`check_file`] gives diagnostics. [`type_body`] and [`declaration_links`] give what the same
//! code finds on the way, and [`Program`] answers questions about classes and types.

mod check;
mod constant;
mod declarations;
mod findings;
mod flow;
mod local_classes;
mod program;
mod resolve;
pub mod storage;
mod types;
mod typing;

pub use check::{Depth, check_file, declaration_links, receivers};
pub use constant::{FieldConstants, Value};
pub use declarations::default_super_call;
pub use findings::{Link, Target};
pub use program::Program;
pub use resolve::access::{Accessor, Route};
pub use resolve::hierarchy::Hierarchy;
pub use resolve::imports::{StaticImports, static_imports};
pub use resolve::overload::Choice;
pub use resolve::signatures::{Field, Formal, Method, Signature, Signatures, implied_modifiers};
pub use resolve::suggestions::closest;
pub use resolve::supertypes::Supertypes;
pub use resolve::type_lookup::{TypeLookup, TypeScope};
pub use storage::{Family, local_slots};
pub use types::{Element, Intersection, Strictness, Ty, promote};
pub use typing::{
    Callee, Meaning, Tables, TypedBody, TypedExpr, TypedLocal, type_body, without_parentheses,
};
