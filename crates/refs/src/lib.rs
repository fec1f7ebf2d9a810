//! The Ref pass of slc: links, types, constants, flow and storage.
//!
//! This crate reads what `slc-defs` lowered, and never sees a syntax tree or a text offset.
//! [`check_file`] gives diagnostics. [`typed_body`] and [`declaration_links`] give what the same
//! code finds on the way, [`Program`] answers questions about classes and types, and [`Resolver`]
//! says what a name means at a place.

mod calls;
mod check;
mod classes;
mod constant;
mod declarations;
mod findings;
mod flow;
mod infer;
mod lints;
mod lombok;
mod patterns;
mod scope;
pub mod storage;
mod types;
mod typing;

pub use check::{
    BackEnd, CheckedFile, CheckedParts, Depth, check_edited_file, check_file, check_file_for,
    declaration_links, typed_body,
};
pub use classes::access::{Accessor, Route};
pub use classes::annotation_shape::{AnnotationElement, AnnotationShape};
pub use classes::cache::ClassCache;
pub use classes::facets::{FileFacets, declaring_facets, file_facets};
pub use classes::generics::{Generics, TypeParameter};
pub use classes::hierarchy::Hierarchy;
pub use classes::signatures::{Field, Formal, Method, Signature, Signatures, implied_modifiers};
pub use classes::supertypes::Supertypes;
pub use classes::uses::{Facet, Use};
pub use classes::{NotFunctional, Program};
pub use constant::{FieldConstants, Value, with_stack_room};
pub use declarations::{class_may_have, default_super_call, is_canonical, member_may_have};
pub use findings::{Link, Target};
pub use flow::{FragmentFlow, can_complete_normally, fragment_flow};
pub use lints::{all_hints, unused_imports};
pub use patterns::{TooComplex, Witness, uncovered_cases};
pub use scope::imports::{StaticImports, dotted_name, static_imports};
pub use scope::suggestions::closest;
pub use scope::{Binding, CodePlace, Definition};
pub use scope::{
    Candidate, Candidates, EnclosingClass, FieldLookup, Resolver, Scope, TypeLookup, VariableLookup,
};
pub use storage::Family;
use types::Reduction;
pub use types::{Strictness, Substitution, Ty, TyKind, TypeVariable, promote};
pub use typing::{
    Callee, Function, Meaning, Tables, TypedBody, TypedExpr, TypedLocal, TypedPattern, type_body,
};
