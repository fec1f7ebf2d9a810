//! The types of the typed tree, as values that can be taken apart.

use serde::Serialize;
use slc_defs::hir::BoundKind;
use slc_refs::{Ty, TyKind};

use super::builder::Builder;

/// A type.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Type {
    /// What sort it is.
    pub kind: TypeKind,
    /// It with its packages and arguments, such as `java.util.List<java.lang.String>`.
    pub name: String,
    /// The [id](super::Reference::symbol) of a class, or of the class that a variable is erased to.
    pub symbol: Option<&'static str>,
    /// The indices of a class's arguments, an array's component, a wildcard's bound, or the parts
    /// of an intersection. An inner class has the arguments of the classes around it first.
    pub parts: Vec<u32>,
}

/// The sorts of type.
#[allow(missing_docs)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum TypeKind {
    Primitive,
    Void,
    Null,
    Class,
    Array,
    Variable,
    /// A variable that capture or inference made.
    Capture,
    /// `?`, or `? extends T`.
    Wildcard,
    /// `? super T`.
    SuperWildcard,
    Intersection,
    /// It is unknown, because of an error.
    Error,
}

impl Builder<'_> {
    /// The index of a type, which is added if it is new.
    pub(super) fn type_id(&mut self, ty: Ty) -> u32 {
        if let Some(&id) = self.type_ids.get(&ty) {
            return id;
        }
        let (kind, parts) = match ty.kind() {
            TyKind::Primitive(_) => (TypeKind::Primitive, Vec::new()),
            TyKind::Void => (TypeKind::Void, Vec::new()),
            TyKind::Null => (TypeKind::Null, Vec::new()),
            TyKind::Class(_, arguments) => (TypeKind::Class, arguments.to_vec()),
            TyKind::Array(component) => (TypeKind::Array, vec![component]),
            TyKind::Variable(_) => (TypeKind::Variable, Vec::new()),
            TyKind::Fresh => (TypeKind::Capture, Vec::new()),
            TyKind::Wildcard(Some((BoundKind::Super, bound))) => {
                (TypeKind::SuperWildcard, vec![bound])
            }
            TyKind::Wildcard(bound) => (TypeKind::Wildcard, Vec::from_iter(bound.map(|it| it.1))),
            TyKind::Intersection(parts) => (TypeKind::Intersection, parts.to_vec()),
            TyKind::Error | TyKind::Inference(_) => (TypeKind::Error, Vec::new()),
        };
        let has_class = matches!(kind, TypeKind::Class | TypeKind::Variable | TypeKind::Capture);
        let class = has_class.then(|| self.program().erasure(ty).class()).flatten();
        let described = Type {
            kind,
            name: self.program().qualified_type_name(ty),
            symbol: class.map(|it| self.class_symbol(it)),
            parts: parts.into_iter().map(|it| self.type_id(it)).collect(),
        };
        self.tree.types.push(described);
        *self.type_ids.entry(ty).or_insert(self.tree.types.len() as u32 - 1)
    }
}
