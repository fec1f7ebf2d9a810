//! The methods that a call may mean (JLS 15.12.1).

use std::sync::Arc;

use slc_defs::hir::{BoundKind, Modifiers};
use slc_defs::{ClassId, KnownClass, Name};
use smallvec::SmallVec;

use super::{EnclosingClass, Resolver, Scope};
use crate::{Method, Program, Route, Ty, static_imports};

/// A method, and the type that it was found in.
#[derive(Clone, Copy, Debug)]
pub struct Candidate<'a> {
    /// The method as it is declared.
    pub declared: &'a Arc<Method>,
    /// The type, which is captured already.
    pub site: Ty,
}

impl Candidate<'_> {
    /// The method with its types as a member of the site.
    pub fn member(self, program: Program<'_>) -> Arc<Method> {
        let declared = self.declared;
        if declared.id.key.name != Name::GET_CLASS
            || declared.id.class != program.known(KnownClass::Object)
        {
            return program.method_in(self.site, declared);
        }
        // Its result is `Class<? extends |T|>` on a receiver of type `T` (JLS 4.3.2).
        let bound = Some((BoundKind::Extends, program.erasure(self.site)))
            .filter(|it| it.1 != program.object());
        let result = Ty::parameterized(program.known(KnownClass::Class), &[Ty::wildcard(bound)]);
        Arc::new(Method { result, ..Method::clone(declared) })
    }
}

/// The methods of one name.
#[derive(Clone, Debug, Default)]
pub struct Candidates<'a> {
    /// Those that may be used.
    pub usable: SmallVec<[Candidate<'a>; 4]>,
    /// Those that may not.
    pub hidden: SmallVec<[Candidate<'a>; 1]>,
    /// The classes searched, or none for one that is in error.
    searched: SmallVec<[Option<ClassId>; 2]>,
}

impl Candidates<'_> {
    /// The same search with other methods, which need no site: the usable ones, then the hidden.
    pub(crate) fn with_methods<'m>(&self, methods: &'m [Arc<Method>]) -> Candidates<'m> {
        let mut each = methods.iter().map(|declared| Candidate { declared, site: Ty::ERROR });
        let usable = each.by_ref().take(self.usable.len()).collect();
        Candidates { usable, hidden: each.collect(), searched: self.searched.clone() }
    }

    /// Whether an error that is already reported may hide others.
    pub(crate) fn may_lack_methods(&self, program: Program<'_>) -> bool {
        self.searched.iter().any(|class| class.is_none_or(|it| program.may_lack_members(it)))
    }

    /// Whether there is no method of the name, and no earlier error that could explain that.
    pub(crate) fn is_certainly_empty(&self, program: Program<'_>) -> bool {
        self.usable.is_empty() && self.hidden.is_empty() && !self.may_lack_methods(program)
    }
}

impl<'a> Resolver<'a> {
    /// Adds the methods or constructors of `site`, a class type that `route` reaches.
    pub fn add_methods(self, site: Ty, route: Route, name: Name, candidates: &mut Candidates<'a>) {
        let (program, from, earlier) = (self.program, self.accessor(), candidates.usable.len());
        let is_visible = |it: &Method| program.can_access(from, it.id.class, it.modifiers, route);
        for declared in program.methods_named(route.class(), name) {
            if !is_visible(declared) {
                // To javac, a static method hides another only from code that can see it.
                if declared.modifiers.is_static() {
                    let above = program
                        .overridden_methods(declared)
                        .take_while(|it| it.modifiers.is_static());
                    let above = above.filter(|it| is_visible(it)).take(1);
                    candidates.usable.extend(above.map(|declared| Candidate { declared, site }));
                }
                candidates.hidden.push(Candidate { declared, site });
            } else if !candidates.usable[..earlier]
                .iter()
                .any(|other| other.declared.id == declared.id)
            {
                candidates.usable.push(Candidate { declared, site });
            }
        }
        candidates.searched.push(Some(route.class()));
    }

    /// The overridden methods that javac still lets a call reach: where a raw type erases them to
    /// other signatures than their overrides have, as with `compareTo(Object)` on a raw `Enum`.
    pub(crate) fn exposed_by_erasure(self, candidates: &[Candidate<'a>]) -> Vec<Candidate<'a>> {
        let (program, mut exposed) = (self.program, Vec::<Candidate>::new());
        for overriding in candidates {
            let (site, Some(class)) = (overriding.site, overriding.site.class()) else { continue };
            // From a concrete class, javac searches only the interfaces that have a default method.
            let is_searched = |owner: ClassId| {
                let members = &program.scope(owner).outline.members;
                !program.info(owner).is_interface()
                    || program.info(class).is_interface()
                    || program.info(class).modifiers.contains(Modifiers::ABSTRACT)
                    || members.iter().any(|it| it.modifiers.contains(Modifiers::DEFAULT))
            };
            for declared in program.overridden_methods(overriding.declared) {
                let (candidate, owner) = (Candidate { declared, site }, declared.id.class);
                let covers = |it: &Candidate| {
                    program.is_subsignature(&it.member(program), &candidate.member(program))
                };
                if program.supertype(site, owner).is_some_and(|it| program.is_raw(it))
                    && !candidates.iter().chain(&exposed).any(covers)
                    && is_searched(owner)
                    && program.can_access(
                        self.accessor(),
                        owner,
                        declared.modifiers,
                        Route::Qualifier(class),
                    )
                {
                    exposed.push(candidate);
                }
            }
        }
        exposed
    }

    /// The methods that a simple name may mean, and the enclosing class that has them, unless they
    /// are imported. The innermost scope with a usable one is the only one that counts.
    pub fn lookup_methods(self, name: Name) -> (Candidates<'a>, Option<EnclosingClass>) {
        let mut candidates = Candidates::default();
        let mut current = None;
        while let Some(scope) = self.advance(&mut current) {
            self.methods_in(scope, name, &mut candidates);
            if !candidates.usable.is_empty() {
                return (candidates, scope.members_of());
            }
        }
        (candidates, None)
    }

    /// Adds the methods of a name that one scope has.
    pub fn methods_in(self, scope: Scope<'_>, name: Name, candidates: &mut Candidates<'a>) {
        let imports = || static_imports(self.program.db, self.file);
        match (scope, scope.members_of()) {
            (_, Some(EnclosingClass { class, .. })) => {
                self.add_methods(
                    self.program.this_type(class),
                    Route::Scope(class),
                    name,
                    candidates,
                );
            }
            (Scope::SingleImports, _) => self.add_imported(imports().named(name), name, candidates),
            (Scope::OnDemandImports, _) => {
                self.add_imported(imports().on_demand.iter().copied(), name, candidates);
            }
            _ => {}
        }
    }

    fn add_imported(
        self,
        classes: impl Iterator<Item = Option<ClassId>>,
        name: Name,
        candidates: &mut Candidates<'a>,
    ) {
        let (program, mut imported) = (self.program, Candidates::default());
        for class in classes {
            match class {
                Some(class) => {
                    self.add_methods(class.into(), Route::Qualifier(class), name, &mut imported)
                }
                None => imported.searched.push(None),
            }
        }
        imported.usable.retain(|it| it.declared.modifiers.is_importable());
        let is_hidden = |method: &Method| {
            imported.usable.iter().map(|it| it.declared).any(|other| {
                other.id.class != method.id.class
                    && program.is_subclass(other.id.class, method.id.class)
                    && program.is_subsignature(other, method)
            })
        };
        candidates
            .usable
            .extend(imported.usable.iter().copied().filter(|it| !is_hidden(it.declared)));
        candidates.searched.extend(imported.searched);
    }
}
