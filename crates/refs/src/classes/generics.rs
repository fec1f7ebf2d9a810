//! Type parameters and their bounds, and supertypes with their type arguments (JLS 8.1.2, 8.4.4).

use slc_defs::hir::{ClassKind, MemberKey, TypeParameterDecl};
use slc_defs::{ClassId, Db, KnownClass};

use super::uses::Facet;
use crate::findings::Findings;
use crate::types::Types;
use crate::{Program, Resolver, Ty, TypeVariable};

/// A type parameter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TypeParameter {
    /// The variable that it declares.
    pub variable: Ty,
    /// Its bound: `Object` if it has none, and an intersection if it has several.
    pub bound: Ty,
}

/// The generic part of a class's header. It is empty if finding it needs it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Generics {
    /// Its own type parameters.
    pub parameters: Box<[TypeParameter]>,
    /// Those of its direct supertypes that have type arguments.
    pub(crate) parameterized: Box<[Ty]>,
}

pub(crate) fn variables(
    class: ClassId,
    method: Option<MemberKey>,
    written: &[TypeParameterDecl],
) -> impl Iterator<Item = Ty> {
    let each = (0..).zip(written);
    each.map(move |(position, it)| {
        TypeVariable { class, method, position, name: it.name.name }.into()
    })
}

pub(super) fn this_type(program: Program<'_>, class: ClassId) -> Ty {
    let info = program.info(class);
    let outer = info.enclosing_instance().map_or(&[][..], |it| program.this_type(it).arguments());
    let own = variables(class, None, &info.header.type_parameters);
    Ty::parameterized(class, &outer.iter().copied().chain(own).collect::<Types>())
}

// `extends A<B.Inner>` needs the supertypes of `B`, which may lead back here.
#[salsa::tracked(cycle_result = cyclic)]
pub(super) fn class_generics(db: &dyn Db, class: ClassId) -> Generics {
    resolve(Program::new(db), class)
}

fn cyclic(_: &dyn Db, _: salsa::Id, _: ClassId) -> Generics {
    Generics::default()
}

pub(super) fn resolve(program: Program<'_>, class: ClassId) -> Generics {
    let (header, resolver) = (&program.info(class).header, Resolver::of_header(program, class));
    let findings = &mut Findings::silent(class);
    let written = header.superclass.iter().chain(&header.interfaces);
    let written = written.map(|it| resolver.resolve_type(it, findings));
    let implied = (header.kind == ClassKind::Enum)
        .then(|| Ty::parameterized(program.known(KnownClass::Enum), &[class.into()]));
    // `extends A<?>` is an error, and is read as raw.
    let is_parameterized = |ty: &Ty| !ty.arguments().is_empty() && !ty.has_wildcard_argument();
    let parameterized = implied.into_iter().chain(written).filter(is_parameterized).collect();
    let parameters = resolver.resolve_parameters(class, None, &header.type_parameters, findings);
    Generics { parameters, parameterized }
}

/// Apart from the method's signature, whose types are checked against these.
#[salsa::tracked(returns(deref))]
fn method_type_parameters(db: &dyn Db, class: ClassId, key: MemberKey) -> Vec<TypeParameter> {
    resolve_method_parameters(Program::new(db), class, key)
}

fn resolve_method_parameters(
    program: Program<'_>,
    class: ClassId,
    key: MemberKey,
) -> Vec<TypeParameter> {
    let scope = program.scope(class);
    let Some(decl) = scope.position(key).map(|at| &scope.outline.members[at]) else {
        return Vec::new();
    };
    let (resolver, findings) =
        (Resolver::of_member(program, class, decl), &mut Findings::silent(class));
    resolver.resolve_parameters(class, Some(key), &decl.type_parameters, findings).into()
}

impl Resolver<'_> {
    /// Resolves the bounds of the type parameters of `class` or of its `method`. A bound that leads
    /// back to its own variable is unknown.
    pub(crate) fn resolve_parameters(
        self,
        class: ClassId,
        method: Option<MemberKey>,
        written: &[TypeParameterDecl],
        findings: &mut Findings,
    ) -> Box<[TypeParameter]> {
        let each = variables(class, method, written).zip(written).map(|(variable, decl)| {
            let bounds = decl.bounds.iter().map(|it| self.resolve_variable_type(it, findings));
            let bounds: Types = bounds.collect();
            let is_sound = |bound: &Ty| {
                bound.class().is_some() || (bound.is_type_variable() && bounds.len() == 1)
            };
            let bound = match &*bounds {
                [] => self.program.object(),
                _ if bounds.iter().all(is_sound) => Ty::intersection(&bounds),
                _ => Ty::ERROR,
            };
            TypeParameter { variable, bound }
        });
        let mut parameters: Box<[_]> = each.collect();
        for position in 0..parameters.len() {
            let own = parameters[position];
            let next = |ty: &Ty| Some(parameters.iter().find(|it| it.variable == *ty)?.bound);
            let mut chain = std::iter::successors(Some(own.bound), next).take(parameters.len());
            if chain.any(|bound| bound == own.variable) {
                parameters[position].bound = Ty::ERROR;
            }
        }
        parameters
    }
}

impl<'a> Program<'a> {
    /// The bound that a type variable is declared with.
    pub(crate) fn declared_bound(self, variable: TypeVariable) -> Ty {
        let parameters = match variable.method {
            None => &self.generics(variable.class).parameters,
            Some(key) => self.method_type_parameters(variable.class, key),
        };
        parameters.get(variable.position as usize).map_or(Ty::ERROR, |parameter| parameter.bound)
    }

    fn method_type_parameters(self, class: ClassId, key: MemberKey) -> &'a [TypeParameter] {
        match self.local(class) {
            Some(local) => local.type_parameters.get(&key).unwrap_or_else(|| {
                local.type_parameters.insert(key, resolve_method_parameters(self, class, key))
            }),
            None => match (self.record(class, Facet::Member(key.name)), self.cache) {
                (_, Some(cache)) => {
                    cache.classes.get(class).type_parameters.get_or_insert_with(key, || {
                        resolve_method_parameters(self.shared(), class, key)
                    })
                }
                (_, None) => method_type_parameters(self.db, class, key),
            },
        }
    }

    /// The direct supertypes of a class type with their arguments, the superclass first.
    pub fn direct_supertypes(self, ty: Ty) -> impl DoubleEndedIterator<Item = Ty> + 'a {
        ty.class().into_iter().flat_map(move |class| {
            let parameterized = &self.generics(class).parameterized;
            self.supertypes(class).all().map(move |above| {
                let written = parameterized.iter().find(|it| it.class() == Some(above));
                written.map_or(above.into(), |&it| self.through(ty, it))
            })
        })
    }
}
