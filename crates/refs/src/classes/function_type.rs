//! The method that a lambda or a method reference implements (JLS 9.8, 9.9).

use std::sync::Arc;

use rustc_hash::FxHashSet;
use slc_defs::hir::{BoundKind, ClassKind, Modifiers};
use slc_defs::{ClassId, Db, KnownClass};

use super::uses::{Facet, Recorder, Use};
use crate::types::Types;
use crate::{Method, Program, Ty, TyKind};

/// Why a type is no functional interface.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum NotFunctional {
    /// An error that is already reported leaves it open.
    Unknown,
    /// It is no interface, or it is an annotation interface.
    NotInterface,
    /// It is sealed.
    Sealed,
    /// It has no abstract method.
    NoMethod,
    /// It has these two, and no one method can implement both.
    TwoMethods(Arc<Method>, Arc<Method>),
    /// Its one method has a `ref` parameter.
    RefParameter(Arc<Method>),
    /// No type is within both one of its wildcards and the bound of that parameter.
    NoParameterization,
}

type FunctionType = Result<Arc<Method>, NotFunctional>;

/// The function type of a class, and for a library class the classes in source that decide it, as
/// the results of two abstract methods do. No file has that class among its facets.
#[salsa::tracked]
fn function_type(db: &dyn Db, class: ClassId) -> (FunctionType, Box<[Use]>) {
    let recorder = Recorder::new(Program::new(db));
    let program = recorder.program();
    let found = program.single_abstract_method(&[program.this_type(class)]);
    let uses = recorder.into_uses().filter(|it| class.is_binary(db) && !it.class.is_binary(db));
    (found, uses.collect())
}

impl Program<'_> {
    /// The one abstract method that some interface types have between them.
    pub(super) fn single_abstract_method(self, interfaces: &[Ty]) -> FunctionType {
        let mut methods: Vec<Arc<Method>> = Vec::new();
        for (&ty, class) in interfaces.iter().filter_map(|ty| Some((ty, ty.class()?))) {
            let info = self.info(class);
            match info.header.kind {
                _ if self.may_lack_members(class) => return Err(NotFunctional::Unknown),
                ClassKind::Interface if !info.modifiers.contains(Modifiers::SEALED) => {}
                ClassKind::Interface => return Err(NotFunctional::Sealed),
                _ => return Err(NotFunctional::NotInterface),
            }
            let declared = self.hierarchy(class).all().flat_map(|it| self.signatures(it).methods());
            let mut seen = FxHashSet::default();
            let names = declared.filter(|it| it.modifiers.is_abstract()).map(|it| it.id.key.name);
            let members = names
                .filter(|&name| seen.insert(name))
                .flat_map(|it| self.methods_named(class, it));
            let open =
                members.filter(|it| it.modifiers.is_abstract() && !self.is_method_of_object(it));
            methods.extend(open.map(|method| self.method_in(ty, method)));
        }
        // In an intersection, one part may override another's method with a default.
        let is_overridden = |method: &Arc<Method>| {
            interfaces
                .iter()
                .filter_map(|it| it.class())
                .any(|class| self.has_overridden(class, method))
        };
        methods.retain(|method| !is_overridden(method));
        let (first, rest) = methods.split_first().ok_or(NotFunctional::NoMethod)?;
        let other_name = rest.iter().find(|it| it.id.key.name != first.id.key.name);
        match self.merge_abstract(&methods).filter(|_| other_name.is_none()) {
            Some(method) if method.formals.iter().any(|formal| formal.is_ref) => {
                Err(NotFunctional::RefParameter(method))
            }
            Some(method) => Ok(method),
            None if methods.iter().any(|method| method.is_broken()) => Err(NotFunctional::Unknown),
            None => {
                let other = other_name.or(rest.last()).unwrap_or(first);
                Err(NotFunctional::TwoMethods(first.clone(), other.clone()))
            }
        }
    }

    fn is_method_of_object(self, method: &Method) -> bool {
        let mut namesakes = self.declared_like(self.known(KnownClass::Object), method);
        namesakes.any(|it| it.modifiers.contains(Modifiers::PUBLIC))
    }

    /// The function type of a type without wildcards: its abstract method as a member of it.
    pub fn function_type(self, ty: Ty) -> Result<Arc<Method>, NotFunctional> {
        match ty.kind() {
            TyKind::Error => Err(NotFunctional::Unknown),
            TyKind::Class(class, _) if self.local(class).is_some() => self
                .single_abstract_method(&[self.this_type(class)])
                .map(|it| self.function_in(ty, &it)),
            TyKind::Class(class, _) => {
                let (declared, uses) =
                    function_type(self.db, self.record(class, Facet::FunctionType));
                uses.iter().for_each(|it| _ = self.record(it.class, it.facet));
                Ok(self.function_in(ty, declared.as_ref().map_err(Clone::clone)?))
            }
            TyKind::Intersection(parts) if parts.iter().all(|it| it.class().is_some()) => {
                let interfaces: Types =
                    parts.iter().copied().filter(|&it| it != self.object()).collect();
                self.single_abstract_method(&interfaces)
            }
            _ => Err(NotFunctional::NotInterface),
        }
    }

    /// `method` is in terms of the type parameters of the class of `ty`.
    fn function_in(self, ty: Ty, method: &Arc<Method>) -> Arc<Method> {
        match ty.arguments() {
            [] if self.is_raw(ty) => Arc::new(self.erased_method(method)),
            [] => method.clone(),
            _ => Arc::new(method.substituted(self.substitution(ty))),
        }
    }

    /// A functional interface type with the arguments that give its function these formals. Its
    /// other arguments stay as they are.
    pub(crate) fn with_formals(self, ty: Ty, formals: &[Ty]) -> Ty {
        let Some(class) = ty.class().filter(|_| ty.has_wildcard_argument()) else { return ty };
        let this = self.this_type(class);
        let mut values: Types = ty.arguments().into();
        if let Ok(declared) = self.function_type(this) {
            for (formal, &written) in declared.formals.iter().zip(formals) {
                crate::types::match_arguments(formal.ty, written, this.arguments(), &mut values);
            }
        }
        Ty::parameterized(class, &values)
    }

    /// The type with a bound in place of each wildcard, which a lambda can have (JLS 9.9).
    pub fn without_wildcards(self, ty: Ty) -> Option<Ty> {
        if let TyKind::Intersection(parts) = ty.kind() {
            let parts = parts.iter().map(|&part| self.without_wildcards(part));
            return Some(Ty::intersection(&parts.collect::<Option<Types>>()?));
        }
        let Some(class) = ty.class().filter(|_| ty.has_wildcard_argument()) else {
            return Some(ty);
        };
        let formals = self.substitution(ty).variables;
        let arguments = ty.arguments().iter().zip(formals).map(|(&argument, &formal)| {
            let TyKind::Wildcard(wildcard) = argument.kind() else { return Some(argument) };
            let declared = self.upper_bound(formal);
            let is_recursive = declared.mentions(&mut |part| formals.contains(&part));
            match wildcard {
                Some((BoundKind::Extends, bound))
                    if !is_recursive && declared != self.object() && bound.is_proper() =>
                {
                    self.greatest_lower_bound(&[declared, bound])
                }
                Some((_, bound)) => Some(bound),
                None => Some(if is_recursive { self.object() } else { declared }),
            }
        });
        Some(Ty::parameterized(class, &arguments.collect::<Option<Types>>()?))
    }
}
